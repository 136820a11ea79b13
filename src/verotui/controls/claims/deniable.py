"""Whether a page would show a thing in the words that a denial has for it. If not, the denial could never fail."""

import re
from dataclasses import replace

from verotui.controls.claims.checker import Checker
from verotui.controls.claims.messages import tone_and_topic
from verotui.controls.claims.places import (
    Place,
    header_at,
    place_named,
)
from verotui.controls.claims.things import (
    LABELLED,
    RARE,
    ROWS,
    is_a_noun_in_a_place,
    is_plural,
)
from verotui.controls.refusals import a_kind_of_thing
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.language.unexamined import tells_of_going
from verotui.language.words import stem, words_of
from verotui.model import statements as st
from verotui.model.descriptions import Description
from verotui.page import kinds
from verotui.page.structure import shape
from verotui.selectors.proposals import Wish
from verotui.selectors.scopes import COUNT


def is_deniable(step: Step, option: Description, listed: bool) -> bool:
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


def is_only_a_title(sight: Sight, option: Description) -> bool:
    """ "The issue has no milestone" is about what stands under that title, and no milestone says "milestone"."""
    if not is_a_noun_in_a_place(option):
        return False
    stems, place = words_of(option.name).stems, place_named(sight, option)
    unit = place and place.element
    peers = [one for one in unit.parent.children if shape(one) == shape(unit)] if unit and unit.parent else []
    # Where the other rows or cards have one, it is known what one looks like.
    others = (inner for peer in peers if peer is not unit for inner in sight.inside(peer) if not header_at(inner))
    if any(set(stems) <= words_of(" ".join((one.own_text, one.name, *kinds.hints(one)))).keys for one in others):
        return False
    return any(words_of(COUNT.sub("", one.own_text)).stems == stems for one in sight.elements if one.own_text)


async def says_there_is_none(checker: Checker, option: Description, place: Place) -> st.Check:
    said = re.compile(rf"(?i)no {re.escape(option.name.removesuffix('s'))}s?\b")
    within = checker.sight.inside(place.element) if place.element else ()
    for cell in within if place.element and place.element.role == "row" else ():
        header = checker.sight.view.column(cell) if cell.role in kinds.CELL_ROLES else None
        if header and words_of(header.text).stems == words_of(option.name).stems:
            return st.VerifyState(await checker.subject(cell, replace(place.wish or Wish(), by_content=False)), "empty")
    if not (words := next(filter(None, (said.match(one.own_text) for one in within)), None)):
        raise a_kind_of_thing(option.name)
    return await replace(place, within="in").holding(checker, st.VerifyShown("words", words[0]))
