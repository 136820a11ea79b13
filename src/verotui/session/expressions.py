"""Vero's value functions and its assertions on variables, with JavaScript's meanings."""

import math
import random
import uuid

from verotui.browser.evaluation import Evaluator, as_text
from verotui.checks.verdicts import mismatch
from verotui.model import program as p
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import Value, Variable
from verotui.vero.generation import pieces


def number(values: Evaluator, value: Value) -> float:
    found = values.value(value)
    try:
        result = float(found if isinstance(found, int | float) else as_text(found).strip() or 0)
    except (ValueError, OverflowError):
        result = math.nan
    if not math.isfinite(result):
        raise StepFailure(ErrorKind.BAD_VALUE, f'"{as_text(found)}" is not a number.', "Take out all but the digits.")
    return result


def compute(values: Evaluator, expression: p.Convert | p.Replace | p.Split | p.RandomNumber | p.Generate) -> object:
    match expression:
        case p.Convert(value, "number"):
            return number(values, value)
        case p.Convert(value, to):
            text = values.text(value)
            return {"uppercase": text.upper(), "lowercase": text.lower(), "trimmed": text.strip()}.get(to, text)
        case p.Replace(value, old, new):
            return new.join(_split(values.text(value), old))
        case p.Split(value, separator):
            return _split(values.text(value), separator)
        case p.RandomNumber(low, high):
            return random.randint(*sorted(int(number(values, end)) for end in (low, high)))
        case p.Generate(pattern):
            if pattern is None:
                return str(uuid.uuid4())
            drawn = (random.choices(letters, k=random.randint(low, high)) for letters, low, high in pieces(pattern))
            return "".join(map("".join, drawn))


def _split(text: str, separator: str) -> list[str]:
    return text.split(separator) if separator else list(text)


def is_truthy(value: object) -> bool:
    return isinstance(value, list) or bool(value)


def verify_variable(values: Evaluator, statement: p.VerifyVariable) -> None:
    actual, expected = values.value(Variable(statement.name)), values.value(statement.expected)
    if statement.test == "contains":
        holds = (
            expected in actual if isinstance(actual, list) else isinstance(actual, str) and as_text(expected) in actual
        )
    else:
        same = actual == expected and isinstance(actual, bool) == isinstance(expected, bool)
        holds = same != (statement.test == "is not")
    if not holds:
        verb = {"is": "to be", "is not": "not to be", "equals": "to equal", "contains": "to contain"}[statement.test]
        raise mismatch(f"{statement.name} {verb} {_shown(expected)}", _shown(actual))


def _shown(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else as_text(value)
