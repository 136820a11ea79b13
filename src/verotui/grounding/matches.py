"""What a search gives: scored elements, and the thresholds by which they are judged."""

from dataclasses import dataclass

from verotui.model.elements import Element
from verotui.selectors.scopes import Scope

# Below this, an element is not a match at all.
FLOOR = 0.55
# From this up, nothing that is still on its way could be a better match.
STRONG = 0.84
# Two "Delete" buttons differ only by their row, so a narrow lead proves nothing. A weak match needs a wider one.
STRONG_LEAD = 0.025
WEAK_LEAD = 0.07
# A description with no name, such as "the checkbox", fits every element of its kind.
NAMELESS = 0.9


@dataclass(frozen=True)
class Match:
    element: Element
    score: float
    anchor: Element | None = None
    """The text or region by which the step told it from its twins."""
    placed: Element | None = None
    """It, or the row that holds it, if the step named that by its position."""
    ordinal: int | None = None
    whole: bool = False
    """As a scope: it holds what is meant, rather than standing beside it."""
    title: Element | None = None
    """For a whole that the step named: what bears that name."""
    scopes: tuple[Scope, ...] = ()
    """All that the step said it is in or beside."""
    is_vetoed: bool = False
    """Only a tester may choose it."""


@dataclass(frozen=True)
class Ranking:
    matches: tuple[Match, ...] = ()
    """Best first, including those below the floor."""
    rivals: tuple[Match, ...] = ()
    """The best and all that are too close to it to be ruled out. Empty if nothing matches."""
    guessed: float = 0.0
    """The probability that one of the scorer's guesses is meant, where none is sure enough to act on."""

    @property
    def best(self) -> Match | None:
        return self.rivals[0] if self.rivals else None

    @property
    def score(self) -> float:
        return self.rivals[0].score if self.rivals else 0.0

    @property
    def is_close_call(self) -> bool:
        return len(self.rivals) > 1


def leaders(matches: list[Match], lead: float | None = None) -> list[Match]:
    top = max(match.score for match in matches)
    lead = lead or (STRONG_LEAD if top >= STRONG else WEAK_LEAD)
    return sorted((match for match in matches if match.score > top - lead), key=lambda match: -match.score)
