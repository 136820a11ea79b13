"""Measures how a tester gets past the steps that are not right at first try, on the real applications."""

import asyncio
import difflib
import random
import re
import runpy
import statistics
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.async_api import Error

from training.actions import Choice
from training.pages import APPS
from training.recorder import SETTLE_SECONDS, VIEWPORT, keep_to_loopback
from training.servers import served
from training.stages import is_doable
from training.steps import Labelled
from training.tester import Known, Tester
from verotui.browser.settling import THOROUGH
from verotui.console.app import ConsoleApp
from verotui.console.preferences import load_preferences
from verotui.controls import interpreter
from verotui.controls.plans import nothing
from verotui.controls.sight import Trail
from verotui.model import intents as do
from verotui.model.elements import Snapshot
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.statements import Check, Remember, Statement
from verotui.session.fixing import ElementPicker
from verotui.session.script import Script, State
from verotui.session.workbench import Workbench
from verotui.settings import Settings

TIMEOUT_SECONDS = 2
SIZE = (80, 24)
MOST_QUESTIONS = 3


@dataclass
class Outcome:
    step: Labelled
    first: str
    """What the first try came to: right, asked, failed or wrong."""
    seconds: float
    is_completed: bool = False
    keys: Sequence[str] = ()


class Trials:
    def __init__(self, tester: Tester, steps: Sequence[Labelled], shown: Sequence[str]) -> None:
        self._tester, self._driver, self._steps, self._shown = tester, tester.driver, steps, shown
        self._chosen: list[Choice] = []
        self.outcomes: list[Outcome] = []

    @asynccontextmanager
    async def keep(self, name: str, _after: str) -> AsyncIterator[None]:
        """Takes the place of the recorder's, in an application's tour."""
        session = self._driver.stage.session
        _, before = await session.look(THOROUGH)
        yield
        session.performer.settling.acted()
        await asyncio.sleep(SETTLE_SECONDS)
        for step in (one for one in self._steps if one.page_name == name):
            _, now = await session.look(THOROUGH)
            refs = _refs(step.page.snapshot, now.snapshot)
            if known := [refs[index] for index in step.clauses[0].elements if index in refs]:
                session._trail, self._driver.script = Trail(before.seen, before.snapshot.url), Script()
                with self._without_acting():
                    self.outcomes.append(await self._try(Known(step, known, session.variables)))

    @contextmanager
    def _without_acting(self) -> Iterator[None]:
        """An action would lead the tour astray, so it stops at the point where its driver would take over."""
        performer = self._driver.stage.session.performer
        choose, perform = interpreter._choose, performer.perform

        async def only_choose(*arguments, **options):
            plan, reading = await choose(*arguments, **options)
            self._chosen.append(Choice("", reading, plan))
            return (plan if isinstance(reading.intent, do.Claim) else replace(plan, run=nothing)), reading

        async def only_check(statement: Statement, timeout_ms: float) -> None:
            if not isinstance(statement, Check | Remember):
                raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "It would act.")
            await perform(statement, timeout_ms)

        with patch.object(interpreter, "_choose", only_choose), patch.object(performer, "perform", only_check):
            yield

    def _is_right(self, known: Known) -> bool:
        acts = [one for one in self._chosen if not isinstance(one.intent, do.Claim)]
        if known.step.clauses[0].is_a_check:
            return not acts and self._driver.script.steps[0].state is State.PASSED
        search = acts[0].plan.search if acts else None
        return bool(search) and known.is_done_by(acts[0], search.sight)

    @staticmethod
    def _is_on_it(known: Known, choice: Choice) -> bool:
        search = choice.plan.search
        return bool(search and search.ranking.best) and known.is_its_element(search.sight.view, search.element)

    async def _try(self, known: Known) -> Outcome:
        tester, driver = self._tester, self._driver
        tester.write(known.step.text)
        self._chosen, began = [], time.monotonic()
        await tester.press("enter")
        seconds, tester.keys = (tester.asked_at or time.monotonic()) - began, []
        has_acted = any(not isinstance(one.intent, do.Claim) for one in self._chosen)
        first = "right" if self._is_right(known) else "wrong" if has_acted else "asked" if driver.picker else "failed"
        outcome = Outcome(known.step, first, seconds)
        if first != "right":
            if first != "asked":
                await tester.give_up()
                tester.keys = []
                is_on_it = any(self._is_on_it(known, one) for one in self._chosen[:1])
                await tester.press("ctrl+f")
                if is_on_it and isinstance(driver.picker, ElementPicker):
                    await tester.press("right")
            self._chosen, offered = [], self._rows()
            # A line that was cut into parts may ask about each.
            for _ in range(MOST_QUESTIONS):
                if not (driver.picker and await tester.answer(known)) or self._is_right(known):
                    break
            outcome.is_completed = self._is_right(known)
            if outcome.is_completed and getattr(getattr(driver.picker, "stuck", None), "is_continued", False):
                await tester.press("enter", "enter")  # Nothing more.
            # After a real action, the console would also ask how to go on.
            outcome.keys = [*tester.keys, *["enter"] * (first == "wrong")]
            if ("completed" if outcome.is_completed else "stuck") in self._shown:
                self._show(outcome, offered)
        await tester.give_up()
        return outcome

    def _rows(self) -> str:
        return "; ".join(row.summary for row in self._driver.picker.rows[:4]) if self._driver.picker else ""

    def _show(self, outcome: Outcome, offered: str) -> None:
        step, result = outcome.step, self._driver.script.steps[0].result
        meant = step.page.snapshot.elements[step.clauses[0].elements[0]]
        print(f"{outcome.first} after {outcome.seconds:.1f} s: {step.app}/{step.page_name}: {step.text}")
        print(f"    meant: {step.clauses[0].act} {meant.tag} {(meant.name or meant.text)[:40]!r}; offered: {offered}")
        print(f"    {' '.join(outcome.keys)}: {self._rows() or (result and result.error and result.error.message)}")


def _refs(recorded: Snapshot, live: Snapshot) -> dict[int, int]:
    """The live page's number for each recorded element. Dates and counts may have changed."""
    old, new = ([(one.tag, re.sub(r"\d+", "", one.own_text)) for one in page.elements] for page in (recorded, live))
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {first + at: live.elements[second + at].ref for first, second, size in blocks for at in range(size)}


async def _tour(app: str, address: str, steps: Sequence[Labelled], shown: Sequence[str]) -> list[Outcome]:
    with TemporaryDirectory() as folder:
        settings = Settings(
            base_url=address, viewport=VIEWPORT, workspace=Path(folder), timeout=TIMEOUT_SECONDS, learn=False
        )
        console = ConsoleApp(Workbench(replace(settings, embeddings=False)), load_preferences())
        try:
            async with console.run_test(size=SIZE) as pilot:
                await (tester := Tester(pilot)).wait()
                tabs, trials = tester.driver.stage.session.tabs, Trials(tester, steps, shown)
                tabs.context.set_default_timeout(30_000)
                await keep_to_loopback(tabs.context)
                try:
                    await runpy.run_path(str(APPS / app / "tour.py"))["tour"](tabs.page, trials.keep)
                except Error as error:
                    print(f"{app}: its tour ended early. {error.message.splitlines()[0]}")
                return trials.outcomes
        finally:
            await console.bench.driver.close()


def print_questions(steps: Sequence[Labelled], count: int, shown: Sequence[str]) -> None:
    """Of a seeded sample of the steps that can be done, and whose first clause has a labelled element."""
    known = [one for one in steps if is_doable(one) and one.clauses[0].found == "one" and one.clauses[0].elements]
    known = [one for one in known if not one.clauses[0].is_a_check or len(one.clauses) == 1]
    sample, outcomes = random.Random(1).sample(known, min(count, len(known))), []
    for app in sorted({step.app for step in sample}):
        with served(app) as address:
            outcomes += asyncio.run(_tour(app, address, [step for step in sample if step.app == app], shown))
    missed = [one for one in outcomes if one.first != "right"]
    print(f"{len(outcomes)} of {len(sample)} steps were tried; {len(missed)} were not right")
    groups = {first: [one for one in missed if one.first == first] for first in ("asked", "failed", "wrong")}
    groups |= {"actions": [one for one in missed if not one.step.clauses[0].is_a_check], "all": missed}
    for name, group in groups.items():
        if keys := [len(one.keys) for one in group if one.is_completed]:
            share, median = len(keys) / len(group), statistics.median(keys)
            print(f"{name}: {len(keys)} of {len(group)} completed ({share:.0%}), in a median of {median:g} keys")
    waits = [one.seconds for one in groups["asked"]]
    in_time = sum(one <= 1 for one in waits)
    print(f"The question came after a median of {statistics.median(waits):.2f} s; {in_time} of {len(waits)} within 1 s")
