"""Claims about a message: its tone, its words, or what it tells in words of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from verotui.controls.claims.checker import UNSEEN_SO_FAR, Checker, claim
from verotui.controls.claims.places import EVERYWHERE, Place, place_named
from verotui.controls.plans import Plan
from verotui.controls.refusals import quoted
from verotui.controls.sight import Sight
from verotui.controls.step import Step
from verotui.controls.symbols import symbolic
from verotui.language import lexicon
from verotui.language.words import stem, words_of
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Description, Phrase
from verotui.model.text import sentences_in
from verotui.page import kinds
from verotui.selectors.proposals import Wish

FILLERS = frozenset({"any", "message", "form", "field", "login", "about", "regarding"})
MOST_TOPIC_WORDS = 2
# Whether a message is there is for the evaluator to say, so this does not depend on the snapshot.
BY_ITS_KIND = 0.9
GAP = "…"
NEGATION = re.compile(r"no|not|never|cannot|nothing|unable|\w+n['’]t", re.IGNORECASE)
# These may stand between two words that matter without changing what they tell.
IDLE_WORDS = frozenset({"the", "a", "an", "your", "is", "are", "was", "were", "has", "have", "been"})
BARE = IDLE_WORDS | {"successfully", "success", "it", "item", "record"}
_TONES: dict[str, st.Kind] = {"error": "error", "warning": "warning", "success": "success"}
_TELLERS: dict[str, st.Kind] = {"dialog": "dialog", "banner": "banner", "tooltip": "tooltip", "heading": "heading"}


def tone_and_topic(option: Description) -> tuple[st.Kind | None, tuple[str, ...]]:
    """The kind of message that the name asks for, if any, and the words for what it is about."""
    if option.quoted or option.kind not in ("message", "banner", ""):
        return None, ()
    named = [word for word in words_of(option.name).stems if word not in FILLERS]
    tones = {lexicon.TONE_NAMES[word] for word in named if word in lexicon.TONE_NAMES}
    topic = tuple(word for word in named if word not in lexicon.TONE_NAMES)
    # "Internal Server Error" is what a page says.
    is_described = not topic or (len(topic) <= MOST_TOPIC_WORDS and not option.name.istitle() and "no" not in topic)
    return (_TONES[tones.pop()], topic) if len(tones) == 1 and is_described else (None, ())


def tone_named(option: Description) -> st.Kind | None:
    """For "an error message": the name is what kind of message it is, not what it says."""
    tone, topic = tone_and_topic(option)
    return None if topic else tone


def tone_of_quotation(phrase: Phrase) -> st.Kind | None:
    """For 'the success message "Saved"'. A "confirmation" may as well be a question in a red dialog."""
    for option in phrase.options:
        if option.quoted and option.kind == "message":
            said = words_of(phrase.text.partition(option.name)[0] + " " + phrase.text.partition(option.name)[2]).plain
            return next((tone for name, tone in _TONES.items() if name in said), None)
    return None


def teller_of(sight: Sight, phrase: Phrase) -> tuple[st.Kind, Place] | None:
    """For "the error" or "a toast": the kind of thing that speaks, and where."""
    for option in sorted(phrase.options, key=lambda one: not one.relations):
        is_any = not option.name and option.ordinal is None and not option.colour and not option.place
        kind = tone_named(option) or ("message" if is_any and option.kind == "message" else None)
        # "A heading" is any, where "the heading" must be one.
        if is_any and (option.kind != "heading" or not phrase.text.lower().startswith("the ")):
            kind = kind or _TELLERS.get(option.kind)
        if kind and option.ordinal is None and (place := place_named(sight, option, negated=False)):
            return kind, place
    return None


def plan_tone(step: Step, sight: Sight, phrase: Phrase, option: Description) -> Plan | None:
    """For "an error is shown", or "an error about the password"."""
    tone, topic = tone_and_topic(option)
    if not tone or not (place := place_named(sight, option, negated=False)):
        return None
    check = st.VerifyShown(tone)

    async def checks(checker: Checker) -> Sequence[st.Check]:
        placed = await place.holding(checker, check)
        if not topic:
            return [placed]
        if tone == "success":
            return [await pinned(checker, placed, topic)]
        # An error is about its topic in whatever way it speaks of it.
        spoken = [await pinned(checker, placed, [word]) for word in topic]
        return [replace(one, test="shows", any_case=True, portable=True) for one in spoken]

    is_spoken_of = not topic or any(words_of(one.own_text).keys.issuperset(topic) for one in sight.elements)
    return claim(step, sight, BY_ITS_KIND if is_spoken_of else UNSEEN_SO_FAR, checks, f"to see {quoted(phrase.text)}")


def plan_words_of(step: Step, sight: Sight, intent: do.Holds, kind: st.Kind, place: Place) -> Plan:
    """For 'the error says "Too short"'."""
    assert intent.target
    text, extent = intent.expected, intent.extent
    test = "shows" if extent == "contains" else extent
    check = st.VerifyShown(kind, step.values.of(text), test=test, negated=intent.negated, any_case=not text.quoted)

    async def checks(checker: Checker) -> Sequence[st.Check]:
        # What a message does not say matters only while there is one.
        written = [st.VerifyShown(kind), check] if intent.negated else [check]
        return [await place.holding(checker, one) for one in written]

    expected = f'{quoted(intent.target.text)} {"not " * intent.negated}to say "{step.values.text(text)}"'
    # Loose words may describe the message and not quote it, which another reading knows.
    is_prose = not text.quoted and any(word.islower() for word in text.text.split()[:1])
    return claim(step, sight, BY_ITS_KIND - 0.1 * is_prose, checks, expected, patient=intent.negated)


def plan_says(step: Step, sight: Sight, intent: do.Says) -> Plan:
    assert intent.target
    kind, place = teller_of(sight, intent.target) or ("message", EVERYWHERE)
    if any(option.kind == "heading" for option in intent.target.options):
        kind = "heading"
    elif "confirmation" in intent.target.text:
        kind = "dialog" if any(map(kinds.is_dialog, sight.elements)) else "message"
    elif (
        any(option.pronoun for option in intent.target.options)
        and (recent := sight.view.recent)
        and not kinds.is_control(recent)
    ):
        kind, place = "words", Place(recent, "in", Wish(by_content=False))
    told = [step.values.text(word) for word in intent.told]

    async def checks(checker: Checker) -> Sequence[st.Check]:
        return [await pinned(checker, await place.holding(checker, st.VerifyShown(kind)), told)]

    return claim(step, sight, 1.0, checks, f'{quoted(intent.target.text)} to tell of "{" ".join(told)}"')


async def pinned(checker: Checker, check: st.VerifyShown, told: Sequence[str]) -> st.VerifyShown:
    """A check for the page's own wording of what the tester has told, or for the tester's if the page has none."""
    symbols = checker.step.values.symbols
    # No message has these words, so the answer lists all that there are.
    others = await checker.decide(replace(check, words=GAP, test="says"), listing=True)
    sentences = [one for text in others.messages for one in sentences_in(text)]
    # "Deleted." tells it of whatever the step was about, where "Customer deleted" does not.
    bare = next((one for one in others.messages if set(words_of(one).stems) - BARE == {stem(told[-1])}), None)
    if bare and not any(map(NEGATION.fullmatch, told)):
        return replace(check, words=bare, test="is")
    wordings = [*filter(None, (_wording(told, sentence) for sentence in sentences))] or [f" {GAP} ".join(told)]
    written = [replace(check, words=symbolic(one, symbols), test="says", portable=False) for one in wordings]
    for one in written[:-1]:
        if (await checker.decide(one, listing=True)).holds:
            return one
    return written[-1]


def _wording(told: Sequence[str], sentence: str) -> str | None:
    """The told words in the sentence's order and spelling, with a gap for whatever else stands between them."""
    said = re.findall(r"[^\s,:()\"“”]*[^\s,:()\"“”.!?;]", sentence)
    places: list[int] = []
    for word in (part for one in told for part in one.split()):
        is_negation = NEGATION.fullmatch(word)
        fitting = (
            place
            for place, one in enumerate(said)
            if place not in places
            and (
                NEGATION.fullmatch(one)
                if is_negation
                else stem(one.lower().strip("'#")) == stem(word.lower().strip("#"))
            )
        )
        if (place := next(fitting, None)) is None:
            return None
        places.append(place)
    # Who did what to whom is told by the order of the names.
    names = [place for place, word in zip(places, " ".join(told).split(), strict=True) if not word.islower()]
    if names != sorted(names) or not places:
        return None
    parts, last = list[str](), min(places) - 1
    for place in sorted(places):
        between = said[last + 1 : place]
        is_idle = IDLE_WORDS.issuperset(between) and " ".join(said[max(last, 0) : place + 1]) in sentence
        parts += [*(between if is_idle or not parts else [GAP]), said[place]]
        last = place
    return " ".join(parts)
