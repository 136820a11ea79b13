"""Dates and times as people spell them."""

import re
from datetime import date, datetime, time

from dateutil import parser

from verotui.language.grammar.vocabulary import CARDINALS
from verotui.model.values import RelativeDate

NAMED_DAYS = {"today": 0, "tomorrow": 1, "yesterday": -1, "the day after tomorrow": 2, "next week": 7, "last week": -7}
UNIT_DAYS = {"day": 1, "week": 7}
UNIT_MONTHS = {"month": 1, "year": 12}
NUMERIC = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d{2})")
FORMAT_HINT = re.compile(r"\b(?:d{1,2}|m{1,3}|y{4})([/. -])(?:d{1,2}|m{1,3})\1(?:y{4}|y{2}|d{1,2})\b", re.IGNORECASE)


class AmbiguousDate(ValueError):
    """03/04/2027, with nothing to say which number is the month."""


def relative_date(text: str) -> RelativeDate | None:
    text = re.sub(r"'s date$", "", text.lower().replace("’", "'"))
    if text in NAMED_DAYS:
        return RelativeDate(NAMED_DAYS[text])
    found = re.fullmatch(r"(in )?(\w+) (day|week|month|year)s?( from now| from today| ago)?", text)
    if not found or bool(found[1]) == bool(found[4]):
        return None
    amount = "1" if found[2] == "a" else str(CARDINALS.index(found[2])) if found[2] in CARDINALS else found[2]
    if not amount.isdecimal() or len(amount) > 3:
        return None
    count = int(amount) * (-1 if found[4] == " ago" else 1)
    return RelativeDate(count * UNIT_DAYS.get(found[3], 0), count * UNIT_MONTHS.get(found[3], 0))


def parse_date(text: str, day_first: bool | None = None) -> date | None:
    """None unless the text gives day, month and year. Raises `AmbiguousDate` if it needs `day_first` and has none."""
    text = re.sub(r"^(on )?(the )?", "", text.strip())
    if numeric := NUMERIC.fullmatch(text):
        first, second = int(numeric[1]), int(numeric[2])
        if day_first is None and first != second and max(first, second) <= 12:
            raise AmbiguousDate(text)
    elif not re.search(r"\d{4}", text) or text.isdecimal() or len(text) > 60:
        return None
    try:
        # Parsing against two defaults shows whether any part was missing.
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(numeric and day_first), ignoretz=True).date()
            for default in (datetime(2001, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError):
        return None
    return one if one == other else None


def names_a_day(text: str) -> bool:
    """With or without its year."""
    return bool(relative_date(text) or parse_date(text, day_first=True) or parse_date(f"{text} 2004", day_first=True))


def parse_time(text: str) -> time | None:
    text = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}.get(text.lower(), text)
    found = re.search(r"(?<![\d/.-])(\d{1,2})(?::(\d\d)(?::(\d\d))?\s*([ap]\.?m\.?)?|\s*([ap]\.?m\.?))$", text, re.I)
    if not found:
        return None
    hour, half = int(found[1]), (found[4] or found[5] or "").lower()[:1]
    try:
        return time(hour % 12 + 12 * (half == "p") if half else hour, int(found[2] or 0), int(found[3] or 0))
    except ValueError:
        return None


def format_from_hint(text: str) -> str | None:
    """The format that a label or placeholder such as "dd/mm/yyyy" asks for."""
    found = FORMAT_HINT.search(text)
    return found[0].upper() if found else None


def format_from_example(text: str) -> str | None:
    """The format of a date that a field already holds, if it leaves no doubt."""
    if found := re.fullmatch(r"\d{4}([/.-])\d\d\1\d\d", text):
        return found[1].join(("YYYY", "MM", "DD"))
    if (found := NUMERIC.fullmatch(text)) and max(int(found[1]), int(found[2])) > 12:
        order = ("DD", "MM") if int(found[1]) > 12 else ("MM", "DD")
        return text[len(found[1])].join((*order, "Y" * len(found[3])))
    if re.fullmatch(r"[A-Z][a-z]+ \d{1,2}, \d{4}|\d{1,2} [A-Z][a-z]+ \d{4}", text):
        shape = re.sub(
            r"\b\d{1,2}\b", "D", re.sub(r"[A-Z][a-z]+", lambda month: "MMMM" if len(month[0]) > 3 else "MMM", text)
        )
        return re.sub(r"\d{4}", "YYYY", shape)
    return None
