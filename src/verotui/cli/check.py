"""`verotui check`: parse and validate, without a browser."""

import sys
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.failures import BAD_INPUT
from verotui.display import counted


@click.command("check", short_help="Find the errors in Vero files and step files.")
@click.argument("paths", nargs=-1, type=options.ANY_PATH)
@options.as_json
@options.workspace
def command(paths: tuple[Path, ...], as_json: bool, workspace: Path | None) -> None:
    """Find the errors in Vero files and step files, as file:line:column: message.

    Exits with 2 if there is one. With no path, checks the project's scenarios.
    """
    import json
    from dataclasses import asdict

    from verotui.configuration import load_settings
    from verotui.runner.checking import check

    scenarios = load_settings(workspace=workspace).scenarios
    files, problems = check(paths or [scenarios], scenarios)
    errors = sum(not problem.warning for problem in problems)
    if as_json:
        click.echo(json.dumps({"files": files, "errors": errors, "problems": list(map(asdict, problems))}, default=str))
    else:
        for problem in problems:
            click.echo(problem)
        verdict = counted(errors, "error") if errors else "no errors"
        click.echo(f"Checked {counted(len(files), 'file')}: {verdict}.", err=bool(errors))
    sys.exit(BAD_INPUT if errors else 0)
