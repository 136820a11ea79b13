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
