"""The patterns of `GENERATE`: literal text, and character classes with counts, such as `card-[0-9]{4}`."""

import re

MAX_COUNT = 10_000

_PIECE = re.compile(r"(?:\[([^\]]+)\]|\\(.)|(.))(?:\{(\d+)(?:,(\d+))?\})?", re.DOTALL)
_RANGE = re.compile(r"(.)-(.)|(.)", re.DOTALL)
_SHORTHANDS = {"d": "0-9", "w": "a-zA-Z0-9_"}


def pieces(pattern: str) -> list[tuple[str, int, int]]:
    """For each piece, the characters to draw from and the least and most of them. Raises ValueError."""
    found = []
    for members, escaped, literal, least, most in _PIECE.findall(pattern):
        members = members or _SHORTHANDS.get(escaped, "")
        letters = "".join(
            single or "".join(map(chr, range(ord(first), ord(last) + 1)))
            for first, last, single in _RANGE.findall(members)
        )
        low, high = int(least or 1), int(most or least or 1)
        if (members and not letters) or members.startswith("^") or not low <= high <= MAX_COUNT:
            raise ValueError(f"GENERATE takes literal text and classes such as [0-9]{{4}}, up to {MAX_COUNT} long")
        found.append((letters or escaped or literal, low, high))
    return found
