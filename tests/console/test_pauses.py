import gc
import weakref
from types import SimpleNamespace

from verotui.console.pauses import STEPS_BETWEEN, Sweeper


class Cycle:
    def __init__(self):
        self.itself, self.result = self, "passed"


def test_garbage_is_collected_only_once_the_last_of_many_steps_has_ended():
    steps = [Cycle() for _ in range(2 * STEPS_BETWEEN)]
    bench = SimpleNamespace(driver=SimpleNamespace(last_run=None), script=SimpleNamespace(steps=steps))
    sweeper, garbage = Sweeper(bench), Cycle()
    gc.collect()  # Makes it old, as a snapshot is when it is let go.
    left = weakref.ref(garbage)
    del garbage
    gc.disable()
    try:
        for step in steps:
            assert left() is not None
            bench.driver.last_run = step
            sweeper.on_change()
    finally:
        gc.enable()
    assert left() is None
