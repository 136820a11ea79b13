"""Checks that the grammar misreads or cannot settle, each beside a page or a wording on which it is false."""

import pytest

DIALOG = """<h1>Invoices</h1><a href=#>Link settings</a>
<div role=dialog aria-labelledby=t><h2 id=t>{}</h2><p>Choose who gets it. <a href=#>Edit link settings</a></p>
<button>Send</button></div>"""
MENU = "<h1>Article</h1><div style='position: absolute'><div>Copy link</div><div>Send by email</div></div>"
LIST = "<h1>Watches</h1><table><tr><th>Site<th>Checked</tr>{}</table>"
HALL, FERRY = "<tr><td>Town hall agenda <i>News</i><td>today", "<tr><td>Ferry timetable<td>today"
FIELD = "<p>Last edited today</p><label>Client number <input value=C41 {}></label>"
NOTE = "<h1>Refund</h1><p>{}</p><button>Refund</button>"
ERROR = "<h1>Add folder</h1><label>Folder ID <input></label><p role=alert class=error>{}</p>"


@pytest.mark.parametrize(
    ("step", "true", "false"),
    [
        ('A dialog called "Share" should have opened.', DIALOG.format("Share"), DIALOG.format("Print")),
        ("Link settings dialog is displayed", DIALOG.format("Link settings"), DIALOG.format("Invite people")),
        ("Send by email modal opens", DIALOG.format("Send by email"), MENU),
        ('Then the watch "Town hall agenda" should appear in the list', LIST.format(HALL + FERRY), LIST.format(FERRY)),
        ("Client number cannot be edited", FIELD.format("readonly"), FIELD.format("")),
        (
            '"I am authorized to sign" has not been ticked.',
            "<label><input type=checkbox> I am authorized to sign</label>",
            "<label><input type=checkbox checked> I am authorized to sign</label>",
        ),
        (
            "And I am informed that $214.60 is available for refund",
            NOTE.format("$214.60 available for refund"),
            NOTE.format("$14.60 available for refund"),
        ),
        (
            "A red message should tell you that the folder ID must be unique.",
            ERROR.format("The folder ID must be unique."),
            ERROR.format("The folder ID cannot be blank."),
        ),
    ],
)
async def test_a_check_in_the_testers_words_holds_only_where_it_is_true(tester, step, true, false):
    await tester.open(true)
    await tester.do(step)
    assert await tester.replay(false, timeout_ms=50)
    await tester.open(false)
    await tester.refused(step)


@pytest.mark.parametrize(
    ("step", "page"),
    [
        ('Verify the message says "Order saved"', "<p role=status>Order draft saved</p>"),
        ("A message says three items were removed", "<p role=status>2 items deleted</p>"),
        ("Verify Blue Mug is shown in the basket", "<h1>Shop</h1><h2>Recommended</h2><ul><li>Blue Mug<li>Pen</ul>"),
        ('Only the watch "Ferry timetable" is listed', LIST.format(HALL + FERRY)),
        ('"Ferry timetable" is the first page in the list', LIST.format(HALL + FERRY)),
        ("Products are listed", "<nav><a href=/p>Products</a> <a href=/o>Orders</a></nav><h1>Home</h1>"),
        ("Desk Lamp is in the bag", "<h1>Bag</h1><p>Your bag is empty.</p><h2>More to buy</h2><ul><li>Desk Lamp</ul>"),
        ("I should see 2 rows (1 paid and 1 open)", LIST.format(HALL + FERRY)),
        ('"Notices" should be still open', "<h1>Chat</h1><button aria-label=Notices>@</button>"),
        ("A greyed out Save button is shown", "<button>Save</button>"),
        ("Verify the status is Paid", "<p>Status: Pending<p>Payment status: Paid"),
        ("I should be on the Orders page", "<h1>Dashboard</h1><div><h3>Orders</h3>4</div><div><h3>Users</h3>9</div>"),
        ("Verify there are 3 unread letters", "<h1>Inbox</h1><ul><li class=unread><b>Hi</b><li>Tea<li>Jam</ul>"),
        ("The row shows the pause icon", "<table><tr><td>Ferry<td><a href=# aria-label=UnPause>▶</a></table>"),
        (
            "The freeze window is closed.",
            "<div style='position: absolute; border: solid'><b>Freeze membership</b><p>From today</p></div>",
        ),
    ],
)
async def test_the_models_do_not_pass_what_the_grammar_rightly_fails(tester, step, page):
    await tester.open(page)
    await tester.refused(step)


async def test_a_denial_is_unsure_where_the_thing_has_another_name(tester):
    await tester.open("<article><p>Morning all</p><button aria-label='Add a reaction'>+</button></article>")
    assert (await tester.refused("Make sure there is no small add reaction (+) button")).kind in ("unsure", "assertion")
