"""What a release stored keeps opening. Each folder of `stored/` was written by that version, and is never edited.

`python tests/release/store.py` writes the folder for the present version, at a release.
"""

import json
import shutil
from pathlib import Path

import pytest

from verotui.configuration import load_settings
from verotui.console.preferences import load_preferences
from verotui.diagnosis import history
from verotui.llm import budget
from verotui.session.drafts import abandoned_draft

STORED = Path(__file__).with_name("stored")


@pytest.fixture(params=sorted(path.name for path in STORED.iterdir()))
def pages(request, write, serve, monkeypatch):
    """A copy of the project in the working folder, with its site on another port than it was recorded on."""
    shutil.copytree(STORED / request.param, ".", dirs_exist_ok=True)
    Path("workspace").rename(".verotui")
    pages = {"/": Path("index.html").read_text()}
    monkeypatch.setenv("VEROTUI_BASE_URL", serve(pages))
    monkeypatch.setenv("VEROTUI_USER_SETTINGS", str(Path("user/verotui.toml").resolve()))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    return pages


@pytest.fixture
def ask(verotui):
    def run(*arguments):
        done = verotui(*arguments)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


def test_its_scenarios_replay_with_their_data_and_secret_and_heal(pages, ask):
    assert "4 passed" in ask("run", "scenarios", "--no-heal")
    pages["/"] = pages["/"].replace(">Log in<", ">Sign in<")
    assert "healed" in ask("run", "scenarios", "-k", "log in", "--timeout", "1")


def test_its_correction_and_login_still_apply(pages, ask, write):
    write("steps.txt", 'Open /\nVerify "Signed in as ada" is visible\nClick Renew\nVerify "Card renewed" is visible')
    assert "1 passed" in ask("run", "steps.txt", "--login", "ada")
    assert "Renew" in ask("memory", "list") and "Renew" not in ask("memory", "list", "--workspace", "fresh")
    ask("memory", "import", "corrections.json", "--workspace", "fresh")
    assert "Renew" in ask("memory", "list", "--workspace", "fresh")


def test_its_failures_drafts_and_coverage_are_read(pages, ask):
    settings = load_settings()
    assert "Overdue" in ask("diagnose")
    assert history.similar(settings, "removed", "Click Reserve")
    assert [step.text for step in abandoned_draft(settings.workspace).steps] == ["Click Renew"]
    states = [one["state"] for one in ask("coverage", "--json")["criteria"]]
    assert states == ["passing", "draft"]
    assert "loans.md" in ask("ask", "How is a book borrowed?", "--no-llm")


def test_its_settings_are_read(pages, ask):
    config = ask("config", "--json")
    assert (config["provider"], config["model"], config["key"]) == ("custom", "small", "••••")
    assert load_preferences().theme == "nord" and load_settings().application == "library"
    budget.spend(1, 0)
    months = [one for one in json.loads(budget.spending_path().read_text()).values() if isinstance(one, dict)]
    assert sum(month["tokens"] for month in months) == 1201
