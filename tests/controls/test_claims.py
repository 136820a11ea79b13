"""Each kind of claim passes on a page, and both the English and its saved Vero fail once the page has changed."""

import pytest

TABLE = """<table><thead><tr><th>Name</th><th>Status</th><th>Stock</th></tr></thead><tbody>
<tr><td>Ada</td><td>Active</td><td>3</td></tr><tr><td>Bob</td><td>Away</td><td>25</td></tr></tbody></table>"""
LISTS = "<section><h2>To do</h2><ul><li>Paint</li></ul></section><section><h2>Done</h2><ul><li>Sand</li></ul></section>"
SELECT = "<label>Size <select><option>Small<option selected>Large</select></label>"
CUSTOM = '<label id="l">Plan</label> <div role="combobox" aria-labelledby="l">Team</div><p>Free or Team?</p>'
TABS = '<button role="tab" aria-selected="true">One</button><button role="tab" aria-selected="false">Two</button>'
NATIVE = "<form onsubmit='return false'><label>Email <input required></label><button>Send</button></form>"

# The step, the page, and a change to the page that makes the step false.
CLAIMS = [
    ('Verify "Active" is shown', "<p>Active</p>", ("Active", "Inactive")),
    ('Then I should see "8 items"', "<p>You have 8 items left</p>", ("8", "48")),
    ('Verify "Saved" is visible', "<p>Saved</p>", ("<p>", "<p hidden>")),
    ('I should not see "Overdue"', "<p>Bill paid</p>", ("paid", "Overdue since May")),
    ("There should be no Delete button", "<p>Delete what you like</p>", ("</p>", "</p><button>Delete</button>")),
    ('Verify "Paint" is in the To do section', LISTS, ("To do", "Later")),
    ('Verify "Sand" is not in the To do section', LISTS, ("Paint", "Sand")),
    ("An error message should be displayed", '<p class="error">Try again</p>', ("Try again", "")),
    ("No error message is shown", '<p class="error"></p><p>Fine</p>', ("></p>", ">Try again</p>")),
    ("Verify the total is $48.00", "<dl><dt>Total</dt><dd>$48.00</dd><dt>Tax</dt><dd>$4.00</dd></dl>", ("48", "148")),
    ("Verify the balance is 12", "<p>Balance: 12</p><p>Fee: 12</p>", ("Balance: 12", "Balance: 120")),
    ("The stock of Bob is greater than 20", TABLE, ("25", "20")),
    ("Verify the status of Ada is Active", TABLE, ("Active", "Inactive")),
    ("The status of Bob should not be Active", TABLE, ("Away", "Active")),
    ('Verify "$5.00" is shown', "<p>Balance $5.00</p>", ("$5", "-$5")),
    ("The balance is greater than 0", "<p>Balance <b>$5.00</b></p>", ("$5.00", "($5.00)")),
    ("I should not be on the Login page", "<h1>Orders</h1>", ("Orders", "Login")),
    ("The page title does not contain error", "<title>Orders</title>Hi", ("Orders", "Server Error")),
    ("The table is sorted by Stock", TABLE.replace("3<", "3 items<").replace("25", "25 items"), (">3 ", ">100 ")),
    ("There are no validation errors", '<input aria-describedby=n ><p id=n>Name?</p>', (" >", " aria-invalid=true>")),
    ("The price of Tea is $4", "<ul><li><b>Tea</b> <i>$4</i><li><b>Jam</b> <i>$4</i></ul>", ("$4", "$5")),
    ("Bob is not a Manager", TABLE, ("Away", "Manager")),
    ("Verify Shipping is not Free", "<p>Shipping <b>$5</b></p><p>Total <b>$9</b></p>", ("$5", "Free")),
    ("There are no items", "<table><tr><th>Item</th></tr></table>", ("</table>", "<tr><td>Tea</td></tr></table>")),
    ("The table has 2 rows", TABLE, ("</tbody>", "<tr><td>Cy</td><td>Away</td><td>1</td></tr></tbody>")),
    ("There are at least 2 Edit buttons", "<button>Edit</button><button>Edit</button>", ("Edit", "Editor")),
    ("Verify the table is sorted by Stock", TABLE, (">3<", ">30<")),
    ("Ada is listed before Bob", TABLE, ("<tbody>", '<tbody style="transform: scaleY(-1)">')),
    ("Verify Name is Ada", '<label>Name <input value="Ada"></label>', ("Ada", "Adam")),
    ('The Name field contains "King"', '<label>Name <input value="Ada King"></label>', ("King", "Kingsley")),
    ("Name should be empty", "<label>Name <input ></label>", ("<input ", '<input value="x"')),
    ("Size should be Large", SELECT, (" selected", "")),
    ("Verify Plan shows Team", CUSTOM, (">Team<", ">Free<")),
    ("Check that News is checked", '<label><input type="checkbox" checked> News</label>', (" checked", "")),
    ("The Pay button is disabled", "<button disabled>Pay</button>", (" disabled", "")),
    ("The One tab is selected", TABS, ("true", "false")),
    ("Details is expanded", "<details open><summary>Details</summary>More</details>", (" open", "")),
    ("Email is marked invalid", '<label>Email <input aria-invalid="true"></label>', ("true", "false")),
    ('Click Send and verify "Please fill out this field" is shown', NATIVE, (" required", "")),
    ('The page title should be "Orders"', "<title>Orders</title>", ("Orders", "Orders (2)")),
    ("Verify the URL ends with id=3", "<script>history.replaceState(0, '', '?id=3')</script>", ("=3", "=30")),
    ("I should be on the Orders page", "<h1>Orders</h1>", ("Orders", "Returns")),
    ('Click Go and verify the alert says "Done"', "<button onclick=\"alert('Done')\">Go</button>", ("Done", "Undone")),
    ("The row for Ada does not contain Away", TABLE, ("Active", "Away")),
    ("The row for Bob shows Away", TABLE, ("Away", "Not Away")),
    ("There is no row for Cy", TABLE, ("Bob", "Cy")),
    ("The table does not have an Email column", TABLE, ("Stock", "Email")),
    ("Locked is not in the Status column", TABLE, ("Away", "Locked")),
    ("I should not see Cy in the list of users", TABLE, ("Bob", "Cy")),
    ("There are no Locked users", TABLE, ("Away", "Locked")),
    ("There is a row with Bob and Away", TABLE, ("<td>Away</td><td>25", "<td>x</td></tr><tr><td>Away")),
    ("Only Ada and Bob are listed", TABLE, ("</tbody>", "<tr><td>Cy</td><td>Away</td><td>1</td></tr></tbody>")),
    ("There is no Delete button", "<button>Edit</button>", ("<button>", '<button aria-label="Delete">')),
    ("The Search field is not shown", "<input name=q>", ("<input", '<input placeholder="Search"')),
    ("No error is shown under the Email field", NATIVE, ("</label>", '</label><p class="error">Bad</p>')),
    ("Email has no error", NATIVE, ("<input", '<input aria-invalid="true"')),
    ("The total is not 0", "<p>Total: <b>$5.00</b></p>", ("5", "0")),
    ("The status is Paid", "<dl><dt>Status<dd>Paid<dt>By<dd>Card</dl>", ("Status<dd>", "Was<dd>Paid<dt>Status<dd>Un")),
    ('The message says "Thank you"', '<h1>Order</h1><p id="done" role="status">Thank you</p>', ("<p", "<p hidden")),
    ("The heading contains Tasks", "<h1>Tasks</h1>", ("Tasks</h1>", "Home</h1><p>Tasks</p>")),
    ("Large is selected", SELECT + "<p>Extra</p>", ("selected>Large", ">Large<option selected>Extra Large")),
    ("There are 2 Away users", "<h1>Users</h1>" + TABLE.replace("Active", "Away"), ("Away", "Active")),
    ("Bob does not have Active status", TABLE, ("Away", "Active")),
]  # fmt: skip


@pytest.mark.parametrize(("step", "page", "change"), CLAIMS, ids=[step for step, *_ in CLAIMS])
async def test_a_claim_and_its_saved_vero_fail_when_the_page_changes(tester, step, page, change):
    await tester.open(page)
    await tester.do(step)
    if "alert" in step:
        await tester.do("Accept the alert")
    assert await tester.replay() is None
    changed = page.replace(*change, 1)
    assert (await tester.replay(changed, timeout_ms=250)).kind == "assertion"
    await tester.open(changed)
    assert (await tester.refused(step)).kind == "assertion"


async def test_a_failure_gives_expected_and_actual(tester):
    await tester.open(TABLE)
    error = await tester.refused("Verify the status of Bob is Active")
    assert (error.expected, error.actual) == ('the status of Bob to be "Active"', '"Away"')


async def test_an_alert_is_judged_by_its_words(tester):
    await tester.open("<button onclick=\"alert('Not Saved')\">Go</button>")
    await tester.do("Click Go")
    for step in ("Verify a success message is shown", 'Verify the alert text is "Saved"'):
        assert (await tester.refused(step)).kind == "assertion"


async def test_only_what_a_person_sees_counts_as_shown(tester):
    await tester.open('<input value="Paint"><p style="opacity: 0">Faded</p><p style="display: none">Gone</p>')
    for words in ("Paint", "Faded", "Gone"):
        assert (await tester.refused(f'Verify "{words}" is shown')).kind == "assertion"


async def test_an_absence_waits_for_what_the_last_action_started(tester):
    await tester.open("<button onclick=\"setTimeout(() => this.after('Declined'), 400)\">Pay</button>")
    await tester.do("Click Pay")
    assert (await tester.refused('I should not see "Declined"')).kind == "assertion"


async def test_a_step_that_checked_nothing_does_not_pass(tester):
    await tester.open('<a href="#a">Account</a> <a href="#o">My orders</a><h1>Cart</h1><label>Email <input></label>')
    for step in [
        "Then the account is not locked",
        "Then the account is not disabled",
        "The order was not placed",
        "Then I do not receive an email",
        "Then I receive an email",
        "Then I do not pay",
        "I should not see orders that are late",
    ]:
        await tester.refused(step)
    await tester.do("When I do not enter an email", "Then I do not get an error", "Account is not disabled")


async def test_a_look_is_not_denied_by_reading_a_value(tester):
    await tester.open('<label>Email <input style="background: yellow" value=ada></label>')
    await tester.refused("The Email input is not highlighted")
    await tester.do('The Email input is not "highlighted"')


async def test_an_absence_from_a_row_needs_that_row(tester):
    await tester.open(TABLE)
    await tester.do("The row for Ada has no Delete button")
    assert await tester.replay(TABLE.replace("Ada", "Cy"), timeout_ms=100)
    await tester.refused("The row for Ada has no Delete button")
