"""The numbers that the scorer weighs: how each word of a clause fits each element, and each label the clause."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from verotui.grounding.descriptions import ASPECTS, Describer, terms_of
from verotui.grounding.query import PARTS, Term, remarks_in, terms_in
from verotui.grounding.traits import SERIES, Traits, ranks_of
from verotui.language.vectors import Floats, vectors_of
from verotui.language.words import mend_typos, stem
from verotui.model.clauses import ALL_ACTS, Clause
from verotui.model.elements import Element
from verotui.page import kinds, purposes
from verotui.page.view import View

Integers = NDArray[np.int32]
# A word that stands in more places than this places nothing.
MOST_ANCHORS = 24
NEARNESS = 11
PURPOSES = {"type": "type", "search": "type", "clear": "set", "tick": "toggle", "untick": "toggle", "flip": "toggle"}
# That of two things within a box of some hundred elements.
CLOSE = 0.28
# Two words whose vectors are this close are about the same thing, as "price" and "amount" are.
RELATED = 0.4
# How alike two words are: the same, spelled alike, of like meaning.
SAME, SPELLING, MEANING = range(3)


class Features(NamedTuple):
    act: Floats
    terms: Floats
    """By term."""
    traits: Floats
    """By element, with how much of its label the clause has."""
    pairs: Floats
    """By element and term."""


class _Bags:
    """Many small sets of words, packed so that the best likeness in each takes one call."""

    def __init__(self, bags: Sequence[Sequence[int]]) -> None:
        # Word 0 is like nothing, and stands for an empty set.
        self.words = np.array([word for bag in bags for word in bag or (0,)], dtype=np.int32)
        self.sizes = np.array([max(len(bag), 1) for bag in bags])
        self.starts = np.cumsum(self.sizes) - self.sizes

    def best(self, likeness: Floats) -> Floats:
        best: Floats = np.maximum.reduceat(likeness[self.words], self.starts)
        return best

    def total(self, weights: Floats) -> Floats:
        total: Floats = np.add.reduceat(weights[self.words], self.starts)
        return total


class Page:
    """The candidates of one snapshot, described once for any number of clauses."""

    def __init__(self, view: View, elements: Sequence[Element]) -> None:
        self.view, self.elements, self.describer = view, elements, Describer(view)
        self.labels = [self.describer.labels(one) for one in elements]
        self._able: dict[str, NDArray[np.bool_]] = {}
        self._fits: dict[tuple[str, str], tuple[Floats, Floats]] = {}
        self._numbers: dict[str, int] = {"": 0}
        bags: dict[tuple[str, ...], int] = {}
        described = (self.describer.aspects(one, said) for one, said in zip(elements, self.labels, strict=True))
        self._aspects = np.array([[bags.setdefault(words, len(bags)) for words in one] for one in described])
        self._bags = _Bags([self._numbered(dict.fromkeys(words)) for words in bags])
        names = [terms_of(label) for said in self.labels for label in said or ("",)]
        self._names = _Bags([self._numbered(words) for words in names])
        self._spelled = [" ".join(words) for words in names]
        counts = np.array([len(said) or 1 for said in self.labels])
        self._first_names = np.cumsum(counts) - counts
        self._subject = self._numbered(dict.fromkeys(("", *sorted(view.subject))))
        self._words = list(self._numbers)
        self._stems = np.array([stem(word) for word in self._words])
        self._vectors = vectors_of(self._words)
        self._name_vectors = _unit(self._names.total(self._vectors))
        self._ranks = ranks_of(self.describer, elements, self.labels)
        self._traits = Traits(view).of_all(elements, self._ranks)
        self._indexes = np.array([one.index for one in elements])
        self._lasts = np.array([one.last for one in elements])
        self._boxes = np.array([one.box for one in elements], dtype=np.float32)
        self.showing: dict[str, list[Element]] = defaultdict(list)
        """The texts and fields that have each stem."""
        for one in view.elements:
            if (one.own_text or one.value) and one.flags.isdisjoint(("faint", "invisible")):
                for word in dict.fromkeys(map(stem, terms_of(one.own_text or one.value))):
                    self.showing[word].append(one)

    def _numbered(self, words: Sequence[str] | dict[str, None]) -> list[int]:
        return [self._numbers.setdefault(word, len(self._numbers)) for word in words]

    def able_to(self, act: str) -> NDArray[np.bool_]:
        """Which elements are of a kind that takes the act."""
        purpose = PURPOSES.get(act, "")
        if purpose not in self._able:
            self._able[purpose] = np.array([not purpose or purposes.FITS[purpose](one) > 0 for one in self.elements])
        return self._able[purpose]

    def features(self, clause: Clause, among: NDArray[np.intp]) -> Features:
        """Of the elements at those places. The clause's own terms come before those of the remarks."""
        terms = [*terms_in(clause), *remarks_in(clause)]
        vectors = vectors_of([term.word for term in terms])
        likenesses, fits = zip(*map(self._fit_of, terms), strict=True)
        likeness, pairs = np.stack(likenesses, axis=1), np.stack([one[among] for one in fits], axis=1)
        said = [
            [
                *(term.part == part for part in PARTS),
                *(term.quoted, term.capital, term.word[0].isdigit(), not term.word.isalnum(), term.ordinal is not None),
                stem(term.word) in self.showing,
                np.log1p(len(self.showing.get(stem(term.word), ()))) / 3,
                likeness[self._subject, at, SAME].max(),
                likeness[:, at, SPELLING].max(),
            ]
            for at, term in enumerate(terms)
        ]
        # A fit says little where another element fits better, or where all fit as well.
        aspects = pairs[:, :, : 3 * len(ASPECTS)]
        rivalry = aspects.max(axis=0), np.log1p(aspects[:, :, SAME::3].sum(axis=0)) / 4
        act = np.array([*(clause.act == one for one in ALL_ACTS), clause.negated], dtype=np.float32)
        traits = np.hstack([self._traits, self._coverage(terms, vectors, likeness)])
        return Features(act, np.hstack([vectors, said, *rivalry], dtype=np.float32), traits[among], pairs)

    def _fit_of(self, term: Term) -> tuple[Floats, Floats]:
        """How it is like each of the page's words, and how it fits each element."""
        if (key := (term.word, term.sense)) not in self._fits:
            likeness = self._likeness(term)
            aspects = self._bags.best(likeness)[self._aspects].reshape(len(self.elements), -1)
            self._fits[key] = likeness, np.hstack([aspects, self._nearness(term), self._is_at(term.ordinal)])
        return self._fits[key]

    def _likeness(self, term: Term) -> Floats:
        """By the page's word and way of being alike."""
        word, stems = term.word, self._stems
        same = np.maximum(stems == stem(word), 0.8 * (stems == term.sense))
        # A word that the page lacks may be a slip for one that it has.
        if not same.any():
            same = 0.7 * (stems == stem(mend_typos(word, self._numbers)))
        spelling = process.cdist(self._words, [word], scorer=fuzz.ratio, score_cutoff=60)[:, 0] / 100
        spelling = np.maximum(spelling, [_shortening(stem(word), one) for one in self._words])
        meaning = np.maximum(self._vectors @ vectors_of([word])[0], 0)
        # Numbers that are nearly the same are other numbers.
        return np.stack([same, spelling * word.isalpha(), meaning * word.isalpha()], axis=1).astype(np.float32)

    def _coverage(self, terms: Sequence[Term], vectors: Floats, likeness: Floats) -> Floats:
        """How much of each element's label the clause accounts for, by the best of its labels."""
        names, columns = self._names, []
        is_a_word = np.array([word.isalnum() for word in self._words], dtype=np.float32)
        for parts in (("target",), ("value",), ("cue",), PARTS[:-1], PARTS):
            chosen = np.array([term.part in parts for term in terms])
            best = (likeness * chosen[None, :, None]).max(axis=1)
            same, alike = best[:, SAME], np.maximum(best[:, SAME], best[:, 1:].max(axis=1) ** 2)
            spoken = f" {' '.join(term.word for term in terms if term.part in parts)} "
            columns += [
                names.total(same) / names.sizes,
                names.total(alike) / names.sizes,
                (names.total(same) > 0) / (1 + names.total((1 - alike) * is_a_word)),
                alike[names.words[names.starts]],
                alike[names.words[names.starts + names.sizes - 1]],
                self._name_vectors @ _unit(vectors[chosen].sum(axis=0)),
                np.array([bool(name) and f" {name} " in spoken for name in self._spelled]) * np.log1p(names.sizes),
            ]
        quoted = " ".join(term.word for term in terms if term.quoted and term.part not in ("scope", "remark"))
        columns.append(np.array([bool(name) and name == quoted for name in self._spelled]))
        coverage: Floats = np.maximum.reduceat(np.stack(columns, axis=1), self._first_names).astype(np.float32)
        return coverage

    def _is_at(self, ordinal: int | None) -> Floats:
        place, count = self._ranks[:, :, 0], self._ranks[:, :, 1]
        is_at = np.zeros_like(place) if ordinal is None else place == (ordinal if ordinal >= 0 else count + ordinal)
        return np.asarray(is_at, dtype=np.float32)

    def _nearness(self, term: Term) -> Floats:
        """How each element stands to the nearest other place that shows the word."""
        anchors = self.showing.get(stem(term.word), [])
        result = np.zeros((len(self.elements), NEARNESS), dtype=np.float32)
        if not 0 < len(anchors) <= MOST_ANCHORS:
            return result
        left, top, width, height = self._boxes.T
        for anchor in anchors:
            box = anchor.box
            spans = np.array([(up.index, up.last) for up in anchor.lineage()])
            holds = (spans[:, 0] <= self._indexes[:, None]) & (self._indexes[:, None] <= spans[:, 1])
            shared = (spans[:, 1] - spans[:, 0])[holds.argmax(axis=1)]
            across = np.maximum(0, np.maximum(left - box.right, box.x - left - width))
            down = np.maximum(0, np.maximum(top - box.bottom, box.y - top - height))
            closeness = 1 / (1 + np.log1p(shared) / 2) - 0.02 * np.log1p(across + 4 * down) / 8
            is_other = (anchor.index < self._indexes) | (anchor.index > self._lasts)
            nearer = is_other & (closeness > result[:, 0])
            columns = (
                *(closeness, 1 / (1 + across / 100), 1 / (1 + down / 40), down == 0, across == 0),
                *(left >= box.right - 2, top >= box.bottom - 2, np.full(len(left), kinds.is_in_heading(anchor))),
                np.full(len(left), 1 / len(terms_of(anchor.own_text or anchor.value))),
            )
            result[nearer, : len(columns)] = np.stack(columns, axis=1)[nearer]
        # Whether it is the nearest of its twins, and of its kind.
        for column, series in ((-2, self._ranks[:, 0, 2]), (-1, self._ranks[:, 2, 2])):
            best = np.zeros(series.max() + 1, dtype=np.float32)
            np.maximum.at(best, series, result[:, 0])
            result[:, column] = (result[:, 0] > 0) & (result[:, 0] >= best[series])
        return result


def is_explained(pairs: Floats, *aspects: str) -> NDArray[np.bool_]:
    """Whether each term is itself in one of these aspects of one element."""
    explained: NDArray[np.bool_] = pairs[:, [3 * ASPECTS.index(one) + SAME for one in aspects]].max(axis=1) > 0
    return explained


def likeness_to_label(pairs: Floats) -> Floats:
    """Of each term, in whichever way it is most alike."""
    likeness: Floats = pairs[:, :3].max(axis=1)
    return likeness


def names_its_column(pairs: Floats) -> bool:
    at = 3 * ASPECTS.index("column")
    return bool(pairs[:, [at + SAME, at + MEANING]].max() > RELATED)


def is_beside(pairs: Floats) -> NDArray[np.bool_]:
    """Whether each term stands close to the element, and no closer to one of its twins."""
    closeness, across, down, *_, is_nearest, _ = pairs[:, 3 * len(ASPECTS) : 3 * len(ASPECTS) + NEARNESS].T
    beside: NDArray[np.bool_] = (is_nearest > 0) & ((closeness > CLOSE) | ((across > 0.3) & (down > 0.3)))
    return beside


def is_at_its_place(pairs: Floats) -> NDArray[np.bool_]:
    """Whether each term is a position, such as "second", that the element has."""
    placed: NDArray[np.bool_] = pairs[:, -len(SERIES) :].max(axis=1) > 0
    return placed


def _shortening(short: str, word: str) -> float:
    """ "Descr" is the start of "description", and "qty" has some of the letters of "quantity"."""
    if not 1 < len(short) < len(word) or short[0] != word[0]:
        return 0
    if word.startswith(short):
        return 0.62 if len(short) > 2 else 0.3
    letters = iter(word)
    return 0.5 * (len(short) < 5 and all(one in letters for one in short) and short[-1] not in "aeiou")


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit
