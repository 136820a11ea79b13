import random

import pytest

from verotui.language.dates import AmbiguousDate, parse_date, parse_time, relative_date
from verotui.language.grammar.advice import EXAMPLES
from verotui.language.grammar.reader import read, understand
from verotui.language.masking import mask
from verotui.model import intents as do
from verotui.model.errors import StepFailure
from verotui.model.values import RelativeDate


def fills(line):
    intents = (reading.intent for reading in read(line) if not reading.rest)
    return {(one.target.text, one.value.text) for one in intents if isinstance(one, do.Set) and one.target}


@pytest.mark.parametrize(
    "line",
    [
        'Type "Ada" into Name',
        "2) Enter “Ada” in Name.",
        "- Name: Ada",
        "When I fill in Name with 'Ada'",
        "And the user enters Ada as Name",
        "Tpye Ada in Name",
    ],
)
def test_wordings_of_one_step_read_alike(line):
    assert ("Name", "Ada") in fills(line)


def test_every_split_of_an_unquoted_line_is_kept_for_the_page_to_settle():
    assert fills("Type Made in Italy in Note") >= {("Note", "Made in Italy"), ("Italy in Note", "Made")}


def test_a_negation_is_never_dropped():
    assert all(one.intent.negated for one in read("Gift wrap should not be checked") if one.cost < 0.2)
    assert [one.intent for one in read("Do not click Pay")] == [do.Plain()]


@pytest.mark.parametrize(
    "line", ["Wibble the frobnitz", "Enter a valid email in Email", "Otherwise click Pay", "a " * 99]
)
def test_a_line_with_no_reading_fails_with_advice(line):
    with pytest.raises(StepFailure) as raised:
        understand(line)
    assert (raised.value.error.kind, bool(raised.value.error.advice)) == ("not_understood", True)


def test_the_phrasings_that_are_suggested_are_understood():
    assert all(read(example) for example in EXAMPLES)


def test_any_shuffle_of_words_gives_readings_or_a_refusal():
    chance = random.Random(7)
    words = [*" ".join(EXAMPLES).split(), "and", ",", "not", "if", ":", '"', "the", "of"]
    outcomes = set()
    for _ in range(400):
        try:
            outcomes.add(bool(read(" ".join(chance.choices(words, k=chance.randint(1, 9))))))
        except StepFailure as failure:
            outcomes.add(failure.error.kind)
    assert outcomes == {True, "not_understood"}


@pytest.mark.parametrize(
    "line",
    ["Type hunter2 into Password", "Log in as ada with password hunter2", "Password: hunter2", "Frob password hunter2"],
)
def test_a_password_is_masked_by_the_words_alone(line):
    assert "hunter2" not in mask(line)


@pytest.mark.parametrize("field", ["newPassword", "user_password", "password2", "the pass field"])
def test_a_password_is_masked_by_the_name_of_its_field(field):
    assert mask(f"Type hunter2 into {field}") == f"Type •••••• into {field}"
    assert mask("Type {{ADMIN_PASSWORD}} into Key and ada into Name").count("•") == 0


def test_words_about_a_password_are_not_masked():
    line = 'Verify the password error says "Too short"'
    assert mask(line) == line


def test_dates_and_times_as_people_spell_them():
    assert {str(parse_date(text)) for text in ("14 March 2031", "Mar 14th, 2031", "14/03/2031")} == {"2031-03-14"}
    assert parse_date("March 2031") is None
    assert str(parse_time("2:30 PM")) == "14:30:00"
    assert relative_date("in two weeks") == RelativeDate(14)
    with pytest.raises(AmbiguousDate):
        parse_date("03/04/2031")
