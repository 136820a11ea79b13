"""The project's page actions, and the English that calls each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from verotui.model.descriptions import Text
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.program import Action
from verotui.project.loading import SHARED_FOLDERS, Stamps, files_under, read_document, stamps_of, subfolder
from verotui.vero.names import camel_case, title_of
from verotui.vero.program import Call, Program

SLOT = re.compile(r"\{(\w+)\}")
# Unquoted, these may begin a further step or a qualifier, which must not be typed as part of a value.
_MORE_THAN_A_VALUE = re.compile(r"""[,;"“”]|\b(and|then|with|without|using|if|unless|but|not|twice|again)\b""", re.I)
_VALUE = r"""("[^"]*"|“[^”]*”|'[^']*'|\S.*?)"""


@dataclass(frozen=True)
class Calling:
    call: Call
    values: tuple[Text, ...]
    """In the order of the action's parameters."""


def shared_program(root: Path) -> Program:
    """The pages and page actions alone. They are read again only when a file has changed."""
    return _read(stamps_of(file for name in SHARED_FOLDERS for file in files_under(subfolder(root, name))))


@lru_cache(maxsize=4)
def _read(stamps: Stamps) -> Program:
    return Program(read_document(path) for path, *_ in stamps)


def name_of(wording: str) -> str:
    return camel_case(SLOT.sub(" ", wording), "do")


def wordings(action: Action) -> list[str]:
    """The comment above it, if its name was made from that; else its name, and then its values."""
    for comment in action.comments:
        if name_of(comment) == action.name and sorted(SLOT.findall(comment)) == sorted(action.parameters):
            return [comment]
    title, slots = title_of(action.name), " and ".join(f"{{{name}}}" for name in action.parameters)
    if not slots or title.endswith((" as", " with", " for", " to")):
        return [f"{title} {slots}".strip()]
    return [f"{title} {link} {slots}" for link in ("with", "as", "for")]


def calls(program: Program) -> Iterator[Call]:
    return (Call(owner, one) for owner in program.owners.values() for one in owner.actions if not one.returns)


def beginnings(program: Program) -> list[str]:
    """For completion: each action's words, up to its first value."""
    return [wordings(call.action)[0].partition("{")[0] for call in calls(program)]


def calling_in(line: str, program: Program) -> Calling | None:
    """The action whose wording is this whole line. Of several, the one with the most words of its own."""
    found: list[tuple[int, Calling]] = []
    for call in calls(program):
        for wording in wordings(call.action):
            if (values := values_in(line, wording)) is not None:
                calling = Calling(call, tuple(values[name] for name in call.action.parameters))
                found.append((len(SLOT.sub("", wording)), calling))
                break
    best = [calling for length, calling in found if length == max(length for length, _ in found)]
    if len(best) > 1:
        names = tuple(f"{one.call.owner.name}.{one.call.action.name}" for one in best)
        message = f"These words call {' and '.join(names)} alike."
        raise StepFailure(ErrorKind.AMBIGUOUS, message, "Rename one of them.", candidates=names)
    return best[0] if best else None


def values_in(line: str, wording: str) -> dict[str, Text] | None:
    pieces = SLOT.split(wording.rstrip("."))
    pattern = "".join(
        _VALUE if place % 2 else r"\s+".join(map(re.escape, re.split(r"\s+", piece)))
        for place, piece in enumerate(pieces)
    )
    if not (found := re.fullmatch(pattern + r"\.?", line, re.IGNORECASE)):
        return None
    values = {}
    for place, name in enumerate(pieces[1::2], 1):
        quoted = re.fullmatch(r""""[^"]*"|“[^”]*”|'[^']*'""", found[place]) is not None
        if not quoted and _MORE_THAN_A_VALUE.search(found[place]):
            return None
        values[name] = Text(found[place][1:-1] if quoted else found[place], quoted, found.span(place))
    return values
