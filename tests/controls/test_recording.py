"""What was meant stays symbolic in the saved scenario: variables, relative dates, states and untaken branches."""

from datetime import date, timedelta

import pytest

from verotui.assist.corrections import reword
from verotui.selectors.proposals import propose

BANNER = '<div class="cookie-banner">We use cookies <button id="yes">Accept</button></div>'
REST = '<button id="go">Continue</button>'


async def test_a_variable_that_chooses_a_row_or_an_option_chooses_another_in_replay(tester):
    await tester.open("showroom.html")
    tester.session.variables.row = {"WHO": "Bob Ames", "KIND": "Personal"}
    await tester.do("Click the pencil in the row for {{WHO}}", "Select {{KIND}} as the type")
    tester.session.variables.row = {"WHO": "Cy Dunn", "KIND": "Small Business"}
    assert await tester.replay() is None
    assert await tester.js("[clicked[0], type.chosen]") == ["edit-121", ["Small Business"]]


async def test_a_relative_date_is_not_frozen(tester):
    await tester.open("showroom.html")
    await tester.do("Set the start date to tomorrow")
    tomorrow = (date.today() + timedelta(days=1)).isoformat()
    assert await tester.js("start.value") == tomorrow
    assert tomorrow not in tester.vero


async def test_turning_on_stays_a_state(tester):
    page = '<style>input {display: none}</style><label><input type="checkbox" id="box"> Dark mode</label>'
    await tester.open(page)
    await tester.do("Turn on dark mode")
    assert await tester.replay(page.replace("id=", "checked id=")) is None
    assert await tester.js("box.checked")


@pytest.mark.parametrize("recorded_on", [BANNER + REST, REST], ids=["taken", "untaken"])
@pytest.mark.parametrize(
    "step",
    [
        "If a cookie banner appears, accept it, otherwise click Continue",
        'If "Accept" is visible, click it, otherwise click Continue',
    ],
)
async def test_both_branches_of_a_conditional_are_saved(tester, step, recorded_on):
    await tester.open(recorded_on)
    await tester.do(step)
    assert await tester.js("clicked") == (["go"] if recorded_on == REST else ["yes"])
    for page, clicked in ((BANNER + REST, ["yes"]), (REST, ["go"])):
        assert await tester.replay(page) is None
        assert await tester.js("clicked") == clicked


@pytest.mark.parametrize("shown", ["<dl><dt>Order number</dt><dd>A-17</dd></dl>", "<p>Order number: A-17</p>"])
async def test_a_remembered_value_is_read_again_in_replay(tester, shown):
    page = shown + '<label>Find <input id="box"></label>'
    await tester.open(page)
    await tester.do("Remember the order number", "Type the remembered order number into Find")
    assert await tester.js("box.value") == "A-17"
    assert await tester.replay(page.replace("A-17", "B-99")) is None
    assert await tester.js("box.value") == "B-99"


@pytest.mark.parametrize("label", ["Password", "Door code"])
async def test_a_literal_for_a_password_field_is_rewritten(tester, label):
    await tester.open(f'<label>{label} <input type="password" id="box"></label>')
    result = await tester.do(f'Type "moss Kettle 9" into {label}')
    assert result.text == f"Type {{{{PASSWORD}}}} into {label}"
    assert "Kettle" not in tester.vero
    assert await tester.replay() is None
    assert await tester.js("box.value") == "moss Kettle 9"


async def test_a_saved_condition_is_as_strict_as_its_english(tester):
    page = "<dl><dt>Status</dt><dd>Active</dd></dl>" + REST
    await tester.open(page)
    await tester.do('If the status is "Active", click Continue')
    assert await tester.replay(page.replace("Active", "Inactive")) is None
    assert await tester.js("clicked") == []


async def test_a_variable_is_expected_as_whole_words(tester):
    await tester.open("<p>It is active today</p>")
    tester.session.variables.row = {"STATE": "active"}
    await tester.do('Verify "{{STATE}}" is shown')
    assert (await tester.replay("<p>It is inactive today</p>", timeout_ms=250)).kind == "assertion"
    tester.session.variables.row = {"STATE": "inactive"}
    assert await tester.replay() is None


async def test_secrets_stay_out_of_untaken_branches_addresses_and_fingerprints(tester):
    await tester.open('<label>Code <input type="password"></label><ul><li>moss-Kettle-9 <button>Revoke</button></ul>')
    await tester.do('If "Locked" is visible, type "moss-Kettle-9" into Code')
    revoked = await tester.do("Click Revoke")
    await tester.do(f"Open {tester.url.replace('//', '//bob:tall-Pine-4@')}/")
    assert not any("Kettle" in str(one.fingerprint) for one in revoked.elements.values())
    assert "Kettle" not in tester.vero
    assert "Pine" not in tester.vero


async def test_a_chosen_card_is_known_by_its_name_and_not_its_price(tester):
    card = '<article><h3>{}</h3><form><b>${}</b> <button type="button">Add to cart</button></form></article>'
    await tester.open(card.format("Blue Mug", 12) + card.format("Travel Mug", 18))
    (choice,) = (await tester.session.run_step("add the mug to the cart")).choices
    second = choice.candidates[1].element
    assert "Travel Mug" in propose(second, choice.snapshot, ())[0].selector.value
    assert reword("add the mug to the cart", choice, second) == 'Click "Add to cart" for "Travel Mug"'


async def test_words_that_links_break_up_are_not_quoted_in_a_selector(tester):
    message = '<ul class="messages"><li class="success">The mug “<a href="#1">Blue</a>” was added.</li></ul>'
    await tester.open(f'{message}<table><tr><td><a href="#2">Blue</a></td></tr></table>')
    await tester.do("Check that the success message mentions Blue")
    assert await tester.replay() is None
    assert await tester.replay(message.replace("Blue", "Red"), timeout_ms=250)


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        ('<button data-testid="it">Log out</button>', "Verify the Log out button is visible", "Log out"),
        ('<h1 data-testid="it">Orders</h1>', "Verify the Orders heading is shown", "Orders"),
        ('<img data-testid="it" alt="Gold badge" src="x.png" width="50">', "I see the Gold badge image", "Gold"),
        ('<dialog open data-testid="it"><h2>Delete file</h2></dialog>', "The Delete file dialog is open", "Delete"),
        ('<p class="success" id="it">Profile saved</p>', "A success message about the profile is shown", "Profile"),
    ],
)
async def test_a_check_of_a_named_thing_fails_on_replay_once_it_says_something_else(tester, page, line, words):
    await tester.open(page)
    await tester.do(line)
    assert await tester.replay() is None
    assert (await tester.replay(page.replace(words, "Other"), timeout_ms=100)).kind == "assertion"


async def test_a_condition_on_a_button_is_not_met_by_a_longer_label(tester):
    await tester.open("<h1>Offer</h1><button onclick='this.remove()'>Close</button>")
    await tester.do('Click "Close" if it is visible')
    assert await tester.replay("<h1>Home</h1><button onclick='hit = 1'>Close account</button>", timeout_ms=50) is None
    assert await tester.js("window.hit") is None
