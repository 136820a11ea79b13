"""Turns the values that a step spells into those of statements. Variables stay symbolic, and secrets move out."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from verotui.browser.evaluation import Evaluator
from verotui.language.masking import ONE_TIME_CODE
from verotui.language.words import words_of
from verotui.model.clauses import Clause
from verotui.model.descriptions import Description, Phrase, Text
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import Environment, Joined, OneTimeCode, Value, Variable
from verotui.redaction import PLACEHOLDER
from verotui.variables import Variables

T = TypeVar("T")

RECALLING = re.compile(r"(?:remembered|stored|noted|memori[sz]ed)\s+(?:value\s*)?(.*)")
MADE_UP = re.compile(r"new[A-Z]\w*")
_BRACES = re.compile(r"\{\\?\{")
# A shorter value may stand on a page by chance.
_UNMISTAKABLE = 8


def _unescaped(text: str) -> str:
    return text.replace(r"\{\{", "{{").replace(r"\}\}", "}}")


def _made_for_this_run(evaluator: Evaluator, variables: Variables) -> dict[str, Value]:
    """No later step may save these as they are, even if it does not name them."""
    made: dict[str, Value] = {
        text: Environment(name) for name, text in variables.fresh_in_use.items() if name != "today"
    }
    made |= {str(text): Variable(name) for name, text in evaluator.locals.items() if MADE_UP.fullmatch(name)}
    return {text: value for text, value in made.items() if len(text) >= _UNMISTAKABLE}


class Values:
    def __init__(self, evaluator: Evaluator, variables: Variables) -> None:
        self._evaluator = evaluator
        self._variables = variables
        self.symbols = _made_for_this_run(evaluator, variables)
        """What each variable that the step used came to, so that a selector can hold the variable instead."""
        self.given: list[tuple[str, Text]] = []
        """The words for each field, and its value, as the tagger has read them. Any of these may be a secret."""
        self.moved: dict[tuple[int, int], str] = {}
        """The places in the line of literals that became secrets, with their new names."""

    def of(self, text: Text) -> Value:
        if text.span in self.moved:
            return Environment(self.moved[text.span])
        if text.recalled is not None:
            return self._noted(Variable(self._remembered(text.recalled)))
        if not text.quoted and (code := ONE_TIME_CODE.fullmatch(text.text)):
            for name in PLACEHOLDER.findall(code["seed"]):
                self._variables.mark_secret(name)
            return OneTimeCode(self.of(Text(code["seed"].strip("\"'"))))
        pieces = PLACEHOLDER.split(text.text)
        parts = [
            self._variable(piece) if place % 2 else _unescaped(piece) for place, piece in enumerate(pieces) if piece
        ]
        return _unescaped(text.text) if len(pieces) == 1 else parts[0] if len(parts) == 1 else Joined(tuple(parts))

    def text(self, text: Text) -> str:
        return self._evaluator.text(self.of(text))

    def is_literal(self, text: Text) -> bool:
        return isinstance(self.of(text), str)

    def holds_secret(self, shown: str) -> bool:
        return self._variables.redact(shown) != shown

    def spelled(self, text: Text, shown: str) -> Value:
        """A literal as the page spells it; anything else as it is."""
        return shown if self.is_literal(text) else self.of(text)

    def keep_secret(self, text: Text, kind: str = "password") -> None:
        value = self.of(text)
        if isinstance(value, str) and value and text.span != (0, 0):
            self.moved[text.span] = self._variables.keep_secret(value, kind)
            self._variables.secrets.line = ""
        for name in PLACEHOLDER.findall(text.text):
            self._variables.mark_secret(name)

    def rewritten(self, line: str) -> str:
        for (start, end), name in sorted(self.moved.items(), reverse=True):
            line = f"{line[:start]}{{{{{name}}}}}{line[end:]}"
        return line

    def filled_in(self, phrase: Phrase) -> Phrase:
        """With variables replaced in its names. Its text keeps them, for messages and for memory."""
        needs_it = _BRACES.search(phrase.text) or (self._evaluator.locals and RECALLING.search(phrase.text))
        return self._fill(phrase) if needs_it else phrase

    def clause_filled_in(self, clause: Clause) -> Clause:
        def filled(words: str) -> str:
            return PLACEHOLDER.sub(lambda name: f'"{self.text(Text(name[0]))}"', words).replace('""', '"')

        return clause.reworded(filled) if "{{" in clause.line else clause

    def _fill(self, node: T) -> T:
        filled: Any = node
        if isinstance(node, tuple):
            filled = tuple(map(self._fill, node))
        elif is_dataclass(node) and not isinstance(node, type):
            filled = replace(node, **{one.name: self._fill(getattr(node, one.name)) for one in fields(node)})
        if isinstance(filled, Description):
            recalled = RECALLING.fullmatch(filled.name) if self._evaluator.locals and not filled.quoted else None
            if recalled or _BRACES.search(filled.name):
                name = self.text(Text(filled.name, recalled=recalled[1] if recalled else None))
                filled = replace(filled, name=name, quoted=not filled.verb)
        result: T = filled
        return result

    def _variable(self, name: str) -> Value:
        return self._noted(Variable(name) if name in self._evaluator.locals else Environment(name))

    def _noted(self, value: Value) -> Value:
        self.symbols[self._evaluator.text(value)] = value
        return value

    def _remembered(self, words: str) -> str:
        known = list(self._evaluator.locals)
        asked = set(words_of(words).stems) - {"value", "text"}
        exact = [name for name in known if words_of(name).stems == words_of(words).stems]
        fitting = exact or [name for name in known if asked <= set(words_of(name).stems)]
        if len(fitting) == 1 or (fitting and not asked):
            return fitting[-1]
        advice = f"Name one of: {', '.join(known)}." if known else "Store it first: Remember the order number."
        problem = "Several things are" if fitting else "Nothing is"
        raise StepFailure(ErrorKind.MISSING_VARIABLE, f'{problem} remembered as "{words}".', advice)
