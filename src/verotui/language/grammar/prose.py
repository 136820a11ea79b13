"""Words that describe something and do not quote it. No page says them, so their absence proves nothing."""

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import fits
from verotui.language.tokens import Token, Tokens

DESCRIBING = frozenset(words.entries("the that which whose about or other called named anything something way"))
# A name may have these, as "sign in" does, but a value in small letters that has one is a description.
JOINING = frozenset(words.entries("of with in for"))
# These tell how a thing looks, or what became of it.
LOOKS = frozenset(
    words.entries("highlighted underlined bold italic greyed grayed dimmed faded blurred truncated outlined shaded")
    + words.entries("set filled entered marked flagged crossed masked checked ticked")
    + words.entries("first last the created saved added updated value")
)
PARTS = frozenset(words.entries("button link column row field checkbox dropdown tab icon heading option status state"))
WHOLE_PAGE = "$THE? current? $PAGE|it|there|system|ui"
# Each of these says one thing, so its words belong together in whatever order they come.
TELLING = frozenset({"message", "banner", "dialog", "tooltip", "heading"})
TELLERS = frozenset(words.entries("it error warning confirmation"))
TELLS = frozenset(words.entries("says confirms tells told warns indicates explains informs"))
# These tell only after a teller: "the TV shows link" is a name.
MAY_TELL = frozenset(words.entries("say shows show displays display states state reads read contains contain"))


def describes_a_thing(name: str) -> bool:
    """ "Orders that are late", begun with a small letter."""
    return name[:1].islower() and not DESCRIBING.isdisjoint(name.lower().split())


def describes_a_value(value: Tokens) -> bool:
    """ "Highlighted", "an Email column" or "a total of $5"."""
    written = [token.text for token in value if not token.quoted]
    return (
        (value[0].text.islower() and not (DESCRIBING | JOINING).isdisjoint(written[1:]))
        or not PARTS.isdisjoint(written[-1:])
        or (len(written) > 1 and written[0] in ("called", "named"))
        or (not value[0].quoted and written[0] in LOOKS)
        or any(word in ("or", "selected", "chosen") for word in written)
    )


def is_a_teller(noun: Token) -> bool:
    return words.KIND_WORDS.get(noun.text) in TELLING or noun.word in TELLERS


def is_a_report(subject: Tokens) -> bool:
    """Whether the words run on into what something says, where "the post that says Hello" only names a post."""
    for place, token in enumerate(subject[1:-1], 1):
        told_by = tuple(one for one in subject[:place] if one.text != "should")
        if token.quoted or not told_by or told_by[-1].text in ("that", "which"):
            continue
        has_a_teller = is_a_teller(told_by[-1]) or fits(WHOLE_PAGE, told_by)
        begins_a_clause = (
            token.text in ("that", "saying", "confirming") and subject[place + 1].text in words.DETERMINERS
        )
        if token.text in TELLS or (token.text in MAY_TELL and has_a_teller) or begins_a_clause:
            return True
    return False
