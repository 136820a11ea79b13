"""The events that other programs get, as types and data."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from verotui.model.events import Event, Noticed, StepCompleted, StepStarted
from verotui.model.results import Heal
from verotui.project.saving import SavePlan
from verotui.runner.cases import Case
from verotui.runner.outcomes import Outcome, Reporter, tally


def _heal_data(heal: Heal) -> dict[str, object]:
    field = f"{heal.field.page}.{heal.field.field}"
    return {"field": field, "path": heal.path, "old": heal.old, "new": heal.new, "was": heal.was, "now": heal.now}


class Events(Reporter):
    """Gives each event's type and data. `run --json`, the live API and the MCP server all send these."""

    def __init__(self, send: Callable[[str, dict[str, object]], None]) -> None:
        self._deliver = send

    def _send(self, kind: str, case: Case | None, **data: object) -> None:
        about = {"feature": case.feature, "scenario": case.name, "row": case.row_name or None} if case else {}
        self._deliver(kind, {**data, **about})

    def started(self, case: Case, attempt: int) -> None:
        self._send("scenario_start", case, attempt=attempt + 1)

    def event(self, case: Case | None, event: Event) -> None:
        match event:
            case StepStarted(index):
                # Not its text: only the field that it reaches may show that a value is a password.
                self._send("step_start", case, step_index=index)
            case StepCompleted(result):
                self._send(
                    "step_complete",
                    case,
                    step_index=result.index,
                    step_text=result.text,
                    success=result.success,
                    selector_used=result.selector_used,
                    confidence=round(result.confidence, 3),
                    duration_ms=round(result.duration_ms, 1),
                    error=asdict(result.error) if result.error else None,
                    understood="; ".join(result.understood) or None,
                    warnings=result.warnings,
                    healed=list(map(_heal_data, result.heals)),
                )
            case Noticed(message):
                self._send("notice", case, message=message)

    def finished(self, outcome: Outcome) -> None:
        failure = outcome.failures[-1] if outcome.failures else None
        self._send(
            "scenario_complete",
            outcome.case,
            status=outcome.status,
            duration_ms=round(outcome.duration_ms, 1),
            error=asdict(failure.error) | {"location": failure.place} if failure else None,
            diagnosis=failure.diagnosis.as_data(failure.place) if failure else None,
            screenshots=[path for _, path in outcome.screenshots],
            traces=outcome.traces,
            videos=outcome.videos,
            healed=list(map(_heal_data, outcome.heals)),
        )

    def saved(self, plan: SavePlan) -> None:
        files = [change.path for change in plan.changes]
        self._send("saved", None, scenario=plan.scenario, path=plan.path, files=files, warnings=plan.warnings)

    def ended(self, outcomes: Sequence[Outcome], seconds: float) -> None:
        counts = {str(status): count for status, count in tally(outcomes).items()}
        self._send("summary", None, **counts, duration_ms=round(seconds * 1000))
