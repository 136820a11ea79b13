"""Fields that hold several values as chips: adding one, removing one, and emptying a custom select."""

import re
from contextlib import suppress
from functools import partial

from verotui.browser.settling import THOROUGH
from verotui.controls import refusals
from verotui.controls.drivers import options, pointing
from verotui.controls.drivers.choosing import Chooser, showing_choice, shown_choices
from verotui.controls.drivers.reading_back import keep_if_true
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.language.words import code_words
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.structure import texts_in
from verotui.page.texts import showing
from verotui.selectors.proposals import Wish

REMOVING = frozenset({"remove", "delete", "close", "clear", "cancel", "times", "x", "cross", "deselect", "dismiss"})
COUNTED = re.compile(r"\d+ (\w+ ){0,3}selected", re.IGNORECASE)
CHIP_PIXELS = 24
CHIPS_BELOW_PIXELS = 120
CROSSES = frozenset("×✕✖✗⨯xX")


async def add(step: Step, search: Search, value: Text) -> None:
    for text in value.items or (value,):
        wanted = step.values.text(text)
        sight = await step.look()
        field = sight.again(search.element) or search.element
        if "hidden" in field.flags:
            await step.do(
                st.Pointer(await step.selector(sight, widget_of(sight.snapshot, field), Wish(by_content=False)))
            )
            await step.do(st.TypeKeys(step.values.of(text)))
        else:
            await step.do(st.Fill(await step.selector(sight, field, Wish(by_content=False)), step.values.of(text)))
        await step.do(st.Press("Enter"))

        if not await step.watch(partial(_has_added, field=field, wanted=wanted, before=sight)):
            message = f'"{wanted}" was typed into {refusals.quoted(search.phrase.text)}, but Enter did not add it.'
            raise StepFailure(ErrorKind.NO_EFFECT, message, "Type it in one step, and click the button that adds it.")
        if now := (sight := await step.look()).again(field):
            with suppress(StepFailure):
                holder = await step.selector(sight, _holder_of(sight, now), Wish(by_content=False))
                chip = st.VerifyReading(holder, "choice", "is", step.values.of(text), any_case=True, portable=False)
                if not await keep_if_true(step, chip):
                    # The page lists it outside the field.
                    await keep_if_true(step, st.VerifyShown("item", step.values.of(text), any_case=True))


def _has_added(sight: Sight, field: Element, wanted: str, before: Sight) -> bool:
    """Words that stood elsewhere already prove nothing, nor those in a sentence or a list of suggestions."""
    typed = sight.again(field)
    if typed and typed.value.strip() == wanted:
        return False

    def places(look: Sight) -> list[Element]:
        box = look.again(field)
        return [
            hit
            for hit in showing(look.snapshot, wanted, any_case=True)
            if options.likeness(wanted, hit.own_text.strip("".join(CROSSES - {"x", "X"}) + " "))
            and not (box and (box.contains(hit) or _floats_apart(hit, box)))
        ]

    found, holder = places(sight), _holder_of(sight, typed) if typed else None
    return len(found) > len(places(before)) or any(holder is None or holder.contains(hit) for hit in found)


def _floats_apart(text: Element, field: Element) -> bool:
    layers = (outer for outer in text.lineage() if "floating" in outer.flags and not outer.contains(field))
    return any(not layer.box.shares_line(field.box) for layer in layers)


def _holder_of(sight: Sight, field: Element) -> Element:
    """The field and what is drawn around it alone, such as chips on the lines below."""
    holder = widget = widget_of(sight.snapshot, field)
    for outer in widget.ancestors():
        is_far = outer.box.bottom - widget.box.bottom > CHIPS_BELOW_PIXELS or widget.box.y - outer.box.y > CHIP_PIXELS
        if is_far or any(kinds.is_field(one) and not widget.contains(one) for one in sight.inside(outer)):
            break
        holder = outer
    return holder


def _chip(sight: Sight, field: Element, wanted: str) -> tuple[Element, Element] | None:
    """The words of a value that the field holds, and what they stand in."""
    if shown := showing_choice(sight, field, wanted):
        return shown, widget_of(sight.snapshot, field)
    holder = _holder_of(sight, field)
    named = (one for one in texts_in(sight.snapshot, holder) if options.likeness(wanted, one.own_text))
    return next(((one, holder) for one in named if _cross_of(sight, one, holder)), None)


def chips_of(sight: Sight, field: Element) -> list[Element]:
    """The values that stand in the field's own box, beside what is being typed."""
    holder = _holder_of(sight, field)
    beside = (one for one in texts_in(sight.snapshot, holder) if one.box.shares_line(field.box))
    return [
        one
        for one in beside
        if not (_removes(one) or kinds.is_label(one) or one.contains(field))
        and (cross := _cross_of(sight, one, holder))
        and one.box.gap(cross.box) < CHIP_PIXELS
    ]


async def remove(step: Step, search: Search, value: Text) -> None:
    sight, field = search.sight, search.element
    texts = (value,) if _chip(sight, field, step.values.text(value)) else value.items or (value,)
    for text in texts:
        wanted = step.values.text(text)
        field = sight.again(field) or field
        if not (found := _chip(sight, field, wanted)):
            if any(COUNTED.fullmatch(one.value or one.own_text) for one in shown_choices(sight, field)):
                await _untick_unlisted(step, search, wanted)
                continue
            raise refusals.no_option(wanted, search.phrase.text, [one.own_text for one in shown_choices(sight, field)])
        chip, widget = found
        holder = await step.selector(sight, widget, Wish(by_content=False))
        if cross := _cross_of(sight, chip, widget):
            await step.do(st.Pointer(await step.selector(sight, cross, Wish(anchor=chip, by_content=False))))
        else:
            await _untick(step, search, wanted)

        def is_gone(now: Sight, wanted: str = wanted, field: Element = field) -> bool:
            return not (one := now.again(field)) or not _chip(now, one, wanted)

        if not await step.watch(is_gone):
            raise _still_there(wanted)
        gone = symbolic(chip.own_text, step.values.symbols)
        await step.do(st.VerifyReading(holder, "choice", "is", gone, negated=True, portable=False))
        sight = await step.look()


def plan_remove_anywhere(step: Step, sight: Sight, value: Text) -> Plan:
    """For a chip that the step names without its field."""
    wanted = step.values.text(value)
    texts = [
        one for one in sight.elements if one.own_text and options.likeness(wanted, one.own_text) >= options.SAME_WORDS
    ]
    crosses = {one: cross for one in texts if (cross := _cross_of(sight, one, sight.elements[0]))}
    search = sight.among(
        (one for one, cross in crosses.items() if one.box.gap(cross.box) < CHIP_PIXELS), wanted, "click", 1.0
    )

    async def run() -> None:
        chip = search.element
        await step.do(st.Pointer(await step.selector(sight, crosses[chip], Wish(anchor=chip, by_content=False))))
        if not await step.watch(
            lambda now: not (left := now.again(chip)) or left.own_text != chip.own_text or "faint" in left.flags
        ):
            raise _still_there(wanted)

    return aimed(search, run)


def _still_there(wanted: str) -> StepFailure:
    return StepFailure(ErrorKind.NO_EFFECT, f'"{wanted}" is still there.', "Click what removes it.")


async def empty(step: Step, search: Search) -> None:
    sight, field = search.sight, search.element
    widget = widget_of(sight.snapshot, field)
    before = {one.own_text or one.value for one in shown_choices(sight, field)} - {search.element.label}

    def left(now: Sight) -> set[str]:
        shown = shown_choices(now, one) if (one := now.again(field)) else []
        return before & {text.own_text or text.value for text in shown if not kinds.is_label(text)}

    if field.value and kinds.takes_text(field) and "readonly" not in field.flags:
        await step.do(st.Clear(await step.target(search, by_content=False)))
        await step.do(st.Press("Tab"))
    if before and (not field.value or not await step.watch(lambda now: not left(now), wait=False)):
        # The button that clears it often shows only under the pointer.
        face = field if "boxed" in field.flags else widget
        await step.do(st.Pointer(await step.selector(sight, face, Wish(by_content=False)), "hover"))
        sight = await step.look()
        crosses = [one for one in sight.inside(sight.again(widget) or widget) if _removes(one)]
        if not crosses:
            message = f"I see no way to clear {refusals.quoted(search.phrase.text)}."
            raise StepFailure(ErrorKind.NOT_FOUND, message, "Select its empty option, or remove each value.")
        await step.do(st.Pointer(await step.selector(sight, sight.view.owner(crosses[-1]))))
    if not await step.watch(lambda now: not left(now)):
        raise refusals.no_effect(refusals.quoted(search.phrase.text), "", ", ".join(left(await step.look())))


def _removes(element: Element) -> bool:
    words = {*code_words(element.name), *code_words(element.icon), *kinds.hints(element)}
    is_wordless = len(element.text) < 2 or (kinds.is_icon(element) and kinds.is_control(element))
    is_small = 0 < element.box.width < 48 and is_wordless and not kinds.is_field(element)
    return is_small and (element.text in CROSSES or not REMOVING.isdisjoint(words))


def _cross_of(sight: Sight, text: Element, widget: Element) -> Element | None:
    for chip in text.lineage():
        words = [one for one in texts_in(sight.snapshot, chip) if one.own_text not in CROSSES and not _removes(one)]
        if chip is widget or len(words) > 1:
            return None
        if cross := next(filter(_removes, sight.inside(chip)), None):
            return cross
    return None


async def _untick(step: Step, search: Search, wanted: str) -> None:
    await Chooser(step, search).open()
    await _click_option(step, search, wanted)
    await step.do(st.Press("Escape"))


async def _untick_unlisted(step: Step, search: Search, wanted: str) -> None:
    """Its face does not name its values, so the option itself must show the change."""

    def is_ticked(sight: Sight) -> bool:
        return any(options.is_ticked(sight, one) for one in _option(sight, search, wanted))

    await Chooser(step, search).open()
    if not is_ticked(await step.look(THOROUGH)):
        await step.do(st.Press("Escape"))
        message = f'"{wanted}" is not chosen in {refusals.quoted(search.phrase.text)}.'
        raise StepFailure(ErrorKind.NOT_FOUND, message, "Name one of its chosen values.")
    await _click_option(step, search, wanted)
    if not await step.watch(lambda now: not is_ticked(now)):
        raise _still_there(wanted)
    await step.do(st.Press("Escape"))


async def _click_option(step: Step, search: Search, wanted: str) -> None:
    sight = await step.look(THOROUGH)
    for option in _option(sight, search, wanted):
        await pointing.click(step, sight.among([option], wanted, "choose"))


def _option(sight: Sight, search: Search, wanted: str) -> list[Element]:
    return options.named(sight, wanted, options.offered(sight, search.element, search.sight.seen))[:1]
