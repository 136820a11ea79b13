"""Claims that something is absent. There must be something to deny, or the check could never fail."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from verotui.checks.verdicts import mismatch
from verotui.controls.claims.checker import BY_ABSENCE, Checker, Unmet, claim
from verotui.controls.claims.deniable import is_deniable, is_only_a_title, says_there_is_none
from verotui.controls.claims.described import cell_value
from verotui.controls.claims.messages import tone_and_topic, tone_named
from verotui.controls.claims.places import (
    EVERYWHERE,
    Place,
    anchor_of,
    is_a_drop_down,
    is_any_list,
    place_named,
)
from verotui.controls.claims.signs import Sign, signs_of
from verotui.controls.claims.things import (
    KINDS,
    ROWS,
    Thing,
    is_a_collection,
    is_listed,
    things_called,
)
from verotui.controls.pictures import see_pictures
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted, unused_words, which_one
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.grounding.matches import FLOOR
from verotui.language.grammar.prose import describes_a_thing
from verotui.language.unexamined import tells_of_going
from verotui.language.words import stem, words_of
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.model.errors import ErrorKind, StepFailure
from verotui.page import kinds
from verotui.page.collections import items_called
from verotui.page.purposes import is_pressable
from verotui.page.structure import texts_in
from verotui.page.summary import summarise
from verotui.page.texts import UNSEEN, showing
from verotui.selectors.proposals import Wish

SAYS_IT_IS_EMPTY = re.compile(r"(?i)^(there (is|are) |you have )?(no|nothing)\b|\bis empty\b")


def plan_absence(step: Step, sight: Sight, phrase: Phrase, *, listed: bool) -> Plan:
    if _says_not_which(sight, phrase):
        return Plan(0, unmet=which_one(phrase.text))
    is_placed = any(one.relations for one in phrase.options)
    phrase, expected = _as_denied(sight, phrase), f"not to see {quoted(phrase.text)}"
    signs = [sign for option in phrase.options for sign in signs_of(sight, option, FLOOR)]
    option = plainest(sight, phrase)
    things = things_called(step, sight, phrase, option, listed) if option else []
    if things and option and is_a_collection(step, sight, option):
        signs = [sign for sign in signs if not sign.words and sign.match.whole]
    eventually = tells_of_going(step.line, phrase.text)

    async def veto() -> None:
        """Any way of reading the step that finds the thing refutes it."""
        checker = Checker(step, sight)
        for sign in _distinct(signs):
            if sign.words:
                check = await _thing_of(step, sight, sign, listed).written(checker, negated=True, eventually=True)
                verdict = await checker.decide(check, once=True)
            else:
                verdict = await checker.is_gone(sign.match.element)
            if not verdict.holds:
                raise Unmet(mismatch(expected, summarise(sign.match.element, sight.snapshot)))

    async def checks(checker: Checker) -> Sequence[st.Check]:
        await veto()
        if not things or not option:
            raise _nowhere(sight, phrase)
        if not is_deniable(step, option, listed):
            raise unused_words(phrase.text)
        is_exact = option.quoted or option.selector or tone_and_topic(option)[0]
        like = None if is_exact else _is_one_itself(things[0].place.element, option)
        if not is_exact and (like := like or await _look_alike(step, sight, phrase, option, is_placed)):
            message = f"I am not sure that {quoted(phrase.text)} is absent: I see {summarise(like, sight.snapshot)}."
            raise Unmet(StepFailure(ErrorKind.UNSURE, message, "Put the words that must not be shown in quotes."))
        if is_only_a_title(sight, option):
            return [await says_there_is_none(checker, option, things[0].place)]
        # What this page has listed and lists no more has gone from it, whatever its further pages hold.
        names = filter(None, (option.name, cell_value(sight, option).lstrip("#")))
        has_left = any(step.performer.vocabulary.has_at(sight.snapshot.url, name) for name in names)
        written = [
            await thing.written(checker, negated=True, eventually=eventually or (has_left and thing.is_an_item))
            for thing in things
        ]
        # Items may be built in a way that no check would know, so the page's own word that there are none is kept too.
        is_a_list = is_a_collection(step, sight, option) and not option.relations
        said = (one.own_text for one in sight.elements if is_a_list and SAYS_IT_IS_EMPTY.search(one.own_text))
        empty = [st.VerifyShown("words", symbolic(text, step.values.symbols)) for text in islice(said, 1)]
        return [*written, *[one for one in empty if (await checker.decide(one, listing=True)).holds]]

    score = max((sign.match.score for sign in signs), default=0)
    plan = claim(step, sight, max(score, BY_ABSENCE + 0.1 * bool(signs)), checks, expected, patient=True)
    return replace(plan, veto=veto if signs else None)


def _is_one_itself(place: Element | None, option: Description) -> Element | None:
    """No post says "post", so that word's absence from one shows nothing."""
    noun = words_of(option.name).stems
    return place if place and noun and set(map(stem, kinds.hints(place))).issuperset(noun) else None


async def _look_alike(step: Step, sight: Sight, phrase: Phrase, option: Description, is_placed: bool) -> Element | None:
    """The words may be the tester's own name for something that is there, or for the place where it is."""
    stems = words_of(option.name).stems
    if option.kind == "dialog" and stems:  # Not every dialog is marked as one.
        for box in (one for one in sight.elements if {"floating", "fixed"} & one.flags and not UNSEEN & one.flags):
            first = next((one for one in sight.inside(box) if one.own_text or kinds.is_field(one)), box)
            is_a_box = len(list(islice(texts_in(sight.snapshot, box), 2))) > 1 and not kinds.is_message(box)
            if (
                is_a_box
                and not is_pressable(first if first.own_text else box)
                and words_of(first.own_text or first.name).keys.issuperset(stems)
            ):
                return box
    # A "draft item" need not say "draft", though its page does.
    is_a_sort = option.kind in ("item", "row") and option.name.islower()
    is_known = not is_a_sort and step.performer.vocabulary.has_phrase(stems)
    if not stems or (is_known and not (is_placed and showing(sight.snapshot, option.name, any_case=True))):
        return None
    from verotui.grounding.decision import denied
    from verotui.language.tagger import tag

    await see_pictures(step.tabs.page, sight.view)
    clauses = [step.values.clause_filled_in(one) for one in (await asyncio.to_thread(tag, step.line)).clauses]
    return await asyncio.to_thread(denied, sight.view, clauses, phrase.text, is_known)


def _distinct(signs: list[Sign]) -> list[Sign]:
    """One look for some words covers every place where they stand."""
    return list({(sign.option, sign.words, sign.words or sign.match.element): sign for sign in signs}.values())[:20]


def _thing_of(step: Step, sight: Sight, sign: Sign, listed: bool) -> Thing:
    option = sign.option
    kind = "item" if sign.kind == "words" and is_listed(option, listed) else sign.kind
    check = st.VerifyShown(kind, symbolic(sign.words, step.values.symbols), any_case=not option.quoted)
    place = place_named(sight, option) or EVERYWHERE
    # Words that stand beside the place, and not in it, are refuted where they are.
    is_beside = option.relations and option.relations[0].link != "in" and not is_any_list(option.relations[0].anchor)
    return Thing(check, Place(sign.match.element, "in", Wish(by_content=False)) if is_beside else place)


def _nowhere(sight: Sight, phrase: Phrase) -> StepFailure:
    missing = (one.relations[0].anchor for one in phrase.options if one.relations and not place_named(sight, one))
    if anchor := next(missing, None):
        return StepFailure(ErrorKind.NOT_FOUND, f"I cannot find {quoted(anchor.text)}.", "Is this the right page?")
    if any(is_a_drop_down(relation.anchor) for one in phrase.options for relation in one.relations):
        return StepFailure(ErrorKind.NOT_FOUND, "A closed list does not show what it offers.", "Open it first.")
    message = f"I cannot tell what {quoted(phrase.text)} would look like."
    return StepFailure(ErrorKind.NOT_UNDERSTOOD, message, "Quote the words that must not be shown.")


def plainest(sight: Sight, phrase: Phrase) -> Description | None:
    """The way to take the phrase apart that would catch the most. One whose place is missing catches nothing."""
    options = [one for one in phrase.options if (one.name or one.kind in KINDS or one.selector) and not _is_prose(one)]
    placed = [one for one in options if one.ordinal is None and place_named(sight, one)]
    # "Delete in the row for Ann" is not a label, though no row for Ann be there.
    scopes = [one.relations[0].anchor for one in options if one.relations and one not in placed]
    is_a_place = any(option.kind or option.quoted for anchor in scopes for option in anchor.options) or any(
        re.match(r"(?i)(the|my) ", anchor.text) for anchor in scopes
    )
    if is_a_place:
        # Its last word may have been taken for the thing's kind: a section called "Mug in the Billing".
        begun = [anchor.text.rpartition(" ")[0] if anchor.text.count(" ") > 1 else anchor.text for anchor in scopes]
        placed = [one for one in placed if one.relations or not any(words in one.name for words in begun)]
    # "Large" may be taken for a size, which leaves no name. With a capital it is the name.
    labelled = {one.kind for one in placed if one.name[:1].isupper()}
    placed = [one for one in placed if one.name or one.kind not in labelled]
    return min(
        placed,
        key=lambda one: (not one.relations, bool(one.colour or one.place), len(one.name), not one.kind),
        default=None,
    )


def _is_prose(option: Description) -> bool:
    return not option.quoted and not tone_and_topic(option)[0] and describes_a_thing(option.name)


def _as_denied(sight: Sight, phrase: Phrase) -> Phrase:
    """With the plainer things that a denial rules out too. No page says "the customer Dave in the list of users"."""
    wider = [one for option in phrase.options if (one := _without_missing_anchor(sight, option))]
    cores = [one for option in (*phrase.options, *wider) if (one := _core(option))]
    return replace(phrase, options=tuple(dict.fromkeys((*phrase.options, *wider, *cores))))


def _without_missing_anchor(sight: Sight, option: Description) -> Description | None:
    if not option.relations or anchor_of(sight, option) or option.ordinal is not None:
        return None
    relation, *others = option.relations
    # A list that has emptied may have gone, or be all of its page. "The cart" must be there.
    is_a_list = any(one.kind in ("list", "table") for one in relation.anchor.options)
    is_the_page = not sight.view.subject.isdisjoint(words_of(relation.anchor.text).stems)
    is_emptied = any(SAYS_IT_IS_EMPTY.search(one.own_text) for one in sight.elements)
    is_common = re.fullmatch(r"(?i:the|my) [a-z ]+", relation.anchor.text)
    if relation.link == "in" and option.name and (is_common or is_the_page) and (is_a_list or is_the_page):
        has_a_list = is_the_page or is_emptied or items_called(sight.view, "", "")
        return replace(option, kind=option.kind or "row", relations=tuple(others)) if has_a_list else None
    named = [one for one in relation.anchor.options if one.name and not one.relations]
    # Nothing is there "for Dave" as long as Dave is not.
    is_a_record = option.kind in ("row", "item") or (option.kind == "section" and not option.name[:1].isupper())
    is_a_record = is_a_record or option.name in ROWS or option.name in sight.view.subject
    if relation.link == "for" and named and is_a_record:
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


def _says_not_which(sight: Sight, phrase: Phrase) -> bool:
    """No page says "the deleted user", nor does a list of users say "the user" of the one that should be gone."""
    named = re.fullmatch(r"(?i:the|my|this|that) ([a-z]+ed |new )?([a-z]+)", phrase.text)
    if not named or any(tone_named(one) or one.kind not in ("", "item", "row") for one in phrase.options):
        return False
    return bool(named[1] or (stem(named[2]) in sight.view.subject and items_called(sight.view, named[2], "")))
