"""The lines of a step file: their numbers or bullets, their emphasis, and whether they read as steps."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from verotui.language.directives import after
from verotui.model import intents as do
from verotui.model.errors import StepFailure
from verotui.model.program import Problem
from verotui.model.statements import MANUAL
from verotui.model.text import letters_of

_BRACES = re.compile(r"\{\{\s*([^{}]+?)\s*\}\}")
_SPACES = str.maketrans("\u00a0\u202f\u2007\u2009\u3000\x0c", "      ", "\u200b\ufeff\u2060\u200e\u200f\x1a")
# Text copied from a terminal or a CI log keeps its colour codes.
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_MARKER = re.compile(
    r"""(?: (?i:step) \s* \#?\d+ (?: \s*[:.)–—-](?!\d)\s*(?=\S) | \s+(?=[A-Z"“]) )
      | (?: \(?\d+(?:\.\d+)*[a-z]?\\?[.)] | \#?\d{1,2}(?:\.\d+)*[.:)] | \(?(?:[a-zA-Z]|[ivx]+)\) | (?:[a-z]|[ivx]+)\.
          | [-*+–—] ) (?:\s+|$)
      | \d+\t\s* | \d+[.)](?=[^\W\d]|["“`*]) | [•·▪◦‣●☐☑]\s* )?
    (?: \[[ xX]\]\s+ )?""",
    re.VERBOSE,
)
# These number a line only before an order: "2 Click Pay", but "2 Items are shown" and "A. Smith is listed".
_POSSIBLE_MARKER = re.compile(r"(?:(?:(?i:step)\s*|#)?\d{1,3}(?:\.\d+)*(?:\s*[-–—])?|[A-Z]\.|[IVX]+[.)])\s+|-(?=[A-Z])")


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
    warnings: tuple[Problem, ...] = ()
    """Of its whole file: the lines that are not run."""
    case_id: str = ""
    sheet: str = ""
    row: int = 0
    """Where it begins, if it is a case of a sheet."""
    twin: int = 0
    """How many earlier cases of its section have the same id."""
    problem: str = ""
    """Why it cannot run as it is written."""

    def variable_names(self) -> list[str]:
        """Each `{{NAME}}` that must come from outside, as no earlier step stores it."""
        names, stored = [], ""
        for step in self.steps:
            names += [name for name in _BRACES.findall(step.text) if letters_of(name) not in stored]
            stored += "".join(f" {letters_of(name)}" for name in re.findall(r"<(\w+)>", step.text))
            if storing := re.search(r"\b(remember|store|save|note|keep|capture|read|copy)\b.*", step.text, re.I):
                stored += " " + letters_of(storing[0])
        return list(dict.fromkeys(names))


@dataclass(frozen=True)
class Line:
    kind: Literal["heading", "item", "step", "check", "prose", "exhibit", "blank", "problem", "skipped"]
    """An item has a number or a bullet. An exhibit is code, or a cell of a table that holds no steps.

    What is skipped stands where no step is run, though it reads as one.
    """
    text: str
    number: int
    column: int = 1
    depth: int = 0
    """A heading's level, or else the indentation."""
    count: int | None = None
    """The number of a numbered item."""


def cleaned(text: str) -> str:
    return _COLOURS.sub("", text.translate(_SPACES))


def read_step(line: str, number: int) -> FileStep | None:
    """One line without its number or bullet; None for a blank line, a comment or a rule."""
    found = line_of(cleaned(line), number)
    return FileStep(found.text, number, found.column) if found and found.text and found.kind != "skipped" else None


def line_of(line: str, number: int) -> Line | None:
    """None for a comment."""
    words = line.strip()
    indent = len(line) - len(line.lstrip())
    start = marker.end() if (marker := _MARKER.match(words)) else 0
    if not start and (marker := _POSSIBLE_MARKER.match(words)) and is_order(words[marker.end() :]):
        start = marker.end()
    # "#1042 is in the list" is about an order number.
    is_about_a_number = re.match(r"#\d", words) and (start or intents_of(words))
    if words.startswith(("#", "//")) and not is_about_a_number:
        # "#total shows 48" and "#general is listed" may have been meant for checks.
        is_a_tag = re.match(r"#[a-z]", words) and not is_order(words[1:])
        may_be_a_check = is_a_tag and any(isinstance(intent, do.Claim) for intent in intents_of(words))
        return Line("skipped", words, number) if may_be_a_check else None
    if re.fullmatch(r"[\s=*_-]*", words[start:]):
        return Line("blank", "", number)
    count = re.search(r"\d{1,6}", words[:start])
    kind: Literal["item", "step"] = "item" if start else "step"
    return Line(kind, words[start:], number, indent + start + 1, indent, int(count[0]) if count else None)


def unmarked(text: str) -> str:
    """Code becomes a quotation and bold loses its stars. What stands in quotes is left as it is."""

    def plain(match: re.Match[str]) -> str:
        if code := match["code"]:
            return f"'{code}'" if '"' in code else f'"{code}"'
        return unmarked(match["bold"]) if match["bold"] else match["link"] or match["quoted"] or ""

    marks = r'(?P<quoted>"[^"]*")|`(?P<code>[^`]+)`|(?<!\S)\*\*(?P<bold>.+?)\*\*|<(?P<link>https?://\S+)>|<!--.*?-->'
    return re.sub(marks, plain, text).strip()


def intents_of(text: str) -> list[do.Intent]:
    """What the text may mean as a step; nothing if it is not understood."""
    from verotui.language.grammar.reader import is_guess, read

    try:
        readings = read(text)
    except StepFailure:
        return []
    return [] if is_guess(readings) else [reading.intent for reading in readings]


def is_order(text: str) -> bool:
    """Whether it tells the tester what to do or to verify, as "Open orders are listed" does not."""
    from verotui.language.grammar.clauses import VERIFY, starts_with_verb
    from verotui.language.tokens import tokenise

    if not (intents := intents_of(text)):
        return False
    tokens = tokenise(text)
    acts = starts_with_verb(tokens) and not any(isinstance(intent, do.Claim) for intent in intents)
    return acts or VERIFY.skip(tokens) != tokens


def as_a_check(text: str) -> str:
    """An expected result never acts, whatever its words are."""
    text = re.sub(r"(?i)^(then|and|but)\s+", "", text)
    if after(MANUAL, text):
        return text
    intents = intents_of(text)
    return text if intents and all(isinstance(intent, do.Claim) for intent in intents) else f"Expected: {text}"


def file_title(path: Path) -> str:
    title = re.sub(r"^\d+[\W_]+(?=\w)", "", path.stem).replace("_", " ").replace("-", " ").strip() or "Steps"
    return title[0].upper() + title[1:]
