"""Which saved selectors last in an application, and so which to record next time."""

from collections.abc import Callable, Sequence

from verotui.memory.store import Memory, now
from verotui.model.results import FieldUse
from verotui.model.selectors import Proposal, Selector

STRIKES = 3
# A strategy starts as if this many of its selectors had survived, so that one breakage does not sink it.
BENEFIT_OF_DOUBT = 3


def note_use(memory: Memory, application: str, use: FieldUse) -> None:
    statement = (
        "INSERT INTO selectors VALUES (?1, ?2, ?3, ?4, ?5, 1 - ?5, 1 - ?5, ?6) ON CONFLICT DO UPDATE SET"
        " successes = successes + ?5, failures = failures + 1 - ?5, strikes = (strikes + 1) * (1 - ?5), used = ?6"
    )
    field = f"{use.field.page}.{use.field.field}"
    memory.write((statement, (application, use.selector, field, use.strategy, int(use.survived), now())))


def survival(memory: Memory, application: str) -> dict[str, float]:
    """For each strategy, the share of its selectors that have never broken."""
    query = "SELECT strategy, sum(failures = 0), count(*) FROM selectors WHERE application = ? GROUP BY strategy"
    rows = memory.read(query, [application])
    return {name: (whole + BENEFIT_OF_DOUBT) / (count + BENEFIT_OF_DOUBT) for name, whole, count in rows}


def without_struck(
    memory: Memory, application: str, proposals: Sequence[Proposal], spell: Callable[[Selector], str]
) -> list[Proposal]:
    query = "SELECT selector FROM selectors WHERE application = ? AND strikes >= ?"
    struck = {row[0] for row in memory.read(query, (application, STRIKES))}
    return [one for one in proposals if not struck or spell(one.selector) not in struck] or list(proposals)
