"""Finds a password in a step by the step's own words, for when no field is there to tell."""

import re
from collections.abc import Iterator
from contextlib import suppress

from verotui.english.reader import read, understand
from verotui.model import intents as do
from verotui.model.descriptions import Text
from verotui.model.errors import StepFailure

SECRET_WORDS = re.compile(r"\b(pass(?:word|wd|phrase|code)s?|pwd|pasword|passwrod|secret)\b", re.IGNORECASE)
# As a field's own name may spell it. Too loose for anything but a step's target.
_IN_A_NAME = re.compile(r"\wpass(?:word|wd|phrase)|pass(?:word|wd|phrase)[_\d]|\bthe pass (?:field|box)", re.I)
# In a line that has no reading, whatever stands beside the word may be the password.
BESIDE_THE_WORD = re.compile(
    r"""(?P<before>"[^"]*"|'[^']*'|\S+)(?=\s+(?:in|into|as|for|to|on)\s+(?:\S+\s+){0,3}?["']?pass(?:word|phrase|code))"""
    r"""|pass(?:word|phrase|code)(?:s\b)?+["']?(?:\s+(?:(?:fields?|box(?:es)?|is|of|with|to|as)\b|=))*+"""
    r"""\s*[:=]?\s*(?P<after>"[^"]*"|'[^']*'|[^\s,]+)""",
    re.IGNORECASE,
)
ONE_TIME_CODE = re.compile(
    r"\b(?:(?:the|an?)\s+)?(?:current\s+)?(?:T?OTP|(?:T?OTP|one[- ]time|2FA|MFA|authenticator)\s+code)"
    r"""\s+(?:from|for|of)\s+(?P<seed>\{\{\s*\w+\s*\}\}|"[A-Z2-7 =]{16,}"|[A-Z2-7]{16,}\b=*)""",
    re.IGNORECASE,
)
_GIVING_A_PASSWORD = re.compile(
    r"(\b(with|using|and)( the| my)? pass\w+|\bpass\w+\s*(is|to|as|[:=]))\s*$", re.IGNORECASE
)
IN_AN_ADDRESS = re.compile(r"://[^\s/:@]+:(?P<password>[^\s/@]+)@")
MASK = "••••••"


def secrets_in(line: str) -> list[Text]:
    """Literal values that the step means for a password, in the order in which they stand."""
    found = _found_by(ONE_TIME_CODE, line) + _found_by(IN_AN_ADDRESS, line)
    if SECRET_WORDS.search(line) or re.search(r"\b(log|sign)\w*[ -]?(in|on)\b", line, re.IGNORECASE):
        try:
            understand(line)
            found += _values(read(line), set())
        except StepFailure:
            found += _found_by(BESIDE_THE_WORD, line)
    elif _IN_A_NAME.search(line):
        with suppress(StepFailure):
            found += _values(read(line), set())
    literal = (
        text
        for text in found
        if text.text and text.recalled is None and not re.fullmatch(r"\{\{\s*\w+\s*\}\}", text.text)
    )
    chosen: list[Text] = []
    for text in literal:
        if all(text.span[1] <= other.span[0] or text.span[0] >= other.span[1] for other in chosen):
            chosen.append(text)
    return sorted(chosen, key=lambda text: text.span)


def secrets_in_prose(text: str) -> list[Text]:
    """For words that are no step. In "reset the password and log in", what follows the word is no password."""
    found = []
    for one in _found_by(BESIDE_THE_WORD, text):
        start, end = one.span
        is_given = _GIVING_A_PASSWORD.search(text[:start]) and text[start:end] not in ("and", "from", "reset", "then")
        if (is_given or not text[start:end].rstrip(".").isalpha()) and "{{" not in text[start:end]:
            found.append(one)
    return found


def _found_by(pattern: re.Pattern[str], line: str) -> list[Text]:
    spans = (match.span(match.lastgroup or 0) for match in pattern.finditer(line))
    return [Text(line[start:end].strip("\"'"), span=(start, end)) for start, end in spans]


def mask(line: str) -> str:
    for text in reversed(secrets_in(line)):
        line = line[: text.span[0]] + MASK + line[text.span[1] :]
    return line


def _values(readings: tuple[do.Reading, ...], seen: set[int]) -> Iterator[Text]:
    """The likeliest reading first, and among equals the longest value, so that no part of a password is left."""
    if id(readings) in seen:
        return
    seen.add(id(readings))
    ranked = sorted(
        readings, key=lambda one: (one.cost, -len(one.intent.value.text) if isinstance(one.intent, do.Set) else 0)
    )
    for reading in ranked:
        intent = reading.intent
        if isinstance(intent, do.Conditional):
            yield from _values(intent.then + intent.otherwise, seen)
        elif isinstance(intent, do.Set | do.Holds) and intent.target and _names_a_secret(intent.target.text):
            value = intent.value if isinstance(intent, do.Set) else intent.expected
            is_claim_about_words = isinstance(intent, do.Holds) and intent.extent != "is"
            if (value.quoted or not SECRET_WORDS.fullmatch(value.text.split()[-1])) and not is_claim_about_words:
                yield value
                yield from _values(reading.rest, seen)
                return
    for reading in ranked:
        yield from _values(reading.rest, seen)


def _names_a_secret(target: str) -> bool:
    about_it = re.search(r"\b(error|message|hint|strength|link|button|label)\b", target, re.IGNORECASE)
    holds_more = re.search(r"\b(and|with|into)\b|,", target) or re.search(r"pass\w+ [\"'“‘]", target, re.IGNORECASE)
    return bool(SECRET_WORDS.search(target) or _IN_A_NAME.search(target)) and not about_it and not holds_more
