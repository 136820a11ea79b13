"""A check is about the thing that the step names, in the place that it names, and is saved for people to read."""

import re

import pytest

SUGGESTED = "<h2>You may also like</h2><ul><li>Travel Mug<li>Desk Lamp</ul>"
TABLES = "".join(f"<table><caption>{name}</caption><tr><th>Name<tr><td>{{}}</table>" for name in ("Staff", "Guests"))
PAIRS = "<div><b>Due date:</b><div>{}</div></div><div><b>Done:</b><div>0%</div></div>"
AT = "<p>Hello</p><script>history.replaceState(0, '', '{}')</script>"
SIZES = "<table><tr><th>File<th>Size<tr><td>a<td>{}<tr><td>b<td>{}<tr><td>c<td>{}<tr><td>d<td>N/A</table>"
MENU = "<nav><ul><li><a href=/p>Products</a><li><a href=/o>Orders</a></ul></nav>"
BOLD_TITLES = "<aside><b>Labels</b><p>bug</p><b>Owner</b><p>{}</p><b>Reviewer</b><p>{}</p></aside>"
TABS = "<h1>Issues</h1><div><a href=#o>{} Open</a> <a href=#c>{} Closed</a></div>"
ISSUES = """<a href=/l>Labels</a><ul><li><b>Leak</b> <span class=labels>{}</span>
<li><b>Gate</b> <span class=labels><i>idea</i></span></ul>"""
TRACKED = """<h1>Issues</h1><table><tr><th>No<th>Kind<th>Status<tr><td>4<td>{}<td>New<tr><td>5<td>Bug<td>New
<tr><td>6<td>Feature<td>Done</table>"""
NAMED = "<table><tr><th>No<th>Subject<tr><td>1<td>{}<tr><td>2<td>{}</table>"
ROLES = "<table><tr><th>User<th>Role<tr><td>Ann<td>{}<tr><td>Bob<td>Owner</table>"
DRAWN_TICK = (
    "<span style='display: inline-block; width: 9px; height: 9px; background: linear-gradient(red, red)'></span>"
)
ORDERS = "<h1>Orders</h1><table><tr><th>id<th>total<tr><td>{}<td>{}<tr><td>7<td>8</table>"
KEYS = "<h2>Table: pets</h2>{}<a href=/add>Add foreign key</a>"
BANNERED = "<section><h1>Invoice</h1><a href=/>Home</a></section><section>{}</section>"
ISSUE = "<main aria-label=Issue><h1>Leak</h1><ul><li>Ann commented</ul><h3>Milestone</h3><p>{}</p></main>"


@pytest.mark.parametrize(
    ("step", "good", "broken"),
    [
        ("Travel Mug is in the cart", "<h1>Cart</h1><ul><li>Travel Mug</ul>",
         f"<h1>Cart</h1><p>It is empty.</p>{SUGGESTED}"),
        ("Travel Mug is not in the cart", f"<h1>Cart</h1><ul><li>Tea</ul>{SUGGESTED}",
         "<h1>Cart</h1><h2>Items</h2><p>Travel Mug"),
        ("The cart contains Travel Mug", "<aside><h2>Cart</h2><p>Travel Mug</p></aside>",
         f"<aside><h2>Cart</h2></aside>{SUGGESTED}"),
        ("Products are listed", f"{MENU}<h1>Products</h1><ul><li>Tea<li>Jam</ul>",
         f"{MENU}<h1>Products</h1><p>Nothing yet</p>"),
        ("Cy is listed", "<ul><li>Ann<li>Cy</ul>", "<p role=status>Cy was added</p><p>Hello Cy</p><ul><li>Ann</ul>"),
        ('"Cy" is under Owner', BOLD_TITLES.format("Cy", "Bo"), BOLD_TITLES.format("Bo", "Cy")),
        ("Cy is not in the Owner section", BOLD_TITLES.format("Bo", "Cy"), BOLD_TITLES.format("Cy", "Bo")),
        ('"Cy" is shown under Product', f"{MENU}<div><h2>Product</h2><p>Cy</p></div>",
         f"{MENU}<div><h2>Product</h2><p>Bo</p></div><div><h2>Owner</h2><p>Cy</p></div>"),
        ("Closed shows 5", TABS.format(1, 5), TABS.format(5, 1)),
        ("Leak has no labels", ISSUES.format(""), ISSUES.format("<i>bug</i>")),
        ("The issue has no milestone", ISSUE.format("No milestone"), ISSUE.format("Sprint 1")),
        ("The status is not In Progress", "<dl><dt>Status<dd>New</dl>", "<dl><dt>Status<dd>In Progress</dl>"),
        ("Bug #4 is not listed", TRACKED.format("Feature"), TRACKED.format("Bug")),
        ("There are 2 new bugs", TRACKED.format("Bug"), TRACKED.format("Feature")),
        ('"Leak" is listed first', NAMED.format("Leak", "Leak in roof"), NAMED.format("Leak in roof", "Leak")),
        ("Ann has no role", ROLES.format(""), ROLES.format("Manager")),
        ("The Role column is empty for Ann", ROLES.format(""), ROLES.format(DRAWN_TICK)),
        ("Subject is optional", "<label>Subject <input></label>", "<label>Subject <b>*</b> <input></label>"),
        ("Order 10 is listed", ORDERS.format(10, 4), ORDERS.format(4, 10)),
        ("At least one row is shown", ORDERS.format(1, 2),
         "<h1>Orders</h1><p>No rows</p><ul id=menu><li><a href=/a>select</a> <a href=/b>orders</a></ul>"),
        ("The table has a foreign key", KEYS.format("<p>One foreign key: owner</p>"), KEYS.format("")),
        ("A due date is shown", PAIRS.format("Friday"), PAIRS.format("")),
        ("A due date is shown", "<p><b>Due date:</b> Friday</p>", "<p><b>Due date:</b></p>"),
        ("The due date is not empty", PAIRS.format("Friday"), PAIRS.format("-")),
        ("Documents are shown", "<h1>Documents</h1><ul><li>Plan<li>Memo</ul>", "<h1>Documents</h1><p>No data</p>"),
        ("I am on the Issues page", "<title>Issues</title><h1>Issues</h1>", "<title>Issues</title><h1>New issue</h1>"),
        ("Subject is valid", "<label for=s>Subject</label><input id=s><input>",
         "<label for=s class=error>Subject</label><input id=s><input>"),
        ("Ann is not an Admin", ROLES.format("Owner"), ROLES.format("Admin, Owner")),
        ('"Tax" is not in the invoice', BANNERED.format("<p>Fee</p>"), BANNERED.format("<p>Tax (9%)</p>")),
        ("A success message is shown", "<p class=success>Saved</p>", ROLES.format("<b class=success>Success</b>")),
        ("The total is less than $100", "<p>Total: <b>$48</b></p>", "<p>Total: <b>$2m</b></p>"),
        ("The total is $48", "<p>Total: <b>$48</b></p>", "<p>Total: <b>CA$48</b></p>"),
        ('"in stock" is shown', "<p>Now in stock</p>", "<p>Not currently in stock</p>"),
        ('The version is "1.1"', "<dl><dt>Version<dd>1.1</dl>", "<dl><dt>Version<dd>1.10</dl>"),
        ("Order #10 is not listed", ORDERS.format(4, 5), ORDERS.format(10, 5)),
        ("The total of order 10 is 10", ORDERS.format(10, 10), ORDERS.format(4, 10)),
        ("Order 10 is not selected", ORDERS.format("<input type=checkbox><a href=/o>10</a>", 5),
         ORDERS.format("<input type=checkbox checked><a href=/o>10</a>", 5)),
        ("The password is visible", "<label>Password <input></label>", "<label>Password <input type=password></label>"),
        ("The large modal is shown", "<dialog open><h2>Large modal</h2></dialog>", "<h2>Modal examples</h2>"),
        ("Sync cannot be ticked", "<label><input type=checkbox disabled>Sync</label>",
         "<label><input type=checkbox>Sync</label>"),
        ("Rejected is not available", "<p>Status <select><option>New</select>",
         "<p>Status <select><option>New<option>Rejected</select>"),
        ("A warning is shown", "<p class=warning>Low stock</p>", "<div class='card card-warning'>Examples</div>"),
        ("Blue Mug is listed", "<ul><li>Blue Mug<li>Lamp</ul>", "<ul><li>Blue Mug XL<li>Lamp</ul>"),
        ("The rating shows 5", "<dl><dt>Rating<dd>5 out of 5</dl>", "<dl><dt>Rating<dd>4 out of 5</dl>"),
        ("The total is 5", "<dl><dt>Total<dd>$5.00</dl>", "<dl><dt>Total<dd>5%</dl>"),
        ("The weight is more than 5kg", "<dl><dt>Weight<dd>7 kg</dl>", "<dl><dt>Weight<dd>700 g</dl>"),
        ("The price is $5", "<p>Price: <b>$5</b></p>",
         "<p>Price: <b style='text-decoration: line-through'>$5</b> <b>$7</b></p>"),
        ("The old price is $5", "<p>Old price: <s>$5</s></p>", "<p>Old price: <s>$15</s></p>"),
        ("The balance shows 20", "<p>Balance: 20</p>", "<p>Balance: -20</p>"),
        ("Ann is in the Staff table", TABLES.format("Ann", "Bob"), TABLES.format("Bob", "Ann")),
        ("The due date is not empty", PAIRS.format("Friday"), PAIRS.format("")),
        ("The Reply button is visible", "<button>Reply</button>", "<button>Reply all</button>"),
        ("Cy is in the results", "<ul><li>Cy<li>Di</ul>", '<p>No results for "Cy"</p>'),
        ("Mug is in the cart", "<h1>Cart</h1><h2>Items</h2><p>Mug", "<h1>Cart</h1><h2>Picked for you</h2><p>Mug"),
        ("The price shows $30", "<p class=price>$30</p>", "<p class=price><del>$30</del> <ins>$24</ins></p>"),
        ("The total is $48", "<p>Total: <b>$48</b></p>", "<p>Total: <b>$48 million</b></p>"),
        ("The URL contains /home", AT.format("/home"), AT.format("/login?next=%2Fhome")),
        ("Ada is listed", "<ul><li>Ada<li>Bob</ul>", "<nav><ul><li>Ada</ul></nav><ul><li>Bob</ul>"),
        ("The table is sorted by Size", SIZES.format(3, 20, 100), SIZES.format(100, 20, 3)),
        ("Ada is above Bob", "<p>Ada</p><p>Bob</p>", "<p style='float: left'>Ada</p><p>Bob</p>"),
        ("The Password field is empty", "<label>Password <input type=password></label>",
         "<label>Password <input type=password value=abc></label>"),
        ('"member" is shown', "<p>You are a member</p>", "<p>You are not a member</p>"),
        ("Sync is enabled", "<label><input type=checkbox checked>Sync</label>", "<button>Enable sync</button>"),
    ],
)  # fmt: skip
async def test_a_look_alike_does_not_pass(tester, step, good, broken):
    await tester.open(good)
    await tester.do(step)
    assert await tester.replay(broken, timeout_ms=50)
    await tester.refused(step)


async def test_a_denial_that_describes_its_thing_is_refused(tester):
    await tester.open(
        "<h1>Users</h1><a href=/q>Users assigned to me</a><dl><dt>Due<dd style='color: red'>Friday</dl>"
        "<table><tr><th>Login<th>Team<tr class='user locked'><td>cy<td>Sales</table>"
    )
    for step in ("There are no users assigned to Sales", "There are no locked users", "Due is not red"):
        assert re.search("proves nothing|found row", (await tester.refused(step)).message)


async def test_a_count_is_not_of_the_rows_or_cards_that_state_one(tester):
    await tester.open(
        "<h3>Tracking</h3><table><tr><th>Kind<th>open<tr><td>Bug<td>2<tr><td>Feature<td>5</table>"
        "<article><h3>Spring</h3><p>4 issues (0 closed)</article><article><h3>Fall</h3><p>4 issues (2 closed)</article>"
    )
    for step in ("There are 2 open features", "Spring has 1 closed issue"):
        assert (await tester.refused(step)).kind == "assertion"


async def test_a_word_that_only_stands_near_the_thing_proves_nothing(tester):
    await tester.open(
        "<header>Logged in as: Big Boss <a href=/a>Admin</a></header><div class=mode_admin><h1>Issues</h1>"
        "<table><tr><td>Subject<td><input></table><p>No data. This topic does not exist.</p>"
        "<ul role=tree><li role=treeitem>playground<li role=treeitem>wiki<ul><li role=treeitem>syntax</ul></ul></div>"
    )
    await tester.do("I am logged in as Big Boss", "syntax is under wiki")
    for step in (
        "I am logged in as admin",
        "The issue list is shown",
        "The topic exists",
        "syntax is under playground",
    ):
        assert (await tester.refused(step)).kind == "assertion"


async def test_the_heading_of_several_is_a_question_whichever_is_expected(tester):
    await tester.open("".join(f"<h2>{name}</h2><p>Text</p>" for name in ("Plans", "Team", "Help", "News", "Jobs")))
    assert (await tester.refused("The heading is Help")).kind == "ambiguous"
    await tester.do("A heading says Help", "The third heading is Help")


async def test_saved_checks_are_plain_vero_where_vero_has_a_near_one(tester):
    await tester.open(
        "<title>Staff list</title><h1>Staff</h1><p role=status>Ann was saved</p>"
        "<label>IBAN <input value='DE 44'></label>"
        "<table><tr><th>Name<th>Pay<tr><td>Ann<td>$48.00<tr><td>Bob<td>$5.00</table>"
    )
    await tester.do(
        '"Ann was saved" is visible',
        'I should not see "Overdue"',
        "No error is shown",
        "The table has 2 rows",
        "The pay of Ann is 48",
        "The page title contains Staff",
        "IBAN starts with DE",
        "The row for Bob has no Delete button",
    )
    lines = [line.strip() for line in tester.vero.partition("SCENARIO")[2].splitlines() if "VERIFY" in line]
    assert [line.replace("HomePage.", "") for line in lines] == [
        'VERIFY TEXT "Ann was saved" FIRST IS VISIBLE #! AS WORDS',
        'VERIFY TEXT "Overdue" FIRST IS NOT VISIBLE #! AS WORDS',
        "#! VERIFY PAGE SHOWS NO ERROR",
        "VERIFY rowsText HAS COUNT 2 #! AS SHOWN",
        '#! VERIFY annPayCell IS IN COLUMN "Pay"',
        'VERIFY annPayCell HAS TEXT "$48.00" #! AS SHOWN',
        'VERIFY TITLE CONTAINS "Staff" #! AS WORDS',
        '#! VERIFY ibanInput VALUE STARTS WITH "DE"',
        '#! VERIFY PAGE SHOWS NO BUTTON "Delete" IN ANY CASE IN bobRow',
    ]


async def test_a_claim_about_a_record_is_not_decided_by_what_surrounds_it(tester):
    await tester.open(
        "<a href=/p>Projects</a><h2>Issues</h2><select><option>open</select><form><table><tr><th><th>No<th>Kind"
        "<th>Owner<tr><td><input type=checkbox><td>8<td>Feature<td>Dave Lopper<tr><td><input type=checkbox><td>7"
        "<td>New<td>Ann Lee</table></form><fieldset><legend>Options</legend><p hidden>Group by</p></fieldset>"
    )
    await tester.do("The kind of issue 8 is not New", "There are 2 issues")
    for step in [
        *("Issue 8 is not a feature", "The owner of issue 8 is not Dave", "The owner of issue 8 is not specified"),
        *("Issues assigned to Ann Lee are not shown", "There are 2 projects", "The Owner dropdown is displayed"),
        *("The New issue form is shown", "The context menu is displayed", "The Options panel is displayed"),
    ]:
        await tester.refused(step)


async def test_the_menu_is_the_one_that_has_just_opened(tester):
    await tester.open(
        "<div class=menu><a href=/r>Roadmap</a></div><button onclick='more.hidden = false'>More</button>"
        "<div class=menu id=more hidden style='position: absolute; background: #fff'><a href=/e>Edit</a></div>"
    )
    await tester.do("Click More", "The context menu contains Edit")
    await tester.refused("The context menu contains Roadmap")


async def test_a_menu_or_a_title_is_not_the_list_that_it_names(tester):
    await tester.open("<p>Start</p>")
    await tester.do('"Start" is shown')
    await tester.open(
        "<h2>Settings</h2><div class=tabs><ul><li><a href=/m>Members</a><li><a href=/v>Versions</a></ul></div>"
        "<h3>Issues assigned to me</h3><p>No data</p>"
    )
    for step in ("The list of versions is shown", "The customer list is shown", "There are issues assigned to me"):
        assert (await tester.refused(step)).kind == "assertion"


async def test_neither_an_icon_nor_a_bar_of_filters_is_the_subject(tester):
    await tester.open(
        "<h1>Issues</h1><div><svg class=icon-issue-opened width=16 height=16><circle r=9 /></svg> Open</div>"
        "<div style='display: flex'><form><button>Find</button></form><form><button>Sort</button></form></div>"
    )
    await tester.refused("The issue is not open")
    assert (await tester.refused("2 issues are listed")).actual == "none"


async def test_a_failure_says_what_was_counted_and_that_only_the_tone_differs(tester):
    await tester.open("<h1>Pets</h1><ul><li>Rex<li>Tom</ul><p class=success>Name is taken</p>")
    assert '"Rex"' in (await tester.refused("There are 3 pets")).advice
    assert "The words are there" in (await tester.refused('The error says "Name is taken"')).advice
