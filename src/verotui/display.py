"""How counts, paths and untrusted text are shown, in every front end."""

import re
from pathlib import Path

# Control characters start escape sequences, direction overrides reorder what is around them, and a lone surrogate
# cannot be encoded.
_STEERING = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE_IN_TEXT = rf"[{_STEERING}\ufffe\uffff]"
_UNSAFE_IN_A_LINE = rf"[{_STEERING}\t\n\u200e\u200f\u2028\u2029]"


def printable(text: str) -> str:
    """Text that cannot steer a terminal, and is valid in XML."""
    return re.sub(_UNSAFE_IN_TEXT, "\ufffd", text)


def printable_line(text: str) -> str:
    """One line of text that can only draw itself."""
    return re.sub(_UNSAFE_IN_A_LINE, lambda match: " " if match[0] in "\t\n\r" else "", text)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def shown_path(path: Path) -> str:
    """From the working folder, if it lies near."""
    path, here = path.absolute(), Path.cwd()
    for steps, folder in enumerate([here, *here.parents[:2]]):
        if path.is_relative_to(folder) and (not steps or len(folder.parts) > 2):
            return str(Path(*[".."] * steps) / path.relative_to(folder))
    return str(path)
