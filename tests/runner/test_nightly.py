"""Data that is new in every run, cleaning up, and what a nightly run reports."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest


class Tracker:
    """Its projects outlast a run."""

    def __init__(self):
        self.projects, self.count = [], 0

    def __call__(self, path):
        query, said = {name: one[0] for name, one in parse_qs(urlsplit(path).query).items()}, ""
        if "name" in query:
            self.projects.append(query["name"])
            self.count += 1
            said = f"<p role=status>Project #{self.count} created.</p>"
        if "drop" in query:
            self.projects.remove(query["drop"])
        rows = "".join(
            f"<tr><td><a href=/p/{one.replace(' ', '-')}?{at}>{one}</a><td><a href='/?drop={one}'>Delete</a>"
            for at, one in enumerate(self.projects)
        )
        form = "<form action=/><label>Name <input name=name></label><button>Create</button></form>"
        table = f"<table><tr><th>Project<th></tr><tr><td>Old<td><a href=#>Delete</a>{rows}</table>"
        return f"<h1>Projects</h1>{said}{form}{table}"


@pytest.fixture
def tracker(serve, monkeypatch):
    monkeypatch.setenv("VEROTUI_BASE_URL", serve(site := Tracker()))
    monkeypatch.setenv("VEROTUI_TIMEOUT", "1")
    return site


def saved():
    return "".join(path.read_text() for path in Path("scenarios").rglob("*.vero"))


@pytest.mark.parametrize(
    ("naming", "name"),
    [
        ('Type "plan{{unique}}" into Name', '"plan{{unique}}"'),
        ("Type a unique project name into Name", "the project name"),
    ],
)
def test_a_scenario_makes_its_own_data_and_leaves_none(verotui, write, tracker, naming, name):
    steps = [
        naming,
        "Click Create",
        '"Project #<id> created." is shown',
        f"Verify {name} is listed",
        f"Click {name}",
        "Type {{id}} into Name",
    ]
    write("a.txt", "\n".join([*steps, f"Finally, click Delete in the row for {name}"]))
    done = verotui("run", "a.txt", "--save", "scenarios")
    assert "1 passed" in done.stdout, done.stdout
    assert not re.search(r"\d{8}", saved()) and '"/p/*"' in saved()
    assert "1 passed" in verotui("run", "--repeat", "2").stdout
    assert (tracker.count, tracker.projects) == (3, [])
    feature = next(Path("scenarios/Features").iterdir())
    feature.write_text(feature.read_text().replace(" created.", " made."))
    assert "1 failed" in verotui("run").stdout and (tracker.count, tracker.projects) == (4, [])


def test_english_steps_clean_up_after_a_failure_too(verotui, write, tracker):
    steps = ["Type x{{timestamp}} into Name", "Click Create", 'Verify "Nope" is shown', "Click Create"]
    write("a.txt", "\n".join([*steps, "Finally, click Delete for x{{timestamp}}"]))
    assert '"Nope"' in verotui("run", "a.txt").stdout.partition("FAILED")[2]
    assert (tracker.count, tracker.projects) == (1, [])


def test_twins_from_an_earlier_run_are_named_as_the_cause(verotui, write, tracker):
    write("a.txt", "Type Plan into Name\nClick Create\nClick the Plan link")
    verotui("run", "a.txt", "--save", "scenarios")
    tracker.projects.clear()
    said = " ".join(verotui("run", "--repeat", "2").stdout.split())
    assert "failed in run 2 of 2" in said and "an earlier run has probably left a twin" in said


def test_one_line_for_a_pass_and_the_failures_again_with_their_history_and_film(verotui, write, tracker):
    write("a.txt", 'Scenario: Good\nVerify "Old" is shown\nScenario: Bad\nVerify "New" is shown')
    first = verotui("run", "a.txt", "--video").stdout
    assert re.fullmatch(r"\[1/2\] Good: passed in \S+ s", first.splitlines()[0]) and '✗ Verify "New"' in first
    assert [path.stat().st_size > 0 for path in Path(".verotui").rglob("*.webm")] == [True]
    assert '✓ Verify "Old"' in verotui("run", "a.txt", "-k", "Good", "--verbose").stdout
    tracker.projects.append("New")
    assert "[1/1] Bad: passed" in verotui("run", "a.txt", "--last-failed", "--html", "r.html").stdout
    assert 'earlier: <b class="failed"' in Path("r.html").read_text()
    assert verotui("run", "a.txt", "--last-failed").returncode == 0


def test_a_broken_file_stops_only_the_scenarios_that_use_it(verotui, write, tracker):
    write("scenarios/Pages/Broken.vero", "PAGE Broken { FIELD a = }")
    write("scenarios/Features/Api.vero", 'FEATURE Api { SCENARIO Calls { FROBNICATE "/x" } }')
    write("scenarios/Features/A.vero", 'FEATURE A {\n SCENARIO Fine { OPEN "/" }\n SCENARIO Uses { CLICK Broken.a }\n}')
    done = verotui("run", "--json")
    ends = [one["data"] for one in map(json.loads, done.stdout.splitlines()) if one["type"] == "scenario_complete"]
    assert [one["status"] for one in ends] == ["passed", "failed", "failed"] and done.returncode == 2
    assert "Broken.vero:1" in ends[1]["error"]["message"] and "Api.vero:1" in ends[2]["error"]["message"]


def test_an_import_sorts_the_cases_and_takes_up_only_what_has_changed(verotui, write, tracker):
    from python_calamine import CalamineWorkbook

    sheet = """ID,Title,Steps,Expected
C1,=Lists,Open /,\"""Old"" is shown"
SHOP-2,Wrong,Open /,\"""Archive"" is shown"
C3,Vague,Click Wibble,
C4,Mail,Open /,An email is received in the inbox
C5,Paper,Manual: sign the form,\"""Old"" is shown"
"""
    write("cases.csv", sheet)
    assert verotui("import", "cases.csv", "--workers", "2").returncode == 1
    rows = CalamineWorkbook.from_path("cases.verdicts.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    verdicts = [
        "saved",
        "the application disagrees",
        "needs a person",
        "cannot be automated",
        "saved, with a manual step",
    ]
    assert [row[4] for row in rows[1:]] == verdicts and rows[1][1] == "=Lists"
    write("cases.csv", sheet.replace("Archive", "Projects").replace('=Lists,Open /,"""Old', '=Lists,Open /,"""Name'))
    assert "5 cases in cases.csv; 4 to run" in verotui("import", "cases.csv").stdout
    assert saved().count("SCENARIO") == 3 and '"Name" is shown' in saved()
    assert "2 passed, 1 incomplete" in verotui("run", "--junit", "r.xml").stdout
    report = ElementTree.parse("r.xml")
    facts = {(one.get("name"), one.get("value")) for one in report.iter("property")}
    assert (
        facts == {("test_id", "C1"), ("test_key", "SHOP-2"), ("test_id", "C5")}
        and len(list(report.iter("skipped"))) == 1
    )


def test_gherkin_tables_and_doc_strings(verotui, write, serve):
    page = """<label>Name <input></label><label>Notes <textarea></textarea></label>
    <table><tr><th>User<th>Role<tr><td>Ann<td>Owner<tr><td>Bob<td>Guest</table>"""
    feature = f'''Feature: F
  Scenario: S
    Given I open {serve(page)}
    When I fill in the following:
      | Name | Ann "A" Lee |
    And I type into Notes:
      """
      One
      Two
      """
    Then these rows are listed:
      | User | Role  |
      | Bob  | Guest |
    And I see these values:
      | Notes | One Two |
'''
    write("a.feature", feature)
    done = verotui("run", "a.feature", "--save", "scenarios")
    assert "1 passed" in done.stdout and "1 passed" in verotui("run").stdout, done.stdout
    write("a.feature", feature.replace("| Guest", "| Owner"))
    assert "1 failed" in verotui("run", "a.feature", "--timeout", "0.3").stdout
