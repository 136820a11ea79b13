"""A scenario's bundle: `meta.json` for programs, and `meta.md` for whoever has to understand or mend it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from verotui.files import read_versioned, versioned_text
from verotui.model.program import Feature, Perform, Scenario
from verotui.model.selectors import By, FieldRef, Selector
from verotui.model.statements import Statement
from verotui.project.catalog import title_for
from verotui.vero.names import slug
from verotui.vero.program import Program
from verotui.vero.tree import find
from verotui.vero.writer import write_declaration, write_selector

VERSION = 1
LOCK_NAME = ".save.lock"
IGNORED = f"*_failure.json\n{LOCK_NAME}\n"

_STRATEGIES = {By.TESTID: "Test id", By.CSS: "CSS", By.XPATH: "XPath"} | {
    by: by.title() for by in (By.LABEL, By.PLACEHOLDER, By.TEXT, By.ALT, By.TITLE)
}


@dataclass(frozen=True)
class Bundle:
    root: Path
    feature: str
    scenario: str

    def file(self, suffix: str) -> Path:
        name = slug(self.scenario)
        return self.root / "bundles" / slug(self.feature) / name / f"{name}{suffix}"

    def data_path(self) -> Path | None:
        data = read_versioned(self.file(".meta.json"), VERSION).get("dataPath")
        return Path(os.path.normpath(self.root / str(data))) if data else None

    def origin(self) -> object:
        """The step file's scenario that it was recorded from, if any."""
        return read_versioned(self.file(".meta.json"), VERSION).get("recordedFrom")

    def meta_json(self, title: str, source: Path, data: Path | None, origin: object) -> str:
        """Keeps the time of creation, the data file and any keys added by hand."""
        before = read_versioned(self.file(".meta.json"), VERSION)
        before.pop("recordedFrom", None)
        meta = {
            "name": self.scenario,
            "title": title,
            "module": self.feature,
            "source": self._relative(source),
            "createdAt": before.get("createdAt") or datetime.now(UTC).isoformat(timespec="seconds"),
            "dataPath": self._relative(data) if data else before.get("dataPath"),
        }
        return versioned_text(before | meta | ({"recordedFrom": origin} if origin else {}), VERSION)

    def meta_markdown(self, program: Program, feature: Feature, scenario: Scenario, source: Path) -> str:
        steps = [comment for statement in scenario.body for comment in statement.comments]
        calls = [call for _, call in program.reach(scenario.body) if call]
        code = "\n".join(write_declaration(scenario))
        fence = "`" * max(3, _longest_ticks(code) + 1)
        sections = {
            "Intent": [f"{title_for(scenario)}. Part of {feature.name}, in {_code(self._relative(source))}."],
            "Steps": [f"{place}. {_code(step)}" for place, step in enumerate([*steps, *scenario.closing_comments], 1)],
            "Variables": [f"- `{{{{{name}}}}}`" for name in program.environment_names(feature, scenario)],
            "Page actions": [f"- `{call.owner.name}.{call.action.name}`" for call in calls],
            "Locators": _locators(program, scenario.body),
            "Code": [f"{fence}vero", code, fence],
        }
        parts = [f"## {heading}\n\n" + "\n".join(lines or ["None."]) for heading, lines in sections.items()]
        return "\n\n".join([f"# {scenario.name}", *parts]) + "\n"

    def _relative(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _code(text: str) -> str:
    ticks = "`" * (_longest_ticks(text) + 1)
    return f"`{text}`" if ticks == "`" else f"{ticks} {text} {ticks}"


def _locators(program: Program, body: Sequence[Statement]) -> list[str]:
    """By strategy, each with the lines of the feature's file that use it."""
    uses: dict[str, dict[str, list[int]]] = {}
    for statement in find(body, Statement):
        found: list[tuple[str, Selector]] = [("", one) for one in find(statement, Selector, into_blocks=False)[:1]]
        reached = program.reach(find(statement, Perform, into_blocks=False))
        references = [(one, None) for one in find(statement, FieldRef, into_blocks=False)] + [
            (one, call.owner) for block, call in reached if call for one in find(block, FieldRef)
        ]
        for reference, within in references:
            if field := program.field(reference, within):
                found.append((f"{write_selector(program.qualified(reference, within))} = ", field.selector))
        for name, selector in found if statement.line else ():
            group = uses.setdefault(_STRATEGIES.get(selector.by, "Role"), {})
            group.setdefault(name + write_selector(selector), []).append(statement.line)
    lines: list[str] = []
    for strategy, group in uses.items():
        lines += ["", f"### {strategy}", ""]
        lines += [f"- {_code(text)}: line {', '.join(map(str, numbers))}" for text, numbers in group.items()]
    return lines[1:]
