"""Whether what the tagger made of a line may be carried out."""

import re

from verotui.language.tagger import Tagged
from verotui.model.clauses import NO_STEPS, PRESSES, SURE, Clause

# A less likely clause is not even put to the judge.
WORTH_TRYING = 0.25
# The tagger knows no conditions, repetitions or prohibitions, so it must not leave these out.
BINDING = re.compile(
    r"\b(if|unless|otherwise|until|not|never|cannot|without|except|than|twice|thrice|times|each|every)\b|n['’]t\b", re.I
)
# Nor does it know a press with a key held, a long one, or one beside its target.
GESTURE = re.compile(r"(?i)\b(ctrl|control|cmd|command|shift|alt|middle|long|hold\w*|outside)\b|⌘")
# An expectation never acts, and is never dropped for a remark.
EXPECTING = re.compile(r"(?i)\b(verif|assert|expect|observ)|\bshould\b|^\W*(you|i|we|(the )?users?) can\b")
# A check says all that its step said, and a name, a number or a quotation is something said.
NAMING = re.compile(r'["“`]\w|[a-z,] +[A-Z][a-z]|(?<![Ss]tep )(?<!fter )\b\d+ [a-z]')
ONLY = re.compile(r"(?i)\bonly\b")


def is_trusted(tagged: Tagged, *, has_a_page: bool = False) -> bool:
    clauses = tagged.clauses
    if not clauses or any(one.act in (*NO_STEPS, "unseen") for one in clauses):
        return False
    if _may_only_describe(clauses[0], bool(tagged.remarks)):
        return False
    # "Check if" introduces an expectation, and a denial has its "not".
    cues = [one.words(one.cue) for one in clauses if not one.is_a_check]
    left_out = [re.sub(r"(?i)\b(check|see|verify|look) if\b", "", remark) for remark in tagged.remarks]
    leads = [one.words(span).partition(" ")[0] for one in clauses if not one.is_a_check for span in one.scopes]
    if any(map(BINDING.search, (*cues, *left_out, *leads))):
        return False
    pressed = [one.words(one.cue) for one in clauses if one.act in PRESSES]
    if pressed and any(map(GESTURE.search, (*pressed, *left_out, *leads))):
        return False
    if len(cues) == len(clauses):
        is_whole = not any(map(EXPECTING.search, (*cues, *left_out)))
    else:
        checks = [one.words(one.cue) for one in clauses if one.act in ("shown", "contains")]
        is_whole = not any(map(NAMING.search, left_out)) and not any(map(ONLY.search, (*left_out, *checks)))
    return is_whole and min(one.probability for one in clauses) >= (WORTH_TRYING if has_a_page else SURE)


def _may_only_describe(clause: Clause, has_remarks: bool) -> bool:
    """With no verb before it, a name may begin an expectation as well as an order: "Remember me off"."""
    if clause.act in ("tick", "untick"):
        return clause.target is not None and not (clause.cue and clause.cue < clause.target)
    return clause.act in PRESSES and not clause.cue and has_remarks


def called(tagged: Tagged) -> str:
    """Which of `NO_STEPS` the whole line surely is, if any."""
    first = tagged.clauses[0] if len(tagged.clauses) == 1 else None
    return first.act if first and first.act in NO_STEPS and first.probability >= SURE else ""
