"""Tells a step that a tester could help from one that has simply failed."""

from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.language.words import words_of
from verotui.model.clauses import quotations
from verotui.model.errors import ErrorKind, StepError
from verotui.page.texts import showing

# A check whose plan scores less has found only something like its subject.
HAS_ITS_SUBJECT = 0.78
_UNKNOWN = (ErrorKind.NOT_FOUND, ErrorKind.UNSURE, ErrorKind.NOT_UNDERSTOOD)


def is_stuck(step: Step, error: StepError) -> bool:
    if error.kind is ErrorKind.AMBIGUOUS:
        return not (step.searches and step.searches[-1].is_close_call)  # That has been put to the tester already.
    return error.kind in _UNKNOWN or (error.kind is ErrorKind.ASSERTION and step.lacks_its_subject)


def should_ask(step: Step, sight: Sight, plan: Plan, error: StepError) -> bool:
    """Whether to stop waiting. Quoted words that the page lacks make a check false, and so does a denied thing."""
    if not (step.is_hurried and sight.thorough):
        return False
    quoted = (step.line[start:end] for start, end in quotations(step.line))
    step.lacks_its_subject = (
        (plan.score < HAS_ITS_SUBJECT or _has_read_its_own_name(plan, error))
        and not plan.veto
        and all(showing(sight.snapshot, words, any_case=True) for words in quoted)
    )
    return error.kind is not ErrorKind.AMBIGUOUS and is_stuck(step, error)


def _has_read_its_own_name(plan: Plan, error: StepError) -> bool:
    """As when "The issue is closed" finds only a link that says Issues."""
    found = set(words_of(error.actual or "").stems)
    return bool(found and plan.search and found <= set(words_of(plan.search.phrase.text).stems))
