"""Test data for a field, by what it means and what it allows. It is always the same, unless unique or random."""

import math
import random
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from verotui.language.words import code_words
from verotui.model.elements import Element
from verotui.page import kinds
from verotui.vero.generation import pieces


@dataclass(frozen=True)
class Meaning:
    name: str
    signs: str
    """A regular expression over the words of the field's label, type, name and autocomplete."""
    shapes: tuple[str, ...]
    """Patterns of `GENERATE`."""
    invalid: str = ""
    unique: bool = False


DATE = Meaning("date", r"date|time|birthday|dob|expiry", ())
# The more particular come first. Addresses and numbers are those reserved for examples, so nothing reaches a person.
MEANINGS = (
    Meaning("email", r"e ?mail", ("test[0-9]{8}@example.com", "[a-z]{6}@a.test"), "not-an-email", unique=True),
    Meaning("password", r"password|passphrase", ("Aa1![a-zA-Z0-9]{12}", "Aa1![a-z0-9]{4}"), "a", unique=True),
    Meaning("username", r"user ?(name|id)|nickname|handle", ("user[0-9]{8}", "u[a-z0-9]{5}"), "! !", unique=True),
    Meaning("phone", r"phone|mobile|tel", ("20255501[0-9]{2}", "202-555-01[0-9]{2}"), "12"),
    Meaning("postcode", r"post ?code", ("SW[1-9] [1-9]AB", "[1-9][0-9]{4}"), "!0"),
    Meaning("zip", r"zip|postal", ("[1-9][0-9]{4}", "SW[1-9] [1-9]AB"), "!0"),
    Meaning("website", r"url|web ?site|homepage", ("https://example.com/[a-z]{6}",), "not a url"),
    Meaning("card", r"(card|cc) number", ("4242424242424242",), "4242424242424241"),
    Meaning("cvc", r"cv[cv]|csc", ("[1-9][0-9]{2}",), "1"),
    DATE,
    Meaning("firstName", r"(first|given) ?name|forename", ("Alex", "Maria", "Noor", "Sam")),
    Meaning("lastName", r"(last|family) ?name|surname", ("Garcia", "Okafor", "Tanaka", "Lee")),
    Meaning("company", r"company|organi[sz]ation|business", ("Example Trading", "Sample Works")),
    Meaning("city", r"city|town", ("Springfield", "Riverside", "Fairview")),
    Meaning("country", r"country", ("Canada", "Ireland", "Japan")),
    Meaning("street", r"street|address", ("[1-9][0-9] Main Street", "[1-9] Park Road")),
    Meaning("name", r"name", ("Alex Garcia", "Maria Okafor", "Noor Tanaka", "Sam Lee")),
    Meaning("age", r"age", ("[2-5][0-9]",), "-1"),
    Meaning("number", r"number|quantity|amount|price", ("[1-9]",)),
)
TEXT = Meaning("text", "", ("Sample [a-z]{6}", "[a-z]{3}"))
_WORD = "[BDKLMNRST][aeiou][lmnrst][aeiou][lnrs]"
# For kinds whose usual values come from a short list. A country or a card number cannot be invented.
_INVENTED = {
    "firstName": _WORD,
    "lastName": _WORD,
    "name": f"{_WORD} {_WORD}",
    "company": f"{_WORD} Trading",
    "city": f"{_WORD}ton",
}
_ENDING = r"\b(end|ends|to|until|out|checkout|return|departure|due|expiry|expires|finish|deadline)\b"
_DAYS = {"date": "%Y-%m-%d", "month": "%Y-%m", "datetime-local": "%Y-%m-%dT10:30", "time": "10:30"}


def meaning_of(words: str) -> Meaning | None:
    plain = " ".join(code_words(words))
    return next((one for one in MEANINGS if re.search(rf"\b({one.signs})\b", plain, re.IGNORECASE)), None)


def field_meaning(field: Element, label: str) -> Meaning:
    kind = kinds.input_type(field)
    hints = (kind if kind in ("email", "password", "tel", "url") else "", label)
    hints_in_code = (field.attributes.get(name, "") for name in ("autocomplete", "name", "id"))
    return next(filter(None, map(meaning_of, (*hints, *hints_in_code))), TEXT)


def draw(shape: str, chance: random.Random) -> str:
    return "".join(
        "".join(chance.choices(letters, k=chance.randint(low, high))) for letters, low, high in pieces(shape)
    )


def valid_shape(field: Element, meaning: Meaning, chance: random.Random) -> str | None:
    """A pattern of `GENERATE` whose values the field allows, or None if none is known."""
    kind = kinds.input_type(field)
    if kind == "number" and meaning.name in ("number", "age", "text"):
        return _number(field, meaning, chance)
    if kind in _DAYS:
        called = " ".join(code_words(f"{field.name} {field.attributes.get('name')}"))
        # The end of a period must come after its start.
        is_end = re.search(_ENDING, called)
        year = (
            1990 if re.search(r"birth|dob|bday", called) else 2042 if "return" in called else 2041 if is_end else 2040
        )
        day = date(year, chance.randint(1, 12), chance.randint(1, 28)).strftime(_DAYS[kind])
        return min(max(day, field.attributes.get("min", "")), field.attributes.get("max") or "9999")
    if meaning is DATE:
        return None  # A text field does not say in which order it wants a date.
    shapes = list(meaning.shapes)
    if not any("[" in shape for shape in shapes):
        chance.shuffle(shapes)
    if own := field.attributes.get("pattern"):
        shapes.append(re.sub(r"(?<=[\]dw])[+*]", "{6}", own.strip("^$")))
    elif meaning is TEXT or meaning.name in ("password", "username"):
        length = int(_bound(field, "minlength") or min(_bound(field, "maxlength") or 8, 8))
        shapes.append(f"Aa1![a-z]{{{max(length - 4, 0)}}}" if meaning.name == "password" else f"[a-z]{{{length}}}")
    for shape in shapes:
        with suppress(ValueError):
            if all(_allows(field, draw(shape, random.Random(seed))) for seed in range(8)):
                return shape
    return None


def named_shape(field: Element, what: str, chance: random.Random) -> str | None:
    """For a title, a project's name or the like: words to know it by, and figures that are new each time."""
    from faker import Faker

    (faker := Faker()).seed_instance(chance.random())
    word, other = faker.words(2, part_of_speech="noun")
    is_a_key = re.search(r"(?i)\b(id|identifier|slug|key|code|login|tag)\b", f"{what} {field.name}")
    worded = [] if is_a_key else [f"{faker.name() if what == 'name' else f'{word.title()} {other}'} [0-9]{{8}}"]
    shapes = (*worded, f"{word.lower()}[0-9]{{8}}", "[a-z][0-9]{8}", "[a-z]{4}", "[1-9][0-9]{5}")
    return next((one for one in shapes if all(_allows(field, draw(one, random.Random(n))) for n in range(8))), None)


def random_shape(field: Element, meaning: Meaning, chance: random.Random) -> str | None:
    """A pattern that gives another allowed value each time, or None if none is known."""
    shape = valid_shape(field, meaning, chance)
    if shape is None or "[" in shape:
        return shape
    kind = kinds.input_type(field)
    if kind == "number":
        return _numbers(field, shape)
    if kind in _DAYS:
        # Its last digit varies: the day, the month or the minute.
        low, high = field.attributes.get("min", ""), field.attributes.get("max") or "9999"
        digits = "".join(one for one in "12345678" if low <= shape[:-1] + one <= high and _is_a_day(shape[:-1] + one))
        return f"{shape[:-1]}[{digits}]" if len(digits) > 1 and "step" not in field.attributes else None
    invented = _INVENTED.get(meaning.name)
    is_allowed = invented and all(_allows(field, draw(invented, random.Random(seed))) for seed in range(8))
    return invented if is_allowed else None


def _is_a_day(text: str) -> bool:
    with suppress(ValueError):
        return ":" in text or bool(date.fromisoformat(f"{text}-01"[:10]))
    return False


def _numbers(field: Element, usual: str) -> str | None:
    """Those allowed numbers that differ from the usual one in one digit, the last that can vary."""
    low, high, step = _bound(field, "min"), _bound(field, "max"), abs(_bound(field, "step") or 1)

    def is_allowed(text: str) -> bool:
        steps = (float(text) - (low or 0)) / step
        is_within = (low is None or float(text) >= low) and (high is None or float(text) <= high)
        return is_within and math.isclose(steps, round(steps)) and not re.match(r"-?0\d", text)

    for place in reversed([found.start() for found in re.finditer(r"\d", usual)]):
        digits = "".join(one for one in "0123456789" if is_allowed(usual[:place] + one + usual[place + 1 :]))
        digits = digits.lstrip("0") if len(usual) == 1 and low is None else digits
        if len(digits) > 1:
            return f"{usual[:place]}[{digits}]{usual[place + 1 :]}"
    return None


def invalid_value(field: Element, meaning: Meaning) -> str | None:
    """None if nothing is known to be wrong for it."""
    if kinds.input_type(field) == "number":
        low, high = _bound(field, "min"), _bound(field, "max")
        beyond = low - 1 if low is not None else high + 1 if high is not None else None
        return f"{beyond:.12g}" if beyond is not None else "-1" if meaning.name == "age" else None
    if meaning.invalid:
        return meaning.invalid
    return next((value for value in ("!", "a", "0") if not _allows(field, value)), None)


def _bound(field: Element, name: str) -> float | None:
    with suppress(ValueError):
        if math.isfinite(bound := float(field.attributes.get(name, ""))):
            return bound
    return None


def _number(field: Element, meaning: Meaning, chance: random.Random) -> str:
    low, high, step = _bound(field, "min"), _bound(field, "max"), abs(_bound(field, "step") or 1)
    wanted = chance.randint(21, 59) if meaning.name == "age" else chance.randint(1, 9)
    steps = math.ceil((wanted - (low or 0)) / step)
    steps = steps if high is None else min(steps, math.floor((high - (low or 0)) / step))
    return f"{(low or 0) + (steps if low is None else max(steps, 0)) * step:.12g}"


def _allows(field: Element, value: str) -> bool:
    if not (_bound(field, "minlength") or 0) <= len(value) <= (_bound(field, "maxlength") or math.inf):
        return False
    # A pattern that only the browser can read is checked by the browser, once the value is in.
    with suppress(re.error):
        return re.fullmatch(field.attributes.get("pattern") or ".*", value) is not None
    return True
