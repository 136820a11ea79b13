"""Fixtures for every test: one shared browser, pages on loopback, and no contact with the user's own settings."""

import mimetypes
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from verotui.browser.launch import Launcher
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
        page = self.server.pages.get(path)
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
