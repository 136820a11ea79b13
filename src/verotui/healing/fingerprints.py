"""What an element was like, and finding that very element again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from verotui.language.words import code_words
from verotui.model.elements import Element, Fingerprint, Snapshot
from verotui.page import kinds
from verotui.page.kinds import address_of
from verotui.page.structure import texts_in, titles_above
from verotui.page.summary import row_words, shown_name
from verotui.page.view import View
from verotui.selectors import scopes
from verotui.selectors.landmarks import AROUND, LONGEST_MARK, lead_in, marks_in, territory
from verotui.selectors.proposals import Wish
from verotui.selectors.strategies import is_generated

KEPT_ATTRIBUTES = ("id", "name", "type", "href", "placeholder", "title", "alt", "class")
TEST_IDS = ("data-test", "data-qa", "data-cy", "data-automation", "data-e2e")
NEIGHBOURS = 30
TWINS = 12
LANDMARKS = 10
FOREIGN = 30


def family_of(element: Element) -> str:
    """Only an element of the same family can stand in for another."""
    if kinds.is_file_input(element):
        return "file"
    if element.role in kinds.TOGGLE_ROLES:
        return "radio" if "radio" in element.role else "toggle"
    if kinds.takes_text(element):
        return "type"
    if element.tag == "select":
        return "select"
    return "press" if kinds.is_interactive(element) or element.role == "columnheader" else "text"


def identity_of(attributes: Mapping[str, str]) -> set[tuple[str, str]]:
    """The attributes that a developer gives to one element on purpose."""
    return {
        (name, value)
        for name, value in attributes.items()
        if value and (name.startswith(TEST_IDS) or (name in ("id", "name") and not is_generated(value)))
    }


def fingerprint(element: Element, snapshot: Snapshot, wish: Wish | None = None) -> Fingerprint:
    """With a wish, of the element as one step meant it."""
    described = _described(element, snapshot)
    if wish is None:
        return described
    if not wish.by_content:
        is_content = described.name == element.text or not (kinds.is_field(element) or element.name)
        family = "read" if is_content and not kinds.is_field(element) else described.family
        described = replace(described, text="", name="" if is_content else described.name, family=family)
    key = next(texts_in(snapshot, wish.anchor), None) if wish.anchor else None
    anchor = key.own_text if key and len(key.own_text) <= LONGEST_MARK else ""
    named = scopes.described(snapshot, element, wish.scopes)
    # The first words of a dialog or a table are not what the step called it.
    is_a_whole = wish.anchor is not None and wish.anchor.contains(element)
    if (named or (wish.scopes and is_a_whole)) and anchor not in (name for _, name in named):
        anchor = ""
    twins = described.twins or bool(anchor)
    return replace(described, anchor=anchor, scopes=named, twins=twins, placed=wish.placed is not None)


def _twins(element: Element, snapshot: Snapshot) -> list[Element]:
    def called(one: Element) -> str:
        return one.name or one.text or one.attributes.get("name", "")

    name, address = called(element), address_of(element.attributes)
    twins = [
        one
        for one in snapshot.elements
        if one.tag == element.tag
        and one.role == element.role
        and called(one) == name
        and (name or one.icon == element.icon)
        and not (one.contains(element) or element.contains(one))
        and not (address and address == address_of(one.attributes))
    ]
    return sorted(twins, key=lambda one: abs(one.index - element.index))[:TWINS]


def _described(element: Element, snapshot: Snapshot) -> Fingerprint:
    family = family_of(element)
    nearby = snapshot.elements[max(0, element.index - AROUND) : element.index + AROUND]
    others = sorted(
        (one for one in nearby if family_of(one) == family and not (one.contains(element) or element.contains(one))),
        key=lambda one: abs(one.index - element.index),
    )
    header = View(snapshot).column(element)
    names = (one.name or one.text for one in others if kinds.is_interactive(one) or one.role == element.role != "")
    ids = (name for one in others if (name := one.attributes.get("id")) and not is_generated(name))
    twins = _twins(element, snapshot)
    holders = territory(element, twins)
    if header and not twins:
        # The only row of a table today has twins tomorrow.
        holders = holders[: next((at + 1 for at, one in enumerate(holders) if one.role == "row"), None)]
    own = marks_in(snapshot, holders)
    theirs = [marks_in(snapshot, territory(twin, [element, *twins])) for twin in twins]
    shared = {mark for marks in theirs for mark in marks}
    foreign = [[mark for mark in marks if mark not in own] for marks in theirs]
    nearest_foreign = (marks[at] for at in range(LANDMARKS) for marks in foreign if at < len(marks))
    return Fingerprint(
        role=element.role,
        name=shown_name(element, snapshot),
        tag=element.tag,
        text="" if "editable" in element.flags else element.text[:200],
        label=element.label,
        row=row_words(element, snapshot),
        column=header.text if header else "",
        sections=tuple(islice(titles_above(snapshot, element), 4)),
        attributes=_attributes(element),
        icon=" ".join(dict.fromkeys(code_words(element.icon)))[:120],
        neighbours=tuple(
            islice(dict.fromkeys(name[:80] for name in names if name not in ("", element.name)), NEIGHBOURS)
        ),
        other_ids=tuple(islice((name for name in ids if name != element.attributes.get("id")), NEIGHBOURS)),
        family=family,
        options=tuple(option for option in element.options if any(map(str.isalnum, option)))[:LANDMARKS],
        lead_in=lead_in(snapshot, element),
        twins=bool(twins) or bool(header and element.role != "link" and not element.label),
        landmarks=tuple(islice((mark for mark in own if mark not in shared), LANDMARKS)),
        foreign=tuple(islice(dict.fromkeys(nearest_foreign), FOREIGN)),
        reach=len(holders) - 1,
    )


def _attributes(element: Element) -> tuple[tuple[str, str], ...]:
    return tuple(
        (name, value)
        for name, value in element.attributes.items()
        if (name in KEPT_ATTRIBUTES or name.startswith(TEST_IDS)) and not (name == "id" and is_generated(value))
    )


def refind(wanted: Fingerprint, snapshot: Snapshot) -> Element | None:
    """The one element with the same role and name, in the same row and section if it has twins."""
    alike = [
        element
        for element in snapshot.elements
        if element.role == wanted.role and element.tag == wanted.tag and shown_name(element, snapshot) == wanted.name
    ]
    tests: tuple[Callable[[Element], bool], ...] = (
        lambda element: row_words(element, snapshot) == wanted.row,
        lambda element: tuple(islice(titles_above(snapshot, element), 1)) == wanted.sections[:1],
        lambda element: tuple(islice(titles_above(snapshot, element), 4)) == wanted.sections,
        lambda element: _attributes(element) == wanted.attributes,
        lambda element: fingerprint(element, snapshot).landmarks == wanted.landmarks,
        lambda element: "covered" not in element.flags,
    )
    # The only "Delete" left may be another row's.
    if wanted.row and (wanted.column or not wanted.neighbours):
        alike = [element for element in alike if tests[0](element)]
    for test in tests:
        if len(alike) > 1:
            alike = [element for element in alike if test(element)] or alike
    return alike[0] if len(alike) == 1 else None


def without_secrets(described: Fingerprint, redact: Callable[[str], str]) -> Fingerprint:
    """Fingerprints are committed, and a page may show a key in the very row that is acted on."""
    changes: dict[str, Any] = {}
    for name, part in vars(described).items():
        if isinstance(part, str) and redact(part) != part:
            changes[name] = ""
        elif isinstance(part, tuple) and redact(str(part)) != str(part):
            changes[name] = tuple(one for one in part if redact(str(one)) == str(one))
    return replace(described, **changes)
