"""The causes that are told apart, and the order in which the evidence is weighed."""

from enum import StrEnum
from typing import Literal, NamedTuple

from verotui.model.errors import ErrorKind, StepError
from verotui.model.evidence import DETACHED, HIDDEN, NO_OPTION, Evidence, Exchange

Fault = Literal["test", "application", "environment", "unclear"]


class Cause(StrEnum):
    RENAMED = "renamed"
    REMOVED = "removed"
    AMBIGUOUS = "ambiguous"
    UNSURE = "unsure"
    UNKNOWN_CONTROL = "unknown_control"
    COVERED = "covered"
    DISABLED = "disabled"
    READ_ONLY = "read_only"
    HIDDEN = "hidden"
    DETACHED = "detached"
    SLOW = "slow"
    FORM_REFUSED = "form_refused"
    LOGIN_REDIRECT = "login_redirect"
    HTTP_ERROR = "http_error"
    SCRIPT_ERROR = "script_error"
    UNREACHABLE = "unreachable"
    CHANGED_VALUE = "changed_value"
    NOT_UNDERSTOOD = "not_understood"
    NO_EFFECT = "no_effect"
    BAD_VALUE = "bad_value"
    MISSING_VARIABLE = "missing_variable"
    NAVIGATION = "navigation"
    DIALOG = "dialog"
    BROWSER = "browser"
    INTERNAL = "internal"


class Lore(NamedTuple):
    headline: str
    fault: Fault
    remedy: str
    prevention: str


LORE = {
    Cause.RENAMED: Lore(
        "The element seems to have been renamed",
        "test",
        "Use its new name, if it is the same control.",
        "Give the control a test id.",
    ),
    Cause.REMOVED: Lore(
        "Nothing on the page fits",
        "unclear",
        "Use the words that the page shows.",
        "Verify the page's heading after each navigation.",
    ),
    Cause.AMBIGUOUS: Lore(
        "Several elements fit",
        "test",
        "Name the row or the section in the step.",
        "Name the row wherever a control repeats.",
    ),
    Cause.UNSURE: Lore(
        "verotui is not sure what the step means",
        "test",
        "Choose the element in the console, or use the words that the page shows.",
        "Save the scenario, so that its replay has nothing to guess.",
    ),
    Cause.UNKNOWN_CONTROL: Lore(
        "The control is of an unknown kind",
        "test",
        "Choose the part that gives the value.",
        "Give the control's parts roles and names.",
    ),
    Cause.COVERED: Lore(
        "Something is in the way",
        "test",
        "Add a step that closes it first.",
        'Close banners in BEFORE EACH, with "If ... is visible".',
    ),
    Cause.DISABLED: Lore(
        "The element is disabled",
        "unclear",
        "Check that the earlier steps gave the form all it needs.",
        "Verify that it is enabled first.",
    ),
    Cause.READ_ONLY: Lore(
        "The field is read-only",
        "unclear",
        "Look for an Edit button or a picker that sets it.",
        "Set it as a user would.",
    ),
    Cause.HIDDEN: Lore(
        "The element is there, but hidden",
        "test",
        "Open the menu or tab that holds it first.",
        "Open menus and tabs in steps of their own.",
    ),
    Cause.DETACHED: Lore(
        "The page took the element away",
        "application",
        "Wait for the page to finish drawing first.",
        "Have the page keep its elements when it updates.",
    ),
    Cause.SLOW: Lore(
        "The page took too long",
        "application",
        "Allow more time with --timeout.",
        "Mark the scenario @slow, or speed the page up.",
    ),
    Cause.FORM_REFUSED: Lore(
        "The form refused earlier input",
        "test",
        "Correct the earlier step that gave that value, or add one.",
        "Verify the result straight after sending a form.",
    ),
    Cause.LOGIN_REDIRECT: Lore(
        "The site asked for a login",
        "test",
        "Log in first, or renew the saved login.",
        "Start from a saved login, with --login.",
    ),
    Cause.HTTP_ERROR: Lore(
        "The server answered with an error",
        "application",
        "Look up that request in the server's log.",
        "Check the deployment's health before the run.",
    ),
    Cause.SCRIPT_ERROR: Lore(
        "A script of the page failed",
        "application",
        "Report the error to the page's developers.",
        "Have the application's own tests fail on script errors.",
    ),
    Cause.UNREACHABLE: Lore(
        "The site cannot be reached",
        "environment",
        "Check the address, and that the application is running.",
        "Wait for the application to start before the run.",
    ),
    Cause.CHANGED_VALUE: Lore(
        "The check did not hold",
        "unclear",
        "If the page is right, change what the step expects.",
        "Start each scenario from known data.",
    ),
    Cause.NOT_UNDERSTOOD: Lore(
        "The step was not understood",
        "test",
        "Start with a verb, such as Click, Type or Verify.",
        "Write new steps in the console.",
    ),
    Cause.NO_EFFECT: Lore(
        "The page did not take it",
        "unclear",
        "Check whether the field has a format or a length limit.",
        "Use values within the field's limits.",
    ),
    Cause.BAD_VALUE: Lore(
        "The value does not fit",
        "test",
        "Use a value that the control offers.",
        "Use values within the field's limits.",
    ),
    Cause.MISSING_VARIABLE: Lore(
        "A variable has no value",
        "environment",
        "Set it in the environment or in .env.",
        "Give each environment its variables in verotui.toml.",
    ),
    Cause.NAVIGATION: Lore(
        "The page did not open", "test", "Check the address.", "Set base_url, and use relative addresses."
    ),
    Cause.DIALOG: Lore(
        "A dialog needs an answer",
        "test",
        "Add a step that accepts or dismisses it.",
        "Answer a dialog in the step after the one that opens it.",
    ),
    Cause.BROWSER: Lore(
        "The browser is not available",
        "environment",
        "Run verotui doctor.",
        "Give the browser more memory, or use fewer workers.",
    ),
    Cause.INTERNAL: Lore(
        "verotui itself went wrong", "unclear", "Try other words, and please report this.", "Keep verotui up to date."
    ),
}

# What a page in the wrong state leads to. The other kinds explain themselves.
_SYMPTOMS = (ErrorKind.NOT_FOUND, ErrorKind.ASSERTION, ErrorKind.TIMEOUT, ErrorKind.DISABLED)


def telling_requests(seen: Evidence) -> list[Exchange]:
    """A missing picture, or a third party's failure, seldom stops a step."""
    return [
        one for one in seen.failed_requests if one.is_own and one.resource in ("document", "xhr", "fetch", "script")
    ]


def cause_of(error: StepError) -> tuple[Cause, str]:
    """With the fact that decided it. What happened first outranks what it led to."""
    seen = error.evidence or Evidence()
    if error.kind is ErrorKind.NAVIGATION and error.message.startswith("Could not open"):
        answered = next((one for one in telling_requests(seen) if one.status), None)
        return (Cause.HTTP_ERROR, str(answered)) if answered else (Cause.UNREACHABLE, "")
    if error.kind not in _SYMPTOMS:
        return Cause(error.kind.value), ""
    return _of_the_page(error, seen) or _of_the_element(error, seen) or _of_the_background(seen) or _plain(error, seen)


def _of_the_page(error: StepError, seen: Evidence) -> tuple[Cause, str] | None:
    requests = telling_requests(seen)
    if seen.sent_to_login_from:
        return Cause.LOGIN_REDIRECT, f"{seen.sent_to_login_from} led to {seen.url}, which asks for a password."
    if ":save-login" in error.advice:
        return Cause.LOGIN_REDIRECT, ""
    broken = [one for one in requests if one.status >= 500 or not one.status]
    if seen.validation_messages and not broken and not (seen.is_concealed and seen.opener):
        return (
            Cause.FORM_REFUSED,
            f"The form says: {'; '.join(one.rstrip('.') for one in seen.validation_messages[:3])}.",
        )
    if page := next((one for one in requests if one.resource == "document"), None):
        return Cause.HTTP_ERROR if page.status else Cause.UNREACHABLE, str(page)
    return None


def _of_the_element(error: StepError, seen: Evidence) -> tuple[Cause, str] | None:
    if error.message.startswith(DETACHED):
        return Cause.DETACHED, ""
    if error.message.startswith(NO_OPTION):
        return None
    # A check that has read its subject's value has found it, whatever else of that name is hidden.
    if seen.opener and not (
        error.kind is ErrorKind.ASSERTION
        and not (error.expected or "to see").startswith("to see")
        and (error.actual or "").startswith('"')
    ):
        return Cause.HIDDEN, f'"{seen.sought}" is in something closed, which "{seen.opener}" opens.'
    if seen.look_alike and error.kind is ErrorKind.NOT_FOUND:
        return Cause.RENAMED, f'The page has "{seen.look_alike}", and no "{seen.sought}".'
    return None


def _of_the_background(seen: Evidence) -> tuple[Cause, str] | None:
    if requests := telling_requests(seen):
        return Cause.HTTP_ERROR if requests[0].status else Cause.UNREACHABLE, str(requests[0])
    if seen.script_errors:
        return Cause.SCRIPT_ERROR, seen.script_errors[0]
    if waiting := [one for one in seen.pending_requests if one.is_own]:
        return Cause.SLOW, str(waiting[0])
    return (Cause.SLOW, f"The page still shows: {seen.busy_sign}") if seen.busy_sign else None


def _plain(error: StepError, seen: Evidence) -> tuple[Cause, str]:
    if error.kind is ErrorKind.DISABLED:
        return Cause.DISABLED, ""
    if error.message.startswith(NO_OPTION):
        return Cause.BAD_VALUE, ""
    if seen.is_concealed or error.message.startswith(HIDDEN):
        return Cause.HIDDEN, ""
    said = f'The page says "{seen.announcements[0]}".' if seen.announcements else ""
    if error.kind is not ErrorKind.NOT_FOUND:
        return (Cause.SLOW, "") if error.kind is ErrorKind.TIMEOUT else (Cause.CHANGED_VALUE, said)
    if seen.has_vanished:
        return Cause.DETACHED, f'"{seen.sought}" was on this page a step ago, and has been taken out of it.'
    return Cause.REMOVED, said
