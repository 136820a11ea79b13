"""Runs the cases of a sheet, saves those that pass whole, and sorts the rest."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from verotui.display import counted, printable
from verotui.language.directives import bare
from verotui.model.errors import VerotuiError
from verotui.project.sheets.verdicts import write_verdicts
from verotui.project.steplines import StepScenario
from verotui.project.triage import Finding, Triage, Verdict, finding_of
from verotui.runner.batch import until_signalled
from verotui.runner.cases import Case, collect, require_sound, require_variables
from verotui.runner.execution import Runner, RunOptions
from verotui.runner.outcomes import Outcome, Reporter
from verotui.runner.pool import Pool
from verotui.settings import Settings
from verotui.variables import Variables


class _Progress(Reporter):
    def __init__(self, triage: Triage, total: int, write: Callable[[str], None]) -> None:
        self._triage, self._total, self._write, self._done = triage, total, write, 0

    def finished(self, outcome: Outcome) -> None:
        source, found = outcome.case.source, _finding(outcome)
        assert isinstance(source, StepScenario)
        self._triage.keep(source, found)
        self._done += 1
        name = f"{source.case_id} {source.title}".strip()
        self._write(printable(f"[{self._done}/{self._total}] {name}: {found.verdict}"))
        if found.reason:
            self._write(printable(f"    {found.step}{': ' * bool(found.step)}{found.reason}"))


def _finding(outcome: Outcome) -> Finding:
    if problem := outcome.case.problem:
        return Finding(Verdict.NEEDS_A_PERSON, reason=f"{problem} Mend it in the sheet.")
    for failure in outcome.failures:
        return finding_of(failure.step, failure.error, is_stuck=failure.is_stuck)
    return Finding(Verdict.INCOMPLETE if outcome.reason else Verdict.SAVED, reason=outcome.reason)


def import_sheet(
    path: Path,
    settings: Settings,
    columns: Mapping[str, str],
    workers: int,
    write: Callable[[str], None],
    *,
    again: bool,
) -> bool:
    """Whether every case is saved."""
    if path.suffix.lower() == ".vero" or path.is_dir():
        raise VerotuiError(f"{path} is not a sheet or a step file.", "Name one file of test cases.")
    triage = Triage(settings, path)
    triage.columns = columns or triage.columns
    cases = [one for one in collect([path], columns=triage.columns) if not one.skipped_by]
    require_sound(one for one in cases if isinstance(one.source, StepScenario) and not one.source.steps)
    require_variables(cases, Variables(settings))
    by_source: dict[StepScenario, Case] = {one.source: one for one in cases if isinstance(one.source, StepScenario)}
    sources = list(by_source)
    due = [by_source[one] for one in triage.begin(sources, again=again)]
    write(f"{counted(len(cases), 'case')} in {path}; {len(due)} to run.")
    runner = Runner(settings, RunOptions(save=True, is_hurried=True), _Progress(triage, len(due), write))
    is_finished = asyncio.run(until_signalled(runner, lambda: Pool(runner, due).run(workers)))
    tally = triage.tally(sources)
    write("\n" + "\n".join(f"{count:5}  {verdict}" for verdict, count in tally.most_common()))
    if copy := write_verdicts(triage, sources):
        write(f"The verdicts are in {copy}")
    stuck = Counter(
        bare(found.step)
        for one in sources
        if (found := triage.of(one)) and found.verdict is Verdict.NEEDS_A_PERSON and found.step
    )
    if stuck:
        write(f"To answer {counted(len(stuck), 'question')} for {counted(stuck.total(), 'case')}: verotui {path}")
    if not is_finished:
        write("Stopped. The same command goes on from here.")
        raise KeyboardInterrupt
    return tally[Verdict.SAVED] + tally[Verdict.INCOMPLETE] == len(sources)
