"""What a run prints as it goes: readable lines, or JSON Lines."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict

import click

from verotui.model.events import Event, Noticed, StepCompleted, StepStarted
from verotui.model.results import Heal, StepResult
from verotui.project.saving import SavePlan
from verotui.runner.cases import Case
from verotui.runner.outcomes import Outcome, Reporter, summary, tally

LONGEST_SELECTOR = 80
_COLOURS = {"passed": "green", "healed": "cyan", "failed": "red", "flaky": "yellow", "skipped": "bright_black"}
# Page text reaches the terminal, and must not be able to steer it.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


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
            healed=list(map(_heal_data, outcome.heals)),
        )

    def saved(self, plan: SavePlan) -> None:
        files = [change.path for change in plan.changes]
        self._send("saved", None, scenario=plan.scenario, path=plan.path, files=files, warnings=plan.warnings)

    def ended(self, outcomes: Sequence[Outcome], seconds: float) -> None:
        counts = {str(status): count for status, count in tally(outcomes).items()}
        self._send("summary", None, **counts, duration_ms=round(seconds * 1000))


class JsonLines(Events):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__(lambda kind, data: write(json.dumps({"type": kind, "data": data}, default=str)))


class Readable(Reporter):
    """With `side_by_side`, cases overlap, so each is printed whole when it has finished."""

    def __init__(self, write: Callable[[str], None], total: int, side_by_side: bool = False) -> None:
        self._write, self._total, self._side_by_side = write, total, side_by_side
        self._waiting: dict[Case, list[str]] = {}
        self._done = 0

    def _say(self, case: Case | None, line: str) -> None:
        if case and self._side_by_side:
            self._waiting.setdefault(case, []).append(line)
        else:
            self._write(line)

    def started(self, case: Case, attempt: int) -> None:
        self._say(case, click.style(printable(case.full_label) + f" (retry {attempt})" * bool(attempt), bold=True))

    def event(self, case: Case | None, event: Event) -> None:
        if isinstance(event, StepCompleted):
            for line in _step_lines(event.result):
                self._say(case, line)
        elif isinstance(event, Noticed):
            self._say(case, f"  · {printable(event.message)}")

    def finished(self, outcome: Outcome) -> None:
        self._done += 1
        for line in self._waiting.pop(outcome.case, ()):
            self._write(line)
        status = click.style(outcome.status, fg=_COLOURS[outcome.status])
        detail = f"({outcome.reason})" if outcome.reason else f"in {outcome.duration_ms / 1000:.1f} s"
        self._write(f"[{self._done}/{self._total}] {printable(outcome.case.label)}: {status} {detail}\n")

    def saved(self, plan: SavePlan) -> None:
        self._write(f"  {'Replaced' if plan.replaces else 'Saved'} {plan.scenario} in {plan.path}")
        for warning in plan.warnings:
            self._write(click.style(f"  ! {printable(warning)}", fg="yellow"))

    def ended(self, outcomes: Sequence[Outcome], seconds: float) -> None:
        for outcome in outcomes:
            files = [path for _, path in outcome.screenshots[-1:] if outcome.failures] + outcome.traces
            if outcome.failures or files or outcome.heals:
                heading = f"{outcome.status.upper()} {printable(outcome.case.full_label)}"
                self._write(click.style(heading, fg=_COLOURS[outcome.status]))
                lines = printable(str(outcome.failures[-1])).split("\n") if outcome.failures else []
                self._write(
                    "".join(
                        f"  {line}\n" for line in [*lines, *(printable(str(heal)) for heal in outcome.heals), *files]
                    )
                )
        self._write(click.style(f"{summary(outcomes)} in {seconds:.1f} s", bold=True))


def _step_lines(result: StepResult) -> list[str]:
    mark = click.style("✓", fg="green") if result.success else click.style("✗", fg="red")
    used = result.selector_used if result.selector_used and result.selector_used not in result.text else ""
    used = used if len(used) <= LONGEST_SELECTOR else used[: LONGEST_SELECTOR - 1] + "…"
    detail = click.style(printable(f"{used}  {result.duration_ms:.0f} ms".strip()), dim=True)
    notes = [f"! {warning}" for warning in result.warnings]
    for heal in result.heals:
        notes += [f"healed from {heal.old} ({heal.was})", f"         to {heal.new} ({heal.now})"]
    mark = click.style("~", fg="cyan") if result.heals and result.success else mark
    if error := result.error:
        notes += [error.message, *(f"- {candidate}" for candidate in error.candidates), error.advice]
    # In a replay, the comment above a statement is the English that it was recorded from.
    english = [comment for statement in result.statements[:1] for comment in statement.comments[-1:]]
    return [
        *(f"  {printable(comment)}" for comment in english),
        f"  {mark} {printable(result.text)}  {detail}",
        *(f"      {printable(note)}" for note in notes if note),
    ]
