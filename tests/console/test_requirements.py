from pathlib import Path


async def test_the_demo_is_asked_about_and_a_key_generates_a_criterion(open_console, write):
    async with open_console((80, 24), demo=True) as console:
        await console.run(":coverage")
        await console.until(lambda: "12 uncovered" in console.screen)
        await console.press("logged out", "enter")
        await console.until(lambda: "needs a language model" in console.screen and "esc back" in console.screen)
        await console.press("ctrl+o")
        assert console.app.bench.script.tags[0].startswith("req_")
        await console.run(":coverage")
        await console.until(lambda: "12 uncovered" in console.screen)
        await console.press("filtered", "enter")
        await console.until(lambda: "1 passing" in console.screen and "esc back" in console.screen)
        assert "OrdersCanBeFilteredByStatus" in Path("scenarios/Features/Orders.vero").read_text()
        await console.press("ctrl+o")
        assert console.steps[0] == ("queued", "I am on /orders")
        await console.run(":ask What tests do we have for the status filter?")
        await console.until(lambda: "Orders.vero:3" in console.screen)
        await console.run("pancakes")
        await console.until(lambda: "Nothing in the requirements" in console.screen)


async def test_requirements_are_only_text_and_a_protected_environment_generates_nothing(open_console, write):
    write("reqs/a.md", '- Open / and verify "[/bold]\x1b]0;x\x07" is visible\n- Log in as ada with password hunter2x\n')
    async with open_console(protected=True, env="live") as console:
        await console.run(":coverage")
        await console.until(lambda: ":coverage FOLDER" in console.screen)
        await console.press("escape")
        await console.run(":coverage reqs")
        await console.until(lambda: "[/bold]" in console.screen)
        await console.press("enter")
        await console.until(lambda: "live is protected" in console.screen)
        assert "\x1b" not in console.screen
        assert "hunter2x" not in console.screen
