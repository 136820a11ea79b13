"""Measures the console from outside, through a pseudo-terminal: start-up, key echo and bytes sent.

python benchmarks/console.py
"""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from verotui.demo.samples import sample_files
from verotui.demo.server import Shop
from verotui.project.stepfiles import read_step_file

COLUMNS, ROWS = 140, 40
LAUNCHES = 5
TABLE_ROWS = 5000
QUIET_SECONDS = 0.8
# Neither the pages nor the console's own words hold it, so seeing it means that the key was echoed.
PROBE = "§"
ENDED = r"READY|FAILED|CHOOSE ONE"


class Terminal:
    def __init__(self, base_url):
        self.folder = tempfile.TemporaryDirectory()
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = os.environ | {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "VEROTUI_USER_SETTINGS": f"{self.folder.name}/settings.toml",
        }
        # An installed package has its bytecode.
        for name in ("NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(name, None)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("verotui"), "--base-url", base_url],
            stdin=child,
            stdout=child,
            stderr=child,
            cwd=self.folder.name,
            env=environment,
            start_new_session=True,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        while self.process.poll() is None:
            self.read(0.1)
        os.close(self.fd)
        self.folder.cleanup()

    def send(self, text):
        os.write(self.fd, text.encode())

    def read(self, seconds):
        try:
            return os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], seconds)[0] else b""
        except OSError:
            return b""

    def until(self, pattern):
        seen, deadline = b"", time.perf_counter() + 60
        while not re.search(pattern.encode(), seen):
            if time.perf_counter() > deadline:
                sys.exit(f"The console never showed {pattern}.")
            seen += self.read(0.05)
        return seen

    def drain(self, seconds=QUIET_SECONDS):
        seen = b""
        while more := self.read(seconds):
            seen += more
        return seen


def launch_seconds(url):
    with Terminal(url) as terminal:
        terminal.until("for a command")
        terminal.send(PROBE)
        terminal.until(PROBE)
        return time.perf_counter() - terminal.started


def bytes_per_step(url):
    """From the enter key until the terminal falls quiet, for every sample step; then five idle seconds."""
    sizes = []
    with Terminal(url) as terminal:
        terminal.until("READY")
        for step in (step for path in sample_files() for step in read_step_file(path)[0].steps):
            terminal.send(step.text)
            terminal.drain(0.3)
            terminal.send("\r")
            sent = terminal.until(ENDED) + terminal.drain()
            if b"READY" not in sent:
                sys.exit(f"This step did not pass: {step.text}")
            sizes.append(len(sent))
        return sizes, len(terminal.drain(5))


def echo_seconds(url):
    """Types a key and takes it back, again and again, for as long as each step on the big table runs."""
    delays = []
    with Terminal(url) as terminal:
        terminal.until("READY")
        for row in range(TABLE_ROWS - 1, 0, -333):
            terminal.send(f"Click Edit in the row for Customer {row}\r")
            seen = terminal.until("RUNNING")
            while not re.search(ENDED.encode(), seen):
                pressed = time.perf_counter()
                terminal.send(PROBE)
                seen += terminal.until(PROBE)
                delays.append(time.perf_counter() - pressed)
                terminal.send("\x7f")
                seen += terminal.until("for a command") + terminal.drain(0.03)
            if b"READY" not in seen:
                sys.exit(f"The step on row {row} did not pass.")
            terminal.drain()
    return sorted(delays)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def main():
    with Shop() as shop:
        launches = [launch_seconds(shop.url) for _ in range(LAUNCHES)]
        print(f"launch to first echo: median {statistics.median(launches):.2f} s, worst {max(launches):.2f} s")
        sizes, idle = bytes_per_step(shop.url)
        print(f"bytes for each of {len(sizes)} steps: median {statistics.median(sizes):.0f}, worst {max(sizes)}")
        print(f"bytes in 5 idle seconds: {idle}")
    with tempfile.TemporaryDirectory() as folder:
        rows = "".join(f"<tr><td>Customer {n}<td>Paid<td>${n}.00<td><button>Edit</button>" for n in range(TABLE_ROWS))
        Path(folder, "index.html").write_text(f"<!doctype html><title>Big</title><table>{rows}</table>")
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        delays = [1000 * delay for delay in echo_seconds(f"http://127.0.0.1:{server.server_port}")]
        print(
            f"echo of {len(delays)} keys during steps on {TABLE_ROWS} rows: median {statistics.median(delays):.0f} ms, "
            f"95th percentile {delays[len(delays) * 95 // 100]:.0f} ms, worst {delays[-1]:.0f} ms"
        )


if __name__ == "__main__":
    main()
