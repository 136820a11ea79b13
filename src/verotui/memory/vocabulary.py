"""What corrections teach about words: that these testers say "parcel" where the application says "Order"."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from verotui.language.grammar.phrases import is_grammar, phrase
from verotui.language.tokens import tokenise
from verotui.language.words import are_opposed, stem, words_of
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Fingerprint
from verotui.selectors.landmarks import mark_of

if TYPE_CHECKING:
    from verotui.language.comparison import Kind

LONGEST_TERM = 3
# The comparison gives counterparts, such as tenant and landlord, up to 0.85.
SAME_WORD = 0.95
Terms = dict[tuple[str, ...], str]


@lru_cache(maxsize=32768)
def name_in(wording: str) -> str:
    """The "parcel" of "the parcel link". Empty if the wording also says which one, by its row or its position."""
    options = phrase(tokenise(wording)).options if wording.strip() and "{{" not in wording else ()
    if any(one.ordinal is not None or one.selector or one.pronoun for one in options):
        return ""
    return min((one.name for one in options if one.name and not one.relations), key=len, default="")


def terms_from(corrections: Iterable[tuple[str, Fingerprint]]) -> Terms:
    """A later correction replaces an earlier one."""
    terms: Terms = {}
    for wording, element in corrections:
        asked, label = words_of(name := name_in(wording)), words_of(element.name)
        said = tuple(word for word in asked.stems if word not in label.stems)
        meant = [word for word in label.stems if word not in asked.stems]
        # Choosing between two things that the page both has, or between opposites, says nothing about words.
        is_choice = mark_of(name) in map(mark_of, element.neighbours) or are_opposed(asked.senses, label.senses)
        is_wordy = all(word.isalpha() for word in (*said, *meant))
        if 0 < len(said) <= LONGEST_TERM and 0 < len(meant) <= LONGEST_TERM + 1 and is_wordy and not is_choice:
            terms[said] = " ".join(word for word in label.plain if stem(word) in meant)
    return terms


def translations(asked: Phrase, terms: Terms) -> Iterator[tuple[Phrase, str]]:
    """The phrase with a taught term replaced, and the lesson in words. What is in quotes is meant as written."""
    present = set(words_of(asked.text).stems) | {stem(one.verb) for one in asked.options}
    for said, meant in terms.items():
        if present.issuperset(said):
            changed = (new for old in asked.options if (new := _translated(old, said, meant)) != old)
            if options := tuple(changed):
                clause = asked.clause and asked.clause.reworded(partial(_with_term, said=said, meant=meant))
                yield Phrase(asked.text, options, clause=clause), f'"{" ".join(said)}" means "{meant}"'


def synonyms_in(asked: Phrase, terms: Terms, shown: Collection[str], kind: "Kind") -> Terms:
    """Words of the phrase that mean what a taught one does. A word that the page shows means that."""
    if not terms:
        return {}
    from verotui.language.comparison import sameness
    from verotui.language.vectors import vectors_of

    found: Terms = {}
    words = [word for word in words_of(asked.text).plain if word.isalpha() and not (word in shown or is_grammar(word))]
    taught = [said[0] for said in terms if len(said) == 1]
    for word in (one for one in words if taught and (stem(one),) not in terms):
        nearest = taught[int((vectors_of(taught) @ vectors_of([word])[0]).argmax())]
        if sameness(kind, word, nearest) >= SAME_WORD and not are_opposed([word], [nearest]):
            found[stem(word),] = terms[nearest,]
    return found


def _with_term(words: str, said: tuple[str, ...], meant: str) -> str:
    pattern = r"\W+".join(rf"{re.escape(word)}(?:e?s)?" for word in said)
    return re.sub(rf"\b{pattern}\b", meant, words, flags=re.IGNORECASE)


def _translated(description: Description, said: tuple[str, ...], meant: str) -> Description:
    words = list(words_of(description.name).plain)
    for at in range(0 if description.quoted else len(words)):
        if tuple(map(stem, words[at : at + len(said)])) == said:
            name = " ".join([*words[:at], meant, *words[at + len(said) :]])
            return replace(description, name=name, verb=description.verb and name.split()[0])
    return description
