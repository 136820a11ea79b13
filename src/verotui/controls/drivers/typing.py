"""Puts text into a field, an editor or a row of one-character boxes, and reads it back."""

import re
from collections.abc import Sequence
from dataclasses import replace

from verotui.browser.verification import Known
from verotui.controls import refusals
from verotui.controls.drivers.reading_back import is_a_try, lose, note_kept
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.grammar.values import is_amount_in_words
from verotui.language.words import words_of
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.model.text import numbers_in
from verotui.model.values import OneTimeCode, RelativeDate, Value
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.structure import enclosing, form_of, full_text
from verotui.page.summary import shown_name
from verotui.selectors.proposals import Wish

CODE_BOX_PIXELS = 72
IN_PARTS = re.compile(r"\d{2,4}([/.-])\d\d\1\d{2,4}|\d\d(:\d\d){1,2}")


def would_keep_words(field: Element, text: Text) -> bool:
    """A number box that is a text input takes "six hundred" without complaint."""
    is_text = kinds.input_type(field) not in ("number", "password")
    return is_text and kinds.takes_a_number(field) and text.recalled is None and is_amount_in_words(text)


async def enter(step: Step, search: Search, text: Text, *, append: bool = False) -> None:
    sight, field = search.sight, search.element
    if kinds.input_type(field) == "password":
        step.values.keep_secret(text)
    wanted = step.values.text(text)
    if would_keep_words(field, text):
        message = f'The field takes a number, and "{wanted}" is in words.'
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Use plain digits, or quote the words to type them.")
    if "readonly" in field.flags and not await _unlocks(step, search):
        raise refusals.read_only(field, sight)
    if len(wanted) > 1 and len(boxes := code_boxes(sight, field)) > 1:
        await _enter_code(step, sight, boxes, text)
    elif kinds.is_editor_input(field):
        await _enter_in_editor(step, search, text)
    elif append:
        await step.do(st.Pointer(selector := await step.target(search, by_content=False)))
        await step.do(st.Press("ControlOrMeta+End"))
        await step.do(st.TypeKeys(step.values.of(text)))
        if (shown := await _instead(step, search, _entry(selector, step.values.of(text), "ends"))) is not None:
            lose(step, selector, _failure(step, search, field.value + wanted, shown))
    else:
        selector = await step.target(search, by_content=False)
        if failure := await _fill(step, search, selector, step.values.of(text), guards=not is_a_try(step)):
            lose(step, selector, failure)


async def fill(step: Step, search: Search, value: Value) -> None:
    """For a driver that goes on to see for itself what becomes of the value."""
    if failure := await _fill(step, search, await step.target(search, by_content=False), value, guards=False):
        raise failure


async def _fill(step: Step, search: Search, selector: Selector, value: Value, *, guards: bool) -> StepFailure | None:
    sight, field = search.sight, search.element
    wanted = step.performer.text(value)
    if kinds.input_type(field) == "number" and wanted and not re.fullmatch(r"-?\d*\.?\d+(e-?\d+)?", wanted):
        raise StepFailure(
            ErrorKind.BAD_VALUE, f'The field takes a number, and "{wanted}" is none.', "Use plain digits."
        )
    mark = len(step.statements)
    await step.do(filling := st.Fill(selector, value))
    check = _entry(selector, wanted)
    verdict = await step.performer.read_back(check, guards=guards)
    if verdict.holds:
        is_exact = verdict.whole == wanted or kinds.input_type(field) == "password"
        note_kept(step, portable=is_exact and field.tag in ("input", "textarea"))
    elif (filled := await _shown_instead(step, search, check)) is not None:
        # Masks work on keys, not on a whole value put in at once.
        del step.statements[mark:]
        await step.do(st.Clear(selector))
        keys = value
        if IN_PARTS.fullmatch(wanted) and field.value and await step.probe(sight, field, "valueOf") == field.value:
            # It is overwritten part by part, and moves on to the next part by itself.
            await step.do(st.Press("Home"))
            keys = _without_separators(value)
        await step.do(st.TypeKeys(keys))
        shown = await _instead(step, search, _entry(selector, value), guards=guards)
        if shown == filled:
            step.statements[mark:] = [filling]
        return None if shown is None else _failure(step, search, wanted, shown)
    if "keyed" in field.flags or (_filters(search) and not kinds.is_select(field)):
        await step.do(st.Press("End"))  # Some lists filter only when a key comes up.
    return None


def _entry(field: Selector, value: Value, test: st.Extent = "is") -> st.VerifyReading:
    return st.VerifyReading(field, "entry", test, value, portable=False)


async def _instead(step: Step, search: Search, check: st.VerifyReading, *, guards: bool = False) -> str | None:
    """What the field shows in place of the value, if anything. A check that holds is kept for the replay."""
    if not (await step.performer.read_back(check, guards=guards)).holds:
        return await _shown_instead(step, search, check)
    if not is_a_try(step) and not isinstance(check.expected, OneTimeCode):
        step.statements.append(check)
    return None


async def _shown_instead(step: Step, search: Search, check: st.VerifyReading) -> str | None:
    """Asks the element itself, since its selector may not hold for what it has become. It may also have gone."""
    if step.tabs.dialogs.held:
        return None
    verdict = await step.performer.decide(check, known=Known(search.sight.frame_of(search.element), search.element.ref))
    return None if verdict.holds or verdict.is_undecided else verdict.actual[1:-1]


def _failure(step: Step, search: Search, wanted: str, shown: str) -> StepFailure:
    name = shown_name(search.element, search.sight.snapshot)
    return step.performer.effects.failure(f'"{name}"' if name else "The field", wanted, shown)


async def confirm_once_left(step: Step, search: Search, text: Text) -> None:
    """A number box may take a number beyond its limits, and put it back only when it loses the focus."""
    field = search.element
    low, high = kinds.limits_of(field)
    asked = numbers_in(step.values.text(text)) if kinds.takes_a_number(field) else []
    if len(asked) == 1 and ((low is not None and asked[0] < low) or (high is not None and asked[0] > high)):
        await step.do(st.Press("Tab"))


def _without_separators(value: Value) -> Value:
    if isinstance(value, RelativeDate):
        return replace(value, format=re.sub(r"\W", "", value.format))
    return re.sub(r"\D", "", value) if isinstance(value, str) else value


def _filters(search: Search) -> bool:
    """A search box in a form waits to be sent."""
    field = search.element
    names = (field.name, field.attributes.get("placeholder", ""), kinds.input_type(field), search.phrase.text)
    called = words_of(" ".join(names)).keys
    return "filter" in called or bool(enclosing(field, "columnheader")) or ("search" in called and not form_of(field))


async def _unlocks(step: Step, search: Search) -> bool:
    """Some fields are read-only until they are clicked, or until the page has caught up."""
    await step.do(st.Pointer(await step.target(search, by_content=False)))
    return bool(await step.watch(lambda sight: (now := sight.again(search.element)) and "readonly" not in now.flags))


def code_boxes(sight: Sight, field: Element) -> list[Element]:
    """The row of boxes that takes one character each."""

    def is_box(one: Element) -> bool:
        narrow = one.box.width <= CODE_BOX_PIXELS and one.box.width <= 1.6 * one.box.height
        return one.tag == "input" and kinds.takes_text(one) and (one.attributes.get("maxlength") == "1" or narrow)

    for outer in list(field.ancestors())[:3] if is_box(field) else ():
        boxes = [one for one in sight.inside(outer) if is_box(one) and one.box.shares_line(field.box)]
        if len(boxes) > 3:
            return boxes
    return []


def date_parts(sight: Sight, field: Element) -> list[Element]:
    """The day, month and year that the field is one of."""
    for outer in list(field.ancestors())[:3] if kinds.date_part(field) else ():
        if len(parts := [one for one in sight.inside(outer) if kinds.date_part(one)]) == 3:
            return parts
    return []


def are_one_value(sight: Sight, fields: Sequence[Element]) -> bool:
    return set(fields) <= set(code_boxes(sight, fields[0]) or date_parts(sight, fields[0]))


async def _enter_code(step: Step, sight: Sight, boxes: list[Element], text: Text) -> None:
    wanted = step.values.text(text)
    row = next(outer for outer in boxes[0].ancestors() if outer.contains(boxes[-1]))
    selector = await step.selector(sight, row, Wish(by_content=False))
    await step.do(st.Pointer(await step.selector(sight, boxes[0])))
    await step.do(st.TypeKeys(step.values.of(text)))
    shown = await _instead(step, sight.among([row], "the code", "any"), _entry(selector, step.values.of(text)))
    if shown is not None:
        lose(step, selector, step.performer.effects.failure("The code", wanted, shown))


async def _enter_in_editor(step: Step, search: Search, text: Text) -> None:
    """A code editor draws its text itself, and keeps a tiny text area only to receive keys."""
    sight, field = search.sight, search.element
    editor = widget_of(sight.snapshot, field)
    wanted = step.values.text(text)
    await step.do(st.Pointer(await step.selector(sight, editor, search.wish(by_content=False))))
    await step.do(st.Press("ControlOrMeta+a"))
    await step.do(st.Press("Delete"))
    await step.do(st.Fill(await step.target(search, by_content=False), step.values.of(text)))

    def shown(now: Sight) -> str:
        return full_text(now.snapshot, drawn) if (drawn := now.again(editor)) else ""

    last_line = "".join(wanted.strip().rpartition("\n")[2].split())
    if not await step.watch(lambda now: last_line in "".join(shown(now).split())):
        raise refusals.no_effect("the editor", wanted, shown(await step.look()))
