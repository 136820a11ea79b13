"""Things that a step describes in words that the page does not show as they stand: "order 1002", "a payment error"."""

import re

from verotui.controls.sight import Sight
from verotui.matching import kinds, lexicon
from verotui.matching.texts import UNSEEN
from verotui.matching.words import stem, words_of
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element

FILLERS = frozenset({"any", "message", "form", "field", "about", "regarding"})
MOST_TOPIC_WORDS = 2


def tone_and_topic(option: Description) -> tuple[str, tuple[str, ...]]:
    """The kind of message that the name asks for, if any, and the words for what it is about."""
    if option.quoted or option.kind not in ("message", "banner", ""):
        return "", ()
    named = [word for word in words_of(option.name).stems if word not in FILLERS]
    tones = {lexicon.TONE_NAMES[word] for word in named if word in lexicon.TONE_NAMES}
    topic = tuple(word for word in named if word not in lexicon.TONE_NAMES)
    # "Internal Server Error" is what a page says.
    is_described = not topic or (len(topic) <= MOST_TOPIC_WORDS and not option.name.istitle())
    return (tones.pop(), topic) if len(tones) == 1 and is_described else ("", ())


def tone_named(option: Description) -> str | None:
    """For "an error message": the name is what kind of message it is, not what it says."""
    tone, topic = tone_and_topic(option)
    return tone if tone and not topic else None


def part_called(phrase: Phrase) -> str:
    """The word in "the pagination", which a page is more likely to have in its markup than to say."""
    is_plain = not any(option.kind or option.quoted or tone_named(option) for option in phrase.options)
    named = re.fullmatch(r"[Tt]he ([a-z]{4,})", phrase.text)
    return named[1] if named and is_plain else ""


def cell_value(sight: Sight, option: Description) -> str:
    """ "1002" for "order 1002" and "shipped" for "shipped orders", where the page or a column is about orders."""
    parts = option.name.split()
    if option.quoted or len(parts) < 2:
        return ""
    headers = " ".join(one.text for one in sight.elements if one.role == "columnheader")
    nouns = sight.view.subject | words_of(headers).keys
    if stem(parts[0].lower()) in nouns and not parts[1].islower():
        return " ".join(parts[1:])
    return " ".join(parts[:-1]) if parts[-1].islower() and stem(parts[-1]) in nouns else ""


def cells_of(sight: Sight, value: str) -> list[Element]:
    wanted = words_of(value).plain
    cells = (one for one in sight.elements if one.role in kinds.CELL_ROLES - {"columnheader"})
    return [one for one in cells if words_of(one.text).plain == wanted and not UNSEEN & one.flags]
