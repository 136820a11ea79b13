"""What a person could say of an element: the words on it, in it and around it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from verotui.grounding.candidates import is_repeated
from verotui.language import lexicon
from verotui.language.words import code_words, words_of
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.colours import colour_name
from verotui.page.drawings import drawing_of
from verotui.page.labels import SHOWN_VALUE, labels_of, shown_choice
from verotui.page.structure import titles_above
from verotui.page.view import View

# A word, a number, or a sign that may be all of a label.
TERM = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d+)*|\.\.\.|[^\w\s\"'`*()\[\],:;.“”‘’«»\ue000-\uf8ff]")
ASPECTS = ("label", "picture", "code", "content", "options", "row", "column", "section", "region", "before", "after")
MOST_TERMS = 60
MOST_OPTIONS = 200
# How many elements back or on the words beside an element may be.
NEIGHBOURHOOD = 12


@lru_cache(maxsize=16384)
def terms_of(text: str) -> tuple[str, ...]:
    return tuple(TERM.findall(text[:600].casefold()))[:MOST_TERMS]


class Describer:
    """For one snapshot. What many elements share, such as their row, is worked out once."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._names: dict[Element, list[tuple[str, float]]] = {}
        self._texts: dict[Element, str] = {}
        self._items: dict[Element, Element | None] = {}
        self._regions: dict[Element, tuple[str, ...]] = {}
        self._titles: dict[Element, str] = {}

    def labels(self, element: Element) -> list[str]:
        """Each is a whole name for it."""
        found = labels_of(self._view.snapshot, element, self._view.caption(element))
        self._names[element] = list(found)
        labels = [text for text, weight in self._names[element] if weight > SHOWN_VALUE]
        return list(dict.fromkeys(labels))[:5] or [self.text(element)[:160]] * bool(element.own_text)

    def aspects(self, element: Element, labels: list[str]) -> tuple[tuple[str, ...], ...]:
        """The terms of each of `ASPECTS`."""
        view, item = self._view, self.item(element)
        column = view.column(element)
        content = shown_choice(view.snapshot, element) if kinds.is_field(element) else self.text(element)
        return (
            tuple(term for label in labels for term in (*terms_of(label), *words_of(label).senses)),
            (*_picture(element, view.pictured.get(element, "")), *self._hinted_names(element)),
            _code(element),
            terms_of(content),
            tuple(term for option in element.options[:MOST_OPTIONS] for term in terms_of(option)),
            terms_of(self.text(item)) if item else (),
            terms_of(column.text) if column else (),
            terms_of(self._section(element)),
            self._region(element.parent) if element.parent else (),
            terms_of(
                self._neighbour(element, reversed(view.elements[max(0, element.index - NEIGHBOURHOOD) : element.index]))
            ),
            terms_of(self._neighbour(element, iter(view.elements[element.last + 1 : element.last + NEIGHBOURHOOD]))),
        )

    def _hinted_names(self, element: Element) -> list[str]:
        """Those that only its place or its code gives it, such as "next page" for a bare arrow."""
        return [term for text, weight in self._names[element] if weight < SHOWN_VALUE for term in terms_of(text)]

    def text(self, element: Element) -> str:
        """With what its fields hold. Only the beginning of a large one."""
        if element not in self._texts:
            inside = self._view.elements[element.index : min(element.last + 1, element.index + 150)]
            values = [one.value for one in inside if one.value]
            shown = element.text or " ".join(one.own_text[:200] for one in inside if one.own_text)
            self._texts[element] = " ".join((shown, *values)).strip()
        return self._texts[element]

    def item(self, element: Element) -> Element | None:
        """The row or card that it is, or is in. One that has no other words does not count."""
        if element not in self._items:
            wholes = (one for one in islice(element.lineage(), 10) if one is element or one.text != element.text)
            repeated = [one for one in wholes if one.tag != "body" and is_repeated(one)]
            self._items[element] = next((one for one in repeated if one.role == "row"), next(iter(repeated), None))
        return self._items[element]

    def _section(self, element: Element) -> str:
        """The same for all that a row holds."""
        key = self.item(element) or element
        if key not in self._titles:
            self._titles[key] = " ".join(one[:80] for one in islice(titles_above(self._view.snapshot, key), 2))
        return self._titles[key]

    def _region(self, element: Element) -> tuple[str, ...]:
        if element not in self._regions:
            own = () if element.tag in ("html", "body") else (*kinds.hints(element)[:6], element.role, element.tag)
            outer = self._region(element.parent) if element.parent and element.depth < 200 else ()
            self._regions[element] = tuple(dict.fromkeys(filter(None, (*own, *outer))))[:40]
        return self._regions[element]

    def _neighbour(self, element: Element, others: Iterator[Element]) -> str:
        near = (one for one in others if one.own_text and "faint" not in one.flags)
        beside = next((one for one in near if one.box.shares_line(element.box) or one.box.gap(element.box) < 40), None)
        return beside.own_text[:100] if beside else ""


def _picture(element: Element, pictured: str) -> tuple[str, ...]:
    """The words of its icon, with what people call that picture and what it stands for."""
    if not (element.icon or pictured) and not 0 < len(element.text) <= 3:
        return ()
    drawing = drawing_of(element)
    known = _icons_by_sign()
    seen = (*code_words(pictured), *pictured.replace("-", "").split())
    signs = sorted({*drawing.hints, *drawing.glyphs, *drawing.spoken, *seen})
    return (*seen, *code_words(element.icon)[:20], *(word for sign in signs for word in known.get(sign, ())))


@cache
def _icons_by_sign() -> dict[str, tuple[str, ...]]:
    known: dict[str, tuple[str, ...]] = {}
    for names, glyphs, senses in lexicon.ICONS:
        for sign in (*names, *glyphs, *senses[:1]):
            known[sign] = (*known.get(sign, ()), *names, *senses, *glyphs[:1])
    return known


def _code(element: Element) -> tuple[str, ...]:
    attributes = element.attributes
    named = (attributes.get(name, "") for name in ("name", "type", "data-testid", "alt"))
    address = code_words(attributes.get("href", "").partition("?")[0])[-2:]
    colours = (colour_name(element.colour), colour_name(element.ground))
    words = (
        element.role,
        element.tag,
        *colours,
        *kinds.hints(element)[:12],
        *code_words(" ".join(named))[:8],
        *address,
    )
    return tuple(filter(None, words))
