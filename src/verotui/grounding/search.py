"""Ranks the elements for a phrase: by the scorer if the tagger cut it out, and otherwise by its very words."""

from dataclasses import replace

from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import FLOOR, Ranking
from verotui.model.descriptions import Phrase
from verotui.model.results import Purpose


def rank(ranker: Ranker, phrase: Phrase, purpose: Purpose) -> Ranking:
    if phrase.clause is None:
        ranking = ranker.rank(phrase, purpose)
    else:
        # A plain step does not wait for numpy to be imported.
        from verotui.grounding import decision

        ranking = decision.rank(ranker, phrase, phrase.clause, purpose)
    if purpose in ("click", "expand") and _leads_to_them_all(phrase, ranking):
        doubted = (replace(one, score=min(one.score, 0.99 * FLOOR)) for one in ranking.matches)
        return Ranking(tuple(doubted), guessed=ranking.score)
    return ranking


def _leads_to_them_all(phrase: Phrase, ranking: Ranking) -> bool:
    """A link with a noun's plural leads to the list, where the step means one of its items: "the order", Orders."""
    element = ranking.best.element if ranking.best else None
    return bool(element and element.role == "link" and f"{phrase.text}s" == f"the {element.text.lower()}")
