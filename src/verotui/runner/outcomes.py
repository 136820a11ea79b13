"""What became of a case, and the interface through which a run tells its reporters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from verotui.diagnosis.explain import Diagnosis, diagnose
from verotui.model.errors import StepError
from verotui.model.events import Event
from verotui.model.results import Heal
from verotui.project.saving import SavePlan
from verotui.runner.cases import Case

Status = Literal["passed", "healed", "failed", "flaky", "incomplete", "skipped", "unfinished"]
STATUSES: tuple[Status, ...] = ("passed", "healed", "failed", "flaky", "incomplete", "skipped", "unfinished")


@dataclass(frozen=True, slots=True)
class StepLine:
    """All that a report needs of a step. A `StepResult` holds snapshots, which a long run cannot keep."""

    text: str
    passed: bool
    duration_ms: float


@dataclass(frozen=True)
class Failure:
    step: str
    error: StepError
    place: str
    """`file:line:column`."""
    is_stuck: bool = False
    """The console would have asked about it."""

    @property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.step, self.error, is_vero=self.place.rsplit(":", 2)[0].endswith(".vero"))

    def __str__(self) -> str:
        candidates = [f"- {candidate}" for candidate in self.error.candidates]
        found = self.diagnosis
        lines = [f"{self.place}: {self.step}", self.error.message, *candidates, found.summary, *found.fixes]
        lines += [f"{found.edit.description} {found.edit.line}"] if found.edit else []
        return "\n".join(filter(None, lines))


@dataclass
class Outcome:
    case: Case
    status: Status = "passed"
    duration_ms: float = 0.0
    steps: list[StepLine] = field(default_factory=list)
    """Of the last attempt."""
    failures: list[Failure] = field(default_factory=list)
    """One for each attempt that failed."""
    heals: list[Heal] = field(default_factory=list)
    """Of the last attempt."""
    screenshots: list[tuple[str, Path]] = field(default_factory=list)
    traces: list[Path] = field(default_factory=list)
    videos: list[Path] = field(default_factory=list)
    reason: str = ""
    """Why it was skipped, is incomplete, or did not finish."""


def tally(outcomes: Sequence[Outcome]) -> dict[Status, int]:
    return {status: sum(outcome.status == status for outcome in outcomes) for status in STATUSES}


def summary(outcomes: Sequence[Outcome]) -> str:
    return ", ".join(f"{count} {status}" for status, count in tally(outcomes).items() if count) or "Nothing ran"


class Reporter:
    """Says nothing. With several workers, the events of different cases interleave."""

    def started(self, case: Case, attempt: int) -> None: ...

    def event(self, case: Case | None, event: Event) -> None: ...

    def finished(self, outcome: Outcome) -> None: ...

    def saved(self, plan: SavePlan) -> None: ...

    def ended(self, outcomes: Sequence[Outcome], seconds: float) -> None: ...
