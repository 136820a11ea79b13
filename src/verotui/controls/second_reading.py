"""Where the grammar does not plainly settle a step, the tagger reads it and the scorer looks for its element."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from verotui.controls.claims.checker import PRESENT, UNSEEN_SO_FAR
from verotui.controls.pictures import see_pictures
from verotui.controls.plans import Plan
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.grounding.matches import FLOOR, STRONG
from verotui.language import unexamined
from verotui.language.clause_readings import line_readings, target_of, value_of
from verotui.language.grammar.reader import Readings
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.clauses import ACTS, PRESSES, SURE, Clause
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds

if TYPE_CHECKING:
    from verotui.language.tagger import Tagged

PlansOf: TypeAlias = Callable[[Step, Sight, Sequence[do.Reading]], list[Plan]]

_PRESSES = (*PRESSES, "choose", "expand", "sort")
# What the tagger may call the same act.
ACTS_OF: dict[type[do.Intent], tuple[str, ...]] = {
    do.Click: (*_PRESSES, "double", "right", "hover"),
    do.Pick: (*_PRESSES, "tick"),
    do.Walk: _PRESSES,
    do.Expand: (*_PRESSES, "collapse"),
    do.Set: ("type", "choose", "search"),
    do.Toggle: ("tick", "untick", "flip"),
}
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
# From this score up, the page has the step's very words, and no model is asked.
PLAIN = 0.95
# What the judge must give a plan of the grammar's. It knows the documented wordings, which the judge has seldom seen.
ENOUGH = 0.5
ENOUGH_IF_STRONG = 0.3
LIKELY = 0.4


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
        return self._tagged.clauses[sum(map(_length, self.done)) :]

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
        elif not (_has_a_counterpart(plan, intent) and self._is_doubted(sight, plan, reading)):
            is_replaced = False
        elif not self._is_comparable(plan, reading):
            is_replaced = self._rival(sight, intent) is not None
        elif not (is_replaced := bool(self.rest)):
            raise self.refusal or StepFailure(ErrorKind.UNSURE, *TWO_READINGS)
        if is_replaced:
            raise Reread

    def _is_comparable(self, plan: Plan, reading: do.Reading) -> bool:
        """Whether the judge's doubt stops the plan even where the tagger has no better one."""
        intent, clause = reading.intent, self._left[0]
        # The tagger may take "Save and publish" for one name, and then knows nothing of its parts.
        if clause.probability < LIKELY or _whole_length(reading) > len(self._left) or isinstance(intent, do.Walk):
            return False
        if not (search := plan.search) or search.picked or kinds.is_icon(search.element):
            return False  # The scorer knows nothing of a code in several boxes, and little of pictures.
        if not isinstance(intent, do.Set):
            return True
        if search.score >= PLAIN and len(self._left) == _whole_length(reading) and not self.rest:
            return False  # The page has settled where the field's name ends and the value begins.
        # The driver of a list finds out for itself whether that has the option.
        is_typed = kinds.takes_text(search.element) and not kinds.is_select(search.element)
        return is_typed or intent.value.text not in " ".join(map(clause.words, (clause.target, clause.value)))

    def _is_doubted(self, sight: Sight, plan: Plan, reading: do.Reading) -> bool:
        intent, clause = reading.intent, next(iter(self._left), None)
        if clause and clause.is_a_check and clause.probability >= PLAIN and not _is_strong(plan):
            return True
        # A field takes whatever is typed, so no read-back would show a value that was cut wrongly.
        if clause and isinstance(intent, do.Set) and _is_loose(intent) and len(self._left) > _whole_length(reading):
            value = value_of(clause)
            if clause.act in ("type", "search") and value and value.text != intent.value.text:
                return True
        return self.judged(sight, plan, reading) < (ENOUGH_IF_STRONG if _is_strong(plan) else ENOUGH)

    def judged(self, sight: Sight, plan: Plan, reading: do.Reading) -> float:
        """Even a reading that is too doubtful to act on may tell against a plan of the grammar's."""
        from verotui.grounding.decision import judge_plan
        from verotui.grounding.judge import GrammarsPlan

        intent, clauses = reading.intent, self._left
        if not (clauses and plan.search and plan.search.ranking.best):
            return 1.0
        given, value = intent.value if isinstance(intent, do.Set) else None, value_of(clauses[0])
        count = _whole_length(reading)
        compared = GrammarsPlan(
            plan.score,
            given is not None,
            given is not None and given.quoted,
            given is not None and (value is None or value.text != given.text),
            clauses[0].act not in ACTS_OF.get(type(intent), ACTS),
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

    def _is_misread(self, plan: Plan, claim: do.Claim) -> bool:
        """Whether the grammar's check might pass for a reason that has nothing to do with the step."""
        clause = self._left[0] if self._left and self._left[0].probability >= PLAIN else None
        if clause is None or not clause.is_a_check or plan.score <= UNSEEN_SO_FAR or not claim.target:
            return False
        if claim.negated and not clause.negated and clause.act == "says":
            return True  # "I am told that it was removed" denies nothing.
        is_a_value = isinstance(claim, do.Holds) and clause.words(clause.cue).endswith(claim.expected.text)
        return clause.act == "checked" and isinstance(claim, do.Holds) and not (is_a_value or _is_strong(plan))

    def _is_better_checked(self, sight: Sight, plan: Plan, claim: do.Claim) -> bool:
        """An expectation never acts. A check that has its subject gives way only to one that the judge is sure of."""
        clauses = self._left
        if any(not (one.is_a_check or (one.cue and one.probability >= SURE)) for one in clauses[:1]):
            return False
        if self._is_misread(plan, claim):
            if not self.rest:
                raise StepFailure(ErrorKind.UNSURE, *TWO_READINGS)
            return True
        if not (rival := self._rival(sight, claim)):
            return False
        other, tagged = rival
        if isinstance(claim, do.Shown) and isinstance(tagged, do.Evident | do.Shown) and plan.score >= PRESENT:
            return False  # The grammar's check has a place for each of the step's words.
        has_a_subject = isinstance(claim, do.Holds | do.InState | do.Compares) and plan.score > UNSEEN_SO_FAR
        if not (claim.negated or has_a_subject) or (plan.search and plan.search.is_close_call):
            return True
        if has_a_subject and isinstance(claim, do.Holds) and (isinstance(tagged, do.Holds) or not _is_prose(claim)):
            return _has_another_subject(plan, claim, other, tagged)
        is_miscut = any(len(words_of(one).stems) > 1 for one in self._tagged.remarks)
        is_judged = other.search is not None and other.search.score >= STRONG and bool(other.search.phrase.clause)
        # To have found what is denied is a failure, whatever else the check may mean.
        return not clauses[0].is_a_check or ((is_miscut or is_judged) and not plan.veto)


def _has_another_subject(plan: Plan, claim: do.Holds, other: Plan, tagged: do.Intent) -> bool:
    """The tagger's check asks no less than the grammar's, of an element that the judge is sure of."""
    if not (other.search and other.search.score >= STRONG and other.search.phrase.clause):
        return False
    clause, expected = other.search.phrase.clause, claim.expected
    value = value_of(clause)
    if claim.extent in ("starts", "ends") or value is None or getattr(tagged, "negated", False) != claim.negated:
        return False
    if value.text != expected.text:
        # The grammar may have taken words of the subject for a part of the value, as in "has 36 units sold".
        said = words_of(" ".join(map(clause.words, clause.spans))).plain
        return not expected.quoted and isinstance(tagged, do.Holds) and {*words_of(expected.text).plain} <= {*said}
    from verotui.grounding.decision import is_about

    if (own := plan.search) and (own.score >= PLAIN or is_about(own.sight.view, own.element, other.search.element)):
        return False
    return claim.extent != "is" or (isinstance(tagged, do.Holds) and tagged.extent == "is")


def _is_prose(claim: do.Holds) -> bool:
    """ "Opened" and "edited" are more likely no values at all."""
    return not _is_exact(claim) and claim.expected.text[:1].islower()


def _length(intent: do.Intent) -> int:
    """In the tagger's clauses."""
    return 1 + len(intent.path) if isinstance(intent, do.Walk) else 1


def _whole_length(reading: do.Reading) -> int:
    return _length(reading.intent) + (_whole_length(reading.rest[0]) if reading.rest else 0)


def is_plain(plan: Plan, intent: do.Intent) -> bool:
    """A value in loose words may have swallowed a remark or a further step, however well its field matches."""
    found = plan.search.element if plan.search and plan.search.ranking.best else None
    if isinstance(intent, do.Set) and found and (_is_loose(intent) or not kinds.is_field(found)):
        return False
    if (isinstance(intent, do.Holds) and _is_prose(intent)) or (isinstance(intent, do.Shown) and plan.score < STRONG):
        return False
    return _is_strong(plan) and (plan.search is None or plan.search.score >= PLAIN or bool(plan.search.reason))


def _is_loose(intent: do.Set) -> bool:
    words = intent.value.text.split()
    return not intent.value.quoted and len(words) > 1 and any(word.isalpha() and word.islower() for word in words)


def _has_a_counterpart(plan: Plan, intent: do.Intent) -> bool:
    """The tagger has no words for a range or a further tag, and the scorer is no judge of an exact position."""
    if not plan.search or plan.search.match.placed or type(intent) not in ACTS_OF:
        return False
    if any(one.place or (one.relations and not one.name) for one in plan.search.phrase.options):
        return False
    return not isinstance(intent, do.Set) or (intent.manner in ("type", "set", "search", "choose") and not intent.until)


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
    """A false check stays false where the grammar has found what is denied, or had a state or a count to go by."""
    if not isinstance(claim, do.Claim) or claim.negated or isinstance(claim, do.InState):
        return False
    return isinstance(claim, do.Holds) or not _is_exact(claim)


def _is_exact(claim: do.Claim) -> bool:
    expected = getattr(claim, "expected", None) or getattr(claim, "number", None)
    return expected is not None and (expected.quoted or any(map(str.isdigit, expected.text)))
