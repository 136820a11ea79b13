"""Claims that words or an element can be seen, anywhere or in a part of the page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from verotui.checks.verdicts import mismatch
from verotui.controls.claims import denials, messages, regions, things
from verotui.controls.claims.checker import BY_ABSENCE, PRESENT, SCOPED, UNSEEN_SO_FAR, Checker, claim
from verotui.controls.claims.members import selector_of_all
from verotui.controls.claims.places import EVERYWHERE, Place, anchor_of, is_any_list, place_at, place_named
from verotui.controls.claims.signs import Sign, is_words, signs_of
from verotui.controls.claims.terms import plan_logged_in, plan_value, told_as
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.grounding.matches import Match
from verotui.language.grammar.clauses import starts_with_verb
from verotui.language.tokens import tokenise
from verotui.language.words import words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase, Text
from verotui.model.elements import Element
from verotui.model.text import find_words
from verotui.page import kinds
from verotui.page.acts import is_another_act
from verotui.page.collections import is_a_menu, is_in_a_menu, is_said_to_be_empty, items_called
from verotui.page.purposes import is_pressable
from verotui.page.structure import enclosing, full_text
from verotui.page.summary import shortened, summarise
from verotui.page.texts import nearest_text, showing
from verotui.selectors.proposals import Wish

LONGEST_TITLE = 80

_ITS_CONTENT = re.compile(r"(?i)\bthe (text|value|contents?) (?!box|field|area|input|editor)")


def plan_shown(step: Step, sight: Sight, intent: do.Shown) -> Plan:
    phrase = phrase_of(step, intent)
    if intent.role and intent.literal and not intent.negated and len(told := told_as(sight, intent.role)) == 1:
        value = told[0]
        check = st.VerifyShown("words", step.values.of(intent.literal), any_case=not intent.literal.quoted)
        return _plan_in(step, sight, SCOPED, check, Place(value, "in", Wish(by_content=False)), phrase)
    return judge(step, sight, phrase, negated=intent.negated, listed=intent.listed)


def phrase_of(step: Step, intent: do.Shown) -> Phrase:
    assert intent.target
    phrase = step.values.filled_in(intent.target)
    if intent.literal and intent.literal.recalled is not None and step.performer.locals:
        return Phrase(phrase.text, (Description(step.values.text(intent.literal), quoted=True),))
    return phrase


def plan_words(step: Step, sight: Sight, text: Text, *, negated: bool) -> Plan:
    phrase = Phrase(text.text, (Description(step.values.text(text), text.quoted),))
    return judge(step, sight, phrase, negated=negated, is_literal=True)


def judge(
    step: Step, sight: Sight, phrase: Phrase, *, negated: bool, listed: bool = False, is_literal: bool = False
) -> Plan:
    if negated:
        return denials.plan_absence(step, sight, phrase, listed=listed)
    # "Products are listed" is about the items of a list, whatever else has that word.
    is_plural = things.is_plural(step.line, phrase) and (listed or _is_about_items(sight, phrase.text))
    if plan := plan_value(step, sight, phrase) or plan_logged_in(step, sight, phrase):
        return plan
    options = [replace(one, name=one.name.lower()) if is_plural else one for one in phrase.options]
    found = [sign for option in options for sign in signs_of(sight, option, PRESENT)]
    signs = [sign for sign in _proofs(sight, phrase, found) if not _is_only_mentioned(sight, sign, is_plural)]
    if listed or any(is_any_list(relation.anchor) for one in options for relation in one.relations):
        signs = [sign for sign in signs if sign.words or sign.items or sign.match.whole]
        signs = [sign for sign in signs if sign.option.relations or not enclosing(sign.match.element, "navigation")]
    best = max(signs, key=_standing, default=None)
    toned = next(filter(None, (messages.plan_tone(step, sight, phrase, one) for one in _scoped_first(options))), None)
    if toned and (any(map(messages.tone_named, options)) or not (best or is_literal)):
        return toned
    if best:
        score = max(best.match.score, BY_ABSENCE + 0.1)
        if kinds.takes_text(field := best.match.element) and _ITS_CONTENT.search(step.line):
            return claim(step, sight, score, partial(_is_filled, field=field), f"something in {quoted(phrase.text)}")
        return claim(step, sight, score, lambda checker: _seen(checker, phrase, best, listed), _expected(phrase))
    if found:
        actual = f"only {summarise(sight.view.owner(found[0].match.element), sight.snapshot)}"
        return Plan(0, unmet=mismatch(_expected(phrase), actual))
    if not is_plural and (plan := _out_of_sight(step, sight, phrase, listed)):
        return plan
    return Plan(0, unmet=mismatch(_expected(phrase), _instead(sight, phrase) if sight.thorough else "nothing like it"))


async def _is_filled(checker: Checker, field: Element) -> Sequence[st.Check]:
    """To see a box is not to see the text in it."""
    return [st.VerifyState(await checker.subject(field, Wish(by_content=False)), "empty", negated=True)]


def _is_about_items(sight: Sight, noun: str) -> bool:
    noun = noun.lower()
    is_its_subject = not sight.view.subject.isdisjoint(words_of(noun).stems[-1:])
    return is_said_to_be_empty(sight.view, noun) or (is_its_subject and bool(items_called(sight.view, noun, "")))


def _scoped_first(options: Sequence[Description]) -> list[Description]:
    return sorted(options, key=lambda one: (not one.relations, not one.kind))


def _expected(phrase: Phrase) -> str:
    return f"to see {quoted(phrase.text)}"


def _plan_in(step: Step, sight: Sight, score: float, check: st.VerifyShown, place: Place, phrase: Phrase) -> Plan:
    async def checks(checker: Checker) -> Sequence[st.Check]:
        return [await place.holding(checker, check)]

    return claim(step, sight, score, checks, _expected(phrase), otherwise=lambda: _instead(sight, phrase))


def _out_of_sight(step: Step, sight: Sight, phrase: Phrase, listed: bool) -> Plan | None:
    """Words that the snapshot lacks may be in the rest of a long list, or in a message that came and went."""
    for option in _scoped_first(phrase.options):
        is_news = option.kind in ("message", "banner", "tooltip")
        if (
            option.name == "page"
            or not is_words(option)
            or (regions.names_a_region(phrase, option) and not is_news and option.kind != "row")
        ):
            continue
        anchor = anchor_of(sight, option)
        is_anywhere = not option.relations or is_any_list(option.relations[0].anchor)
        place = place_named(sight, option, negated=False)
        if place and len(option.relations) < 2 and (is_anywhere or (anchor and anchor.whole)):
            kind: st.Kind = "row" if option.kind == "row" else "text" if is_news else "words"
            check = _words_check(step, phrase, Sign(option, Match(sight.elements[0], 0), option.name, kind), listed)
            return _plan_in(step, sight, UNSEEN_SO_FAR, check, place, phrase)
    return None


def _proofs(sight: Sight, phrase: Phrase, found: list[Sign]) -> list[Sign]:
    proofs, brought = [], []
    is_a_dialog = any(one == Description(kind="dialog") for one in phrase.options)
    for sign in found:
        option, element = sign.option, sign.match.element
        if is_a_dialog and not option.quoted and not any(map(kinds.is_dialog, element.lineage())):
            continue
        if not regions.names_a_region(phrase, option):
            proofs.append(sign)
        elif kind := regions.proof_in(sight, option, element, sign.words):
            proofs.append(replace(sign, kind=kind) if sign.kind == "words" else sign)
        elif region := regions.brought_by(sight, option, element):
            brought.append(Sign(option, Match(region, PRESENT, whole=True)))
    return proofs or brought


def _is_only_mentioned(sight: Sight, sign: Sign, is_plural: bool) -> bool:
    element = sign.match.element
    if not sign.words and is_another_act(sight.view, element, sign.option):
        return True
    if sign.option.kind == "dialog" and sign.match.whole and sign.option.name:
        hits = [hit for hit in showing(sight.snapshot, sign.option.name, any_case=True) if element.contains(hit)]
        if hits and all(sight.view.owner(hit).role == "link" for hit in hits):
            return True  # One dialog may have a link to another.
        # Capitals give its title, for which a synonym will not do: "Find Files" is not "Browse Files".
        titled = words_of(f"{element.name} {full_text(sight.snapshot, element)[:LONGEST_TITLE]}").stems
        if (
            " " in sign.option.name
            and sign.option.name.istitle()
            and not {*words_of(sign.option.name).stems} <= {*titled}
        ):
            return True
    is_a_record = sign.option.kind in ("item", "row") and not enclosing(element, "row", "listitem", "article")
    if is_a_record and is_said_to_be_empty(sight.view, ""):
        return True  # A search that found nothing repeats its words.
    is_a_title = kinds.is_in_heading(element) and not sign.option.quoted and not sign.option.kind
    if is_a_title and re.match(r"[a-z]+s\b", sign.option.name) and is_said_to_be_empty(sight.view, ""):
        return True  # The title "Issues assigned to me" is there when there are none.
    if (
        sign.option.kind == "list"
        and element.role == "list"
        and element.children
        and is_a_menu(sight.view, element.children)
    ):
        return not sign.option.quoted and bool(sign.option.name or sign.option.relations)
    if sign.option.kind in ("list", "table") and not sign.option.quoted and not _holds_data(sight, sign):
        return True
    # A link that says "Add a foreign key" is no foreign key.
    opener = regions.opener_of(sight, element) if _is_a_common_noun(sign) else None
    if opener and not opener.text.lower().startswith(sign.words) and starts_with_verb(tokenise(opener.text)):
        return True
    is_in_a_list = any(is_any_list(relation.anchor) for relation in sign.option.relations)
    if is_in_a_list and (is_in_a_menu(element) or kinds.is_field(element)):
        return True
    is_an_entry = element.text.lower() == sign.words and enclosing(element, "row", "listitem")
    return is_plural and not sign.match.whole and (is_in_a_menu(element) or not is_an_entry)


def _holds_data(sight: Sight, sign: Sign) -> bool:
    """Where a page says that it has no issues, neither its title nor its table of filters is their list."""
    return not is_said_to_be_empty(sight.view, sign.option.name) or bool(items_called(sight.view, sign.option.name, ""))


def _is_a_common_noun(sign: Sign) -> bool:
    return sign.kind == "words" and sign.words.islower() and not sign.option.quoted and bool(sign.option.relations)


def _standing(sign: Sign) -> tuple[float, bool, bool]:
    """Words that are an element's own are the plainest to record."""
    element = sign.match.element
    return round(sign.match.score, 2), "covered" not in element.flags, bool(sign.words)


def _words_check(step: Step, phrase: Phrase, sign: Sign, listed: bool) -> st.VerifyShown:
    option = sign.option
    listed = things.is_listed(option, listed)
    is_an_item = enclosing(sign.match.element, "row", "listitem") and not is_in_a_menu(sign.match.element)
    as_listed: st.Kind = "row" if is_an_item and not sign.match.element.role.endswith("header") else "item"
    kind = messages.tone_of_quotation(phrase) or (as_listed if listed and sign.kind == "words" else sign.kind)
    words = symbolic(sign.words, step.values.symbols)
    return st.VerifyShown(kind, words, any_case=not option.quoted, portable=not sign.match.element.frame)


async def _seen(checker: Checker, phrase: Phrase, sign: Sign, listed: bool) -> Sequence[st.Check]:
    step, sight, match = checker.step, checker.sight, sign.match
    step.trail.recent = match.element.ref
    if sign.items:
        return [st.VerifyReading(await selector_of_all(checker, sign.items, phrase.text), "count", ">", 0)]
    if not sign.words:
        return await _element_seen(checker, sign)
    relation = next((one for one in sign.option.relations if not is_any_list(one.anchor)), None)
    anchor = match.anchor or match.placed
    header = sight.view.column(match.element) if sign.kind == "cell" else None
    place = Place(header, "under") if header else EVERYWHERE
    if relation and anchor:
        holds_it = anchor.contains(match.element) and anchor is not match.element
        found = Match(anchor, 1.0, placed=match.placed, ordinal=match.ordinal, whole=holds_it)
        place = place_at(sight, found, relation, match.element)
    if _is_a_common_noun(sign) and not listed and not is_pressable(match.element):
        sign = replace(sign, kind="text")
    return [await place.holding(checker, _words_check(step, phrase, sign, listed))]


async def _element_seen(checker: Checker, sign: Sign) -> list[st.Check]:
    match, element = sign.match, sign.match.element
    by_name = bool(sign.called) and not match.whole and not kinds.is_field(element)
    wish = Wish(match.anchor, match.placed, match.ordinal == -1, not match.whole, by_name, match.scopes)
    selector = await checker.subject(element, wish)
    text = full_text(checker.sight.snapshot, element) if match.whole else ""
    said = next(filter(None, (find_words(one, text, any_case=True) for one in (sign.called, *sign.called.split()))), "")
    if said:  # A box that holds other words is not the thing.
        return [st.VerifyShown("words", symbolic(said, checker.step.values.symbols), selector, any_case=True)]
    if element.role in kinds.CELL_ROLES and match.whole:
        return [st.VerifyState(selector, "visible"), st.VerifyState(selector, "empty", negated=True)]
    return [st.VerifyState(selector, "visible")]


def _instead(sight: Sight, phrase: Phrase) -> str:
    for option in phrase.options:
        if not option.name or messages.tone_named(option):
            continue
        if option.relations and showing(sight.snapshot, option.name, any_case=not option.quoted):
            return "it only elsewhere on the page"
        if any(find_words(option.name, one.value, any_case=True) for one in sight.elements if one.value):
            return "it only inside a field"
    names = [option.name for option in phrase.options if option.name]
    if names and (near := nearest_text(sight.snapshot, min(names, key=len))):
        return f'"{shortened(full_text(sight.snapshot, near))}"'
    return "nothing like it"
