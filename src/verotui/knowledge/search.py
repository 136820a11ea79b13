"""Finds passages by their words and their meaning together."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from verotui.embeddings.local import LocalModel
from verotui.knowledge.index import Entry, Index
from verotui.knowledge.wording import FILLERS, SYNONYMS
from verotui.language.words import stem

# A passage's score is its similarity, and this much for holding all of the question's words.
KEYWORD_WEIGHT = 0.2
SYNONYM_WEIGHT = 0.8
# Below the first a passage is not relevant. Up to the second, a right one in other words looks like a wrong one.
LEAST_SCORE, CLOSE_SCORE = 0.25, 0.42
# The same with no vectors, as parts of the question's words, weighted by rarity.
LEAST_KEYWORDS, CLOSE_KEYWORDS = 0.2, 0.6
_ALL_WORDS = 0.99
# What trails the best passage by more than this is noise.
MOST_BEHIND = 0.25
MOST_WORDS = 32

_FRAME = re.compile(
    r"^\W*(?:(?:what|which|any|are there(?: any)?|is there(?: an?)?|do we have(?: an?| any)?|show(?: me)?|list|find)"
    r"(?: the| all)? (?:test case|test|scenario|requirement|criteri[ao]n?)s?(?: do we have| exist| are there| that)?"
    r"(?: for| about| on| of| covers?| covering| checks?| tests?)?|(?:do|did) we (?:test|cover|check)(?: that)?|"
    r"what do(?:es)? the (?:requirements?|specs?) say(?: about| on)?)\s+",
    re.IGNORECASE,
)
_ASKING = FILLERS | frozenset(
    "what which who whom whose where why how about any anything some someone somebody something happen happens "  # noqa: SIM905
    "test tests tested scenario scenarios requirement requirements criterion criteria spec cover covered coverage "
    "get gets got if me us tell say says there one much many long possible way not no t don doesn isn "
    "from after before".split()
)


@dataclass(frozen=True)
class Hit:
    entry: Entry
    score: float
    is_close: bool


class Search:
    """Holds the vectors in memory, so make a new one when the index has changed."""

    def __init__(self, index: Index, model: LocalModel | None) -> None:
        self._index, self._model = index, model
        query = (
            "SELECT id, kind = 'scenario', length(text), vector FROM passages"
            " LEFT JOIN vectors ON vectors.digest = passages.digest AND model = ? ORDER BY id"
        )
        rows = index.read(query, [model.name if model else ""])
        self._ids = np.array([row[0] for row in rows], dtype=np.int64)
        self._is_scenario = np.array([row[1] for row in rows], dtype=bool)
        lengths = np.array([row[2] for row in rows], dtype=np.float32)
        # A long passage holds a word by chance more often.
        self._brevity = 1 / (0.9 + 0.1 * np.maximum(lengths / (np.median(lengths) if rows else 1), 0.5))
        size = max((len(row[3] or b"") for row in rows), default=0)
        self._has_vector = np.array([size > 0 and len(row[3] or b"") == size for row in rows], dtype=bool)
        vectors = b"".join(row[3] if has else bytes(size) for row, has in zip(rows, self._has_vector, strict=True))
        self._matrix = np.frombuffer(vectors, dtype=np.float32).reshape(len(rows), size // 4)

    def find(self, question: str, passages: int, scenarios: int) -> list[Hit]:
        """At most so many of each, the passages first, and none that is not relevant."""
        subject = _FRAME.sub("", question).strip() or question
        keywords = self._keywords(subject)
        scores = keywords * self._brevity
        is_relevant, is_close = keywords >= LEAST_KEYWORDS, keywords >= CLOSE_KEYWORDS
        if (similarity := self._similarity(subject)) is not None:
            fused = similarity + KEYWORD_WEIGHT * scores
            scores = np.where(self._has_vector, fused, scores / 2)
            is_close = np.where(self._has_vector, (fused >= CLOSE_SCORE) | (keywords > _ALL_WORDS), is_close)
            is_relevant = np.where(self._has_vector, fused >= LEAST_SCORE, is_relevant) | is_close
        is_relevant &= (scores >= scores.max(initial=0) - MOST_BEHIND) | (keywords > _ALL_WORDS)
        hits: list[Hit] = []
        for is_scenario, most in ((False, passages), (True, scenarios)):
            places = np.flatnonzero(is_relevant & (self._is_scenario == is_scenario))
            places = places[np.argsort(-scores[places], kind="stable")]
            found: dict[object, Hit] = {}
            for at in places:
                if len(found) == most:
                    break
                if entry := self._index.entry(int(self._ids[at])):
                    hit = Hit(entry, round(float(scores[at]), 3), bool(is_close[at]))
                    found.setdefault((entry.path, entry.line, entry.name), hit)
            hits += found.values()
        return hits

    def _similarity(self, subject: str) -> NDArray[np.float32] | None:
        if self._model is None or not self._has_vector.any():
            return None
        vector = self._model.embed([subject])[0]
        if len(vector) != self._matrix.shape[1] or not vector.any():
            return None
        # Not a matrix product, whose threads would compete with the browser.
        similarity: NDArray[np.float32] = np.einsum("ij,j->i", self._matrix, vector)
        return similarity

    def _keywords(self, subject: str) -> NDArray[np.float64]:
        """For each passage, the part of the question's words that it holds, the rare ones counting most."""
        held, total = np.zeros(len(self._ids)), 0.0
        for term in _terms(subject):
            match = np.zeros(len(self._ids))
            if others := _synonyms().get(tuple(map(stem, term.split()))):
                match[self._holding(others)] = SYNONYM_WEIGHT
            match[self._holding([term])] = 1
            count = int(np.count_nonzero(match))
            rarity = math.log(1 + (len(self._ids) - count + 0.5) / (max(count, 1) + 0.5))
            held, total = held + rarity * match, total + rarity
        return held / (total or 1)

    def _holding(self, phrases: list[str]) -> NDArray[np.bool_]:
        rows = self._index.read("SELECT rowid FROM words WHERE words MATCH ?", [" OR ".join(f'"{p}"' for p in phrases)])
        return np.isin(self._ids, np.array([row[0] for row in rows], dtype=np.int64))


@cache
def _synonyms() -> dict[tuple[str, ...], list[str]]:
    return {tuple(map(stem, entry.split())): group for group in SYNONYMS for entry in group}


def _terms(subject: str) -> list[str]:
    """Its telling words. "Sign in" and "AC-12" each stay one."""
    words = [word.replace("-", " ") for word in re.findall(r"[a-z]+-\d+|[^\W_]+", subject.casefold())]
    terms, at = [], 0
    while at < len(words):
        length = next((n for n in (3, 2) if tuple(map(stem, words[at : at + n])) in _synonyms()), 1)
        terms.append(" ".join(words[at : at + length]))
        at += length
    return [term for term in dict.fromkeys(terms) if term not in _ASKING][:MOST_WORDS]
