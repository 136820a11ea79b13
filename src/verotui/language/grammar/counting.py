"""Expectations about several things: how many there are, and what each one shows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import fits, match, wording_of
from verotui.language.grammar.phrases import phrase
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD, Sense
from verotui.language.grammar.values import number_of, split_list, text_of
from verotui.language.tokens import Token, Tokens, said, spell, unquoted
from verotui.model import intents as do
from verotui.model.descriptions import Phrase
from verotui.model.statements import Comparison

TICKED = "selected|checked|ticked"
QUANTITY_ENDING = "listed|shown|displayed|visible|present|left|remaining|found|returned"


def of_every_one(tokens: Tokens) -> Iterator[Sense]:
    things, has = (
        "every|each|all of? the? {things} listed|shown|displayed? should?",
        "has|have|show|shows|contain|contains|include|includes",
    )
    for pattern in (
        f"{things} {has} {{value}} as|in $THE? {{column}} column?",
        f"{things} {has} $THE? {{column}} of|:? {{value}}",
        f"{things} {has} a|an {{value}} control=button|link",
        f"{things} is|are|be a|an? {{name}}",
        f"{things} {has}|mention|mentions {{value}}",
        f"$THE? {{column}} column should? only {has} {{value}}",
        f"$THE? {{column}} column should? {has} only {{value}}",
    ):
        for bound in match(pattern, tokens):
            if "name" in bound:  # "All orders are Paid", and not "All orders are listed".
                if bound["name"][0].text.islower() or number_of(bound["things"][:1]):
                    continue
                bound = {**bound, "value": bound["name"]}
            members = tuple(map(singular, bound.get("things", ())))
            if (text := text_of(bound["value"])) and not any(token.word == "not" for token in members):
                column = Phrase.named(unquoted(bound["column"]), "column") if "column" in bound else None
                every = do.AllHold(column or _as_items(members), expected=text, pressable="control" in bound)
                yield Sense(every, 0.0 if column else SLIGHTLY_ODD)


def of_the_only_ones(tokens: Tokens) -> Iterator[Sense]:
    """ "Only Ann and Bob are listed" says how many there are, and then what they are."""
    for pattern in (
        f"only {{names}} should? is|are|be {QUANTITY_ENDING}",
        "only {names} should? remain|remains|appear|appears",
        "the list|table|results should? only shows|show|contains|contain|lists|list|has|have {names}",
        "the list|table|results should? shows|show|contains|contain|lists|list|has|have only {names}",
        f"{{names}} is|are|should_be the only item|items|row|rows|result|results|one|ones {QUANTITY_ENDING}?",
    ):
        for bound in match(pattern, tokens):
            names = split_list(bound["names"])
            # "Only active users" and "only Paid orders" describe the items, and do not name them.
            is_described = any(name[-1].text.islower() and name[-1].text.endswith("s") for name in names)
            if names and not is_described and all(name[0].quoted or name[0].text[0].isupper() for name in names):
                then = tuple((*said("a", "row", "with"), *name, *said("is", "visible")) for name in names)
                for sense in counts(said(str(len(names)), "items"), False, None):
                    yield sense._replace(then=then)


def _as_items(things: Tokens) -> Phrase:
    """ "Every order" is each row, though a column be called Order."""
    named = phrase(things)
    return replace(named, options=tuple(replace(option, kind=option.kind or "item") for option in named.options))


def listed(things: Tokens) -> list[Tokens]:
    """In "the columns Name and City", each is a column."""
    for pattern in ("the? following? {kind} :? {names}", "the? {names} {kind}"):
        for bound in match(pattern, things):
            kind, names = bound["kind"], split_list(bound["names"])
            if len(kind) == 1 and singular(kind[0]) != kind[0] and len(names) > 1 and bound["names"][0].word != ":":
                return [(*name, *said(singular(kind[0]).word)) for name in names]
    return split_list(things)


def counts(thing: Tokens, negated: bool, scope: Phrase | None) -> Iterator[Sense]:
    for bound in match("only|just? a single {things}", thing):
        thing = (*said("one"), *bound["things"])
    for bound in match(
        f"comparison=$COMPARISON|a_total_of|all? {{number}} {{things}} {QUANTITY_ENDING}|{TICKED}?", thing
    ):
        number = number_of(bound["number"])
        if number is None or bound["things"][0].word == "of" or fits(f"{{things}} {TICKED}", bound["things"]):
            continue
        things = bound["things"]
        head = next((place for place, token in enumerate(things) if token.word in words.LINK_WORDS), len(things))
        things = (*map(singular, things[:head]), *things[head:])
        target = phrase(things).within("in", scope) if scope else phrase(things)
        comparison = cast(Comparison, words.COMPARISON_WORDS.get(wording_of(bound.get("comparison", ())), "="))
        target = replace(target, text=spell(bound["things"]))
        ticked = fits(TICKED, thing[-1:])
        yield Sense(do.Counts(target, comparison=comparison, number=number, ticked=ticked, negated=negated))
        if not ticked and not scope and len(bound["things"]) > 1:  # The page may state the figure, and list nothing.
            yield Sense(
                do.Compares(phrase(bound["things"]), comparison=comparison, number=number, negated=negated), ODD
            )


def singular(token: Token) -> Token:
    for ending, stem in (("ies", "y"), ("es", ""), ("s", "")):
        if token.word.endswith(ending) and (word := token.word.removesuffix(ending) + stem) in words.KIND_WORDS:
            return token._replace(word=word)
    return token
