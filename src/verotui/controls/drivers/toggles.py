"""Checkboxes, radio buttons and switches: brought to a state, never clicked blindly."""

import re
from dataclasses import replace
from functools import partial

from verotui.browser.effects import ADVICE
from verotui.browser.failures import STATE_KEPT
from verotui.browser.settling import THOROUGH
from verotui.browser.verification import Known
from verotui.controls import refusals
from verotui.controls.drivers.reading_back import is_a_try, lose, note_kept
from verotui.controls.plans import Plan, aimed, best_of
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import Match, leaders
from verotui.language.words import compare, words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.page import kinds
from verotui.page.structure import enclosing, headers_of, stand_in_for
from verotui.page.summary import summarise
from verotui.selectors.proposals import Wish

STATES = dict.fromkeys(("on", "yes", "true", "checked", "ticked", "enabled"), True)
STATES |= dict.fromkeys(("off", "no", "false", "unchecked", "unticked", "disabled"), False)
# "Tick Blue Mug" may name the row rather than the box.
BY_ITS_ROW = 0.93
# "Select this row" becomes "Deselect this row".
RENAMED_WHEN_ON = re.compile(r"((de|un)?select|(un)?check|enable|disable|turn|show|hide|(un)?mute)\b", re.IGNORECASE)


def plan_toggle(step: Step, sight: Sight, intent: do.Toggle) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "toggle")
    if intent.every:
        return Plan(search.score, partial(_bring_all, step, search, bool(intent.on)), patient=True)

    def plan_for(found: Search, weight: float) -> Plan:
        if intent.on is not None and (radio := _radio_for(found, on=intent.on)):
            found.picked = radio
            return aimed(found, partial(bring, step, found, on=True), weight)
        if intent.finishes and found.ranking.best and _only_selects(sight, found.element):
            message = f"The {summarise(found.element, sight.snapshot)} only selects its row."
            refusal = StepFailure(ErrorKind.NOT_FOUND, message, "Name the control that marks it as done.")
            return Plan(0, search=found, unmet=refusal)
        return aimed(found, partial(bring, step, found, on=intent.on), weight)

    plan = plan_for(search, 1.0)
    if plan.score > BY_ITS_ROW:
        return plan
    in_row = step.search(sight, Phrase.named("", "checkbox").within("for", intent.target), "toggle")
    label = in_row.element.label if in_row.ranking.best else ""
    # A label that has most of the words, and was not taken for them, names something else.
    is_another = len(set(words_of(label).stems) & set(words_of(intent.target.text).stems)) > 1
    if (search.ranking.best and in_row.is_close_call) or (is_another and not compare(intent.target.text, label).score):
        return plan
    return best_of(plan, plan_for(in_row, BY_ITS_ROW))


def _radio_for(search: Search, *, on: bool) -> Match | None:
    """Two radio buttons that say "true" and "false", or the like, are one switch."""
    radios = [one for one in search.ranking.rivals if one.element.role == "radio"]
    states = {STATES.get((one.element.label or one.element.name).lower()): one for one in radios}
    return states[on] if len(search.ranking.rivals) == 2 and set(states) == {True, False} else None


def _only_selects(sight: Sight, box: Element) -> bool:
    """It says so, or stands under a box that selects every row."""
    table = enclosing(box, *kinds.TABLE_ROLES)
    above = [one for one in headers_of(sight.snapshot, table) if one.box.shares_column(box.box)] if table else []
    masters = [one for cell in above if not cell.text for one in sight.inside(cell) if kinds.is_toggle(one)]
    # A label that can be seen is the task itself, as in "Select a venue".
    names = ("" if box.label else box.name, *(one.text for one in above), *(one.name or "select" for one in masters))
    return any(re.search(r"(?i)\b(de|un)?select", name) for name in names)


async def bring(step: Step, search: Search, *, on: bool | None) -> None:
    await bring_element(step, search.sight, search.element, search.wish(), on=on)


async def bring_element(step: Step, sight: Sight, element: Element, wish: Wish, *, on: bool | None) -> None:
    step.trail.field = element.ref
    wanted = "checked" not in element.flags if on is None else on
    if "disabled" in element.flags:
        raise refusals.disabled(element, sight)
    if element.role == "radio" and not wanted and "checked" in element.flags:
        message = f"The {summarise(element, sight.snapshot)} cannot be unchecked."
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Choose another option of its group.")
    if on is False and kinds.is_state_unknown(element):
        raise refusals.state_unknown(element, sight)
    face = await face_of(step, sight, element)
    pressed = await step.selector(sight, face, wish)
    if element.role == "radio" and element.tag != "input" and not element.text and "checked" not in element.flags:
        # A rating takes the value that the pointer has been resting on.
        await step.do(st.Pointer(pressed, "hover"))
        await step.look(THOROUGH)
    mark = kinds.on_mark(element)
    if not mark and on is not None and face is element:
        await _set_checked(step, pressed, sight, element, on=on)
        return
    state = pressed if face is element else await step.selector(sight, element, wish)
    if on is False and "class" in mark and element.tag != "input":
        # A class tells only that it is on. Once that is renamed it would look off, and be left on.
        await step.do(st.VerifyState(state, "checked", portable=False))
    if mark:
        # Vero has no state for a control that is only drawn, so it branches on the mark.
        marked = step.css(f"{step.chain(sight, element, wish)} >> :scope{mark}", f"{element.name} on")
        differs = st.If(st.VerifyState(marked, "visible", wanted), (st.Pointer(pressed),))
    else:
        differs = st.If(st.VerifyState(state, "checked", wanted), (st.Pointer(pressed),))
    await step.do(st.Pointer(pressed) if on is None else differs)
    is_in_a_menu = mark and any("floating" in up.flags for up in element.ancestors())
    if is_in_a_menu and not step.tabs.dialogs.held and not (await step.look(THOROUGH)).again(element):
        return  # The menu took the choice and closed.
    if RENAMED_WHEN_ON.match(element.name) and not step.tabs.dialogs.held:
        sight = await step.look()
        element = sight.again(element) or element
        state = await step.selector(sight, element, replace(wish, anchor=wish.anchor and sight.again(wish.anchor)))
    read_back = st.VerifyState(state, "checked", negated=not wanted, portable=not mark)
    with step.aside() as done:
        await _read_back(step, state, read_back, summarise(element, sight.snapshot))
    step.statements += () if on is None else done


async def face_of(step: Step, sight: Sight, box: Element) -> Element:
    """What stands for an input that is hidden or drawn over."""
    if box.tag != "input" and "hidden" not in box.flags:
        labels = (up for up in box.ancestors() if up.tag == "label" and "unhittable" in box.flags)
        return next(labels, box)
    if "hidden" not in box.flags and box.box.width > 2 and await step.probe(sight, box, "isHittable"):
        return box
    label = next((one for one in sight.elements if one.controls == box.ref and one.box.area), None)
    if not label and (stand_in := stand_in_for(box)):
        return stand_in
    drawn = next((outer for outer in box.ancestors() if outer.box.width > 4 and outer.box.height > 4), box)
    is_its_picture = not drawn.text and drawn.box.width < 100 and sum(map(kinds.is_toggle, sight.inside(drawn))) == 1
    if not label and sum(map(kinds.is_toggle, sight.inside(drawn))) > 1:
        return box  # The middle of a group of them is another one.
    holder = label if label and (label.contains(box) or not is_its_picture) else drawn
    # The middle of a label may be a link, as in "I accept the terms".
    if any(inner.role == "link" for inner in sight.inside(holder)):
        return next(
            (one for one in sight.inside(holder) if not one.text and one.box.area > 16 and one is not box), holder
        )
    return holder


async def _set_checked(step: Step, selector: Selector, sight: Sight, box: Element, *, on: bool) -> None:
    try:
        await step.do(st.SetChecked(selector, on))
    except StepFailure as failure:
        if STATE_KEPT not in failure.error.message:
            raise
    else:
        await _confirm_it_stays(step, selector, sight, box, on=on)
        return
    # The click was made. The page may show the new state only later, take the box away, or ask first.
    step.statements.append(st.If(st.VerifyState(selector, "checked", on), (st.Pointer(selector),)))

    def asks_first(now: Sight) -> bool:
        """A question has two answers. A dialog with one may well be the refusal."""
        dialogs = filter(kinds.is_dialog, now.fresh)
        return any(sum(one.role == "button" and len(one.text) > 1 for one in now.inside(up)) > 1 for up in dialogs)

    def has_answered(now: Sight) -> bool:
        return not (one := now.again(box)) or ("checked" in one.flags) == on or asks_first(now)

    await step.watch(has_answered, wait=False)
    if not asks_first(await step.look()) and await step.refs_of(selector):
        await _read_back(step, selector, st.VerifyState(selector, "checked", not on), summarise(box, sight.snapshot))


async def _confirm_it_stays(step: Step, selector: Selector, sight: Sight, box: Element, *, on: bool) -> None:
    check = st.VerifyState(selector, "checked", not on)
    if (await step.performer.read_back(check, guards=True)).holds:
        note_kept(step, portable=True)
    elif not step.tabs.dialogs.held:
        # Its selector may have come to mean another box, as in a list that moves what is done to its end.
        verdict = await step.performer.decide(check, known=Known(sight.frame_of(box), box.ref))
        if not verdict.holds and not verdict.is_undecided:
            message = f"The {summarise(box, sight.snapshot)} went back to {'off' if on else 'on'} by itself."
            lose(step, selector, StepFailure(ErrorKind.NO_EFFECT, message, ADVICE))


async def _read_back(step: Step, box: Selector, check: st.VerifyState, summary: str) -> None:
    if step.tabs.dialogs.held or is_a_try(step):
        return
    try:
        await step.do(check)
    except StepFailure:
        lose(step, box, StepFailure(ErrorKind.NO_EFFECT, f"The {summary} did not change when it was clicked.", ADVICE))


async def _bring_all(step: Step, search: Search, on: bool) -> None:
    for match in sorted(leaders(list(search.ranking.matches)), key=lambda match: match.element.index):
        sight = await step.look()
        element = sight.again(match.element)
        if element is None:
            message = "The list changed while its boxes were being set."
            raise StepFailure(ErrorKind.NO_EFFECT, message, "Name each box in a step of its own.")
        if "disabled" not in element.flags:
            await bring_element(step, sight, element, replace(search.wish(), anchor=None), on=on)
