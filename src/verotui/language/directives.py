"""The beginnings of lines that tell verotui how to treat a step."""

import re

from verotui.model.statements import MANUAL

FINALLY = "Finally,"
ASSUME = "Assume:"
PRECONDITION = "Precondition:"
WITH_DATA = "(test data:"
"""Ends a step of a sheet whose values have no plain place in it."""
USE_LOGIN = "Use the saved login"


def after(beginning: str, line: str) -> str:
    """The rest of the line, if it begins so."""
    return line[len(beginning) :].strip() if line[: len(beginning)].lower() == beginning.lower() else ""


def bare(line: str) -> str:
    return after(FINALLY, line) or line


def is_a_directive(line: str) -> bool:
    return WITH_DATA in line or any(after(one, bare(line)) for one in (MANUAL, ASSUME, PRECONDITION, USE_LOGIN))


def login_in(line: str) -> str:
    return re.sub(r'^["“]|["”]?\.?$', "", after(USE_LOGIN, line))


def data_in(line: str) -> list[tuple[str, str]]:
    """Each value in its quotes, after its name if it has one."""
    return [
        (name.strip(), value)
        for name, value in re.findall(r'([^";]*)("(?:[^"\\]|\\.)*")', line.partition(WITH_DATA)[2])
    ]
