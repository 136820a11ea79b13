"""How a step names an element or a value, before any page has been looked at."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from verotui.model.clauses import Clause
from verotui.model.selectors import Selector

Link: TypeAlias = Literal["in", "for", "near", "between", "under", "above", "left", "right"]


@dataclass(frozen=True)
class Relation:
    link: Link
    anchor: Phrase


@dataclass(frozen=True)
class Description:
    """One way to take a phrase apart. Every word of the phrase is in one of these fields."""

    name: str = ""
    quoted: bool = False
    kind: str = ""
    """A key of `language.grammar.vocabulary.KINDS`."""
    ordinal: int | None = None
    """Zero-based; -1 is the last."""
    colour: str = ""
    place: str = ""
    """Where on the page: top, bottom, left or right, or two of them."""
    relations: tuple[Relation, ...] = ()
    selector: Selector | None = None
    pronoun: bool = False
    verb: str = ""
    """Set when the step's own verb is the label ("Delete order 12"): the label must then mean that verb."""


@dataclass(frozen=True)
class Phrase:
    """Words that name an element, and every way to take them apart. The page decides which is meant."""

    text: str
    options: tuple[Description, ...]
    clause: Clause | None = None
    """Set where the tagger cut it out of its line. The scorer then finds its element."""

    @classmethod
    def named(cls, name: str, kind: str = "", *, quoted: bool = False) -> Phrase:
        return cls(" ".join(filter(None, (name, kind))), (Description(name, quoted, kind),))

    def within(self, link: Link, anchor: Phrase) -> Phrase:
        relation = Relation(link, anchor)
        options = tuple(replace(option, relations=(*option.relations, relation)) for option in self.options)
        return Phrase(f"{self.text} {link} {anchor.text}", options)


@dataclass(frozen=True)
class Text:
    """A value as the tester wrote it. It may hold `{{NAME}}`."""

    text: str
    quoted: bool = False
    span: tuple[int, int] = (0, 0)
    """Where it stands in the line, quotes included, so that a secret can be cut out."""
    recalled: str | None = None
    """For "the remembered code": the words that name what was remembered."""
    items: tuple[Text, ...] = ()
    """Its parts, if it can be read as a list."""


class Precedent(NamedTuple):
    """Words that have meant the element of this name before."""

    wording: str
    name: str
    is_taught: bool
    """A tester said so. Otherwise a run passed with it."""
