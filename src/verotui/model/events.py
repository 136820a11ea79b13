"""Past-tense facts that a session tells its front ends."""

from dataclasses import dataclass
from typing import TypeAlias

from verotui.model.results import StepResult


@dataclass(frozen=True)
class StepStarted:
    index: int
    text: str
    """Safe to show: words that look like a password are masked until the step has run."""


@dataclass(frozen=True)
class StepCompleted:
    result: StepResult


@dataclass(frozen=True)
class Noticed:
    """Something worth a line in the log that is no step's result."""

    message: str


Event: TypeAlias = StepStarted | StepCompleted | Noticed
