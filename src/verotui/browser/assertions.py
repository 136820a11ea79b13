"""Runs the `VERIFY` statements. Each retries until it holds or the time is up."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from decimal import Decimal
from typing import TYPE_CHECKING

from playwright.async_api import Locator, expect

from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.text import COMPARISONS, find_words, literal_pattern, numbers_in, squeeze

if TYPE_CHECKING:
    from verotui.browser.performer import Performer

POLL_SECONDS = 0.05
# Most dates, and amounts in different units, have an order that their text does not show.
UNORDERED = re.compile(r"\d\d?[/.]\d\d?[/.]\d|\d+,? [A-Za-z]+|[A-Za-z]{3,9}\.? \d\d?, \d")
ADVICE = "If the page is right, change what the step expects."

Assertion = (
    st.VerifyState
    | st.VerifyContent
    | st.VerifyAttribute
    | st.VerifyPage
    | st.VerifyValueWords
    | st.VerifyNumber
    | st.VerifyOrder
    | st.VerifySorted
    | st.VerifyDialog
)
# Whether it holds now, and what is there.
Probe = Callable[[], Awaitable[tuple[bool, str]]]


def mismatch(expected: str, actual: str) -> StepFailure:
    message = f"Expected {expected}, but found {actual}."
    return StepFailure(ErrorKind.ASSERTION, message, ADVICE, expected=expected, actual=actual)


async def verify(performer: "Performer", statement: Assertion, timeout_ms: float) -> None:
    match statement:
        case st.VerifyState() | st.VerifyContent() | st.VerifyAttribute() | st.VerifyPage():
            expected, check = _built_in(performer, statement, timeout_ms)
            try:
                await check
            except AssertionError as error:
                raise mismatch(expected, _actual(str(error))) from error
        case _:
            expected, probe = _own(performer, statement, timeout_ms)
            deadline = time.monotonic() + timeout_ms / 1000
            while not (outcome := await probe())[0]:
                if time.monotonic() > deadline:
                    raise mismatch(expected, outcome[1])
                await asyncio.sleep(POLL_SECONDS)


def _actual(report: str) -> str:
    if several := re.search(r"strict mode violation.*? resolved to (\d+) elements", report, re.DOTALL):
        return f"{several[1]} elements that match the selector"
    if "not found" in report.partition("Call log")[0]:
        return "no such element"
    found = re.search(r"Actual value: (.*?)\s*(?:\nError:|\nCall log:|\Z)", report, re.DOTALL)
    return f'"{squeeze(found[1])[:200]}"' if found else "otherwise"


def _built_in(
    performer: "Performer",
    statement: st.VerifyState | st.VerifyContent | st.VerifyAttribute | st.VerifyPage,
    timeout: float,
) -> tuple[str, Awaitable[None]]:
    if isinstance(statement, st.VerifyPage):
        page = expect(performer.tabs.page)
        check = page.to_have_url if statement.subject == "url" else page.to_have_title
        subject = "the URL" if statement.subject == "url" else "the title"
        if statement.pattern:
            pattern = performer.text(statement.expected, literal_pattern)
            return f'{subject} to match "{pattern}"', check(_compiled(pattern), timeout=timeout)
        text = performer.text(statement.expected)
        whole = performer.absolute(text) if statement.subject == "url" else text
        return f'{subject} to be "{text}"', check(whole, timeout=timeout)

    element = expect(performer.locate(statement.target))
    if isinstance(statement, st.VerifyState):
        method = getattr(element, f"{'not_' if statement.negated else ''}to_be_{statement.state}")
        return f"it {'not ' if statement.negated else ''}to be {statement.state}", method(timeout=timeout)
    text = performer.text(statement.expected)
    if isinstance(statement, st.VerifyAttribute):
        name = performer.text(statement.attribute)
        return f'{name} to be "{text}"', element.to_have_attribute(name, text, timeout=timeout)
    match statement.aspect:
        case "text":
            return f'the text "{text}"', element.to_have_text(text, timeout=timeout)
        case "contains":
            return f'text that contains "{text}"', element.to_contain_text(text, timeout=timeout)
        case "value":
            return f'the value "{text}"', element.to_have_value(text, timeout=timeout)
        case "count":
            return f"a count of {text}", element.to_have_count(int(_number(text)), timeout=timeout)
        case "class":
            pattern = performer.text(statement.expected, literal_pattern)
            return f'a class that matches "{text}"', element.to_have_class(_compiled(pattern), timeout=timeout)


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern.replace("[[]", r"\["))
    except re.error as error:
        message = f'"{pattern}" is not a regular expression: {error}.'
        raise StepFailure(ErrorKind.BAD_VALUE, message, "Put each special character in brackets, as in [?].") from error


def _number(text: str) -> Decimal:
    if len(numbers := numbers_in(text)) != 1:
        raise StepFailure(ErrorKind.BAD_VALUE, f'"{text}" is not one number.', "Compare with a single number.")
    return numbers[0]


def _own(performer: "Performer", statement: Assertion, timeout: float) -> tuple[str, Probe]:
    async def read(locator: Locator, reading: str) -> str:
        if reading == "count":
            return str(await locator.count())
        return await (locator.input_value if reading == "value" else locator.inner_text)(timeout=timeout)

    match statement:
        case st.VerifyDialog(expected):
            text = performer.text(expected)

            async def probe() -> tuple[bool, str]:
                message = performer.tabs.dialogs.latest_message
                return bool(find_words(text, message or "")), "no dialog" if message is None else f'"{message}"'

            return f'a dialog that says "{text}"', probe
        case st.VerifyValueWords(target, expected, negated):
            text = performer.text(expected)

            async def probe() -> tuple[bool, str]:
                value = await read(performer.locate(target), "value")
                return bool(find_words(text, value)) != negated, f'"{value}"'

            return f'a value {"without" if negated else "with"} "{text}"', probe
        case st.VerifyNumber(target, reading, comparison, expected):
            limit = _number(text := performer.text(expected))

            async def probe() -> tuple[bool, str]:
                numbers = numbers_in(shown := await read(performer.locate(target), reading))
                return len(numbers) == 1 and COMPARISONS[comparison](numbers[0], limit), f'"{squeeze(shown)}"'

            return f"a number {comparison} {text}", probe
        case st.VerifyOrder(target, later):

            async def probe() -> tuple[bool, str]:
                first = await performer.locate(target).bounding_box(timeout=timeout)
                second = await performer.locate(later).bounding_box(timeout=timeout)
                if not first or not second:
                    return False, "one of them hidden"
                same_line = abs(first["y"] - second["y"]) < min(first["height"], second["height"]) / 2
                return first["x"] < second["x"] if same_line else first["y"] < second["y"], "the opposite order"

            return "the first to come before the second", probe
        case st.VerifySorted(target, descending):

            async def probe() -> tuple[bool, str]:
                texts = [squeeze(text) for text in await performer.locate(target).all_inner_texts()]
                return is_sorted(texts, descending), ", ".join(texts[:8]) or "nothing"

            return f"{'descending' if descending else 'ascending'} order", probe
    raise TypeError(f"{statement} is no assertion")


def is_sorted(texts: list[str], descending: bool) -> bool:
    """Fewer than two values prove no order."""
    if descending:
        texts = texts[::-1]
    numbers = [numbers_in(text) for text in texts]
    units = {re.sub(r"[^a-z]|s\b", "", text.lower()) for text in texts}
    is_date = any(text.count(".") > 1 for text in texts)
    if len(units) == 1 and not is_date and all(len(found) == 1 for found in numbers):
        return len(texts) > 1 and numbers == sorted(numbers)
    return len(texts) > 1 and not all(map(UNORDERED.match, texts)) and texts == sorted(texts, key=str.casefold)
