import pytest

from verotui.diagnosis.explain import explain
from verotui.model.errors import ErrorKind, StepError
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
