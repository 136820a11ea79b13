"""Applying a fix, and the language model's commands."""

from verotui.llm.config import load_config

CLOSED = "<details><summary>More</summary><button onclick='document.title = 1'>Export data</button></details>"
DISPATCH = "<button onclick='document.title = 1'>Dispatch</button>"


async def thought(tester):
    await tester.until(lambda: not tester.app.desk.actions.consulting.thinking)
    await tester.settle()


async def test_a_fix_is_shown_as_a_diff_proved_and_recalled(open_console, serve):
    url = serve(CLOSED)
    async with open_console(base_url=url, timeout=0.3) as tester:
        await tester.run("Click Export data")
        await tester.press("escape")
        assert "is there, but hidden" in tester.pane("diagnosis")
        await tester.press("f4")
        assert '+ Click "More"' in tester.pane("ask") and tester.states == ["failed"]
        await tester.press("enter")
        await tester.until(lambda: tester.driver.log[-1].text == "The fix worked.")
        assert tester.steps == [("passed", 'Click "More"'), ("passed", "Click Export data")]
        assert tester.app.bench.script.is_proven
    async with open_console(base_url=url, timeout=0.3, size=(80, 24)) as tester:
        await tester.run("Click Export data")
        await tester.press("escape")
        assert 'Put before it: Click "More".' in " ".join(tester.pane("diagnosis").split())


async def test_a_rewording_waits_for_its_own_key(open_console, serve, model):
    model({"json": {"steps": [{"action": "click", "target": "Dispatch", "value": "", "row": ""}]}})
    async with open_console(base_url=serve(DISPATCH), timeout=0.3) as tester:
        await tester.run("Click Ship it")
        await tester.until(lambda: 'The model suggests: Click "Dispatch"' in tester.pane("ask"))
        assert await tester.page.title() == ""
        await tester.press(str(len(tester.driver.picker.rows)), "enter")
        assert tester.steps == [("passed", "Click Ship it")] and await tester.page.title() == "1"


async def test_the_model_adds_to_a_diagnosis(open_console, serve, model):
    model({"json": {"diagnosis": "Reworded.", "fixes": [], "prevention": ""}})
    async with open_console(base_url=serve(DISPATCH), timeout=0.3) as tester:
        await tester.run('Verify "Shipped" is visible', ":diagnose")
        await thought(tester)
        assert "Model: Reworded." in tester.pane("diagnosis")


async def test_a_control_of_unknown_kind_asks_for_its_part_and_remembers_it(open_console, serve, model):
    model({"json": {"candidate": 2}})
    row = "<div><p>{}</p><p style='cursor: pointer' onclick='log.append(event.target.lang)'>{}</p></div>"
    mood = row.format("Mood", "<b lang=a>:-(</b> <b lang=b>:-|</b> <b lang=c>:-)</b>")
    url = serve(mood + row.format("Level", "<b lang=d>o</b> <b lang=e>o</b>") + "<p id=log>:</p>")
    async with open_console(base_url=url, timeout=0.3) as tester:
        await tester.run("Set Mood to happy")
        assert tester.states == ["asking"]
        await tester.press("3", "enter")
        await tester.run("Set Mood to happy", "Set Level to high")
        await tester.press("escape")
        assert "part 2 of 2" in tester.pane("ask")
        await tester.press("f4", "enter")
        assert tester.states == ["passed"] * 3 and await tester.page.text_content("#log") == ":cce"


async def test_a_goal_adds_steps_and_can_be_stopped(open_console, serve, model):
    step = {"action": "click", "target": "More", "value": "", "row": ""}
    plans = [
        {"json": {"status": "continue", "steps": [one]}} for one in (step | {"action": "verify", "value": "No"}, step)
    ]
    server = model(*plans, {"text": "{" * 20, "then": "stall"})
    async with open_console(base_url=serve(CLOSED), timeout=0.3) as tester:
        await tester.run(":goal Export the data")
        await tester.until(lambda: len(server.requests) == 3)
        await tester.settle()
        assert tester.steps == [("skipped", 'Verify "No" is visible'), ("passed", 'Click "More"')]
        assert "PLANNING" in tester.screen
        await tester.press("escape")
        await tester.until(server.was_hung_up_on.is_set)
        assert "PLANNING" not in tester.screen


async def test_a_draft_and_the_history_hold_no_password_or_key(open_console, serve, model, settings, monkeypatch):
    password, key = "canary-Pa55-word", "sk-canary-0123456789abcdef"
    monkeypatch.setenv("VEROTUI_LLM_KEY", key)
    step = {"action": "type", "target": "Password", "value": "{{PASSWORD}}", "row": ""}
    model({"json": {"status": "continue", "steps": [step]}}, {"status": 400, "body": {"error": f"{key} {password}"}})
    async with open_console(base_url=serve("<label>Password <input type=password></label>")) as tester:
        await tester.run(f":goal Log in with the password {password}")
        await thought(tester)
        assert tester.states == ["passed"] and "canary" not in tester.screen
    written = {path: path.read_bytes() for path in settings.workspace.rglob("*") if path.is_file()}
    assert any("draft" in str(path.relative_to(settings.workspace)) for path in written)
    assert {path.name for path, data in written.items() if b"canary" in data} == {"secrets.env"}


async def test_the_settings_screen(open_console, service, model):
    server, key = service("ready"), "sk-canary-0123456789abcdef"
    async with open_console(size=(80, 24)) as tester:
        await tester.run(":settings")
        await tester.press("enter")
        assert "gpt-4o" in tester.screen and load_config().primary.provider == "openai"
        await tester.press("custom", "enter")
        assert "gpt-4o" not in tester.screen and "Not saved yet" in tester.screen
        await tester.press("down", "big", "enter", "down", server.endpoint.base_url, "enter", "down", key)
        assert "canary" not in tester.screen
        await tester.press("enter", "down", "enter")
        await tester.until(lambda: "answered" in tester.screen)
        assert "••••cdef" in tester.screen and server.requests[0].headers["authorization"] == f"Bearer {key}"
    assert load_config().primary == server.endpoint


async def test_a_changed_value_has_a_ready_fix(open_console, serve):
    async with open_console(base_url=serve("<p>Total: <b>$110.00</b></p>"), timeout=0.3) as tester:
        await tester.run("Verify the total is $100.00")
        await tester.press("f4", "enter")
        await tester.until(lambda: tester.driver.log[-1].text == "The fix worked.")
        assert tester.steps == [("passed", 'Verify the total is "$110.00"')]
