"""Lines that must touch nothing, and words that must not become a value."""

import pytest

from verotui.language.grammar.reader import read
from verotui.model import intents as do
from verotui.model.errors import StepFailure


def actions(line):
    try:
        readings = sorted(read(line), key=lambda reading: reading.cost)
    except StepFailure as failure:
        assert failure.error.kind == "not_understood"
        return []
    return [one.intent for one in readings if not isinstance(one.intent, do.Claim)]


@pytest.mark.parametrize(
    "line",
    [
        'A confirmation message is displayed: "Thanks"',
        'Message shown: "Thanks"',
        "The error says: Required",
        "Status should be = Paid",
        "Order total: $40 is displayed",
        "I see: Welcome",
        "Then Total: $40",
        "Then I can delete the order",
        "The user can click Delete",
        "I can archive the order",
        "Type should be Premium",
        "Sign in link appears",
        "Search returns 3 results",
        "Confirm order is placed",
        "The system saves the order",
    ],
)
def test_an_expectation_has_no_reading_that_acts(line):
    assert actions(line) == []


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("Check Gift wrap", do.Toggle),
        ("Check Billing is the same as shipping", do.Toggle),
        ("Click This is me", do.Click),
        ("Delete the row where the status is Paid", do.Click),
        ("What is your name: Ada", do.Set),
        ("Comment: Tom is away", do.Set),
        ("Type Tom is here into Note", do.Set),
    ],
)
def test_an_order_may_hold_a_verb_of_being(line, intent):
    assert isinstance(actions(line)[0], intent)


@pytest.mark.parametrize(
    "line",
    [
        "The user enters the text of the page in the editor",
        "Enter the name of the new customer into Name",
        "Type the ID of the order into Search",
        "Type a 5-digit number into Code",
        "Type 300 characters into Note",
        "Enter username in the Username field",
        "Enter text in the Note field",
        "Type something random into Note",
    ],
)
def test_a_value_that_is_only_described_is_not_typed(line):
    assert actions(line) == []


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("Set Name to Ada please", "Ada"),
        ("Set Quantity to 3 for now, please", "3"),
        ("Fill Name with Ada, thanks", "Ada"),
        ("Type Ada for now into Name", "Ada"),
        ("Set Name to Ada (for now)", "Ada"),
        ("Set Name to Ada because it is required", "Ada"),
        ("Set Name to Ada and Status should be Paid", "Ada"),
        ('Set Note to "call me please"', "call me please"),
        ("Set Title to Goodbye For Now", "Goodbye For Now"),
        ("Type the Lord of the Rings into Title", "the Lord of the Rings"),
        ("Type Random House into Publisher", "Random House"),
        ("Set Start to the 3rd of March", "the 3rd of March"),
    ],
)
def test_a_value_is_whole_and_holds_no_remark(line, value):
    assert actions(line)[0].value.text == value
