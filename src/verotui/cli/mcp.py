"""`verotui mcp`: tools for a coding agent."""

import os
from pathlib import Path

import click

from verotui.cli import options
from verotui.cli.failures import require_extra


@click.command("mcp", short_help="Give a coding agent browser tools, over MCP.")
@click.option(
    "--project",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="Work as if started in this folder.",
)
@options.allow_env
@options.scenarios
@options.session
def command(project: Path | None, allowed: tuple[str, ...], **flags: object) -> None:
    """Serve the Model Context Protocol on standard input and output: run steps, look, correct, save, run, diagnose."""
    require_extra("mcp", "mcp.server.mcpserver")
    import asyncio

    from verotui.configuration import load_settings
    from verotui.server.hosting import confined
    from verotui.server.tools import serve

    if project:
        os.chdir(project)
    asyncio.run(serve(confined(load_settings(**flags), allowed)))
