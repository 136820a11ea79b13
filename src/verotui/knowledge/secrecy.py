"""Keeps passwords and keys that a requirement spells out away from the index, the screen and prompts."""

import re
from collections.abc import Callable

from verotui.knowledge.criteria import QUOTED, is_check, is_order
from verotui.language.grammar.reader import understand
from verotui.language.masking import IN_AN_ADDRESS, SECRET_WORDS, secrets_in, secrets_in_prose
from verotui.model.descriptions import Text
from verotui.model.errors import StepFailure
from verotui.redaction import HIDDEN, HIDDEN_ANYWHERE_FROM
from verotui.variables import Variables

_KEYWORD = re.compile(r"^(?:Given|When|Then|And|But) ")
_MAY_HOLD_ONE = re.compile(r"pass|pwd|secret|token|key|://|(log|sign)\w*[ -]?(in|on)\b|OTP|2FA|MFA", re.IGNORECASE)
_LABELLED = (
    re.compile(
        r"""(?i)(?:secret|pass(?:word|phrase|code)|pwd)["']?\s*[:=]\s*["']?(?P<value>[^\s"',;]{4,})(?=["',;]|$)"""
    ),
    re.compile(
        r"""(?i)(?:api[ _-]?key|token|secret|bearer)(?: is)?\s*[:=]?\s*["']?(?P<key>(?=\S*\d)[\w.~+/=-]{11,}\w)"""
    ),
)
_WITH_AN_ACCOUNT = re.compile(r"(?i)\b(as|user(name)?|account) \S+,? (with|and|using) (the )?pass\w+\s+$")
_ABOUT_IT = re.compile(r"(?i)(fields?|inputs?|box(es)?|reset|manager|blank|empty|again)\W*")
# Said of a password, these are a rule or a word of the sentence, and not its value.
_NO_VALUE = re.compile(r"\W*(\d{1,3}([-–]\d+)?\+?|[A-Za-z]+([-'’/][A-Za-z]+)*|\d+-[a-z]+)?\W*")


def scrubbed(text: str, variables: Variables, *, is_title: bool = False) -> str:
    """For what is stored or shown. A title names a scenario, and must survive a password such as `wrong`."""
    return variables.redact(_rewritten(text, lambda _: HIDDEN), HIDDEN_ANYWHERE_FROM if is_title else 1)


def with_variables(text: str, variables: Variables) -> str:
    """For what is run: each password moves to the secrets file, and the text names it."""
    return _rewritten(text, lambda value: f"{{{{{variables.keep_secret(value, 'password')}}}}}")


def _rewritten(text: str, stand_in: Callable[[str], str]) -> str:
    lines = text.split("\n")
    for at, line in enumerate(lines):
        limit = len(line)
        for start, end in sorted(_spans(line), reverse=True) if _MAY_HOLD_ONE.search(line) else ():
            if end <= limit and "{{" not in line[start:end] and "•" not in line[start:end]:
                line, limit = line[:start] + stand_in(line[start:end].strip("\"'“”‘’")) + line[end:], start
        lines[at] = line
    return "\n".join(lines)


def _spans(line: str) -> set[tuple[int, int]]:
    spans = {one.span(one.lastgroup or 0) for pattern in (*_LABELLED, IN_AN_ADDRESS) for one in pattern.finditer(line)}
    words = _KEYWORD.sub("", line)
    try:
        if is_order(words) or is_check(words) or words != line:
            understand(line)
            if in_step := {one.span for one in secrets_in(line) if is_order(words) or _is_value(line, one)}:
                return in_step
    except StepFailure:
        pass
    quotations = [found.span() for found in QUOTED.finditer(line)]
    for text in secrets_in_prose(line) if SECRET_WORDS.search(line) else ():
        start, end = text.span
        if _is_value(line, text):
            spans.add((start, end - line[start:end].endswith(".")))
    # In "Wrong username or password", the word is part of a message, and nothing after it is a value.
    return {(start, end) for start, end in spans if not any(first < start < last <= end for first, last in quotations)}


def _is_value(line: str, text: Text) -> bool:
    """In "the password is hidden", what follows the word is none."""
    start, end = text.span
    if QUOTED.fullmatch(line[start:end].rstrip(".")) or not _NO_VALUE.fullmatch(text.text):
        return True
    ends_a_clause = re.match(r"[.,;]?$|[.,;]? (and|then)\b", line[end:])
    return bool(ends_a_clause and _WITH_AN_ACCOUNT.search(line[:start]) and not _ABOUT_IT.fullmatch(text.text))
