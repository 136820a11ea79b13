"""Test cases in workbooks, CSV exports and Markdown tables."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from verotui.model.errors import VerotuiError
from verotui.project.data import read_rows
from verotui.project.origins import origin_of
from verotui.project.stepfiles import read_step_file

ROWS = [
    ["ID", "Section", "Title", "Preconditions", "Steps", "Test data", "Expected result"],
    [
        "C1",
        "Café",
        "Pay in €",
        "Logged in as admin",
        "1. Open /cart\n2. Enter the coupon\n3. Click Pay",
        "Coupon: Été-5",
        '3. "Merci" is shown',
    ],
    ["PROJ-2", "Café", "Empty cart", "N/A", "Open /cart", "", "Open orders"],
]
CASES = [
    (
        "Pay in €",
        "Café",
        ("C1",),
        ["Precondition: Logged in as admin", "Open /cart", 'Set Coupon to "Été-5"', "Click Pay", '"Merci" is shown'],
    ),
    ("Empty cart", "Café", ("PROJ_2",), ["Open /cart", "Expected: Open orders"]),
]


def cases(path, **columns):
    return [
        (one.title, one.feature, one.tags, [step.text for step in one.steps]) for one in read_step_file(path, columns)
    ]


def steps(path, **columns):
    return [case[3] for case in cases(path, **columns)]


def as_csv(rows, delimiter=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    (path := Path("cases.csv")).write_bytes(text.getvalue().encode(encoding))
    return path


def as_xlsx(sheets, merges=()):
    with Workbook(path := Path("cases.xlsx"), {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for merge in merges:
                sheet.merge_range(merge, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def as_markdown(rows):
    lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in rows]
    (path := Path("cases.md")).write_text(
        "\n".join(["# Cases", "", lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]), "utf-8"
    )
    return path


def as_ods(rows):
    def cell(text):
        lines = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "table", "text")
    )
    with zipfile.ZipFile(path := Path("cases.ods"), "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="A">{body}</table:table>'
        table = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
        packed.writestr("content.xml", f"<office:document-content {spaces}>{table}</office:document-content>")
    return path


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "save",
    [
        lambda: as_xlsx({"Sheet1": [["Regression, spring"], [], *ROWS], "Notes": [["Ask Ann"]]}),
        lambda: as_csv(ROWS, ";", "cp1252"),
        lambda: as_csv(ROWS, "\t", "utf-16"),
        lambda: as_markdown(ROWS),
        lambda: as_ods(ROWS),
    ],
)
def test_the_same_cases_in_any_form(save):
    assert cases(save()) == CASES


@pytest.mark.parametrize(
    "header",
    [
        ["ID", "Title", "Steps (Step)", "Data", "Steps (Expected Result)"],
        ["Key", "Name", *(f"Test Script (Step-by-Step) - {one}" for one in ("Step", "Test Data", "Expected Result"))],
        ["TCID", "Test Summary", "Action", "Data", "Result"],
    ],
)
def test_one_step_a_row_as_the_tools_export_it(header):
    rows = [
        ["A-1", "Find", "<p>Enter the <b>search word</b></p>", "mug", ""],
        ["", "", "Click Go", "", "<ul><li>3 results are listed</li><li>No error is shown</li></ul>"],
        ["A-2", "Leave", "Click Log out", "", ""],
    ]
    first = ['Type "mug" into the search word', "Click Go", "3 results are listed", "No error is shown"]
    assert steps(as_csv([header, *rows])) == [first, ["Click Log out"]]


def test_merged_cells_and_title_rows():
    rows = [
        ["Title", "Preconditions", "Step", "Expected"],
        ["Orders"],
        ["Ship", "Open /orders", "Click Ship", '"Sent" is shown'],
        ["", "", "Click OK", ""],
        ["Drop", "", "Click Drop", ""],
    ]
    found = cases(as_xlsx({"Shop": rows}, ["A2:D2", "A3:A4", "B3:B5", "D3:D4"]))
    assert [(title, feature, lines) for title, feature, _, lines in found] == [
        ("Ship", "Orders", ["Open /orders", "Click Ship", "Click OK", '"Sent" is shown']),
        ("Drop", "Orders", ["Open /orders", "Click Drop"]),
    ]


@pytest.mark.parametrize(
    ("expected", "order"),
    [
        ('1. "A" is shown\n3. "B" is shown', "XAYZB"),
        ('1. "A" is shown\n2. "B" is shown', "XYZAB"),
        ('"A" is shown', "XYZA"),
    ],
)
def test_a_result_is_checked_after_its_own_step(expected, order):
    (lines,) = steps(as_csv([["Title", "Steps", "Expected"], ["T", "1. Click X 2. Click Y 3. Click Z", expected]]))
    assert "".join(line[1] if line[0] == '"' else line[-1] for line in lines) == order


@pytest.mark.parametrize(
    ("step", "data", "lines"),
    [
        (
            "Open /new, fill in the name and click Create",
            "Name: Ann",
            ["Open /new", 'Set Name to "Ann"', "click Create"],
        ),
        ("Fill in the form", "Hours: 1.5, Activity: Design", ['Set Hours to "1.5"', 'Set Activity to "Design"']),
        ("Search for <word>", "word = mug", ['Search for "mug"']),
        ("Type mug into Search", "mug", ["Type mug into Search"]),
        ("Enter the name and confirm it", "Name: Ann", ['Enter the name and confirm it (test data: Name "Ann")']),
        ("1. Open /users/5\n2. Enter the quantity", "5", ["Open /users/5", 'Type "5" into the quantity']),
        ("Enter the path", "C:/temp", ['Type "C:/temp" into the path']),
        ("Type <b>bold</b> into Notes", "", ["Type <b>bold</b> into Notes"]),
        ("Pay for the order", "Card: 4242", ['Pay for the order (test data: Card "4242")']),
    ],
)
def test_data_goes_into_its_step_and_is_never_dropped(step, data, lines):
    assert steps(as_csv([["Title", "Steps", "Test data"], ["A", step, data]])) == [lines]


def test_ambiguous_columns_are_named_with_the_flag_that_settles_them():
    path = as_csv([["Title", "Steps", "Actions"], ["A", "Click X", "Click Y"]])
    with pytest.raises(VerotuiError, match='Both "Steps" and "Actions"') as caught:
        cases(path)
    assert '--column "steps=Steps"' in caught.value.advice and steps(path, steps="actions") == [["Click Y"]]
    with pytest.raises(VerotuiError, match='no column of steps among "Titel", "Schritte"'):
        cases(as_csv([["Titel", "Schritte"], ["A", "Click X"]]))


def test_a_workbook_serves_as_data():
    path = as_xlsx({"About": [["Nothing"]], "Rows": [["Customers"], ["Name", "Zip", "Seats"], ["Ann", "007", 12.0]]})
    assert [row.cells for row in read_rows(path, ["NAME"])] == [{"Name": "Ann", "Zip": "007", "Seats": "12"}]


def test_what_is_too_large_or_too_deep_or_no_workbook_is_refused():
    with Workbook("far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Steps")
        sheet.write("XFD1048576", "x")
    Path("deep.json").write_text("[" * 200_000)
    Path("text.xlsx").write_text("Steps")
    for name, words in (
        ("far.xlsx", "spans more than"),
        ("deep.json", "nested too deeply"),
        ("text.xlsx", "as a workbook"),
    ):
        with pytest.raises(VerotuiError, match=words):
            read_rows(Path(name))


def test_no_expected_result_is_lost_to_its_columns_name():
    header = ["Title", "Steps", "Expected Result", "Steps (Expected Result)"]
    both = as_csv([header, ["A", "Click Go", '"Done" is shown', '"One" is shown']])
    assert steps(both) == [["Click Go", '"One" is shown', '"Done" is shown']]
    path = as_csv([["Title", "Steps", "Expected Test Result"], ["A", "Click Go", '"Done" is shown']])
    assert steps(path) == [["Click Go", '"Done" is shown']]
    with pytest.raises(VerotuiError, match='no column "Erwartet"'):
        cases(path, expected="Erwartet")


def test_cases_with_one_id_stay_apart():
    found = read_step_file(as_csv([["ID", "Title", "Steps"], ["1", "A", "Click X"], ["1", "B", "Click Y"]]))
    assert len({str(origin_of(one, Path("scenarios"))) for one in found}) == 2


@pytest.mark.parametrize(
    "step", ["the following are invisible", "the following buttons are enabled", "I do not see these"]
)
def test_a_gherkin_table_is_not_taken_for_shown_where_its_step_says_otherwise(step):
    Path("a.feature").write_text(f"Feature: F\n Scenario: S\n  Then {step}:\n   | Save |\n")
    with pytest.raises(VerotuiError, match="write this one as a step for each value"):
        read_step_file(Path("a.feature"))
