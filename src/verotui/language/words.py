"""How alike the words of a step and the words of a label are. Vetoes come first."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from verotui.language import lexicon

SAME = 1.0
SAME_BUT_SPELLING = 0.96
SAME_BUT_GRAMMAR = 0.92
SYNONYM = 0.86
# A label with words of its own is worth this, and up to PARTIAL_RANGE more as the step covers more of it.
PARTIAL = 0.62
PARTIAL_RANGE = 0.16
_WORD = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d+)*(?:[+#]+(?!\w))?|&")

_UNIT = re.compile(r"(\b[A-Z]{3}|[^\w\s])(?=\s?\d)|(?<=\d)\s?([A-Z]{3}\b|[^\w\s])")


class Words(NamedTuple):
    plain: tuple[str, ...]
    stems: tuple[str, ...]
    """Without articles and plural endings."""
    senses: tuple[str, ...]
    """The stems, with each synonym replaced by the first of its group."""
    keys: frozenset[str]


class Likeness(NamedTuple):
    score: float
    unexplained: tuple[str, ...] = ()
    """Words of the step that the label lacks. Something around the element must account for each."""
    extra: tuple[str, ...] = ()
    """Words of the label that the step lacks."""
    leads: bool = True
    """Whether the label begins with the step's words."""


UNLIKE = Likeness(0.0)


def stem(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is", "news")) else word


def _split(text: str) -> tuple[str, ...]:
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))
    found = _WORD.findall(text)
    # A label such as ">" or "×" has only its symbols.
    return tuple(found or text.replace("\ufe0f", "").split())


_SENSES = {tuple(map(stem, _split(entry))): group[0] for group in lexicon.SYNONYMS for entry in group}
_OPENINGS = frozenset(entry[0] for entry in _SENSES)
_OPPOSITES_OF = {word: [one for one in lexicon.OPPOSITES if word in one] for word in chain(*lexicon.OPPOSITES)}
_COMMON = frozenset(word for group in lexicon.SYNONYMS + lexicon.OPPOSITES for entry in group for word in entry.split())


@lru_cache(maxsize=32768)
def words_of(text: str) -> Words:
    plain = _split(text)
    stems = tuple(stem(word) for word in plain if word not in lexicon.ARTICLES) or plain
    # A final "A" is a name, as in "Plan A".
    stems += ("a",) if len(plain) > 1 and plain[-1] == "a" else ()
    senses: list[str] = []
    place = 0
    while place < len(stems):
        lengths = (3, 2, 1) if stems[place] in _OPENINGS else ()
        length = next((n for n in lengths if stems[place : place + n] in _SENSES and place + n <= len(stems)), 0)
        senses.append(_SENSES[stems[place : place + length]] if length else stems[place])
        place += length or 1
    return Words(plain, stems, tuple(senses), frozenset((*stems, *senses, "".join(plain))))


@lru_cache(maxsize=16384)
def code_words(text: str) -> tuple[str, ...]:
    """The words in class names, ids and file names. "UnPause" is one, and is not "pause"."""
    return tuple(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?<!\b[Uu]n)(?=[A-Z])", " ", text).lower()))


@lru_cache(maxsize=65536)
def compare(asked: str, label: str) -> Likeness:
    one, other = words_of(asked), words_of(label)
    if one.keys.isdisjoint(other.keys) or differ_in_unit(asked, label):
        return UNLIKE
    if one.plain == other.plain:
        return Likeness(SAME if asked == label.rstrip(" :*") else SAME_BUT_SPELLING)
    digits = [[word for word in side.plain if word[0].isdigit()] for side in (one, other)]
    if [word for word in one.plain if word not in ("the", "a", "an")] == list(other.plain) and len(other.plain) > 1:
        return Likeness(SAME_BUT_SPELLING)
    if one.stems == other.stems or ("".join(one.plain) == "".join(other.plain) and not (digits[0] and digits[1])):
        return Likeness(SAME_BUT_GRAMMAR)
    is_reordered = sorted(one.stems) == sorted(other.stems)
    # "Lee Ann" is somebody else than "Ann Lee", who is also "Lee, Ann".
    if is_reordered and asked.istitle() and label.istitle() and "," not in asked + label:
        return UNLIKE
    if one.senses == other.senses or (is_reordered and not digits[0] and "to" not in one.stems):
        return Likeness(SYNONYM)
    if are_opposed(one.senses, other.senses):
        return UNLIKE
    literal, by_sense = _overlap(one.stems, other.stems), _overlap(one.senses, other.senses)
    return max(
        literal, by_sense._replace(score=by_sense.score * 0.95), key=lambda like: (not like.unexplained, like.score)
    )


def units_in(text: str) -> set[str]:
    """The currencies and percent signs that stand by its numbers. A currency's code counts as its sign."""
    found = (unit for pair in _UNIT.findall(text) for unit in pair if unit)
    units = (lexicon.CURRENCIES.get(unit, unit) for unit in found)
    return {unit for unit in units if unit == "%" or (len(unit) == 1 and unicodedata.category(unit) == "Sc")}


def differ_in_unit(one: str, other: str) -> bool:
    """ "Pay $10" and "Pay €10" have the same words."""
    first = units_in(one)
    return bool(first and (second := units_in(other)) and first.isdisjoint(second))


def _overlap(asked: tuple[str, ...], label: tuple[str, ...]) -> Likeness:
    missing = tuple(word for word in asked if word not in label)
    extra = tuple(word for word in label if word not in asked)
    shared = len(asked) - len(missing)
    if not shared or lexicon.NEGATIONS.intersection(missing):
        return UNLIKE
    if not extra:
        return Likeness(SAME_BUT_GRAMMAR, missing)
    leads = label[0] in asked
    destroys = words_of(label[0]).senses[0] in lexicon.DESTRUCTIVE
    if lexicon.NEGATIONS.intersection(extra[:3]) or (destroys and (not leads or {"all", "other"} & set(extra))):
        return UNLIKE
    if missing and not (leads and asked[0] == label[0]):
        return UNLIKE
    # "View private notes" is not "View private issues", whatever stands around it.
    is_another_object = shared > 1 and missing == asked[-1:] and extra == label[-1:]
    if is_another_object or has_another_number(asked, label):
        return UNLIKE
    together = f" {' '.join(word for word in asked if word in label)} " in f" {' '.join(label)} "
    score = PARTIAL + PARTIAL_RANGE * shared / len(label) + 0.03 * leads - 0.04 * (not together)
    return Likeness(score, missing, extra, leads)


def has_another_number(asked: tuple[str, ...], label: tuple[str, ...]) -> bool:
    """A row that says "Bug 4" is not Bug 3, though it has a 3 further on."""
    numbered = [(noun, number) for noun, number in pairwise(label) if noun.isalpha() and number.isdecimal()]
    sought = [one for one in pairwise(asked) if one[1].isdecimal() and one not in pairwise(label)]
    # Nor is a date there because each of its parts is.
    return any(one[0] in dict(numbered) or (one[0].isdecimal() and set(one) <= set(label)) for one in sought)


def are_opposed(one: Collection[str], other: Collection[str]) -> bool:
    """Whether they differ by a number, or by words of opposite meaning."""
    only_one, only_other = set(one) - set(other), set(other) - set(one)
    if any(word[0].isdigit() for word in only_one) and any(word[0].isdigit() for word in only_other):
        return True
    if any(not only_other.isdisjoint(group) for word in only_one for group in _OPPOSITES_OF.get(word, ())):
        return True
    return any(
        a == prefix + b or b == prefix + a for a in only_one for b in only_other for prefix in lexicon.NEGATING_PREFIXES
    )


def mend_typos(asked: str, known: Collection[str]) -> str:
    """Replaces each word that the page lacks by the one word of the page that it is a slip of the fingers from."""

    def mended(word: str) -> str:
        if len(word) < 4 or word in known or word in _COMMON or not word.isalpha():
            return word
        near = {other for other in known if abs(len(other) - len(word)) < 2 and _is_slip(word, other)}
        return near.pop() if len(near) == 1 else word

    plain = words_of(asked).plain
    result = tuple(map(mended, plain))
    return asked if result == plain else " ".join(result)


def kindred_words(asked: str, known: Collection[str]) -> str:
    """Replaces each word that the page lacks by its one word of the same root: "owner" by "owned"."""

    def root(word: str) -> str:
        return re.sub(r"(?<=...)(ed|er|ee|ing|ion|e)$", "", word)

    def kindred(word: str) -> str:
        near = {other for other in known if other[:3] == word[:3] and root(other) == root(word)}
        return near.pop() if len(near) == 1 else word

    plain = words_of(asked).plain
    result = tuple(word if word in known else kindred(word) for word in plain)
    return asked if result == plain else " ".join(result)


def _is_slip(word: str, other: str) -> bool:
    """One changed letter makes another word or name (Holt, Holtz; edit, exit), unless the word is long or common."""
    if word[0] != other[0] or OSA.distance(word, other, score_cutoff=1) != 1:
        return False
    if sorted(word) == sorted(other):
        return True
    inner = word[-1] == other[-1] and len(word) != len(other)
    return (inner and (len(other) >= 6 or other in _COMMON)) or (word[-1] == other[-1] and len(other) >= 8)
