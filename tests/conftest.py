"""Fixtures for every test: one shared browser, pages on loopback, and no contact with the user's own settings."""

import json
import mimetypes
import os
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import keyring
import pytest
from keyring.backends import fail

from verotui.browser.launch import Launcher
from verotui.llm.config import endpoint_from
from verotui.settings import Settings


@pytest.fixture(autouse=True)
def _own_user_settings(tmp_path_factory, monkeypatch):
    for name in list(os.environ):
        if name.startswith("VERO") and name != "VEROTUI_BROWSER_PATH":
            monkeypatch.delenv(name)
    monkeypatch.setenv("VEROTUI_USER_SETTINGS", str(tmp_path_factory.getbasetemp() / "no-user-settings.toml"))


@pytest.fixture(scope="session")
async def launcher():
    launcher = Launcher(Settings(browser_path=os.environ.get("VEROTUI_BROWSER_PATH")))
    yield launcher
    await launcher.close()


@pytest.fixture
def settings(tmp_path):
    return Settings(workspace=tmp_path / ".verotui", scenarios=tmp_path / "scenarios", timeout=2)


@pytest.fixture
async def session(settings, launcher):
    from verotui.session.session import Session

    async with Session(settings, launcher=launcher) as session:
        yield session


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Makes the temporary folder the working one. `write(name, text or bytes)` puts a file into it."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def verotui(write, monkeypatch):
    """Runs the real command in the temporary folder."""
    monkeypatch.setenv("VEROTUI_EMBEDDINGS", "off")

    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "verotui", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120)

    return run


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        pages = self.server.pages
        page = pages(self.path) if callable(pages) else pages.get(path)
        body = b"Not found" if page is None else page if isinstance(page, bytes) else page.encode()
        self.send_response(404 if page is None else 200)
        self.send_header("Content-Type", f"{mimetypes.guess_type(path)[0] or 'text/html'}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    """`serve(html)` or `serve({path: html})` gives the site's address, with no slash at its end."""
    servers = []

    def start(pages):
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Pages)
        server.pages = {"/": pages} if isinstance(pages, str) else pages
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def _events_for(path, text, stop):
    words = [text[at : at + 4] for at in range(0, len(text), 4)]
    if path.endswith("/messages"):
        usage = {"input_tokens": 30, "cache_read_input_tokens": 50, "output_tokens": 1}
        return [
            {"type": "message_start", "message": {"content": [], "usage": usage}},
            {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "hmm"}},
            *({"type": "content_block_delta", "delta": {"type": "text_delta", "text": word}} for word in words),
            {"type": "message_delta", "delta": {"stop_reason": stop or "end_turn"}, "usage": {"output_tokens": 20}},
            {"type": "message_stop"},
        ]
    return [
        *({"choices": [{"delta": {"content": word}, "finish_reason": None}]} for word in words),
        {"choices": [{"delta": {}, "finish_reason": stop or "stop"}]},
        {"choices": [], "usage": {"prompt_tokens": 80, "completion_tokens": 20}},
    ]


class _Model(BaseHTTPRequestHandler):
    """A scripted language model that speaks both wire formats."""

    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=json.loads(sent or "0")))
        script = self.server.script
        with suppress(OSError):
            self.play(**(script.pop(0) if len(script) > 1 else script[0]))

    do_GET = do_POST

    def play(self, text="", stop=None, status=200, headers=(), body=None, then=None):
        """`then` cuts the stream before its end, and is "close", "stall" or a last event."""
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        streams = status == 200 and body is None
        self.send_header("content-type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        if not streams:
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())
            return
        events = _events_for(self.path, text, stop)
        if then:
            events = events[:-2] + ([] if then in ("close", "stall") else [then])
        for event in events:
            data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
            self.wfile.write(f": keep-alive\r\n\r\ndata: {data}\r\n\r\n".encode())
        try:
            while then == "stall" and not self.server.is_over.wait(0.01):
                self.wfile.write(b": keep-alive\n\n")
        except OSError:
            self.server.was_hung_up_on.set()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service():
    """`service(*replies)` plays each reply once, and the last for ever."""
    servers = []

    def start(*script, provider="custom", **entries):
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Model)
        server.script, server.requests = [{"text": each} if isinstance(each, str) else each for each in script], []
        server.is_over, server.was_hung_up_on = threading.Event(), threading.Event()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        server.endpoint = endpoint_from({"provider": provider, "base_url": url, "model": "big", **entries})
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.is_over.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def model(service, monkeypatch):
    """`model(*replies)` makes the scripted service the configured one. A reply may be `{"json": ...}`."""
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    keyring.set_keyring(fail.Keyring())

    def configure(*replies):
        server = service(
            *(json.dumps(one["json"]) if isinstance(one, dict) and "json" in one else one for one in replies)
        )
        for name in ("provider", "base_url", "model"):
            monkeypatch.setenv(f"VEROTUI_LLM_{name.upper()}", getattr(server.endpoint, name))
        return server

    return configure
