"""What the console shows of a picker: its title, its rows, its keys and its marks on the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from verotui.console.inks import Inks
from verotui.console.preview.layout import Mark
from verotui.console.views import Redact, fitted, highlighted, line, paragraph
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind
from verotui.session.fixing import ElementPicker
from verotui.session.picker import Row

if TYPE_CHECKING:
    from verotui.session.step_picker import StepPicker

_LONGEST_NAME = 20


def title(picker: ElementPicker | StepPicker, number: int) -> str:
    if isinstance(picker, ElementPicker):
        return f'Step {number}: which is "{picker.choice.wording}"?'
    if picker.stuck:
        from verotui.language.masking import mask

        return f"Step {number}{', and then' * picker.stuck.is_continued}: {mask(picker.stuck.part.text)}"
    return "Type its value" if picker.editing else "What should be done?" if picker.pointed else "Point at an element"


def rows(picker: ElementPicker | StepPicker, width: int, inks: Inks, redact: Redact) -> list[Text]:
    if picker.hints:
        return paragraph("Type the letters that stand before an element, or click it.", width, inks.muted)
    if not picker.rows:
        words = "Nothing on that page fits these words." if picker.words else _without_guesses(picker)
        return paragraph(redact(words), width, inks.muted)
    shown, (_, height) = [], picker.view.snapshot.viewport
    listed: Sequence[Row] = picker.rows
    for at, row in enumerate(listed):
        traits = _traits(row.element, height) if row.element else []
        note = f" ({', '.join(traits)})" * bool(traits)
        if isinstance(picker, ElementPicker):
            note += " (used)" * picker.is_used(picker.rows[at])
        is_current, is_asked = at == picker.position, picker.has_acts and picker.answer and not picker.editing
        summary = fitted(redact(row.summary) + "?" * bool(is_asked and is_current), width - 5 - len(note)).rstrip()
        text = line((">" if is_current else " ", inks.key), (f"[{at + 1}] ", inks.notice), summary, (note, inks.muted))
        shown.append(highlighted(text, width, inks) if is_current else text)
    return shown


def _without_guesses(picker: ElementPicker | StepPicker) -> str:
    error = None if isinstance(picker, ElementPicker) or not picker.stuck else picker.stuck.error
    # What a check found is beside the point, as it did not find its subject.
    why = (
        "I cannot tell what proves this."
        if error and error.kind is ErrorKind.ASSERTION
        else error.message
        if error
        else ""
    )
    return f"{why} Type words of the element that it is about, or press tab and point at it.".strip()


def _traits(element: Element, height: int) -> list[str]:
    traits: list[str] = [flag for flag in ("hidden", "disabled") if flag in element.flags]
    return traits or ["off screen"] * (not -element.box.height < element.box.y < height)


def keys(picker: ElementPicker | StepPicker, stop: str, fix: str) -> tuple[str, list[tuple[str, str]]]:
    """With the prompt's placeholder."""
    if picker.hints:
        return "the letters of a hint", [("tab", "search by words"), ("pageup pagedown", "scroll"), (stop, "back")]
    if picker.editing:
        return "the value", [("enter", "use it"), (stop, "back")]
    pairs = [("enter", "use it"), ("1-9 ↑↓", "choose"), ("tab", "hints")]
    if isinstance(picker, ElementPicker):
        pairs += [(fix, "its other element")] * (len(picker.step.choices) > 1 and not picker.answer)
        pairs += [("→", "other act or value")] * (not picker.answer and len(picker.step.choices) < 2)
        return 'a number, words to look for, or "the blue one"', [*pairs, (stop, "leave as it was")]
    pairs += [
        ("→", "other act"),
        ("=", "value"),
        (stop, "let it fail" if picker.answer and not picker.pointed else "back"),
    ]
    return "a number, or words of an act" if picker.pointed else "a number, or words of the element", pairs


def marks(picker: ElementPicker | StepPicker) -> tuple[Mark, ...]:
    typed = picker.query.strip().lower()
    if picker.hints:
        hinted = ((hint, one) for hint, one in picker.hints.items() if hint.startswith(typed) and is_drawn(one))
        return tuple(Mark(one.box, hint.upper(), _name(one), is_a_hint=True) for hint, one in hinted)
    elements = [row.element for row in picker.rows]
    if picker.has_acts and len(set(elements)) == 1 and elements[0]:
        return (Mark(elements[0].box, "▶", _name(elements[0]), strong=True),) * is_drawn(elements[0])
    return tuple(
        Mark(one.box, f"[{at + 1}]", _name(one), strong=at == picker.position)
        for at, one in enumerate(elements)
        if one and is_drawn(one)
    )


def is_drawn(element: Element) -> bool:
    return element.box.area > 0 and "hidden" not in element.flags


def _name(element: Element) -> str:
    """For an element that the capture has no words for, such as one far down the page."""
    return (element.name or element.own_text or element.role)[:_LONGEST_NAME] or "◇"
