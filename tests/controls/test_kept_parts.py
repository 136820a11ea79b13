"""A part of a text is kept, and braces can be typed."""


async def test_the_rest_of_the_text_is_checked_in_a_replay(tester):
    page = "<p role=status>Issue <a href=#>#{}</a> {}created.</p><label>Find <input id=find></label>"
    await tester.open(page.format(5, ""))
    await tester.do('"Issue #<id> created." is shown', "Type {{id}} into Find")
    assert await tester.replay(page.format(61, "")) is None and await tester.js("document.all.find.value") == "61"
    assert await tester.replay(page.format(5, "not "), timeout_ms=50)
    await tester.refused('"Issue #<id> created." is shown')


async def test_a_number_is_taken_out_of_its_heading(tester):
    await tester.open("<h2>Bug #5</h2><p>The printer is jammed<p><label>Find <input id=box></label>")
    await tester.do("Note the issue number", "Type the remembered issue number into Find")
    assert await tester.js("box.value") == "5"


async def test_braces_can_be_typed(tester):
    await tester.takes(
        "<label>Body <input id=box></label>", [r'Type "Hi \{\{name\}\}" into Body'], "box.value == 'Hi {{name}}'"
    )
