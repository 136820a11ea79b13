"""Which element a wording has meant in the runs that passed."""

from collections.abc import Sequence
from dataclasses import dataclass

from verotui.memory.keys import CorrectionKey
from verotui.memory.store import BY_KEY, Memory, fingerprint_text, now, read_fingerprint
from verotui.model.descriptions import Precedent
from verotui.model.elements import Box, Fingerprint

MOST_PRECEDENTS = 100


@dataclass(frozen=True)
class Habit:
    fingerprint: Fingerprint
    place: tuple[float, float]
    successes: int
    rate: float
    """Of all the wording's uses, the share that meant this element and passed."""


def habit_of(memory: Memory, key: CorrectionKey) -> Habit | None:
    """None until one element has served often enough, and reliably enough."""
    query = f"SELECT fingerprint, x, y, successes, failures FROM history WHERE {BY_KEY} ORDER BY successes DESC"
    if not (rows := memory.read(query, key)):
        return None
    text, x, y, successes, _ = rows[0]
    rate = successes / max(1, sum(row[3] + row[4] for row in rows))
    if successes < memory.settings.least_interactions or rate < memory.settings.success_rate:
        return None
    return Habit(read_fingerprint(text), (x, y), successes, rate)


def note_success(memory: Memory, key: CorrectionKey, fingerprint: Fingerprint, box: Box, *, continues: bool) -> None:
    """`continues`: history itself found it, so it is the known element, whatever it is called now."""
    element = f"{fingerprint.family} {fingerprint.name}"
    if continues and (habit := habit_of(memory, key)):
        query = f"SELECT element FROM history WHERE {BY_KEY} AND successes = ?"
        # Its fingerprint stays too, or a run of small changes could carry the wording off to another element.
        element = next(iter(memory.read(query, (*key, habit.successes))), [element])[0]
        update = f"UPDATE history SET successes = successes + 1, used = ? WHERE {BY_KEY} AND element = ?"
        memory.write((update, (now(), *key, element)))
        return
    memory.write(
        (
            "INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, 0, ?) ON CONFLICT DO UPDATE SET"
            " successes = successes + 1, fingerprint = excluded.fingerprint, x = excluded.x, y = excluded.y,"
            " used = excluded.used",
            (*key, element, fingerprint_text(fingerprint), *centre(box), now()),
        )
    )


def note_description(memory: Memory, key: CorrectionKey, name: str) -> None:
    statement = (
        "INSERT INTO vectors VALUES (?, ?, ?, ?, ?, 0, '', NULL, ?)"
        " ON CONFLICT DO UPDATE SET used = excluded.used, name = iif(taught, name, excluded.name)"
    )
    memory.write((statement, (*key, name, now())))


def precedents(memory: Memory, application: str, names: Sequence[str]) -> list[Precedent]:
    """Corrections first, and then the latest."""
    query = (
        "SELECT DISTINCT wording, name, taught FROM vectors WHERE application = ?"
        f" AND name IN ({', '.join('?' * len(names))}) ORDER BY taught DESC, used DESC, wording LIMIT {MOST_PRECEDENTS}"
    )
    return [
        Precedent(wording, name, bool(taught)) for wording, name, taught in memory.read(query, (application, *names))
    ]


def note_failure(memory: Memory, key: CorrectionKey) -> None:
    memory.write((f"UPDATE history SET failures = failures + 1 WHERE {BY_KEY}", key))


def centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2
