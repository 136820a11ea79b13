"""The fitted tagger, on lines that it was not fitted on."""

import pytest

from verotui.language.tagger import MOST_WORDS, tag
from verotui.language.trust import called, is_trusted
from verotui.language.weights import folder


def parts(line):
    return [("not " * one.negated + one.act, one.words(one.target), one.words(one.value)) for one in tag(line).clauses]


@pytest.mark.parametrize(
    ("line", "clauses"),
    [
        ("As an admin, click the Archive button to tidy things up.", [("click", "the Archive button", "")]),
        ('Go ahead and type "Oak Lane 4" into the Street field, please', [("type", "the Street field", "Oak Lane 4")]),
        ("Put {{EMAIL}} in the Email box", [("type", "the Email box", "{{EMAIL}}")]),
        ("Tick Gift wrap, then press the Pay button", [("tick", "Gift wrap", ""), ("click", "the Pay button", "")]),
        ("After step 3, the Refund button should not be visible", [("not shown", "the Refund button", "")]),
    ],
)
def test_a_line_is_cut_into_its_clauses(line, clauses):
    assert parts(line) == clauses
    assert is_trusted(tag(line))


def test_a_long_quotation_is_one_value():
    note = "Leave it with the porter, click the bell twice and then wait. " * 12
    assert parts(f'Now type "{note}" into the Note field') == [("type", "the Note field", note)]


@pytest.mark.parametrize(
    "line",
    [
        "Do not click the Pay button yet",
        "If the cart is empty, click the Shop link",
        "Click the big Add button three times",
        "Keep clicking Next until the last page",
        "Ctrl+click the Minutes entry",
        "While holding Alt, click the first post",
        "",
        "click " * (MOST_WORDS + 1),
    ],
)
def test_a_condition_a_repetition_or_a_prohibition_is_never_left_out(line):
    assert not is_trusted(tag(line))


def test_a_line_that_is_no_step_is_called_that():
    assert called(tag("Precondition: a second user account with editor rights already exists")) == "setup"
    assert called(tag("Click the Pay button")) == ""


def test_the_weights_stay_small():
    assert sum(path.stat().st_size for path in folder().iterdir()) <= 30_000_000
