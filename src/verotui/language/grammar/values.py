"""Reads the words that give a value: a quotation, plain words, a list, or something remembered."""

import re

from verotui.language.dates import names_a_day
from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import fits, match, wording_of
from verotui.language.grammar.verbs import GRAMMAR_VERBS, base_form
from verotui.language.tokens import Tokens, spell, unquoted
from verotui.model.descriptions import Text

VALUE_NOUNS = (
    "text|value|number|word|words|string|phrase|option|file|files|term|keyword|date|message|item|tag|tags|password"
)
RECALLED = "$THE? remembered|stored|saved|noted|copied|captured|memorised|memorized value|text? {name}?"
RECALLED_AFTER = "$THE {name} i|you|we? remembered|stored|saved|noted|copied|captured earlier|before?"
# These describe a value. Typing them as they stand would pass for the wrong reason.
DESCRIBED = "a|an|some|any|the|my|your|his|her|their? valid|invalid|unique|correct|incorrect|wrong|existing {rest}"
VAGUE = "a|an|the|some|any|my|your|his|her|its|our|their|today's|something|anything|whatever|same|another {rest}?"
QUALITIES = (*words.CLASSES["QUALITY"], "required", "desired")
BY_CHANCE = frozenset(words.entries("random randomly arbitrary made-up"))


def text_of(tokens: Tokens) -> Text | None:
    """None for words that cannot be taken as they stand."""
    span = (tokens[0].start, tokens[-1].end)
    if len(tokens) == 1 and tokens[0].quoted:
        return Text(tokens[0].text, True, span)
    if is_by_chance(tokens):
        return None
    if tokens[0].text[:1].islower():
        is_an_outcome = len(tokens) == 1 or tokens[1].word == "successfully"  # "The draft is saved".
        for bound in () if is_an_outcome else (*match(RECALLED, tokens), *match(RECALLED_AFTER, tokens)):
            return Text(spell(tokens), span=span, recalled=unquoted(bound.get("name", ())))
        if (
            fits(DESCRIBED, tokens)
            or fits("only|just? spaces|whitespace|special_characters only?", tokens)
            or fits("the_value|the_text? of {rest}", tokens)
        ):
            return None
    for bound in match(f"$THE? {VALUE_NOUNS} :? {{value}}", tokens):
        if bound["value"][0].quoted:
            return text_of(bound["value"])
    items = _items(tokens)
    mixed = any(token.quoted for token in tokens) and not tokens[0].raw.startswith(("{", "["))
    if mixed and not items:
        return None
    return Text(spell(tokens), span=span, items=items)


def bare_value(tokens: Tokens) -> Tokens:
    """Without the words that only lead up to it: "the name Smith", "a long one, e.g. Smith"."""
    for bound in match("{what} e.g. {value}", tokens):
        return bound["value"]
    for bound in match("the word|words|term|search_term|keyword {value}", tokens):
        return bound["value"] if tokens[1].text.islower() else tokens
    for bound in match("just|only|the_name|the_title|the_code {value}", tokens):
        if tokens[-len(bound["value"]) - 1].text.islower() and not bound["value"][0].text.islower():
            return bound["value"]
    return tokens


def is_vague(tokens: Tokens) -> bool:
    """ "Enter a name" and "type your email" say what to type without giving it."""
    if any(token.quoted for token in tokens) or wording_of(tokens) in ("a", "today's date", "the day after tomorrow"):
        return False
    for bound in match("$COMPARISON? {count} {sort}? characters|chars|digits|letters|words|spaces long?", tokens):
        if number_of(bound["count"]):
            return True
    if not (tokens[0].text.islower() and fits(VAGUE, tokens)) or "{{" in spell(tokens) or names_a_day(spell(tokens)):
        return False
    is_recalled = fits(RECALLED, tokens) or fits(RECALLED_AFTER, tokens)
    # "the Lord of the Rings" is a name, and "the name of Bob" is not.
    is_a_name = len(tokens) > 1 and tokens[1].text.istitle() and not tokens[-1].text.islower()
    is_a_code = fits("the {kind} from|for|of {seed}", tokens) and re.fullmatch(r"[A-Z2-7]{16,}=*", tokens[-1].text)
    return not (is_recalled or is_a_name or is_a_code)


def is_by_chance(tokens: Tokens) -> bool:
    """With a capital, "Random House" is a name."""
    return any(token.text in BY_CHANCE and not token.quoted for token in tokens)


def only_names_its_field(value: Tokens, target: Tokens) -> bool:
    """ "Enter username in the Username field" and "Enter text in Note" give no value."""
    called = {token.word or token.text.lower() for token in target} | {"text", "value", "data", "details"}
    is_plain = all(token.text.islower() and not token.quoted for token in value)
    return is_plain and value[-1].word in called and all(token.word in (*called, *QUALITIES) for token in value)


def split_list(tokens: Tokens) -> list[Tokens]:
    parts: list[Tokens] = [()]
    for token in tokens[1:] if tokens[0].word == "both" else tokens:
        if token.word in (",", "and", "&"):
            parts.append(())
        else:
            parts[-1] += (token,)
    return [part for part in parts if part]


def split_names(tokens: Tokens) -> list[Tokens]:
    """In "Gift wrap and click Save" the second part is a further step, not a second name."""
    parts = split_list(tokens)
    acts = any(
        len(part) > 1
        and part[0].text.islower()
        and (part[0].word == "then" or base_form(part[0].word) in GRAMMAR_VERBS)
        for part in parts[1:]
    )
    if acts or not parts:
        return [tokens]
    # In "the Name and City fields", each is one field.
    if len(parts) > 1 and len(parts[-1]) > 1 and parts[-1][-1].text in ("fields", "boxes", "checkboxes", "buttons"):
        parts[-1] = parts[-1][:-1]
    return parts


def _items(tokens: Tokens) -> tuple[Text, ...]:
    parts = split_names(tokens)
    items = [text_of(part) for part in parts] if len(parts) > 1 else []
    return tuple(item for item in items if item) if all(items) else ()


def is_amount_in_words(value: Text) -> bool:
    """ "Six hundred" and "the maximum" mean a number, unless they are quoted."""
    return (
        not value.quoted
        and "{{" not in value.text
        and not words.AMOUNTS.isdisjoint(re.split(r"[ -]", value.text.lower()))
    )


def number_of(tokens: Tokens) -> Text | None:
    """A count, in digits or words."""
    if len(tokens) != 1:
        return None
    word = tokens[0].word or tokens[0].text
    if word in words.CARDINALS:
        return Text(str(words.CARDINALS.index(word)))
    return Text(tokens[0].text) if word.replace(",", "").isdecimal() or word.startswith("{{") else None
