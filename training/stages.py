"""The models alone, with no grammar before them: at which stage each step is lost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from training.answers import is_right, view_of
from training.steps import Label, Labelled
from verotui.grounding.candidates import candidates
from verotui.grounding.decision import grounded, rank
from verotui.grounding.literal.ranking import Ranker
from verotui.language.clause_readings import line_readings, target_of
from verotui.language.tagger import STANDS_FOR, tag
from verotui.language.trust import is_trusted
from verotui.model.clauses import NO_STEPS, Clause
from verotui.page.summary import summarise
from verotui.page.view import View

STAGES = ("reading", "candidate", "ranking", "veto", "doubt", "right")
MARKS = " \"'`*“”‘’."


def is_doable(step: Labelled) -> bool:
    """An action on something that is there, or a check that is true."""
    return all(
        one.act not in (*NO_STEPS, "unseen")
        and (one.truth if one.truth is not None else one.found not in ("none", "many"))
        for one in step.clauses
    )


def is_read_alike(label: Label, clause: Clause) -> bool:
    """A target that is cut a little differently is left for the scorer to judge."""
    is_same_act = label.act in (clause.act, *STANDS_FOR.get(clause.act, ()))
    is_exact = label.act not in ("shown", "says", "outcome", "page", "scroll", *NO_STEPS, "unseen")
    is_same_value = clause.words(clause.value).strip(MARKS) == label.words(label.value).strip(MARKS)
    return is_same_act and clause.negated == label.negated and (is_same_value or not is_exact)


def stage_of(step: Labelled, view: View) -> tuple[str, str]:
    """The first stage at which a doable step is lost, and what happened there."""
    tagged = tag(step.text)
    if len(tagged.clauses) != len(step.clauses) or not all(map(is_read_alike, step.clauses, tagged.clauses)):
        return "reading", f"{_told(tagged.clauses)}, not {_told(step.clauses)}"
    lost = [
        one for label, clause in zip(step.clauses, tagged.clauses, strict=True) for one in _losses(view, label, clause)
    ]
    lost += [("doubt", "of the reading")] * (
        not is_trusted(tagged, has_a_page=True) or not line_readings(tagged.clauses)
    )
    return min(lost, key=lambda one: STAGES.index(one[0]), default=("right", ""))


def _losses(view: View, label: Label, clause: Clause) -> Iterator[tuple[str, str]]:
    if label.found == "unlisted" or (
        label.found == "one" and not any(is_right(view, label, one) for one in candidates(view))
    ):
        yield "candidate", ""
    elif label.found == "one" and label.act not in ("count", "every"):
        if not (best := next(iter(grounded(view, clause).guesses), None)):
            yield "veto", "nothing takes that act"
            return
        told = f"{summarise(best.element, view.snapshot)} at {best.probability:.2f}"
        if not is_right(view, label, best.element):
            yield "ranking", f"{told}, not {summarise(view.elements[label.elements[0]], view.snapshot)}"
        elif best.veto:
            yield "veto", f"{told}: {best.veto}"
        elif not rank(Ranker(view), target_of(clause), clause, "any").best:
            yield "doubt", told


def _told(clauses: Sequence[Clause]) -> str:
    return "; ".join(
        f"{'not ' * one.negated}{one.act} [{one.words(one.target)}] {{{one.words(one.value)}}} {one.probability:.2f}"
        for one in clauses
    )


def print_stages(steps: Sequence[Labelled], shown: Sequence[str]) -> None:
    counts: dict[str, Counter[str]] = {"actions": Counter(), "checks": Counter()}
    views: dict[tuple[str, str], View] = {}
    for step in filter(is_doable, steps):
        view = views.get((step.app, step.page_name)) or views.setdefault((step.app, step.page_name), view_of(step.page))
        stage, told = stage_of(step, view)
        counts["checks" if step.clauses[0].is_a_check else "actions"][stage] += 1
        if stage in shown:
            print(f"{stage}: {step.app}/{step.page_name}: {step.text}\n    {told}")
    for kind, count in counts.items():
        shares = ", ".join(f"{stage} {count[stage] / max(count.total(), 1):.1%}" for stage in STAGES)
        print(f"The models alone, on {count.total()} doable {kind}: {shares}")
