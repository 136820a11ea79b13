"""Everyday ways to say things, on one ordinary page."""

DEEDS = {
    "Put Smith in for the last name": "ln.value == 'Smith'",
    "Last name -> Jones": "ln.value == 'Jones'",
    "Use Lee as the last name": "ln.value == 'Lee'",
    "Clear the first name and enter Eve instead": "fn.value == 'Eve'",
    "Enter Al and Wu in the first name and last name fields": "fn.value + ln.value == 'AlWu'",
    'Write a note saying "ring twice"': "notes.value == 'ring twice'",
    "Make the quantity 3": "qty.value == 3",
    "Set the quantity to five": "qty.value == 5",
    "Increase the quantity by 1": "qty.value == 6",
    "Set the start date to the 3rd of May 2031": "sd.value == '2031-05-03'",
    "If Country is empty, select Peru in Country": "co.value == 'Peru'",
    'If Country is Peru, choose "Spain" country': "co.value == 'Spain'",
    "If Country is Peru, select Chad in Country": "co.value == 'Spain'",
    "If Notes is empty, clear First name": "fn.value == 'Al'",
    "Expand the Country list and choose the last option": "co.value == 'Chad' && !exp.checked",
    "Click on Country and click Spain": "co.value == 'Spain'",
    "Let's enter a last name (e.g. Roe)": "ln.value == 'Roe'",
    "Search for the customer Bob": "q.value == 'Bob'",
    "Click the radio button next to Express": "exp.checked",
    "Set First name to Al and tab out": "fn.value == 'Al'",
    "Change the last name to Poe in the Profile section": "ln.value == 'Poe'",
    "Change the last name to Doe without saving": "ln.value == 'Doe'",
    "Type Doe slowly into Last name": "ln.value == 'Doe'",
    "Type Doe into Last name. Also verify Last name is Doe": "ln.value == 'Doe'",
    "Type the name Loe in Last name to check the counter": "ln.value == 'Loe'",
    "Set the last name to blank": "ln.value == ''",
    "Set Notes to Try again": "notes.value == 'Try again'",
    "Search for order 1002": "q.value == '1002'",
    "Enter Al in the first field under Profile, choose Spain as country and tab out": "co.value == 'Spain'",
    "chnage the last name to Foe": "ln.value == 'Foe'",
    "Make the profile public": "pub.checked",
    "Select the first two rows": "c1001.checked && c1002.checked && !c1003.checked",
    "Select orders 1003 and 1004": "c1003.checked && c1004.checked",
    "Look for Ada using the search box": "q.value == 'Ada'",
    "Remove the Gift chip": "document.querySelectorAll('.chip').length == 1",
    "Click the button to create a new order": "clicked.at(-1) == 'create'",
    "Edit the order placed by Cy Dunn": "clicked.at(-1) == 'edit1003'",
    "Go to the second page": "clicked.at(-1) == 'two'",
    "Delete order 1002 and type Twice in the popup": "why.value == 'Twice'",
    "Confirm the deletion in the popup": "clicked.at(-1) == 'yes'",
}
# Each holds, and is false with the second words in place of the first.
CLAIMS = [
    ("The order was created successfully", "order", "customer"),
    ("A green message confirms that the order was created", "created", "deleted"),
    ("Email has an error", "Email", "Last name"),
    ("I am signed in as Dana", "Dana", "Ada"),
    ("The Orders page shows Ada King", "Orders", "Checkout"),
    ("The Help link points to /help", "/help", "/hel"),
    ('The Email field has the placeholder "you@example.com"', "you@", "me@"),
    ("The password is masked", "password", "first name"),
    ("There are 2 paid orders", "2", "4"),
    ("None of the rows are selected", "None of the", "4"),
    ("Save changes is visible and enabled", "Save changes", "Publish"),
    ("Last name has no value", "Last", "First"),
    ("Remember me remains ticked", "ticked", "unticked"),
    ("Subtotal: $122.00 is displayed", "122", "12"),
    ("The table does not list Zed or Yan", "Yan", "Ada King"),
    ("Country is not set", "Country", "Status"),
    ("Eve is not in the First name field", "Eve", "Dana"),
    ("The Status dropdown does not have Paid selected", "Paid", "All"),
    ("There is no order for Zed", "Zed", "Bob Ames"),
    ("Bob Ames is not first", "Bob Ames", "Ada King"),
    ("Mali is not in the Country list", "Mali", "Peru"),
    ("There are 7 headings", "7", "9"),
    ("The Country dropdown has 4 options", "4", "2"),
    ("Ada King comes first", "Ada King", "Cy Dunn"),
    ("The table contains Ada King, Bob Ames and Cy Dunn", "Cy Dunn", "Zed"),
    ("Bob Ames lives in Lima", "Lima", "Bern"),
    ("Ada King is in stock", "Ada King", "Bob Ames"),
    ("The Desk Lamp costs $24.00", "24", "8"),
    ("Oak Shelf is out of stock", "Oak Shelf", "Desk Lamp"),
    ("I see the owner Lee Wong", "Lee Wong", "Dana"),
    ("The Tasks list is in alphabetical order", "alphabetical", "descending"),
    ("The upload progress is at 40%", "40", "4"),
    ('I do not see "locked"', '"locked"', "anything locked"),
]
# These may need a tester's answer, but must not pass when they are false.
LOOSE_CLAIMS = [
    ("Only 4 rows remain", "4", "3"),
    ("Order 1002 belongs to Bob Ames and totals $40.00", "40", "12"),
    ("Neither Zed nor Yan is listed", "Yan", "Ada King"),
    ("Bob Ames appears with a total of $40.00", "40", "12"),
    ("Quantity is between 1 and 3", "and 3", "and 1"),
]


async def test_deeds_have_their_effect_and_replay(tester):
    await tester.open("orders.html")
    for step, effect in DEEDS.items():
        await tester.do(step)
        assert await tester.js(effect), step
    assert await tester.replay() is None
    assert await tester.js("co.value + fn.value + qty.value + clicked.at(-1)") == "SpainAl6yes"


async def test_true_claims_hold_and_replay(tester):
    await tester.open("orders.html")
    await tester.do(*(step for step, *_ in CLAIMS))
    assert await tester.replay() is None


async def test_the_search_box_takes_only_what_is_meant_for_it(tester):
    await tester.open("orders.html")
    await tester.refused("Search hints are displayed")
    await tester.refused("Filter the City column by Bern")
    assert await tester.js("q.value") == ""


async def test_their_near_misses_fail(tester):
    await tester.open("orders.html")
    for step, true, false in (*CLAIMS, *LOOSE_CLAIMS):
        await tester.refused(step.replace(true, false))
