"""Whether the scorer's best guess is sure enough to act on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from verotui.grounding import judge
from verotui.grounding.anchors import match_of
from verotui.grounding.candidates import act_alike
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import FLOOR, Match, Ranking
from verotui.grounding.precedents import Likeness, likenesses
from verotui.grounding.scorer import Grounding, Guess, ground
from verotui.grounding.vetoes import is_elsewhere
from verotui.language.words import words_of
from verotui.model.clauses import Clause, quotations
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.results import Purpose
from verotui.page import acts, kinds, purposes
from verotui.page.summary import shown_name
from verotui.page.texts import UNSEEN
from verotui.page.view import View

# These were set on the tuning split, from the budget for wrong passes: see `training/README.md`.
SURE = 0.85
# Nothing that follows a check would show that it had passed wrongly.
SURE_OF_A_CHECK = 0.9
SURE_OF_WHAT_IS_FINAL = 0.95
# The subject is found without its value, so a wrong one would have to hold that very value by chance.
SURE_OF_A_SUBJECT = 0.6
# Unlike 0, Yes or Active.
RARE_VALUE = re.compile(r"\d.*\d|\w\W+\w")
# For a quotation or a title, whose words the element must still be found to have.
SURE_OF_WORDS = 0.8
# A denial does not pass while something is so likely to be what it denies.
CASTS_DOUBT = 0.4
# A guess that is less likely is not put to the tester.
WORTH_ASKING = 0.01
# A guess is put to the judge, however unlikely, if words this like the step's have meant it before.
FAMILIAR = 0.6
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
    if clause.remarks and _has_twins(ranker, grounding, purpose):
        # A remark binds nothing, so it must not choose among twins: "As the owner, click Lock".
        grounding = grounded(view, replace(clause, remarks=()))
    known = likenesses(view, clause, grounding)
    worthy = (one for one in grounding.guesses if one.probability >= WORTH_ASKING or known[one].overall >= FAMILIAR)
    able = [one for one in worthy if purposes.FITS[purpose](one.element)]
    guesses = [one for one in able if not (one.veto or is_elsewhere(ranker, phrase, clause, one.element))]
    # A tester may choose what a veto would not let verotui take.
    ordered = dict.fromkeys((*guesses, *able))
    matches = [Match(one.element, FLOOR * 0.99 * one.probability, is_vetoed=one not in guesses) for one in ordered]
    worded = ranker.rank(phrase, purpose)
    # So may they choose what has the very words, and that is then no reason to blame the application.
    matches[1:1] = (replace(one, score=FLOOR / 2) for one in worded.rivals[:2] if not clause.is_a_check)
    guessed = max(sum(one.probability for one in guesses), worded.score * (not clause.is_a_check))
    judged = {one: judge.judge(judge.Case(view, clause, grounding, one, worded)) for one in contenders(guesses, known)}
    if (best := max(judged, key=judged.__getitem__, default=None)) is None:
        return Ranking(tuple(matches), guessed=guessed)
    others = [one for one in matches if one.element is not best.element]
    if judged[best] < _needed(view, clause, best):
        return Ranking((Match(best.element, FLOOR * 0.99 * best.probability), *others), guessed=guessed)
    # Where the grammar has found the same element, it knows by which row or section.
    found = (one for one in worded.matches if one.element is best.element)
    match = replace(next(found, None) or match_of(ranker, phrase, grounding, best), score=judged[best])
    return Ranking((match, *others), (match,))


def contenders(guesses: Sequence[Guess], known: Mapping[Guess, Likeness]) -> list[Guess]:
    """The scorer's first choice, and memory's if that is another. The first wins among twins."""
    familiar = max(guesses, key=known.__getitem__, default=None)
    return list(
        dict.fromkeys([*guesses[:1], *([familiar] if familiar and known[familiar].overall >= FAMILIAR else ())])
    )


def _has_twins(ranker: Ranker, grounding: Grounding, purpose: Purpose) -> bool:
    label = shown_name(grounding.guesses[0].element, ranker.view.snapshot) if grounding.guesses else ""
    return bool(label) and ranker.rank(Phrase.named(label), purpose).is_close_call


def _needed(view: View, clause: Clause, guess: Guess) -> float:
    if clause.is_a_check:
        is_rare = clause.act == "is" and not clause.negated and RARE_VALUE.search(clause.words(clause.value))
        is_a_title = kinds.is_in_heading(guess.element) or kinds.is_dialog(guess.element)
        is_worded = clause.act in ("shown", "page") and (is_a_title or quotations(clause.line)) and not clause.negated
        return SURE_OF_A_SUBJECT if is_rare else SURE_OF_WORDS if is_worded else SURE_OF_A_CHECK
    return SURE_OF_WHAT_IS_FINAL if acts.is_final(shown_name(guess.element, view.snapshot)) else SURE


def judge_plan(view: View, clause: Clause, element: Element, worded: Ranking, plan: judge.GrammarsPlan) -> float:
    """Of a plan that the grammar has made from the same words."""
    grounding = grounded(view, clause)
    if not grounding.guesses:
        return 1.0
    own = (one for one in grounding.guesses if is_about(view, element, one.element))
    guess = next(own, None) or Guess(element, 0, "", 0 * grounding.guesses[0].fits)
    return judge.judge(judge.Case(view, clause, grounding, guess, worded, plan))


def denied(view: View, clauses: Sequence[Clause], name: str, is_known: bool) -> Element | None:
    """What a denial of that name is likely to be about, if that can be seen. The very words may be seen elsewhere."""
    words = set(words_of(name).stems)
    for clause in (one for one in clauses if one.negated and one.act == "shown"):
        is_its_own = not words.isdisjoint(words_of(clause.words(clause.target or clause.value)).stems)
        for guess in grounded(view, clause).guesses[:1] if is_its_own else ():
            is_seen = guess.probability >= CASTS_DOUBT and not guess.veto and not UNSEEN & guess.element.flags
            if is_seen and (guess.probability >= SURE_OF_WHAT_IS_FINAL or not is_known):
                return guess.element
    return None


def is_about(view: View, element: Element, guess: Element) -> bool:
    """The grammar may aim at a title, a label or a whole, by which its driver then finds the control."""
    is_a_title = not kinds.is_control(element) and element.box.gap(guess.box) < TITLE_PIXELS
    return element.contains(guess) or guess.contains(element) or act_alike(view, element, guess) or is_a_title
