"""Works through a script's queued steps in the browser, one at a time, and keeps the log."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from verotui.diagnosis.explain import Diagnosis
from verotui.language.directives import bare
from verotui.language.masking import MASK
from verotui.model.errors import ErrorKind, StepError, StepFailure, VerotuiError
from verotui.model.events import Event, Noticed, StepCompleted, StepStarted
from verotui.model.results import StepResult
from verotui.session.asking import Asking
from verotui.session.fetching import fetch_model, install
from verotui.session.fixing import Correction, ElementPicker
from verotui.session.jobs import Job, Jobs
from verotui.session.lessons import learn_element, learn_meaning
from verotui.session.log import LINES_KEPT, LogLine, Tone
from verotui.session.questions import Questions
from verotui.session.script import Script, ScriptStep, State
from verotui.session.stage import Stage
from verotui.settings import Settings
from verotui.variables import connection_names

if TYPE_CHECKING:
    from verotui.assist.next_steps import Suggestion
    from verotui.browser.launch import Launcher
    from verotui.session.step_picker import StepPicker

_log = logging.getLogger(__name__)


class Driver:
    """Everything that touches the browser is one of its jobs."""

    def __init__(self, settings: Settings, changed: Callable[[], None], launcher: Launcher | None = None) -> None:
        self.settings = settings
        self.script = Script()
        self.questions = Questions(self, changed)
        self.stage = Stage(settings, self.questions.which_element, self._hear, launcher)
        self.log: deque[LogLine] = deque(maxlen=LINES_KEPT)
        self.picker: ElementPicker | StepPicker | None = None
        self.has_a_tester = False
        """Somebody is there to ask about a step that is stuck, and to suggest the next one to."""
        self.is_triaging = False
        self.suggestion: Suggestion | None = None
        self.wanted = settings
        """The settings in force once a switch that is under way has ended."""
        self.asking = Asking(changed)
        self.last_run: ScriptStep | None = None
        self.problem: Diagnosis | None = None
        """A failure that is no step's, such as a missing browser."""
        self.is_paused = False
        self.lost_browser = False
        """The browser died and was started again. Whoever offers the replay clears this."""
        self.start_page: str | None = None
        """Opened at the start in place of the base URL."""
        self.watch: Callable[[Event], None] = lambda _: None
        """Hears of each step as it finally stands: corrected, reworded and captured."""
        self._changed, self._launcher = changed, launcher
        self._jobs = Jobs(self._next_step, changed)
        self._fetching: asyncio.Task[None] | None = None
        self._proving: int | None = None
        self._owes_teardown = False
        self._suggesting: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._jobs.chores.appendleft(Job("starting", self._start))
        self._jobs.start(self._attempt)

    async def close(self) -> None:
        await self._jobs.close(self._fetching, self._suggesting)
        await self.stage.close()

    @property
    def activity(self) -> str:
        return self._jobs.activity

    @property
    def is_idle(self) -> bool:
        return self._jobs.is_idle

    @property
    def is_suggesting(self) -> bool:
        return self._suggesting is not None and not self._suggesting.done()

    def note(self, text: str, tone: Tone = "plain") -> None:
        self.log.append(LogLine(self.stage.variables.redact(text), tone, time.strftime("%H:%M:%S")))
        self._changed()

    def wake(self) -> None:
        self._jobs.wake()

    def stop(self) -> bool:
        """Stops the running step, and holds the rest."""
        if not self._jobs.current or not self.script.in_state(State.RUNNING, State.ASKING, State.QUEUED):
            return False
        self._hold()
        if self.script.in_state(State.RUNNING, State.ASKING):
            self._jobs.current.cancel()
        return True

    def refresh(self) -> None:
        async def look() -> None:
            await self.stage.capture(fresh=True)

        self._jobs.add("capturing", look)

    def point(self, at: tuple[float, float] | None = None) -> None:
        self._jobs.add("looking", partial(self.questions.point, at))

    def install(self) -> None:
        self._jobs.add("installing", self._install)

    def go_back(self, url: str) -> None:
        self._jobs.add("going back", partial(self.stage.go_back, url))

    def restart(self, *, proving: bool) -> None:
        """A fresh context, on the page where the script begins. `proving`: all of the script is queued behind it."""
        self._proving = self.script.version if proving else None
        self._jobs.add("resetting", self._restart)

    def save_login(self, name: str) -> None:
        async def save() -> None:
            from verotui.browser.logins import save_login

            await self.stage.session.settle()
            path = await save_login(self.stage.session.tabs.context, self.settings, name)
            self.note(f"Saved {path}. Start from it with :login {name}, or --login {name}.", "good")

        self._jobs.add("saving the login", save)

    def switch(self, settings: Settings) -> None:
        """The header changes only once the browser has left the old deployment."""
        from verotui.session.moving import move_script

        stage, self.wanted = Stage(settings, self.questions.which_element, self._hear, self._launcher), settings

        async def leave() -> None:
            await self.stage.close()
            move_script(self.script, self.settings.base_url, settings.base_url)
            self.settings, self.stage, self.last_run = settings, stage, None
            self.note(f"Now on {settings.env or settings.base_url}, with {settings.login or 'no'} login.", "notice")
            await self._start()

        self._hold()
        self._jobs.add("switching", leave)

    async def supply(self, names: list[str], known: Container[str] = ()) -> None:
        await self.asking.supply([one for one in names if one not in known], self.script, self.stage.variables)

    def _hold(self) -> None:
        waiting = self.script.in_state(State.QUEUED)
        for step in waiting:
            step.jumps_pause = False
        self.is_paused, self._proving = bool(waiting), None

    def _next_step(self) -> Job | None:
        waiting = self.script.in_state(State.QUEUED)
        if not waiting:
            self.is_paused = False
        ready = [step for step in waiting if step.jumps_pause or not self.is_paused]
        return Job("running", partial(self._run, ready[0])) if ready and self.picker is None else None

    async def _attempt(self, job: Job) -> None:
        if self._suggesting:
            self._suggesting.cancel()
        self.suggestion = None
        try:
            if not self.stage.is_ready and job.activity not in ("starting", "installing", "switching"):
                await self._start()
            await job.work()
            if self.has_a_tester and self.stage.latest and self.script.has_passed and not self._jobs.chores:
                self._suggesting = asyncio.create_task(self._suggest())
        except VerotuiError as error:
            here = "Or type :install to do that here." * ("doctor --fix" in error.advice)
            self._give_up(Diagnosis("verotui cannot go on yet", error.message, fixes=(error.advice, here)))
        except StepFailure as failure:
            error_ = failure.error
            self._give_up(Diagnosis("The page is not ready for the steps", error_.message, fixes=(error_.advice,)))
        except Exception as error:
            _log.exception("A job of the console failed")
            advice = f"Your steps are safe. Replay to start afresh. Details: {self.settings.workspace / 'console.log'}"
            self._give_up(Diagnosis("verotui itself went wrong", f"{type(error).__name__}: {error}", fixes=(advice,)))

    async def _suggest(self) -> None:
        from verotui.session.suggestions import suggest

        self.suggestion = await suggest(self.stage.session, self.stage.memory, self.script.recordings())
        self._changed()

    def _give_up(self, problem: Diagnosis) -> None:
        self.problem = problem
        self._jobs.chores.clear()
        self._hold()
        self.note(problem.cause, "bad")

    async def _start(self) -> None:
        await self.supply(connection_names(self.settings))
        await self.stage.start()
        await self._watch_the_window()
        self.problem = None
        if self.settings.embeddings and self._fetching is None:
            self._fetching = asyncio.create_task(fetch_model(self.settings, partial(self.note, tone="notice")))
        for message in self.stage.memory.take_problems() if self.stage.memory else ():
            self.note(message, "notice")
        # A tab that was lent to us is already where its owner wants it.
        if (url := self.start_page or self.settings.base_url) and not self.settings.cdp and not self.script.opened:
            try:
                await self.stage.open(url)
            except StepFailure as failure:
                self.note(failure.error.message, "bad")
                self.problem = Diagnosis(
                    "The base URL did not open", failure.error.message, (), (failure.error.advice,)
                )
                return
        await self.stage.capture()

    async def _watch_the_window(self) -> None:
        if self.has_a_tester and self.settings.headed:
            from verotui.session.by_hand import HandRecorder

            await HandRecorder(self).start()

    async def _install(self) -> None:
        def tick(seconds: int) -> None:
            self._jobs.activity = f"installing, {seconds} s"
            self._changed()

        await install(self.settings, partial(self.note, tone="notice"), tick)
        if not self.stage.is_ready:
            self.is_paused = self.script.is_untouched
            self._jobs.add("starting", self._start)

    async def _restart(self) -> None:
        await self._tear_down()
        await self.stage.reset()
        await self._watch_the_window()
        self.problem = None
        opened = self.script.opened
        if opened and opened.setup:
            from verotui.session.needs import variables_in

            for group in opened.setup:
                await self.supply(variables_in(group.statements, opened.program))
                if error := (await opened.run(self.stage.session, group, 0)).error:
                    raise VerotuiError(f"BEFORE EACH failed at {group.text}: {error.message}", error.advice)
        elif url := self.script.page_to_open(self.settings.base_url):
            await self.stage.open(url)
        if not self.script.steps:
            await self.stage.capture()

    async def _tear_down(self) -> None:
        """The feature's `AFTER EACH`, for the steps that have just run."""
        opened = self.script.opened
        for group in opened.teardown if opened and self._owes_teardown else ():
            assert opened
            if error := (await opened.run(self.stage.session, group, 0)).error:
                self.note(f"AFTER EACH failed at {group.text}: {error.message}", "bad")
                break
        self._owes_teardown = False

    async def _run(self, step: ScriptStep) -> None:
        script = self.script
        # Since its turn came, it may have been deleted or skipped, or a replay may have been put before it.
        if step not in script.in_state(State.QUEUED) or self._jobs.chores:
            return
        step.state, step.jumps_pause, self.problem = State.RUNNING, False, None
        self.questions.begin_step()
        self._changed()
        typed, self.last_run = step.line, step
        self._owes_teardown = bool(script.opened and script.opened.teardown)
        script.first_page = script.first_page or self.stage.url
        self.watch(StepStarted(script.steps.index(step), step.text))
        try:
            step.before = await self.stage.capture()
            result = await self._perform(step, script.steps.index(step))
            for correction in self._corrections_of(step) if result.success else ():
                # Slow on a long table, so it is worked out here, off the event loop.
                await asyncio.to_thread(correction.reworded, result.text)
        except asyncio.CancelledError:
            step.state = State.STALE
            self.note(f"Stopped step {script.number(step)}. It may have acted in part.", "notice")
            raise
        except Exception:
            step.state = State.STALE
            raise
        self._conclude(step, replace(result, duration_ms=max(0.0, result.duration_ms - self.questions.waited_ms)))
        script.retire_line(step, typed)
        script.keep_page_of(step)
        concluded = StepCompleted(step.result or result)
        if result.error and result.error.kind is ErrorKind.BROWSER:
            self.watch(concluded)
            await self._replace_browser()
            return
        try:
            step.after = await self.stage.capture()
        finally:
            self.watch(concluded)
        if step in script.steps:
            step.picture = await self.stage.keep_picture(step.after, script.number(step))

    async def _perform(self, step: ScriptStep, index: int) -> StepResult:
        from verotui.session.needs import variables_for

        await self.supply(variables_for(step, self.script, self.settings, self.stage.session.performer.locals))
        session, pointed, asks = self.stage.session, step.pointed, step.asks
        session.helper, session.taught = self.questions.what_it_means if self.has_a_tester else None, []
        session.has_a_tester, step.pointed, step.asks = self.has_a_tester, 0, False
        if step.correction:
            is_first = not step.choices or step.choices[0].wording == step.correction.choice.wording
            return await self.stage.run_corrected(step.correction, index, is_first_choice=is_first)
        if step.group and self.script.opened:
            return await self.script.opened.run(self.stage.session, step.group, index)
        if step.recording and not self.script.answers_dialogs:
            return await self.stage.replay(step.recording, index)
        if MASK in step.line:
            error = StepError(ErrorKind.BAD_VALUE, "This step's password was not kept.", "Edit the step and type it.")
            return StepResult(index, step.line, error)
        return await session.run_step(step.line, index, pointed=pointed, asks=asks)

    def _corrections_of(self, step: ScriptStep) -> list[Correction]:
        return [*filter(None, [step.correction]), *self.questions.corrections]

    def _conclude(self, step: ScriptStep, result: StepResult) -> None:
        number = self.script.number(step)
        if not step.group:
            step.line = result.text
        if not (is_replayed := step.recording is not None and result.choices is step.recording.choices):
            step.matched_as = result.text
        if result.error:
            step.result, step.state = result, State.FAILED
            self.note(f"{number} failed: {result.error.message}", "bad")
            if self._proving == self.script.version:
                self.report("failed")
            self._hold()
            return
        for correction in self._corrections_of(step):
            result = replace(result, text=learn_element(self, step, correction, result.text))
        if result.meaning and not is_replayed:
            learn_meaning(self, step, bare(result.text), result.url_before, result.meaning)
            for lesson in self.stage.session.taught:
                learn_element(self, step, lesson, "")
        if not step.group:
            step.line = result.text
        step.result = step.recording = result
        step.state, step.correction = State.PASSED, None
        self.note(f"{number} {step.text} ({result.duration_ms / 1000:.1f}\u00a0s)", "good")
        for heal in result.heals:
            self.note(f"{number} healed {heal}. :heal shows the change.", "notice")
        for warning in result.warnings:
            self.note(f"{number} {warning}", "notice")
        if self._proving == self.script.version and not self.script.in_state(State.QUEUED):
            self.script.proofs = 1 + self.script.proofs * self.script.is_proven
            self.script.proven_version, self._proving = self._proving, None
            what = "All but its manual steps" if self.script.is_incomplete else "The whole scenario"
            self.note(f"{what} passed from a clean start.", "good")
            if self.stage.learner:
                self.stage.learner.learn_from(self.script.recordings())
            self.report("passed")

    def report(self, status: Literal["passed", "failed"]) -> None:
        """Keeps the outcome of a whole run as the saved scenario's last result, if that is what ran."""
        from verotui.project.catalog import remember_result

        script = self.script
        if script.saved_as and not script.is_unsaved:
            duration = sum(step.result.duration_ms for step in script.steps if step.result)
            said = "incomplete" if status == "passed" and script.is_incomplete else status
            remember_result(self.settings, *script.saved_as, said, duration)

    async def _replace_browser(self) -> None:
        self._jobs.activity = "restarting"
        await self.stage.reset()
        await self._watch_the_window()
        self.script.outdate(0)
        self.lost_browser = True
        self.note("The browser was lost, and has been started again.", "notice")

    def _hear(self, event: Event) -> None:
        if isinstance(event, Noticed):
            self.note(event.message, "notice")
            self.watch(event)
