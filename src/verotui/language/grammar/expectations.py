"""Tells a clause that says what should be from one that says what to do. An expectation never acts."""

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import fits
from verotui.language.grammar.verbs import GRAMMAR_VERBS, VERBS
from verotui.language.tokens import Tokens

# Verbs in a form that no order takes, and that is no noun either, as "lists" and "offers" are.
FINITE = frozenset(
    words.entries(
        "is are was were has should must shall will cannot isn't aren't shouldn't does doesn't says reads appears "
        "contains includes equals becomes remains disappears exists opens closes pops sees"
    )
)
# These are verbs once an article or a person has begun the clause: "The page shows", "I see".
AFTER_A_SUBJECT = frozenset(words.entries("shows displays lists states matches see get gets"))
# After one of these, a verb belongs to a name or a condition: "the row where the status is Paid".
SUBORDINATING = frozenset(words.entries("that which who what where whose when if unless until how why whether and so"))
# The other verbs of the grammar begin names as often: "Sign in link", "Order total".
ORDERS = GRAMMAR_VERBS - {"log", "login", "sign", "order"}
BEFORE_A_VALUE = frozenset(words.entries("as with for by"))
JOINTS = (":", "=", "->", "→", "-", "–")
SHOWN = "shown|displayed|visible|listed"


def is_expectation(tokens: Tokens) -> bool:
    """Not for "Check Billing is the same as shipping", which may be a checkbox: there the page decides."""
    first = tokens[0].word
    cut = next((place for place, token in enumerate(tokens) if token.word in JOINTS), len(tokens))
    if first == "see":
        return True
    if first in ORDERS and (first not in words.VERIFY_OR_ACT or cut == len(tokens)):
        # Only where the verb is the subject, or a part of it: "Type should be Premium", "Enter key should submit".
        is_a_thing = len(tokens) > 2 and tokens[1].text in ("key", "order", "count", *words.KIND_WORDS)
        return _verb_place(tokens) == 1 + is_a_thing and not fits("{verb} {value} in|into {field}", tokens)
    # What follows an order's preposition is its value: "Filter by Tom is away".
    end = next((place for place in range(2, cut) if first in VERBS and tokens[place].word in BEFORE_A_VALUE), cut)
    if _verb_place(tokens[:end]) or (first in VERBS and _has_an_object(tokens)):
        return True
    ends_in_a_state = fits(f"{{thing}} {SHOWN}", tokens[:cut]) and cut < len(tokens) and tokens[cut - 1].text.islower()
    return (first not in VERBS or cut < len(tokens)) and (ends_in_a_state or plainly_expects(tokens))


def plainly_expects(tokens: Tokens) -> bool:
    """Nobody would give such words as a value, unless in quotes."""
    return fits("{thing} should|must not? be|show|contain|appear|say {rest}?", tokens) or fits(
        f"{{thing}} is|are not? {SHOWN}", tokens
    )


def _has_an_object(tokens: Tokens) -> bool:
    """A word in -s that has an object is a verb, and so the word before it is none: "Search returns 3 results"."""
    if len(tokens) < 4 or not (tokens[1].text.islower() and tokens[1].text.endswith("s")):
        return False
    is_counted = tokens[2].word.isdecimal() and tokens[3].text.islower() and tokens[3].text.endswith("s")
    has_an_article = tokens[2].text in ("the", "a", "an", "no")
    return tokens[1].word not in ("as", *words.DETERMINERS) and (is_counted or has_an_article)


def _verb_place(tokens: Tokens) -> int:
    """Where the clause's own verb stands, or 0 if it has none."""
    has_a_subject = bool(tokens) and tokens[0].word in (*words.DETERMINERS, *words.PEOPLE, "it")
    for place, token in enumerate(tokens):
        if token.word in SUBORDINATING:
            break
        if token.text in FINITE or (has_a_subject and token.text in AFTER_A_SUBJECT):
            return max(place, 1)
    return 0
