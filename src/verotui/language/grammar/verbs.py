"""Finds the verb in a clause's first word, however it is inflected or mistyped."""

from rapidfuzz.distance import OSA

from verotui.language.grammar import vocabulary as words
from verotui.language.tokens import Tokens
from verotui.model.verbs import LABEL_VERBS

VERB_CLASSES = (
    "CLICK DOUBLE RIGHT HOVER GO OPEN TYPE FILL SET SLIDE CHOOSE TICK UNTICK FLIP EMPTY EXPAND COLLAPSE DRAG "
    "ATTACH NOTE ACCEPT DISMISS LOGIN SIGNUP"
)
GRAMMAR_VERBS = frozenset(
    {wording.split()[0] for name in VERB_CLASSES.split() for wording in words.CLASSES[name]}
    | {wording.split()[0] for wording in words.VERIFY}
    | set(words.entries("scroll sort wait focus agree append rate tag look highlight answer order sleep"))
)
VERBS = GRAMMAR_VERBS | frozenset(LABEL_VERBS)
# Only these are mended, because one wrong letter in a short or rare verb makes another word.
MENDED = words.entries("click select choose verify enter press uncheck check scroll hover navigate upload expand type")
MENDED += words.entries("change search submit")
ENDINGS = (("ies", "y"), ("ied", "y"), ("es", ""), ("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


def base_form(word: str) -> str | None:
    if word in VERBS:
        return word
    if word in words.IRREGULAR_VERBS:
        return words.IRREGULAR_VERBS[word]
    for ending, stem in ENDINGS:
        if word.endswith(ending):
            base = word.removesuffix(ending) + stem
            for form in (base, base[:-1] if base[-2:-1] == base[-1:] else base):
                if form in VERBS:
                    return form
    return None


def _is_slip(word: str, verb: str) -> bool:
    """Letters swapped, dropped or doubled. Another letter in their place makes "chuck" and "center"."""
    if OSA.distance(word, verb) != 1 or word[0] != verb[0]:
        return False
    return sorted(word) == sorted(verb) or (len(word) != len(verb) and len(verb) > 4 and set(word) <= set(verb))


def with_plain_verb(tokens: Tokens) -> Tokens:
    word = tokens[0].word
    verb = base_form(word) or next((verb for verb in MENDED if word and _is_slip(word, verb)), word)
    rest = tokens[1:]
    if verb in ("double", "right") and rest:
        rest = with_plain_verb(rest)
    return (tokens[0]._replace(word=verb), *rest)
