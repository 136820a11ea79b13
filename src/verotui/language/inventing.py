"""The steps that ask for test data rather than give a value."""

import re
from dataclasses import dataclass

_VERB = r"(?:(?:then|now|please|i)\s+)*(?:enter|type|input|put|fill(?:\s+(?:in|out))?|complete)"
_RANDOM = r"random(?:ly generated)?|made-up|arbitrary"
_SOME = rf"(?:(?:an?|some)\s+)?(?P<quality>valid|invalid|unique|{_RANDOM})\s+(?P<what>[a-z][a-z -]*?)"
_FORM = re.compile(
    rf"{_VERB}\s+(?:all\s+)?(?:the\s+)?(?P<required>required\s+)?(?:(?P<target>.+?\s+form)|form|fields)\s+with\s+"
    rf"(?:some\s+)?(?:valid|(?P<random>{_RANDOM})|test|sample)\s+(?:test\s+)?(?:data|values|details)\.?",
    re.IGNORECASE,
)
_FIELD = (
    re.compile(rf"{_VERB}\s+{_SOME}(?:\s+(?:in|into|as|for)\s+(?P<target>.+?))?\.?", re.IGNORECASE),
    re.compile(rf"{_VERB}\s+(?P<target>.+?)\s+with\s+{_SOME}\.?", re.IGNORECASE),
    re.compile(rf"(?:set|change)\s+(?P<target>.+?)\s+to\s+{_SOME}\.?", re.IGNORECASE),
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
        quality = "random" if whole["random"] else "valid"
        return Invention(quality, target=whole["target"] or "", only_required=bool(whole["required"]))
    one = next(filter(None, (pattern.fullmatch(line) for pattern in _FIELD)), None)
    if one is None:
        return None
    quality = "random" if re.fullmatch(_RANDOM, one["quality"], re.IGNORECASE) else one["quality"].lower()
    return Invention(quality, one["what"], one["target"] or "")
