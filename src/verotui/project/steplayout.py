"""Sorts every line of a text or Markdown step file into headings, items, prose and the like. Only comments go."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from verotui.model.intents import Claim
from verotui.project.steplines import Line, intents_of, is_order, line_of, unmarked
from verotui.project.steptables import broken, table_length, table_lines

_LABEL = re.compile(
    r"""[*_]* (?: (?P<expected> expect(?:ed|ations?)? (?:\ (?:results?|outcomes?|behaviou?rs?|outputs?))? (?:\(s\))?
                | results? | outcomes? | verifications? | acceptance\ criteria | post-?conditions? )
              | (?P<steps> (?:test\ )?steps? (?:\ to\ reproduce)? | actions? | procedure
                | pre-?conditions? | pre-?requisites? | set-?up ) )
    (?:\ \#?\d+)? (?:\ \([^)]*\))? [*_]* \s* (?: [:：][*_]*\s*(?P<rest>.*) | \ [-–—]\ (?P<dashed>.+) | \W* )""",
    re.IGNORECASE | re.VERBOSE,
)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?P<body>(?:#.*\n|\n)*[\w-]+:(?:.*\n)*?)---[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*<!--.*?-->", re.DOTALL | re.MULTILINE)
_TAG = re.compile(
    r"</?(p|div|[ou]l|li|h[1-6]|table|thead|tbody|t[rdh]|details|summary|blockquote|pre|b|strong|i|em|span|hr|img)\b[^>]*>",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"(,|\b(into|in|on|to|from|with|for|as|of|that|and|or|not|is|are|the|an?|see|verify))$", re.I)
_FENCES_OF_STEPS = ("steps", "gherkin", "feature", "cucumber")


def label_of(text: str) -> tuple[str, str] | None:
    """The part of a test case that the line begins, "steps" or "expected", and the words after the label."""
    if not (found := _LABEL.fullmatch(text)):
        return None
    return "expected" if found["expected"] else "steps", (found["rest"] or found["dashed"] or "").strip()


def plain_lines(text: str) -> Iterator[Line]:
    lines, place = text.split("\n"), 0
    while place < len(lines):
        if length := table_length(lines, place):
            yield from table_lines(lines[place : place + length], place + 1)
        elif line := line_of(lines[place], place + 1):
            yield line
        place += length or 1


def markdown_lines(text: str) -> Iterator[Line]:
    from markdown_it import MarkdownIt

    front = _FRONT_MATTER.match(text)
    if front and not any(label_of(line) or re.match(r"\d+[.)]", line) for line in front["body"].split("\n")):
        for number, said in enumerate(front[0].split("\n"), 1):
            if (line := line_of(said, number)) and is_order(line.text):
                yield replace(line, kind="skipped")
        text = _blanked(front) + text[front.end() :]
    source = _COMMENT.sub(_blanked, text).split("\n")
    # These rules would swallow lines, so HTML and link definitions stay paragraphs.
    tokens = MarkdownIt().disable(["html_block", "reference"]).parse("\n".join(source))
    items: list[int | None] = []
    for place, token in enumerate(tokens):
        if token.type == "list_item_open":
            items.append(int(token.info) if token.info else None)
        elif token.type == "list_item_close":
            items.pop()
        elif token.map and token.content:
            number, lines, before = token.map[0] + 1, token.content.rstrip("\n").split("\n"), tokens[place - 1]
            if token.type != "inline":
                yield from _code(lines, number + (token.type == "fence"), token.info, len(items))
            elif before.type == "heading_open" and not items and len(lines) == 1:
                yield Line("heading", unmarked(token.content), number, depth=int(before.tag[1]))
            else:
                found = list(_paragraph(lines, number, len(items), tokens[place - 2].type == "list_item_open"))
                if found and tokens[place - 2].type == "list_item_open":
                    start = line_of(source[number - 1], number)
                    found[0] = replace(found[0], count=items[-1], column=start.column if start else 1)
                yield from found
            yield Line("blank", "", number)


def _blanked(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _code(lines: list[str], first: int, language: str, depth: int) -> Iterator[Line]:
    for number, text in enumerate(lines, first):
        if not (line := line_of(text, number)) or not line.text:
            continue
        if language.strip().lower() in _FENCES_OF_STEPS:
            yield line
        elif depth:
            yield Line("problem", "a step cannot use a block of code; write the value in the step, in quotes", number)
            return
        else:
            yield replace(line, kind="exhibit")


def _paragraph(lines: list[str], first: int, depth: int, is_item: bool) -> Iterator[Line]:
    found: list[Line] = []
    place = 0
    while place < len(lines):
        text, number = lines[place].strip(), first + place
        if length := table_length(lines, place):
            found += table_lines(lines[place : place + length], number)
        elif _TAG.match(text) and not is_item:
            found += _html(text, number)
        else:
            for part in filter(None, map(unmarked, broken(text))):
                _add(found, _marked(part, number, depth, is_item and not found))
        place += length or 1
    # A quotation or emphasis may run over a line end.
    return (replace(line, text=unmarked(line.text)) if line.kind != "problem" else line for line in found if line.text)


def _marked(text: str, number: int, depth: int, is_item: bool) -> Line:
    line = line_of(text, number) or Line("step", "" if text.startswith("//") else text, number)
    # Markdown has taken an item's own number off, so the next one is a value: "1. 2 Open orders".
    text = text if is_item and line.count is not None and not is_order(line.text) else line.text
    is_item |= line.kind == "item"
    return replace(line, kind="item" if is_item else "step" if depth else "prose", text=text, depth=depth)


def _add(found: list[Line], line: Line) -> None:
    """Joins a line to the one that it was wrapped from."""
    last = found[-1] if found else None
    if last and last.kind in ("item", "step", "prose") and line.kind != "item" and _continues(last, line.text):
        found[-1] = replace(last, text=f"{last.text} {line.text}")
    elif last and line.kind == "prose" and (last.kind in ("item", "step") or label_of(last.text)):
        found.append(replace(line, kind="step"))
    else:
        found.append(line)


def _continues(last: Line, text: str) -> bool:
    label = label_of(last.text)
    if label_of(text) or (label and not label[1]):
        return False
    if last.text.count('"') % 2 or last.text.count("`") % 2 or _UNFINISHED.search(last.text):
        return True
    if last.text.endswith((".", "!", "?")) or is_order(text):
        return False
    # Joined to "I should not see Error", a further line would make it true on any page.
    if any(isinstance(intent, Claim) for intent in intents_of(label[1] if label else last.text)):
        return text[:1].islower() and not intents_of(text)
    return text[:1].islower() or (last.kind != "prose" and not intents_of(text))


def _html(text: str, number: int) -> Iterator[Line]:
    for part in re.split(r"(?i)(?=<(?:p|li|h[1-6]|t[dh]|br)\b)", text):
        tag = found[1].lower() if (found := _TAG.match(part)) else ""
        words = html.unescape(_TAG.sub("", "".join(broken(part)))).strip()
        if tag[1:].isdigit():
            yield Line("heading", words, number, depth=int(tag[1]))
        else:
            yield Line("item" if tag == "li" else "exhibit" if tag in ("td", "th") else "prose", words, number)
