"""Rewrites the statements that steps ran into the spellings that any Vero runs, with fields for their selectors."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.results import StepResult
from verotui.model.selectors import FieldRef, Selector
from verotui.model.values import Joined, OneTimeCode, Value, Variable
from verotui.project.pages import PageBook
from verotui.vero.names import RESERVED, camel_case, unused
from verotui.vero.tree import declared_by, find, rewrite, with_blocks
from verotui.vero.writer import is_portable, write_statement, write_value

# Whatever may open a dialog.
ACTING = (s.Pointer, s.Press, s.TypeKeys, s.Select, s.Fill, s.Clear, s.SetChecked, s.Open, s.Navigate, s.Drag, s.Upload)
# Upstream's generated code breaks on the first two as characters, and the rest are clearer by name.
KEY_NAMES = {"'": "Quote", "\\": "Backslash", " ": "Space", "\n": "Enter", "\t": "Tab"}
SEPARATORS = "|~^¦§¶"


def relative_url(url: str, base_url: str | None) -> str:
    """As it should be saved, so that the scenario runs against any deployment."""
    if not base_url or urlsplit(url)[:2] != urlsplit(base_url)[:2] or not url.startswith("http"):
        return url
    if urlsplit(base_url).path not in ("", "/") and base_url.endswith("/") and url.startswith(base_url):
        return "./" + url.removeprefix(base_url)
    rest = re.sub(r"^\w+://[^/?#]*/?", "/", url)
    return url if rest.startswith("//") else rest


def hoist_dialog_answers(groups: Sequence[Iterable[s.Statement]]) -> list[list[s.Statement]]:
    """Live, a dialog waits for its answer. In Vero the answer comes before the action that raises it."""
    hoisted: list[list[s.Statement]] = []
    action: tuple[list[s.Statement], int] | None = None
    for group in groups:
        current: list[s.Statement] = []
        hoisted.append(current)
        for statement in group:
            if statement.line:
                action = (current, len(current)) if isinstance(statement, (*ACTING, p.Perform)) else action
            elif isinstance(statement, s.AnswerDialog) and action:
                action[0].insert(action[1], statement)
                action = (action[0], action[1] + 1)
                continue
            else:
                statement = with_blocks(statement, lambda block: tuple(hoist_dialog_answers([block])[0]))
                if any(isinstance(inner, ACTING) for inner in find(statement, s.Statement)):
                    action = (current, len(current))
            current.append(statement)
    return hoisted


class Lowering:
    """For one scenario, in order. A statement that came from a file (it has a line) is left as it was written."""

    def __init__(self, book: PageBook, results: Sequence[StepResult], base_url: str | None) -> None:
        self._book = book
        self._base_url = base_url
        statements = find([result.statements for result in results], s.Statement)
        self._declared = {name for one in statements if one.line and (name := declared_by(one))}
        self._names: dict[str, str] = {}
        self._in_frame = False

    def block(self, statements: Iterable[s.Statement], result: StepResult) -> tuple[s.Statement, ...]:
        lowered: list[s.Statement] = []
        for statement in statements:
            for one in (statement, *_read_back_of(statement)):
                lowered += [one] if one.line else self._statement(one, result)
            if isinstance(statement, s.SwitchFrame | s.Open | s.Navigate | s.SwitchTab | s.CloseTab):
                self._in_frame = isinstance(statement, s.SwitchFrame) and statement.frame is not None
        return tuple(lowered)

    def _statement(self, statement: s.Statement, result: StepResult) -> list[s.Statement]:
        def simplify(part: Any) -> Any:
            if isinstance(part, Variable) and part.name in self._names:
                return Variable(self._names[part.name])
            if isinstance(part, Joined) and all(isinstance(piece, str) for piece in part.parts):
                return "".join(map(str, part.parts))
            return part

        statement = rewrite(statement, simplify)
        # A field ignores SWITCH TO FRAME, so only an inline selector reaches into the frame.
        if not self._in_frame and not isinstance(statement, s.SwitchFrame):
            statement = rewrite(
                statement, lambda part: self._field(part, result) if isinstance(part, Selector) else part
            )
        return self._respell(with_blocks(statement, lambda block: self.block(block, result)))

    def _field(self, selector: Selector, result: StepResult) -> FieldRef | Selector:
        if not is_portable(selector):
            return replace(selector)  # A copy, so that the selectors within it are not taken for targets.
        url = result.url_before if result.url_before.startswith(("http", "file")) else result.url_after
        return self._book.field_for(selector, url, result.elements.get(selector))

    def _respell(self, statement: s.Statement) -> list[s.Statement]:
        match statement:
            case s.Open(str(url)):
                return [replace(statement, url=relative_url(url, self._base_url))]
            case s.Open(Joined((str(url), *rest))):
                return [replace(statement, url=Joined((relative_url(url, self._base_url), *rest)))]
            case s.VerifyPage("url", str(url), False):
                return [replace(statement, expected=relative_url(url, self._base_url))]
            case s.Sleep(0):
                return []
            case s.Press(key):
                modifiers, last = (key[:-1], key[-1:]) if key[-2:-1] in ("", "+") else ("", key)
                return [s.Press(modifiers + KEY_NAMES.get(last, last))]
            case s.TypeKeys(str(text)) if all(" " <= key <= "~" or key == "\n" for key in text):
                return [s.Press(KEY_NAMES.get(key, key)) for key in text]
            case s.Fill(value=int() | float() as number):
                return [replace(statement, value=write_value(number).lower())]
            case s.Select(target, options) if len(options) > 1 and all(isinstance(one, str) for one in options):
                if mark := _separator("".join(map(str, options))):
                    name = self._declare("options")
                    joined = mark.join(map(str, options))
                    return [p.Declare("LIST", name, p.Split(joined, mark)), s.Select(target, (Variable(name),))]
            case s.Remember():
                return self._remember(statement)
        return self._without_newlines(statement)

    def _remember(self, statement: s.Remember) -> list[s.Statement]:
        if statement.without or statement.around:
            lines = self._remember(replace(statement, name=f"{statement.name} line", without="", around=()))
            rest = self._names[f"{statement.name} line"]
            for words in statement.around or [statement.without]:
                cut = p.Replace(Variable(rest), words, "")
                lines.append(p.Declare("TEXT", rest := self._declare("afterLabel"), cut))
            self._names[statement.name] = name = self._declare(camel_case(statement.name, "the"))
            return [*lines, p.Declare("TEXT", name, p.Convert(Variable(rest), "trimmed"))]
        legal = re.fullmatch(r"[A-Za-z_]\w*", statement.name, re.ASCII) and statement.name.lower() not in RESERVED
        name = self._declare(statement.name if legal else camel_case(statement.name, "the"))
        self._names[statement.name] = name
        if isinstance(statement.target, Selector):
            return [replace(statement, name=name)]
        reader = self._book.reader_of(statement.target, statement.reading)
        if statement.reading != "text":
            return [p.Declare("FLAG" if statement.reading == "visible" else "TEXT", name, reader)]
        shown = self._declare(f"{name}AsShown")
        return [p.Declare("TEXT", shown, reader), p.Declare("TEXT", name, p.Convert(Variable(shown), "trimmed"))]

    def _without_newlines(self, statement: s.Statement) -> list[s.Statement]:
        """Upstream takes a newline only as the replacement in `REPLACE`."""
        for part in ("value", "expected", "text"):
            text: Value = getattr(statement, part, None)
            mark = _separator(text) if isinstance(text, str) and "\n" in text else None
            if mark and not write_statement(statement)[0].startswith("#!"):
                name = self._declare("lines")
                lines = p.Declare("TEXT", name, p.Replace(str(text).replace("\n", mark), mark, "\n"))
                changed: dict[str, Any] = {part: Variable(name)}
                return [lines, replace(statement, **changed)]
        return [statement]

    def _declare(self, name: str) -> str:
        """Vero cannot declare one name twice in a block."""
        self._declared.add(name := unused(name, self._declared))
        return name


def _read_back_of(statement: s.Statement) -> list[s.Statement]:
    if not isinstance(statement, s.Input) or not statement.read_back:
        return []
    portable = statement.read_back == "portable"
    match statement:
        # A one-time code may have become the next one by then.
        case s.Fill(target, value) if not find(value, OneTimeCode):
            return [s.VerifyReading(target, "entry", "is", value, portable=portable)]
        case s.Select(target, options):
            return [s.VerifyReading(target, "entry", "is", option, portable=portable) for option in options]
        case s.SetChecked(target, checked):
            return [s.VerifyState(target, "checked", not checked)]
    return []


def _separator(text: str) -> str | None:
    return next((mark for mark in SEPARATORS if mark not in text), None)
