"""The words of a clause that say which element it means."""

import re
from dataclasses import dataclass
from itertools import pairwise

from verotui.grounding.descriptions import TERM
from verotui.language import lexicon
from verotui.language.grammar.phrases import is_grammar, ordinal_of
from verotui.language.words import stem, words_of
from verotui.model.clauses import Clause, Span, quotations

PARTS = ("cue", "target", "scope", "value", "remark")
# The subject of any other check is found without its value, or a false check would find a subject that fits.
FOUND_BY_VALUE = ("shown", "says", "outcome", "page", "choose", "type", "search")
MOST_TERMS = 24
# What is typed only hints at its field.
MOST_TYPED_TERMS = 3
MOST_REMARKED_TERMS = 6


@dataclass(frozen=True)
class Term:
    word: str
    sense: str
    """The first of its synonyms, or of those that it forms with a neighbour, as in "sign in"."""
    part: str
    quoted: bool = False
    capital: bool = False

    @property
    def ordinal(self) -> int | None:
        is_small = self.word.isdecimal() and len(self.word) < 3 and int(self.word) > 0
        return int(self.word) - 1 if is_small else ordinal_of(self.word)


def terms_in(clause: Clause) -> list[Term]:
    is_typed = clause.act in ("type", "search")
    value = _terms(clause, clause.value, "value") if clause.act in FOUND_BY_VALUE else []
    terms = [
        *(_terms(clause, clause.cue, "cue")[:3] if not clause.is_a_check or clause.act == "outcome" else ()),
        *_terms(clause, clause.target, "target"),
        *(term for scope in clause.scopes for term in _terms(clause, scope, "scope")),
        *(value[:MOST_TYPED_TERMS] if is_typed else value),
    ]
    return terms[:MOST_TERMS] or [Term("it", "it", "target")]


def remarks_in(clause: Clause) -> list[Term]:
    """The scorer may weigh these, but they bind nothing."""
    terms = (term for span in clause.remarks for term in _terms(clause, span, "remark"))
    return [term for term in terms if term.word.isalnum() and not is_grammar(term.word)][:MOST_REMARKED_TERMS]


def _terms(clause: Clause, span: Span | None, part: str) -> list[Term]:
    found = list(TERM.finditer(clause.line, *span)) if span else []
    words = [one[0].casefold() for one in found]
    senses = [next(iter(words_of(word).senses), word) for word in words]
    senses = [re.sub(r"(?<=\d)(st|nd|rd|th)$", "", one) for one in senses]  # A calendar says 21 for "the 21st".
    for at, pair in enumerate(pairwise(words)):
        joint = words_of(" ".join(pair))
        if len(joint.stems) == 2 and len(joint.senses) == 1:
            senses[at] = senses[at + 1] = joint.senses[0]
        elif any("".join(pair) in names for names, _, _ in lexicon.ICONS):  # "Magnifying glass".
            senses[at] = senses[at + 1] = stem("".join(pair))
    quoted = quotations(clause.line)
    return [
        Term(
            word,
            sense,
            part,
            any(start <= one.start() < end for start, end in quoted),
            one[0].istitle() and one.start() > 0,
        )
        for one, word, sense in zip(found, words, senses, strict=True)
    ]
