"""Checks that a field's selector still finds the recorded element, and finds that element again when it does not."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.async_api import Error

from verotui.browser import page_script
from verotui.browser.dialogs import DialogOpened
from verotui.browser.settling import PROMPT, THOROUGH
from verotui.controls.guide import Guide
from verotui.controls.interpreter import run_line
from verotui.controls.pictures import see_pictures
from verotui.controls.sight import Sight, Trail
from verotui.controls.step import Step
from verotui.grounding.matches import STRONG, Match
from verotui.healing.fingerprints import family_of
from verotui.healing.seeker import Finding, Likely, Seeker
from verotui.language.grammar.phrases import phrase
from verotui.language.tokens import tokenise
from verotui.language.words import SAME_BUT_GRAMMAR, units_in
from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.elements import Element, Fingerprint
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.results import FieldUse, Heal, Purpose
from verotui.model.selectors import By, FieldRef, Selector
from verotui.model.values import Environment, Variable
from verotui.page.acts import has_broken
from verotui.page.kinds import is_select
from verotui.page.purposes import does_nothing, may_do_nothing
from verotui.page.summary import summarise
from verotui.project.fingerprints import FieldRecord, cached_records, records_path
from verotui.selectors.landmarks import mark_of
from verotui.selectors.proposals import Wish
from verotui.selectors.scopes import DIALOG, Keeper
from verotui.selectors.strategies import quote
from verotui.session.session import Session
from verotui.vero.tree import find
from verotui.vero.writer import write_selector

POLL_SECONDS = 0.1
# On a quiet page, an element with the very same name is taken after this long. Any other waits out the timeout.
GRACE_SECONDS = 1.0
_ENDS_IN_A_NAME = re.compile(r"""(role=\w+\[name=|\btext=|:text-is\()("[^"]*"|'[^']*')[\])]*$""")
_BY_POSITION = re.compile(r"nth|:first|:last|\[\d+\](?!.*>>)")
_NAMES_ITS_ROW = re.compile(r":text-is\(|normalize-space\(|:has-text\(")
_PURPOSES: dict[str, Purpose] = {
    "type": "type",
    "select": "set",
    "toggle": "toggle",
    "radio": "choose",
    "file": "upload",
    "read": "read",
}


def may_heal(statement: s.Statement) -> bool:
    """Where finding nothing is an answer, as for an absence or a count, there is nothing to heal."""
    match statement:
        case s.VerifyState(state=state, negated=negated):
            return (state, negated) not in (("hidden", False), ("visible", True))
        case s.If(condition):
            return may_heal(condition) and getattr(condition, "state", "visible") not in ("visible", "hidden")
        case s.VerifyContent(aspect=what) | s.VerifyReading(reading=what) | s.Remember(reading=what):
            return what not in ("count", "visible")
        case p.ReturnReading(reading=reading):
            return reading != "visible"
        case s.VerifyShown(negated=negated, within=within):
            return not negated and within != "each"
    return not isinstance(statement, s.VerifySorted | s.ScrollUntil | s.SwitchFrame)


def _has_a_test_id(selector: Selector) -> bool:
    return selector.by is By.TESTID or "[data-" in str(selector.value)


def names_asked_by(selector: Selector) -> list[str]:
    """The name that a selector asks for, if it asks for one."""
    if named := _ENDS_IN_A_NAME.search(str(selector.value)):
        return [named[2][1:-1]]
    name = selector.name or (None if selector.by in (By.CSS, By.XPATH, By.TESTID, By.ROLE) else selector.value)
    return [name] if isinstance(name, str) else []


@dataclass(frozen=True)
class _Need:
    field: FieldRef
    path: Path
    selector: Selector
    record: FieldRecord
    wanted: Fingerprint
    statement: s.Statement

    @property
    def is_check(self) -> bool:
        return isinstance(self.statement, s.Check | s.WaitFor)

    @property
    def is_presence(self) -> bool:
        """That a thing is there stays true when there are two."""
        return isinstance(self.statement, s.VerifyState) and self.statement.state == "visible"

    @property
    def varies(self) -> bool:
        """The step chose by position or by a variable, so another name or row is no sign of another element."""
        return self.wanted.placed or self.has_a_variable

    @property
    def has_a_variable(self) -> bool:
        return bool(find(self.selector, Environment) or find(self.selector, Variable))

    @property
    def is_edited(self) -> bool:
        return write_selector(self.selector) != self.record.selector

    @property
    def is_press(self) -> bool:
        return isinstance(self.statement, s.Pointer) and self.statement.gesture != "hover"

    @property
    def unsaid_scopes(self) -> tuple[tuple[str, str], ...]:
        """Those that the step named and the selector cannot say, which only a look at the page can tell."""
        if self.has_a_variable or self.is_edited:
            return ()
        text = str(self.selector.value)
        said = {name for link, name in self.wanted.scopes if (DIALOG if link == DIALOG else quote(name)) in text}
        return tuple((link, name) for link, name in self.wanted.scopes if name not in said)

    @property
    def is_trusted(self) -> bool:
        """Whatever single element the selector finds is the right one."""
        selector, text = self.selector, str(self.selector.value)
        by_name = (selector.by is By.ROLE and selector.name) or _ENDS_IN_A_NAME.search(text)
        # A name for screen readers says nothing of the words that people see, nor a text of what it does.
        is_told = self.wanted.text in ("", self.wanted.name) and not (self.is_press and not self.wanted.role)
        is_plain = not (selector.modifiers or _BY_POSITION.search(text) or isinstance(self.statement, s.Select))
        # A list may keep unseen options for screen readers, beside those that it draws.
        return self.varies or self.is_edited or bool(by_name and is_plain and is_told and self.wanted.role != "option")

    @property
    def is_pinned(self) -> bool:
        names_its_row = self.wanted.scopes or _NAMES_ITS_ROW.search(str(self.selector.value))
        return bool(names_its_row) and not self.unsaid_scopes


class Healer:
    """For one replay. It reads the committed fingerprints and never the memory, so a fresh clone heals alike."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._healed: dict[FieldRef, Selector] = {}
        self._drawn: dict[object, str] = {}
        """Selects that have become custom controls, and the words that name each."""
        self.heals: list[Heal] = []
        self.uses: list[FieldUse] = []
        self.sought: list[str] = []
        """The recorded name of the field that was asked for last."""

    async def selector_for(
        self, field: FieldRef, path: Path, saved: Selector, statement: s.Statement | None
    ) -> Selector:
        """With no statement, or one that may not heal, only what this replay has already found is used."""
        selector = self._healed.get(field, saved)
        self.sought = names_asked_by(selector)
        # A test id says nothing of what a press does, so the label is compared even where nothing may heal.
        is_guarded = self._session.settings.heal or (isinstance(statement, s.Pointer) and _has_a_test_id(saved))
        if not is_guarded or statement is None or not may_heal(statement):
            return selector
        record = cached_records(records_path(path, str(field.page))).get(field.field)
        if record is None or record.fingerprint is None:
            return selector
        self.sought = [record.fingerprint.name] if record.fingerprint.name else self.sought
        need = _Need(field, path, selector, record, record.fingerprint, statement)
        self._session.tabs.dialogs.holding = False
        try:
            with suppress(DialogOpened):
                if not await self._is_in_order(need):
                    selector = await self._search(need)
        except StepFailure:
            self.uses.append(FieldUse(field, record.selector, record.strategy, survived=False))
            raise
        self.uses.append(FieldUse(field, record.selector, record.strategy, survived=selector == saved))
        return selector

    async def choose(self, statement: s.Select) -> None:
        """Only the English step can work a select that the page now draws itself. It reads the choice back."""
        session, wording = self._session, self._drawn.pop(statement.target, None)
        if wording is None:
            await session.perform(statement)
            return
        option, *others = [*map(session.performer.value, statement.options)] or [None]
        if others or not isinstance(option, str) or '"' in option:
            raise StepFailure(ErrorKind.BAD_VALUE, "The select has become a custom control.", "Record the step again.")
        await run_line(
            Step(session.performer, session.variables, Guide(), Trail(), f'Select "{option}" from {wording}')
        )

    async def _is_in_order(self, need: _Need) -> bool:
        """One small call. False proves nothing: it only calls for a proper look."""
        performer, wanted = self._session.performer, need.wanted
        guarded = performer.tabs.dialogs.unless_opened
        await guarded(performer.settling.settle(PROMPT))
        if need.unsaid_scopes:
            return False
        locator = self._session.performer.locate_in(performer.tabs.page, need.selector)
        marks = [mark for mark in wanted.landmarks if mark[0] != "#"][:3] if wanted.twins and not need.is_pinned else []
        try:
            if need.is_trusted:
                count = await guarded(locator.count())
                return count == 1 or (count > 1 and need.is_presence)
            seen = await guarded(page_script.glance(locator, wanted.reach, " ".join(marks).split()))
        except Error:
            return False
        if seen.get("count") != 1 or (seen["role"], seen["tag"]) != (wanted.role, wanted.tag) or not seen["inPlace"]:
            return False
        if isinstance(need.statement, s.Pointer | s.Fill) and not seen["visible"]:
            return False
        if not wanted.name:
            return wanted.family == "read" or not (seen["name"] or any(map(str.isalpha, seen["text"])))
        if not seen["name"] and not seen["text"]:
            attributes = dict(wanted.attributes)
            return need.is_pinned or any(attributes.get(one) in seen["code"].split() for one in ("name", "id"))
        name = seen["name"] or seen["text"]
        is_whole = not (has_broken(wanted.name, name) or has_broken(wanted.text, seen["text"]))
        return is_whole and (mark_of(name), units_in(name)) == (mark_of(wanted.name), units_in(wanted.name))

    async def _search(self, need: _Need) -> Selector:
        session, performer, wanted = self._session, self._session.performer, need.wanted
        step = Step(performer, session.variables, Guide(), Trail(), "")
        frame, performer.frame = performer.frame, None
        started, patience = time.monotonic(), PROMPT
        words = f"{wanted.name} {wanted.anchor} {wanted.row}".lower().split()
        try:
            while True:
                waited = time.monotonic() - started
                late = waited * 1000 >= performer.timeout_ms
                await performer.settling.settle(patience)
                if await self._is_in_order(need):
                    return need.selector
                # The whole page, and only once it is quiet, before anything but the saved selector is believed.
                sight = await step.look(patience, words)
                refs = await step.refs_of(need.selector)
                element = sight.view.by_ref(refs[0]) if len(refs) == 1 else None
                if element and wanted.role == "option" and not element.box.area:
                    element = None
                if sight.thorough and late and session.settings.heal:
                    await see_pictures(performer.tabs.page, sight.view)
                objection, finding, wish = await sight.work(self._judge, need, step, sight, element, late)
                if element and not objection:
                    return need.selector
                found = finding.found if session.settings.heal else None
                is_due = late or (found and found.name >= SAME_BUT_GRAMMAR and waited >= GRACE_SECONDS)
                if found and sight.thorough and is_due and not await self._is_in_order(need):
                    return await self._adopt(need, step, sight, found, wish)
                if late and sight.thorough:
                    if len(refs) == 1 and element is None:
                        return need.selector  # It is hidden, which the statement itself reports best.
                    other = summarise(element, sight.snapshot) if element else None
                    raise _failure(need, len(refs), other, objection, finding)
                patience = THOROUGH
                await asyncio.sleep(POLL_SECONDS)
        finally:
            performer.frame = frame

    def _judge(
        self, need: _Need, step: Step, sight: Sight, element: Element | None, late: bool
    ) -> tuple[str, Finding, Wish]:
        """The models are asked only once the element has had all its time to arrive."""
        wanted = need.wanted
        meant = self._meant(wanted, step, sight)
        exact = need.is_check and wanted.family in ("press", "text", "read")
        seeker = Seeker(wanted, sight.view, [meant.element] if meant else [], exact=exact)
        objection = seeker.objection(element, pinned=need.is_pinned) if element and not need.is_trusted else ""
        if element and not objection:
            objection = Keeper(sight.snapshot, need.unsaid_scopes).objection(element)
        if element and not objection and need.is_press and not need.is_trusted and _has_gone_dead(need, element):
            objection = "it does nothing when clicked"
        if (element and not objection) or not sight.thorough:
            return objection, Finding(), Wish()
        if need.varies:
            fits = meant and (wanted.family == "read" or family_of(meant.element) == wanted.family)
            finding = Finding(Likely(meant.element, meant.score, 0.0) if meant and fits else None)
        else:
            finding = seeker.seek() if late and self._session.settings.heal else seeker.seek_by_name()
        if not finding.found and meant and isinstance(need.statement, s.Select) and _is_drawn_select(meant.element):
            drawn = Seeker(replace(wanted, family=family_of(meant.element)), sight.view, [meant.element]).seek()
            finding = drawn if drawn.found and drawn.found.element is meant.element else finding
        wish = Wish(by_content=bool(wanted.name) and wanted.family != "select")
        if finding.found and need.is_press and _has_gone_dead(need, finding.found.element):
            finding = Finding()
        if finding.found and meant and meant.element is finding.found.element:
            wish = replace(
                wish, anchor=meant.anchor, placed=meant.placed, last=meant.ordinal == -1, scopes=meant.scopes
            )
        if finding.found and not wish.scopes:
            wish = replace(wish, scopes=Keeper(sight.snapshot, wanted.scopes).scopes_of(finding.found.element))
        return objection, finding, wish

    @staticmethod
    def _meant(wanted: Fingerprint, step: Step, sight: Sight) -> Match | None:
        """What the step's own words find now, if that is beyond doubt."""
        with suppress(StepFailure):
            if tokens := tokenise(wanted.wording):
                described = step.values.filled_in(phrase(tokens))
                ranking = sight.ranker.rank(described, _PURPOSES.get(wanted.family, "click"))
                return ranking.best if ranking.score >= STRONG - 0.05 and not ranking.is_close_call else None
        return None

    async def _adopt(self, need: _Need, step: Step, sight: Sight, found: Likely, wish: Wish) -> Selector:
        selector = await step.selector(sight, found.element, wish)
        recorded, wanted = step.recorded[selector], need.wanted
        assert recorded.fingerprint
        recorded = replace(recorded, fingerprint=replace(recorded.fingerprint, wording=wanted.wording))
        redact = self._session.variables.redact
        now = redact(summarise(found.element, sight.snapshot))
        old, new = write_selector(need.selector), write_selector(selector)
        is_drawn = isinstance(need.statement, s.Select) and _is_drawn_select(found.element)
        self.heals.append(Heal(need.field, need.path, old, new, redact(_in_words(wanted)), now, recorded, not is_drawn))
        if is_drawn:
            self._drawn[selector] = wanted.wording
        else:
            self._healed[need.field] = selector
        return selector


def _has_gone_dead(need: _Need, element: Element) -> bool:
    """What could be pressed is now a heading or plain words, as when a link is shown to those who may not use it."""
    is_dead = does_nothing(element) or may_do_nothing(element)
    return is_dead and (need.wanted.family == "press" or element.tag != need.wanted.tag)


def _is_drawn_select(element: Element) -> bool:
    return is_select(element) and element.tag != "select"


def _in_words(wanted: Fingerprint) -> str:
    name = f' "{wanted.name}"' if wanted.name else ""
    return f"{wanted.role or 'element'}{name}" + (f', row "{wanted.row[:60]}"' if wanted.row and wanted.twins else "")


def _failure(need: _Need, count: int, found: str | None, objection: str, finding: Finding) -> StepFailure:
    if found:
        problem = f"The selector now finds {found}, but {objection}."
    else:
        problem = f"The selector matches {count} elements." if count else "No element matches the selector."
    return StepFailure(
        ErrorKind.AMBIGUOUS if count > 1 else ErrorKind.NOT_FOUND,
        f"{problem} Nothing on the page is clearly the recorded {_in_words(need.wanted)}.",
        f"If the change is meant, record the step again or edit {need.field.field} in {need.path}.",
        candidates=finding.refusals,
    )
