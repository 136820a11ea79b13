"""Finds a recorded element on a page that has changed: vetoes first, then a floor, then a clear lead."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from verotui.grounding.literal.naming import IDLE_NOUNS
from verotui.healing.fingerprints import family_of, identity_of
from verotui.language import lexicon
from verotui.language.lexicon import MARKUP_WORDS
from verotui.language.words import SAME_BUT_GRAMMAR, SYNONYM, are_opposed, code_words, compare, differ_in_unit, words_of
from verotui.model.elements import Element, Fingerprint
from verotui.page import acts, kinds, purposes
from verotui.page.kinds import address_of
from verotui.page.labels import FROM_CODE, PART, labels_of
from verotui.page.summary import shown_name, summarise
from verotui.page.view import View
from verotui.selectors.landmarks import is_that_twin, lead_in, mark_of, marks_in, territory
from verotui.selectors.scopes import Keeper

FLOOR = 0.7
LEAD = 0.12
# A name that has gained or lost words: ones that the page accounts for, and ones that it does not.
EXPLAINED = 0.7
UNEXPLAINED = 0.3
WEIGHTS = {
    "identity": 0.45,
    "renamed": 0.2,
    "code": 0.4,
    "options": 0.5,
    "lead-in": 0.5,
    "step": 0.15,
    "role": 0.1,
    "alone": 0.3,
}
COVERED = 0.3
MOST_TWINS = 200
MOST_MERGED = 30
# Words that make an action another one, however much of the label is left.
WIDENING = frozenset({"all", "other", "every", "everything", "permanently", *lexicon.NEGATIONS})
# As the whole of a label, each of these does what the others of its group do.
SAME_EFFECT = ({"cancel", "close"}, {"go", "run"}, {"ok", "done"}, {"submit", "send"}, {"buy", "purchase"})
# A label that loses one of these words does something else: "Save draft" is not "Save".
VARYING = frozenset(words_of("and or as with without draft copy template later only selected new").senses)
# Some of this many recorded neighbours are still among as many around an element that has kept its place.
NEAREST = 6
# A count, and the word by which some icons call themselves one.
IDLE = re.compile(r"\s*\(\d+\)|\bicon: | icon$")
BADGE = re.compile(r"(?<=\w) \d+\+?$")


@dataclass(frozen=True)
class Likely:
    element: Element
    score: float
    name: float
    """How alike the names are, on their own."""


@dataclass(frozen=True)
class Finding:
    found: Likely | None = None
    rivals: tuple[Likely, ...] = ()
    """The best, and all that are too close to it. Empty if none reaches the floor."""
    refusals: tuple[str, ...] = ()
    """The nearest elements, each with why it is not the answer."""


class Seeker:
    """`meant` is what the English step's own words find. With `exact`, the name is an expected value."""

    def __init__(self, wanted: Fingerprint, view: View, meant: Collection[Element] = (), *, exact: bool = False):
        self._wanted, self._view, self._meant, self._exact = wanted, view, meant, exact
        self._snapshot = view.snapshot
        self._attributes = dict(wanted.attributes)
        self._name = self._bare(wanted.name)
        self._neighbours = set(map(mark_of, wanted.neighbours)) - {mark_of(wanted.name)}
        self._identity = identity_of(self._attributes)
        self._code = _code(self._attributes, wanted.icon)
        self._keeper = Keeper(self._snapshot, wanted.scopes)

    def _bare(self, name: str) -> str:
        """A closing number is a count too, if the step did without it and no twin had another."""
        wanted = self._wanted
        is_named = mark_of(BADGE.sub("", wanted.name)) in mark_of(wanted.wording)
        is_a_count = is_named and not (self._exact or wanted.twins or re.search(r"\d", wanted.wording))
        is_numbered = any(BADGE.sub("", other) == BADGE.sub("", wanted.name) for other in wanted.neighbours)
        return IDLE.sub("", BADGE.sub("", name) if is_a_count and not is_numbered else name)

    def seek(self) -> Finding:
        scored = sorted(filter(None, map(self._scored, self._pool)), key=lambda one: -one.score)
        refusals: list[tuple[Element, str]] = []
        standing: list[Likely] = []
        for one in scored:
            if veto := self._veto(one) or ("it is too unlike" if one.score < FLOOR - LEAD else ""):
                refusals.append((one.element, veto))
            elif not any(_are_one(one.element, better.element) for better in standing[:MOST_MERGED]):
                standing.append(one)
        if self._wanted.twins:
            beside = _twins_beside(standing)
            elsewhere = {one.element for one in standing if not self._is_in_place(one.element, beside[one.element])}
            refusals += [
                (one.element, "it is in another row or section") for one in standing if one.element in elsewhere
            ]
            standing = [one for one in standing if one.element not in elsewhere]
        outside = {one.element: why for one in standing if (why := self._keeper.objection(one.element))}
        refusals += outside.items()
        standing = [one for one in standing if one.element not in outside]
        rivals = [one for one in standing if one.score > standing[0].score - LEAD]
        rivals = self._in_the_old_place(rivals) if len(rivals) > 1 else rivals
        if len(rivals) == 1 and rivals[0].score >= FLOOR:
            return Finding(rivals[0], (rivals[0],))
        why = "it fits no better than another" if len(rivals) > 1 else "it is too unlike"
        refusals = [*((one.element, why) for one in rivals), *refusals]
        reasons = tuple(f"{summarise(one, self._snapshot)}: {why}" for one, why in refusals[:4])
        return Finding(None, tuple(rivals) if rivals and rivals[0].score >= FLOOR else (), reasons)

    def objection(self, element: Element, *, pinned: bool) -> str:
        """Why the one element that the saved selector finds is not the recorded one. `pinned`: it names the row."""
        wanted, shared = self._wanted, self._identity & identity_of(element.attributes)
        likely = self._scored(element) or Likely(element, 0.0, 0.0)
        name = shown_name(element, self._snapshot)
        if wanted.family != "read" and family_of(element) not in _FAMILIES.get(wanted.family, (wanted.family,)):
            return "it is another kind of control"
        # Under its own id, a label may well hold a count or the number of today's order, unless it is what is expected.
        is_renumbered = bool(shared) and re.sub(r"\d+", "", name) == re.sub(r"\d+", "", wanted.name)
        if is_renumbered and self._exact and name != wanted.name:
            return "its text is not the expected one"
        lost = set(words_of(wanted.name).plain).difference(words_of(name).plain)
        is_renumbered &= lost.isdisjoint(words_of(wanted.wording).plain)
        has_test_id = any(attribute.startswith("data-") for attribute, _ in shared)
        if veto := self._fault(element) or ("" if pinned else self._keeper.objection(element)):
            return veto
        if not is_renumbered and (veto := self._veto_under_test_id(likely) if has_test_id else self._veto(likely)):
            return veto
        if wanted.twins and not pinned and not any(attribute != "name" for attribute, _ in shared):
            twins = [one for one in self._pool if one is not element and one.name == element.name]
            if not is_that_twin(wanted, self._snapshot, element, [one for one in twins if one.tag == element.tag]):
                return "it is in another row or section"
        return "" if is_renumbered or has_test_id or not self._name or likely.score >= FLOOR else "it is too unlike"

    def _is_in_place(self, element: Element, twins: list[Element]) -> bool:
        """Twins lead to different addresses, but those of rows may be only their numbers."""
        is_itself = self._has_address(element) and not self._wanted.row
        return is_itself or is_that_twin(self._wanted, self._snapshot, element, twins)

    @cached_property
    def _pool(self) -> list[Element]:
        family = self._wanted.family
        if family == "read":
            fits = (one for one in self._view.elements if one.text and purposes.FITS["read"](one))
            return [one for one in fits if not kinds.is_field(one)]
        families = _FAMILIES.get(family, (family,))
        return [
            one
            for one in self._view.elements
            if (kinds.is_interactive(one) or one.role == "columnheader" or (one.own_text and self._may_be_text(one)))
            and family_of(one) in families
            and (one.box.area or family not in _FAMILIES)
            and ("hidden" not in one.flags or family in ("toggle", "radio", "file") or kinds.is_stand_in(one))
        ]

    def _may_be_text(self, element: Element) -> bool:
        """A control never heals onto plain words, such as a heading that mentions it."""
        is_pressable = purposes.is_pressable(element) and not kinds.is_label(element)
        return self._view.owner(element) is element and (is_pressable or self._wanted.family == "text")

    @cached_property
    def _code_counts(self) -> Counter[str]:
        return Counter(word for one in self._pool for word in _code(one.attributes, one.icon))

    @cached_property
    def _strangers(self) -> list[Element]:
        """Those that were not on the page, under these names, at the recording."""
        fresh = (one for one in self._pool if "covered" not in one.flags)
        return [one for one in fresh if mark_of(one.name or one.text) not in self._neighbours]

    def _scored(self, element: Element) -> Likely | None:
        wanted, name = self._wanted, self._name_likeness(element)
        is_nameless = not self._name or self._name == self._attributes.get("name")
        options = {option for option in element.options if any(map(str.isalnum, option))}
        signs = {
            "identity": bool(self._identity & identity_of(element.attributes)) or self._has_address(element),
            "code": self._code_likeness(element),
            "options": len(options) > 1 and options.issuperset(wanted.options) and len(wanted.options) > 1,
            "lead-in": not self._name and wanted.lead_in and lead_in(self._snapshot, element) == wanted.lead_in,
            "step": element in self._meant,
        }
        if not name and not any(signs.values()) and not (is_nameless and wanted.twins):
            return None
        signs["renamed"] = not name and signs["identity"] and not is_nameless and self._may_be_renamed(element)
        signs["role"] = element.role == wanted.role
        # The only field that is new, or the only nameless one of its kind in the right row.
        signs["alone"] = is_nameless and wanted.family not in ("press", "text", "read") and self._is_alone(element)
        score = name + sum(WEIGHTS[sign] * float(value or 0) for sign, value in signs.items())
        if wanted.family == "read" and not self._name and element in self._meant:
            score += FLOOR - WEIGHTS["step"]
        return Likely(element, score - COVERED * ("covered" in element.flags), name)

    def _is_alone(self, element: Element) -> bool:
        return bool(self._wanted.twins and self._wanted.column) or self._strangers == [element]

    def _has_address(self, element: Element) -> bool:
        address = address_of(self._attributes)
        return bool(address) and address == address_of(element.attributes)

    def _code_likeness(self, element: Element) -> float:
        """Words of ids and classes that few other elements have."""
        shared = self._code & _code(element.attributes, element.icon)
        return min(1.0, sum(0.6 / self._code_counts[word] for word in shared if 0 < self._code_counts[word] <= 3))

    def _names(self) -> Iterator[tuple[str, float]]:
        wanted = self._wanted
        yield self._name, 1.0
        if not self._exact:
            # A bare icon is recorded by its picture, and may since have been named for what it does.
            pictures = lexicon.ICONS if wanted.icon and not wanted.text else ()
            yield from (
                (sense, PART) for names, _, senses in pictures if names[0] == wanted.name for sense in senses[:1]
            )
            yield self._bare(wanted.text) if wanted.family in ("press", "text") else wanted.label, PART
            yield from ((self._attributes.get(attribute, ""), 0.8) for attribute in ("placeholder", "title", "alt"))

    def _name_likeness(self, element: Element) -> float:
        labels = list(labels_of(self._snapshot, element, self._view.caption(element)))
        labels.append((shown_name(element, self._snapshot), PART))
        return max(
            (
                weight * sureness * self._likeness(old, self._bare(new), element, sureness > FROM_CODE)
                for old, weight in self._names()
                for new, sureness in labels
                if old and new and (sureness >= FROM_CODE)
            ),
            default=0.0,
        )

    def _likeness(self, old: str, new: str, element: Element, in_part: bool) -> float:
        like = compare(old, new)
        if like.score >= SYNONYM and not like.unexplained and not like.extra:
            return like.score if like.score > SAME_BUT_GRAMMAR or not self._exact else 0.0
        before, after = set(words_of(old).senses), set(words_of(new).senses)
        if self._exact or not in_part:
            return 0.0
        if _have_same_effect(before, after):
            return EXPLAINED
        if not (before < after or after < before) or _widens(before ^ after):
            return 0.0
        around = self._view.subject | self._view.surroundings(element.parent or element) - after
        known = around | IDLE_NOUNS | lexicon.GENERIC_ENDINGS - {"and", "or"} | {"now"}
        known |= lexicon.OF_THE_SCREEN if "close" in before & after else set()
        leads = words_of(old).senses[0] == words_of(new).senses[0] or kinds.is_field(element)
        is_explained = before ^ after <= known or (after < before and self._is_shortened(element, before - after))
        return EXPLAINED if leads and is_explained else UNEXPLAINED

    def _is_shortened(self, element: Element, lost: set[str]) -> bool:
        """ "Start upload" has become "Start", if that is new and stands where the old one stood."""
        wanted = self._wanted
        is_grave = not lexicon.DESTRUCTIVE.isdisjoint(words_of(self._name).senses)
        if wanted.family != "press" or is_grave or len(lost) > 1 or lost & VARYING or element not in self._strangers:
            return False
        nearest = sorted(self._pool, key=lambda one: abs(one.index - element.index))[: NEAREST + 1]
        old = set(map(mark_of, wanted.neighbours[:NEAREST]))
        return any(mark_of(one.name or one.text) in old for one in nearest)

    def _fault(self, element: Element) -> str:
        """A label that the application has failed to write is a regression, however sure it is which element has it."""
        wanted, name = self._wanted, shown_name(element, self._snapshot)
        if not wanted.name:
            return ""
        if acts.has_broken(wanted.name, name) or acts.has_broken(wanted.text, element.text):
            return "its label is broken"
        is_blank = not (name or element.children or element.icon or kinds.is_field(element))
        return "it has lost its label" if is_blank and wanted.text else ""

    def _is_another_thing(self, element: Element, name: str) -> bool:
        """What the page now says around it excuses nothing: "Close account" stands under "Account"."""
        wanted = self._wanted
        short, long = sorted((self._name, name), key=lambda one: len(words_of(one).senses))
        if wanted.family in ("type", "select"):
            return acts.changes_the_field(short, long)
        is_itself = self._has_address(element) or acts.is_one_part(self._snapshot, element, self._name)
        if wanted.family not in ("press", "text") or not any(map(acts.begins_with_a_verb, (short, long))) or is_itself:
            return False
        record = words_of(" ".join((wanted.row, wanted.anchor))).keys
        return acts.changes_the_act(short, long, record) or acts.gains_an_object(short, long, record)

    def _veto_under_test_id(self, likely: Likely) -> str:
        """A test id says which element it is, and not that it still does the same: "Save draft" is not "Publish"."""
        element, wanted = likely.element, self._wanted
        if conflict := self._conflict(likely):
            return conflict
        name = self._bare(shown_name(element, self._snapshot))
        if likely.name or not (any(map(str.isalpha, name)) and any(map(str.isalpha, self._name))):
            return ""
        # The "user menu" shows whoever is logged in.
        is_named = not words_of(self._name).keys.isdisjoint(words_of(wanted.wording).keys)
        shows_data = not (is_named or kinds.is_field(element) or any(map(acts.begins_with_a_verb, (name, self._name))))
        return "" if shows_data or self._may_be_renamed(element) else "its name is unrelated"

    def _conflict(self, likely: Likely) -> str:
        """What rules an element out even under the recorded test id."""
        element = likely.element
        name = self._bare(shown_name(element, self._snapshot))
        if fault := self._fault(element):
            return fault
        if differ_in_unit(self._name, name):
            return "it names another currency or unit"
        if element.attributes.get("id") in self._wanted.other_ids or (
            mark_of(name) in self._neighbours and not self._has_address(element)
        ):
            return "it was another element when this was recorded"
        before, after = set(words_of(self._name).senses), set(words_of(name).senses)
        # A long label made of parts, such as a row's, may hold the old name as one of them.
        is_part = likely.name >= PART * SAME_BUT_GRAMMAR and len(after - before) > 2
        if not before or not after or is_part or _have_same_effect(before, after):
            return ""
        if are_opposed(before, after) or _widens(before ^ after) or lexicon.DESTRUCTIVE & (after - before):
            return "its name means something else"
        return "its name means something else" if self._is_another_thing(element, name) else ""

    def _veto(self, likely: Likely) -> str:
        element, wanted = likely.element, self._wanted
        if conflict := self._conflict(likely):
            return conflict
        if wanted.family not in ("press", "text") and wanted.column:
            header = self._view.column(element)
            headers = (one.text for one in header.parent.children) if header and header.parent else ()
            if header and header.text != wanted.column and wanted.column in headers:
                return "it is in another column"
        if (self._attributes.get("type") == "password") != (kinds.input_type(element) == "password"):
            return "only one of the two is a password field"
        if self._exact and self._name and not likely.name:
            return "its text is not the expected one"
        is_named = any(map(str.isalpha, element.label or element.name or element.text)) or self._view.caption(element)
        was_named = any(map(str.isalnum, self._name)) and self._name != self._attributes.get("name")
        if was_named and is_named and not likely.name and not self._may_be_renamed(element):
            return "its name is unrelated"
        return ""

    def _may_be_renamed(self, element: Element) -> bool:
        """An id alone proves little, as another control may have taken its place. A translation renames them all."""
        wanted = self._wanted
        if self._has_address(element) or (len(wanted.options) > 1 and set(wanted.options) <= set(element.options)):
            return True
        peers = [one for one in self._pool if one.role == element.role and one is not element]
        shared = self._identity & identity_of(element.attributes)
        has_test_id = any(attribute.startswith("data-") for attribute, _ in shared)
        kept = [one for one in peers if has_test_id or one.attributes.get("id") in wanted.other_ids]
        all_renamed = kept and not any(mark_of(one.name) in self._neighbours for one in peers)
        # From one English verb to another is no translation.
        are_acts = all(map(acts.begins_with_a_verb, (self._name, shown_name(element, self._snapshot))))
        return bool(all_renamed and shared and self._neighbours and not are_acts)

    def _in_the_old_place(self, rivals: list[Likely]) -> list[Likely]:
        """The one with clearly the most of the recorded landmarks around it, or else all of them."""
        if len(rivals) > MOST_TWINS:
            return rivals
        wanted = {*self._wanted.landmarks, *map(mark_of, self._wanted.sections[:1])}
        beside = _twins_beside(rivals)
        found = [
            wanted.intersection(marks_in(self._snapshot, territory(one.element, beside[one.element]))) for one in rivals
        ]
        common = set.intersection(*found)
        counts = [len(marks - common) for marks in found]
        best, second = sorted(counts, reverse=True)[:2]
        return [rivals[counts.index(best)]] if best >= 2 * second + 2 else rivals


_FAMILIES = {"press": ("press", "text"), "text": ("press", "text")}


def _twins_beside(candidates: list[Likely]) -> dict[Element, list[Element]]:
    """For each, its twins on either side, which are all that can bound its territory."""
    ordered = sorted(candidates, key=lambda one: one.element.index)
    beside: dict[Element, list[Element]] = {one.element: [] for one in ordered}
    for at, one in enumerate(ordered):
        for side in (range(at - 1, -1, -1), range(at + 1, len(ordered))):
            alike = (ordered[place].element for place in side if abs(ordered[place].name - one.name) < LEAD)
            beside[one.element] += islice(alike, 1)
    return beside


def _are_one(one: Element, other: Element) -> bool:
    address = address_of(one.attributes)
    return one.contains(other) or other.contains(one) or bool(address and address == address_of(other.attributes))


def _have_same_effect(before: set[str], after: set[str]) -> bool:
    return len(before) == len(after) == 1 and any(before | after <= group for group in SAME_EFFECT)


def _widens(changed: set[str]) -> bool:
    return bool(WIDENING & changed) or any(word[0].isdigit() for word in changed)


def _code(attributes: dict[str, str], icon: str) -> frozenset[str]:
    names = (value for name, value in attributes.items() if name in ("id", "name", "class") or name[:6] == "data-t")
    return frozenset(word for word in code_words(" ".join((*names, icon))) if len(word) > 2) - MARKUP_WORDS
