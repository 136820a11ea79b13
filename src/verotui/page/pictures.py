"""Which icons answer to a name: by what they show ("the pencil"), or by what that stands for ("Edit")."""

from collections.abc import Iterator
from itertools import islice

from verotui.language import lexicon
from verotui.language.words import are_opposed, words_of
from verotui.model.descriptions import Description
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.drawings import Drawing
from verotui.page.view import View

PICTURE = 0.88
BY_MEANING = 0.82
BY_A_FURTHER_MEANING = 0.72
BESIDE_WORDS = 0.9
POINTING = frozenset({"up", "down", "left", "right", "arrow", "chevron", "caret"})


def by_picture(view: View, description: Description) -> Iterator[tuple[Element, float]]:
    words = [word for word in words_of(description.name).plain if word not in ("vertical", "horizontal")]
    asked = "".join(words)
    pictures = [icon for icon in lexicon.ICONS if asked in icon[0] or asked + "s" in icon[0] or asked in icon[1]]
    meanings = [icon for icon in lexicon.ICONS if asked in icon[2]]
    may_have_words = description.kind in ("icon", "menu") or (bool(pictures) and not description.kind)
    means_an_arrow = not pictures or bool(POINTING.intersection(words)) or "arrow" in "".join(pictures[0][0])
    for element, drawing in view.drawings.items():
        if not (drawing.wordless or may_have_words) or not (pictures or meanings or asked in drawing.hints):
            continue
        if are_opposed(words, words_of(element.text or element.name).plain) and not drawing.wordless:
            continue  # Lock and Unlock have the same picture.
        is_named = (
            len(asked) > 2 and asked in drawing.hints - lexicon.MARKUP_WORDS and not (drawing.spoken and meanings)
        )
        meant = _as_meaning(drawing, meanings, asked)
        meant *= not meant or asked != "cancel" or _has_something_to_cancel(view, element)
        score = max(PICTURE * is_named, _as_picture(drawing, pictures), meant)
        # "menu-down" is an arrow, not a menu.
        is_an_arrow = "menu" in drawing.hints and POINTING & drawing.hints
        if score and (score == PICTURE or means_an_arrow or not is_an_arrow):
            yield element, score * (1.0 if drawing.wordless else BESIDE_WORDS)


def _has_something_to_cancel(view: View, cross: Element) -> bool:
    """Elsewhere a cross only puts a notice away."""
    if any(kinds.is_dialog(up) or up.tag == "form" or up.role in ("row", "listitem") for up in cross.ancestors()):
        return True
    nearby = (up for up in islice(cross.ancestors(), 2) if up.tag != "body")
    return any(kinds.is_field(one) or one.role == "progressbar" for up in nearby for one in view.snapshot.inside(up))


def is_drawn_as(view: View, element: Element, picture: str) -> bool:
    drawing = view.drawings.get(element) if not element.text or kinds.is_icon(element) else None
    return bool(drawing and _as_picture(drawing, [icon for icon in lexicon.ICONS if picture in icon[0]]))


def _as_picture(drawing: Drawing, pictures: list[list[list[str]]]) -> float:
    score = 0.0
    for names, shapes, senses in pictures:
        if drawing.is_hinted(names) or drawing.glyphs.intersection(shapes):
            return PICTURE
        if drawing.is_hinted(senses) or drawing.spoken.intersection(senses):
            score = max(score, BY_MEANING if senses[0] in drawing.spoken | drawing.hints else BY_A_FURTHER_MEANING)
    return score


def _as_meaning(drawing: Drawing, meanings: list[list[list[str]]], asked: str) -> float:
    if any(map(str.isalpha, "".join(drawing.spoken - {"x"}))):
        return 0.0  # An icon with a name of its own means what that name says.
    drawn = [senses for names, shapes, senses in meanings if drawing.is_hinted(names) or drawing.glyphs & set(shapes)]
    return max((BY_MEANING - 0.06 * (senses[0] != asked) for senses in drawn), default=0.0)
