"""Ranks the elements that a phrase may mean: vetoes first, then a score, then a margin."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from verotui.matching import kinds, purposes
from verotui.matching.collections import items_called
from verotui.matching.naming import named
from verotui.matching.structure import closeness, enclosing, is_header_cell, region_of, shape
from verotui.matching.view import View
from verotui.matching.words import words_of
from verotui.model.descriptions import Description, Phrase, Relation
from verotui.model.elements import Element
from verotui.model.results import Purpose
from verotui.model.text import find_words

# Below this, an element is not a match at all.
FLOOR = 0.55
# From this up, nothing that is still on its way could be a better match.
STRONG = 0.84
# Two "Delete" buttons differ only by their row, so a narrow lead proves nothing. A weak match needs a wider one.
STRONG_LEAD = 0.025
WEAK_LEAD = 0.07
# A description with no name, such as "the checkbox", fits every element of its kind.
NAMELESS = 0.9
BEHIND_A_DIALOG = 0.66
OUT_OF_SIGHT = 0.94
# Taking a word for a position or a colour is less plain than finding it in the label.
INTERPRETED = 0.96
MOST_ANCHORS = 60
ADJACENT_PIXELS = 48


@dataclass(frozen=True)
class Match:
    element: Element
    score: float
    anchor: Element | None = None
    """The text or region by which the step told it from its twins."""
    placed: Element | None = None
    """It, or the row that holds it, if the step named that by its position."""
    ordinal: int | None = None
    whole: bool = False
    """As a scope: it holds what is meant, rather than standing beside it."""


@dataclass(frozen=True)
class Ranking:
    matches: tuple[Match, ...] = ()
    """Best first, including those below the floor."""
    rivals: tuple[Match, ...] = ()
    """The best and all that are too close to it to be ruled out. Empty if nothing matches."""

    @property
    def best(self) -> Match | None:
        return self.rivals[0] if self.rivals else None

    @property
    def score(self) -> float:
        return self.rivals[0].score if self.rivals else 0.0

    @property
    def is_close_call(self) -> bool:
        return len(self.rivals) > 1


class Ranker:
    """Keeps what it has worked out, since the readings of one step share most of their phrases."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._matches: dict[tuple[Description, str], list[Match]] = {}

    def rank(self, phrase: Phrase, purpose: Purpose) -> Ranking:
        matches = self.matches(phrase, purpose)
        if not matches or matches[0].score < FLOOR:
            return Ranking(tuple(matches))
        return Ranking(tuple(matches), tuple(self._settle(leaders(matches))))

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
        if any(option.kind == "page" and not option.name for option in relation.anchor.options):
            return matches
        if not scopes and self.view.is_popup and any(option.kind == "dialog" for option in relation.anchor.options):
            return matches
        kept: dict[Element, tuple[float, Match]] = {}
        for scope in _without_look_alikes(scopes)[:MOST_ANCHORS]:
            for match in self._closest(matches, scope, relation):
                anchor = scope.anchor or (None if scope.placed else scope.element)
                score = match.score * min(1.0, 0.55 + 0.45 * scope.score)
                titled = relation.link != "near" and any(map(kinds.is_heading, list(scope.element.lineage())[:3]))
                standing = scope.score + 0.04 * titled
                if standing > kept.get(match.element, (0.0,))[0]:
                    anchor = match.anchor if match.anchor and enclosing(match.anchor, "row") else anchor
                    kept[match.element] = (
                        standing,
                        replace(
                            match,
                            score=score,
                            anchor=anchor,
                            placed=match.placed or scope.placed,
                            ordinal=match.ordinal if match.placed else scope.ordinal,
                        ),
                    )
        top = max((standing for standing, match in kept.values() if match.score >= FLOOR), default=0.0)
        return [match for standing, match in kept.values() if standing > top - 0.03]

    def _closest(self, matches: list[Match], scope: Match, relation: Relation) -> list[Match]:
        link = relation.link
        if scope.whole and link in ("in", "for", "under", "near"):
            inside = [
                match
                for match in matches
                if scope.element.contains(match.element) and match.element is not scope.element
            ]
            if inside or link in ("in", "for"):
                return inside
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
            purpose == "scope"
            and not description.name
            and description.kind in ("row", "item", "section")
            and description.ordinal is None
            and description.relations
            and description.relations[0].link == "for"
        ):
            # "The row for Bob" is wherever Bob is, also in a row that only layout makes.
            first, *others = description.relations
            matches = self.matches(first.anchor, "scope")
            description = replace(description, relations=tuple(others))
        else:
            matches = self._by_name(description, purpose) if description.name else self._by_kind(description, purpose)
        if description.colour:
            matches = [
                replace(match, score=match.score * INTERPRETED)
                for match in matches
                if kinds.has_colour(match.element, description.colour)
                or (description.name and kinds.is_icon(match.element))
            ]
        if not description.selector:
            matches = [
                replace(match, score=match.score * self._presence(match.element)) for match in _outermost(matches)
            ]
        for relation in description.relations:
            matches = matches and self.related(matches, relation)
        if description.ordinal is not None:
            matches = self._nth(matches, description, purpose)
        return self._placed(matches, description.place) if description.place else matches

    def _by_name(self, description: Description, purpose: str) -> list[Match]:
        view, kind = self.view, description.kind
        cells = purpose in ("read", "set", "type", "open") or kind == "cell"
        scores = named(view, description, cells=cells, exact_words=purpose == "scope" and kind in ("", "row", "item"))
        if purpose == "scope":
            return self._scopes(description, scores)
        fit = purposes.FITS[purpose]
        if description.verb:
            scores = {
                element: score
                for element, score in scores.items()
                if purposes.is_pressable(element) and not kinds.is_field(element)
            }
        if kind in kinds.CONTAINERS:
            return self._containers(description, scores, purpose)
        return [
            Match(element, total)
            for element, score in scores.items()
            if (
                total := score
                * self._kind_fit(element, kind)
                * (
                    max(fit(element), 0.97)
                    if kind in ("text", "heading", "column", "cell", "image") and fit(element)
                    else fit(element)
                )
            )
        ]

    def _kind_fit(self, element: Element, kind: str) -> float:
        if kind in ("column", "header") and (cell := enclosing(element, *kinds.CELL_ROLES)) and is_header_cell(cell):
            return 1.0
        if kind == "heading" and any(map(kinds.is_heading, list(element.lineage())[:3])):
            return 1.0
        if kind in ("field", "box") and element.role in ("cell", "gridcell"):
            return 0.9
        return kinds.FITS[kind](element)

    def _containers(self, description: Description, scores: dict[Element, float], purpose: str) -> list[Match]:
        """To act on "the Shipping section" is to act on its title, and to read it is to read all of it."""
        kind, fit = description.kind, purposes.FITS[purpose]
        if purpose in ("read", "any") and kind in ("dialog", "message", "banner", "tooltip", "table", "form", "list"):
            wholes = [match for match in self._scopes(description, scores) if match.whole]
            if wholes or kind == "dialog":
                return wholes
        loose = kind in ("section", "item", "row", "tag", "table", "list", "form", "message", "banner")
        return [
            Match(element, score * max(fit(element), 0.9) * (1.0 if inside else 0.95))
            for element, score in scores.items()
            if fit(element) and ((inside := any(map(kinds.FITS[kind], element.lineage()))) or loose)
        ]

    def _scopes(self, description: Description, scores: dict[Element, float]) -> list[Match]:
        view, kind, name = self.view, description.kind, description.name
        is_container = kind in kinds.CONTAINERS
        if kind in ("", "row", "item", "section"):
            for element in view.elements:
                # A row may be known by a value in one of its fields, or by a few words of a long text.
                shown = (
                    element.value
                    if kinds.is_field(element)
                    else element.own_text
                    if len(element.own_text) > 160
                    else ""
                )
                if shown and find_words(name, shown, any_case=True):
                    scores[element] = max(scores.get(element, 0), 0.9 if len(shown) == len(name) else 0.6)
        scopes = []
        for element, score in scores.items():
            if "hidden" in element.flags:
                continue
            holder = (
                next((outer for outer in element.lineage() if kinds.FITS[kind](outer)), None) if is_container else None
            )
            if holder and kind in ("dialog", "message", "banner", "tooltip", "form", "table", "frame"):
                scopes.append(Match(holder, score, whole=True))
            elif kind != "dialog" and (
                fit := (1.0 if holder else 0.95)
                if is_container or kind in ("tab", "menu", "box")
                else self._kind_fit(element, kind)
            ):
                holds = (
                    bool(element.children)
                    and not element.own_text
                    and element.text != element.name != ""
                    and not kinds.is_control(element)
                )
                scopes.append(Match(element, score * fit, whole=holds))
        return scopes + self._hinted(description)

    def _hinted(self, description: Description) -> list[Match]:
        """Regions that only their code names, as in "the results", and messages named by their tone."""
        asked, kind = set(words_of(description.name).stems), description.kind
        if description.quoted or (kind and kind not in kinds.CONTAINERS):
            return []
        tone = {"failure": "error", "validation": "error", "confirmation": "success"}.get(
            description.name.lower(), description.name.lower()
        )
        found = []
        for element in self.view.elements:
            fit = kinds.FITS[kind](element)
            if kind in ("message", "banner", "") and tone in ("error", "success", "warning"):
                if kinds.is_message(element) and kinds.tone_of(element) == tone:
                    found.append(Match(element, 0.95, whole=True))
            elif kind == "dialog" and fit and asked <= {"confirmation", "confirm", "modal", "open", "new"}:
                found.append(Match(element, NAMELESS, whole=True))
            elif element.children and element.tag not in ("html", "body") and not kinds.is_control(element):
                if asked <= words_of(" ".join(kinds.hints(element))).keys:
                    found.append(Match(element, 0.8 if fit else 0.72, whole=True))
                elif kind in ("table", "list") and fit and asked <= self.view.subject | {"result"}:
                    found.append(Match(element, 0.66, whole=True))
        return found

    def _by_kind(self, description: Description, purpose: str) -> list[Match]:
        kind = description.kind
        if kind in ("row", "item") and (description.ordinal is not None or purpose != "scope"):
            found = items_called(self.view, "", kind)
            if description.relations and description.relations[0].link == "for" and description.ordinal is None:
                found = [
                    region_of(self.view.snapshot, scope.element)
                    for scope in self.matches(description.relations[0].anchor, "scope")
                    if scope.score >= FLOOR
                ]
            return [Match(item, NAMELESS, whole=True) for item in found]
        fit = purposes.FITS.get(purpose, lambda _: 1.0)
        is_container = kind in kinds.CONTAINERS or (purpose == "scope" and kind in ("menu", "header", "date"))
        found_matches = []
        for element in self.view.elements:
            suits = kinds.FITS[kind](element)
            if kind == "menu" and purpose == "scope":
                suits = float(
                    element.role in ("menu", "menubar", "navigation", "listbox")
                    or ("menu" in kinds.hints(element) and bool(element.children))
                )
            elif kind == "section" and purpose in ("expand", "click"):
                suits = float(bool({"expanded", "collapsed"} & element.flags))
            elif kind == "heading" and element.tag != "h1" and description.ordinal is None:
                suits *= 0.96
            if (
                suits > 0.9
                and (kind not in ("any", "text", "page") or purpose not in ("scope", "any", "read"))
                and self.view.owner(element) is element
                and fit(element)
            ):
                found_matches.append(
                    Match(
                        element,
                        NAMELESS
                        * suits
                        * (1.0 if is_container and purpose in ("scope", "read", "any") else fit(element)),
                        whole=is_container,
                    )
                )
        return found_matches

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
            description.name
            and description.kind in ("", "item", "row", "section")
            and (len(line) < 2 or line[0].score < STRONG or purpose == "scope")
        ):
            items = [
                Match(item, NAMELESS, whole=True)
                for item in items_called(self.view, description.name, description.kind)
            ]
            for relation in description.relations:
                items = self.related(items, relation)
            line = items or line
        tables = {enclosing(match.element, *kinds.TABLE_ROLES) for match in line if match.element.role == "row"}
        groups = [[m for m in line if enclosing(m.element, *kinds.TABLE_ROLES) is table] for table in tables] or [line]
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
        line = leaders(sorted(matches, key=lambda match: -match.score)) if matches else []
        sign = 1 if place in ("top", "left") else -1
        spots = [sign * (match.element.box.y if place in ("top", "bottom") else match.element.box.x) for match in line]
        return [
            replace(match, score=match.score * INTERPRETED)
            for match, spot in zip(line, spots, strict=True)
            if spot <= min(spots) + 4
        ]

    def _settle(self, rivals: list[Match]) -> list[Match]:
        """What a person would use to tell equal matches apart without being told."""
        rivals = _outermost(rivals)
        for prefer in (
            lambda element: "covered" not in element.flags,
            lambda element: any(map(kinds.is_dialog, element.lineage())),
            lambda element: element in self.view.fresh,
        ):
            preferred = [match for match in rivals if prefer(match.element)]
            rivals = preferred or rivals
        return rivals[:1] if len({_effect(match.element) for match in rivals}) == 1 else rivals


def leaders(matches: list[Match], lead: float | None = None) -> list[Match]:
    top = max(match.score for match in matches)
    lead = lead or (STRONG_LEAD if top >= STRONG else WEAK_LEAD)
    return sorted((match for match in matches if match.score > top - lead), key=lambda match: -match.score)


def _effect(element: Element) -> object:
    """Two links to one address, or one form's button repeated above and below it, do the same thing."""
    address = element.attributes.get("href", "")
    if element.role == "link" and len(address) > 1 and not address.startswith(("javascript:", "#!")):
        return address, element.name.lower()
    form = next((outer for outer in element.ancestors() if outer.tag == "form"), None)
    if (
        form
        and element.attributes.get("type") == "submit"
        and not enclosing(element, "row", "listitem")
        and element.tag == "input"
    ):
        return form, element.attributes.get("name"), element.name
    return element


def _outermost(matches: Iterable[Match]) -> list[Match]:
    """An element and its wrapper are one match: the control if either is one, else the better, else the inner."""
    kept: list[Match] = []
    open_matches: list[Match] = []
    for match in sorted(matches, key=lambda match: match.element.index):
        open_matches = [outer for outer in open_matches if outer.element.contains(match.element)]
        outer = open_matches[-1] if open_matches else None
        if outer and (
            outer.element.text == match.element.text
            or (outer.whole and match.whole and outer.element.role not in ("row", "listitem", "table"))
        ):
            standing = [
                (round(one.score + 0.04 * kinds.is_control(one.element), 2), one.whole and one is outer)
                for one in (outer, match)
            ]
            if standing[0] > standing[1]:
                continue
            kept.remove(outer)
            open_matches.pop()
        kept.append(match)
        open_matches.append(match)
    return kept


def _without_look_alikes(scopes: list[Match]) -> list[Match]:
    """Where one row is "Blue Mug", the row "Blue Mug XL" is not meant, even if only it has the button."""
    best: dict[object, float] = {}
    return [
        scope
        for scope in scopes
        if best.setdefault((shape(scope.element), scope.element.depth), scope.score) - scope.score < 0.03
    ]
