"""`verotui check`: parse and validate, without a browser."""

import sys
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.failures import BAD_INPUT
from verotui.display import counted, printable


@click.command("check", short_help="Find the errors in Vero files and step files.")
@click.argument("paths", nargs=-1, type=options.ANY_PATH)
@options.columns
@click.option("--explain", "explains", is_flag=True, help="Also say how each English step is read.")
@options.as_json
@options.workspace
def command(
    paths: tuple[Path, ...], columns: tuple[str, ...], explains: bool, as_json: bool, workspace: Path | None
) -> None:
    """Find the errors in Vero files and step files, as file:line:column: message.

    Exits with 2 if there is one. With no path, checks the project's scenarios.
    """
    import json
    from dataclasses import asdict

    from verotui.configuration import load_settings
    from verotui.project.sheets.columns import named_columns
    from verotui.runner.checking import check, explain

    scenarios = load_settings(workspace=workspace).scenarios
    files, problems = check(paths or [scenarios], scenarios, named := named_columns(columns))
    errors = sum(not problem.warning for problem in problems)
    steps = list(explain(files, scenarios, named)) if explains else []
    if as_json:
        found = {"files": files, "errors": errors, "problems": list(map(asdict, problems))}
        click.echo(json.dumps(found | ({"steps": list(map(asdict, steps))} if explains else {}), default=str))
    else:
        for step in steps:
            click.echo(printable(f"{step.path}:{step.line}: {step.step}\n    {step.reading or 'not understood'}"))
        for problem in problems:
            click.echo(problem)
        verdict = counted(errors, "error") if errors else "no errors"
        click.echo(f"Checked {counted(len(files), 'file')}: {verdict}.", err=bool(errors))
    sys.exit(BAD_INPUT if errors else 0)
