"""Whole test cases, run live on the real applications. The page, and not verotui, says whether one went right."""

import ast
import asyncio
import tomllib
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Error, Page

from training.pages import APPS, about
from training.recorder import SETTLE_SECONDS, VIEWPORT, keep_to_loopback
from training.servers import served
from training.suggestions import Suggestions, print_suggestions
from verotui.browser.launch import Launcher
from verotui.memory.store import Memory
from verotui.session.session import Session
from verotui.settings import Settings

TIMEOUT_SECONDS = 3


@dataclass(frozen=True)
class Case:
    id: str
    start: str
    """Playwright code that leads to the first page."""
    moves: list[dict[str, str]]
    """What the steps were written for: `on` is a locator, and `do` a call on it. With no `do`, it is looked at."""
    check: str
    """JavaScript that is true only when the moves have been made."""
    steps: list[str] = field(default_factory=list)
    false: str = ""
    """An expectation that does not hold on the last page."""


def load_cases(app: str) -> list[Case]:
    stored = tomllib.loads((APPS / app / "cases.toml").read_text(encoding="utf-8"))
    login = stored.get("login", "")
    return [Case(**one | {"start": f"{login}\n{one['start']}"}) for one in stored["case"]]


def apps_with_cases(split: str) -> list[str]:
    return sorted(one.parent.name for one in APPS.glob("*/cases.toml") if about(one.parent.name)["split"] == split)


async def execute(code: str, page: Page) -> None:
    if waiting := eval(compile(code, "cases.toml", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), {"page": page}):
        await waiting


@asynccontextmanager
async def begun(case: Case, launcher: Launcher, address: str) -> AsyncIterator[Session]:
    with TemporaryDirectory() as folder:
        settings = Settings(base_url=address, viewport=VIEWPORT, workspace=Path(folder), timeout=TIMEOUT_SECONDS)
        async with Session(settings, launcher=launcher) as session:
            session.tabs.context.set_default_timeout(15_000)
            await keep_to_loopback(session.tabs.context)
            await execute(case.start, session.tabs.page)
            await asyncio.sleep(SETTLE_SECONDS)
            yield session


async def holds(case: Case, page: Page) -> bool:
    for _ in range(3):
        try:
            if await page.evaluate(f"async () => Boolean(await ({case.check}))"):
                return True
        except Error:
            pass  # A check may take for granted an element that only the right page has.
        await asyncio.sleep(SETTLE_SECONDS)
    return False


async def _verdict(case: Case, session: Session, suggestions: Suggestions) -> tuple[str, str]:
    """Right, missed or wrong, and why."""
    done = []
    for step in case.steps:
        done.append(await suggestions.run_step(session, step, done))
        if error := done[-1].error:
            return "missed", f"{step}\n    {error.kind}: {error.message}"
    if not await holds(case, session.tabs.page):
        return "wrong", "every step passed, and the page shows otherwise"
    if case.false and (await session.run_step(case.false)).success:
        return "wrong", f"{case.false}\n    is false, and passed"
    return "right", ""


async def _run(app: str, address: str, suggestions: Suggestions, shown: Sequence[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    launcher = Launcher(Settings(base_url=address, viewport=VIEWPORT))
    try:
        for case in load_cases(app):
            async with begun(case, launcher, address) as session:
                verdict, why = await _verdict(case, session, suggestions)
            counts[verdict] += 1
            if verdict in shown:
                print(f"{verdict}: {app}/{case.id}: {why}", flush=True)
    finally:
        await launcher.close()
    return counts


def print_cases(apps: Sequence[str], shown: Sequence[str]) -> None:
    counts: Counter[str] = Counter()
    suggested: Counter[str] = Counter()
    for app in apps:
        with served(app) as address, TemporaryDirectory() as folder, Memory(Path(folder)) as memory:
            own = asyncio.run(_run(app, address, suggestions := Suggestions(memory), shown))
        suggested += suggestions.counts
        print(f"{app}: {own['right']} of {own.total()} right, {own['wrong']} wrong", flush=True)
        counts += own
    share = counts["right"] / counts.total()
    print(f"{counts['right']} of {counts.total()} whole cases right ({share:.0%}); {counts['wrong']} wrong")
    print_suggestions(suggested)
