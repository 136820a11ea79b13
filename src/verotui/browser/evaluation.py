"""Turns a statement's values and selectors into text and Playwright locators, at the moment it runs."""

import calendar
import re
import time
from collections.abc import Callable
from datetime import date
from typing import Any, cast

from dateutil.relativedelta import relativedelta
from playwright.async_api import FrameLocator, Locator, Page

from verotui.browser.totp import one_time_code
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.selectors import By, Has, Nth, Selector, WithText
from verotui.model.values import Constant, Environment, Joined, OneTimeCode, RelativeDate, Value, Variable

DATE_TOKEN = re.compile(r"YYYY|YY|MMMM|MMM|MM|M|DD|D")
# A code that is typed and then read back must not change in between.
SAME_CODE_SECONDS = 3


def format_date(day: date, pattern: str) -> str:
    month = calendar.month_name[day.month]
    parts = {
        "YYYY": f"{day.year:04}",
        "YY": f"{day.year % 100:02}",
        "MMMM": month,
        "MMM": month[:3],
        "MM": f"{day.month:02}",
        "M": str(day.month),
        "DD": f"{day.day:02}",
        "D": str(day.day),
    }
    return DATE_TOKEN.sub(lambda token: parts[token[0]], pattern)


def as_text(value: object) -> str:
    """As JavaScript would print it, since Vero's values are JavaScript's."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return "null" if value is None else str(value)


def _in_css_string(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ")


class Evaluator:
    def __init__(self, look_up: Callable[[str], str | None]) -> None:
        self.locals: dict[str, object] = {}
        self._look_up = look_up
        self._code_time = 0.0

    def value(self, value: Value) -> object:
        match value:
            case Environment(name):
                if (found := self._look_up(name)) is None:
                    advice = f"Set {name} in the environment, in .env or in the workspace's secrets.env."
                    raise StepFailure(ErrorKind.MISSING_VARIABLE, f"{{{{{name}}}}} has no value.", advice)
                return found
            case Variable(name):
                if name not in self.locals:
                    raise StepFailure(ErrorKind.MISSING_VARIABLE, f'Nothing is stored as "{name}".', "Store it first.")
                return self.locals[name]
            case Joined():
                return self.text(value)
            case RelativeDate(days, months, pattern):
                return format_date(date.today() + relativedelta(days=days, months=months), pattern)
            case OneTimeCode(seed):
                if time.time() - self._code_time > SAME_CODE_SECONDS:
                    self._code_time = time.time()
                return one_time_code(self.text(seed), self._code_time)
            case Constant():
                raise TypeError("A page's constant is resolved before its statement runs.")
        return value

    def text(self, value: Value, escape: Callable[[str], str] = str) -> str:
        """`escape` makes the looked-up parts of joined text safe for a selector or a pattern."""
        if isinstance(value, Joined):
            return "".join(part if isinstance(part, str) else escape(self.text(part)) for part in value.parts)
        return as_text(self.value(value))

    def locate_in(self, root: Page | FrameLocator, selector: Selector) -> Locator:
        locator = self._base(root, selector)
        for modifier in selector.modifiers:
            match modifier:
                case Nth(index):
                    locator = locator.nth(index)
                case WithText(text, negated=False):
                    locator = locator.filter(has_text=self.text(text))
                case WithText(text):
                    locator = locator.filter(has_not_text=self.text(text))
                case Has(inner, negated=False):
                    locator = locator.filter(has=self.locate_in(root, inner))
                case Has(inner):
                    locator = locator.filter(has_not=self.locate_in(root, inner))
        return locator

    def _base(self, root: Page | FrameLocator, selector: Selector) -> Locator:
        if selector.by in (By.CSS, By.XPATH):
            return root.locator(self.text(selector.value, _in_css_string))
        text = self.text(selector.value)
        match selector.by:
            case By.ROLE if selector.name is None:
                return root.get_by_role(cast(Any, text))
            case By.ROLE:
                return root.get_by_role(cast(Any, text), name=self.text(selector.name), exact=True)
            case By.LABEL:
                return root.get_by_label(text)
            case By.PLACEHOLDER:
                return root.get_by_placeholder(text)
            case By.TEXT:
                return root.get_by_text(text)
            case By.ALT:
                return root.get_by_alt_text(text)
            case By.TITLE:
                return root.get_by_title(text)
            case By.TESTID:
                return root.get_by_test_id(text)
        return root.get_by_role(cast(Any, selector.by.lower()), name=text)
