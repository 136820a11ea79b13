"""Ranks the elements that a phrase may mean: vetoes first, then a score, then a margin."""

import re
from collections import defaultdict
from dataclasses import replace

from verotui.grounding.literal.candidates import LOOKING, by_kind, by_name
from verotui.grounding.literal.ties import break_ties, outermost
from verotui.grounding.matches import FLOOR, NAMELESS, WEAK_LEAD, Match, Ranking, leaders
from verotui.language.words import SAME_BUT_GRAMMAR, SAME_BUT_SPELLING, stem, words_of
from verotui.model.descriptions import Description, Phrase, Relation
from verotui.model.elements import Box, Element
from verotui.model.results import Purpose
from verotui.page import kinds, purposes
from verotui.page.collections import items_called
from verotui.page.colours import has_colour
from verotui.page.relations import closeness
from verotui.page.structure import enclosing, region_of, shape
from verotui.page.view import View
from verotui.selectors.scopes import Scope, implied

BEHIND_A_DIALOG = 0.66
OUT_OF_SIGHT = 0.94
# Taking a word for a position or a colour is less plain than finding it in the label.
INTERPRETED = 0.96
OF_THE_PAGE = 0.85
MISPLACED = 0.8
MOST_ANCHORS = 60
ADJACENT_PIXELS = 48


class Ranker:
    """Keeps what it has worked out, since the readings of one step share most of their phrases."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._matches: dict[tuple[Description, str], list[Match]] = {}

    def rank(self, phrase: Phrase, purpose: Purpose) -> Ranking:
        matches = self.matches(phrase, purpose)
        if not matches or matches[0].score < FLOOR:
            return Ranking(tuple(matches))
        rivals = break_ties(self.view, leaders(matches), is_an_action=purpose not in LOOKING)
        if purpose == "click" and not any(one.kind == "heading" for one in phrase.options):
            rivals = [match for match in rivals if not purposes.does_nothing(match.element)] or rivals
        # Each reading of "the menu icon at the top" has its own topmost.
        places = {one.place for one in phrase.options if one.place}
        if len(rivals) > 1 and len(places) == 1 and not any(_has_the_place_word(phrase, one) for one in rivals):
            furthest = {match.element for match in self._placed(rivals, places.pop())}
            rivals = [match for match in rivals if match.element in furthest] or rivals
        return Ranking(tuple(matches), tuple(rivals))

    def matches(self, phrase: Phrase, purpose: str) -> list[Match]:
        """`purpose` is a `Purpose`, or "scope" for what a relation points at."""
        best: dict[Element, Match] = {}
        for description in phrase.options:
            if (description, purpose) not in self._matches:
                self._matches[description, purpose] = self._described(description, purpose)
            for match in self._matches[description, purpose]:
                if match.element not in best or match.score > best[match.element].score:
                    best[match.element] = match
        return sorted(best.values(), key=lambda match: (-match.score, match.element.index))

    def related(self, matches: list[Match], relation: Relation) -> list[Match]:
        """Those that stand in the relation. Of several that suit one anchor, the closest to it."""
        scopes = [scope for scope in self.matches(relation.anchor, "scope") if scope.score >= FLOOR]
        if (kind := relation.anchor.text.removeprefix("the ")) in ("table", "form"):  # Not a tab of that name.
            scopes = [scope for scope in scopes if kinds.FITS[kind](scope.element)] or scopes
        # "The first page in the list" is one of its items.
        if any(
            one.kind == "page" and not (one.name or (one.relations and one.ordinal is not None))
            for one in relation.anchor.options
        ):
            return matches
        if not scopes and self.view.is_popup and any(option.kind == "dialog" for option in relation.anchor.options):
            return matches
        if relation.link == "between":
            return [match for match in matches if _is_between(match.element.box, [one.element.box for one in scopes])]
        kept: dict[Element, tuple[float, Match]] = {}
        found = [(one, self._closest(matches, one, relation)) for one in _without_look_alikes(scopes)[:MOST_ANCHORS]]
        for scope, closest in found:
            if any(not theirs and _is_its_own_row(other, scope) for other, theirs in found if closest):
                continue
            for match in closest:
                anchor = scope.anchor or (None if scope.placed else scope.element)
                score = match.score * min(1.0, 0.55 + 0.45 * scope.score)
                titled = relation.link != "near" and kinds.is_in_heading(scope.element)
                standing = scope.score + 0.04 * titled
                if standing > kept.get(match.element, (0.0,))[0]:
                    anchor = match.anchor if match.anchor and enclosing(match.anchor, "row") else anchor
                    kept[match.element] = (
                        standing,
                        replace(
                            match,
                            score=score,
                            anchor=anchor,
                            scopes=(*match.scopes, *scope.scopes, *_as_a_scope(scope)),
                            placed=match.placed or scope.placed,
                            ordinal=match.ordinal if match.placed else scope.ordinal,
                        ),
                    )
        if not kept and relation.link == "for" and self._is_the_subject(relation.anchor):
            return [replace(match, score=match.score * OF_THE_PAGE) for match in matches]
        top = max((standing for standing, match in kept.values() if match.score >= FLOOR), default=0.0)
        return [match for standing, match in kept.values() if standing > top - 0.03]

    def _is_the_subject(self, anchor: Phrase) -> bool:
        """ "The title of the new book", on a page that is about a book."""
        noun = re.fullmatch(r"(?:the|this) (?:new |current )?([a-z]+)", anchor.text)
        return noun is not None and stem(noun[1]) in self.view.subject

    def _closest(self, matches: list[Match], scope: Match, relation: Relation) -> list[Match]:
        link = relation.link
        # "The box next to Newsletter" is the one with that label.
        own = [match for match in matches if match.element is scope.element and kinds.is_toggle(match.element)]
        if own and link in ("near", "for"):
            return own
        if scope.whole and link in ("in", "for", "under", "near"):
            inside = [
                match
                for match in matches
                if scope.element.contains(match.element) and match.element is not scope.element
            ]
            if inside or link in ("in", "for"):
                return inside
        if link == "in" and any(option.kind == "menu" for option in relation.anchor.options):
            matches = [match for match in matches if not _is_in_another_row(match.element, scope.element)]
        if link == "in" and any(option.kind in ("heading", "header") for option in relation.anchor.options):
            # Called a heading, it stands for its own line and not for all that is under it.
            matches = [match for match in matches if match.element.box.shares_line(scope.element.box)]
        placed = [
            (near, match)
            for match in matches
            if (near := closeness(self.view.snapshot, match.element, scope.element, link))
        ]
        if not placed:
            return []
        contenders = {match.element for match in leaders([match for _, match in placed], WEAK_LEAD)}
        placed = sorted((pair for pair in placed if pair[1].element in contenders), key=lambda pair: pair[0])
        (levels, gap), _ = placed[0]
        placed = [pair for pair in placed if pair[0][0] == levels]
        if link in ("left", "right", "above") or (levels >= 50 and gap):
            placed = [pair for pair in placed if pair[0][1] <= gap + 4]
        elif link == "near" and gap <= ADJACENT_PIXELS:
            placed = [pair for pair in placed if pair[0][1] <= 2.5 * gap + 12]
        return [match for _, match in placed]

    def _described(self, description: Description, purpose: str) -> list[Match]:
        view = self.view
        if description.selector:
            matches = [Match(element, 1.0, whole=True) for element in view.given.get(description.selector, ())]
        elif description.pronoun:
            fits = view.recent and (purpose == "scope" or purposes.FITS[purpose](view.recent))
            matches = [Match(view.recent, 1.0)] if view.recent and fits else []
        elif (
            not description.name
            and description.kind in ("row", "item", "section")
            and description.ordinal is None
            and description.relations
            and description.relations[0].link == "for"
        ):
            # "The row for Bob" is wherever Bob is, also in a row that only layout makes.
            first, *others = description.relations
            matches = self.matches(first.anchor, "scope")
            if purpose != "scope":
                named = [match for match in matches if match.score >= FLOOR]
                matches = [
                    Match(
                        region_of(view.snapshot, one.element),
                        NAMELESS * one.score,
                        one.element,
                        whole=True,
                        scopes=(*one.scopes, *_as_a_scope(one)),
                    )
                    for one in named
                ]
                matches = [match for match in matches if purposes.FITS[purpose](match.element)]
            description = replace(description, relations=tuple(others))
        else:
            matches = (by_name if description.name else by_kind)(view, description, purpose)
            if purpose != "scope" and description.ordinal is None:
                matches = [self._with_implied_scope(match, description.name) for match in matches]
        if description.colour:
            matches = [
                replace(match, score=match.score * INTERPRETED)
                for match in matches
                if (has_colour(match.element, description.colour) and _is_known_by_colour(match.element, description))
                or (description.name and kinds.is_icon(match.element))
            ]
        if not description.selector:
            matches = [
                replace(match, score=match.score * self._presence(match.element)) for match in outermost(matches)
            ]
        for relation in description.relations:
            matches = matches and self.related(matches, relation)
            if description.verb:  # A label that has the verb's object too comes first.
                matches = [replace(match, score=match.score * INTERPRETED) for match in matches]
        if description.ordinal is not None:
            matches = self._nth(matches, description, purpose)
        return self._placed(matches, description.place) if description.place else matches

    def _with_implied_scope(self, match: Match, name: str) -> Match:
        """ "The billing city" names a section as surely as "City in the Billing section" does."""
        is_in_part = FLOOR <= match.score < SAME_BUT_GRAMMAR and kinds.is_interactive(match.element)
        title = implied(self.view.snapshot, match.element, name) if is_in_part else None
        return replace(match, scopes=(Scope(title.ref),)) if title else match

    def _presence(self, element: Element) -> float:
        if "covered" in element.flags:
            by = self.view.by_ref(int(element.attributes.get(":covered-by", 0)))
            width, height = self.view.snapshot.viewport
            return BEHIND_A_DIALOG if not by or "modal" in by.flags or by.box.area > 0.6 * width * height else 0.98
        seen = kinds.is_field(element) or not {"faint", "clipped"} & element.flags
        return 1.0 if seen else OUT_OF_SIGHT

    def _nth(self, matches: list[Match], description: Description, purpose: str) -> list[Match]:
        assert description.ordinal is not None
        ranked = sorted((match for match in matches if match.score >= FLOOR), key=lambda match: -match.score)
        line = leaders(ranked, 0.05) if ranked else []
        if (
            description.name not in ("", "page")
            and description.kind in ("", "item", "row", "section")
            and purpose not in ("set", "type", "toggle")
            and (len(line) < 2 or line[0].score < SAME_BUT_SPELLING * 0.96 or purpose == "scope")
        ):
            items = [
                Match(item, NAMELESS, whole=True)
                for item in items_called(self.view, description.name, description.kind)
            ]
            for relation in description.relations:
                items = self.related(items, relation)
            # "The first issue" is never a link to "Issues".
            plural = description.name.lower().rpartition(" ")[2] + "s"
            line = items or [match for match in line if plural not in words_of(match.element.text).plain]
        if description.name == "page":  # The last page is a number, not the arrow after it.
            line = [match for match in line if match.element.text.isdecimal()]
        # Members of different lists are counted apart, so that "the first row" of two tables is a close call.
        by_list: dict[object, list[Match]] = defaultdict(list)
        for match in line:
            element = match.element
            by_list[enclosing(element, *kinds.TABLE_ROLES, "list") or shape(element) if match.whole else None].append(
                match
            )
        groups = by_list.values()
        chosen = []
        for group in groups:
            group.sort(key=lambda match: match.element.box.y if match.element.role == "row" else match.element.index)
            if -len(group) <= description.ordinal < len(group):
                match = group[description.ordinal]
                chosen.append(
                    replace(match, score=match.score * INTERPRETED, placed=match.element, ordinal=description.ordinal)
                )
        return chosen

    def _placed(self, matches: list[Match], place: str) -> list[Match]:
        """Those in that part of the screen come before a better name elsewhere. Of several, the furthest."""
        width, height = self.view.snapshot.viewport
        line = [match for match in matches if match.score >= FLOOR]

        def depth(match: Match, side: str) -> float:
            box = match.element.box
            across, down = (box.x + box.width / 2) / width - 0.5, (box.y + box.height / 2) / height - 0.5
            return {"top": -down, "bottom": down, "left": -across, "right": across}[side]

        there = [match for match in line if all(depth(match, side) > 0 for side in place.split())]
        line = leaders(there or line) if line else []
        for side in place.split():
            line = [match for match in line if depth(match, side) >= max(depth(other, side) for other in line) - 0.005]
        return [replace(match, score=match.score * (INTERPRETED if there else MISPLACED)) for match in line]


def _as_a_scope(match: Match) -> tuple[Scope, ...]:
    """Nothing for "the first row", which is whichever row comes first."""
    return () if match.placed else (Scope((match.title or match.element).ref, by_name=match.title is not None),)


def _is_known_by_colour(element: Element, description: Description) -> bool:
    """Most words are black and most links are blue, so "blue mug" is not the link "Mug"."""
    return bool(description.kind) or element.role == "button"


def _has_the_place_word(phrase: Phrase, match: Match) -> bool:
    """ "Top up" is a label, and does not ask for the topmost."""
    element, whole = match.element, set(words_of(phrase.text).plain)
    label = words_of(f"{element.name} {element.text} {element.label}").plain
    placed = (one for one in phrase.options if one.place)
    return all(whole.difference(words_of(one.name).plain).intersection(label) for one in placed)


def _is_in_another_row(item: Element, menu: Element) -> bool:
    """A table's own buttons are not in a menu that stands above it."""
    row = enclosing(item, "row")
    return bool(row and not row.contains(menu) and not enclosing(item, "menu", "listbox"))


def _is_between(box: Box, others: list[Box]) -> bool:
    beside = [other for other in others if other.y - ADJACENT_PIXELS <= box.y <= other.bottom + ADJACENT_PIXELS]
    return any(other.right <= box.x for other in beside) and any(other.x >= box.right for other in beside)


def _is_its_own_row(one: Match, other: Match) -> bool:
    """Ann's row has her name further left than the row of someone whom she manages, which never stands in for it."""
    own, theirs = (enclosing(match.element, "cell", "gridcell", "rowheader") for match in (one, other))
    if not (own and theirs and own.parent and theirs.parent) or one.score < other.score - 0.01:
        return False
    return own.parent is not theirs.parent and own.parent.parent is theirs.parent.parent and own.place < theirs.place


def _without_look_alikes(scopes: list[Match]) -> list[Match]:
    """Where one row is "Blue Mug", the row "Blue Mug XL" is not meant, even if only it has the button.

    Nor is the whole table, which has those words only through that row.
    """
    best: dict[object, float] = {}
    wrappers = {
        outer for one in scopes[:MOST_ANCHORS] for outer in one.element.ancestors() if outer.text != one.element.text
    }
    return [
        scope
        for scope in scopes
        if best.setdefault((shape(scope.element), scope.element.depth), scope.score) - scope.score < 0.03
        and (scope.whole or scope.element not in wrappers or scopes[0].score - scope.score < 0.03)
    ]
