"""Runs Vero on a session: control flow, page actions and variables here, every plain statement by the session."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path
from typing import Any, TypeVar

from playwright.async_api import Error

from verotui.browser.failures import explain
from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.errors import ErrorKind, StepError, StepFailure
from verotui.model.events import Noticed, StepCompleted, StepStarted
from verotui.model.results import Heal, StepResult
from verotui.model.selectors import FieldRef, Selector
from verotui.model.values import Constant, Environment, Value, Variable
from verotui.redaction import HIDDEN
from verotui.secret_names import is_secret_header, looks_secret, secret_kind
from verotui.session import expressions
from verotui.session.discretion import concealed_heal
from verotui.session.healing import Healer, names_asked_by
from verotui.session.session import Session
from verotui.vero.program import Owner, Program
from verotui.vero.tree import find, rewrite
from verotui.vero.writer import write_head, write_selector

T = TypeVar("T")

MAX_REPEATS = 100_000
MAX_CALL_DEPTH = 50
# Not a legal name, so it hides no variable.
_SCRATCH = "(reading)"
_IF_PASSWORD = "xpath=self::input[@type='password']"


class ReplayFailed(Exception):
    def __init__(self, error: StepError, path: Path, statement: s.Statement, text: str) -> None:
        super().__init__(error.message)
        self.text = text
        """The statement's line, without secrets."""
        self.error, self.path, self.statement = error, path, statement


class _Returned(Exception):
    def __init__(self, value: object) -> None:
        self.value = value


class Replay:
    """Emits a step for each statement that it runs, unless `quiet`."""

    def __init__(self, session: Session, program: Program, path: Path, *, quiet: bool = False) -> None:
        self._session = session
        self._program = program
        self._path = path
        self._quiet = quiet
        self._callers: list[Owner] = []
        self._tries = 0
        self._is_checked_next = False
        self._index = 0
        self._healer = Healer(session)
        self.last_selector: str | None = None
        self.heals: list[Heal] = []
        self.on_failure: Callable[[], Awaitable[None]] | None = None
        """Called while the page still shows it."""

    async def run(self, block: Iterable[s.Statement]) -> None:
        """Variables stay declared afterwards. Raises `ReplayFailed` at the first failure that no `TRY` catches."""
        statements = list(block)
        for place, statement in enumerate(statements, 1):
            # A quiet replay is one step of a longer scenario, whose next step is not known here.
            following = statements[place : place + 1]
            self._is_checked_next = (
                isinstance(following[0], s.Check) if following else self._quiet or bool(self._callers)
            )
            try:
                await self._statement(statement)
            except ReplayFailed:
                with suppress(ReplayFailed):  # The first failure is the one to report.
                    await self.run(dropwhile(lambda one: not isinstance(one, s.Finally), statements[place:]))
                raise

    async def run_scoped(self, block: Iterable[s.Statement], **variables: object) -> None:
        performer = self._session.performer
        outer, performer.locals = performer.locals, performer.locals | variables
        try:
            await self.run(block)
        finally:
            performer.locals = outer

    async def selector_of(self, reference: FieldRef, statement: s.Statement) -> Selector:
        """The one place where a field becomes a selector. Within `TRY` a failure is expected, so nothing heals."""
        field = self._program.field(reference, self._within)
        if field is None:
            message = f"There is no field {write_selector(reference)}."
            raise StepFailure(ErrorKind.NOT_FOUND, message, "Run `verotui check` on the project.")
        named = self._program.qualified(reference, self._within)
        path = self._program.homes[str(named.page)].path
        return await self._healer.selector_for(named, path, field.selector, None if self._tries else statement)

    @property
    def _within(self) -> Owner | None:
        return self._callers[-1] if self._callers else None

    async def _statement(self, statement: s.Statement) -> None:
        match statement:
            case s.If() | p.IfVariable():
                holds = await self._step(statement, self._holds)
                await self.run_scoped(statement.then if holds else statement.otherwise)
            case s.Repeat():
                for _ in range(await self._step(statement, self._times)):
                    await self.run_scoped(statement.body)
            case p.ForEach():
                for item in await self._step(statement, self._items):
                    await self.run_scoped(statement.body, **{statement.item: item})
            case p.Try():
                await self._try(statement)
            case p.Perform():
                await self._call(statement, statement)
            case p.Declare(_, name, p.Perform() as perform):
                self._session.performer.locals[name] = await self._call(statement, perform)
            case p.Return() | p.ReturnReading():
                raise _Returned(await self._step(statement, self._result))
            case _:
                await self._step(statement, self._plain)

    async def _try(self, statement: p.Try) -> None:
        self._tries += 1
        try:
            await self.run_scoped(statement.body)
            return
        except ReplayFailed as failure:
            if failure.error.kind is ErrorKind.BROWSER:
                raise
            self._session.emit(Noticed(f"TRY caught: {failure.text}: {failure.error.message}"))
        finally:
            self._tries -= 1
        await self.run_scoped(statement.rescue)

    async def _call(self, statement: s.Statement, perform: p.Perform) -> object:
        performer = self._session.performer
        call = self._program.call(perform, self._within)

        async def arguments(resolved: s.Statement) -> list[object]:
            if call is None:
                raise StepFailure(
                    ErrorKind.NOT_FOUND, "There is no such action.", "Run `verotui check` on the project."
                )
            if len(self._callers) >= MAX_CALL_DEPTH:
                message = f"Actions call each other more than {MAX_CALL_DEPTH} deep."
                raise StepFailure(ErrorKind.BAD_VALUE, message, "Look for an action that calls itself.")
            return [performer.value(argument) for argument in find(resolved, p.Perform)[0].arguments]

        values = await self._step(statement, arguments)
        assert call is not None
        # An action sees neither its caller's variables nor its frame.
        outer, frame, performer.frame = performer.locals, performer.frame, None
        performer.locals = self._program.constants_of(call.owner) | dict(
            zip(call.action.parameters, values, strict=True)
        )
        self._callers.append(call.owner)
        try:
            await self.run(call.action.body)
        except _Returned as returned:
            return returned.value
        finally:
            self._callers.pop()
            performer.locals, performer.frame = outer, frame
        return None

    async def _step(self, statement: s.Statement, work: Callable[[Any], Awaitable[T]]) -> T:
        """Does one statement's own work, its blocks aside, and reports it."""
        session, performer = self._session, self._session.performer
        index, started, url = self._index, time.perf_counter(), session.tabs.page.url
        self._note_secrets(statement)
        text = self._shown(statement)
        if not self._quiet:
            session.emit(StepStarted(index, text))
        references = find(statement, FieldRef, into_blocks=False)
        frame = performer.frame
        try:
            resolved = await self._resolve(statement, references)
            if references:
                performer.frame = None  # Fields ignore the current frame.
            try:
                value = await work(resolved)
            except Error as error:
                raise explain(error) from error
        except StepFailure as failure:
            text = self._shown(statement)
            problem = (await session.with_cause(failure.error, self._healer.sought)).redacted(session.variables.redact)
            if not self._tries or problem.kind is ErrorKind.BROWSER:
                self._report(StepResult(index, text, problem, (statement,), url_before=url), started)
                if self.on_failure:
                    await self.on_failure()
            path = self._program.homes[self._within.name].path if self._within else self._path
            raise ReplayFailed(problem, path, statement, text) from failure
        finally:
            if references:
                performer.frame = frame
        self._report(StepResult(index, self._shown(statement), None, (statement,), url_before=url), started)
        return value

    def _note_secrets(self, statement: s.Statement) -> None:
        """Vero that was written by hand may spell one out."""
        secrets = self._session.variables.secrets
        secrets.note_address(self._session.tabs.page.url)
        match statement:
            case s.Fill(target, value) if secret_kind(write_selector(target)):
                self._hide(value)
            case s.Store(_, str(key), value) if is_secret_header(key):
                self._hide(value)
            case p.Perform() if call := self._program.call(statement, self._within):
                for name, value in zip(call.action.parameters, statement.arguments, strict=False):
                    if secret_kind(name):
                        self._hide(value)
            case s.Open(str(url)):
                secrets.note_address(url)
            case s.Pointer():
                secrets.note_public(" ".join(statement.comments))

    def _hide(self, value: Value) -> None:
        with suppress(StepFailure, TypeError):  # The statement itself reports a value that is missing.
            self._session.variables.secrets.add(self._session.performer.text(value), "password")

    def _shown(self, statement: s.Statement) -> str:
        secrets = self._session.variables.secrets
        if isinstance(statement, s.Fill) and isinstance(statement.value, str) and statement.value in secrets.names:
            statement = replace(statement, value=HIDDEN)
        return secrets.redact(write_head(statement), ordinary=False)

    async def _fill(self, statement: s.Fill) -> None:
        """Only the page can tell that a field with a harmless name takes a password."""
        performer = self._session.performer
        try:
            await self._session.perform(statement)
        finally:
            with suppress(Error, TimeoutError, StepFailure):
                if performer.text(statement.value) not in self._session.variables.secrets.names:
                    passwords = performer.locate(statement.target).locator(_IF_PASSWORD)
                    if await asyncio.wait_for(passwords.count(), 1):
                        self._hide(statement.value)

    def _report(self, result: StepResult, started: float) -> None:
        self._index += 1
        healer = self._healer
        heals = tuple(concealed_heal(heal, self._session.variables) for heal in healer.heals)
        result = replace(result, heals=heals, uses=tuple(healer.uses))
        self.heals += heals
        healer.heals, healer.uses = [], []
        if not self._quiet:
            duration, url = (time.perf_counter() - started) * 1000, self._session.tabs.page.url
            used = self.last_selector and self._session.variables.secrets.redact(self.last_selector, ordinary=False)
            result = replace(result, selector_used=used, duration_ms=duration, url_after=url)
            self._session.emit(StepCompleted(result))

    async def _resolve(self, statement: s.Statement, references: list[FieldRef]) -> s.Statement:
        self.last_selector, self._healer.sought = None, []
        selectors = {reference: await self.selector_of(reference, statement) for reference in references}

        def change(part: object) -> object:
            if isinstance(part, Constant) and (constant := self._program.constant(part)):
                return constant.value
            return selectors[part] if isinstance(part, FieldRef) else part

        resolved = rewrite(statement, change)
        if isinstance(target := getattr(getattr(resolved, "condition", resolved), "target", None), Selector):
            self.last_selector = write_selector(target)
            self._healer.sought = self._healer.sought or names_asked_by(target)
            if isinstance(resolved, s.Fill) and looks_secret(self.last_selector):
                for variable in find(resolved.value, Environment):
                    self._session.variables.mark_secret(variable.name)
            if isinstance(resolved, s.Fill) and secret_kind(self.last_selector):
                self._hide(resolved.value)
        return resolved

    async def _plain(self, statement: s.Statement) -> None:
        performer = self._session.performer
        match statement:
            case p.Declare(_, name, expression) if not isinstance(expression, p.Perform):
                performer.locals[name] = expressions.compute(performer, expression)
            case p.GetStorage(key, name):
                await self._session.settle()
                page = self._session.tabs.page
                performer.locals[name] = await page.evaluate("key => localStorage.getItem(key)", performer.text(key))
            case s.Select():
                await self._healer.choose(statement)
            case s.Fill():
                await self._fill(statement)
            case p.VerifyVariable():
                expressions.verify_variable(performer, statement)
            case _:
                await self._session.perform(statement, is_checked_next=self._is_checked_next)

    async def _holds(self, statement: s.If | p.IfVariable) -> bool:
        performer = self._session.performer
        if isinstance(statement, p.IfVariable):
            return expressions.is_truthy(performer.value(Variable(statement.name)))
        return await performer.holds(statement.condition)

    async def _times(self, statement: s.Repeat) -> int:
        times = expressions.number(self._session.performer, statement.times)
        if times > MAX_REPEATS:
            raise StepFailure(ErrorKind.BAD_VALUE, f"REPEAT runs at most {MAX_REPEATS} times.", "Lower the count.")
        return int(times)

    async def _items(self, statement: p.ForEach) -> list[object]:
        items = self._session.performer.value(Variable(statement.name))
        if not isinstance(items, list | str):
            raise StepFailure(ErrorKind.BAD_VALUE, f"{statement.name} is not a list.", "Make one with SPLIT.")
        return list(items)

    async def _result(self, statement: p.Return | p.ReturnReading) -> object:
        performer = self._session.performer
        if isinstance(statement, p.Return):
            return performer.value(statement.value)
        await self._session.perform(s.Remember(_SCRATCH, statement.target, statement.reading))
        if statement.reading == "text":
            return await performer.locate(statement.target).text_content(timeout=performer.timeout_ms) or ""
        return performer.locals[_SCRATCH]


async def replay_scenario(replay: Replay, feature: p.Feature, scenario: p.Scenario) -> None:
    """With its `EACH` hooks. Those that come after it run even when it fails, and the first failure is raised."""
    failures = []
    try:
        for block in [*(hook.body for hook in feature.hook("before", "each")), scenario.body]:
            await replay.run_scoped(block)
    except ReplayFailed as failure:
        failures.append(failure)
    for hook in feature.hook("after", "each"):
        try:
            await replay.run_scoped(hook.body)
        except ReplayFailed as failure:
            failures.append(failure)
    if failures:
        raise failures[0]
