"""Whether the scorer's best guess is sure enough to act on."""

from dataclasses import replace

from verotui.grounding.anchors import match_of
from verotui.grounding.candidates import act_alike
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import FLOOR, STRONG, Match, Ranking
from verotui.grounding.scorer import Grounding, Guess, ground
from verotui.grounding.vetoes import is_elsewhere
from verotui.language import lexicon
from verotui.language.words import words_of
from verotui.model.clauses import NO_STEPS, Clause
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.results import Purpose
from verotui.page import kinds, purposes
from verotui.page.summary import shown_name
from verotui.page.view import View

# These were set on the tuning split, from the budget for wrong passes: see `training/README.md`.
SURE = 0.85
SURE_OF_WHAT_IS_FINAL = 0.95
# How much the odds of a guess grow when the grammar, given only the target's words, finds it too.
AGREEMENT = 6
# A guess that is less likely is not put to the tester.
WORTH_ASKING = 0.03
TITLE_PIXELS = 100


def grounded(view: View, clause: Clause) -> Grounding:
    """The readings of one step, and each of their drivers, ask the same of one look at the page."""
    known: dict[Clause, Grounding] = view.derived.setdefault(Grounding, {})
    if clause not in known:
        known[clause] = ground(view, clause)
    return known[clause]


def rank(ranker: Ranker, phrase: Phrase, clause: Clause, purpose: Purpose) -> Ranking:
    """A guess that is not sure is a match below the floor, which no driver acts on."""
    view, grounding = ranker.view, grounded(ranker.view, clause)
    open_to_it = (one for one in grounding.guesses if not one.veto and one.probability >= WORTH_ASKING)
    guesses = [
        one
        for one in open_to_it
        if purposes.FITS[purpose](one.element) and not is_elsewhere(ranker, phrase, one.element)
    ]
    matches = [Match(one.element, FLOOR * 0.99 * one.probability) for one in guesses]
    if not guesses:
        return Ranking()
    best, worded = guesses[0], ranker.rank(phrase, purpose)
    probability = best.probability
    if worded.score >= STRONG and not worded.is_close_call and worded.rivals[0].element is best.element:
        probability = AGREEMENT * probability / (AGREEMENT * probability + 1 - probability)
    if (probability := probability * clause.probability) < _needed(view, best):
        return Ranking(tuple(matches), guessed=sum(one.probability for one in guesses))
    # Where the grammar has found the same element, it knows by which row or section.
    found = (one for one in worded.matches if one.element is best.element)
    match = replace(next(found, None) or match_of(view, grounding, best), score=probability)
    return Ranking((match, *matches[1:]), (match,))


def _needed(view: View, guess: Guess) -> float:
    is_final = not lexicon.DESTRUCTIVE.isdisjoint(words_of(shown_name(guess.element, view.snapshot)).senses[:1])
    return SURE_OF_WHAT_IS_FINAL if is_final else SURE


def is_ruled_out(view: View, clause: Clause, element: Element) -> bool:
    """Whether the scorer has a good idea of what the clause means, and that has nothing to do with the element."""
    grounding = grounded(view, clause)
    if not grounding.guesses or clause.act in NO_STEPS:
        return False
    own = (one for one in grounding.guesses if _is_about(view, element, one.element))
    likeliest = max(grounding.none, grounding.guesses[0].probability)
    return likeliest > 0.5 and sum(one.probability for one in own) < WORTH_ASKING


def _is_about(view: View, element: Element, guess: Element) -> bool:
    """The grammar may aim at a title, a label or a whole, by which its driver then finds the control."""
    is_a_title = not kinds.is_control(element) and element.box.gap(guess.box) < TITLE_PIXELS
    return element.contains(guess) or guess.contains(element) or act_alike(view, element, guess) or is_a_title
