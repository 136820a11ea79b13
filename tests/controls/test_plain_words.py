"""Headings and plain words are pressed only if something listens."""

FROM_AFAR = "<script>document.addEventListener('click', event => {{ if (event.target.id === '{}') {} }})</script>"


async def test_words_that_nothing_listens_to_are_not_touched(tester):
    await tester.open("<h1 id=a>Settings</h1><p id=b>Delete account</p>")
    for step in ["Click Settings", "Double-click Delete account", "Select Settings", "Go to Settings"]:
        assert "does nothing" in (await tester.refused(step)).message
    assert await tester.js("clicked") == []


async def test_words_with_a_listener_are_pressed(tester):
    page = """<h2 id=own>Notes</h2><h2 id=fold>More</h2><p id=rest hidden>Hello</p><span id=far>Edit account</span>
    <script>own.addEventListener('dblclick', () => window.edited = true)</script>"""
    page += FROM_AFAR.format("fold", "rest.hidden = false") + FROM_AFAR.format("far", "far.after(window.done = 'Done')")
    steps = ["Double-click Notes", "Click More", "Click Edit account"]
    await tester.takes(page, steps, "window.edited && !rest.hidden && window.done")


async def test_a_heading_that_is_heard_only_from_afar_must_answer(tester):
    await tester.open("<h1>Settings</h1><div><span>Archive</span></div>" + FROM_AFAR.format("other", "alert()"))
    assert "Nothing changed" in (await tester.refused("Click Settings")).message
    assert "Nothing changed" in (await tester.refused("Click Archive")).message


async def test_a_heading_serves_to_leave_a_field(tester):
    page = "<h1>Join</h1><label>Name <input onblur='window.left = true'></label>"
    await tester.takes(page, ["Type Ada into Name", "Click the Join heading"], "window.left")


async def test_the_heading_of_several_is_a_question(tester):
    await tester.open("<h1 onclick=''>Shop</h1><h2 onclick=''>Mugs</h2><h2 onclick=''>Lamps</h2>")
    assert (await tester.refused("Click the heading")).kind == "ambiguous"


async def test_a_wider_act_and_another_field_are_not_found(tester):
    page = "<h1>Inbox</h1><button id=a>Reply <b>all</b></button><button id=b>Delete account</button>"
    await tester.open(page + "<a href=# id=c>Profile</a><label>Confirm email <input id=d></label>")
    for step in ["Click Reply", "Click Delete", "Click Edit profile", "Type jo@example.test into Email"]:
        assert "cannot find" in (await tester.refused(step)).message
    assert await tester.js("[clicked, d.value]") == [[], ""]


async def test_what_holds_a_wider_act_is_not_pressed_in_its_place(tester):
    await tester.open("<div id=bar onclick=''>Two selected <button id=a>Archive all</button></div>")
    assert "cannot find" in (await tester.refused("Click Archive")).message
    await tester.open("<div>We use cookies. <button>Reject all</button> <button id=it>Accept all</button></div>")
    await tester.do("Click Accept")
    assert await tester.js("clicked") == ["it"]
