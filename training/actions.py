"""What verotui would do for each action on its recorded page: the product's own planners, with no browser."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from training.answers import is_right, view_of
from training.memories import Memories
from training.stages import MARKS, is_doable
from training.steps import Label, Labelled, page_of
from verotui.browser.snapshot import Look
from verotui.browser.vocabulary import Vocabulary
from verotui.controls import unsure
from verotui.controls.finder import best_plan
from verotui.controls.guide import Guide
from verotui.controls.interpreter import plans_of
from verotui.controls.plainness import is_plain
from verotui.controls.plans import DIRECT, Plan
from verotui.controls.second_reading import Reread, SecondReading
from verotui.controls.sight import Sight, Trail
from verotui.controls.step import Step
from verotui.grounding.matches import FLOOR
from verotui.language.grammar.reader import Readings, is_guess, read
from verotui.model import intents as do
from verotui.model.errors import StepFailure
from verotui.page import kinds, purposes
from verotui.page.summary import summarise
from verotui.settings import Settings
from verotui.variables import Variables


@dataclass(frozen=True)
class Choice:
    """What would be done first."""

    by: str
    reading: do.Reading | None = None
    plan: Plan | None = None
    has_more: bool = False

    @property
    def intent(self) -> do.Intent | None:
        return self.reading and self.reading.intent

    @property
    def acts(self) -> bool:
        plan, search = self.plan, self.plan and self.plan.search
        if not plan or plan.score < FLOOR or plan.unmet or isinstance(self.intent, do.Claim | do.Conditional):
            return False
        return not (search and (search.is_close_call or (plan.touches and kinds.is_disabled(search.element))))


def grammars_choice(step: Step, sight: Sight) -> Choice:
    with suppress(StepFailure):
        readings = tuple(sorted(read(step.line), key=lambda one: one.cost))
        if isinstance(readings[0].intent, do.Conditional):
            return Choice("grammar", readings[0], Plan(DIRECT))
        choice = planned(step, sight, readings, "grammar")
        if not (is_guess(readings) and choice.plan.score < FLOOR):
            return choice
    return Choice("nothing")


def choice_for(step: Step, sight: Sight) -> Choice:
    """As `interpreter.run_line` would choose."""
    second, choice = SecondReading(step, plans_of), grammars_choice(step, sight)
    try:
        if choice.plan and not is_plain(choice.plan, choice.intent):
            second.weigh(sight, choice.plan, choice.reading)
        # Where the grammar has found something, it stands. Otherwise the tester is shown the scorer's guesses.
        if choice.plan and (choice.plan.score >= FLOOR or not second.rest):
            return choice
    except Reread:
        pass
    except StepFailure:
        return Choice("nothing", plan=Plan(0, search=choice.plan.search))
    with suppress(StepFailure):
        if second.rest:
            return replace(planned(step, sight, second.rest[0], "models"), has_more=len(second.rest) > 1)
    return Choice("nothing")


def is_offered(choice: Choice, step: Labelled, sight: Sight) -> bool:
    """Whether the right element is among the first three that the console lists, when it asks or is told to fix."""
    search = choice.plan and choice.plan.search
    offered = search.choice().candidates[: unsure.MOST_OFFERED] if search else ()
    return any(is_right(sight.view, step.clauses[0], one.element) for one in offered)


def planned(step: Step, sight: Sight, readings: Readings, by: str) -> Choice:
    plans = plans_of(step, sight, readings)
    plan = best_plan(plans)
    reading = next(reading for reading, one in zip(readings, plans, strict=True) if one is plan)
    is_weak = by != "models" and not is_plain(plan, reading.intent)
    return Choice(by + ", with the judge" * is_weak, reading, plan, bool(reading.rest))


def is_as_labelled(choice: Choice, step: Labelled, sight: Sight) -> bool:
    """The first action is the right one, and the rest of the line is not dropped."""
    label, intent, search = step.clauses[0], choice.intent, choice.plan.search
    is_sent = getattr(intent, "manner", "") == "search" and [one.act for one in step.clauses[1:]] in (
        ["key"],
        ["click"],
    )
    if len(step.clauses) > 1 and not (choice.has_more or is_sent or isinstance(intent, do.Walk)):
        return False
    if label.found != "one":
        return label.found in ("-", "unlisted", "later") and _is_of_its_kind(label, intent)
    if search is None or not search.ranking.best:
        return _is_of_its_kind(label, intent)
    if not _is_on_it(label, intent, search.element, sight):
        return False
    if isinstance(intent, do.Set) and label.value:
        return intent.value.text.strip(MARKS).lower() == label.words(label.value).strip(MARKS).lower()
    if label.act in ("tick", "untick"):
        is_on = "checked" in search.element.flags
        given = getattr(intent, "on", None)
        return isinstance(intent, do.Set | do.Empty) or (not is_on if given is None else given) == (label.act == "tick")
    gesture = getattr(intent, "gesture", "click")
    return label.act not in ("type", "search") and gesture == (
        label.act if label.act in ("double", "right", "hover") else "click"
    )


def _is_on_it(label: Label, intent: do.Intent, element, sight: Sight) -> bool:
    """Some drivers are aimed at a whole, such as a dialog or a list, and find the part themselves."""
    given = [sight.elements[index] for index in label.elements]
    if isinstance(intent, do.Answer):
        return label.act in ("close", "accept", "dismiss", "click") and any(map(element.contains, given))
    is_an_option = any(one.role in (*kinds.OPTION_ROLES, "radio") or purposes.is_pressable(one) for one in given)
    return is_right(sight.view, label, element) or (
        isinstance(intent, do.Set) and label.act == "choose" and is_an_option and any(map(element.contains, given))
    )


def _is_of_its_kind(label: Label, intent: do.Intent) -> bool:
    expected = {"key": do.Keys, "scroll": do.ScrollPage, "visit": do.Visit, "submit": do.Submit, "upload": do.Attach}
    if label.act in ("back", "forward", "reload", "pause"):
        return isinstance(intent, do.Plain | do.Click)
    return isinstance(intent, expected.get(label.act, do.Intent)) and (label.found != "one" or label.act in expected)


def on_their_pages(
    steps: Sequence[Labelled], remembered: Sequence[int] = (0,)
) -> Iterator[tuple[Labelled, Step, Sight]]:
    """Each as a step that is about to run, with a memory of one of these sizes."""
    memories = Memories(steps, remembered)
    with TemporaryDirectory() as folder:
        settings = Settings(workspace=Path(folder))
        performer = SimpleNamespace(settings=settings, tabs=SimpleNamespace(all=[None]), known={}, locals={}, text=str)
        variables = Variables(settings)
        for _, on_page in groupby(sorted(steps, key=page_of), page_of):
            labelled, performer.vocabulary = list(on_page), Vocabulary()
            sight, recorded = (
                Sight(Look(labelled[0].page.snapshot, ()), Trail(), thorough=True),
                view_of(labelled[0].page),
            )
            sight.view.fresh, sight.view.pictured = recorded.fresh, recorded.pictured
            for one in labelled:
                sight.view.precedents = memories.of(one)
                yield one, Step(performer, variables, Guide(), Trail(), one.text), sight


def can_be_done(step: Labelled) -> bool:
    """Its first clause is an action on something that is there."""
    return is_doable(replace(step, clauses=step.clauses[:1])) and not step.clauses[0].is_a_check


def outcomes(
    steps: Sequence[Labelled], *, models: bool, remembered: int = 0
) -> Iterator[tuple[Labelled, str, Choice, Sight]]:
    """Each step is right, missed, refused (rightly) or wrong. A check counts here only if it is taken for an action."""
    for labelled, step, sight in on_their_pages(steps, [remembered]):
        choice, is_open = (choice_for if models else grammars_choice)(step, sight), can_be_done(labelled)
        if choice.acts:
            yield labelled, "right" if is_open and is_as_labelled(choice, labelled, sight) else "wrong", choice, sight
        else:
            yield labelled, "missed" if is_open else "refused", choice, sight


def print_actions(steps: Sequence[Labelled], shown: Sequence[str], *, models: bool, remembered: int = 0) -> None:
    counts: Counter[str] = Counter()
    by_source: Counter[tuple[str, str]] = Counter()
    for step, outcome, choice, sight in outcomes(steps, models=models, remembered=remembered):
        counts[outcome] += 1
        counts["doable"] += can_be_done(step)
        by_source[choice.by, outcome] += 1
        counts["offered"] += outcome == "missed" and is_offered(choice, step, sight)
        if outcome in shown:
            search, label = choice.plan and choice.plan.search, step.clauses[0]
            on = summarise(search.element, sight.snapshot) if search and search.ranking.best else ""
            meant = [summarise(sight.elements[index], sight.snapshot) for index in label.elements[:1]]
            value = getattr(getattr(choice.intent, "value", None), "text", "")
            print(f"{outcome}: {step.app}/{step.page_name}: {step.text}")
            print(f"    {choice.by}: {type(choice.intent).__name__} {on} {value} / {label.act} {label.found} {meant}")
    print(
        f"{'verotui' if models else 'The grammar alone'}: {counts['right']} of {counts['doable']} doable actions right "
        f"({counts['right'] / counts['doable']:.1%}); {counts['wrong']} of {len(steps)} steps act wrongly "
        f"({counts['wrong'] / len(steps):.1%})"
    )
    print(f"    of the {counts['doable'] - counts['right']} others, {counts['offered']} have their element offered")
    for source in sorted({source for source, outcome in by_source if outcome in ("right", "wrong")}):
        print(f"    by the {source}: {by_source[source, 'right']} right, {by_source[source, 'wrong']} wrong")
