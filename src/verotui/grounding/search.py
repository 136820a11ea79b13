"""Ranks the elements for a phrase: by the scorer if the tagger cut it out, and otherwise by its very words."""

from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import Ranking
from verotui.model.descriptions import Phrase
from verotui.model.results import Purpose


def rank(ranker: Ranker, phrase: Phrase, purpose: Purpose) -> Ranking:
    if phrase.clause is None:
        return ranker.rank(phrase, purpose)
    # A plain step does not wait for numpy to be imported.
    from verotui.grounding import decision

    return decision.rank(ranker, phrase, phrase.clause, purpose)
