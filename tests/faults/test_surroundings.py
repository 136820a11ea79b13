"""A locked database, a read-only workspace, a site that wants a password, and no network for the model."""

import ctypes
import os
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from verotui.memory import schema
from verotui.memory.store import Memory
from verotui.model.results import StepResult

PAGE = "<button>Send</button>"
IMPATIENT = "from verotui.memory import schema; schema.BUSY_TIMEOUT = 0.5; from verotui.cli import main; main()"
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def run(start, steps, *flags, **options):
    command = [sys.executable, *start, "run", "-", *flags]
    return subprocess.run(command, input=steps, capture_output=True, text=True, timeout=60, **options)


def test_a_locked_database_is_named_once_and_fails_no_step(write, serve, tmp_path):
    Memory(tmp_path / ".verotui").close()
    with closing(sqlite3.connect(".verotui/memory.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        done = run(["-c", IMPATIENT], f"Open {serve(PAGE)}/\nClick Send")
    assert (done.returncode, done.stdout.count("memory.db: database is locked"), done.stderr) == (0, 1, "")


def test_what_met_a_lock_is_written_once_the_lock_has_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_TIMEOUT", 0.05)
    with Memory(tmp_path) as memory, closing(sqlite3.connect(memory.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        memory.keep_step(memory.begin_session("run", None), StepResult(0, "Click Send"), str)
        memory.flush()
        assert "locked" in memory.take_problems()[0]
    with Memory(tmp_path) as memory:
        assert memory.read("SELECT text FROM steps") == [("Click Send",)]


def test_a_read_only_workspace_is_named_and_left_as_it_was(write, tmp_path):
    def without_roots_right_to_write():
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)

    Memory(workspace := tmp_path / ".verotui").close()
    before = {path: path.read_bytes() for path in workspace.iterdir()}
    for path in (*before, workspace):
        path.chmod(0o555)
    probe = subprocess.run(["test", "-w", workspace], preexec_fn=without_roots_right_to_write)
    if probe.returncode == 0:
        pytest.skip("This user can write anywhere.")
    done = run(["-m", "verotui"], "Click Send", preexec_fn=without_roots_right_to_write)
    workspace.chmod(0o755)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "Cannot write .verotui" in done.stderr
    assert {path: path.read_bytes() for path in workspace.iterdir()} == before


async def test_a_site_that_wants_an_http_password_says_where_to_put_it(session):
    class Door(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(401)
            self.send_header("WWW-Authenticate", 'Basic realm="staff"')
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Door) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        result = await session.run_step(f"Open http://127.0.0.1:{server.server_port}/")
        server.shutdown()
    assert "http_credentials" in result.error.advice


def test_no_network_for_the_model_is_said_once_and_steps_still_run(write, serve, tmp_path):
    # The library pauses for 12 s between its attempts, which only makes the test longer.
    hasty = "import time; time.sleep = lambda _: None; from verotui.cli import main; main()"
    steps = f"Open {serve(PAGE)}/\n" + "Click Dispatch it\n" * 3 + "Click Send"
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        environment = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{refusing.getsockname()[1]}", "no_proxy": "*"}
        environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
        environment.setdefault("PLAYWRIGHT_BROWSERS_PATH", os.path.expanduser("~/.cache/ms-playwright"))
        done = run(["-c", hasty], steps, "--keep-going", "--timeout", "0.5", env=environment)
    assert (done.stdout.count("The embedding model is not available"), done.stderr) == (1, "")
    assert "✓ Click Send" in done.stdout
