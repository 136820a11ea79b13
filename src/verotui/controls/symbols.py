"""Puts a step's variables back into a selector or a text, so that it means the same for another data row."""

import re
from collections.abc import Mapping
from dataclasses import replace

from verotui.model.selectors import By, Selector
from verotui.model.text import whole_words
from verotui.model.values import Joined, Value

QUOTED = re.compile(r'(?<==|\()"((?:[^"\\]|\\.)*)"')
# So many figures are no chance, even within a word: "ann{{unique}}".
_MADE_UP = re.compile(r"\d{8}")


def with_symbols(selector: Selector, symbols: Mapping[str, Value]) -> Selector:
    symbols = {text: value for text, value in symbols.items() if text.strip()}
    if not symbols or selector.by == By.XPATH or not isinstance(selector.value, str):
        return selector
    if selector.by == By.ROLE:
        return (
            replace(selector, name=_joined(_parts(selector.name, symbols)))
            if isinstance(selector.name, str)
            else selector
        )
    if selector.by != By.CSS:
        return replace(selector, value=_joined(_parts(selector.value, symbols)))
    parts: list[Value] = []
    for place, piece in enumerate(QUOTED.split(selector.value)):
        parts += ['"', *_parts(piece, symbols), '"'] if place % 2 else [piece]
    return replace(selector, value=_joined(parts))


def symbolic(text: str, symbols: Mapping[str, Value]) -> Value:
    symbols = {said: value for said, value in symbols.items() if said.strip()}
    return _joined(_parts(text, symbols)) if symbols else text


def _parts(text: str, symbols: Mapping[str, Value]) -> list[Value]:
    longest_first = sorted(symbols, key=len, reverse=True)
    pattern = "|".join(
        re.escape(one) if _MADE_UP.search(one) else re.escape(one).join(whole_words(one)) for one in longest_first
    )
    return [symbols[piece] if place % 2 else piece for place, piece in enumerate(re.split(f"({pattern})", text))]


def _joined(parts: list[Value]) -> Value:
    merged: list[Value] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(last := merged[-1], str):
            merged[-1] = last + part
        elif part != "":
            merged.append(part)
    return Joined(tuple(merged)) if len(merged) > 1 else merged[0] if merged else ""
