"""Shared steps, data, logins and environments, as a tester uses them on the demo shop."""

import json
import stat
from dataclasses import asdict

from verotui.configuration import load_settings
from verotui.demo.server import PASSWORD, Shop

LOGIN = ("Open /login", "Type ada into Username", f"Type {PASSWORD} into Password", "Click the Log in button")
WELCOME = 'Verify "Welcome back, Ada" is visible'


async def save(tester, name):
    await tester.run(f":save {name}")
    await tester.press("enter")
    if "save anyway" in tester.screen:
        await tester.press("enter")
    assert not tester.app.bench.script.is_unsaved, tester.screen


def vero(settings, name):
    return next(settings.scenarios.rglob(f"{name}.vero")).read_text()


async def test_common_steps_are_offered_shared_and_called_with_other_values(open_console, settings, verotui, shop):
    async with open_console() as tester:
        await tester.paste("\n".join([*LOGIN, WELCOME]))
        await save(tester, "First")
        await tester.run(":new")
        await tester.paste("\n".join([*LOGIN, "Click Add to cart for Travel Mug"]))
        assert '"First" begins with the same 4 steps' in tester.screen
        assert tester.prompt == "" and not tester.app.desk.question
        await tester.run(f":share 1-4 Log in as ada with {PASSWORD}")
        assert "The name holds a secret" in tester.screen
        await tester.run(":share 1-4 Log in as ada")
        assert tester.steps == [("passed", "Log in as ada"), ("passed", "Click Add to cart for Travel Mug")]
        assert "# Log in as {username}\n    logInAs WITH username {" in vero(settings, "LoginPageActions")
        assert 'PERFORM LoginPageActions.logInAs WITH "ada"' in vero(settings, "Recorded")
        assert "FILL" not in vero(settings, "Recorded")

        await tester.run(":share 2 Buy Travel Mug", ":new")
        await tester.press("d")
        await tester.press("Log i")
        await tester.press("tab")
        assert tester.prompt == "Log in as "
        await tester.press("ada", "enter")
        await tester.run("Buy Desk Lamp", 'Verify "Added Desk Lamp to your cart" is visible', ":replay")
        assert tester.states == ["passed"] * 3, tester.screen
        await save(tester, "Second")
    assert "2 passed" in verotui("run", "--base-url", shop.url).stdout


async def test_sharing_refuses_what_would_go_wrong_and_marks_what_upstream_drops(open_console, settings):
    async with open_console() as tester:
        await tester.run("Type mug into Search products", "Verify Search products has the value mug")
        await tester.run(':share Look for "lamp"')
        assert "None of these steps uses lamp" in tester.screen
        await tester.run(":share 1-9 Look")
        assert "There are no steps 1 to 9" in tester.screen
        assert not list(settings.scenarios.rglob("*.vero"))
        await tester.run(":share Look for mug", "Look for lamp", "Open /cart in a new tab", ":share 3 Peek")
        assert "no change of tab" in tester.screen
        assert tester.states == ["passed"] * 3
        assert "#! VERIFY HomePage.searchProductsInput HAS VALUE searchProducts" in vero(settings, "HomePageActions")


async def test_before_each_runs_for_the_next_scenario_which_shares_the_data(
    open_console, settings, write, verotui, shop
):
    write("things.csv", "Product\nTravel Mug\nDesk Lamp\n")
    async with open_console() as tester:
        await tester.paste("\n".join([*LOGIN, WELCOME]))
        await tester.run(":before-each 1-4 Members", ":data things.csv", ":replay")
        assert tester.steps == [("passed", WELCOME)]
        await save(tester, "Greeting")
        await tester.run(":new Members", WELCOME, "Click Add to cart for {{PRODUCT}}")
        assert tester.states == ["passed"] * 2
        await save(tester, "Adding")
        await tester.run(":before-each 1-2")
        assert '"Greeting" does not begin with these steps' in tester.screen
    assert vero(settings, "Members").count("OPEN") == 1
    assert "4 passed" in verotui("run", "--base-url", shop.url).stdout


async def test_a_missing_value_is_asked_unseen_and_a_login_is_kept_until_it_expires(
    open_console, settings, write, verotui, shop
):
    async with open_console() as tester:
        await tester.run(*LOGIN[:2])
        tester.send("Type {{SHOP_KEY}} into Password", "enter")
        await tester.until(lambda: "{{SHOP_KEY}} has no value" in tester.screen)
        tester.send(PASSWORD)
        await tester.until(lambda: "•" * len(PASSWORD) in tester.screen)
        assert PASSWORD not in "\n".join(tester.screen.splitlines()[-3:])
        await tester.press("enter", "y")
        await tester.run(LOGIN[3], WELCOME, ":save-login ada", ":new")
        await tester.press("d")
        assert f'SHOP_KEY="{PASSWORD}"' in (settings.workspace / "secrets.env").read_text()
        await tester.run(":login ada", 'Verify "Log out" is visible')
        assert "[as ada]" in tester.pane("title")
        assert tester.states[-1] == "passed"
    path = settings.login_file("ada")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    write("Member.vero", 'FEATURE F { SCENARIO S { OPEN "/" VERIFY TEXT "Log out" IS VISIBLE } }')
    run = ("run", "Member.vero", "--base-url", shop.url, "--timeout", "1")
    assert verotui(*run, "--storage-state", path).returncode == 0
    path.write_text(path.read_text().replace(json.loads(path.read_text())["cookies"][0]["value"], "forgotten"))
    assert 'The saved login "ada" has expired' in verotui(*run, "--login", "ada").stdout


async def test_switching_moves_the_replay_and_a_protected_environment_asks_first(open_console, write, shop):
    with Shop() as live:
        tables = {"staging": f'"{shop.url}"', "live": f'"{live.url}"\nprotected = true'}
        write("verotui.toml", "".join(f"[environments.{name}]\nbase_url = {rest}\n" for name, rest in tables.items()))
        staging = asdict(load_settings(env="staging", embeddings=False))
        del staging["browser"]
        async with open_console(**staging) as tester:
            await tester.run("Click Cart", f"Open {shop.url}/orders")
            assert "[staging]" in tester.pane("title")
            await tester.run(":env live")
            assert "[live PROTECTED]" in tester.pane("title")
            await tester.press("ctrl+r")
            assert "live is protected" in tester.screen
            assert tester.states == ["stale"] * 2
            await tester.press("y")
            assert tester.states == ["passed"] * 2
            assert [step.result.url_after for step in tester.app.bench.script.steps] == [
                f"{live.url}/cart",
                f"{live.url}/orders",
            ]


async def test_a_shared_action_may_hold_a_check_that_can_fail(open_console, verotui, shop, write):
    async with open_console() as tester:
        await tester.paste("\n".join([*LOGIN, WELCOME]))
        await tester.run(":share 1-5 Log in as ada")
        assert tester.steps == [("passed", "Log in as ada")]
    write("a.txt", "Log in as nobody\n")
    done = verotui("run", "a.txt", "--base-url", shop.url, "--timeout", "1")
    assert "1 failed" in done.stdout and "Welcome back, Ada" in done.stdout
