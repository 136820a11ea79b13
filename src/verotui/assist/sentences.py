"""Writes the English for an instruction, and keeps only a sentence that the grammar leads back to its element."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from verotui.assist import names
from verotui.assist.instructions import WORDINGS, Instruction
from verotui.controls.claims.groups import members_of
from verotui.controls.claims.holders import holders_of
from verotui.controls.finder import best_plan
from verotui.controls.interpreter import plans_of
from verotui.controls.plainness import is_plain, is_strong
from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.grounding.candidates import act_alike, read_alike, series_of
from verotui.grounding.matches import FLOOR, STRONG
from verotui.language.grammar.phrases import phrase
from verotui.language.grammar.reader import read
from verotui.language.tokens import tokenise
from verotui.model import intents as do
from verotui.model.elements import Element
from verotui.model.errors import StepFailure
from verotui.page import kinds
from verotui.page.structure import titles_above
from verotui.selectors.proposals import Wish

MOST_TRIED = 40
BLANK = "…"
_OF_A_VALUE = ("is", "is not", "contains", "contains not", "note")
_MEMBERS = {"row": "rows", "listitem": "items", "article": "items", "tab": "tabs", "option": "options"}


class Writer:
    """For one look at the page. It needs no browser, and may work in a thread."""

    def __init__(self, step: Step, sight: Sight) -> None:
        self.sight, self._step = sight, step
        self._targets: dict[tuple[str, Element], str | None] = {}

    def sentence(self, instruction: Instruction) -> str | None:
        """With `BLANK` for a value that is still to be given. None if no words single the element out."""
        key = (instruction.act, instruction.element)
        if key not in self._targets:
            self._targets[key] = self._target(instruction)
        target, value = self._targets[key], instruction.value
        if (
            instruction.act == "text"
            and value
            and not target
            and any(map(kinds.is_message, instruction.element.lineage()))
        ):
            value = (
                re.sub(r"(?<=#)\d+\b", "<number>", value) if value.count("#") == 1 else value
            )  # It is new in every run.
        return None if target is None else _worded(instruction.act, target, value)

    def plan(self, line: str) -> tuple[Plan, do.Reading] | None:
        """What the grammar would do with the line."""
        with suppress(StepFailure):
            readings = sorted(read(line), key=lambda one: one.cost)
            if not isinstance(readings[0].intent, do.Conditional):
                plans = plans_of(self._step.sketch(line), self.sight, readings)
                best = best_plan(plans)
                return next((one, reading) for one, reading in zip(plans, readings, strict=True) if one is best)
        return None

    def _target(self, instruction: Instruction) -> str | None:
        act, element = instruction.act, instruction.element
        if act in ("text", "absent"):
            return self._place(instruction)
        if act == "count":
            return self._members(element)
        is_a_value = act in _OF_A_VALUE and not kinds.is_field(element)
        loose = None
        targets = self._targets_of(element, is_a_value=is_a_value)
        if act in ("shown", "enabled", "disabled") and (kind := names.kind_of(element)):
            targets = (one for one in targets if f" {kind}" in one)  # Its words alone may stand elsewhere too.
        for target in islice(targets, MOST_TRIED):
            sample = element.options[0] if element.options else "0"
            if (found := self.plan(_worded(act, target, sample))) and self._leads_to(*found, instruction):
                if is_plain(found[0], found[1].intent):
                    return target
                loose = loose or target
        is_needed = not (is_a_value or instruction.is_a_check or act == "sort")
        return loose or (self._selector(element) if is_needed else None)

    def _targets_of(self, element: Element, *, is_a_value: bool) -> Iterator[str]:
        view = self.sight.view
        own = list(names.value_names(view, element)) if is_a_value else names.own_names(view, element)
        rows, labelled = names.row_places(view, element), [one for one in own if one != f"the {names.kind_of(element)}"]
        # In a table that has one row today, the row is still what the step is about.
        if not (rows and view.column(element) and (is_a_value or not labelled)):
            yield from labelled or own * (not rows)
        places = chain(rows, names.region_places(view, element), names.neighbour_places(view, element))
        # The first name is the plainest and the last that has the label the most exact.
        ends = list(dict.fromkeys([*labelled[:1], *labelled[1:3]])) or own
        for place in list(places):
            yield from (name + place for name in ends)
        if not is_a_value:
            yield from self._counted(element, [*labelled[-1:], *own[-1:]], rows[:1])

    def _counted(self, element: Element, own: Iterable[str], rows: list[str]) -> Iterator[str]:
        """By its position among its twins."""
        for name, place in ((name, place) for name in dict.fromkeys(own) for place in (*rows, "")):
            found = self.sight.ranker.matches(phrase(tokenise(name + place)), "any")
            twins = sorted((one.element for one in found if one.score >= STRONG), key=lambda one: one.index)
            for at in (at for at, one in enumerate(twins) if act_alike(self.sight.view, one, element)):
                yield f"the {names.ordinal(at)} {name.removeprefix('the ')}{place}"

    def _leads_to(self, plan: Plan, reading: do.Reading, instruction: Instruction) -> bool:
        search, view, element = plan.search, self.sight.view, instruction.element
        if reading.rest or plan.score < FLOOR or isinstance(reading.intent, do.Claim) != instruction.is_a_check:
            return False
        if instruction.act == "shown":  # Any of several twins would bear it out.
            ranking = self.sight.ranker.rank(reading.intent.target, "any") if reading.intent.target else None
            return bool(ranking and any(read_alike(view, one.element, element) for one in ranking.rivals))
        if not (search and search.ranking.best) or search.is_close_call or (plan.unmet and instruction.is_a_check):
            return False
        if instruction.act in _OF_A_VALUE:
            return any(read_alike(view, one.element, element) for one in holders_of(search)[:1])
        is_a_choice = isinstance(reading.intent, do.Set) == instruction.takes_a_value or instruction.act == "drag"
        return act_alike(view, search.element, element) and (is_a_choice or instruction.act == "upload")

    def _place(self, instruction: Instruction) -> str:
        """Words that stand in several rows or dialogs are checked where they were pointed at."""
        view, element, text = self.sight.view, instruction.element, instruction.element.text
        if sum(one.own_text == element.own_text for one in view.elements if one.own_text) < 2 or not text:
            return ""
        dialog = [" in the dialog"] * any(map(kinds.is_dialog, element.ancestors()))
        for place in (*names.row_places(view, element), *dialog) if names.can_be_quoted(text) else ():
            if (found := self.plan(_worded("text", place, text))) and is_strong(found[0]) and not found[1].rest:
                return place
        return ""

    def _members(self, element: Element) -> str | None:
        members = series_of(element)
        noun = _MEMBERS.get(members[0].role, "items") if members else ""
        titles = list(islice(filter(names.can_be_quoted, titles_above(self.sight.snapshot, element)), 1))
        places = [f" {link} {names.in_quotes(title)}" for title in titles for link in ("in", "under")]
        for things in (noun + place for place in ("", *places, *names.region_places(self.sight.view, element)) if noun):
            found = self.plan(_worded("count", things, "2"))
            intent = found and found[1].intent
            if isinstance(intent, do.Counts) and intent.target and members_of(self.sight, intent.target) == members:
                return things
        return None

    def _selector(self, element: Element) -> str | None:
        """The last resort, for what has no name, no kind and no neighbour."""
        written = self._step.chain(self.sight, element, Wish())
        return f'css="{written}"' if '"' not in written else f"css=`{written}`" if "`" not in written else None


def _worded(act: str, target: str, value: str | None) -> str:
    quoted = BLANK if value is None else names.in_quotes(value)
    return WORDINGS[act].format(T=target, V=quoted, N=BLANK if value is None else value)
