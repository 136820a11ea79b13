"""Splits Vero text into tokens. A bad character becomes a token too, so that the parser can go on after it."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["word", "string", "number", "environment", "mark", "error", "end"]

_TOKEN = re.compile(
    r"""(?P<space>[ \t\r\ufeff\u00a0]+)
      | (?P<newline>\n)
      | (?P<extension>\#![ \t])
      | (?P<comment>(?:\#|//)[^\n]*)
      | (?P<environment>\{\{[ \t]*[A-Za-z_][A-Za-z0-9_]*[ \t]*\}\})
      | (?P<word>[A-Za-z_][A-Za-z0-9_]*)
      | (?P<number>-?[0-9]{1,400}(?:\.[0-9]+)?)
      | (?P<string>"(?:[^"\\\n]|\\[^\n])*+"|'(?:[^'\\\n]|\\[^\n])*+')
      | (?P<unclosed>["'][^\n]*|\{\{(?:[^\n}]*\}\})?)
      | (?P<mark>[{}()\[\]=.,@])
      | (?P<operator>[<>!]=|[<>+])
      | (?P<other>.)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(.)")
_EXTENDED_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")


@dataclass(slots=True)
class Token:
    kind: Kind
    text: str
    """A string's content, a variable's name, or an error's message."""
    line: int
    column: int
    start: int = 0
    end: int = 0
    extended: bool = False
    """Stands on a `#!` line."""
    comments: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What the parser compares: a word in capitals, or a mark."""
        if self.kind == "word":
            return "EQUALS" if self.text.upper() == "EQUAL" else self.text.upper()
        return self.text if self.kind == "mark" else ""


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    comments: list[str] = []
    line, line_start, extended = 1, 0, False
    first_on_line: Token | None = None
    for match in _TOKEN.finditer(text):
        group, found = match.lastgroup, match.group()
        if group == "newline":
            line, line_start, extended, first_on_line = line + 1, match.end(), False, None
        elif group == "extension":
            extended = True
        elif group == "comment":
            comment = found[1 if found[0] == "#" else 2 :].strip()
            if first_on_line:
                first_on_line.comments = (comment, *first_on_line.comments)
            else:
                comments.append(comment)
        elif group != "space":
            kind, content = _read(group, found, extended)
            token = Token(kind, content, line, match.start() - line_start + 1, *match.span(), extended, tuple(comments))
            tokens.append(token)
            comments.clear()
            first_on_line = first_on_line or token
    tokens.append(Token("end", "", line, len(text) - line_start + 1, len(text), len(text), comments=tuple(comments)))
    return tokens


def _read(group: str | None, found: str, extended: bool) -> tuple[Kind, str]:
    match group:
        case "word":
            return "word", found
        case "number":
            return "number", found
        case "environment":
            return "environment", found[2:-2].strip()
        case "string":
            return "string", (_EXTENDED_ESCAPE if extended else _ESCAPE).sub(_unescape, found[1:-1])
        case "unclosed" if found[0] == "{":
            return "error", "a variable is written {{NAME}}, with letters, digits and underscores"
        case "unclosed":
            return "error", "the string is not closed before the end of the line"
    if group == "mark" or (group == "operator" and extended):
        return "mark", found
    if found in "“”‘’„«»":
        return "error", f'{found} is a typographic quote; write strings in straight quotes (")'
    return "error", f"unexpected character {found!r}"


def _unescape(match: re.Match[str]) -> str:
    code = match.group(1)
    return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": "\t"}.get(code, code)
