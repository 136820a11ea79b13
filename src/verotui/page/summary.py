"""Elements in words, for people."""

import re

from verotui.language.lexicon import ICONS
from verotui.language.words import code_words
from verotui.model.elements import Element, Snapshot
from verotui.page import kinds
from verotui.page.labels import caption_of
from verotui.page.structure import region_of, texts_in, titles_above

LONGEST = 60
GLYPH = re.compile("[\ue000-\uf8ff]")


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def shown_name(element: Element, snapshot: Snapshot) -> str:
    if not kinds.is_field(element):
        drawn = set(code_words(element.icon))
        picture = next((names[0] for names, _, senses in ICONS if drawn.intersection((*names, *senses[:1]))), "")
        # An icon font's characters mean nothing in a terminal.
        names = (
            GLYPH.sub("", name).strip() for name in (element.name, element.text, element.attributes.get("title", ""))
        )
        return next(filter(None, names), picture)
    if named := element.label or (element.name if element.name != element.attributes.get("placeholder") else ""):
        return named.rstrip(" :*")
    caption = caption_of(snapshot, element)
    caption = None if caption and element.name and kinds.is_in_heading(caption) else caption
    return (caption.text if caption else element.name or element.text or element.attributes.get("name", "")).rstrip(
        " :*"
    )


def role_word(element: Element) -> str:
    return element.role or ("editor" if "editable" in element.flags else "icon" if kinds.is_icon(element) else "text")


def row_words(element: Element, snapshot: Snapshot) -> str:
    """What the row or card that holds it says, apart from its buttons."""
    region = region_of(snapshot, element)
    if region.role not in ("row", "listitem", "article") and not (
        region.parent
        and region.tag not in ("fieldset", "form", "section", "p")
        and "long" not in region.flags
        and sum(
            one.tag == region.tag and one.attributes.get("class") == region.attributes.get("class")
            for one in region.parent.children
        )
        > 1
    ):
        return ""
    texts = (text for text in texts_in(snapshot, region) if not element.contains(text))
    plain = (text for text in texts if not any(up.role == "button" or up.tag == "label" for up in text.lineage()))
    return " ".join(text.own_text for text in plain)[:200]


def summarise(element: Element, snapshot: Snapshot) -> str:
    name = shown_name(element, snapshot)
    summary = f'{role_word(element)} "{shortened(name)}"' if name else role_word(element)
    if row := row_words(element, snapshot):
        return f'{summary}, row "{shortened(row)}"'
    section = next(titles_above(snapshot, element), "")
    return f'{summary}, under "{shortened(section)}"' if section and section != name else summary


def controls_of(snapshot: Snapshot) -> list[Element]:
    return [
        element
        for element in snapshot.elements
        if kinds.is_interactive(element)
        and ("hidden" not in element.flags or kinds.is_toggle(element) or kinds.is_file_input(element))
    ]
