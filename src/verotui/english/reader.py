"""A line to all its readings. The page later settles which one is meant."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import cast

from verotui.english import acting, claiming, entering, idioms, picking
from verotui.english import vocabulary as words
from verotui.english.advice import not_understood
from verotui.english.asides import without_aside, without_brackets
from verotui.english.entering import ODD, SLIGHTLY_ODD
from verotui.english.patterns import Wordings, fits, match, wording_of
from verotui.english.phrases import LINKS, phrase, verb_phrase
from verotui.english.predicates import MODALS, starts_with_its_verb, subject_of
from verotui.english.rules import Sense
from verotui.english.tokens import Tokens, said, tokenise
from verotui.english.verbs import GRAMMAR_VERBS, VERBS, base_form, with_plain_verb
from verotui.model import intents as do
from verotui.model.descriptions import Link, Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.intents import Reading

LONGEST_LINE = 10_000
# Readings multiply with unquoted words. A quotation counts as one.
MOST_WORDS = 60

IDIOM = 0.01
LOOSE_IDIOM = 0.15
GUESSED = 0.055

Readings = tuple[Reading, ...]
OPENERS = Wordings(words.OPENERS)
SEPARATORS = Wordings(words.SEPARATORS)
AUXILIARIES = Wordings(words.AUXILIARIES)
ACTORS = Wordings(
    [*words.PEOPLE, *(f"{article}{role}" for role in words.ROLES for article in ("", "the ", "a ", "an "))]
)
VERIFY = Wordings(words.VERIFY)
VERIFY_OR_ACT = Wordings(words.VERIFY_OR_ACT)
EXPECTED = Wordings(f"{wording} :" for wording in words.EXPECTED)
IN_ANOTHER_TAB = "back? in|on the {tab} ,? {rest}"
PRESENT = "present|shown|visible|displayed|there|needed|necessary|available|asked|prompted|any"
# "Remember me is ticked" begins with a verb, and is no order.
STATE_OF_A_NAME = "{name} is|are|remains|stays|should_be|should_not_be still|not? $STATE"
HAS_A_CLAUSE = "{order} if|when|until|that|which|what|and|,|:|.|-|-> {clause}"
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


def warm_up() -> None:
    """Patterns are compiled when first tried, which the tester's first step should not pay for."""
    read("Type a in the first b, and verify that c is shown in d")


def understand(line: str) -> None:
    """Also refuses a line that only a page could explain, since it has no page to ask."""
    if is_guess(read(line)):
        raise not_understood(line)


def is_guess(readings: Readings) -> bool:
    return all(reading.cost == GUESSED for reading in readings)


def _guesses(tokens: Tokens) -> Readings:
    """A verb that the grammar lacks may be what a button says: "Release room 211"."""
    bare = _bare(tokens)[-1] if tokens else ()
    if not bare or not bare[0].word.isalpha() or bare[0].word in GRAMMAR_VERBS | NEVER_ON_A_BUTTON:
        return ()
    readings = [Reading(do.Click(verb_phrase(bare)), (), GUESSED)]
    readings += (Reading(sense.intent, (), GUESSED) for sense in entering.by_caption(bare))
    for cut in range(1, len(bare) - 1):
        end = next(SEPARATORS.ends(bare, cut), 0)
        if 0 < end < len(bare) and _starts_with_verb(bare[end:]) and (rest := _sentence(bare[end:])):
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
    readings = list(_clause(tokens, (), claims))
    steps: list[int] = []
    for cut in range(1, len(tokens) - 1):
        end = next(SEPARATORS.ends(tokens, cut), 0)
        if not 0 < end < len(tokens) or tokens[cut - 1].word in (",", "and", ";"):
            continue
        first, second = tokens[:cut], tokens[end:]
        heads = list(_clause(first, (), claims))
        if not heads:
            continue
        is_claim = all(isinstance(head.intent, do.Claim) for head in heads)
        is_claim |= fits(STATE_OF_A_NAME, first) and any(isinstance(head.intent, do.Claim) for head in heads)
        rest = _sentence(second, is_claim)
        shared = _of_the_same_subject(first, second) if is_claim else ()
        rest = shared or rest
        if shared or (rest and _starts_with_verb(second)):
            # An unquoted value is unlikely to hold a whole further step.
            steps.append(second[0].start)
        if not is_claim and not _starts_with_verb(second):
            # "Fill SKU with A and Price with 2": the second part borrows the verb, and must name its own field.
            borrowed = _sentence((*_verb_of(first), *second)) if _verb_of(first) else ()
            in_turn = wording_of(tokens[cut:end]) in words.IN_TURN
            rest = tuple(
                one
                for one in (*rest, *borrowed)
                if one.intent.target and (in_turn or not isinstance(one.intent, do.Click | do.Expand))
            )
        if rest:
            readings.extend(replace(one, cost=one.cost + SLIGHTLY_ODD) for one in _clause(first, rest, claims))
    for start in steps:
        readings = [_burdened(reading, start) for reading in readings]
    if fits("$SIGNUP|$LOGIN as|with {rest}", with_plain_verb(_bare(tokens)[-1])) and not fits(
        "$LOGIN as {rest}", tokens
    ):
        readings = [_submitted(reading) if isinstance(reading.intent, do.Set) else reading for reading in readings]
    return tuple(readings)


def _of_the_same_subject(first: Tokens, second: Tokens) -> Readings:
    """ "Save is visible and enabled", "The dialog opens and shows Done"."""
    claim = VERIFY.skip(_bare(first)[-1])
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


def _bare(tokens: Tokens) -> list[Tokens]:
    """The clause as it stands, and without each further word such as "then", "the user" or "has"."""
    forms = [tokens]
    while True:
        shorter = OPENERS.skip(forms[-1])
        if shorter == forms[-1]:
            shorter = ACTORS.skip(shorter)
        if shorter == forms[-1] and len(forms) > 1:
            shorter = AUXILIARIES.skip(shorter)
        shorter = shorter[1:] if shorter and shorter[0].word == "," else shorter
        if not shorter or shorter == forms[-1]:
            return forms
        forms.append(shorter)


def _starts_with_verb(tokens: Tokens) -> bool:
    bare = with_plain_verb(_bare(tokens)[-1])
    return (bare[0].word in VERBS or fits("tab out|away|off|to", bare[:2])) and not fits(
        "{field} :|= {value}", tokens[:4]
    )


def _verb_of(tokens: Tokens) -> Tokens:
    """With the place that comes before it, if any: "Under Billing, enter"."""
    bare = _bare(tokens)[-1]
    commas = [place + 1 for place, token in enumerate(bare[:-1]) if token.word == ","]
    start = commas[0] if commas and any(LINKS.ends(bare)) else 0
    plain = with_plain_verb(_bare(bare[start:])[-1])
    return (*bare[:start], plain[0]) if plain[0].word in GRAMMAR_VERBS else ()


def _clause(tokens: Tokens, rest: Readings, claims: bool) -> Iterator[Reading]:
    for sense in _senses(tokens, claims):
        following: Readings | None = rest
        for clause in reversed(sense.then):
            following = None if following is None else tuple(_clause(clause, following, False)) or None
        if following is not None:
            yield Reading(sense.intent, following, sense.cost)


@lru_cache(maxsize=1024)
def _senses(tokens: Tokens, claims: bool) -> tuple[Sense, ...]:
    found: list[Sense] = []
    forms = _bare(tokens)
    for form in forms:
        plain = with_plain_verb(form)
        announced = EXPECTED.skip(form) if EXPECTED.skip(form) != form else VERIFY.skip(plain)
        if len(announced) < len(form):
            claim = announced[1:] if len(announced) > 1 and announced[0].word in ("that", ":", "if") else announced
            found += _claims(claim, announced=True) if claim else ()
            found += _actions(plain, True) if plain[0].word == "wait" else ()
            return tuple(found + list(_scoped(claim, True)))
        is_a_name = claims and form[0].text.istitle()  # "... and Confirm email is empty"
        # "Type what is missing into Note" has a verb of its own. "Search results are shown" does not.
        is_order = form[0].word in GRAMMAR_VERBS - {"order", "tag", "note", "record", "access"} and not is_a_name
        is_a_state = fits(STATE_OF_A_NAME, form) and not fits(HAS_A_CLAUSE, form)
        is_order &= not is_a_state
        is_opener = form is not forms[-1] and form[0].word in words.OPENERS and form[0].word not in ("first", "next")
        if not is_a_name and plain != (claim := VERIFY_OR_ACT.skip(plain)) and claim:
            found += _claims(claim, announced=False)
        elif not is_order and not is_opener:
            found += _claims(form, announced=False)
        if is_a_state and found:
            continue
        if not (claims and found) or (_starts_with_verb(form) and not is_a_name):
            found += _actions(plain, form is forms[-1])
    found += _scoped(forms[-1], claims)
    if claims or (tokens[0].word == "then" and len(forms) > 2):
        # "Then I do not pay" expects something, and must not pass by doing nothing.
        found = [sense for sense in found if sense.intent != do.Plain()]
    if tokens[0].word == "then" or claims:
        found = [
            sense for sense in found if not isinstance(sense.intent, do.Visit) or "on" not in wording_of(tokens).split()
        ]
    elif any(isinstance(sense.intent, do.Visit) for sense in found):
        found = [sense for sense in found if not isinstance(sense.intent, do.Claim)]
    return tuple(dict.fromkeys(found))


def _claims(tokens: Tokens, *, announced: bool) -> Iterator[Sense]:
    bare = tuple(token for token in tokens if token.text not in ("now", "still", "currently", "also") or token.quoted)
    idiomatic = [
        Sense(sense.intent, sense.cost + IDIOM - ODD * bool(then), (*sense.then, *then))
        for clause, *then in idioms.plainer(bare, idioms.CLAIMS)
        for sense in claiming.senses(clause, announced=False)
        if isinstance(sense.intent, do.Claim) and sense.cost < 4 * ODD
    ]
    for sense in claiming.senses(tokens, announced=announced):
        # An idiom's own words are no value: "Name is prefilled with Ada".
        value = sense.intent.expected if idiomatic and isinstance(sense.intent, do.Holds) else None
        is_wording = (
            value and not value.quoted and (value.text[0].islower() or fits("{list} starts|ends with {item}", tokens))
        )
        yield sense._replace(cost=sense.cost + 4 * ODD) if is_wording else sense
    yield from idiomatic


def _plain_actions(tokens: Tokens) -> list[Sense]:
    return [
        *entering.GRAMMAR.senses(tokens),
        *picking.GRAMMAR.senses(tokens),
        *acting.GRAMMAR.senses(tokens),
        *entering.by_label(tokens),
    ]


def _actions(tokens: Tokens, is_bare: bool) -> Iterator[Sense]:
    if not is_bare and tokens[0].word in ("given", "when", "then", "and", "but", "give"):
        return
    senses = _plain_actions(tokens)
    if tokens[0].word == "enter":  # Only rarely does it mean "go into".
        senses = [sense for sense in senses if not isinstance(sense.intent, do.Expand)]
    if tokens[0].word == "type":
        senses = [sense for sense in senses if not isinstance(sense.intent, do.Keys) or "+" in sense.intent.key]
    yield from senses
    for table, cost in ((idioms.ORDERS, IDIOM), (idioms.LOOSE_ORDERS, LOOSE_IDIOM)):
        for first, *then in idioms.plainer(tokens, table):
            yield from (
                Sense(one.intent, one.cost + cost, (*one.then, *then)) for one in _plain_actions(with_plain_verb(first))
            )
    for order in without_aside(tokens):
        # A label may have such words, but a value that has them is quoted.
        for sense in _actions(order, True):
            yield sense._replace(
                cost=sense.cost + (-SLIGHTLY_ODD if isinstance(sense.intent, do.Set) else SLIGHTLY_ODD)
            )
    for order in without_brackets(tokens):
        yield from (sense._replace(cost=sense.cost + ODD) for sense in _actions(order, True))
    for bound in match("{goal} by|using|via {means}", tokens):
        if bound["means"][0].word.endswith("ing") and base_form(bound["means"][0].word):
            yield from (
                sense._replace(cost=sense.cost - ODD) for sense in _actions(with_plain_verb(bound["means"]), True)
            )
    # A reason asks for nothing more: "Click the tick to save the note".
    for bound in match("{action} to|in_order_to {reason}", tokens):
        if bound["reason"][0].text in VERBS and not fits("$CLICK on? the button|link", bound["action"]):
            for sense in _actions(bound["action"], True):
                if (
                    isinstance(sense.intent, do.Click | do.Keys | do.Toggle | do.Expand | do.Pick)
                    and tokens[0].word in GRAMMAR_VERBS
                ):
                    yield sense._replace(cost=sense.cost + ODD)


def _scoped(tokens: Tokens, claims: bool) -> Iterator[Sense]:
    """A clause that begins with where it happens: "In the Red Mug row, change Stock to 60"."""
    for bound in match(IN_ANOTHER_TAB, tokens):
        for sense in acting.GRAMMAR.senses((*said("switch", "to", "the"), *bound["tab"])):
            if isinstance(sense.intent, do.GoToTab) and bound["tab"][-1].word != "popup":
                yield Sense(sense.intent, SLIGHTLY_ODD, (bound["rest"],))
    starts = [(end, cast(Link, words.LINK_WORDS[wording_of(tokens[:end])])) for end in LINKS.ends(tokens)]
    if tokens and tokens[0].word in ("find", "locate"):
        starts = [(1, "for")]
    for start, link in starts[:1]:
        for cut in range(start + 1, len(tokens)):
            marked = tokens[cut].word in (",", "and", ":")
            rest = tokens[cut + marked :]
            if (
                rest
                and (
                    marked
                    or _starts_with_verb(rest)
                    or rest[0].word in ("there", "i")
                    or (rest[0].text == "the" and tokens[cut - 1].word not in words.LINK_WORDS)
                )
                and tokens[cut - 1].word not in (",", "and")
            ):
                scope = tokens[start:cut]
                for sense in _senses(rest, claims):
                    yield from _within(sense, link, phrase(scope), tokens[:cut] + said(","))


def _within(sense: Sense, link: Link, scope: Phrase, lead: Tokens) -> Iterator[Sense]:
    intent = sense.intent
    then = tuple((*lead, *clause) for clause in sense.then)
    if intent.target:
        yield Sense(replace(intent, target=intent.target.within(link, scope)), sense.cost, then)
    elif isinstance(intent, do.Set | do.Attach | do.Holds | do.Submit | do.Keys):
        yield Sense(replace(intent, target=scope), min(sense.cost, SLIGHTLY_ODD), then)
    elif isinstance(intent, do.Answer):
        yield sense


def _conditionals(tokens: Tokens) -> Iterator[Reading]:
    bare = next((form for form in _bare(tokens) if form[0].word in ("if", "unless")), None)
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
            if not _starts_with_verb(then) or not (branch := _sentence(then)):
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
