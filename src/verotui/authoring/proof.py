"""Whether steps that passed prove their criterion. Passing is not enough: a step may have checked nothing."""

import re
from collections.abc import Sequence

from verotui.knowledge.criteria import QUOTED, CriterionStep
from verotui.knowledge.scenarios import asserts
from verotui.knowledge.wording import wording_of
from verotui.language.grammar.reader import is_guess, read
from verotui.model.errors import StepFailure
from verotui.model.results import StepResult
from verotui.model.text import find_words, numbers_in
from verotui.project.actions import calling_in
from verotui.vero.program import Program

_REFUSAL = re.compile(
    r"\b(wrong|invalid|incorrect|errors?|fail\w*|denied|refus\w+|reject\w*|forbidden|required|missing|unknown|"
    r"cannot|unable|not|no|never|without|empty|blank|expired|locked)\b|n't\b",
    re.IGNORECASE,
)
_MAY_REFUSE = re.compile(r"\b(only|must|requires?|needs?|limit\w*|at (least|most)|too|unless|warn\w*|remov\w+)\b", re.I)


class Unproved(Exception):
    """The criterion stays a draft, for this reason."""


def require_readable(steps: Sequence[CriterionStep], actions: Program) -> None:
    """Before any of them acts on the application."""
    for step in steps:
        try:
            # Only an action may be a guess at a button: "I am logged in" must not click "Log in".
            is_clear = calling_in(step.text, actions) or not is_guess(read(step.text)) or step.role == "action"
        except StepFailure:
            is_clear = False
        if not is_clear:
            raise Unproved(f"This step is not understood: {step.text}. Say what to do or to see on the page.")


def require_ending(steps: Sequence[CriterionStep]) -> None:
    if not any(step.role == "check" for step in steps):
        raise Unproved('It checks nothing. End it with a step such as: Then I see "Saved".')
    if steps[-1].role != "check":
        raise Unproved(f"Nothing is checked after its last step: {steps[-1].text}.")


def require_passed(result: StepResult, role: str, actions: Program) -> None:
    if result.error:
        step, error = result.text.rstrip("."), result.error
        raise Unproved(f"This step failed: {step}. {error.with_advice}")
    if result.suggestion:
        raise Unproved(f"The element of this step is a language model's guess: {result.text}.")
    if role == "check" and not asserts(result.statements, actions):
        raise Unproved(f"This step should check something, but holds no assertion: {result.text}.")


def require_relevant(criterion: str, steps: Sequence[str], checked: Sequence[str], first_page: str) -> None:
    """For a model's steps. `checked` are the texts that were verified after the last action."""
    if not checked:
        raise Unproved("The model's steps end without a check.")
    done, terms = "\n".join(steps), set(wording_of(criterion).terms)
    named = [found[0][1:-1] for found in QUOTED.finditer(criterion)]
    if unused := [text for text in named if text.strip() and not find_words(text, done, any_case=True)]:
        raise Unproved(f'The criterion names "{unused[0]}", which no step of the model uses.')
    amounts = re.findall(r"[$€£¥] ?\d[\d.,]*\d|[$€£¥] ?\d", criterion)
    if unused := [amount for amount in amounts if numbers_in(amount)[0] not in numbers_in(done)]:
        raise Unproved(f"The criterion names {unused[0]}, which no step of the model uses.")
    has_acted = len(steps) > len(checked)
    # Words such as "Products" stand on every page, whatever the steps did.
    telling = [text for text in checked if not (has_acted and find_words(text, first_page))]
    spoken_of = " ".join(found[0] for found in QUOTED.finditer(done))
    if not telling or terms.isdisjoint(wording_of(spoken_of).terms):
        raise Unproved(f'The model only checked "{checked[-1]}", which says nothing about the criterion.')
    refusals = [text for text in checked if _REFUSAL.search(text)]
    if refusals and not (_REFUSAL.search(criterion) or _MAY_REFUSE.search(criterion)):
        raise Unproved(f'The model checked for "{refusals[0]}", a refusal, but the criterion expects none.')
