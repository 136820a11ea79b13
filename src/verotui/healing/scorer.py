"""Gives each element that may be the recorded one a probability, by what the models and the fingerprint say of it."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from verotui.grounding.candidates import act_alike
from verotui.grounding.decision import grounded
from verotui.healing.evidence import FAMILIES, Evidence
from verotui.language.comparison import Kind, sameness
from verotui.language.lexicon import MARKUP_WORDS
from verotui.language.vectors import Floats, vectors_of
from verotui.language.weights import network
from verotui.language.words import code_words, words_of
from verotui.model.clauses import Clause
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.structure import titles_above

ACTS = {"type": "type", "select": "choose", "toggle": "tick"}
KINDS: dict[str, Kind] = {"type": "field", "select": "field", "file": "field", "toggle": "toggle", "radio": "toggle"}
MOST_NAMES = 10


def chances_of(evidence: Evidence, elements: Sequence[Element]) -> list[float]:
    given = {"features": features_of(evidence, elements)}
    return list(network("healer").run(None, given)[0][:-1].tolist()) if elements else []


def likeliest(evidence: Evidence) -> list[Element]:
    """Those that are worth the encoder's time, with all their twins."""
    by_name: dict[tuple[str, ...], list[Element]] = {}
    for element in evidence.pool:
        by_name.setdefault((*evidence.names(element)[:1], evidence.view.icon_of(element)), []).append(element)

    def promise(element: Element) -> float:
        signs = (bool(evidence.shared_ids(element)), evidence.is_itself(element), element in evidence.meant)
        alike = _closeness(evidence.old_names or [_telling(evidence.wanted.icon)], _called(evidence, element))
        return alike + evidence.likeness(element) + evidence.shared_options(element) + 0.5 * sum(signs) + 0.5 * signs[1]

    best = sorted(by_name.values(), key=lambda twins: -max(map(promise, twins[:50])))[:MOST_NAMES]
    return [element for twins in best for element in twins]


def meaning(evidence: Evidence, element: Element) -> float:
    """The probability that its label is the recorded one, reworded."""
    old = _telling(evidence.wanted.icon) if evidence.is_nameless else evidence.name
    kind, names = KINDS.get(evidence.wanted.family, "press"), _called(evidence, element)
    # A further name may be only a part of the label, and "Save" is a part of "Save as".
    further = [one for one in names[1:2] if kind != "press" and one.lower() not in names[0].lower()]
    return max((sameness(kind, old.replace("_", " "), new) for new in (*names[:1], *further) if old), default=0)


def features_of(evidence: Evidence, elements: Sequence[Element]) -> Floats:
    wanted, view = evidence.wanted, evidence.view
    line = wanted.wording or evidence.name or _telling(wanted.icon)
    guesses = grounded(view, Clause(line, ACTS.get(wanted.family, "click"), target=(0, len(line)))).guesses
    rows = []
    for element in elements:
        guessed = sum(one.probability for one in guesses if act_alike(view, one.element, element))
        shared = evidence.shared_ids(element)
        titles = list(islice(titles_above(view.snapshot, element), 3))
        rows.append(
            [
                *(guessed, bool(guesses), *_of_the_names(evidence, element)),
                *("id" in shared, "name" in shared, evidence.has_test_id(element), evidence.has_address(element)),
                _closeness(
                    [_telling(evidence.attributes.get("href", ""))],
                    [_telling(element.attributes.get("href", ""))],
                ),
                *(evidence.code_likeness(element), evidence.shared_options(element), len(wanted.options) > 1),
                *(evidence.has_lead_in(element), min(evidence.kept_neighbours(element), 3) / 3),
                *(_closeness(wanted.sections[:2], titles), bool(wanted.sections), wanted.twins),
                *(element.role == wanted.role, evidence.attributes.get("type") == element.attributes.get("type")),
                *("covered" in element.flags, wanted.family in FAMILIES, KINDS.get(wanted.family) == "toggle"),
            ]
        )
    return np.array(rows, dtype=np.float32)


def _of_the_names(evidence: Evidence, element: Element) -> list[float]:
    wanted, names = evidence.wanted, _called(evidence, element)
    name, same = next(iter(names), ""), min(max(meaning(evidence, element), 0.002), 0.998)
    before, after = set(words_of(evidence.name).senses), set(words_of(name).senses)
    record = words_of(f"{wanted.row} {wanted.anchor}").keys
    around = evidence.view.subject | evidence.view.surroundings(element.parent or element)
    return [
        *(same, np.log(same / (1 - same)) / 6, evidence.likeness(element), before == after),
        *(_closeness(evidence.old_names, names), _closeness(wanted.neighbours, names[:1])),
        _closeness([_telling(wanted.icon) or evidence.name], [_telling(evidence.view.icon_of(element)) or name]),
        *(len(before & after) / max(len(side), 1) for side in (before, after)),
        *(after - before <= record, before - after <= around, evidence.is_nameless, not evidence.names(element)),
        *(before < after, after < before, words_of(evidence.name).senses[:1] == words_of(name).senses[:1]),
        *(kinds.is_icon(element), bool(wanted.icon) and not wanted.text),
    ]


def _called(evidence: Evidence, element: Element) -> list[str]:
    return [name.replace("_", " ") for name in evidence.names(element)[:3]] or [
        *filter(None, [_telling(evidence.view.icon_of(element))])
    ]


def _telling(code: str) -> str:
    """The last words of an icon's classes, or of an address."""
    return " ".join([word for word in dict.fromkeys(code_words(code)) if word[2:] and word not in MARKUP_WORDS][-4:])


def _closeness(texts: Sequence[str], others: Sequence[str]) -> float:
    """Of the closest pair, by their words' vectors."""
    first, second = ([vectors_of(words_of(one).plain).sum(axis=0) for one in side if one] for side in (texts, others))
    pairs = ((one @ other, np.linalg.norm(one) * np.linalg.norm(other)) for one in first for other in second)
    return max((float(product / max(size, 1e-6)) for product, size in pairs), default=0.0)
