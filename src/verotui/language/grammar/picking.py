"""The grammar of choosing and ticking."""

from collections.abc import Iterator
from dataclasses import replace

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.entering import has_preposition, sets, sets_a_field
from verotui.language.grammar.patterns import Bindings, fits, match, wording_of
from verotui.language.grammar.phrases import is_common_noun, phrase, verb_phrase
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD, Grammar, Sense
from verotui.language.grammar.values import number_of, split_names, text_of
from verotui.language.tokens import Tokens, said, spell, unquoted
from verotui.model import intents as do
from verotui.model.descriptions import Description, Phrase

GRAMMAR = Grammar()
rule = GRAMMAR.rule


@rule("$CHOOSE {value} joint=$FROM {target}")
def _choose_from(bound: Bindings) -> Iterator[Sense]:
    yield from sets(bound["target"], bound["value"], "choose")
    for plain in (
        *match("the {value} option|item|entry|value?", bound["value"]),
        *match("{value} option", bound["value"]),
        *match("the? option|value {value}", bound["value"]),
    ):
        yield from sets(bound["target"], plain["value"], "choose", SLIGHTLY_ODD)
    if bound["joint"][0].word == "as":
        yield from sets(bound["value"], bound["target"], "choose", SLIGHTLY_ODD)


@rule("$CHOOSE|$CLICK on? {value} from|in the $OFFERED that_appears|that_opens|shown?")
def _choose_offered(bound: Bindings) -> Iterator[Sense]:
    """From the list that is open, which need have no name."""
    listed = Phrase("the open list", (Description(kind="options"),))
    yield Sense(do.Pick(phrase(bound["value"]).within("in", listed)), -SLIGHTLY_ODD)


@rule("$CHOOSE {target} {value}", "filter {things}? by|on {target} :|=|is? {value}")
def _choose_field_then_value(bound: Bindings) -> Iterator[Sense]:
    if not has_preposition((*bound["value"], bound["target"][-1])):
        yield from sets(bound["target"], bound["value"], "choose", 2 * ODD)


@rule("$CLICK|$GO|$OPEN on|to? {value} in|from|under {target}")
def _click_in_closed_menu(bound: Bindings) -> Iterator[Sense]:
    target, value = phrase(bound["target"]), text_of(bound["value"])
    menus = tuple(option for option in target.options if option.kind in ("menu", "select"))
    if menus and value:
        yield Sense(do.Set(Phrase(target.text, menus), value=value, manner="choose"), 2 * ODD)


@rule("$CHOOSE {target}")
def _pick(bound: Bindings) -> Iterator[Sense]:
    target = bound["target"]
    if wording_of(target) == "nothing":
        yield Sense(do.Plain())
    yield Sense(do.Pick(phrase(target)))
    first, *others = split_names(target)
    if others:
        yield Sense(do.Pick(phrase(first)), SLIGHTLY_ODD, tuple((*said("select"), *other) for other in others))
    for named in (target, *(one["name"] for one in match("the option|value {name}", target))):
        if value := text_of(named):
            yield Sense(do.Set(value=value, manner="choose"), ODD)
    for verb in ("choose", "select"):  # A card may have a button that says so.
        yield Sense(do.Click(verb_phrase((*said(verb), *target))), ODD)


@rule(
    "give|rate {target} a_rating_of|as|with? {value} unit=star|stars",
    "give {value} unit=star|stars to|for {target}",
    "$SET {target} to {value} unit=star|stars",
)
def _rate(bound: Bindings) -> Iterator[Sense]:
    if len(bound["value"]) == 1:
        is_unnamed = wording_of(bound["target"]) == "it"
        stars = phrase(bound["value"] + bound["unit"])
        if (count := number_of(bound["value"])) and count.text.isdecimal():
            nth = (
                Description(name, kind=kind, ordinal=int(count.text) - 1)
                for name, kind in (("", "radio"), ("star", ""), ("", "icon"))
            )
            stars = Phrase(stars.text, (*stars.options, Description(count.text, kind="radio"), *nth))
        for target in (said("rating"), said("score")) if is_unnamed else (bound["target"],):
            yield Sense(do.Pick(stars.within("for", phrase(target))))
            yield from sets_a_field(target, bound["value"], "set", ODD)


def ticks_in_list(field: Phrase, order: Tokens) -> Iterator[Sense]:
    """What follows "In Toppings, "."""
    for pattern, on in (("also? $TICK {value}", True), ("also? $UNTICK {value}", False)):
        for bound in match(pattern, order):
            yield from _in_a_shut_list(field, bound["value"], on=on)


def _in_a_shut_list(field: Phrase, value: Tokens, *, on: bool) -> Iterator[Sense]:
    """The boxes to tick may show only once a dropdown is open."""
    lists = tuple(replace(one, kind="select") for one in field.options if one.kind in ("", "select", "list"))
    if lists and (text := text_of(value)):
        yield Sense(do.Set(replace(field, options=lists), value=text, manner="choose" if on else "remove"), 2 * ODD)


def _toggles(target: Tokens, on: bool | None) -> Iterator[Sense]:
    yield Sense(do.Toggle(phrase(target), on=on))
    for bound in match("all|every|each of? the? checkboxes|boxes|checkbox {scope}?", target):
        yield Sense(do.Toggle(phrase((*said("checkbox"), *bound.get("scope", ()))), on=on, every=True))
    for bound in match("{value} in|from|under {field}", target) if on is not None else ():
        yield from _in_a_shut_list(phrase(bound["field"]), bound["value"], on=bool(on))
    first, *others = split_names(target)
    if others and on is not None:
        then = tuple((*said("tick" if on else "untick"), *other) for other in others)
        yield Sense(do.Toggle(phrase(first), on=on), SLIGHTLY_ODD, then)


@rule(
    "$TICK off? {target}",
    "$FLIP {target} to? on",
    "leave|keep {target} checked|ticked|on|enabled",
    "agree to|with {target}",
    "accept $THE? target=terms|terms_and_conditions|terms_of_service|privacy_policy|t&cs",
)
def _tick(bound: Bindings) -> Iterator[Sense]:
    yield from _toggles(bound["target"], True)


@rule("$UNTICK {target}", "$FLIP {target} to? off", "leave|keep {target} unchecked|unticked|off|disabled|unselected")
def _untick(bound: Bindings) -> Iterator[Sense]:
    yield from _toggles(bound["target"], False)


@rule("mark {target} as word=done|complete|completed|finished|not_done|incomplete|undone")
def _finish(bound: Bindings) -> Iterator[Sense]:
    is_done = bound["word"][0].word not in ("not", "incomplete", "undone")
    yield Sense(do.Toggle(phrase(bound["target"]), on=is_done, finishes=True), SLIGHTLY_ODD)


@rule("toggle|flip {target}")
def _flip(bound: Bindings) -> Iterator[Sense]:
    if not {bound["target"][0].word, bound["target"][-1].word} & {"on", "off"}:
        yield from _toggles(bound["target"], None)
        yield Sense(do.Click(phrase(bound["target"])), 2 * ODD)


@rule("$CHOOSE the? {value} {target}")
def _choose_value_then_field(bound: Bindings) -> Iterator[Sense]:
    """ "Pick the In person format"."""
    value, target = bound["value"], bound["target"]
    if (value[0].quoted or not value[0].text.islower()) and len(target) < 3 and all(map(is_common_noun, target)):
        yield from sets(target, value, "choose", 2 * ODD)


@rule("make|mark|set|flag {thing} as|to|the|as_the? {quality}")
def _give_a_quality(bound: Bindings) -> Iterator[Sense]:
    """ "Make the event public" and "Mark Bob as active" name a box to tick by what it says of a thing."""
    thing, quality = bound["thing"], bound["quality"]
    if len(quality) > 2 or quality[0].word in ("as", "to", "the") or thing[-1].word in ("as", "to", "the"):
        return
    box = Phrase(spell(quality), tuple(Description(unquoted(quality), kind=kind) for kind in ("checkbox", "radio")))
    is_the_form = wording_of(thing) == "it" or (len(thing) == 2 and thing[0].word == "the" and thing[1].text.islower())
    yield Sense(
        do.Toggle(box if is_the_form else box.within("for", phrase(thing)), on=True), 3 * ODD if is_the_form else ODD
    )


@rule("$CHOOSE|$TICK the_boxes|the_checkboxes? of|for|on|next_to? the? end=first|last {count} {things}")
def _tick_several(bound: Bindings) -> Iterator[Sense]:
    count = number_of(bound["count"])
    if count and count.text.isdecimal() and 1 < int(count.text) <= len(words.ORDINALS):
        noun = [token.text.removesuffix("s") for token in bound["things"]]
        ending = ("to", "last") if bound["end"][0].word == "last" else ()
        first = said("the", bound["end"][0].word, *noun)
        others = tuple(said("tick", "the", nth, *ending, *noun) for nth in words.ORDINALS[1 : int(count.text)])
        yield Sense(do.Toggle(phrase(first), on=True), 0.0, others)


@rule("$CHOOSE|$TICK the? {things} {names}")
def _tick_named(bound: Bindings) -> Iterator[Sense]:
    """ "Select orders 1001 and 1003"."""
    things, names = bound["things"], split_names(bound["names"])
    if fits("boxes|checkboxes|rows for|of|next_to|beside", things) and len(names) > 1:
        first, *others = ((*said("the", "checkbox", "for"), *name) for name in names)
        yield Sense(do.Toggle(phrase(first), on=True), 0.0, tuple((*said("tick"), *other) for other in others))
    elif (
        len(things) == 1
        and things[0].word not in ("boxes", "checkboxes")
        and is_common_noun(things[0])
        and things[0].word.endswith("s")
        and len(names) > 1
    ):
        first, *others = ((*said(things[0].word[:-1]), *name) for name in names)
        yield Sense(do.Toggle(phrase(first), on=True), -2 * ODD, tuple((*said("tick"), *other) for other in others))


@rule(
    "remove|delete|dismiss|clear|drop $THE? {name} kind=tag|chip|label|pill|token|filter|badge",
    "remove|delete|dismiss|clear|drop $THE? kind=tag|chip|label|pill|token|filter {name}",
)
def _remove_chip(bound: Bindings) -> Iterator[Sense]:
    if value := text_of(bound["name"]):
        yield Sense(do.Set(value=value, manner="remove"), ODD)
