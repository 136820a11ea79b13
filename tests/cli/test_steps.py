"""English through `verotui run`, from standard input and from files."""

import json
import subprocess
import sys
from pathlib import Path

CANARY = "canary-7Hq2x"
LOGIN = """<title>Log in</title>
<label>Password <input type="password"></label><label>Door code <input type="password"></label>
<label>Safe code <input type="password" disabled></label>
<button onclick="document.title =
  document.querySelector('input').value == atob('Y2FuYXJ5LTdIcTJ4') ? 'In' : 'Out'">Enter</button>"""


def test_each_line_of_standard_input_is_answered_before_the_next(write, serve, monkeypatch):
    monkeypatch.setenv("VEROTUI_EMBEDDINGS", "off")
    url = serve("<button>Save</button><button>Edit</button><button>Edit</button>")
    command = [sys.executable, "-m", "verotui", "run", "-", "--json", "--keep-going", "--no-learn", "--timeout=1"]
    with subprocess.Popen(
        [*command, "--base-url", url], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:

        def answer(line):
            print(line, file=run.stdin, flush=True)
            return next(event for event in map(json.loads, run.stdout) if event["type"] == "step_complete")["data"]

        assert answer("Open /")["success"]
        assert answer("Click Edit")["error"]["kind"] == "ambiguous"
        error = answer("Frobnicate the widget")["error"]
        assert (error["kind"], bool(error["message"]), bool(error["advice"])) == ("not_understood", True, True)
        saved = answer("Click Save")
        assert (saved["step_index"], saved["selector_used"]) == (3, 'ROLE "button" NAME "Save"')
        run.stdin.close()
        assert run.wait(30) == 1
    assert not Path(".verotui/memory.db").exists()


def test_typed_steps_never_replace_earlier_ones(verotui, serve):
    url = serve("<title>A</title>")
    for _ in range(2):
        assert verotui("run", "-", "--save", "scenarios", stdin=f"Open {url}\n").returncode == 0
    assert Path("scenarios/Features/Recorded.vero").read_text().count("SCENARIO") == 2


def test_a_literal_password_is_kept_nowhere_but_in_the_secrets_file(write, verotui, serve):
    write("steps/good.txt", f"Open /\nType {CANARY} into Password\nClick Enter\nVerify the title is In")
    failing = [
        "Open /",
        f"Type {CANARY}-field into Door code",
        f"Type {CANARY}-disabled into Safe code",
        f'Type "{CANARY}-absent" into the Master password field',
        f"Frobnicate the password {CANARY}-unread",
        f'Verify the Password field has the value "{CANARY}-wrong"',
        'Verify the Door code field has the value "1234"',
    ]
    write("steps/bad.txt", "\n".join(failing))
    flags = ["--base-url", serve(LOGIN), "--timeout", 1, "--keep-going", "--junit", "r.xml", "--html", "r.html"]

    recorded = verotui("run", "steps", "--save", "scenarios", "--json", *flags)
    checked = verotui("check", "steps")
    replayed = verotui("run", "scenarios", *flags[:2])

    assert (recorded.returncode, checked.returncode, replayed.returncode) == (1, 2, 0)
    for done in (recorded, checked, replayed):
        assert CANARY not in done.stdout + done.stderr
    written = [path for path in Path().rglob("*") if path.is_file() and path.parts[0] != "steps"]
    assert Path(".verotui/memory.db") in written
    assert [path.name for path in written if CANARY.encode() in path.read_bytes()] == ["secrets.env"]


def test_steps_that_open_no_page_begin_at_the_base_url(verotui, write, serve):
    url = serve("<button onclick='this.textContent = `Rung`'>Ring</button>")
    write("bell.txt", 'Click Ring\nVerify "Rung" is visible')
    assert verotui("run", "bell.txt", "--save", "scenarios", "--base-url", url).returncode == 0
    saved = next(Path("scenarios/Features").iterdir()).read_text()
    assert saved.count("OPEN") == 1 and url not in saved
    assert verotui("run", "scenarios", "--base-url", url).returncode == 0
    write("bell.txt", "Go to /?late\nClick Ring")
    assert verotui("run", "bell.txt", "--save", "scenarios", "--base-url", url).returncode == 0
    assert next(Path("scenarios/Features").iterdir()).read_text().count("OPEN") == 1


def test_so_do_steps_that_begin_with_one_of_the_projects_actions(verotui, write, serve):
    write("scenarios/Pages/Home.vero", 'PAGE Home { FIELD go = ROLE "button" NAME "Go"\n setOff { CLICK go } }')
    url = serve("<button onclick=\"this.outerHTML='Gone'\">Go</button>")
    done = verotui("run", write("steps.txt", 'Set off\nVerify "Gone" is visible'), "--base-url", url, "--timeout", "2")
    assert done.returncode == 0, done.stdout
