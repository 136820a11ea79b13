"""How things go wrong. A failed step is a result; a `VerotuiError` means that we cannot go on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from verotui.model.evidence import Evidence


class VerotuiError(Exception):
    """Shown to the user as its message and its advice, never as a traceback."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.advice = advice

    @property
    def with_advice(self) -> str:
        return f"{self.message} {self.advice}".strip()


class ErrorKind(StrEnum):
    NOT_UNDERSTOOD = "not_understood"
    NOT_FOUND = "not_found"
    AMBIGUOUS = "ambiguous"
    UNSURE = "unsure"
    UNKNOWN_CONTROL = "unknown_control"
    COVERED = "covered"
    DISABLED = "disabled"
    READ_ONLY = "read_only"
    NO_EFFECT = "no_effect"
    BAD_VALUE = "bad_value"
    ASSERTION = "assertion"
    MISSING_VARIABLE = "missing_variable"
    NAVIGATION = "navigation"
    DIALOG = "dialog"
    TIMEOUT = "timeout"
    BROWSER = "browser"
    INTERNAL = "internal"


@dataclass(frozen=True)
class StepError:
    """What happened and what to try, in the tester's words."""

    kind: ErrorKind
    message: str
    advice: str = ""
    expected: str | None = None
    actual: str | None = None
    candidates: tuple[str, ...] = ()
    evidence: Evidence | None = field(default=None, compare=False, repr=False)

    @property
    def with_advice(self) -> str:
        return f"{self.message} {self.advice}".strip()

    def redacted(self, redact: Callable[[str], str]) -> "StepError":
        expected, actual = (text and redact(text) for text in (self.expected, self.actual))
        candidates = tuple(map(redact, self.candidates))
        message, advice = redact(self.message), redact(self.advice)
        return StepError(self.kind, message, advice, expected, actual, candidates, self.evidence)


class StepFailure(Exception):
    """Carries a `StepError` up to the loop, which turns it into the step's result."""

    def __init__(
        self,
        kind: ErrorKind,
        message: str,
        advice: str = "",
        *,
        expected: str | None = None,
        actual: str | None = None,
        candidates: tuple[str, ...] = (),
    ) -> None:
        super().__init__(message)
        self.error = StepError(kind, message, advice, expected, actual, candidates)
