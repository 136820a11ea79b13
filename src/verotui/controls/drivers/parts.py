"""A control of no known kind, such as a row of faces or of swatches. Someone must say which part gives the value."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from verotui.browser.dialogs import DialogOpened
from verotui.browser.settling import THOROUGH
from verotui.controls import finder, refusals
from verotui.controls.drivers import pointing
from verotui.controls.plans import Plan, aimed
from verotui.controls.sight import MOST_CANDIDATES, Search, Sight
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG
from verotui.healing.fingerprints import refind
from verotui.model import intents as do
from verotui.model.elements import Element, Snapshot
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.colours import colour_name
from verotui.page.summary import shown_name

# How far above its caption the control's outline may be.
LEVELS = 3
CONFIDENCE = 0.5


def plan_taught(step: Step, sight: Sight, intent: do.Set) -> Plan | None:
    """The part that a tester once chose for this value."""
    wording = _wording(step, intent)
    known = step.guide.recall(wording, "click", sight.snapshot.url) if wording else None
    if not (known and (part := refind(known, sight.snapshot))):
        return None
    search = sight.among([part], wording, "click", 1.0)
    return aimed(search, partial(_press, step, search))


async def ask_for_part(step: Step, readings: Sequence[do.Reading], failure: StepFailure) -> do.Reading:
    """For a step that no driver could do. Raises its `failure` again unless it names such a control."""
    has_listed_options = bool(step.searches and step.searches[-1].ranking.rivals and failure.error.candidates)
    settings = [one for one in readings if isinstance(one.intent, do.Set) and _wording(step, one.intent)]
    if failure.error.kind is not ErrorKind.NOT_FOUND or has_listed_options or not settings:
        raise failure
    try:
        sight = await step.look(THOROUGH)
    except DialogOpened:
        raise failure from None
    for reading in settings:
        intent = reading.intent
        assert isinstance(intent, do.Set) and intent.target
        # By its words alone: the scorer would find the control, and not its caption.
        caption = step.search(sight, replace(intent.target, clause=None), "any")
        if caption.score < STRONG or caption.is_close_call or not (parts := _parts_by(sight, caption.element)):
            continue
        search = sight.among(parts, _wording(step, intent), "click", CONFIDENCE)
        search.describe = partial(_described, parts)
        if not await finder.settle_close_call(step, search):
            raise refusals.unknown_control(search, intent.target.text, intent.value.text)
        finder.note(step, search)
        await _press(step, search)
        return reading
    raise failure


def _wording(step: Step, intent: do.Set) -> str:
    """Empty for a variable's value: a click on one part would stand for every data row."""
    is_plain = intent.manner in ("set", "choose") and step.values.is_literal(intent.value) and not intent.until
    return f"{intent.target.text}: {intent.value.text}" if intent.target and is_plain else ""


def _parts_by(sight: Sight, caption: Element) -> list[Element]:
    """Things that can be pressed, all alike, with nothing else that takes input beside the caption."""
    for holder in islice(caption.lineage(), LEVELS + 1):
        inside = [one for one in sight.inside(holder) if not caption.contains(one) and not one.contains(caption)]
        if any(map(kinds.is_field, inside)):
            return []
        pressable = [one for one in inside if kinds.is_interactive(one) and not {"hidden", "covered"} & one.flags]
        parts = [one for one in pressable if not any(other is not one and one.contains(other) for other in pressable)]
        if len(parts) == 1 and not kinds.is_control(parts[0]):
            parts = parts[0].children  # One handler for all of them.
        if pressable:
            are_alike = len({(one.tag, one.depth) for one in parts}) == 1 and not any(p.role == "link" for p in parts)
            return parts if are_alike and 1 < len(parts) <= MOST_CANDIDATES else []
    return []


def _described(parts: list[Element], part: Element, snapshot: Snapshot) -> str:
    name = shown_name(part, snapshot)
    looks = [f'"{name}"'] if name else [colour_name(part.colour)]
    return ", ".join([f"part {parts.index(part) + 1} of {len(parts)}", *filter(None, looks)])


async def _press(step: Step, search: Search) -> None:
    with suppress(DialogOpened):  # That is an effect too.
        await pointing.click_to_effect(step, search)
    step.warnings.append("This control's value cannot be read back. Add a step that verifies what it leads to.")
