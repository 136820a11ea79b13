"""Remarks at the end of an order that ask for nothing: why it is done, how, or what is left undone."""

from collections.abc import Iterator

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import fits, match
from verotui.language.grammar.verbs import VERBS, base_form
from verotui.language.tokens import Tokens, spell, tokenise

# Nobody would type these as the end of a value, unless in quotes.
COURTESIES = (
    ",? instead|please|pls|thanks|thank_you|for_now|for_the_moment|for_the_time_being|this_time|to_begin_with",
    ",? if_possible|if_you_can|if_you_would|as_usual|as_before|for_example|for_instance",
)
ASIDES = (
    *COURTESIES,
    "for_this|for_the|as_a test|scenario|run",
    ",? so_that|in_order_to|because {reason}",
    "to check|verify|test|trigger|see|filter|narrow|make_sure the|that|if|whether|it {reason}",
    f"for this|that {'|'.join(words.ROLES + words.THINGS)}",
    ",? if it_is? not already $STATE?",
    ",? unless it_is? already $STATE?",
    ", keeping|leaving the|everything|all {rest}",
)
# After a name or a number: "Try again" is a value, and "Smith again" is Smith.
MANNERS = "again|too|as_well|slowly|quickly|carefully|manually|now|first|for_me|right_away|right_now|immediately"


def without_aside(tokens: Tokens) -> Iterator[Tokens]:
    for cut in range(2, len(tokens)):
        order, aside = tokens[:cut], tokens[cut:]
        if aside[0].text != aside[0].word or order[-1].word == ",":
            continue
        follows_a_name = not order[-1].text.islower() and order[-1].word not in (*VERBS, "me")
        if (
            any(fits(pattern, aside) for pattern in ASIDES)
            or (follows_a_name and fits(f",? {MANNERS}", aside))
            or _is_a_courtesy(spell(aside))
            or any(_is_a_deed(bound["deed"]) for bound in match(",? without {deed}", aside))
        ):
            yield order
        elif follows_a_name:
            # It may stand between the value and its field: "Type Ada for now into Name".
            for bound in match("{remark} ,? link=in|into {field}", aside):
                if any(fits(pattern, bound["remark"]) for pattern in (*COURTESIES, MANNERS)):
                    yield (*order, *bound["link"], *bound["field"])


def without_brackets(tokens: Tokens) -> Iterator[Tokens]:
    """A remark that names something, as "(Bob's row)" does, may say which element is meant, and stays."""
    for cut in range(2, len(tokens)):
        remark = spell(tokens[cut:])
        is_idle = remark.startswith("(not ") or (remark.islower() and not any(map(str.isdigit, remark)))
        tells_which = any(token.word.strip("()") in (*words.ORDINALS, "last", "row") for token in tokens[cut:])
        if remark[:1] == "(" and remark[-1] == ")" and is_idle and not tells_which and not remark.startswith("(if "):
            yield tokens[:cut]


def _is_a_courtesy(remark: str) -> bool:
    """In brackets: "(for now)"."""
    inner = tokenise(remark[1:-1]) if remark[0] + remark[-1] == "()" else ()
    return any(fits(pattern, inner) for pattern in COURTESIES)


def _is_a_deed(tokens: Tokens) -> bool:
    return tokens[0].text.endswith("ing") and base_form(tokens[0].word) is not None
