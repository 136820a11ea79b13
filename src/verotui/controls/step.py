"""One English step while it runs: how it looks at the page, acts on it, and keeps what it did."""

import asyncio
import copy
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

from playwright.async_api import Error

from verotui.browser import page_script
from verotui.browser.failures import explain
from verotui.browser.performer import Performer
from verotui.browser.settling import BRIEF, PROMPT, THOROUGH, Patience
from verotui.browser.snapshot import snapshot_options, take_snapshot
from verotui.browser.verification import Known
from verotui.controls.guide import Guide
from verotui.controls.pictures import see_pictures
from verotui.controls.sight import Search, Sight, Trail
from verotui.controls.symbols import with_symbols
from verotui.controls.values import Values
from verotui.grounding.matches import Match, Ranking
from verotui.grounding.search import rank
from verotui.healing.fingerprints import fingerprint, refind, without_secrets
from verotui.model import statements as st
from verotui.model.descriptions import Phrase
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.intents import Intent
from verotui.model.results import Choice, Purpose, RecordedElement
from verotui.model.selectors import By, Proposal, Selector, Strategy
from verotui.selectors.proposals import Wish, chain_of, propose
from verotui.variables import Variables

T = TypeVar("T")

POLL_SECONDS = 0.05
# With nothing done since, a look this recent serves again.
FRESH_SECONDS = 0.03
# An element that has been found deserves this long to take the action, however long finding it took.
LEAST_ACTION_SECONDS = 1.5
MOST_PROPOSALS_TRIED = 6
MOST_TABS_FOLLOWED = 5


class Done(NamedTuple):
    intent: Intent
    search: Search | None
    statements: Sequence[st.Statement]


class Step:
    def __init__(self, performer: Performer, variables: Variables, guide: Guide, trail: Trail, line: str) -> None:
        self.performer = performer
        self.tabs = performer.tabs
        self.settings = performer.settings
        self.guide = guide
        self.trail = trail
        self.line = line
        self.values, self._variables = Values(performer, variables), variables
        self.statements: list[st.Statement] = []
        self.recorded: dict[Selector, RecordedElement] = {}
        self.searches: list[Search] = []
        self.warnings: list[str] = []
        self.confidence = 1.0
        self._redact = partial(variables.secrets.redact, recording=True)
        self.given: set[Selector] = set()
        """The selectors that the tester wrote."""
        self.done: list[Done] = []
        self.progress = 0
        """How many of the line's clauses have been carried out."""
        self.is_a_sketch = False
        self.is_hurried = False
        """A tester is there to ask, so a quiet page that lacks the element is not waited on."""
        self.lacks_its_subject = False
        """A check has failed without finding what it is about."""
        self.pointed = 0
        """The ref of the element that the line was written for. It acts on no other."""
        self.sees_pictures = self.has_acted = False
        self._selectors: dict[Element, Selector] = {}
        self._sight: Sight | None = None
        self._deadline = self._looked_at = 0.0
        self._tabs_followed = 0
        performer.known.clear()
        self.restart_clock()

    def sketch(self, line: str) -> "Step":
        """For planning another line on the same page. It must not be run."""
        other = copy.copy(self)
        other.line, other.values, other.searches = line, Values(self.performer, self._variables), []
        other.is_a_sketch = True
        return other

    def restart_clock(self) -> None:
        self._deadline = time.monotonic() + self.settings.timeout

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """Only for a step that has ended."""
        return tuple(
            search.choice(self._selectors.get(search.element) if search.ranking.rivals else None)
            for search in self.searches
        )

    # Looking

    async def look(self, patience: Patience = BRIEF, words: Sequence[str] | None = None) -> Sight:
        """Raises `DialogOpened` while a browser dialog blocks the page. `words` lets long tables be cut down."""
        dialogs, thorough, last = self.tabs.dialogs, patience is THOROUGH, self._sight
        is_current = last and time.monotonic() - self._looked_at < FRESH_SECONDS and not last.snapshot.abridged
        is_current = is_current and last and last.view.recent is last.view.by_ref(self.trail.recent)
        if last and is_current and self.performer.settling.has_reached(patience) and last.thorough >= thorough:
            if self.sees_pictures:
                await see_pictures(self.tabs.page, last.view)
            return last
        options = snapshot_options(None if thorough else words)
        while True:
            seen = await self.performer.settling.settle(patience, options)
            if await self.follow_tabs():
                self._tabs_followed += 1
                if self._tabs_followed > MOST_TABS_FOLLOWED:
                    message = "The page opens one tab after another."
                    raise StepFailure(ErrorKind.NAVIGATION, message, "Replay from the start, without what set it off.")
                continue
            try:
                look = await dialogs.unless_opened(take_snapshot(self.tabs.page, options, seen))
                break
            except Error as error:
                # The page may have been leaving or closing at that very moment.
                if self.is_late or not self.tabs.all:
                    raise explain(error) from error
                await asyncio.sleep(POLL_SECONDS)
        thorough = thorough or (self.performer.settling.has_reached(THOROUGH) and not look.snapshot.abridged)
        sight = self._sight = Sight(look, self.trail, thorough=thorough)
        self._looked_at = time.monotonic()
        sight.view.precedents = partial(self.guide.precedents, sight.snapshot.url)
        sight.view.is_popup = self.tabs.page is not self.tabs.all[0]
        if self.sees_pictures:
            await see_pictures(self.tabs.page, sight.view)
        for selector in self.given:
            refs = await self.refs_of(selector, given=True)
            sight.view.given[selector] = list(filter(None, map(sight.view.by_ref, refs)))
        return sight

    async def last_look(self) -> Sight:
        """The quiet page on which the step has just failed. All that the models made of it still holds."""
        if not (self._sight and self._sight.thorough):
            return await self.look(THOROUGH)
        if self.sees_pictures:
            await see_pictures(self.tabs.page, self._sight.view)
        return self._sight

    async def follow_tabs(self) -> bool:
        """Goes where a person's eyes would: to a tab that has just opened, and back when it closes."""
        if self.tabs.has_new:
            await self.do(st.SwitchTab())
        elif self.tabs.has_closed and self.tabs.all:
            await self.do(st.SwitchTab(self.tabs.all.index(self.tabs.page) + 1))
        else:
            return False
        return True

    async def watch(self, find: Callable[[Sight], T | None], *, wait: bool = True) -> T | None:
        """Looks at once, then when the page is quiet and, with `wait`, until the time is up."""
        patience = PROMPT
        while True:
            is_last = patience is THOROUGH and (self.is_late or not wait)
            if (found := find(await self.look(patience))) or is_last:
                return found
            if patience is THOROUGH:
                await asyncio.sleep(POLL_SECONDS)
            patience = self.performer.settling.beyond(patience)

    def search(self, sight: Sight, phrase: Phrase, purpose: Purpose) -> Search:
        asked = self.values.filled_in(phrase)
        if phrase.clause:
            asked = replace(asked, clause=self.values.clause_filled_in(phrase.clause))
        ranking = rank(sight.ranker, asked, purpose)
        corrected = self.guide.recall(phrase.text, purpose, sight.snapshot.url)
        if corrected and (element := refind(corrected, sight.snapshot)):
            match = Match(element, 1.0)
            return Search(sight, phrase, purpose, Ranking((match, *ranking.matches), (match,)), "corrected earlier")
        advised = self.guide.advise(sight.ranker, asked, purpose, ranking)
        return Search(sight, phrase, purpose, *advised or (ranking, ""))

    async def probe(self, sight: Sight, element: Element, question: str) -> Any:
        """Asks `browser/probes.js` about one element. None if its page has gone."""
        with suppress(Error):
            return await self.tabs.dialogs.unless_opened(
                page_script.call(sight.frame_of(element), question, element.ref)
            )
        return None

    async def refs_of(self, selector: Selector, *, given: bool = False) -> list[int]:
        try:
            return await self.tabs.dialogs.unless_opened(page_script.refs_of(self.performer.locate(selector)))
        except Error as error:
            if given and "context was destroyed" not in error.message:
                message = f"The selector {selector.value} is not valid."
                raise StepFailure(ErrorKind.NOT_UNDERSTOOD, message, "Check its brackets and quotes.") from error
            return []

    # Naming elements in statements

    async def target(self, search: Search, *, by_content: bool = True) -> Selector:
        return await self.selector(search.sight, search.element, search.wish(by_content=by_content))

    async def selector(self, sight: Sight, element: Element, wish: Wish | None = None) -> Selector:
        """The best selector that the browser confirms to match this element alone."""
        wish = self._with_its_scopes(wish)
        written = (one for one, found in sight.view.given.items() if found == [element])
        proposals = [Proposal(one, Strategy.GIVEN, 1.0) for one in written] or await sight.work(
            self._proposals, sight, element, wish
        )
        for proposal in (*proposals[:MOST_PROPOSALS_TRIED], *proposals[-2:]):
            if confirmed := await self._confirmed(sight, element, proposal):
                break
        else:
            message = "The page changed while the step was looking at it."
            raise StepFailure(
                ErrorKind.NOT_FOUND, message, "Wait for something that shows it is ready, then try again."
            )
        wording = next((one.phrase.text for one in self.searches if one.ranking.rivals and one.element is element), "")
        described = replace(await sight.work(fingerprint, element, sight.snapshot, wish), wording=wording)
        described = without_secrets(described, self._redact)
        beside = (wish.anchor.own_text or wish.anchor.text) if wish and wish.anchor else ""
        name = described.name or described.column
        words = name if name and name in beside else f"{beside} {name}".strip()
        others = tuple(other for other in proposals if other is not proposal)
        self.recorded[confirmed.selector] = RecordedElement(
            confirmed, sight.snapshot.url, self._redact(words), element.role, described, others
        )
        self._selectors[element] = confirmed.selector
        self.performer.known[confirmed.selector] = Known(sight.frame_of(element), element.ref)
        return confirmed.selector

    def chain(self, sight: Sight, element: Element, wish: Wish | None = None) -> str:
        """For building a selector of something within the element."""
        return chain_of(element, sight.snapshot, self.settings.test_id_attributes, self._with_its_scopes(wish))

    def _with_its_scopes(self, wish: Wish | None) -> Wish | None:
        """A wish that was made from a match's anchor alone means all the scopes of that match."""
        if wish is None or wish.scopes or wish.anchor is None:
            return wish
        matches = (one.match for one in self.searches if one.ranking.rivals)
        return next((replace(wish, scopes=one.scopes) for one in matches if one.anchor is wish.anchor), wish)

    def css(self, chain: str, words: str, role: str = "") -> Selector:
        """A selector that stands for an expectation or a state, and so is never healed."""
        selector = with_symbols(Selector(By.CSS, chain), self.values.symbols)
        proposal = Proposal(selector, Strategy.TEXT, 0.7)
        self.recorded.setdefault(selector, RecordedElement(proposal, self.tabs.page.url, words, role))
        return selector

    def _proposals(self, sight: Sight, element: Element, wish: Wish | None) -> list[Proposal]:
        url = sight.snapshot.url
        plain = propose(element, sight.snapshot, (*self.settings.test_id_attributes, *self.guide.test_ids(url)), wish)
        plain = self.guide.prefer(plain, url, self.settings.selectors)
        symbolic = [replace(one, selector=with_symbols(one.selector, self.values.symbols)) for one in plain]
        # One that holds the step's variable means the same for another data row.
        holding = [new for new, old in zip(symbolic, plain, strict=True) if new != old]
        proposals = holding + [old for new, old in zip(symbolic, plain, strict=True) if new == old]
        # One that holds a secret is the last resort before a position.
        telling = [one for one in proposals if self._holds_secret(one.selector)]
        return sorted(proposals, key=lambda one: (one.by_position, one in telling)) if telling else proposals

    def _holds_secret(self, selector: Selector) -> bool:
        return any(isinstance(text, str) and self._redact(text) != text for text in (selector.value, selector.name))

    async def _tally(self, sight: Sight, element: Element, selector: Selector) -> int | None:
        """0 if the selector matches nothing, 1 if just the element, and more otherwise. None if that cannot be told.

        Asking for refs instead would make Playwright set up a second script in each new document.
        """
        if any("shadow" in one.flags for one in sight.elements):
            return None  # No XPath reaches there.
        lineage = [outer for outer in element.lineage() if outer.frame == element.frame]
        path = "".join(f"/*[{outer.position}]" for outer in reversed(lineage))
        # The element counts once, and any other match brings all its ancestors along.
        is_it = f"count(.|{path})=count({path})"
        tally = f"xpath=self::*[{is_it}] | self::*[not({is_it})]/ancestor-or-self::*"
        with suppress(Error):
            return await self.tabs.dialogs.unless_opened(self.performer.locate(selector).locator(tally).count())
        return None

    async def _confirmed(self, sight: Sight, element: Element, proposal: Proposal) -> Proposal | None:
        selector = proposal.selector
        if (tally := await self._tally(sight, element, selector)) in (0, 1):
            return proposal if tally else None
        refs = await self.refs_of(selector)
        if refs == [element.ref]:
            return proposal
        if len(refs) == 1 and not proposal.by_position and await self.probe(sight, element, "valueOf") is None:
            return proposal  # The page has drawn the element anew.
        if element.ref in refs and selector.by == By.CSS and isinstance(selector.value, str):
            visible = Selector(By.CSS, f"{selector.value} >> visible=true")
            if await self.refs_of(visible) == [element.ref]:
                return replace(proposal, selector=visible)
        return None

    # Acting

    async def do(self, statement: st.Statement, seconds: float | None = None) -> None:
        if self._sight and not isinstance(statement, st.Check | st.Remember | st.Sleep):
            self.trail.seen, self.trail.address = self._sight.seen, self._sight.snapshot.url
        if not isinstance(statement, st.Check):
            self._sight, self.has_acted = None, True
        seconds = seconds or max(self._deadline - time.monotonic(), LEAST_ACTION_SECONDS)
        await self.performer.perform(statement, seconds * 1000)
        self.statements.append(statement)
        self.restart_clock()

    @contextmanager
    def aside(self) -> Iterator[list[st.Statement]]:
        """Collects what is done meanwhile, for the caller to record in another form or not at all."""
        mark, done = len(self.statements), list[st.Statement]()
        yield done
        done += self.statements[mark:]
        del self.statements[mark:]
