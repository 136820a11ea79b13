"""A short vector for any word, such that words of like meaning lie close. It is a look-up, and runs no model."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from verotui.language.weights import folder, word_pieces

Floats = NDArray[np.float32]
WIDTH = 96


@cache
def _table() -> NDArray[np.int8]:
    table: NDArray[np.int8] = np.load(folder() / "vectors.npy")
    return table


@cache
def _whole_words() -> dict[str, int]:
    """The rows after those of the encoder's pieces."""
    words = (folder() / "words.txt").read_text(encoding="utf-8").split()
    return {word: row for row, word in enumerate(words, len(_table()) - len(words))}


@lru_cache(maxsize=65536)
def _vector(word: str) -> Floats:
    row = _whole_words().get(word)
    total = (
        _table()[[row] if row else word_pieces().encode(word[:40], add_special_tokens=False).ids]
        .astype(np.float32)
        .sum(axis=0)
    )
    unit: Floats = total / max(float(np.linalg.norm(total)), 1.0)
    return unit


def vectors_of(words: Sequence[str]) -> Floats:
    return np.array([_vector(word) for word in words], dtype=np.float32).reshape(len(words), WIDTH)
