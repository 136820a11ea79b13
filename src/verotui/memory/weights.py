"""How much each signal counts in one application. A tester's choices move the weights, within bounds."""

from collections.abc import Mapping, Sequence

from verotui.memory.store import Memory

START = {"history": 0.4, "semantic": 0.3, "text": 0.2, "position": 0.1}
# A weight stays within this share of where it started, so no run of corrections can silence a signal.
BOUND = 0.5
STEP = 0.1

Signals = Mapping[str, float]


def weights_of(memory: Memory, application: str) -> dict[str, float]:
    query = "SELECT signal, weight FROM weights WHERE application = ?"
    return START | dict(memory.read(query, [application]) if memory.settings.adapt else ())


def adapt(memory: Memory, application: str, right: Signals, wrong: Sequence[Signals]) -> None:
    """A signal gains by how far it favoured the right element over the best wrong one."""
    for signal, weight in weights_of(memory, application).items():
        edge = right.get(signal, 0.0) - max((other.get(signal, 0.0) for other in wrong), default=0.0)
        start = START[signal]
        moved = min(max(weight + STEP * start * edge, start * (1 - BOUND)), start * (1 + BOUND))
        memory.write(("REPLACE INTO weights VALUES (?, ?, ?)", (application, signal, moved)))
