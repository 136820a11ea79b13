"""Finds the value that stands beside a label."""

import re

from verotui.matching import kinds
from verotui.matching.structure import branch, common_ancestor, enclosing, is_header_cell, texts_in
from verotui.matching.texts import UNSEEN
from verotui.model.elements import Element, Snapshot

VALUE_BELOW_PIXELS = 60


def value_beside(snapshot: Snapshot, label: Element) -> Element | None:
    """What stands to the right of a label or just below it, or else above it in a tile that holds only the two."""
    cell = enclosing(label, *kinds.CELL_ROLES)
    if cell and cell.text == label.text and cell.parent:
        if is_header_cell(cell) and len([one for one in cell.parent.children if is_header_cell(one)]) > 1:
            return None
        return next((one for one in cell.parent.children if one.index > cell.index and one.text), None)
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
        near = value.box.shares_line(label.box) or value.box.gap(label.box) <= VALUE_BELOW_PIXELS
        return branch(common_ancestor(label, value), value) if near else None
    return None
