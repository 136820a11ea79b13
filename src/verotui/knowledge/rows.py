"""Sorts the lines of Markdown or plain text into headings, list items, table rows and text.

A Markdown parser will not do: plain text indents its lists as Markdown does code, and wraps steps into one paragraph.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from verotui.project.steplines import cleaned, unmarked

_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[A-Z]))(.*?)[\s#]*")
_ITEM = re.compile(
    r"(?:(?P<number>(?:step\s*\d+\s*[:.)–—-]?|\(?\d{1,4}(?:\.\d+)*[.):]|\d+(?:\.\d+)+|\d+\t|\(?[a-z]\))\s+|\d+[.)](?=[a-z]))"
    r"|[-*+–—]\s+|[•·▪◦‣●☐☑✓✔]\s*|(?=\[[ x]\]\s))(?:\[[ x]\]\s+)?",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?:[A-Z]{1,5}[- ]?\d+(?:[.-]\d+)*(?:[:.)]| [–—-])|\[[A-Z]{1,5}-?\d+\]|"
    r"[A-Z]{1,5}-\d+(?:[.-]\d+)*(?= [A-Z].*\b(?:shall|must|should)\b)) (?=\S)"
)
_GHERKIN_HEADING = re.compile(r"(Feature|Rule)\s*:\s*(.+)")
_HIDDEN = re.compile(r"\A---[ \t]*\n\w[\w -]*:.*?\n---[ \t]*\n|<!--.*?-->", re.DOTALL)
_FENCED = re.compile(r"^[ \t]*(```|~~~)(?P<language>.*)\n(?P<code>(?:.*\n)*?)[ \t]*\1.*$", re.MULTILINE)
_COMMENT = r"(?m)^[ \t]*#.*$"
_CODE = "\0"


@dataclass(frozen=True)
class Row:
    kind: Literal["heading", "item", "text", "table", "code", "blank"]
    text: str
    line: int
    depth: int = 0
    """A heading's level, or else the indentation."""
    is_numbered: bool = False
    label: str = ""
    """Such as `AC-7:`, which the text goes without."""
    is_bare: bool = False
    """Only its label makes it an item."""


def rows_of(text: str) -> list[Row]:
    text = _HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), cleaned(text))
    text = _FENCED.sub(_unfenced, text)
    rows: list[Row] = []
    for number, line in enumerate(text.split("\n"), 1):
        if re.fullmatch(r"\s*(=+|-{3,})\s*", line) and _is_lone_line(rows):
            rows[-1] = replace(rows[-1], kind="heading", depth=1 if "=" in line else 2)
        else:
            rows.extend(_row(line, number))
    return [*rows, Row("blank", "", len(rows) + 1)]


def rows_of_gherkin(text: str) -> list[Row]:
    """There `#` begins a comment, and `*` a step."""
    return rows_of(re.sub(r"(?m)^([ \t]*)\* ", r"\1And ", re.sub(_COMMENT, "", text)))


def _is_lone_line(rows: list[Row]) -> bool:
    could_be = bool(rows) and (rows[-1].kind == "text" or rows[-1].is_numbered)
    return could_be and (len(rows) == 1 or rows[-2].kind in ("blank", "heading"))


def _unfenced(block: re.Match[str]) -> str:
    code = block["code"]
    if block["language"].strip().lower() in ("gherkin", "feature", "cucumber") or re.search(r"(?m)^\s*Then ", code):
        return "\n" + re.sub(_COMMENT, "", code)
    return "\n" + "".join(_CODE + line for line in code.splitlines(keepends=True))


def _row(line: str, number: int) -> Iterator[Row]:
    line = re.sub(r"^(\s*>)+ ?", "", line).rstrip().removesuffix("\\")
    words = line.lstrip()
    depth = len(line[: len(line) - len(words)].expandtabs(4))
    if words.startswith(_CODE):
        yield Row("code", words[1:].strip(), number)
    elif re.fullmatch(r"[\s=*_-]*", words):
        yield Row("blank", "", number)
    elif re.fullmatch(r"\|[\s|:-]*|(@[\w-]+\s*)+", words):
        return
    elif words.startswith("|"):
        yield Row("table", words, number, depth)
    elif heading := _HEADING.fullmatch(words):
        yield Row("heading", _plain(heading[2]), number, len(heading[1]))
    elif heading := _GHERKIN_HEADING.fullmatch(words):
        yield Row("heading", _plain(heading[2]), number, 1 if heading[1] == "Feature" else 2)
    elif item := _ITEM.match(words):
        text = _plain(words[item.end() :])
        label = found[0] if (found := _LABEL.match(text)) else ""
        yield Row("item", text.removeprefix(label), number, depth, bool(item["number"]), label)
    elif found := _LABEL.match(text := _plain(words)):
        yield Row("item", text[found.end() :], number, depth, label=found[0], is_bare=True)
    else:
        yield Row("text", text, number, depth)


def _plain(text: str) -> str:
    text = re.sub(r"(?<!\S)(?:\*|__?)(Given|When|Then|And|But)(?:\*|__?)(?!\S)", r"\1", text)
    # A line that is one link stays so, and is then known for no criterion.
    text = re.sub(r"\[([^\]]+)\]\([^)\s]+\)", lambda link: link[0] if link[0] == text else link[1], text)
    return " ".join(unmarked(text).split())


def cells_of(row: Row) -> list[str]:
    return [_plain(cell.replace("\\|", "|")) for cell in re.split(r"(?<!\\)\|", row.text.strip("|"))]
