"""Gives a control a value, by handing it to the driver that the control needs."""

import re
from dataclasses import replace
from functools import partial

from verotui.controls import refusals
from verotui.controls.drivers import (
    choosing,
    dates,
    forms,
    native_selects,
    options,
    parts,
    sliders,
    tags,
    toggles,
    typing,
)
from verotui.controls.plans import IMPLIED, Plan, aimed, best_of
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.language.grammar.vocabulary import KIND_WORDS
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Phrase, Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.results import Purpose
from verotui.model.text import numbers_in, squeeze
from verotui.page import kinds
from verotui.page.summary import shown_name

# A button that opens a list is a less likely meaning of "set" than a field or a group of radio buttons.
BY_ITS_OPENER = 0.9
# "Edit from the menu", where there are many, more likely means the menu that is open.
UNNAMED_AND_MANY = 0.8
# Still a plan, so that the step can say what is wrong with the value.
NOT_A_NUMBER = 0.66


def plan_set(step: Step, sight: Sight, intent: do.Set) -> Plan:
    if intent.target is None:
        return _plan_unnamed(step, sight, intent)
    purpose: Purpose = "type" if intent.manner in ("type", "append", "search") else "set"
    search = step.search(sight, intent.target, "open" if intent.manner == "choose" else purpose)
    plan = _weighed(step, search, intent)
    if intent.manner in ("set", "add") and plan.score < STRONG:
        opener = step.search(sight, intent.target, "open")
        # The scorer may know a list by its looks.
        is_chosen = intent.target.clause is not None and intent.target.clause.act == "choose"
        if opener.ranking.best and (is_chosen or options.opens_a_list(opener.element)):
            plan = best_of(plan, aimed(opener, partial(give, step, opener, intent), BY_ITS_OPENER))
    if not plan.score and intent.manner == "type" and all(one.kind in ("dialog", "") for one in intent.target.options):
        inner = step.search(sight, Phrase.named("", "field").within("in", intent.target), purpose)
        is_in_a_dialog = inner.ranking.best and any(map(kinds.is_dialog, inner.element.ancestors()))
        plan = (
            _weighed(step, inner, intent) if is_in_a_dialog and any(one.kind for one in intent.target.options) else plan
        )
    is_field = search.score >= STRONG and kinds.is_field(search.element)
    return plan if is_field else parts.plan_taught(step, sight, intent) or plan


def _weighed(step: Step, search: Search, intent: do.Set) -> Plan:
    """The value has its say too: a checkbox cannot be given a name, nor a slider a word."""
    wanted = step.values.text(intent.value)
    suits = partial(_suitability, intent, wanted)
    if search.is_close_call:
        rivals = search.ranking.rivals
        top = max(suits(match.element) for match in rivals)
        fitting = [match for match in rivals if suits(match.element) == top]
        if len(fitting) == 1 or (intent.until and all(match.element.role == "slider" for match in fitting)):
            search.picked = fitting[0]
        elif twin := sliders.typed_twin(search.sight, [match.element for match in rivals]):
            search.picked = next(match for match in rivals if match.element is twin)
        elif typing.are_one_value(search.sight, [match.element for match in rivals]):
            search.picked = min(rivals, key=lambda match: match.element.index)
    weight = suits(search.element) if search.ranking.best else 0
    if search.is_close_call and all(match.element.role in kinds.CELL_ROLES for match in rivals):
        weight *= UNNAMED_AND_MANY  # A whole column takes no value.
    plan = aimed(search, partial(give, step, search, intent), weight)
    if search.ranking.best and search.phrase.text.removeprefix("the ") in KIND_WORDS:
        # "The list" may be the one that the last typing is about to open.
        typed_in = search.sight.focused
        is_elsewhere = typed_in is not None and kinds.is_select(typed_in) and typed_in is not search.element
        plan = replace(plan, score=plan.score * (UNNAMED_AND_MANY if search.is_close_call else 1), patient=is_elsewhere)
    is_secret = any(kinds.input_type(match.element) == "password" for match in search.ranking.rivals)
    return replace(plan, secret=intent.value) if is_secret else plan


def _suitability(intent: do.Set, wanted: str, element: Element) -> float:
    if intent.filters and any(up.tag in ("header", "nav") or up.role == "banner" for up in element.ancestors()):
        return 0.0
    if kinds.is_toggle(element):
        return float(wanted.lower() in toggles.STATES)
    if sliders.is_slider(element):
        return float(len(numbers_in(wanted)) == 1)
    if kinds.input_type(element) == "number" and re.search(r"[a-df-z]", wanted):
        return NOT_A_NUMBER
    if typing.would_keep_words(element, intent.value) and not dates.is_date(wanted):
        return NOT_A_NUMBER
    if intent.until:
        return float(dates.is_date(wanted))
    if element.tag == "select":
        return (
            1.0
            if options.closest(wanted, element.options)
            or intent.value.items
            or options.by_position(wanted, element.options)
            else 0.85
        )
    if intent.manner == "type" and "readonly" in element.flags and not kinds.takes_text(element):
        return 0.9
    if intent.manner in ("add", "remove") and not kinds.is_select(element):
        return 0.9
    return 1.0


def _plan_unnamed(step: Step, sight: Sight, intent: do.Set) -> Plan:
    wanted = step.values.text(intent.value)
    if intent.manner == "remove":
        return tags.plan_remove_anywhere(step, sight, intent.value)
    if intent.manner == "choose":
        lists = [one for one in sight.elements if one.options and "hidden" not in one.flags]
        fields = [one for one in lists if options.closest(wanted, one.options) and "covered" not in one.flags]
        search = sight.among(fields, f'a list with "{intent.value.text}"', "open", 0.93)
        return aimed(search, partial(give, step, search, intent)) if fields else Plan(0)
    fields = [one for one in sight.elements if kinds.takes_text(one) and not {"hidden", "covered"} & one.flags]
    fields = [one for one in fields if one is sight.focused] or fields
    # "Enter password" names a field and gives no value.
    if not intent.value.quoted and step.search(sight, Phrase.named(wanted), "type").score >= STRONG:
        failure = StepFailure(ErrorKind.NOT_UNDERSTOOD, "The step gives no value.", f'Say: Type "..." into {wanted}.')
        return Plan(0, unmet=failure)
    search = sight.among(fields, "the field to type into", "type", IMPLIED)
    return _weighed(step, search, intent) if fields else Plan(0)


async def give(step: Step, search: Search, intent: do.Set) -> None:
    field, text = search.element, intent.value
    step.trail.field = field.ref
    if intent.manner == "shift":
        await give(step, search, replace(intent, value=_shifted(search, text), manner="set"))
        if kinds.takes_text(field):
            await step.do(st.Press("Tab"))  # Its arrows would have handed the value over at once.
    elif field.role in kinds.CELL_ROLES:
        await _edit_cell(step, search, intent)
    elif kinds.is_toggle(field):
        await toggles.bring(step, search, on=toggles.STATES.get(step.values.text(text).lower(), True))
    elif sliders.is_slider(field):
        await sliders.slide(step, search, intent)
    elif intent.until:
        await dates.enter(step, search, intent)
    elif kinds.is_file_input(field):
        await forms.upload(step, search, text)
    elif field.tag == "select":
        await native_selects.choose(step, search, intent)
    elif dates.wants_a_date(search, step.values.text(text)):
        await dates.enter(step, search, intent)
    elif intent.manner == "remove":
        await tags.remove(step, search, text)
    elif intent.manner == "search":
        await forms.search_for(step, search, text)
    elif _needs_choosing(field, intent):
        await choosing.choose(step, search, intent)
    elif intent.manner == "add" and field.tag != "textarea":
        await tags.add(step, search, text)
    else:
        await typing.enter(step, search, text, append=intent.manner in ("append", "add"))
        if intent.manner == "set":
            await typing.confirm_once_left(step, search, text)


def _shifted(search: Search, amount: Text) -> Text:
    field = search.element
    held = numbers_in(field.value or field.attributes.get("aria-valuenow") or field.text)
    if len(held) != 1:
        message = f"{refusals.quoted(search.phrase.text)} holds no number to start from."
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Set it to the value itself.")
    return Text(f"{(held[0] + int(amount.text)).normalize():f}")


def _needs_choosing(field: Element, intent: do.Set) -> bool:
    if not kinds.takes_text(field):
        return True
    if "readonly" in field.flags:
        return kinds.is_select(field) or intent.manner == "choose" or options.opens_a_list(field)
    if "list" in field.attributes or field.role == "spinbutton" or kinds.input_type(field) in ("color", "password"):
        return False
    return intent.manner == "choose" or (intent.manner in ("set", "add") and kinds.is_select(field))


async def _edit_cell(step: Step, search: Search, intent: do.Set) -> None:
    sight, cell = search.sight, search.element
    inner = [one for one in sight.inside(cell) if kinds.is_field(one) and "hidden" not in one.flags]
    if len(inner) == 1:
        await give(step, sight.among(inner, search.phrase.text, "set"), intent)
        return
    selector = await step.target(search, by_content=False)
    await step.do(st.Pointer(selector, "double"))
    editor = await step.watch(_editor, wait=False)
    if editor is None:
        raise refusals.read_only(cell, sight)
    wanted = step.values.text(intent.value)
    # A plain input may have opened a list of what the cell can hold.
    listed = options.offered(editor.sight, editor.element, sight.seen) if editor.element.tag == "input" else []
    if option := options.named(editor.sight, wanted, listed):
        await step.do(st.Pointer(await step.selector(editor.sight, option[0])))
    else:
        await give(step, editor, intent)
    if (await step.look()).again(editor.element):
        await step.do(st.Press("Enter"))
    entry = st.VerifyReading(selector, "entry", "is", wanted)
    await step.performer.read_back(entry)  # The page may yet take the value back.
    if not (verdict := await step.performer.decide(entry, step.settings.timeout)).holds:
        raise refusals.no_effect("the cell", wanted, verdict.whole or "")
    shown = squeeze(verdict.whole or wanted)
    await step.do(st.VerifyContent(selector, "contains", step.values.spelled(intent.value, shown)))


def _editor(sight: Sight) -> Search | None:
    fields = [
        one for one in sight.elements if kinds.is_field(one) and (one in sight.view.fresh or one is sight.focused)
    ]
    fields = [one for one in fields if "focused" in one.flags] or fields
    return sight.among(fields[:1], "the cell's editor", "set") if fields else None


def plan_empty(step: Step, sight: Sight, intent: do.Empty) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "set")
    return aimed(search, partial(_empty, step, search))


async def _empty(step: Step, search: Search) -> None:
    sight, field = search.sight, search.element
    step.trail.field = field.ref
    if kinds.is_toggle(field):
        await toggles.bring(step, search, on=False)
    elif field.tag == "select":
        await native_selects.empty(step, search)
    elif kinds.is_select(field) and "list" not in field.attributes:
        await tags.empty(step, search)
    elif not kinds.takes_text(field) or "readonly" in field.flags:
        raise refusals.read_only(field, sight)
    else:
        await step.do(st.Clear(selector := await step.target(search, by_content=False)))
        if (await step.performer.read_back(emptied := st.VerifyState(selector, "empty"))).holds:
            step.statements.append(emptied)
            return
        left = await step.probe(sight, field, "valueOf") or ""
        if left == field.value and any(map(str.isalnum, left)):
            raise refusals.no_effect(refusals.quoted(shown_name(field, sight.snapshot)), "", left)
