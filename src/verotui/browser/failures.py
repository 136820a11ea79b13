"""Playwright's errors, in the tester's words."""

import asyncio
import builtins
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Error, TimeoutError

from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.evidence import DETACHED, HIDDEN, NO_OPTION

# What the call log says, and what that means. The last match in the log is what the action was waiting for.
WAITS = {
    "element is not enabled": (ErrorKind.DISABLED, "The element is disabled.", "Do what enables it first."),
    "element is not editable": (ErrorKind.READ_ONLY, "The field is read-only.", "Do what unlocks it first."),
    "element is not visible": (ErrorKind.NOT_FOUND, HIDDEN, "Open what holds it first."),
    "did not find some options": (ErrorKind.NOT_FOUND, NO_OPTION, "Check the option's text."),
    "option being selected is not enabled": (ErrorKind.DISABLED, "That option is disabled.", "Choose another."),
    "element is not stable": (ErrorKind.TIMEOUT, "The element never stopped moving.", "Raise the timeout."),
    "detached from the DOM": (ErrorKind.TIMEOUT, DETACHED, "Wait for the page to finish drawing first."),
    "outside of the viewport": (ErrorKind.NOT_FOUND, "The element is off the page.", "Open what holds it first."),
}
STATE_KEPT = "did not change its state"
# By a part of the browser's error code.
NETWORK = {
    "CERT": "Trust its certificate, or accept any with --insecure.",
    "AUTH_CREDENTIALS": "It asks for an HTTP user name and password. Set http_credentials in an environment.",
}

# A page that answers nothing for this long is stuck in a script. Playwright would wait for ever.
FROZEN_SECONDS = 15.0


@asynccontextmanager
async def unless_frozen(allowed_seconds: float = 0) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(allowed_seconds + FROZEN_SECONDS) as limit:
            yield
    except builtins.TimeoutError as error:
        if not limit.expired():
            raise
        advice = "One of its scripts never ends. Replay from the start, and report this to its developers."
        raise StepFailure(ErrorKind.TIMEOUT, "The page has stopped responding.", advice) from error


def explain(error: Error) -> StepFailure:
    report = error.message
    headline = re.sub(r"^\w+\.\w+: (Error: )?", "", report.splitlines()[0] if report else "")
    if several := re.search(r"strict mode violation.*? resolved to (\d+) elements", report, re.DOTALL):
        message = f"The selector matches {several[1]} elements."
        return StepFailure(ErrorKind.AMBIGUOUS, message, "Narrow it to one, or record the step again.")
    if network := re.search(r"(net::ERR_\w+|NS_ERROR_\w+)(?: at (\S+))?", report):
        advice = next((words for code, words in NETWORK.items() if code in network[1]), "Is the site running?")
        return StepFailure(ErrorKind.NAVIGATION, f"Could not open {network[2] or 'the page'}: {network[1]}.", advice)
    if re.search(r"has been closed|crashed|Connection closed", headline):
        return StepFailure(ErrorKind.BROWSER, "The browser closed or crashed.", "Replay from the start.")
    if not isinstance(error, TimeoutError):
        kind = ErrorKind.NO_EFFECT if STATE_KEPT in headline else ErrorKind.BAD_VALUE
        return StepFailure(kind, f"The browser refused: {headline}", "Check that the step suits this element.")
    if covers := re.findall(r"- (<.*?>).* intercepts pointer events", report):
        return StepFailure(ErrorKind.COVERED, f"The element is behind {covers[-1][:120]}.", "Close that first.")
    if waits := [phrase for phrase in WAITS if phrase in report]:
        return StepFailure(*WAITS[max(waits, key=report.rfind)])
    if "navigating to" in report or "waiting for navigation" in report:
        return StepFailure(ErrorKind.TIMEOUT, "The page did not load in time.", "Is the site responding?")
    if "waiting for" in report and "resolved to" not in report and "waiting for event" not in report:
        return StepFailure(ErrorKind.NOT_FOUND, "No element matches the selector.", "Has the page changed?")
    return StepFailure(ErrorKind.TIMEOUT, headline, "Raise the timeout if the site is slow.")
