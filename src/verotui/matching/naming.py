"""Which elements answer to a name: by their labels, their pictures or, when words fail, by meaning."""

from collections.abc import Iterator
from itertools import pairwise

from verotui.matching import lexicon
from verotui.matching.kinds import OPTION_ROLES, is_control, is_field, is_icon, is_interactive, is_toggle
from verotui.matching.labels import FROM_CODE, SECONDARY
from verotui.matching.view import View
from verotui.matching.words import (
    SAME,
    SAME_BUT_SPELLING,
    SYNONYM,
    Likeness,
    are_opposed,
    code_words,
    compare,
    mend_typos,
    words_of,
)
from verotui.model.descriptions import Description
from verotui.model.elements import Element

TYPO = 0.85
PICTURE = 0.88
PICTURE_BY_MEANING = 0.82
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
    ]
)

# In the class names of every icon, whatever it shows.
MARKUP_WORDS = frozenset({"button", "btn", "icon", "image", "img", "svg", "link", "item", "text", "small", "large"})

POINTING = frozenset({"up", "down", "left", "right", "arrow", "chevron", "caret"})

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
    note(_by_picture(view, description))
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
    if view.similarity and not description.quoted:
        note(_by_meaning(view, description.name))
    return scores


def _by_label(view: View, description: Description, name: str, cells: bool) -> Iterator[tuple[Element, float]]:
    keys = words_of(name).keys
    for text, holders in view.labelled.items():
        if not keys.isdisjoint(words_of(text).keys) and (likeness := compare(name, text)).score:
            if description.verb and not _means_the_verb(description.verb, name, text):
                continue
            for element, weight in holders:
                if (weight > FROM_CODE or not likeness.extra) and (
                    score := _weighed(view, element, likeness, description)
                ):
                    yield element, score * weight
    for text, column in view.by_column.items() if cells else ():
        if (likeness := compare(name, text)).score:
            yield from ((cell, SECONDARY * _weighed(view, cell, likeness, description)) for cell in column)


def _means_the_verb(verb: str, name: str, label: str) -> bool:
    return (
        words_of(name).senses[0] in words_of(label).senses[:2]
        or verb in words_of(label).plain[: 2 if " " in name else None]
    )


def _weighed(view: View, element: Element, likeness: Likeness, description: Description) -> float:
    score = likeness.score
    if score == SAME_BUT_SPELLING and not description.quoted:
        score = SAME - 0.005  # Only a quotation vouches for its capitals.
    if likeness.extra and _is_another_thing(element, likeness, description):
        return 0.0
    missing = set(likeness.unexplained) - IDLE_NOUNS
    if description.quoted and likeness.unexplained and (likeness.extra or not is_field(element)):
        return 0.0
    if not missing:
        return score * (EXPLAINED_NEARBY if likeness.unexplained else 1.0)
    if element.role in OPTION_ROLES and not description.verb:
        return 0.0
    nearby = len(missing)
    missing -= view.surroundings(element)
    if not missing:
        return score * EXPLAINED_NEARBY * (1.0 if nearby < 2 else 0.94)
    return (
        score * EXPLAINED_BY_PAGE if missing <= view.subject and not any(word[0].isdigit() for word in missing) else 0.0
    )


def _is_another_thing(element: Element, likeness: Likeness, description: Description) -> bool:
    """ "Equatorial Guinea" is not Guinea, and an "Account note" is not the account."""
    if element.role in ("option", "radio"):
        return not likeness.leads
    if is_field(element) and not is_toggle(element) and likeness.leads:
        asks_to_act = words_of(description.name).senses[0] in ("search", "filter", "add", "enter", "type")
        return not asks_to_act and likeness.extra[0] not in lexicon.GENERIC_ENDINGS and description.quoted
    return False


def _by_picture(view: View, description: Description) -> Iterator[tuple[Element, float]]:
    asked = "".join(word for word in words_of(description.name).plain if word not in ("vertical", "horizontal"))
    pictures = [icon for icon in lexicon.ICONS if asked in icon[0] or asked + "s" in icon[0] or asked in icon[1]]
    meanings = [icon for icon in lexicon.ICONS if asked in icon[2]]
    for element in view.elements:
        if not (element.icon or 0 < len(element.text) <= 3) or view.owner(element) is not element or is_field(element):
            continue
        wordless = is_icon(element)
        if not wordless and not (pictures and description.kind in ("icon", "")) and description.kind != "icon":
            continue
        parts = code_words(element.icon)
        drawn = {*parts, *map("".join, pairwise(parts))}
        glyphs = {element.text.lower().replace("\ufe0f", ""), *(c for c in element.icon if not c.isascii())}
        spoken = set(words_of(element.name or element.attributes.get("title", "")).plain[:3]) if wordless else set()
        score = PICTURE if len(asked) > 2 and asked in drawn - MARKUP_WORDS and not (spoken and meanings) else 0.0
        for names, shapes, senses in pictures:
            if _hinted(drawn, names) or glyphs.intersection(shapes):
                score = PICTURE
            elif _hinted(drawn, senses[:2]) or spoken.intersection(senses) or _hinted(drawn, senses):
                score = max(score, PICTURE_BY_MEANING if senses[0] in spoken | drawn else PICTURE_BY_MEANING - 0.1)
        # An icon with a name of its own means what that name says.
        for names, shapes, senses in meanings if not any(map(str.isalpha, "".join(spoken))) else ():
            if _hinted(drawn, names) or glyphs.intersection(shapes):
                score = max(score, PICTURE_BY_MEANING - 0.06 * (senses[0] != asked))
        if (
            POINTING & drawn
            and not POINTING & set(words_of(description.name).plain)
            and pictures
            and score < PICTURE
            and "arrow" not in "".join(pictures[0][0])
        ):
            score = 0.0  # "menu-down" is an arrow, not a menu.
        if score:
            yield element, score * (1.0 if wordless else 0.9)


def _hinted(drawn: set[str], names: list[str]) -> bool:
    return any(
        word == name or (len(name) > 2 and word in (name + "link", name + "icon", name + "s"))
        for name in names
        if len(name) > 1
        for word in drawn
    )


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
