"""Turns a failed step into a cause, the evidence for it, and what to try."""

import re
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz import fuzz

from verotui.diagnosis.causes import LORE, Cause, Fault, cause_of
from verotui.grounding.matches import STRONG
from verotui.language.words import words_of
from verotui.model.errors import StepError
from verotui.model.evidence import Evidence
from verotui.model.results import StepResult

_FAULTS: dict[Fault, str] = {
    "test": "The test looks at fault.",
    "application": "The application looks at fault.",
    "environment": "The environment looks at fault.",
    "unclear": "Either the test or the application may be at fault.",
}
# The step's own advice is about the symptom, and would mislead.
_UPSTREAM = (Cause.HTTP_ERROR, Cause.SCRIPT_ERROR, Cause.FORM_REFUSED, Cause.SLOW, Cause.HIDDEN, Cause.LOGIN_REDIRECT)
# A name that holds these would change the meaning of the step that quotes it.
_UNQUOTABLE = re.compile(r'["“”\\•\n]|\{\{')
_ENDS_IN_A_VALUE = re.compile(r'(.*)"([^"]+)"')
_LEAST_RESEMBLANCE = 65
_DENIAL = re.compile(r"\b(not|no|other than|without|but)\b")


@dataclass(frozen=True)
class Edit:
    """A fix that can be applied: a line in place of the failed step, or before it."""

    description: str
    line: str
    inserts: bool = False


@dataclass(frozen=True)
class Diagnosis:
    headline: str
    cause: str
    evidence: tuple[str, ...] = ()
    fixes: tuple[str, ...] = ()
    label: Cause | None = None
    fault: Fault | None = None
    finding: str = ""
    """The fact that decided the label."""
    prevention: str = ""
    edit: Edit | None = None

    @property
    def summary(self) -> str:
        return f"{self.headline}. {self.verdict}".strip()

    @property
    def verdict(self) -> str:
        finding = self.finding + "." * self.finding[-1:].isalnum()
        return f"{finding} {_FAULTS[self.fault] if self.fault else ''}".strip()

    def as_data(self, location: str) -> dict[str, Any]:
        fixes = [(self.edit.description, self.edit.line)] if self.edit else []
        fixes += [(fix, "") for fix in self.fixes]
        return {
            "cause": self.label,
            "fault": self.fault,
            "diagnosis": self.summary,
            "evidence": list(self.evidence),
            "fixes": [{"description": words, "code": code, "location": location} for words, code in fixes],
            "prevention": self.prevention,
        }


def explain(result: StepResult, line: str | None = None) -> Diagnosis | None:
    """None for a step that passed. `line` is its English, if the result's text is not."""
    if result.error is None:
        return None
    moved = result.url_after and result.url_before not in ("", "about:blank", result.url_after)
    notes = [f"The page changed during the step, to {result.url_after}"] if moved else []
    found = diagnose(line or result.text, result.error, *notes, *result.warnings)
    subject = result.choices[-1].chosen if result.choices else None
    is_doubtful = found.label is Cause.CHANGED_VALUE and subject and subject.score < STRONG
    return replace(found, edit=None) if is_doubtful else found


def diagnose(line: str, error: StepError, *notes: str, is_vero: bool = False) -> Diagnosis:
    seen = error.evidence or Evidence()
    label, finding = cause_of(error)
    lore = LORE[label]
    facts = []
    if error.expected is not None and not (error.expected and error.expected in error.message):
        facts.append(f"Expected: {error.expected}")
    if error.actual is not None and not (error.actual and error.actual in error.message):
        facts.append(f"Found: {error.actual}")
    others = [*seen.validation_messages, *map(str, seen.failed_requests[:3]), *seen.script_errors[:3]]
    facts += [*error.candidates, *notes, *(fact for fact in others if fact.rstrip(".") not in finding)]
    is_misleading = label in _UPSTREAM and bool(finding)
    remedy = lore.remedy if is_misleading or not error.advice else error.advice
    # An address that the site does not have, or will not show, may as well be the test's mistake.
    fault = "unclear" if label is Cause.HTTP_ERROR and "HTTP 4" in finding else lore.fault
    if is_vero and label is Cause.AMBIGUOUS:
        finding = "It found one element when it was recorded, so an earlier run has probably left a twin behind."
        remedy = (
            'Delete the twins. Then put {{unique}} in the name that the scenario creates, and end it with "Finally, …".'
        )
    edit = _edit(label, line, error, seen, is_vero)
    return Diagnosis(
        lore.headline, error.message, tuple(facts), (remedy,), label, fault, finding, lore.prevention, edit
    )


def is_quotable(text: str) -> bool:
    return bool(text.strip()) and text.isprintable() and not _UNQUOTABLE.search(text)


def _edit(label: Cause, line: str, error: StepError, seen: Evidence, is_vero: bool) -> Edit | None:
    control = {Cause.COVERED: seen.closer, Cause.HIDDEN: seen.opener}.get(label, "")
    if is_quotable(control):
        code = f'CLICK TEXT "{control}"' if is_vero else f'Click "{control}"'
        return Edit(f'Click "{control}" before this step.', code, inserts=True)
    if label is Cause.RENAMED and (changed := _swapped(line, seen.sought, seen.look_alike)):
        return Edit(f'If it is the same control, call it "{seen.look_alike}".', changed)
    if label is Cause.CHANGED_VALUE and (values := _values(error)) and (changed := _swapped(line, *values)):
        return Edit(f'Only if the page is right: expect "{values[1]}".', changed)
    return None


def _values(error: StepError) -> tuple[str, str] | None:
    """The value that a check wanted and the one that it saw. A denial or an address has none to put in its place."""
    wanted, found = _ENDS_IN_A_VALUE.fullmatch(error.expected or ""), re.fullmatch(r'"(.*)"', error.actual or "")
    if not (wanted and found) or _DENIAL.search(wanted[1]) or "://" in found[1]:
        return None
    # What only repeats the subject's name, as the link "Issues" does "the issue", is no value of it.
    is_its_name = words_of(wanted[1]).keys.issuperset(words_of(found[1]).stems)
    is_alike = bool(re.search(r"\d", wanted[2])) == bool(re.search(r"\d", found[1]))
    return (
        None
        if is_its_name or not is_alike or (wanted[1].startswith("to see") and not _resembles(wanted[2], found[1]))
        else (wanted[2], found[1])
    )


def _resembles(wanted: str, found: str) -> bool:
    return fuzz.ratio(wanted.casefold(), found.casefold()) >= _LEAST_RESEMBLANCE


def _swapped(line: str, old: str, new: str) -> str | None:
    """None unless `old` stands in the line exactly once, as whole words."""
    if not old or not is_quotable(new) or new.endswith("…"):
        return None
    words = re.escape(old)
    found = list(re.finditer(rf'"{words}"|\'{words}\'|(?<![\w."]){words}(?![\w"])', line, re.IGNORECASE))
    if len(found) != 1 or line.count('"', 0, found[0].start()) % 2:
        return None
    return f'{line[: found[0].start()]}"{new}"{line[found[0].end() :]}'
