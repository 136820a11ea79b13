"""Reads a correction that comes as words alone: a whole step, or a description of the element that was meant."""

import re
from dataclasses import replace

from verotui.assist.corrections import narrow
from verotui.language.grammar.reader import is_guess, read
from verotui.model import intents as do
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.results import Candidate, Choice, StepResult
from verotui.project.actions import calling_in, shared_program
from verotui.session.fixing import Correction
from verotui.session.picker import MOST_ROWS
from verotui.settings import Settings

_LEAD_IN = re.compile(r"((no|actually|sorry),\s*|i meant?\s+)+", re.IGNORECASE)
_AROUND_A_NAME = re.compile(r"^the\s+|\s+one$", re.IGNORECASE)
_POINTING = re.compile(r"(use|try)\s", re.IGNORECASE)


def without_lead_in(words: str) -> str:
    return words[lead.end() :] if (lead := _LEAD_IN.match(words)) else words


def is_whole_step(words: str, choices: tuple[Choice, ...], settings: Settings) -> bool:
    """A bare label such as "Confirm password" reads as a click too, but here it names an element."""
    if any(one.summary == words for choice in choices for one in choice.candidates):
        return False
    if calling_in(words, shared_program(settings.scenarios)):
        return True
    try:
        readings = read(words)
    except StepFailure:
        return False
    if is_guess(readings) or _POINTING.match(words):
        return False
    best = min(readings, key=lambda reading: reading.cost).intent
    return not (choices and isinstance(best, do.Click) and best.target and best.target.text == words.rstrip("."))


def fitting(choice: Choice, words: str) -> list[Candidate]:
    """A candidate may be named exactly as an error listed it, or by its row alone: "the Desk Lamp one"."""
    listed = [one for one in choice.candidates if one.summary == words]
    return listed or narrow(choice, words) or narrow(choice, f"for {_AROUND_A_NAME.sub('', words)}")


def element_meant(result: StepResult, words: str) -> tuple[Choice, Element]:
    """Raises `StepFailure` unless the words fit one element, for one of the step's choices."""
    choices = result.choices[-1:] if result.error else result.choices
    found = [(choice, one) for choice in choices for one in fitting(choice, words)]
    if len(found) == 1:
        return found[0][0], found[0][1].element
    advice = "Name its row, its section or its position, or send the whole step in other words."
    listed = tuple(one.summary for _, one in found[:MOST_ROWS]) or (result.error.candidates if result.error else ())
    kind, message = (
        (ErrorKind.AMBIGUOUS, f"{len(found)} elements fit the correction, so nothing was done.")
        if found
        else (ErrorKind.NOT_FOUND, "No element fits the correction, so nothing was done.")
    )
    raise StepFailure(kind, message, advice, candidates=listed)


def lesson(before: StepResult, after: StepResult) -> Correction | None:
    """What the old words meant, if the new step is the old one with its element described anew."""
    if len(before.choices) != 1 or len(after.choices) != 1:
        return None
    old, new = before.choices[0], after.choices[0]
    # A check that is taught another element would pass for the wrong reason.
    if not new.chosen or old.purpose != new.purpose or old.purpose in ("read", "any"):
        return None
    if before.text.replace(old.wording, "").lower() != after.text.replace(new.wording, "").lower():
        return None
    # Words that name one control must not come to mean a control of another name.
    named = {name for one in old.candidates if (name := one.element.name.lower()) and name in old.wording.lower()}
    if old.snapshot.url != new.snapshot.url or (named and new.chosen.element.name.lower() not in named):
        return None
    return Correction(before.text, replace(new, wording=old.wording), new.chosen.element)
