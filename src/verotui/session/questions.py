"""Opens a picker for the tester, and holds the running step until it is answered."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING, TypeVar

from verotui.model.elements import Element
from verotui.model.results import Choice
from verotui.redaction import PLACEHOLDER
from verotui.session.fixing import Correction, ElementPicker
from verotui.session.script import State

if TYPE_CHECKING:
    from collections.abc import Callable

    from verotui.assist.offers import Offer, Stuck
    from verotui.session.driver import Driver
    from verotui.session.step_picker import StepPicker

T = TypeVar("T")


class Questions:
    def __init__(self, driver: Driver, changed: Callable[[], None]) -> None:
        self._driver, self._changed = driver, changed
        self.corrections: list[Correction] = []
        """The close calls that have been settled for the running step."""
        self.waited_ms = 0.0
        """How long those took."""
        self.was_declined = False

    def begin_step(self) -> None:
        self.corrections, self.waited_ms, self.was_declined = [], 0.0, False

    async def which_element(self, choice: Choice) -> Element | None:
        driver, asked = self._driver, time.monotonic()
        step = driver.script.in_state(State.RUNNING, State.ASKING)[0]
        answer: asyncio.Future[Element | None] = asyncio.get_running_loop().create_future()
        try:
            element = await self._answer(
                ElementPicker(step, choice, await driver.stage.capture(), self._changed, answer), answer
            )
        finally:
            self.waited_ms += (time.monotonic() - asked) * 1000
        if element is not None:
            self.corrections.append(Correction(step.line, choice, element))
        return element

    async def what_it_means(self, stuck: Stuck) -> Offer | None:
        from verotui.session.preconditions import ways_to_meet
        from verotui.session.step_picker import StepPicker

        driver = self._driver
        step = driver.script.in_state(State.RUNNING, State.ASKING)[0]
        stuck.ready_made = ways_to_meet(stuck.part.text, driver.settings)
        stuck.may_be_manual = driver.is_triaging
        picker = StepPicker(stuck.writer, driver.stage.variables, driver.stage.latest, self._changed, (step, stuck))
        capture, _ = await asyncio.gather(driver.stage.capture(), picker.open())
        picker.capture = capture or picker.capture

        def offer(rewording: asyncio.Future[tuple[str, ...]]) -> None:
            if not rewording.cancelled() and (lines := rewording.result()):
                picker.add_rewording(lines)

        if stuck.rewording:
            stuck.rewording.add_done_callback(offer)
        assert picker.answer
        if answer := await self._answer(picker, picker.answer):
            await driver.supply(
                PLACEHOLDER.findall(" ".join(answer.lines)), known=driver.stage.session.performer.locals
            )
        return answer

    async def _answer(self, picker: ElementPicker | StepPicker, answer: asyncio.Future[T]) -> T:
        driver, step = self._driver, picker.step
        assert step
        # A retry behind an open question may have a close call of its own.
        behind, driver.picker, step.state = driver.picker, picker, State.ASKING
        driver.note(f"{driver.script.number(step)} waiting for your choice")
        try:
            self.was_declined = await answer is None
            return answer.result()
        finally:
            picker.close()
            if driver.picker in (picker, None):
                driver.picker = behind if behind and behind.answer and not behind.answer.done() else None
                step.state = State.ASKING if driver.picker else State.RUNNING
            self._changed()

    async def point(self, at: tuple[float, float] | None) -> None:
        """For a new step, with hints on the page, or on the element at that place."""
        from verotui.assist.sentences import Writer
        from verotui.session.step_picker import StepPicker

        stage = self._driver.stage
        writer = Writer(*await stage.session.look(pictures=True))
        picker = StepPicker(writer, stage.variables, await stage.capture(), self._changed)
        await picker.open()
        if at and (element := picker.targets.at(*at)):
            picker.point_at(element)
        self._driver.picker = picker
