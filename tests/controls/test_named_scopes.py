"""A saved selector keeps to the row, section or dialog that its step named, with no twin and with no healing."""

import pytest

CITY, GO = "<label>City <input value=Rome></label>", "<button id=go>Approve</button>"
ROW = f"<tr><td>Ann<td>{GO}"
# In each page, the element stands at {0} when it is recorded and at {1} in the replay.
MOVES = {
    "a list item": ("Click Approve next to Ann", "<ul><li>Ann {0}<li>Bob {1}</ul>", GO, 'li:text-is("Ann")'),
    "a test id that counts rows": (
        "Approve Ann",
        "<table><tr><td>Ann<td>{0}<tr><td>Bob<td>{1}</table>",
        "<button id=go data-testid=approve-1>Approve</button>",
        'tr:has(:text-is("Ann"))',
    ),
    "the subject of a check": (
        "City in the Billing section should be Rome",
        "<fieldset><legend>Billing</legend>{0}</fieldset><fieldset><legend>Shipping</legend>{1}</fieldset>",
        CITY,
        "Billing",
    ),
    "headings with nothing around them": (
        "Type Bern into City under Billing",
        "<h2>Billing</h2>{0}<h2>Shipping</h2>{1}",
        CITY,
        'preceding::h2[1][normalize-space()="Billing"]',
    ),
    "a section that is only implied": (
        "Type Bern into the billing city",
        "<div><h3>Billing</h3>{0}</div><div><h3>Shipping</h3>{1}</div>",
        CITY,
        'div:has(> h3:text-is("Billing"))',
    ),
    "a named dialog": (
        "Click Approve in the Refund dialog",
        "<div role=dialog aria-label=Refund>Sure? {0}</div><div role=dialog aria-label=Order>Sure? {1}</div>",
        GO,
        'role=dialog[name="Refund"]',
    ),
    "any dialog": ("Click Approve in the dialog", "<div role=dialog>Sure? {0}</div>{1}", GO, '[role="dialog"]'),
    "a row of one table": (
        "Click Approve for Ann in the Admins table",
        "<section><h2>Admins</h2><table>{0}</table></section><section><h2>Guests</h2><table>{1}</table></section>",
        ROW,
        'section:has(:text-is("Admins")) >> tr:has(:text-is("Ann"))',
    ),
}


@pytest.mark.parametrize("case", MOVES)
async def test_an_element_that_moved_elsewhere_is_not_found(tester, case):
    step, page, element, scope = MOVES[case]
    await tester.open(page.format(element, ""))
    await tester.do(step)
    assert scope.replace('"', "") in tester.vero.replace("\\", "").replace('"', "").replace("'", "")
    assert await tester.replay() is None
    error = await tester.replay(page.format("", element), timeout_ms=200)
    assert (error.kind in ("not_found", "assertion"), await tester.js("clicked")) == (True, [])
