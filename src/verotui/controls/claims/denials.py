"""Claims that something is absent. There must be something to deny, or the check could never fail."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from verotui.checks.verdicts import mismatch
from verotui.controls.claims.checker import BY_ABSENCE, Checker, Unmet, claim
from verotui.controls.claims.described import cell_value
from verotui.controls.claims.messages import tone_and_topic, tone_named
from verotui.controls.claims.places import (
    EVERYWHERE,
    Place,
    anchor_of,
    header_at,
    is_a_drop_down,
    is_any_list,
    place_named,
)
from verotui.controls.claims.signs import WORDY, Sign, signs_of
from verotui.controls.plans import Plan
from verotui.controls.refusals import a_kind_of_thing, quoted, unused_words, which_one
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.english.prose import describes_a_thing
from verotui.english.unexamined import tells_of_going
from verotui.matching import kinds
from verotui.matching.collections import is_in_a_menu, items_called
from verotui.matching.matches import FLOOR, STRONG
from verotui.matching.scopes import COUNT
from verotui.matching.selectors import Wish
from verotui.matching.structure import is_section, shape
from verotui.matching.summary import summarise
from verotui.matching.words import stem, words_of
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.errors import ErrorKind, StepFailure
from verotui.model.values import Value

ROWS = ("items", "rows", "results", "entries", "records")
# A control is named by its label, so the step gives the very words.
LABELLED: dict[str, st.Kind] = {
    **dict.fromkeys(("button", "tab", "icon", "menu"), "button"),
    **dict.fromkeys(("field", "box", "editor", "checkbox", "radio", "switch", "select", "date", "slider"), "field"),
    "link": "link",
    "option": "option",
    "heading": "heading",
    "column": "column",
}
# Of these a page mostly has none, and then it is stricter to deny them all than one by its name.
RARE: dict[str, st.Kind] = {"dialog": "dialog", "form": "form", "tooltip": "tooltip", "spinner": "spinner"}
KINDS: dict[str, st.Kind] = LABELLED | RARE
KINDS |= {"row": "row", "table": "table", "message": "message", "banner": "banner", "image": "image"}
SAYS_IT_IS_EMPTY = re.compile(r"(?i)^(there (is|are) |you have )?(no|nothing)\b|\bis empty\b")


@dataclass(frozen=True)
class Thing:
    """What would be there if the claim were false."""

    check: st.Check
    place: Place = EVERYWHERE

    @property
    def is_an_item(self) -> bool:
        return isinstance(self.check, st.VerifyShown) and self.check.kind == "item"

    async def written(self, checker: Checker, *, negated: bool, eventually: bool = False) -> st.Check:
        if isinstance(self.check, st.VerifyState):
            return replace(self.check, negated=negated)
        assert isinstance(self.check, st.VerifyShown)
        check = replace(self.check, negated=negated, eventually=negated and eventually)
        if negated and isinstance(check.words, str):
            # Vero's own absence is of any part of a word, so it would fail on "Inactive" for "Active".
            is_a_part = any(check.words.lower() in one.own_text.lower() for one in checker.sight.elements)
            check = replace(check, portable=not is_a_part)
        return await self.place.holding(checker, check)


def plan_absence(step: Step, sight: Sight, phrase: Phrase, *, listed: bool) -> Plan:
    if _says_not_which(sight, phrase):
        return Plan(0, unmet=which_one(phrase.text))
    phrase, expected = _as_denied(sight, phrase), f"not to see {quoted(phrase.text)}"
    signs = [sign for option in phrase.options for sign in signs_of(sight, option, FLOOR)]
    option = plainest(sight, phrase)
    things = things_called(step, sight, phrase, option, listed) if option else []
    if things and option and _is_a_collection(step, sight, option):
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
        if not _is_deniable(step, option, listed):
            raise unused_words(phrase.text)
        if _is_only_a_title(sight, option):
            return [await _says_there_is_none(checker, option, things[0].place)]
        # What this page has listed and lists no more has gone from it, whatever its further pages hold.
        has_left = step.performer.vocabulary.has_at(sight.snapshot.url, option.name)
        written = [
            await thing.written(checker, negated=True, eventually=eventually or (has_left and thing.is_an_item))
            for thing in things
        ]
        # Items may be built in a way that no check would know, so the page's own word that there are none is kept too.
        is_a_list = _is_a_collection(step, sight, option) and not option.relations
        said = (one.own_text for one in sight.elements if is_a_list and SAYS_IT_IS_EMPTY.search(one.own_text))
        empty = [st.VerifyShown("words", symbolic(text, step.values.symbols)) for text in islice(said, 1)]
        return [*written, *[one for one in empty if (await checker.decide(one, listing=True)).holds]]

    score = max((sign.match.score for sign in signs), default=0)
    plan = claim(step, sight, max(score, BY_ABSENCE + 0.1 * bool(signs)), checks, expected, patient=True)
    return replace(plan, veto=veto if signs else None)


def _distinct(signs: list[Sign]) -> list[Sign]:
    """One look for some words covers every place where they stand."""
    return list({(sign.option, sign.words, sign.words or sign.match.element): sign for sign in signs}.values())[:20]


def _thing_of(step: Step, sight: Sight, sign: Sign, listed: bool) -> Thing:
    option = sign.option
    kind = "item" if sign.kind == "words" and _is_listed(option, listed) else sign.kind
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
        placed = [one for one in placed if one.relations or not any(anchor.text in one.name for anchor in scopes)]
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


def _is_listed(option: Description, listed: bool) -> bool:
    return listed or any(is_any_list(relation.anchor) for relation in option.relations)


def is_plural(line: str, phrase: Phrase | Description) -> bool:
    """ "Admins are…" names a kind of thing, where "Thomas is…" names one. The capital only begins the sentence."""
    name = phrase.text if isinstance(phrase, Phrase) else phrase.name
    is_a_noun = name.endswith("s") and name[1:].islower() and " and " not in name
    return is_a_noun and re.search(rf"{re.escape(name)} (are|were|aren't|do)\b", line) is not None


def _is_a_collection(step: Step, sight: Sight, option: Description) -> bool:
    """ "No orders", on a page about orders, denies the items of its list and not the word."""
    if option.quoted or option.kind not in ("", "row", "item"):
        return False
    is_noun = (option.name.islower() or is_plural(step.line, option)) and option.name.endswith("s")
    is_subject = is_noun and " " not in option.name and stem(option.name.lower()) in sight.view.subject
    return option.name in ROWS or is_subject or (not option.name and bool(option.kind))


def things_called(step: Step, sight: Sight, phrase: Phrase, option: Description, listed: bool) -> list[Thing]:
    place, name = place_named(sight, option) or EVERYWHERE, option.name
    words, any_case = symbolic(name, step.values.symbols) if name else None, not option.quoted

    def thing(kind: st.Kind, said: Value = words, at: Place = place) -> Thing:
        return Thing(st.VerifyShown(kind, said, any_case=any_case and said is not None), at)

    if option.selector:
        return [Thing(st.VerifyState(option.selector, "visible"))]
    tone, topic = tone_and_topic(option)
    if (tone or option.kind == "message") and place.element and is_in_a_menu(place.element):
        return []  # The messages of a folder are not in its entry in the menu.
    if tone:
        named = sight.ranker.rank(Phrase.named(" ".join(topic)), "set") if topic and tone == "error" else None
        # An error need not use the words for what it is about, so only a field tells it from the others.
        if not (named and named.best and named.score >= STRONG and not named.is_close_call):
            return [thing(tone, None)]
        return [thing(tone, None, Place(named.best.element, "under", Wish(by_content=False))), thing(tone, topic[0])]
    if _is_a_collection(step, sight, option):
        # "Entries by Ann" are not inside the one that names her.
        is_inside = not option.relations or option.relations[0].link in ("in", "under") or place.within != "in"
        return [thing("row", None)] * (is_inside or not place.element or is_section(place.element))
    is_an_offer = option.kind == "option" or any(is_a_drop_down(one.anchor) for one in option.relations)
    if place.element and name and kinds.is_select(place.element) and (place.element.options or is_an_offer):
        is_open = any(one.role == "option" for one in sight.elements)
        return (
            [thing("option", at=replace(place, within="in") if place.element.options else EVERYWHERE)]
            if place.element.options or is_open
            else []
        )
    if option.kind in RARE and not any(map(kinds.FITS[option.kind], sight.elements)) and not option.quoted:
        return [thing(RARE[option.kind], None)]
    if option.kind not in WORDY or not name:
        return [thing(KINDS[option.kind])] if option.kind in KINDS else [thing("text"), thing("part")] * bool(name)
    if re.fullmatch(r"[Tt]he [a-z]{4,}", phrase.text) and not option.kind:
        return [thing("part")]  # "The pagination" is more likely in the page's markup than in its words.
    kind: st.Kind = "item" if option.kind == "row" or _is_listed(option, listed) else "words"
    things = [thing(kind)]
    if (
        not option.quoted
        and name.endswith("s")
        and (name.islower() or is_plural(step.line, option))
        and stem(name) != name
    ):
        things.append(thing(kind, stem(name)))  # Each of the "admins" is an "Admin".
    if re.search(r"\b(available|offered)\b", step.line) and any(one.options for one in sight.elements):
        things.append(thing("option"))  # A closed list offers what it does not show.
    things += _by_class_name(sight, option, place)
    if option.kind == "banner" and not option.quoted:
        things.insert(0, thing("banner"))
    if option.kind in ("", "row", "item") and (value := cell_value(sight, option)):
        # The "#" of "#5" may stand in the column's header.
        things += (thing("cell", symbolic(one, step.values.symbols)) for one in sorted({value, value.lstrip("#")}))
    return things


def _by_class_name(sight: Sight, option: Description, place: Place) -> list[Thing]:
    """A row's "labels" need not say that word, though its markup does."""
    hints = (hint for one in sight.elements if _is_a_noun_in_a_place(option) for hint in kinds.hints(one))
    named = sorted({hint for hint in hints if stem(hint) == stem(option.name)})
    return [Thing(st.VerifyShown("part", hint, any_case=True), place) for hint in named]


def _is_a_noun_in_a_place(option: Description) -> bool:
    return bool(option.relations) and option.name.islower() and not (option.quoted or option.kind)


def _is_only_a_title(sight: Sight, option: Description) -> bool:
    """ "The issue has no milestone" is about what stands under that title, and no milestone says "milestone"."""
    if not _is_a_noun_in_a_place(option):
        return False
    stems, place = words_of(option.name).stems, place_named(sight, option)
    unit = place and place.element
    peers = [one for one in unit.parent.children if shape(one) == shape(unit)] if unit and unit.parent else []
    # Where the other rows or cards have one, it is known what one looks like.
    others = (inner for peer in peers if peer is not unit for inner in sight.inside(peer) if not header_at(inner))
    if any(set(stems) <= words_of(" ".join((one.own_text, one.name, *kinds.hints(one)))).keys for one in others):
        return False
    return any(words_of(COUNT.sub("", one.own_text)).stems == stems for one in sight.elements if one.own_text)


async def _says_there_is_none(checker: Checker, option: Description, place: Place) -> st.Check:
    said = re.compile(rf"(?i)no {re.escape(option.name.removesuffix('s'))}s?\b")
    within = checker.sight.inside(place.element) if place.element else ()
    for cell in within if place.element and place.element.role == "row" else ():
        header = checker.sight.view.column(cell) if cell.role in kinds.CELL_ROLES else None
        if header and words_of(header.text).stems == words_of(option.name).stems:
            return st.VerifyState(await checker.subject(cell, replace(place.wish or Wish(), by_content=False)), "empty")
    if not (words := next(filter(None, (said.match(one.own_text) for one in within)), None)):
        raise a_kind_of_thing(option.name)
    return await replace(place, within="in").holding(checker, st.VerifyShown("words", words[0]))


def _is_deniable(step: Step, option: Description, listed: bool) -> bool:
    """Whether the step names the thing as a page would, or as one in this scenario has."""
    name, (tone, topic) = option.name, tone_and_topic(option)
    if not option.quoted and re.match(r"(for|to|that|which) ", name):
        return False  # "A link for adding users" tells what it is for, and not what it says.
    if option.quoted or option.selector or not name or name in ROWS or option.kind in LABELLED | RARE:
        return True
    if tone:
        return tone == "error" or step.performer.vocabulary.has(topic)
    # The capital of "Personal data is not shown" only begins the sentence.
    is_first = name[1:].islower() and not any(map(str.isdigit, name)) and step.line.startswith(name)
    is_prose = is_first and (" " in name or tells_of_going(step.line, name)) and not (listed or option.relations)
    # "Issues assigned to Ann" has a name in it, and is none.
    is_a_description = name.islower() or (name.partition(" ")[0].isalpha() and name.partition(" ")[0].islower())
    is_a_description |= re.match(rf"(?=\w+s [a-z]){re.escape(name)}.* (are|were)\b", step.line) is not None
    if not (is_a_description or is_plural(step.line, option) or is_prose):
        return True
    # Several words are sought as they stand, so a page must have had them in that order.
    vocabulary, words = step.performer.vocabulary, re.findall(r"[^\W_]+", name.lower())
    if len(words) > 1 and not option.kind:
        return vocabulary.has_phrase(map(stem, words))
    return vocabulary.has(words_of(name).stems)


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
    is_a_record = option.kind in ("row", "item", "section") or option.name in ROWS or option.name in sight.view.subject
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
