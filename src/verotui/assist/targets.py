"""The elements that a tester can point at: by a hint, by the mouse, or by words."""

import itertools
from functools import cached_property

from verotui.grounding.candidates import candidates, pressed_through
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import FLOOR
from verotui.language.grammar.phrases import phrase
from verotui.language.tokens import tokenise
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.summary import shown_name, summarise
from verotui.page.view import View

# The home row comes first.
LETTERS = "asdfghjklqwertyuiopzxcvbnm"
# As far as a capture reaches, in screens.
ABOVE, BELOW = 2, 3
MOST_WORDS = 20


class Targets:
    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def all(self) -> list[Element]:
        return list(filter(self._can_be_pointed_at, candidates(self._view)))

    def _can_be_pointed_at(self, element: Element) -> bool:
        if "covered" in element.flags or not (kinds.is_interactive(element) or element.own_text or element.icon):
            return False
        if "hidden" in element.flags:
            return kinds.is_toggle(element) or kinds.is_file_input(element) or kinds.is_stand_in(element)
        # A control stands for its words, its picture and its label.
        owner = pressed_through(self._view, element)
        return owner is element or not (kinds.is_control(owner) and len(owner.text) < 2 * len(element.text) + 20)

    def hints(self) -> dict[str, Element]:
        """Of one or two letters, and none the beginning of another. The nearest elements get them."""
        height = self._view.snapshot.viewport[1]
        near = [one for one in self.all if -ABOVE * height < one.box.y < (1 + BELOW) * height]
        near = sorted(near, key=lambda one: max(0, -one.box.y, one.box.y - height))[: len(LETTERS) ** 2]
        singles = (len(LETTERS) ** 2 - len(near)) // (len(LETTERS) - 1)
        doubles = ("".join(pair) for pair in itertools.product(LETTERS[singles:], LETTERS))
        # Controls are what is pointed at most, so they get the single letters.
        near.sort(key=lambda one: not (kinds.is_interactive(one) and 0 <= one.box.y < height))
        return dict(zip(itertools.chain(LETTERS[:singles], doubles), near, strict=False))

    def at(self, x: float, y: float) -> Element | None:
        """In CSS pixels from the top left of the viewport. A label gives its field."""
        under = [
            one
            for one in candidates(self._view)
            if one.box.x <= x <= one.box.right and one.box.y <= y <= one.box.bottom and "covered" not in one.flags
            if kinds.is_interactive(one) or one.own_text or one.icon
        ]
        smallest = min(reversed(under), key=lambda one: one.box.area, default=None)
        return smallest and (smallest if smallest in self.all else pressed_through(self._view, smallest))

    @cached_property
    def _described(self) -> list[tuple[Element, str, str]]:
        snapshot = self._view.snapshot
        return [
            (one, shown_name(one, snapshot).casefold(), f"{summarise(one, snapshot)} {one.value}".casefold())
            for one in self.all
        ]

    def called(self, query: str) -> list[Element]:
        """The best first: by its very name, by words of it, by a description, and by words around it."""
        words, whole = query.casefold().split(), query.casefold().strip()
        found: dict[Element, int] = {}
        for element, name, description in self._described:
            if all(word in description for word in words):
                in_name = sum(word in name for word in words)
                found[element] = 0 if name == whole else 1 if name.startswith(whole) else 2 if in_name else 4
        if 0 < len(tokens := tokenise(query)) <= MOST_WORDS:
            for match in Ranker(self._view).rank(phrase(tokens), "any").rivals:
                found[match.element] = min(found.get(match.element, 3), 3) if match.score >= FLOOR else 4
        return sorted(found, key=lambda one: (found[one], not kinds.is_interactive(one)))
