"""One look at the page, and the searches made in it."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from playwright.async_api import Frame

from verotui.browser.snapshot import LARGE, Look
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import Match, Ranking
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element, Snapshot
from verotui.model.results import Candidate, Choice, Purpose
from verotui.model.selectors import Selector
from verotui.page import kinds
from verotui.page.summary import summarise
from verotui.page.view import View
from verotui.selectors.proposals import Wish

T = TypeVar("T")

MOST_CANDIDATES = 9


@dataclass
class Trail:
    """What earlier steps leave for later ones to refer to. Elements are given by their refs."""

    seen: frozenset[int] | None = None
    """What was on the page before the last action."""
    address: str = ""
    """Where the page was then."""
    recent: int = 0
    field: int = 0
    """The last field that was given a value."""
    told_of_missing_model: bool = False


class Sight:
    def __init__(self, look: Look, trail: Trail, *, thorough: bool) -> None:
        self.snapshot = look.snapshot
        self.elements = look.snapshot.elements
        self.view = View(look.snapshot)
        self.ranker = Ranker(self.view)
        self.thorough = thorough
        """Whether the page had gone quiet, and nothing was left out."""
        self._frames = look.frames
        self.view.recent = self.view.by_ref(trail.recent)
        if trail.recent == trail.field and self.view.recent and not kinds.is_toggle(self.view.recent):
            self.view.typed_in = self.view.recent
        if trail.seen is not None:
            self.view.fresh = self.since(trail.seen)
        self._has_moved = trail.address not in ("", look.snapshot.url)

    @property
    def is_between_pages(self) -> bool:
        """An application may change its address well before it draws what belongs there."""
        recent = self.view.recent
        is_row_left = recent is not None and (recent.role == "row" or self.view.column(recent) is not None)
        return self._has_moved and (is_row_left or not any(one.own_text for one in self.view.fresh))

    @cached_property
    def seen(self) -> frozenset[int]:
        """The refs of what is in sight. A negative one stands for all that an abridged element holds."""
        shown = [one for one in self.elements if "faint" not in one.flags]
        return frozenset((*(one.ref for one in shown), *(-one.ref for one in shown if "abridged" in one.flags)))

    def since(self, seen: frozenset[int]) -> frozenset[Element]:
        """What was not in sight at an earlier look."""
        old = {inner for one in self.elements if -one.ref in seen for inner in self.inside(one)}
        return frozenset(one for one in self.elements if one.ref not in seen and one not in old)

    async def work(self, job: Callable[..., T], *arguments: object) -> T:
        """Long work leaves the event loop free, since the console echoes keys on it."""
        return await asyncio.to_thread(job, *arguments) if len(self.elements) > LARGE else job(*arguments)

    def frame_of(self, element: Element) -> Frame:
        return self._frames[element.frame]

    def again(self, element: Element) -> Element | None:
        """An element of an earlier look, as it is now."""
        return self.view.by_ref(element.ref)

    def inside(self, element: Element) -> list[Element]:
        return self.snapshot.inside(element)

    @property
    def fresh(self) -> list[Element]:
        return [element for element in self.elements if element in self.view.fresh]

    @property
    def focused(self) -> Element | None:
        return next((element for element in reversed(self.elements) if "focused" in element.flags), None)

    def among(self, elements: Iterable[Element], wording: str, purpose: Purpose, score: float = 0.9) -> "Search":
        """A search whose equally good answers were found by other means than a name."""
        matches = tuple(Match(element, score) for element in elements)
        return Search(self, Phrase.named(wording), purpose, Ranking(matches, matches))


@dataclass(eq=False)
class Search:
    sight: Sight
    phrase: Phrase
    purpose: Purpose
    ranking: Ranking
    reason: str = ""
    picked: Match | None = field(default=None, repr=False)
    """Set when a close call has been settled."""
    describe: Callable[[Element, Snapshot], str] = summarise

    @property
    def score(self) -> float:
        return self.ranking.score

    @property
    def is_close_call(self) -> bool:
        return self.picked is None and self.ranking.is_close_call

    @property
    def match(self) -> Match:
        return self.picked or self.ranking.rivals[0]

    @property
    def element(self) -> Element:
        return self.match.element

    def wish(self, *, by_content: bool = True) -> Wish:
        match = self.match
        return Wish(match.anchor, match.placed, match.ordinal == -1, by_content, scopes=match.scopes)

    def choice(self, selector: Selector | None = None) -> Choice:
        snapshot = self.sight.snapshot
        settled = bool(self.ranking.rivals) and not self.is_close_call
        ordered = (*([self.match] if settled else ()), *self.ranking.rivals, *self.ranking.matches)
        unique = list({match.element: match for match in ordered}.values())[:MOST_CANDIDATES]
        candidates = tuple(Candidate(one.element, one.score, self.describe(one.element, snapshot)) for one in unique)
        chosen = candidates[0] if settled else None
        return Choice(self.phrase.text, self.purpose, snapshot, candidates, chosen, selector, self.reason)
