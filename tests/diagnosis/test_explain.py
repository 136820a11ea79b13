import pytest

from verotui.diagnosis.explain import diagnose, explain
from verotui.model.errors import ErrorKind, StepError
from verotui.model.evidence import Evidence, Exchange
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
