def page(archive):
    return f"""<button onclick="{archive}">Archive</button>
    <button onclick="clicked.push(confirm('Delete all?') ? 'deleted' : 'kept')">Delete</button>"""


ASKS = "clicked.push(confirm('Archive?') ? 'archived' : 'left')"
STEPS = ("Click Archive", "Accept the dialog", "Click Delete", "Dismiss the dialog")


async def test_an_answer_whose_dialog_never_came_does_not_go_to_a_later_one(tester):
    await tester.open(page(ASKS))
    await tester.do(*STEPS)
    assert await tester.replay(page("clicked.push('archived')")) is None
    assert await tester.js("clicked") == ["archived", "kept"]


async def test_an_answer_waits_for_a_dialog_that_comes_late(tester):
    await tester.open(page(ASKS))
    await tester.do(*STEPS)
    assert await tester.replay(page(f"setTimeout(() => {ASKS}, 300)")) is None
    assert await tester.js("clicked") == ["archived", "kept"]


async def test_accepting_a_row_never_deletes_it(tester):
    await tester.open(
        "<table><tr><th>Name<th><tr><td>Ada King<td><button onclick='gone = true'>Delete</button></table>"
    )
    await tester.do('Verify "Ada King" is visible')
    await tester.refused("Accept it")
    assert await tester.js("window.gone") is None


async def test_in_a_branch_it_is_what_the_condition_names_however_fresh_the_last_look(tester, monkeypatch):
    monkeypatch.setattr("verotui.controls.step.FRESH_SECONDS", 3600)
    await tester.open("showroom.html")
    await tester.do('Verify "Ada King" is visible', "If a cookie banner appears, accept it")
    assert await tester.js("cookies.hidden")
