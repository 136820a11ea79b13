"""Lets the page settle which reading is meant, and waits until its element is there and can be used."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from verotui.browser.settling import BRIEF, PROMPT, THOROUGH
from verotui.controls import refusals, stuck
from verotui.controls.plans import Plan, aimed, nothing
from verotui.controls.recovery import Recovery
from verotui.controls.sight import Search, Sight
from verotui.controls.step import POLL_SECONDS, Step
from verotui.grounding.candidates import act_alike
from verotui.grounding.matches import FLOOR, STRONG, Match
from verotui.language.words import words_of
from verotui.model.descriptions import Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.results import Purpose
from verotui.page import kinds

# Two readings that the page bears out equally, on different elements, are a close call too.
TIE = 0.004
# How long a close call waits for a new address to bring a new page.
DRAWING_SECONDS = 2.0

Planner = Callable[[Sight], Sequence[Plan]]
Reconsider = Callable[[Sight, Plan], Awaitable[None]]


async def decide(step: Step, planner: Planner, reconsider: Reconsider | None = None, *, wait: bool = True) -> Plan:
    """The plan to run, or a `StepFailure`. The planner gives its plans in order of how likely their wording is.

    `reconsider` is shown the best plan before it runs or is waited for, and may raise.
    """
    recovery = Recovery(step)
    words = [word for word in words_of(step.line).plain if len(word) > 1 or word.isdigit()]
    words += [word for text in step.values.symbols for word in words_of(text).plain]
    patience, drawn_by = PROMPT, time.monotonic() + DRAWING_SECONDS
    while True:
        late = step.is_late or not wait
        sight = await step.look(patience, words)
        recovery.lend_model(sight)
        # The models take too long for the event loop, on which the console echoes keys.
        plans = await (asyncio.to_thread if step.sees_pictures else sight.work)(planner, sight)
        plan = best_plan(plans)
        if plan.secret and plan.score >= FLOOR:
            step.values.keep_secret(plan.secret)
        if not sight.thorough and not (_is_beyond_doubt(step, plan) and _needs_no_stillness(step, sight, plan)):
            patience = step.performer.settling.beyond(patience)
            continue
        if plan.score < FLOOR and wait and await recovery.attempt(sight, plans, late):
            continue
        if plan.score < FLOOR:
            # A reading that found its element and refused it says more than one that found nothing.
            plan = next((one for one in plans if one.is_refused), plan)
        if reconsider:
            await reconsider(sight, plan)
        if plan.score < FLOOR:
            failure = refusals.not_found(step, plans)
            if hint := next((one.search.reason for one in plans if one.search and not one.search.score), ""):
                failure.error = replace(failure.error, advice=f"{hint} {failure.error.advice}")
        elif plan.unmet:
            failure = plan.unmet
        elif plan.search and plan.search.is_close_call and sight.is_between_pages and time.monotonic() < drawn_by:
            failure = refusals.ambiguous(plan.search)
        else:
            if plan.search and plan.search.is_close_call and not await settle_close_call(step, plan.search):
                raise refusals.ambiguous(plan.search)
            if not (obstacle := await _obstacle(step, plan, recovery)):
                if plan.search:
                    _keep_to_the_pointed(step, plan)
                    note(step, plan.search)
                return plan
            failure = obstacle
        patience = THOROUGH
        if stuck.should_ask(step, sight, plan, failure.error) or late:
            if plan.search and (plan.score >= FLOOR or plan.is_refused):
                step.searches.append(plan.search)
            raise failure
        await asyncio.sleep(POLL_SECONDS)


async def find(step: Step, phrase: Phrase, purpose: Purpose, *, touches: bool = True) -> Search:
    plan = await decide(step, lambda sight: [aimed(step.search(sight, phrase, purpose), nothing, touches=touches)])
    assert plan.search
    return plan.search


def best_plan(plans: Sequence[Plan]) -> Plan:
    best = max(plans, key=lambda plan: round(plan.score, 4))
    search = best.search
    if not search or best.score < FLOOR or not best.touches:
        return best
    for other in plans:
        rival = other.search
        if rival and rival.purpose == search.purpose and best.score - other.score < TIE and not other.unmet:
            apart = not (rival.element.contains(search.element) or search.element.contains(rival.element))
            if apart and rival.match not in search.ranking.rivals and rival.phrase.text not in search.phrase.text:
                search.ranking = replace(search.ranking, rivals=(*search.ranking.rivals, rival.match))
    return best


def _needs_no_stillness(step: Step, sight: Sight, plan: Plan) -> bool:
    """While things still slide or fade, only what is arriving can be trusted: a dialog may yet cover the rest."""
    is_arriving = plan.search is not None and plan.search.element in sight.view.fresh
    return is_arriving or not plan.touches or step.performer.settling.has_reached(BRIEF)


def _is_beyond_doubt(step: Step, plan: Plan) -> bool:
    search = plan.search
    if plan.patient or plan.unmet or plan.score < FLOOR:
        return False
    if search is None:
        return plan.score >= STRONG - 0.1
    # The same button twice running is more likely its twin, in a dialog that is on its way.
    if plan.touches and search.purpose == "click" and search.element.ref == step.trail.recent:
        return False
    return min(search.score, plan.score + 0.05) >= STRONG and not search.is_close_call and search.match.placed is None


async def settle_close_call(step: Step, search: Search) -> bool:
    """False if the guide has no answer."""
    element = await step.guide.choose(search.choice())
    if element is None:
        step.searches.append(search)
        return False
    search.picked = next((one for one in search.ranking.rivals if one.element is element), Match(element, 1.0))
    search.reason = "chosen by the tester"
    step.restart_clock()
    return True


def _keep_to_the_pointed(step: Step, plan: Plan) -> None:
    """The page may have changed between the pointing and the step. One that was drawn anew is known by its name."""
    search, pointed, step.pointed = plan.search, step.pointed, 0
    if search and pointed and plan.touches:
        view = search.sight.view
        element = view.by_ref(pointed)
        is_the_same = act_alike(view, element, search.element) if element else not search.match.placed
        if not is_the_same:
            message = "The page has changed since you pointed, so nothing was done."
            raise StepFailure(ErrorKind.NOT_FOUND, message, "Point again.")


async def _obstacle(step: Step, plan: Plan, recovery: Recovery) -> StepFailure | None:
    if not plan.search or not plan.touches:
        return None
    sight, element = plan.search.sight, plan.search.element
    if kinds.is_disabled(element):
        return refusals.disabled(element, sight)
    if "covered" not in element.flags or await step.probe(sight, element, "isHittable"):
        return None
    cover = sight.view.by_ref(int(element.attributes.get(":covered-by", 0)))
    if cover and kinds.is_field(element) and cover.box.area < 6 * element.box.area and cover.box.height < 60:
        return None  # A part of the control itself.
    await recovery.uncover(sight, cover)
    return refusals.covered(element, cover, sight)


def note(step: Step, search: Search) -> None:
    step.searches.append(search)
    step.confidence = min(step.confidence, search.score)
    step.trail.recent = search.element.ref
