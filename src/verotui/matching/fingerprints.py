"""What an element was like, and finding that very element again."""

from collections.abc import Callable
from itertools import islice

from verotui.matching.strategies import is_generated
from verotui.matching.structure import titles_above
from verotui.matching.summary import row_words, shown_name
from verotui.matching.view import View
from verotui.matching.words import code_words
from verotui.model.elements import Element, Fingerprint, Snapshot

KEPT_ATTRIBUTES = ("id", "name", "type", "href", "placeholder", "title", "alt", "class")
NEIGHBOURS = 12
NEIGHBOURHOOD = 150


def fingerprint(element: Element, snapshot: Snapshot) -> Fingerprint:
    nearby = snapshot.elements[max(0, element.index - NEIGHBOURHOOD) : element.index + NEIGHBOURHOOD]
    others = sorted(
        (one for one in nearby if one.role == element.role and one.name and one.name != element.name),
        key=lambda one: abs(one.index - element.index),
    )
    header = View(snapshot).column(element)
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
        neighbours=tuple(islice(dict.fromkeys(one.name[:80] for one in others), NEIGHBOURS)),
    )


def _attributes(element: Element) -> tuple[tuple[str, str], ...]:
    return tuple(
        (name, value)
        for name, value in element.attributes.items()
        if (name in KEPT_ATTRIBUTES or name.startswith(("data-test", "data-qa", "data-cy")))
        and not (name == "id" and is_generated(value))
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
        lambda element: fingerprint(element, snapshot) == wanted,
        lambda element: "covered" not in element.flags,
    )
    # The only "Delete" left may be another row's.
    if wanted.row and (wanted.column or not wanted.neighbours):
        alike = [element for element in alike if tests[0](element)]
    for test in tests:
        if len(alike) > 1:
            alike = [element for element in alike if test(element)] or alike
    return alike[0] if len(alike) == 1 else None
