"""Sliders: a native one takes its value, and any other is stepped there with the arrow keys, or dragged."""

from collections.abc import Sequence
from decimal import Decimal

from verotui.browser.settling import PROMPT
from verotui.controls import refusals
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import Selector
from verotui.model.text import numbers_in
from verotui.page import kinds
from verotui.selectors.proposals import Wish

MOST_PRESSES = 1000
READOUT_PIXELS = 120
TRACK_PIXELS = 40


def is_slider(element: Element) -> bool:
    return element.role == "slider" or (not kinds.is_field(element) and "slider" in kinds.hints(element))


def position_of(sight: Sight, slider: Element) -> Decimal | None:
    """From the slider itself or, if it tells nothing, from the number that stands nearest to its track."""
    told = slider.value or slider.attributes.get("aria-valuenow")
    if not told and slider.parent:
        track = slider.parent.box
        near = [one for one in sight.elements if len(one.own_text) < 12 and numbers_in(one.own_text)]
        readout = min(near, key=lambda one: one.box.gap(track), default=None)
        told = readout.own_text if readout and readout.box.gap(track) < READOUT_PIXELS else ""
    return next(iter(numbers_in(told or "")), None)


def typed_twin(sight: Sight, fields: Sequence[Element]) -> Element | None:
    """The box that stands beside a slider and shows the same value."""
    if len(fields) != 2 or sum(map(is_slider, fields)) != 1:
        return None
    box, slider = sorted(fields, key=is_slider)
    is_twin = box.box.shares_line(slider.box) and numbers_in(box.value) == [position_of(sight, slider)]
    return box if is_twin else None


async def slide(step: Step, search: Search, intent: do.Set) -> None:
    sight, slider = search.sight, search.element
    if not intent.until:
        await _move(step, sight, slider, intent.value, search.wish(by_content=False))
        return
    groups = ([one for one in sight.inside(outer) if one.role == "slider"] for outer in slider.ancestors())
    pair = next((group for group in groups if len(group) > 1), [])
    if len(pair) != 2:
        raise StepFailure(ErrorKind.BAD_VALUE, "This slider has one handle, so it takes no range.", "Give one value.")
    # Each starts from its own end of the track, so that it never crosses the other.
    moves = list(zip(pair, (intent.value, intent.until), ("Home", "End"), strict=True))
    # Neither handle can pass the other.
    if numbers_in(step.values.text(intent.value))[0] > (position_of(sight, pair[1]) or 0):
        moves.reverse()
    for handle, text, end in moves:
        sight = await step.look(PROMPT)
        await _move(step, sight, sight.again(handle) or handle, text, Wish(by_content=False), end)


def _spelled(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _track_of(handle: Element) -> Element:
    return next((up for up in handle.ancestors() if up.box.width > max(3 * handle.box.width, TRACK_PIXELS)), handle)


async def _drag(step: Step, slider: Element, selector: Selector, share: float) -> None:
    """For a handle that takes no focus, and so no keys. `share` is how far along its track it belongs."""
    sight = await step.look()
    handle = sight.again(slider)
    if handle is None or "focused" in handle.flags or handle.frame:
        return
    track = _track_of(handle).box
    body = next(up.box for up in handle.lineage() if up.tag in ("body", "html"))
    middle = handle.box.y + handle.box.height / 2 if handle.box.area else track.y + track.height / 2
    spot = (track.x + share * track.width + 0.5 - body.x, middle - body.y)
    await step.do(st.Drag(selector, (round(spot[0]), round(spot[1]))))


async def _move(step: Step, sight: Sight, slider: Element, text: Text, wish: Wish, end: str = "Home") -> None:
    wanted = numbers_in(step.values.text(text))[0]
    low, high = kinds.limits_of(slider)
    if low is not None and high is not None and not low <= wanted <= high:
        message = f"The slider goes from {_spelled(low)} to {_spelled(high)}, so it cannot be {_spelled(wanted)}."
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Give a value within that range.")
    selector = await step.selector(sight, slider, wish)

    async def position() -> Decimal | None:
        now = await step.look(PROMPT)
        return position_of(now, one) if (one := now.again(slider)) else None

    # An input of no height cannot be filled, but its label gives it the keys.
    label = None if slider.box.area else next((one for one in sight.elements if one.controls == slider.ref), None)
    is_only_told = slider.tag == "input" and not label and "readonly" in slider.flags
    if is_only_told:  # It only tells screen readers where the handle is, so the track is pressed.
        track = next((up for up in _track_of(slider).lineage() if up.box.height), slider)
        selector = await step.selector(sight, track, Wish(by_content=False))
    elif slider.tag == "input" and not label:
        await step.do(st.Fill(selector, step.values.spelled(text, _spelled(wanted))))
        # A control that wraps its input away may hand the value over only when a key has moved it.
        if slider.parent and "hidden" in slider.parent.flags:
            is_least = wanted == (low or 0)
            for key in ("ArrowLeft", "ArrowRight")[:: -1 if is_least else 1]:
                await step.do(st.Press(key))
    else:
        await step.do(st.Pointer(await step.selector(sight, label) if label else selector))
        await step.do(st.Press(end))
        start = await position()
        if start is not None and start != wanted:
            key = "ArrowRight" if wanted > start else "ArrowLeft"
            await step.do(st.Press(key))
            stride = abs((await position() or Decimal(0)) - start)
            if 1 < (presses := round(abs(wanted - start) / stride) if stride else 0) <= MOST_PRESSES:
                await step.do(st.Repeat(presses - 1, (st.Press(key),)))
    reached = await position()
    if reached != wanted and (slider.tag != "input" or is_only_told) and low is not None and high is not None:
        await _drag(step, slider, selector, float((wanted - low) / (high - low)))
        reached = await position()
    if reached != wanted:
        raise refusals.no_effect("the slider", _spelled(wanted), "" if reached is None else _spelled(reached))
    if (slider.tag != "input" or is_only_told) and "aria-valuenow" in slider.attributes:
        sight = await step.look(PROMPT)
        slider = sight.again(slider) or slider
        if is_only_told or "aria-label" in str(selector):  # That may spell the value out.
            selector = await step.selector(sight, slider, Wish(by_content=False))
        told = slider.attributes["aria-valuenow"]
        await step.do(st.VerifyAttribute(selector, "aria-valuenow", step.values.spelled(text, told)))
