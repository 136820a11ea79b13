from pathlib import Path

import pytest

from verotui.vero.export.outlines import write_outline
from verotui.vero.parser import parse

OUTLINE = """\
Page LoginPage
  url pattern "example.com/login"
  field email = placeholder "Email"
  field status = testId "status"
  field submit = role "button" name "Sign in"

Feature "Log in"
  use LoginPage

  Scenario "2 users can log in"
    fill "Email" with "ada@example.com"
    fill "Code" with "7"
    click "Sign in" button
    hover over altText "Logo"
    wait for $LoginPage.status to be visible
    assert text "Hello" is visible
"""
BRACES = """
PAGE LoginPage ("/login") {
    FIELD email = PLACEHOLDER "Email"
    FIELD statusField = TESTID "status"
    FIELD submit = ROLE "button" NAME "Sign in"
}
FEATURE LogIn {
    SCENARIO Case2UsersCanLogIn {
        OPEN "/login"
        FILL LoginPage.email WITH "ada@example.com"
        FILL TEXTBOX "Code" WITH "7"
        CLICK LoginPage.submit
        HOVER ALT "Logo"
        WAIT FOR LoginPage.statusField
        VERIFY TEXT "Hello" IS VISIBLE
    }
}
"""
WORKSHOP = sorted((Path(__file__).parents[1] / "runner" / "workshop").glob("*/*.vero"))


def test_an_outline_means_the_same_as_its_braces():
    outline = parse(OUTLINE)
    assert outline.problems == ()
    assert outline.declarations == parse(BRACES).declarations


def test_an_error_points_into_the_outline():
    (problem,) = parse(OUTLINE.replace("hover over", "hovver over")).problems
    assert (problem.line, problem.column) == (14, 5)


@pytest.mark.parametrize("path", WORKSHOP, ids=lambda path: path.name)
def test_a_written_outline_reads_back_unchanged(path):
    document = parse(path.read_text("utf-8"))
    outline = parse(write_outline(document, "example.com"))
    assert outline.outline
    assert outline.problems == ()
    assert outline.declarations == document.declarations
