"""Finds a secret in a step by the step's own words, for when no field is there to tell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from verotui.language.directives import WITH_DATA, data_in
from verotui.language.grammar.reader import read, understand
from verotui.language.grammar.vocabulary import STATE_WORDS
from verotui.model import intents as do
from verotui.model.descriptions import Text
from verotui.model.errors import StepFailure
from verotui.redaction import PLACEHOLDER, is_ordinary
from verotui.secret_names import KINDS, evident_secrets, secret_kind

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
# However a step about logging in is worded, what ends it with capitals, small letters and digits is the password.
_LIKE_A_PASSWORD = re.compile(
    r"(?i:\b(?:credentials|(?:log|sign)[ -]?in as) \S+.*?|\bpassword\b.* with)[ (/:]+[\"']?"
    r"(?P<value>(?=\S*[A-Z])(?=\S*[a-z])(?=\S*\d)(?!\S*(?:@\w+\.|/))[^\s\"')]{8,}?)[\"')]*\.?$"
)
_AFTER_A_NAME = re.compile(r"(?i)\b(?:logged|signed) in as \S+ / (?P<value>[^\s\")]+)")
IN_AN_ADDRESS = re.compile(r"://[^\s/:@]+:(?P<password>[^\s/@]+)@")
MASK = "••••••"
_ANY_KIND = re.compile(KINDS.replace(" ?", "[ _-]?"), re.IGNORECASE)
# Whatever the sentence does with it, what looks like a PIN or a key and stands beside that word is one.
_KEY = r"(?=[\w.~+/=-]*\d)(?=[\w.~+/=-]*[a-z])[\w.~+/=-]{7,}[\w=]"
_BESIDE_A_KIND = re.compile(
    rf"""(?:(?<=.)\b(?P<pin>pin)(?: code| number)?|\b(?P<kind>{_ANY_KIND.pattern}))(?: is| of| with| to)?[ :=]+["']?"""
    rf"(?P<value>(?(pin)\d{{4,8}}\b|{_KEY}(?![^\s\"',.;])))",
    re.IGNORECASE,
)
_BEFORE_A_KIND = re.compile(
    r"""(?P<value>"[^"]+"|'[^']+'|\S*\d\S*)\s+(?:in|into|as|for|to)\s+(?:\S+\s+){0,3}?["']?"""
    rf"(?P<kind>{_ANY_KIND.pattern})\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Secret(Text):
    kind: str = "password"
    """What to name its variable after."""


def secrets_in(line: str) -> list[Text]:
    """Literal values that the step means for a password, a PIN, a key or a token, in the order in which they stand."""
    if WITH_DATA in line:
        return list(_in_test_data(line))
    found = _found_by(ONE_TIME_CODE, line) + _found_by(_AFTER_A_NAME, line)
    if SECRET_WORDS.search(line) or re.search(r"\b(log|sign)\w*[ -]?(in|on)\b", line, re.IGNORECASE):
        try:
            understand(line)
            found += _values(read(line), set())
        except StepFailure:
            found += _found_by(BESIDE_THE_WORD, line)
    elif _IN_A_NAME.search(line):
        with suppress(StepFailure):
            found += _values(read(line), set())
    if not found and not PLACEHOLDER.search(line):
        found += _found_by(_LIKE_A_PASSWORD, line)
    found += (Secret(line[start:end], span=(start, end), kind=kind) for start, end, kind in evident_secrets(line))
    found += _other_kinds(line) if _ANY_KIND.search(line) else ()
    literal = (text for text in found if text.text and text.recalled is None and not PLACEHOLDER.search(text.text))
    chosen: list[Text] = []
    for text in (one for one in literal if one.quoted or one.text.strip("()[].,;")):
        if all(text.span[1] <= other.span[0] or text.span[0] >= other.span[1] for other in chosen):
            chosen.append(text)
    return sorted(chosen, key=lambda text: text.span)


def _in_test_data(line: str) -> Iterator[Text]:
    """A value with no name of its own is what its step speaks of."""
    step, _, _ = line.partition(WITH_DATA)
    yield from secrets_in(step)
    for name, value in data_in(line):
        kind = (
            secret_kind(name)
            if name
            else "password"
            * bool(SECRET_WORDS.search(step) or re.search(r"(?i)\b((log|sign) ?in|credentials)\b", step))
        )
        secret = value[1:-1].rpartition(" / ")[2]
        if kind and secret and not PLACEHOLDER.search(secret):
            start = line.rindex(secret)
            yield Secret(secret, True, (start, start + len(secret)), kind=kind)


def values_given(line: str) -> list[tuple[str, Text]]:
    """The words for a field and the value to type into it, in every reading. The likeliest come first."""
    return [
        (intent.target.text, intent.value)
        for intent in _intents(line)
        if isinstance(intent, do.Set) and intent.target and intent.manner in ("type", "set", "append")
    ]


def _intents(line: str) -> list[do.Intent]:
    intents: list[do.Intent] = []
    seen: set[int] = set()
    with suppress(StepFailure):
        waiting = [read(line)]
        for readings in waiting:
            for reading in sorted(readings, key=lambda one: one.cost) if id(readings) not in seen else ():
                intents.append(intent := reading.intent)
                waiting += [
                    reading.rest,
                    *((intent.then, intent.otherwise) if isinstance(intent, do.Conditional) else ()),
                ]
            seen.add(id(readings))
    return intents


def _other_kinds(line: str) -> Iterator[Secret]:
    """A plain word may describe the value instead of being it, so that is left until the step has run."""
    claimed = [(one.target.text, one.expected) for one in _intents(line) if isinstance(one, do.Holds) and one.target]
    claimed = [(target, value) for target, value in claimed if not is_ordinary(value.text) and " " not in value.text]
    claimed = [(target, value) for target, value in claimed if not is_a_state(value)]
    for target, value in (*values_given(line), *claimed):
        is_one_word = re.fullmatch(r"\S+|[\d ]+", value.text) and not is_ordinary(value.text)
        is_literal = value.recalled is None and (value.quoted or is_one_word)
        if is_literal and (kind := secret_kind(target)) and not re.search(r"\b(and|with|into)\b|,", target):
            yield Secret(value.text, value.quoted, value.span, kind=kind)
    patterns = [_BESIDE_A_KIND]
    try:
        understand(line)
    except StepFailure:
        patterns.append(_BEFORE_A_KIND)
    for found in (found for pattern in patterns for found in pattern.finditer(line)):
        yield Secret(found["value"].strip("\"'"), span=found.span("value"), kind=found["kind"] or "pin")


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
            is_claim_about_words = isinstance(intent, do.Holds) and (
                intent.extent != "is"
                or is_a_state(value)
                or (" " in value.text and value.text.islower() and not value.quoted)
            )
            if (value.quoted or not SECRET_WORDS.fullmatch(value.text.split()[-1])) and not is_claim_about_words:
                yield value
                yield from _values(reading.rest, seen)
                return
    for reading in ranked:
        yield from _values(reading.rest, seen)


def is_a_state(expected: Text) -> bool:
    """ "The password is empty" tells of the field, and gives no password."""
    return not expected.quoted and re.split(r"[,.;](?: |$)", expected.text)[0] in STATE_WORDS


def _names_a_secret(target: str) -> bool:
    about_it = re.search(r"\b(error|message|hint|strength|link|button|label)\b", target, re.IGNORECASE)
    holds_more = re.search(r"\b(and|with|into)\b|,", target) or re.search(r"pass\w+ [\"'“‘]", target, re.IGNORECASE)
    return bool(SECRET_WORDS.search(target) or _IN_A_NAME.search(target)) and not about_it and not holds_more
