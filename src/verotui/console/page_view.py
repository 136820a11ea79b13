"""Decides which capture the Page pane shows, and what is marked on it."""

from dataclasses import dataclass

from verotui.console import picker_view
from verotui.console.preview.layout import Mark
from verotui.model.capture import Capture
from verotui.session.driver import Driver
from verotui.session.fixing import shows
from verotui.session.script import ScriptStep

# After a click the target has often gone, and another has taken its place; a field stays where it was.
_STAYS_IN_PLACE = ("type", "set", "toggle", "read")


@dataclass(frozen=True)
class PageView:
    title: str
    capture: Capture | None
    marks: tuple[Mark, ...] = ()


def page_view(driver: Driver, step: ScriptStep | None, *, following: bool, flipped: bool) -> PageView:
    """While following the run, the page as it is now; for a selected step, the page that it acted on."""
    if picker := driver.picker:
        title = f"before step {driver.script.number(picker.step)}" if picker.step else "now"
        return PageView(title, picker.capture, picker_view.marks(picker))
    if step is None or (following and not flipped) or not (step.before or step.after):
        capture = driver.stage.latest
        is_current = step is not None and capture is not None and capture is step.after
        return PageView("now", capture, _targets(step, capture, after=True) if step and is_current else ())
    after = (flipped and not following and step.after is not None) or step.before is None
    capture = step.after if after else step.before
    title = f"{'after' if after else 'before'} step {driver.script.number(step)}"
    return PageView(title, capture, _targets(step, capture, after=after))


def _targets(step: ScriptStep, capture: Capture | None, *, after: bool) -> tuple[Mark, ...]:
    return tuple(
        Mark(choice.chosen.element.box, "▶", strong=True)
        for choice in step.choices
        if capture
        and choice.chosen
        and picker_view.is_drawn(choice.chosen.element)
        and (not after or choice.purpose in _STAYS_IN_PLACE)
        and shows(capture, choice)
    )
