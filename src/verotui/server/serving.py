"""Runs the live API until a signal ends it, and its browser with it."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn

from verotui.model.errors import VerotuiError
from verotui.server.guard import Access, guarded
from verotui.server.routes import MOST_MESSAGE_BYTES, PARTING_SECONDS, application
from verotui.server.sessions import Sessions
from verotui.signals import on_signal


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again, before the browser has closed."""
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise VerotuiError(f"Cannot listen on {host}, port {port}: {reason}.", "Try another --port.") from error


async def serve(sessions: Sessions, access: Access, listener: socket.socket, announce: Callable[[], None]) -> None:
    config = uvicorn.Config(
        guarded(application(sessions), access),
        ws="websockets-sansio",
        ws_max_size=MOST_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=PARTING_SECONDS + 1,
    )
    # What a request holds must reach no log, and the client has been told of whatever went wrong.
    for name in ("uvicorn.error", "verotui.session.driver"):
        logging.getLogger(name).addFilter(_without_details)
    server, ending = _Server(config), asyncio.Event()
    on_signal(ending.set)
    serving = asyncio.create_task(server.serve([listener]))
    serving.add_done_callback(lambda _: ending.set())
    reaping = asyncio.create_task(sessions.end_idle_ones())
    try:
        announce()
        await ending.wait()
    finally:
        reaping.cancel()
        sessions.most = 0
        await sessions.close()
        server.should_exit = True
        await serving


def _without_details(record: logging.LogRecord) -> bool:
    """Keeps only faults of our own, as one line."""
    if not record.exc_info or not isinstance(error := record.exc_info[1], Exception):
        return False
    record.msg, record.args, record.exc_info = f"verotui itself went wrong ({type(error).__name__}).", (), None
    return True
