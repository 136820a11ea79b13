"""Links of a Playwright chain that find words."""

import re

from verotui.matching.strategies import quote
from verotui.model.text import literal_pattern, plain, whole_words

# White space as a page's source may have it. Vero cannot carry the backslash of the usual spelling.
ANY_SPACE = "[^!-~¡-\ud7fb]*"


def text_pattern(words: str, *, any_case: bool, any_space: bool = False, alone: bool = False) -> str:
    """A link of a Playwright chain that matches these whole words within a longer text, or `alone`."""
    words = plain(words)
    body = re.sub(r"""["'`]""", ".", literal_pattern(words)).replace(">", "[>]")
    before, after = (f"^{ANY_SPACE}", f"{ANY_SPACE}$") if alone else whole_words(words)
    return f"text=/{before}{body.replace(' ', ANY_SPACE) if any_space else body}{after}/{'i' if any_case else ''}"


def exact_text(words: str) -> str:
    return f"text={quote(words)}"
