"""Each idiom, by a sentence and one of the ways in which it is read. The page chooses among the readings."""

from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from verotui.language.grammar import clauses, idioms, reader
from verotui.language.grammar.patterns import fits
from verotui.language.grammar.verbs import with_plain_verb
from verotui.language.tokens import tokenise
from verotui.model.descriptions import Phrase, Text
from verotui.model.errors import StepFailure

LINES = (Path(__file__).parent / "idioms.txt").read_text().splitlines()
ROWS = dict(map(str.strip, line.split("->")) for line in LINES)
# These only look like an idiom. No reading of one may begin as shown.
LOOK_ALIKES = {
    "Enter the date of birth": "Set",
    "Activate all records": "Toggle [select all",
    "Enable the first and second rows": "Toggle [the first row]",
    "Use the Archived checkbox to select all": "Toggle [select all]",
    "Show only New York": "Pick [the New option]",
    "Show only Paid orders from Bob": "Pick [the Paid option]",
    "Filter the orders of Bob by Paid": "Pick [the Paid option]",
    "Filter the 2024 orders by Paid": "Pick [the Paid option]",
    "Limit Bob to Viewer": "Pick [the Viewer option]",
    "Delete Bob using the Actions menu": "Click [the Actions menu",
    "Delete the order with the red flag": "Click [the red flag",
    "Verify order 12 is returned": "Shown [order 12]",
    "Order 12 is rejected with Late": "Shown [Late]",
    "The table is filtered to paid orders": "Shown [paid orders]",
    "Order 12 amount is 5": "Shown [5 in Order 12]",
    "There is an overdue invoice for Bob with a total of 5": "Holds [the total of Bob]",
    "The status is Filled": "InState [The status] negated=True state=empty",
    "Attendance is Optional": "InState [Attendance] negated=True state=required",
}


def spelled(intent):
    """Its kind, its target, and whatever else differs from the default."""
    parts = [type(intent).__name__]
    for field in fields(intent):
        value = getattr(intent, field.name)
        if field.name != "literal" and (field.default is MISSING or value != field.default):
            text = value.text if isinstance(value, Phrase | Text) else value
            text = " ".join(one.text for one in value) if field.name == "told" else text
            parts.append(f"[{text}]" if field.name == "target" else f"{field.name}={text}")
    return " ".join(parts)


def ways(readings):
    for reading in readings:
        yield from [f"{spelled(reading.intent)}; {rest}" for rest in ways(reading.rest)] or [spelled(reading.intent)]


def read_as(sentence):
    try:
        return set(ways(reader.read(sentence)))
    except StepFailure:
        return set()


def forget():
    reader._sentence.cache_clear()
    clauses.senses_of.cache_clear()


@pytest.fixture
def afresh():
    """What was read while an idiom was missing must not be remembered."""
    yield
    forget()


def test_each_sentence_is_read_as_its_row_says():
    assert {sentence: read_as(sentence) for sentence, meant in ROWS.items() if meant not in read_as(sentence)} == {}


def test_what_only_looks_like_an_idiom_is_not_read_as_one():
    assert [(one, way) for one, wrong in LOOK_ALIKES.items() for way in read_as(one) if way.startswith(wrong)] == []


@pytest.mark.parametrize("name", ["ORDERS", "CLAIMS"])
def test_each_idiom_has_a_row_that_fails_without_it(name, monkeypatch, afresh):
    table = getattr(idioms, name)
    # An idiom may see its sentence without "Verify", and with the verb in its plain form.
    forms = [
        (sentence, form)
        for sentence in ROWS
        for form in {tokenise(sentence.removeprefix("Verify ")), with_plain_verb(tokenise(sentence))}
    ]

    def is_needed(idiom):
        monkeypatch.setattr(idioms, name, {other: meaning for other, meaning in table.items() if other != idiom})
        forget()
        return any(fits(idiom, form) and ROWS[sentence] not in read_as(sentence) for sentence, form in forms)

    assert [idiom for idiom in table if not is_needed(idiom)] == [], "Add a row to idioms.txt, or delete the idiom."
