"""What an import has made of each case of a sheet. It is kept after every case, so that it can be taken up again."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from hashlib import sha256
from pathlib import Path

from verotui.files import checksum, ensure_workspace, read_versioned, versioned_text, write_text
from verotui.language.masking import mask
from verotui.model.clauses import SURE
from verotui.model.errors import ErrorKind, StepError
from verotui.project.steplines import StepScenario
from verotui.settings import Settings

VERSION = 1
PLAIN_WORDS = 4
_DISAGREEING = (ErrorKind.ASSERTION, ErrorKind.NO_EFFECT, ErrorKind.DISABLED, ErrorKind.READ_ONLY, ErrorKind.NAVIGATION)


class Verdict(StrEnum):
    SAVED = "saved"
    INCOMPLETE = "saved, with a manual step"
    DISAGREES = "the application disagrees"
    NEEDS_A_PERSON = "needs a person"
    NOT_AUTOMATABLE = "cannot be automated"


SETTLED = (Verdict.SAVED, Verdict.INCOMPLETE)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    step: str = ""
    reason: str = ""
    digest: str = ""
    """Of the case as it stood in the sheet."""


def beyond_a_browser(step: str) -> str:
    """Why no browser can do or see it, if so."""
    from verotui.language.tagger import tag
    from verotui.language.unexamined import refusal_of

    if refusal := refusal_of(step):
        return refusal.error.message
    is_unseen = any(one.act == "unseen" and one.probability >= SURE for one in tag(step).clauses)
    return "It is about something that the page does not show." * is_unseen


def finding_of(step: str, error: StepError, *, is_stuck: bool) -> Finding:
    if is_stuck and (reason := beyond_a_browser(step)):
        return Finding(Verdict.NOT_AUTOMATABLE, step, reason)
    # A long expectation in the tester's own words is more likely misread than false.
    is_plain = error.kind is not ErrorKind.ASSERTION or len(re.sub(r'"[^"]*"', "", step).split()) <= PLAIN_WORDS
    disagrees = error.kind in _DISAGREEING and is_plain and not is_stuck
    return Finding(Verdict.DISAGREES if disagrees else Verdict.NEEDS_A_PERSON, step, error.message)


class Triage:
    def __init__(self, settings: Settings, sheet: Path) -> None:
        self._settings, self.sheet = settings, sheet
        name = checksum(f"{sheet.resolve()} {settings.scenarios.resolve()}")
        self._path = settings.workspace / "imports" / f"{sheet.stem}-{name}.json"
        stored = read_versioned(self._path, VERSION)
        self.columns: Mapping[str, str] = stored.get("columns", {})
        self._findings = {
            key: Finding(**one | {"verdict": Verdict(one["verdict"])}) for key, one in stored.get("cases", {}).items()
        }
        self._waiting: set[str] = set(stored.get("waiting", ()))

    @property
    def has_begun(self) -> bool:
        return bool(self._findings)

    def of(self, case: StepScenario) -> Finding | None:
        """None if it has not been run as it now stands."""
        found = self._findings.get(_key(case))
        return found if found and found.digest == _digest(case) else None

    def begin(self, cases: Iterable[StepScenario], *, again: bool) -> list[StepScenario]:
        """Those to run: what a stopped import has left, or else all that are new, changed or not yet saved."""

        def is_due(case: StepScenario) -> bool:
            if again or not (found := self.of(case)):
                return True
            return _key(case) in self._waiting if self._waiting else found.verdict not in SETTLED

        due = list(filter(is_due, cases))
        self._waiting = set(map(_key, due))
        self._write()
        return due

    def keep(self, case: StepScenario, found: Finding) -> None:
        self._findings[_key(case)] = Finding(found.verdict, mask(found.step), found.reason, _digest(case))
        self._waiting.discard(_key(case))
        self._write()

    def tally(self, cases: Iterable[StepScenario]) -> Counter[str]:
        return Counter(found.verdict if (found := self.of(case)) else "not run" for case in cases)

    def _write(self) -> None:
        ensure_workspace(self._settings.workspace)
        cases = {key: asdict(one) for key, one in self._findings.items()}
        stored = {"columns": self.columns, "waiting": sorted(self._waiting), "cases": cases}
        write_text(self._path, versioned_text(stored, VERSION))


def _key(case: StepScenario) -> str:
    return f"{case.feature}: {case.case_id} {case.title}"


def _digest(case: StepScenario) -> str:
    return sha256("\n".join(mask(step.text) for step in case.steps).encode(errors="replace")).hexdigest()[:16]
