"""What belongs with what on a page: rows, columns, sections, and the things that repeat."""

from collections.abc import Iterator
from itertools import chain, islice

from verotui.matching.kinds import (
    CELL_ROLES,
    FITS,
    TABLE_ROLES,
    is_control,
    is_dialog,
    is_field,
    is_heading,
    is_interactive,
    is_label,
    is_message,
)
from verotui.model.descriptions import Link
from verotui.model.elements import Element, Snapshot

SECTION_TAGS = frozenset({"fieldset", "section", "article", "details", "form", "nav", "aside", "dialog", "li", "tr"})
SECTION_ROLES = frozenset(
    {"row", "listitem", "group", "radiogroup", "region", "dialog", "tabpanel", "article", "treeitem"}
)
# Further than this, two things are not "next to" each other unless a row or card holds both.
NEAR_PIXELS = 160
BELOW_PIXELS = 400
FORM_LINE_PIXELS = 100
MESSAGE_PIXELS = 20
RANKS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
HEADING_REACH = 300
# How many elements may come between a field and its message.
MESSAGE_REACH = 12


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
        if any(other is not own and _are_cards(snapshot, own, other, element) for other in nearby):
            return own
    return region


def _are_cards(snapshot: Snapshot, own: Element, other: Element, element: Element) -> bool:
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


def closeness(snapshot: Snapshot, element: Element, anchor: Element, link: Link) -> tuple[int, float] | None:
    """How many levels and pixels lie between them, or None if the element is not in that relation to the anchor."""
    here, there = element.box, anchor.box
    gap = here.gap(there)
    if element is anchor:
        return None
    if link in ("left", "right"):
        beyond = here.x >= there.right - 4 if link == "right" else here.right <= there.x + 4
        return (0, gap) if beyond and here.shares_line(there) else None
    if link == "above":
        return (0, gap) if here.bottom <= there.y + 4 and here.shares_column(there) and gap < BELOW_PIXELS else None
    if anchor.contains(element):
        return 0, 0.0
    if element.contains(anchor):
        return (anchor.depth - element.depth, 0.0) if link != "under" else None
    if _is_another_fields_message(snapshot, element, anchor):
        return None
    if (
        is_field(anchor)
        and not is_field(element)
        and element.index > anchor.index
        and gap <= MESSAGE_PIXELS
        and here.shares_column(there)
    ):
        return 1, gap  # A field's own message.
    if element.role == "radio" and link != "near" and (group := _group_after(anchor)):
        return (1, 0.0) if group.contains(element) else None
    if link in ("in", "for") and _is_beyond_its_field(snapshot, element, anchor):
        return None
    group = group_row(anchor) if link != "near" else None
    # A plain cell across the table may as well be a note on the row above.
    if group and (link == "under" or group.children[0].tag == "th") and (row := enclosing(element, "row")):
        return (50, 0.0) if is_in_group(row, group) else None
    header = enclosing(anchor, *CELL_ROLES)
    if header and is_header_cell(header) and not header.contains(element):
        in_column = here.y > there.y and here.shares_column(header.box) and enclosing(element, *CELL_ROLES)
        return (50, 0.0) if in_column and link != "near" else None
    common = common_ancestor(anchor, element)
    levels = anchor.depth - common.depth
    if link == "under" and here.bottom <= there.y + there.height / 2:
        return None
    if not _are_kept_apart(snapshot, element, anchor, common, link):
        if _share_a_unit(snapshot, element, anchor, common) or (link == "near" and gap <= NEAR_PIXELS):
            return levels, gap
        if element.role == "radio" and element.index > anchor.index and gap <= MESSAGE_PIXELS and here.y > there.y:
            return levels, gap  # Under its group's caption.
        if link == "under" and here.shares_column(there) and gap < BELOW_PIXELS:
            return levels + 50, gap
    return None


def group_row(element: Element) -> Element | None:
    """The row that holds it, if that is one cell across the table's body: a title for the rows below."""
    row = enclosing(element, "row")
    spans = row and len(row.children) == 1 and "colspan" in row.children[0].attributes
    return row if row and spans and row.parent and row.parent.tag != "thead" else None


def _group_after(caption: Element) -> Element | None:
    """The nameless group of radio buttons that directly follows plain words. A heading may stand for more."""
    following = caption.parent.children[caption.place + 1 : caption.place + 2] if caption.parent else []
    is_a_caption = bool(caption.own_text) and not is_heading(caption)
    return next((one for one in following if is_a_caption and one.role == "radiogroup" and not one.name), None)


def is_in_group(row: Element, title: Element) -> bool:
    """Whether that is the nearest title of its kind above the row, which may be in an earlier body of the table."""
    body = row.parent
    if not body or not body.parent:
        return False
    bodies = reversed(body.parent.children[: body.place])
    earlier = chain(reversed(body.children[: row.place + 1]), *(reversed(one.children) for one in bodies))
    titles = (one for one in earlier if group_row(one) is one and one.children[0].tag == title.children[0].tag)
    return next(titles, None) is title


def _is_another_fields_message(snapshot: Snapshot, element: Element, anchor: Element) -> bool:
    if not (is_field(anchor) or is_label(anchor)) or not is_message(element):
        return False
    earlier = reversed(snapshot.elements[max(0, element.index - MESSAGE_REACH) : element.index])
    field = next(filter(is_field, earlier), None)
    return (
        field is not None
        and field.index > anchor.last
        and field.box.gap(element.box) <= MESSAGE_PIXELS
        and (is_field(anchor) or sum(map(is_field, snapshot.elements[anchor.index : element.index])) > 1)
    )


def _is_beyond_its_field(snapshot: Snapshot, element: Element, anchor: Element) -> bool:
    """A field or its label stands for their own wrapper and what opens from it, and is no title of all that follows."""
    label = next((up for up in islice(anchor.lineage(), 4) if up.tag == "label"), None)
    if not (label or is_field(anchor)) or element.role == "option" or enclosing(anchor, "row", "listitem"):
        return False
    start = label or anchor
    wrapper = next((up for up in start.ancestors() if len(up.children) > 1), start)
    is_whole = is_field(anchor) or any(is_interactive(one) and one is not start for one in snapshot.inside(wrapper))
    is_beside = element.box.shares_line(wrapper.box) and wrapper.box.gap(element.box) < NEAR_PIXELS
    is_near = wrapper.box.gap(element.box) <= MESSAGE_PIXELS or (is_beside and not is_field(element))
    return is_whole and not wrapper.contains(element) and not is_near


def _is_form_line(snapshot: Snapshot, line: Element, inner: Element) -> bool:
    """Whether it is a label and then its control, of which `inner` is a part."""
    first = next(texts_in(snapshot, line), None) if line.box.height < FORM_LINE_PIXELS else None
    return bool(first and is_label(first) and not is_label(inner) and first.index < inner.index and not is_field(inner))


def _are_kept_apart(snapshot: Snapshot, element: Element, anchor: Element, common: Element, link: Link) -> bool:
    same_line = element.box.shares_line(anchor.box)
    for outer in anchor.ancestors():
        if outer is common:
            break
        # A grid may split one row over a pinned part and a scrolling part.
        if outer.role == "row" and not (same_line and enclosing(element, "row")):
            return link != "under"
        titles_it = outer.text != anchor.text and outer.tag in ("fieldset", "section", "article", "details", "dialog")
        if titles_it and not (link == "near" and same_line):
            return True
    own, other = branch(common, anchor), branch(common, element)
    if common.role == "row" or (same_line and is_field(anchor)):
        return False
    if not same_line and _is_form_line(snapshot, own, anchor) and _is_form_line(snapshot, other, element):
        return True
    if same_line and _are_cards(snapshot, own, other, element):
        return True
    if not same_line and _has_another_title(snapshot, element, anchor, common):
        return True
    if is_peer(snapshot, own, other, anchor, element) and not (same_line and _is_one_line(common, anchor)):
        return True
    # The next heading, or the next row, ends what the anchor stands for.
    low, high = sorted((own.place, other.place))
    return not same_line and any(is_peer(snapshot, own, between, anchor) for between in common.children[low + 1 : high])


def _has_another_title(snapshot: Snapshot, element: Element, anchor: Element, common: Element) -> bool:
    """Whether a heading between them begins something else, as a subheading of the anchor does not."""
    low, high = sorted((anchor.index, element.index))
    between = snapshot.elements[low + 1 : min(high, low + HEADING_REACH)]
    ranks = [one.tag for one in between if one.tag in RANKS and not (one.contains(element) or one.contains(anchor))]
    if not ranks:
        return False
    if title := next((up for up in islice(anchor.lineage(), 3) if up.tag in RANKS), None):
        # Where each section has a wrapper, headings deep within one are its own, whatever their rank.
        is_nested = all(one.depth > title.depth + 1 for one in between if one.tag in RANKS)
        return min(ranks) <= title.tag and not (
            is_nested and common is title.parent and repeats(snapshot, common, title)
        )
    # A card's one heading may stand between its picture and its button.
    headings = (one for one in snapshot.inside(common) if one.tag in RANKS)
    return len(list(islice(headings, 2))) > 1 or common.tag == "body"


def _is_one_line(common: Element, anchor: Element) -> bool:
    """A row made by layout has cells that look alike, and is much wider than it is high."""
    alike = [child for child in common.children if any(is_control(inner) for inner in (child, *child.children))]
    return common.box.height < 3 * anchor.box.height + 40 and len(alike) < len(common.children)


def _share_a_unit(snapshot: Snapshot, element: Element, anchor: Element, common: Element) -> bool:
    if common.role == "row" or (element.box.shares_line(anchor.box) and common.box.height < 200):
        return True
    if element.index > anchor.index and is_title(snapshot, anchor, common):
        return common.tag not in ("html", "body") or is_heading(anchor) or element.box.gap(anchor.box) < NEAR_PIXELS
    own = branch(common, anchor)
    # In a list of links, one link does not stand for the page around the list.
    if any(outer.role == "listitem" and own.contains(outer) and outer is not own for outer in anchor.ancestors()):
        return False
    wrappers = [outer for outer in common.lineage() if outer.text == common.text or outer is common][:4]
    small = "long" not in common.flags
    return any((is_section(outer) and small) or repeats(snapshot, outer, anchor) for outer in wrappers)
