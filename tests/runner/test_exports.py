"""The same scenarios, really run by verotui and by both exports."""

import os
import re
import subprocess
import sys
from pathlib import Path

import playwright
import pytest

from verotui.demo.samples import sample_files
from verotui.demo.server import PASSWORD

NODE = Path(playwright.__file__).parent / "driver" / "node"
# scripts/test installs Playwright's test runner here.
NODE_MODULES = Path(sys.prefix) / "node" / "node_modules"

FALSE = [
    'VERIFY HEADING "Workshop" IS HIDDEN',
    'VERIFY ROLE "heading" NAME "workshop" IS VISIBLE',
    "VERIFY Workshop.prices HAS COUNT 3",
    'VERIFY Workshop.tableRow HAS TEXT "Table"',
    'VERIFY URL EQUALS "/yard"',
    '#! VERIFY CSS ".price" FIRST > 9.5',
    "#! VERIFY Workshop.prices IS SORTED DESC",
    '#! VERIFY TEXT "Hole" COMES BEFORE TEXT "Peg"',
    '#! VERIFY Workshop.wood HOLDS WORDS "Oa"',
    '#! VERIFY DIALOG SAYS "Burn"',
    'TEXT one = TRIM "1" VERIFY one EQUALS 1',
]
# Exports cannot import verotui, so each has its own copy of these rules: (shown, check, whether it holds).
READINGS = [
    ("Inactive", 'HOLDS WORDS "active"', False),
    ("4.80", 'HOLDS WORDS "4"', False),
    ("1,048", 'HOLDS WORDS "048"', False),
    ("-$5", 'HOLDS WORDS "$5"', False),
    ("Café", 'HOLDS WORDS "Caf"', False),
    ("A-5  (it’s due)", 'HOLDS WORDS "5 (it\'s"', True),
    (["$1,204.50"], "> 1204.4", True),
    (["1.204,50 €"], "< 1204.6", True),
    (["1 204"], "> 1203", True),
    (["($5)"], "< 0", True),
    (["0,125"], "< 1", True),
    (["3 of 9"], "> 1", False),
    (["9 days", "10 days"], "IS SORTED ASC", True),
    (["-2", "-10"], "IS SORTED DESC", True),
    (["ash", "Birch"], "IS SORTED ASC", True),
    (["2 GB", "30 MB"], "IS SORTED ASC", False),
    (["01/02/2026", "02/01/2025"], "IS SORTED ASC", False),
    (["alone"], "IS SORTED ASC", False),
]
PER_ROW = """FEATURE Stock { SCENARIO Search {
    OPEN "/"
    FILL LABEL "Search products" WITH {{words}}
    PRESS "Enter"
    #! CLICK CSS ('li:has-text("' + {{PRODUCT}} + '") button')
    VERIFY ROLE "status" CONTAINS TEXT {{PRODUCT}}
} }"""


def run_export(verotui, form, *arguments):
    exported = verotui("export", *arguments, "--to", form, "--out", form)
    assert exported.returncode == 0, exported.stderr
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:verotui", "-p", "no:asyncio", form]
    if form == "typescript":
        assert NODE_MODULES.exists(), "Run scripts/test, which installs @playwright/test."
        Path("node_modules").symlink_to(NODE_MODULES)
        command = [NODE, NODE_MODULES / "@playwright/test/cli.js", "test", "-c", form, "--reporter=list"]
    browser = {"BROWSER_PATH": os.environ.get("VEROTUI_BROWSER_PATH", "")}
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, env=os.environ | browser)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["verotui", "pytest", "typescript"])
def passes(request, verotui):
    def run(*arguments):
        if request.param != "verotui":
            return run_export(verotui, request.param, *arguments)
        done = verotui("run", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_whole_language_runs(workshop, passes):
    output = passes("Features")
    assert "5 passed" in output
    assert "1 skipped" in output
    assert Path("out/cuts.txt").read_text() == "cut"


def failing(checks):
    tries = "\n".join(f"TRY {{\n{check}\nSET STORAGE 'passed' TO {n} }} CATCH {{ }}" for n, check in enumerate(checks))
    return f'SET STORAGE "passed" TO "none"\n{tries}\nGET STORAGE "passed" INTO passed VERIFY passed EQUALS "none"'


def test_words_numbers_and_order_are_read_alike(write, serve, passes, monkeypatch):
    monkeypatch.setenv("VEROTUI_TIMEOUT", "0.5")
    page, checks = "", {True: [], False: []}
    for n, (shown, check, holds) in enumerate(READINGS):
        is_field = isinstance(shown, str)
        page += f'<input class=n{n} value="{shown}">' if is_field else "".join(f"<p class=n{n}>{one}" for one in shown)
        page += "<hr>"
        checks[holds].append(f'#! VERIFY CSS ".n{n}" {check}')
    body = "\n".join([f'OPEN "{serve(page)}"', failing(checks[False]), *checks[True]])
    write("Features/Reading.vero", f"FEATURE Reading {{ SCENARIO A {{ {body}\n}} }}")
    assert "1 passed" in passes("Features")


def test_an_answer_goes_to_its_own_dialog_or_to_the_question_before_leaving(write, serve, passes):
    page = """<button>Archive</button> <button onclick="this.innerText = confirm('?') ? 'Gone' : 'Kept'">Delete</button>
    <a href=/other>Away</a><script>onbeforeunload = event => event.preventDefault()</script>"""
    body = f"""OPEN "{serve({"/": page, "/other": "Elsewhere"})}"
    ACCEPT DIALOG CLICK BUTTON "Archive"
    DISMISS DIALOG CLICK BUTTON "Delete"
    DISMISS DIALOG CLICK LINK "Away"
    VERIFY BUTTON "Kept" IS VISIBLE
    CLICK LINK "Away"
    VERIFY TEXT "Elsewhere" IS VISIBLE"""
    write("Features/Asking.vero", f"FEATURE Asking {{ SCENARIO A {{ {body}\n}} }}")
    assert "1 passed" in passes("Features")


def test_a_value_that_is_changed_on_leaving_its_field_fails_unless_it_is_checked(write, serve, passes, monkeypatch):
    monkeypatch.setenv("VEROTUI_TIMEOUT", "1")
    page = '<label>Seats <input onchange="value = Math.min(value, 9)"></label><button>Book</button>'
    typed = f'OPEN "{serve(page)}"\nFILL LABEL "Seats" WITH "12"\n#! VERIFY LABEL "Seats" ENTRY IS "12"\n'
    booked = 'CLICK BUTTON "Book" VERIFY BUTTON "Book" IS VISIBLE'
    body = f'{typed}PRESS "Tab"\n#! VERIFY LABEL "Seats" VALUE IS "9"\n{booked}\n{failing([typed + booked])}'
    write("Features/Seats.vero", f"FEATURE Seats {{ SCENARIO A {{ {body}\n}} }}")
    assert "1 passed" in passes("Features")


def test_false_checks_fail(workshop, write, passes, monkeypatch):
    monkeypatch.setenv("VEROTUI_TIMEOUT", "0.2")
    body = f'OPEN "/" {failing(FALSE)}'
    write("Features/Language.vero", f"FEATURE Doubts {{ @only SCENARIO A {{ {body} }} SCENARIO B {{ CLOSE TAB }} }}")
    assert "1 passed" in passes("Features")


def test_recorded_and_data_driven_scenarios_pass_against_the_demo(shop, write, verotui, monkeypatch):
    recorded = verotui("run", *sample_files(), "--save", "scenarios")
    assert recorded.returncode == 0, recorded.stdout
    write("scenarios/Features/Stock.vero", PER_ROW)
    write("scenarios/bundles/stock/search/search.meta.json", '{"version": 1, "dataPath": "rows.csv"}')
    rows = 'Stock list\r\ntestCaseId;Words;Product\r\nmügs;mug;Travel\xa0Mug\r\nlamps;lamp;"Desk Lamp"\r\n'
    write("scenarios/rows.csv", rows.encode("cp1252"))
    monkeypatch.setenv("PASSWORD", PASSWORD)

    for form in ("pytest", "typescript"):
        output = run_export(verotui, form, "scenarios")
        assert f"{len(sample_files()) + 2} passed" in output
        assert "lamps" in output
        code = "".join(path.read_text() for path in Path(form).glob("*.*") if path.is_file())
        assert PASSWORD not in code
        assert not re.search(r"\bverotui\b", code)


def test_the_typescript_is_well_typed(workshop, verotui):
    verotui("export", "Features", "--to", "typescript", "--out", "out")
    Path("node_modules").symlink_to(NODE_MODULES)
    flags = ["--noEmit", "--strict", "--skipLibCheck", "--target", "es2022", "--module", "commonjs"]
    command = [NODE, NODE_MODULES / "typescript/lib/tsc.js", *flags, *Path("out").glob("*.ts")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_an_export_never_overwrites_the_users_own_files(workshop, write, verotui):
    write("out/conftest.py", "# mine")
    assert "Kept your own out/conftest.py" in verotui("export", "Features", "--to", "pytest", "--out", "out").stdout
    write("out/pages.py", "# mine too")
    refused = verotui("export", "Features", "--to", "pytest", "--out", "out")
    assert (refused.returncode, Path("out/pages.py").read_text()) == (2, "# mine too")
    assert Path("out/conftest.py").read_text() == "# mine"


def test_a_secret_that_vero_spells_out_stays_out_of_the_export(verotui, write):
    write(
        "one.vero",
        """PAGE Login { FIELD pin = CSS "#p" signIn WITH password { FILL pin WITH password } }
        FEATURE Bank { SCENARIO Enter {
            OPEN "/start?api_key=k7-moss-4411"
            # Type 90210417 into PIN
            FILL Login.pin WITH "90210417"
            #! VERIFY Login.pin ENTRY IS "90210417"
            FILL LABEL "Name" WITH "Ada"
            PERFORM Login.signIn WITH "tall-Pine-4"
        } }""",
    )
    write("verotui.toml", 'env = "a"\n[environments.a]\nbase_url = "http://a.test"\nvariables.ADMIN_PASS = "Otter55"')
    assert verotui("export", "one.vero", "--to", "outline", "--out", "out").returncode == 0
    done = verotui("export", "one.vero", "--to", "pytest", "--out", "out")
    assert "API_KEY, PASSWORD, PIN" in done.stdout + done.stderr
    exported = "".join(path.read_text() for path in Path("out").iterdir())
    assert '"Ada"' in exported and not re.search("k7-moss|90210417|tall-Pine|Otter55", exported)
    assert "90210417" in Path(".verotui/environments/a/secrets.env").read_text()
    write("rows.csv", "word,password\nОшибка,n1Badger7c\n".encode("utf-16"))
    refused = verotui("export", "one.vero", "--to", "pytest", "--out", "out", "--data", "rows.csv")
    assert 'its column "password"' in refused.stderr and not Path("out/data").exists()


def test_a_test_id_on_another_act_is_not_pressed(verotui, write, serve):
    pages = {"/": "<button data-testid=main>Save draft</button>"}
    url = serve(pages)
    write("steps.txt", "Click Save draft")
    assert verotui("run", "steps.txt", "--save", "scenarios", "--base-url", url).returncode == 0
    pages["/"] = pages["/"].replace("Save draft", "Publish")
    replayed = verotui("run", "scenarios", "--no-heal", "--timeout", "0.2", "--base-url", url)
    assert replayed.returncode == 1 and "Publish" in replayed.stdout
    verotui("export", "scenarios", "--to", "pytest", "--out", "out")
    assert '.and_(page.get_by_role("button", name="Save draft", exact=True))' in Path("out/pages.py").read_text()
