"""An error, a warning or a success is known by what a person sees, and a message by its meaning."""

import pytest

FORM = (
    "<h1>Checkout</h1><label>Card <input> <b style='color: red'>*</b></label><button style='color: red'>Delete</button>"
)
ERRORS = [
    "<p>ERROR: payment declined</p>",
    "<div role=alert>Your order could not be created</div>",
    "<p style='color: #d32f2f'>Enter a later date</p>",
    "<div style='background: #fde8e8; padding: 8px'>Enter a later date</div>",
    "<p>❌ Enter a later date</p>",
    "<p>Something went wrong.</p>",
    "<div class=toast>Report generation failed</div>",
    "<div class='alert alert-success'>Payment failed</div>",
]
HARMLESS = [
    "<div role=status>Your order has been placed</div>",
    "<div role=alert class='alert alert-info' style='background: #def'>We close at six</div>",
    "<p>No errors were found.</p><p>This action cannot be undone.</p>",
    "<table><tr><th>Job<th>State<tr><td>Build<td>Failed</table><a href=/e>Error log</a>",
    "<p>Now <span style='color: red'>$5.00</span></p><h2 style='color: red'>Sale</h2>",
]


async def test_an_error_is_known_by_its_role_colour_icon_or_words(tester):
    for page in HARMLESS:
        await tester.open(FORM + page)
        await tester.do("No error is shown")
        await tester.refused("An error is shown")
    for page in [*ERRORS, "<div role=alert>Out of stock</div>"]:
        assert (await tester.replay(FORM + page, timeout_ms=20)).kind == "assertion", page
    for page in ERRORS:
        await tester.open(FORM + page)
        await tester.do("An error message is shown")
        await tester.refused("A success message is shown")


async def test_a_warning_is_neither_an_error_nor_a_success(tester):
    await tester.open(FORM + "<p style='background: #fff3cd'>⚠ Your plan ends soon</p>")
    await tester.do("A warning is shown", "No error is shown", "No success message is shown")


@pytest.mark.parametrize(
    "other",
    [
        "Payment from Bob to Ann failed. Nothing was sent.",
        "The payment will be sent tomorrow.",
        "The payment is being sent",
        "No payment was sent.",
        "The payment wasn't sent",
        "Payment cancelled, but a receipt was sent.",
        "Was the payment sent?",
    ],
)
async def test_a_message_is_judged_by_its_meaning(tester, other):
    step = "A message says that the payment was sent"
    await tester.open("<p role=status>Your payment 1042 has been sent.</p>")
    await tester.do(step)
    assert 'SAYING "payment … sent"' in tester.vero
    assert (await tester.replay(f"<p role=status>{other}</p>", timeout_ms=20)).kind == "assertion"
    assert (await tester.refused(step)).kind == "assertion"


async def test_names_keep_their_order_in_a_message(tester):
    await tester.open("<p role=status>Bob invited Ann.</p>")
    await tester.do("A message says that Bob invited Ann")
    await tester.refused("A message says that Ann invited Bob")


async def test_an_error_stays_with_its_field_in_a_form_with_no_wrappers(tester):
    page = "<form><label for=a>Email</label><input id=a>{}<br><label for=b>Phone</label><input id=b>{}</form>"
    error = "<span class=error>Too short</span>"
    await tester.open(page.format(error, ""))
    await tester.do("Email has an error", "Phone has no error")
    assert (await tester.replay(page.format("", error), timeout_ms=20)).kind == "assertion"


async def test_good_news_of_another_thing_is_not_news_of_this_one(tester):
    await tester.open("<p role=status class=success>Customer deleted</p>")
    await tester.refused("A message says that the order was deleted")
    await tester.open("<p role=status class=success>Deleted successfully.</p>")
    await tester.do("A message says that the order was deleted")
    assert await tester.replay("<p role=status class=success>Customer deleted successfully.</p>", timeout_ms=20)


async def test_an_error_inside_its_fields_label_is_an_error(tester):
    label = "<label>Email <b style='color: red'>*</b> <input> {}</label>"
    await tester.open(label.format(""))
    await tester.do("There is no error for Email")
    await tester.open(label.format("<small style='color: #c00'>Use your work address</small>"))
    assert "work address" in (await tester.refused("There is no error for Email")).actual


@pytest.mark.parametrize("state", ["<span style='color: green'>closed</span>", "<b class='badge success'>On time</b>"])
async def test_a_state_in_green_is_no_success_message(tester, state):
    await tester.open(f"<h1>Bug 9</h1><div>{state}</div><p>The printer is jammed")
    await tester.refused("A success message is displayed")
