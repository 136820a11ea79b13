"""Joins a session to the workspace's memory: what passed goes in, and advice comes out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from verotui.controls.guide import Guide
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import Ranking
from verotui.memory import history, patterns, strategies, weights
from verotui.memory.advice import FROM_HISTORY, Adviser
from verotui.memory.keys import CorrectionKey, correction_key, meaning_key
from verotui.memory.store import Memory, fingerprint_text
from verotui.memory.vocabulary import name_in
from verotui.model.addresses import bare
from verotui.model.descriptions import Phrase, Precedent
from verotui.model.elements import Fingerprint
from verotui.model.events import Event, Noticed, StepCompleted
from verotui.model.results import Choice, Purpose, StepResult
from verotui.model.selectors import Proposal
from verotui.selectors.order import reordered
from verotui.vero.writer import write_selector

if TYPE_CHECKING:
    from verotui.session.session import Session

Lesson = Callable[[], None]


class RememberingGuide(Guide):
    """Knows what testers have corrected and what has passed before, and asks nobody."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.adviser = Adviser(memory)

    def recall(self, wording: str, purpose: Purpose, url: str) -> Fingerprint | None:
        return self.memory.correction(correction_key(url, wording, purpose))

    def has_a_meaning(self, line: str) -> bool:
        wanted = meaning_key("", line).line
        return any(one.line == wanted for one in self.memory.meanings)

    def meaning(self, line: str, url: str) -> Sequence[str]:
        return self.memory.meaning(meaning_key(url, line))

    def advise(self, ranker: Ranker, asked: Phrase, purpose: Purpose, fresh: Ranking) -> tuple[Ranking, str] | None:
        return self.adviser.advise(ranker, asked, purpose, fresh)

    def precedents(self, url: str, names: Sequence[str]) -> Sequence[Precedent]:
        return history.precedents(self.memory, self.memory.application(url), names)

    def test_ids(self, url: str) -> list[str]:
        return patterns.established(self.memory, self.memory.application(url), patterns.TEST_ID)

    def prefer(self, proposals: list[Proposal], url: str, preferred: Sequence[str]) -> list[Proposal]:
        memory, application = self.memory, self.memory.application(url)
        if not memory.settings.adapt:
            return super().prefer(proposals, url, preferred)
        proposals = strategies.without_struck(memory, application, proposals, write_selector)
        return reordered(proposals, preferred, strategies.survival(memory, application))


class Learner:
    """Stores each step at once, but learns from it only when its whole run has passed."""

    def __init__(self, session: Session, guide: RememberingGuide, front_end: str) -> None:
        self._session, self._guide, self._memory = session, guide, guide.memory
        self._lessons: list[Lesson] = []
        self._advised: list[CorrectionKey] = []
        self._has_failed = False
        self._keeps_lessons = front_end != "console"
        if session.settings.learn:
            self._id = self._memory.begin_session(
                front_end, session.variables.redact(bare(session.settings.base_url or "")) or None
            )
            session.subscribe(self._listen)

    def conclude(self) -> None:
        """Ends a run. A failure teaches nothing, but counts against the history that the run relied on."""
        for lesson in () if self._has_failed else self._lessons:
            lesson()
        for key in self._advised if self._has_failed else ():
            history.note_failure(self._memory, key)

    def learn_from(self, results: Iterable[StepResult]) -> None:
        """For the console, where a step that passed may yet be corrected: the steps as they finally stand."""
        for result in results if self._session.settings.learn else ():
            for lesson in self._lessons_of(result):
                lesson()

    def _listen(self, event: Event) -> None:
        if not isinstance(event, StepCompleted):
            return
        result = event.result
        self._memory.keep_step(self._id, result, self._session.variables.redact)
        for choice in result.choices:
            self._weigh(choice)
            if choice.reason.startswith(FROM_HISTORY) and self._keeps_lessons:
                self._advised.append(self._key(choice))
        if self._keeps_lessons:
            self._lessons += self._lessons_of(result)
            self._has_failed |= not result.success
        for problem in self._memory.take_problems():
            self._session.emit(Noticed(problem))

    def _key(self, choice: Choice) -> CorrectionKey:
        return self._memory.own(correction_key(choice.snapshot.url, choice.wording, choice.purpose))

    def _weigh(self, choice: Choice) -> None:
        """When the tester has had the last word, the signals that agreed gain weight."""
        is_testers = choice.reason in ("corrected earlier", "chosen by the tester")
        if choice.chosen and is_testers and self._memory.settings.adapt:
            key = self._key(choice)
            if weighed := self._guide.adviser.weighed.pop(key, None):
                right = weighed.pop(choice.chosen.summary, {})
                weights.adapt(self._memory, key.application, right, list(weighed.values()))

    def _lessons_of(self, result: StepResult) -> Iterator[Lesson]:
        """None holds on to a snapshot, of which a long run would keep too many."""
        memory, redact = self._memory, partial(self._session.variables.secrets.redact, recording=True)
        for use in result.uses:
            use = replace(use, selector=redact(use.selector))
            yield partial(strategies.note_use, memory, memory.application(result.url_before or result.url_after), use)
        for choice in result.choices:
            recorded = result.elements.get(choice.selector) if choice.selector else None
            if not (choice.chosen and recorded and recorded.fingerprint):
                continue
            key, element, known = self._key(choice), choice.chosen.element, recorded.fingerprint
            if redact(everything := f"{key} {fingerprint_text(known)}") != everything:
                continue
            if memory.settings.patterns:
                for name in set(patterns.test_ids_on(element, choice.snapshot)) - {*memory.settings.test_id_attributes}:
                    yield partial(patterns.note_pattern, memory, key.application, patterns.TEST_ID, "", name)
                if column := patterns.row_key(element, choice.snapshot, known.anchor):
                    yield partial(patterns.note_pattern, memory, key.application, patterns.ROW_KEY, key.route, column)
            is_vague = known.twins and known.row and not known.anchor
            if known.name and not (known.placed or is_vague) and name_in(key.wording):
                continues = choice.reason.startswith(FROM_HISTORY)
                yield partial(history.note_success, memory, key, known, element.box, continues=continues)
                # What memory itself proposed is no new evidence about words.
                if not choice.reason and not known.anchor:
                    yield partial(history.note_description, memory, key, known.name)
