"""What the prompt is for just now, and the keys that matter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verotui.console import picker_view
from verotui.display import printable_line
from verotui.session.script import State

if TYPE_CHECKING:
    from verotui.console.desk import Desk


def footer(desk: Desk) -> tuple[str, list[tuple[str, str]]]:
    """The prompt's placeholder, and each key with what it does."""
    driver, script, key = desk.driver, desk.bench.script, desk.keymap.short
    placeholder = "type a step, or : for a command"
    if desk.question:
        return "", [(key("stop"), "not now")]
    if need := driver.asking.name:
        use = ("enter", f"use it as {need}" if desk.screen.prompt.password else "queue this step")
        return f"{{{{{need}}}}} has no value: type it here, unseen", [use, (key("stop"), "give none")]
    if driver.picker and not desk.is_picking:
        return placeholder, [("enter", "queue this step, then choose"), (key("fix"), "choose now")]
    if driver.picker:
        return picker_view.keys(driver.picker, key("stop"), key("fix"))
    if desk.editing in script.steps and desk.editing:
        verb = "insert above" if desk.inserting else "replace"
        return placeholder, [("enter", f"{verb} step {script.number(desk.editing)}"), (key("stop"), "cancel")]
    if driver.is_paused and not driver.activity:
        go_on = ("enter" if script.is_untouched and not desk.selected else key("pause"), "run the waiting steps")
        return placeholder, [go_on, *((key(name), name) for name in ("fix", "open", "pane", "help", "quit"))]
    step = desk.current
    if step and step.state is State.FAILED and not driver.activity:
        found = desk.actions.mending.explained(step)
        mends = [(key("fix"), "fix"), ("enter", "edit"), *[(key("apply"), "apply")] * bool(found and found[0].edit)]
        return placeholder, [*mends, *((key(name), name) for name in ("delete", "replay", "pane", "help", "quit"))]
    pairs = [
        ("tab", "point"),
        *((key(name), name) for name in ("fix", "replay", "save", "open", "pane", "help", "quit")),
    ]
    if suggestion := desk.suggestion:
        return f"→ {printable_line(driver.stage.variables.redact(suggestion.line))}", [
            ("→", "take it"),
            *pairs[:4],
            *pairs[-2:],
        ]
    return placeholder, pairs
