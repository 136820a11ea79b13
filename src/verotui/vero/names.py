"""Vero's reserved words, and legal names made from any text."""

import itertools
import re
import unicodedata
from collections.abc import Container

_RESERVED_WORDS = """
    absolute accept add after all and api as asc attribute auto balanced before body by catch check checked class clear
    click close contains convert cookie cookies count currency day days decimals default delete depends desc dialog
    disabled dismiss distinct double down download drag each element else empty enabled ends equal equals extract false
    feature field fill first fixme fixture flag focused for force format frame from generate get has headers hidden
    hover idle if in into is join last length limit list load log lowercase main matches max_diff_pixels max_diff_ratio
    milliseconds mock month months navigation network new not now null number of offset on only open option or order
    pad page pageactions patch percent perform post press put random refresh relaxed repeat replace response return
    returns right round row rows scenario scope screenshot scroll seconds select serial set setup skip slow split
    starts status storage strict subtract switch tab take teardown test text then threshold times title to today trim
    true try uncheck up upload uppercase url use uuid value verify visible wait where with worker year years
"""
RESERVED = frozenset(_RESERVED_WORDS.split())
# Reserved, and yet allowed as the name of a parameter.
PARAMETER_WORDS = frozenset({"value", "text", "number", "flag", "list"})
MAX_NAME_LENGTH = 60

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


def words_of(text: str) -> list[str]:
    """ASCII words, split at case changes too. Accents are dropped."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c) and c not in "'’")
    return _WORD.findall(plain)


def pascal_case(text: str, filler: str) -> str:
    """`filler` stands in for a name with no letters, and goes before one that Vero would refuse."""
    name = ""
    for word in words_of(text):
        if name and len(name) + len(word) > MAX_NAME_LENGTH:
            break
        name += word[0].upper() + word[1:MAX_NAME_LENGTH]
    return name if name[:1].isalpha() and name.lower() not in RESERVED else filler + name


def camel_case(text: str, filler: str) -> str:
    name = pascal_case(" ".join(word.lower() for word in words_of(text)), filler)
    return name[0].lower() + name[1:]


def snake_case(name: str) -> str:
    return "_".join(words_of(name)).lower()


def slug(name: str) -> str:
    return "-".join(words_of(name)).lower() or "unnamed"


def title_of(name: str) -> str:
    words = [word if word.isupper() and len(word) > 1 else word.lower() for word in words_of(name)]
    title = " ".join(words) or name
    return title[0].upper() + title[1:]


def unused(name: str, taken: Container[str]) -> str:
    names = itertools.chain([name], (f"{name}{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)
