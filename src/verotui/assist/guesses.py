"""What a step that is stuck may have meant, the likeliest first."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from verotui.assist.instructions import Instruction, instructions_for, text_of
from verotui.assist.names import in_quotes, row_of, value_names
from verotui.controls.sight import Search, Sight
from verotui.grounding.decision import grounded
from verotui.grounding.matches import FLOOR
from verotui.language.clause_readings import MARKS, target_of
from verotui.language.clause_readings import value_of as value_said
from verotui.language.grammar.phrases import is_grammar
from verotui.language.grammar.reader import read
from verotui.language.trust import BINDING, GESTURE
from verotui.language.words import words_of
from verotui.model.clauses import ACTS, NO_STEPS, Clause, quotations
from verotui.model.elements import Element
from verotui.model.errors import StepError, StepFailure
from verotui.page import kinds
from verotui.page.acts import is_final
from verotui.page.pairs import value_beside
from verotui.page.summary import controls_of, shown_name

# From this probability up, `enter` alone takes a check, or an act that cannot be undone. Any other needs only to lead.
LIKELY = 0.3
RELATED = 0.05
NEGATION = re.compile(r"(?i)\b(no|not|never|cannot|nothing|unable)\b|n['’]t\b")
ALIKE_MESSAGE, ALIKE_TO_AN_ERROR = 0.1, 0.3
ALIKE_OPTIONS = 70
# The instructions that can stand for each of the tagger's acts, the closest first. Any other stands for itself.
_INSTRUCTIONS = {
    **dict.fromkeys(("submit", "close", "accept", "dismiss"), ("click",)),
    **dict.fromkeys(("shown", "says", "outcome", "page"), ("text", "shown")),
    **{act: (act, "click") for act in ("sort", "download", "expand", "collapse")},
    "type": ("type", "set", "choose"),
    "search": ("search", "type"),
    "choose": ("choose", "set", "type", "pick", "tick", "click"),
    "tick": ("tick", "pick", "click"),
    "untick": ("untick", "click"),
    "flip": ("click",),
}
_OPPOSITES = {"checked": "unchecked", "enabled": "disabled", "expanded": "collapsed"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_WITHOUT_AN_ELEMENT = {
    "key": "Press {}",
    "visit": "Open {}",
    "pause": "Wait {}",
    "scroll": "Scroll {}",
    "back": "Go back",
    "forward": "Go forward",
    "reload": "Reload the page",
    "url": "Verify the URL contains {}",
    "title": "Verify the page title contains {}",
}


class Guess(NamedTuple):
    meaning: Instruction | str
    """A plain step, where it needs no element."""
    is_likely: bool = False


def guesses(sight: Sight, clause: Clause | None, scored: Clause | None, failed: Search | None) -> Iterator[Guess]:
    """`scored` is the clause with its variables filled in, and `failed` what the step looked for last."""
    is_whole = clause is not None and not _binds_more(clause)
    if clause and (plain := _without_an_element(clause)):
        yield Guess(plain, is_whole and not clause.negated)
    elements: dict[Element, float] = {}
    if scored and scored.act not in (*NO_STEPS, "unseen"):
        found = sorted(
            grounded(sight.view, scored).guesses, key=lambda one: -one.probability * (0.2 if one.veto else 1)
        )
        elements = {one.element: one.probability * (not one.veto) for one in found}
        worded = [one.element for one in sight.ranker.rank(target_of(scored), "any").rivals[:2]]
        elements = {**dict.fromkeys(list(elements)[:1], 0.0), **dict.fromkeys(worded, 0.0), **elements}
    matches = failed.ranking.matches if failed else ()
    others = [again for one in matches if one.score >= FLOOR / 2 and (again := sight.again(one.element))]
    for place, element in enumerate(dict.fromkeys((*elements, *others, *_mentioned(sight, clause)))):
        instruction, is_as_asked = suited(sight, clause, element)
        chance = max(elements.get(element, 0), elements.get(instruction.element, 0))
        is_pinned = clause is not None and clause.is_a_check and _pins_the_page(instruction, clause)
        if clause and is_pinned and not _may_prove(instruction, clause, chance):
            continue
        if clause and instruction.is_a_check and _is_beside_the_point(sight, instruction, clause, chance):
            continue
        if instruction.is_a_check:
            # The page's own words pass whatever they say, and a denial holds of nearly anything.
            is_likely = chance > LIKELY and not (is_pinned or (clause and clause.negated))
        elif is_final(shown_name(element, sight.snapshot)):
            is_likely = chance > LIKELY
        else:  # What has no chance may be in another row, or an opposite. A value in the wrong field does no harm.
            is_likely = chance >= RELATED or (instruction.takes_a_value and not row_of(sight.snapshot, element))
        yield Guess(instruction, is_likely and is_whole and is_as_asked and not place)


def _is_beside_the_point(sight: Sight, instruction: Instruction, clause: Clause, chance: float) -> bool:
    """A check in a row that the step does not name, or one that drops the step's "not"."""
    is_a_denial = (
        instruction.act.endswith(("not", "absent")) or instruction.act in _OPPOSITES or instruction.act == "empty"
    )
    denies, says_no = (bool(NEGATION.search(one)) for one in (instruction.value or "", clause.line))
    if (says_no and not (is_a_denial or denies)) or (instruction.act == "is not" and not chance):
        return True
    is_named = not words_of(clause.words(clause.target)).keys.isdisjoint(
        words_of(shown_name(instruction.element, sight.snapshot)).stems
    )
    return chance < RELATED and (not is_named or row_of(sight.snapshot, instruction.element) is not None)


def _may_prove(instruction: Instruction, clause: Clause, chance: float) -> bool:
    """Any words on the page would make such a check pass, so they must have to do with the step."""
    from verotui.language.comparison import likeliest_sentence

    if chance < RELATED or not (clause.act in ("says", "outcome") and instruction.value):
        return chance >= RELATED
    is_an_error = any(kinds.is_message(one) and kinds.tone_of(one) == "error" for one in instruction.element.lineage())
    return likeliest_sentence(instruction.value, clause)[0] >= (ALIKE_TO_AN_ERROR if is_an_error else ALIKE_MESSAGE)


def _pins_the_page(instruction: Instruction, clause: Clause) -> bool:
    """Whether its words come from the page, and not from the step."""
    return instruction.act in ("text", "shown", "absent") or (
        instruction.act == "is" and instruction.value != _value(clause)
    )


def other_options(failed: Search, clause: Clause | None, error: StepError) -> Iterator[Guess]:
    """For a list that was found, and lacks the option."""
    wanted = clause.words(clause.value or clause.target).lower() if clause else ""
    for option in (one for one in error.candidates if not one.endswith("…")):
        yield Guess(Instruction("choose", failed.element, option), fuzz.ratio(wanted, option.lower()) >= ALIKE_OPTIONS)


def suited(sight: Sight, clause: Clause | None, element: Element) -> tuple[Instruction, bool]:
    """What to do with that element, and whether that is what the clause asks for."""
    if clause and clause.act in ("says", "outcome", "is", "contains"):
        element = _value_of_label(sight, element)
    possible = instructions_for(sight, element)
    if clause is None or clause.act in (*NO_STEPS, "unseen"):
        return possible[0], False
    value = _value(clause)
    if clause.is_a_check and (check := _check(sight, clause, element, value)):
        return check, check.act != "absent"
    by_act = {one.act: one for one in possible}
    # A value is checked under its label, as the same words may stand elsewhere: "Closed" among a list's options.
    if clause.act in ("says", "outcome") and "is" in by_act and next(value_names(sight.view, element), None):
        return by_act["is"], True
    for act in (one for one in _INSTRUCTIONS.get(clause.act, (clause.act,)) if one in by_act and not clause.negated):
        instruction = by_act[act]
        if not instruction.takes_a_value or instruction.is_a_check:
            return instruction, True
        return replace(instruction, value=value), value is not None
    if clause.act in ACTS and "click" in by_act and not clause.value:
        return by_act["click"], False
    alike = next((one for one in possible if one.is_a_check == clause.is_a_check), possible[0])
    return replace(alike, value=value) if alike.takes_a_value and not alike.is_a_check else alike, False


def _value_of_label(sight: Sight, element: Element) -> Element:
    """That "Status" is shown proves nothing about the status."""
    if kinds.is_interactive(element) or not element.own_text or not (beside := value_beside(sight.snapshot, element)):
        return element
    is_its_label = in_quotes(element.text.rstrip(": *")) in value_names(sight.view, beside)
    return beside if is_its_label and not next(value_names(sight.view, element), None) else element


def _check(sight: Sight, clause: Clause, element: Element, value: str | None) -> Instruction | None:
    """What the tester expects stays as they said it, so a check that is false still fails."""
    act, no = clause.act.replace("readonly", "read-only"), " not" * clause.negated
    if act in ("is", "contains") and value:
        return Instruction(act + no, element, value)
    if act == "count" and value and value.isdecimal() and not no:
        return Instruction(act, element, value)
    if act in ("checked", "selected") and kinds.is_toggle(element):
        return Instruction("unchecked" if no else "checked", element)
    if act in _OPPOSITES and act != "checked":
        return Instruction(_OPPOSITES[act] if no else act, element)
    of_a_field = ("empty", "required", "read-only", "invalid") if kinds.is_field(element) else ()
    if act in ("checked", "selected", "focused", *of_a_field):
        return Instruction(act.replace("checked", "selected") + no, element)
    if no and value and act in ("says", "outcome") and next(value_names(sight.view, element), None):
        return Instruction("is not", element, value)
    return Instruction("absent", element, value or text_of(sight, element)) if no else None


def _value(clause: Clause) -> str | None:
    """None where the words only describe it: "a long name"."""
    value = value_said(clause)
    return value.text if value and value.recalled is None else None


def _binds_more(clause: Clause) -> bool:
    """Whether the line has a condition, a repetition or a gesture that no guess would keep."""
    left = [*map(clause.words, clause.remarks), *([] if clause.is_a_check else [clause.words(clause.cue)])]
    return any(BINDING.search(words) or (GESTURE.search(words) and not clause.is_a_check) for words in left)


def _without_an_element(clause: Clause) -> str | None:
    said = clause.words(clause.value).strip(MARKS)
    if clause.negated:
        named = [clause.line[start:end] for start, end in quotations(clause.line)]
        return f"Verify {in_quotes(named[0])} is not visible" if named and clause.act in ("shown", "says") else None
    line = _WITHOUT_AN_ELEMENT.get(clause.act, "").format(in_quotes(said) if clause.is_a_check else said)
    try:
        return line if line and any(not one.intent.target for one in read(line)) else None
    except StepFailure:
        return None


def _mentioned(sight: Sight, clause: Clause | None) -> list[Element]:
    """The controls that share words with the line, for when the scorer has no guess."""
    said = {word for word in words_of(clause.line if clause else "").stems if not is_grammar(word)}
    shares = {}
    for control in (one for one in controls_of(sight.snapshot)[:400] if "covered" not in one.flags):
        if label := set(words_of(shown_name(control, sight.snapshot)).stems):
            shares[control] = len(label & said) / len(label)
    return sorted((one for one in shares if shares[one] >= 0.5), key=lambda one: -shares[one])[:3]
