"""Acceptance criteria, and what tells a step from a sentence."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from verotui.model.text import plain

TAG_PREFIX = "req_"
QUOTED = re.compile(r""""[^"]*"|“[^”]*”|(?<!\w)['‘][^'’]*['’](?!\w)""")
_LONGEST_TITLE = 100
_VERBS = (
    "open|go|navigate|visit|click|double-click|right-click|tap|type|enter|fill|press|select|choose|pick|tick|untick|"
    "check|uncheck|hover|scroll|drag|upload|download|search|set|clear|log|sign|submit|wait|reload|refresh|accept|"
    "dismiss|close|add|remove|delete|edit|save|switch|turn|expand|collapse|sort|remember"
)
_ORDER = re.compile(rf"(?:(?:I|we|they|he|she|(?:the )?user) (?:{_VERBS})(?:e?s)?|{_VERBS})\s", re.IGNORECASE)
# "Search results are sorted" and "Delete must ask first" begin with a verb too.
_STATING = re.compile(r"\b(is|are|must|should|shall|can|cannot|will|may|has|have|does|shows|returns|works)\b", re.I)
CHECK_WORDS = (
    r"(?:verify|assert|ensure|expect(?:ed)?|make sure|(?:check|confirm) that|wait (?:for|until)|"
    r"(?:I|you|the user) (?:should|sees?|do not see))\b"
)
_TO_A_CHECK = re.compile(rf"(?:[,;.]\s*|\s+(?=and|then))(?:and\s+)?(?:then\s+)?(?={CHECK_WORDS})", re.IGNORECASE)
_ADDITION = re.compile(r"(Also|Additionally|In addition|Plus|Besides|Furthermore|Moreover|Afterwards|Finally)\b,? ")

Role = Literal["given", "action", "check"]


class CriterionStep(NamedTuple):
    text: str
    role: Role
    """A check must end in an assertion, or the criterion is not proved."""


@dataclass(frozen=True)
class Passage:
    path: Path
    line: int
    headings: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Criterion(Passage):
    """Its words are as the file has them, so scrub them of secrets before they are stored, shown or sent."""

    name: str = ""
    """What the file calls it, if anything."""
    steps: tuple[CriterionStep, ...] = ()
    """None for prose."""
    problem: str = ""
    """Why its steps cannot be run as they stand."""
    root: Path = Path()
    """The folder that was indexed."""
    caveat: str = ""
    """What its steps may leave unchecked."""

    @cached_property
    def tag(self) -> str:
        """On a scenario, says that it covers this wording. Prose takes its meaning from its headings too."""
        parts = [step.text for step in self.steps] or [*self.headings, self.text]
        words = "\n".join(plain(part).rstrip(".;") for part in [*parts, *[self.text] * bool(self.problem)])
        return TAG_PREFIX + hashlib.sha256(normalize("NFC", words).encode(errors="replace")).hexdigest()[:10]

    @property
    def source(self) -> str:
        """The same in every clone."""
        return self.path.relative_to(self.root).as_posix() if self.path != self.root else self.path.name

    @property
    def suite(self) -> str:
        return suite_of(self.path, self.root)


def suite_of(path: Path, root: Path) -> str:
    """Its folder within the requirements, or else its own name."""
    *folders, _ = path.relative_to(root).parts or [""]
    return re.sub(r"^\d+[\W_]+(?=\w)", "", folders[0] if folders else path.stem)


def shortened(title: str) -> str:
    title = " ".join(title.split()).rstrip(".:")
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"


def unquoted(text: str) -> str:
    """As long as the text, with each quotation blanked out."""
    return QUOTED.sub(lambda found: "_" * len(found[0]), text)


def is_check(text: str) -> bool:
    return re.match(CHECK_WORDS, text, re.IGNORECASE) is not None


def is_addition(text: str) -> bool:
    """Below a check, "Also the guest gets an email" expects more."""
    return _ADDITION.match(text) is not None


def is_order(text: str) -> bool:
    first = re.split(CHECK_WORDS, unquoted(text), maxsplit=1, flags=re.IGNORECASE)[0]
    return bool(_ORDER.match(text)) and not is_check(text) and not _STATING.search(first)


def as_check(text: str) -> CriterionStep:
    return CriterionStep(text if is_check(text) else f"Then {text}", "check")


def steps_in(text: str, otherwise: Role = "check") -> list[CriterionStep]:
    """Parts an action from the check after it. By default, whatever is no order must prove itself as a check."""
    cut = _TO_A_CHECK.search(unquoted(text)) if is_order(text) else None
    parts = [text[: cut.start()], text[cut.end() :]] if cut else [text]
    return [
        CriterionStep(part.rstrip(". "), "action" if is_order(part) else "check" if is_check(part) else otherwise)
        for part in parts
    ]
