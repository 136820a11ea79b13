"""The words that the pages of a scenario have used. A denial of any others could never fail."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from verotui.model.elements import Snapshot

# The oldest are forgotten beyond this, so that a long scenario takes no more memory.
MOST_TEXTS = 20_000
LONGEST_TEXT = 300


class Vocabulary:
    def __init__(self) -> None:
        self._texts: dict[tuple[str, str], None] = {}
        """Each with the path of its page."""
        self._class_names: set[str] = set()

    def add(self, snapshot: Snapshot) -> None:
        path = urlsplit(snapshot.url).path
        for one in snapshot.elements:
            line = one.text if one.own_text else ""  # With the words that its children have in bold.
            for text in filter(None, (one.own_text, line, one.name, one.value, *one.options)):
                self._texts[path, text[:LONGEST_TEXT]] = None
            if one.children and (one.text or "long" in one.flags) and len(self._class_names) < MOST_TEXTS:
                self._class_names.add(f"{one.attributes.get('class', '')} {one.attributes.get('id', '')}")
        if len(self._texts) > MOST_TEXTS:
            self._texts = dict.fromkeys(list(self._texts)[-MOST_TEXTS // 2 :])

    def has_at(self, url: str, words: str) -> bool:
        """Whether the page at this address has had them as a text of their own."""
        return (urlsplit(url).path, words) in self._texts

    def has_exactly(self, words: str) -> bool:
        return any(text.casefold() == words.casefold() for _, text in self._texts)

    def has_phrase(self, words: Iterable[str]) -> bool:
        """Whether a text had words that begin with these, one after the other."""
        pattern = re.compile(r"\w*\W+".join(map(_beginning, words)), re.IGNORECASE)
        return any(pattern.search(text) for _, text in self._texts)

    def has(self, stems: Iterable[str]) -> bool:
        """Whether one text, or one element's class names, had a word that begins with each of these."""
        patterns = [re.compile(_beginning(one), re.IGNORECASE) for one in stems]
        texts = (*(text for _, text in self._texts), *self._class_names)
        return any(all(pattern.search(text) for pattern in patterns) for text in texts)


def _beginning(stem: str) -> str:
    return rf"(?<![^\W_]){re.escape(stem.removesuffix('y'))}"
