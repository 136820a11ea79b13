"""`verotui demo`: the console on the bundled shop."""

import sys
from contextlib import suppress

import click

from verotui.cli import options
from verotui.cli.console import require_terminal


@click.command("demo")
@click.option("--serve", "port", type=click.IntRange(0, 65535), metavar="PORT", help="Only serve the shop.")
@click.option("--scenarios", type=options.FOLDER, help="Where scenarios are saved.  [default: scenarios]")
@options.session
def command(port: int | None, **flags: object) -> None:
    """Try the console on a small shop, with sample steps ready to run."""
    from verotui.configuration import load_settings

    if port is not None:
        from verotui.demo.server import PASSWORD, USERNAME, Shop

        with Shop(port=port) as shop, suppress(KeyboardInterrupt):
            click.echo(f"The shop is at {shop.url} (log in as {USERNAME}, password {PASSWORD}). Ctrl+C stops it.")
            shop.wait()
        return
    settings = load_settings(**flags)
    require_terminal()
    from verotui.console.launch import run_console

    sys.exit(run_console(settings, demo=True))
