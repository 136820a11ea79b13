"""`:rename` and `:remove`, with the scenarios' bundles."""


async def saved(tester, name, *steps):
    await tester.run(*steps, ":replay", f":save {name}")
    await tester.press("enter")
    assert not tester.app.bench.script.is_unsaved, tester.screen


def files(settings):
    return {path.name: path.read_text() for path in settings.scenarios.rglob("*.*") if path.suffix != ".lock"}


async def test_a_renamed_scenario_takes_its_bundle_along_and_a_removed_one_leaves_none(
    open_console, settings, verotui, shop
):
    async with open_console() as tester:
        await saved(tester, "Cart opens", "Click Cart", 'Verify the URL contains "/cart"')
        await tester.run(":new")
        await saved(tester, "Orders open", "Click Orders", 'Verify "Bob Martinez" is visible')
        before = files(settings)
        await tester.run(":rename Cart opens")
        assert "already has a scenario" in tester.screen and files(settings) == before
        await tester.run(":rename Bob has an order")
        assert len(files(settings)) == len(before) and "orders-open" not in str(files(settings)).lower()
        assert "Bob has an order" in verotui("run", "--base-url", shop.url).stdout
        await tester.run(":remove Cart opens")
        await tester.press("escape")
        assert len(files(settings)) == len(before)
        await tester.run(":remove Cart opens")
        await tester.press("y")
    assert not [
        path for path in settings.scenarios.rglob("*") if "cart" in path.name.lower() and "bundles" in path.parts
    ]
    assert "1 passed" in verotui("run", "--base-url", shop.url).stdout
