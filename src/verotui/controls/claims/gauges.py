"""Progress bars and drawn sliders, whose value is an attribute and may be spoken of as a share of their range."""

from decimal import ROUND_HALF_UP, Decimal, InvalidOperation

from verotui.controls.step import Step
from verotui.matching.strategies import quote
from verotui.model import statements as st
from verotui.model.descriptions import Text
from verotui.model.elements import Element
from verotui.model.selectors import Selector


def _attributes(bar: Element) -> tuple[str, str, str]:
    """Those of its value, its start and its end."""
    is_native = bar.tag == "progress" and "aria-valuenow" not in bar.attributes
    return ("value", "min", "max") if is_native else ("aria-valuenow", "aria-valuemin", "aria-valuemax")


def _usual_end(bar: Element) -> str:
    return "1" if _attributes(bar)[0] == "value" else "100"


def readings_of(bar: Element) -> tuple[str, ...]:
    """Its percentage to one decimal, and its own number. Nothing for a bar that only says that it is busy."""
    now, start, end = _attributes(bar)
    told = bar.attributes.get(now, "")
    try:
        low, high = Decimal(bar.attributes.get(start, "0")), Decimal(bar.attributes.get(end, _usual_end(bar)))
        share = (100 * (Decimal(told) - low) / (high - low)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    except (InvalidOperation, ZeroDivisionError):
        return ()
    return f"{share.normalize():f}%", told


def _share(bar: Element) -> str:
    """XPath for the same percentage."""
    now, start, end = _attributes(bar)
    done, whole = f"@{now}", f"@{end}" if end in bar.attributes else _usual_end(bar)
    if bar.attributes.get(start, "0") != "0":
        done, whole = f"({done} - @{start})", f"({whole} - @{start})"
    return f"round(1000 * {done} div {whole}) div 10"


def _test(number: str, operator: str, wanted: str) -> str:
    """What is wanted stays whole and in quotes, so that a variable can take its place."""
    return f'{number} {operator} translate({quote(wanted)}, "% ", "")'


def position_is(
    step: Step, bar: Element, selector: Selector, chain: str, text: Text, *, as_share: bool
) -> list[st.Statement]:
    now, wanted = _attributes(bar)[0], step.values.text(text)
    if not as_share:
        return [st.VerifyAttribute(selector, now, step.values.spelled(text, bar.attributes.get(now, "")))]
    return [
        st.VerifyContent(step.css(f"{chain} >> xpath=self::*[{_test(_share(bar), '=', wanted)}]", wanted), "count", 1)
    ]


def position_is_not(step: Step, bar: Element, chain: str, wanted: str) -> list[st.Statement]:
    """It must tell some position: a slider that only has a number beside it would pass for ever."""
    now = f"@{_attributes(bar)[0]}"
    numbers = [_share(bar)] if bar.role == "progressbar" else []
    numbers += [] if numbers and wanted.endswith("%") else [f"number({now})"]
    tests = " and ".join((now, *(_test(number, "!=", wanted) for number in numbers)))
    return [st.VerifyContent(step.css(f"{chain} >> xpath=self::*[{tests}]", f"not {wanted}"), "count", 1)]
