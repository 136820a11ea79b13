"""The grammar of expectations: a subject, a verb that may be negated, and what is said of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, cast

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.counting import counts, listed, of_every_one, of_the_only_ones, singular
from verotui.language.grammar.markup import of_markup
from verotui.language.grammar.patterns import fits, match, wording_of
from verotui.language.grammar.phrases import LINKS, is_common_noun, phrase
from verotui.language.grammar.predicates import verb_groups
from verotui.language.grammar.prose import WHOLE_PAGE, describes_a_value, is_a_report, is_a_teller
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD, Sense
from verotui.language.grammar.values import number_of, split_list, split_names, text_of
from verotui.language.tokens import Tokens, said, spell, tokenise
from verotui.model import intents as do
from verotui.model.descriptions import Description, Link, Phrase, Text
from verotui.model.statements import Comparison

Extent = Literal["is", "shows", "contains", "starts", "ends"]

IDLE_ENDING = "{rest} by_default|anymore|any_more|any_longer|again|now|correctly|successfully|to_the_user|as_well|too"
IDLE_ENDING += "|properly|as_expected"
SOMEONE = f"$THE? {'|'.join(words.PEOPLE + words.ROLES)}"
URL = "$THE? current|page|browser? url|address_bar|path|location|page_address"
TITLE = "$THE? page_title|browser_title|tab_title|window_title|document_title|browser_tab_title|title_of_the_page"
TAB = "$THE? browser tab"
ARRIVED = "on|at|taken_to|redirected_to|sent_to|back_on|back_at|navigated_to|returned_to|directed_to|brought_to"
# A state is checked of one element, so these must not be taken for part of its name.
QUANTIFIERS = frozenset(words.entries("no none all every each neither any"))
RECEIVED = frozenset(
    words.entries("error errors warning warnings message alert notification toast dialog popup prompt result results")
)
OPENABLE = frozenset({"section", "dialog", "menu", "sidebar", "tab"})
CONDITIONS = frozenset(
    words.entries("stock review use transit construction development production maintenance progress")
)
SMALL_WORDS = frozenset(words.entries("the a an is are was were has have be been could my it i"))


def senses(tokens: Tokens, *, announced: bool) -> Iterator[Sense]:
    """`announced` means that a word such as "verify" came first, so that a bare noun is a claim too."""
    for bound in match(IDLE_ENDING, tokens):
        yield from senses(bound["rest"], announced=announced)
    if fits("{thing} cannot|can_not be selected|chosen|checked|ticked", tokens):
        return  # That it is not selected says nothing of whether it can be.
    if special := [*of_every_one(tokens), *of_the_only_ones(tokens), *of_markup(tokens)]:
        yield from special
        return
    found = False
    for start in range(len(tokens)):
        for end, verb, negated in verb_groups(tokens, start):
            for sense in _clause(tokens[:start], verb, negated, tokens[end:]):
                found = True
                # "The error says Email is missing" is no claim that "The error says Email" is absent.
                if not (isinstance(sense.intent, do.Shown) and sense.intent.negated and is_a_report(tokens[:start])):
                    yield sense
    if announced and not found:
        yield from _exists(tokens, False)
    elif found and (text := text_of(tokens)):
        # The whole sentence may be what the page says: "Verify Your order is complete".
        yield Sense(do.Holds(expected=text, extent="contains"), 4 * ODD)


def _clause(subject: Tokens, verb: str, negated: bool, rest: Tokens) -> Iterator[Sense]:
    if rest and rest[0].word == ":":
        rest = rest[1:]
    if not subject or fits(SOMEONE, subject):
        yield from _of_the_tester(verb, negated, rest)
    # "The post that says Hello" only names a post.
    if wording_of(subject) in ("the", "a", "an") or (len(subject) > 1 and subject[-1].text in ("that", "which")):
        return
    verb = "be" if verb == "get" else verb
    if not subject or wording_of(subject) in words.PEOPLE or verb in ("see", "reach"):
        return
    if verb in words.STATES:
        yield from _state(subject, verb, negated, rest)
    elif rest and fits("$THE? location|path", subject):  # A field or a column may well be called that.
        yield from _of_a_thing(subject, verb, negated, rest)
        if "/" in spell(rest) or (verb != "be" and not negated):
            yield from (sense._replace(cost=2 * ODD) for sense in _of_the_page("url", verb, negated, rest))
    elif rest and (
        page := "url" if fits(URL, subject) else "title" if fits(TITLE, subject) or fits(TAB, subject) else None
    ):
        yield from _of_the_page(cast(Literal["url", "title"], page), verb, negated, rest)
    elif rest and fits(WHOLE_PAGE, subject):
        if verb == "shows" and rest[0].text == "that" and not negated:
            yield from _told(said("a", "message"), rest[1:] or rest)
        if verb != "be" or subject[0].word == "there":
            yield from _exists(rest, negated)
        # With no article, "Website" may be the name of a row or a field.
        if subject[0].word == "it" or (verb == "be" and len(subject) == 1 and subject[0].word != "there"):
            yield from _of_a_thing(subject, verb, negated, rest)
    elif rest:
        yield from _of_a_thing(subject, verb, negated, rest)
        if fits("$THE? title", subject):
            yield from (sense._replace(cost=ODD) for sense in _of_the_page("title", verb, negated, rest))


def _of_the_tester(verb: str, negated: bool, rest: Tokens) -> Iterator[Sense]:
    if verb == "see" and rest:
        for bound in match("that {claim}", rest):
            yield from () if negated else senses(bound["claim"], announced=True)
        yield from _exists(rest, negated)
    # What a person gets may as well come by post, so it must be quoted or be something that pages show.
    if verb == "get" and any(token.quoted or token.word in RECEIVED for token in rest):
        yield from _exists(rest, negated)
    if verb in ("be", "get", "reach"):
        for bound in match(f"{'the?' if verb == 'reach' else ARRIVED} the? {{name}} page|screen|list|view?", rest):
            name = bound["name"]
            if (
                name[0].word != "the"
                and name[-1].word not in ("page", "screen")
                and name[-1].text not in ("list", "view")
                and (text := text_of(name))
            ):
                is_address = text.text.startswith(("/", "http"))
                yield Sense(
                    do.PageIs(subject="url" if is_address else "page", expected=text, extent="is", negated=negated)
                )


def _of_the_page(subject: Literal["url", "title"], verb: str, negated: bool, rest: Tokens) -> Iterator[Sense]:
    if text := text_of(rest):
        extent = cast(Extent, "is" if verb == "be" else verb)
        yield Sense(do.PageIs(subject=subject, expected=text, extent=extent, negated=negated), -ODD)


def _of_a_thing(subject: Tokens, verb: str, negated: bool, rest: Tokens) -> Iterator[Sense]:
    for bound in match("$THE? value|text|content|contents of|in {subject}", subject):
        yield from _of_a_thing(bound["subject"], verb, negated, rest)
    is_told = rest[0].text in ("that", "my") or (rest[0].text == "the" and fits("{it} was|has_been|is {so}", rest))
    if verb == "shows" and is_told and len(rest) > 1:
        yield from () if negated else _told(subject, rest[1:] if rest[0].text == "that" else rest)
        return
    for bound in match("{subject} value|text|message", subject):
        for sense in _of_a_thing(bound["subject"], verb, negated, rest):
            if not (isinstance(sense.intent, do.Shown) and subject[-1].word == "message" and not negated):
                yield sense._replace(cost=sense.cost + ODD)
    for bound in match("$THE? total? number|count of {things}", subject):
        for amount in match("comparison=$COMPARISON? {number}", rest):
            yield from counts((*amount.get("comparison", ()), *amount["number"], *bound["things"]), negated, None)
            if "comparison" not in amount and (number := number_of(amount["number"])):  # The page may state it.
                yield Sense(do.Compares(phrase(bound["things"]), comparison="=", number=number, negated=negated), -ODD)
    target = phrase(subject)
    if verb in ("contains", "shows") and fits("a|an|no|any validation? error|errors message?", rest):
        yield from _exists(rest, negated, target, "for")
        if rest[0].word != "no" and not negated:
            yield Sense(do.InState(target, state="invalid"), 4 * ODD)
        return
    if verb == "be":
        # "In stock" and "under review" are values, not places.
        is_a_value = len(rest) == 2 and rest[0].word in ("in", "under") and rest[1].text in CONDITIONS
        is_a_value |= rest[0].text in ("In", "Under")  # In mid-sentence, only a value has that capital.
        stated = [] if is_a_value else list(_described(subject, negated, rest))
        yield from stated
        # "Status is Active" may give a value, but "Total is displayed" never does.
        if any(
            isinstance(sense.intent, do.Shown | do.Counts | do.IsSorted | do.Compares | do.Precedes) for sense in stated
        ):
            return
        # Nor does "The Details panel is open".
        if words.KIND_WORDS.get(subject[-1].text) in OPENABLE and fits("open|opened|closed|expanded|collapsed", rest):
            return
    elif verb in ("contains", "shows"):
        yield from (sense._replace(cost=sense.cost + SLIGHTLY_ODD) for sense in _exists(rest, negated, target))
        if len(rest) == 2 and (number := number_of(rest[:1])):  # Its row may state the figure.
            figure = phrase(rest[1:]).within("for", target)
            if rest[1].word not in ("rows", "row", "columns"):
                yield Sense(do.Compares(figure, comparison="=", number=number, negated=negated), -2 * ODD)
        first, *others = split_list(_each_denied(rest) if negated else rest) or [()]
        if others and not first[0].text.islower() and (text := text_of(first)):
            then = tuple((*subject, *said(*["does", "not"] * negated, verb), *other) for other in others)
            holds = do.Holds(target, expected=text, extent=cast(Extent, verb), negated=negated)
            yield Sense(holds, -ODD if negated else ODD, then)
        if fits("the? focus", rest):
            yield Sense(do.InState(target, state="focused", negated=negated))
    extent = cast(Extent, "is" if verb == "be" else verb)
    for bound in match(
        "intro=a|an|set_to|equal_to|at|exactly|the_value|value|a_value_of|the_text|text|the_same_as|marked|marked_as? "
        "{value} selected?",
        rest,
    ):
        if verb == "be" and len(bound["value"]) > 1 and bound["value"][0].text in ("a", "an"):
            continue
        if (negated and describes_a_value(bound["value"])) or (verb == "be" and spell(rest) in ("selected", "chosen")):
            continue
        if (text := text_of(bound["value"])) and (bound["value"][0].word != "no" or len(bound["value"]) == 1):
            whole = (
                "is"
                if wording_of(bound.get("intro", ())) in ("exactly", "the value", "value") and verb != "shows"
                else extent
            )
            whole = "shows" if rest[-1].text == "selected" and verb == "contains" else whole
            cost = 2 * ODD if bound["value"][0].text == "the" else 0.0 if "intro" in bound else SLIGHTLY_ODD
            yield Sense(do.Holds(target, expected=text, extent=whole, negated=negated), cost)
            # The subject may be only the caption of some radio buttons.
            option = phrase(bound["value"]).within("in", target)
            if (verb == "be" or bound["value"] != rest) and subject[-1].word not in ("row", "item", "result"):
                yield Sense(do.InState(option, state="chosen", negated=negated), cost + SLIGHTLY_ODD)


def _told(subject: Tokens, told: Tokens) -> Iterator[Sense]:
    """ "It says that the column was added" is not a quotation, but each word that matters must be there."""
    noun = subject[-1 - (len(subject) > 1 and subject[-1].word == "text")]
    if not is_a_teller(noun):
        # A table has those words somewhere, whatever is true.
        for intent, cost, then in senses(told, announced=False):
            if intent.target and not then:
                yield Sense(replace(intent, target=intent.target.within("in", phrase(subject))), cost)
        return
    if telling := tuple(filter(None, (text_of((token,)) for token in told if token.word not in SMALL_WORDS))):
        yield Sense(do.Says(phrase(subject), told=telling))


def _described(subject: Tokens, negated: bool, rest: Tokens) -> Iterator[Sense]:
    for bound in match("state=$STATE {scope}?", rest):
        state = words.STATE_WORDS[wording_of(bound["state"])]
        if rest[0].word == "available" and subject[-1].word == "button" and not negated:
            state = "enabled"
        for sense in _state(subject, state, negated, bound.get("scope", ())):
            if rest[0].word == "listed" and isinstance(sense.intent, do.Shown):
                sense = sense._replace(intent=replace(sense.intent, listed=True))
            yield sense
    if rest[0].word in ("in", "inside", "within", "under", "among"):
        yield from _state(subject, "visible", negated, rest)
    for bound in match("comparison=$COMPARISON {number}", rest):
        number = text_of(bound["number"])
        comparison = cast(Comparison, words.COMPARISON_WORDS[wording_of(bound["comparison"])])
        if (
            number
            and comparison != "="
            and (
                number.recalled is not None
                or "{{" in number.text
                or (len(bound["number"]) == 1 and any(map(str.isdigit, number.text)))
            )
        ):
            yield Sense(do.Compares(phrase(subject), comparison=comparison, number=number, negated=negated))
    yield from _order(subject, negated, rest)
    if (
        len(rest) > 2
        and rest[0].word.endswith("ed")
        and rest[1].word in ("by", "to", "on")
        and (who := text_of(rest[2:]))
    ):
        # "The ticket is owned by Ann" is about what the page or the row calls "Owned by" or "Owner".
        label = Phrase(spell(rest[:2]), (Description(spell(rest[:2])), Description(rest[0].text)))
        is_the_page = len(subject) == 2 and subject[0].word == "the" and is_common_noun(subject[1])
        target = label if is_the_page else label.within("for", phrase(subject))
        yield Sense(do.Holds(target, expected=who, extent="is", negated=negated), -4 * ODD)
    for bound in match("sorted|ordered? by|on? {column}? ,? in|from? order=$ORDER? order?", rest):
        if (rest[0].word in ("sorted", "ordered") or "order" in bound) and ("column" in bound) == (
            len(rest) > 1 and rest[1].word in ("by", "on")
        ):
            descending = wording_of(bound.get("order", ())) in words.DESCENDING
            yield Sense(do.IsSorted(phrase(bound.get("column", subject)), descending=descending, negated=negated))


def _order(subject: Tokens, negated: bool, rest: Tokens) -> Iterator[Sense]:
    for bound in match("listed|shown|displayed? link=before|above|after|below {other}", rest):
        first, second = phrase(subject), phrase(bound["other"])
        if (bound["link"][0].word in ("after", "below")) != negated:
            first, second = second, first
        stacked = bound["link"][0].word in ("above", "below") and not negated
        yield Sense(do.Precedes(first, later=second, stacked=stacked), -SLIGHTLY_ODD)


def _scope(tokens: Tokens) -> tuple[Link, Phrase] | None:
    end = next(LINKS.ends(tokens), 0)
    if not 0 < end < len(tokens):
        return None
    return cast(Link, words.LINK_WORDS[wording_of(tokens[:end])]), phrase(tokens[end:])


def _state(subject: Tokens, state: str, negated: bool, rest: Tokens) -> Iterator[Sense]:
    if state == "hidden":
        state, negated = "visible", not negated
    if state == "visible":
        if ordered := list(_order(subject, negated, rest)):
            yield from ordered
            if rest[0].word in ("before", "after"):
                return
        for bound in match("with|saying|reading|that_says|as the? text|message? {value}", rest):
            yield from _of_a_thing(subject, "shows", negated, bound["value"])
            return
    if fits("on|in the? current? page|screen", rest):
        rest = ()
    if state == "visible" and fits("at the top|bottom of_the_page?", rest):
        yield from _exists((*subject, *rest), negated)
    scope = _scope(rest)
    if rest and not scope:
        return
    if state == "visible":
        yield from _exists(subject, negated, scope[1] if scope else None, scope[0] if scope else "in")
        return
    if state in ("selected", "checked") and not negated:
        counted = subject
        for bound in match("no|none_of|none_of_the things=rows|items|boxes|checkboxes", subject):
            counted = (*said("0"), *bound["things"])
        yield from counts((*counted, *said(state)), False, scope[1] if scope else None)
    if state == "expanded" and fits("no dialog|modal|popup", subject):
        yield from _exists(subject, negated)
    if len(subject) > 1 and subject[0].text.lower() in QUANTIFIERS and subject[1].text.islower():
        return
    first, *others = split_names(subject)
    for part, then in ((subject, ()), (first, tuple(others))) if others else ((subject, ()),):
        target = phrase(part).within(*scope) if scope else phrase(part)
        clauses = tuple((*other, *said("is", *["not"] * negated, state), *rest) for other in then)
        yield Sense(do.InState(target, state=state, negated=negated), SLIGHTLY_ODD * bool(then), clauses)
    if state in ("selected", "checked") and (value := text_of(subject)):
        field = scope[1] if scope else Phrase.named("", "select")
        yield Sense(do.Holds(field, expected=value, extent="is", negated=negated), SLIGHTLY_ODD if scope else 3 * ODD)


def _each_denied(things: Tokens) -> Tokens:
    """ "Not A or B" denies each."""
    return tuple(token._replace(word="and") if token.word in ("or", "nor") else token for token in things)


def _exists(thing: Tokens, negated: bool, scope: Phrase | None = None, link: Link = "in") -> Iterator[Sense]:
    for bound in match("{thing} on|in the? current? page|screen", thing):
        thing = bound["thing"]
    if thing[0].text in ("no", "No") and len(thing) > 1 and not negated:
        if thing[0].text == "No" and (scope is None or thing[0].start > 3):
            yield Sense(do.Holds(scope, expected=Text(spell(thing)), extent="contains"), -ODD)
        yield from _exists(thing[1:], True, scope, link)
        return
    if negated:
        thing = _each_denied(thing)
        thing = thing[1:] if thing[0].text == "any" and len(thing) > 1 else thing
        if len(thing) == 1 and singular(thing[0]).word not in (
            thing[0].word,
            "item",
            "row",
            "result",
            "entry",
            "record",
        ):  # "No tags" denies any tag.
            yield from _exists(said(singular(thing[0]).word), negated, scope, link)
    counted = list(counts(thing, negated, scope))
    yield from counted
    target = phrase(thing).within(link, scope) if scope else phrase(thing)
    # "Two rows" is a count, but "12 results" may also be words on the page.
    if not counted or thing[0].word.isdecimal():
        yield Sense(do.Shown(target, literal=None if scope else text_of(thing), negated=negated), ODD * bool(counted))
    for bound in (*match("$THE? {name} {noun}", thing), *match("$THE? {noun} {name}", thing)):
        name, noun = bound["name"], bound["noun"]  # The "Apollo" project, the customer Bob Ames.
        is_a_name = all(token.text.istitle() for token in name) if noun[0].start < name[0].start else name[0].quoted
        is_a_name |= negated and name[0] != thing[0] and name[0].text.istitle() and noun[0].text in words.LISTED_THINGS
        if len(noun) == 1 and is_common_noun(noun[0]) and is_a_name and (len(name) == 1 or not name[0].quoted):
            cost = -SLIGHTLY_ODD if negated else ODD  # The absence of the name alone says more.
            for intent, own_cost, then in _exists(name, negated, scope, link):
                called = replace(intent, role=noun[0].word) if isinstance(intent, do.Shown) else intent
                yield Sense(called, own_cost + cost, then)
    for bound in match(f"{'a|an' if negated else 'a|an|the'} {{name}} of|as {{value}}", thing):
        yield from () if scope else _of_a_thing(bound["name"], "is", negated, bound["value"])
    for bound in match("{name} : {value}", thing) if not scope and not negated else ():
        yield from (
            one._replace(cost=one.cost + ODD) for one in _of_a_thing(bound["name"], "is", False, bound["value"])
        )
    for bound in match("{name} with_the_text|with_text|saying|that_says|containing|with_the_message {value}", thing):
        yield from () if scope else _of_a_thing(bound["name"], "contains", negated, bound["value"])
    first, *others = listed(thing) or [()]
    if others and (sense := next(_exists(first, negated, scope, link), None)):
        where = (*said(link), *tokenise(scope.text)) if scope else ()
        then = tuple((*other, *said("is", *["not"] * negated, "visible"), *where) for other in others)
        if not negated and fits("a|an row|item|entry|card with|containing {words}", first):
            then = tuple((*said("the"), *first[1:], *said("contains"), *other) for other in others)  # The same row.
        # That the whole list is nowhere on the page says nothing about its parts.
        yield Sense(sense.intent, -ODD if negated else ODD * (first == split_list(thing)[0]), then)
