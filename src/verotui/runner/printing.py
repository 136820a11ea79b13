"""What a run prints as it goes: readable lines, or JSON Lines."""

import json
from collections.abc import Callable, Sequence

import click

from verotui.display import printable
from verotui.language.masking import mask
from verotui.model.events import Event, Noticed, StepCompleted
from verotui.model.results import StepResult
from verotui.project.saving import SavePlan
from verotui.runner.cases import Case
from verotui.runner.events import Events
from verotui.runner.outcomes import Outcome, Reporter, summary

LONGEST_DETAIL = 100
_COLOURS = {"passed": "green", "healed": "cyan", "failed": "red", "flaky": "yellow", "skipped": "bright_black"}
_COLOURS |= {"unfinished": "red", "incomplete": "yellow"}


class JsonLines(Events):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__(lambda kind, data: write(json.dumps({"type": kind, "data": data}, default=str)))


class Readable(Reporter):
    """Unless it is verbose, a scenario that passes gets one line, and whatever it has warned of or logged."""

    def __init__(
        self, write: Callable[[str], None], total: int, side_by_side: bool = False, *, is_verbose: bool = True
    ) -> None:
        """With `side_by_side`, cases overlap, so each is printed whole when it has finished."""
        self._write, self._total, self._is_verbose = write, total, is_verbose
        self._waits = side_by_side or not is_verbose
        self._waiting: dict[Case, list[tuple[str, bool]]] = {}
        self._done = 0

    def _say(self, case: Case | None, line: str, *, matters: bool = False) -> None:
        if case and self._waits:
            self._waiting.setdefault(case, []).append((line, matters))
        else:
            self._write(line)

    def started(self, case: Case, attempt: int) -> None:
        self._say(case, click.style(printable(case.full_label) + f" (retry {attempt})" * bool(attempt), bold=True))

    def event(self, case: Case | None, event: Event) -> None:
        if isinstance(event, StepCompleted):
            for line in _step_lines(event.result):
                self._say(case, line, matters=bool(event.result.warnings or event.result.heals))
        elif isinstance(event, Noticed):
            self._say(case, f"  · {printable(event.message)}", matters=True)

    def finished(self, outcome: Outcome) -> None:
        self._done += 1
        is_whole = self._is_verbose or bool(outcome.failures)
        for line in (line for line, matters in self._waiting.pop(outcome.case, ()) if matters or is_whole):
            self._write(line)
        status = click.style(outcome.status, fg=_COLOURS[outcome.status])
        detail = f"({printable(outcome.reason)})" if outcome.reason else f"in {outcome.duration_ms / 1000:.1f} s"
        self._write(
            f"[{self._done}/{self._total}] {printable(outcome.case.label)}: {status} {detail}" + "\n" * is_whole
        )

    def saved(self, plan: SavePlan) -> None:
        self._write(f"  {'Replaced' if plan.replaces else 'Saved'} {plan.scenario} in {plan.path}")
        for warning in plan.warnings:
            self._write(click.style(f"  ! {printable(warning)}", fg="yellow"))

    def ended(self, outcomes: Sequence[Outcome], seconds: float) -> None:
        for outcome in outcomes:
            files = [path for _, path in outcome.screenshots[-1:] if outcome.failures] + outcome.traces + outcome.videos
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
    used = "; ".join(result.understood) if result.understood and result.success else used
    used = used if len(used) <= LONGEST_DETAIL else used[: LONGEST_DETAIL - 1] + "…"
    detail = click.style(printable(f"{used}  {result.duration_ms:.0f} ms".strip()), dim=True)
    notes = [f"! {warning}" for warning in result.warnings]
    for heal in result.heals:
        notes += [f"healed from {heal.old} ({heal.was})", f"         to {heal.new} ({heal.now})"]
    mark = click.style("~", fg="cyan") if result.heals and result.success else mark
    if error := result.error:
        notes += [error.message, *(f"- {candidate}" for candidate in error.candidates), error.advice]
    # In a replay, the comment above a statement is the English that it was recorded from.
    english = [mask(comment) for statement in result.statements[:1] for comment in statement.comments[-1:]]
    return [
        *(f"  {printable(comment)}" for comment in english),
        f"  {mark} {printable(result.text)}  {detail}",
        *(f"      {printable(note)}" for note in notes if note),
    ]
