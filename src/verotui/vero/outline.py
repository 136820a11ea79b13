"""Reads the outline dialect, which nests by indentation, by turning its tokens into those of real Vero.

Every token keeps its place, so errors point into the outline. A line that is already real Vero passes unchanged.
"""

import itertools
from dataclasses import dataclass, field, replace

from verotui.model.selectors import By
from verotui.vero.names import RESERVED, pascal_case, unused
from verotui.vero.tokens import Kind, Token

_DOLLAR = "unexpected character '$'"


def is_outline(tokens: list[Token]) -> bool:
    for first, name, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if first.key in ("PAGE", "PAGEACTIONS", "FEATURE", "FIXTURE"):
            headed = (first.key, name.kind) in (("PAGE", "word"), ("FEATURE", "string"))
            return (
                headed and following.key not in ("{", "(") and (following.line > name.line or following.kind == "end")
            )
    return False


@dataclass
class _Page:
    paths: list[str] = field(default_factory=list)
    fields: dict[str, list[Token]] = field(default_factory=dict)


def add_braces(tokens: list[Token]) -> list[Token]:
    lines = [list(line) for _, line in itertools.groupby(tokens[:-1], key=lambda token: token.line)]
    return [*_Converter(lines).convert(), tokens[-1]]


def _made(beside: Token, text: str, kind: Kind | None = None) -> Token:
    return replace(beside, kind=kind or ("word" if text[0].isalpha() else "mark"), text=text, comments=())


def _starts(line: list[Token], *keys: str) -> bool:
    return [token.key for token in line[: len(keys)]] == list(keys)


def _field_name(name: str) -> str:
    return f"{name}Field" if name.lower() in RESERVED else name


def _path_of(pattern: str) -> str:
    """The host belongs in the base URL."""
    if pattern.startswith(("/", "*")):
        return pattern
    return "/" + pattern.split("://")[-1].partition("/")[2]


class _Converter:
    def __init__(self, lines: list[list[Token]]) -> None:
        self._lines = lines
        self._out: list[Token] = []
        self._open: list[str] = []
        self._pages: dict[str, _Page] = {}
        self._used: list[str] = []
        self._scenarios: set[str] = set()
        self._hook_opens = False
        page = _Page()
        for line in lines:
            if _starts(line, "PAGE") and len(line) > 1:
                page = self._pages.setdefault(line[1].text, _Page())
            elif _starts(line, "URL", "PATTERN") and len(line) == 3:
                page.paths.append(_path_of(line[2].text))
            elif _starts(line, "FIELD") and len(line) > 3:
                page.fields[_field_name(line[1].text)] = line[3:]

    def convert(self) -> list[Token]:
        depth = 0
        marks: list[Token] = []
        for number, line in enumerate(self._lines):
            if depth == 0 and _starts(line, "@"):
                marks += line
                continue
            if depth == 0 and self._structure(number, marks):
                marks = []
                continue
            converted = self._statement(line)
            self._hook_opens |= self._open == ["FEATURE"] and any(token.key == "OPEN" for token in converted)
            self._out += marks + converted
            marks = []
            depth += sum({"{": 1, "}": -1}.get(token.key, 0) for token in line)
        self._close(0)
        return self._out + marks

    def _close(self, keep: int) -> None:
        while len(self._open) > keep:
            self._open.pop()
            self._out.append(replace(_made(self._out[-1], "}"), extended=False))

    def _structure(self, number: int, marks: list[Token]) -> bool:
        """Deals with a line that opens a page, a feature or a scenario, or that only describes one."""
        line = self._lines[number]
        first, last = line[0], line[-1]
        if first.key in ("PAGE", "PAGEACTIONS", "FEATURE"):
            self._close(0)
        elif first.key in ("SCENARIO", "BEFORE", "AFTER"):
            self._close(1)
        if _starts(line, "URL", "PATTERN") and len(line) == 3:
            return True
        if _starts(line, "USE") and len(line) == 2:
            self._used.append(last.text)
            return True
        if first.key not in ("PAGE", "FEATURE", "SCENARIO") or len(line) < 2 or any(t.key == "{" for t in line):
            return False
        name, rest, body = line[1], line[2:], []
        if first.key == "PAGE":
            paths = [[_made(last, path, "string"), _made(last, ",")] for path in self._pages[name.text].paths]
            rest += [_made(last, "("), *itertools.chain(*paths), _made(last, ")")]
        elif first.key == "FEATURE":
            self._used, self._scenarios, self._hook_opens = [], set(), False
            name = _made(name, pascal_case(name.text, "Feature" if name.text else "Unnamed"))
        else:
            first = replace(first, comments=(*first.comments, name.text))
            name = _made(name, unused(pascal_case(name.text, "Case"), self._scenarios))
            self._scenarios.add(name.text)
            body = self._opening(number)
        if name.key == "FEATURE":
            name = _made(name, "Unnamed")
        self._out += [*marks, first, name, *rest, _made(last, "{"), *body]
        self._open.append(first.key)
        return True

    def _opening(self, number: int) -> list[Token]:
        """Outlines often never navigate, so such a scenario starts on its first page."""
        for line in self._lines[number + 1 :]:
            if line[0].key in ("SCENARIO", "FEATURE", "PAGE"):
                break
            if line[0].key in ("NAVIGATE", "OPEN", "PERFORM"):
                return []
        paths = [path for name in self._used if name in self._pages for path in self._pages[name].paths]
        if self._hook_opens or not paths:
            return []
        beside = self._lines[number][0]
        return [_made(beside, "OPEN"), _made(beside, paths[0].strip("*") or "/", "string")]

    def _statement(self, line: list[Token]) -> list[Token]:
        first = line[0]
        tokens: list[Token] = []
        for token in line:
            if token.key == "ALTTEXT":
                tokens.append(_made(token, "ALT"))
            elif token.kind == "word" and tokens and tokens[-1].key in ("FIELD", "."):
                tokens.append(_made(token, _field_name(token.text), "word"))
            elif (token.kind, token.text) != ("error", _DOLLAR):
                tokens.append(token)
        if _starts(tokens, "NAVIGATE", "TO"):
            return [replace(first, text="OPEN"), *tokens[2:]]
        if _starts(tokens, "HOVER", "OVER"):
            return [first, *tokens[2:]]
        if _starts(tokens, "ASSERT"):
            return [replace(first, text="VERIFY"), *tokens[1:]]
        if _starts(tokens, "WAIT", "FOR") and _starts(tokens[-3:], "TO", "BE", "VISIBLE"):
            return tokens[:-3]
        if len(tokens) > 2 and tokens[1].kind == "string":
            if first.text == "fill":
                return [first, *self._target(tokens[1], By.TEXTBOX), *tokens[2:]]
            if first.key == "CLICK" and len(tokens) == 3 and tokens[2].key == "BUTTON":
                return [first, *self._target(tokens[1], By.BUTTON)]
        return tokens

    def _target(self, words: Token, kind: By) -> list[Token]:
        """A used page's field whose selector holds this string, or else an element of that kind and name."""
        for page in filter(self._pages.__contains__, self._used):
            for name, selector in self._pages[page].fields.items():
                strings = [token.text for token in selector if token.kind == "string"]
                role = strings[0].upper() if selector[0].key == "ROLE" and strings else selector[0].key
                clickable = role in ("BUTTON", "LINK")
                fits = (clickable or role in ("TEXT", "TITLE")) if kind is By.BUTTON else not clickable
                if fits and strings[-1:] == [words.text]:
                    return [_made(words, page, "word"), _made(words, "."), _made(words, name, "word")]
        return [_made(words, kind), words]
