"""The real command, while its browser dies, its output closes, its disk fills or a signal ends it."""

import errno
import json
import os
import signal
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import psutil
import pytest
import trustme

from verotui.model import statements as st
from verotui.model.errors import VerotuiError
from verotui.model.results import StepResult
from verotui.project.loading import load_folder
from verotui.session.recorder import Recorder
from verotui.settings import Settings
from verotui.vero.validator import validate

PAGE = "<label>Password <input type=password></label><button>Send</button>"
# Saves a second scenario, and signals itself as it is about to put the Nth file in place.
CUT_SHORT = """
import os, sys
from verotui.cli import main
replace, left = os.replace, [int(sys.argv[2])]
def counted(*paths):
    left[0] -= "scenarios" in str(paths[1])
    if not left[0]:
        os.kill(os.getpid(), number)
    replace(*paths)
os.replace = counted
sys.argv[1:], number = ["run", "second.txt", "--save", "scenarios"], int(sys.argv[1])
main()
"""


@contextmanager
def running(url):
    """`verotui run -` on an open page, and the processes that it has started."""
    command = [sys.executable, "-m", "verotui", "run", "-", "--json", "--timeout", "30"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            assert say(process, f"Open {url}/")["success"]
            yield process, psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()


def send(process, line):
    process.stdin.write(f"{line}\n")
    process.stdin.flush()


def say(process, line=None):
    if line:
        send(process, line)
    return next(event["data"] for event in map(json.loads, process.stdout) if event["type"] == "step_complete")


def left_behind(children):
    _, alive = psutil.wait_procs(children, timeout=0)
    for _ in range(150):
        if not (alive := [one for one in alive if one.is_running() and one.status() != psutil.STATUS_ZOMBIE]):
            break
        psutil.wait_procs(alive, timeout=0.1)
    return alive


def test_a_browser_killed_in_a_step_fails_that_step_at_once(write, serve):
    with running(serve(PAGE)) as (process, children):
        send(process, "Click Never there")
        next(one for one in children if any("--remote-debugging" in word for word in one.cmdline())).kill()
        assert say(process)["error"]["kind"] == "browser"
        assert process.wait(20) == 1
        assert "Traceback" not in process.stderr.read()
        assert left_behind(children) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL], ids=lambda number: number.name)
def test_a_signal_leaves_no_browser_behind(write, serve, number):
    with running(serve(PAGE)) as (process, children):
        send(process, "Click Never there")
        process.send_signal(number)
        assert process.wait(20) != 0
        assert left_behind(children) == []
        assert "Traceback" not in process.stderr.read()


def test_a_closed_output_ends_the_run_quietly(write, serve):
    with running(serve(PAGE)) as (process, children):
        process.stdout.close()
        send(process, "Click Send")
        assert process.wait(20) == 141
        assert left_behind(children) == []
        assert process.stderr.read() == ""


@pytest.mark.parametrize(("number", "nth"), [(signal.SIGKILL, 1), (signal.SIGHUP, 3), (signal.SIGINT, 4)])
def test_a_signal_during_a_save_loses_nothing(write, serve, verotui, number, nth):
    url = serve(PAGE + "<button>Reset</button>")
    write("earlier.txt", f"Open {url}/\nClick Send")
    write("second.txt", f"Open {url}/\nClick Reset")
    assert verotui("run", "earlier.txt", "--save", "scenarios").returncode == 0
    cut = subprocess.run([sys.executable, "-c", CUT_SHORT, str(int(number)), str(nth)], capture_output=True, text=True)
    assert (cut.returncode != 0, "Traceback" in cut.stderr) == (True, False)
    program = load_folder(Path("scenarios"))
    assert validate(program) == []
    assert "Earlier" in [one.name for file in program.documents for kept in file.features for one in kept.scenarios]


def saved(root, title, feature="Orders"):
    result = StepResult(0, "Go", None, (st.Open("http://shop.test/"),))
    return Recorder(Settings(scenarios=root)).plan([result], title=title, feature=feature).commit()


def test_a_full_disk_is_named_and_leaves_the_files_as_they_were(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    saved(tmp_path, "First")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(VerotuiError, match="No space left"):
        saved(tmp_path, "Second")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("name", ["../../outside", "/etc/outside", "..", "a\0b", "C:\\outside", "x" * 5000])
def test_no_name_writes_outside_the_scenarios_folder(tmp_path, name):
    root = tmp_path / "deep" / "scenarios"
    saved(root, name, name)
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert written
    assert all(path.is_relative_to(root) for path in written)


def test_a_workspace_that_cannot_be_written_is_named_and_hides_the_password(write, serve, verotui):
    write("blocked", "a file where the folder should be")
    steps = f"Open {serve(PAGE)}/\nType moss-Kettle-9 into Password\n"
    done = verotui("run", "-", "--workspace", "blocked/workspace", "--no-learn", stdin=steps)
    said = done.stdout + done.stderr
    assert (done.returncode != 0, "Cannot write blocked" in said) == (True, True)
    assert "Kettle" not in said
    assert "Traceback" not in said


def test_a_self_signed_certificate_is_refused_until_the_flag_is_given(write, verotui):
    write("index.html", "<p>Inside</p>")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        steps = f'Open https://127.0.0.1:{server.server_port}/\nVerify "Inside" is shown\n'
        refused = verotui("run", "-", stdin=steps)
        allowed = verotui("run", "-", "--insecure", stdin=steps)
        server.shutdown()
    assert (refused.returncode, "--insecure" in refused.stdout, allowed.returncode) == (1, True, 0)
