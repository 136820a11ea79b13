"""The row, section, column or field that a claim names, as the part of the page in which its check looks."""

import re
from dataclasses import dataclass, replace

from verotui.controls.claims.checker import Checker
from verotui.controls.claims.regions import opener_of
from verotui.controls.sight import Sight
from verotui.grounding.matches import FLOOR, Match
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Relation
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.collections import is_in_a_menu
from verotui.page.structure import (
    common_ancestor,
    enclosing,
    group_row,
    is_header_cell,
    is_section,
    region_of,
    repeats,
    titles_like,
)
from verotui.selectors.proposals import Wish

# Room for breadcrumbs and margins.
BAND_PIXELS = 40


@dataclass(frozen=True)
class Place:
    element: Element | None = None
    """None for the whole page."""
    within: st.Within = "in"
    wish: Wish | None = None

    async def holding(self, checker: Checker, check: st.VerifyShown) -> st.VerifyShown:
        if self.element is None:
            return check
        return replace(check, target=await checker.subject(self.element, self.wish), within=self.within)


EVERYWHERE = Place()


def header_at(element: Element) -> Element | None:
    """The header of a column, if the element is that header or lies in it."""
    cell = enclosing(element, *kinds.CELL_ROLES)
    return cell if cell and is_header_cell(cell) and enclosing(cell, *kinds.TABLE_ROLES) else None


def is_any_list(anchor: Phrase) -> bool:
    """ "The list" says that a thing is listed, and not where. A drop-down or a menu is not what it means."""
    return re.fullmatch(r"(?i)(the )?(search )?(list|listing|results|results? list)", anchor.text) is not None


def is_a_drop_down(phrase: Phrase) -> bool:
    """What is "in" one is what it offers, and not only what is chosen."""
    return any(one.kind == "select" for one in phrase.options)


def anchor_of(sight: Sight, option: Description) -> Match | None:
    if not option.relations:
        return None
    anchor = option.relations[0].anchor
    scopes = [scope for scope in sight.ranker.matches(anchor, "scope") if scope.score >= FLOOR]
    if option.relations[0].link in ("in", "for") and not any(
        one.kind in ("link", "menu", "navigation", "item", "tab") for one in anchor.options
    ):
        # "Cart" in a menu only leads to the cart.
        scopes = [
            one for one in scopes if one.whole or not (opener_of(sight, one.element) and is_in_a_menu(one.element))
        ]
    if any(one.kind in ("list", "table") for one in anchor.options):
        scopes.sort(key=lambda scope: kinds.is_field(sight.view.by_ref(scope.element.controls) or scope.element))
    return next(iter(scopes), None)


def place_named(sight: Sight, option: Description, *, negated: bool = True) -> Place | None:
    """None if the page has no such place."""
    if not option.relations:
        return EVERYWHERE
    relation = option.relations[0]
    is_page = any(one.kind == "page" and not one.name for one in relation.anchor.options)
    if is_page or is_any_list(relation.anchor):
        return EVERYWHERE
    is_a_limit = relation.link in ("above", "under", "between") and re.fullmatch(r"\W?[\d.,]+\W?", relation.anchor.text)
    if is_a_limit or not (found := anchor_of(sight, option)):
        return None
    if found.whole and not found.anchor and not kinds.is_field(found.element):
        twins = [
            one
            for one in sight.ranker.matches(relation.anchor, "scope")
            if one.whole and one.score > found.score - 0.02
        ]
        if any(not (one.element.contains(found.element) or found.element.contains(one.element)) for one in twins):
            return EVERYWHERE if negated else None  # Absent from the page, it is absent from whichever was meant.
    return place_at(sight, found, relation)


def place_at(sight: Sight, found: Match, relation: Relation, hit: Element | None = None) -> Place:
    """`hit` is what was seen there, if anything was."""
    anchor, is_beside = found.element, relation.link == "near"
    is_a_thing = re.match(r"(?i)(the|my|your) ", relation.anchor.text) and relation.link == "in"
    is_own = is_a_thing and not any(one.kind not in ("", "list") for one in relation.anchor.options)
    inside: st.Within = "directly" if is_own else "in"
    field = sight.view.by_ref(anchor.controls) or anchor
    if found.placed and (hit or found.whole):
        return Place(found.placed, "in", Wish(found.anchor, found.placed, found.ordinal == -1, by_content=False))
    if kinds.is_field(field) and not (enclosing(anchor, "row", "listitem") and kinds.is_toggle(field)):
        if hit is None or kinds.is_message(hit) or kinds.is_message(hit.parent or hit):
            return Place(field, "under", Wish(by_content=False))
    elif found.whole and (hit is None or anchor.contains(hit)):
        return Place(anchor, inside, Wish(found.anchor, by_content=False))
    elif not is_beside and (title := group_row(anchor)) and (relation.link == "under" or title.children[0].tag == "th"):
        return Place(anchor, "under")
    elif not is_beside and (header := header_at(anchor)) and not (hit and header.contains(hit)):
        return Place(header, "under")
    region = region_of(sight.snapshot, anchor)
    if (item := enclosing(anchor, "listitem")) and region is not item and region.contains(item):
        region = item  # An item with only its name is not its whole list.
    if (heading := enclosing(anchor, "heading")) and relation.link in ("in", "under", "for"):
        if heading.tag == "h1" and is_section(region) and region.box.height < 2 * heading.box.height + BAND_PIXELS:
            return EVERYWHERE  # The page's title has a band to itself, and the content stands below that.
        first = next((one for one in sight.inside(region) if one.role == "heading"), None)
        is_a_unit = region.tag != "main" and (is_section(region) or repeats(sight.snapshot, region, anchor))
        if is_a_unit and first is heading and region is not heading and (hit is None or region.contains(hit)):
            return Place(region, inside, Wish(anchor, by_content=False))
        if not (hit and heading.contains(hit)):
            return (
                EVERYWHERE if heading.tag == "h1" and not is_own else Place(heading, "directly" if is_own else "under")
            )
    if hit:
        region = common_ancestor(anchor, hit)
    is_below = not is_beside and not (hit and hit.index <= anchor.last) and not kinds.is_field(field)
    if is_below and any(titles_like(sight.snapshot, anchor, sight.inside(region))):
        return Place(anchor, "under")
    if (
        region.tag in ("html", "body")
        or (hit and region.frame != hit.frame)
        or (region is anchor and not hit and not item)
    ):
        return EVERYWHERE
    return Place(region, "in", Wish(anchor if region is not anchor else None, by_content=region is anchor))
