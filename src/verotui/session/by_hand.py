"""Writes the English for what a tester has done in the browser's window."""

from __future__ import annotations

import asyncio
import contextvars
import time
from typing import TYPE_CHECKING

from verotui.assist.instructions import ACTIONS, Instruction
from verotui.assist.sentences import Writer
from verotui.browser.by_hand import Gesture, listen
from verotui.controls.sight import Sight, Trail
from verotui.grounding.candidates import pressed_through
from verotui.model.errors import VerotuiError
from verotui.page.purposes import may_hear_a_click
from verotui.session.discretion import kind_of_field
from verotui.session.lowering import relative_url
from verotui.session.script import State

if TYPE_CHECKING:
    from verotui.session.driver import Driver
    from verotui.session.session import Session

LEADS_ON_SECONDS = 1.5


def line_for(session: Session, gesture: Gesture) -> str | None:
    """None for a click on nothing. A secret goes to the secrets file, and the line has its name."""
    act, value, _, look, element = gesture
    if act == "visit" and value.startswith("http"):
        return session.variables.with_names(f"Open {relative_url(value, session.settings.base_url)}")
    if act == "reload":
        return "Reload the page"
    if act == "key" and value in ("Enter", "Escape"):
        return f"Press {value}"
    if not (look and element and act in ACTIONS):
        return None
    sight = Sight(look, Trail(), thorough=True)
    if act in ("click", "double", "right"):
        element = pressed_through(sight.view, element)
        if not may_hear_a_click(element) or "long" in element.flags or element.tag in ("html", "body"):
            return None
    if act == "type" and value and (kind := kind_of_field(element)):
        value = f"{{{{{session.variables.keep_secret(value, kind)}}}}}"
    if "\n" in value:
        raise VerotuiError("A text of several lines was not recorded.", "Type it as steps, with Press Enter between.")
    instruction = Instruction("clear" if act == "type" and not value else act, element, value)
    line = Writer(session.new_step(""), sight).sentence(instruction)
    return line and session.variables.with_names(line)


class HandRecorder:
    """The steps wait for a replay, which records their Vero."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._lock = asyncio.Lock()
        self._writing: set[asyncio.Task[None]] = set()
        self._context = contextvars.copy_context()  # The browser calls back from outside the console.
        self._pressed_at = 0.0

    async def start(self) -> None:
        await listen(self._driver.stage.session.tabs.context, self._is_wanted, self._hear)

    def _is_wanted(self) -> bool:
        return self._driver.activity in ("", "capturing", "looking")

    def _hear(self, gesture: Gesture) -> None:
        # A site that sends no referrer makes a link look like an address that was typed.
        if gesture.act == "visit" and time.monotonic() < self._pressed_at + LEADS_ON_SECONDS:
            return
        self._pressed_at = time.monotonic() if gesture.act in ("click", "key") else 0.0
        self._writing.add(task := asyncio.create_task(self._write(gesture), context=self._context.copy()))
        task.add_done_callback(self._writing.discard)

    async def _write(self, gesture: Gesture) -> None:
        driver, script = self._driver, self._driver.script
        async with self._lock:
            try:
                line = await asyncio.to_thread(line_for, driver.stage.session, gesture)
            except VerotuiError as error:
                driver.note(error.with_advice, "bad")
                return
        driver.stage.session.performer.settling.acted()
        if line:
            driver.picker = None  # It shows a page that has changed.
            last = script.steps[-1] if script.steps and script.steps[-1].is_by_hand else None
            # The first half of a double click has been told as a click.
            if last and gesture.act == "double" and last.line == line.replace("Double-click", "Click", 1):
                script.delete(last)
            (step,) = script.insert(len(script.steps), [line])
            step.state, step.is_by_hand, driver.last_run = State.STALE, True, step
            script.first_page = script.first_page or gesture.url
            driver.note(f"{script.number(step)} done by hand: {step.text}")
        elif gesture.act not in ("click", "double", "right", "visit"):
            driver.note("What you just did in the window could not be written as a step.", "bad")
        driver.refresh()
