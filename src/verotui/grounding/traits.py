"""What an element is like, whatever the step says: its kind, state, looks, place and rank."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import islice
from math import log1p

import numpy as np
from numpy.typing import NDArray

from verotui.grounding.candidates import SHAPES, is_repeated, pressed_through
from verotui.grounding.descriptions import Describer
from verotui.language.vectors import Floats
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.colours import colour_name
from verotui.page.structure import shape
from verotui.page.view import View

ROLES = (
    *("button", "link", "tab", "checkbox", "radio", "switch", "slider", "option", "menuitem", "treeitem", "heading"),
    *("row", "cell", "columnheader", "table", "list", "listitem", "img", "navigation", "searchbox", "spinbutton"),
)
FLAGS = (
    *("control", "clickable", "listens", "disabled", "readonly", "checked", "selected", "current", "expanded"),
    *("collapsed", "focused", "bold", "covered", "clipped", "hidden", "faint", "plain", "boxed", "long", "floating"),
)
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey", "black", "white")
PLACES = ("dialog", "message", "navigation", "sidebar", "toolbar", "footer", "form", "table", "floating", "heading")
SERIES = ("twins", "item", "kind", "line", "pile")
# Things of one sort are in a line or a pile if their places agree to within so many pixels.
GRID = 12


def ranks_of(describer: Describer, elements: Sequence[Element], labels: list[list[str]]) -> NDArray[np.int32]:
    """For each element and each of `SERIES`: its zero-based place, how many there are, and the series' number."""
    items = [describer.item(one) for one in elements]
    series: list[list[tuple[Hashable, Element]]] = [
        [
            ((one.role, one.tag, *said[:1], one.icon * (not said)), one)
            for one, said in zip(elements, labels, strict=True)
        ],
        [(_series_of(item or one), item or one) for one, item in zip(elements, items, strict=True)],
        [((shape(one), "covered" in one.flags), one) for one in elements],
        [((_sort_of(one), (one.box.y + one.box.height / 2) // GRID), one) for one in elements],
        [((_sort_of(one), one.box.x // GRID), one) for one in elements],
    ]
    ranks = np.zeros((len(elements), len(SERIES), 3), dtype=np.int32)
    for column, keyed in enumerate(series):
        members: dict[Hashable, dict[Element, int]] = defaultdict(dict)
        for key, one in keyed:
            members[key].setdefault(one, len(members[key]))
        numbers = {key: number for number, key in enumerate(members)}
        ranks[:, column] = np.array([(members[key][one], len(members[key]), numbers[key]) for key, one in keyed])
    return ranks


def _sort_of(element: Element) -> Hashable:
    return element.role or element.tag, element.flags.isdisjoint(("covered", "clipped", "faint", "invisible"))


def _series_of(item: Element) -> Hashable:
    """A table's head is not its first row."""
    is_head = any(cell.role == "columnheader" for cell in item.children[:3])
    return item.parent, item.tag, is_head


class Traits:
    def __init__(self, view: View) -> None:
        self._view = view
        self._places: dict[Element, tuple[bool, ...]] = {}
        self._has_dialog = any(one.role in ("dialog", "alertdialog") or "modal" in one.flags for one in view.elements)
        self._is_all_new = 2 * len(view.fresh) > len(view.elements)

    def of_all(self, elements: Sequence[Element], ranks: NDArray[np.int32]) -> Floats:
        place, count = ranks[:, :, 0], ranks[:, :, 1]
        ordinal = [(place == nth) & (count > 1) for nth in (0, 1, 2, count - 1)]
        own = np.array([self._of(one) for one in elements], dtype=np.float32)
        return np.hstack([own, *ordinal, count > 1, np.log(count) / 3]).astype(np.float32)

    def _of(self, element: Element) -> list[float]:
        view, box, attributes = self._view, element.box, element.attributes
        width, height = view.snapshot.viewport
        across, down = (box.x + box.width / 2) / width, (box.y + box.height / 2) / height
        colour, typed = colour_name(element.ground or element.colour), kinds.input_type(element)
        tone = kinds.tone_of(element) if self._place(element)[1] else ""
        near = list(islice(element.lineage(), 3))
        is_fresh = element in view.fresh
        return [
            *(element.role == role for role in ROLES),
            *(flag in element.flags for flag in FLAGS),
            *(colour == one for one in COLOURS),
            *(tone == one for one in ("error", "warning", "success")),
            *(typed == one for one in ("password", "submit", "file", "date", "email")),
            *self._place(element),
            *(test(element) for test in (kinds.takes_text, kinds.is_select, kinds.is_toggle, kinds.is_icon)),
            *(test(element) for test in (kinds.is_dialog, kinds.is_message, kinds.is_label, is_repeated)),
            element.tag == "textarea" or "editable" in element.flags,
            element.tag in SHAPES,
            element.tag == "h1",
            "aria-haspopup" in attributes,
            kinds.leads_away(element),
            bool(element.own_text),
            bool(element.value),
            any(map(str.isdigit, element.text[:40])),
            pressed_through(view, element) is not element,
            any(kinds.class_for(one, ("active", "selected", "current")) for one in near),
            is_fresh and not self._is_all_new,
            self._is_all_new,
            self._has_dialog,
            element is view.recent,
            not (0 <= across <= 1 and 0 <= down <= 1),
            *(min(max(one, 0), 1.2) for one in (across, down)),
            *(across < 0.2, across > 0.8, down * height < 70, down > 0.85),
            *(
                log1p(max(one, 0)) / 6
                for one in (box.width, box.height, len(element.text), element.last - element.index)
            ),
            min(element.font_size or 14, 32) / 16 - 1,
        ]

    def _place(self, element: Element) -> tuple[bool, ...]:
        """Which of `PLACES` it is, or is in."""
        for one in reversed([up for up in element.lineage() if up not in self._places]):
            outer = self._places[one.parent] if one.parent else (False,) * len(PLACES)
            self._places[one] = tuple(is_in or _is_a(one, place) for place, is_in in zip(PLACES, outer, strict=True))
        return self._places[element]


def _is_a(element: Element, place: str) -> bool:
    if place in ("floating", "heading"):
        return "floating" in element.flags if place == "floating" else kinds.is_heading(element)
    return (bool(element.children) or place == "message") and kinds.FITS[place](element) > 0
