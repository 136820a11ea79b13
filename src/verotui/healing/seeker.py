"""Finds a recorded element on a page that has changed: vetoes first, and then a probability."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from verotui.healing.evidence import FAMILIES, Evidence
from verotui.healing.fingerprints import family_of
from verotui.healing.vetoes import ELSEWHERE, fault_of, misplaced, veto_of
from verotui.language.words import SAME_BUT_GRAMMAR, words_of
from verotui.model.elements import Element, Fingerprint
from verotui.page import acts, kinds
from verotui.page.kinds import address_of
from verotui.page.structure import enclosing, texts_in
from verotui.page.summary import shown_name, summarise
from verotui.page.view import View
from verotui.selectors.landmarks import is_that_twin, mark_of, marks_in, territory
from verotui.selectors.scopes import Keeper

# Set on the tuning split's upgrades, so that none of them heals wrongly: see `training/README.md`.
SURE = 0.93
RIVAL = 0.25
# Whatever else has survived, another label must likely mean the same.
RELATED = 0.7
# What an element that is found with no model must be worth, and by how much more than the next.
FLOOR, LEAD = 0.7, 0.12
MOST_TWINS = 200


@dataclass(frozen=True)
class Likely:
    element: Element
    score: float
    name: float
    """How alike the names are, word for word."""


@dataclass(frozen=True)
class Finding:
    found: Likely | None = None
    rivals: tuple[Likely, ...] = ()
    """Those of which one is surely the recorded element."""
    refusals: tuple[str, ...] = ()
    """The nearest elements, each with why it is not the answer."""


class Seeker:
    """`meant` is what the English step's own words find. With `exact`, the name is an expected value."""

    def __init__(self, wanted: Fingerprint, view: View, meant: Collection[Element] = (), *, exact: bool = False):
        self._wanted, self._snapshot = wanted, view.snapshot
        self.evidence = Evidence(wanted, view, meant, exact=exact)
        self._keeper = Keeper(view.snapshot, wanted.scopes)
        # What a check looks at is never found by a likeness of meaning.
        self._is_a_subject = exact or wanted.family == "read"

    def seek(self) -> Finding:
        by_name = self.seek_by_name()
        if by_name.found or self._is_a_subject:
            return by_name
        from verotui.healing.scorer import chances_of, likeliest

        standing, refusals = self.sift(likeliest(self.evidence))
        finding = self._decided(standing, chances_of(self.evidence, standing), refusals)
        certain = [one for one in standing if self.evidence.is_itself(one) and "covered" not in one.flags]
        if certain and not finding.found:
            finding = self._decided(certain, [1 / len(certain)] * len(certain), refusals)
        return finding if finding.rivals or not by_name.rivals else by_name

    def seek_by_name(self) -> Finding:
        """With no model."""
        evidence = self.evidence
        named = (one for one in evidence.pool if self._is_a_subject or evidence.likeness(one) >= SAME_BUT_GRAMMAR)
        standing, refusals = self.sift(sorted(filter(self._worth, named), key=self._worth, reverse=True))
        scores = list(map(self._worth, standing))
        leading = [score >= FLOOR and score > scores[0] - LEAD for score in scores]
        return self._decided(standing, [one / max(sum(leading), 1) for one in leading], refusals)

    def sift(self, elements: Sequence[Element]) -> tuple[list[Element], list[tuple[Element, str]]]:
        """Those that nothing rules out, and the others with the reason."""
        reasons = {one: veto_of(self.evidence, one) for one in elements}
        reasons |= dict.fromkeys(misplaced(self.evidence, [one for one in elements if not reasons[one]]), ELSEWHERE)
        standing: list[Element] = []
        for element in elements:
            reasons[element] = reasons[element] or self._keeper.objection(element)
            if not reasons[element] and not any(_are_one(element, one) for one in standing[:30]):
                standing.append(element)
        return standing[:MOST_TWINS], [(one, why) for one, why in reasons.items() if why]

    def _decided(self, elements: list[Element], chances: list[float], refusals: list[tuple[Element, str]]) -> Finding:
        ranked = sorted(
            map(Likely, elements, chances, map(self.evidence.likeness, elements)), key=lambda one: -one.score
        )
        rivals = [one for one in ranked if one.score >= min(RIVAL, ranked[0].score / 2)]
        if sum(one.score for one in rivals) < SURE or any(map(self._is_unrelated, rivals)):
            refusals, rivals = [*((one.element, "it is too unlike") for one in ranked[:2]), *refusals], []
        elif len(rivals := self._in_the_old_place(rivals)) == 1 and (copies := self._copies_of(rivals[0], ranked)):
            rivals += copies
        elif len(rivals) == 1:
            return Finding(rivals[0], tuple(rivals))
        refusals = [*((one.element, "it fits no better than another") for one in rivals), *refusals]
        return Finding(
            None, tuple(rivals), tuple(f"{summarise(one, self._snapshot)}: {why}" for one, why in refusals[:4])
        )

    def _copies_of(self, found: Likely, others: list[Likely]) -> list[Likely]:
        """Of rows that read alike, the one that is most as recorded may be what an earlier run has left."""

        def row_of(element: Element) -> str:
            row = None if self._wanted.twins else enclosing(element, "row", "listitem", "article")
            return re.sub(r"\d+", "", " ".join(one.own_text for one in texts_in(self._snapshot, row))) if row else ""

        own, name = row_of(found.element), found.element.name
        return [
            one for one in others if own and one is not found and (one.element.name, row_of(one.element)) == (name, own)
        ]

    def _worth(self, element: Element) -> float:
        """By its very name, or where it has none by whatever else leads to it."""
        evidence, is_meant = self.evidence, element in self.evidence.meant
        score = evidence.likeness(element) + 0.45 * bool(evidence.shared_ids(element) or evidence.has_address(element))
        score += 0.4 * evidence.code_likeness(element) + 0.15 * is_meant
        if not evidence.name:
            score += 0.5 * evidence.has_lead_in(element) + 0.55 * (is_meant and self._wanted.family == "read")
        return score and score + 0.1 * (element.role == self._wanted.role) - 0.3 * ("covered" in element.flags)

    def _is_unrelated(self, likely: Likely) -> bool:
        evidence, element = self.evidence, likely.element
        if likely.name or self._is_a_subject or evidence.is_nameless or not evidence.names(element):
            return False
        before, after = (set(words_of(one).senses) for one in (evidence.name, evidence.names(element)[0]))
        if before < after or (after < before and evidence.kept_neighbours(element)):
            return False  # The vetoes have judged the further words.
        from verotui.healing.scorer import meaning

        return not evidence.is_itself(element) and meaning(evidence, element) < RELATED

    def objection(self, element: Element, *, pinned: bool) -> str:
        """Why the one element that the saved selector finds is not the recorded one. `pinned`: it names the row."""
        wanted, evidence, shared = self._wanted, self.evidence, self.evidence.shared_ids(element)
        name = shown_name(element, self._snapshot)
        if wanted.family != "read" and family_of(element) not in FAMILIES.get(wanted.family, (wanted.family,)):
            return "it is another kind of control"
        # Under its own id, a label may well hold a count or the number of today's order, unless it is what is expected.
        is_renumbered = bool(shared and name) and re.sub(r"\d+", "", name) == re.sub(r"\d+", "", wanted.name)
        if is_renumbered and evidence.exact and name != wanted.name:
            return "its text is not the expected one"
        lost = set(words_of(wanted.name).plain).difference(words_of(name).plain)
        is_renumbered &= lost.isdisjoint(words_of(wanted.wording).plain)
        if veto := fault_of(evidence, element) or ("" if pinned else self._keeper.objection(element)):
            return veto
        if not is_renumbered and (veto := veto_of(evidence, element)):
            return veto
        if wanted.twins and not pinned and not shared - {"name"}:
            twins = [one for one in evidence.pool if one is not element and one.name == element.name]
            is_any_good = bool(twins) and all(_are_one(element, one) for one in twins)
            if not is_any_good and not is_that_twin(
                wanted, self._snapshot, element, [one for one in twins if one.tag == element.tag]
            ):
                return ELSEWHERE
        is_as_it_was = is_renumbered or not evidence.name or evidence.likeness(element) >= SAME_BUT_GRAMMAR
        if is_as_it_was or self._shows_data(element, name):
            return ""
        if evidence.likeness(element) and evidence.has_test_id(element):
            return ""
        found = self.seek().found
        return "" if found and _are_one(found.element, element) else "its name is unrelated"

    def _shows_data(self, element: Element, name: str) -> bool:
        """The "user menu" shows whoever is logged in. Of a label, a test id does not say that it does the same."""
        old = self.evidence.name
        is_named = not words_of(old).keys.isdisjoint(words_of(self._wanted.wording).keys)
        says_its_act = is_named or kinds.is_field(element) or any(map(acts.begins_with_a_verb, (name, old)))
        has_words = any(map(str.isalpha, name)) and any(map(str.isalpha, old))
        return self.evidence.has_test_id(element) and not (says_its_act and has_words)

    def _in_the_old_place(self, rivals: list[Likely]) -> list[Likely]:
        """Of several with one name, that with clearly the most of the recorded landmarks around it, or else all."""
        if len(rivals) < 2 or len({mark_of(one.element.name or one.element.text) for one in rivals}) > 1:
            return rivals
        wanted, elements = (
            {*self._wanted.landmarks, *map(mark_of, self._wanted.sections[:1])},
            [one.element for one in rivals],
        )
        around = (territory(one, [twin for twin in elements if twin is not one]) for one in elements)
        found = [wanted.intersection(marks_in(self._snapshot, holders)) for holders in around]
        counts = [len(marks - set.intersection(*found)) for marks in found]
        best, second = sorted(counts, reverse=True)[:2]
        return [rivals[counts.index(best)]] if best >= 2 * second + 2 else rivals


def _are_one(one: Element, other: Element) -> bool:
    address = address_of(one.attributes)
    return one.contains(other) or other.contains(one) or bool(address and address == address_of(other.attributes))
