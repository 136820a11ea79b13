import pytest

from verotui.embeddings.local import LocalModel, shared_model
from verotui.language.words import SYNONYM, compare, mend_typos
from verotui.selectors.strategies import is_generated


@pytest.mark.parametrize(
    ("asked", "label"),
    [("sign in", "Log in"), ("surname", "Last name"), ("e-mail", "Email *"), ("Ann Lee", "Lee, Ann")],
)
def test_synonyms_and_spellings_match(asked, label):
    assert compare(asked, label).score >= SYNONYM


@pytest.mark.parametrize(
    ("asked", "label"),
    [
        ("Sign in", "Sign up"),
        ("First name", "Last name"),
        ("Active", "Inactive"),
        ("Order 12", "Order 120"),
        ("Lee Ann", "Ann Lee"),
    ],
)
def test_opposites_and_other_numbers_are_vetoed(asked, label):
    assert compare(asked, label).score == 0


def test_a_slip_is_mended_but_another_word_is_not():
    assert mend_typos("Frist name", {"first", "name"}) == "first name"
    assert mend_typos("Holtz", {"holt"}) == "Holtz"


def test_generated_names_are_told_from_written_ones():
    assert all(map(is_generated, [":r3:", "css-1x9ab2", "field_8341", "ember412"]))
    assert not any(map(is_generated, ["save-button", "id_username", "orderTotal"]))


async def test_the_model_proposes_a_label_when_no_word_matches(session, serve):
    if not shared_model().wait(120):
        pytest.skip(f"The model cannot be had here: {shared_model().problem}")
    await session.run_step(
        f"Open {serve('<button onclick=this.remove()>Photographs</button><button>Invoices</button>')}"
    )
    result = await session.run_step("Click Photos")
    assert (result.selector_used, result.confidence < 0.84) == ('ROLE "button" NAME "Photographs"', True)


def test_a_model_that_cannot_be_had_tells_why(tmp_path):
    model = LocalModel(tmp_path)
    assert not model.wait(60)
    assert model.problem
