"""Reads English steps as people save them: plain text, Markdown, Gherkin and sheets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from verotui.files import read_text
from verotui.model.errors import VerotuiError
from verotui.model.program import Problem
from verotui.project.catalog import name_for
from verotui.project.gherkin_arguments import steps_with_argument
from verotui.project.sheets.cases import cases_in, grids_of
from verotui.project.sheets.grids import SHEETS, Grid
from verotui.project.sheets.markdown import markdown_grids
from verotui.project.steplayout import label_of, markdown_lines, plain_lines
from verotui.project.steplines import FileStep, StepScenario, cleaned, file_title, intents_of, is_order, read_step
from verotui.project.stepsections import Sections
from verotui.vero.names import slug

_MARKDOWN = (".md", ".markdown")


class UnreadableSteps(VerotuiError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def sheets_in(path: Path, columns: Mapping[str, str]) -> list[Grid]:
    """None for a file that is not laid out as a sheet."""
    if path.suffix.lower() in SHEETS:
        return grids_of(path, columns)
    return markdown_grids(cleaned(read_text(path)), columns) if path.suffix.lower() in _MARKDOWN else []


def read_step_file(path: Path, columns: Mapping[str, str] | None = None) -> list[StepScenario]:
    """Raises if a line that may be a step or a check would not run. `columns` names a sheet's, by their roles."""
    if sheets := sheets_in(path, columns or {}):
        return cases_in(path, sheets, columns or {})
    text = cleaned(read_text(path))
    if path.suffix.lower() == ".feature" or re.match(r"(?:\s*+[#@].*\n)*+\s*Feature:", text):
        scenarios, problems = _gherkin(text, path)
    else:
        scenarios, problems = _sections(text, path)
    by_line = {problem.line: problem for problem in sorted(problems, key=lambda one: (one.line, not one.warning))}
    if errors := [problem for problem in by_line.values() if not problem.warning]:
        raise UnreadableSteps(errors)
    return [replace(scenario, warnings=tuple(by_line.values())) for scenario in scenarios if scenario.steps]


def require_steps(path: Path, columns: Mapping[str, str] | None = None) -> list[StepScenario]:
    """For a run, in which a file that has lost its steps must not pass by being left out."""
    if not (scenarios := read_step_file(path, columns)):
        raise UnreadableSteps([Problem(path, 1, 1, "this file has no steps")])
    return scenarios


def _sections(text: str, path: Path) -> tuple[list[StepScenario], list[Problem]]:
    lines = list((markdown_lines if path.suffix.lower() in _MARKDOWN else plain_lines)(text))
    if not any(line.kind in ("item", "check") for line in lines):
        # Markdown with no list has one step a line.
        lines = [replace(line, kind="step") if line.kind == "prose" else line for line in lines]
    read = Sections(lines, path, file_title(path))
    return [StepScenario(part.title, tuple(part.steps), (), path, part.feature) for part in read.parts], read.problems


def _gherkin(text: str, path: Path) -> tuple[list[StepScenario], list[Problem]]:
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
    problems = list(_gherkin_problems(nodes, path))
    for node in filter(None, (document.get("feature"), *nodes.values())):
        problems += _description_problems(node, text.split("\n"), path)
    used = {step["astNodeIds"][0] for pickle in pickles for step in pickle["steps"]}
    if all(problem.warning for problem in problems):
        unused = [node["location"] for key, node in nodes.items() if "text" in node and key not in used]
        problems += [Problem(path, one["line"], one["column"], "no scenario runs this step") for one in unused]
    scenarios = []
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
            try:
                lines = steps_with_argument(step["text"], step.get("argument"), is_a_check=bool(keyword))
            except VerotuiError as error:
                lines = [step["text"]]
                problems.append(Problem(path, place["line"], place["column"], error.message))
            steps += [FileStep(keyword + line, place["line"], place["column"]) for line in lines]
        tags = tuple(tag["name"].lstrip("@") for tag in pickle["tags"])
        scenarios.append(StepScenario(title, tuple(steps), tags, path, document["feature"]["name"] or file_title(path)))
    return scenarios, problems


def _gherkin_nodes(node: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict) and "id" in node:
        yield node["id"], node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from _gherkin_nodes(child)


def _gherkin_problems(nodes: dict[str, Any], path: Path) -> Iterator[Problem]:
    """What Gherkin allows, but would leave steps out without a word."""
    for node in nodes.values():
        line, column = node["location"]["line"], node["location"].get("column", 1)
        if "steps" in node:
            if stray := re.search(r"(?im)^\s*(given|when|then|and|but)\b", node.get("description", "")):
                message = f'a line below that begins "{stray[1]}" is no step: write {stray[1].title()} and a space'
                yield Problem(path, line, column, message)
            elif not node["steps"] and node.get("description"):
                yield Problem(path, line, column, "this has no steps; begin each with Given, When, Then or And")
            elif node.get("examples") and not any(examples["tableBody"] for examples in node["examples"]):
                yield Problem(path, line, column, "this outline has no rows under Examples")
            elif not node["steps"] and "examples" in node:
                yield Problem(path, line, column, "this scenario has no steps, and is not run", warning=True)
            elif node.get("examples") or node["keyword"].endswith(("Outline", "Template")):
                yield from _unfilled(node, path)


def _unfilled(outline: Any, path: Path) -> Iterator[Problem]:
    """With a slip in its name, `I should not see "<eror>"` would pass on any page."""
    headers = [examples["tableHeader"]["cells"] for examples in outline["examples"] if examples["tableBody"]] or [[]]
    for step in outline["steps"]:
        for name in re.findall(r"<(\w[\w -]*)>", step["text"]):
            if f"</{name}>" not in step["text"] and not all(name in (c["value"] for c in cells) for cells in headers):
                place = step["location"]
                yield Problem(path, place["line"], place["column"], f"<{name}> is no column under Examples")


def _description_problems(node: Any, lines: list[str], path: Path) -> Iterator[Problem]:
    """Gherkin takes whatever stands below a title for its description, even a scenario whose colon is missing."""
    number = node["location"]["line"]
    for text in filter(None, map(str.strip, (node.get("description") or "").split("\n"))):
        number = next((later for later in range(number, len(lines)) if text in lines[later]), number - 1) + 1
        step = read_step(text, number)
        if not step or not (intents_of(step.text) or label_of(step.text)):
            continue
        is_step = re.match(r"(?i)(given|when|then|expected)\b", step.text) or '"' in step.text
        if is_step or ("children" not in node and is_order(step.text) and not re.match(r"(?i)verif|check", step.text)):
            message = "Gherkin would not run this; put it below Scenario: and begin it with Given, When or Then"
            yield Problem(path, number, 1, f"{message}, or make it a comment")
        elif "children" not in node:
            yield Problem(path, number, 1, "this is taken for a description, and is not run", warning=True)


def distinct(sources: Iterable[StepScenario]) -> Iterator[StepScenario]:
    """Numbers a title that comes again, as its recording would replace the first one's."""
    taken: set[tuple[str, str]] = set()
    numbers: dict[tuple[str, str], int] = {}
    for source in sources:
        title, number = source.title, numbers.get((source.feature, source.title), 1)
        while (key := (slug(name_for(source.feature)), slug(name_for(title)))) in taken:
            number += 1
            title = f"{source.title} {number}"
        taken.add(key)
        numbers[source.feature, source.title] = number
        yield replace(source, title=title)
