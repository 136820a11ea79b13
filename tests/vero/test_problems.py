from pathlib import Path

import pytest

from verotui.vero.parser import parse
from verotui.vero.program import Program
from verotui.vero.validator import validate

PAGE = 'PAGE Shop { FIELD total = TESTID "total" pay WITH sum { LOG sum } }\n'


def problems(text):
    return [str(problem) for problem in validate(Program([parse(text, Path("a.vero"))]))]


def in_scenario(*lines):
    """The first of the lines is line 3."""
    return problems(PAGE + "FEATURE F { SCENARIO S {\n" + "\n".join(lines) + "\n} }")


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("USE Shop", 1, "no longer part of Vero"),
        ('CLIK "Save"', 1, "did you mean CLICK?"),
        ('OPEN "/a', 6, "not closed"),
        ("OPEN “/a”", 6, "typographic quote"),
        ('CLICK "Save" BUTTON', 14, "goes before the string"),
        ('TEXT a = "b"', 10, "plain value"),
        ('VERIFY TESTID "a" HAS COUNT 1', 19, "read as a modifier"),
        ('CLICK CSS "a" NTH', 18, "expected a number"),
        ("BACK", 1, "begins with #!"),
        ("CLICK total", 1, "write Page.total"),
        ("CLICK Shop.totl", 1, "did you mean total?"),
        ("CLICK Cart.total", 1, "no PAGE named Cart"),
        ("PERFORM Shop.pay", 1, "takes 1 values, not 0"),
        ("LOG nobody", 1, "no variable named nobody"),
        ('TRY { SELECT "a" FROM Shop.menu } CATCH { }', 7, "no field named menu"),
        ('VERIFY URL CONTAINS "(a"', 1, "regular expression"),
        ('VERIFY URL MATCHES "a{99999999999999999999}"', 1, "regular expression"),
        ("#! Click the blue button", 14, "expected a statement"),
    ],
)
def test_an_error_has_its_place_and_cause(line, column, words):
    assert [one for one in in_scenario(line) if one.startswith(f"a.vero:3:{column}: ") and words in one]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('LOAD users FROM "users"', "LOAD (data query)"),
        ("ROW user = Users WHERE id = 1", "ROW (data query)"),
        ("ROWS users = Users", "ROWS (data query)"),
        ("NUMBER n = COUNT Users", "COUNT (data query)"),
        ('API GET "/a"', "API (API test)"),
        ("VERIFY RESPONSE STATUS EQUALS 200", "VERIFY RESPONSE (API test)"),
        ('MOCK API "/a" WITH STATUS 200', "MOCK API (API mock)"),
        ('VERIFY SCREENSHOT AS "a"', "VERIFY SCREENSHOT (visual comparison)"),
        ("VERIFY Shop.total MATCHES SCREENSHOT", "MATCHES SCREENSHOT (visual comparison)"),
        ("TEXT a = TODAY", "TODAY (value function)"),
        ('TEXT a = TRIM " a" THEN CONVERT TO UPPERCASE', "THEN (a chain of value functions)"),
    ],
)
def test_what_is_outside_is_refused_by_name(line, name):
    (problem,) = in_scenario(line)
    assert problem.startswith("a.vero:3:")
    assert problem.endswith(f"{name} is valid Vero, but verotui does not run it")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("FIXTURE login { SETUP { } }", "FIXTURE (fixture)"),
        ("FEATURE F { WITH FIXTURE login }", "WITH FIXTURE (fixture)"),
        ('FEATURE F { SCENARIO "A title" { } }', "not a string"),
        ("FEATURE F { SCENARIO S @a-b { } }", "only letters"),
        ("FEATURE F { SCENARIO S { } SCENARIO S { } }", "already has a scenario"),
        ('FEATURE F { BEFORE ALL { OPEN "/" } }', "no page exists"),
        ("FEATURE F { SCENARIO S { }", "never closed"),
        ('PAGE Cart { FIELD status = CSS "a" }', "reserved word"),
        ('PAGE Cart { FIELD a = CSS "a" FIELD a = CSS "b" }', "declared twice"),
        ("PAGE Shop { }", "already declared at a.vero:1"),
        ("PAGEACTIONS Acts FOR Shop { go { CLOSE TAB } }", "not allowed in PAGEACTIONS"),
        ("PAGE cart_page { }", "warning: the name cart_page"),
    ],
)
def test_declarations_are_checked(text, words):
    (problem,) = problems(PAGE + text)
    assert problem.startswith("a.vero:2:")
    assert words in problem


def test_every_error_of_a_file_is_reported():
    found = in_scenario('CLIK "a"', 'OPEN "/"', "FILL Shop.total", "CLICK Shop.nothing")
    assert [problem.split(":")[1] for problem in found] == ["3", "5", "6"]


def test_a_variable_ends_with_its_block():
    assert in_scenario('REPEAT 2 TIMES { TEXT a = TRIM " " LOG a }') == []
    assert "no variable named a" in in_scenario('REPEAT 2 TIMES { TEXT a = TRIM " " }', "LOG a")[0]


def test_deep_nesting_is_an_error_and_no_crash():
    assert "nested more than" in in_scenario("REPEAT 2 TIMES { " * 2000 + "}" * 2000)[0]
