"""The command line. Each command is a module that imports its machinery only when it runs, so `--help` is instant."""

import gc
import logging
import sys

import click

from verotui import __version__
from verotui.cli import (
    ask,
    check,
    config,
    console,
    coverage,
    demo,
    diagnose,
    doctor,
    export,
    generate,
    import_,
    index,
    mcp,
    memory,
    run,
    serve,
)
from verotui.cli.failures import reported

_MODULES = (
    ask,
    check,
    config,
    console,
    coverage,
    demo,
    diagnose,
    doctor,
    export,
    generate,
    import_,
    index,
    mcp,
    memory,
    run,
    serve,
)


class _Commands(click.Group):
    """Opens the console unless a command is named."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] not in (["-h"], ["--help"], ["--version"]):
            # Options may come first, as in `verotui --workspace DIR run steps.txt`.
            valued = {flag for p in console.command.params if not getattr(p, "is_flag", False) for flag in p.opts}
            place = 0
            while place < len(args) and args[place].startswith("-"):
                place += 2 if args[place] in valued else 1
            if place < len(args) and args[place] in self.commands:
                args = [args[place], *args[:place], *args[place + 1 :]]
            else:
                args = ["console", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with reported(as_json="--json" in ctx.args):
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[module.command for module in _MODULES],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, "--version", prog_name="verotui")
def verotui() -> None:
    """Type English steps, watch a real browser run them, save a Vero scenario that replays.

    With no command, opens the console: verotui [FILE] [--base-url URL]. New here? Try: verotui demo
    """


def main() -> None:
    # A snapshot is thousands of objects made at once. At the default of 700, collecting doubles the time to read one.
    gc.set_threshold(10_000)
    # When the browser dies, asyncio logs a traceback for each call that was under way. The step reports the cause.
    logging.getLogger("asyncio").disabled = True
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    verotui(prog_name="verotui")
