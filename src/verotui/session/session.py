"""One browser context and the steps that run in it. Every front end drives this."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from playwright.async_api import Error

from verotui.browser.dialogs import DialogOpened
from verotui.browser.launch import Launcher
from verotui.browser.logins import LOGGING_OUT, blame_login
from verotui.browser.performer import Performer
from verotui.browser.settling import THOROUGH, Patience
from verotui.browser.snapshot import take_snapshot
from verotui.browser.tabs import Tabs
from verotui.browser.witness import Witness
from verotui.controls.guide import Guide
from verotui.controls.sight import Sight, Trail
from verotui.controls.step import Step
from verotui.diagnosis.gathering import gather, without_old_refusal
from verotui.language.grammar.reader import warm_up
from verotui.model.elements import Snapshot
from verotui.model.errors import StepError, StepFailure
from verotui.model.events import Event, Noticed, StepCompleted, StepStarted
from verotui.model.program import Declare, Generate, Perform
from verotui.model.results import Heal, StepResult
from verotui.model.statements import Check, Statement
from verotui.session import calling, expressions, steps
from verotui.session.fixing import Correction
from verotui.session.line_run import LineRun
from verotui.settings import Settings
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.assist.offers import Offer, Stuck

Helper = Callable[["Stuck"], Awaitable["Offer | None"]]
"""Puts a step that is stuck to the tester. None lets it fail."""

# The last step's request deserves to arrive, but not to keep the program from ending.
PARTING_SECONDS = 3.0


class Session:
    def __init__(
        self,
        settings: Settings,
        *,
        variables: Variables | None = None,
        launcher: Launcher | None = None,
        guide: Guide | None = None,
    ) -> None:
        self.settings = settings
        self.variables = variables or Variables(settings)
        self.guide = guide or Guide()
        self._launcher = launcher or Launcher(settings)
        self._owns_launcher = launcher is None
        self._listeners: list[Callable[[Event], None]] = []
        self._performer: Performer | None = None
        self._witness: Witness | None = None
        self._earlier: Snapshot | None = None
        """The page as the last English step that passed saw it."""
        self._latest: Statement | None = None
        """The last statement that passed."""
        self._trail = Trail()
        self._steps_run = 0
        self.heals: list[Heal] = []
        """What healed within the project's actions that the current step has called."""
        self.unrecorded: list[Statement] = []
        self.helper: Helper | None = None
        self.has_a_tester = False
        self.taught: list[Correction] = []
        """What the helper's answers in the current step say about the names of elements."""
        self._has_logged_out = False

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def performer(self) -> Performer:
        if self._performer is None:
            raise RuntimeError("The session has not been started.")
        return self._performer

    @property
    def tabs(self) -> Tabs:
        return self.performer.tabs

    @property
    def witness(self) -> Witness:
        assert self._witness is not None, "The session has not been started."
        return self._witness

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def emit(self, event: Event) -> None:
        if isinstance(event, StepCompleted) and event.result.success and LOGGING_OUT.search(event.result.text):
            self._has_logged_out = True
        if isinstance(event, Noticed):
            event = Noticed(self.variables.redact(event.message))
        for listener in self._listeners:
            listener(event)

    async def start(self) -> None:
        if self._performer is None:
            tabs = await Tabs.of(await self._launcher.new_context(self.settings, self.variables))
            self._trail, self._has_logged_out, self.unrecorded = Trail(), False, []
            self._witness, self._earlier, self._latest = Witness(tabs), None, None
            warm_up()
            self._performer = Performer(tabs, self.settings, self.variables)

    async def reset(self) -> None:
        """Starts again in a fresh context, also after the browser has died."""
        await self._release()
        self.variables.renew()
        await self.start()

    async def close(self) -> None:
        try:
            await self._release()
        finally:
            if self._owns_launcher:
                await self._launcher.close()

    def new_step(self, line: str, guide: Guide | None = None) -> Step:
        return Step(self.performer, self.variables, guide or self.guide, self._trail, line)

    async def look(self, patience: Patience = THOROUGH, *, pictures: bool = False) -> tuple[Step, Sight]:
        """Outside any step. Following a tab that has opened is recorded with the next one."""
        step = self.new_step("")
        step.sees_pictures, step.statements = pictures, self.unrecorded
        return step, await step.look(patience)

    async def run_step(
        self, line: str, index: int | None = None, following: str | None = None, *, pointed: int = 0, asks: bool = False
    ) -> StepResult:
        """Runs one line of English. A failure is a result, never an exception.

        `following` is the next line where that is known, and empty after the last. `LineRun.run` explains the rest.
        """
        index = self._steps_run if index is None else index
        self._steps_run = index + 1
        line = steps.without_secrets(line.strip(), self.variables)
        self.emit(StepStarted(index, line))
        self.tabs.dialogs.holding = True
        self.witness.step_began()
        self.taught, run = [], LineRun(self, line, index, following)
        result, step = await run.run(pointed=pointed, asks=asks), run.step
        if result.error:
            result = replace(result, error=await self.with_cause(result.error, steps.names_sought(step)))
        else:
            self._earlier = result.choices[-1].snapshot if result.choices else None
            self._latest = result.statements[-1] if result.statements else self._latest
        result, self.heals = replace(result, heals=tuple(self.heals)), []
        self._pass_on_notes()
        self.emit(StepCompleted(result))
        return result

    async def perform(self, statement: Statement, *, is_checked_next: bool = False) -> None:
        """Runs one resolved statement, as a replay does. Raises `StepFailure`."""
        self.tabs.dialogs.holding = False
        self.witness.step_began()
        try:
            if isinstance(statement, Perform):
                await calling.perform(self, statement)
            elif isinstance(statement, Declare) and isinstance(statement.expression, Generate):
                self.performer.locals[statement.name] = expressions.compute(self.performer, statement.expression)
            else:
                await self.performer.perform_saved(statement)
            if isinstance(statement, Check) or not is_checked_next:
                self.performer.effects.require_no_loss()
            self._latest = statement
        finally:
            self._pass_on_notes()

    async def with_cause(self, error: StepError, sought: Sequence[str] = ()) -> StepError:
        """The error with its evidence, and with the saved login as its cause if that has expired."""
        url, before = self.tabs.page.url, self._earlier
        earlier = (
            (one.name for one in before.elements if "control" in one.flags) if before and before.url == url else ()
        )
        seen = await gather(self.witness, url, sought, earlier, self.variables.redact)
        error = replace(error, evidence=without_old_refusal(seen, error, self._latest))
        if self._has_logged_out or self.tabs.dialogs.held or ":save-login" in error.advice:
            return error
        return await blame_login(error, self.tabs.page, self.settings)

    async def settle(self) -> None:
        """Waits for what the last action started. Returns at once while a dialog is open."""
        with suppress(DialogOpened):
            await self.performer.settling.settle()

    async def snapshot(self) -> Snapshot:
        """Raises `DialogOpened` while `tabs.dialogs.held` blocks the page."""
        await self.settle()
        return (await self.tabs.dialogs.unless_opened(take_snapshot(self.tabs.page))).snapshot

    def _pass_on_notes(self) -> None:
        while self.performer.notes:
            self.emit(Noticed(self.performer.notes.pop(0)))

    async def _release(self) -> None:
        if self._performer is None:
            return
        await self.tabs.dialogs.let_leave()
        with suppress(TimeoutError, StepFailure):
            await asyncio.wait_for(self.settle(), PARTING_SECONDS)
        performer, self._performer = self._performer, None
        self.witness.detach()
        performer.settling.detach()
        performer.tabs.detach()
        with suppress(Error):
            await self._launcher.release(performer.tabs.context)
