"""The words that the pages of a scenario have used. A denial of any others could never fail."""

import re
from collections.abc import Iterable

from verotui.model.elements import Snapshot

# The oldest are forgotten beyond this, so that a long scenario takes no more memory.
MOST_TEXTS = 20_000


class Vocabulary:
    def __init__(self) -> None:
        self._texts: dict[str, None] = {}

    def add(self, snapshot: Snapshot) -> None:
        for one in snapshot.elements:
            if one.own_text or one.name:
                self._texts[one.own_text[:300]] = self._texts[one.name] = None
            if one.children and (one.text or "long" in one.flags):
                self._texts[f"{one.attributes.get('class', '')} {one.attributes.get('id', '')}"] = None
        if len(self._texts) > MOST_TEXTS:
            self._texts = dict.fromkeys(list(self._texts)[-MOST_TEXTS // 2 :])

    def has_exactly(self, words: str) -> bool:
        return any(text.casefold() == words.casefold() for text in self._texts)

    def has(self, stems: Iterable[str]) -> bool:
        """Whether one text had a word that begins with each of these."""
        patterns = [re.compile(rf"(?<![^\W_]){re.escape(one.removesuffix('y'))}", re.IGNORECASE) for one in stems]
        return any(all(pattern.search(text) for pattern in patterns) for text in self._texts)
