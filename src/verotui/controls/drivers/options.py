"""Which of a list's options a value names. A near miss is another option, so only spelling is forgiven."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from verotui.controls.sight import Sight
from verotui.language.grammar.phrases import ordinal_of
from verotui.language.words import words_of
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.page.labels import PER_PAGE, widget_of
from verotui.page.structure import texts_in

T = TypeVar("T")

# What may follow an option's name without making it another: "Express (2 days)", "Pro - $9".
REMARK = re.compile(r"\s*(?:[(\[].*|[-–—:|,·] .*)$")
NUMBERING = re.compile(r"^\d\d?[.)] (?=[^\W\d])")
# "< 10" and "> 10" have the same words.
SIGN = re.compile(r"[<>=!+%≠≤≥-](?=\s*\d|$)")
WITH_A_REMARK, BY_ITS_TITLE, SAME_STEMS, SAME_WORDS, ANY_CASE, EXACT = range(1, 7)
LIST_HINTS = frozenset({"select", "dropdown", "combobox", "picker", "cascader", "multiselect"})


def likeness(wanted: str, label: str) -> int:
    """0 if the label is not the wanted option. Otherwise, the higher the surer."""
    if wanted == label:
        return EXACT
    one, other = words_of(wanted), words_of(label)
    if wanted.casefold() == label.casefold():
        return ANY_CASE
    if one.plain == other.plain:
        return SAME_WORDS if SIGN.findall(wanted) == SIGN.findall(label) else 0
    if one.stems == other.stems or ((size := PER_PAGE.fullmatch(label)) and size[1] == wanted):
        return SAME_STEMS
    return WITH_A_REMARK if one.plain == words_of(REMARK.sub("", NUMBERING.sub("", label))).plain else 0


def closest(wanted: str, labels: Iterable[str]) -> list[str]:
    scored = [(likeness(wanted, label), label) for label in dict.fromkeys(labels)]
    top = max((score for score, _ in scored), default=0)
    return [label for score, label in scored if top and score == top]


def by_position(wanted: str, listed: Sequence[T]) -> list[T]:
    """For "the second option", where no option is called that."""
    found = re.fullmatch(r"(?:the )?(\w+)(?: (?:option|item|entry|suggestion|result|value|one))?", wanted)
    place = ordinal_of(found[1]) if found else None
    return [listed[place]] if place is not None and -len(listed) <= place < len(listed) else []


def opens_a_list(element: Element) -> bool:
    if kinds.is_select(element) or "aria-haspopup" in element.attributes or "aria-expanded" in element.attributes:
        return True
    return any(LIST_HINTS.intersection(kinds.hints(outer)) for outer in list(element.lineage())[:4])


def offered(sight: Sight, field: Element, known: frozenset[int]) -> list[Element]:
    """The options in sight: those marked as such, or else any words that are not among the `known` refs."""
    now = sight.again(field)
    widget = widget_of(sight.snapshot, now) if now and kinds.is_field(now) else None
    ids = f"{field.attributes.get('aria-controls', '')} {field.attributes.get('aria-owns', '')}".split()
    holders = [
        one for one in sight.elements if one.attributes.get("id") in ids or (one is now and one.role == "listbox")
    ]

    new = sight.since(known)

    def is_offered(one: Element) -> bool:
        is_own = one in new or any(holder.contains(one) and holder is not one for holder in holders)
        return is_own and not {"hidden", "faint"} & one.flags and one.box.area > 4 and bool(one.text or one.name)

    shown = [one for one in sight.elements if is_offered(one)]
    if marked := [one for one in shown if one.role in kinds.OPTION_ROLES]:
        return marked
    texts = [one for one in shown if one.own_text and not (widget and is_in_face(widget, one))]
    return list(dict.fromkeys(_line_of(sight, text, known) for text in texts))


def is_ticked(sight: Sight, option: Element) -> bool:
    return "selected" in option.flags or any("checked" in one.flags for one in (option, *sight.inside(option)))


def is_in_face(widget: Element, element: Element) -> bool:
    """A list may hang inside the widget's markup, but is drawn beyond its box."""
    return widget.contains(element) and widget.box.y <= element.box.y + element.box.height / 2 <= widget.box.bottom


def _line_of(sight: Sight, text: Element, known: frozenset[int]) -> Element:
    """An option's words are split up where the typed part is highlighted."""
    while "inline" in text.flags and text.parent and text.parent.ref not in known and text.parent.box.height < 60:
        if kinds.is_control(text) or not text.parent.own_text:
            break
        text = text.parent
    return sight.view.owner(text)


def named(sight: Sight, wanted: str, elements: Sequence[Element]) -> list[Element]:
    def score(one: Element) -> int:
        first = next(texts_in(sight.snapshot, one), one)
        title = (
            first.own_text
            if first.parent and not first.parent.own_text and first.tag not in ("mark", "b", "em", "strong")
            else ""
        )
        return max(likeness(wanted, one.text), likeness(wanted, one.name), min(likeness(wanted, title), BY_ITS_TITLE))

    scores = {one: score(one) for one in elements}
    top = max(scores.values(), default=0)
    found = [one for one in elements if top and scores[one] == top]
    return [one for one in found if not any(other is not one and one.contains(other) for other in found)]
