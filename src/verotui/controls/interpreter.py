"""Runs the readings of a step: each intent goes to its planner, and the best plan is carried out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from verotui.browser.dialogs import DialogOpened
from verotui.browser.settling import PROMPT, THOROUGH
from verotui.controls import branches, finder, stuck, unsure
from verotui.controls.claims import attributes, contents, evident, groups, messages, notes, page, presence, states
from verotui.controls.claims.checker import UNSEEN_SO_FAR, Unmet
from verotui.controls.disputes import length
from verotui.controls.drivers import (
    answering,
    arranging,
    browsing,
    folding,
    forms,
    menus,
    parts,
    pointing,
    setting,
    toggles,
)
from verotui.controls.plainness import may_be_misread
from verotui.controls.plans import DIRECT, Plan
from verotui.controls.second_reading import (
    Reread,
    SecondReading,
    is_a_guess,
    tagged_readings,
    unexamined_in,
)
from verotui.controls.sight import Search, Sight
from verotui.controls.step import POLL_SECONDS, Done, Step
from verotui.grounding.matches import FLOOR, STRONG
from verotui.language import unexamined
from verotui.language.grammar.advice import not_understood
from verotui.language.grammar.reader import Readings, is_guess, label_endings, read
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.clauses import SURE
from verotui.model.descriptions import Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.page.kinds import is_interactive

PLANNERS: dict[type[do.Intent], Callable[[Step, Sight, Any], Plan]] = {
    do.Click: pointing.plan_click,
    do.Pick: pointing.plan_pick,
    do.Set: setting.plan_set,
    do.Empty: setting.plan_empty,
    do.Toggle: toggles.plan_toggle,
    do.Expand: folding.plan_expand,
    do.Walk: menus.plan_walk,
    do.Keys: browsing.plan_keys,
    do.ScrollPage: browsing.plan_scroll,
    do.Move: arranging.plan_move,
    do.Sort: arranging.plan_sort,
    do.Attach: forms.plan_attach,
    do.Fetch: forms.plan_fetch,
    do.Submit: forms.plan_submit,
    do.Answer: answering.plan_answer,
    do.Note: notes.plan_note,
    do.Shown: presence.plan_shown,
    do.Evident: evident.plan_evident,
    do.Says: messages.plan_says,
    do.Holds: contents.plan_holds,
    do.Compares: contents.plan_compares,
    do.InState: states.plan_state,
    do.HasAttribute: attributes.plan_attribute,
    do.Counts: groups.plan_counts,
    do.AllHold: groups.plan_all_hold,
    do.Precedes: groups.plan_precedes,
    do.IsSorted: groups.plan_sorted,
    do.PageIs: page.plan_page,
}
# Of two readings that the page bears out, the one that takes more words for the element's name is meant.
FOR_LEAVING_WORDS = 0.02
# "Check X" is an expectation unless X is plainly something to tick.
PLAINLY = 0.9
# An expectation that is this much less likely than an action casts no doubt on it.
FAR_FETCHED = 0.025
MOST_DIALOGS = 5


async def run_line(step: Step) -> None:
    """By the grammar, unless the tagger's reading is surer."""
    second, unread = SecondReading(step, plans_of), None
    try:
        readings = await _readings(step)
    except StepFailure as failure:
        await second.load()
        unread = failure if is_a_guess(step.line) or not tagged_readings(step.line, has_a_page=False) else None
        if (refusal := unexamined_in(step.line)) or not second.rest:
            raise refusal or second.refusal or failure from None
    else:
        try:
            await run(step, readings, second)
            return
        except Reread:
            step.restart_clock()
        except StepFailure as failure:
            if failure.error.kind is ErrorKind.ASSERTION and '"' not in step.line:
                await second.load()
                raise second.refusal or failure from None
            if _found_nothing(step, failure):
                await _weigh_the_guesses(step, second)
            raise
    step.sees_pictures = True
    for clause in second.rest:
        await _run_tagged(step, clause, unread)


async def _readings(step: Step) -> Readings:
    readings = read(step.line)
    if is_guess(readings) and all(plan.score < FLOOR for plan in plans_of(step, await step.look(THOROUGH), readings)):
        raise not_understood(step.line)
    return readings


def _found_nothing(step: Step, failure: StepFailure) -> bool:
    """Not where it found its element, and that lacked the option or took no click."""
    return failure.error.kind is ErrorKind.NOT_FOUND and not (step.searches and step.searches[-1].ranking.rivals)


async def _weigh_the_guesses(step: Step, second: SecondReading) -> None:
    """Where the grammar has found nothing in all its time, the scorer's guesses may make the step unsure."""
    await second.load()
    step.sees_pictures = True
    if refusal := second.refusal:
        raise refusal
    # No element would bear out a denial or an outcome.
    intents = [one.intent for one in second.rest[0]] if second.rest else []
    if intents and not any(isinstance(one, do.Evident) or getattr(one, "negated", False) for one in intents):
        await unsure.refuse_if_unsure(step, partial(plans_of, step, readings=second.rest[0]))


async def _run_tagged(step: Step, readings: Readings, unread: StepFailure | None) -> None:
    """`unread` is what to say if the page does not bear the reading out."""
    earlier = len(step.searches)
    try:
        await run(step, readings)
    except StepFailure as failure:
        if not _found_nothing(step, failure):
            raise unsure.in_doubt(step.searches[earlier:], failure) from None
        await unsure.refuse_if_unsure(step, partial(plans_of, step, readings=readings))
        raise unread or failure from None


async def run(step: Step, readings: Sequence[do.Reading], second: SecondReading | None = None) -> None:
    while readings:
        searches, statements, progress = len(step.searches), len(step.statements), step.progress
        done = await _run_first(step, sorted(readings, key=lambda reading: reading.cost), second)
        found = next((one for one in step.searches[searches:] if one.ranking.rivals), None)
        step.done.append(Done(done.intent, found, step.statements[statements:]))
        step.progress = progress + length(done.intent)
        if second:
            second.done.append(done.intent)
        # Readings that began alike may go on differently.
        readings = [following for one in readings if done.rest and one.intent == done.intent for following in one.rest]


async def _run_first(step: Step, readings: Sequence[do.Reading], second: SecondReading | None) -> do.Reading:
    step.given.update(one for reading in readings for one in _written_selectors(reading.intent.target))
    for _ in range(MOST_DIALOGS):
        dialog = await step.tabs.dialogs.open_one()
        if dialog and (answered := await answering.answer_native(step, dialog, readings)):
            return answered
        try:
            return await _run_best(step, readings, second)
        except DialogOpened:
            continue
        except StepFailure as failure:
            return await parts.ask_for_part(step, readings, failure)
    raise StepFailure(ErrorKind.DIALOG, "The page opens one dialog after another.", "Reload it, or open another page.")


async def _run_best(step: Step, readings: Sequence[do.Reading], second: SecondReading | None) -> do.Reading:
    """A claim that is false is planned again until the time is up, as the page may yet bring its subject."""
    is_a_claim = any(isinstance(one.intent, do.Claim) for one in readings)
    refusal = await _unexamined(step, readings) if is_a_claim else None
    if refusal and all(isinstance(one.intent, do.Claim) for one in readings):
        raise refusal
    patience, searches, confidence = PROMPT, len(step.searches), step.confidence
    while True:
        is_last = step.is_late and patience is THOROUGH
        plan, reading = await _choose(step, readings, second)
        if refusal and isinstance(reading.intent, do.Claim):
            raise refusal
        mark = len(step.statements)
        try:
            await plan.run()
            return reading
        except DialogOpened:
            if len(step.statements) > mark:
                return reading  # Its own action opened the dialog, which the next step answers.
            raise
        except Unmet as failure:
            if second and patience is THOROUGH and may_be_misread(reading.intent):
                try:
                    await second.consider(await step.look(THOROUGH), plan, reading, is_false=True)
                except Reread:
                    del step.searches[searches:]
                    step.confidence = confidence
                    raise
            may_ask = step.is_hurried and patience is THOROUGH and not getattr(reading.intent, "negated", False)
            if (may_ask and stuck.should_ask(step, await step.last_look(), plan, failure.error)) or is_last:
                raise
        del step.searches[searches:]
        step.confidence, patience = confidence, step.performer.settling.beyond(patience)
        await asyncio.sleep(POLL_SECONDS)
        await step.performer.settling.settle(patience)


async def _unexamined(step: Step, readings: Sequence[do.Reading]) -> StepFailure | None:
    """An application may itself show a "Response body", and then that is what the step is about."""
    if not (unexamined.refusal_of(step.line) and (refusal := await asyncio.to_thread(unexamined_in, step.line))):
        return None
    sight = await step.look(THOROUGH)
    subjects = (one.intent.target for one in readings if isinstance(one.intent, do.Holds) and one.intent.target)
    return None if any(_is_on_the_page(sight, subject) for subject in subjects) else refusal


def _is_on_the_page(sight: Sight, subject: Phrase) -> bool:
    """As a label of that very name, or as a column. "Copied to clipboard" only mentions the clipboard."""
    headers = (sight.view.column(one.element) for one in sight.ranker.matches(subject, "read") if one.score >= FLOOR)
    if any(header and words_of(header.text).stems[-1:] == words_of(subject.text).stems[-1:] for header in headers):
        return True
    labels = (one for one in sight.elements if one.own_text and not is_interactive(sight.view.owner(one)))
    return any(words_of(one.own_text).stems == words_of(subject.text).stems for one in labels)


async def _choose(
    step: Step, readings: Sequence[do.Reading], second: SecondReading | None = None, *, wait: bool = True
) -> tuple[Plan, do.Reading]:
    first = readings[0]
    if isinstance(first.intent, do.Conditional):
        return Plan(DIRECT, partial(_branch, step, first.intent)), first
    direct = browsing.plan_direct(step, first.intent)
    rivals = (one for one in readings if one.intent != first.intent and round(1 + first.cost - one.cost, 4) > DIRECT)
    if direct and not any(rivals):
        return direct, first
    planned: list[Plan] = []

    def planner(sight: Sight) -> list[Plan]:
        planned[:] = plans_of(step, sight, readings)
        return planned

    def reading_of(plan: Plan) -> do.Reading:
        return next(reading for reading, one in zip(readings, planned, strict=True) if one is plan)

    async def reconsider(sight: Sight, plan: Plan) -> None:
        if second:
            await second.consider(sight, plan, reading_of(plan))

    plan = await finder.decide(step, planner, reconsider, wait=wait)
    return plan, reading_of(plan)


def plans_of(step: Step, sight: Sight, readings: Sequence[do.Reading]) -> list[Plan]:
    if not step.is_a_sketch:
        step.performer.vocabulary.add(sight.snapshot)
    made: dict[do.Intent, Plan] = {}
    for intent in dict.fromkeys(reading.intent for reading in readings):
        try:
            made[intent] = browsing.plan_direct(step, intent) or PLANNERS[type(intent)](step, sight, intent)
        except StepFailure as failure:
            # An unlikely reading may take other words for the name of something remembered.
            if "{{" in failure.error.message or not made:
                raise
            made[intent] = Plan(0, unmet=failure)
    as_a_claim = min((one.cost for one in readings if isinstance(one.intent, do.Claim) and not one.rest), default=1.0)
    # A denial holds only if no way of reading it finds the thing.
    denials = {intent: plan for intent, plan in made.items() if isinstance(intent, do.Claim) and intent.negated}
    vetoes = [plan.veto for intent, plan in denials.items() if isinstance(intent, do.Shown) and plan.veto]
    made |= {
        intent: replace(plan, run=partial(_unless_vetoed, vetoes, plan))
        for intent, plan in denials.items()
        if vetoes and isinstance(intent, do.Holds | do.Shown)
    }
    # Words that no snapshot shows are sought further only where the step can be nothing but an expectation.
    is_a_claim, least = all(isinstance(one.intent, do.Claim) for one in readings), min(one.cost for one in readings)
    plans = []
    for reading in readings:
        plan = made[reading.intent]
        score = plan.score - reading.cost - FOR_LEAVING_WORDS * bool(reading.rest)
        if plan.score == UNSEEN_SO_FAR:
            score = plan.score if is_a_claim and reading.cost < least + FAR_FETCHED else 0
        is_doubtful = (
            as_a_claim - reading.cost < FAR_FETCHED
            and not isinstance(reading.intent, do.Claim)
            and plan.score < PLAINLY
        )
        if plan.search and FLOOR <= plan.search.score < STRONG and (endings := label_endings(step.line, reading)):
            # "Save and publish" is not "Save draft", unless there is a Publish to go on to.
            is_doubtful |= all(one.score < FLOOR for one in plans_of(step, sight, endings))
        elif (
            reading.rest
            and plan.search
            and _has_a_longer_label(sight, plan.search)
            and (endings := label_endings(step.line, reading))
        ):
            # Nor is "Create and continue" Create, beside a button "Create and add another".
            is_doubtful |= all(one.score < STRONG for one in plans_of(step, sight, endings))
        if (clause := reading.intent.target and reading.intent.target.clause) and clause.probability < SURE:
            # A driver may have found its element by other means, which the judge has not seen.
            search = plan.search
            is_doubtful |= not (search and search.phrase.clause) or (bool(search.reason) and search.score < 1)
        plans.append(replace(plan, score=0 if is_doubtful or plan.score < FLOOR else score))
    return plans


def _has_a_longer_label(sight: Sight, search: Search) -> bool:
    beginnings = (f"{search.phrase.text} and ".lower(), f"{search.phrase.text} & ".lower())
    return any(one.name.lower().startswith(beginnings) for one in sight.elements if "control" in one.flags)


async def _unless_vetoed(vetoes: Sequence[Callable[[], Awaitable[None]]], plan: Plan) -> None:
    for veto in vetoes:
        if veto is not plan.veto:
            await veto()
    await plan.run()


async def _branch(step: Step, conditional: do.Conditional) -> None:
    sight = await step.look(THOROUGH)
    claims = sorted(
        (one for one in conditional.condition if isinstance(one.intent, do.Claim)), key=lambda one: one.cost
    )
    if not any(option.pronoun for one in claims if one.intent.target for option in one.intent.target.options):
        step.trail.recent = 0  # In the branches, "it" is what the condition is about, or nothing.
    condition, intent = await _condition(step, sight, claims)
    holds = await step.performer.holds(condition)
    is_true = holds != intent.negated
    taken, other = (conditional.then, conditional.otherwise) if is_true else (conditional.otherwise, conditional.then)
    written = tuple(await branches.untaken(step, sight, other, intent.target))
    with step.aside() as done:
        await run(step, taken)
    then, otherwise = (tuple(done), written) if holds else (written, tuple(done))
    if intent.negated and isinstance(condition, st.VerifyState):
        condition, then, otherwise = replace(condition, negated=not condition.negated), otherwise, then
    step.statements.append(st.If(condition, then, otherwise))


async def _condition(step: Step, sight: Sight, claims: Sequence[do.Reading]) -> tuple[st.Check, do.Claim]:
    """The check for the claim without its "not", and the claim."""
    intents = [one.intent for one in claims if isinstance(one.intent, do.Claim)]
    affirmed = [
        replace(one, intent=replace(intent, negated=False)) for one, intent in zip(claims, intents, strict=True)
    ]
    shown = next((one for one in intents if isinstance(one, do.Shown)), None)
    found = None
    if not shown or any(plan.score > UNSEEN_SO_FAR for plan in plans_of(step, sight, affirmed)):
        plan, reading = await _choose(step, affirmed, wait=False)
        intent = intents[affirmed.index(reading)]
        found, shown = (
            await plan.condition() if plan.condition else None,
            intent if isinstance(intent, do.Shown) else None,
        )
    # On another run the thing may be another element, so what the step says of it is saved where that serves.
    described = shown and await branches.as_described(step, sight, shown)
    if found and described:
        described = branches.by_whole_label(step, sight, described)
    if (
        shown
        and described
        and (not found or await step.performer.holds(described) == await step.performer.holds(found))
    ):
        return described, shown
    if found is None:
        raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "I cannot branch on that condition.", branches.ADVICE)
    return found, intent


def _written_selectors(phrase: Phrase | None) -> Iterator[Selector]:
    if phrase and "=" in phrase.text:
        for option in phrase.options:
            yield from filter(None, [option.selector])
            for relation in option.relations:
                yield from _written_selectors(relation.anchor)
