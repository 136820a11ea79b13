"""A line to all its readings. The page later settles which one is meant."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from verotui.language.grammar import claiming, entering
from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.advice import not_understood
from verotui.language.grammar.clauses import (
    STATE_OF_A_NAME,
    VERIFY,
    bare_form,
    forms_of,
    is_an_ability,
    senses_of,
    starts_with_verb,
)
from verotui.language.grammar.expectations import is_expectation, plainly_expects
from verotui.language.grammar.patterns import Wordings, fits, match, wording_of
from verotui.language.grammar.phrases import LINKS, verb_phrase
from verotui.language.grammar.predicates import MODALS, starts_with_its_verb, subject_of
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD
from verotui.language.grammar.verbs import GRAMMAR_VERBS, base_form, with_plain_verb
from verotui.language.tokens import Tokens, said, tokenise
from verotui.model import intents as do
from verotui.model.descriptions import Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.intents import Reading

LONGEST_LINE = 10_000
# Readings multiply with unquoted words. A quotation counts as one.
MOST_WORDS = 60
# In words, as in "Save and send for review".
LONGEST_LABEL_ENDING = 3

GUESSED = 0.055

Readings = tuple[Reading, ...]
SEPARATORS = Wordings(words.SEPARATORS)
PRESENT = "present|shown|visible|displayed|there|needed|necessary|available|asked|prompted|any"
NEVER_ON_A_BUTTON = MODALS | {"otherwise", "else", "cannot", "never", "receive", "receives"}


def read(line: str) -> Readings:
    """Raises `StepFailure` for a line with no reading, so nothing is done for a step that is only half understood."""
    tokens = tokenise(line) if len(line) <= LONGEST_LINE else None
    if tokens is None or len(tokens) > MOST_WORDS:
        message = f"The step is too long: at most {MOST_WORDS} words outside quotes, and {LONGEST_LINE:,} characters."
        raise StepFailure(ErrorKind.NOT_UNDERSTOOD, message, "Put long values in quotes, or split the step.")
    if readings := _sentence(tokens) or _guesses(tokens):
        return readings
    raise not_understood(line)


def read_tokens(tokens: Tokens) -> Readings:
    """For a sentence that was put together from parts of a line."""
    return _sentence(tokens)


def warm_up() -> None:
    """Patterns are compiled when first tried, which the tester's first step should not pay for."""
    read("Type a in the first b, and verify that c is shown in d")


def understand(line: str) -> None:
    """Also refuses a line that only a page could explain, since it has no page to ask."""
    if is_guess(read(line)):
        raise not_understood(line)


def is_guess(readings: Readings) -> bool:
    return all(reading.cost == GUESSED for reading in readings)


def label_endings(line: str, reading: Reading) -> Readings:
    """Those of the reading's further steps that may as well end its first step's label: "Save and publish"."""
    first = reading.intent
    if not first.target or not isinstance(first, do.Click | do.Pick | do.Toggle | do.Expand):
        return ()
    # What answers a dialog cannot be on the page yet, and what needs no element never is.
    if any(isinstance(one.intent, do.Answer | do.Plain) for one in reading.rest):
        return ()

    def runs_on(label: str, ending: str) -> bool:
        whole = tokenise(f"{label} and {ending}")
        is_plain = not any(token.quoted for token in whole) and words.DETERMINERS.isdisjoint(ending.split())
        is_short = len(ending.split()) <= LONGEST_LABEL_ENDING
        return (
            is_plain and is_short and any(f"{label} {joint} {ending}".lower() in line.lower() for joint in ("and", "&"))
        )

    return tuple(
        one
        for one in reading.rest
        if one.intent.target
        and not isinstance(one.intent, do.Claim | do.Set)
        and runs_on(first.target.text, one.intent.target.text)
    )


def _guesses(tokens: Tokens) -> Readings:
    """A verb that the grammar lacks may be what a button says: "Release room 211"."""
    bare = bare_form(tokens) if tokens else ()
    if not bare or not bare[0].word.isalpha() or bare[0].word in GRAMMAR_VERBS | NEVER_ON_A_BUTTON:
        return ()
    if bare[0].word in words.DETERMINERS or is_expectation(bare):
        return ()
    if (
        is_an_ability(tokens)
        or fits("then {name} :|can {rest}", tokens)
        or (bare != tokens and base_form(bare[0].word) in GRAMMAR_VERBS)
    ):
        return ()
    readings = [Reading(do.Click(verb_phrase(bare)), (), GUESSED)]
    readings += (Reading(sense.intent, (), GUESSED) for sense in entering.by_caption(bare))
    for cut in range(1, len(bare) - 1):
        end = next(SEPARATORS.ends(bare, cut), 0)
        if 0 < end < len(bare) and starts_with_verb(bare[end:]) and (rest := _sentence(bare[end:])):
            readings.append(Reading(do.Click(verb_phrase(bare[:cut])), rest, GUESSED))
    return tuple(readings)


@lru_cache(maxsize=1024)
def _sentence(tokens: Tokens, claims: bool = False) -> Readings:
    if not tokens:
        return ()
    # A box is brought to its state whatever it was.
    if not fits("$TICK|$UNTICK {box} if|unless {so} already $STATE?", tokens) and (
        conditional := tuple(_conditionals(tokens))
    ):
        return conditional
    readings = list(_readings(tokens, (), claims))
    steps: list[int] = []
    for cut in range(1, len(tokens) - 1):
        end = next(SEPARATORS.ends(tokens, cut), 0)
        if not 0 < end < len(tokens) or tokens[cut - 1].word in (",", "and", ";"):
            continue
        first, second = tokens[:cut], tokens[end:]
        heads = list(_readings(first, (), claims))
        if not heads:
            continue
        is_claim = all(isinstance(head.intent, do.Claim) for head in heads)
        is_claim |= fits(STATE_OF_A_NAME, first) and any(isinstance(head.intent, do.Claim) for head in heads)
        rest = _sentence(second, is_claim)
        shared = _of_the_same_subject(first, second) if is_claim else ()
        rest = shared or rest
        if shared or (rest and (starts_with_verb(second) or plainly_expects(second))):
            # An unquoted value is unlikely to hold a whole further step.
            steps.append(second[0].start)
        if not is_claim and not starts_with_verb(second) and not (rest and plainly_expects(second)):
            # "Fill SKU with A and Price with 2": the second part borrows the verb, and must name its own field.
            borrowed = _sentence((*_verb_of(first), *second)) if _verb_of(first) else ()
            in_turn = wording_of(tokens[cut:end]) in words.IN_TURN
            rest = tuple(
                one
                for one in (*rest, *borrowed)
                if one.intent.target and (in_turn or not isinstance(one.intent, do.Click | do.Expand))
            )
        if rest:
            readings.extend(replace(one, cost=one.cost + SLIGHTLY_ODD) for one in _readings(first, rest, claims))
    for start in steps:
        readings = [_burdened(reading, start) for reading in readings]
    if fits("$SIGNUP|$LOGIN as|with {rest}", with_plain_verb(bare_form(tokens))) and not fits(
        "$LOGIN as {rest}", tokens
    ):
        readings = [_submitted(reading) if isinstance(reading.intent, do.Set) else reading for reading in readings]
    return tuple(readings)


def _of_the_same_subject(first: Tokens, second: Tokens) -> Readings:
    """ "Save is visible and enabled", "The dialog opens and shows Done"."""
    claim = VERIFY.skip(bare_form(first))
    subject = subject_of(claim[1:] if claim and claim[0].word == "that" else claim)
    if subject and starts_with_its_verb(second):
        return _sentence((*subject, *second), True)
    if subject and second[0].text.islower() and fits("not? $STATE", second) and fits("{thing} is|are|be $STATE", claim):
        return _sentence((*subject, *said("is"), *second), True)
    return ()


def _burdened(reading: Reading, place: int) -> Reading:
    value = reading.intent.value if isinstance(reading.intent, do.Set) else None
    if isinstance(reading.intent, do.Holds):
        value = reading.intent.expected
    swallows = value and not value.quoted and value.span[0] < place < value.span[1]
    is_refusal = reading.intent == do.Plain() and not reading.rest
    return replace(reading, cost=reading.cost + 4 * ODD) if swallows or is_refusal else reading


def _submitted(reading: Reading) -> Reading:
    """Sends the form after the last thing entered, unless the line itself does."""
    if isinstance(reading.intent, do.Claim):
        return Reading(do.Submit(), (reading,), reading.cost)
    if isinstance(reading.intent, do.Submit | do.Click | do.Keys):
        return reading
    return replace(reading, rest=tuple(map(_submitted, reading.rest)) or (Reading(do.Submit()),))


def _verb_of(tokens: Tokens) -> Tokens:
    """With the place that comes before it, if any: "Under Billing, enter"."""
    bare = bare_form(tokens)
    commas = [place + 1 for place, token in enumerate(bare[:-1]) if token.word == ","]
    start = commas[0] if commas and any(LINKS.ends(bare)) else 0
    plain = with_plain_verb(bare_form(bare[start:]))
    return (*bare[:start], plain[0]) if plain[0].word in GRAMMAR_VERBS else ()


def _readings(tokens: Tokens, rest: Readings, claims: bool) -> Iterator[Reading]:
    for sense in senses_of(tokens, claims):
        following: Readings | None = rest
        for clause in reversed(sense.then):
            following = None if following is None else tuple(_readings(clause, following, False)) or None
        if following is not None:
            yield Reading(sense.intent, following, sense.cost)


def _conditionals(tokens: Tokens) -> Iterator[Reading]:
    bare = next((form for form in forms_of(tokens) if form[0].word in ("if", "unless")), None)
    patterns = (
        ("word=if|unless|in_case {condition} ,_then|,|then {then}", bare),
        ("word=if|unless {condition} {then}", None if bare is None or fits("{a} ,|then {b}", bare) else bare),
        (
            "{then} ,? word=if|unless|only_if {condition}",
            None if bare or fits("check|verify|see if {rest}", tokens) else tokens,
        ),
    )
    for pattern, form in patterns:
        for bound in match(pattern, form or ()):
            condition, then = bound["condition"], bound["then"]
            otherwise: Readings = ()
            for split in match("{then} ,|;|.? otherwise|else|or_else|if_not ,? {otherwise}", then):
                if otherwise := _sentence(split["otherwise"]):
                    then = split["then"]
                    break
            if not starts_with_verb(then) or not (branch := _sentence(then)):
                continue
            claims = _condition(condition, branch)
            if bound["word"][0].word == "unless":
                claims = tuple(
                    replace(one, intent=replace(one.intent, negated=not one.intent.negated))
                    for one in claims
                    if isinstance(one.intent, do.Claim)
                )
            if claims:
                yield Reading(do.Conditional(condition=claims, then=branch, otherwise=otherwise))
                return


def _condition(tokens: Tokens, branch: Readings) -> Readings:
    if fits(f"it|one|they? is|are? {PRESENT}|appears|exists|shows_up|pops_up", tokens):
        targets = (reading.intent.target or Phrase.named("", "dialog") for reading in branch)
        return tuple(Reading(do.Shown(target)) for target in targets)
    claims = claiming.senses(tokens, announced=False)
    return tuple(Reading(sense.intent, (), sense.cost) for sense in claims if not sense.then)
