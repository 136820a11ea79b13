"""Starts an application by its `serve` script, and stops it."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from platformdirs import user_cache_path

from training.pages import APPS

# The first start installs the application.
START_SECONDS = 900


def cache_folder() -> Path:
    return Path(os.environ.get("VEROTUI_TRAINING_CACHE") or user_cache_path("verotui-training"))


@contextmanager
def served(app: str) -> Iterator[str]:
    """Gives its address. Each start begins with the same data."""
    folder = cache_folder() / app
    folder.mkdir(parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = folder / "serve.log"
    with log.open("w") as output:
        command = ["sh", APPS / app / "serve", folder, str(port)]
        server = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + START_SECONDS
        while not _answers(address):
            if server.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{app} did not start. See {log}.")
            time.sleep(0.3)
        yield address
    finally:
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(server.pid, signal.SIGTERM)
            server.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)


def _answers(address: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(address, timeout=30, trust_env=False).status_code < 500
    return False
