"""One line of English, from its words to its result. A failure is a result, never an exception."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from playwright.async_api import Error

from verotui.browser.dialogs import DialogOpened
from verotui.browser.effects import is_leaving
from verotui.browser.failures import explain
from verotui.controls import interpreter
from verotui.controls.claims.slots import check_around_a_slot
from verotui.controls.directives import follow
from verotui.controls.drivers.inventing import invent
from verotui.controls.step import Step
from verotui.language.grammar.reader import read
from verotui.language.inventing import invention_in
from verotui.language.masking import Secret, secrets_in
from verotui.model.descriptions import Text
from verotui.model.errors import ErrorKind, StepError, StepFailure, VerotuiError
from verotui.model.intents import Claim, Keys, Visit
from verotui.model.results import StepResult
from verotui.model.selectors import Selector
from verotui.model.statements import Open
from verotui.page.kinds import is_control
from verotui.project.actions import calling_in, shared_program
from verotui.session.accounts import account_of
from verotui.session.discretion import concealed, move_typed_secrets
from verotui.variables import Variables
from verotui.vero.program import Program
from verotui.vero.tree import find
from verotui.vero.writer import write_selector

OwnAction = Callable[[Step], Awaitable[bool]]
"""Runs the step if it names one of the project's actions, which win over every built-in reading."""


def without_secrets(line: str, variables: Variables, find_secrets: Callable[[str], list[Text]] = secrets_in) -> str:
    """Moves each literal that the words call a secret to the secrets file, and puts its name in the line."""
    for text in reversed(find_secrets(line)):
        name = variables.keep_secret(text.text, text.kind if isinstance(text, Secret) else "password")
        line = f"{line[: text.span[0]]}{{{{{name}}}}}{line[text.span[1] :]}"
    return variables.with_names(line)


async def run(step: Step, index: int, variables: Variables, own_action: OwnAction, following: str | None) -> StepResult:
    started, url_before = time.perf_counter(), step.tabs.page.url
    secrets = variables.secrets
    secrets.line = step.line
    secrets.note_address(url_before)
    error = await _failure_of(step, own_action, following)
    move_typed_secrets(step, error)
    secrets.note_public(line := step.values.rewritten(step.line))
    secrets.note_address(step.tabs.page.url)
    secrets.line = ""
    used = [choice.selector for choice in step.choices if choice.selector] or _selectors_run(step)
    result = StepResult(
        index,
        line,
        error.redacted(variables.redact) if error else None,
        tuple(step.statements),
        step.recorded,
        step.choices,
        variables.redact(write_selector(used[-1])) if used and not error else None,
        0.0 if error else round(step.confidence, 2),
        (time.perf_counter() - started) * 1000,
        url_before,
        step.tabs.page.url,
        tuple(map(variables.redact, step.warnings)),
        understood=tuple(map(variables.redact, account_of(step) if step.done or not error else ())),
    )
    return concealed(result, variables, step.settings.base_url)


def names_sought(step: Step) -> list[str]:
    """The names by which the step's last search may have meant its element, the likeliest first."""
    options = step.searches[-1].phrase.options if step.searches else ()
    return list(dict.fromkeys(option.name for option in options if option.name))


def opens_a_page(line: str, actions: Program) -> bool:
    """Whether steps that begin with this one need no page to begin on."""
    try:
        if calling := calling_in(line, actions):
            return any(isinstance(first, Open) and not first.new_tab for first in calling.call.action.body[:1])
        return not invention_in(line) and isinstance(read(line)[0].intent, Visit)
    except StepFailure:
        return False


async def _failure_of(step: Step, own_action: OwnAction, following: str | None) -> StepError | None:
    effects = step.performer.effects
    earlier = effects.loss
    try:
        await leave_blank_page(step)
        if not (await own_action(step) or await follow(step) or await invent(step) or await check_around_a_slot(step)):
            await interpreter.run_line(step)
        is_new = effects.loss is not earlier or (step.statements and all(map(is_leaving, step.statements)))
        if effects.loss and is_new and _may_be_checked_next(step, following):
            step.warnings.append(f"{effects.loss.failure.error.message} The next step must check that, or an error.")
        else:
            effects.require_no_loss()
    except StepFailure as failure:
        # A check that failed may be reworded, and the loss is then still to be accounted for.
        effects.loss = earlier if effects.loss is earlier else None
        return failure.error
    except Error as error:
        return explain(error).error
    except VerotuiError as error:
        return StepError(ErrorKind.INTERNAL, error.message, error.advice)
    except Exception as error:  # A fault of ours fails one step, and must not take the tester's work with it.
        logging.getLogger(__name__).debug("A step failed unexpectedly", exc_info=True)
        message = f"verotui itself failed on this step: {type(error).__name__}: {error}"
        return StepError(ErrorKind.INTERNAL, message, "Try other words, and please report this.")
    return None


def _may_be_checked_next(step: Step, following: str | None) -> bool:
    """With the next line unknown, only a step that did nothing but leave the field is taken to test a limit."""
    if following is None:
        return bool(step.statements) and all(map(is_leaving, step.statements))
    try:
        intents = [reading.intent for reading in read(following)] if following else []
    except StepFailure:
        return False
    return any(isinstance(one, Claim) or (isinstance(one, Keys) and one.key == "Tab") for one in intents)


async def leave_blank_page(step: Step) -> None:
    """Steps that begin with no address begin at the base URL."""
    base_url = step.settings.base_url
    if not base_url or [page.url for page in step.tabs.all] != ["about:blank"]:
        return
    if opens_a_page(step.line, shared_program(step.settings.scenarios)):
        return
    with suppress(DialogOpened):
        if not any(one.own_text or is_control(one) for one in (await step.look()).elements):
            await step.do(Open(base_url))


def _selectors_run(step: Step) -> list[Selector]:
    return list(find(step.statements, Selector))
