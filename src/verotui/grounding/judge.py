"""The probability that it is right to go ahead on an element, from all that the models, the grammar and memory say.

The tagger and the scorer each know only their own doubt. The judge was fitted on what they made of steps that were new
to them, and so knows how far each can be believed, and what it means when the grammar agrees.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verotui.grounding.features import is_at_its_place, is_beside, is_explained, likeness_to_label
from verotui.grounding.matches import Ranking
from verotui.grounding.precedents import Likeness, likenesses
from verotui.grounding.scorer import Grounding, Guess
from verotui.grounding.vetoes import AROUND, OWN
from verotui.language.comparison import Kind, likeliest_sentence, sameness
from verotui.language.grammar.phrases import is_grammar
from verotui.language.grammar.vocabulary import DETERMINERS, KIND_WORDS
from verotui.language.weights import network
from verotui.language.words import words_of
from verotui.model.clauses import NO_STEPS, STATES, Clause
from verotui.page import kinds
from verotui.page.summary import shown_name
from verotui.page.view import View

LONGEST_NAME = 60
FAMILIES = (
    ("click", "double", "right", "hover"),
    ("type", "search", "clear"),
    ("choose",),
    ("tick", "untick", "flip"),
    ("expand", "collapse", "sort"),
    ("submit", "close", "accept", "dismiss"),
    ("shown",),
    ("page",),
    ("says", "outcome"),
    ("is", "contains", "compare"),
    ("count",),
    STATES,
    NO_STEPS,
)


class GrammarsPlan(NamedTuple):
    """How a plan of the grammar's stands to the tagger's clause. All is zero where the plan is the tagger's own."""

    score: float = 0.0
    gives_a_value: bool = False
    is_quoted: bool = False
    has_another_value: bool = False
    has_another_act: bool = False
    does_less: bool = False
    does_more: bool = False


class Case(NamedTuple):
    view: View
    clause: Clause
    grounding: Grounding
    guess: Guess
    worded: Ranking
    """What the very words of the target have matched."""
    plan: GrammarsPlan = GrammarsPlan()


def judge(case: Case) -> float:
    return float(network("judge").run(None, {"evidence": np.array(evidence_of(case), dtype=np.float32)})[0])


def evidence_of(case: Case) -> list[float]:
    view, clause, grounding, guess, worded, plan = case
    element = guess.element
    rival = max((one.probability for one in grounding.guesses if one is not guess), default=0)
    matched = max((one.score for one in worded.matches if one.element is element), default=0)
    is_their_best = any(one.element is element for one in worded.rivals)
    remarked = sum(len(clause.words(span).split()) for span in clause.remarks)
    is_told = clause.act in ("says", "outcome") and bool(element.text) and not plan.score
    return [
        *map(_odds, (guess.probability, rival, grounding.none, clause.probability, *clause.sureness)),
        *(guess.probability, clause.probability, _odds(guess.probability * clause.probability), bool(guess.veto)),
        *(clause.act in family for family in FAMILIES),
        *(clause.negated, bool(clause.cue), bool(clause.target), bool(clause.scopes), bool(clause.value)),
        *(math.log1p(remarked) / 2, math.log1p(len(grounding.terms)) / 2),
        *(matched, is_their_best, is_their_best and worded.is_close_call, worded.score * (not is_their_best)),
        *_of_the_words(view, grounding, guess),
        *(kinds.is_interactive(element), kinds.is_field(element), kinds.is_icon(element), "covered" in element.flags),
        *(is_told, _odds(likeliest_sentence(element.text, clause)[0]) if is_told else 0, kinds.is_message(element)),
        *_of_the_names(view, clause, guess),
        *(bool(plan.score), *plan),
        *_of_memory(case),
    ]


def _of_memory(case: Case) -> tuple[float, ...]:
    """Whether like words have meant this element before, or another of the guesses."""
    found = likenesses(case.view, case.clause, case.grounding)
    own = found.get(case.guess, Likeness())
    other = max((one for guess, one in found.items() if guess is not case.guess), default=Likeness())
    return own.overall, own.overall**4, own.weakest**2, own.is_taught * own.overall**2, other.overall**4


def _of_the_words(view: View, grounding: Grounding, guess: Guess) -> Iterator[float]:
    """How much of the target, and of the scopes, the element accounts for. And how much of its label is said."""
    fits, terms = guess.fits, grounding.terms
    own = is_explained(fits, *OWN)
    near = own | is_explained(fits, *AROUND) | is_beside(fits) | is_at_its_place(fits)
    for part in ("target", "scope"):
        telling = np.array([one.part == part and one.word.isalnum() and not is_grammar(one.word) for one in terms])
        count = max(int(telling.sum()), 1)
        yield from (float(one[telling].sum()) / count for one in (likeness_to_label(fits), own, ~near))
    label = words_of(shown_name(guess.element, view.snapshot)).senses
    said = {word for term in terms for word in (term.sense, *words_of(term.word).stems)}
    yield sum(word in said for word in label) / max(len(label), 1)


def _of_the_names(view: View, clause: Clause, guess: Guess) -> tuple[bool, float]:
    """Whether the target and the label differ, and then whether they mean the same: "BCC" is not "CC"."""
    element, label = guess.element, shown_name(guess.element, view.snapshot)
    name = " ".join(
        word for word in clause.words(clause.target).split() if word.lower() not in (*KIND_WORDS, *DETERMINERS)
    )
    if not (name and 0 < len(label) <= LONGEST_NAME) or words_of(name).plain == words_of(label).plain:
        return False, 0
    kind: Kind = "toggle" if kinds.is_toggle(element) else "field" if kinds.is_field(element) else "press"
    return True, _odds(sameness(kind, name.strip("\"'`*"), label))


def _odds(probability: float) -> float:
    return math.log((probability + 0.003) / (1.003 - probability)) / 3
