"""Idioms, each with the plainer wording that it means. A semicolon separates two steps, and a bar two meanings.

Each is documented, does better on the tuning split than the tagger, or has words that would otherwise be taken for a
value. A meaning may leave out `{things}`, unless those words say which ones.
"""

from collections.abc import Iterator

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import Bindings, match, wording_of
from verotui.language.tokens import Tokens, said

ORDERS = {
    "try to? {deed}": "{deed}",
    "$TYPE the value|text of|from {source} in|into {target}": (
        "remember {source} as copied ; type the remembered copied into {target}"
    ),
    "$TYPE a|an|the|some? $QUALITY? {target} ,? such_as|like|e.g.|for_example {value}": "type {value} into {target}",
    "copy the? text|value|contents in|from|of {target}": "remember {target} as copied",
    "take {value} out_of|off {target}": "remove {value} from {target}",
    "head|go|navigate|move|continue|carry over|across|on to {target}": "go to {target}",
    "$GO|$CLICK on? to? the? way=next|previous|first|last page of {things}": "go to the {way} page",
}
# Verbs that give a fact about a thing, with what pages call that fact.
FACTS = {
    "costs|cost|is_priced_at": "price cost amount total",
    "lives_in|live_in|is_from|comes_from|is_based_in|is_located_in": "city country location address office",
}
ITS_FACT = "the {name} of {thing} is {value}"
CLAIMS = {
    **{
        f"{{thing}} should? {verbs} {{value}}": " | ".join(ITS_FACT.replace("{name}", name) for name in names.split())
        for verbs, names in FACTS.items()
    },
    "{thing} should? has|have a|an|the {name} of? {value}": ITS_FACT,
    "{thing} should? has|have name=status|state|type|role|priority|price|total|quantity {value}": ITS_FACT,
    "{count} {things} have|has the {name} {value}": "there are {count} {things} with {name} {value}",
    "{value} is|should_be the selected|chosen|default {thing}": "{thing} is {value}",
    "{thing} count|counter is|should_be|shows|reads {value}": "{thing} shows {value}",
    "{value} is|should no=not? be? entered|prefilled|pre-filled|shown|displayed? in {thing} kind=field|box|input": (
        "{thing} {kind} does {no} contain {value}"
    ),
    "{value} is|should no=not|no_longer? be? an_option|one_of_the_options|offered|available in|for {field}": (
        "{field} does {no} contain {value}"
    ),
    "{value} is|should not be? listed? first|on_top|at_the_top": "the first item does not contain {value}",
    "{thing} is|should_be optional": "{thing} is not required",
    "{thing} cannot|can_not be selected|chosen|checked|ticked": "{thing} is disabled",
    "{thing} should? defaults|default to {value}": "{thing} is {value}",
    "i_am|the_user_is|i_should_be logged|signed in as {name}": (
        "logged in as {name} is visible | signed in as {name} is visible"
        " | {name} is visible in the navigation ; the log in link is not visible"
        " | {name} is visible in the header ; the log in link is not visible"
    ),
    "{value} is|should_be|comes|should_come listed|shown? first|on_top|at_the_top": "the first item shows {value}",
    "{one} comes|come|should_come link=before|after {two}": "{one} is {link} {two}",
    "the? {name} page|screen should? is|be displayed|shown|open|opened|loaded": "i am on the {name} page",
}


def plainer(tokens: Tokens, idioms: dict[str, str]) -> Iterator[list[Tokens]]:
    """Each way in which the words are an idiom, as the clauses that it stands for."""
    for pattern, meanings in idioms.items():
        for bound in filter(_can_be_copied, match(pattern, tokens)):
            for meaning in meanings.split(" | "):
                clauses = [_filled(clause, bound) for clause in meaning.split(" ; ")]
                if wording_of(clauses[0]) != wording_of(tokens) and not _loses_which(meaning, bound):
                    yield clauses


def _can_be_copied(bound: Bindings) -> bool:
    """ "The value of Total" names something to copy. "The text of the page" only describes what to write."""
    source = bound.get("source")
    is_prose = source and all(token.text.islower() and not token.quoted for token in source)
    return not (source and is_prose) or words.KIND_WORDS.get(source[-1].word) in ("field", "box", "cell", "heading")


def _loses_which(meaning: str, bound: Bindings) -> bool:
    """ "The next page of orders" may lose the orders, but not "the 2024 orders" or "the orders of Bob"."""
    lost = () if "{things}" in meaning else bound.get("things", ())
    return any(not token.word.isalpha() or token.word in words.LINK_WORDS for token in lost)


def _filled(clause: str, bound: Bindings) -> Tokens:
    parts = (bound.get(word[1:-1], ()) if word[0] == "{" else said(word) for word in clause.split())
    return tuple(token._replace(spaced=token.spaced or not place) for part in parts for place, token in enumerate(part))
