"""Which of a page's candidates a label accepts."""

import numpy as np
from PIL import Image

from training import pages
from training.steps import Label
from verotui.grounding.candidates import act_alike, read_alike
from verotui.grounding.features import Page
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.icons import is_unexplained, name_icons
from verotui.page.view import View


def view_of(page: pages.Page) -> View:
    view = View(page.snapshot)
    view.fresh = frozenset(view.elements[index] for index in page.fresh)
    pixels = {
        view.elements[index]: bytes(17 * int(one, 16) for one in digits) for index, digits in page.pictures.items()
    }
    size = (pages.PICTURE_PIXELS, pages.PICTURE_PIXELS)
    name_icons(view, {one: Image.frombytes("L", size, grey) for one, grey in pixels.items() if is_unexplained(one)})
    return view


def is_right(view: View, label: Label, element: Element) -> bool:
    alike = read_alike if label.is_a_check or label.act in ("scroll", "note", "drag", "sort") else act_alike
    return any(alike(view, one, element) or _is_pressed_by(view, one, element) for one in _given(view, label))


def _given(view: View, label: Label) -> list[Element]:
    return [view.elements[index] for index in label.elements]


def _is_pressed_by(view: View, given: Element, element: Element) -> bool:
    """A label may give a row or a cell where only its one link can be pressed."""
    if kinds.is_interactive(given) or not kinds.is_interactive(element) or not given.contains(element):
        return False
    return sum(map(kinds.is_interactive, view.snapshot.inside(given))) == 1


def right_places(page: Page, label: Label) -> np.ndarray:
    given = _given(page.view, label)
    # Only what is around a given element, or leads to the same address, can be the same thing.
    near = {one.attributes.get("href", "-") for element in given for one in element.lineage()} - {"-"}
    reach = [(element.index - 12, element.last + 12) for element in given]
    return np.array(
        [
            (
                any(start <= one.index <= end for start, end in reach)
                or one.controls
                or one.attributes.get("href") in near
            )
            and is_right(page.view, label, one)
            for one in page.elements
        ],
        dtype=bool,
    )
