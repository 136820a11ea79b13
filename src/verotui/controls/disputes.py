"""Where the grammar and the tagger have read a step differently. `left` is the tagger's clauses still to do."""

from collections.abc import Sequence

from verotui.controls.claims.checker import PRESENT, UNSEEN_SO_FAR
from verotui.controls.plainness import PLAIN, is_loose, is_prose, is_strong
from verotui.controls.plans import Plan
from verotui.grounding.matches import STRONG
from verotui.language.clause_readings import value_of
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model.clauses import PRESSES, Clause
from verotui.page import kinds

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
# A less likely clause tells nothing against the grammar.
LIKELY = 0.4
# A match below this is put to the judge whatever it rests on.
BARELY = 0.65


def has_a_counterpart(plan: Plan, intent: do.Intent) -> bool:
    """The tagger has no words for a range or a further tag, and the scorer is no judge of a position or a picture."""
    if not plan.search or plan.search.match.placed or plan.search.reason or type(intent) not in ACTS_OF:
        return False
    if isinstance(intent, do.Set) and not intent.target and not is_loose(intent):
        return False  # Nor does the scorer know which field is in use.
    if plan.search.score < BARELY:
        return True
    if kinds.is_icon(plan.search.element) and plan.search.phrase.text.lower().startswith(("the ", "a ")):
        return False
    if any(one.place or (one.relations and not one.name) for one in plan.search.phrase.options):
        return False
    return not isinstance(intent, do.Set) or (intent.manner in ("type", "set", "search", "choose") and not intent.until)


def is_miscut(plan: Plan, reading: do.Reading, left: Sequence[Clause]) -> bool:
    """Whether the tagger has plainly read a check, a remark or a further step where the grammar would act."""
    intent, clause = reading.intent, next(iter(left), None)
    if clause and clause.is_a_check and clause.probability >= PLAIN and not is_strong(plan):
        return True
    # A field takes whatever is typed, so no read-back would show a value that was cut wrongly.
    value = value_of(clause) if clause and clause.act in ("type", "search") else None
    if not (clause and value and isinstance(intent, do.Set) and is_loose(intent)) or value.text == intent.value.text:
        return False
    has_a_remark = intent.value.text.startswith(value.text) and clause.probability >= PLAIN
    return has_a_remark or len(left) > whole_length(reading)


def is_comparable(plan: Plan, reading: do.Reading, left: Sequence[Clause], *, is_read: bool) -> bool:
    """Whether the judge's doubt stops the plan even where the tagger has no better one."""
    intent, clause = reading.intent, left[0]
    # The tagger may take "Save and publish" for one name, and then knows nothing of its parts.
    if clause.probability < LIKELY or whole_length(reading) > len(left) or isinstance(intent, do.Walk):
        return False
    if not (search := plan.search) or search.picked:
        return False  # The scorer knows nothing of a code in several boxes.
    if not isinstance(intent, do.Set):
        return True
    if search.score >= PLAIN and len(left) == whole_length(reading) and not is_read:
        return False  # The page has settled where the field's name ends and the value begins.
    # The driver of a list finds out for itself whether that has the option.
    is_typed = kinds.takes_text(search.element) and not kinds.is_select(search.element)
    return is_typed or intent.value.text not in " ".join(map(clause.words, (clause.target, clause.value)))


def is_misread(plan: Plan, claim: do.Claim, left: Sequence[Clause]) -> bool:
    """Whether the grammar's check might pass for a reason that has nothing to do with the step."""
    clause = left[0] if left and left[0].probability >= PLAIN else None
    if clause is None or not clause.is_a_check or plan.score <= UNSEEN_SO_FAR or not claim.target:
        return False
    if claim.negated and not clause.negated and clause.act == "says":
        return True  # "I am told that it was removed" denies nothing.
    is_a_value = isinstance(claim, do.Holds) and clause.words(clause.cue).endswith(claim.expected.text)
    return clause.act == "checked" and isinstance(claim, do.Holds) and not (is_a_value or is_strong(plan))


def gives_way(plan: Plan, claim: do.Claim, other: Plan, tagged: do.Intent, clause: Clause) -> bool:
    """A check that has its subject gives way only to one that the judge is sure of."""
    if isinstance(claim, do.Shown) and isinstance(tagged, do.Evident | do.Shown) and plan.score >= PRESENT:
        return False  # The grammar's check has a place for each of the step's words.
    has_a_subject = isinstance(claim, do.Holds | do.InState | do.Compares) and plan.score > UNSEEN_SO_FAR
    if not (claim.negated or has_a_subject) or (plan.search and plan.search.is_close_call):
        return True
    # The grammar may have taken "I am informed that" for a part of the value.
    has_the_cue = (
        isinstance(claim, do.Holds)
        and clause.act == "says"
        and not claim.expected.quoted
        and clause.cue is not None
        and clause.words(clause.cue) in claim.expected.text
    )
    if (
        has_a_subject
        and isinstance(claim, do.Holds)
        and (isinstance(tagged, do.Holds) or not (is_prose(claim) or has_the_cue))
    ):
        return _has_another_subject(plan, claim, other, tagged)
    has_remarks = any(len(words_of(clause.words(one)).stems) > 1 for one in clause.remarks)
    is_judged = other.search is not None and other.search.score >= STRONG and bool(other.search.phrase.clause)
    # To have found what is denied is a failure, whatever else the check may mean.
    return not clause.is_a_check or ((has_remarks or is_judged) and not plan.veto)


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


def length(intent: do.Intent) -> int:
    """In the tagger's clauses."""
    return 1 + len(intent.path) if isinstance(intent, do.Walk) else 1


def whole_length(reading: do.Reading) -> int:
    return length(reading.intent) + (whole_length(reading.rest[0]) if reading.rest else 0)
