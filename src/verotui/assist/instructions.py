"""One act or check on one element, and which of them an element allows."""

from collections.abc import Iterator
from dataclasses import dataclass

from verotui.controls.drivers.choosing import shown_choices
from verotui.controls.drivers.sliders import is_slider
from verotui.controls.sight import Sight
from verotui.grounding.candidates import series_of
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.purposes import is_pressable, may_hear_a_click
from verotui.page.structure import full_text, is_header_cell, texts_in

# T stands for the element, V for the value in quotes, and N for a number.
ACTIONS = {
    "click": "Click {T}",
    "type": "Type {V} into {T}",
    "choose": "Select {V} from {T}",
    "set": "Set {T} to {V}",
    "search": "Search for {V} in {T}",
    "upload": "Upload {V} to {T}",
    "clear": "Clear {T}",
    "pick": "Select {T}",
    "tick": "Tick {T}",
    "untick": "Untick {T}",
    "expand": "Expand {T}",
    "collapse": "Collapse {T}",
    "hover": "Hover over {T}",
    "double": "Double-click {T}",
    "right": "Right-click {T}",
    "sort": "Sort by {T}",
    "download": "Download {T}",
    "scroll": "Scroll to {T}",
    "note": "Remember {T}",
    "drag": "Drag {T} to {V}",
}
STATES = ("checked", "unchecked", "enabled", "disabled", "selected", "expanded", "collapsed", "empty")
STATES_ON_REQUEST = ("focused", "required", "read-only", "invalid")
CHECKS = {
    "text": "Verify {V} is visible{T}",
    "absent": "Verify {V} is not visible{T}",
    "shown": "Verify {T} is visible",
    "is": "Verify {T} is {V}",
    "is not": "Verify {T} is not {V}",
    "contains": "Verify {T} contains {V}",
    "contains not": "Verify {T} does not contain {V}",
    "count": "Verify there are {N} {T}",
    **{state: f"Verify {{T}} is {state}" for state in (*STATES, *STATES_ON_REQUEST)},
    **{f"{state} not": f"Verify {{T}} is not {state}" for state in ("selected", "empty", *STATES_ON_REQUEST)},
}
WORDINGS = ACTIONS | CHECKS
LONGEST_TEXT = 100


@dataclass(frozen=True)
class Instruction:
    act: str
    """A key of `WORDINGS`."""
    element: Element
    value: str | None = None

    @property
    def is_a_check(self) -> bool:
        return self.act in CHECKS

    @property
    def takes_a_value(self) -> bool:
        return "{V}" in WORDINGS[self.act] or "{N}" in WORDINGS[self.act]


def instructions_for(sight: Sight, element: Element) -> list[Instruction]:
    """The likeliest first. A check holds as the page now is, but for that of an absence."""
    acts, checks = list(_actions(element)), list(_checks(sight, element))
    first = 2 if kinds.is_interactive(element) or is_pressable(element) else 0
    return [*acts[:first], *checks, *acts[first:]]


def _actions(element: Element) -> Iterator[Instruction]:
    acts = ["click", "hover", "double", "right", "scroll"]
    if kinds.is_toggle(element):
        flips = ["untick", "tick"] if "checked" in element.flags else ["tick", "untick"]
        acts = [*(["pick"] if element.role.endswith("radio") else flips), "click", "hover"]
    elif kinds.is_file_input(element):
        acts = ["upload"]
    elif is_slider(element):
        acts = ["set", "hover"]
    elif kinds.takes_text(element) and "readonly" not in element.flags:
        acts = ["type", "clear", "choose" if kinds.is_select(element) else "search", "click", "hover", "note"]
    elif kinds.is_field(element):
        acts = ["choose", "click", "hover", "clear", "note"]
    elif not (may_hear_a_click(element) or any(map(kinds.is_interactive, element.children))):
        acts = ["note", "hover", "scroll"]
    else:
        acts += ["collapse"] if "expanded" in element.flags else ["expand"] * ("collapsed" in element.flags)
        acts += ["sort"] * any(map(is_header_cell, list(element.lineage())[:3]))
        acts += ["download"] * ("href" in element.attributes) + ["note"] * bool(element.text) + ["drag"]
    return (Instruction(act, element) for act in dict.fromkeys([*acts, "click", "double", "right", "scroll"]))


def _checks(sight: Sight, element: Element) -> Iterator[Instruction]:
    text = "" if kinds.is_field(element) or kinds.is_icon(element) else text_of(sight, element)
    if (value := value_of(sight, element)) is not None:
        yield Instruction("is", element, value) if value else Instruction("empty", element)
    if text and not kinds.is_control(element):
        yield Instruction("text", element, text)
    if kinds.is_toggle(element):
        yield Instruction("checked" if "checked" in element.flags else "unchecked", element)
    elif kinds.is_interactive(element) or not text:
        yield Instruction("shown", element)
    if kinds.is_control(element):
        yield Instruction("disabled" if kinds.is_disabled(element) else "enabled", element)
    folds = [state for state in ("expanded", "collapsed") if state in element.flags and not kinds.is_field(element)]
    marked = ["selected"] * (kinds.is_interactive(element) and kinds.is_marked_open(element) and not folds)
    yield from (Instruction(state, element) for state in (*folds, *marked))
    if len(members := series_of(element)) > 1:
        yield Instruction("count", element, str(len(members)))
    if text:
        yield Instruction("absent", element, text)


def text_of(sight: Sight, element: Element) -> str:
    """Its words, or the first of a long text. Those of several lines or boxes would be found nowhere in one piece."""
    first = next(texts_in(sight.snapshot, element), element)
    is_one_line = element.own_text or all("inline" in one.flags for one in sight.inside(element))
    text = full_text(sight.snapshot, element if is_one_line else first).partition("\n")[0].strip()
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT].rpartition(" ")[0]


def value_of(sight: Sight, element: Element) -> str | None:
    """What a field holds, or the words that a label or a column may name. A password is never put into a check."""
    if kinds.is_toggle(element) or kinds.is_file_input(element) or kinds.input_type(element) == "password":
        return None
    if kinds.is_select(element) and not element.value:
        return ", ".join(filter(None, (one.own_text or one.value for one in shown_choices(sight, element))))
    if kinds.is_interactive(element) and not (kinds.is_field(element) or sight.view.column(element)):
        return None
    value = element.value or element.text
    is_short = len(value) <= LONGEST_TEXT and "\n" not in value
    return value if is_short and (value or kinds.is_field(element)) else None
