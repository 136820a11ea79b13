"""When an expected figure and a shown one are the same number, and when they can be compared at all."""

import re

from verotui.model.text import numbers_in

BARE = r"-?(0|[1-9]\d*)(\.\d+)?"
# "007" and "1.2.3" are names.
AMOUNT = r"-?[$€£¥]? ?(0|[1-9][\d,]*)(\.\d+)? ?[$€£¥%]?"
UNITS = frozenset("$€£¥%")


def is_comparable(expected: str, shown: str) -> bool:
    """ "< 10" and "2k" are not 10 and 2, and 10% is neither more nor less than $5."""
    asked, told = UNITS.intersection(expected), UNITS.intersection(shown)
    is_exact = len(numbers_in(shown)) == 1 and not re.search(r"[<>~≈≤≥]|\d\+|\d[kKMB]\b", shown)
    return is_exact and (not asked or not told or asked == told)


def is_same_number(expected: str, shown: str, *, denied: bool) -> bool:
    """A bare 48 is "$48.00" and "48 kg", but not "48 of 50". Nor can "$48" be denied of "$48.00"."""
    is_figure = len(re.findall(r"[^\W\d]+", shown)) <= 1 and (denied or "+" not in shown)
    is_asked = re.fullmatch(AMOUNT if denied else BARE, expected) is not None
    return is_asked and is_figure and is_comparable(expected, shown) and numbers_in(expected) == numbers_in(shown)
