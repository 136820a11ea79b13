"""What belongs with what on a page: rows, columns, sections, and the things that repeat."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from verotui.language.words import words_of
from verotui.model.elements import Element, Snapshot
from verotui.page.kinds import (
    CELL_ROLES,
    FITS,
    TABLE_ROLES,
    is_control,
    is_dialog,
    is_heading,
    is_in_heading,
    is_toggle,
)

SECTION_TAGS = frozenset({"fieldset", "section", "article", "details", "form", "nav", "aside", "dialog", "li", "tr"})
SECTION_ROLES = frozenset(
    {"row", "listitem", "group", "radiogroup", "region", "dialog", "tabpanel", "article", "treeitem"}
)
RANKS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})


def first_class(element: Element) -> str:
    return next(iter(element.attributes.get("class", "").split()), "")


def shape(element: Element) -> tuple[str, str, str]:
    return element.tag, element.role, first_class(element)


def is_section(element: Element) -> bool:
    return element.tag in SECTION_TAGS or element.role in SECTION_ROLES or is_dialog(element)


def enclosing(element: Element, *roles: str) -> Element | None:
    return next((outer for outer in element.lineage() if outer.role in roles), None)


def form_of(element: Element) -> Element | None:
    return next((outer for outer in element.ancestors() if outer.tag == "form"), None)


def common_ancestor(one: Element, other: Element) -> Element:
    return next(outer for outer in one.lineage() if outer.contains(other))


def branch(outer: Element, inner: Element) -> Element:
    """The child of `outer` that holds `inner`."""
    return next(step for step in inner.lineage() if step.parent is outer)


def host_of(element: Element) -> Element:
    """Words in a slot belong to the custom element around it, and only that can be pressed or searched for them."""
    return next((up for up in element.ancestors() if "-" in up.tag), element) if element.tag == "slot" else element


def is_slotted(inner: Element, outer: Element) -> bool:
    """Drawn within `outer` but not inside it in the markup, so that no selector leads from one to the other."""
    return "shadow" in outer.flags and any(up.tag == "slot" and outer.contains(up) for up in inner.lineage())


def stand_in_for(toggle: Element) -> Element | None:
    """What is drawn just after a hidden box, and takes the clicks in its place."""
    is_hidden = toggle.tag == "input" and is_toggle(toggle) and "hidden" in toggle.flags
    following = toggle.parent.children[toggle.place + 1 : toggle.place + 2] if is_hidden and toggle.parent else []
    return next((one for one in following if "clickable" in one.flags and one.tag != "a" and one.box.area), None)


def texts_in(snapshot: Snapshot, element: Element) -> Iterator[Element]:
    return (inner for inner in snapshot.elements[element.index : element.last + 1] if inner.own_text)


def full_text(snapshot: Snapshot, element: Element) -> str:
    if "long" not in element.flags:
        return element.text
    return " ".join(inner.own_text for inner in texts_in(snapshot, element) if "faint" not in inner.flags)


def is_header_cell(cell: Element) -> bool:
    in_head = cell.role == "cell" and any(outer.tag == "thead" for outer in list(cell.ancestors())[:2])
    return cell.role == "columnheader" or in_head


def headers_of(snapshot: Snapshot, table: Element) -> list[Element]:
    """A table with a fixed head is often two tables, one for the head and one for the body."""

    def within(outer: Element) -> list[Element]:
        return [cell for cell in snapshot.inside(outer) if cell.role in CELL_ROLES and is_header_cell(cell)]

    own = [cell for cell in within(table) if enclosing(cell, *TABLE_ROLES) is table]
    wrappers = (outer for outer in list(table.ancestors())[:5] if outer.box.height <= table.box.height + 150)
    return own or next(filter(None, map(within, wrappers)), [])


def is_a_mere_figure(snapshot: Snapshot, element: Element, called: str = "") -> bool:
    """Whether it is a total or the like, in a row whose own number stands first, under "id" or as it is `called`."""
    cell = enclosing(element, "cell", "gridcell") if element.text.lstrip("#").isdecimal() else None
    table = cell and cell.text == element.text and enclosing(cell, *TABLE_ROLES)
    if not (cell and table and cell.parent):
        return False
    headers = {one.place: set(words_of(one.text).stems) for one in headers_of(snapshot, table) if one.text}
    nouns = (noun for noun, number in pairwise(words_of(called).stems) if number == element.text.lstrip("#"))
    names = {"#", "id", "no", "number", *nouns}
    filled = [one for one in cell.parent.children if one.text]
    keys = [one for one in filled if one is filled[0] or headers.get(one.place, {""}) <= names]
    return cell not in keys and any(one.text.lstrip("#").isdecimal() for one in keys)


def data_rows(snapshot: Snapshot, table: Element) -> list[Element]:
    """In the order in which they are drawn, without the head, the foot, and rows that span the table."""
    rows = {
        row: [cell for cell in snapshot.inside(row) if cell.role in CELL_ROLES and enclosing(cell, "row") is row]
        for row in snapshot.inside(table)
        if row.role == "row" and enclosing(row, *TABLE_ROLES) is table and row.box.height > 1
    }
    widest = max(map(len, rows.values()), default=0)
    kept = [
        row
        for row, cells in rows.items()
        if cells
        and not any(map(is_header_cell, cells))
        and not (len(cells) == 1 < widest and "colspan" in cells[0].attributes)
        and not (row.parent and row.parent.tag == "tfoot")
    ]
    return sorted(kept, key=lambda row: row.box.y)


def is_peer(snapshot: Snapshot, own: Element, other: Element, anchor: Element, skipped: Element | None = None) -> bool:
    """Whether `other` is another row or card like `own`: it has a text of its own where `own` has the anchor."""
    if own.tag != other.tag or own.role in CELL_ROLES:
        return False
    return any(
        twin.depth == anchor.depth
        and twin.tag == anchor.tag
        and first_class(twin) == first_class(anchor)
        and (twin.own_text or (not anchor.own_text and (twin.text or twin.value)))
        and not (skipped and skipped.contains(twin) and twin is not other)
        for twin in snapshot.elements[other.index : other.last + 1]
    )


def repeats(snapshot: Snapshot, unit: Element, anchor: Element) -> bool:
    if unit.parent is None:
        return False
    place = unit.place
    nearby = unit.parent.children[max(0, place - 2) : place + 3]
    return any(other is not unit and is_peer(snapshot, unit, other, anchor) for other in nearby)


def region_of(snapshot: Snapshot, anchor: Element) -> Element:
    """The row, card or section that a text stands for."""
    if row := enclosing(anchor, "row"):
        return row
    larger = [outer for outer in anchor.lineage() if outer.text != anchor.text and outer.tag not in ("html", "body")]
    unit = next((outer for outer in larger if is_section(outer) or repeats(snapshot, outer, anchor)), None)
    return unit or (larger[0] if larger else anchor)


def card_of(snapshot: Snapshot, element: Element, region: Element) -> Element:
    """The one of the region's cards that holds the element. The region itself, if it has no cards."""
    for own in element.ancestors():
        if own is region or own.parent is None or not region.contains(own):
            break
        nearby = own.parent.children[max(0, own.place - 1) : own.place + 2]
        if any(other is not own and are_cards(snapshot, own, other, element) for other in nearby):
            return own
    return region


def are_cards(snapshot: Snapshot, own: Element, other: Element, element: Element) -> bool:
    """Whether two siblings are each a thing with a title of its own, rather than two cells of the element's row."""
    title, twin = (
        next((text for text in texts_in(snapshot, one) if not element.contains(text)), None) for one in (own, other)
    )
    if not (title and twin and own.parent) or own.tag != other.tag or own.role in CELL_ROLES:
        return False
    if any(not text.own_text[0].isalpha() or enclosing(text, "button") for text in (title, twin)):
        return False
    is_alike, are_titles_alike = shape(own) == shape(other), shape(title) == shape(twin)
    if (is_alike and (own.role == "listitem" or FITS["section"](own))) or (are_titles_alike and "bold" in title.flags):
        return True
    # With nothing to mark them, they are cells if their line is one of several.
    say_more = own.text != title.own_text and other.text != twin.own_text
    return is_alike and are_titles_alike and say_more and not repeats(snapshot, own.parent, title)


def is_title(snapshot: Snapshot, anchor: Element, region: Element) -> bool:
    if any(is_heading(outer) or outer.tag in ("label", "dt") for outer in list(anchor.lineage())[:3]):
        return True
    first = next(texts_in(snapshot, region), None)
    return bool(first and anchor.contains(first)) or "bold" in anchor.flags


def titles_like(snapshot: Snapshot, anchor: Element, among: Sequence[Element]) -> Iterator[Element]:
    """Where only bold type makes the anchor a title: the other words that are set like it, at the same margin."""
    key = next(texts_in(snapshot, anchor), None)
    if key is None or "bold" not in key.flags or is_in_heading(key):
        return
    for one in among:
        is_alike = one.own_text and one is not key and "bold" in one.flags and one.tag == key.tag
        if is_alike and abs(one.box.x - key.box.x) < 3 and abs(one.box.height - key.box.height) < 2:
            item = enclosing(one, "row", "listitem")
            if item is None or item.contains(key):
                yield one


def titles_above(snapshot: Snapshot, element: Element) -> Iterator[str]:
    """The names of the sections that hold the element, nearest first."""
    rank = "h7"
    for inner in element.lineage():
        outer = inner.parent
        if outer is None:
            return
        for earlier in reversed(outer.children[max(0, inner.place - 12) : inner.place]):
            title = next(texts_in(snapshot, earlier), None)
            heading = title and next((up for up in title.lineage() if is_heading(up) and earlier.contains(up)), None)
            # An earlier section's own heading is no title of this element.
            if (
                heading
                and heading.text
                and "long" not in earlier.flags
                and len(earlier.text) <= len(heading.text) + 40
                and not is_section(earlier)
                and (earlier is heading or not is_peer(snapshot, earlier, inner, heading))
            ):
                # A nearer heading of the same rank has ended this one's section.
                if heading.tag not in RANKS or heading.tag < rank:
                    yield heading.text
                rank = min(rank, heading.tag) if heading.tag in RANKS else rank
                break
        if outer.name and not is_control(outer):
            yield outer.name


def group_row(element: Element) -> Element | None:
    """The row that holds it, if that is one cell across the table's body: a title for the rows below."""
    row = enclosing(element, "row")
    spans = row and len(row.children) == 1 and "colspan" in row.children[0].attributes
    return row if row and spans and row.parent and row.parent.tag != "thead" else None


def is_in_group(row: Element, title: Element) -> bool:
    """Whether that is the nearest title of its kind above the row, which may be in an earlier body of the table."""
    body = row.parent
    if not body or not body.parent:
        return False
    bodies = reversed(body.parent.children[: body.place])
    earlier = chain(reversed(body.children[: row.place + 1]), *(reversed(one.children) for one in bodies))
    titles = (one for one in earlier if group_row(one) is one and one.children[0].tag == title.children[0].tag)
    return next(titles, None) is title
