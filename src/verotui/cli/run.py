"""`verotui run`: steps and scenarios without the console."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.failures import STEP_FAILED

MAX_WORKERS = 64


def _shard(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, int]:
    parts = re.fullmatch(r"(\d+)/(\d+)", text or "1/1")
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise click.BadParameter("write it as I/N, with I from 1 to N, such as 2/4.")
    return int(parts[1]), int(parts[2])


@click.command("run", short_help="Run steps and scenarios without the console.")
@click.argument("paths", nargs=-1, type=options.ANY_PATH)
@click.option("--save", type=options.FOLDER, help="Record English steps that pass as Vero, into this folder.")
@click.option("--keep-going", is_flag=True, help="Go on with the English steps after one that fails.")
@click.option("--data", type=options.FILE, help="Run once for each row of this CSV, JSON or workbook.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only scenarios with one of these tags.")
@click.option("-k", "keyword", metavar="TEXT", help="Only scenarios with this in their name or row.")
@click.option("--retries", type=click.IntRange(0, 100), default=0, metavar="N", help="A pass on a retry is flaky.")
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS), default=1, metavar="N", help="Scenarios at a time.")
@click.option("--shard", callback=_shard, metavar="I/N", help="Run only the I-th of N parts.")
@click.option("--repeat", type=click.IntRange(1, 1000), default=1, metavar="N", help="Each must pass N times running.")
@click.option("--last-failed", is_flag=True, help="Only scenarios that failed in their latest run.")
@click.option("-v", "--verbose", is_flag=True, help="Print every step, also of scenarios that pass.")
@click.option("--video", is_flag=True, help="Keep a film of each failure in the workspace.")
@options.columns
@click.option("--trace", is_flag=True, help="Keep a Playwright trace of each scenario in the workspace.")
@click.option("--junit", type=options.FILE, help="Write a JUnit XML report.")
@click.option("--html", type=options.FILE, help="Write one HTML report, with screenshots.")
@click.option("--update", is_flag=True, help="Write the healed selectors of passing scenarios into their pages.")
@click.option("--fail-on-heal", is_flag=True, help="Exit with 1 if anything had to be healed.")
@click.option("--trust-llm", is_flag=True, help="Act on the language model's pick or rewording, and mark the step.")
@options.as_json
@options.session
def command(
    paths: tuple[Path, ...],
    save: Path | None,
    keep_going: bool,
    data: Path | None,
    tags: tuple[str, ...],
    keyword: str | None,
    retries: int,
    workers: int,
    shard: tuple[int, int],
    repeat: int,
    last_failed: bool,
    verbose: bool,
    video: bool,
    columns: tuple[str, ...],
    trace: bool,
    junit: Path | None,
    html: Path | None,
    update: bool,
    fail_on_heal: bool,
    trust_llm: bool,
    as_json: bool,
    **flags: object,
) -> None:
    """Run step files, sheets, Vero files or folders; with -, the steps that arrive on standard input.

    Exits with 0 if all passed, 1 if a step failed, 2 for bad input. With no path, runs the project's scenarios.
    """
    from verotui.configuration import load_settings
    from verotui.project.sheets.columns import named_columns
    from verotui.runner.batch import Batch
    from verotui.runner.execution import RunOptions

    settings = replace(load_settings(scenarios=save, **flags), trust_llm=trust_llm)
    if settings.cdp and workers > 1:
        raise click.UsageError("--cdp works in one tab, so it cannot have several --workers.")
    if (update or fail_on_heal) and not settings.heal:
        raise click.UsageError("--update and --fail-on-heal need healing, which is turned off.")
    run_options = RunOptions(
        keep_going, retries, trace, html is not None, save is not None, data, update, fail_on_heal, repeat, video
    )
    batch = Batch(
        settings,
        run_options,
        click.echo,
        as_json=as_json,
        junit=junit,
        html=html,
        is_verbose=verbose,
        columns=named_columns(columns),
        only_failed=last_failed,
    )
    if Path("-") not in paths:
        passed = batch.run_files(paths or [settings.scenarios], tags, keyword, shard, workers)
    elif (
        len(paths) > 1
        or data
        or tags
        or keyword
        or retries
        or trace
        or workers > 1
        or shard != (1, 1)
        or repeat > 1
        or video
        or last_failed
    ):
        raise click.UsageError(
            "Standard input is one scenario, run once: it goes with no other path, nor with "
            "--data, --tag, -k, --retries, --repeat, --last-failed, --trace, --video, --workers or --shard."
        )
    else:
        passed = batch.run_stdin()
    sys.exit(0 if passed else STEP_FAILED)
