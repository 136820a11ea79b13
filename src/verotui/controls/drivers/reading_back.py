"""What the drivers share in reading an effect back: keeping the check for the replay, and reporting a loss."""

import re
from dataclasses import replace

from verotui.browser.effects import Loss
from verotui.controls.step import Step
from verotui.model import statements as st
from verotui.model.errors import StepFailure
from verotui.model.selectors import Selector

_TRYING = re.compile(r"(?i)((given|when|then|and|now|please|i|we|the|user),? )*(try|tries|attempts?)\b")


def is_a_try(step: Step) -> bool:
    """ "Try to type 500" does not expect the page to take it."""
    return bool(_TRYING.match(step.line))


def lose(step: Step, field: Selector, failure: StepFailure) -> None:
    """Fails the step as it ends or acts again, unless a check of the field or of an error comes first."""
    if not is_a_try(step):
        step.performer.effects.loss = Loss(step.performer.locate(field), failure)


def note_kept(step: Step, *, portable: bool) -> None:
    """Has the last input saved with its read-back. What was only tried may be refused another time."""
    place, given = next((at, one) for at, one in [*enumerate(step.statements)][::-1] if isinstance(one, st.Input))
    if not is_a_try(step):
        step.statements[place] = replace(given, read_back="portable" if portable else "extended")


async def keep_if_true(step: Step, check: st.Check, seconds: float = 0) -> bool:
    """For an effect that the step has seen, so that a replay must see it too."""
    holds = not step.tabs.dialogs.held and (await step.performer.decide(check, seconds)).holds
    step.statements += [check] * holds
    return holds
