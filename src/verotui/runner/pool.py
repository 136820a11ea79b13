"""Spreads cases over workers. A worker is a task with its own contexts in the one shared browser."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verotui.model.errors import ErrorKind, StepError
from verotui.runner.cases import Case, chains
from verotui.runner.execution import Runner
from verotui.runner.outcomes import Failure, Outcome


class Pool:
    def __init__(self, runner: Runner, cases: Sequence[Case]) -> None:
        self._runner = runner
        self._chains = iter(chains(cases))
        self._order = {case: place for place, case in enumerate(cases)}
        self._left = Counter(_feature(case) for case in cases if not case.skipped_by)
        self._set_up: dict[tuple[Path, str], asyncio.Future[Failure | None]] = {}
        self.outcomes: list[Outcome] = []
        """Those finished so far."""
        self._begun: set[Case] = set()
        self._open_hooks: set[Case] = set()

    def every_outcome(self, cause: str) -> list[Outcome]:
        """Also of what has not finished, for this `cause`."""
        known = {outcome.case: outcome for outcome in self.outcomes}
        for case in (*self._order, *self._open_hooks):
            if case not in known and case.skipped_by:
                known[case] = Outcome(case, "skipped", reason=case.skipped_by)
            elif case not in known:
                state = "finish" if case in self._begun or case in self._open_hooks else "start"
                known[case] = Outcome(case, "unfinished", reason=f"It did not {state}. {cause}")
        return sorted(known.values(), key=lambda outcome: self._order.get(outcome.case, len(self._order)))

    async def run(self, workers: int) -> None:
        tasks = [asyncio.create_task(self._work()) for _ in range(workers)]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self.outcomes.sort(key=lambda outcome: self._order.get(outcome.case, len(self._order)))

    async def _work(self) -> None:
        for chain in self._chains:
            broken = False
            for case in chain:
                if case.skipped_by:
                    self._finish(Outcome(case, "skipped", reason=case.skipped_by))
                    continue
                if broken:
                    self._finish(Outcome(case, "skipped", reason="an earlier scenario of its @serial feature failed"))
                else:
                    self._finish(outcome := await self._run_case(case))
                    broken = outcome.status == "failed"
                await self._leave_feature(case)

    async def _run_case(self, case: Case) -> Outcome:
        if case.problem:
            error = StepError(
                ErrorKind.NOT_UNDERSTOOD, case.problem, "It was not run. `verotui check` lists this again."
            )
            return Outcome(case, "failed", failures=[Failure(case.title, error, f"{case.path}:{case.line}:1")])
        self._begun.add(case)
        if _feature(case) not in self._set_up:
            self._set_up[_feature(case)] = asyncio.ensure_future(self._runner.run_hooks(case, "before"))
        if failure := await self._set_up[_feature(case)]:
            return Outcome(case, "failed", failures=[failure])
        return await self._runner.run(case)

    async def _leave_feature(self, case: Case) -> None:
        self._left[_feature(case)] -= 1
        if self._left[_feature(case)] or _feature(case) not in self._set_up:
            return
        hook = replace(case, name="AFTER ALL", title="AFTER ALL", row_name="")
        self._open_hooks.add(hook)
        failure = await self._runner.run_hooks(case, "after")
        self._open_hooks.remove(hook)
        if failure:
            self._finish(Outcome(hook, "failed", failures=[failure]))

    def _finish(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self._runner.reporter.finished(outcome)


def _feature(case: Case) -> tuple[Path, str]:
    return case.path, case.feature
