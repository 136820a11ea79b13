"""The notation of the grammar, and a matcher that gives every way in which a pattern fits.

A pattern is a list of parts with spaces between them:

    click|tap_on    one of these wordings ("tap on" is two words)
    $CLICK          any wording of that class in `vocabulary.CLASSES`
    {target}        one or more tokens, bound to the name
    way=up|down     a wording, bound to the name
    the?            any part may be optional
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from verotui.language.grammar.vocabulary import CLASSES
from verotui.language.tokens import Tokens

Bindings: TypeAlias = dict[str, Tokens]


class Wordings:
    """A set of wordings of one or more words, to look for at a place in a line."""

    def __init__(self, wordings: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[list[str]]] = {}
        for wording in sorted(wordings, key=len, reverse=True):
            self._by_first_word.setdefault(wording.split()[0], []).append(wording.split())
        self.openings = frozenset(self._by_first_word)

    def ends(self, tokens: Tokens, start: int = 0) -> Iterator[int]:
        """Where each wording that stands at `start` ends, the longest first."""
        if start < len(tokens):
            for wording in self._by_first_word.get(tokens[start].word, ()):
                if [token.word for token in tokens[start : start + len(wording)]] == wording:
                    yield start + len(wording)

    def skip(self, tokens: Tokens) -> Tokens:
        """The tokens without a leading wording."""
        return tokens[next(self.ends(tokens), 0) :]


def wording_of(tokens: Tokens) -> str:
    return " ".join(token.word for token in tokens)


@dataclass(frozen=True)
class _Part:
    name: str
    wordings: Wordings | None
    optional: bool


@cache
def _compile(pattern: str) -> tuple[_Part, ...]:
    parts = []
    for written in pattern.split():
        optional = written.endswith("?")
        body = written.removesuffix("?")
        if body.startswith("{"):
            parts.append(_Part(body.strip("{}"), None, optional))
            continue
        name, _, choices = body.partition("=") if body[0].isalpha() and "=" in body.split("|")[0] else ("", "", body)
        listed = (CLASSES[one[1:]] if one[0] == "$" else (one.replace("_", " "),) for one in choices.split("|"))
        parts.append(_Part(name, Wordings(wording for group in listed for wording in group), optional))
    return tuple(parts)


def match(pattern: str, tokens: Tokens) -> Iterator[Bindings]:
    # Most patterns ask for a word that the line does not have.
    present = [token.word for token in tokens]
    if any(openings.isdisjoint(present) for openings in _needs(pattern)):
        return iter(())
    return _match(_compile(pattern), tokens, 0)


@cache
def _needs(pattern: str) -> tuple[frozenset[str], ...]:
    return tuple(part.wordings.openings for part in _compile(pattern) if part.wordings and not part.optional)


def fits(pattern: str, tokens: Tokens) -> bool:
    return next(match(pattern, tokens), None) is not None


def _match(parts: tuple[_Part, ...], tokens: Tokens, start: int) -> Iterator[Bindings]:
    if not parts:
        if start == len(tokens):
            yield {}
        return
    part = parts[0]
    if part.wordings:
        ends: Iterable[int] = part.wordings.ends(tokens, start)
    else:
        ends = range(start + 1 if len(parts) > 1 else max(start + 1, len(tokens)), len(tokens) + 1)
    for end in ends:
        for bindings in _match(parts[1:], tokens, end):
            yield {part.name: tokens[start:end], **bindings} if part.name else bindings
    if part.optional:
        yield from _match(parts[1:], tokens, start)
