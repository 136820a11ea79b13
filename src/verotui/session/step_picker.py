"""Makes a whole step out of an element, an act and a value: for a step that is stuck, or for a new one."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from verotui.assist.guesses import suited
from verotui.assist.instructions import Instruction, instructions_for, text_of, value_of
from verotui.assist.offers import Offer, Stuck
from verotui.assist.sentences import Writer
from verotui.language.directives import ASSUME
from verotui.language.grammar.reader import is_guess
from verotui.language.masking import MASK, mask
from verotui.model.capture import Capture
from verotui.model.elements import Element
from verotui.model.errors import VerotuiError
from verotui.model.statements import MANUAL
from verotui.redaction import PLACEHOLDER
from verotui.session.discretion import kind_of_field
from verotui.session.picker import MOST_ROWS, Picker
from verotui.session.script import ScriptStep
from verotui.variables import Variables

MOST_GUESSES = 5
# An Enter this soon after the question has opened was typed before anybody could read it.
READING_SECONDS = 0.3


class StepPicker(Picker[Offer]):
    has_acts = True

    def __init__(
        self,
        writer: Writer,
        variables: Variables,
        capture: Capture | None,
        changed: Callable[[], None],
        asked: tuple[ScriptStep, Stuck] | None = None,
    ) -> None:
        super().__init__(writer.sight.view, capture, changed)
        self.step, self.stuck = asked[0] if asked else None, asked[1] if asked else None
        self.answer: asyncio.Future[Offer | None] | None = asyncio.get_running_loop().create_future() if asked else None
        self.editing: Instruction | None = None
        """What is typed is its value."""
        self.writer, self._variables = writer, variables
        self._has_a_likely_guess, self._opened_at = False, 0.0
        self._guessing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """With the guesses, or else with a hint on every element."""
        guesses = self._guesses()
        self._made[None, None, ""] = await asyncio.to_thread(list, islice(guesses, 1))
        self._guessing = asyncio.create_task(self._add_guesses(guesses))
        self.hints = {} if self.stuck else await asyncio.to_thread(self.targets.hints)
        self._refresh()
        self._opened_at = time.monotonic()

    async def _add_guesses(self, guesses: Iterator[Offer]) -> None:
        """The question does not wait for any but the first, since a sentence may take many tries."""
        while offer := await asyncio.to_thread(next, guesses, None):
            self._add(offer)
        self._changed()

    def _add(self, offer: Offer) -> None:
        """It comes last, so that no digit changes its meaning."""
        (rows := self._made[None, None, ""]).append(offer)
        if self.rows is rows and self.position is None:
            self._show(rows)
        self._changed()

    @property
    def is_searching(self) -> bool:
        return super().is_searching or bool(self._guessing and not self._guessing.done())

    def close(self) -> None:
        super().close()
        if self._guessing:
            self._guessing.cancel()

    def add_rewording(self, lines: tuple[str, ...]) -> None:
        self._add(Offer(lines, f"The model suggests: {'; '.join(lines)}"))

    # The tester's moves

    def search(self, query: str) -> None:
        if query != self.query:
            self._touch()
        super().search(query)

    def move(self, by: int) -> None:
        self._touch()
        super().move(by)

    def toggle_hints(self) -> None:
        self._touch()
        self.editing = None
        super().toggle_hints()

    def point_at(self, element: Element, start: int = 0) -> None:
        self._touch()
        self.editing = None
        super().point_at(element, start)

    def _touch(self) -> None:
        self._opened_at = 0.0
        if self.stuck:
            self.stuck.is_touched = True

    def other_acts(self) -> None:
        if self.pointed and not self.words:
            self.move(1)
        elif (offer := self.highlighted or next(iter(self.rows), None)) and offer.element:
            self.point_at(offer.element, start=1)

    def edit_value(self) -> None:
        offer = self.highlighted or next(iter(self.rows), None)
        if not (offer and offer.instruction and offer.instruction.takes_a_value):
            raise VerotuiError("This step has no value.", "The right arrow lists the other acts.")
        self._touch()
        self.editing = instruction = offer.instruction
        present = None if instruction.is_a_check else value_of(self.writer.sight, instruction.element)
        is_listed = instruction.act == "choose" or self.is_secret
        self.prompt = self.query = "" if is_listed else instruction.value or present or ""
        self._refresh()

    def back(self) -> bool:
        if self.editing:
            self.editing, self.prompt, self.query = None, "", ""
            self._refresh()
            return True
        if not self.stuck and self.pointed:
            super().back()
            self.toggle_hints()
            return True
        return bool(self.stuck) and super().back()

    def take(self) -> Offer | None:
        """The highlighted step. None if that takes another key, or a value."""
        if time.monotonic() < self._opened_at + READING_SECONDS:
            return None
        if self.rows and self.position is None and not self.hints and (self.words or not self.query):
            self.position = 0  # A doubtful guess takes a second enter.
            return None
        if not (offer := self.highlighted):
            raise VerotuiError("Nothing is chosen yet.", "Type a hint." if self.hints else "Type its number, or words.")
        instruction = offer.instruction
        if instruction and instruction.takes_a_value and instruction.value is None:
            self.edit_value()
            return None
        kind = instruction and not instruction.is_a_check and kind_of_field(instruction.element)
        if instruction and kind and instruction.value and not PLACEHOLDER.search(instruction.value):
            name = self._variables.keep_secret(instruction.value, kind)
            return self._offer(replace(instruction, value=f"{{{{{name}}}}}"))
        return offer

    # The rows

    @property
    def is_secret(self) -> bool:
        return bool(self.editing and not self.editing.is_a_check and kind_of_field(self.editing.element))

    @property
    def words(self) -> str:
        return self.query if self.editing else super().words

    def _first_position(self) -> int | None:
        if self.editing:
            return 0
        if self.words:
            # A tester who has not seen the question may be typing the next step.
            return 0 if self.rows and self.rows[0].instruction else None
        return self._start if self.pointed else 0 if self._has_a_likely_guess else None

    def _maker(self) -> tuple[Hashable, Callable[[], list[Offer]]]:
        if self.editing:
            return (None, self.editing, self.words), partial(self._values, self.editing, self.words)
        return (self.pointed, None, self.words), partial(self._rows, self.pointed, self.words)

    def _rows(self, pointed: Element | None, words: str) -> list[Offer]:
        if pointed:
            offers = self._offers(self._acts_on(pointed), most=None)
            return [one for one in offers if all(word in one.summary.lower() for word in words.lower().split())][
                :MOST_ROWS
            ]
        found = [self._suited(one) for one in self.targets.called(words)[: 5 * MOST_ROWS]]
        found.sort(key=lambda one: not one[1])
        offers = self._offers((instruction for instruction, _ in found), MOST_ROWS - 1)
        planned = self.writer.plan(words) if " " in words else None
        is_a_step = planned and not is_guess((planned[1],))
        return offers + [Offer((words,), f"Do this instead: {mask(words)}")] * bool(is_a_step)

    def _suited(self, element: Element) -> tuple[Instruction, bool]:
        return suited(self.writer.sight, self.stuck.part.clause if self.stuck else None, element)

    def _acts_on(self, element: Element) -> Iterable[Instruction]:
        first = self._suited(element)[0]
        others = (one for one in instructions_for(self.writer.sight, element) if one.act != first.act or one.is_a_check)
        value = None if first.is_a_check else first.value
        return chain(
            [first], (replace(one, value=value) if one.takes_a_value and not one.is_a_check else one for one in others)
        )

    def _values(self, instruction: Instruction, typed: str) -> list[Offer]:
        options = instruction.element.options if instruction.act == "choose" else ()
        fitting = sorted(
            (one for one in options if one and typed.lower() in one.lower()),
            key=lambda one: one.lower() != typed.lower(),
        )
        return self._offers((replace(instruction, value=one or None) for one in fitting or [typed]), MOST_ROWS)

    def _guesses(self) -> Iterator[Offer]:
        if not self.stuck:
            return
        offered: set[tuple[str, ...]] = set()
        if self.stuck.is_continued:
            yield Offer((), "Nothing more: the step is done")
        for place, (meaning, is_likely) in enumerate(islice(self.stuck.guesses(), 3 * MOST_GUESSES)):
            offer = Offer((meaning,), meaning) if isinstance(meaning, str) else self._offer(meaning)
            if offer and offer.lines not in offered:
                offered.add(offer.lines)
                self._has_a_likely_guess |= is_likely and not place and self.stuck.error is not None
                yield offer
            if len(offered) == max(MOST_GUESSES, len(self.stuck.ready_made)):
                break
        if (
            self.stuck.may_be_manual
            and not (offered and self.stuck.ready_made)
            and not ((clause := self.stuck.part.clause) and clause.is_a_check)
        ):
            yield Offer((f"{ASSUME} {self.stuck.part.text}",), "It needs no action")
        if self.stuck.may_be_manual:
            yield Offer((f"{MANUAL} {self.stuck.part.text}",), "Leave it to a person: mark it as manual")

    def _offers(self, instructions: Iterable[Instruction], most: int | None) -> list[Offer]:
        """No two read alike."""
        offers: dict[str, Offer] = {}
        for offer in filter(None, map(self._offer, instructions)):
            if offers.setdefault(offer.summary, offer) and len(offers) == most:
                break
        return list(offers.values())

    def _offer(self, instruction: Instruction) -> Offer | None:
        if (line := self.writer.sentence(instruction)) is None:
            is_as_shown = instruction.act == "is" and instruction.value == instruction.element.text
            return (
                self._offer(replace(instruction, act="text", value=text_of(self.writer.sight, instruction.element)))
                if is_as_shown
                else None
            )
        for name, value in self._variables.fresh_in_use.items():
            line = line if name == "today" else line.replace(value, f"{{{{{name}}}}}")
        is_hidden = (
            instruction.value and not PLACEHOLDER.fullmatch(instruction.value) and kind_of_field(instruction.element)
        )
        summary = self.writer.sentence(replace(instruction, value=MASK)) if is_hidden else line
        return Offer((line,), summary or "", instruction)
