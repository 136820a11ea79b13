"""The steps that ask for test data rather than give a value."""

import re
from dataclasses import dataclass

_VERB = r"(?:(?:then|now|please|i)\s+)*(?:enter|type|input|put|fill(?:\s+(?:in|out))?|complete)"
_SOME = r"(?:(?:an?|some)\s+)?(?P<quality>valid|invalid|random|unique)\s+(?P<what>[a-z][a-z -]*?)"
_FORM = re.compile(
    rf"{_VERB}\s+(?:all\s+)?(?:the\s+)?(?P<required>required\s+)?(?:(?P<target>.+?\s+form)|form|fields)\s+with\s+"
    r"(?:some\s+)?(?:valid|random|test|sample)\s+(?:test\s+)?(?:data|values|details)\.?",
    re.IGNORECASE,
)
_FIELD = (
    re.compile(rf"{_VERB}\s+{_SOME}(?:\s+(?:in|into|as|for)\s+(?P<target>.+?))?\.?", re.IGNORECASE),
    re.compile(rf"{_VERB}\s+(?P<target>.+?)\s+with\s+{_SOME}\.?", re.IGNORECASE),
)


@dataclass(frozen=True)
class Invention:
    quality: str = "valid"
    what: str = ""
    """The kind of value; empty for a whole form."""
    target: str = ""
    only_required: bool = False


def invention_in(line: str) -> Invention | None:
    if whole := _FORM.fullmatch(line):
        return Invention(target=whole["target"] or "", only_required=bool(whole["required"]))
    one = next(filter(None, (pattern.fullmatch(line) for pattern in _FIELD)), None)
    return Invention(one["quality"].lower(), one["what"], one["target"] or "") if one else None
