"""Which element a wording has meant in the runs that passed."""

from collections.abc import Sequence
from dataclasses import dataclass

from verotui.memory.keys import CorrectionKey, route_of
from verotui.memory.store import BY_KEY, Memory, fingerprint_text, now, read_fingerprint
from verotui.model.descriptions import Precedent
from verotui.model.elements import Box, Fingerprint
from verotui.model.results import StepResult

MOST_PRECEDENTS = 100
# Of the latest steps on a kind of page.
MOST_SEARCHED = 500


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


def followers(memory: Memory, url: str, last: StepResult | None) -> list[str]:
    """The steps that have passed on this kind of page after one like `last`, or as the first. The commonest first."""
    query = (
        "SELECT step.text FROM (SELECT * FROM steps WHERE application = ? AND route = ? AND outcome != 'failure'"
        f" ORDER BY id DESC LIMIT {MOST_SEARCHED}) AS step"
        " LEFT JOIN steps AS before ON before.id = (SELECT max(id) FROM steps WHERE session = step.session"
        " AND id < step.id AND outcome != 'failure')"
        " WHERE before.text IS ? OR before.selector = ? GROUP BY 1 ORDER BY count(*) DESC, max(step.id) DESC LIMIT 9"
    )
    like = (last.text, last.selector_used) if last else (None, None)
    return [text for (text,) in memory.read(query, (memory.application(url), route_of(url), *like))]


def note_failure(memory: Memory, key: CorrectionKey) -> None:
    memory.write((f"UPDATE history SET failures = failures + 1 WHERE {BY_KEY}", key))


def centre(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2
