"""Gives each element, and "none of these", the probability that a clause means it."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from verotui.grounding.candidates import act_alike, candidates, pressed_through, read_alike
from verotui.grounding.features import Page
from verotui.grounding.query import Term, terms_in
from verotui.grounding.vetoes import veto_of
from verotui.language.vectors import Floats
from verotui.language.weights import network
from verotui.model.clauses import Clause
from verotui.model.elements import Element
from verotui.page.view import View

MOST_GUESSES = 5
# Those further down the list add nothing to any guess's probability.
MOST_WEIGHED = 30
# A larger page would keep the tester waiting for seconds.
MOST_ELEMENTS = 6000
LOOKING_ACTS = ("scroll", "note", "drag", "sort")


@dataclass(frozen=True, eq=False)
class Guess:
    element: Element
    probability: float
    veto: str
    """Why it cannot be meant, however likely it is."""
    fits: Floats
    """How each term fits it."""


@dataclass(frozen=True)
class Grounding:
    terms: tuple[Term, ...] = ()
    guesses: tuple[Guess, ...] = ()
    """The likeliest first."""
    none: float = 0.0


def only_looks(clause: Clause) -> bool:
    return clause.is_a_check or clause.act in LOOKING_ACTS


def ground(view: View, clause: Clause) -> Grounding:
    if len(view.elements) > MOST_ELEMENTS or not (page := view.derived.get(Page) or _described(view)):
        return Grounding()
    terms, able = terms_in(clause), np.flatnonzero(page.able_to(clause.act))
    if not len(able):
        return Grounding()
    features, elements = page.features(clause, able), [page.elements[place] for place in able.tolist()]
    *chances, none = network("scorer").run(None, features._asdict())[0].tolist()
    alike = partial(read_alike if only_looks(clause) else act_alike, view)
    groups: dict[int, float] = {}
    for place in np.argsort(chances, kind="stable")[: -MOST_WEIGHED - 1 : -1].tolist():
        first = next((one for one in groups if alike(elements[one], elements[place])), place)
        groups[first] = groups.get(first, 0) + chances[place]
    guesses = []
    for place in sorted(groups, key=lambda one: -groups[one])[:MOST_GUESSES]:
        element, fits = elements[place], features.pairs[place, : len(terms)]
        element = element if only_looks(clause) else pressed_through(view, element)
        guesses.append(Guess(element, groups[place], veto_of(page, clause, terms, element, fits), fits))
    return Grounding(tuple(terms), tuple(guesses), none)


def _described(view: View) -> Page | None:
    if elements := candidates(view):
        view.derived[Page] = Page(view, elements)
    return view.derived.get(Page)
