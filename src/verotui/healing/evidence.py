"""What an element of a later page has in common with a recorded one."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import islice

from verotui.healing.fingerprints import family_of, identity_of
from verotui.language.lexicon import ICONS, MARKUP_WORDS
from verotui.language.words import SYNONYM, code_words, compare, words_of
from verotui.model.elements import Element, Fingerprint
from verotui.page import kinds, purposes
from verotui.page.acts import begins_with_a_verb
from verotui.page.kinds import address_of
from verotui.page.labels import FROM_CODE, labels_of
from verotui.page.summary import shown_name
from verotui.page.view import View
from verotui.selectors.landmarks import lead_in, mark_of

# A count, the word by which some icons call themselves one, and the word that an icon font draws before a label.
IDLE = re.compile(r"\s*\(\d+\)|\bicon: | icon$|^[a-z]+(_[a-z]+)+ (?=\S)")
BADGE = re.compile(r"(?<=\w) \d+\+?$")
FAMILIES = {"press": ("press", "text"), "text": ("press", "text")}
# As the whole of a label, each of these does what the other does.
SAME_EFFECT = ({"cancel", "close"}, {"clear", "reset"})
# Some of this many recorded neighbours are still among as many around an element that has kept its place.
NEAREST = 6
# A page that has kept fewer of the recorded words than this is in another language.
TRANSLATED = 0.2


class Evidence:
    """`meant` is what the English step's own words find. With `exact`, the name is an expected value."""

    def __init__(self, wanted: Fingerprint, view: View, meant: Collection[Element], *, exact: bool) -> None:
        self.wanted, self.view, self.meant, self.exact = wanted, view, meant, exact
        self.attributes = dict(wanted.attributes)
        self.name = self.bare(wanted.name)
        is_from_code = self.name == self.attributes.get("name") and not (wanted.label or wanted.text)
        self.is_nameless = is_from_code or not any(map(str.isalnum, self.name))
        self.neighbours = set(map(mark_of, wanted.neighbours)) - {mark_of(wanted.name)}
        self._code = _code(self.attributes, wanted.icon)
        self._names: dict[Element, list[str]] = {}

    def bare(self, name: str) -> str:
        """A closing number is a count too, if the step did without it and no twin had another."""
        wanted = self.wanted
        is_named = mark_of(BADGE.sub("", wanted.name)) in mark_of(wanted.wording)
        is_a_count = is_named and not (self.exact or wanted.twins or re.search(r"\d", wanted.wording))
        is_numbered = any(BADGE.sub("", other) == BADGE.sub("", wanted.name) for other in wanted.neighbours)
        return IDLE.sub("", BADGE.sub("", name) if is_a_count and not is_numbered else name)

    @cached_property
    def pool(self) -> list[Element]:
        """Those of its kind."""
        family = self.wanted.family
        if family == "read":
            fits = (one for one in self.view.elements if one.text and purposes.FITS["read"](one))
            return [one for one in fits if not kinds.is_field(one)]
        return [
            one
            for one in self.view.elements
            if (kinds.is_interactive(one) or one.role == "columnheader" or (one.own_text and self._may_be_text(one)))
            and family_of(one) in FAMILIES.get(family, (family,))
            and (one.box.area or family not in FAMILIES)
            and ("hidden" not in one.flags or family in ("toggle", "radio", "file") or kinds.is_stand_in(one))
        ]

    def _may_be_text(self, element: Element) -> bool:
        """A control never heals onto plain words, such as a heading that mentions it."""
        is_pressable = purposes.is_pressable(element) and not kinds.is_label(element)
        return self.view.owner(element) is element and (is_pressable or self.wanted.family == "text")

    @cached_property
    def old_names(self) -> list[str]:
        wanted = self.wanted
        prompts = (self.attributes.get(one, "") for one in ("placeholder", "title", "alt"))
        others = () if self.exact else (self.bare(wanted.text) if wanted.family in FAMILIES else wanted.label, *prompts)
        # A bare icon is recorded by its picture, and may since have been named for what it does.
        is_bare = wanted.icon and not (wanted.text or self.exact)
        senses = (sense for names, _, meant in ICONS if is_bare and names[0] == wanted.name for sense in meant[:1])
        return [*filter(None, dict.fromkeys((self.name, *others, *senses)))]

    def names(self, element: Element) -> list[str]:
        """The one that it is known by comes first."""
        if element not in self._names:
            # Words that only stand near it are no name of one that has its own.
            caption = None if "aria-label" in element.attributes else self.view.caption(element)
            labels = labels_of(self.view.snapshot, element, caption)
            known = (shown_name(element, self.view.snapshot), *(text for text, weight in labels if weight >= FROM_CODE))
            first = element.children[0] if element.children else None
            drawn = f"{first.text} " if first and first.text and "icon" in first.attributes.get("class", "") else ""
            self._names[element] = [*filter(None, dict.fromkeys(self.bare(one.removeprefix(drawn)) for one in known))]
        return self._names[element]

    def likeness(self, element: Element) -> float:
        """Of the best pair of names, if they have the same words or synonyms."""
        likes = (compare(old, new) for old in self.old_names for new in self.names(element))
        return max((one.score for one in likes if one.score >= SYNONYM and not one.unexplained + one.extra), default=0)

    def shared_ids(self, element: Element) -> set[str]:
        """The names of the attributes that identify it as they did."""
        return {name for name, _ in identity_of(self.attributes) & identity_of(element.attributes)}

    def has_test_id(self, element: Element) -> bool:
        return any(name.startswith("data-") for name in self.shared_ids(element))

    def has_address(self, element: Element) -> bool:
        address = address_of(self.attributes)
        return bool(address) and address == address_of(element.attributes)

    def has_lead_in(self, element: Element) -> bool:
        return bool(self.wanted.lead_in) and lead_in(self.view.snapshot, element) == self.wanted.lead_in

    def shared_options(self, element: Element) -> float:
        return len(set(self.wanted.options).intersection(element.options)) / max(len(self.wanted.options), 2)

    def code_likeness(self, element: Element) -> float:
        """By the words of ids and classes that few other elements have."""
        shared = self._code & _code(element.attributes, element.icon)
        return min(1.0, sum(0.6 / self._code_counts[word] for word in shared if 0 < self._code_counts[word] <= 3))

    @cached_property
    def _code_counts(self) -> Counter[str]:
        return Counter(word for one in self.pool for word in _code(one.attributes, one.icon))

    def kept_neighbours(self, element: Element) -> int:
        nearest = islice(sorted(self.pool, key=lambda one: abs(one.index - element.index)), NEAREST + 1)
        old = set(map(mark_of, self.wanted.neighbours[:NEAREST]))
        return sum(mark_of(one.name or one.text) in old for one in nearest)

    def is_itself(self, element: Element) -> bool:
        """By one sign that is enough alone, such as its address, all its options, or a synonym of its label."""
        wanted, names = self.wanted, {mark_of(self.name), *map(mark_of, self.names(element)[:1])}
        has_its_options = len(wanted.options) > 2 and self.shared_options(element) == 1
        is_reworded = self.likeness(element) > 0 or names in SAME_EFFECT
        is_the_field = self.is_nameless and wanted.family == "type" and self._strangers == [element]
        return (
            self.has_address(element) or has_its_options or is_reworded or is_the_field or self._is_translated(element)
        )

    @cached_property
    def _strangers(self) -> list[Element]:
        """Those that were not on the page, under these names, at the recording."""
        uncovered = (one for one in self.pool if "covered" not in one.flags)
        return [one for one in uncovered if mark_of(one.name or one.text) not in self.neighbours]

    def _is_translated(self, element: Element) -> bool:
        """An id alone proves little, as another control may have taken its place. A translation renames them all."""
        wanted, name = self.wanted, shown_name(element, self.view.snapshot)
        # From one English verb to another is no translation.
        if not (self.shared_ids(element) and self.neighbours) or all(map(begins_with_a_verb, (self.name, name))):
            return False
        kept = [one for one in self.pool if one.attributes.get("id") in wanted.other_ids]
        words = {word for text in (*wanted.neighbours, *wanted.sections) for word in words_of(text).plain}
        if (kept or self.has_test_id(element)) and sum(
            word in self.view.vocabulary for word in words
        ) < TRANSLATED * len(words):
            return True
        # Only a part of the page may have been translated: its buttons, and not its menu.
        peers = [one for one in kept if one.role == element.role == wanted.role == "button"]
        said = {word for one in (element, *peers) for word in words_of(one.name).plain}
        return bool(peers) and said.isdisjoint({*words, *words_of(self.name).plain})


def _code(attributes: dict[str, str], icon: str) -> frozenset[str]:
    names = (value for name, value in attributes.items() if name in ("id", "name", "class") or name[:6] == "data-t")
    return frozenset(word for word in code_words(" ".join((*names, icon))) if len(word) > 2) - MARKUP_WORDS
