"""Whether texts mean the same, by the encoder, which reads them side by side."""

import math
from functools import lru_cache
from typing import Literal, TypeAlias

from verotui.language.pieces import encoded, pieces_to_compare
from verotui.model.clauses import Clause
from verotui.model.text import sentences_in

Kind: TypeAlias = Literal["press", "field", "toggle"]
MOST_SENTENCES = 4


@lru_cache(maxsize=4096)
def _chance(kind: str, first: str, second: str) -> float:
    unlike, alike = encoded(pieces_to_compare(f"{kind}: {first}", second))[-1].tolist()
    return 1 / (1 + math.exp(unlike - alike))


def sameness(kind: Kind, one: str, other: str) -> float:
    """The probability that two labels name the same control. A sibling, such as Archive for Delete, does not."""
    return min(_chance(kind, one, other), _chance(kind, other, one))


def bears_out(message: str, expectation: str) -> float:
    """It takes too many near misses for a check to pass on it alone."""
    return _chance("message", message, expectation)


def likeliest_sentence(message: str, clause: Clause) -> tuple[float, str]:
    """Of the message, the one that bears the clause out best, and how well."""
    expected = " ".join(map(clause.words, sorted((*clause.told, *clause.scopes))))
    return max((bears_out(one, expected), one) for one in sentences_in(message)[:MOST_SENTENCES])
