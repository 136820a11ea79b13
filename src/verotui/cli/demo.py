"""`verotui demo`: the console on the bundled shop."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.console import require_terminal


@click.command("demo")
@click.option("--serve", "port", type=click.IntRange(0, 65535), metavar="PORT", help="Only serve the shop.")
@click.option("--copy-requirements", "copy_to", type=options.FOLDER, help="Only copy the shop's requirements here.")
@options.scenarios
@options.session
def command(port: int | None, copy_to: Path | None, **flags: object) -> None:
    """Try the console on a small shop, with sample steps ready to run, and requirements under :coverage."""
    from verotui.configuration import load_settings

    if copy_to:
        _copy_requirements(copy_to)
        if port is None:
            return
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


def _copy_requirements(folder: Path) -> None:
    from verotui.demo.samples import REQUIREMENTS
    from verotui.files import read_text, write_text

    for file in sorted(REQUIREMENTS.iterdir()):
        if (target := folder / file.name).exists():
            click.echo(f"Kept {target}, which is there already.")
        else:
            write_text(target, read_text(file))
    click.echo(f"The shop's requirements are in {folder}. Next: verotui index {folder}")
