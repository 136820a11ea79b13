"""The console's workbench for a client that cannot be asked anything. It tells what happens as `run --json` does."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from playwright.async_api import Page

from verotui.browser.launch import Launcher
from verotui.diagnosis.explain import Diagnosis
from verotui.model.errors import VerotuiError
from verotui.model.events import Event, StepCompleted, StepStarted
from verotui.model.results import StepResult
from verotui.project.steplines import read_step
from verotui.runner.events import Events
from verotui.server import correcting
from verotui.server.redaction import redacted, redacted_vero
from verotui.session.fixing import Correction, ElementPicker
from verotui.session.lessons import learn_element
from verotui.session.recorder import Recorder
from verotui.session.script import ScriptStep, State
from verotui.session.workbench import Recovery, Workbench
from verotui.settings import Settings
from verotui.variables import Variables

# Each step keeps the page as it saw it, for a correction.
MOST_STEPS = 500

Send = Callable[[str, dict[str, Any]], None]


def lines_in(texts: Sequence[str]) -> list[str]:
    """As in a step file: without numbers, bullets, comments and blank lines."""
    lines = "\n".join(texts).encode(errors="replace").decode().splitlines()
    return [step.text for line in lines if (step := read_step(line, 0))]


class Remote:
    def __init__(self, settings: Settings, launcher: Launcher, send: Send) -> None:
        self.bench = Workbench(settings, launcher)
        self.driver, self.script = self.bench.driver, self.bench.script
        self.after_step: Callable[[StepResult], None] = lambda _: None
        self._send = send
        self._recorder = Recorder(settings)
        self._events = Events(self.send)
        self._has_changed = asyncio.Event()
        self._is_closed = False
        self._told: Diagnosis | None = None
        self._there_before: list[object] = []
        self._tab_before: Page | None = None
        self._hint = ""
        """The description of an element that the running step has been corrected with."""
        self._replaced: tuple[ScriptStep, StepResult] | None = None
        """The step that a correction has rewritten, and its last run in the old words."""
        self.driver.watch = self._watch
        self.bench.listeners.append(self._changed)

    @property
    def variables(self) -> Variables:
        return self.driver.stage.variables

    @property
    def failed(self) -> ScriptStep | None:
        """The step that holds up the rest."""
        return next(iter(self.script.in_state(State.FAILED)), None)

    def send(self, kind: str, data: dict[str, Any]) -> None:
        self._send(kind, redacted(data, self.variables))

    async def open(self, url: str | None = None) -> None:
        """Starts the browser. Raises `VerotuiError` if it, or its first page, does not open."""
        self.driver.start_page = url
        self.driver.start()
        await self.idle()
        if (problem := self.driver.problem) and (url or not self.driver.stage.is_ready):
            raise VerotuiError(self.variables.redact(problem.cause), next(iter(problem.fixes), ""))

    async def close(self) -> None:
        self._is_closed = True
        self._has_changed.set()
        await self.driver.close()

    async def idle(self) -> None:
        while not (self.driver.is_idle or self._is_closed):
            self._has_changed.clear()
            await self._has_changed.wait()

    def queue(self, lines: Sequence[str], at: int | None = None) -> list[ScriptStep]:
        """They wait until they are told to run."""
        if len(self.script.steps) + len(lines) > MOST_STEPS:
            raise VerotuiError(f"A scenario here has at most {MOST_STEPS} steps.", "Split it.")
        self.driver.is_paused = True
        return self.script.insert(len(self.script.steps) if at is None else at, lines)

    def run(self, step: ScriptStep | None, *, go_on: bool) -> None:
        """`step` first. With `go_on`, then all that wait."""
        if step:
            step.state, step.jumps_pause = State.QUEUED, True
        self.driver.is_paused = not go_on
        self.driver.wake()

    async def correct(self, words: str, *, go_on: bool) -> None:
        """Redoes the step that failed, or else the last one. Raises `VerotuiError` or `StepFailure`, with no change."""
        step, lines = self.failed or self.driver.last_run, lines_in([words])
        if len(lines) != 1:
            raise VerotuiError("A correction is one line.", 'Send a step, or words such as "the blue one".')
        if step is None or step.result is None or step.state not in (State.PASSED, State.FAILED):
            raise VerotuiError("There is no step to correct.", "Run one first.")
        words, result = correcting.without_lead_in(lines[0]), step.result
        if correcting.is_whole_step(words, result.choices, self.bench.settings):
            await self._clear_away()
            self._replaced = (step, result)
            self.script.edit(step, words)
        elif not result.choices:
            raise VerotuiError("That step has no element to choose.", "Send the whole step in other words.")
        else:
            choice, element = await asyncio.to_thread(correcting.element_meant, result, words)
            correction = Correction(step.matched_as or step.line, choice, element)
            if choice.chosen and not correction.can_be_found_again:
                advice = 'Send the whole step, with "first" or "second" in it.'
                raise VerotuiError("Only its place tells that element from its twins.", advice)
            await self._clear_away()
            self._hint = words
            self.bench.correct(step, correction, Recovery.HERE)
        if _has_left(result, self.driver.stage.url):
            self.driver.go_back(result.url_before)
        self.run(step, go_on=go_on)

    def vero(self) -> dict[str, Any]:
        """The steps that have passed, after the pages that they use, and those pages by name."""
        recordings, script = self.script.recordings(), self.script
        if not recordings:
            return {"code": "", "pages": {}}
        rendering = self._recorder.render(recordings, title=script.title, feature=script.feature)
        pages = {name: redacted_vero(text, self.variables) for name, text in rendering.pages.items()}
        return {"code": redacted_vero(rendering.text, self.variables), "pages": pages}

    async def _clear_away(self) -> None:
        """A dialog or a tab that the wrong step has opened would take the step that replaces it."""
        tabs = self.driver.stage.session.tabs
        if tabs.dialogs.held and tabs.dialogs.held not in self._there_before:
            await tabs.dialogs.answer(False, None)
        if self._tab_before in tabs.all and self._tab_before is not tabs.page:
            await tabs.switch_to(tabs.all.index(self._tab_before) + 1)
        for page in tabs.all:
            if page not in self._there_before and page is not tabs.page:
                await page.close()

    def _watch(self, event: Event) -> None:
        self._events.event(None, event)
        if isinstance(event, StepStarted):
            tabs = self.driver.stage.session.tabs
            self._there_before, self._tab_before = [*tabs.all, tabs.dialogs.held], tabs.page
        if isinstance(event, StepCompleted) and (step := self.driver.last_run):
            replaced, self._replaced, self._hint = self._replaced, None, ""
            if event.result.error:
                step.recording = None  # The Vero holds only what has passed.
            elif replaced and replaced[0] is step and (lesson := correcting.lesson(replaced[1], event.result)):
                learn_element(self.driver, step, lesson, lesson.line)
            self.after_step(event.result)

    def _changed(self) -> None:
        """Where the console would ask its tester, the step fails with what the question would have shown."""
        self._has_changed.set()
        if self.driver.asking.name:
            self.driver.asking.answer(given=False)
        if isinstance(picker := self.driver.picker, ElementPicker):
            self._answer(picker)
        if (problem := self.driver.problem) and problem is not self._told:
            self._told = problem
            self.send("error", {"message": problem.cause, "advice": next(iter(problem.fixes), "")})

    def _answer(self, picker: ElementPicker) -> None:
        """On a page drawn anew, `Choice.again` has lost a twin, and only the correction's words still tell it."""
        corrected = picker.step.correction
        is_corrected = corrected and corrected.choice.wording == picker.choice.wording
        found = correcting.fitting(picker.choice, self._hint) if is_corrected and self._hint else []
        if picker.answer and not picker.answer.done():
            picker.answer.set_result(found[0].element if len(found) == 1 else None)


def _has_left(result: StepResult, url: str) -> bool:
    """Whether the step led away from the page on which it began."""
    return bool(result.statements) and result.url_before.startswith("http") and result.url_before != url
