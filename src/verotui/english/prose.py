"""Words that describe something and do not quote it. No page says them, so their absence proves nothing."""

from verotui.english import vocabulary as words
from verotui.english.tokens import Tokens

DESCRIBING = frozenset(words.entries("the that which whose about or other called named anything something way"))
# A name may have these, as "sign in" does, but a value in small letters that has one is a description.
JOINING = frozenset(words.entries("of with in for"))
# These tell how a thing looks, or what became of it.
LOOKS = frozenset(
    words.entries("highlighted underlined bold italic greyed grayed dimmed faded blurred truncated outlined shaded")
    + words.entries("set filled entered marked flagged crossed masked first last the created saved added updated value")
)
PARTS = frozenset(words.entries("button link column row field checkbox dropdown tab icon heading option status state"))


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
