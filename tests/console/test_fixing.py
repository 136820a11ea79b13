"""Correcting an element, with the real keys."""

import pytest

from verotui.memory.store import Memory
from verotui.session.remembering import RememberingGuide
from verotui.session.session import Session

# "Details" is an exact and unique match, so the step acts, and navigates, without asking.
SITE = {
    "/": '<h1>Parcel</h1><p><a href="/wrong">Details</a></p><p><a href="/right">Tracking details</a></p>',
    "/wrong": "<h1>Wrong page</h1>",
    "/right": "<h1>Right page</h1>",
}


async def test_a_close_call_asks_and_a_row_is_then_named_in_the_step(open_console):
    async with open_console() as console:
        await console.run("Open /orders", "Click Delete")
        assert "CHOOSE ONE" in console.screen
        assert any("Bob Martinez" in row and "[2]Delete" in row for row in console.pane("page").splitlines())

        await console.press("enter")
        assert "Nothing is chosen yet" in console.screen
        await console.press("2")
        assert console.states[-1] == "asking"

        await console.press("enter")
        assert "Order #1041 deleted" in console.pane("page")
        assert console.states == ["passed", "passed"]
        assert "1041" in console.steps[-1][1] or "Bob" in console.steps[-1][1]

        await console.run("Click Delete")
        assert console.states[-1] == "asking"
        await console.press("escape")
        assert console.states[-1] == "failed"
        assert await console.page.locator("tbody tr").count() == 5


@pytest.mark.parametrize("way", [["enter"], ["k", "ctrl+r"]])
async def test_a_row_that_was_chosen_can_be_changed_for_another(open_console, way):
    async with open_console() as console:
        await console.run("Click Orders", "Click Delete", "1")
        await console.press("ctrl+f", "bob", "enter", *way)
        assert console.steps[-1] == ("passed", 'Click Delete in the row for "#1041"')
        assert "Alice Johnson" in console.pane("page") and "Order #1041 deleted" in console.pane("page")
        assert "1040" not in console.pane("vero")


async def test_a_burst_of_keys_filters_before_it_confirms(open_console):
    async with open_console((80, 24)) as console:
        await console.run("Open /orders", "Click Delete")
        await console.press("escape")
        await console.press("ctrl+f", "in the row for Dana", "enter")
        assert "Order #1043 deleted" in console.screen


async def test_a_fix_in_english_is_remembered_after_a_restart_and_without_the_console(open_console, settings, launcher):
    async with open_console() as console:
        await console.run("Open /orders/1040", "Click Save")
        await console.press("the blue one")
        assert "Details" in console.pane("ask").splitlines()[0]
        await console.press("enter")
        assert console.states == ["passed", "passed"]
        await console.run("Open /orders/1042", "Click Save")
        assert console.states[-1] == "passed"

    with Memory(settings.workspace) as memory:
        async with Session(settings, launcher=launcher, guide=RememberingGuide(memory)) as session:
            await session.run_step("Open /orders/1045")
            result = await session.run_step("Click Save")
    assert result.success
    assert "Details" in result.choices[0].chosen.summary


async def test_a_wrong_click_that_navigated_is_fixed_by_a_replay(open_console, serve):
    async with open_console(base_url=serve(SITE)) as console:
        await console.run("Click Details")
        assert "Wrong page" in console.pane("page")
        await console.press("ctrl+f", "2", "enter")
        assert "Nothing here undoes" in console.screen
        await console.press("enter")
        assert "Right page" in console.pane("page")
        assert "Tracking details" in console.pane("vero")
        assert console.steps == [("passed", "Click Details")]


async def test_going_back_runs_the_fix_there(open_console, serve):
    async with open_console(base_url=serve(SITE)) as console:
        await console.run("Click Details")
        await console.press("ctrl+f", "tracking", "enter", "b")
        assert console.page.url.endswith("/right")


async def test_going_back_to_a_page_without_the_element_does_nothing(open_console, serve):
    site = dict(SITE)
    site["/"] += "<script>if (sessionStorage.seen) document.links[1].remove(); sessionStorage.seen = 1</script>"
    async with open_console(base_url=serve(site), timeout=0.5) as console:
        await console.run("Click Details")
        await console.press("ctrl+f", "2", "enter", "b")
        assert console.states == ["failed"]
        assert not console.page.url.endswith("/wrong")


async def test_recording_a_fix_changes_the_vero_in_place_and_undo_takes_it_all_back(open_console, serve):
    async with open_console(base_url=serve(SITE)) as console:
        await console.run("Click Details", 'Verify "page" is visible')
        await console.press("up", "up", "ctrl+f", "2", "enter", "k")
        assert console.states == ["stale", "stale"]
        assert "Tracking details" in console.pane("vero")
        assert console.page.url.endswith("/wrong")

        await console.press("ctrl+z")
        assert "Tracking details" not in console.pane("vero")
        await console.run("Open /", "Click Details")
        assert console.page.url.endswith("/wrong")


async def test_leaving_the_picker_changes_nothing_and_gives_back_the_typing(open_console, serve):
    async with open_console(base_url=serve(SITE)) as console:
        await console.run("Click Details")
        vero = console.pane("vero")
        await console.press("half a st", "ctrl+f", "2", "escape")
        assert (console.prompt, console.states, console.pane("vero")) == ("half a st", ["passed"], vero)


async def test_a_step_being_typed_when_the_picker_opens_is_queued_and_chooses_nothing(open_console):
    async with open_console() as console:
        await console.run("Open /orders")
        await console.press("Click Delete", "enter", "Hover over ")
        await console.press("Orders", "enter")
        assert console.steps[1:] == [("asking", "Click Delete"), ("queued", "Hover over Orders")]
        await console.press("1", "enter")
        assert set(console.states) == {"passed"}


async def test_a_long_scenario_keeps_only_its_latest_pages_and_still_shows_its_vero(open_console, serve, monkeypatch):
    monkeypatch.setattr("verotui.session.script.PAGES_KEPT", 1)
    async with open_console(base_url=serve(SITE)) as console:
        await console.run("Click Details", 'Verify "Wrong page" is visible')
        assert 'Verify "Wrong page"' in console.pane("vero")
        first, last = console.app.bench.script.steps
        assert last.after and not (first.before or first.after or first.recording.choices)
        await console.press("up", "up", "ctrl+f")
        assert "ran long ago" in console.screen
        await console.press("enter")
        await console.press("up", "up", "ctrl+f")
        assert "Tracking details" in console.pane("ask")


async def test_the_picker_never_shows_rows_made_before_it_had_a_width(open_console, serve, monkeypatch):
    async with open_console(base_url=serve(SITE)) as console:
        await console.run("Click Details")
        pane, shown = console.app.bench_screen.panes["ask"], []
        show = pane.show
        monkeypatch.setattr(pane, "show", lambda *parts: (show(*parts), shown.append(pane.text)))
        await console.press("ctrl+f")
        assert shown[-1] and all("Tracking details" in text for text in shown if text)
