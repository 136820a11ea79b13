"""How like a clause's words are to those that have meant each of the scorer's guesses before."""

from typing import NamedTuple

from verotui.grounding.descriptions import terms_of
from verotui.grounding.scorer import Grounding, Guess
from verotui.language.grammar.phrases import is_grammar
from verotui.language.vectors import vectors_of
from verotui.model.clauses import Clause
from verotui.page.summary import shown_name
from verotui.page.view import View


class Likeness(NamedTuple):
    """Of the most similar precedent, from 0 to 1."""

    overall: float = 0.0
    weakest: float = 0.0
    """Of the word, on either side, that has the poorest counterpart."""
    is_taught: bool = False
    wording: str = ""


def likenesses(view: View, clause: Clause, grounding: Grounding) -> dict[Guess, Likeness]:
    known: dict[Grounding, dict[Guess, Likeness]] = view.derived.setdefault(Likeness, {})
    if grounding not in known:
        names = {one: shown_name(one.element, view.snapshot) for one in grounding.guesses}
        asked = _telling(" ".join(map(clause.words, (clause.target, *clause.scopes))))
        best: dict[str, Likeness] = {}
        for wording, name, is_taught in view.precedents(list(filter(None, names.values()))) if asked else ():
            if known_words := _telling(wording):
                alike = vectors_of(asked) @ vectors_of(known_words).T
                each = [*alike.max(0).tolist(), *alike.max(1).tolist()]
                likeness = Likeness(sum(each) / len(each), min(each), is_taught, wording)
                best[name] = max(likeness, best.get(name, Likeness()))
        known[grounding] = {one: best.get(name, Likeness()) for one, name in names.items()}
    return known[grounding]


def _telling(wording: str) -> list[str]:
    words = [word for word in terms_of(wording) if word.isalnum()]
    return [word for word in words if not is_grammar(word)] or words
