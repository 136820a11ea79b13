"""The things that a page lists, for "the third product" and "five rows"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from verotui.language.words import stem, words_of
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.structure import data_rows, enclosing, shape, texts_in, titles_above
from verotui.page.view import View

# Words for a member of any list.
ANY_ITEM = frozenset({"item", "result", "entry", "record", "row", "line", "search", "matching"})
CHROME_ROLES = ("navigation", "menubar", "tablist", "toolbar", "complementary", "banner", "contentinfo")
BARS = frozenset({"menu", "nav", "navbar", "sidebar", "tabs", "breadcrumb", "pagination", "footer"})
# How plainly something is a collection.
HEADED_TABLE, LIST, BARE_TABLE, LOOK_ALIKES = 4, 3, 2, 1
# Of collections that answer equally well, one that takes this many times the room of any other is the one meant.
DOMINANT = 2.5


def items_called(view: View, noun: str, kind: str, within: Element | None = None) -> list[Element]:
    """The members of the collections that best answer to the noun. Several collections may tie."""
    asked = set(words_of(noun).stems) - ANY_ITEM if noun else set()
    ranked: dict[tuple[int, int], list[list[Element]]] = defaultdict(list)
    is_emptied = within is None and is_said_to_be_empty(view, noun)
    for members, plainness in _collections(view, kind, within):
        first = members[0]
        if is_emptied and plainness != HEADED_TABLE:
            continue  # What is left are the page's menus and filters.
        if (
            "covered" not in first.flags
            and (within.contains(first) if within else not is_a_menu(view, members))
            and (fit := _fit(view, first, asked))
        ):
            is_open_list = first in view.fresh and first.role in kinds.OPTION_ROLES
            ranked[fit, plainness + 3 * is_open_list].append(members)
    if not ranked:
        return []
    largest, *others = sorted(ranked[max(ranked)], key=lambda members: -_room(members))
    # A gallery may be cut into rows that are each a collection.
    rivals = [one for one in others if DOMINANT * _room(one) > _room(largest) or shape(one[0]) == shape(largest[0])]
    return [member for members in (largest, *rivals) for member in members]


def is_said_to_be_empty(view: View, noun: str) -> bool:
    """By "No results" or "Documents (0)"."""
    nouns = "|".join(map(re.escape, sorted({"data", *ANY_ITEM, *words_of(noun).stems[-1:]})))
    said = re.compile(rf"(?i)no (matching )?({nouns})s?\b|nothing (was )?(found|to)\b|({nouns})s? \(0\)$")
    return any(said.match(one.own_text) and not is_in_a_menu(one) for one in view.elements if one.own_text)


def is_a_menu(view: View, members: list[Element]) -> bool:
    """Bare links before the page's first heading, on one line or in a bar, though no markup calls them navigation."""
    first, last = members[0], members[-1]
    has_opened = first in view.fresh and view.elements[0] not in view.fresh  # On a new page, everything is fresh.
    if first.role != "listitem" or has_opened:
        return False
    if not all(map(_is_a_bare_link, members)):
        return all(map(_has_only_links, members)) and is_in_a_menu(first)
    heading = next((one for one in view.elements if one.role == "heading"), None)
    is_above = heading is not None and heading.index > last.last
    return is_above or (first is not last and first.box.shares_line(last.box)) or is_in_a_menu(first)


def _is_a_bare_link(item: Element) -> bool:
    return any(one.role == "link" and one.text == item.text for one in item.children)


def _has_only_links(item: Element) -> bool:
    return bool(item.text) and not item.own_text and all(one.role == "link" or not one.text for one in item.children)


def is_in_a_menu(element: Element) -> bool:
    item = enclosing(element, "listitem")
    is_hinted = (
        item and _has_only_links(item) and any(BARS.intersection(kinds.hints(up)) for up in islice(item.lineage(), 4))
    )
    return bool(is_hinted or enclosing(element, *CHROME_ROLES))


def _room(members: list[Element]) -> float:
    return sum(member.box.area for member in members)


def _fit(view: View, first: Element, asked: set[str]) -> int:
    """The nearer to a member the noun is found, the better."""
    headers = (header.text for cell in first.children if (header := view.column(cell)))
    hints = (hint for outer in islice(first.lineage(), 3) for hint in kinds.hints(outer))
    if asked <= words_of(" ".join((*hints, *headers, *islice(titles_above(view.snapshot, first), 1)))).keys:
        return 3
    if asked <= view.surroundings(first) | view.subject:
        return 2
    if first.role != "row" or first.parent is None or not asked <= {stem(word) for word in view.vocabulary}:
        return 0
    titles = set(titles_above(view.snapshot, first))
    headings = (one.text for one in view.elements if one.role == "heading" and one.text not in titles)
    if "page" in asked or (titles and any(asked == set(words_of(heading).stems) for heading in headings)):
        return 0  # The word is the pager's, or they are under a heading of their own.
    links = (one for one in view.elements if one.role == "link" and not kinds.is_marked_open(one))
    if titles and any(asked == set(words_of(one.text).stems) for one in links):
        return 0  # They are on the page that this link leads to.
    # A table holds "overdue orders" only if it says "overdue" itself.
    held = {key for one in texts_in(view.snapshot, first.parent) for key in words_of(one.own_text).keys}
    return int(len(asked - held) <= 1)


def _collections(view: View, kind: str, within: Element | None) -> Iterator[tuple[list[Element], int]]:
    tables = Counter(shape(one) for one in view.elements if one.role == "table")
    for element in view.elements:
        if element.role in kinds.TABLE_ROLES:
            rows = data_rows(view.snapshot, element)
            if rows and any(view.column(cell) for cell in rows[0].children):
                yield rows, HEADED_TABLE
            # Many tables of one row each only lay something out.
            elif len(rows) > 1 or (rows and tables[shape(element)] < 2 and not _is_a_form(view, element)):
                yield rows, BARE_TABLE
        elif element.children and (element.role == "listbox" or _is_content(element, within)):
            (_, role, name), _ = Counter(map(shape, element.children)).most_common(1)[0]
            alike = (one for one in element.children if shape(one)[1:] == (role, name) or (role and one.role == role))
            members = [one for one in alike if one.text or "long" in one.flags]
            if members and (role in ("listitem", "article") or role in kinds.OPTION_ROLES):
                yield members, LOOK_ALIKES if kind == "section" else LIST
            elif role != "row" and _look_alike(members):
                yield members, LOOK_ALIKES


def _is_a_form(view: View, table: Element) -> bool:
    return any(kinds.takes_text(one) for one in view.snapshot.inside(table))


def _is_content(element: Element, within: Element | None) -> bool:
    """A sidebar holds no content, unless it is what the step names."""
    is_named = within is not None and within.role == "complementary" and within.contains(element)
    return not kinds.is_control(element) and not enclosing(element, "row", *(() if is_named else CHROME_ROLES))


def _look_alike(members: list[Element]) -> bool:
    """Built the same way, as the parts of a page's layout are not."""
    if len(members) < 2 or not all(member.children for member in members):
        return False
    if members[0].tag == "form" and members[0].box.shares_line(members[-1].box):  # A bar of filters.
        return False
    builds = {
        (
            member.attributes.get("class", "").split()[:2] == members[0].attributes.get("class", "").split()[:2],
            shape(member.children[0]),
        )
        for member in members
    }
    widths = [member.box.width for member in members]
    return len(builds) == 1 and min(widths) > 0.7 * max(widths)
