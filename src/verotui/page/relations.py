"""Whether one element is in, near, under or beside another, as a person would say."""

from itertools import islice

from verotui.model.descriptions import Link
from verotui.model.elements import Element, Snapshot
from verotui.page.kinds import (
    CELL_ROLES,
    OPTION_ROLES,
    is_control,
    is_field,
    is_heading,
    is_interactive,
    is_label,
    is_marked_open,
    is_message,
    leads_away,
)
from verotui.page.structure import (
    RANKS,
    are_cards,
    branch,
    common_ancestor,
    enclosing,
    group_row,
    is_header_cell,
    is_in_group,
    is_peer,
    is_section,
    is_title,
    repeats,
    texts_in,
    titles_like,
)

# Further than this, two things are not "next to" each other unless a row or card holds both.
NEAR_PIXELS = 160
BELOW_PIXELS = 400
FORM_LINE_PIXELS = 100
MESSAGE_PIXELS = 20
HEADING_REACH = 300
# How many elements may come between a field and its message.
MESSAGE_REACH = 12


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
    if _is_another_fields_message(snapshot, element, anchor) or (link != "near" and _only_leads_there(anchor, element)):
        return None
    if (
        is_field(anchor)
        and not is_field(element)
        and element.index > anchor.index
        and gap <= MESSAGE_PIXELS
        and here.shares_column(there)
    ):
        return 1, gap  # A field's own message.
    if link != "near" and _is_in_another_branch(element, anchor):
        return None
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


def _only_leads_there(anchor: Element, element: Element) -> bool:
    """A link in the site's navigation is no title of the page below it, unless it is marked as the open one."""
    link, bar = enclosing(anchor, "link"), enclosing(anchor, "navigation")
    if not (link and bar and leads_away(link)) or bar.contains(element) or element.role in OPTION_ROLES:
        return False
    return not is_marked_open(link) and not any("floating" in up.flags for up in element.lineage())


def _is_in_another_branch(element: Element, anchor: Element) -> bool:
    own, other = enclosing(anchor, "treeitem"), enclosing(element, "treeitem")
    return bool(own and other and other.parent and not own.contains(other) and enclosing(other.parent, "treeitem"))


def _group_after(caption: Element) -> Element | None:
    """The nameless group of radio buttons that directly follows plain words. A heading may stand for more."""
    following = caption.parent.children[caption.place + 1 : caption.place + 2] if caption.parent else []
    is_a_caption = bool(caption.own_text) and not is_heading(caption)
    return next((one for one in following if is_a_caption and one.role == "radiogroup" and not one.name), None)


def _is_another_fields_message(snapshot: Snapshot, element: Element, anchor: Element) -> bool:
    if not (is_field(anchor) or is_label(anchor)) or not is_message(element):
        return False
    earlier = reversed(snapshot.elements[max(0, element.index - MESSAGE_REACH) : element.index])
    field = next(filter(is_field, earlier), None)
    if field is None or field.box.gap(element.box) > MESSAGE_PIXELS:
        return False
    if element.last < anchor.index:  # Some forms put a message between a label and its field.
        return not any(map(is_label, snapshot.elements[field.last + 1 : element.index]))
    return field.index > anchor.last and (
        is_field(anchor) or sum(map(is_field, snapshot.elements[anchor.index : element.index])) > 1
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
    # The last of several bold titles reaches no further than the box that holds them all.
    if not same_line and any(titles_like(snapshot, anchor, snapshot.inside(own))):
        return True
    if same_line and are_cards(snapshot, own, other, element):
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
    if any(not element.contains(one) and not anchor.contains(one) for one in titles_like(snapshot, anchor, between)):
        return True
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
    is_a_unit = small and any(is_section(outer) or outer.role in CELL_ROLES for outer in wrappers)
    return is_a_unit or any(repeats(snapshot, outer, anchor) for outer in wrappers)
