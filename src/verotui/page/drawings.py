"""All that says what an element's picture shows."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from verotui.language.words import code_words, words_of
from verotui.model.elements import Element
from verotui.page.kinds import is_icon

# A class that is a set's prefix and then an x. A lone x among other words is more often an axis or a size.
CROSS = re.compile(r"(?<!\S)[a-z]+-(circle-x|x(-(circle|square|lg))?)(-fill)?(?!\S)")


class Drawing(NamedTuple):
    wordless: bool
    hints: set[str]
    glyphs: set[str]
    spoken: set[str]
    """The first words of its accessible name."""

    def is_hinted(self, names: Iterable[str]) -> bool:
        # With an ending, a name of one or two letters would spell other words.
        endings = ("", "link", "icon", "s")
        return any(
            name + ending in self.hints for name in names for ending in endings[: 4 if len(name) > 2 else len(name) - 1]
        )


def drawing_of(element: Element) -> Drawing:
    wordless = is_icon(element)
    parts = code_words(f"{element.icon} {element.text * wordless}")  # An icon font draws a word as its picture.
    parts += ("cross",) * bool(CROSS.search(element.icon))
    glyphs = {element.text.lower().replace("\ufe0f", "")}
    if not element.icon.isascii():
        glyphs.update(glyph for glyph in element.icon if not glyph.isascii())
    spoken = words_of(element.name or element.attributes.get("title", "")).plain[:3] if wordless else ()
    if wordless and not spoken and element.attributes.get("aria-haspopup") in ("menu", "true"):
        parts += ("more",)  # What a bare picture that opens a menu stands for.
    return Drawing(wordless, {*parts, *map("".join, pairwise(parts))}, glyphs, set(spoken))
