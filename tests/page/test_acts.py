import pytest

from verotui.language.words import compare
from verotui.page.acts import changes_the_act, changes_the_field, has_broken


@pytest.mark.parametrize(
    ("short", "long", "is_another"),
    [
        ("Reply", "Reply all", True),
        ("Sign out", "Sign out everywhere", True),
        ("Mark as read", "Mark all as read", True),
        ("Pay", "Pay later", True),
        ("Save", "Save as template", True),
        ("Submit", "Submit and pay", True),
        ("Send", "Schedule send", True),
        ("Send email", "Send test email", True),
        ("Send invoice", "Send invoice reminder", True),
        ("Delete", "Bulk delete", True),
        ("Search", "Quick search", False),
        ("Save", "Save changes", False),
        ("Add", "Add to cart", False),
        ("Add user", "Add new user", False),
        ("Pay", "Pay $10", False),
        ("Cart", "View cart", False),
        ("Sign in", "Sign in to your account", False),
    ],
)
def test_further_words_complete_an_act_or_change_it(short, long, is_another):
    assert changes_the_act(short, long) == is_another


@pytest.mark.parametrize(
    ("short", "long", "is_another"),
    [
        ("Email", "Confirm email", True),
        ("Password", "Password (again)", True),
        ("Email", "Email subject", True),
        ("Email", "Manager's email", True),
        ("Name", "Company name", True),
        ("Address", "Email address", True),
        ("Email", "Work email", False),
        ("Email", "Email address (optional)", False),
        ("Name", "Full name", False),
        ("Code", "Verification code", False),
    ],
)
def test_further_words_describe_a_field_or_name_another(short, long, is_another):
    assert changes_the_field(short, long) == is_another


@pytest.mark.parametrize("label", ["undefined", "[object Object]", "Pay $NaN", "button.save", "BTN_SAVE", "{{save}}"])
def test_a_broken_label(label):
    assert has_broken("Save", label)


def test_a_label_that_only_looks_like_code_is_not_broken():
    assert not has_broken("report.pdf", "report.csv") and not has_broken("Save", "Save…")


def test_an_amount_keeps_its_currency():
    assert [bool(compare("Pay $10", one).score) for one in ("Pay €10", "Pay 10 EUR", "Pay 10 USD")] == [0, 0, 1]
