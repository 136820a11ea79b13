"""A line as the tagger takes it in: words and marks, each cut into the pieces that the encoder knows."""

import re
from typing import NamedTuple

from verotui.language.weights import word_pieces
from verotui.model.clauses import Span, quotations

_WORD = re.compile(r"\{\{[^{}]*\}\}|[^\W_]+|->|=>|\*\*|\.\.\.|\S")
# The rest of a longer quotation is one word, as the tagger has nothing to decide within it.
MOST_QUOTED_WORDS = 10
MOST_PIECES_OF_A_WORD = 4
FIRST_PIECE, LAST_PIECE, UNKNOWN_PIECE = 101, 102, 100


class Pieces(NamedTuple):
    ids: list[int]
    capitals: list[int]
    """1 for the pieces of a word that has a capital, which the lower-case encoder could not see."""
    starts: list[int]
    """Where each word's first piece is."""


def words_in(line: str) -> list[Span]:
    words = [found.span() for found in _WORD.finditer(line)]
    for start, end in quotations(line):
        rest = [word for word in words if start <= word[0] < end][MOST_QUOTED_WORDS:]
        if rest:
            words = sorted({*words, (rest[0][0], rest[-1][1])} - (set(rest) if len(rest) > 1 else set()))
    return words


def pieces_of(line: str, words: list[Span]) -> Pieces:
    pieces = Pieces([FIRST_PIECE], [0], [])
    for start, end in words:
        word = line[start:end]
        ids = word_pieces().encode(word[:40], add_special_tokens=False).ids[:MOST_PIECES_OF_A_WORD] or [UNKNOWN_PIECE]
        pieces.starts.append(len(pieces.ids))
        pieces.ids.extend(ids)
        pieces.capitals.extend([int(word != word.lower())] * len(ids))
    pieces.ids.append(LAST_PIECE)
    pieces.capitals.append(0)
    return pieces
