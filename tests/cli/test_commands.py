"""What the commands say and how they exit, for input that needs no browser."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from verotui.cli import verotui as commands

GOOD = "FEATURE F { SCENARIO S @smoke { LOG {{NOT_SET_ANYWHERE}} } }"


@pytest.fixture
def call(write, monkeypatch):
    # Any attempt to start a browser would end in another message.
    monkeypatch.setenv("VEROTUI_BROWSER_PATH", "no-browser-here")
    write("good.vero", GOOD)
    write("bad.vero", "FEATURE F { SCENARIO S {\n  CLIK 'a'\n  CLICK Nowhere.a\n} }")
    write("empty.txt", "# Nothing yet")
    write("steps.txt", "Open /\n2. Frobnicate the widget\nType {{NOT_SET_ANYWHERE}} into Name")
    write("notes/README.md", "- Not a step")
    write("rows.csv", "other\n1")
    return lambda line: CliRunner().invoke(commands, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run nowhere.txt", "There is no file or folder nowhere.txt"),
        ("run notes", "No scenario was found"),
        ("run good.vero empty.txt", "empty.txt:1:1: this file has no steps"),
        ("run good.vero bad.vero", "bad.vero:2:3: CLIK is not a statement"),
        ("run good.vero --tag nightly", "None of the 1 scenarios matches"),
        ("run good.vero --data rows.csv", "{{NOT_SET_ANYWHERE}} has no value in S [row 1]"),
        ("run steps.txt", "{{NOT_SET_ANYWHERE}} has no value"),
        ("run good.vero --shard 3/2", "I/N"),
        ("run good.vero --timeout soon", "--timeout must be a number of seconds"),
        ("run good.vero --viewport big", "1280x720"),
        ("run good.vero --browser opera", "chromium, firefox or webkit"),
        ("run - good.vero", "Standard input is one scenario"),
        ("export steps.txt --to pytest --out out", "Record step files first"),
        ("rnu", "neither a file nor a command"),
        ("--workspace w demo", "needs a terminal"),
    ],
)
def test_bad_input_exits_with_2_and_says_why(line, message, call):
    done = call(line)
    assert done.exit_code == 2
    assert message in done.stderr


def test_an_error_is_an_event_too(call):
    (event,) = map(json.loads, call("run nowhere.txt --json").stdout.splitlines())
    assert (event["type"], event["data"]["advice"]) == ("error", "Check the path.")


def test_check_reports_every_error_at_its_place(call):
    assert call("check good.vero").exit_code == 0
    done = call("check bad.vero steps.txt")
    assert done.exit_code == 2
    assert [line.split(": ")[0] for line in done.stdout.splitlines()] == [
        "bad.vero:2:3",
        "bad.vero:3:3",
        "steps.txt:2:4",
    ]
    assert json.loads(call("check bad.vero --json").stdout)["errors"] == 2


def test_a_feature_finds_its_pages_in_folders_of_any_case(call, write):
    write("e2e/pages/Shop.vero", 'PAGE Shop { FIELD pay = BUTTON "Pay" }')
    write("e2e/features/F.vero", "FEATURE F { SCENARIO S { CLICK Shop.pay } }")
    assert call("check e2e/features/F.vero").exit_code == 0
    assert call("export e2e --to outline --out outlines").exit_code == 0
    assert "Checked 2 files: no errors" in call("check outlines").stdout


def test_doctor_names_what_is_wrong(call):
    done = call("doctor --json")
    browser = next(check for check in json.loads(done.stdout)["checks"] if check["name"] == "browser")
    assert done.exit_code == 1
    assert "no-browser-here" in browser["detail"]


def test_the_engine_runs_without_textual_and_help_without_playwright():
    script = """import sys, verotui.cli
assert not {"playwright", "textual"} & set(sys.modules)
import verotui.runner.batch
assert not {"fastembed", "textual"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_check_explains_how_each_step_is_read(call, write):
    write("read.txt", 'Type "7" into Amount\nVerify "Saved" is not visible\nType hunter22 into Password\nWibble wobble')
    lines = call("check --explain read.txt").output.splitlines()
    assert lines[:4] == [
        'read.txt:1: Type "7" into Amount',
        '    set "Amount" to "7"',
        'read.txt:2: Verify "Saved" is not visible',
        '    check: "Saved" must not be shown',
    ]
    assert "hunter22" not in str(lines) and lines[7] == "    not understood"
