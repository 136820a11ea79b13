"""Review, save, reopen, drafts, and where a password may go."""

import sqlite3

from verotui.session.drafts import abandoned_draft
from verotui.session.recorder import Recorder

CANARY = "canary-7Qx-secret"


def feature_text(settings):
    return (settings.scenarios / "Features" / "Recorded.vero").read_text()


async def test_save_reopen_extend_and_save_again(open_console, settings):
    async with open_console() as console:
        await console.run("Click Orders")
        await console.press("ctrl+s")
        await console.press("See the orders", "enter")
        assert "checks nothing" in console.screen and "save anyway" in console.screen
        assert not settings.scenarios.exists()
        await console.press("ctrl+r")
        assert "Proven" in console.screen
        await console.press("enter", "enter")
        assert "SCENARIO SeeTheOrders" in feature_text(settings)
    assert abandoned_draft(settings.workspace) is None

    async with open_console() as console:
        await console.press("ctrl+o")
        assert "See the orders" in console.screen and "✓ passed" in console.screen
        await console.press("enter")
        await console.run('Verify "Bob Martinez" is visible')
        assert set(console.states) == {"passed"}
        await console.press("ctrl+s")
        assert "Changed" in console.screen and '# Verify "Bob Martinez"' in console.screen
        await console.press("enter")
    text = feature_text(settings)
    assert (text.count("SCENARIO"), text.count("OPEN"), text.count("# Click Orders")) == (1, 1, 1)
    assert "Bob Martinez" in text


async def test_saving_over_another_scenario_asks_first(open_console, settings):
    async with open_console() as console:
        for words in ("Blue Mug", "Desk Lamp"):
            await console.run(":new", f'Verify "{words}" is visible', ":save Same name")
            await console.press("enter")
        assert "replaces a saved scenario" in console.screen
        assert "Blue Mug" in feature_text(settings)
        await console.press("enter")
        assert "Blue Mug" not in feature_text(settings)


async def test_a_draft_is_offered_at_the_next_start_but_not_to_a_second_console(open_console, settings):
    async with open_console() as console:
        console.app.bench.script.tags = ("smoke",)
        await console.run("Click Orders")
        await console.until(lambda: list((settings.workspace / "drafts").glob("*.json")))
        assert abandoned_draft(settings.workspace) is None
    async with open_console() as console:
        assert "draft from last time" in console.screen
        await console.press("enter")
        await console.press("ctrl+n")
        assert console.steps == [("passed", "Click Orders")] and console.app.bench.script.tags == ("smoke",)
        await console.press("ctrl+q")
        assert "Unsaved steps" in console.screen
        console.send("d")
        await console.until(lambda: console.app.return_code is not None)
    assert abandoned_draft(settings.workspace) is None


async def test_a_step_typed_on_a_restored_draft_goes_at_its_end(open_console):
    async with open_console() as console:
        await console.run("Click Account", ":skip", "Click Orders")
    async with open_console() as console:
        await console.press("enter")
        await console.run("Click Delete for Bob")
        assert console.steps == [
            ("skipped", "Click Account"),
            ("passed", "Click Orders"),
            ("passed", "Click Delete for Bob"),
        ]


async def test_changing_a_saved_dialog_or_its_answer_changes_what_runs(open_console, settings, serve):
    site = {"/": "<button onclick=\"this.after(confirm('Sure?') ? 'Wiped' : 'Kept')\">Wipe</button>"}
    async with open_console(base_url=serve(site), timeout=0.5) as console:
        await console.run("Open /", "Click Wipe", 'Verify the dialog says "Sure?"', "Accept the dialog")
        await console.press("ctrl+s", "Wipe", "enter", "enter")
        await console.press("ctrl+o", "enter", "enter")
        assert console.states == ["passed"] * 4 and console.app.bench.script.opened

        await console.press("f8")
        assert "ACCEPT DIALOG" not in console.pane("vero")
        await console.press("ctrl+z")
        assert "ACCEPT DIALOG" in console.pane("vero")

        bench = console.app.bench
        bench.edit(bench.script.steps[1], "Click the Wipe button")
        await console.press("ctrl+r")
        assert "Wiped" in await console.page.inner_text("body")
        await console.press("ctrl+z")

        bench.edit(bench.script.steps[3], "Dismiss the dialog")
        await console.press("ctrl+r")
        assert console.states == ["passed"] * 4
        assert "Kept" in await console.page.inner_text("body")
        await console.press("ctrl+s", "enter", "enter")
    saved = next((settings.scenarios / "Features").glob("*.vero")).read_text()
    assert "DISMISS DIALOG" in saved and "ACCEPT" not in saved


async def test_a_typed_password_is_kept_in_the_secrets_file_alone(open_console, settings, tmp_path):
    async with open_console(timeout=0.5) as console:
        screens = []
        await console.paste(f"Type {CANARY} into Password\nOpen /login\nType {CANARY} into Password")
        screens.append(console.screen)
        await console.press("escape")
        assert console.states == ["failed", "queued", "queued"]
        await console.until(lambda: list((settings.workspace / "drafts").glob("*.json")))
        screens += [console.screen, *(path.read_text() for path in (settings.workspace / "drafts").glob("*.json"))]
        for keys in (["ctrl+n"], ["Type c", "tab"], ["escape", "enter"], ["escape", "ctrl+r"], ["ctrl+s"]):
            await console.press(*keys)
            screens.append(console.screen)
        await console.press("Log in", "enter", "enter")
        assert await console.page.input_value("#password") == CANARY
        await console.run("Click Orders")
    assert not [screen for screen in screens if CANARY in screen]
    holding = [path.name for path in tmp_path.rglob("*") if path.is_file() and CANARY.encode() in path.read_bytes()]
    assert holding == ["secrets.env"]
    database = sqlite3.connect(settings.workspace / "memory.db")
    assert ("Type {{PASSWORD}} into Password",) in database.execute("select text from steps").fetchall()
    database.close()


async def test_a_password_that_a_draft_could_not_keep_is_never_typed_as_bullets(open_console):
    async with open_console(timeout=0.5) as console:
        await console.paste(f"Open /login\nClick Teleport\nType {CANARY} into Password")
    async with open_console() as console:
        await console.press("enter")
        await console.press("up", "down", "f8", "ctrl+n")
        assert console.states == ["passed", "failed"]
        assert "password was not kept" in console.pane("diagnosis")


async def test_a_saved_step_whose_element_has_gone_is_matched_afresh_and_saved_again(open_console, settings, serve):
    site = {"/": "<button data-testid=old onclick=\"this.after('Sent')\">Send</button>"}
    async with open_console(base_url=serve(site), timeout=0.5, heal=False) as console:
        await console.run("Click Send", 'Verify "Sent" is visible')
        await console.press("ctrl+s", "Send it", "enter")
        site["/"] = site["/"].replace("old", "new")
        await console.press("ctrl+o", "enter", "enter")
        assert console.states == ["passed", "failed", "queued"]
        await console.press("ctrl+f", "enter")
        await console.press("ctrl+n")
        assert set(console.states) == {"passed"}
        await console.press("ctrl+s", "enter")
    assert '"new"' in next((settings.scenarios / "Pages").glob("*.vero")).read_text()


async def test_a_scenario_with_a_data_file_runs_on_its_first_row(open_console, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("PRODUCT", "Blue Mug")
    async with open_console() as console:
        await console.run("Type {{PRODUCT}} into Search products")
        (tmp_path / "rows.csv").write_text("Product\nDesk Lamp\nNotebook\n")
        recordings = console.app.bench.script.recordings()
        Recorder(settings).plan(recordings, title="Search", feature="Shop", data=tmp_path / "rows.csv").commit()
        await console.press("ctrl+o", "enter", "d", "enter")
        assert await console.page.get_by_label("Search products").input_value() == "Desk Lamp"
