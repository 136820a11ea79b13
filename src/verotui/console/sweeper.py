"""Frees old snapshots, whose cycles only a full garbage collection finds. The console makes no other."""

import gc

from verotui.session.script import ScriptStep
from verotui.session.workbench import Workbench

STEPS_BETWEEN = 25


class Sweeper:
    """A collection holds up the keys for a moment, so it waits until the last step has ended."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._latest: ScriptStep | None = None
        self._steps_since = 0

    def on_change(self) -> None:
        latest, steps = self._bench.driver.last_run, self._bench.script.steps
        self._steps_since += latest is not self._latest
        self._latest = latest
        if self._steps_since >= STEPS_BETWEEN and latest and latest.result and latest in steps[-1:]:
            self._steps_since = 0
            gc.collect()
