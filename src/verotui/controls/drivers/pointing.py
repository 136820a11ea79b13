"""Clicks, and choosing something by its own name."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Literal

from verotui.controls import refusals
from verotui.controls.drivers import native_selects, options, toggles
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.purposes import does_nothing, is_pressable, may_do_nothing
from verotui.page.structure import enclosing, host_of, texts_in
from verotui.page.summary import summarise

Gesture = Literal["click", "double", "right", "hover"]
# Narrower than this, a custom select's input is only where the caret blinks.
SLIVER_PIXELS = 24


def plan_click(step: Step, sight: Sight, intent: do.Click) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "click" if intent.gesture == "click" else "any")
    is_hover = intent.gesture == "hover"
    plan = aimed(search, partial(_press, step, search, intent.gesture, intent.times), touches=not is_hover)
    if not is_hover and search.ranking.best and not search.is_close_call and _is_in_vain(search):
        plan = replace(plan, unmet=refusals.does_nothing(search))
    return (intent.gesture == "click" and _in_open_select(step, search)) or plan


def _is_in_vain(search: Search) -> bool:
    return does_nothing(search.element) and not _is_a_way_out(search)


def _is_a_way_out(search: Search) -> bool:
    """ "Click the heading" is how a tester leaves a field. Words that the step calls a heading or a text will do."""
    focused = search.sight.focused
    is_called_so = any(one.kind in ("heading", "text", "header", "page") for one in search.phrase.options)
    return is_called_so and focused is not None and kinds.is_field(focused)


async def _press(step: Step, search: Search, gesture: Gesture, times: int) -> None:
    await click(step, search, gesture, times)
    if gesture != "hover" and may_do_nothing(search.element) and not _is_a_way_out(search):
        await _await_change(step, search, "Name the button or link that does it.")


def _in_open_select(step: Step, on_page: Search) -> Plan | None:
    """A native list that the last step clicked is open, but its options are not on the page."""
    sight, target = on_page.sight, on_page.phrase
    select = sight.view.recent
    if not select or select.role != "combobox" or select is not sight.focused or step.trail.field == select.ref:
        return None
    names = (target.text, *(option.name for option in target.options if not option.relations and not option.verb))
    name = next(
        (one for one in names if options.closest(one, select.options) or options.by_position(one, select.options)), None
    )
    if name is None or any(option.kind in ("button", "link", "tab") for option in target.options):
        return None
    if on_page.score >= STRONG and on_page.element.role in ("button", "link") and on_page.purpose == "click":
        message = f'"{name}" is both an option of the list and a {on_page.element.role}.'
        advice = f'Say which: Select "{name}", or Click the "{name}" {on_page.element.role}.'
        return Plan(on_page.score, unmet=StepFailure(ErrorKind.AMBIGUOUS, message, advice))
    search = sight.among([select], target.text, "open", 1.0)
    choice = do.Set(value=Text(name), manner="choose")

    async def run() -> None:
        step.trail.field = select.ref
        await native_selects.choose(step, search, choice)

    return aimed(search, run)


def plan_pick(step: Step, sight: Sight, intent: do.Pick) -> Plan:
    assert intent.target
    search = step.search(sight, intent.target, "choose")
    # A row's words and its checkbox are no option.
    is_an_option = any(one.kind == "option" for one in intent.target.options)
    is_data = search.ranking.best and enclosing(search.element, "row") and not search.element.label
    weight = float(not (is_an_option and is_data and search.element.role not in ("button", *kinds.OPTION_ROLES)))
    return _in_open_select(step, search) or aimed(search, partial(_pick, step, search), weight)


async def click(step: Step, search: Search, gesture: Gesture = "click", times: int = 1) -> None:
    if gesture != "hover" and _is_in_vain(search):
        raise refusals.does_nothing(search)
    selector = await press_target(step, search)
    if kinds.takes_text(search.element):
        step.trail.field = search.element.ref
    elif search.element.options:
        step.trail.field = 0  # It is open, and has yet to be given a value.
    for _ in range(times):
        await step.do(st.Pointer(selector, gesture))


async def press_target(step: Step, search: Search) -> Selector:
    face = await face_of(step, search.sight, search.element)
    return await step.selector(search.sight, face, search.wish())


async def face_of(step: Step, sight: Sight, element: Element) -> Element:
    """The part of a control that a person would press."""
    if kinds.is_toggle(element) and (element.tag == "input" or {"hidden", "unhittable"} & element.flags):
        return await toggles.face_of(step, sight, element)
    if kinds.is_select(element) and element.tag != "select":
        is_sliver = element.box.width < SLIVER_PIXELS or {"hidden", "faint"} & element.flags
        if is_sliver or not await step.probe(sight, element, "isHittable"):
            widget, outer = widget_of(sight.snapshot, element), element.parent
            # Another part of the same control lies over it.
            is_wrapped = widget is element and outer and outer.box.area < 1.2 * element.box.area
            return _clear_of_buttons(sight, outer if outer and is_wrapped else widget)
        return _clear_of_buttons(sight, element)
    if element.tag in ("text", "tspan") and not await step.probe(sight, element, "isHittable"):
        # Words in a drawing may let the pointer through to the shape that they name.
        groups = (up for up in islice(element.ancestors(), 3) if up.tag == "g" and up.box.area > element.box.area)
        return next(groups, element)
    if element.own_text and not element.box.area and element.parent:
        return element.parent  # It has no box of its own, so its words lie in its parent's.
    if "unhittable" in element.flags and element.parent and not kinds.is_control(element):
        return element.parent
    if {"unhittable", "shadow"} <= element.flags and element.parent and "-" in element.parent.tag:
        return element.parent  # A custom element takes the clicks for the control within it.
    if element.role in ("row", "listitem", "article") and any(map(kinds.is_control, sight.inside(element))):
        # Its middle may be one of its buttons.
        texts = list(texts_in(sight.snapshot, element))
        plain = (
            text
            for text in texts
            if sight.view.owner(text).role in ("", "cell", "gridcell", "heading", "link", "listitem")
        )
        return next(plain, element)
    # The middle of an open branch is one of its children.
    if any(inner.role == element.role for inner in sight.inside(element)) and element.role in kinds.OPTION_ROLES:
        return next(texts_in(sight.snapshot, element), element)
    return host_of(element)


def _clear_of_buttons(sight: Sight, select: Element) -> Element:
    """Its middle may be the cross of a chip."""
    x, y = select.box.x + select.box.width / 2, select.box.y + select.box.height / 2
    crosses = (
        one.box
        for one in sight.inside(select)
        if kinds.is_interactive(one) and kinds.is_icon(one) and one.box.width < SLIVER_PIXELS
    )
    is_hit = any(box.x - 1 <= x <= box.right + 1 and box.y - 1 <= y <= box.bottom + 1 for box in crosses)
    return next(texts_in(sight.snapshot, select), select) if is_hit else select


async def _pick(step: Step, search: Search) -> None:
    sight, element = search.sight, search.element
    row = enclosing(element, "row")
    names_a_row = any(option.kind == "row" for option in search.phrase.options) or not kinds.is_interactive(element)
    boxes = [one for one in sight.inside(row) if one.role in ("checkbox", "radio")] if row and names_a_row else []
    if kinds.is_toggle(element):
        await toggles.bring(step, search, on=True)
    elif len(boxes) == 1:
        await toggles.bring_element(step, sight, boxes[0], search.wish(), on=True)
    elif element.tag == "option" and (holder := enclosing(element, "listbox")):
        selector = await step.selector(sight, holder)
        # "Select Red and Blue" picks twice, and the second must not undo the first.
        is_further = any(isinstance(done, st.Select) and done.target == selector for done in step.statements)
        labels = (*(holder.chosen if is_further and "multiple" in holder.flags else ()), element.text)
        await step.do(st.Select(selector, tuple(step.values.symbols.get(label, label) for label in labels)))
    else:
        await (click if is_pressable(element) else click_to_effect)(step, search)


async def click_to_effect(step: Step, search: Search) -> None:
    """For what may not be meant for pressing at all."""
    await click(step, search)
    await _await_change(step, search, "Name the button or option that chooses it.")


async def _await_change(step: Step, search: Search, advice: str) -> None:
    if not await step.watch(partial(has_changed, search.sight)):
        message = f"Nothing changed on clicking {summarise(search.element, search.sight.snapshot)}."
        raise StepFailure(ErrorKind.NO_EFFECT, message, advice)


def has_changed(before: Sight, now: Sight) -> bool:
    def state(sight: Sight) -> list[object]:
        return [(one.ref, one.own_text, one.value, one.attributes) for one in sight.elements]

    return now.snapshot.url != before.snapshot.url or state(now) != state(before)
