"""Whether two sentences, or two steps, say the same. Vectors cannot tell: they put "valid" beside "invalid"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from verotui.knowledge.criteria import QUOTED
from verotui.language import lexicon
from verotui.language.words import are_opposed, stem
from verotui.model.text import plain


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SYNONYMS = [
    *(group for group in lexicon.SYNONYMS if group[0] not in ("number", "show", "and")),
    ["valid", "correct"],
    ["invalid", "wrong", "incorrect"],
    ["show", "display", "see", "shown", "visible", "appear"],
    ["reject", "refuse", "deny"],
    ["empty", "blank"],
    ["required", "mandatory"],
]
FILLERS = _words(
    "a an the i we you he she they it its my our your their his her them this that these those s user is are be been "
    "being was were am do does did has have had can could should shall must will would may able to of with using by "
    "for in into on at as and then given when so there please successfully users"
)
_NEGATIONS = _words("not no never without cannot unable fail nothing none nobody neither nor")
_DIRECTIONS = _words("from to into before after than by above below for")
_GRAMMAR = FILLERS | _NEGATIONS | _DIRECTIONS
_STEP_VERBS = {"tap": "click", "visit": "open", "enter": "type", "choose": "select", "tick": "check"}
_OPENING = re.compile(r"(?i)^(?:(?:given|when|and|but)\s+)?(?:(?:I|the user)\s+(?!should|sees?\b|do not))?")
_VERIFYING = re.compile(r"(?i)(?:(?:then|verify|assert|ensure|expect|check that|confirm that)(?: that)?\s+)+")
_CHECK = re.compile(
    rf"(?:{_VERIFYING.pattern.removeprefix('(?i)')})?(?:"
    r"(?:I|the user) (?:should |do (?=not))?(?P<unseen>not )?sees? (?P<seen>.+)|"
    r"(?P<shown>.+?) (?:is|should) (?P<hidden>not )?(?:be )?(?:visible|shown|displayed))",
    re.IGNORECASE,
)
# Amounts, addresses and signs stay whole.
_TOKEN = re.compile(r"\{\{\w+\}\}|(?<!\S)/\S*|\S+@\S+\w|(?:(?<!\w)-)?[$€£¥]?\d+(?:[.,:/-]\d+)*%?|[^\W_]+|[<>=≤≥+]")


@lru_cache(maxsize=65536)
def _root(word: str) -> str:
    """Crude, but the same for every form of a regular word."""
    word = stem(word)
    if word.isalpha() and (base := re.sub(r"(?<=\w{3})(ied|ed|ing)$", lambda end: "y" * (end[0] == "ied"), word)):
        word = re.sub(r"(?<=\w{2})([^\W\d])\1$", r"\1", base)
        return word.removesuffix("e") if len(word) > 3 else word
    return word


_SENSES = {tuple(map(_root, entry.split())): group[0] for group in SYNONYMS for entry in group}
_OPPOSED = {_root(entry): entry for group in lexicon.OPPOSITES for entry in group}


def _senses(text: str) -> list[str]:
    """Each word, or the first of its synonyms. Fillers, negations and opposites keep their spelling."""
    text = re.sub(r"n't\b", " not", plain(text).casefold().replace("can't", "cannot").replace("won't", "not"))
    words = _TOKEN.findall(re.sub(r"\b(logs?|signs?) (?:the user|them|me) (in|out)\b", r"\1 \2", text))
    roots, senses, at = tuple(map(_root, words)), [], 0
    while at < len(words):
        length = next((n for n in (3, 2, 1) if at + n <= len(roots) and roots[at : at + n] in _SENSES), 0)
        is_kept = words[at] in _GRAMMAR
        own = words[at] if is_kept else _OPPOSED.get(roots[at], roots[at])
        senses.append(_SENSES[roots[at : at + length]] if length else own)
        at += length or 1
    # "On" says nothing in "on the page", and everything in "turn it on".
    return [f"{one}!" if one in ("on", "in") and at == len(senses) - 1 else one for at, one in enumerate(senses)]


class Wording(NamedTuple):
    terms: tuple[str, ...]
    """The words that carry meaning, in order."""
    negations: int
    values: frozenset[str]
    """Numbers, addresses and quotations."""
    directions: frozenset[tuple[str, str]]
    """Such as ("from", "savings")."""


@lru_cache(maxsize=65536)
def wording_of(text: str) -> Wording:
    senses = _senses(text)
    terms = tuple(one for one in senses if one not in FILLERS and one not in _NEGATIONS)
    placed = [one for one in senses if one in _DIRECTIONS or one not in FILLERS]
    values = {term for term in terms if not term.rstrip("!").isalpha()} | {
        plain(found[0])[1:-1].casefold() for found in QUOTED.finditer(text)
    }
    directions = frozenset(pair for pair in pairwise(placed) if pair[0] in _DIRECTIONS)
    return Wording(terms, sum(one in _NEGATIONS for one in senses), frozenset(values), directions)


def contradict(first: str, second: str) -> bool:
    """By a negation, an opposite word, another value, or things in each other's places."""
    one, other = wording_of(first), wording_of(second)
    if one.negations != other.negations or are_opposed(one.terms, other.terms):
        return True
    if one.values - other.values and other.values - one.values:
        return True
    if [term for term in one.terms if term in one.values & other.values] != [
        term for term in other.terms if term in one.values & other.values
    ]:
        return True
    if _negated(first) != _negated(second) and _negated(first) - _negated(second) <= set(other.terms):
        return True
    return _are_swapped(one.terms, other.terms) or any(
        way == their_way and thing != theirs and thing in other.terms and theirs in one.terms
        for way, thing in one.directions - other.directions
        for their_way, theirs in other.directions - one.directions
    )


def _negated(text: str) -> set[str]:
    senses = [one for one in _senses(text) if one not in FILLERS]
    return {following for word, following in pairwise(senses) if word in _NEGATIONS}


def _are_swapped(one: Sequence[str], other: Sequence[str]) -> bool:
    """As in "an admin blocks a guest" and "a guest blocks an admin"."""
    places = [at for at, (mine, theirs) in enumerate(zip(one, other, strict=False)) if mine != theirs]
    return sorted(one) == sorted(other) and len(places) == 2 and places[1] - places[0] > 1


def word_overlap(first: str, second: str) -> float:
    """Stands in for similarity when there is no embedding model."""
    one, other = set(wording_of(first).terms), set(wording_of(second).terms)
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0.0


@lru_cache(maxsize=65536)
def step_key(step: str) -> tuple[str, ...]:
    """Equal for two wordings of one step. Only its opening words and its grammar are levelled, never a value."""
    step = _OPENING.sub("", plain(step).rstrip(". "))
    if check := _CHECK.fullmatch(step):
        is_denied = bool(check["unseen"] or check["hidden"])
        return ("not " * is_denied + "visible", *_step_words(check["seen"] or check["shown"]))
    if stated := _VERIFYING.match(step):
        return ("verify", *_step_words(step[stated.end() :]))
    verb, _, rest = re.sub(
        r"(?i)^(?:am|is) (?:on|at) (?=/|http)|^(?:go(?:es)?|navigates?) to ", "open ", step
    ).partition(" ")
    verb = stem(verb.lower())
    return (_STEP_VERBS.get(verb, verb), *_step_words(rest))


def _step_words(text: str) -> list[str]:
    words: list[str] = []
    for at, part in enumerate(re.split(f"({QUOTED.pattern})", text)):
        if at % 2:
            words += part[1:-1].split()
        else:
            part = re.sub(r"(?<!\S)the | (?:button|field)$", " ", part).replace(" should be ", " is ")
            words += ["in" if word == "into" else word for word in part.split()]
    return words
