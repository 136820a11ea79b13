"""A small site, and a project with secrets in it and beside it, for the real servers to be started in."""

import os
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import psutil
import pytest

PAGE = """<title>Orders</title><p id=said></p>
<label>Name <input></label> <label>Note <input></label> <label>Key <input type=password></label>
<label>Attachment <input type=file></label> <a href=/report.txt download>Report</a> <a href=/other.html>Archive</a>
<p><button id=red style="background:red" onclick="said.innerText='Red saved'">Save</button>
<button id=blue style="background:blue;color:white" onclick="said.innerText='Blue saved'">Save</button>
<button onclick="said.innerText='Dispatched'">Zap</button>
<button onclick="said.innerText=document.querySelector('[type=password]').value">Reveal</button>
<a href=/other.html target=_blank>Help</a> <button onclick="said.innerText=confirm('Sure?')">Purge</button>
<button onclick="history.replaceState(null, '', '?sorted')">Sort</button>
<p><button onclick="said.innerText='One'">Go</button><button onclick="said.innerText='Two'">Go</button></p>
<table><tr><td>Ada<td><button onclick="said.innerText='Ada gone'">Delete</button>
<tr><td>Bob<td><button onclick="said.innerText='Bob gone'">Delete</button></table>
"""
SECRETS = {"HOST_ONLY": "host-value-71", "DOTENV_ONLY": "dotenv-value-72", "SHARED_TOKEN": "shared-value-73"}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    outside = tmp_path_factory.mktemp("host")
    root, site = outside / "project", outside / "site"
    files = {
        site / "index.html": PAGE,
        site / "other.html": "<p>Old orders</p><a href=/>Current</a><button>Zap</button>",
        site / "report.txt": "A report",
        outside / "private.txt": "Not the project's",
        root / "photo.txt": "Fine",
        root / ".env": f"DOTENV_ONLY={SECRETS['DOTENV_ONLY']}",
    }
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    (root / "link.txt").symlink_to(outside / "private.txt")
    (root / "settings.txt").symlink_to(root / ".env")
    environment = {k: v for k, v in os.environ.items() if not k.startswith("VERO") or k == "VEROTUI_BROWSER_PATH"}
    environment |= {name: SECRETS[name] for name in ("HOST_ONLY", "SHARED_TOKEN")}
    environment |= {"VEROTUI_EMBEDDINGS": "off", "VEROTUI_USER_SETTINGS": str(outside / "none.toml")}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        yield SimpleNamespace(root=root, outside=outside, url=url, environment=environment, secrets=SECRETS.values())
        server.shutdown()


@pytest.fixture
def survivors():
    """Those of the processes that still run after a while."""

    def is_running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def wait(processes):
        deadline = time.monotonic() + 15
        while any(map(is_running, processes)) and time.monotonic() < deadline:
            time.sleep(0.05)
        return list(filter(is_running, processes))

    return wait
