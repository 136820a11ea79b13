"""Makes untrusted text safe for a terminal."""

import re

# Control characters start escape sequences, direction overrides reorder what is around them, and a lone surrogate
# cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line of text that can only draw itself."""
    return _UNSAFE.sub(lambda match: " " if match[0] in "\t\n\r" else "", text)
