"""Spells values, selectors and targets as Vero."""

import re
from collections.abc import Iterable
from decimal import Decimal

from verotui.model.selectors import Has, Modifier, Nth, Selector, Target
from verotui.model.values import Constant, Environment, Joined, OneTimeCode, RelativeDate, Value, Variable

# Vero has no escape for these, and they would not survive in a text file.
UNSPELLABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Spelling:
    """Spells the parts of one line, and notes whether any of them needs a `#!`."""

    def __init__(self, extended: bool = False) -> None:
        self.extended = extended

    def _extension(self, text: str, when: bool = True) -> str:
        self.extended |= when
        return text

    def string(self, text: str) -> str:
        quote = "'" if '"' in text and "'" not in text else '"'
        escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote).replace("\n", "\\n").replace("\t", "\\t")
        escaped, count = UNSPELLABLE.subn(lambda match: f"\\u{ord(match.group()):04x}", escaped)
        return self._extension(quote + escaped + quote, when=count > 0)

    def value(self, value: Value) -> str:
        match value:
            case str():
                return self.string(value)
            case bool():
                return "TRUE" if value else "FALSE"
            case int() | float():
                return format(Decimal(repr(value)), "f").removesuffix(".0")
            case Environment(name):
                return "{{" + name + "}}"
            case Variable(name):
                return name
            case Constant(page, name):
                return f"{page}.{name}"
            case Joined(parts):
                return self._extension(f"({' + '.join(map(self.value, parts))})")
            case OneTimeCode(seed):
                return self._extension(f"TOTP({self.value(seed)})")
            case RelativeDate(days, months, form):
                return self._extension(f"DATE({days} DAYS, {months} MONTHS, {self.string(form)})")
        return self._extension("NULL")

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.value, values))

    def _selector_value(self, value: Value) -> str:
        return self._extension(self.value(value), when=not isinstance(value, str))

    def selector(self, selector: Selector) -> str:
        words = [selector.by.value, self._selector_value(selector.value)]
        if selector.name is not None:
            words += ["NAME", self._selector_value(selector.name)]
        return " ".join([*words, *map(self._modifier, selector.modifiers)])

    def _modifier(self, modifier: Modifier) -> str:
        if isinstance(modifier, Nth):
            return {0: "FIRST", -1: "LAST"}.get(modifier.index, f"NTH {modifier.index}")
        if isinstance(modifier, Has):
            inner = self.selector(modifier.selector)
            if modifier.selector.modifiers:
                inner = self._extension(f"[{inner}]")
            return f"HAS {'NOT ' * modifier.negated}{inner}"
        return f"{'WITHOUT' if modifier.negated else 'WITH'} TEXT {self._selector_value(modifier.text)}"

    def target(self, target: Target) -> str:
        if isinstance(target, Selector):
            return self.selector(target)
        if target.page is None:
            return f"[{target.field}]" if self.extended else target.field
        return f"{target.page}.{target.field}"
