"""Text as the encoder takes it in: words and marks, each cut into the pieces that the encoder knows."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from verotui.language.tokens import ARROW
from verotui.language.vectors import Floats
from verotui.language.weights import network, word_pieces
from verotui.language.words import stem
from verotui.model.clauses import Span, quotations

_WORD = re.compile(r"\{\{[^{}]*\}\}|[^\W_]+|->|=>|\*\*|\.\.\.|\S")
# The rest of a longer quotation is one word, as the tagger has nothing to decide within it.
MOST_QUOTED_WORDS = 10
MOST_PIECES_OF_A_WORD = 4
FIRST_PIECE, LAST_PIECE, UNKNOWN_PIECE = 101, 102, 100
# What the encoder is told of a piece beside its spelling. The first three are added up.
CAPITAL, ON_BOTH_SIDES, OF_THE_SECOND, MARKER = 1, 2, 4, 8
KINDS = MARKER + 1
MOST_COMPARED_WORDS = 48


class Pieces(NamedTuple):
    ids: list[int]
    kinds: list[int]
    starts: list[int]
    """The pieces for which an answer is wanted."""

    def add(self, word: str, kind: int = 0) -> None:
        ids = _ids_of(ARROW.sub("→", word[:40]))
        self.ids.extend(ids)
        self.kinds.extend([kind + CAPITAL * (word != word.lower())] * len(ids))

    def add_marker(self, piece: int, kind: int) -> None:
        self.ids.append(piece)
        self.kinds.append(kind)


@lru_cache(maxsize=16384)
def _ids_of(word: str) -> list[int]:
    return word_pieces().encode(word, add_special_tokens=False).ids[:MOST_PIECES_OF_A_WORD] or [UNKNOWN_PIECE]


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
        pieces.starts.append(len(pieces.ids))
        pieces.add(line[start:end])
    pieces.add_marker(LAST_PIECE, 0)
    return pieces


def pieces_to_compare(first: str, second: str) -> Pieces:
    """A marker stands before each text. The two mean the same if the second marker gets the better fit."""
    sides = [_WORD.findall(one)[:MOST_COMPARED_WORDS] for one in (first, second)]
    stems = [{stem(word.lower()) for word in words if word.isalnum()} for words in sides]
    pieces = Pieces([], [], [])
    for at, words in enumerate(sides):
        pieces.starts.append(len(pieces.ids))
        pieces.add_marker(LAST_PIECE if at else FIRST_PIECE, MARKER)
        for word in words:
            pieces.add(word, OF_THE_SECOND * at + ON_BOTH_SIDES * (stem(word.lower()) in stems[1 - at]))
    return pieces


def encoded(pieces: Pieces) -> list[Floats]:
    """For each of its `starts`: the act, the negation, every word's part, and the fit."""
    given = {name: np.array([numbers], dtype=np.int64) for name, numbers in pieces._asdict().items()}
    return [answer[0] for answer in network("encoder").run(None, given)]
