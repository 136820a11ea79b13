"""Reads English steps as people save them: plain text, Markdown lists and Gherkin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Problem
from verotui.model.text import letters_of

_SPACES = str.maketrans("\u00a0\u202f\u2007\u2009\u3000\x0c", "      ", "\u200b\ufeff\u2060\u200e\u200f\x1a")
# Text copied from a terminal or a CI log keeps its colour codes.
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_MARKER = re.compile(
    r"\s*(?:(?:step\s*\d+\s*[:.)–—-]?|\(?\d+(?:\.\d+)*[.):]|\d+\t|[-*+–—])\s+|\d+[.)](?=[a-z])|[•·▪◦‣●]\s*)?"
    r"\s*(?:\[[ x]\]\s+)?",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(?:scenario|test case|title)\s*:\s*(.+)", re.IGNORECASE)
# Parts of one test case, which therefore start no new scenario.
_SECTION = re.compile(
    r"((test )?steps( to reproduce)?|expected( results?)?|pre-?conditions?|set-?up)\W*", re.IGNORECASE
)
_BRACES = re.compile(r"\{\{\s*([^{}]+?)\s*\}\}")


@dataclass(frozen=True)
class FileStep:
    text: str
    line: int
    column: int = 1


@dataclass(frozen=True)
class StepScenario:
    title: str
    steps: tuple[FileStep, ...]
    tags: tuple[str, ...]
    path: Path
    feature: str

    def variable_names(self) -> list[str]:
        """Each `{{NAME}}` that must come from outside, as no earlier step stores it."""
        names, stored = [], ""
        for step in self.steps:
            names += [name for name in _BRACES.findall(step.text) if letters_of(name) not in stored]
            if storing := re.search(r"\b(remember|store|save|note|keep|capture|read|copy)\b.*", step.text, re.I):
                stored += " " + letters_of(storing[0])
        return list(dict.fromkeys(names))


class UnreadableSteps(VerotuiError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def cleaned(text: str) -> str:
    return _COLOURS.sub("", text.translate(_SPACES))


def read_step(line: str, number: int) -> FileStep | None:
    """One line without its number or bullet; None for a blank line, a comment or a rule."""
    line = cleaned(line).rstrip()
    marker = _MARKER.match(line)
    start = marker.end() if marker else 0
    if line.lstrip().startswith(("#", "//")) or re.fullmatch(r"[\s=*_-]*", line[start:]):
        return None
    return FileStep(line[start:], number, start + 1)


def read_step_file(path: Path) -> list[StepScenario]:
    text = cleaned(read_text(path))
    if path.suffix.lower() == ".feature" or re.match(r"(?:\s*+[#@].*\n)*+\s*Feature:", text):
        scenarios = list(_gherkin(text, path))
    elif path.suffix.lower() in (".md", ".markdown"):
        scenarios = list(_markdown(text, path)) or list(_plain(text, path))
    else:
        scenarios = list(_plain(text, path))
    return [scenario for scenario in scenarios if scenario.steps]


def require_steps(path: Path) -> list[StepScenario]:
    """For a run, in which a file that has lost its steps must not pass by being left out."""
    if not (scenarios := read_step_file(path)):
        raise UnreadableSteps([Problem(path, 1, 1, "this file has no steps")])
    return scenarios


def file_title(path: Path) -> str:
    title = re.sub(r"^\d+[\W_]+(?=\w)", "", path.stem).replace("_", " ").replace("-", " ").strip() or "Steps"
    return title[0].upper() + title[1:]


def _plain(text: str, path: Path) -> Iterator[StepScenario]:
    title = feature = file_title(path)
    steps: list[FileStep] = []
    for number, line in enumerate(text.split("\n"), 1):
        step = read_step(line, number)
        if step and (titled := _TITLE.fullmatch(step.text)):
            yield StepScenario(title, tuple(steps), (), path, feature)
            title, steps = titled[1], []
        elif step and not _SECTION.fullmatch(step.text):
            steps.append(step)
    yield StepScenario(title, tuple(steps), (), path, feature)


def _markdown(text: str, path: Path) -> Iterator[StepScenario]:
    """Each heading starts a scenario and each list item is a step. Prose is left out."""
    from markdown_it import MarkdownIt

    text = re.sub(r"\A---\n.*?\n---\n", lambda front: "\n" * front[0].count("\n"), text, flags=re.DOTALL)
    text = re.sub(r"(?m)^(\s*)[•·▪◦‣●–]\s*", r"\1- ", text)
    lines = text.split("\n")
    title = feature = file_title(path)
    steps: list[FileStep] = []
    depth = 0
    tokens = MarkdownIt().parse(text)
    for before, token in pairwise(tokens):
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if token.type != "inline" or token.map is None:
            continue
        words = unmarked(" ".join(line.strip() for line in token.content.split("\n")))
        if depth and (step := read_step(words, token.map[0] + 1)):
            first = read_step(lines[token.map[0]], 0)
            steps.append(FileStep(step.text, step.line, first.column if first else 1))
        elif before.type == "heading_open" and words and not _SECTION.fullmatch(words):
            if steps:
                yield StepScenario(title, tuple(steps), (), path, feature)
            title, steps = titled[1] if (titled := _TITLE.fullmatch(words)) else words, []
            feature = title if before.tag == "h1" else feature
    if steps:
        yield StepScenario(title, tuple(steps), (), path, feature)


def unmarked(text: str) -> str:
    """Code becomes a quotation and bold loses its stars. What stands in quotes is left as it is."""

    def plain(match: re.Match[str]) -> str:
        if code := match["code"]:
            return f"'{code}'" if '"' in code else f'"{code}"'
        return unmarked(match["bold"]) if match["bold"] else match["link"] or match["quoted"] or ""

    marks = r'(?P<quoted>"[^"]*")|`(?P<code>[^`]+)`|(?<!\S)\*\*(?P<bold>.+?)\*\*|<(?P<link>https?://\S+)>|<!--.*?-->'
    return re.sub(marks, plain, text).strip()


def _gherkin(text: str, path: Path) -> Iterator[StepScenario]:
    from gherkin.errors import CompositeParserException, ParserException
    from gherkin.parser import Parser
    from gherkin.pickles.compiler import Compiler

    try:
        document: Any = {**Parser().parse(text), "uri": str(path)}
    except (CompositeParserException, ParserException) as error:
        errors = getattr(error, "errors", [error])
        message = "not Gherkin here: expected Feature:, Scenario:, Given, When, Then, And or a table row"
        places = [(one.location["line"], one.location.get("column") or 1) for one in errors]
        raise UnreadableSteps([Problem(path, line, column, message) for line, column in places]) from error
    nodes = dict(_gherkin_nodes(document))
    pickles: Any = Compiler().compile(document)
    if problems := list(_gherkin_problems(nodes, path)):
        raise UnreadableSteps(problems)
    examples: dict[str, int] = {}
    for pickle in pickles:
        source, *row = pickle["astNodeIds"]
        examples[source] = examples.get(source, 0) + 1
        title = (nodes[source]["name"] or file_title(path)) + (f" (example {examples[source]})" if row else "")
        steps = []
        for step in pickle["steps"]:
            place = nodes[step["astNodeIds"][0]]["location"]
            # "Then" tells the reader that a bare statement is a check, and "And" inherits that.
            keyword = "Then " if step.get("type") == "Outcome" else ""
            steps.append(FileStep(keyword + step["text"], place["line"], place["column"]))
        tags = tuple(tag["name"].lstrip("@") for tag in pickle["tags"])
        yield StepScenario(title, tuple(steps), tags, path, document["feature"]["name"] or file_title(path))


def _gherkin_nodes(node: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict) and "id" in node:
        yield node["id"], node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _gherkin_nodes(child)


def _gherkin_problems(nodes: dict[str, Any], path: Path) -> Iterator[Problem]:
    """What Gherkin allows, but would leave steps out without a word."""
    for node in nodes.values():
        line, column = node["location"]["line"], node["location"].get("column", 1)
        if node.get("docString") or node.get("dataTable"):
            yield Problem(
                path, line, column, "a step with a table or a doc string is not supported; write a step a value"
            )
        if "steps" in node:
            if stray := re.search(r"(?im)^\s*(given|when|then|and|but)\b", node.get("description", "")):
                message = f'a line below that begins "{stray[1]}" is no step: write {stray[1].title()} and a space'
                yield Problem(path, line, column, message)
            elif not node["steps"] and node.get("description"):
                yield Problem(path, line, column, "this has no steps; begin each with Given, When, Then or And")
            elif node.get("examples") and not any(examples["tableBody"] for examples in node["examples"]):
                yield Problem(path, line, column, "this outline has no rows under Examples")
