"""Parses statements: Vero's own, and on `#!` lines verotui's additions. docs/vero.md lists both."""

from collections.abc import Callable, Collection
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypeVar

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import By, Selector
from verotui.vero.check_grammar import CheckParser
from verotui.vero.phrases import Unreadable
from verotui.vero.tokens import Token

T = TypeVar("T", bound=s.Statement)

TYPE_WORDS = ("TEXT", "NUMBER", "FLAG", "LIST")
READINGS = ("TEXT", "VALUE", "VISIBLE")
USE_IS_GONE = "USE is no longer part of Vero: pages are found by name, so delete this line"

_OUTSIDE_STATEMENTS = {
    "LOAD": "LOAD (data query)",
    "ROW": "ROW (data query)",
    "ROWS": "ROWS (data query)",
    "API": "API (API test)",
    "MOCK": "MOCK API (API mock)",
}
_OUTSIDE_FUNCTIONS = (
    *("EXTRACT", "JOIN", "LENGTH", "PAD", "TODAY", "NOW", "ADD", "SUBTRACT"),
    *("FORMAT", "YEAR", "MONTH", "DAY", "ROUND", "ABSOLUTE"),
)


class StatementParser(CheckParser):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self.errors: list[Unreadable] = []
        # By its first word, which is already read when the rule runs.
        self._rules: dict[str, Callable[[], s.Statement]] = {
            "OPEN": lambda: s.Open(self.value(), self.take("IN", "NEW", "TAB")),
            "REFRESH": lambda: s.Navigate("refresh"),
            "CLICK": lambda: s.Pointer(self.target()),
            "DOUBLE": lambda: s.Pointer(self._after("CLICK").target(), "double"),
            "RIGHT": lambda: s.Pointer(self._after("CLICK").target(), "right"),
            "FORCE": lambda: s.Pointer(self._after("CLICK").target(), "force"),
            "HOVER": lambda: s.Pointer(self.target(), "hover"),
            "FILL": lambda: s.Fill(self.target(), self._after("WITH").value()),
            "CLEAR": self._clear,
            "SELECT": self._select,
            "CHECK": lambda: s.SetChecked(self.target(), True),
            "UNCHECK": lambda: s.SetChecked(self.target(), False),
            "PRESS": lambda: s.Press(self.string()),
            "DRAG": self._drag,
            "SCROLL": self._scroll,
            "UPLOAD": self._upload,
            "DOWNLOAD": lambda: s.Download(self._after("FROM").target(), self.value() if self.take("AS") else None),
            "WAIT": self._wait,
            "TAKE": self._screenshot,
            "LOG": lambda: s.Log(self.value()),
            "SET": lambda: s.Store(self._word("COOKIE", "STORAGE"), self.value(), self._after("TO").value()),
            "GET": lambda: p.GetStorage(self._after("STORAGE").value(), self._after("INTO").name("a variable")),
            "VERIFY": self.check,
            "SWITCH": self._switch,
            "CLOSE": self._close,
            "ACCEPT": lambda: s.AnswerDialog(True, self.value() if self._after("DIALOG").take("WITH") else None),
            "DISMISS": self._dismiss,
            "PERFORM": self._perform,
            "RETURN": self._return,
            "IF": self._if,
            "REPEAT": lambda: s.Repeat(self.value(), self._after("TIMES").block()),
            "FOR": lambda: p.ForEach(
                self._after("EACH").name("a variable"), self._after("IN").variable(), self.block()
            ),
            "TRY": lambda: p.Try(self.block(), self._after("CATCH").block()),
            **dict.fromkeys(TYPE_WORDS, self._declare),
        }
        self._extension_rules: dict[str, Callable[[], s.Statement]] = {
            "BACK": lambda: s.Navigate("back"),
            "FORWARD": lambda: s.Navigate("forward"),
            "TYPE": lambda: s.TypeKeys(self.value()),
            "FINALLY": s.Finally,
            "LOGIN": lambda: s.UseLogin(self.string()),
        }

    # Blocks, and going on after an error

    def block(self) -> tuple[s.Statement, ...]:
        return self.members(self._statement, self._rules)

    def members(self, read: Callable[[], T], starters: Collection[str]) -> tuple[T, ...]:
        """What stands between a pair of braces."""
        opening = self.upcoming
        self.expect("{")
        return self._members(opening, read, starters)

    def _members(self, opening: Token, read: Callable[[], T], starters: Collection[str]) -> tuple[T, ...]:
        with self.nested():
            members = self.sequence(read, starters, until="}", all_extended=opening.extended)
        if self.upcoming.key != "}":
            self.fail("this { is never closed", opening)
        if self.upcoming.extended != opening.extended:
            self.fail("a block that opens on a #! line must close on one, and only then")
        self.began = self.position
        self.advance()
        return members

    def sequence(
        self, read: Callable[[], T], starters: Collection[str], *, until: str = "end", all_extended: bool = False
    ) -> tuple[T, ...]:
        members = []
        while (first := self.upcoming).kind != "end" and first.key != until:
            start = self.began = self.position
            try:
                if all_extended and not first.extended:
                    self.fail("every line of a #! block must begin with #!")
                member = read()
                place: dict[str, Any] = {"line": first.line, "column": first.column, "comments": first.comments}
                if isinstance(member, p.Declaration):
                    last = self.tokens[self.position - 1]
                    place |= {"span": (first.start, last.end), "closing_comments": last.comments * (last.key == "}")}
                members.append(replace(member, **place))
            except Unreadable as error:
                self.errors.append(error)
                self._skip(start, error.line, starters, until)
        return tuple(members)

    def _skip(self, start: int, line: int, starters: Collection[str], until: str) -> None:
        """To the next line that can begin a member, past any block of the broken one."""
        self.position, depth = start, 0
        while (token := self.upcoming).kind != "end":
            if depth <= 0 and self.position > start:
                begins_line = token.line > max(line, self.tokens[self.position - 1].line)
                if token.key == until or (begins_line and (token.key in starters or token.extended)):
                    return
            depth += {"{": 1, "}": -1}.get(token.key, 0)
            self.advance()

    def _statement(self) -> s.Statement:
        token = self.upcoming
        rule = self._rules.get(token.key) or (self._extension_rules.get(token.key) if self.extended else None)
        if rule:
            self.advance()
            return rule()
        if token.key in _OUTSIDE_STATEMENTS:
            self.refuse(_OUTSIDE_STATEMENTS[token.key])
        if token.key == "USE":
            self.fail(USE_IS_GONE)
        if token.key in self._extension_rules:
            self.fail(f"{token.key} is not Vero; verotui runs it on a line that begins with #!")
        if token.key in By.__members__ and self.tokens[self.position - 1].kind == "string":
            self.fail(f'the selector word goes before the string: {token.key} "…"')
        if near := get_close_matches(token.key, self._rules, 1, 0.7):
            self.fail(f"{token.text} is not a statement; did you mean {near[0]}?")
        return self.expected("a statement")

    # Actions

    def _clear(self) -> s.Statement:
        if self.take("COOKIES"):
            return s.ClearStore("cookie")
        return s.ClearStore("storage") if self.take("STORAGE") else s.Clear(self.target())

    def _select(self) -> s.Statement:
        options = (() if self.at("FROM") else self.values(",")) if self.extended else (self.value(),)
        return s.Select(self._after("FROM").target(), options)

    def _drag(self) -> s.Statement:
        target = self.target()
        if self.extended and not self.at("TO"):
            edge = self._word("ABOVE", "BELOW", "LEFT", "RIGHT")
            if edge in ("left", "right"):
                self.expect("OF")
            return s.Drag(target, self.target(), edge)
        if self._after("TO").take("X", "="):
            return s.Drag(target, (self.number(), self._after("Y", "=").number()))
        return s.Drag(target, self.target())

    def _scroll(self) -> s.Statement:
        if self.take("TO"):
            return s.ScrollTo(self.target())
        if self.take_extension("IN"):
            return s.ScrollUntil(self.target(), self._after("UNTIL").target())
        if self.take("UP"):
            return s.Scroll("up")
        self.take("DOWN")
        return s.Scroll("down")

    def _upload(self) -> s.Statement:
        files = () if self.extended and self.at("TO") else self.values(",")
        if self.take_extension("THROUGH"):
            return s.Upload(self.target(), files, chooser=True)
        return s.Upload(self._after("TO").target(), files)

    def _wait(self) -> s.Statement:
        if self.peek().kind == "number":
            token, amount = self.upcoming, self.number()
            if amount < 0:
                self.fail("a wait cannot be negative", token)
            if self.take("MILLISECONDS"):
                return s.Sleep(amount)
            self.take("SECONDS")
            return s.Sleep(amount * 1000)
        if self.at("FOR", "EACH") or not self.take("FOR") or self.take("NETWORK", "IDLE"):
            return s.WaitForLoad("networkidle")
        if self.take("NAVIGATION"):
            return s.WaitForLoad("load")
        if self.take("URL"):
            whole = not self.take("CONTAINS") and self.take("EQUALS")
            return s.WaitForUrl(self.value(), whole)
        return s.WaitFor(self.target())

    def _screenshot(self) -> s.Statement:
        target = self.target() if self._after("SCREENSHOT").take("OF") else None
        return s.Screenshot(target, self.string() if self.take("AS") or self.peek().kind == "string" else None)

    def _switch(self) -> s.Statement:
        way = self._after("TO").one_of("NEW", "TAB", "FRAME", "MAIN")
        if way == "NEW":
            return s.Open(self.value(), new_tab=True) if self._after("TAB").at_value() else s.SwitchTab()
        if way == "TAB":
            return s.SwitchTab(self.value())
        if way == "MAIN":
            self.expect("FRAME")
            return s.SwitchFrame(None)
        return s.SwitchFrame(Selector(By.CSS, self.string()) if self.peek().kind == "string" else self.selector())

    def _close(self) -> s.Statement:
        self.expect("TAB")
        return s.CloseTab()

    def _dismiss(self) -> s.Statement:
        self.expect("DIALOG")
        return s.AnswerDialog(False)

    # Variables and control flow

    def _perform(self) -> p.Perform:
        first = self.name("a page action")
        owner, action = (first, self.name("an action")) if self.take(".") else (None, first)
        return p.Perform(owner, action, self.values(",", "AND") if self.take("WITH") else ())

    def _at_reading(self) -> bool:
        return self.peek().key in READINGS and self.peek(1).key == "OF"

    def _return(self) -> s.Statement:
        if not self._at_reading():
            return p.Return(self.value())
        reading = self._word(*READINGS)
        return p.ReturnReading(self._after("OF").target(), reading)

    def _declare(self) -> s.Statement:
        kind = self.tokens[self.position - 1].key
        name = self.name("a variable")
        self.expect("=")
        if self.extended and self._at_reading():
            reading = self._word(*READINGS)
            return s.Remember(name, self._after("OF").target(), reading)
        expression = self._expression()
        if self.at("THEN"):
            self.refuse("THEN (a chain of value functions)")
        return p.Declare(kind, name, expression)

    def _expression(self) -> p.Expression:
        if self.at("COUNT"):
            self.refuse("COUNT (data query)")
        if self.peek().key in _OUTSIDE_FUNCTIONS:
            self.refuse(f"{self.peek().key} (value function)")
        if self.at_value():
            self.fail("outside a PAGE a variable cannot be set to a plain value; write CONVERT … TO TEXT")
        match self.one_of("PERFORM", "TRIM", "CONVERT", "REPLACE", "SPLIT", "RANDOM", "GENERATE"):
            case "PERFORM":
                return self._perform()
            case "TRIM":
                return p.Convert(self.value(), "trimmed")
            case "CONVERT":
                return p.Convert(self.value(), self._after("TO")._word("TEXT", "NUMBER", "UPPERCASE", "LOWERCASE"))
            case "REPLACE":
                return p.Replace(self.value(), self.string(), self._after("WITH").string())
            case "SPLIT":
                return p.Split(self.value(), self._after("BY").string())
            case "RANDOM":
                return p.RandomNumber(self._after("NUMBER", "FROM").value(), self._after("TO").value())
        return p.Generate(None if self.take("UUID") else self.string())

    def _if(self) -> s.Statement:
        if self.at_variable() and self.peek(1).key == "{":
            return p.IfVariable(self.variable(), self.block(), self._else())
        condition, opening = self.condition(), self.upcoming
        self.expect("{")
        condition = self.refined(condition)
        return s.If(condition, self._members(opening, self._statement, self._rules), self._else())

    def _else(self) -> tuple[s.Statement, ...]:
        return self.block() if self.take("ELSE") else ()
