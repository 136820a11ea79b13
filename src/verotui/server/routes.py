"""The live API's routes and its socket."""

import asyncio
import re
import time
from contextlib import suppress

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from verotui.model.errors import VerotuiError
from verotui.server.guard import SUBPROTOCOL, refusal, reply
from verotui.server.live import LiveSession, json_object
from verotui.server.outbox import Outbox
from verotui.server.sessions import Sessions

MOST_MESSAGE_BYTES = 256 * 1024
MOST_CLIENTS = 8
# How long a client has to take the last events of a session that has ended.
PARTING_SECONDS = 2
_EXAMPLE = '{"url": "http://localhost:3000", "steps": ["Click Save"]}'


class _Refused(Exception):
    def __init__(self, status: int, message: str, advice: str) -> None:
        self.response = refusal(status, message, advice)


def application(sessions: Sessions) -> Starlette:
    handlers = dict.fromkeys((_Refused, VerotuiError, HTTPException, ClientDisconnect, Exception), _explain)
    app = Starlette(routes=ROUTES, exception_handlers=handlers)
    app.state.sessions = sessions
    return app


async def _explain(_: HTTPConnection, error: Exception) -> Response:
    match error:
        case _Refused():
            return error.response
        case VerotuiError():
            return refusal(400, error.message, error.advice)
        case HTTPException():
            return refusal(error.status_code, f"{error.detail}.", "The routes begin with /api/live/.", error.headers)
    return refusal(500, f"verotui itself went wrong ({type(error).__name__}).", "Please report this.")


def _sessions(connection: HTTPConnection) -> Sessions:
    sessions: Sessions = connection.app.state.sessions
    return sessions


def _session(connection: HTTPConnection) -> LiveSession:
    if (session := _sessions(connection).by_id.get(connection.path_params["id"])) is None:
        raise _Refused(404, "There is no such session.", "It may have been deleted, or idle for too long.")
    return session


async def _start(request: Request) -> Response:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_MESSAGE_BYTES:
            raise _Refused(413, f"The request is larger than {MOST_MESSAGE_BYTES // 1024} KB.", "Send fewer steps.")
    wanted, sessions = json_object(body, _EXAMPLE), _sessions(request)
    url, steps = wanted.get("url"), wanted.get("steps", [])
    steps = [steps] if isinstance(steps, str) else steps
    if wanted.keys() - {"url", "steps"} or not isinstance(url, str | None):
        raise VerotuiError('A session takes "url", which is text, and "steps".', f"Send {_EXAMPLE}.")
    if not isinstance(steps, list) or not all(isinstance(step, str) for step in steps):
        raise VerotuiError('"steps" is a list of texts, or one text with a step on each line.', f"Send {_EXAMPLE}.")
    if url and re.search(r"//[^/?#]*@", url):
        raise VerotuiError('"url" may not hold a password.', "Use an Open step, or an environment's http_credentials.")
    session = await sessions.start(url and url.encode(errors="replace").decode().strip(), steps)
    if session is None:
        raise _Refused(429, f"{sessions.most} sessions are open already.", "Delete one, or raise --max-sessions.")
    return reply(session.summary() | {"websocket_url": f"ws://{request.headers['host']}/ws/live/{session.id}"})


async def _list(request: Request) -> Response:
    return reply({"sessions": [session.summary() for session in _sessions(request).by_id.values()]})


async def _delete(request: Request) -> Response:
    session = _session(request)
    await asyncio.shield(_sessions(request).end(session, "The session was deleted."))
    return reply(session.summary())


async def _vero(request: Request) -> Response:
    session = _session(request)
    session.active_at = time.monotonic()
    return reply(session.remote.vero())


async def _stats(request: Request) -> Response:
    return reply(_sessions(request).stats())


async def _socket(socket: WebSocket) -> None:
    session = _session(socket)
    if len(session.clients) >= MOST_CLIENTS:
        raise _Refused(429, f"The session has {MOST_CLIENTS} clients already.", "Close one of them.")
    outbox = session.join()
    tasks: list[asyncio.Task[object]] = []
    try:
        await socket.accept(SUBPROTOCOL if SUBPROTOCOL in socket.scope.get("subprotocols", ()) else None)
        work = (_write(socket, outbox), _read(socket, session, outbox), _lose_patience(outbox))
        tasks += map(asyncio.create_task, work)
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        session.clients.discard(outbox)
        for task in tasks:
            task.cancel()


async def _write(socket: WebSocket, outbox: Outbox) -> None:
    # Starlette raises RuntimeError for a socket that has closed meanwhile.
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await outbox.take()) is not None:
            await socket.send_text(text)
        await socket.close(outbox.code, outbox.reason)


async def _read(socket: WebSocket, session: LiveSession, outbox: Outbox) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        session.receive(message.get("text") or message.get("bytes") or "", outbox)


async def _lose_patience(outbox: Outbox) -> None:
    await outbox.is_closed.wait()
    await asyncio.sleep(PARTING_SECONDS)


ROUTES = [
    Route("/api/live/start", _start, methods=["POST"]),
    Route("/api/live/sessions", _list),
    Route("/api/live/sessions/{id}", _delete, methods=["DELETE"]),
    Route("/api/live/sessions/{id}/vero", _vero),
    Route("/api/live/stats", _stats),
    WebSocketRoute("/ws/live/{id}", _socket),
]
