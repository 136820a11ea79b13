"""What one reading of a step would do on the page as it is."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from verotui.controls.sight import Search
from verotui.grounding.matches import FLOOR
from verotui.model.descriptions import Text
from verotui.model.errors import StepFailure
from verotui.model.statements import Check

# The score of a reading that needs nothing from the page.
DIRECT = 0.98
# The score of a reading that names no element and relies on the focus, or on there being only one.
IMPLIED = 0.8


async def nothing() -> None:
    pass


@dataclass(frozen=True)
class Plan:
    score: float
    """How well the page bears the reading out, on the scale of a match's score."""
    run: Callable[[], Awaitable[None]] = nothing
    search: Search | None = None
    """For the element that `run` uses. A close call is settled before it runs."""
    unmet: StepFailure | None = None
    """Why it cannot run yet. The step waits, and fails with this when its time is up."""
    patient: bool = False
    """A page that has not caught up yet could make it pass for the wrong reason."""
    touches: bool = True
    """Whether the element must be enabled and within reach."""
    secret: Text | None = None
    """The value, if a password field may be what it is meant for."""
    condition: Callable[[], Awaitable[Check]] | None = None
    """A claim's own check, for a conditional to branch on."""
    veto: Callable[[], Awaitable[None]] | None = None
    """For a denial: raises if the thing is there, which refutes the other readings of the denial too."""

    @property
    def is_refused(self) -> bool:
        """It has found its element, and that will not do."""
        return self.score < FLOOR and self.unmet is not None and bool(self.search and self.search.ranking.best)


def aimed(search: Search, run: Callable[[], Awaitable[None]], weight: float = 1.0, *, touches: bool = True) -> Plan:
    return Plan(search.score * weight, run, search, touches=touches)


def best_of(*plans: Plan) -> Plan:
    """The first, among equals."""
    return max(plans, key=lambda plan: plan.score)
