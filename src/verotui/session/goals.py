"""Turns a goal into ordinary steps, a few at a time.

The model fills in a form, and the English is written here. So it cannot name an address, a file or a selector.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import urljoin

from playwright.async_api import Error

from verotui.browser.dialogs import DialogOpened
from verotui.browser.fence import fenced, is_on
from verotui.diagnosis.explain import is_quotable
from verotui.language.masking import secrets_in_prose
from verotui.llm.access import require_model
from verotui.llm.messages import TEXT, Answer, record_of
from verotui.model.addresses import origin_of
from verotui.model.elements import Element, Snapshot
from verotui.model.errors import StepFailure, VerotuiError
from verotui.model.results import StepResult
from verotui.page.summary import controls_of, shown_name, summarise
from verotui.redaction import PLACEHOLDER
from verotui.session.steps import without_secrets

if TYPE_CHECKING:
    from verotui.session.session import Session

MOST_STEPS = 20
STEPS_AT_A_TIME = 3
MOST_FAILURES = 3
MOST_CONTROLS = 80
_LONGEST_NAME = 80
_WORDINGS = {
    "click": 'Click "{target}"{row}',
    "type": 'Type "{value}" into "{target}"{row}',
    "select": 'Select "{value}" from "{target}"{row}',
    "check": 'Tick "{target}"{row}',
    "uncheck": 'Untick "{target}"{row}',
    "verify": 'Verify "{value}" is visible',
}

RunSteps = Callable[[Sequence[str]], Awaitable[Sequence[StepResult]]]
"""Shows the lines, and runs them until one fails."""


class Planner(Protocol):
    async def __call__(self, fields: Mapping[str, str], *, schema: Mapping[str, Any]) -> Answer: ...


def _leads_away(element: Element, snapshot: Snapshot) -> bool:
    addresses = [up.attributes.get(name) for up in element.lineage() for name in ("href", "formaction", "action")]
    for address in addresses:
        if address and not address.startswith("javascript:"):
            try:
                if not is_on(origin_of(snapshot.url), urljoin(snapshot.url, address)):
                    return True
            except ValueError:
                return True
    return bool(element.frame)


class Pursuit:
    def __init__(
        self, session: Session, goal: str, run: RunSteps, tell: Callable[[str], None], planner: Planner | None = None
    ) -> None:
        """Raises `VerotuiError` if there is no model to ask, or no page to start from.

        Whoever brings a `planner` of their own has taken the secrets out of the goal.
        """
        if planner is None:
            planner = partial(require_model(session.settings, session.variables).ask, "plan")
            goal = without_secrets(without_secrets(goal, session.variables), session.variables, secrets_in_prose)
        self._planner, self._goal = planner, goal
        self._session, self._run, self._tell = session, run, tell
        self._site = origin_of(session.tabs.page.url)
        if not self._site.startswith("http"):
            raise VerotuiError("A goal starts from a page of the site.", "Open one first.")
        self._history: list[StepResult] = []

    async def pursue(self) -> None:
        """Returns when the model says that it is done, which proves nothing. Raises `VerotuiError` otherwise."""
        try:
            async with fenced(self._session.tabs, self._site):
                while lines := await self._plan():
                    await self._take(lines)
        except (DialogOpened, StepFailure, Error) as error:
            raise VerotuiError("The page cannot be read, or shows a dialog.", "Go on by hand.") from error
        if not any(result.success for result in self._history):
            raise VerotuiError("The model called the goal done without a step that passed.", "Go on by hand.")

    async def require_site(self) -> None:
        """Before every step. A blocked navigation leaves an error page, and a new tab's redirect is not blocked."""
        await self._session.settle()
        if any(not is_on(self._site, page.url) for page in self._session.tabs.all if page.url != "about:blank"):
            raise VerotuiError("The page tried to leave the site, so the goal was stopped.", "Go on by hand.")

    async def _take(self, lines: Sequence[str]) -> None:
        if len(self._history) >= MOST_STEPS:
            raise VerotuiError(f"The goal was not reached in {MOST_STEPS} steps.", "Split it into smaller ones.")
        self._history += await self._run(lines[: MOST_STEPS - len(self._history)])
        if sum(not result.success for result in self._history) >= MOST_FAILURES:
            raise VerotuiError(f"{MOST_FAILURES} of the model's steps failed.", "Go on by hand.")

    async def _plan(self) -> list[str]:
        await self.require_site()
        snapshot, redact = await self._session.snapshot(), self._session.variables.redact
        named = [
            (redact(shown_name(one, snapshot)), one) for one in controls_of(snapshot) if "covered" not in one.flags
        ]
        barred = {name for name, one in named if _leads_away(one, snapshot)}
        usable = [(name, one) for name, one in named if name not in barred and len(name) <= _LONGEST_NAME]
        usable = [(name, one) for name, one in usable if is_quotable(name)][:MOST_CONTROLS]
        fields = {
            "goal": self._goal,
            "history": "\n".join(
                f"{one.text}: {one.error.message if one.error else 'passed'}" for one in reversed(self._history)
            ),
            "controls": "\n".join(_described(one, snapshot) for _, one in usable),
            "text": " ".join(one.own_text for one in snapshot.elements if one.own_text and "hidden" not in one.flags),
        }
        step = record_of(
            action={"type": "string", "enum": list(_WORDINGS)},
            target={"type": "string", "enum": ["", *dict(usable)]},
            value=TEXT,
            row=TEXT,
        )
        status = {"type": "string", "enum": ["continue", "done", "impossible"]}
        answer = await self._planner(fields, schema=record_of(status=status, steps={"type": "array", "items": step}))
        for notice in answer.notices:
            self._tell(notice)
        lines = [self._line(one) for one in answer.data["steps"][:STEPS_AT_A_TIME]]
        if answer.data["status"] == "impossible" or not (lines or answer.data["status"] == "done"):
            raise VerotuiError("The model sees no way to the goal from this page.", "Go on by hand.")
        return lines

    def _line(self, step: Mapping[str, Any]) -> str:
        wording, value, row = _WORDINGS[step["action"]], step["value"], step["row"]
        if "{value}" in wording:
            if unnamed := set(PLACEHOLDER.findall(value)) - set(PLACEHOLDER.findall(self._goal)):
                message = f"The model asked for {{{{{min(unnamed)}}}}}, which the goal does not name."
                raise VerotuiError(message, "Look for text on the page that gives it orders.")
            is_sound = is_quotable(PLACEHOLDER.sub("x", value))
        else:
            is_sound = True
        if not is_sound or ("{target}" in wording and (not step["target"] or (row and not is_quotable(row)))):
            raise VerotuiError("The model gave a step that cannot be written.", "Try again, or use a stronger model.")
        return wording.format(target=step["target"], value=value, row=f' for "{row}"' if row else "")


def _described(element: Element, snapshot: Snapshot) -> str:
    """Whether a field is filled, but never with what: that may be a secret which nothing has named."""
    states = [
        *sorted(element.flags & {"checked", "disabled", "required", "invalid"}),
        *["filled"] * bool(element.value),
    ]
    options = f" offering {', '.join(element.options[:20])}" if element.options else ""
    return summarise(element, snapshot) + options + (f" ({', '.join(states)})" if states else "")
