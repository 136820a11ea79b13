"""Takes apart the words that name an element: "the second red Delete button in the row for Bob"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import cast

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import Wordings, fits, match, wording_of
from verotui.language.grammar.verbs import VERBS
from verotui.language.tokens import Token, Tokens, said, spell, unquoted
from verotui.model.descriptions import Description, Link, Phrase, Relation
from verotui.model.selectors import By, Selector
from verotui.model.verbs import LABEL_VERBS

KINDS = Wordings(words.KIND_WORDS)
LINKS = Wordings(words.LINK_WORDS)
NAMING = Wordings(words.NAMING)
# Words that only say that the element is there, which finding it proves.
IDLE_ENDINGS = (
    "again|below|above|shown|displayed|that_appears|that_opens|that_is_shown|itself|instead|now|once_more|too|"
    "straight_away|right_away|immediately"
)
BY_WHOM = "placed|made|written|created|posted|sent|submitted|owned|added"
TONE = "error|warning|success|confirmation|validation|validation_error|inline_error|info|hint"
PLACE_ENDING = (
    "{rest} at|on|in the? place=top|bottom|left|right side=left|right? side|corner|hand_side|hand_corner? "
    "of_the_page|of_the_screen?"
)
# "Row 3" is a position; "tab 3" and "option 3" are more often names, and are tried as both.
NUMBERED_KINDS = frozenset({"row", "item", "column", "tab", "option", "field", "box", "checkbox", "radio"})


@lru_cache(maxsize=4096)
def phrase(tokens: Tokens) -> Phrase:
    return Phrase(spell(tokens), tuple(dict.fromkeys(_descriptions(tokens))))


def verb_phrase(tokens: Tokens) -> Phrase:
    """For a step whose verb is the label: "Place the order", "Delete order 12", "Add Blue Mug to the basket"."""
    verb = tokens[0].word
    tokens = (tokens[0]._replace(text=verb), *tokens[1:])
    options = list(phrase(tokens).options)
    for cut in range(1, len(tokens)):
        label, rest = unquoted(tokens[:cut]), tokens[cut:]
        if wording_of(rest) in words.PRONOUNS:
            options.append(Description(label))
        options.append(Description(label, relations=(Relation("for", phrase(rest)),)))
        if len(rest) > 2 and rest[0].word == "the":  # "Edit the Welcome note", where the button says "Edit note".
            options.append(Description(f"{label} {rest[-1].text}", relations=(Relation("for", phrase(rest[1:-1])),)))
        for end in range(cut + 1, len(tokens) - 1):
            if tokens[end].word in ("to", "from", "as"):
                relation = Relation("for", phrase(tokens[cut:end]))
                options.append(Description(f"{label} {unquoted(tokens[end:])}", relations=(relation,)))
                if tokens[end].word == "as":  # "Export CSV".
                    options.append(Description(f"{label} {unquoted(tokens[end + 1 :])}", relations=(relation,)))
    # The verb is never taken for a kind or a place: "Tag Bob" does not click the tag "Bob".
    named = (option for option in options if option.name and option.name.startswith(verb))
    return Phrase(spell(tokens), tuple(replace(option, verb=verb) for option in named))


def ordinal_of(word: str) -> int | None:
    if word in words.ORDINALS:
        return words.ORDINALS.index(word)
    if numbered := re.fullmatch(r"([1-9]\d{0,5})(?:st|nd|rd|th)", word):
        return int(numbered[1]) - 1
    return {"last": -1, "final": -1, "penultimate": -2, "second-to-last": -2}.get(word)


def _descriptions(tokens: Tokens) -> Iterator[Description]:
    if given := _given_selector(tokens):
        yield Description(selector=given)
        return
    yield from _heads(tokens)
    for bound in match(f"{{rest}} {IDLE_ENDINGS}", tokens):
        yield from phrase(bound["rest"]).options
    for pattern in ("the? number|amount of {rest}", "{rest} field's|box's|field|dropdown|input value|text"):
        yield from (
            option
            for bound in match(pattern, tokens)
            for option in phrase((*bound["rest"], *said("field"))).options
            if option.kind == "field" and wording_of(bound["rest"]) not in words.DETERMINERS
        )
    for bound in match("the? {noun} number|no|id {number}", tokens):
        # "Order number 7" is order 7, but "the row with id 7" names a column.
        if len(bound["noun"]) == 1 and bound["number"][0].text.isdecimal():
            yield from phrase((*bound["noun"], *bound["number"])).options
    for bound in match(PLACE_ENDING, tokens):
        place = wording_of((*bound["place"], *bound.get("side", ())))
        yield from (replace(option, place=place) for option in phrase(bound["rest"]).options)
    for cut in range(1, len(tokens) - 1):
        for end in LINKS.ends(tokens, cut):
            # "The log in link" is not a log that is in a link.
            if end < len(tokens) and wording_of(tokens[cut:]) not in ("in link", "in button"):
                link = cast(Link, words.LINK_WORDS[wording_of(tokens[cut:end])])
                relation = Relation(link, phrase(_without_copula(tokens[end:], tokens[cut].word)))
                # "The order placed by Cy" is Cy's order.
                is_passive = cut > 1 and tokens[cut].word == "by" and fits(BY_WHOM, tokens[cut - 1 : cut])
                for head in (*_heads(tokens[:cut]), *(_heads(tokens[: cut - 1]) if is_passive else ())):
                    yield replace(head, relations=(relation,))
                    if fits("at the top|bottom of", tokens[cut:end]):
                        yield replace(head, relations=(relation,), place=tokens[cut + 2].word)
    for bound in match("{rest} labelled|labeled|called|named {name}", tokens):
        for option in phrase(bound["rest"]).options:  # "The button in the dialog labelled OK".
            yield from [_named(option, bound["name"])] if option.relations and not option.name else ()
    for bound in match("{rest} between {one} and {other}", tokens):
        yield from (
            phrase(bound["rest"]).within("right", phrase(bound["one"])).within("left", phrase(bound["other"])).options
        )
    for cut, token in enumerate(tokens[:-1]):
        if token.word.endswith("'s") and token.word != "it's":
            owner = (*tokens[:cut], token._replace(word=token.word[:-2], text=token.text[:-2], raw=token.raw[:-2]))
            yield from phrase(tokens[cut + 1 :]).within("for", phrase(owner)).options
            if spell(owner) in ("the user", "the customer", "the person"):  # Whom a form is about goes unsaid.
                yield from (replace(one, kind="field") for one in phrase(tokens[cut + 1 :]).options if not one.kind)


def _without_copula(tokens: Tokens, link: str) -> Tokens:
    """ "Where the status is Paid" names the same row as "with the status Paid"."""
    return (
        tuple(token for token in tokens if token.word not in ("is", "=")) or tokens
        if link in ("where", "whose")
        else tokens
    )


def _given_selector(tokens: Tokens) -> Selector | None:
    if fits("$THE|element|the_element {rest}", tokens):
        return _given_selector(tokens[1:])
    written = tokens[0].text if len(tokens) == 1 else spell(tokens)
    engine, equals, body = written.partition("=")
    if not equals or not body or engine.lower() not in ("css", "xpath"):
        return None
    if any(token.word in words.LINK_WORDS or token.word in ("is", "has", "to", "should") for token in tokens[1:]):
        return None
    body = body[1:-1] if len(body) > 2 and body[0] == body[-1] and body[0] in "\"'" else body
    if engine.lower() == "css":
        return Selector(By.CSS, body)
    return Selector(By.XPATH, body if body.startswith(("//", "(//")) else f"xpath={body}")


def _heads(tokens: Tokens) -> Iterator[Description]:
    """Each prefix and suffix may be part of the name instead, so every choice is given."""
    if wording_of(tokens) in words.PRONOUNS:
        yield Description(pronoun=True)
        return
    if given := _given_selector(tokens):
        yield Description(selector=given)
        return
    if len(tokens) > 1 and tokens[0].word in words.DETERMINERS:
        if tokens[0].text[0].isupper() and len(tokens) > 2:
            yield _named(Description(), tokens)
        tokens = tokens[1:]
    for described, rest in _prefixes(Description(), tokens):
        # In "the black tea row" the colour is part of the name.
        yield from (
            option for option in _nouns(described, rest) if option.kind not in ("row", "item") or not option.colour
        )


def _prefixes(so_far: Description, tokens: Tokens) -> Iterator[tuple[Description, Tokens]]:
    yield so_far, tokens
    if not tokens or wording_of(tokens[:2]) in words.COMPOUNDS:
        return
    word, rest = tokens[0].word, tokens[1:]
    if word in words.PLACES and rest and rest[0].word in ("arrow", "chevron"):
        return  # It says which way the arrow points.
    is_an_end = word in ("top", "bottom") and wording_of(rest) in ("row", "item", "entry", "result", "one")
    ordinal = -(word == "bottom") if is_an_end else ordinal_of(word)
    if so_far.ordinal is None and ordinal is not None:
        if not rest and word[0].isdigit():  # "The 21st" is a day of the month.
            yield so_far, (tokens[0]._replace(text=str(ordinal + 1)),)
        elif rest:
            for bound in match("to|from? last {rest}", rest):
                yield from _prefixes(replace(so_far, ordinal=-1 - ordinal), bound["rest"])
            yield from _prefixes(replace(so_far, ordinal=ordinal), rest)
    elif rest and not so_far.colour and word in words.COLOURS and not tokens[0].text.istitle():
        yield from _prefixes(replace(so_far, colour=word), rest)
    elif (
        rest
        and " " not in so_far.place
        and (place := " ".join(words.PLACES.get(one, "?") for one in word.split("-")))
        and "?" not in place
    ):
        yield from _prefixes(replace(so_far, place=f"{so_far.place} {place}".strip()), rest)
    elif rest and word in ("little", "small", "big", "large"):
        yield from _prefixes(so_far, rest)


def _nouns(so_far: Description, tokens: Tokens) -> Iterator[Description]:
    if not tokens:
        return
    yield _named(so_far, tokens)
    # The quotation is what the message says. Its tone is only how the tester thinks of it.
    for pattern in (
        f"{TONE} message|text|box|notice? :|titled? {{said}}",
        f"{{said}} {TONE} message|toast|alert|banner|notification?",
    ):
        for bound in match(pattern, tokens):
            if len(bound["said"]) == 1 and bound["said"][0].quoted:
                yield _named(replace(so_far, kind="message"), bound["said"])
    for bound in match("colour=green|red success|error? message|banner|toast|alert|notification", tokens):
        yield replace(so_far, name="success" if bound["colour"][0].word == "green" else "error", kind="message")
    for bound in match("tone=error|warning|success|validation text", tokens):
        yield _named(replace(so_far, kind="message"), bound["tone"])
    for bound in match("link to the? {name} page?", tokens):
        yield _named(replace(so_far, kind="link"), bound["name"])
    yield from _without_its_noun(so_far, tokens)
    for start in range(len(tokens)):
        for end in KINDS.ends(tokens, start):
            described = replace(so_far, kind=words.KIND_WORDS[wording_of(tokens[start:end])])
            before, after = tokens[:start], NAMING.skip(tokens[end:])
            if len(after) > 1 and after[0].word == ":":
                after = after[1:]
            if described.kind in ("row", "item") and len(before) == 1 and before[0].text in ("first", "last"):
                continue  # It is no row that says "First".
            if not before or not after:
                yield _named(described, before or after)
            elif len(after) == 1 and after[0].quoted and described.kind in ("message", "text", "dialog", "banner"):
                yield _named(described, (*before, *after))
            number = re.fullmatch(r"(?:number |no |#)?([1-9]\d*)", wording_of(after))
            if not before and number and described.kind in NUMBERED_KINDS and so_far.ordinal is None:
                yield replace(described, ordinal=int(number[1]) - 1)
            # "The gear menu button", "the Save button label": the first of two kinds is part of the name.
            if before and not after and described.kind in ("button", "link", "field", "box", "icon"):
                yield from (
                    inner for inner in _nouns(so_far, before) if inner.kind in ("icon", "select", "menu", "tab")
                )


def _without_its_noun(so_far: Description, tokens: Tokens) -> Iterator[Description]:
    """A page shows the name of a thing, and seldom what it is: the ticket "Leak", the reports folder."""
    name = NAMING.skip(tokens[1:])
    if name and is_common_noun(tokens[0]) and ((len(name) == 1 and name[0].quoted) or len(name) < len(tokens) - 1):
        yield _named(so_far, name)
    elif name and tokens[0].text in words.THINGS and not (name[0].text.isalpha() and name[0].text.islower()):
        yield _named(replace(so_far, kind="item"), name)
    is_an_order = tokens[0].word in (*VERBS, *LABEL_VERBS, "new", "all", "next", "previous")
    # Not any word after a quotation: 'the "Report" pencil' and '"Add" twice' say more than the name does.
    nouns = words.LISTED_THINGS if len(tokens) == 2 and tokens[0].quoted else words.THINGS
    if name and tokens[-1].text in nouns and not is_an_order:
        yield _named(replace(so_far, kind="item"), tokens[:-1])


def is_grammar(word: str) -> bool:
    """Whether the word has a meaning of its own in a phrase: a kind, a relation, a state, a colour or a position."""
    tables = (words.KIND_WORDS, words.LINK_WORDS, words.STATE_WORDS, words.COLOURS, words.DETERMINERS, ("no", "not"))
    return any(word in table for table in tables) or ordinal_of(word) is not None


def is_common_noun(token: Token) -> bool:
    """A word for what a quotation is, which the page need not show. A kind of control or a verb says more."""
    is_verb = token.word in VERBS and token.word not in words.ALSO_NOUNS
    return token.word.isalpha() and token.text.islower() and not (is_grammar(token.word) or is_verb)


def _named(so_far: Description, tokens: Tokens) -> Description:
    return replace(so_far, name=unquoted(tokens), quoted=len(tokens) == 1 and tokens[0].quoted)
