import pytest

from verotui.browser.witness import is_same_site
from verotui.checks.verdicts import mismatch
from verotui.diagnosis.explain import diagnose, explain
from verotui.model.errors import ErrorKind, StepError
from verotui.model.evidence import NO_OPTION, Evidence, Exchange
from verotui.model.results import StepResult


@pytest.mark.parametrize("kind", ErrorKind)
def test_every_kind_of_failure_has_a_headline_and_something_to_try(kind):
    diagnosis = explain(StepResult(0, "Click Pay", StepError(kind, "It failed.")))
    assert diagnosis.headline and diagnosis.fixes[0]


def test_a_failed_check_shows_both_values_and_a_redirect():
    error = StepError(ErrorKind.ASSERTION, "Wrong total.", "Look again.", expected="$5", actual="$7")
    diagnosis = explain(StepResult(0, "", error, url_before="http://a.test/cart", url_after="http://a.test/login"))
    assert diagnosis.evidence[:2] == ("Expected: $5", "Found: $7")
    assert "/login" in diagnosis.evidence[2]
    assert diagnosis.fixes == ("Look again.",)


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        (Evidence(failed_requests=(Exchange("GET", "http://ads.test/", "fetch", False, 500),)), "removed"),
        (Evidence(failed_requests=(Exchange("GET", "/logo.png", "image", True, 404),)), "removed"),
        (
            Evidence(failed_requests=(Exchange("POST", "/", "fetch", True, 422),), validation_messages=("No",)),
            "form_refused",
        ),
        (
            Evidence(failed_requests=(Exchange("POST", "/", "fetch", True, 500),), validation_messages=("No",)),
            "http_error",
        ),
        (Evidence(script_errors=("Boom",), sought="Pay", look_alike="Pay now"), "renamed"),
        (Evidence(script_errors=("Boom",), busy_sign="Loading…"), "script_error"),
    ],
)
def test_the_weight_of_evidence(seen, cause):
    assert diagnose("Click Pay", StepError(ErrorKind.NOT_FOUND, "", evidence=seen)).label == cause


@pytest.mark.parametrize(
    ("line", "name", "fixed"),
    [
        ("Click the pay button", "Pay now", 'Click the "Pay now" button'),
        ('Click "Pay"', "Pay now", 'Click "Pay now"'),
        ("Click Pay in the row for Pay", "Pay now", None),
        ("Click Pay", 'Pay" then click "Delete', None),
        ("Click Pay", "Pay {{PASSWORD}}", None),
    ],
)
def test_a_new_name_changes_only_the_name(line, name, fixed):
    edit = diagnose(line, StepError(ErrorKind.NOT_FOUND, "", evidence=Evidence(sought="Pay", look_alike=name))).edit
    assert (edit and edit.line) == fixed


@pytest.mark.parametrize(
    ("line", "expected", "actual", "fixed"),
    [
        ("Verify the total is $5.00", 'the text "$5.00"', '"$7.00"', 'Verify the total is "$7.00"'),
        ('Verify "2 orders" is visible', 'to see "2 orders"', '"3 orders"', 'Verify "3 orders" is visible'),
        ("Verify the total is not 5", '"the total" not to be "5"', '"5 in all"', None),
        ("Verify the URL contains /a", 'the URL to contain "/a"', '"http://a.test/b"', None),
        ('Verify "Paid" is visible', 'to see "Paid"', "nothing like it", None),
    ],
)
def test_a_changed_value_is_offered_only_where_the_page_shows_one(line, expected, actual, fixed):
    edit = diagnose(line, mismatch(expected, actual).error).edit
    assert (edit and edit.line) == fixed


def test_a_missing_option_does_not_mean_that_its_list_was_renamed():
    error = StepError(ErrorKind.NOT_FOUND, NO_OPTION, evidence=Evidence(sought="Room", look_alike="Room type"))
    assert diagnose("Select Double from Room", error).label == "bad_value"


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("api.shop.co.uk", "shop.co.uk", True),
        ("ads.co.uk", "shop.co.uk", False),
        ("one.github.io", "other.github.io", False),
        ("api.shop.test", "www.shop.test", True),
        ("localhost:1", "localhost:2", True),
        ("10.0.0.1", "127.0.0.1", False),
    ],
)
def test_a_site_ends_at_its_public_suffix(one, other, is_same):
    assert is_same_site(f"http://{one}/", f"http://{other}/") is is_same


@pytest.mark.parametrize(
    ("between", "cause"),
    [([], "form_refused"), (["Type Ada into Name"], "removed"), (['Verify "Too short" is visible'], "removed")],
)
async def test_a_message_that_is_left_over_is_not_blamed_for_a_missing_field(session, serve, between, cause):
    form = """<form onsubmit="said.textContent = 'Too short'; return false"><label>Name <input></label>
    <p class=error id=said></p><button>Book</button></form>"""
    for line in (f"Open {serve(form)}", "Click Book", *between):
        assert (await session.run_step(line)).success
    session.performer.timeout_ms = 300
    diagnosis = explain(await session.run_step("Type 5 into Nights"))
    assert (diagnosis.label, "Too short" in diagnosis.finding) == (cause, True)
