"""Runs the labelled checks in a browser, on the real applications, as only the evaluator can say whether one holds."""

import asyncio
import runpy
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from training.pages import APPS
from training.recorder import SETTLE_SECONDS, VIEWPORT, keep_to_loopback
from training.servers import served
from training.stages import is_doable
from training.steps import Labelled
from verotui.browser.settling import THOROUGH
from verotui.controls.guide import Guide
from verotui.controls.interpreter import run_line
from verotui.controls.sight import Trail
from verotui.controls.step import Step
from verotui.language.tagger import Tagged
from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure
from verotui.session.session import Session
from verotui.settings import Settings

# The page has settled before its first step, so a false check has nothing to wait for.
TIMEOUT_SECONDS = 0.05
READERS = ("The grammar alone", "verotui")


class Checks:
    def __init__(self, session: Session, steps: Sequence[Labelled], shown: Sequence[str]) -> None:
        self._session, self._steps, self._shown = session, steps, shown
        self.counts: Counter[tuple[str, str]] = Counter()

    @asynccontextmanager
    async def keep(self, name: str, _after: str) -> AsyncIterator[None]:
        """Takes the place of the recorder's, in an application's tour."""
        before = await self._step("", Trail()).look(THOROUGH)
        self._session.performer.vocabulary.add(before.snapshot)
        yield
        self._session.performer.settling.acted()
        await asyncio.sleep(SETTLE_SECONDS)
        for labelled in (one for one in self._steps if one.page_name == name):
            for reader in READERS:
                step = self._step(labelled.text, Trail(before.seen, before.snapshot.url))
                failure = await self._failure_of(step, has_models=reader == "verotui")
                outcome = (
                    ("missed" if failure else "right") if is_doable(labelled) else ("refused" if failure else "wrong")
                )
                self.counts[reader, outcome] += 1
                if outcome in self._shown and reader == "verotui":
                    by = "models" if any(one.phrase.clause for one in step.searches) else "grammar"
                    print(f"{outcome}: {labelled.app}/{name}: {labelled.text}\n    {by}: {failure or step.statements}")

    def _step(self, line: str, trail: Trail) -> Step:
        return Step(self._session.performer, self._session.variables, Guide(), trail, line)

    async def _failure_of(self, step: Step, *, has_models: bool) -> str:
        perform = step.performer.perform

        async def only_check(statement: st.Statement, timeout_ms: float) -> None:
            """An action would lead the tour astray. `score` counts the checks that are taken for actions."""
            if not isinstance(statement, st.Check):
                raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "It would act.")
            await perform(statement, timeout_ms)

        untagged = nullcontext() if has_models else patch("verotui.language.tagger.tag", lambda _: Tagged(()))
        with patch.object(step.performer, "perform", only_check), untagged:
            try:
                await run_line(step)
            except StepFailure as failure:
                return f"{failure.error.kind}: {failure.error.message}"
        return ""


async def _tour(app: str, address: str, steps: Sequence[Labelled], shown: Sequence[str]) -> Counter[tuple[str, str]]:
    with TemporaryDirectory() as folder:
        settings = Settings(
            base_url=address, viewport=VIEWPORT, workspace=Path(folder), timeout=TIMEOUT_SECONDS, embeddings=False
        )
        async with Session(settings) as session:
            session.tabs.context.set_default_timeout(30_000)
            await keep_to_loopback(session.tabs.context)
            checks = Checks(session, steps, shown)
            await runpy.run_path(str(APPS / app / "tour.py"))["tour"](session.tabs.page, checks.keep)
            return checks.counts


def print_checks(steps: Sequence[Labelled], shown: Sequence[str]) -> None:
    checks = [step for step in steps if all(one.is_a_check and one.found != "later" for one in step.clauses)]
    counts: Counter[tuple[str, str]] = Counter()
    for app in sorted({step.app for step in checks}):
        with served(app) as address:
            own = asyncio.run(_tour(app, address, [step for step in checks if step.app == app], shown))
        print(f"{app}: {own['verotui', 'right']} confirmed, {own['verotui', 'wrong']} passed wrongly", flush=True)
        counts += own
    for reader in READERS:
        right, missed, wrong, refused = (counts[reader, one] for one in ("right", "missed", "wrong", "refused"))
        print(
            f"{reader}: {right} of {right + missed} true checks confirmed ({right / (right + missed):.1%}); "
            f"{wrong} of {wrong + refused} others passed"
        )
