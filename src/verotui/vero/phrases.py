"""The parser's lowest level: its place among the tokens, and names, values, selectors and targets."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, Self

from verotui.model.selectors import By, FieldRef, Has, Modifier, Nth, Selector, Target, WithText
from verotui.model.values import Constant, Environment, Joined, OneTimeCode, RelativeDate, Value, Variable
from verotui.vero.names import PARAMETER_WORDS, RESERVED
from verotui.vero.tokens import Token

MAX_MODIFIERS = 20
MAX_NESTING = 50
LITERALS = {"TRUE": True, "FALSE": False, "NULL": None}
HAS_IS_A_MODIFIER = "HAS after an inline selector is read as a modifier; make the selector a field of a page"

_LOOKS_LIKE_SELECTOR = re.compile(r"^(#|\.|//|/html|\[.*\])|[>~+]|:[a-z-]+(\(|$)|^[a-z]+[.#\[]", re.IGNORECASE)


class Unreadable(Exception):
    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message)
        self.message, self.line, self.column = message, line, column


class PhraseParser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self.began = 0
        """Where the statement or declaration being read starts."""
        self._depth = 0

    # The cursor

    @property
    def extended(self) -> bool:
        return self.tokens[self.began].extended

    @property
    def upcoming(self) -> Token:
        """The next token, whether or not it can belong to the statement being read."""
        return self.tokens[self.position]

    def peek(self, ahead: int = 0) -> Token:
        """A `#!` statement ends with its line, and a plain one never reaches into a `#!` line."""
        token = self.tokens[min(self.position + ahead, len(self.tokens) - 1)]
        first = self.tokens[self.began]
        if token.extended != first.extended or (first.extended and token.line != first.line):
            return Token("end", "", token.line, token.column)
        return token

    def at(self, *keys: str) -> bool:
        return all(self.peek(ahead).key == key for ahead, key in enumerate(keys))

    def advance(self) -> Token:
        token = self.upcoming
        self.position = min(self.position + 1, len(self.tokens) - 1)
        return token

    def take(self, *keys: str) -> bool:
        found = self.at(*keys)
        self.position += len(keys) if found else 0
        return found

    def take_extension(self, *keys: str) -> bool:
        return self.extended and self.take(*keys)

    def expect(self, *keys: str) -> None:
        for key in keys:
            if not self.take(key):
                self.expected(key)

    def one_of(self, *keys: str) -> str:
        if self.peek().key not in keys:
            self.expected(f"{', '.join(keys[:-1])} or {keys[-1]}")
        return self.advance().key

    def _after(self, *keys: str) -> Self:
        self.expect(*keys)
        return self

    def _word(self, *keys: str) -> Any:
        """One of these keywords in lower case, which is how the model spells its choices."""
        return self.one_of(*keys).lower()

    def fail(self, message: str, token: Token | None = None) -> NoReturn:
        token = token or self.upcoming
        raise Unreadable(message, token.line, token.column)

    def expected(self, what: str) -> NoReturn:
        token = self.peek()
        if token.kind == "error":
            self.fail(token.text)
        previous = self.tokens[self.position - 1]
        if self.position > self.began and token.line > previous.line:
            # The fault is at the end of the line before, not in the innocent one that follows.
            raise Unreadable(f"expected {what} here", previous.line, previous.column + previous.end - previous.start)
        found = {"end": "the end", "string": "a string", "environment": "a {{variable}}"}.get(token.kind, token.text)
        self.fail(f"expected {what}, found {found}")

    def refuse(self, name: str) -> NoReturn:
        self.fail(f"{name} is valid Vero, but verotui does not run it")

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= MAX_NESTING:
            self.fail(f"nested more than {MAX_NESTING} deep")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    # Names and values

    def at_name(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token.kind == "word" and token.text.lower() not in RESERVED

    def at_variable(self, ahead: int = 0) -> bool:
        """`text` may be a parameter, unless it begins the declaration `TEXT name =`."""
        token = self.peek(ahead)
        is_parameter = token.kind == "word" and token.text.lower() in PARAMETER_WORDS
        return self.at_name(ahead) or (is_parameter and self.peek(ahead + 2).key != "=")

    def name(self, of: str) -> str:
        token = self.peek()
        if token.kind == "string":
            self.fail(f"the name of {of} is an identifier, such as MyName, not a string")
        if token.kind == "word" and not self.at_name() and token.line == self.tokens[self.position - 1].line:
            self.fail(f'"{token.text}" is a reserved word and cannot name {of}')
        if not self.at_name():
            self.expected(f"the name of {of}")
        return self.advance().text

    def variable(self) -> str:
        return self.advance().text if self.at_variable() else self.name("a variable")

    def string(self) -> str:
        if self.peek().kind != "string":
            self.expected("a string in quotes")
        return self.advance().text

    def number(self) -> int | float:
        if self.peek().kind != "number":
            self.expected("a number")
        text = self.advance().text
        return float(text) if "." in text else int(text)

    def whole_number(self) -> int:
        token = self.upcoming
        number = self.number()
        if not isinstance(number, int):
            self.fail("expected a whole number", token)
        return number

    def at_value(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return (
            token.kind in ("string", "number", "environment")
            or token.key in ("TRUE", "FALSE")
            or (self.extended and token.key in ("(", "NULL"))
            or self.at_variable(ahead)
        )

    def value(self) -> Value:
        token = self.peek()
        if not self.at_value():
            self.expected("a value")
        if token.kind == "number":
            return self.number()
        if self.take_extension("("):
            return self._joined()
        if self.take_extension("DATE", "("):
            return self._date()
        if self.take_extension("TOTP", "("):
            with self.nested():
                code = OneTimeCode(self.value())
            self.expect(")")
            return code
        self.advance()
        if token.kind == "string":
            return token.text
        if token.kind == "environment":
            return Environment(token.text)
        if token.key in LITERALS:
            return LITERALS[token.key]
        return Constant(token.text, self.name("a constant")) if self.take(".") else Variable(token.text)

    def values(self, *separators: str) -> tuple[Value, ...]:
        values = [self.value()]
        while any(self.take(separator) for separator in separators):
            values.append(self.value())
        return tuple(values)

    def _joined(self) -> Joined:
        with self.nested():
            parts = () if self.at(")") else self.values("+")
        self.expect(")")
        return Joined(parts)

    def _date(self) -> RelativeDate:
        days = self.whole_number()
        self.expect("DAYS", ",")
        months = self.whole_number()
        self.expect("MONTHS", ",")
        date = RelativeDate(days, months, self.string())
        self.expect(")")
        return date

    # Selectors and targets

    def _at_selector_value(self, ahead: int) -> bool:
        return self.peek(ahead).kind == "string" or (self.extended and self.at_value(ahead))

    def _selector_value(self) -> Value:
        return self.value() if self.extended else self.string()

    def at_selector(self) -> bool:
        return self.peek().key in By.__members__ and self._at_selector_value(1)

    def selector(self) -> Selector:
        bare = self._bare_selector()
        modifiers: list[Modifier] = []
        while (modifier := self._modifier()) is not None:
            modifiers.append(modifier)
            if len(modifiers) > MAX_MODIFIERS:
                self.fail(f"a selector takes at most {MAX_MODIFIERS} modifiers", self.tokens[self.position - 1])
        return Selector(bare.by, bare.value, bare.name, tuple(modifiers))

    def _bare_selector(self) -> Selector:
        if self.peek().key not in By.__members__:
            self.expected('a selector, such as ROLE "button" NAME "Save"')
        by = By(self.advance().key)
        value = self._selector_value()
        if by is By.ROLE and self.at("NAME") and self._at_selector_value(1):
            self.advance()
            return Selector(by, value, self._selector_value())
        return Selector(by, value)

    def _modifier(self) -> Modifier | None:
        if self.take("FIRST"):
            return Nth(0)
        if self.take("LAST"):
            return Nth(-1)
        # In a page, an action called `nth` may follow a field.
        if self.at("NTH") and self.peek(1).key not in ("{", "WITH", "RETURNS"):
            self.advance()
            return Nth(self.whole_number())
        if (self.at("WITH", "TEXT") and self._at_selector_value(2)) or self.at("WITHOUT", "TEXT"):
            negated = self.advance().key == "WITHOUT"
            self.advance()
            return WithText(self._selector_value(), negated)
        if self.at("HAS") and self.peek(1).key in ("COUNT", "VALUE", "ATTRIBUTE", "CLASS"):
            self.fail(HAS_IS_A_MODIFIER)
        if not self.take("HAS"):
            return None
        negated = self.take("NOT")
        if not self.take_extension("["):
            return Has(self._bare_selector(), negated)
        with self.nested():
            inner = self.selector()
        self.expect("]")
        return Has(inner, negated)

    def field_selector(self) -> Selector:
        """A bare string is the legacy form, whose kind is guessed."""
        if self.peek().kind != "string":
            return self.selector()
        text = self.string()
        if text.startswith("/html"):
            return Selector(By.XPATH, f"xpath={text}")
        return Selector(By.CSS if _LOOKS_LIKE_SELECTOR.search(text) else By.TEXT, text)

    def target(self) -> Target:
        if self.take_extension("["):
            with self.nested():
                inner = self.target()
            self.expect("]")
            return inner
        if self.peek().kind == "string":
            return Selector(By.TEXT, self.string())
        if self.at_selector():
            return self.selector()
        if not self.at_name():
            self.expected("a target: Page.field, a selector or a string")
        first = self.advance().text
        return FieldRef(first, self.name("a field")) if self.take(".") else FieldRef(None, first)
