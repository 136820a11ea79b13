"""Uses this version as a tester would, and keeps all that it stored in `stored/VERSION`, for `test_stored.py`."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from verotui import __version__
from verotui.configuration import load_settings
from verotui.console.preferences import remember
from verotui.diagnosis import history
from verotui.llm import budget
from verotui.session.drafts import DraftKeeper
from verotui.session.script import Script
from verotui.session.workbench import Workbench

KEPT = Path(__file__).resolve().with_name("stored") / __version__
FILES = {
    "index.html": """<!doctype html><title>Library</title><p id=said></p>
<label>Reader <input id=reader></label> <label>Password <input id=word type=password></label>
<button onclick="if (word.value == 'sample-word') document.cookie = 'reader=' + reader.value; greet()">Log in</button>
<table><tr><td>Atlas<td><button onclick="say('Atlas is yours')">Borrow</button>
<tr><td>Almanac<td><button onclick="say('Almanac is yours')">Borrow</button></table>
<h2>Loan</h2><button onclick="say('Loan renewed')">Renew</button>
<h2>Card</h2><button onclick="say('Card renewed')">Renew</button>
<script>const say = text => said.textContent = text;
const greet = () => say(document.cookie && 'Signed in as ' + document.cookie.split('=')[1]); greet()</script>
""",
    "verotui.toml": 'application = "library"\nrequirements = "requirements"\n',
    "requirements/loans.md": """# Loans

Scenario: A book is borrowed
When I click Borrow in the row for Atlas
Then I see "Atlas is yours"

Scenario: A book is given back
When I click Give back
Then I see "Thank you"
""",
    "log in.txt": 'Type ada into Reader\nType sample-word into Password\nClick Log in\nVerify "as ada" is shown',
    "borrow.txt": 'Click Borrow in the row for {{BOOK}}\nVerify "{{BOOK}} is yours" is shown',
    "books.csv": "Book\nAtlas\nAlmanac\n",
    "fines.txt": 'Verify "Overdue" is shown',
}


def verotui(*arguments, status=0, stdin=""):
    done = subprocess.run([sys.executable, "-m", "verotui", *arguments], input=stdin, text=True)
    assert done.returncode == status, arguments


async def use_console():
    bench = Workbench(load_settings())

    async def until(condition):
        while not condition():
            await asyncio.sleep(0.05)

    bench.driver.start()
    bench.add(["Type ada into Reader", "Type {{PASSWORD}} into Password", "Click Log in", "Click Renew"])
    await until(lambda: bench.driver.picker)
    picker = bench.driver.picker
    picker.answer.set_result(picker.choice.candidates[1].element)
    await until(lambda: bench.driver.is_idle)
    bench.driver.save_login("ada")
    await until(lambda: bench.driver.is_idle)
    await bench.driver.close()

    unsaved, drafts = Script(), DraftKeeper(bench.settings.workspace, print)
    unsaved.insert(0, ["Click Renew"])
    drafts.keep(unsaved)
    drafts.close()
    history.keep(bench.settings, history.PastFailure("removed", "Click Reserve", "Changed to: Click Borrow.", True))


def use():
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    site = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=Path.cwd()))
    threading.Thread(target=site.serve_forever, daemon=True).start()
    os.environ["VEROTUI_BASE_URL"] = f"http://127.0.0.1:{site.server_port}"
    os.environ["VEROTUI_USER_SETTINGS"] = "user/verotui.toml"
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
    verotui("run", "log in.txt", "--save", "scenarios")
    verotui("generate", "--timeout", "1", status=1)
    verotui("run", "borrow.txt", "--data", "books.csv", "--save", "scenarios")
    verotui("run", "scenarios")
    verotui("run", "fines.txt", "--timeout", "1", status=1)
    asyncio.run(use_console())
    verotui("memory", "export", "corrections.json")
    verotui("index", "requirements")
    model = ("--provider", "custom", "--model", "small", "--base-url", "http://127.0.0.1:9/v1")
    verotui("config", *model, "--key", stdin="sample-key-0123\n")
    remember("theme", "nord")
    budget.spend(1200, 0.01)


if __name__ == "__main__":
    if KEPT.exists():
        sys.exit(f"{KEPT} is released, and stays as it is. Raise the version first.")
    with tempfile.TemporaryDirectory(prefix="library-") as folder:
        os.chdir(folder)
        use()
        Path("log in.txt").unlink()
        # Git would leave out both the workspace and a failure's file.
        Path(".verotui").rename("workspace")
        shutil.copytree(".", KEPT, ignore=shutil.ignore_patterns(".gitignore", "*.lock", "captures", "runs"))
