"""Which elements answer to a name: by their labels, their pictures or, when words fail, by meaning."""

import re
from collections.abc import Iterator

from verotui.language import lexicon
from verotui.language.words import (
    SAME,
    SAME_BUT_SPELLING,
    SYNONYM,
    Likeness,
    are_opposed,
    compare,
    kindred_words,
    mend_typos,
    words_of,
)
from verotui.model.descriptions import Description
from verotui.model.elements import Element
from verotui.page.kinds import OPTION_ROLES, is_control, is_field, is_interactive, is_toggle
from verotui.page.labels import FROM_CODE, SECONDARY
from verotui.page.pictures import by_picture
from verotui.page.structure import enclosing, is_a_mere_figure
from verotui.page.view import View

TYPO = 0.85
# What a match keeps when the step has further words, found beside the element or only in the page's title.
EXPLAINED_NEARBY = 0.9
EXPLAINED_BY_PAGE = 0.84
# The model proposes only above this, and what it proposes is always a weak match.
SIMILAR = 0.72
BY_MEANING = 0.64
# Nouns that name no particular thing, and so need nothing on the page to account for them.
IDLE_NOUNS = frozenset(
    [
        "change",
        "entry",
        "record",
        "item",
        "detail",
        "form",
        "page",
        "operation",
        "endpoint",
        "setting",
        "option",
        "action",
        "sign",
        "symbol",
        "data",
        "value",
        "content",
        "edit",
        "current",
        "main",
        "question",
    ]
)

# What people add to a field's label: "the arrival date", "the Role filter", "assign to".
FIELD_ENDINGS = frozenset({"date", "selection", "filter", "list", "text", "level", "to", "as", "by"})

# Verbs whose object says what comes to be or ceases to, and words that may follow them without being one.
MAKING = frozenset(words_of("add create new delete remove").senses)
QUALIFIERS = frozenset(words_of("new now another more one row it here forever").stems)

Scores = dict[Element, float]


def named(view: View, description: Description, *, cells: bool = False, exact_words: bool = False) -> Scores:
    """`cells` lets a column's header name its cells. `exact_words` is for data, where a near miss is another thing."""
    scores: Scores = {}

    def note(found: Iterator[tuple[Element, float]], factor: float = 1.0) -> None:
        for element, score in found:
            scores[element] = max(score * factor, scores.get(element, 0.0))

    note(_by_label(view, description, description.name, cells))
    if exact_words:
        return scores
    note(by_picture(view, description))
    if (
        max(scores.values(), default=0) < SYNONYM
        and (mended := mend_typos(description.name, view.vocabulary)) != description.name
    ):
        note(
            (
                (el, score)
                for el, score in _by_label(view, description, mended, cells)
                if el.role not in OPTION_ROLES and score > 0.9
            ),
            TYPO,
        )
    # A value may be asked for by a kindred word. A button may not: "Deleted" does not delete.
    if cells and not scores and (kindred := kindred_words(description.name, view.vocabulary)) != description.name:
        found = _by_label(view, description, kindred, cells)
        note(((el, score) for el, score in found if score > 0.75 and el.role not in ("button", "link")), TYPO)
    if view.similarity and not description.quoted:
        note(_by_meaning(view, description.name))
    return scores


def _by_label(view: View, description: Description, name: str, cells: bool) -> Iterator[tuple[Element, float]]:
    for text in view.sharing_a_word(name):
        if (likeness := compare(name, text)).score:
            if description.verb and not _means_the_verb(description.verb, name, text):
                continue
            if description.kind in ("item", "row") and likeness.extra and _is_another_number(name, text):
                continue
            for element, weight in view.labelled[text]:
                if (weight > FROM_CODE or not likeness.extra) and (
                    score := _weighed(view, element, likeness, description)
                ):
                    yield element, score * weight
    for text, column in view.by_column.items() if cells else ():
        if (likeness := compare(name, text)).score:
            yield from ((cell, SECONDARY * _weighed(view, cell, likeness, description)) for cell in column)


def _is_another_number(name: str, label: str) -> bool:
    """Order 57 may be "#57 Lamps" or "ORD-57", but neither "57% done" nor "batch 57"."""
    number = name.lstrip("#")
    return number.isdecimal() and not re.search(rf"(^|#|\w-)0*{number}(?![\d%:.,/]\d|\s?%|\d)", label)


def _means_the_verb(verb: str, name: str, label: str) -> bool:
    return (
        words_of(name).senses[0] in words_of(label).senses[:2]
        or verb in words_of(label).plain[: 2 if " " in name else None]
    )


def _weighed(view: View, element: Element, likeness: Likeness, description: Description) -> float:
    score = likeness.score
    if score == SAME_BUT_SPELLING and not description.quoted:
        score = SAME - 0.005  # Only a quotation vouches for its capitals.
    if likeness.extra and (
        _is_another_thing(element, likeness, description) or _has_another_object(likeness, description)
    ):
        return 0.0
    missing = set(likeness.unexplained) - IDLE_NOUNS
    if not is_field(element) and not description.kind:  # In "Edit account" it is the verb, and "Account" is not meant.
        missing |= set(likeness.unexplained) & set(words_of(description.name).senses[:1]) & {"edit"}
    if (is_field(element) or element.role in ("cell", "gridcell")) and not likeness.extra:
        missing -= FIELD_ENDINGS.intersection(words_of(description.name).stems[-1:])
    if description.quoted and likeness.unexplained and (likeness.extra or not is_field(element)):
        return 0.0
    if not missing:
        return score * (EXPLAINED_NEARBY if likeness.unexplained else 1.0)
    if element.role in OPTION_ROLES and not description.verb:
        return 0.0
    cells = row.children if any(map(str.isdecimal, missing)) and (row := enclosing(element, "row")) else ()
    if cells and element.role == "link" and re.search(r"#\d", element.text):
        return 0.0  # "Bug #1" has a number of its own.
    numbered = [cell for cell in cells if cell.text in missing]
    if numbered and all(is_a_mere_figure(view.snapshot, cell, description.name) for cell in numbered):
        return 0.0
    nearby = len(missing)
    missing -= view.surroundings(element)
    if not missing:
        return score * EXPLAINED_NEARBY * (1.0 if nearby < 2 else 0.94)
    return (
        score * EXPLAINED_BY_PAGE if missing <= view.subject and not any(word[0].isdigit() for word in missing) else 0.0
    )


def _has_another_object(likeness: Likeness, description: Description) -> bool:
    """ "Add group" adds no user, even on a page of users."""
    anchors = (one.anchor.text for one in description.relations if description.verb)
    said = re.fullmatch(r"(\w+) (?:an? |the )?([a-z]+)", " ".join((description.name, *anchors)))
    if not said or MAKING.isdisjoint(words_of(said[1]).senses) or len(likeness.extra) != 1:
        return False
    shown, asked = likeness.extra[0], words_of(said[2]).keys
    is_a_noun = shown not in IDLE_NOUNS | QUALIFIERS and not shown.endswith(("ed", "ly"))
    return is_a_noun and asked.isdisjoint(IDLE_NOUNS | QUALIFIERS) and asked.isdisjoint(words_of(shown).keys)


def _is_another_thing(element: Element, likeness: Likeness, description: Description) -> bool:
    """ "Equatorial Guinea" is not Guinea, and an "Account note" is not the account."""
    if element.role in ("option", "radio"):
        return not likeness.leads
    if element.role == "button" and "and" in likeness.extra and "delete" in words_of(" ".join(likeness.extra)).senses:
        return True  # "Save and delete" does more than was asked.
    if is_field(element) and not is_toggle(element) and likeness.leads:
        asks_to_act = words_of(description.name).senses[0] in ("search", "filter", "add", "enter", "type")
        return not asks_to_act and likeness.extra[0] not in lexicon.GENERIC_ENDINGS and description.quoted
    return False


def _by_meaning(view: View, name: str) -> Iterator[tuple[Element, float]]:
    """Only for a label that shares no word with the step: "Sign in with Apple" is very like "Sign in with Google"."""
    assert view.similarity
    asked = words_of(name)
    if len(asked.stems) > 4 or any(character.isdigit() for character in name):
        return
    texts = [
        text
        for text, holders in view.labelled.items()
        if len(text) < 40
        and any(is_control(element) and weight > FROM_CODE for element, weight in holders)
        and asked.keys.isdisjoint((label := words_of(text)).keys)
        and not are_opposed(asked.senses, label.senses)
        and not lexicon.DESTRUCTIVE.intersection(label.senses)
    ][:300]
    for text, similarity in zip(texts, view.similarity(name, texts), strict=True):
        if similarity >= SIMILAR:
            for element, weight in view.labelled[text]:
                if is_interactive(element) and element.role not in (*OPTION_ROLES, "radio") and weight > FROM_CODE:
                    yield element, BY_MEANING + (similarity - SIMILAR) / 2
