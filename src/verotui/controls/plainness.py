"""How far a plan of the grammar's can be taken at its word."""

from verotui.controls.plans import Plan
from verotui.grounding.matches import FLOOR, STRONG
from verotui.model import intents as do
from verotui.page import kinds

# From this score up, the page has the step's very words, and no model is asked.
PLAIN = 0.95


def is_plain(plan: Plan, intent: do.Intent) -> bool:
    """A value in loose words may have swallowed a remark or a further step, however well its field matches."""
    found = plan.search.element if plan.search and plan.search.ranking.best else None
    if isinstance(intent, do.Set) and found and (is_loose(intent) or not kinds.is_field(found)):
        return False
    if (isinstance(intent, do.Holds) and is_prose(intent)) or (isinstance(intent, do.Shown) and plan.score < STRONG):
        return False
    return is_strong(plan) and (plan.search is None or plan.search.score >= PLAIN or bool(plan.search.reason))


def is_strong(plan: Plan) -> bool:
    """What a tester has taught is no guess, though the page does not have those words."""
    search = plan.search
    if search and search.reason and plan.score >= FLOOR and not (search.is_close_call or plan.unmet):
        return True
    is_a_strong_match = search is None or (search.score >= STRONG and not search.is_close_call)
    return plan.score >= STRONG - 0.1 and is_a_strong_match and not plan.unmet


def is_loose(intent: do.Set) -> bool:
    words = intent.value.text.split()
    return not intent.value.quoted and len(words) > 1 and any(word.isalpha() and word.islower() for word in words)


def is_prose(claim: do.Holds) -> bool:
    """ "Opened" and "edited" are more likely no values at all."""
    return not is_exact(claim) and claim.expected.text[:1].islower()


def is_exact(claim: do.Claim) -> bool:
    expected = getattr(claim, "expected", None) or getattr(claim, "number", None)
    return expected is not None and (expected.quoted or any(map(str.isdigit, expected.text)))


def may_be_misread(claim: do.Intent) -> bool:
    """A false check stays false where the grammar has found what is denied, or had a state or a count to go by."""
    if not isinstance(claim, do.Claim) or claim.negated or isinstance(claim, do.InState):
        return False
    return isinstance(claim, do.Holds) or not is_exact(claim)
