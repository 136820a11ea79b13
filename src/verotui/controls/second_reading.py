"""Where the grammar does not plainly settle a step, the tagger reads it and the scorer looks for its element."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from verotui.controls import disputes
from verotui.controls.claims.checker import UNSEEN_SO_FAR
from verotui.controls.pictures import see_pictures
from verotui.controls.plainness import is_plain, is_strong
from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.grounding.matches import FLOOR
from verotui.language import unexamined
from verotui.language.clause_readings import line_readings, target_of, value_of
from verotui.language.grammar.reader import Readings
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.clauses import ACTS, SURE, Clause
from verotui.model.errors import ErrorKind, StepFailure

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
# What the judge must give a plan of the grammar's. It knows the documented wordings, which the judge has seldom seen.
ENOUGH = 0.55
ENOUGH_IF_STRONG = 0.4


def tagged_readings(line: str, *, has_a_page: bool) -> tuple[Readings, ...]:
    """Those of each clause. None unless all are trusted, so that nothing is done for a line that is half understood."""
    from verotui.language.tagger import tag
    from verotui.language.trust import is_trusted

    return line_readings(tag(line).clauses) if is_trusted(tag(line), has_a_page=has_a_page) else ()


def is_a_guess(line: str) -> bool:
    """Whether only a page could tell that the line is a step, by having its verb for a label."""
    from verotui.language.tagger import tag

    return not all(one.cue for one in tag(line).clauses)


def unexamined_in(line: str) -> StepFailure | None:
    """A message may speak of anything: "An error says that the name must be unique"."""
    if not unexamined.refusal_of(line):
        return None
    from verotui.language.tagger import tag

    told = (one for one in tag(line).clauses if one.act == "says" and not one.negated and one.probability >= SURE)
    for words in filter(None, [one.words(one.value) for one in told]):
        line = line.replace(words, "")
    return unexamined.refusal_of(line)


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
        return tagged_readings(self._step.line, has_a_page=True) if self._tagged.clauses else ()

    @property
    def rest(self) -> tuple[Readings, ...]:
        """The clauses that are still to do. None, if the two readings differ about what has been done."""
        begun = zip(self.done, self._clauses, strict=False)
        is_alike = all(
            _is_the_same(one, other[0].intent) and _share_a_name(one, other[0].intent) for one, other in begun
        )
        return self._clauses[len(self.done) :] if is_alike else ()

    @property
    def _left(self) -> Sequence[Clause]:
        return self._tagged.clauses[sum(map(disputes.length, self.done)) :]

    @property
    def refusal(self) -> StepFailure | None:
        from verotui.language.trust import called

        kind = called(self._tagged)
        return StepFailure(ErrorKind.NOT_UNDERSTOOD, *NO_STEP[kind]) if kind and not self.done else None

    async def load(self) -> None:
        await asyncio.to_thread(lambda: self._clauses)

    async def consider(self, sight: Sight, plan: Plan, reading: do.Reading, *, is_false: bool = False) -> None:
        """Raises `Reread`, or the refusal of a line that is no step. A page that has not changed is weighed once."""
        if is_plain(plan, reading.intent) and not is_false:
            return
        seen: list[object] = [is_false, *((one.ref, one.own_text, one.value) for one in sight.elements)]
        if seen != self._last_seen:
            self._last_seen = seen
            await see_pictures(self._step.tabs.page, sight.view)
            await asyncio.to_thread(self.weigh, sight, plan, reading)

    def weigh(self, sight: Sight, plan: Plan, reading: do.Reading) -> None:
        intent, search = reading.intent, plan.search
        if isinstance(intent, do.Claim):
            is_replaced = self._is_better_checked(sight, plan, intent)
        elif plan.score < FLOOR or plan.unmet or (search and search.is_close_call):
            is_replaced = not plan.is_refused and self._rival(sight, intent) is not None
        elif not (disputes.has_a_counterpart(plan, intent) and self._is_doubted(sight, plan, reading)):
            is_replaced = False
        elif not disputes.is_comparable(plan, reading, self._left, is_read=bool(self.rest)):
            is_replaced = self._rival(sight, intent) is not None
        elif not (is_replaced := bool(self.rest)):
            raise self.refusal or StepFailure(ErrorKind.UNSURE, *TWO_READINGS)
        if is_replaced:
            raise Reread

    def _is_doubted(self, sight: Sight, plan: Plan, reading: do.Reading) -> bool:
        enough = ENOUGH_IF_STRONG if is_strong(plan) else ENOUGH
        return disputes.is_miscut(plan, reading, self._left) or self.judged(sight, plan, reading) < enough

    def _is_better_checked(self, sight: Sight, plan: Plan, claim: do.Claim) -> bool:
        clause = next(iter(self._left), None)
        if not (clause and (clause.is_a_check or (clause.cue and clause.probability >= SURE))):
            return False  # An expectation never acts.
        if disputes.is_misread(plan, claim, self._left):
            if not self.rest:
                raise StepFailure(ErrorKind.UNSURE, *TWO_READINGS)
            return True
        rival = self._rival(sight, claim)
        return rival is not None and disputes.gives_way(plan, claim, *rival, clause)

    def judged(self, sight: Sight, plan: Plan, reading: do.Reading) -> float:
        """Even a reading that is too doubtful to act on may tell against a plan of the grammar's."""
        from verotui.grounding.decision import judge_plan
        from verotui.grounding.judge import GrammarsPlan

        intent, clauses = reading.intent, self._left
        if not (clauses and plan.search and plan.search.ranking.best):
            return 1.0
        given, value = intent.value if isinstance(intent, do.Set) else None, value_of(clauses[0])
        count = disputes.whole_length(reading)
        compared = GrammarsPlan(
            plan.score,
            given is not None,
            given is not None and given.quoted,
            given is not None and (value is None or value.text != given.text),
            clauses[0].act not in disputes.ACTS_OF.get(type(intent), ACTS),
            count < len(clauses),
            count > len(clauses),
        )
        clause = self._step.values.clause_filled_in(clauses[0])
        return judge_plan(sight.view, clause, plan.search.element, plan.search.ranking, compared)

    def _rival(self, sight: Sight, intent: do.Intent) -> tuple[Plan, do.Intent] | None:
        """The tagger's plan, if that is sure and not what the grammar has tried."""
        if not self.rest:
            return None
        plans = self._plans_of(self._step, sight, self.rest[0])
        other, reading = max(zip(plans, self.rest[0], strict=True), key=lambda pair: pair[0].score)
        is_tried = any(one.intent == intent for one in self.rest[0]) and not isinstance(reading.intent, do.Evident)
        return (other, reading.intent) if other.score > UNSEEN_SO_FAR and not (other.unmet or is_tried) else None


def _is_the_same(intent: do.Intent, other: do.Intent) -> bool:
    """Both check, both give one value, or both press."""
    values = {one.value.text if isinstance(one, do.Set) else None for one in (intent, other)}
    return isinstance(intent, do.Claim) == isinstance(other, do.Claim) and len(values) == 1


def _share_a_name(intent: do.Intent, other: do.Intent) -> bool:
    if not (intent.target and other.target):
        return type(intent) is type(other)
    return not words_of(intent.target.text).keys.isdisjoint(words_of(other.target.text).stems)
