"""Labelled steps: one file of JSON lines for each writer and application. `LABELS.md` gives the labels' meaning."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from training.pages import APPS, Page, about, app_names, folder_of, load_pages
from verotui.model.clauses import Clause, with_remarks

LINES = APPS.with_name("lines")


@dataclass(frozen=True)
class Label(Clause):
    """A clause, and what the page says to it."""

    found: str = "-"
    """Of its element: one, many, none, later, unlisted, or "-" where it needs none."""
    elements: tuple[int, ...] = ()
    truth: bool | None = None


@dataclass(frozen=True)
class Labelled:
    app: str
    writer: str
    page_name: str
    text: str
    clauses: tuple[Label, ...]

    @property
    def page(self) -> Page:
        return load_pages(self.app)[self.page_name]


def page_of(step: Labelled) -> tuple[str, str]:
    return step.app, step.page_name


def load_steps(*splits: str) -> list[Labelled]:
    apps = (app for app in app_names() if about(app)["split"] in splits)
    paths = (path for app in apps for path in sorted(folder_of(app).glob("steps/*.jsonl")))
    return [_step(path.parent.parent.name, path, line) for path in paths for line in _lines(path)]


def load_lines() -> list[Labelled]:
    """Steps that were written for imagined applications. Having no page, they serve only the tagger."""
    return [_step("", path, line) for path in sorted(LINES.glob("*.jsonl")) for line in _lines(path)]


def save_steps(steps: list[Labelled]) -> None:
    path = (folder_of(steps[0].app) / "steps" if steps[0].app else LINES) / f"{steps[0].writer}.jsonl"
    path.parent.mkdir(exist_ok=True)
    lines = []
    for step in steps:
        plain = asdict(Label(step.text, ""))
        clauses = [{name: part for name, part in asdict(one).items() if part != plain[name]} for one in step.clauses]
        stored = {"page": step.page_name, "text": step.text, "clauses": clauses}
        lines.append(json.dumps(stored, ensure_ascii=False, separators=(",", ":")) + "\n")
    path.write_text("".join(lines), encoding="utf-8")


def _lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _step(app: str, path: Path, stored: dict) -> Labelled:
    text = stored["text"]
    clauses = tuple(Label(text, **{name: _frozen(part) for name, part in one.items()}) for one in stored["clauses"])
    return Labelled(app, path.stem, stored["page"], text, with_remarks(clauses))


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
