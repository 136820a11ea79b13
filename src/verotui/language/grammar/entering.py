"""The grammar of giving a control a value: typing, setting, uploading, and the forms that most sites share."""

from collections.abc import Iterator
from typing import Literal

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import Bindings, fits, match, wording_of
from verotui.language.grammar.phrases import is_common_noun, phrase, verb_phrase
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD, Grammar, Sense
from verotui.language.grammar.values import (
    bare_value,
    is_vague,
    number_of,
    only_names_its_field,
    split_list,
    split_names,
    text_of,
)
from verotui.language.tokens import Tokens, said, spell, unquoted
from verotui.model import intents as do
from verotui.model.descriptions import Description, Phrase, Text
from verotui.model.verbs import LABEL_VERBS

GRAMMAR = Grammar()
rule = GRAMMAR.rule

Manner = Literal["type", "set", "choose", "add", "remove", "append", "search"]
PREPOSITIONS = frozenset(words.entries("in into inside on onto to for as at under with from using"))
NAME_ENDINGS = frozenset(words.entries("address number name code id date details text value here again"))
USER_FIELD = Phrase("the user name", tuple(map(Description, words.entries("username email login user account"))))
SEARCH_FIELD = Phrase("the search box", (Description("search", kind="field"), Description("filter", kind="field")))
A_CLAIM = "results|result|box|field|bar is|are|should|show|shows|contain|contains|include|includes|has {rest}"


def has_preposition(tokens: Tokens) -> bool:
    return any(token.word in PREPOSITIONS for token in tokens)


def sets(target: Tokens | None, value: Tokens, manner: Manner, cost: float = 0.0) -> Iterator[Sense]:
    if manner != "choose":
        value = bare_value(value)
    if target and manner == "set" and spell(value) in ("blank", "empty", "nothing"):
        yield Sense(do.Empty(phrase(target)), cost)
        return
    if manner == "type" and spell(value) in ("it", "that"):  # Unquoted, these stand for what was copied.
        value = said("the", "remembered", "value")
    text = text_of(value)
    if text is None or (is_vague(value) and manner != "choose") or (target and target[0].word == "both"):
        return
    if target and manner == "type" and only_names_its_field(value, target):
        return
    if value[0].text == "the" or (len(value) > 1 and value[-1].text in PREPOSITIONS and not value[-1].quoted):
        cost += ODD
    yield Sense(do.Set(phrase(target) if target else None, value=text, manner=manner), cost)
    if target and len(value) <= 2 and (number := number_of(value[:1])) and number.text != text.text:
        # For a field that takes only numbers. A unit must be the field's own: "three", "60 minutes".
        yield Sense(do.Set(phrase((*target, *value[1:])), value=number, manner=manner), cost + 2 * ODD)
    if target and manner in ("set", "choose", "add") and not text.recalled:
        # The target may be only the caption of some radio buttons or checkboxes.
        yield Sense(do.Pick(phrase(value).within("in", phrase(target))), cost + SLIGHTLY_ODD)
        if text.items and manner != "set":
            first, *others = split_list(value)
            then = tuple((*said("select"), *other, *said("in"), *target) for other in others)
            yield Sense(do.Pick(phrase(first).within("in", phrase(target))), cost + ODD, then)


def sets_a_field(target: Tokens, value: Tokens, manner: Manner, cost: float) -> Iterator[Sense]:
    """Where the target cannot be the caption of some options."""
    return (sense for sense in sets(target, value, manner, cost) if isinstance(sense.intent, do.Set))


def _repeats(value: Tokens, joint: Tokens) -> bool:
    """Whether "... and Price with 42" follows inside a value: that is a second field, or else it needs quotes."""
    return fits(f"{{first}} and|,|; {{field}} {wording_of(joint).replace(' ', '_')} {{second}}", value)


@rule("$TYPE {value} joint=$INTO {target}")
def _type_into(bound: Bindings) -> Iterator[Sense]:
    value, target, joint = bound["value"], bound["target"], bound["joint"]
    if fits("{value} and|, {more}?", value) and any(token.word == joint[0].word for token in value):
        return
    first, *others = split_names(target)
    others = [one[1:] if len(one) > 1 and one[0].word == joint[0].word else one for one in others]  # "... and in B"
    if others and len(values := split_names(value)) == len(others) + 1:  # Each field has its own value.
        then = tuple((*said("type"), *one, *joint, *other) for one, other in zip(values[1:], others, strict=True))
        yield from (sense._replace(then=then) for sense in sets(first, values[0], "type", -ODD))
    yield from sets(target, value, "type")
    if joint[0].word == "as" and not _repeats(target, joint):
        yield from sets(value, target, "type", SLIGHTLY_ODD)
    if others and not any(map(has_preposition, (first, *others))):
        then = tuple((*said("type"), *value, *joint, *other) for other in others)
        yield from (sense._replace(then=then) for sense in sets(first, value, "type", SLIGHTLY_ODD))


@rule("$TYPE {target} {value}")
def _type_field_then_value(bound: Bindings) -> Iterator[Sense]:
    value, target = bound["value"], bound["target"]
    for ending in match("{value} in|into the? text|form|input? fields|boxes|form", value):
        value = ending["value"]
    # "Enter my email address" names a field, and gives no value.
    is_a_name = value[-1].text in NAME_ENDINGS or (
        target[0].word in ("a", "an", "my", "your") and value[0].text.islower() and value[0].word.isalpha()
    )
    is_a_name |= value[0].text in ("term", "keyword", "word") or target[-1].text == "of"
    # In "Give it 4 stars", "it" is the thing that the form is about, and not the last field.
    is_no_field = wording_of(target) in (*words.DETERMINERS, "it")
    if is_no_field or is_a_name or any(token.text in ("in", "into") for token in target):
        return
    joined = any(token.word in (",", "and", ":", "=") for token in (*value, target[-1]))
    quoted_whole = len(value) == 1 or not any(token.quoted for token in value)
    if (
        not has_preposition((*value, target[-1]))
        and not joined
        and quoted_whole
        and value[-1].word.removesuffix("s") not in words.KIND_WORDS
    ):
        yield from sets(target, value, "type", ODD)


@rule("type|enter|input|write|paste|type_in|key_in {value}")
def _type_here(bound: Bindings) -> Iterator[Sense]:
    value = bound["value"]
    if len(value) == 1 or not (has_preposition(value) or any(token.quoted or token.word == ":" for token in value)):
        yield from sets(None, value, "type", 0.0 if len(value) == 1 else 4 * ODD)


@rule(
    "$FILL {target} joint=with|using|by {value}",
    "$FILL $THE? $CONTENT in|of|inside {target} joint=with|by {value}",
    "$TYPE $ON {target} joint=:|,|with {value}",
)
def _fill_with(bound: Bindings) -> Iterator[Sense]:
    if not _repeats(bound["value"], bound["joint"]):
        yield from sets(bound["target"], bound["value"], "type")


@rule(
    "$SET|$SLIDE|rename {target} joint=to|as|=|over_to|back_to {value}",
    "$SET $THE? $CONTENT in|of {target} joint=to {value}",
)
def _set_to(bound: Bindings) -> Iterator[Sense]:
    if not _repeats(bound["value"], bound["joint"]):
        yield from sets(bound["target"], bound["value"], "set")
    # "Set City to Bern in the Billing section", if the page has one.
    for placed in match("{value} link=in|under|on|for {scope}", bound["value"]):
        if placed["scope"][0].text == "the" and placed["scope"][-1].text in words.KIND_WORDS:
            yield from sets((*bound["target"], *placed["link"], *placed["scope"]), placed["value"], "set", -3 * ODD)


@rule("verb=increase|raise|increment|decrease|lower|reduce|decrement {target} by {amount}")
def _shift(bound: Bindings) -> Iterator[Sense]:
    if (amount := number_of(bound["amount"])) and amount.text.isdecimal():
        sign = "" if bound["verb"][0].word in ("increase", "raise", "increment") else "-"
        yield Sense(do.Set(phrase(bound["target"]), value=Text(sign + amount.text), manner="shift"))


@rule("$TYPE|$SET|$CHOOSE? {target} joint=:|=|->|→|-|– {value}")
def _field_colon_value(bound: Bindings) -> Iterator[Sense]:
    if not _repeats(bound["value"], bound["joint"]) and not any(token.word == ":" for token in bound["target"]):
        value = bound["value"]
        is_an_order = len(value) > 1 and value[0].text in ("select", "choose", "pick", "enter", "type")
        yield from sets(bound["target"], value[is_an_order:], "set", SLIGHTLY_ODD)


@rule("verb=$SET|$CHOOSE|$SLIDE {target} joint=from|between|to|as {value} to|and|until|through|- {until}")
def _range(bound: Bindings) -> Iterator[Sense]:
    value, until = text_of(bound["value"]), text_of(bound["until"])
    if not value or not until:
        return
    changes = bound["verb"][0].word not in ("set", "select", "choose", "pick") and bound["joint"][0].word == "from"
    if changes:
        yield from sets(bound["target"], bound["until"], "set")  # The first is what it was before.
    yield Sense(do.Set(phrase(bound["target"]), value=value, until=until), ODD if changes else -SLIGHTLY_ODD)


@rule("select|highlight all? the? $CONTENT|all in|of|inside {target}")
def _select_text(bound: Bindings) -> Iterator[Sense]:
    yield Sense(do.Keys(phrase(bound["target"]), key="ControlOrMeta+a"), -ODD)


@rule("add|assign {value} to|in|into|as|under {target}", "tag|label {target} with|as {value}")
def _add(bound: Bindings) -> Iterator[Sense]:
    yield from sets(bound["target"], bound["value"], "add", SLIGHTLY_ODD)


@rule(
    "add a|the|two|three? new? target=tag|tags|label|labels|keyword|keywords ,|:? {value}",
    "add a|the? {value} target=tag|tags|label",
)
def _add_tag(bound: Bindings) -> Iterator[Sense]:
    if bound["value"][0].word not in (",", ":"):
        yield from sets(bound["target"], bound["value"], "add", ODD)


@rule("remove|delete|deselect|unselect|drop {value} from|in {target}")
def _remove(bound: Bindings) -> Iterator[Sense]:
    yield from sets(bound["target"], bound["value"], "remove", ODD)
    for plain in match("the {value} tag|chip|option?", bound["value"]):
        yield from sets(bound["target"], plain["value"], "remove", ODD)


@rule("append {value} to|in {target}", "add|type {value} to|at the end of {target}")
def _append(bound: Bindings) -> Iterator[Sense]:
    yield from sets(bound["target"], bound["value"], "append", -ODD)


@rule("$EMPTY {target}", "$EMPTY|delete|remove $THE? $CONTENT in|from|of {target}", "leave|keep {target} empty|blank")
def _empty(bound: Bindings) -> Iterator[Sense]:
    yield Sense(do.Empty(phrase(bound["target"])))


@rule(
    "$ATTACH {files}",
    "$ATTACH {files} $INTO|with|using|via|through {target}",
    "$CHOOSE the? file|files {files} $FROM {target}",
)
def _attach(bound: Bindings) -> Iterator[Sense]:
    for named in match("$THE? file|files|image|document|photo? {files}", bound["files"]):
        files = text_of(named["files"])
        if files and all(
            one.quoted or ("." in one.text and " " not in one.text) or "{{" in one.text
            for one in files.items or [files]
        ):
            yield Sense(do.Attach(phrase(bound["target"]) if "target" in bound else None, files=files))


@rule(
    "verb=search|look_up|look {things}? for {value}",
    "verb=search|look_up {value}",
    "verb=filter {things}? by|for {value}",
)
def _search(bound: Bindings) -> Iterator[Sense]:
    if "things" in bound and bound["things"][0].word in ("for", "with"):
        return
    for pattern in (
        "the|a|an {noun} called|named? {name}",
        "{noun} containing|matching|called|named {name}",
        "noun=order|invoice|ticket|customer|user|id {name}",
        "{name} by noun=name|title|id|email",
    ):
        for named in match(pattern, bound["value"]):
            if len(named["noun"]) == 1 and is_common_noun(named["noun"][0]) and not named["name"][0].text.islower():
                bound = {**bound, "value": named["name"]}
    bound = {**bound, "value": bare_value(bound["value"])}
    if is_vague(bound["value"]) and (bound["value"][0].word != "the" or fits("the {part} of {whole}", bound["value"])):
        return
    value, verb = text_of(bound["value"]), bound["verb"][0].word
    # "Filter for pending orders" gives no words to type.
    is_a_class = len(bound["value"]) == 2 and verb == "filter" and all(map(is_common_noun, bound["value"]))
    # Plain words with a preposition in them describe a search rather than spell one.
    if (
        value
        and not is_a_class
        and (value.quoted or not (has_preposition(bound["value"]) or fits(A_CLAIM, bound["value"])))
    ):
        things = bound.get("things", ())
        if fits("{name} column", things):  # Only the column's own box will do.
            things = things[:-1]
        else:
            yield Sense(do.Set(SEARCH_FIELD, value=value, manner="search", filters=verb == "filter"), ODD)
        if things:
            yield Sense(do.Set(phrase(things), value=value, manner="search"), SLIGHTLY_ODD)


@rule("search|look_up|look_for for? {value} in|using|with|on {target}")
def _search_in(bound: Bindings) -> Iterator[Sense]:
    if bound["value"][0].word != "for":
        yield from sets(bound["target"], bound["value"], "search")


@rule(
    "$LOGIN as|with|using $THE? user|username|email|user_name? :? {user} ,? "
    "with|and|using $THE? wrong|incorrect|correct|new|old? password :? {password}",
    "$LOGIN as|with|using {user} /|with|and {password}",
)
def _log_in(bound: Bindings) -> Iterator[Sense]:
    user, password = bound["user"], bound["password"]
    if len(user) == 1 and len(password) == 1 and (name := text_of(user)):
        then = ((*said("type"), *password, *said("into", "password")), said("submit", "the", "form"))
        yield Sense(do.Set(USER_FIELD, value=name, manner="type"), 0.0, then)


@rule("$SIGNUP as {name} with {details}", "$SIGNUP|$LOGIN with {details}", "$FILL $THE form with|: {details}")
def _fill_form(bound: Bindings) -> Iterator[Sense]:
    """The form is sent once the rest of the line has been entered: see `reader`."""
    if split_names(bound["details"]) != split_list(bound["details"]):
        return
    clauses = [(*said("enter"), *detail) for detail in split_list(bound["details"])]
    if "name" in bound and (name := text_of(bound["name"])):
        yield Sense(
            do.Set(Phrase("the name", (Description("name"), Description("full name"))), value=name, manner="type"),
            0.0,
            tuple(clauses),
        )
        if len(bound["name"]) == 2:
            last = (*said("type"), bound["name"][1], *said("into", "last", "name"))
            yield from (
                sense._replace(then=(last, *clauses))
                for sense in sets(said("first", "name"), bound["name"][:1], "type")
            )
    elif clauses:
        typed = (sense for sense in GRAMMAR.senses(clauses[0]) if sense.intent.target)
        yield from (sense._replace(then=(*sense.then, *clauses[1:])) for sense in typed)


@rule("submit|send $THE? {name}? form", "submit it?")
def _submit(bound: Bindings) -> Iterator[Sense]:
    named = bound.get("name", ())
    if not (named and named[0].word in words.DETERMINERS):
        yield Sense(do.Submit(phrase((*named, *said("form"))) if named else None), SLIGHTLY_ODD)


def by_label(tokens: Tokens) -> Iterator[Sense]:
    """A step whose verb is what its button says."""
    if tokens[0].word in LABEL_VERBS or wording_of(tokens[:2]) in ("check out", "go back"):
        target = verb_phrase(tokens)
        if tokens[0].word in ("download", "export"):
            yield Sense(do.Fetch(target), SLIGHTLY_ODD)
        else:
            yield Sense(do.Click(target), SLIGHTLY_ODD)
        yield from by_caption(tokens)


def by_caption(tokens: Tokens) -> Iterator[Sense]:
    """ "Pay by cash", where "Pay by" captions some radio buttons or a list."""
    for cut in range(1, min(len(tokens), 4)):
        yield Sense(do.Pick(Phrase.named(unquoted(tokens[cut:]), "radio").within("in", phrase(tokens[:cut]))), ODD)
        if tokens[cut - 1].word in (*PREPOSITIONS, "by") and (value := text_of(tokens[cut:])):
            yield Sense(do.Set(Phrase.named(unquoted(tokens[:cut]), "field"), value=value, manner="choose"), 2 * ODD)
