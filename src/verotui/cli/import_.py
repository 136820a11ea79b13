"""`verotui import`: from a team's manual test cases to scenarios."""

import sys
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.failures import STEP_FAILED
from verotui.cli.run import MAX_WORKERS


@click.command("import", short_help="Turn a sheet of manual test cases into scenarios.")
@click.argument("file", type=options.ANY_PATH)
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS), default=1, metavar="N", help="Cases at a time.")
@click.option("--again", is_flag=True, help="Also run the cases that are saved and have not changed.")
@options.columns
@options.scenarios
@options.session
def command(file: Path, workers: int, again: bool, columns: tuple[str, ...], **flags: object) -> None:
    """Run every case of FILE, save those that pass whole, and write the verdicts into a copy of it.

    FILE is a workbook, a CSV export, Markdown, Gherkin or text. Exits with 1 unless every case is saved.
    """
    from verotui.configuration import load_settings
    from verotui.project.sheets.columns import named_columns
    from verotui.runner.importing import import_sheet

    is_whole = import_sheet(file, load_settings(**flags), named_columns(columns), workers, click.echo, again=again)
    sys.exit(0 if is_whole else STEP_FAILED)
