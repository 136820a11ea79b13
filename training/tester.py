"""A scripted tester at the real console. They know each step's element, and answer whatever the console asks."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from textual import events
from textual.keys import _character_to_key
from textual.pilot import Pilot

from training.actions import Choice, is_as_labelled
from training.answers import is_right
from training.stages import MARKS
from training.steps import Labelled
from verotui.assist.instructions import ACTIONS
from verotui.assist.offers import Offer
from verotui.controls.sight import Sight
from verotui.model import intents as do
from verotui.model.elements import Element
from verotui.page.summary import shown_name
from verotui.page.view import View
from verotui.redaction import PLACEHOLDER
from verotui.session.fixing import ElementPicker
from verotui.session.step_picker import READING_SECONDS, StepPicker
from verotui.variables import Variables

PATIENCE_SECONDS = 30
MOST_MOVES = 8
LONGEST_SEARCH = 12


class Known(NamedTuple):
    """A step, and the page's own numbers for its elements."""

    step: Labelled
    refs: Sequence[int]
    variables: Variables

    def on(self, view: View) -> Labelled:
        places = tuple(one.index for one in map(view.by_ref, self.refs) if one)
        return replace(self.step, clauses=(replace(self.step.clauses[0], elements=places),))

    def is_its_element(self, view: View, element: Element | None) -> bool:
        return element is not None and is_right(view, self.on(view).clauses[0], element)

    def is_done_by(self, choice: Choice, sight: Sight) -> bool:
        if isinstance(intent := choice.intent, do.Set):  # A password has become a variable.
            value = replace(
                intent.value, text=PLACEHOLDER.sub(lambda name: self.variables.get(name[1]) or "", intent.value.text)
            )
            choice = replace(choice, reading=replace(choice.reading, intent=replace(intent, value=value)))
        return is_as_labelled(choice, self.on(sight.view), sight)


class Tester:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot, self._app, self.driver = pilot, pilot.app, pilot.app.bench.driver
        self.keys: list[str] = []
        self.asked_at = 0.0

    def write(self, line: str) -> None:
        self._app.bench_screen.prompt.set_text(line)
        self.asked_at = 0.0

    async def press(self, *keys: str) -> None:
        self.keys += keys
        for key in keys:
            self._app.post_message(events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None))
        await self.wait()

    async def wait(self) -> None:
        """Until the console waits for the tester."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            await self._pilot.pause(0.01)
            self.asked_at = self.asked_at or (time.monotonic() if self.driver.picker else 0.0)
            picker, is_drawn = self.driver.picker, not self._app.bench_screen.is_stale
            if is_drawn and (not picker.is_searching if picker else self.driver.is_idle):
                return

    async def answer(self, known: Known) -> bool:
        """By the fewest keys. False if the picker has no way to the step."""
        picker = self.driver.picker
        await asyncio.sleep(READING_SECONDS)
        for _ in range(MOST_MOVES):
            if self.driver.picker is not picker:
                return True
            if not (keys := _next_keys(picker, known)):
                return False
            await self.press(*keys)
        return self.driver.picker is not picker

    async def give_up(self) -> None:
        while self.driver.picker or self._app.desk.question or not self.driver.is_idle:
            await self.press("escape")


def _next_keys(picker: ElementPicker | StepPicker, known: Known) -> list[str]:
    label, view = known.step.clauses[0], picker.view
    if picker.hints:
        hints = [hint for hint, one in picker.hints.items() if known.is_its_element(view, one)]
        return list(min(hints, key=len)) if hints else ["tab", *_name(view, known)]
    own = [at for at, row in enumerate(picker.rows) if known.is_its_element(view, row.element)]
    if isinstance(picker, ElementPicker):
        return [*_go_to(picker, own), "enter"] if own else _look_further(picker)
    if right := [at for at in own if _is_right(picker, picker.rows[at], known)]:
        return [*_go_to(picker, right), "enter"]
    value = label.words(label.value).strip(MARKS)
    valued = [at for at in own if value and _is_right(picker, _with_value(picker, picker.rows[at], value), known)]
    if valued and not picker.editing:
        return [*_go_to(picker, valued), "="]
    if picker.editing:
        return [*["ctrl+u"] * bool(picker.query), *value] if picker.query != value else []
    if picker.pointed and not picker.words and label.act in ACTIONS:
        return list(ACTIONS[label.act][:3].lower())  # The list has only the likeliest acts.
    return [*_go_to(picker, own), "right"] if own and not picker.pointed else _look_further(picker)


def _look_further(picker: ElementPicker | StepPicker) -> list[str]:
    return [] if picker.pointed or picker.words else ["tab"]


def _name(view: View, known: Known) -> str:
    names = (shown_name(one, view.snapshot) for one in map(view.by_ref, known.refs) if one)
    return next(filter(None, names), "??")[:LONGEST_SEARCH]


def _go_to(picker: ElementPicker | StepPicker, rows: Sequence[int]) -> list[str]:
    if picker.position in rows:
        return []
    return (
        ["down"] * (rows[0] - (picker.position or 0) + (picker.position is None))
        if picker.query
        else [str(rows[0] + 1)]
    )


def _is_right(picker: StepPicker, offer: Offer | None, known: Known) -> bool:
    """Any check of the labelled element will do, unless the tester can see that it is false."""
    label, instruction = known.step.clauses[0], offer and offer.instruction
    if not instruction or (instruction.takes_a_value and instruction.value is None):
        return False
    if label.is_a_check:
        shown = f"{instruction.element.value} {instruction.element.text}".casefold()
        is_false = instruction.act in ("is", "contains") and instruction.value.casefold() not in shown
        return instruction.is_a_check and not is_false and (instruction.act != "absent" or label.negated)
    planned = picker.writer.plan(offer.lines[0])
    return bool(planned) and known.is_done_by(Choice("", planned[1], planned[0]), picker.writer.sight)


def _with_value(picker: StepPicker, offer: Offer, value: str) -> Offer | None:
    instruction = offer.instruction and offer.instruction.takes_a_value and replace(offer.instruction, value=value)
    line = instruction and picker.writer.sentence(instruction)
    return Offer((line,), line, instruction) if line else None
