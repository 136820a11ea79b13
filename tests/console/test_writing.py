"""Typing, pasting, editing and running steps."""

from verotui.browser.launch import Launcher
from verotui.demo.samples import sample_files

SEARCH = "Type mug into Search products"


async def test_the_demo_runs_its_sample_on_enter_and_fills_every_pane(open_console):
    async with open_console(demo=True) as console:
        assert set(console.states) == {"queued"}
        await console.press("enter")
        assert set(console.states) == {"passed"}
        assert "Added Travel Mug" in console.pane("page")
        assert "FILL" in console.pane("vero")
        assert "Press Enter" in console.pane("log")
        assert "Passed" in console.pane("diagnosis")
        assert console.app.bench.script.steps[0].picture.read_bytes().startswith(b"\x89PNG")


async def test_a_step_of_ones_own_replaces_the_demos_sample(open_console):
    async with open_console(demo=True) as console:
        await console.run("Click Orders")
        assert console.steps == [("passed", "Click Orders")]


async def test_completion_offers_verbs_labels_and_earlier_steps(open_console):
    async with open_console() as console:
        for typed, completed in (("Cli", "Click "), ("Ord", "Click Orders")):
            await console.press(typed)
            await console.press("tab")
            assert console.prompt == completed
        await console.press("enter")
        await console.press("cl")
        await console.press("right")
        assert console.prompt == "click Orders"
        await console.press("escape", "Click Edit for Che")
        await console.press("tab")
        assert console.prompt == "Click Edit for Chen Wei"


async def test_pasted_steps_queue_pause_at_a_failure_and_go_on_after_a_skip(open_console):
    async with open_console((80, 24), timeout=0.5) as console:
        await console.paste("1. Click Orders\n\n# a note\n2. Click Teleport\n3. Click Products\n")
        await console.press("escape")
        assert console.states == ["passed", "failed", "queued"]
        assert "[Diagnosis]" in console.screen and "Nothing on the page fits" in console.screen
        await console.run(":skip")
        assert console.states == ["passed", "skipped", "passed"]
        assert "Teleport" not in console.pane("vero")


async def test_a_step_typed_during_a_pause_goes_ahead_of_the_queue(open_console):
    async with open_console(timeout=0.5) as console:
        await console.paste('Click Teleport\nVerify "Bob Martinez" is visible')
        await console.press("escape")
        await console.run("Click Orders")
        assert console.states == ["failed", "passed", "queued"]
        await console.press("ctrl+n")
        assert console.states == ["failed", "passed", "passed"]
        await console.press("ctrl+r")
        assert console.states == ["skipped", "passed", "passed"]


async def test_editing_inserting_moving_deleting_and_undoing(open_console):
    async with open_console() as console:
        await console.run(SEARCH, "Press Enter")
        await console.press("up", "up", "enter")
        assert console.prompt == SEARCH
        await console.press("ctrl+u", "Type lamp into Search products", "enter")
        assert console.states == ["stale", "stale"]
        await console.press("ctrl+r")
        assert "1 product found" in console.pane("page") and "PROVEN" in console.screen

        await console.run(":insert Hover over Orders")
        await console.press("shift+up")
        assert [text.split()[0] for _, text in console.steps] == ["Type", "Press", "Hover"]
        await console.press("f8")
        assert len(console.steps) == 2
        await console.press("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
        assert console.steps == [("stale", SEARCH), ("stale", "Press Enter")]
        await console.press("up", "up", "up", "f5")
        assert "2 products found" in console.pane("page")


async def test_escape_stops_a_waiting_step_and_holds_the_rest(open_console):
    async with open_console(timeout=20) as console:
        console.send("Click Teleport", "enter", "Click Orders", "enter")
        await console.until(lambda: console.states == ["running", "queued"])
        await console.press("escape")
        assert console.states == ["stale", "queued"]
        await console.run(":resume")
        assert console.page.url.endswith("/orders")


async def test_loading_a_file_and_mistaken_commands(open_console):
    async with open_console() as console:
        await console.run(":load nowhere.txt")
        assert "Cannot read nowhere.txt" in console.screen
        await console.run(":replya")
        assert "Try :replay" in console.screen
        await console.press("escape", f":load {sample_files()[2]}", "enter")
        assert set(console.states) == {"passed"}


async def test_a_missing_browser_is_a_diagnosis_and_the_steps_wait(open_console, monkeypatch):
    monkeypatch.setenv("VEROTUI_BROWSER_PATH", "no-such-browser")
    monkeypatch.setenv("VEROTUI_EMBEDDINGS", "off")
    async with open_console(browser=None, browser_path="no-such-browser") as console:
        await console.run("Click Orders")
        assert "no-such-browser" in console.pane("diagnosis")
        await console.run(":install")
        assert "did not succeed" in console.pane("diagnosis") and "workspace" in console.pane("log")
        assert console.states == ["queued"]


async def test_a_crashed_browser_is_restarted_with_an_offer_to_replay(open_console, settings):
    launcher = Launcher(settings)
    try:
        async with open_console(browser=launcher) as console:
            await console.run("Click Orders")
            await console.page.context.browser.close()
            await console.run('Verify "Bob Martinez" is visible')
            assert "The browser crashed" in console.screen
            await console.press("enter")
            assert console.states == ["passed", "passed"]
    finally:
        await launcher.close()
