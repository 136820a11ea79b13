"""The memory screen, and approving a heal."""

from verotui.memory.keys import correction_key
from verotui.model.elements import Fingerprint


async def test_the_memory_screen_explains_and_forgets(open_console, shop):
    async with open_console() as console:
        memory = console.driver.stage.memory
        memory.teach(correction_key(f"{shop.url}/login", "parcels", "click"), Fingerprint("link", "Orders"))
        await console.run("Click the parcels link", ":memory")
        assert 'so "parcel" means "orders"' in console.screen and "taught that" in console.screen
        await console.press("enter")
        await console.press("f")
        assert memory.corrections == {}


async def test_a_heal_is_shown_as_a_diff_and_written_on_approval(open_console, settings, serve):
    pages = {"/": "<a href=#in>Sign in</a>"}
    async with open_console(base_url=serve(pages)) as console:
        await console.run("Click Sign in", "Verify the URL contains #in", ":save Enter")
        await console.press("enter")
        pages["/"] = "<button onclick=\"location.hash = 'in'\">Sign in</button>"
        await console.press("ctrl+o", "enter")
        await console.press("ctrl+r")
        assert "healed" in console.pane("steps")
        await console.run(":heal")
        page = settings.scenarios / "Pages" / "HomePage.vero"
        assert '+ FIELD signInLink = ROLE "button"' in console.screen and '"link"' in page.read_text()
        await console.press("u")
        assert '"button"' in page.read_text()
        await console.press("ctrl+r")
        assert set(console.states) == {"passed"} and "healed" not in console.pane("steps")
