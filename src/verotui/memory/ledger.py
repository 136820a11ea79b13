"""What has been learned, for people: to look through, to forget, and to pass on to a team."""

import json
import zlib
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from verotui.display import counted
from verotui.files import read_versioned, versioned_text, write_text
from verotui.memory.keys import CorrectionKey, MeaningKey
from verotui.memory.store import Memory, read_fingerprint
from verotui.memory.strategies import STRIKES, survival
from verotui.memory.vocabulary import name_in, terms_from
from verotui.memory.weights import weights_of
from verotui.model.elements import Fingerprint
from verotui.model.errors import VerotuiError

VERSION = 1
_COUNTED = ("sessions", "steps", "corrections", "meanings", "history", "vectors", "selectors", "patterns")


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    application: str
    route: str
    text: str
    key: tuple[str, ...]


@dataclass(frozen=True)
class Decision:
    step: str
    outcome: str
    element: str
    reason: str
    when: str


def _entry(kind: str, application: str, route: str, text: str, key: tuple[str, ...]) -> Entry:
    return Entry(f"{zlib.crc32(json.dumps([kind, *key]).encode()):08x}", kind, application, route, text, key)


def _meaning(key: CorrectionKey, element: Fingerprint) -> str:
    section = f' under "{element.sections[0]}"' if element.sections else ""
    return f'"{key.wording}" is {element.role or "text"} "{element.name}"{section}'


def stats(memory: Memory) -> dict[str, int]:
    counts = {table: sum(row[0] for row in memory.read(f"SELECT count(*) FROM {table}")) for table in _COUNTED}
    return counts | dict(memory.read("SELECT 'steps: ' || outcome, count(*) FROM steps GROUP BY outcome"))


def entries(memory: Memory) -> list[Entry]:
    """Corrections first. Each can be forgotten by its id."""
    memory.flush()
    found = []
    for key, element in memory.corrections.items():
        terms = terms_from([(key.wording, element)]).items()
        lesson = "".join(f'; so "{" ".join(said)}" means "{meant}"' for said, meant in terms)
        found.append(_entry("correction", key.application, key.route, _meaning(key, element) + lesson, key))
    for line, steps in memory.meanings.items():
        found.append(_entry("meaning", line.application, line.route, f"{line.line} means: {'; '.join(steps)}", line))
    query = "SELECT application, kind, route, value, seen FROM patterns ORDER BY -seen"
    for application, kind, route, value, seen in memory.read(query):
        text = f'{kind} "{value}", seen {counted(seen, "time")}'
        found.append(_entry("pattern", application, route, text, (application, kind, route, value)))
    query = (
        "SELECT application, route, wording, purpose, fingerprint, max(successes), sum(successes + failures)"
        " FROM history GROUP BY 1, 2, 3, 4 ORDER BY max(used) DESC"
    )
    for *parts, text, successes, uses in memory.read(query):
        key = CorrectionKey(*parts)
        meaning = f"{_meaning(key, read_fingerprint(text))}, {successes} of {uses} times"
        found.append(_entry("history", key.application, key.route, meaning, key))
    query = "SELECT application, selector, field, successes, failures, strikes FROM selectors WHERE failures > 0"
    for application, selector, field, successes, failures, strikes in memory.read(query):
        text = f"{field} = {selector}: held {successes}, broke {failures}" + ", dropped" * (strikes >= STRIKES)
        found.append(_entry("selector", application, "", text, (application, selector, field)))
    return found


def tendencies(memory: Memory) -> dict[str, dict[str, dict[str, float]]]:
    """For each application, its signals' weights and how well each strategy has lasted."""
    found: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for (application,) in memory.read("SELECT application FROM selectors UNION SELECT application FROM weights"):
        found[application] = {"weights": weights_of(memory, application), "survival": survival(memory, application)}
    return dict(found)


def decisions(memory: Memory, words: str = "", most: int = 20) -> list[Decision]:
    """Why the latest steps chose their elements, newest first."""
    memory.flush()
    query = (
        "SELECT text, outcome, element, reason, finished FROM steps"
        " WHERE element IS NOT NULL AND instr(lower(text), lower(?)) ORDER BY id DESC LIMIT ?"
    )
    return [Decision(*row) for row in memory.read(query, (words, most))]


def forget(memory: Memory, entry: Entry) -> None:
    if entry.kind == "pattern":
        memory.write(("DELETE FROM patterns WHERE application = ? AND kind = ? AND route = ? AND value = ?", entry.key))
    elif entry.kind == "meaning":
        memory.explain(MeaningKey(*entry.key), ())
    elif entry.kind == "selector":
        memory.write(("DELETE FROM selectors WHERE application = ? AND selector = ? AND field = ?", entry.key))
    else:
        memory.forget(CorrectionKey(*entry.key))


def export_lessons(memory: Memory, path: Path) -> int:
    """What testers have said. The rest is learned again by running, and holds more of the pages' data."""
    memory.flush()
    rows = memory.read("SELECT * FROM corrections ORDER BY application, route, wording, purpose")
    lessons = [
        CorrectionKey(*row[:4])._asdict() | {"element": asdict(read_fingerprint(row[4])), "taught": row[5]}
        for row in rows
    ]
    meanings = [
        MeaningKey(*row[:3])._asdict() | {"steps": json.loads(row[3]), "taught": row[4]}
        for row in memory.read("SELECT * FROM meanings ORDER BY application, route, line")
    ]
    write_text(path, versioned_text({"corrections": lessons} | ({"meanings": meanings} if meanings else {}), VERSION))
    return len(lessons) + len(meanings)


def export_pairs(memory: Memory, path: Path) -> int:
    """JSON Lines for fine-tuning an embedding model: what was said, what it meant, and what it did not."""
    pairs = [
        {"version": VERSION, "anchor": name_in(key.wording) or key.wording, "positive": element.name}
        | {"negatives": element.neighbours}
        for key, element in memory.corrections.items()
        if element.name
    ]
    write_text(path, "".join(json.dumps(pair, ensure_ascii=False) + "\n" for pair in pairs))
    return len(pairs)


def import_lessons(memory: Memory, path: Path) -> tuple[int, int]:
    """How many were taken, and how many were known or older than our own. A bad file changes nothing."""
    if not path.is_file():
        raise VerotuiError(f"There is no file {path}.", "Make one with `verotui memory export`.")
    try:
        stored = read_versioned(path, VERSION)
        lessons, meanings = (
            list(map(_lesson, stored["corrections"])),
            list(map(_explanation, stored.get("meanings", ()))),
        )
    except (KeyError, TypeError, ValueError) as error:
        raise VerotuiError(f"{path} is not an export of verotui's memory.", "Export it again.") from error
    query = "SELECT application, route, wording, purpose, taught FROM corrections"
    known = {row[:4]: row[4] for row in memory.read(query)}
    newer = [lesson for lesson in lessons if lesson[2] > known.get(memory.own(lesson[0]), "")]
    for lesson in newer:
        memory.teach(*lesson)
    known = {row[:3]: row[3] for row in memory.read("SELECT application, route, line, taught FROM meanings")}
    fresh = [meaning for meaning in meanings if meaning[2] > known.get(memory.own(meaning[0]), "")]
    for meaning in fresh:
        memory.explain(*meaning)
    return len(newer) + len(fresh), len(lessons) + len(meanings) - len(newer) - len(fresh)


def _explanation(stored: dict[str, object]) -> tuple[MeaningKey, list[str], str]:
    texts, steps = [stored[name] for name in (*MeaningKey._fields, "taught")], stored["steps"]
    if not (isinstance(steps, list) and steps and all(isinstance(text, str) for text in (*texts, *steps))):
        raise TypeError(stored)
    return MeaningKey(*map(str, texts[:3])), steps, str(texts[3])


def _lesson(stored: dict[str, object]) -> tuple[CorrectionKey, Fingerprint, str]:
    texts = [stored[name] for name in (*CorrectionKey._fields, "taught")]
    element, blank = read_fingerprint(json.dumps(stored["element"])), Fingerprint("", "")
    lists = (value for name, value in asdict(element).items() if isinstance(value, tuple) and name != "attributes")
    texts += [item for value in (*lists, *dict(element.attributes).items()) for item in value]
    is_typed = all(type(value) is type(getattr(blank, name)) for name, value in asdict(element).items())
    if not is_typed or not all(isinstance(text, str) for text in texts):
        raise TypeError(stored)
    return CorrectionKey(*map(str, texts[:4])), element, str(texts[4])
