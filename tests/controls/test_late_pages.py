"""Pages that take a value in late, or not at all."""

BOX = """<label><input type=checkbox id=box onclick="{}"> Terms</label>
<div role=dialog id=ask hidden>Sure? <button>Yes</button><button>No</button></div>"""
LATE = BOX.format("setTimeout(() => checked = true, 150); return false")
REFUSING = BOX.format("return false")


async def test_a_box_that_refuses_the_click_is_no_pass(tester):
    await tester.open(REFUSING)
    assert (await tester.refused("Tick Terms")).kind == "no_effect"
    await tester.open(BOX.format("ask.hidden = false; return false").replace("<button>No</button>", ""))
    assert (await tester.refused("Tick Terms")).kind == "no_effect"


async def test_a_saved_tick_waits_for_a_late_box_and_fails_on_one_that_refuses(tester):
    await tester.open(BOX.format(""))
    await tester.do("Tick Terms")
    assert await tester.replay(LATE) is None
    assert (await tester.replay(REFUSING, timeout_ms=300)).kind == "no_effect"


async def test_a_box_may_answer_late_or_ask_first(tester):
    await tester.open(LATE)
    await tester.do("Tick Terms")
    assert await tester.js("box.checked")
    await tester.open(BOX.format("ask.hidden = false; return false"))
    await tester.do("Tick Terms", 'Verify "Sure?" is visible')
    assert await tester.replay() is None


async def test_a_press_waits_until_what_was_typed_has_been_taken_in(tester):
    await tester.open("""<label>Name <input oninput="setTimeout(() => window.held = value, 400)"></label>
    <button onclick="window.sent = window.held">Rename</button>""")
    await tester.do("Type Ada into Name", "Click Rename")
    assert await tester.js("window.sent") == "Ada"
    assert await tester.replay() is None
    assert await tester.js("window.sent") == "Ada"


async def test_a_box_on_a_veil_is_a_dialog(tester):
    popup = """<div style="position: fixed; inset: 0"><div class=modal style="width: 300px">Sort by</div></div>"""
    await tester.open(popup)
    await tester.refused("Verify the popup is closed")
    await tester.open("<p>Films</p>")
    await tester.do("Verify the popup is closed")
    assert await tester.replay(popup, timeout_ms=100)
