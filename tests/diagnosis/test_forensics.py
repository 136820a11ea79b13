"""The failure's file, from a run to `verotui diagnose`."""

import json
from pathlib import Path

VERO = """FEATURE Shop {
    SCENARIO Pays {
        OPEN {{PAGE}}
        VERIFY TEXT "Paid" IS VISIBLE
    }
}
"""
BROKEN = "<script>console.error('no total'); fetch('/api/pay?token=1')</script>"


def failures():
    return {one["fullTitle"]: one for one in (json.loads(path.read_text()) for path in Path().rglob("*_failure.json"))}


def test_each_row_keeps_its_failure_until_it_passes_cleanly(verotui, write, serve):
    class Pages(dict):
        def get(self, path):
            page = super().get(path)
            return page.pop(0) if isinstance(page, list) else page

    pages = Pages({"/a": BROKEN, "/b": BROKEN})
    write("scenarios/Features/Shop.vero", VERO)
    write("rows.csv", "testCaseId,PAGE\nfirst,/a\nnewer,/b\n")
    run = ("run", "--data", "rows.csv", "--timeout", "0.3", "--base-url", serve(pages))
    assert "The server answered with an error." in verotui(*run, "--trace").stdout
    first, second = sorted(failures())
    record = failures()[first]
    assert len(list(Path("scenarios/bundles/shop/pays").iterdir())) == 2
    assert (record["testName"], record["status"], record["retry"]) == ("Pays", "failed", 0)
    assert record["error"]["location"] == {"file": "scenarios/Features/Shop.vero", "line": 4, "column": 9}
    assert Path(record["screenshot"]).exists() and Path(record["trace"]).exists()
    assert "no total" in record["consoleErrors"]
    assert [(one["url"][-8:], one["status"]) for one in record["failedRequests"]] == [("/api/pay", 404)]
    (group,) = json.loads(verotui("diagnose", "--json").stdout)
    assert (group["cause"], len(group["failures"])) == ("http_error", 2)
    assert group["failures"][0]["fixes"][0]["location"] == "scenarios/Features/Shop.vero:4:9"

    # A damaged file is replaced, though its name has the word that marks a later version's.
    next(Path().rglob("*newer*_failure.json")).write_text("{")
    pages |= {"/a": "Paid", "/b": [BROKEN, "Paid"]}
    assert verotui(*run, "--retries", "1").returncode == 0
    assert {title: one["status"] for title, one in failures().items()} == {second: "flaky"}
    told = verotui("diagnose", "pays", "--ai")
    assert "The step stayed as it was. It then passed." in told.stdout
    assert "No language model is set" in told.stderr and told.returncode == 0


def test_files_that_cannot_be_read_are_named_and_passed_over(verotui, write):
    write("scenarios/bundles/a/b/b_failure.json", '{"version": 1, "error": 3}')
    write("scenarios/bundles/a/c/c_failure.json", "{")
    told = verotui("diagnose")
    assert "b_failure.json is not a failure" in told.stderr and "c_failure.json is not valid JSON" in told.stderr
    assert told.returncode == 0 and verotui("diagnose", "nothing").returncode == 2


def test_the_failure_of_a_deleted_row_or_scenario_is_cleared(verotui, write, serve):
    write("scenarios/Features/Shop.vero", VERO)
    write("steps.txt", 'Open {{PAGE}}\nVerify "Paid" is visible\n')
    write("rows.csv", "testCaseId,PAGE\nfirst,/\nsecond,/\n")
    url = serve("<p role=status>Card declined</p>")
    told = verotui("run", "scenarios", "steps.txt", "--data", "rows.csv", "--timeout", "0.3", "--base-url", url)
    assert told.stdout.count('The page says "Card declined".') == 4

    def left():
        verotui("diagnose")
        return sorted(failures())

    write("rows.csv", "testCaseId,PAGE\nfirst,/\n")
    assert left() == ["Shop: Pays [first]", "Steps [first]"]
    Path("steps.txt").unlink()
    write("scenarios/Features/Shop.vero", "FEATURE Shop {")
    assert left() == ["Shop: Pays [first]"]
    write("scenarios/Features/Shop.vero", VERO.replace("Pays", "Other"))
    assert left() == []


def test_a_refused_form_is_quoted_by_its_error_and_not_by_its_label(verotui, write, serve):
    page = """<div id=errorExplanation hidden><ul><li>Subject cannot be blank</ul></div>
    <form onsubmit="event.preventDefault(); errorExplanation.hidden = false; named.className = 'error'">
    <label id=named for=subject>Subject <span>*</span></label><input id=subject><button>Create</button></form>"""
    write("a.txt", f'Open {serve(page)}\nClick Create\nVerify "Issue created" is visible\n')
    said = " ".join(verotui("run", "a.txt", "--timeout", "0.3").stdout.split())
    assert "Subject cannot be blank" in said and "Subject *" not in said
