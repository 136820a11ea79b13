"""From an imported sheet, through the questions that it leaves, to saved scenarios."""

from verotui.demo.server import PASSWORD

SHEET = """ID,Title,Preconditions,Steps,Expected
C1,Orders,Logged in as ada,Click Wibble,\"""Bob Martinez"" is shown"
C2,Same,Logged in as ada,Click Wibble,\"""Log out"" is shown"
C3,Paper,,Frobnicate the printed invoice,
"""


async def test_one_answer_settles_every_case_with_that_step(open_console, verotui, write, shop):
    write("cases.csv", SHEET)
    address = ("--base-url", shop.url)
    assert "To answer 2 questions for 3 cases" in verotui("import", "cases.csv", *address).stdout
    async with open_console((80, 24)) as tester:
        await tester.run(
            "Open /login", "Type ada into Username", f"Type {PASSWORD} into Password", "Click the Log in button"
        )
        await tester.run(":save-login ada", ":new")
        await tester.press("d")
        await tester.run(":triage cases.csv")
        for question, words, answer in (
            ("Logged in", "", "saved login ada"),
            ("Wibble", "orders", "Click"),
            ("Frob", "", "manual"),
        ):
            await tester.until(
                lambda question=question: (picker := tester.driver.picker) and question in picker.stuck.part.text
            )
            await tester.press(words)
            await tester.choose(answer)
        await tester.until(
            lambda: "No question is left: 2 saved, 1 saved, with a manual step" in tester.driver.log[-1].text
        )
    assert "2 passed, 1 incomplete" in verotui("run", *address).stdout
    write("cases.csv", SHEET.replace("Bob Martinez", "Chen Wei"))
    assert "[1/1] C1 Orders: saved" in verotui("import", "cases.csv", *address).stdout


async def test_last_steps_become_the_features_after_each(open_console, settings):
    async with open_console() as tester:
        await tester.run("Click Orders", "Click Cart", ":after-each 2 Shop")
        assert tester.steps == [("passed", "Click Orders")]
    assert "AFTER EACH {\n        # Click Cart" in next(settings.scenarios.rglob("Shop.vero")).read_text()
