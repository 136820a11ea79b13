"""What a tester does in the browser's window becomes steps. Playwright's input stands for their hands."""

from verotui.session.by_hand import HandRecorder

PASSWORD = "canary-Pa55-word"
FORM = """<h1>Sign up</h1><form action=/done><p><label>Name <input name=who></label>
<p><label>Password <input type=password></label>
<p><label>Plan <select name=plan><option>Free<option>Team</select></label>
<p><label><input type=checkbox name=news>Newsletter</label><p><button>Join</button></form>"""


async def test_gestures_become_steps_that_replay(open_console, serve):
    async with open_console(base_url=serve({"/": FORM, "/done": "<h1>Welcome</h1>"})) as tester:
        await HandRecorder(tester.driver).start()
        page = tester.page
        await page.get_by_role("heading").click()
        for label, text in (("Name", "Ann Lee"), ("Password", PASSWORD)):
            await page.get_by_label(label).click()
            await page.keyboard.type(text)
        await page.get_by_label("Plan").press("ArrowDown")
        await page.get_by_text("Newsletter").click()
        await page.get_by_role("button").click()
        await tester.until(lambda: len(tester.steps) == 5)
        assert [text for _, text in tester.steps] == [
            'Type "Ann Lee" into Name',
            'Type "{{PASSWORD}}" into Password',
            'Select "Team" from Plan',
            "Tick Newsletter",
            "Click Join",
        ]
        await tester.settle()
        await tester.press("ctrl+r")
        assert tester.states == ["passed"] * 5 and PASSWORD not in tester.screen
        assert tester.page.url.endswith("/done?who=Ann+Lee&plan=Team&news=on")
