"""What the judge is fitted on: each plan of the grammar's or of the models', and whether it is right."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple
from unittest.mock import patch

from training.actions import can_be_done, grammars_choice, is_as_labelled, on_their_pages, planned
from training.answers import is_right
from training.stages import MARKS
from training.steps import Label, Labelled
from verotui.controls.interpreter import plans_of
from verotui.controls.second_reading import SecondReading
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.grounding.candidates import series_of
from verotui.grounding.decision import contenders
from verotui.grounding.judge import Case, evidence_of
from verotui.grounding.scorer import Guess
from verotui.language.clause_readings import readings_of
from verotui.language.tagger import tag
from verotui.language.trust import is_trusted
from verotui.model.clauses import STATES, Clause
from verotui.model.errors import StepFailure
from verotui.page import kinds

SEEN = ("shown", "page", "says", "outcome")
# How many earlier steps memory holds. Half the trials have none, as on a new application.
REMEMBERED = (0, 0, 0, 50, 200, 1000)


class Trial(NamedTuple):
    step: Labelled
    case: Case | None
    evidence: list[float]
    is_right: bool


def trials_of(steps: Sequence[Labelled]) -> Iterator[Trial]:
    cases: list[Case] = []

    def say_yes(case: Case) -> float:
        cases.append(case)
        return 1.0

    with patch("verotui.grounding.judge.judge", say_yes):
        for labelled, step, sight in on_their_pages(steps, REMEMBERED):
            for is_so in _verdicts(labelled, step, sight, cases):
                yield Trial(labelled, cases[0], evidence_of(cases[0]), is_so)


def _verdicts(labelled: Labelled, step: Step, sight: Sight, cases: list[Case]) -> Iterator[bool]:
    """For each, `cases` begins with what the judge was asked."""
    choice, clauses = grammars_choice(step, sight), tag(step.line).clauses
    cases.clear()
    if choice.acts and SecondReading(step, plans_of).judged(sight, choice.plan, choice.reading) and cases:
        yield can_be_done(labelled) and is_as_labelled(choice, labelled, sight)
    for clause, place in product(clauses if is_trusted(tag(step.line), has_a_page=True) else (), (0, 1)):
        label = max(labelled.clauses, key=lambda one: _overlap(one, clause))
        rest = replace(labelled, clauses=labelled.clauses[labelled.clauses.index(label) :])
        cases.clear()
        with suppress(StepFailure), patch("verotui.grounding.decision.contenders", partial(_contender, place)):
            if label.found in ("later", "unlisted") or not (readings := readings_of(clause)):
                continue
            choice = replace(planned(step, sight, readings, "models"), has_more=clause is not clauses[-1])
            if cases and clause.is_a_check:
                yield len(clauses) >= len(labelled.clauses) and _is_checked_rightly(label, cases[0])
            elif cases and choice.acts and choice.plan.search.element is cases[0].guess.element:
                is_first = clause is not clauses[0] or label is labelled.clauses[0]
                yield is_first and can_be_done(rest) and is_as_labelled(choice, rest, sight)


def _contender(place: int, *arguments: object) -> list[Guess]:
    """Each is tried by itself."""
    return contenders(*arguments)[place : place + 1]


def _overlap(label: Label, clause: Clause) -> int:
    ours, theirs = ([span for span in (one.target, one.value) if span] or one.spans for one in (label, clause))
    return sum(max(0, min(one[1], other[1]) - max(one[0], other[0])) for one in ours for other in theirs)


def _is_checked_rightly(label: Label, case: Case) -> bool:
    """To see a thing is to pass the check. Any other check needs only its subject, and is left to the evaluator."""
    clause, element = case.clause, case.guess.element
    if not label.is_a_check or label.found != "one" or clause.negated != label.negated:
        return False
    is_its_own = is_right(case.view, label, element)
    has_its_value = clause.words(clause.value).strip(MARKS) == label.words(label.value).strip(MARKS)
    if clause.act in SEEN:
        given = (case.view.elements[index] for index in label.elements)
        is_around = kinds.is_dialog(element) or kinds.is_message(element)
        is_its_own |= any(one.contains(element) or (is_around and element.contains(one)) for one in given)
        asks_as_much = label.act in SEEN or (label.act in ("is", "contains") and has_its_value)
        return bool(label.truth) and is_its_own and (asks_as_much or (label.act, clause.act) == ("selected", "page"))
    if clause.act == "count":
        return label.act == "count" and any(
            one.contains(case.view.elements[label.elements[0]]) for one in series_of(element)
        )
    if clause.act in STATES:
        return is_its_own and (label.act == clause.act or {label.act, clause.act} == {"checked", "selected"})
    return is_its_own and has_its_value
