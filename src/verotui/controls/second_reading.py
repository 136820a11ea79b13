"""Where the grammar does not plainly settle a step, the tagger reads it and the scorer looks for its element."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from verotui.controls.claims.checker import UNSEEN_SO_FAR
from verotui.controls.drivers.options import opens_a_list
from verotui.controls.pictures import see_pictures
from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.grounding.matches import FLOOR, STRONG
from verotui.language.clause_readings import readings_of, target_of, value_of
from verotui.language.grammar.reader import Readings
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds

if TYPE_CHECKING:
    from verotui.language.tagger import Tagged

PlansOf: TypeAlias = Callable[[Step, Sight, Sequence[do.Reading]], list[Plan]]

NO_STEP = {
    "goal": ("This is a task of several steps, so nothing was done.", "Write each of its steps on a line of its own."),
    "setup": (
        "This is a precondition, or work outside the page, so nothing was done.",
        "Write the steps that bring it about, or make it a comment.",
    ),
    "vague": ("This does not say what to do or to check.", "Name the element, and what it should show."),
}
TWO_READINGS = (
    "I am not sure what this step means, so nothing was done.",
    "Name the element as the page does, put values in quotes, and give each action a line of its own.",
)
LIKELY = 0.5


def tagged_readings(line: str) -> tuple[Readings, ...]:
    """Those of each clause. None unless all are trusted, so that nothing is done for a line that is half understood."""
    from verotui.language.tagger import tag
    from verotui.language.trust import is_trusted

    readings = tuple(map(readings_of, tag(line).clauses)) if is_trusted(tag(line)) else ()
    return readings if all(readings) else ()


def is_a_guess(line: str) -> bool:
    """Whether only a page could tell that the line is a step, by having its verb for a label."""
    from verotui.language.tagger import tag

    return not all(one.cue for one in tag(line).clauses)


class Reread(Exception):
    """The rest of the step is to be run as the tagger has read it."""


class SecondReading:
    def __init__(self, step: Step, plans_of: PlansOf) -> None:
        self._step, self._plans_of = step, plans_of
        self.done: list[do.Intent] = []
        """What has been carried out as the grammar read it."""
        self._last_seen: list[object] = []

    @cached_property
    def _tagged(self) -> "Tagged":
        from verotui.language.tagger import tag

        tagged = tag(self._step.line)
        typed = ((one, value_of(one)) for one in tagged.clauses if one.act == "type")
        self._step.values.given += [(target_of(one).text, value) for one, value in typed if value]
        return tagged

    @cached_property
    def _clauses(self) -> tuple[Readings, ...]:
        return tagged_readings(self._step.line) if self._tagged.clauses else ()

    @property
    def rest(self) -> tuple[Readings, ...]:
        """The clauses that are still to do. None, if the two readings differ about what has been done."""
        begun = zip(self.done, self._clauses, strict=False)
        is_alike = all(
            _is_the_same(one, other[0].intent) and _share_a_name(one, other[0].intent) for one, other in begun
        )
        return self._clauses[len(self.done) :] if is_alike else ()

    @property
    def refusal(self) -> StepFailure | None:
        from verotui.language.trust import called

        kind = called(self._tagged)
        return StepFailure(ErrorKind.NOT_UNDERSTOOD, *NO_STEP[kind]) if kind and not self.done else None

    async def load(self) -> None:
        await asyncio.to_thread(lambda: self._clauses)

    async def consider(self, sight: Sight, plan: Plan, intent: do.Intent, *, is_false: bool = False) -> None:
        """Raises `Reread`, or the refusal of a line that is no step. A page that has not changed is weighed once."""
        if is_plain(plan, intent) and not is_false:
            return
        seen: list[object] = [is_false, *((one.ref, one.own_text, one.value) for one in sight.elements)]
        if seen != self._last_seen:
            self._last_seen = seen
            await see_pictures(self._step.tabs.page, sight.view)
            await asyncio.to_thread(self.weigh, sight, plan, intent)

    def weigh(self, sight: Sight, plan: Plan, intent: do.Intent) -> None:
        would_run = plan.score >= FLOOR and not plan.unmet and not (plan.search and plan.search.is_close_call)
        would_act = would_run and not isinstance(intent, do.Claim)
        is_ruled_out = would_act and self._rules_out(sight, plan, intent)
        if isinstance(intent, do.Claim) and not self._may_replace(intent, plan):
            return
        if not self.rest:
            if would_act and not _is_strong(plan) and (refusal := self.refusal):
                raise refusal
            if is_ruled_out:
                raise StepFailure(ErrorKind.UNSURE, *TWO_READINGS)
            return
        plans = self._plans_of(self._step, sight, self.rest[0])
        other, reading = max(zip(plans, self.rest[0], strict=True), key=lambda pair: pair[0].score)
        is_tried = any(one.intent == intent for one in self.rest[0]) and not isinstance(reading.intent, do.Evident)
        # What needs no element has only the tagger to vouch for it, which does not outweigh a match.
        is_sure = other.score > UNSEEN_SO_FAR and not other.unmet and (other.search is not None or not would_act)
        is_agreed = would_act and _is_the_same(intent, reading.intent)
        if is_ruled_out or (is_sure and not is_tried and not is_agreed):
            raise Reread

    def _may_replace(self, claim: do.Claim, plan: Plan) -> bool:
        """An expectation never acts. A denial, or a subject that was found, stands unless the line was cut wrongly."""
        clauses = self._tagged.clauses[len(self.done) :]
        if any(not (one.is_a_check or one.cue) for one in clauses[:1]):
            return False
        has_remarks = any(len(words_of(one).stems) > 1 for one in self._tagged.remarks)
        has_a_subject = isinstance(claim, do.Holds | do.InState | do.Compares) and plan.score > UNSEEN_SO_FAR
        return not (claim.negated or has_a_subject) or has_remarks or not all(one.is_a_check for one in clauses)

    def _rules_out(self, sight: Sight, plan: Plan, intent: do.Intent) -> bool:
        """Even a reading that is too doubtful to act on may tell against a guess of the grammar's."""
        from verotui.grounding.decision import is_ruled_out

        clause = next(iter(self._tagged.clauses[len(self.done) :]), None)
        if not (clause and plan.search and plan.search.ranking.best) or clause.probability < LIKELY:
            return False
        element, named = plan.search.element, plan.search.phrase.text
        # The tagger takes 'rows 3 and 4' or 'the report as "a.pdf"' for one name, and so knows nothing of its parts.
        said = " ".join(map(clause.words, clause.spans))
        if (" and " in said and " and " not in named) or (isinstance(intent, do.Fetch) and '"' in said):
            return False
        if isinstance(intent, do.Set):
            # The driver of a list finds out for itself whether that has the option.
            is_a_list = kinds.is_select(element) or opens_a_list(element) or intent.manner == "choose"
            if intent.manner not in ("type", "search") and is_a_list:
                return False
            value = value_of(clause)
            has_another_value = (
                value is not None and value.text != intent.value.text and clause.act in ("type", "search")
            )
            if has_another_value and not intent.value.quoted and len(self._tagged.clauses) > len(self.done) + 1:
                return True
            # A field takes whatever is typed, so no read-back would show a value that was cut wrongly.
            is_confirmed = intent.value.quoted or (value is not None and value.text == intent.value.text)
            if kinds.takes_text(element) and not (is_a_list or is_confirmed or _is_strong(plan)):
                return True
        return not _is_strong(plan) and is_ruled_out(sight.view, self._step.values.clause_filled_in(clause), element)


def is_plain(plan: Plan, intent: do.Intent) -> bool:
    """A value in loose words may have swallowed a remark or a further step, however well its field matches."""
    if isinstance(intent, do.Set) and plan.search and plan.search.ranking.best:
        words = intent.value.text.split()
        is_loose = (
            not intent.value.quoted and len(words) > 1 and any(word.isalpha() and word.islower() for word in words)
        )
        if is_loose or not kinds.is_field(plan.search.element):
            return False
    return _is_strong(plan)


def _is_strong(plan: Plan) -> bool:
    """What a tester has taught is no guess, though the page does not have those words."""
    search = plan.search
    if search and search.reason and plan.score >= FLOOR and not (search.is_close_call or plan.unmet):
        return True
    is_a_strong_match = search is None or (search.score >= STRONG and not search.is_close_call)
    return plan.score >= STRONG - 0.1 and is_a_strong_match and not plan.unmet


def _is_the_same(intent: do.Intent, other: do.Intent) -> bool:
    """Both check, both give one value, or both press."""
    values = {one.value.text if isinstance(one, do.Set) else None for one in (intent, other)}
    return isinstance(intent, do.Claim) == isinstance(other, do.Claim) and len(values) == 1


def _share_a_name(intent: do.Intent, other: do.Intent) -> bool:
    if not (intent.target and other.target):
        return type(intent) is type(other)
    return not words_of(intent.target.text).keys.isdisjoint(words_of(other.target.text).stems)


def may_be_misread(claim: do.Intent) -> bool:
    """A false check stays false where the grammar had a quotation or a number to go by, or found what is denied."""
    expected = getattr(claim, "expected", None) or getattr(claim, "number", None)
    is_exact = expected is not None and (expected.quoted or any(map(str.isdigit, expected.text)))
    return isinstance(claim, do.Claim) and not (claim.negated or is_exact or isinstance(claim, do.InState))
