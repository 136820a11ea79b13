"""Lets a command end in order, with its browser closed, when it is told to."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress


def on_signal(end: Callable[[], object]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), end)
