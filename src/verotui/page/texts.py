"""Finds words that a page shows."""

import re

from rapidfuzz import fuzz, process

from verotui.model.elements import Element, Snapshot
from verotui.model.text import find_words, plain
from verotui.page.structure import texts_in

UNSEEN = frozenset({"hidden", "faint", "clipped"})


def showing(snapshot: Snapshot, words: str, *, any_case: bool, within: Element | None = None) -> list[Element]:
    """The smallest elements in which a person can see these very words."""
    elements = snapshot.elements[within.index : within.last + 1] if within else snapshot.elements
    clue = max(re.findall(r"\w+", words.lower()), key=len, default="")
    found: list[Element] = []
    for element in elements:
        text = element.text or element.own_text
        if clue in text.lower() and spelling(snapshot, element, words, any_case=any_case):
            if found and found[-1].contains(element):
                found.pop()
            found.append(element)
    return [element for element in found if not UNSEEN & element.flags]


def spelling(snapshot: Snapshot, element: Element, words: str, *, any_case: bool) -> str | None:
    """The words as the element's source has them. Where a style changes the capitals, they prove nothing."""
    text = element.text or element.own_text
    loose = find_words(words, text, any_case=True)
    if not loose or any_case:
        return loose
    restyled = any(":transform" in inner.attributes for inner in texts_in(snapshot, element))
    return find_words(words, text) or (loose if restyled else None)


def nearest_text(snapshot: Snapshot, words: str) -> Element | None:
    texts = {one: one.own_text for one in snapshot.elements if 2 < len(one.own_text) < 200 and not UNSEEN & one.flags}
    best = process.extractOne(words, texts, scorer=fuzz.ratio, processor=str.lower, score_cutoff=55)
    return best[2] if best else None


def are_same(expected: str, shown: str, *, any_case: bool) -> bool:
    one, other = plain(expected), plain(shown)
    return one == other or (any_case and one.casefold() == other.casefold())
