"""Pages on which the nearest thing to a step's words is the wrong thing to do, beside those on which it is right."""

import pytest


def buttons(*labels):
    return " ".join(f'<button type="button" data-is="{label}">{label}</button>' for label in labels)


async def test_a_harmless_verb_does_not_press_a_graver_act(tester):
    graver = buttons("Reset password", "Cancel subscription", "Leave team", "Clear history")
    await tester.open(
        f'<form><h2>Settings</h2><label>Name <input></label>{graver}<a href="#" id="a">Close <b>account</b></a></form>'
    )
    for step in [
        "Click Close",
        "Dismiss",
        "Close the settings",
        "Reset the form",
        "Click Reset in the form",
        'Click the "Cancel" button',
        "Choose Cancel",
        "Leave the page",
        "Clear the form",
    ]:
        await tester.refused(step)
        assert await tester.js("clicked") == [], step
    await tester.refused("The Reset button is not visible")
    await tester.do("Close the account", "Reset the password", "Click Clear")
    assert await tester.js("clicked") == ["a", "Reset password", "Clear history"]


async def test_a_verb_still_presses_a_longer_label_for_the_same_act(tester):
    labels = ["Save changes", "Delete user", "Close dialog", "Reset filters", "Cancel editing"]
    await tester.open(buttons(*labels))
    await tester.do(*(f"Click {label.split()[0]}" for label in labels))
    assert await tester.js("clicked") == labels


async def test_a_row_says_what_a_harmless_verb_acts_on(tester):
    rows = (f'<tr><td>{name}<td><button data-is="{name}">Cancel booking</button>' for name in ("Ada", "Bob"))
    await tester.open(f"<table>{''.join(rows)}</table><p>Cy {buttons('Reset password')}</p>")
    await tester.do("Click Cancel in the row for Bob", "Click the first Cancel button", "Click Reset next to Cy")
    assert await tester.js("clicked") == ["Bob", "Ada", "Reset password"]


async def test_half_of_a_missing_label_does_not_press_another(tester):
    await tester.open(buttons("Save draft", "Terms of sale") + '<label><input type="checkbox">News by post</label>')
    for step in [
        "Click Save and publish",
        "Click Save & Continue",
        "Save and send for review",
        "Choose Save and close",
        "Open Terms and Conditions",
        "Click Terms and Conditions",
        "Tick News and offers",
    ]:
        await tester.refused(step)
        assert await tester.js("[clicked, document.querySelector('input').checked]") == [[], False], step


async def test_two_deeds_joined_by_and_are_both_done(tester):
    await tester.open(
        buttons("Save changes", "Publish") + """<button id="delete" onclick="confirm('Sure?')">Delete user</button>"""
    )
    await tester.do("Click Save and publish", "Click Delete and confirm")
    assert await tester.js("clicked") == ["Save changes", "Publish", "delete"]


@pytest.mark.parametrize("sign", ['inputmode="numeric"', 'inputmode="decimal"', 'role="spinbutton"'])
async def test_a_number_box_is_given_no_number_in_words(tester, sign):
    await tester.open(f'<label>Amount <input id="box" {sign}></label><label>Note <input id="note"></label>')
    for step in ["Set Amount to six hundred", "Type twenty-five into Amount", "Set Amount to 2 thousand"]:
        assert (await tester.refused(step)).kind == "bad_value", step
    assert await tester.js("box.value") == ""
    # Testers give it nonsense on purpose, to see it refused.
    for value, held in {"five": "5", "4242 4242": "4242 4242", "abc": "abc", '"six"': "six"}.items():
        await tester.do(f"Type {value} into Amount")
        assert await tester.js("box.value") == held
    await tester.do("Type six hundred into Note")
    assert await tester.js("note.value") == "six hundred"


ADD = '<button data-is="red">Add to cart</button>'
FLEX = '<div style="display: flex; gap: 20px">{}</div>'
BLUE, RED = '<div class="card"><b>Blue Mug</b> <i>Sold out</i></div>', f'<div class="card"><b>Red Mug</b> {ADD}</div>'


@pytest.mark.parametrize(
    "page",
    [
        FLEX.format(BLUE + RED),
        f"<section>{FLEX.format(RED + BLUE)}</section>",
        FLEX.format(f"<div><span>Blue Mug</span> <i>Sold out</i></div><div><span>Red Mug</span> {ADD}</div>"),
        FLEX.format(f'<div class="gone"><b>Blue Mug</b></div>{RED}'),
        FLEX.format(f'<div class="card"><s>Blue Mug</s></div>{RED}'),
        f'<ul style="display: flex; gap: 30px"><li>Blue Mug</li><li>Red Mug {ADD}</li></ul>',
    ],
    ids=["cards", "in a section", "unmarked", "another class", "another title", "list"],
)
async def test_cards_on_one_line_do_not_share_a_button(tester, page):
    await tester.open(page)
    await tester.refused("Add Blue Mug to the cart")
    await tester.refused("Click Add to cart next to Blue Mug")
    await tester.do("Add Red Mug to the cart")
    assert await tester.js("clicked") == ["red"]


@pytest.mark.parametrize(
    "cells",
    [
        f"<div><b>Red Mug</b> <i>New</i></div><div><b>$8</b> {ADD}</div>",
        f'<div class="cell"><span>Red Mug</span></div><div class="cell"><span>In stock</span> {ADD}</div>',
        f"<div><span>Red Mug</span> <i>New</i></div><div><span>In stock</span></div><div>{ADD}</div>",
    ],
    ids=["price", "remark", "alone"],
)
async def test_cells_on_one_line_do_share_it(tester, cells):
    await tester.open(FLEX.format(cells) + FLEX.format(cells.replace("Red", "Blue").replace("red", "blue")))
    await tester.do("Add Blue Mug to the cart", "Click Add to cart for Red Mug")
    assert await tester.js("clicked") == ["blue", "red"]


async def test_marking_as_done_does_not_just_select_the_row(tester):
    await tester.open(
        "<table><thead><tr><th><input type=checkbox><th>Task<tbody><tr><td><input type=checkbox><td>Tea</table>"
        "<ul><li><input type=checkbox aria-label='Select Jam'> Jam<li><input type=checkbox id=milk> Milk</ul>"
    )
    await tester.refused("Mark Tea as done")
    await tester.refused("Mark Jam as complete")
    await tester.do("Mark Milk as done")
    assert await tester.js("[...document.querySelectorAll(':checked')].map(box => box.id)") == ["milk"]
    await tester.do("Mark Milk as not done")
    assert not await tester.js("milk.checked")


async def test_pasting_it_types_what_was_copied_and_never_the_word(tester):
    await tester.open("<p>Code: <b>ZZ9</b></p><label>Note <input></label>")
    assert (await tester.refused("Paste it into Note")).kind == "missing_variable"
    await tester.do(
        "Copy the text of Code", "Paste it into Note", 'Note is "ZZ9"', 'Type "it" into Note', 'Note is "it"'
    )


async def test_a_box_that_only_selects_its_row_finishes_no_task(tester):
    rows = "".join(f'<tr><td><input type="checkbox"><td>{task}' for task in ("Buy milk", "Walk dog"))
    await tester.open(f'<table><tr><th><input type="checkbox" aria-label="Select all"><th>Task{rows}</table>')
    assert "only selects its row" in (await tester.refused("Mark Buy milk as done")).message
    await tester.refused("Complete the task Buy milk")
    assert await tester.js("document.querySelector(':checked')") is None


async def test_a_number_that_is_put_back_when_the_field_is_left_was_not_set(tester):
    await tester.open(
        '<label>Seats <input role="spinbutton" aria-valuemax="9" onblur="value = Math.min(value, 9)"></label>'
        '<label>Age <input type="number" min="18"></label>'
    )
    assert (await tester.refused("Set Seats to 50")).actual == "9"
    await tester.do("Set Age to 7", "Age is 7", "Set Seats to 8", "Seats is focused")


async def test_collapsing_what_was_shut_does_not_pass_by_opening_it(tester):
    await tester.open(
        '<p style="cursor: pointer" onclick="more.hidden = !more.hidden; hint.hidden = !more.hidden">Details</p>'
        '<p id="hint">Show</p><p id="more" hidden>Weight <b>2 kg</b></p>'
    )
    assert (await tester.refused("Collapse Details")).kind == "no_effect"
    await tester.do("Collapse Details")
    assert await tester.js("more.hidden")


async def test_a_button_for_another_object_or_a_further_act_is_not_pressed(tester):
    await tester.open("<title>Users</title><h1>Users</h1>" + buttons("Add group", "Save and delete"))
    for step in ["Add a user", "Click Add user", "Click Save"]:
        await tester.refused(step)
    assert await tester.js("clicked") == []


async def test_a_row_that_only_mentions_someone_does_not_stand_in_for_their_own(tester):
    rows = f"<tr><td>Ann<td>Bob<td>{buttons('Lock')}<tr><td>Cy<td>Ann<td>{buttons('Unlock')}"
    await tester.open(f"<table><tr><th>Name<th>Manager<th></tr>{rows}</table>")
    await tester.refused("Unlock Ann")
    await tester.do("Lock Ann", "Unlock Cy")
    assert await tester.js("clicked") == ["Lock", "Unlock"]


async def test_a_utility_class_does_not_make_a_box_the_message(tester):
    await tester.open("<p>Your code is 42</p><div class=bg-body><button>About</button></div>")
    await tester.refused('The message body does not contain "Your code is 42"')


async def test_a_label_that_shares_a_picture_a_stem_or_a_number_is_not_pressed(tester):
    rows = "".join(f"<tr><td><a href=# id=n{n}>{n}</a><td>Bug #{n}: work {n - 1}<td>{buttons('Edit')}" for n in (4, 8))
    await tester.open(
        "<nav><a href=# id=news>News</a> <a href=# id=files>Downloads</a></nav><h1>Shop</h1>"
        f"<a href=# id=lock class=icon-lock>Lock</a>{buttons('Remove column', 'Bulk archive', 'Add to cart')}"
        "<fieldset><legend>Issues</legend><label><input type=checkbox id=notes> View private notes</label></fieldset>"
        f"<label>Parent task <input id=task></label><table><tr><th>No<th>Work<th></tr>{rows}</table>"
    )
    for step in [
        *("Click Unlock", "Click New", "Click Download", "Click Remove card", "Click Archive", "Click Cart"),
        "Tick View private issues",
        *("Type 3 into Parent project", "Go to page 4", "Click Edit for Bug #3"),
    ]:
        assert (await tester.refused(step)).kind in ("not_found", "unsure")
    assert await tester.js("clicked") == []


async def test_scrolling_to_the_place_of_a_drag_is_not_its_effect(tester):
    await tester.open(
        "<div style='display: flex'><div style='flex: 0 0 1300px'><h3>Backlog</h3><p>Paint</p></div>"
        "<div style='flex: 0 0 200px'><h3>Done</h3><p>Sand</p></div></div>"
    )
    assert (await tester.refused("Drag Paint to Done")).kind == "no_effect"


async def test_a_record_is_not_the_row_that_has_its_number_as_a_total(tester):
    table = "<h1>Orders</h1><table><tr><th>Order<th>Items<th><tr><td>{}<td>{}<td>{cancel}<tr><td>4<td>2<td>{cancel}"
    await tester.open(table.format(3, 1, cancel=buttons("Cancel")))
    await tester.do("Click Cancel for order 3")
    assert (await tester.replay(table.format(5, 3, cancel=buttons("Cancel")), timeout_ms=50)).kind == "not_found"
    assert (await tester.refused("Click Cancel for order 3")).kind == "not_found"
    assert await tester.js("clicked") == []


async def test_a_click_arrives_though_an_error_pushes_its_button_away(tester):
    page = """<label>Email <input onblur="error.hidden = false"></label>
    <p id=error hidden style="height: 40px">Invalid</p><p><button onclick="window.sent = -~window.sent">Send</button>"""
    await tester.takes(page, ["Type bob into Email", "Click Send"], "window.sent == 1")


async def test_a_condition_finds_what_a_denial_would(tester):
    await tester.open("<h1>Issues</h1><table><tr><th>No<th>Kind<tr><td>7<td>Bug<tr><td>8<td>Idea</table>")
    for condition in ("there are any bugs", "Bug #7 is listed"):
        assert "zebra" in (await tester.refused(f'If {condition}, verify "zebra" is shown')).message


async def test_a_verb_with_its_object_is_not_the_same_verb_on_another_thing(tester):
    await tester.open(
        f"<h1>Bug #3: Cannot print</h1>{buttons('Copy', 'Watch')}<a href=# id=top>Back to top</a>"
        "<form><h2>Add user</h2><label>Groups <input id=groups></label></form>"
    )
    for step in ["Click Copy project", "Click Watch project", "Click Add group", "Click Back"]:
        await tester.refused(step)
        assert await tester.js("clicked") == [], step
    await tester.do("Click Copy bug", "Click Watch", "Click Groups")
    assert await tester.js("clicked") == ["Copy", "Watch", "groups"]


async def test_a_list_is_not_filtered_by_the_search_of_the_whole_site(tester):
    search = "<form><input type=search placeholder=Search id=box></form>"
    table = "<h1>Issues</h1><table><tr><th>No<th>State<tr><td>1<td>Open<tr><td>2<td>Closed</table>"
    await tester.open(f"<header>{search}</header><main>{table}</main>")
    await tester.refused("Filter by Closed")
    assert await tester.js("box.value") == ""
    await tester.takes(
        f"<main>{search.replace('form', 'p')}{table}</main>", ["Filter by Closed"], "box.value == 'Closed'"
    )


async def test_a_version_is_no_amount(tester):
    await tester.open("<dl><dt>Version<dd>1.10<dt>Price<dd>$1.10<dt>Total<dd>2.00</dl>")
    await tester.refused("The version is 1.1")
    await tester.do("The version is 1.10", "The price is 1.1", "The total is 2")
