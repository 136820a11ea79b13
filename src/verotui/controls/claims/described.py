"""Things that a step describes in words that the page does not show as they stand: "order 1002", "shipped orders"."""

from verotui.controls.sight import Sight
from verotui.language.words import stem, words_of
from verotui.model.descriptions import Description
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.structure import is_a_mere_figure
from verotui.page.texts import UNSEEN


def cell_value(sight: Sight, option: Description) -> str:
    """ "1002" for "order 1002" and "shipped" for "shipped orders", where the page or a column is about orders."""
    parts = option.name.split()
    if option.quoted or len(parts) < 2:
        return ""
    headers = " ".join(one.text for one in sight.elements if one.role == "columnheader")
    nouns = sight.view.subject | words_of(headers).keys
    if stem(parts[0].lower()) in nouns and not parts[1].islower():
        return " ".join(parts[1:])
    return " ".join(parts[:-1]) if parts[-1].islower() and stem(parts[-1]) in nouns else ""


def cells_of(sight: Sight, value: str, called: str) -> list[Element]:
    wanted = words_of(value).plain
    cells = (one for one in sight.elements if one.role in kinds.CELL_ROLES - {"columnheader"})
    found = [one for one in cells if words_of(one.text).plain == wanted and not UNSEEN & one.flags]
    return [one for one in found if not is_a_mere_figure(sight.snapshot, one, called)]
