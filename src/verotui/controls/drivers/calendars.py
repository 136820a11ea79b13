"""Picks days from a calendar: finds which month it shows, turns its pages, and clicks the day."""

import calendar
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from verotui.controls import refusals
from verotui.controls.drivers import pointing
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.dates import format_from_example, parse_date
from verotui.language.words import code_words
from verotui.model import statements as st
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import RelativeDate
from verotui.page import kinds
from verotui.page.structure import common_ancestor
from verotui.selectors.proposals import Wish

MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}
MOST_TURNS = 150
POPUP_PIXELS = 24
# A saved scenario that is run years later has more pages to turn.
SPARE_TURNS = 60
DATE_ATTRIBUTES = ("aria-label", "title", "data-date", "data-day", "data-value")
FORWARD, BACKWARD = frozenset({"next", "right", "forward"}), frozenset({"prev", "previous", "left", "back"})


@dataclass(frozen=True)
class Sheet:
    """The first month that a calendar shows."""

    sight: Sight
    month: date
    days: dict[int, Element]
    frame: Element
    """The smallest element that holds the days and their heading."""

    def months_to(self, day: date) -> int:
        return (day.year - self.month.year) * 12 + day.month - self.month.month


async def pick(step: Step, search: Search, days: Sequence[date], relative: RelativeDate | None) -> None:
    sheet = await _open(step, search)
    for day in days:
        sheet = await _jump(step, sheet, day)
        with step.aside() as turns:
            sheet = await _turn(step, sheet, day)
        cell = sheet.days.get(day.day)
        if cell is None or any(map(kinds.is_called_disabled, list(cell.lineage())[:3])):
            raise StepFailure(
                ErrorKind.DISABLED, f"The calendar does not allow {day:%-d %B %Y}.", "Choose another day."
            )
        label = _dated(cell)
        if label and relative and (pattern := format_from_example(label[1])):
            step.values.symbols[label[1]] = replace(relative, format=pattern)
        selector = await step.selector(sheet.sight, label[0] if label else cell, Wish(by_content=not label))
        if label and len(set(turns)) == 1 and label[1] in str(selector) + "".join(step.values.symbols):
            # Where the calendar opens depends on the day of the run.
            turns = [
                st.Repeat(len(turns) + SPARE_TURNS, (st.If(st.VerifyState(selector, "visible", True), (turns[0],)),))
            ]
        step.statements += turns
        await step.do(st.Pointer(selector))
        sheet = read_sheet(await step.look()) or sheet


async def apply(step: Step) -> None:
    """Some calendars hand the day over only on OK."""
    sight = await step.look()
    if sheet := read_sheet(sight):
        holder = next((outer for outer in sheet.frame.lineage() if "floating" in outer.flags), sheet.frame)
        for one in sight.inside(holder):
            if one.role == "button" and one.text.lower() in ("ok", "apply", "done", "confirm", "select"):
                await step.do(st.Pointer(await step.selector(sight, one)))
                return


def read_sheet(sight: Sight) -> Sheet | None:
    numbered = [
        one
        for one in sight.elements
        if one.own_text.isdecimal()
        and len(one.own_text) <= 2
        and not {"hidden", "faint", "clipped", "covered"} & one.flags
    ]
    runs = [_run_from(numbered, place) for place, one in enumerate(numbered) if int(one.own_text) == 1]
    runs = [run for run in runs if len(run) >= 28]
    floating = [run for run in runs if any("floating" in outer.flags for outer in run[0].ancestors())]
    for run in floating or runs:
        grid = common_ancestor(run[0], run[-1])
        for frame in list(grid.lineage())[:7]:
            if month := _month_in(sight, frame, run[0]):
                days = {int(cell.own_text): sight.view.owner(cell) for cell in run}
                return Sheet(sight, month, days, frame)
    return None


def is_open_at(sight: Sight, field: Element) -> bool:
    """Whether a calendar has popped up just above or below the field."""
    now, sheet = sight.again(field), read_sheet(sight)
    popup = next((outer for outer in sheet.frame.lineage() if "floating" in outer.flags), None) if sheet else None
    if not now or not popup or popup.contains(now):
        return False
    gap = max(popup.box.y - now.box.bottom, now.box.y - popup.box.bottom)
    return -4 <= gap <= POPUP_PIXELS and popup.box.shares_column(now.box)


def _run_from(numbered: list[Element], start: int) -> list[Element]:
    run = [numbered[start]]
    for one in numbered[start + 1 : start + 31]:
        if int(one.own_text) != len(run) + 1:
            break
        run.append(one)
    return run


def _month_in(sight: Sight, frame: Element, first_day: Element) -> date | None:
    heading = [
        one
        for one in sight.inside(frame)
        if (one.index < first_day.index and not one.own_text.isdecimal()) or len(one.own_text) == 4
    ]
    words = re.findall(
        r"[^\W\d]+|\d+", " ".join(one.own_text or one.value for one in heading if "faint" not in one.flags).lower()
    )
    month = next((MONTHS[word] for word in words if word in MONTHS), None)
    year = next((int(word) for word in words if len(word) == 4 and word.isdecimal()), None)
    if not month or not year:
        return None
    label = _dated(first_day)
    return (parse_date(label[1], True) if label else None) or date(year, month, 1)


def _dated(cell: Element) -> tuple[Element, str] | None:
    """The cell or its wrapper, if it spells its whole date."""
    for outer in list(cell.lineage())[:3]:
        for attribute in DATE_ATTRIBUTES:
            text = outer.attributes.get(attribute, "")
            if not re.match(r"\d\d?[/.-]", text) and parse_date(text, True):
                return outer, text
    return None


async def _open(step: Step, search: Search) -> Sheet:
    sight, field = search.sight, search.element
    boxes = [one for one in sight.inside(field) if kinds.takes_text(one) and "hidden" not in one.flags]
    # The middle of a range may be the box of its last day.
    face = boxes[0] if len(boxes) == 2 else await pointing.face_of(step, sight, field)
    await step.do(st.Pointer(await step.selector(sight, face, search.wish(by_content=False))))
    sheet = await step.watch(read_sheet, wait=False)
    beside = [
        one
        for one in sight.elements
        if kinds.is_icon(one) and one.box.gap(field.box) < 100 and one.box.shares_line(field.box)
    ]
    if sheet is None and (
        icons := [one for one in beside if {"calendar", "date"} & {*code_words(f"{one.icon} {one.name}")}]
    ):
        await step.do(st.Pointer(await step.selector(sight, sight.view.owner(icons[0]))))
        sheet = await step.watch(read_sheet, wait=False)
    if sheet is None and "readonly" in field.flags:
        raise refusals.read_only(field, sight)
    if sheet is None:
        message = f"{refusals.quoted(search.phrase.text)} did not take the date, and opened no calendar."
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Write the date in the field's own format.")
    return sheet


async def _jump(step: Step, sheet: Sheet, day: date) -> Sheet:
    """Uses the heading's own fields for the year and the month, where it has them."""
    for wanted, is_for in ((str(day.year), str.isdecimal), ("", lambda text: text.lower() in MONTHS)):
        fields = [
            one for one in sheet.sight.inside(sheet.frame) if one.tag in ("select", "input") and is_for(one.value)
        ]
        fields = [
            one for one in fields if not {"disabled", "readonly"} & one.flags and (not wanted or len(one.value) == 4)
        ]
        if not fields:
            continue
        selector = await step.selector(sheet.sight, fields[0], Wish(by_content=False))
        if fields[0].tag == "input":
            await step.do(st.Fill(selector, wanted))
            await step.do(st.Press("Enter"))
        elif option := next(
            (
                one
                for one in fields[0].options
                if one == wanted or (not wanted and MONTHS.get(one.lower()) == day.month)
            ),
            None,
        ):
            await step.do(st.Select(selector, (option,)))
        sheet = read_sheet(await step.look()) or sheet
    return sheet


async def _turn(step: Step, sheet: Sheet, day: date) -> Sheet:
    seen = set()
    for _ in range(MOST_TURNS):
        months = sheet.months_to(day)
        arrows = _arrows(sheet, forward=months > 0)
        if not months or not arrows or sheet.month in seen:
            break
        seen.add(sheet.month)
        # Of two arrows on one side, the outer one turns a year.
        arrow = arrows[-1] if abs(months) >= 12 else arrows[0]
        await step.do(st.Pointer(await step.selector(sheet.sight, arrow)))

        def turned(sight: Sight, before: date = sheet.month) -> Sheet | None:
            return now if (now := read_sheet(sight)) and now.month != before else None

        if not (following := await step.watch(turned, wait=False)):
            break
        sheet = following
    if sheet.months_to(day):
        message = f"The calendar would not go to {day:%B %Y}: it shows {sheet.month:%B %Y}."
        raise StepFailure(ErrorKind.NO_EFFECT, message, "Check that the field allows that date.")
    return sheet


def _arrows(sheet: Sheet, *, forward: bool) -> list[Element]:
    """Those that turn the page one way, the innermost first."""
    top = min(cell.box.y for cell in sheet.days.values())
    for holder in list(sheet.frame.lineage())[:4]:
        middle = holder.box.x + holder.box.width / 2
        buttons = [
            one
            for one in sheet.sight.inside(holder)
            if kinds.is_interactive(one)
            and not any(map(kinds.is_field, (one, *sheet.sight.inside(one))))
            and one.box.bottom <= top
            and "disabled" not in one.flags
        ]
        signs = FORWARD if forward else BACKWARD
        named = [
            one
            for one in buttons
            if signs.intersection((*code_words(f"{one.name} {one.icon} {one.text}"), *kinds.hints(one)))
        ]
        drawn = [
            one for one in buttons if kinds.is_icon(one) and one.box.height > 14 and (one.box.x > middle) == forward
        ]
        if arrows := named or drawn:
            sizes = Counter(one.box.y for one in arrows)
            return sorted(
                (one for one in arrows if sizes[one.box.y] == max(sizes.values())),
                key=lambda one: one.box.x * (1 if forward else -1),
            )
    return []
