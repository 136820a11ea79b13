"""`verotui export`: plain Playwright tests, or Vero's outline dialect."""

from pathlib import Path

import click

from verotui.cli import options


@click.command("export", short_help="Write scenarios as plain Playwright tests.")
@click.argument("paths", nargs=-1, type=options.ANY_PATH)
@click.option("--to", "form", required=True, type=click.Choice(["pytest", "typescript", "outline"]))
@click.option("--out", required=True, type=options.FOLDER, help="The folder to write into.")
@click.option("--data", type=options.FILE, help="Run each test once for each row of this CSV or JSON file.")
@click.option("--base-url", metavar="URL", help="The default for BASE_URL in the exported tests.")
@options.env
@options.as_json
@options.workspace
def command(paths: tuple[Path, ...], form: str, out: Path, data: Path | None, as_json: bool, **flags: object) -> None:
    """Write Vero scenarios as Playwright tests that do not need verotui, or as outlines."""
    import json

    from verotui.configuration import load_settings
    from verotui.runner.exporting import export

    settings = load_settings(**flags)
    written, notes = export(paths or [settings.scenarios], form, out, settings, data)
    if as_json:
        click.echo(json.dumps({"files": written, "notes": notes}, default=str))
    else:
        click.echo("\n".join([*(f"Wrote {path}" for path in written), *notes]))
