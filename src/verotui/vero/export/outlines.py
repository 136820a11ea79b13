"""Writes a document in the outline dialect. What that has no line for stays as it is in real Vero."""

from collections.abc import Iterable

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import By, FieldRef
from verotui.vero.names import RESERVED, pascal_case, title_of
from verotui.vero.tokens import tokenise
from verotui.vero.tree import find
from verotui.vero.writer import (
    EXTENSION,
    separated,
    write_block,
    write_comment,
    write_declaration,
    write_document,
    write_value,
)

_WORDS = {word.upper(): word.lower() for word in (*RESERVED, *By, "name", "nth", "without")}
_WORDS |= {"TESTID": "testId", "ALT": "altText"}


def write_outline(document: p.Document, host: str = "") -> str:
    """`host` goes before each URL pattern, as is usual in outlines."""
    actions = [one for one in document.declarations if isinstance(one, p.PageActions)]
    parts = [_page(one, host) for one in document.declarations if isinstance(one, p.Page)]
    parts += map(_feature, document.features)
    return "\n".join(separated([*parts, *map(write_declaration, actions)])) + "\n" if parts else write_document(actions)


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def _page(page: p.Page, host: str) -> list[str]:
    patterns = [f"url pattern {write_value(host * one.startswith('/') + one)}" for one in page.patterns]
    fields = [_line(line) for field in page.fields for line in write_declaration(field)]
    constants = [line for constant in page.constants for line in write_declaration(constant)]
    inside = separated([patterns, fields + constants, *map(write_declaration, page.actions)])
    return [*map(write_comment, page.comments), f"Page {page.name}", *_indented(inside)]


def _feature(feature: p.Feature) -> list[str]:
    # On reading, `use` gives a scenario that never navigates an OPEN, which would change what it does.
    all_open = all(find(scenario.body, s.Open) for scenario in feature.scenarios)
    pages = dict.fromkeys(field.page for field in find(feature, FieldRef) if all_open)
    inside = [[f"use {page}" for page in pages], *map(write_declaration, feature.hooks)]
    for scenario in feature.scenarios:
        titles = [text for text in scenario.comments if pascal_case(text, "Case") == scenario.name]
        comments = [write_comment(text) for text in scenario.comments if text not in titles]
        head = " @".join([f"Scenario {write_value(titles[-1] if titles else title_of(scenario.name))}", *scenario.tags])
        body = [*map(_line, write_block(scenario.body)), *map(write_comment, scenario.closing_comments)]
        inside.append([*comments, *(f"@{mark}" for mark in scenario.marks), head, *_indented(body)])
    top = [*map(write_comment, feature.comments), *(f"@{mark}" for mark in feature.marks)]
    return [*top, f"Feature {write_value(title_of(feature.name))}", "", *_indented(separated(inside))]


def _line(line: str) -> str:
    text = line.lstrip()
    if text.startswith("#"):
        return line
    tokens = tokenise(text)
    if remark := next((token for token in tokens if token.extended), None):
        plain = text[: remark.start].rpartition(f" {EXTENSION}")[0]
        return _line(line[: len(line) - len(text)] + plain) + text[len(plain) :]
    words = ""
    for place, token in enumerate(tokens[:-1]):
        word = text[token.start : token.end]
        if tokens[place + 1].key == "." and tokens[place - 1].key != "PERFORM":
            word = f"${word}"
        elif token.kind == "word" and tokens[place - 1].key not in (".", "FIELD"):
            word = _WORDS.get(word, word)
        words += text[tokens[place - 1].end : token.start] * bool(place) + word
    verb, _, rest = words.partition(" ")
    if verb == "wait" and rest.startswith("for ") and tokens[2].key not in ("URL", "NAVIGATION", "NETWORK"):
        words += " to be visible"
    elif verb in ("open", "hover", "verify"):
        words = f"{ {'open': 'navigate to', 'hover': 'hover over', 'verify': 'assert'}[verb] } {rest}"
    return line[: len(line) - len(text)] + words
