"""Errors, warnings and successes: which a step asks for, which the page shows, and how a selector tells them apart."""

from collections.abc import Collection, Iterator
from itertools import islice

from verotui.controls.sight import Sight
from verotui.matching import kinds, lexicon
from verotui.matching.colours import has_colour
from verotui.matching.strategies import quote
from verotui.matching.texts import UNSEEN
from verotui.matching.words import code_words, words_of
from verotui.model.descriptions import Description, Phrase
from verotui.model.elements import Element
from verotui.model.text import whole_words

FILLERS = frozenset({"any", "message", "form", "field", "login", "about", "regarding"})
MOST_TOPIC_WORDS = 2
CONTRARY = {"success": "error", "error": "success", "warning": "success"}
COLOURS = {"error": ("red",), "success": ("green",), "warning": ("orange", "yellow", "amber")}
# Attributes that change with the tone. An id stays, whatever its box says.
TELLING = frozenset({"class", "type", "kind", "variant", "severity", "status", "state", "level", "color"})
DESCRIBED_BY = ("aria-errormessage", "aria-describedby")
NEWS = {"error": lexicon.BAD_NEWS, "success": lexicon.GOOD_NEWS}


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


def tone_of_quotation(phrase: Phrase) -> str | None:
    """For 'the success message "Saved"'. A "confirmation" may as well be a question in a red dialog."""
    for option in phrase.options:
        if option.quoted and option.kind == "message" and not option.relations:
            said = words_of(phrase.text.replace(option.name, "")).plain
            return next((tone for tone in CONTRARY if tone in said), None)
    return None


def messages_of(sight: Sight, tone: str) -> list[Element]:
    """What describes a field that is marked invalid is an error, whatever its markup."""
    invalid = [one.attributes for one in sight.elements if "invalid" in one.flags and tone == "error"]
    ids = {name for one in invalid for link in DESCRIBED_BY for name in one.get(link, "").split()}
    return [
        one
        for one in sight.elements
        if _is_toned(one, tone) or (one.attributes.get("id") in ids and one.text and not UNSEEN & one.flags)
    ]


def _is_toned(element: Element, tone: str) -> bool:
    if tone == "error" and "rejected" in element.flags and "focused" in element.flags:
        return True  # The browser's own bubble is showing.
    has_field = any(map(kinds.is_field, element.children))
    return not UNSEEN & element.flags and not has_field and kinds.is_message(element) and kinds.tone_of(element) == tone


def is_contrary(element: Element, tone: str) -> bool:
    """Only markup is believed here: "Deleted" is good news in any colour."""
    return any(not lexicon.TONES[CONTRARY[tone]].isdisjoint(kinds.hints(up)) for up in islice(element.lineage(), 3))


def classes_of(tone: str) -> str:
    """A list of selectors for whatever has a class of that tone."""
    signs = lexicon.TONES[tone]
    roots = sorted(sign for sign in signs if not any(other in sign for other in signs - {sign}))
    return ", ".join(map(_with_class, roots))


def _with_class(word: str) -> str:
    # "ok" is a part of too many other words.
    return f"[class*={word} i]" if len(word) > 2 else f"[class~={word} i], [class*=-{word} i]"


def marks_of(message: Element, tone: str) -> Iterator[str]:
    """Selectors for the message, or for a box around it, that hold only while it has this tone. The surest first."""
    outers = list(islice(message.lineage(), 3))
    for words in (lexicon.TONES[tone], COLOURS[tone]):
        yield from (mark for one in outers for mark in _marks(one, words))
        yield from (f":has(> {mark})" for one in message.children for mark in _marks(one, words))
    yield from (f"[style*={colour} i]" for colour in COLOURS[tone] if has_colour(message, colour))


def _marks(element: Element, words: Collection[str]) -> Iterator[str]:
    for name, value in element.attributes.items():
        if name.removeprefix("data-") in TELLING:
            yield from (f"[{name}*={quote(word)} i]" for word in code_words(value) if word in words)


def is_toned_by_its_words(message: Element, tone: str) -> bool:
    is_coloured = any(has_colour(one, COLOURS[tone][0]) for one in (message, *message.children))
    return not is_coloured and not NEWS.get(tone, frozenset()).isdisjoint(code_words(message.text))


def news_link(tone: str) -> str:
    """For the words that give a message this tone where nothing else does."""
    before, after = whole_words("a")
    return f"text=/(?<!no |Last |^0 ){before}({'|'.join(sorted(NEWS[tone]))}){after}/i"
