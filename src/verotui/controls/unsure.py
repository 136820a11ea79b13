"""The scorer has guesses, and none is sure: the tester is asked, or else the step fails as unsure."""

import asyncio
from dataclasses import replace

from verotui.browser.settling import THOROUGH
from verotui.controls.finder import Planner
from verotui.controls.refusals import quoted
from verotui.controls.step import Step
from verotui.model.errors import ErrorKind, StepFailure

# If the guesses together are less likely than this, the element is taken not to be there.
LIKELY = 0.5
MOST_OFFERED = 3


async def ask(step: Step, planner: Planner) -> bool:
    """True if the tester has chosen, and False if there is nothing to ask."""
    sight = await step.look(THOROUGH)
    search = (await asyncio.to_thread(planner, sight))[-1].search
    if not (search and search.phrase.clause) or search.ranking.best or search.ranking.guessed < LIKELY:
        return False
    search.ranking = replace(search.ranking, matches=search.ranking.matches[:MOST_OFFERED])
    choice = search.choice()
    if element := await step.guide.choose(choice):
        step.answered[search.phrase.clause] = element.ref
        step.restart_clock()
        return True
    step.searches.append(search)
    listed = tuple(one.summary for one in choice.candidates)
    advice = f"It may be {listed[0]}. Choose it in the console, or use the words that the page shows."
    message = f"I am not sure which element {quoted(search.phrase.text)} is, so nothing was done."
    raise StepFailure(ErrorKind.UNSURE, message, advice, candidates=listed)
