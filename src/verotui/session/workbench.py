"""What a tester can do to the scenario being written. A refusal is a `VerotuiError` that says why."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING

from verotui.language.grammar.reader import read
from verotui.model.errors import StepFailure, VerotuiError
from verotui.model.intents import Claim, Note
from verotui.model.statements import Check, Remember
from verotui.model.values import Variable
from verotui.session.driver import Driver
from verotui.session.fixing import Correction, ElementPicker
from verotui.session.lessons import learn_element
from verotui.session.script import Script, ScriptStep, State
from verotui.settings import Settings
from verotui.vero.tree import find

if TYPE_CHECKING:
    from verotui.browser.launch import Launcher


def is_only_a_check(line: str) -> bool:
    """By its words, however they are read."""
    try:
        return all(isinstance(one.intent, Claim | Note) and not one.rest for one in read(line))
    except StepFailure:
        return False


class Recovery(Enum):
    """How to go on after correcting a step that has already acted."""

    REPLAY = auto()
    GO_BACK = auto()
    HERE = auto()
    RECORD_ONLY = auto()


class Workbench:
    def __init__(self, settings: Settings, launcher: Launcher | None = None) -> None:
        self.listeners: list[Callable[[], None]] = []
        """Each is called after any change."""
        self.driver = Driver(settings, self._tell, launcher)

    @property
    def settings(self) -> Settings:
        return self.driver.settings

    @property
    def script(self) -> Script:
        return self.driver.script

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    # Writing

    def begin(self, script: Script, *, run: bool) -> None:
        """Puts another scenario on the bench. With `run` it starts at once; otherwise its steps wait."""
        self.refuse_while_running()
        was_used = self.driver.last_run is not None
        self.driver.script, self.driver.picker = script, None
        if was_used or script.opened or script.first_page:
            self.driver.restart(proving=bool(script.steps))
        self.driver.is_paused = not run
        self.driver.wake()

    def add(self, lines: Sequence[str], pointed: int = 0) -> None:
        """Queues steps. While the queue is paused they go ahead of it and run at once, as in a debugger."""
        if self.script.is_untouched or not self.script.in_state(State.QUEUED):
            # A step that extends a loaded scenario needs the page on which that scenario ends.
            self.driver.is_paused = False
        waiting = [step for step in self.script.in_state(State.QUEUED) if not step.jumps_pause]
        ahead = self.driver.is_paused and bool(waiting)
        for step in self.script.insert(self.script.steps.index(waiting[0]) if ahead else len(self.script.steps), lines):
            step.jumps_pause, step.pointed = ahead, pointed
        self.driver.wake()

    def insert(self, before: ScriptStep, line: str) -> None:
        self._run_if_in_place(*self.script.insert(self.script.steps.index(before), [line]))

    def edit(self, step: ScriptStep, line: str) -> None:
        self._refuse_if_active(step)
        was_waiting = step.state is State.QUEUED
        is_among_checks = self.script.has_run_past(step) and self.can_run_again(step) and is_only_a_check(line)
        self.script.edit(step, line)
        if was_waiting:
            self.driver.wake()
        elif is_among_checks:
            self._run_here(step)
        else:
            self._run_if_in_place(step)

    def _run_if_in_place(self, step: ScriptStep) -> None:
        earlier = self.script.steps[: self.script.steps.index(step)]
        if self.script.has_run_past(step) or any(other.state is State.STALE and not other.result for other in earlier):
            step.state = State.STALE
            self.script.outdate(self.script.number(step))
            self.driver.note(f"Step {self.script.number(step)} has not run: the page is elsewhere. Replay to run it.")
        else:
            step.state, step.jumps_pause = State.QUEUED, not any(other.state is State.QUEUED for other in earlier)
        self.driver.wake()

    def delete(self, step: ScriptStep) -> None:
        self._refuse_if_active(step)
        self.driver.note(f"Deleted step {self.script.number(step)}: {step.text}")
        self.script.delete(step)
        self.driver.wake()

    def move(self, step: ScriptStep, by: int) -> None:
        self.refuse_while_running()
        if not self.script.move(step, by):
            raise VerotuiError(f"It is already the {'first' if by < 0 else 'last'} step.")
        self.driver.wake()

    def undo(self) -> None:
        self.refuse_while_running()
        what = self.script.undo()
        if what is None:
            raise VerotuiError("There is nothing to undo.")
        self.driver.note(f"Undid {what}. The site is as it was left.")
        self.driver.wake()

    def switch(self, settings: Settings) -> None:
        """To another environment or login. The steps stay, and wait for a replay."""
        self.refuse_while_running()
        self.close_picker()
        self.driver.switch(settings)

    # Running

    def pause(self) -> None:
        self._set_paused(True)

    def resume(self) -> None:
        self._set_paused(False)

    def _set_paused(self, is_paused: bool) -> None:
        if not self.script.in_state(State.QUEUED):
            raise VerotuiError("No step is waiting.")
        self.driver.is_paused = is_paused
        self.driver.wake()

    def skip(self, step: ScriptStep) -> None:
        """Leaves a step out, or takes it back in. Skipping the step that stopped the queue lets the queue go on."""
        self._refuse_if_active(step)
        if step.state is State.FAILED:
            self.driver.is_paused = False
        self.script.toggle_skip(step)
        self.driver.wake()

    def run_from(self, step: ScriptStep) -> None:
        """On the page as it is now. A step that failed is matched afresh."""
        self.refuse_while_running()
        if step.state is State.FAILED and not step.group:
            step.recording = None
            self.script.version += 1
        step.state = State.QUEUED
        self._queue(self.script.steps[self.script.steps.index(step) :])

    def replay(self) -> None:
        self.refuse_while_running()
        if not self.script.steps:
            raise VerotuiError("There are no steps to replay yet.")
        self.driver.note("Replaying from the start, in a fresh browser context.")
        self._queue(self.script.steps)
        self.driver.restart(proving=True)

    def _queue(self, steps: Sequence[ScriptStep]) -> None:
        for step in steps:
            # The tester went on without this one, and it would not be saved, so it must not stop the replay.
            went_on = any(later.recording for later in self.script.steps[self.script.number(step) :])
            never_passed = step.state is State.FAILED and not (step.recording or step.correction or step.group)
            if never_passed and went_on:
                step.state = State.SKIPPED
            elif step.state is not State.SKIPPED:
                step.state = State.QUEUED
        self.driver.is_paused = False
        self.driver.wake()

    # Correcting

    def open_picker(self, step: ScriptStep) -> None:
        """Opens it on the step's first element; called again, on its next."""
        picker, choices = self.driver.picker, step.choices
        if picker and picker.answer:
            return
        self.refuse_while_running()
        if not choices:
            if step.group:
                raise VerotuiError("This step ran from its saved Vero.", "Edit it, and write it in English.")
            raise VerotuiError(f"Step {self.script.number(step)} has no element to fix.", "Edit its words instead.")
        at = -1 if step.state is State.FAILED else 0
        if isinstance(picker, ElementPicker) and picker.step is step:
            at = next(place + 1 for place, choice in enumerate(choices) if choice is picker.choice) % len(choices)
        self.driver.picker = ElementPicker(step, choices[at], step.before, self._tell)
        self._tell()

    def is_next(self, step: ScriptStep) -> bool:
        """Whether the run stopped at this step, so that the page is the one that it expects."""
        return step.state is State.FAILED and not self.script.has_run_past(step)

    def rematch(self, step: ScriptStep, *, asks: bool = False) -> None:
        """Drops a step's Vero, and runs its English."""
        self.refuse_while_running()
        if self.is_next(step) and not asks:
            self.edit(step, step.line)
            return
        self.script.edit(step, step.line)
        step.asks = asks
        step.state = State.STALE
        self.script.outdate(0)
        for later in self.script.in_state(State.QUEUED):
            later.state = State.STALE
        self._queue(self.script.steps[: self.script.number(step)])
        self.driver.restart(proving=False)

    def close_picker(self) -> None:
        picker, self.driver.picker = self.driver.picker, None
        if picker and picker.answer and not picker.answer.done():
            picker.answer.set_result(None)
        self.driver.wake()

    def confirm_pick(self, picker: ElementPicker) -> Correction | None:
        """Acts on the highlighted candidate. Returns a correction if the tester must first choose a `Recovery`."""
        if not (candidate := picker.highlighted):
            raise VerotuiError("Nothing is chosen yet.", "Type its number, or use the arrow keys.")
        step = picker.step
        if picker.answer:
            picker.answer.set_result(candidate.element)
            self.driver.picker = None
            return None
        if picker.is_used(candidate):
            self.close_picker()
            return None
        correction = Correction(step.matched_as or step.line, picker.choice, candidate.element)
        if picker.choice.chosen and not correction.can_be_found_again:
            raise VerotuiError("Only its place tells it from its twins.", 'Edit the step to say "first" or "second".')
        if not self.can_run_again(step):
            return correction
        self.correct(step, correction, Recovery.HERE)
        return None

    def can_run_again(self, step: ScriptStep) -> bool:
        """Whether the page is still the one on which the step began: nothing has acted since, the step included."""
        since = [one for one in self.script.steps[self.script.steps.index(step) :] if one.state is not State.SKIPPED]
        begun = [one for one in since if one.result or one.state is not State.QUEUED]
        return all(
            one.result
            and one.state in (State.PASSED, State.FAILED)
            and one.result.url_before == self.driver.stage.url
            and all(isinstance(statement, Check | Remember) for statement in one.result.statements)
            for one in begun
        )

    def explain(self, step: ScriptStep) -> None:
        """Runs it here, and first asks what it means."""
        self.refuse_while_running()
        self.script.edit(step, step.line)
        step.asks = True
        self._run_here(step)

    def _run_here(self, step: ScriptStep) -> None:
        """With the later checks that may use what it remembers."""
        for later in self.script.steps[self.script.number(step) :]:
            if later.state is State.PASSED and later.recording and find(later.recording.statements, Variable):
                later.state, later.jumps_pause = State.QUEUED, True
        self.driver.is_paused &= step.state is not State.FAILED
        step.state, step.jumps_pause = State.QUEUED, True
        self.driver.wake()

    def recoveries(self, step: ScriptStep) -> list[Recovery]:
        """The ways to go on that make sense, the safest first."""
        ways = [Recovery.REPLAY]
        if step.result and not self.script.has_run_past(step):
            ways.append(Recovery.HERE if step.result.url_before == self.driver.stage.url else Recovery.GO_BACK)
        return [*ways, Recovery.RECORD_ONLY]

    def correct(self, step: ScriptStep, correction: Correction, recovery: Recovery) -> None:
        script, driver = self.script, self.driver
        number, used = script.number(step), correction.choice.chosen
        is_in_place = recovery is Recovery.HERE and self.can_run_again(step)
        script.checkpoint(f"the fix of step {number}", step)
        began_at = step.result.url_before if step.result else correction.choice.snapshot.url
        step.correction, driver.picker = correction, None
        driver.note(f"{number} fixed: {correction.summary}" + (f", not {used.summary}" if used else ""), "notice")
        step.recording = step.recording and correction.applied_to(step.recording, self.settings.test_id_attributes)
        step.result = step.recording or step.result
        if is_in_place:
            self._run_here(step)
            return
        step.state = State.STALE
        script.outdate(number)
        if recovery is Recovery.RECORD_ONLY:
            step.line = learn_element(driver, step, correction, correction.line)
        elif recovery is Recovery.REPLAY:
            self._queue(script.steps[:number])
            driver.restart(proving=not script.in_state(State.STALE, State.FAILED))
        else:
            if recovery is Recovery.GO_BACK:
                driver.go_back(began_at)
            step.state, driver.is_paused = State.QUEUED, False
        driver.wake()

    def _refuse_if_active(self, step: ScriptStep) -> None:
        if any(one.is_active for one in (step, *self.script.tied_to(step))):
            self.refuse_while_running()

    def refuse_while_running(self) -> None:
        if self.script.in_state(State.RUNNING, State.ASKING):
            raise VerotuiError("A step is running.", "Wait for it, or stop it with esc.")
