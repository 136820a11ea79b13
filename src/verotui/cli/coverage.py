"""`verotui coverage`: which criteria have a scenario, and how it last ran."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from verotui.cli import options
from verotui.cli.requirements import open_library, say
from verotui.display import counted, shown_path

if TYPE_CHECKING:
    from verotui.knowledge.coverage import Coverage, Standing

_COLOURS = {"passing": "green", "failing": "red", "flaky": "yellow", "changed": "yellow", "draft": "yellow"}


@click.command("coverage", short_help="Show which criteria have a scenario, and how it last ran.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@options.scenarios
@options.as_json
@options.workspace
def command(paths: tuple[Path, ...], as_json: bool, **flags: object) -> None:
    """Show each criterion with its scenarios, then the scenarios that overlap or have lost their criterion.

    With paths, only the criteria in them.
    """
    from dataclasses import replace

    with open_library(**flags) as library:
        library.add(paths)
        coverage = library.coverage()
    coverage = replace(coverage, standings=[one for one in coverage.standings if one.is_within(paths)])
    if as_json:
        click.echo(json.dumps(_data(coverage)))
    else:
        _show(coverage)


def criterion_data(standing: Standing) -> dict[str, object]:

    criterion = standing.criterion
    place = {"file": shown_path(criterion.path), "line": criterion.line}
    return {"tag": criterion.tag, **place, "heading": standing.heading, "title": standing.title, "text": standing.text}


def _data(coverage: Coverage) -> dict[str, object]:

    criteria = [
        criterion_data(one)
        | {"state": one.state, "scenarios": [each.name for each in one.scenarios], "note": one.note}
        | {"steps": one.steps}
        | {"draft": one.draft and {"file": shown_path(one.draft.path), "reason": one.draft.reason}}
        for one in coverage.standings
    ]
    return {
        "counts": coverage.counts(),
        "criteria": criteria,
        "overlaps": [{"scenarios": [one.one.name, one.other.name], "reason": one.reason} for one in coverage.overlaps],
        "orphans": [{"scenario": one.name, "criterion": link.title} for one, link in coverage.orphans],
    }


def _show(coverage: Coverage) -> None:
    from verotui.knowledge.coverage import GLYPHS, State

    path = None
    for one in coverage.standings:
        if one.criterion.path != path:
            say("\n" * bool(path) + shown_path(path := one.criterion.path), bold=True)
        lead = f"{one.criterion.line:>4} {GLYPHS[one.state]} {one.state:<9}  "
        say(one.title, lead=lead, fg=_COLOURS.get(one.state))
        for detail in one.details():
            say(detail, indent=len(lead), dim=True)
    for title, lines in coverage.findings().items():
        say(f"\n{title}", bold=True)
        for line in lines:
            say(line, lead="  - ")
    say(
        "\n"
        + ": ".join(filter(None, [counted(len(coverage.standings), "criterion", "criteria"), coverage.summary]))
        + "."
    )
    if coverage.counts()[State.NOT_RUN]:
        say("`verotui run` gives the results of those that have not run here.")
