"""Dates and times: typed in the field's own format where it takes typing, and picked from its calendar otherwise."""

import re
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from verotui.browser.evaluation import format_date
from verotui.controls import refusals
from verotui.controls.drivers import calendars, typing
from verotui.controls.sight import Search, Sight
from verotui.controls.step import Step
from verotui.language.dates import (
    AmbiguousDate,
    format_from_example,
    format_from_hint,
    parse_date,
    parse_time,
    relative_date,
)
from verotui.language.words import code_words
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import Joined, Value
from verotui.page import kinds
from verotui.page.labels import widget_of
from verotui.page.summary import shown_name
from verotui.selectors.proposals import Wish

NATIVE_FORMATS = {"date": "YYYY-MM-DD", "datetime-local": "YYYY-MM-DD", "month": "YYYY-MM", "time": ""}
DATE_WORDS = frozenset(
    {"date", "datepicker", "calendar", "picker", "dob", "birth", "birthday", "deadline", "due", "day"}
)


def is_date(text: str) -> bool:
    return bool(relative_date(text) or parse_date(text, day_first=True) or parse_date(text, day_first=False))


def wants_a_date(search: Search, text: str) -> bool:
    field = search.element
    if kinds.input_type(field) in NATIVE_FORMATS:
        return True
    if kinds.date_part(field):
        return is_date(text)
    if not is_date(text) or field.tag == "textarea" or "editable" in field.flags:
        return False
    words = {word for outer in list(field.lineage())[:4] for word in kinds.hints(outer)}
    words.update(code_words(f"{shown_name(field, search.sight.snapshot)} {field.attributes.get('placeholder', '')}"))
    words.update(code_words(search.phrase.text))
    return bool(_format_of(search) or words & DATE_WORDS or "readonly" in field.flags or not kinds.takes_text(field))


async def enter(step: Step, search: Search, intent: do.Set) -> None:
    field, text = search.element, intent.value
    if intent.until and (kinds.input_type(field) in NATIVE_FORMATS or field.tag == "select" or kinds.date_part(field)):
        message = f"{refusals.quoted(search.phrase.text)} holds one date, so it takes no range."
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Set the first day in one step, and the last in another.")
    if kinds.input_type(field) in NATIVE_FORMATS:
        await typing.fill(step, search, _for_native(step, field, text))
        return
    if parts := typing.date_parts(search.sight, field):
        await _type_parts(step, search, parts, text)
        return
    pattern = _format_of(search)
    can_type = kinds.takes_text(field) and "readonly" not in field.flags and not intent.until
    # Its calendar knows the format that it does not show, and it would keep any other without complaint.
    is_a_guess = (
        not pattern and "datepicker" in kinds.hints(field) and re.search(r"[a-z]", step.values.text(text), re.I)
    )
    if can_type and not is_a_guess and await _type(step, search, text, pattern):
        return
    if (
        not pattern
        and not intent.until
        and field.tag == "input"
        and re.fullmatch(r"\d\d?[/.-]\d\d?[/.-]\d{4}", written := step.values.text(text))
    ):
        await _pick_as_written(step, search, written)
        return
    days = [day_of(step, one, pattern) for one in (text, intent.until) if one]
    await calendars.pick(step, search, days, relative_date(step.values.text(text)) if len(days) == 1 else None)

    def shown(sight: Sight) -> str:
        now = sight.again(field)
        boxes = [one.value for one in sight.inside(now) if one.value] if now else []
        return (now.value or " - ".join(boxes) or widget_of(sight.snapshot, now).text) if now else ""

    def has_taken(sight: Sight) -> bool:
        texts = [shown(sight), *_values_beside(sight, field)]
        return shows_day(texts[0], days[0]) and any(shows_day(one, days[-1]) for one in texts)

    if not await step.watch(has_taken, wait=False):
        await calendars.apply(step)
    if not await step.watch(has_taken):
        wanted = " to ".join(day.isoformat() for day in days)
        raise refusals.no_effect(refusals.quoted(search.phrase.text), wanted, shown(await step.look()))
    if field.tag == "input" and not relative_date(text.text):
        await step.do(st.VerifyContent(await step.target(search, by_content=False), "value", shown(await step.look())))


def _values_beside(sight: Sight, field: Element) -> list[str]:
    """A range may keep its last day in a box of its own."""
    now = sight.again(field)
    return [one.value for one in sight.elements if one.value and now and one.box.shares_line(now.box)]


async def _type_parts(step: Step, search: Search, parts: list[Element], text: Text) -> None:
    names = [kinds.date_part(part) for part in parts]
    formats = [{"day": "DD", "month": "MM", "year": "YYYY"}[name] for name in names]
    day, relative = day_of(step, text, "/".join(formats)), relative_date(step.values.text(text))
    for part, pattern in zip(parts, formats, strict=True):
        await step.do(st.Pointer(await step.selector(search.sight, part, Wish(by_content=False))))
        await step.do(st.TypeKeys(replace(relative, format=pattern) if relative else format_date(day, pattern)))
    await step.do(st.Press("Tab"))
    # The date is handed over when the focus leaves the control, of which its calendar's button is a part.
    focused = (await step.look()).focused
    if focused and focused.attributes.get("aria-haspopup") == "dialog":
        await step.do(st.Press("Tab"))

    def shown(sight: Sight) -> list[str]:
        return [(sight.again(part) or part).attributes.get("aria-valuenow", "") for part in parts]

    if not await step.watch(lambda sight: shown(sight) == [str(getattr(day, name)) for name in names]):
        raise refusals.no_effect(
            refusals.quoted(search.phrase.text), day.isoformat(), "/".join(shown(await step.look()))
        )


async def _pick_as_written(step: Step, search: Search, written: str) -> None:
    """Which number is the month shows only once a day has been picked, so each order is tried."""
    shown = ""
    days = list(dict.fromkeys(filter(None, (parse_date(written, day_first) for day_first in (False, True)))))
    for day in days:
        with step.aside() as done:
            await calendars.pick(step, search, [day], None)
        await step.performer.settling.settle()
        shown = await step.probe(search.sight, search.element, "valueOf") or ""
        if _numbers(shown) == _numbers(written) or (len(days) == 1 and shows_day(shown, day)):
            step.statements += done
            await step.do(st.VerifyContent(await step.target(search, by_content=False), "value", shown))
            return
    day_of(step, Text(written), None)  # It may have a more telling failure.
    raise refusals.no_effect(refusals.quoted(search.phrase.text), written, shown)


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def day_of(step: Step, text: Text, pattern: str | None) -> date:
    written = step.values.text(text)
    if relative := relative_date(written):
        return date.today() + relativedelta(days=relative.days, months=relative.months)
    try:
        day = parse_date(written, pattern.startswith("D") if pattern and pattern[0] != "Y" else None)
    except AmbiguousDate as error:
        message = f'"{written}" could be day first or month first, and the field does not say which.'
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Spell the month out, as in 3 April 2027.") from error
    if day is None:
        raise StepFailure(ErrorKind.BAD_VALUE, f'"{written}" is not a date.', "Write it as 2027-04-03 or 3 April 2027.")
    return day


def shows_day(shown: str, day: date) -> bool:
    """Whether the text is that day in any format, or a range that begins with it."""
    parts = (shown, *re.split(r"\s+(?:to|-|–|~)\s+|(?<=\d{4})[-–](?=\d\d?[/.])", shown))
    if any(parse_date(part, first) == day for part in parts for first in (True, False)):
        return True
    return (
        re.search(rf"\b0?{day.day}(st|nd|rd|th)?\b", shown) is not None
        and f"{day:%b}" in shown
        and not re.search(r"\d{4}", shown)
    )


def _format_of(search: Search) -> str | None:
    field = search.element
    hints = (
        field.attributes.get("placeholder", ""),
        field.attributes.get("data-date-format", ""),
        field.name,
        field.label,
    )
    caption = search.sight.view.caption(field)
    return (
        format_from_hint(" ".join((*hints, caption.text if caption else "")))
        or format_from_example(field.value)
        or format_from_example(hints[0])
    )


def _formatted(step: Step, text: Text, pattern: str) -> Value:
    if step.values.is_literal(text) and (relative := relative_date(text.text)):
        return replace(relative, format=pattern)
    spelled = format_date(day_of(step, text, pattern), pattern)
    if step.values.is_literal(text) or spelled == step.values.text(text):
        return step.values.spelled(text, spelled)
    message = f"{text.text} holds a date that is not in the field's format, {pattern}."
    raise StepFailure(ErrorKind.BAD_VALUE, message, f"Store it as {spelled}, so that the saved scenario can type it.")


def _for_native(step: Step, field: Element, text: Text) -> Value:
    kind, written = kinds.input_type(field), step.values.text(text)
    if re.fullmatch(r"\d{4}-\d\d(-\d\d(T[\d:]+)?)?|\d\d:\d\d(:\d\d)?|", written):
        return step.values.of(text)
    if kind == "month":
        return _formatted(step, text if is_date(written) else Text(f"1 {written}"), "YYYY-MM")
    if kind == "date":
        # The browser shows such a field month first unless its language says otherwise.
        numeric = re.fullmatch(r"(\d\d?)/(\d\d?)/\d{4}", written)
        return _formatted(step, Text(day_of(step, text, "MM/DD/YYYY").isoformat()) if numeric else text, "YYYY-MM-DD")
    clock = parse_time(written)
    if clock is None:
        raise StepFailure(ErrorKind.BAD_VALUE, f'"{written}" gives no time of day.', "Write it as 14:30 or 2:30 PM.")
    time = clock.isoformat("seconds" if clock.second else "minutes")
    if kind == "time":
        return time
    day = _formatted(
        step, Text(re.sub(r",?( at)? \d\d?(:\d\d)*\s*([ap]\.?m\.?)?$", "", written, flags=re.I)), "YYYY-MM-DD"
    )
    return f"{day}T{time}" if isinstance(day, str) else Joined((day, f"T{time}"))


async def _is_left_open(step: Step, field: Element) -> bool:
    """Tab has gone into its calendar, so what was typed has not been handed over."""
    sight = await step.look()
    now, focused = sight.again(field), sight.focused
    return bool(now and "expanded" in now.flags and focused and any(map(kinds.is_dialog, focused.lineage())))


async def _type(step: Step, search: Search, text: Text, pattern: str | None) -> bool:
    """Whether the field kept the date once it was left."""
    written = step.values.text(text)
    is_numeric = re.fullmatch(r"\d\d?[/.-]\d\d?[/.-]\d+", written)
    is_as_written = not pattern and (is_numeric or not step.values.is_literal(text))
    value = step.values.of(text) if is_as_written else _formatted(step, text, pattern or "YYYY-MM-DD")
    mark = len(step.statements)
    try:
        await typing.fill(step, search, value)
    except StepFailure as failure:
        if failure.error.kind != ErrorKind.NO_EFFECT:
            raise
    await step.do(st.Press("Tab"))
    await step.performer.settling.settle()
    if "collapsed" in search.element.flags and await _is_left_open(step, search.element):
        await step.do(st.Press("Escape"))
    elif not await step.watch(lambda sight: not calendars.is_open_at(sight, search.element), wait=False):
        return False  # The text is only a draft. It stays in the recording, as it may have turned the calendar.
    else:
        shown = await step.probe(search.sight, search.element, "valueOf")
        if shown in (None, step.performer.text(value)) or (
            not is_numeric and shows_day(shown, day_of(step, text, pattern))
        ):
            return True
    del step.statements[mark:]
    return False
