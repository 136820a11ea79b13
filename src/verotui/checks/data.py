"""Turns a `VERIFY` statement into the data that the evaluator decides.

A check has a subject, which Playwright finds, and these parts:

    find      a kind of thing to look for in the subject, `within` it, under it or in each of its elements
    state     a state of the subject, or else
    read      what is read of it: text, value, count, url and so on
    test      how that is compared with `expected`
    negated, caseless, partial, eventually, label, attribute
"""

from collections.abc import Callable
from dataclasses import dataclass

from verotui.model import statements as st
from verotui.model.selectors import By, Nth, Selector, Target
from verotui.model.values import Value

_EXACT_TESTS = {"text": "equals", "contains": "includes", "value": "equals", "count": "equals"}


@dataclass(frozen=True)
class CheckData:
    subject: Target | None
    """None for the page."""
    parts: dict[str, Value]
    """Each is True, or a value that becomes text when the check runs."""
    other: Target | None = None
    """The second subject of an order or an overlap."""
    follows_frame: bool = False
    """Whether "the page" is the frame of a `SWITCH TO FRAME`."""

    @property
    def is_pattern(self) -> bool:
        """What is looked up for `expected` must then be escaped."""
        return self.parts.get("test") == "matches"


def _parts(**parts: Value) -> dict[str, Value]:
    return {name: value for name, value in parts.items() if value is not None and value is not False}


def _expecting(expected: Value, **parts: Value) -> dict[str, Value]:
    """Vero's FALSE and NULL are expected as their words, and must not be taken for flags."""
    is_word = expected is None or isinstance(expected, bool)
    return _parts(**parts) | {
        "expected": ("null" if expected is None else str(expected).lower()) if is_word else expected
    }


def describe(check: st.Check, selector_of: Callable[[Target], Target] = lambda target: target) -> CheckData:
    """`selector_of` gives the selector of a page's field."""
    match check:
        case st.VerifyState(target, "visible" | "hidden" as state, negated):
            is_absent = negated != (state == "hidden")
            if (words := _words_of(selector_of(target))) is not None:
                flags = _parts(negated=is_absent, eventually=is_absent)
                parts = _expecting(words, find="words", caseless=True, partial=True) | flags
                return CheckData(None, parts, follows_frame=isinstance(target, Selector))
            return CheckData(target, _parts(state="visible", negated=is_absent))
        case st.VerifyState(target, state, negated):
            return CheckData(target, _parts(state=state, negated=negated))
        case st.VerifyContent(target, "class", expected):
            return CheckData(target, _expecting(expected, read="attribute", attribute="class", test="matches"))
        case st.VerifyContent(target, aspect, expected):
            read = "text" if aspect == "contains" else aspect
            return CheckData(target, _expecting(expected, read=read, test=_EXACT_TESTS[aspect]))
        case st.VerifyAttribute(target, attribute, expected):
            return CheckData(target, _expecting(expected, read="attribute", attribute=attribute, test="equals"))
        case st.VerifyPage(subject, expected, pattern):
            return CheckData(None, _expecting(expected, read=subject, test="matches" if pattern else "equals"))
        case st.VerifyReading(subject, read, test, expected, negated, any_case, label):
            parts = _expecting(expected, read=read, test=test, negated=negated, caseless=any_case, label=label)
            return CheckData(subject, parts)
        case st.VerifyShown():
            parts = _parts(find=check.kind, test=None if check.test == "shows" else check.test, expected=check.words)
            parts |= _parts(within=check.within if check.target else None, caseless=check.any_case)
            parts |= _parts(negated=check.negated, eventually=check.eventually)
            return CheckData(check.target, parts, follows_frame=True)
        case st.VerifyColumn(target, header):
            return CheckData(target, _expecting(header, read="column"))
        case st.VerifyOrder(target, later, stacked):
            return CheckData(target, {"test": "above" if stacked else "before"}, later)
        case st.VerifyOverlap(target, place):
            return CheckData(target, {"test": "on"}, place)
        case st.VerifySorted(target, descending):
            return CheckData(target, {"test": "descending" if descending else "ascending"})
        case st.VerifyDialog(expected, whole):
            return CheckData(None, _expecting(expected, read="dialog", test="is" if whole else "shows"))
    raise TypeError(f"{check} is not about the page")


def _words_of(target: Target) -> Value:
    """`TEXT "…"` is visible if a person can read it anywhere, however often it stands in the page."""
    is_text = isinstance(target, Selector) and target.by is By.TEXT and target.modifiers in ((), (Nth(0),))
    return target.value if isinstance(target, Selector) and is_text else None
