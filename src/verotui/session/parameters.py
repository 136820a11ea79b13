"""Finds the values of some steps in the name that a tester gives them, and makes those the parameters."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from verotui.controls.symbols import with_symbols
from verotui.model import statements as s
from verotui.model.errors import VerotuiError
from verotui.model.program import Perform
from verotui.model.selectors import FieldRef, Nth, Selector
from verotui.model.text import whole_words
from verotui.model.values import Environment, Value, Variable
from verotui.redaction import PLACEHOLDER
from verotui.vero.names import camel_case, unused
from verotui.vero.program import Program
from verotui.vero.tree import find, rewrite, with_blocks

Block = tuple[s.Statement, ...]


@dataclass(frozen=True)
class Parameter:
    name: str
    text: str
    """As the steps spell it: `ada`, or `{{USER}}`."""

    @property
    def value(self) -> Value:
        return Environment(found[1]) if (found := PLACEHOLDER.fullmatch(self.text)) else self.text


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(re.escape(text).join(whole_words(text)))


def parameters_in(name: str, steps: Sequence[tuple[str, Block]]) -> tuple[str, list[Parameter]]:
    """The name with a `{slot}` for each value, and the parameters in their order. `steps` are English and Vero."""
    hints = {found[0]: found[1] for found in PLACEHOLDER.finditer(name)}
    for english, block in steps:
        for statement in find(block, s.Statement):
            target = getattr(statement, "target", None)
            hint = re.sub(r"(Input|Select)\d*$", "", target.field) if isinstance(target, FieldRef) else "wanted"
            hints |= {text: hint for text in _entered(statement) if text and text not in hints}
        hints |= {text: "item" for text in re.findall(r"\bfor \"?([^\"]+)\"?$", english) if text not in hints}
    marked = re.findall(r'"([^"]+)"', name)
    hints |= {text: "item" for text in marked if text not in hints}
    parameters: list[Parameter] = []
    wording = name
    for text in sorted(hints, key=len, reverse=True):
        found = re.search(f'"{re.escape(text)}"|(?<= ){_pattern(text).pattern}', wording)
        if found:
            taken = [parameter.name for parameter in parameters]
            parameters.append(Parameter(unused(camel_case(hints[text], "the"), taken), text))
            wording = f"{wording[: found.start()]}{{{parameters[-1].name}}}{wording[found.end() :]}"
    return wording, sorted(parameters, key=lambda parameter: wording.index(f"{{{parameter.name}}}"))


def _entered(statement: s.Statement) -> Iterable[str]:
    values: Sequence[Value] = ()
    if isinstance(statement, s.Fill):
        values = [statement.value]
    elif isinstance(statement, s.Select):
        values = statement.options
    elif isinstance(statement, Perform):
        values = statement.arguments
    return [value for value in values if isinstance(value, str)]


def with_parameters(english: str, block: Block, parameters: Sequence[Parameter], program: Program) -> Block:
    """Refuses a step that names a value and would ignore it, as it would then act on the recorded element."""
    named = [one for one in parameters if _pattern(one.text).search(english)]
    variables = {one.value: Variable(one.name) for one in named}
    symbols: dict[str, Value] = {value: variable for value, variable in variables.items() if isinstance(value, str)}

    def environment(part: Any) -> Any:
        return variables.get(part, part) if isinstance(part, Environment) else part

    def target(part: Any) -> Any:
        field = program.field(part) if isinstance(part, FieldRef) else None
        selector = field.selector if field else part
        if not isinstance(selector, Selector):
            return environment(part)
        changed = with_symbols(rewrite(selector, environment), symbols)
        if changed != selector and not find(selector, Nth):
            return changed
        return replace(part)  # A copy, so that the selectors within it are not taken for targets.

    def statement(one: s.Statement) -> s.Statement:
        one = with_blocks(rewrite(one, target), lambda inner: tuple(map(statement, inner)))
        changes: dict[str, Any] = {}
        for name in ("value", "expected", "options", "arguments", "text"):
            given = getattr(one, name, None)
            if isinstance(given, str | tuple):
                changes[name] = rewrite(given, lambda part: symbols.get(part, part) if isinstance(part, str) else part)
        return replace(one, **changes)

    changed = tuple(map(statement, block))
    for parameter in named:
        if Variable(parameter.name) not in find(changed, Variable):
            raise VerotuiError(
                f'"{english}" was recorded in a way that cannot take another value for {parameter.text}.',
                "Leave that step out, or leave the value out of the name.",
            )
    return changed
