"""What a claim that something is absent rules out, on the page now and in the check that it saves."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile

from verotui.controls.claims.columns import confirm_column, header_at
from verotui.controls.claims.guesses import ROWS, Guess, anchor_of, guesses_for
from verotui.controls.claims.tones import NEWS, classes_of, news_link, tone_and_topic, tone_named
from verotui.controls.claims.verdicts import ANY_ONE, SCOPED, confirm_also
from verotui.controls.drivers.options import closest
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.matching import kinds
from verotui.matching.collections import items_called
from verotui.matching.matches import FLOOR, STRONG, Match
from verotui.matching.strategies import quote
from verotui.matching.text_links import text_pattern
from verotui.matching.texts import GONE, UNSEEN
from verotui.matching.words import stem
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure


@dataclass(frozen=True)
class Trace:
    """A way for a thing to be there without its words being drawn."""

    found: Match | None
    chains: Callable[[], list[str]]
    """What would find it on a replay."""
    is_enough: bool = False
    """Whether nothing else need be saved. Words that are looked for as well would only be a weaker check."""


def as_denied(sight: Sight, phrase: Phrase) -> Phrase:
    """With the plainer things that a denial rules out too. No page says "the customer Dave in the list of users"."""
    wider = [one for option in phrase.options if (one := _without_missing_anchor(sight, option))]
    cores = [one for option in (*phrase.options, *wider) if (one := _core(option))]
    return replace(phrase, options=tuple(dict.fromkeys((*phrase.options, *wider, *cores))))


def _without_missing_anchor(sight: Sight, option: Description) -> Description | None:
    if not option.relations or anchor_of(sight, option) or option.ordinal is not None:
        return None
    relation, *others = option.relations
    # "The list" may be all of the page, but "the row for Ann" must be there.
    if relation.link == "in" and option.name and re.fullmatch(r"(?i:the|my) [a-z ]+", relation.anchor.text):
        return replace(option, relations=tuple(others))
    named = [one for one in relation.anchor.options if one.name and not one.relations]
    # Nothing is there "for Dave" as long as Dave is not.
    if relation.link == "for" and named and (option.kind or option.name in ROWS):
        shortest = min(named, key=lambda one: len(one.name))
        kind = "row" if option.kind == "row" or option.name == "rows" else ""
        return Description(shortest.name, shortest.quoted, kind=kind, relations=tuple(others))
    return None


def _core(option: Description) -> Description | None:
    """The name in "the customer Dave", and the value in "Deleted users"."""
    if option.quoted or option.kind not in ("", "row", "item") or tone_and_topic(option)[0]:
        return None
    if named := re.fullmatch(r"(?:the |an? )?(?:[a-z]+ )?(?!to |for |in |of )[a-z]+ ([A-Z].*)", option.name):
        return replace(option, name=named[1])
    counted = re.fullmatch(r"([A-Z]\w+) [a-z]{2,}s", option.name)
    return replace(option, name=counted[1], kind="row") if counted else None


def trace_of(step: Step, sight: Sight, phrase: Phrase) -> Trace | None:
    return _offered_option(step, sight, phrase) or _field_error(step, sight, phrase) or _marked_part(sight, phrase)


def _offered_option(step: Step, sight: Sight, phrase: Phrase) -> Trace | None:
    """ "Large in the Size list". A native list draws no option while it is closed."""
    offers = []
    for option in phrase.options:
        best = sight.ranker.rank(option.relations[0].anchor, "set").best if option.relations else None
        if best and best.score >= STRONG and best.element.options and option.name and not tone_named(option):
            offers.append((best.element, option.name))
    if not offers:
        return None
    found = next((Match(one, SCOPED) for one, name in offers if closest(name, one.options)), None)
    select, name = min(offers, key=lambda offer: len(offer[1]))
    is_symbolic = any(text in name for text in step.values.symbols)
    said = f":text-is({quote(name)})" if is_symbolic else text_pattern(name, any_case=True, any_space=True, alone=True)
    # The list is what can be seen, not its option.
    return Trace(found, lambda: [f"{step.chain(sight, select)} >> option >> {said} >> xpath=ancestor::select"])


def _field_error(step: Step, sight: Sight, phrase: Phrase) -> Trace | None:
    """ "An error under Email". The field may be marked, with no message."""
    for option in phrase.options:
        if tone_named(option) == "error" and (anchor := anchor_of(sight, option)):
            named = sight.ranker.matches(option.relations[0].anchor, "set")[:1]
            if named and named[0].score >= anchor.score - 0.1 and kinds.is_field(field := named[0].element):
                found = Match(field, SCOPED) if {"invalid", "rejected"} & field.flags else None
                return Trace(found, partial(_errors_of, step, sight, field), is_enough=True)
    return None


def _errors_of(step: Step, sight: Sight, field: Element) -> list[str]:
    """Its message is in the box that holds no other field, or just after that."""
    outers = (up for up in islice(field.ancestors(), 4) if up.tag not in ("body", "html"))
    alone = takewhile(lambda up: sum(map(kinds.is_field, sight.inside(up))) <= 1, outers)
    box = f"{step.chain(sight, field)} >> xpath=ancestor-or-self::*[{len(list(alone)) + 1}]"
    message = f":is({classes_of('error')}, [role=alert]):not(:empty, :has(input, select, textarea))"
    within = f":scope [aria-invalid=true], :scope[aria-invalid=true], :scope {message}"
    return [f"{box} >> {within}, :scope + {message}", f"{box} >> {within}"]


def _marked_part(sight: Sight, phrase: Phrase) -> Trace | None:
    """ "The pagination", which a page is more likely to have in its markup than to say."""
    named = re.fullmatch(r"[Tt]he ([a-z]{4,})", phrase.text)
    if not named or any(option.kind or option.quoted or tone_named(option) for option in phrase.options):
        return None
    word = named[1]
    shown = (one for one in sight.elements if one.children and one.text and not UNSEEN & one.flags)
    found = next((Match(one, FLOOR) for one in shown if word in (*kinds.hints(one), one.name.lower())), None)
    chain = f":is([class*={word} i], [id*={word} i], [aria-label*={word} i], :text({quote(word)}))"
    return Trace(found, lambda: [chain])


def would_show(step: Step, sight: Sight, phrase: Phrase) -> list[str]:
    """Chains for a thing that is not on the page, the widest first."""
    phrase = step.values.filled_in(phrase)
    return _chains(trace_of(step, sight, phrase), guesses_for(step, sight, phrase))


def _chains(trace: Trace | None, guesses: list[Guess]) -> list[str]:
    return (trace.chains() if trace else []) + [one.chain for one in guesses if not (trace and trace.is_enough)]


async def absence(
    step: Step, sight: Sight, phrase: Phrase, trace: Trace | None, *, but_for_news: bool
) -> Sequence[st.Statement]:
    guesses = guesses_for(step, sight, phrase)
    if not (chains := _chains(trace, guesses)):
        message = f"I cannot tell what {quoted(phrase.text)} would look like."
        raise StepFailure(ErrorKind.NOT_UNDERSTOOD, message, "Quote the words that must not be shown.")
    await _confirm_scope(step, sight, guesses)
    await _confirm_no_news(step, guesses)
    ending = f":scope:not(:text-matches({quote(GONE)})) >> {ANY_ONE}" if but_for_news else ANY_ONE
    return [st.VerifyState(step.css(f"{chain} >> {ending}", phrase.text), "hidden") for chain in chains]


def says_not_which(sight: Sight, phrase: Phrase) -> bool:
    """No page says "the deleted user", nor does a list of users say "the user" of the one that should be gone."""
    named = re.fullmatch(r"(?i:the|my|this|that) ([a-z]+ed |new )?([a-z]+)", phrase.text)
    if not named or any(tone_named(one) or one.kind not in ("", "item", "row") for one in phrase.options):
        return False
    return bool(named[1] or (stem(named[2]) in sight.view.subject and items_called(sight.view, named[2], "")))


async def _confirm_no_news(step: Step, guesses: list[Guess]) -> None:
    """A plain status that says "Saved" is a success message too, though no class marks it."""
    for option, _, _ in guesses:
        if (tone := tone_named(option)) and tone in NEWS and not option.relations:
            # Any alert is ruled out as an error already.
            holders = "[role=status]" if tone == "error" else ":is([role=status], [role=alert])"
            await confirm_also(
                step,
                st.VerifyState(step.css(f"{holders} >> {news_link(tone)} >> {ANY_ONE}", f"{tone} status"), "hidden"),
            )
            return


async def _confirm_scope(step: Step, sight: Sight, guesses: list[Guess]) -> None:
    """An absence from a row, card or table that has itself gone would prove nothing."""
    for option, scope, _ in guesses:
        anchor = anchor_of(sight, option) if scope and not tone_named(option) else None
        if anchor and anchor.whole and anchor.element.role in ("list", *kinds.TABLE_ROLES):
            # An empty list takes no room, so it is counted and not looked for.
            await confirm_also(step, st.VerifyContent(step.css(scope, option.relations[0].anchor.text), "count", 1))
            return
        if anchor and not (anchor.whole or kinds.is_field(anchor.element)):
            if header_at(anchor.element):
                await confirm_column(step, sight, anchor.element, scope)
            await step.confirm(st.VerifyState(step.css(f"{scope} >> {ANY_ONE}", anchor.element.text), "visible"))
            return
