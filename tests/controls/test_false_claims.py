"""Claims that look true and are not, and saved checks that must notice a page on which they no longer hold."""

import pytest


def table(*rows):
    head, *body = ([*row.split(",")] for row in rows)
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in body)
    return (
        f"<table><thead><tr>{''.join(f'<th>{name}</th>' for name in head)}</tr></thead><tbody>{cells}</tbody></table>"
    )


def at(address):
    return f"<script>history.replaceState(0, '', '{address}')</script><p>Hello</p>"


STOCK = table("Name,Status,Stock", "Ada,Away,3", "Bob,Away,25")
# What the steps below say of Status and Stock is now true only of the columns that have taken their places.
SHIFTED = table("Name,Was,Sold,Status,Stock", "Ada,Away,3,Locked,90", "Bob,Away,25,Locked,8")
SPANNED = "<table><thead><tr><th colspan=2>Name<th>Status<tbody><tr><td>Ada<td>King<td>Away</table>"
PRICES = table("Name,Amount", "Tea,$5", "Jam,$6")
BUTTONS = table("Name,Actions", "Ada,<button>Delete</button>", "Bob,<button>Delete</button>")
GROUPED = "<table><tr><th>ID<th>Title<tr><th colspan=2>Urgent<tr><td>1<td>Leak</table>"
MEALS = "<div role=listbox aria-label=Meals><p role=option>Lunch<p role=option aria-selected=true>Dinner</div>"
RADIOS = """<p>Size</p><div role=radiogroup><label><input type=radio name=a>S</label>
<label><input type=radio name=a checked>L</label></div>"""
PARTS = "<span id=l>Start date</span><div role=group aria-labelledby=l>{}</div>".format(
    "/".join(
        f"<span role=spinbutton contenteditable aria-label={part}>{value}</span>"
        for part, value in (("month", 3), ("day", 10), ("year", 2027))
    )
)
CHIPPED = """<div><label for=i>Tags</label><div style="display: flex; border: 1px solid"><div><span>sale</span><button
aria-label="Delete sale">x</button></div><input id=i style="border: 0"></div></div>"""
SIZES = "<label>Size <select><option>Small<option selected>Medium</select></label>"

# The step, a page on which it holds, and one on which it does not, or the change that makes that one.
CHANGES = [
    ("Leak is listed under Urgent", GROUPED, ("<tr><td>1", "<tr><th colspan=2>Later<tr><td>1")),
    ("The error says Wrong password", "<p role=alert class=error>Wrong password</p>", ("Wrong", "Weak")),
    ("The welcome message shows Ann", "<p>Welcome, Ann</p><a href=#>Log out</a>", ("Ann", "Bob")),
    ("Meals is Dinner", MEALS, ("true", "false")),
    ("Tags is not empty", CHIPPED, ("<span>sale</span>", "")),
    ("Size shows L", RADIOS, (" checked", "")),
    ("Size is not S", RADIOS, ("<input type=radio name=a>S", "<input type=radio name=b checked>S")),
    ("The Start date is 3/10/2027", PARTS, (">10<", ">11<")),
    ("The Start date is not 3/11/2027", PARTS, (">10<", ">11<")),
    ("The price of Tea is 5", PRICES, ("Amount", "Discount amount")),
    ("Tea costs $5", PRICES, ("Amount", "Tax")),
    ("The status of Ada is Away", STOCK, SHIFTED),
    ("The status of Ada is not Locked", STOCK, SHIFTED),
    ("The stock of Ada is less than 5", STOCK, SHIFTED),
    ("The table is sorted by Stock", STOCK, SHIFTED),
    ("Away is in the Status column", STOCK, SHIFTED),
    ("Locked is not in the Status column", STOCK, SHIFTED),
    ("Locked is not in the Status column", SPANNED, ("Away", "Locked")),
    ("Bob has no link", "<ul><li>Ada <a href=#a>Edit</a><li>Bob</ul>", ("Bob", "Bob <a href=#b>Edit</a>")),
    ("The error message says Too short", "<input aria-invalid=true aria-describedby=n><p id=n>Too short", ("true", "")),
    ("The success message says Saved", '<p role=alert class="alert alert-success">Saved</p>', ("success", "danger")),
    ('I see the success message "Saved"', '<div class="success"><p>Saved</p></div>', ("success", "error")),
    ("A success message is shown", '<p role=status style="color: green">Done</p>', ("green", "red")),
    ("An error is shown", "<p role=alert>Login failed</p>", ("Login failed", "Welcome")),
    ("No success message is shown", "<h1>Pay</h1><p role=status></p>", ("></p", ">Saved</p")),
    ("The URL is not /other", at("/this"), at("/other/")),
    ('The URL does not contain "q=a b"', at("/this"), at("/?q=a+b")),
    ("I am on the Orders page", at("/orders"), at("/login?next=/orders")),
    ("I am not on the Home page", at("/orders"), at("/")),
    ("The Help link does not point to /help", "<a href=/faq>Help</a>", ("faq", "help/")),
    ("The progress is not 50%", "<progress aria-label=Progress value=0.2></progress>", ("0.2", "0.5")),
    ("The progress is 25%", "<progress aria-label=Progress value=50 max=200></progress>", ("200", "100")),
    ("The total is not $5", "<p>Total <b>$6.00</b></p>", ("6", "5")),
    ("Name is not ada", "<p>Ask Ada</p><label>Name <input value=Bob></label>", ("Bob", "Ada")),
    ("The heading ends with King", "<h1>Ada King</h1>", ("Ada King", "King Ada")),
    ("The status shows Paid", "<dl><dt>Status<dd>Paid today</dl>", ("Paid", "Not Paid")),
    ("Every row shows Away", STOCK, ("Away", "Not Away")),
    ("Every row has a Delete button", BUTTONS, ("<button>Delete</button>", "Delete")),
    ("The Size dropdown does not have a Large option", SIZES, ("Small", "Large")),
    ("The Next link is enabled", '<ul><li class="page"><a href="#2">Next</a></ul>', ("page", "page disabled")),
    ("Name is valid", '<div class="field"><label>Name <input></label></div>', ("field", "field has-error")),
]


@pytest.mark.parametrize(("step", "page", "change"), CHANGES, ids=[step for step, *_ in CHANGES])
async def test_a_claim_fails_live_and_on_replay_once_it_is_false(tester, step, page, change):
    await tester.open(page)
    await tester.do(step)
    assert await tester.replay() is None
    changed = change if isinstance(change, str) else page.replace(*change, 1)
    assert (await tester.replay(changed, timeout_ms=300)).kind == "assertion"
    await tester.open(changed)
    await tester.refused(step)


@pytest.mark.parametrize(
    ("step", "page"),
    [
        ("Tags is empty", CHIPPED),
        ("Ada is above Bob", "<p><b>Ada</b> <b>Bob</b></p>"),
        ("I am on the Login page", "<h1>Login successful!</h1>"),
        ("The price is $5", "<h1>Tea</h1><dl><dt>Shipping<dd>$5</dl>"),
        ("The total is 5", "<p>Total <s>$5</s> <b>$4</b></p>"),
        ("The total is less than 5", "<p>Total <b>2k</b></p>"),
        ("The total is greater than $5", "<p>Total <b>10%</b></p>"),
        ("The progress is not complete", "<progress aria-label=Progress value=1></progress>"),
        ("I am on the Orders page", at("/orders") + "<h1>Page not found</h1>"),
    ],
)
async def test_a_claim_that_only_looks_true_fails(tester, step, page):
    await tester.open(page)
    await tester.refused(step)


async def test_a_variable_stays_one_in_a_saved_percentage_and_address(tester):
    await tester.open(at("/this/") + "<progress aria-label=Progress value=0.2></progress>")
    row = tester.session.variables.row = {"SHARE": "50%", "PATH": "/other"}
    await tester.do("The progress is not {{SHARE}}", "The URL is not {{PATH}}")
    assert await tester.replay() is None
    for change in ({"SHARE": "20%"}, {"PATH": "/this"}):
        tester.session.variables.row = row | change
        assert (await tester.replay(timeout_ms=300)).kind == "assertion"
