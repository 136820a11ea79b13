"""Finds whole words and numbers in text, to tell what a step is about. What holds is for `checks` to decide."""

import re
from decimal import Decimal
from operator import eq, ge, gt, le, lt, ne

COMPARISONS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
NUMBER = re.compile(
    r"(?:(?<![\w.])(?:[-−–](?: ?[$€£¥])?|\([$€£¥]))?(?:(?<![\w.])\.)?\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*"
)
NO_MINUS = "(?<!(?<![0-9A-Za-z])[-−])"
_TYPOGRAPHY = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "\u00a0": " "})


def squeeze(text: str) -> str:
    return " ".join(text.split())


def letters_of(text: str) -> str:
    """For comparing names whatever their case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", text).casefold()


def plain(text: str) -> str:
    """One space between words, and the quotes that a keyboard has. As long as the squeezed text."""
    return squeeze(text).translate(_TYPOGRAPHY)


def whole_words(expected: str) -> tuple[str, str]:
    """The lookarounds that keep "Active" out of "Inactive", "8" out of "48" and "4" out of "4.80"."""
    letter = "[0-9A-Za-zÀ-ԯ]"
    before = f"(?<!{letter})" if re.match(letter, expected) else ""
    after = f"(?!{letter})" if re.match(letter, expected[-1:]) else ""
    return (
        before + "(?<![0-9][.,])" * expected[:1].isdigit() + NO_MINUS * bool(re.match("[0-9$€£¥]", expected)),
        after + ("(?![.,][0-9])" if expected[-1:].isdigit() else ""),
    )


def find_words(expected: str, shown: str, *, any_case: bool = False) -> str | None:
    """The expected words as the page spells them, if it shows them."""
    expected, text = plain(expected), plain(shown)
    # Compiling the pattern costs far more than this.
    if expected.isascii() and text.isascii() and expected.lower() not in text.lower():
        return None
    before, after = whole_words(expected)
    found = re.search(before + re.escape(expected) + after, text, re.IGNORECASE if any_case else 0)
    return squeeze(shown)[found.start() : found.end()] if found and expected else None


def literal_pattern(text: str) -> str:
    """A regular expression for exactly this text, in brackets rather than backslashes wherever that is possible."""
    return "".join(f"[{c}]" if c in ".*+?$(){}|[/" else f"\\{c}" if c in "\\^" else c for c in text)


def numbers_in(text: str) -> list[Decimal]:
    return [_number(found[0]) for found in NUMBER.finditer(text)]


def _number(spelled: str) -> Decimal:
    digits = re.sub(r"[^\d.,]", "", spelled)
    marks = re.findall(r"[.,]", digits)
    # The last mark is a decimal point unless it repeats, or is a lone comma before three digits.
    grouping = not marks or marks.count(marks[-1]) > 1 or re.fullmatch(r"[1-9]\d*,\d{3}", digits)
    whole, fraction = (digits, "0") if grouping else digits.rsplit(marks[-1], 1)
    sign = "-" if spelled[0] in "-−–(" else ""
    return Decimal(f"{sign}{re.sub(r'[.,]', '', whole)}.{fraction}")


def sentences_in(text: str) -> list[str]:
    return re.split(r"(?<=[.!?;])\s+|\n", text)
