"""Runs resolved statements in the browser. English steps and Vero files both end here."""

import asyncio
import re
import time
from contextlib import suppress
from urllib.parse import urljoin

from playwright.async_api import Error, FrameLocator, Locator

from verotui.browser import gestures, page_script, verification
from verotui.browser.dialogs import DialogOpened
from verotui.browser.effects import Effects, is_an_effect
from verotui.browser.evaluation import Evaluator, as_text
from verotui.browser.failures import STATE_KEPT, explain
from verotui.browser.logins import use_login
from verotui.browser.settling import BRIEF, PAGE_LOAD_SECONDS, PROMPT, THOROUGH, Patience, Settling
from verotui.browser.tabs import Tabs
from verotui.browser.transfers import Transfers
from verotui.browser.vocabulary import Vocabulary
from verotui.checks.data import CheckData, describe
from verotui.checks.verdicts import Verdict, expectation
from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import By, Nth, Selector, Target
from verotui.model.text import literal_pattern, squeeze
from verotui.settings import Settings
from verotui.variables import Variables

WHEEL_PIXELS = 500
LONGEST_DOWNLOAD_SECONDS = 600
# The call log says this once the input has reached the page, whatever becomes of the page afterwards.
ACTION_WAS_SENT = re.compile(r"waiting for scheduled navigations|click action done|performing \w*click action\s*$")
# What gives the page no input.
_PASSIVE = (
    st.Sleep,
    st.WaitFor,
    st.WaitForLoad,
    st.WaitForUrl,
    st.Log,
    st.Remember,
    st.Screenshot,
    st.SwitchFrame,
    st.Finally,
)
_OF_A_FIELD = (st.Fill, st.Clear, st.Select, st.SetChecked)


class Performer(Evaluator):
    def __init__(self, tabs: Tabs, settings: Settings, variables: Variables) -> None:
        super().__init__(variables.for_step)
        self.tabs = tabs
        self.settings = settings
        self.settling = Settling(tabs)
        self.effects = Effects(tabs, self.settling, variables.secrets)
        self._transfers = Transfers(settings, variables.secrets, self.text)
        self._last_input: st.Input | None = None
        self.frame: Selector | None = None
        """Set by `SWITCH TO FRAME`. Only inline selectors look inside it."""
        self.timeout_ms = settings.timeout * 1000
        self.vocabulary = Vocabulary()
        self.notes: list[str] = []
        """What `LOG`, screenshots and downloads have to tell, until the session passes it on."""
        self.known: dict[Target, verification.Known] = {}
        """The elements for which the running English step has made selectors."""

    def locate(self, target: Target) -> Locator:
        if not isinstance(target, Selector):
            raise TypeError("A page's field is resolved before its statement runs.")
        page = self.tabs.page
        root: FrameLocator | None = self.locate_in(page, self.frame).content_frame if self.frame else None
        return self.locate_in(root or page, target)

    def absolute(self, url: str) -> str:
        if re.match(r"[a-z][a-z0-9+.-]*:(?!\d)", url, re.IGNORECASE):
            return url
        base = self.settings.base_url or (self.tabs.page.url if self.tabs.page.url.startswith("http") else None)
        if base is None:
            advice = "Give the whole address, or set a base URL with --base-url."
            raise StepFailure(ErrorKind.NAVIGATION, f'"{url}" is relative, and there is no base URL.', advice)
        return urljoin(base, url)

    async def perform(self, statement: st.Statement, timeout_ms: float | None = None) -> None:
        """Waits first for what the statement before started, so that the last one of a step costs no wait."""
        dialogs, timeout = self.tabs.dialogs, timeout_ms or self.timeout_ms
        try:
            if isinstance(statement, st.AnswerDialog):
                await self._answer(statement)
                return
            if isinstance(statement, st.Check):
                await self._verify(statement, timeout)
                return
            await self.settling.settle(_patience_for(statement))
            if isinstance(statement, st.If | st.Repeat):
                await self._branch(statement)
            else:
                is_passive = isinstance(statement, _PASSIVE)
                if not is_passive:
                    field = self.locate(statement.target) if isinstance(statement, _OF_A_FIELD) else None
                    await dialogs.unless_opened(self.effects.before(statement, field, timeout), PAGE_LOAD_SECONDS)
                if self.settling.is_typing_held:
                    await dialogs.unless_opened(self._let_typing_in(statement))
                self._last_input = statement if isinstance(statement, st.Input) else None
                try:
                    await self._act_until_dialog(statement, timeout)
                finally:
                    # A box that was kept from the click fails as if it were dead, and the loss is the reason.
                    is_missed = not is_passive and await self.effects.after()
                if is_missed and isinstance(statement, st.Pointer):
                    await self._act_until_dialog(statement, timeout)
        except Error as error:
            raise explain(error) from error

    async def perform_saved(self, statement: st.Statement) -> None:
        """A box may show its new state only once the server has answered. A step sees to that itself."""
        self.known.clear()
        try:
            await self.perform(statement)
        except StepFailure as failure:
            if not isinstance(statement, st.SetChecked) or STATE_KEPT not in failure.error.message:
                raise
            try:
                await self.perform(st.VerifyState(statement.target, "checked", not statement.checked))
            except StepFailure:
                raise failure from None

    async def decide(
        self, check: st.Check, seconds: float = 0, *, known: verification.Known | None = None, once: bool = False
    ) -> Verdict:
        """The evaluator's verdict, within that time. `once` looks only at the page as it is now."""
        data, dialogs = describe(check), self.tabs.dialogs
        parts = self._parts_of(data) | {"base": self.settings.base_url or None, "once": once}
        try:
            if isinstance(check, st.VerifyDialog):
                return await verification.decide_dialog(self.tabs, parts, seconds)
            await self.settling.settle(THOROUGH if _is_delicate(check) else PROMPT)
            target = data.subject or (Selector(By.CSS, ":root") if self.frame and data.follows_frame else None)
            subject = known or (self.locate(target) if target else None)
            other = self.locate(data.other) if data.other else None
            # Of an element that has gone, these are undecided, and the selector is then asked.
            is_of_one = parts.get("read") not in (None, "count") or parts.get("state") not in (None, "visible")
            likely = self.known.get(target) if target and is_of_one else None
            deciding = verification.decide(self.tabs.page, subject, parts, seconds, other, likely)
            verdict = await dialogs.unless_opened(deciding, seconds + verification.LONGEST_SECONDS)
            if verdict.holds and not once:
                await self.effects.forgive(self.locate(data.subject) if data.subject else None, parts)
            return verdict
        except Error as error:
            raise explain(error) from error

    async def read_back(self, check: st.VerifyReading | st.VerifyState, *, guards: bool = False) -> Verdict:
        """The verdict once the page has answered the last input. With `guards`, typing is read again once left."""
        assert check.target
        parts, known = self._parts_of(describe(check)), self.known.get(check.target)
        return await self.effects.read_back(self.locate(check.target), parts, guards=guards, known=known)

    async def _verify(self, check: st.Check, timeout: float) -> None:
        parts, given, self._last_input = self._parts_of(describe(check)), self._last_input, None
        is_entry = isinstance(check, st.VerifyReading) and check.reading == "entry"
        if isinstance(check, st.VerifyReading | st.VerifyState) and is_an_effect(check) and not self.effects.loss:
            is_of_input = getattr(given, "target", None) == check.target and is_entry != isinstance(
                given, st.SetChecked
            )
            if (await self.read_back(check, guards=is_of_input)).holds:
                return
        verdict = await self.decide(check, timeout / 1000)
        if not verdict.holds and is_entry and not verdict.is_undecided:
            raise self.effects.failure("The field", str(parts["expected"]), verdict.actual[1:-1])
        if not verdict.holds:
            raise verdict.failure(expectation(parts))

    async def holds(self, condition: st.Check) -> bool:
        """It is looked at once, so the page must have caught up first. Only its subject is waited for."""
        is_of_one = isinstance(condition, st.VerifyState) and condition.state not in ("visible", "hidden")
        await self.settling.settle(PROMPT if is_of_one else THOROUGH)
        deadline = time.monotonic() + self.timeout_ms / 1000
        while (verdict := await self.decide(condition, once=True)).is_undecided:
            if time.monotonic() > deadline:
                message = f"The condition cannot be decided: I found {verdict.actual}."
                raise StepFailure(ErrorKind.NOT_FOUND, message, "Has the page changed?")
            await asyncio.sleep(verification.POLL_SECONDS)
        return verdict.holds

    def _parts_of(self, data: CheckData) -> dict[str, object]:
        escape = literal_pattern if data.is_pattern else str
        return {name: value if value is True else self.text(value, escape) for name, value in data.parts.items()}

    async def _answer(self, statement: st.AnswerDialog) -> None:
        dialogs = self.tabs.dialogs
        if dialogs.is_overdue:
            await self.settling.settle(THOROUGH)
        # Left waiting, an "accept" would go to the dialog that this statement is to dismiss.
        if dialogs.is_overdue:
            dialogs.drop_answers()
            self.notes.append("No dialog came for an earlier answer, so that answer was dropped.")
        await dialogs.answer(statement.accept, None if statement.text is None else self.text(statement.text))
        self.settling.acted()

    async def _let_typing_in(self, statement: st.Statement) -> None:
        # The page may leave meanwhile. Whatever else is wrong, the statement itself will report.
        with suppress(Error):
            match statement:
                case st.Pointer(target, "click" | "force"):
                    await page_script.let_typing_in(self.locate(target))
                case st.Press("Enter"):
                    await page_script.call(self.tabs.page.main_frame, "letTypingIn")

    async def _branch(self, statement: st.If | st.Repeat) -> None:
        if isinstance(statement, st.If):
            body, times = statement.then if await self.holds(statement.condition) else statement.otherwise, 1
        else:
            body, times = statement.body, int(float(self.text(statement.times)))
        for _ in range(times):
            for inner in body:
                await self.perform(inner)

    async def _act_until_dialog(self, statement: st.Statement, timeout: float) -> None:
        page = self.tabs.page
        self.settling.acted()
        if not isinstance(
            statement, st.Sleep | st.WaitFor | st.WaitForLoad | st.WaitForUrl | st.Log | st.Remember | st.Finally
        ):
            self.tabs.dialogs.action_begins()
        try:
            await self.tabs.dialogs.unless_opened(self._act(statement, timeout), _seconds_for(statement, timeout))
        except DialogOpened:
            pass  # The action is what opened it.
        except Error as error:
            # A popup's button may close the popup, and a slow server is the next step's wait.
            closed_by_key = isinstance(statement, st.Press) and page.is_closed() and self.tabs.all
            was_sent = ACTION_WAS_SENT.search(error.message) and STATE_KEPT not in error.message
            if not (was_sent and self.tabs.all) and not closed_by_key:
                raise
        self.settling.acted()

    async def _act(self, statement: st.Statement, timeout: float) -> None:
        page = self.tabs.page
        match statement:
            case st.Pointer(target, "hover"):
                await self.locate(target).hover(timeout=timeout)
            case st.Pointer(target, "double"):
                await self.locate(target).dblclick(timeout=timeout)
            case st.Pointer(target, gesture):
                await self.locate(target).click(
                    button="right" if gesture == "right" else "left", force=gesture == "force", timeout=timeout
                )
            case st.Fill(target, value):
                await self.locate(target).fill(self.text(value), timeout=timeout)
            case st.Clear(target):
                await self.locate(target).fill("", timeout=timeout)
            case st.Select(target, options):
                values = [self.value(option) for option in options]
                flat = [as_text(one) for value in values for one in (value if isinstance(value, list) else [value])]
                await self.locate(target).select_option(flat, timeout=timeout)
            case st.SetChecked(target, checked):
                await self.locate(target).set_checked(checked, timeout=timeout)
            case st.Press(key):
                await page.keyboard.press(key)
            case st.TypeKeys(value):
                await page.keyboard.type(self.text(value))
            case st.Drag(target, onto, edge):
                place = onto if isinstance(onto, tuple) else self.locate(onto)
                await gestures.drag(page, self.locate(target), place, edge, timeout)
            case st.Scroll(direction):
                await page.mouse.wheel(0, WHEEL_PIXELS if direction == "down" else -WHEEL_PIXELS)
            case st.ScrollTo(target):
                await self.locate(target).scroll_into_view_if_needed(timeout=timeout)
            case st.ScrollUntil(container, target):
                await gestures.scroll_until(self.locate(container), self.locate(target), timeout)
            case st.UseLogin(name):
                await use_login(page, self.settings, name)
            case st.Remember(name, target, reading, without, around):
                read = await self._read(self.locate(target), reading, timeout)
                for words in around:
                    read = str(read).replace(words, "")
                self.locals[name] = str(read).replace(without, "", 1).strip() if without else read
            case st.Finally():
                pass
            case st.Log(value):
                self.notes.append(self.text(value))
            case st.Upload(target):
                await self._transfers.upload(statement, self.locate(target), timeout)
            case st.Download(target, path):
                self.notes.append(f"Downloaded {await self._transfers.download(path, self.locate(target), timeout)}")
            case st.Screenshot(target, label):
                element = self.locate(target) if target else None
                self.notes.append(f"Saved {await self._transfers.screenshot(label, page, element, timeout)}")
            case st.Sleep() | st.WaitFor() | st.WaitForLoad() | st.WaitForUrl():
                await self._wait(statement, timeout)
            case st.Store() | st.ClearStore():
                await self._store(statement)
            case _:
                with self.tabs.dialogs.leaving():
                    await self._navigate(statement, max(timeout, PAGE_LOAD_SECONDS * 1000))

    @staticmethod
    async def _read(element: Locator, reading: st.Reading, timeout: float) -> str | bool:
        if reading == "visible":
            return await element.is_visible()
        if reading == "value":
            return await element.input_value(timeout=timeout)
        return squeeze(await element.text_content(timeout=timeout) or "")

    async def _navigate(self, statement: st.Statement, timeout: float) -> None:
        self.frame = None
        match statement:
            case st.Open(url, new_tab):
                address = self.absolute(self.text(url))
                if self.settings.confinement:
                    self.settings.confinement.address(address)
                if new_tab:
                    await self.tabs.open_new()
                await self.tabs.page.goto(address, timeout=timeout, wait_until="domcontentloaded")
            case st.Navigate("refresh"):
                await self.tabs.page.reload(timeout=timeout, wait_until="domcontentloaded")
            case st.Navigate(way):
                page, before = self.tabs.page, self.tabs.page.url
                answer = await (page.go_back if way == "back" else page.go_forward)(
                    timeout=timeout, wait_until="commit"
                )
                if answer is None and page.url == before:
                    raise StepFailure(ErrorKind.NAVIGATION, f"There is no page to go {way} to.", "Open it by address.")
            case st.SwitchTab(None):
                await self.tabs.switch_to_new()
            case st.SwitchTab(number):
                await self.tabs.switch_to(int(float(self.text(number))))
            case st.CloseTab():
                await self.tabs.close_current()
            case st.SwitchFrame(frame):
                self.frame = frame
            case _:
                raise TypeError(f"{statement} is not for the browser")

    async def _wait(self, statement: st.Sleep | st.WaitFor | st.WaitForLoad | st.WaitForUrl, timeout: float) -> None:
        match statement:
            case st.Sleep(milliseconds):
                await asyncio.sleep(milliseconds / 1000)
            case st.WaitFor(target):
                await self.locate(target).wait_for(state="visible", timeout=timeout)
            case st.WaitForLoad(state):
                await self.tabs.page.wait_for_load_state(state, timeout=max(timeout, PAGE_LOAD_SECONDS * 1000))
            case st.WaitForUrl(value, whole):
                text = self.text(value)
                await self.tabs.page.wait_for_url(lambda url: url == text if whole else text in url, timeout=timeout)

    async def _store(self, statement: st.Store | st.ClearStore) -> None:
        page = self.tabs.page
        match statement:
            case st.Store("cookie", key, value):
                await page.context.add_cookies([{"name": self.text(key), "value": self.text(value), "url": page.url}])
            case st.Store(_, key, value):
                await page.evaluate("pair => localStorage.setItem(...pair)", [self.text(key), self.text(value)])
            case st.ClearStore("cookie"):
                await page.context.clear_cookies()
            case st.ClearStore():
                await page.evaluate("localStorage.clear()")


def _seconds_for(statement: st.Statement, timeout_ms: float) -> float:
    """The longest that the statement may rightly take."""
    if isinstance(statement, st.Sleep):
        return statement.milliseconds / 1000
    is_slow = isinstance(
        statement, st.Open | st.UseLogin | st.Navigate | st.WaitForLoad | st.ScrollUntil | st.TypeKeys | st.Drag
    )
    return (
        LONGEST_DOWNLOAD_SECONDS
        if isinstance(statement, st.Download)
        else timeout_ms / 1000 + PAGE_LOAD_SECONDS * is_slow
    )


def _patience_for(statement: st.Statement) -> Patience:
    if _is_delicate(statement):
        return THOROUGH
    # Playwright itself waits for an element to stop moving, but keys go wherever the focus is at that moment.
    return BRIEF if isinstance(statement, st.Press | st.TypeKeys | st.Drag | st.Scroll | st.Screenshot) else PROMPT


def _is_delicate(statement: st.Statement) -> bool:
    """Whether a page that has not caught up yet could make the statement pass for the wrong reason."""
    match statement:
        case st.VerifyState(state=state, negated=negated):
            return (state, negated) in (("hidden", False), ("visible", True))
        case st.VerifyShown(negated=negated, within=within):
            return negated or within == "each"
        case st.VerifyContent(aspect="count") | st.VerifyReading(reading="count") | st.VerifySorted() | st.Remember():
            return True
        case st.Pointer(target=Selector(value=value, modifiers=modifiers)):
            return "nth" in str(value) or any(isinstance(modifier, Nth) for modifier in modifiers)
    return False
