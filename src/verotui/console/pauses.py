"""Keeps the interpreter's own pauses away from the keys."""

import gc
import sys

from verotui.session.script import ScriptStep
from verotui.session.workbench import Workbench

STEPS_BETWEEN = 25
_COLLECTIONS_BEFORE_A_FULL_ONE = 300


def favour_the_prompt() -> None:
    """An echo would otherwise wait 5 ms at a time for each busy thread, and 50 ms for a full garbage collection."""
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _COLLECTIONS_BEFORE_A_FULL_ONE)


class Sweeper:
    """Makes the full collection that was put off, once the last step has ended. Only that frees old snapshots."""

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
