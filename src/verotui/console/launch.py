"""Starts the console, and makes sure that however it ends, the browser goes with it."""

from __future__ import annotations

import asyncio
import logging
import os
import signal
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from verotui.console import terminal
from verotui.console.pauses import favour_the_prompt
from verotui.files import ensure_workspace
from verotui.model.errors import VerotuiError
from verotui.session.loading import scripts_in
from verotui.session.workbench import Workbench
from verotui.settings import Settings

if TYPE_CHECKING:
    from verotui.console.app import ConsoleApp

# The same address each time, so that corrections made on the demo are still known at the next start.
DEMO_PORT = 8642
_TERMINAL_CHECK_SECONDS = 0.5


class _RedactedLog(logging.FileHandler):
    def __init__(self, path: Path, bench: Workbench) -> None:
        super().__init__(path, "w", "utf-8", delay=True)
        self._bench = bench

    def format(self, record: logging.LogRecord) -> str:
        return self._bench.driver.stage.variables.redact(super().format(record))


def run_console(
    settings: Settings, *, file: Path | None = None, columns: Sequence[str] = (), demo: bool = False
) -> int:
    """The caller has made sure of a terminal."""
    with ExitStack() as stack:
        # Its answers travel while the rest is loaded.
        answers = stack.enter_context(terminal.asking())
        from verotui.console.app import ConsoleApp
        from verotui.console.preferences import load_preferences

        graphics, typed = answers()
        preferences = load_preferences(has_graphics=graphics is not None)
        if demo:
            from verotui.demo.server import Shop

            try:
                shop = Shop(DEMO_PORT)
            except VerotuiError:
                shop = Shop()
            settings = replace(settings, base_url=stack.enter_context(shop).url)
        scripts = []
        if file:
            from verotui.project.sheets.columns import named_columns

            scripts = scripts_in(file, settings, named_columns(columns))
        log = ensure_workspace(settings.workspace) / "console.log"
        bench = Workbench(settings)
        logging.basicConfig(handlers=[_RedactedLog(log, bench)], level=logging.WARNING)
        app = ConsoleApp(bench, preferences, scripts, demo=demo)
        app.file = file
        app.graphics, app.typed_ahead = graphics, typed
        favour_the_prompt()
        asyncio.run(_run(app))
    if app.return_code:
        raise VerotuiError("The console stopped on an error of its own.", f"Your steps are in a draft. See {log}.")
    return 0


async def _run(app: ConsoleApp) -> None:
    def hang_up() -> None:
        # Nobody reads the terminal any more, and a failed write would cut the clean-up short.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)
        app.exit()

    async def watch_the_terminal() -> None:
        # SIGHUP reaches only the foreground of the terminal's own session.
        while os.isatty(0):
            await asyncio.sleep(_TERMINAL_CHECK_SECONDS)
        hang_up()

    # Windows has neither these handlers nor SIGHUP.
    with suppress(NotImplementedError):
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTERM, app.exit)
        loop.add_signal_handler(signal.SIGINT, app.exit)
        loop.add_signal_handler(signal.SIGHUP, hang_up)
    watching = asyncio.create_task(watch_the_terminal())
    try:
        await app.run_async()
    finally:
        watching.cancel()
        await app.bench.driver.close()
