"""The scorer has guesses, and none is sure: the step fails as unsure, and lists them."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from verotui.controls.finder import Planner
from verotui.controls.refusals import nearest_to, quoted
from verotui.controls.sight import Search
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page.summary import summarise

# If the guesses together are less likely than this, the element is taken not to be there.
LIKELY = 0.5
MOST_OFFERED = 3


async def refuse_if_unsure(step: Step, planner: Planner) -> None:
    """Returns if the element is more likely not there at all."""
    sight = await step.last_look()
    search = (await asyncio.to_thread(planner, sight))[-1].search
    if not (search and search.phrase.clause) or search.ranking.best:
        return
    if search.ranking.guessed < LIKELY:
        _offer(step, search)
        return
    offered = {one.element: one for one in search.ranking.matches}
    search.ranking = replace(search.ranking, matches=tuple(offered.values())[:MOST_OFFERED])
    step.searches.append(search)
    listed = tuple(one.summary for one in search.choice().candidates)
    advice = f"It may be {listed[0]}. Choose it in the console, or use the words that the page shows."
    message = f"I am not sure which element {quoted(search.phrase.text)} is, so nothing was done."
    raise StepFailure(ErrorKind.UNSURE, message, advice, candidates=listed)


def _offer(step: Step, search: Search) -> None:
    """The step has failed to find its element. Whoever corrects it is shown the scorer's guesses first."""
    if not step.searches or (failed := step.searches[-1]).ranking.rivals:
        return
    # A correction must be for the act that was meant: "Clear the box" may only have been tried as a button's label.
    is_a_guess = search.purpose != failed.purpose and any(one.verb for one in failed.phrase.options)
    kept = search if is_a_guess else failed
    listed = (*search.ranking.matches[:MOST_OFFERED], *(nearest_to(search) if is_a_guess else failed.ranking.matches))
    again = (replace(one, element=element) for one in listed if (element := kept.sight.again(one.element)))
    kept.ranking = replace(kept.ranking, matches=tuple(again))
    step.searches[-1] = kept


def in_doubt(searches: Sequence[Search], failure: StepFailure) -> StepFailure:
    """A check that is false of a doubtful subject is not the application's fault."""
    search = searches[-1] if searches else None
    if failure.error.kind is not ErrorKind.ASSERTION or not (search and search.phrase.clause and search.ranking.best):
        return failure
    if search.score >= STRONG or search.reason:
        return failure
    taken = summarise(search.element, search.sight.snapshot)
    message = f"I am not sure that {quoted(search.phrase.text)} is {taken}. {failure.error.message}"
    return StepFailure(ErrorKind.UNSURE, message, "Name it as the page does, or correct the element in the console.")
