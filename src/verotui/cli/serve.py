"""`verotui serve`: the live API."""

import os
import re

import click

from verotui.cli import options
from verotui.cli.failures import require_extra


@click.command("serve", short_help="Serve the live API, for other programs.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="0 picks one.  [default: 8765]")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen.  [default: 127.0.0.1]")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="Another name to answer to.")
@click.option("--allow-origin", "origins", multiple=True, metavar="URL", help="A site whose pages may call it.")
@options.allow_env
@click.option("--max-sessions", type=click.IntRange(1, 64), default=4, metavar="N", help="At a time.  [default: 4]")
@click.option(
    "--idle-timeout",
    type=click.IntRange(1),
    default=600,
    metavar="SECONDS",
    help="End a session in which nothing happens.  [default: 600]",
)
@click.option("--scenarios", type=options.FOLDER, help="The project's pages and actions.  [default: scenarios]")
@options.session
def command(
    port: int,
    host: str,
    hosts: tuple[str, ...],
    origins: tuple[str, ...],
    allowed: tuple[str, ...],
    max_sessions: int,
    idle_timeout: int,
    **flags: object,
) -> None:
    """Run steps for other programs, over HTTP and a WebSocket. They present VEROTUI_TOKEN, or the token printed."""
    require_extra("serve", "starlette", "uvicorn", "websockets")
    import asyncio
    import secrets

    from verotui.configuration import load_settings
    from verotui.model.addresses import origin_of
    from verotui.server.guard import Access
    from verotui.server.hosting import confined
    from verotui.server.serving import listen, serve
    from verotui.server.sessions import Sessions

    # Taken out, so that neither a step nor the browser inherits it.
    given = os.environ.pop("VEROTUI_TOKEN", "").strip()
    if not re.fullmatch(r"[!-~]*", given):
        raise click.UsageError("VEROTUI_TOKEN may hold only ASCII letters, digits and punctuation.")
    if not all(re.fullmatch(r"https?://[\w.:\[\]-]+/?", origin, re.ASCII) for origin in origins):
        raise click.UsageError("--allow-origin takes one site, such as http://localhost:3000.")
    access = Access(given or secrets.token_urlsafe(32), host, hosts, tuple(map(origin_of, origins)))
    sessions = Sessions(confined(load_settings(**flags), allowed), max_sessions, idle_timeout)
    listener = listen(host, port)

    def announce() -> None:
        name = f"[{host}]" if ":" in host else host
        click.echo(f"The live API is at http://{name}:{listener.getsockname()[1]}. Ctrl+C stops it.")
        click.echo("Its token is the one in VEROTUI_TOKEN." if given else f"Token: {access.token}")
        if not access.is_local:
            click.echo("Other hosts can reach it, and nothing is encrypted. An SSH tunnel is safer.", err=True)

    asyncio.run(serve(sessions, access, listener, announce))
