"""`verotui [FILE]`: the console."""

import sys
from pathlib import Path

import click

from verotui.cli import options


def require_terminal() -> None:
    from verotui.model.errors import VerotuiError

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        advice = "Over SSH, connect with `ssh -t`. To run steps without one, use `verotui run`."
        raise VerotuiError("The console needs a terminal.", advice)


@click.command("console", short_help="Open the console. The default command.")
@click.argument("file", required=False, type=options.ANY_PATH)
@options.columns
@options.scenarios
@options.session
def command(file: Path | None, columns: tuple[str, ...], **flags: object) -> None:
    """Open the console, with a step file, a sheet or a Vero file if one is named. The default command."""
    from verotui.configuration import load_settings

    if file and not file.is_file():
        raise click.UsageError(f"{file} is neither a file nor a command. `verotui --help` lists the commands.")
    settings = load_settings(**flags)
    require_terminal()
    from verotui.console.launch import run_console

    sys.exit(run_console(settings, file=file, columns=columns))
