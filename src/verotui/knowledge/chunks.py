"""Cuts a long text into pieces that an embedding model reads whole."""

import re
from collections.abc import Callable, Iterator

# Lines, then sentences, then words.
_BREAKS = (re.compile(r"\n"), re.compile(r"(?<=[.!?;。])\s+"), re.compile(r"\s+"))
# The marks that open and close a text count too.
_SPECIAL_TOKENS = 2


def chunks(text: str, fits: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Each piece, after the number of lines above it."""
    if fits(text):
        yield 0, text
        return
    start = end = 0
    for first, last in _spans(text, 0, len(text), fits, 0):
        if not fits(text[start:last]):
            yield text.count("\n", 0, start), text[start:end]
            start = first
        end = last
    yield text.count("\n", 0, start), text[start:end]


def _spans(text: str, start: int, end: int, fits: Callable[[str], bool], level: int) -> Iterator[tuple[int, int]]:
    if end - start <= 1 or fits(text[start:end]):
        yield start, end
    elif level < len(_BREAKS):
        for found in _BREAKS[level].finditer(text, start, end):
            yield from _spans(text, start, found.start(), fits, level + 1)
            start = found.end()
        yield from _spans(text, start, end, fits, level + 1)
    else:
        yield from _spans(text, start, (start + end) // 2, fits, level)
        yield from _spans(text, (start + end) // 2, end, fits, level)


def fitting(limit: int, count_tokens: Callable[[str], int], prefix: str) -> Callable[[str], bool]:
    """A token is at least a character long, so a short text needs no counting."""
    return lambda text: len(prefix + text) + _SPECIAL_TOKENS <= limit or count_tokens(prefix + text) <= limit
