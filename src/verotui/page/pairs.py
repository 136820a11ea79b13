"""Finds the value that stands beside a label."""

import re

from verotui.model.elements import Element, Snapshot
from verotui.page import kinds
from verotui.page.structure import branch, common_ancestor, enclosing, is_header_cell, shape, texts_in
from verotui.page.texts import UNSEEN

VALUE_BELOW_PIXELS = 60


def value_beside(snapshot: Snapshot, label: Element) -> Element | None:
    """What stands to the right of a label or just below it, or else above it in a tile that holds only the two."""
    cell = enclosing(label, *kinds.CELL_ROLES)
    if cell and cell.text == label.text and cell.parent:
        if is_header_cell(cell) and len([one for one in cell.parent.children if is_header_cell(one)]) > 1:
            return None
        later_cells = cell.parent.children[cell.place + 1 :]
        filled = next((one for one in later_cells if one.text), None)
        return _empty_value(cell) if filled is None or _is_a_label(snapshot, filled, label) else filled
    for outer in list(label.ancestors())[:4]:
        others = [text for text in texts_in(snapshot, outer) if not label.contains(text) and not UNSEEN & text.flags]
        others = [text for text in others if re.search(r"[^\s:*]", text.own_text)]
        if outer.own_text.strip(" :*"):
            return outer
        if not others:
            continue
        later = next((text for text in others if text.index > label.index), None)
        value = later or (others[0] if len(others) == 1 else None)
        if value is None:
            return None
        if later and _is_a_label(snapshot, later, label):
            return _empty_value(label)
        near = value.box.shares_line(label.box) or value.box.gap(label.box) <= VALUE_BELOW_PIXELS
        return branch(common_ancestor(label, value), value) if near else None
    return None


def _is_a_label(snapshot: Snapshot, element: Element, like: Element) -> bool:
    """Whether it begins the next pair, so that the label before it has no value."""
    first = next(texts_in(snapshot, element), element)
    is_a_term = any(one.tag == like.tag and one.tag in ("dt", "th", "label") for one in (element, first))
    has_its_class = (
        bool(like.attributes.get("class")) and shape(first) == shape(like) and first.parent is not like.parent
    )
    return is_a_term or has_its_class or (first.own_text.endswith(":") and like.text.endswith(":"))


def _empty_value(label: Element) -> Element | None:
    following = label.parent.children[label.place + 1 : label.place + 2] if label.parent else []
    return next((one for one in following if not one.text), None)
