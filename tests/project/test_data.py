import pytest

from verotui.model.errors import VerotuiError
from verotui.project.data import read_rows

NAMES = ["FIRST_NAME", "code"]
CSV = 'testCaseId,First name,Code\nA-1,"José, M",007\nA-2,Bo B,1.50\n'
JSON = (
    '{"testCaseId": "A-1", "firstName": "José, M", "code": "007"}',
    '{"testCaseId": "A-2", "firstName": "Bo B", "code": 1.50}',
)


def read(path):
    return [(row.name, *map(row.variables(NAMES).get, NAMES)) for row in read_rows(path, NAMES)]


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        "sep=;\ntestCaseId;First name;Code\nA-1;José, M;007\nA-2;Bo\xa0B;1.50\n;;\n".encode("cp1252"),
        "Test Case ID\tFirst name\tCode\nA-1\tJosé, M\t007\nA-2\tBo B\t1.50".encode("utf-16"),
        "Sign-up cases,,\n,,\n" + CSV.replace("007", '"=""007"""'),
        CSV.replace("\n", ",,\n").replace("A-2,", "A-2, "),
        f"[{', '.join(JSON)}]",
        f'{{"rows": [{", ".join(JSON)}]}}',
        "\n".join(JSON),
    ],
    ids=["excel", "semicolons", "tabs", "title", "padding", "json", "wrapped", "json-lines"],
)
def test_rows_read_the_same_however_they_were_saved(content, write):
    assert read(write("rows", content)) == [("A-1", "José, M", "007"), ("A-2", "Bo B", "1.50")]


def test_every_row_has_its_own_name(write):
    assert [row[0] for row in read(write("a.csv", "testCaseId,code\nA,1\nA,2\n,3"))] == ["A", "A (row 2)", "row 3"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CSV + "A-3,Cy,1,5\n", "a.csv:4:1: this row has 4 cells"),
        ("a.csv", CSV + 'A-3,"Cy,1\n', "not valid CSV"),
        ("a.csv", CSV + "Total,,8.50\n", "a.csv:4:1: .* totals"),
        ("a.csv", CSV.replace("\n", "\n,,(kg)\n", 1), "a.csv:2:1: .* units"),
        ("a.csv", "code,Code\n1,2", "two columns"),
        ("a.csv", "code\n", "no rows"),
        ("a.json", '[{"code": 1},]', "a.json:1:1[34]: not valid JSON"),
        ("a.json", '[{"code": [1]}]', "not a single value"),
        ("a.xlsx", "PK", "workbook"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(name, content, message, write):
    with pytest.raises(VerotuiError, match=message):
        read(write(name, content))
