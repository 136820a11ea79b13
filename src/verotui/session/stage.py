"""The workbench's browser: starts it, runs a step in the way that fits, and captures the page."""

from __future__ import annotations

import asyncio
import importlib
import shutil
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.healing.fingerprints import refind
from verotui.memory.keys import correction_key
from verotui.model.capture import Capture
from verotui.model.elements import Element, Fingerprint
from verotui.model.errors import ErrorKind, StepError, StepFailure
from verotui.model.events import Event, StepCompleted
from verotui.model.results import Choice, Purpose, StepResult
from verotui.model.statements import Navigate, Open
from verotui.redaction import PLACEHOLDER
from verotui.session.fixing import Correction
from verotui.session.remembering import Learner, RememberingGuide
from verotui.settings import Settings
from verotui.variables import Variables

if TYPE_CHECKING:
    from verotui.browser.launch import Launcher
    from verotui.grounding.literal.ranking import Ranker
    from verotui.grounding.matches import Ranking
    from verotui.memory.store import Memory
    from verotui.model.descriptions import Phrase
    from verotui.session.session import Session

Ask = Callable[[Choice], Awaitable[Element | None]]

# Imported in a thread once the prompt is up: together they take a third of a second.
_HEAVY_MODULES = (
    "session.sharing",
    "session.needs",
    "session.session",
    "session.recorder",
    "session.saved",
    "memory.store",
    "browser.capture",
    "vero.highlight",
)
_KEPT_CAPTURE_FOLDERS = 5
_LOOK_AGAIN_SECONDS = 0.2


class _AskingGuide(RememberingGuide):
    """Follows the correction being tried, then memory, and asks the tester about what is still a close call."""

    def __init__(self, memory: Memory, ask: Ask) -> None:
        super().__init__(memory)
        self.trying: Correction | None = None
        self.was_followed = False
        self._ask = ask

    def recall(self, wording: str, purpose: Purpose, url: str) -> Fingerprint | None:
        if self.trying and self._is_tried(wording, purpose):
            return self.trying.fingerprint if self.trying.can_be_found_again else None
        return super().recall(wording, purpose, url)

    def advise(self, ranker: Ranker, asked: Phrase, purpose: Purpose, fresh: Ranking) -> tuple[Ranking, str] | None:
        return None if self._is_tried(asked.text, purpose) else super().advise(ranker, asked, purpose, fresh)

    async def choose(self, choice: Choice) -> Element | None:
        is_tried = self._is_tried(choice.wording, choice.purpose)
        # A twin has no fingerprint of its own, but while its page is open it is still the very same element.
        element = choice.again(self.trying.element) if self.trying and is_tried else None
        element = element or await self._ask(choice)
        self.was_followed |= element is not None and is_tried
        return element

    def _is_tried(self, wording: str, purpose: Purpose) -> bool:
        return bool(
            self.trying and correction_key(self.trying.choice.snapshot.url, wording, purpose) == self.trying.key
        )


def _load_models() -> None:
    """While the tester types the first step."""
    from verotui.language.weights import network

    for module in ("session.step_picker", "session.rewording", "session.suggestions"):
        importlib.import_module(f"verotui.{module}")
    for name in ("encoder", "scorer", "judge"):
        network(name)


class Stage:
    def __init__(
        self, settings: Settings, ask: Ask, listen: Callable[[Event], None], launcher: Launcher | None
    ) -> None:
        self.settings = settings
        self.variables = Variables(settings)
        self.memory: Memory | None = None
        self.learner: Learner | None = None
        self.latest: Capture | None = None
        self.is_ready = False
        self._ask, self._listen, self._launcher = ask, listen, launcher
        self._session: Session | None = None
        self._pictures = settings.workspace / "captures" / time.strftime("%Y%m%d-%H%M%S")

    @property
    def session(self) -> Session:
        assert self._session is not None, "The stage has not been started."
        return self._session

    @property
    def url(self) -> str:
        return self.session.tabs.page.url if self.is_ready else ""

    @property
    def held_dialog(self) -> str | None:
        """The message of the alert, confirm or prompt that the page is waiting on."""
        dialog = self.session.tabs.dialogs.held if self.is_ready else None
        return self.variables.redact(dialog.message) if dialog else None

    async def start(self) -> None:
        """Raises `VerotuiError`, and can then be tried again."""
        if self._session is None:
            self.memory = await asyncio.to_thread(self._load)
            from verotui.session.session import Session

            self._guide = _AskingGuide(self.memory, self._ask)
            self._session = Session(self.settings, variables=self.variables, launcher=self._launcher, guide=self._guide)
            self._session.subscribe(self._listen)
            self.learner = Learner(self._session, self._guide, "console")
        await self._session.start()
        self.is_ready = True
        threading.Thread(target=_load_models).start()

    def _load(self) -> Memory:
        for module in _HEAVY_MODULES:
            importlib.import_module(f"verotui.{module}")
        from verotui.memory.store import Memory

        for old in sorted(self._pictures.parent.glob("[0-9]*-[0-9]*"))[:-_KEPT_CAPTURE_FOLDERS]:
            shutil.rmtree(old, ignore_errors=True)
        return Memory(self.settings.workspace, self.settings)

    async def reset(self) -> None:
        self.is_ready, self.latest = False, None
        await self.session.reset()
        self.is_ready = True

    async def close(self) -> None:
        self.is_ready = False
        try:
            if self._session:
                await self._session.close()
        finally:
            if self.memory:
                # It waits for a database that another program has locked.
                await asyncio.to_thread(self.memory.close)

    async def open(self, url: str) -> None:
        """An address from a draft has `{{NAME}}` for each secret."""
        await self.session.perform(Open(PLACEHOLDER.sub(lambda name: self.variables.for_step(name[1]) or name[0], url)))

    async def go_back(self, url: str) -> None:
        """To that very page: a step may have replaced its entry in the history, or added several."""
        with suppress(StepFailure):
            await self.session.perform(Navigate("back"))
            await self.session.settle()
        if self.url != url:
            await self.open(url)
            await self.session.settle()
        if self.url != url:
            advice = "Run the steps again from the start."
            raise StepFailure(ErrorKind.NAVIGATION, "The page on which the step began now leads elsewhere.", advice)

    async def capture(self, *, fresh: bool = False) -> Capture | None:
        """The page once it has settled. None for a blank page, or one that does not answer."""
        from verotui.browser.capture import capture

        await self.session.settle()
        if self.held_dialog is not None or self.url == "about:blank":
            return None
        taken = await capture(self.session.tabs.page, self.variables.secrets, None if fresh else self.latest)
        self.latest = taken or self.latest
        return taken

    async def keep_picture(self, capture: Capture | None, number: int) -> Path | None:
        if capture is None or not capture.screenshot:
            return None
        path = self._pictures / f"step-{number}.png"

        def write() -> Path | None:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(capture.screenshot)
                return path
            return None

        return await asyncio.to_thread(write)

    async def replay(self, recording: StepResult, index: int) -> StepResult:
        """Runs the statements that would be saved, rather than matching the English again."""
        started, url, error = time.monotonic(), self.url, None
        try:
            for statement in recording.statements:
                await self.session.perform(statement)
        except StepFailure as failure:
            error = (await self.session.with_cause(failure.error)).redacted(self.session.variables.redact)
        elapsed = (time.monotonic() - started) * 1000
        result = replace(recording, index=index, error=error, duration_ms=elapsed, url_before=url, url_after=self.url)
        result, self.session.heals = replace(result, heals=tuple(self.session.heals)), []
        self.session.emit(StepCompleted(result))
        return result

    async def run_corrected(self, correction: Correction, index: int, *, is_first_choice: bool) -> StepResult:
        """Runs the step on the chosen element, or fails. It never falls back on the element that was wrong."""

        def refusal(message: str) -> StepError:
            return StepError(ErrorKind.NOT_FOUND, message, "Replay from the start, or name the element in the step.")

        if is_first_choice and correction.can_be_found_again and not await self._has(correction.fingerprint):
            error = refusal(f"This page does not have the chosen {correction.summary}, so nothing was done.")
            return StepResult(index, correction.line, error, choices=(correction.choice,), url_before=self.url)
        self._guide.trying, self._guide.was_followed = correction, False
        try:
            result = await self.session.run_step(correction.line, index)
        finally:
            self._guide.trying = None
        followed = self._guide.was_followed or any(
            choice.chosen and refind(correction.fingerprint, choice.snapshot) is choice.chosen.element
            for choice in result.choices
        )
        if result.success and not followed:
            return replace(result, error=refusal(f"The step did not use the chosen {correction.summary}."))
        return result

    async def _has(self, fingerprint: Fingerprint) -> bool:
        deadline = time.monotonic() + self.settings.timeout
        while self.held_dialog is None:
            if refind(fingerprint, await self.session.snapshot()):
                return True
            if time.monotonic() > deadline:
                break
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
        return False
