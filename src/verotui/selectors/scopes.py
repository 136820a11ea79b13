"""The rows, sections, forms and dialogs that a step named: how a selector says them, and how a heal keeps to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, cast, get_args

from verotui.language.words import words_of
from verotui.model.descriptions import Link
from verotui.model.elements import Element, Snapshot
from verotui.page import kinds
from verotui.page.relations import closeness
from verotui.page.structure import (
    RANKS,
    common_ancestor,
    enclosing,
    is_a_mere_figure,
    is_header_cell,
    is_section,
    is_slotted,
    region_of,
    texts_in,
    titles_above,
    titles_like,
)
from verotui.selectors.landmarks import mark_of
from verotui.selectors.strategies import (
    LONGEST_TEXT,
    css_of,
    has_same_css,
    in_its_column,
    is_quotable,
    quote,
    row_by_xpath,
)

# Parts of a page that a step names by their kind alone: "in the dialog", "in the footer".
PARTS = ("dialog", "form", "nav", "aside", "header", "footer")
DIALOG = "dialog"
# "Comments (3)" is the same section when it says "Comments (4)".
COUNT = re.compile(r"\s*\(\d+\)$")
DEEPEST_TITLE = 6


class Scope(NamedTuple):
    """A row, section, form or dialog that a step named. It is given by a ref, which outlasts one look at the page."""

    ref: int
    """Of the element that bears its name, or of the whole of it if the step said only its kind: "in the dialog"."""
    by_name: bool = True


@dataclass(frozen=True)
class Limit:
    """What a chain gains in order to keep to one scope: a link before the element's own, or a test after it."""

    admits: Callable[[Element], bool]
    before: str = ""
    after: str = ""
    depth: int = 0


def limits(snapshot: Snapshot, element: Element, scopes: Sequence[Scope]) -> list[Limit]:
    """Outermost first. A scope that no selector can say is left to the fingerprint."""
    found: dict[tuple[str, str], Limit] = {}
    for anchor, by_name in _resolved(snapshot, element, scopes):
        limit = _by_title(snapshot, element, anchor) if by_name else _by_kind(element, anchor)
        if limit and anchor.frame == element.frame:
            found.setdefault((limit.before, limit.after), limit)
    return sorted(found.values(), key=lambda limit: limit.depth)


def chained(around: Sequence[Limit]) -> tuple[str, str]:
    """What goes before the element's own link, and what after."""
    before = ""
    for outer, limit in zip((None, *around), around, strict=False):
        if limit.before and outer and outer.before and outer.depth == limit.depth:
            before += f" >> :scope:is({limit.before})" * (not limit.before.startswith(("role=", "xpath=")))
        elif limit.before:
            before += f" >> {limit.before}"
    return before.removeprefix(" >> "), " >> ".join(limit.after for limit in around if limit.after)


def described(snapshot: Snapshot, element: Element, scopes: Sequence[Scope]) -> tuple[tuple[str, str], ...]:
    """For a fingerprint: how the element stands to each scope, and the scope's words. "The dialog" has none."""
    found = []
    for anchor, by_name in _resolved(snapshot, element, scopes):
        if not by_name:
            found += [(DIALOG, "")] if kinds.is_dialog(anchor) and anchor.contains(element) else []
        elif (name := _name_of(snapshot, anchor)) and len(name) <= LONGEST_TEXT:
            titles = _titles(snapshot, name)
            links = (link for link in get_args(Link) if any(_stands(snapshot, element, one, link) for one in titles))
            found += [(link, name) for link in islice(links, 1)]
    return tuple(dict.fromkeys(found))


class Keeper:
    """Tells whether an element of a later page is in the scopes that a fingerprint describes."""

    def __init__(self, snapshot: Snapshot, wanted: Sequence[tuple[str, str]]) -> None:
        self._snapshot = snapshot
        self._wanted = [(link, name, _titles(snapshot, name) if name else []) for link, name in wanted]

    def objection(self, element: Element) -> str:
        missing = (name for link, name, titles in self._wanted if not self._scope(element, link, titles))
        name = next(missing, None)
        return "" if name is None else f'it does not belong to "{name}"' if name else "it is not in a dialog"

    def scopes_of(self, element: Element) -> tuple[Scope, ...]:
        return tuple(filter(None, (self._scope(element, link, titles) for link, _, titles in self._wanted)))

    def _scope(self, element: Element, link: str, titles: list[Element]) -> Scope | None:
        if link == DIALOG:
            return next((Scope(up.ref, by_name=False) for up in element.ancestors() if kinds.is_dialog(up)), None)
        # What stood beside a name in a row stands under it in a card.
        links: set[Link] = {"in", cast(Link, link)}
        fitting = (one for one in titles if any(_stands(self._snapshot, element, one, way) for way in links))
        return next((Scope(one.ref) for one in fitting), None)


def implied(snapshot: Snapshot, element: Element, name: str) -> Element | None:
    """The title or row that accounts for words which the label lacks: "Billing" in "the billing city"."""
    own = words_of(f"{element.name} {element.label} {element.text}").keys
    asked = words_of(name)
    left = {word for word in asked.stems if word not in own}
    if not left or len(left) == len(set(asked.stems)) or own.issuperset(asked.senses):
        return None
    region = region_of(snapshot, element)
    above = set(islice(titles_above(snapshot, element), DEEPEST_TITLE))
    is_a_record = region.role in ("row", "listitem", "article")
    candidates = (
        *(texts_in(snapshot, region) if is_a_record else ()),
        *(up for up in element.ancestors() if up.name in above),
        # A page's own heading holds all of it, and so tells nothing apart.
        *(one for one in snapshot.elements[element.index :: -1] if one.text in above and _is_a_subtitle(one)),
    )
    fitting = (one for one in candidates if left <= words_of(_name_of(snapshot, one)).keys)
    return next((one for one in fitting if not element.contains(one)), None)


def _is_a_subtitle(element: Element) -> bool:
    return kinds.is_heading(element) and element.tag != "h1"


def _resolved(snapshot: Snapshot, element: Element, scopes: Sequence[Scope]) -> Iterator[tuple[Element, bool]]:
    by_name = dict(scopes)
    for anchor in snapshot.elements if scopes else ():
        if anchor.ref in by_name and not element.contains(anchor):
            cell = enclosing(anchor, *kinds.CELL_ROLES)
            if not (cell and is_header_cell(cell)):  # A column is no scope: its header holds nothing.
                yield anchor, by_name[anchor.ref]


def _name_of(snapshot: Snapshot, anchor: Element) -> str:
    if kinds.is_field(anchor):
        return anchor.label
    key = next(texts_in(snapshot, anchor), None)
    given = anchor.name if anchor.name != anchor.text else ""
    name = given or anchor.own_text or anchor.text or (key.own_text if key else "")
    return COUNT.sub("", name) if kinds.is_in_heading(anchor) else name


def _titles(snapshot: Snapshot, name: str) -> list[Element]:
    wanted = mark_of(name)
    first = words_of(name).plain[:1]
    return [
        one
        for one in snapshot.elements
        for text in {one.own_text, one.name, one.label, one.text}
        if text and len(text) <= 2 * LONGEST_TEXT and (not text.isascii() or "".join(first) in text.casefold())
        if wanted in (mark_of(text), mark_of(COUNT.sub("", text))) and "faint" not in one.flags
        if not is_a_mere_figure(snapshot, one)
    ]


def _stands(snapshot: Snapshot, element: Element, title: Element, link: Link) -> bool:
    return link != "between" and not element.contains(title) and closeness(snapshot, element, title, link) is not None


def _is_reachable(element: Element, holder: Element) -> bool:
    """No selector leads from the inside of a custom element to what is only slotted into it."""
    return "shadow" not in holder.flags or (
        "shadow" in element.flags and not is_slotted(element.parent or element, holder)
    )


def _within(link: str, holds: Callable[[Element], bool], holder: Element) -> Limit:
    return Limit(lambda other: any(map(holds, other.ancestors())), before=link, depth=holder.depth)


def _by_kind(element: Element, part: Element) -> Limit | None:
    is_a_part = part.tag in PARTS or (kinds.is_dialog(part) and css_of(part) != part.tag)
    if not (is_a_part and part.contains(element) and _is_reachable(element, part)):
        return None
    return _within(css_of(part), lambda other: has_same_css(part, other), part)


def _by_title(snapshot: Snapshot, element: Element, anchor: Element) -> Limit | None:
    if anchor.contains(element) and anchor.name not in ("", anchor.text):
        return _by_its_name(anchor) if _is_reachable(element, anchor) else None
    key = next(texts_in(snapshot, anchor), None)
    if key is None or element.contains(key) or not is_quotable(key):
        return None
    holder = _holder(element, key)
    title = next((up for up in islice(key.lineage(), 3) if kinds.is_heading(up)), key)
    if _holds_more(snapshot, holder, title):
        return _by_order(snapshot, element, title)
    return _by_its_text(snapshot, holder, key) if _is_reachable(element, holder) else None


def _by_its_name(holder: Element) -> Limit | None:
    if holder.role:
        link = f"role={holder.role}[name={quote(holder.name)}]"
    elif holder.attributes.get("aria-label") == holder.name:
        link = f"[aria-label={quote(holder.name)}]"
    elif holder.tag == "section":
        link = f"role=region[name={quote(holder.name)}]"
    else:
        return None
    return _within(link, lambda other: (other.role, other.name) == (holder.role, holder.name), holder)


def _holder(element: Element, key: Element) -> Element:
    """What holds both. A dialog or a card is plainer to read than a wrapper within it."""
    common = common_ancestor(key, element)
    wrappers = (up for up in islice(common.lineage(), 4) if up is common or (up.text and up.text == common.text))
    return next((up for up in wrappers if is_section(up) and up.frame == common.frame), common)


def _holds_more(snapshot: Snapshot, holder: Element, title: Element) -> bool:
    """Whether it is around other rows or sections too, so that being in it says nothing."""
    if holder.tag in ("html", "body", "main", "tbody") or holder.role in (*kinds.TABLE_ROLES, "rowgroup", "list"):
        return True
    if any(titles_like(snapshot, title, snapshot.inside(holder))):
        return True
    others = (one for one in snapshot.inside(holder) if one.tag in RANKS and one is not title)
    return title.tag in RANKS and any(one.tag <= title.tag and one.depth <= title.depth for one in others)


def _by_its_text(snapshot: Snapshot, holder: Element, key: Element) -> Limit | None:
    name, css = _name_of(snapshot, key), css_of(holder)
    is_exact = name == key.own_text
    text = f":text-is({quote(name)})" if is_exact else f":text({quote(name)})"
    keys = [one for one in snapshot.elements if (one.own_text == name if is_exact else name in one.own_text)]
    if key is holder:
        link, holders = f"{css}{text}", set(keys)
    elif (css != holder.tag or is_section(holder)) and not any(has_same_css(holder, up) for up in holder.ancestors()):
        column = in_its_column(holder, key)
        link = (name == key.text and row_by_xpath(snapshot, holder, key)) or f"{css}:has({column}{text})"
        holders = {up for one in keys for up in one.ancestors() if not column or in_its_column(up, one) == column}
    elif (levels := key.depth - holder.depth) <= DEEPEST_TITLE and ("shadow" in key.flags) == (
        "shadow" in holder.flags
    ):
        # Every wrapper of the holder has the text too, so the path to it pins the level.
        tags = [up.tag for up in islice(key.lineage(), levels)]
        paths = (list(islice(one.lineage(), levels + 1)) for one in keys)
        holders = {path[-1] for path in paths if [up.tag for up in path[:-1]] == tags}
        link = f"{css}:has(> {' > '.join(reversed(tags))}{text})"
    else:
        return None
    return _within(link, lambda other: other in holders and has_same_css(holder, other), holder)


def _by_order(snapshot: Snapshot, element: Element, title: Element) -> Limit | None:
    """With nothing around the two, the title must be the nearest of its kind: the last `h2` before the element."""
    is_before = title.last < element.index
    alike = [one for one in snapshot.elements if one.tag == title.tag and one.frame == title.frame]

    def nearest(other: Element) -> Element | None:
        if is_before:
            return next((one for one in reversed(alike) if one.last < other.index), None)
        return next((one for one in alike if one.index > other.last), None)

    name = _name_of(snapshot, title)
    is_plain = title.own_text == title.text and '"' not in name and "shadow" not in title.flags | element.flags
    if nearest(element) is not title or not is_plain or kinds.is_control(title):
        return None
    test = f'normalize-space()="{name}"' if name == title.text else f'starts-with(normalize-space(), "{name}")'
    after = f"xpath=self::*[{'preceding' if is_before else 'following'}::{title.tag}[1][{test}]]"
    return Limit(lambda other: bool((one := nearest(other)) and _name_of(snapshot, one) == name), after=after)
