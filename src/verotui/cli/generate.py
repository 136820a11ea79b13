"""`verotui generate`: scenarios from the criteria that have none."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from verotui.cli import options
from verotui.cli.coverage import criterion_data
from verotui.cli.failures import STEP_FAILED
from verotui.cli.requirements import open_library, say
from verotui.display import shown_path

if TYPE_CHECKING:
    from verotui.authoring.generation import Outcome
    from verotui.knowledge.coverage import Standing
    from verotui.knowledge.library import Library

# Each status: its glyph, its colour, and its words in the summary.
_STATUSES = {
    "saved": ("✓", "green", "saved"),
    "extended": ("✓", "green", "extended"),
    "updated": ("✓", "green", "rewritten"),
    "skipped": ("=", None, "already tested"),
    "draft": ("?", "yellow", "left as draft"),
    "needs_model": ("-", None, "in need of a language model"),
}


@click.command("generate", short_help="Turn uncovered criteria into scenarios that pass.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("-k", "keyword", metavar="TEXT", help="Only criteria with this in their words, headings or tag.")
@click.option("--watch", is_flag=True, help="Go on with new and changed criteria, until Ctrl+C.")
@click.option("--duplicate-similarity", metavar="0-1", help="From which a scenario is a duplicate.  [default: 0.85]")
@options.scenarios
@options.as_json
@options.session
def command(paths: tuple[Path, ...], keyword: str | None, watch: bool, as_json: bool, **flags: object) -> None:
    """Run each uncovered criterion against the application, and save those that pass and check something.

    The rest become drafts. With paths, only the criteria in them. Exits with 1 if there is a draft.
    """
    import asyncio

    def is_wanted(standing: Standing) -> bool:
        words = f"{standing.wording} {standing.criterion.tag}"
        return standing.is_within(paths) and (keyword or "").casefold() in words.casefold()

    with open_library(**flags) as library:
        library.add(paths)
        if not watch and not any(map(is_wanted, library.coverage().standings)):
            raise click.UsageError("No criterion was found. Check the path and -k; `verotui coverage` lists them.")
        try:
            has_drafts = asyncio.run(_generate(library, is_wanted, watch, as_json))
        except asyncio.CancelledError:
            if not watch:
                raise KeyboardInterrupt from None
            has_drafts = False
    sys.exit(STEP_FAILED if has_drafts else 0)


async def _generate(library: Library, is_wanted: Callable[[Standing], bool], watch: bool, as_json: bool) -> bool:
    import asyncio

    from verotui.authoring.generation import Generator
    from verotui.authoring.watching import follow
    from verotui.signals import on_signal

    task = asyncio.current_task()
    assert task
    on_signal(task.cancel)
    outcomes: list[Outcome] = []

    def report(outcome: Outcome) -> None:
        _report(outcome, as_json, is_repeat=any(one.status == "needs_model" for one in outcomes))
        outcomes.append(outcome)

    def conclude() -> None:
        _summarise(outcomes, as_json)
        outcomes.clear()
        say("Watching the requirements. Ctrl+C stops.", err=True)

    async with Generator(library) as generator:
        if watch:
            await follow(library, generator, is_wanted, report, conclude, lambda words: say(words, err=True, fg="red"))
        async for outcome in generator.generate(is_wanted):
            report(outcome)
    _summarise(outcomes, as_json)
    return any(one.status == "draft" for one in outcomes)


def _report(outcome: Outcome, as_json: bool, *, is_repeat: bool) -> None:
    from verotui.authoring.generation import described

    criterion = outcome.standing.criterion
    if as_json:
        data = {"status": outcome.status, "reason": outcome.reason, "scenario": outcome.scenario or None}
        about = {"path": outcome.path and shown_path(outcome.path), **criterion_data(outcome.standing)}
        click.echo(json.dumps({"type": "criterion", "data": data | about}))
        return
    glyph, colour, _ = _STATUSES[outcome.status]
    say(f"{outcome.standing.title}  ({shown_path(criterion.path)}:{criterion.line})", lead=f"{glyph} ", fg=colour)
    if not (is_repeat and outcome.status == "needs_model"):
        say(described(outcome), indent=4, dim=outcome.status != "draft")


def _summarise(outcomes: Sequence[Outcome], as_json: bool) -> None:
    counts = Counter[str](one.status for one in outcomes)
    if as_json:
        click.echo(json.dumps({"type": "summary", "data": {status: counts[status] for status in _STATUSES}}))
    else:
        told = ", ".join(f"{counts[status]} {words}" for status, (*_, words) in _STATUSES.items() if counts[status])
        say(f"\n{told}." if told else "There is nothing to generate.")
