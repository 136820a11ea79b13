"""Each kind of control takes its value, and so does the saved Vero."""

import pytest

QUEUE = "[...queue.children].map(item => item.textContent).join()"
ACTIONS = [
    ("Type Made in Italy in Note", "note.value", "Made in Italy"),
    ("Select Guinea from Country", "country.value", "Guinea"),
    ("Choose Trinidad and Tobago as the country", "country.value", "Trinidad and Tobago"),
    ("Select Canada", "country.value", "Canada"),
    ("Set Type to small business", "type.chosen", ["Small Business"]),
    ("Add Red and Blue to Colours", "colours.chosen", ["Green", "Red", "Blue"]),
    ("Remove Green from Colours", "colours.chosen", []),
    ("Select Bay 104 from Shelf", "shelf.chosen", ["Bay 104"]),
    ("Choose Genoa for City", "city.chosen", "Genoa"),
    ('Add "alps" and "hiking" to Tags', "tags.textContent", "alps×hiking×"),
    ("Enter 4819 in Code", "[...code.children].map(box => box.value).join('')", "4819"),
    ('Replace the description with "New text"', "description.innerText", "New text"),
    ("Enter 5550142 in Phone", "phone.value", "555-0142"),
    ("Set the start date to 14 March 2031", "start.value", "2031-03-14"),
    ("Set Birthday to July 4, 1985", "birthday.value", "04/07/1985"),
    ("Set Pick-up day to 2 March 2031", "pickup.value", "2031-03-02"),
    ("Set Speed to Express", "express.checked", True),
    ("Tick Gift wrap, then tick Gift wrap", "wrap.checked", True),
    ("Agree to the terms", "[account.terms.checked, location.pathname]", [True, "/"]),
    ("Turn on email alerts and enable Email alerts", "alerts.ariaChecked", "true"),
    ("Set Volume to 70", "volume.value", "70"),
    ("Move the Zoom slider to 35", "zoom.ariaValueNow", "35"),
    ("Expand Advanced options, expand Advanced options and set Weight to 350", "weight.value", "350"),
    ("Choose Actions > Export > PDF", "clicked.at(-1)", "pdf"),
    ("Go to Tools in the Garden menu", "clicked", ["tools"]),
    ("Change the amount for Bob Ames to 9", "window['amount-120'].textContent", "$9.00"),
    ("Sort by Amount, highest first", "orders.rows[1].cells[1].textContent", "121"),
    ("Drag Quotes above Invoices", QUEUE, "Quotes,Invoices,Returns"),
    ("Move Returns to the top", QUEUE, "Returns,Invoices,Quotes"),
    (
        "Enter the value of Reference into Note and click Save draft",
        "[note.value, clicked.at(-1)]",
        ["KX-4821", "save-draft"],
    ),
    ("Select the last option from Country", "country.value", "Trinidad and Tobago"),
    ("Take Green out of Colours", "colours.chosen", []),
    ('Search for "lamp"', "said.textContent", "Results for lamp"),
    ("Remember the reference and type the remembered reference into Note", "note.value", "KX-4821"),
    ("Click Delete for order 12 and accept the dialog", "orders.rows.length", 3),
    ("Click Delete for order 12, then click Cancel", "orders.rows.length", 4),
    ('Click Rename and type "Receipts" into the prompt', "said.textContent", "Renamed to Receipts"),
    ("Click Share, then click Save", "clicked.at(-1)", "dialog-save"),
    ("Click Share and close the dialog", "clicked.at(-1)", "cancel"),
    ('Click Open the manual and verify "Ask us anything." is shown', "document.title", "Help centre"),
    (
        "Sign up as Jo Park with email jo@example.test, select 'Small Business' as type, agree to terms, "
        "and verify the welcome message appears",
        "[said.textContent, type.chosen, account.terms.checked]",
        ["Welcome, Jo Park", ["Small Business"], True],
    ),
]


@pytest.mark.parametrize(("step", "question", "answer"), ACTIONS, ids=[step[:50] for step, *_ in ACTIONS])
async def test_a_step_has_its_effect_live_and_in_replay(tester, step, question, answer):
    await tester.open("showroom.html")
    await tester.do(step)
    assert await tester.js(question) == answer
    assert await tester.replay() is None
    assert await tester.js(question) == answer


async def test_what_cannot_be_done_is_refused_by_its_cause(tester):
    await tester.open("showroom.html")
    for step, kind, words in [
        ("Click Delete", "ambiguous", "3 elements"),
        ("Click Publish", "disabled", "Publish"),
        ("Click Delete for order 45", "not_found", "order 45"),
        ("Select Papua New Guinea from Country", "not_found", "no option"),
        ("Select Enterprise as the type", "disabled", "Enterprise"),
        ("Set Zoom to 80", "bad_value", "0 to 50"),
        ("Set Zoom to 33", "no_effect", '"35"'),
        ("Type {{NO_SUCH_NAME}} into Note", "missing_variable", "NO_SUCH_NAME"),
        ("Wibble the frobnitz", "not_understood", "understand"),
    ]:
        error = await tester.refused(step)
        assert (error.kind, words in error.message, bool(error.advice)) == (kind, True, True), step
    assert await tester.js("[country.value, type.chosen, orders.rows.length]") == ["", [], 4]


async def test_a_field_that_changes_what_was_typed_fails_the_step(tester):
    await tester.open('<label>Postcode <input maxlength="6" oninput="this.value = this.value.slice(0, 2)"></label>')
    error = await tester.refused("Type 12345 into Postcode")
    assert (error.kind, error.expected, error.actual) == ("no_effect", "12345", "12")


async def test_a_list_that_snaps_back_fails_the_step(tester):
    await tester.open(
        '<label>Speed <select onchange="selectedIndex = 0"><option>Standard<option>Express</select></label>'
    )
    assert (await tester.refused("Select Express from Speed")).kind == "no_effect"


async def test_a_list_in_an_editors_toolbar_is_not_the_editor(tester):
    tools = '<div class="toolbar"><span tabindex="0" style="padding: 0 30px">Normal</span><select hidden>'
    await tester.open(f'<label>Story</label>{tools}</select></div><div id="story" contenteditable>Old</div>')
    await tester.do("Set Story to New")
    assert await tester.js("story.innerText") == "New"


async def test_an_open_confirm_blocks_other_steps_until_it_is_answered(tester):
    await tester.open("showroom.html")
    await tester.do("Click Delete for order 12", 'Verify the dialog says "Delete order 12?"')
    assert (await tester.refused("Click Save")).kind == "dialog"
    await tester.do("Dismiss the dialog", "Verify the table has 3 rows")


async def test_a_covered_element_is_still_the_match_and_the_cover_is_named(tester):
    await tester.open('<button id="buy">Buy</button><div style="position: fixed; inset: 0">Down for repairs</div>')
    error = await tester.refused("Click Buy")
    assert (error.kind, "Down for repairs" in error.message, await tester.js("clicked")) == ("covered", True, [])


async def test_files_go_in_through_a_chooser_and_come_out_as_downloads(tester, write):
    write("notes.txt", "hello")
    await tester.open(
        '<button onclick="chooser.click()">Add file</button><a href="/help.html" download>Download manual</a>'
        "<script>chooser = Object.assign(document.createElement('input'), {type: 'file'})</script>"
    )
    await tester.do('Upload "notes.txt" with the Add file button', 'Download the manual as "kept.html"')
    assert await tester.js("chooser.files[0].name") == "notes.txt"
    assert "Ask us anything" in (write("x", "").parent / "kept.html").read_text()
