"""One clause to its senses: what each grammar and idiom makes of it, with or without its opening words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import cast

from verotui.language.grammar import acting, claiming, entering, idioms, picking
from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.asides import without_aside, without_brackets
from verotui.language.grammar.expectations import is_expectation
from verotui.language.grammar.patterns import Wordings, fits, match, wording_of
from verotui.language.grammar.phrases import LINKS, phrase
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD, Sense
from verotui.language.grammar.verbs import GRAMMAR_VERBS, VERBS, base_form, with_plain_verb
from verotui.language.tokens import Tokens, said
from verotui.model import intents as do
from verotui.model.descriptions import Link, Phrase

IDIOM = 0.01

OPENERS = Wordings(words.OPENERS)
AUXILIARIES = Wordings(words.AUXILIARIES)
ACTORS = Wordings(
    [*words.PEOPLE, *(f"{article}{role}" for role in words.ROLES for article in ("", "the ", "a ", "an "))]
)
VERIFY = Wordings(words.VERIFY)
VERIFY_OR_ACT = Wordings(words.VERIFY_OR_ACT)
EXPECTED = Wordings(f"{wording} :" for wording in words.EXPECTED)
TOUCHING = do.Set | do.Pick | do.Click | do.Toggle | do.Expand | do.Empty | do.Fetch | do.Sort | do.Keys
IN_ANOTHER_TAB = "back? in|on the {tab} ,? {rest}"
# "Remember me is ticked" begins with a verb, and is no order.
STATE_OF_A_NAME = "{name} is|are|remains|stays|should_be|should_not_be still|not? $STATE"
HAS_A_CLAUSE = "{order} if|when|until|that|which|what|because|and|,|:|.|-|-> {clause}"


def forms_of(tokens: Tokens) -> list[Tokens]:
    """The clause as it stands, and without each further word such as "then", "the user" or "has"."""
    forms = [tokens]
    while True:
        shorter = OPENERS.skip(forms[-1])
        if shorter == forms[-1] and not _is_a_subject(ACTORS.skip(shorter)):
            shorter = ACTORS.skip(shorter)
        if shorter == forms[-1] and len(forms) > 1:
            shorter = AUXILIARIES.skip(shorter)
        shorter = shorter[1:] if shorter and shorter[0].word == "," else shorter
        if not shorter or shorter == forms[-1]:
            return forms
        forms.append(shorter)


def _is_a_subject(rest: Tokens) -> bool:
    """In "The customer list is shown" no customer does anything."""
    return len(rest) > 2 and rest[0].text in words.KIND_WORDS and rest[1].word in ("is", "are", "should", "has")


def bare_form(tokens: Tokens) -> Tokens:
    return forms_of(tokens)[-1]


def is_an_ability(tokens: Tokens) -> bool:
    """That a user "can" do something is an expectation, and no order to do it."""
    return any(token.word == "can" for token in tokens[: len(tokens) - len(bare_form(tokens))])


def starts_with_verb(tokens: Tokens) -> bool:
    bare = with_plain_verb(bare_form(tokens))
    return bare[0].word in VERBS and not fits("{field} :|= {value}", tokens[:4])


@lru_cache(maxsize=1024)
def senses_of(tokens: Tokens, claims: bool) -> tuple[Sense, ...]:
    """`claims` is whether the clause follows an expectation, and so is likely to be another."""
    found: list[Sense] = []
    forms = forms_of(tokens)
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
        if not (claims and found) or (starts_with_verb(form) and not is_a_name):
            found += _actions(plain, form is forms[-1])
    direct = set(found)
    found += _scoped(forms[-1], claims)
    if claims or (tokens[0].word == "then" and len(forms) > 2):
        # "Then I do not pay" expects something, and must not pass by doing nothing.
        found = [sense for sense in found if sense.intent != do.Plain()]
    if is_an_ability(tokens) or (tokens[0].word == "then" and not starts_with_verb(forms[-1])):
        # "Then Total: $40" and "The user can delete the order" say what has come about.
        found = [sense for sense in found if not (isinstance(sense.intent, TOUCHING) and sense in direct)]
    if tokens[0].word == "then" or claims:
        found = [
            sense for sense in found if not isinstance(sense.intent, do.Visit) or "on" not in wording_of(tokens).split()
        ]
    elif any(isinstance(sense.intent, do.Visit) for sense in found):
        found = [sense for sense in found if not isinstance(sense.intent, do.Claim)]
    return tuple(dict.fromkeys(found))


def _claims(tokens: Tokens, *, announced: bool) -> Iterator[Sense]:
    timeless = tuple(
        token for token in tokens if token.text not in ("now", "still", "currently", "also") or token.quoted
    )
    idiomatic = [
        Sense(sense.intent, sense.cost + IDIOM - ODD * bool(then), (*sense.then, *then))
        for clause, *then in idioms.plainer(timeless, idioms.CLAIMS)
        for sense in claiming.senses(clause, announced=False)
        if isinstance(sense.intent, do.Claim) and sense.cost < 4 * ODD and _keeps_the_value(timeless, (clause, *then))
    ]
    for sense in claiming.senses(tokens, announced=announced):
        # An idiom's own words are no value: "Name is prefilled with Ada".
        value = sense.intent.expected if idiomatic and isinstance(sense.intent, do.Holds) else None
        is_wording = (
            value and not value.quoted and (value.text[0].islower() or fits("{list} starts|ends with {item}", tokens))
        )
        yield sense._replace(cost=sense.cost + 4 * ODD) if is_wording else sense
    yield from idiomatic


def _keeps_the_value(claim: Tokens, plainer: tuple[Tokens, ...]) -> bool:
    """In "The status is Filled" the last word is a value, as its capital shows, and no part of an idiom."""
    last = claim[-1]
    return not last.text.istitle() or any(token.start == last.start for clause in plainer for token in clause)


def _plain_actions(tokens: Tokens) -> list[Sense]:
    return [
        *entering.GRAMMAR.senses(tokens),
        *picking.GRAMMAR.senses(tokens),
        *acting.GRAMMAR.senses(tokens),
        *entering.by_label(tokens),
    ]


def _actions(tokens: Tokens, is_bare: bool) -> Iterator[Sense]:
    # As a verb, "given" has become "give".
    if not is_bare and tokens[0].word in ("give", "when", "then", "and", "but"):
        return
    senses = _plain_actions(tokens)
    if is_expectation(tokens):
        senses = [sense for sense in senses if not isinstance(sense.intent, TOUCHING)]
    if tokens[0].word == "enter":  # Only rarely does it mean "go into".
        senses = [sense for sense in senses if not isinstance(sense.intent, do.Expand)]
    if tokens[0].word == "type":
        senses = [sense for sense in senses if not isinstance(sense.intent, do.Keys) or "+" in sense.intent.key]
    yield from senses
    for first, *then in idioms.plainer(tokens, idioms.ORDERS):
        plainer = _plain_actions(with_plain_verb(first))
        yield from (Sense(one.intent, one.cost + IDIOM, (*one.then, *then)) for one in plainer)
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
        is_a_reason = bound["reason"][0].text in VERBS and not fits("{reason} ,|;|then {more}", bound["reason"])
        if is_a_reason and not fits("$CLICK on? the button|link", bound["action"]):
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
                    or starts_with_verb(rest)
                    or rest[0].word in ("there", "i")
                    or (rest[0].text == "the" and tokens[cut - 1].word not in words.LINK_WORDS)
                )
                and tokens[cut - 1].word not in (",", "and")
            ):
                scope = tokens[start:cut]
                for sense in senses_of(rest, claims):
                    yield from _within(sense, link, phrase(scope), tokens[:cut] + said(","))
                yield from picking.ticks_in_list(phrase(scope), rest) if link == "in" else ()


def _within(sense: Sense, link: Link, scope: Phrase, lead: Tokens) -> Iterator[Sense]:
    intent = sense.intent
    then = tuple((*lead, *clause) for clause in sense.then)
    if intent.target:
        yield Sense(replace(intent, target=intent.target.within(link, scope)), sense.cost, then)
    elif isinstance(intent, do.Set | do.Attach | do.Holds | do.Submit | do.Keys):
        yield Sense(replace(intent, target=scope), min(sense.cost, SLIGHTLY_ODD), then)
    elif isinstance(intent, do.Answer):
        yield sense
