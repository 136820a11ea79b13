"""Proposes selectors for an element, best first. The browser has the last word on whether one is unique."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from verotui.language.words import words_of
from verotui.model.elements import Element, Snapshot
from verotui.model.selectors import ENTER_FRAME, By, Proposal, Selector, Strategy
from verotui.page import kinds
from verotui.page.labels import caption_of, widget_of
from verotui.page.structure import branch, common_ancestor, enclosing, is_slotted, texts_in
from verotui.selectors.scopes import Scope, chained, limits
from verotui.selectors.strategies import (
    BARE,
    BY_POSITION,
    PLAIN_NAME,
    SCORES,
    Way,
    css_of,
    has_same_css,
    in_its_column,
    is_generated,
    is_quotable,
    quote,
    row_by_xpath,
    ways_to,
)

# A selector that needs a scope depends on two things staying as they are.
SCOPED = 0.9
BY_CAPTION = 0.52
BY_PATH = 0.15
SAME_LINK = 0.5
MOST_SCOPED = 3
# Of two selectors that say what the step meant, the one that says more of it comes first.
PER_SCOPE = 0.02
# On a page of thousands of rows, these take Playwright seconds unless a scope narrows them.
WHOLE_PAGE_SEARCHES = (Strategy.ROLE, Strategy.LABEL, Strategy.TEXT)
SLOW = 0.5
BY_NAME = (Strategy.ROLE, Strategy.ALT, Strategy.TEXT)


@dataclass(frozen=True)
class Wish:
    """What the step meant, which its selector must mean too."""

    anchor: Element | None = None
    placed: Element | None = None
    last: bool = False
    by_content: bool = True
    """False for an element whose text is about to be checked or remembered, and so cannot identify it."""
    by_name: bool = False
    """True where the name is what is checked: a test id finds "Log out" also once that says "Log in"."""
    scopes: tuple[Scope, ...] = ()
    """The rows, sections and dialogs that the step named. The selector keeps to them, twins or not."""


def propose(
    element: Element, snapshot: Snapshot, test_id_attributes: Sequence[str], wish: Wish | None = None
) -> list[Proposal]:
    return _Proposer(snapshot, element.frame, test_id_attributes).propose(element, wish or Wish())


def in_frame(chain: str, element: Element, snapshot: Snapshot, test_id_attributes: Sequence[str]) -> str:
    """The chain, reached from the top page through the frames that hold the element."""
    host = next((outer for outer in element.ancestors() if outer.frame != element.frame), None)
    if host is None:
        return chain
    frame = _Proposer(snapshot, host.frame, test_id_attributes).chain(host)
    if not re.search(r"[#\[]|nth", frame):  # A hidden frame, of which a snapshot knows nothing, may have its class.
        frame += " >> visible=true"
    return in_frame(frame, host, snapshot, test_id_attributes) + ENTER_FRAME + chain


def chain_of(element: Element, snapshot: Snapshot, test_id_attributes: Sequence[str], wish: Wish | None = None) -> str:
    """The best selector as a Playwright chain, for looking inside the element."""
    chain = _Proposer(snapshot, element.frame, test_id_attributes).chain(element, wish or Wish(by_content=False))
    return in_frame(chain, element, snapshot, test_id_attributes)


def _is_wordy(text: str) -> bool:
    return not re.search(r"[$€£¥%]|\d[.,:/]\d", text) or sum(map(str.isalpha, text)) > 2 * sum(map(str.isdigit, text))


def _names_its_row(way: Way, wish: Wish) -> bool:
    """ "delete-17" means the row of order 17. In Ann's row, it may mean whoever comes seventeenth."""
    own = set(words_of(str(way.selector.value)).plain)
    said = set(words_of(wish.anchor.text).plain) if wish.anchor else set()
    has_row = bool(said) and (said <= own or any(map(str.isdecimal, said & own)))
    return way.strategy == Strategy.TEST_ID and not wish.placed and len(wish.scopes) < 2 and has_row


def _lead_to_one_place(twins: Sequence[Element]) -> bool:
    addresses = {kinds.address_of(one.attributes) for one in twins}
    return len(addresses) == 1 and all(addresses)


class _Option(NamedTuple):
    rank: float
    proposal: Proposal
    chain: str


class _Proposer:
    def __init__(self, snapshot: Snapshot, frame: int, test_id_attributes: Sequence[str]) -> None:
        self._snapshot = snapshot
        self._elements = [element for element in snapshot.elements if element.frame == frame]
        self._test_ids = test_id_attributes

    def propose(self, element: Element, wish: Wish) -> list[Proposal]:
        proposals = []
        for _, proposal, chain in self._options(element, wish):
            if element.frame:
                chain = in_frame(chain, element, self._snapshot, self._test_ids)
                proposal = replace(proposal, selector=Selector(By.CSS, chain))
            proposals.append(proposal)
        return proposals

    def chain(self, element: Element, wish: Wish | None = None) -> str:
        return self._options(element, wish or Wish())[0].chain

    def _options(self, element: Element, wish: Wish) -> list[_Option]:
        caption = self._caption(element)
        found = [
            *self._in_its_scopes(element, wish),
            *self._by_its_own_ways(element, wish, caption),
            *self._by_its_anchor(element, wish),
            *self._last_resorts(element, wish, caption),
        ]
        unique: dict[str, _Option] = {}
        for option in sorted(found, key=lambda option: -option.rank):
            unique.setdefault(option.chain, option)
        return list(unique.values())

    def _option(
        self, way: Way, score: float, *, scope: str = "", ending: str = "", meant: bool, by_position: bool = False
    ) -> _Option:
        """One that says what the step `meant` comes before any that does not."""
        chain = " >> ".join(filter(None, (scope, way.chain, ending)))
        selector = Selector(By.CSS, chain) if scope or ending else way.selector
        is_slow = self._snapshot.is_large and not scope and way.strategy in WHOLE_PAGE_SEARCHES
        proposal = Proposal(selector, way.strategy, round(score, 2), by_position)
        return _Option(score + meant - SLOW * is_slow, proposal, chain)

    def _in_its_scopes(self, element: Element, wish: Wish) -> Iterator[_Option]:
        """Also where the element has no twin today: tomorrow, the only Approve button may be in another row."""
        around = limits(self._snapshot, element, wish.scopes) if wish.placed in (None, element) else []
        if not around:
            return
        scope, ending = chained(around)
        ways = list(self._ways(element, wish))
        offered = 0
        for way in [way for way in ways if wish.by_name and way.strategy in BY_NAME] or ways:
            twins = [one for one in self._elements if way.fits(one) and all(limit.admits(one) for limit in around)]
            if wish.placed and len(twins) > 1 and element in twins:
                nth = f"visible=true >> nth={-1 if wish.last and twins[-1] is element else twins.index(element)}"
                last = " >> ".join(filter(None, (ending, nth)))
                option = self._option(
                    way, BY_POSITION * way.score, scope=scope, ending=last, meant=True, by_position=True
                )
            elif not wish.placed and twins == [element] and (scope or not self._snapshot.is_large):
                option = self._option(way, way.score * SCOPED, scope=scope, ending=ending, meant=True)
            else:
                continue
            yield option._replace(rank=option.rank + PER_SCOPE * len(around))
            offered += 1
            if offered == MOST_SCOPED:
                return

    def _by_its_own_ways(self, element: Element, wish: Wish, caption: Element | None) -> Iterator[_Option]:
        in_row = wish.anchor is not None and (
            not wish.by_content or enclosing(wish.anchor, "row", "listitem", "article") is not None
        )
        scoped = 0
        ways = list(self._ways(element, wish))
        for way in [way for way in ways if wish.by_name and way.strategy in BY_NAME] or ways:
            twins = [other for other in self._elements if way.fits(other)]
            if twins == [element]:
                yield self._option(way, way.score, meant=in_row and _names_its_row(way, wish))
            elif element in twins and way.strategy in BY_NAME and _lead_to_one_place(twins):
                # A bar of links may stand both above and below a record.
                nth = f"visible=true >> nth={twins.index(element)}"
                yield self._option(way, SAME_LINK, ending=nth, meant=False)
            yield from self._by_position(element, wish, way, twins)
            is_frail = caption is not None and way.score <= SCORES[Strategy.CLASS]
            wants_a_scope = twins != [element] or in_row or self._snapshot.is_large or is_frail
            if wants_a_scope and scoped < MOST_SCOPED and (found := next(self._scopes(element, twins, wish), None)):
                scope, is_anchored = found
                scoped += 1
                # A field's caption outlasts a class name that happens to be the only one of its kind today.
                floor = BY_CAPTION if caption and quote(caption.own_text) in scope else 0
                yield self._option(way, max(way.score * SCOPED, floor), scope=scope, meant=is_anchored and in_row)

    def _by_position(self, element: Element, wish: Wish, way: Way, twins: list[Element]) -> Iterator[_Option]:
        """For a step that counted: "the second Delete button", "Delete in the last row"."""
        if wish.placed is None or not wish.placed.contains(element):
            return
        is_an_item = kinds.FITS["item"](element) > 0
        if wish.placed is element and len(twins) > 1 and element in twins:
            nth = f"visible=true >> nth={-1 if wish.last and twins[-1] is element else twins.index(element)}"
            yield self._option(way, BY_POSITION * way.score, ending=nth, meant=not is_an_item, by_position=True)
        row = self._by_place(wish.placed, wish)
        if row and wish.placed is element:
            as_row = replace(way, chain=row)
            yield self._option(as_row, BY_POSITION, ending="visible=true", meant=is_an_item, by_position=True)
        elif row and [twin for twin in twins if wish.placed.contains(twin)] == [element]:
            yield self._option(way, BY_POSITION * way.score, scope=row, meant=True, by_position=True)

    def _by_its_anchor(self, element: Element, wish: Wish) -> Iterator[_Option]:
        key = next(texts_in(self._snapshot, wish.anchor), None) if wish.anchor else None
        score = SCORES[Strategy.TEXT]
        if key and element.contains(key) and key is not element and (chain := self._holding(element, key)):
            yield _Option(score + (not wish.placed), Proposal(Selector(By.CSS, chain), Strategy.TEXT, score), chain)
        if key and not wish.by_content and (chain := self._beside(element, key)):
            yield _Option(score + 1, Proposal(Selector(By.CSS, chain), Strategy.TEXT, score), chain)

    def _last_resorts(self, element: Element, wish: Wish, caption: Element | None) -> Iterator[_Option]:
        if chain := self._by_path(element, wish.anchor or caption):
            score = BY_CAPTION - 0.02 if caption and not wish.anchor else BY_PATH
            yield _Option(score, Proposal(Selector(By.CSS, chain), Strategy.ATTRIBUTE, score, not caption), chain)
        if path := self._xpath(element):
            proposal = Proposal(Selector(By.XPATH, path), Strategy.XPATH, SCORES[Strategy.XPATH], True)
            yield _Option(proposal.score, proposal, f"xpath={path.removeprefix('xpath=')}")
        twins = [other for other in self._elements if has_same_css(element, other)]
        chain = f"{css_of(element)} >> visible=true >> nth={twins.index(element)}"
        yield _Option(0.0, Proposal(Selector(By.CSS, chain), Strategy.CLASS, 0.05, True), chain)

    def _ways(self, element: Element, wish: Wish) -> Iterator[Way]:
        return ways_to(element, self._elements, self._snapshot, self._test_ids, by_content=wish.by_content)

    def _scopes(self, element: Element, twins: list[Element], wish: Wish) -> Iterator[tuple[str, bool]]:
        """Chains for something that holds the element and none of its twins, and whether by the step's own anchor."""
        holders = []
        for outer in element.ancestors():
            if (
                outer.frame != element.frame
                or outer.tag in ("body", "html")
                or any(twin is not element and outer.contains(twin) for twin in twins)
            ):
                break
            if "shadow" not in outer.flags or (
                "shadow" in element.flags and not is_slotted(element.parent or element, outer)
            ):
                holders.append(outer)
        for anchor in filter(None, (wish.anchor, self._caption(element))):
            holder = next((outer for outer in holders if outer.contains(anchor)), None)
            key = next(texts_in(self._snapshot, anchor), None)
            if (holder and key and (chain := self._holding(holder, key))) or (
                key and not holder and (chain := self._following(element, key, holders))
            ):
                yield chain, anchor is wish.anchor
        for holder in holders if self._snapshot.is_large and not enclosing(element, "row", "listitem") else ():
            if chain := self._identified(holder):
                yield chain, False
        # A price or a date may move to another card, so it serves only where no words do.
        for needs_words in (True, False):
            for holder in holders:
                if chain := self._identified(holder):
                    yield chain, False
                texts = (key for key in texts_in(self._snapshot, holder) if not element.contains(key))
                keys = (key for key in texts if len(key.own_text) > 1 and _is_wordy(key.own_text) == needs_words)
                for key in islice(keys, 4):
                    if chain := self._holding(holder, key):
                        yield chain, False

    def _caption(self, element: Element) -> Element | None:
        """The words that name a field, or the field that this box is drawn around."""
        inside = self._snapshot.inside(element)
        fields = [one for one in (element, *inside) if kinds.is_field(one)] if len(inside) < 40 else []
        if not fields or widget_of(self._snapshot, fields[0]).depth > element.depth:
            return None
        tied = next((one for one in self._elements if one.controls == fields[0].ref), None)
        caption = tied or caption_of(self._snapshot, fields[0])
        return next(texts_in(self._snapshot, caption), None) if caption and not element.contains(caption) else None

    def _by_path(self, element: Element, anchor: Element | None) -> str | None:
        """A few steps down from something that can be named."""
        steps: list[str] = []
        key = next(texts_in(self._snapshot, anchor), None) if anchor else None
        for inner in islice(element.lineage(), 5):
            outer = inner.parent
            if outer is None or outer.frame != element.frame or ("shadow" in inner.flags) != ("shadow" in outer.flags):
                return None
            is_only = sum(sibling.tag == inner.tag for sibling in outer.children) == 1
            steps.insert(0, inner.tag if is_only else f"{inner.tag}:nth-child({inner.position})")
            if key and not outer.contains(key):
                continue
            if outer.tag not in ("html", "body") and (
                chain := self._holding(outer, key) if key else self._identified(outer)
            ):
                return f"{chain} >> > {' > '.join(steps)}"
        return None

    def _identified(self, holder: Element) -> str | None:
        """By something of its own, whatever it holds."""
        lasting = (
            way
            for way in self._ways(holder, Wish(by_content=False))
            if way.score > BARE
            or (
                holder.tag in ("dialog", "nav", "main", "table", "form", "header", "footer", "aside")
                and way.score == BARE
            )
        )
        return next((way.chain for way in lasting if sum(map(way.fits, self._elements)) == 1), None)

    def _holding(self, holder: Element, key: Element) -> str | None:
        if not is_quotable(key) or (
            key.own_text != key.text and key is not holder and key.children and len(key.own_text) < 3
        ):
            return None
        text = f":text-is({quote(key.own_text)})"
        others = [other for other in self._elements if other.own_text == key.own_text]
        if column := in_its_column(holder, key):
            rows = ((other, enclosing(other, "row")) for other in others)
            if [row for other, row in rows if row and in_its_column(row, other) == column] == [holder]:
                return row_by_xpath(self._snapshot, holder, key) or f"{css_of(holder)}:has({column}{text})"
        if key is holder:
            return f"{css_of(holder)}{text}" if sum(has_same_css(holder, other) for other in others) == 1 else None
        if {outer for other in others for outer in other.ancestors() if has_same_css(holder, outer)} == {holder}:
            return row_by_xpath(self._snapshot, holder, key) or f"{css_of(holder)}:has({text})"
        # Every wrapper of the holder has the text too, so the path to it pins the level.
        path = [step for step in key.lineage() if step.depth > holder.depth][::-1]
        tags = [step.tag for step in path]
        alike = [
            other
            for other in others
            if [step.tag for step in islice(other.lineage(), len(path))][::-1] == tags
            and has_same_css(holder, list(other.lineage())[min(len(path), other.depth)])
        ]
        return f"{css_of(holder)}:has(> {' > '.join(tags)}{text})" if alike == [key] and len(path) <= 6 else None

    def _following(self, element: Element, key: Element, holders: list[Element]) -> str | None:
        """For a label and its field that only stand side by side, with nothing around the pair."""
        common = common_ancestor(key, element)
        if common is key or common is element or not is_quotable(key):
            return None
        before, after = branch(common, key), branch(common, element)
        if before is not key or after not in holders or after.position != key.position + 1:
            return None
        return f"{key.tag}:text-is({quote(key.own_text)}) + {after.tag}"

    def _beside(self, element: Element, key: Element) -> str | None:
        """In a list of names and values, a place says nothing: another pair may come before."""
        siblings = element.parent.children if element.parent else []
        is_in_a_list = sum(one.tag == key.tag for one in siblings) > 1 and len(siblings) > 3
        is_unique = sum(one.own_text == key.own_text and one.tag == key.tag for one in self._elements) == 1
        is_a_pair = key.parent is element.parent and element.role not in kinds.CELL_ROLES
        return self._following(element, key, [element]) if is_in_a_list and is_unique and is_a_pair else None

    def _by_place(self, item: Element, wish: Wish) -> str | None:
        """A row by its position among its like."""
        if item.parent is None:
            return None
        holders = (outer for outer in item.ancestors() if outer.frame == item.frame)
        scope, holder = next(((chain, outer) for outer in holders if (chain := self._identified(outer))), ("", None))
        if around := [limit for limit in limits(self._snapshot, item, wish.scopes) if limit.before]:
            scope, holder = chained(around)[0], next(up for up in item.ancestors() if up.depth == around[-1].depth)
        if "aria-rowindex" in item.attributes:
            link = f"[aria-rowindex={quote(item.attributes['aria-rowindex'])}]"
        else:
            parent = item.parent
            alike = [
                other
                for other in self._elements
                if has_same_css(item, other)
                and other.parent
                and other.parent.tag == parent.tag
                and (holder is None or holder.contains(other))
            ]
            place = -1 if wish.last and alike[-1] is item else alike.index(item)
            link = f"{'' if holder is parent else parent.tag + ' '}> {css_of(item)} >> visible=true >> nth={place}"
        return f"{scope} >> {link}" if scope else link

    def _xpath(self, element: Element) -> str | None:
        steps: list[str] = []
        for outer in element.lineage():
            if "shadow" in outer.flags:
                return None
            own_id = outer.attributes.get("id", "")
            if PLAIN_NAME.fullmatch(own_id) and not is_generated(own_id):
                return "/".join((f'//*[@id="{own_id}"]', *steps[::-1]))
            if outer.tag == "html":
                break
            steps.append("body" if outer.tag == "body" else f"*[{outer.position}]")
        return "/".join(("xpath=/html", *steps[::-1]))
