"""The things that a page lists, for "the third product" and "five rows"."""

from collections import Counter

from verotui.matching import kinds
from verotui.matching.structure import data_rows, enclosing, shape
from verotui.matching.view import View
from verotui.matching.words import words_of
from verotui.model.elements import Element

# Words for a member of any list.
ANY_ITEM = frozenset({"item", "result", "entry", "record", "row", "line", "search", "matching"})
CHROME_ROLES = ("navigation", "menubar", "tablist", "toolbar", "complementary", "banner", "contentinfo")


def items_called(view: View, noun: str, kind: str, within: Element | None = None) -> list[Element]:
    """The members of the collections that best answer to the noun. Several collections may tie."""
    asked = set(words_of(noun).stems) - ANY_ITEM if noun else set()
    best: list[Element] = []
    best_standing = (0, 0)
    for members, strength in _collections(view, kind):
        first = members[0]
        if within and not within.contains(first):
            continue
        headers = " ".join(header.text for cell in first.children if (header := view.column(cell)))
        own = words_of(" ".join((*kinds.hints(first), headers))).keys
        fit = 3 if asked <= own | view.surroundings(first) else 2 if asked <= view.subject else 0
        standing = (fit, strength + 3 * (first in view.fresh and first.role in kinds.OPTION_ROLES))
        if fit and "covered" not in first.flags and standing >= best_standing:
            best = [*(best if standing == best_standing else ()), *members]
            best_standing = standing
    return best


def _collections(view: View, kind: str) -> list[tuple[list[Element], int]]:
    """Each with how plainly it is one: a table with a head, then a list, then boxes that look alike."""
    found = []
    for element in view.elements:
        if element.role in kinds.TABLE_ROLES:
            rows = data_rows(view.snapshot, element)
            if rows:
                found.append((rows, 4 if any(view.column(cell) for cell in rows[0].children) else 2))
        elif (
            element.children and not enclosing(element, "row", *CHROME_ROLES) and not kinds.is_control(element)
        ) or element.role == "listbox":
            (_, role, name), count = (
                Counter(map(shape, element.children)).most_common(1)[0] if element.children else (("", "", ""), 0)
            )
            members = [
                child for child in element.children if shape(child)[1:] == (role, name) or (role and child.role == role)
            ]
            members = [member for member in members if member.text or "long" in member.flags]
            listed = role in ("listitem", "article") or role in kinds.OPTION_ROLES
            if members and role != "row" and (listed or (count > 1 and name and members[0].children)):
                found.append((members, 3 if listed and kind != "section" else 1))
    return found
