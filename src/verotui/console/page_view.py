"""Decides which capture the Page pane shows, and what is marked on it."""

from dataclasses import dataclass

from verotui.console.preview.layout import Mark
from verotui.model.capture import Capture
from verotui.model.elements import Element
from verotui.session.driver import Driver
from verotui.session.fixing import Picker, shows
from verotui.session.script import ScriptStep

# After a click the target has often gone, and another has taken its place; a field stays where it was.
_STAYS_IN_PLACE = ("type", "set", "toggle", "read")
_LONGEST_NAME = 20


@dataclass(frozen=True)
class PageView:
    title: str
    capture: Capture | None
    marks: tuple[Mark, ...] = ()


def page_view(driver: Driver, step: ScriptStep | None, *, following: bool, flipped: bool) -> PageView:
    """While following the run, the page as it is now; for a selected step, the page that it acted on."""
    if driver.picker:
        return _picking(driver.picker, driver.script.number(driver.picker.step))
    if step is None or (following and not flipped) or not (step.before or step.after):
        capture = driver.stage.latest
        is_current = step is not None and capture is not None and capture is step.after
        return PageView("now", capture, _targets(step, capture, after=True) if step and is_current else ())
    after = (flipped and not following and step.after is not None) or step.before is None
    capture = step.after if after else step.before
    title = f"{'after' if after else 'before'} step {driver.script.number(step)}"
    return PageView(title, capture, _targets(step, capture, after=after))


def _is_drawn(element: Element) -> bool:
    return element.box.area > 0 and "hidden" not in element.flags


def _name(element: Element) -> str:
    """For an element that the capture has no words for, such as one far down the page."""
    return (element.name or element.role)[:_LONGEST_NAME]


def _picking(picker: Picker, number: int) -> PageView:
    marks = tuple(
        Mark(candidate.element.box, f"[{at + 1}]", _name(candidate.element), strong=at == picker.position)
        for at, candidate in enumerate(picker.rows)
        if _is_drawn(candidate.element)
    )
    return PageView(f"before step {number}", picker.capture, marks)


def _targets(step: ScriptStep, capture: Capture | None, *, after: bool) -> tuple[Mark, ...]:
    return tuple(
        Mark(choice.chosen.element.box, "▶", strong=True)
        for choice in step.choices
        if capture
        and choice.chosen
        and _is_drawn(choice.chosen.element)
        and (not after or choice.purpose in _STAYS_IN_PLACE)
        and shows(capture, choice)
    )
