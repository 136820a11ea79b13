"""Steps made by pointing, and taken from a suggestion."""

from verotui.demo.server import PASSWORD

FORM = """<h1>Sign up</h1><form onsubmit="event.preventDefault(); note.hidden = false">
<p><label>Name <input id=who></label><p><label>City <input id=city></label><p><button>Join</button></form>
<p id=note role=status hidden>Welcome to the club</p>"""


async def point(tester, name, step):
    await tester.press("tab")
    await tester.press(tester.hint(name))
    await tester.choose(step)


async def test_a_scenario_is_built_by_pointing_alone_and_replays(open_console, verotui, shop):
    async with open_console((80, 24)) as tester:
        await point(tester, "Account", "Click")
        await point(tester, "Username", "Type")
        await tester.press("ada", "enter")
        await point(tester, "Password", "Type")
        await tester.press(PASSWORD)
        assert PASSWORD not in tester.pane("ask") and tester.app.bench_screen.prompt.password
        await tester.press("enter")
        await tester.press("tab")
        await tester.press(tester.hint("Log in", "button"), "enter")
        await point(tester, "Welcome back, Ada", "is visible")
        assert tester.states == ["passed"] * 5, tester.screen
        assert [text for _, text in tester.steps][1:3] == [
            'Type "ada" into Username',
            'Type "{{PASSWORD}}" into Password',
        ]
        await tester.run(":save Pointed")
        await tester.press("enter")
    assert "1 passed" in verotui("run", "--base-url", shop.url).stdout


async def test_the_mouse_points_at_any_element_and_the_step_names_its_row(open_console):
    async with open_console() as tester:
        await tester.run("Click Orders")
        rows = tester.pane("page").splitlines()
        row = next(at for at, text in enumerate(rows) if "Bob Martinez" in text)
        await tester.pilot.click("#page", offset=(rows[row].index("Edit") + 2, row + 1))
        await tester.settle()
        await tester.press("enter")
        state, text = tester.steps[1]
        assert state == "passed" and text.startswith("Click Edit in the row for")
        assert "Bob Martinez" in await tester.page.evaluate(
            "[...document.querySelectorAll('input')].map(one => one.value) + document.body.innerText"
        )


async def test_escape_leaves_the_hints_and_changes_nothing(open_console):
    async with open_console((80, 24)) as tester:
        await tester.press("tab")
        await tester.press(tester.hint("Orders"))
        await tester.press("escape", "escape")
        assert (tester.driver.picker, tester.steps, tester.prompt) == (None, [], "")


async def test_the_page_suggests_the_next_field_its_button_and_its_message(open_console, serve):
    async with open_console(base_url=serve(FORM)) as tester:
        for value in ("Ann", "Oslo", "", ""):
            await tester.press("right")
            await tester.press(value, "enter")
        assert tester.steps == [
            ("passed", 'Type "Ann" into Name'),
            ("passed", 'Type "Oslo" into City'),
            ("passed", "Click Join"),
            ("passed", 'Verify "Welcome to the club" is visible'),
        ]


async def test_what_followed_before_is_suggested_if_the_page_has_its_element(open_console, serve):
    url = serve(pages := {"/": FORM + "<button>Print</button>"})
    async with open_console(base_url=url) as tester:
        await tester.run("Type Ann into Name", "Click Print", ":save First")
        await tester.press("enter", "enter")
    for page, suggested in ((pages["/"], "Click Print"), (FORM, 'Type "" into City')):
        pages["/"] = page
        async with open_console(base_url=url) as tester:
            await tester.run("Type Ann into Name")
            await tester.press("right")
            assert tester.prompt == suggested


async def test_what_has_no_name_kind_or_neighbour_still_gets_a_step(open_console, serve):
    blot = "<div style='width:40px; height:40px; margin:60px; background:red' onclick='document.title += {}'></div>"
    async with open_console(base_url=serve(blot.format(1) + blot.format(2))) as tester:
        await tester.press("tab")
        await tester.press(max(tester.driver.picker.hints, key=lambda hint: tester.driver.picker.hints[hint].index))
        await tester.press("enter")
        assert tester.states == ["passed"] and await tester.page.title() == "2"


async def test_a_new_scenario_can_begin_by_pointing(open_console):
    async with open_console() as tester:
        await tester.run("Click Orders", ":new")
        await tester.press("d")
        await point(tester, "Account", "Click")
        assert tester.steps == [("passed", "Click Account")]


async def test_a_pointed_step_names_what_is_new_in_each_run_by_its_variable(open_console, serve):
    page = "<label>Name <input oninput='echo.textContent = `Hello ${value}`'></label><p id=echo></p>"
    async with open_console(base_url=serve(page)) as tester:
        await tester.run("Type ann{{unique}} into Name")
        await tester.press("tab")
        await tester.press("tab")
        await tester.press("hello")
        await tester.choose("is visible")
        assert tester.steps[1] == ("passed", 'Verify "Hello ann{{unique}}" is visible')
