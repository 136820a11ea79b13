"""Reads back what was typed, selected or ticked, and keeps a value that the page changed from passing unnoticed."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from playwright.async_api import Error, Locator

from verotui.browser import page_script
from verotui.browser.dialogs import DialogOpened
from verotui.browser.settling import Settling
from verotui.browser.tabs import Tabs
from verotui.browser.verification import Known
from verotui.checks.verdicts import Verdict
from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import ENTER_FRAME
from verotui.redaction import Secrets

# The page waits this long at most for its own timers and requests.
OWN_WORK_SECONDS = 6.0
LONGEST_QUOTED = 80
ADVICE = 'The page refused or changed the value. To test a limit, begin the step that gives it with "Try to".'


class Loss(NamedTuple):
    """It fails whatever comes next, unless that is a check of the field or of an error."""

    field: Locator
    failure: StepFailure


class _Given(NamedTuple):
    field: Locator
    parts: Mapping[str, object]


def is_an_effect(check: st.Check) -> bool:
    """Whether a page may show it for a moment and then take it back."""
    if isinstance(check, st.VerifyReading):
        return check.reading in ("entry", "choice") and not check.negated
    return isinstance(check, st.VerifyState) and check.state in ("checked", "expanded")


def is_leaving(statement: st.Statement) -> bool:
    """Tab does nothing but leave the field, which is how a limit is tested."""
    return isinstance(statement, st.Press) and statement.key in ("Tab", "Shift+Tab")


class Effects:
    def __init__(self, tabs: Tabs, settling: Settling, secrets: Secrets) -> None:
        self._tabs = tabs
        self._settling = settling
        self._secrets = secrets
        self.loss: Loss | None = None
        self._typed: _Given | None = None
        """The field that has yet to be left."""
        self._given: list[_Given] = []
        """What a script that is still to come would not have seen."""
        self._scripts_seen = self._pages_before = 0

    async def read_back(
        self, field: Locator, parts: Mapping[str, object], *, guards: bool, known: Known | None = None
    ) -> Verdict:
        """Decides the check once the page has answered. With `guards`, a field is read again when it is left."""
        is_typed = guards and parts.get("read") == "entry"
        asked, answer = {"check": parts, "guards": is_typed}, None
        if known:
            # To hand a selector's elements to a script, Playwright first sets up one of its own, in some 40 ms.
            by_ref = partial(page_script.call, known.frame, "readBackOf", {"ref": known.ref, **asked})
            answer, count = await asyncio.gather(self._unless_blocked(by_ref), self._unless_blocked(field.count))
            answer = answer if count == 1 else None
        answer = answer or await self._unless_blocked(partial(page_script.call_on_all, field, "readBack", asked))
        if not answer or "needs" in answer:
            return Verdict(False, "a page that was on its way", is_undecided=True)
        if answer["holds"] and guards:
            self._given.append(_Given(field, parts))
        if is_typed and answer.get("isGuarded"):
            self._typed = _Given(field, parts)
        return Verdict(
            answer["holds"], answer["actual"], None, answer.get("undecided", False), whole=answer.get("whole")
        )

    async def finish(self, field: Locator) -> None:
        """Waits for the timers and requests that the last input started in the field's frame."""
        await self._call(field, "finishOwnWork")

    def failure(self, name: str, wanted: str, shown: str, when: str = "") -> StepFailure:
        if self._secrets.redact(wanted) != wanted:
            shown = "•" * len(shown)  # A part of a secret would not be recognised as one.
        shown = shown if len(shown) <= LONGEST_QUOTED else f"{shown[:LONGEST_QUOTED]}…"
        message = f'{name}{when} shows "{shown}", not "{wanted}".'
        return StepFailure(ErrorKind.NO_EFFECT, message, ADVICE, expected=wanted, actual=shown)

    async def forgive(self, subject: Locator | None, check: Mapping[str, object]) -> None:
        """A loss is no failure if the check that has just held is of its field, or of an error."""
        if self.loss:
            is_of_it = bool(subject and await self.loss.field.and_(subject).count())
            asked = {**check, "isOfField": is_of_it}
            if await page_script.call(self._tabs.page.main_frame, "testsALimit", asked):
                self.loss = None

    def require_no_loss(self) -> None:
        loss, self.loss = self.loss, None
        if loss:
            raise loss.failure

    async def before(self, action: st.Statement, field: Locator | None, timeout_ms: float) -> None:
        if not is_leaving(action):
            self.require_no_loss()
        # What another page was given must never be given to a field of the same name on this one.
        if self._settling.pages_asked_for != self._pages_before:
            self._given, self._typed = [], None
        if isinstance(action, st.Open | st.Navigate | st.SwitchTab | st.CloseTab):
            await self._forget_typed()
            self._given.clear()
            return
        if self._typed and isinstance(action, st.Fill | st.Clear) and str(field) == str(self._typed.field):
            await self._forget_typed()
        await self._settling.await_scripts()
        if self._scripts_seen != self._settling.scripts_arrived:
            self._scripts_seen = self._settling.scripts_arrived
            await self._give_again(timeout_ms)
        self._pages_before = self._settling.pages_asked_for
        if isinstance(action, st.Input):
            # What is given anew replaces what the field was given before.
            self._given = [one for one in self._given if str(one.field) != str(field)]
        elif not is_leaving(action):
            self._given.clear()

    async def after(self) -> bool:
        """Whether a click missed its button. Raises at once if the action was kept from the page.

        Any other loss may yet be what the scenario tests.
        """
        typed, self._typed = self._typed, None
        # A loss would have kept the page from leaving, and a page that is leaving answers late.
        if not typed or self._settling.pages_asked_for != self._pages_before:
            return False
        answer = await self._call(typed.field, "afterLeaving") or {}
        self._typed = typed if answer.get("isOpen") or self._tabs.dialogs.held else None
        if lost := answer.get("loss"):
            name = f'"{lost["name"]}"' if lost["name"] else "The field"
            failure = self.failure(name, str(typed.parts["expected"]), lost["actual"], ", once left,")
            self._given.clear()
            if lost.get("hasStoppedAction"):
                raise failure
            self.loss = Loss(typed.field, failure)
        return bool(answer.get("isClickMissed"))

    async def _forget_typed(self) -> None:
        if self._typed:
            await self._call(self._typed.field, "forgetEntry")
        self._typed = None

    async def _give_again(self, timeout_ms: float) -> None:
        """A script that takes a page over wipes its fields, or starts from a state that lacks what they hold."""
        given, self._given = self._given, []
        if not given:
            return
        await self._forget_typed()
        for field, parts in given:
            verdict = await self.read_back(field, parts, guards=False)
            if verdict.is_undecided:
                continue
            is_typed = "state" not in parts and not await field.locator("xpath=self::select").count()
            if verdict.holds and not is_typed:
                continue
            if "state" in parts:
                await field.set_checked(not parts.get("negated"), timeout=timeout_ms)
                continue
            wanted = str(parts["expected"])
            for give in (field.fill, field.press_sequentially) if is_typed else (field.select_option,):
                if is_typed:
                    await field.fill("", timeout=timeout_ms)
                await give(wanted, timeout=timeout_ms)
                if (verdict := await self.read_back(field, parts, guards=True)).holds:
                    break
            else:
                raise self.failure("The field", wanted, verdict.actual.strip('"'), ", once the page had loaded,")
        self._settling.acted()

    async def _call(self, field: Locator, function: str) -> Any:
        """In the field's frame."""
        if ENTER_FRAME in str(field):
            return await self._unless_blocked(partial(page_script.call_on_all, field, function))
        return await self._unless_blocked(partial(page_script.call, field.page.main_frame, function))

    async def _unless_blocked(self, call: Callable[[], Coroutine[Any, Any, Any]]) -> Any:
        """None if the page has gone, or a dialog blocks it."""
        if self._tabs.dialogs.held:
            return None
        with suppress(Error, DialogOpened):
            return await self._tabs.dialogs.unless_opened(call(), OWN_WORK_SECONDS)
        return None
