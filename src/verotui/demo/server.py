"""Serves the demo shop on loopback, from a thread."""

from __future__ import annotations

import contextlib
import secrets
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from verotui.demo.routes import Answer, answer
from verotui.demo.stock import PASSWORD, USERNAME, Visit
from verotui.model.errors import VerotuiError

__all__ = ["PASSWORD", "USERNAME", "Shop"]

_COOKIE = "vero_shop"
_ASSETS = {"/shop.css": "text/css", "/shop.js": "text/javascript"}
_LARGEST_FORM = 64 * 1024
# The server notices a request to stop only this often, in seconds.
_POLL_INTERVAL = 0.1


class _Server(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.visits: defaultdict[str, Visit] = defaultdict(Visit)
        self.lock = threading.Lock()


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        # A browser that is closed in mid-request must not print a traceback over the console.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        self._reply(urlsplit(self.path).query)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        size = min(int(length), _LARGEST_FORM) if length.isdecimal() else 0
        self._reply(self.rfile.read(size).decode(errors="replace"))

    def log_message(self, format: str, *args: object) -> None:
        """Silent, because the console owns the terminal."""

    def _visitor(self) -> str:
        # Other programs on this host share the cookie jar, and a strict parser gives up on some of their cookies.
        pairs = (cookie.strip().partition("=") for cookie in self.headers.get("Cookie", "").split(";"))
        return next((value for name, _, value in pairs if name == _COOKIE and value.isalnum()), secrets.token_hex(8))

    def _reply(self, fields: str) -> None:
        path, visitor = urlsplit(self.path).path, self._visitor()
        if path in _ASSETS:
            reply = Answer((Path(__file__).parent / "site" / path[1:]).read_text("utf-8"), content_type=_ASSETS[path])
        else:
            with self.server.lock:
                reply = answer(self.server.visits[visitor], self.command, path, dict(parse_qsl(fields)))
        body = reply.body.encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Set-Cookie", f"{_COOKIE}={visitor}; Path=/; HttpOnly; SameSite=Lax")
        if reply.location:
            self.send_header("Location", reply.location)
        self.end_headers()
        self.wfile.write(body)


class Shop:
    """The shop, open for as long as its `with` block. Port 0 is any free one."""

    def __init__(self, port: int = 0) -> None:
        try:
            self._server = _Server(port)
        except (OSError, OverflowError) as error:
            raise VerotuiError(f"The demo shop cannot use port {port}: {error}.", "Try another port.") from error
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(_POLL_INTERVAL,), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def wait(self) -> None:
        """Blocks until the process is interrupted."""
        self._thread.join()
