"""How well an element suits what the step wants to do with it. Zero is a veto."""

from collections.abc import Callable
from itertools import islice

from verotui.model.elements import Element
from verotui.page import kinds

# Words that nothing marks as pressable may still have a handler, but a control with a longer label comes first.
PLAIN_TEXT = 0.68


def is_pressable(element: Element) -> bool:
    return any(
        kinds.is_interactive(outer)
        for outer in islice(element.lineage(), 6)
        if outer is element or not kinds.is_field(outer) or outer.role == "listbox"
    )


def may_hear_a_click(element: Element) -> bool:
    """Whether it, or anything around it, listens for a press or answers one by itself."""
    return any(
        "listens" in outer.flags or kinds.is_interactive(outer) or outer.controls or "draggable" in outer.flags
        for outer in element.lineage()
    )


def does_nothing(element: Element) -> bool:
    """Words that nothing listens to. What holds a control is pressed through that."""
    return bool(element.own_text or element.role == "heading") and not (
        may_hear_a_click(element) or any(map(kinds.is_interactive, element.children))
    )


def may_do_nothing(element: Element) -> bool:
    """Words that are heard only from afar, by a listener that serves a whole page."""
    near = list(islice(element.lineage(), 4))
    is_prose = any(up.role == "heading" or up.tag == "p" for up in near) or "bold" in element.flags
    is_prose |= bool(element.own_text) and not any(map(_is_an_item, near))
    own = (up for up in near if up.tag not in ("html", "body") and (up.text == element.text or _is_an_item(up)))
    is_heard = any("listens" in up.flags or kinds.is_interactive(up) or up.controls for up in own)
    return is_prose and not is_heard and not any(map(kinds.is_control, element.lineage()))


def _is_an_item(element: Element) -> bool:
    return kinds.FITS["item"](element) > 0


def _click(element: Element) -> float:
    if "hidden" in element.flags:
        return 0.9 * kinds.is_toggle(element)
    if element.controls or (element.parent and element.parent.controls and not kinds.is_control(element)):
        return PLAIN_TEXT
    if kinds.is_control(element):
        return 0.9 if kinds.is_field(element) and not kinds.is_toggle(element) else 1.0
    if element.role == "columnheader" or is_pressable(element) or "draggable" in element.flags:
        return 0.98
    return 0.8 if kinds.is_icon(element) and element.icon else PLAIN_TEXT


def _choose(element: Element) -> float:
    if element.role in kinds.OPTION_ROLES or kinds.is_toggle(element):
        return 1.0
    return 0.93 * _click(element) * (0.7 if kinds.is_field(element) else 1.0)


def _type(element: Element) -> float:
    if kinds.takes_text(element):
        return float("hidden" not in element.flags or kinds.is_stand_in(element))
    return 0.93 * _set(element) * (not kinds.is_toggle(element))


def _set(element: Element) -> float:
    is_drawn_apart = element.role in ("slider", "checkbox", "switch") or kinds.is_stand_in(element)
    if element.role == "radio" or ("hidden" in element.flags and not is_drawn_apart):
        return 0.0
    is_shut = element.role == "listbox" and not element.box.area and not element.text
    if is_shut or (element.attributes.get("aria-hidden") == "true" and "faint" in element.flags):
        return 0.0
    if kinds.is_field(element) or ("slider" in kinds.hints(element) and kinds.is_interactive(element)):
        return 0.95 if kinds.is_toggle(element) else 1.0
    return 0.9 if element.role in ("cell", "gridcell") else 0.0


def _open(element: Element) -> float:
    """For choosing from it: a field, or whatever opens a list when it is pressed."""
    opens = "aria-haspopup" in element.attributes or "collapsed" in element.flags or "expanded" in element.flags
    return _set(element) or _click(element) * (0.0 if kinds.is_toggle(element) else 0.95 if opens else 0.88)


def _expand(element: Element) -> float:
    folds = any({"expanded", "collapsed"} & outer.flags for outer in islice(element.lineage(), 3))
    heading = next(filter(kinds.is_heading, islice(element.lineage(), 3)), None)
    folds = folds or bool(heading and any({"expanded", "collapsed"} & one.flags for one in heading.children))
    return 1.0 if folds and not kinds.is_field(element) else 0.95 * _click(element)


def _upload(element: Element) -> float:
    return 1.0 if kinds.is_file_input(element) else 0.0 if kinds.is_field(element) else 0.9 * _click(element)


def _read(element: Element) -> float:
    if "hidden" in element.flags or "faint" in element.flags:
        return float(
            kinds.is_toggle(element)
            or element.role == "slider"
            or (kinds.is_select(element) and "hidden" not in element.flags)
            or kinds.is_stand_in(element)
        )
    return 1.0 if kinds.is_field(element) or element.role in ("cell", "gridcell") else 0.9 if element.controls else 0.94


FITS: dict[str, Callable[[Element], float]] = {
    "click": _click,
    "choose": _choose,
    "type": _type,
    "set": _set,
    "open": _open,
    "toggle": lambda element: float(kinds.is_toggle(element)),
    "expand": _expand,
    "upload": _upload,
    "read": _read,
    "any": lambda element: (
        1.0 if kinds.is_control(element) else 0.0 if "hidden" in element.flags else 0.9 if element.controls else 0.95
    ),
}
