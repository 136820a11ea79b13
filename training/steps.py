"""Labelled steps: one file of JSON lines for each writer and application. `LABELS.md` gives the labels' meaning."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from training.pages import APPS, Page, about, app_names, load_pages

ACTS = (
    *("click", "double", "right", "hover", "type", "choose", "search", "clear", "tick", "untick", "flip", "expand"),
    *("collapse", "sort", "drag", "upload", "download", "submit", "close", "accept", "dismiss", "key", "scroll"),
    *("visit", "back", "forward", "reload", "pause", "note"),
)
STATES = (
    *("checked", "selected", "enabled", "disabled", "expanded", "collapsed", "empty", "focused", "required"),
    *("readonly", "invalid"),
)
CHECKS = (
    *("shown", "says", "outcome", "page", "url", "title", "is", "contains", *STATES),
    *("count", "compare", "every", "sorted", "before", "unseen"),
)
NO_STEPS = ("goal", "setup", "vague")

Span = tuple[int, int]


@dataclass(frozen=True)
class Clause:
    act: str
    negated: bool = False
    cue: Span | None = None
    target: Span | None = None
    scopes: tuple[Span, ...] = ()
    value: Span | None = None
    found: str = "-"
    """"one", "many", "none", "later", "unlisted", or "-" where it needs no element."""
    elements: tuple[int, ...] = ()
    truth: bool | None = None


@dataclass(frozen=True)
class Labelled:
    app: str
    writer: str
    page_name: str
    text: str
    clauses: tuple[Clause, ...]

    @property
    def page(self) -> Page:
        return load_pages(self.app)[self.page_name]

    def words(self, span: Span | None) -> str:
        return self.text[slice(*span)] if span else ""


def steps_path(app: str, writer: str) -> Path:
    return APPS / app / "steps" / f"{writer}.jsonl"


def load_steps(*splits: str) -> list[Labelled]:
    apps = (app for app in app_names() if about(app)["split"] in splits)
    paths = (path for app in apps for path in sorted(APPS.glob(f"{app}/steps/*.jsonl")))
    return [_step(path, json.loads(line)) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def save_steps(steps: list[Labelled]) -> None:
    path = steps_path(steps[0].app, steps[0].writer)
    path.parent.mkdir(exist_ok=True)
    plain = asdict(Clause(""))
    lines = []
    for step in steps:
        clauses = [{name: part for name, part in asdict(one).items() if part != plain[name]} for one in step.clauses]
        stored = {"page": step.page_name, "text": step.text, "clauses": clauses}
        lines.append(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n")
    path.write_text("".join(lines), encoding="utf-8")


def _step(path: Path, stored: dict) -> Labelled:
    clauses = tuple(Clause(**{name: _frozen(part) for name, part in one.items()}) for one in stored["clauses"])
    return Labelled(path.parent.parent.name, path.stem, stored["page"], stored["text"], clauses)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
