"""What memory adds when the page alone gives no strong, unique match. It never overrules one."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from verotui.embeddings.local import shared_model
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import FLOOR, STRONG, Match, Ranking
from verotui.grounding.search import rank
from verotui.healing.seeker import Seeker
from verotui.language.words import words_of
from verotui.memory import patterns
from verotui.memory.history import centre, habit_of
from verotui.memory.keys import CorrectionKey, correction_key
from verotui.memory.store import Memory
from verotui.memory.vectors import Vectors
from verotui.memory.vocabulary import Terms, name_in, synonyms_in, terms_from, translations
from verotui.memory.weights import START, Signals, weights_of
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.results import Purpose
from verotui.page import kinds, purposes
from verotui.page.summary import row_words, shown_name, summarise

LEAD = 0.06
# Advice is a weak match, so the step still waits for a quiet page, on which a strong one may turn up.
ADVISED = STRONG - 0.02
SAME_PLACE_PIXELS = 200
FROM_HISTORY = "history"
_ENDING = re.compile(r"(?<=...)(ing|e)$")
_FILLERS = frozenset({"name", "page", "screen", "section", "area", "view", "list", "overview", "field", "detail"})


@dataclass
class _Case:
    match: Match
    signals: dict[str, float] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)


class Adviser:
    def __init__(self, memory: Memory) -> None:
        self.signals = set(START)
        """Those in use. The benchmark takes one out at a time."""
        self.weighed: dict[CorrectionKey, dict[str, Signals]] = {}
        """The latest signals for each wording, by element, to learn from if the tester then chooses."""
        self._memory = memory
        self._terms: dict[tuple[str, int], Terms] = {}
        self._vectors: Vectors | None = None

    def advise(self, ranker: Ranker, asked: Phrase, purpose: Purpose, fresh: Ranking) -> tuple[Ranking, str] | None:
        snapshot = ranker.view.snapshot
        # What a check expects to see is never matched loosely.
        if (fresh.score >= STRONG and not fresh.is_close_call) or purpose == "any":
            return None
        key = self._memory.own(correction_key(snapshot.url, asked.text, purpose))
        if by_row := self._by_row_key(ranker, key, fresh):
            return by_row
        cases = {one.element: _Case(one, {"text": one.score}) for one in fresh.rivals}
        for signal, match, strength, reason in self._evidence(ranker, key, asked, purpose, fresh):
            is_allowed = purpose != "read" or kinds.is_field(match.element)
            if signal in self.signals and is_allowed and (fresh.score < STRONG or match.element in cases):
                case = cases.setdefault(match.element, _Case(match))
                case.signals[signal] = max(strength, case.signals.get(signal, 0.0))
                case.reasons += [reason] * (bool(reason) and reason not in case.reasons)
        # A mere likeness is mentioned to the tester, and decides nothing.
        proposed = [one for one, case in cases.items() if not case.reasons and "text" not in case.signals]
        cases = {one: case for one, case in cases.items() if one not in proposed}
        if not any(case.reasons for case in cases.values()):
            if proposed and not fresh.rivals:
                return fresh, f"Similar words have meant {summarise(proposed[0], snapshot)}."
            return None
        weights = weights_of(self._memory, key.application)
        totals = {
            element: sum(weights[signal] * strength for signal, strength in case.signals.items())
            for element, case in cases.items()
        }
        ranked = sorted(cases, key=lambda element: -totals[element])
        self.weighed[key] = {summarise(one, snapshot): cases[one].signals for one in ranked[:9]}
        best = cases[ranked[0]]
        if not best.reasons:
            return None
        # Memory never chooses among repeated rows: the step must name one.
        name = shown_name(ranked[0], snapshot)
        rivals = [
            replace(cases[one].match, score=max(ADVISED, fresh.score))
            for one in ranked
            if totals[one] > totals[ranked[0]] - LEAD
            or (shown_name(one, snapshot) == name and row_words(one, snapshot))
        ]
        return Ranking((*rivals, *fresh.matches), tuple(rivals)), "; ".join(best.reasons)

    def _evidence(
        self, ranker: Ranker, key: CorrectionKey, asked: Phrase, purpose: Purpose, fresh: Ranking
    ) -> Iterator[tuple[str, Match, float, str]]:
        view = ranker.view
        rivals = {one.element: one for one in fresh.rivals}
        corrected, habit = self._memory.correction(key), habit_of(self._memory, key)
        if known := corrected or (habit and habit.fingerprint):
            reason = "corrected earlier, though the element has changed since"
            if habit and not corrected:
                reason = f"{FROM_HISTORY}: it was this element in {habit.successes} passing runs"
            for one in Seeker(known, view).seek().rivals:
                if purposes.FITS[purpose](one.element):
                    match = rivals.get(one.element, Match(one.element, ADVISED))
                    yield "history", match, habit.rate if habit and not corrected else 1.0, reason
                    if habit:
                        away = math.dist(habit.place, centre(one.element.box))
                        yield "position", match, max(0.0, 1 - away / SAME_PLACE_PIXELS), ""
        if fresh.score >= STRONG:
            return
        terms = self._vocabulary(key.application)
        # Only a step that the grammar could not settle pays for the encoder.
        if "semantic" in self.signals and asked.clause and not fresh.rivals:
            terms = terms | synonyms_in(asked, terms, view.vocabulary, "press" if purpose == "click" else "field")
        for translated, lesson in translations(asked, terms):
            ranking = rank(ranker, translated, purpose)
            if ranking.score > max(fresh.score, FLOOR + 0.15):
                # A tester said so, which is worth more than any likeness of words.
                yield from (
                    ("text", one, 1 + one.score - fresh.score / 2, f"taught that {lesson}") for one in ranking.rivals
                )
        if view.similarity and "semantic" in self.signals:
            yield from self._similar(ranker, key, asked, purpose)

    def _similar(
        self, ranker: Ranker, key: CorrectionKey, asked: Phrase, purpose: Purpose
    ) -> Iterator[tuple[str, Match, float, str]]:
        """With no reason, it is only a proposal: the model puts "seller" nearer to "buyer" than "purchaser"."""
        by_name = defaultdict(list)
        for option in asked.options:
            if option.name and not option.quoted and not option.verb:
                by_name[option.name].append(option)
        self._vectors = self._vectors or Vectors(self._memory, shared_model(self._memory.settings.model))
        for name in sorted(by_name, key=len)[:2]:
            for near in self._vectors.nearest(key.application, name):
                renamed = tuple(replace(one, name=near.name) for one in by_name[name])
                ranking = ranker.rank(Phrase(asked.text, renamed), purpose)
                reason = f'like "{near.wording}", which meant "{near.name}"' * _says_the_same(
                    name, name_in(near.wording)
                )
                for match in ranking.rivals if ranking.score >= STRONG else ():
                    yield "semantic", match, near.similarity, reason

    def _by_row_key(self, ranker: Ranker, key: CorrectionKey, fresh: Ranking) -> tuple[Ranking, str] | None:
        """ "The row for Ada", where Ada is one row's customer and another's agent."""
        if not fresh.is_close_call or not all(one.anchor for one in fresh.rivals):
            return None
        columns = patterns.established(self._memory, key.application, patterns.ROW_KEY, key.route)
        fitting = [one for one in fresh.rivals if [_column(ranker, one.anchor)] == columns]
        if len(fitting) != 1:
            return None
        return Ranking(fresh.matches, tuple(fitting)), f'rows here are named by "{columns[0]}"'

    def _vocabulary(self, application: str) -> Terms:
        at = (application, self._memory.revision)
        if (terms := self._terms.get(at)) is None:
            corrections = self._memory.corrections.items()
            terms = terms_from((key.wording, known) for key, known in corrections if key.application == application)
            self._terms = {at: terms}
        return terms


def _column(ranker: Ranker, anchor: Element | None) -> str:
    header = ranker.view.column(anchor) if anchor else None
    return header.text if header else ""


def _says_the_same(name: str, known: str) -> bool:
    """Whether they differ only in order, endings, spelling, and words that name nothing."""
    return bool(_roots(name)) and _roots(name) == _roots(known)


def _roots(name: str) -> set[str]:
    return {_ENDING.sub("", word.replace("z", "s")) for word in words_of(name).senses if word not in _FILLERS}
