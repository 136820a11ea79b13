"""The real program on a pseudo-terminal: what it sends, and what it leaves behind."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pytest

from verotui.session.drafts import abandoned_draft

PATIENCE = 60
LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR, MOUSE_OFF = b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"


class Terminal:
    def __init__(self, folder, url, *, is_controlling):
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.fd)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "verotui", "--base-url", url],
            stdin=child,
            stdout=child,
            stderr=child,
            cwd=folder,
            env=os.environ | {"TERM": "xterm-256color", "VEROTUI_EMBEDDINGS": "off"},
            start_new_session=True,
            preexec_fn=lambda: is_controlling and fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    def read(self, seconds):
        try:
            return os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], seconds)[0] else b""
        except OSError:
            return b""

    def until(self, words):
        seen, deadline = b"", time.monotonic() + PATIENCE
        while words not in seen:
            assert time.monotonic() < deadline, seen[-2000:]
            seen += self.read(0.05)
        return seen

    def descendants(self):
        found, parents = set(), living()
        while more := {pid for pid, parent in parents.items() if parent in {self.process.pid, *found}} - found:
            found |= more
        return found


def living():
    """Each process's parent, by its id."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True).stdout
    return {int(pid): int(parent) for pid, parent, state in map(str.split, table.splitlines()) if state[0] != "Z"}


@pytest.fixture
def ending():
    return None


@pytest.fixture
def terminal(tmp_path, shop, ending):
    terminal = Terminal(tmp_path, shop.url, is_controlling=ending != "no SIGHUP")
    try:
        terminal.until(b"for a command")
        os.write(terminal.fd, b"Click Orders\r")
        terminal.until(b"Bob Martinez")
        yield terminal
    finally:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.fd)


@pytest.mark.parametrize("ending", ["hang-up", "no SIGHUP", "kill"])
def test_a_sudden_end_leaves_a_draft_and_no_browser(terminal, tmp_path, ending):
    browser = terminal.descendants()
    assert len(browser) >= 2
    if ending == "kill":
        terminal.process.kill()
    else:
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal.fd)
    terminal.process.wait(PATIENCE)
    deadline = time.monotonic() + PATIENCE
    while browser & set(living()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert [step.text for step in abandoned_draft(tmp_path / ".verotui").steps] == ["Click Orders"]


def test_it_is_silent_while_idle_and_restores_the_terminal_when_told_to_end(terminal):
    assert any(not terminal.read(1.2) for _ in range(30))
    terminal.process.send_signal(signal.SIGTERM)
    parting = terminal.until(LEAVE_ALTERNATE_SCREEN)
    assert terminal.process.wait(PATIENCE) == 0
    parting += terminal.read(0)
    assert SHOW_CURSOR in parting and MOUSE_OFF in parting and b"Traceback" not in parting
    assert termios.tcgetattr(terminal.fd) == terminal.modes
