"""Turns a failed step into a cause, the evidence for it, and what to try."""

from dataclasses import dataclass

from verotui.model.errors import ErrorKind
from verotui.model.results import StepResult


@dataclass(frozen=True)
class Diagnosis:
    headline: str
    cause: str
    evidence: tuple[str, ...] = ()
    fixes: tuple[str, ...] = ()


# The headline of each kind, and what to try when the step itself has no advice.
_KINDS = {
    ErrorKind.NOT_UNDERSTOOD: ("The step was not understood", "Start with a verb, such as Click, Type or Verify."),
    ErrorKind.NOT_FOUND: ("Nothing on the page fits", "Use the words that the page shows."),
    ErrorKind.AMBIGUOUS: ("Several elements fit", "Name the row or the section in the step."),
    ErrorKind.COVERED: ("Something is in the way", "Add a step that closes it first."),
    ErrorKind.DISABLED: ("The element is disabled", "Check that the earlier steps gave the form all it needs."),
    ErrorKind.READ_ONLY: ("The field is read-only", "Look for an Edit button or a picker that sets it."),
    ErrorKind.NO_EFFECT: ("The page did not take it", "Check whether the field has a format or a length limit."),
    ErrorKind.BAD_VALUE: ("The value does not fit", "Use a value that the control offers."),
    ErrorKind.ASSERTION: ("The check did not hold", "If the page is right, change what the step expects."),
    ErrorKind.MISSING_VARIABLE: ("A variable has no value", "Set it in the environment or in .env."),
    ErrorKind.NAVIGATION: ("The page did not open", "Check the address, and that the application is running."),
    ErrorKind.DIALOG: ("A dialog needs an answer", "Add a step that accepts or dismisses it."),
    ErrorKind.TIMEOUT: ("The page took too long", "Allow more time with --timeout."),
    ErrorKind.BROWSER: ("The browser is not available", "Run verotui doctor."),
    ErrorKind.INTERNAL: ("verotui itself went wrong", "Try other words, and please report this."),
}


def explain(result: StepResult) -> Diagnosis | None:
    """None for a step that passed."""
    error = result.error
    if error is None:
        return None
    headline, usual_fix = _KINDS[error.kind]
    evidence = []
    if error.expected is not None and not (error.expected and error.expected in error.message):
        evidence.append(f"Expected: {error.expected}")
    if error.actual is not None and not (error.actual and error.actual in error.message):
        evidence.append(f"Found: {error.actual}")
    evidence += error.candidates
    if result.url_after and result.url_before not in ("", "about:blank", result.url_after):
        evidence.append(f"The page changed during the step, to {result.url_after}")
    return Diagnosis(headline, error.message, (*evidence, *result.warnings), (error.advice or usual_fix,))
