"""What the evaluator answers, and how a check that failed is told."""

from collections.abc import Mapping
from dataclasses import dataclass

from verotui.model.errors import ErrorKind, StepFailure

ADVICE = "If the page is right, change what the step expects."
VERBS = {
    "is": "be",
    "shows": "show",
    "contains": "contain",
    "starts": "start with",
    "ends": "end with",
    "equals": "be",
    "includes": "contain",
    "matches": "match",
    "says": "say",
}
_SUBJECTS = {"url": "the URL", "title": "the title", "name": "the page", "dialog": "the dialog"}
_ORDERS = {
    "before": "the first to come before the second",
    "above": "the first to stand above the second",
    "on": "the first to lie on the second",
}
_ORDERS |= {order: f"{order} order" for order in ("ascending", "descending")}


@dataclass(frozen=True)
class Verdict:
    holds: bool
    actual: str
    advice: str | None = None
    is_undecided: bool = False
    """The check could be neither confirmed nor refuted, as when its subject is not there."""
    matched: str | None = None
    """The text that bore the check out."""
    whole: str | None = None
    """All that Vero's own checks would read of the subject."""
    is_native: bool = False
    """Whether they would read it at all."""
    messages: tuple[str, ...] = ()
    """What the page says in place of an expected message."""

    def failure(self, expected: str, otherwise: str = "nothing like it") -> StepFailure:
        return mismatch(expected, self.actual or otherwise, self.advice or ADVICE)


def mismatch(expected: str, actual: str, advice: str = ADVICE) -> StepFailure:
    message = f"Expected {expected}, but found {actual}."
    return StepFailure(ErrorKind.ASSERTION, message, advice, expected=expected, actual=actual)


def expectation(parts: Mapping[str, object]) -> str:
    """A check's data in words."""
    no, test, read = "not " * bool(parts.get("negated")), str(parts.get("test", "")), parts.get("read")
    words = f'"{parts["expected"]}"' if "expected" in parts else ""
    if kind := parts.get("find"):
        thing = "" if kind in ("words", "text", "item") else f"{'an' if str(kind)[0] in 'aeiou' else 'a'} {kind}"
        return f"{no}to see {' '.join(filter(None, (thing, words)))}{' in each' * (parts.get('within') == 'each')}"
    if "state" in parts:
        return f"it {no}to be {parts['state']}"
    if read == "column":
        return f"it in the column {words}"
    if read == "count":
        return f"a count of {'' if test in ('=', 'equals') else test + ' '}{parts['expected']}"
    if test in _ORDERS:
        return _ORDERS[test]
    if test not in VERBS:
        return f"a number {test} {parts['expected']}"
    if read in ("text", "value") and test in ("is", "equals") and not no:
        return f"the {read} {words}"
    subject = _SUBJECTS.get(str(read)) or parts.get("attribute") or f"the {read}"
    return f"{subject} {no}to {VERBS[test]} {words}"
