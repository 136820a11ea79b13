"""Steps that ask for test data."""

import re
from dataclasses import replace

import pytest

from verotui.project.loading import load_folder
from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, replay_scenario
from verotui.session.session import Session

SIGN_UP = """<form role=search><input type=search aria-label=Search></form><form id=join>
<label>First name <input name=first required></label><label>Email <input name=mail type=email required></label>
<label>Password <input name=one type=password minlength=20></label>
<label>Confirm password <input name=two type=password minlength=20></label>
<label>Postcode <input name=post></label><label>Seats <input name=seats type=number min=10 max=20 step=5></label>
<label>Voucher <input name=voucher pattern="[A-Z]{2}-\\d{3}"></label><label>Born <input name=born type=date></label>
<label>Note <input name=note value=Kept></label><label>Initials <input name=initials maxlength=2></label>
<label>Plan <select name=plan required><option value="">Choose<option>Basic<option disabled>Gold</select></label>
<label><input type=radio name=size value=s required> Small</label>
<label><input type=radio name=size value=l> Large</label>
<label><input type=checkbox name=terms> I agree to the terms</label><label><input type=checkbox name=news> News</label>
<button>Join</button></form>"""
LOG_IN = "<form><label>Email <input></label><label>Password <input type=password></label><button>Log in</button></form>"


def values(session):
    return session.tabs.page.evaluate("Object.fromEntries(new FormData(document.forms.join))")


async def run(session, *lines):
    results = [await session.run_step(line) for line in lines]
    assert [result.error for result in results] == [None] * len(lines)
    return results


async def test_a_form_is_filled_within_its_constraints_and_replays_with_fresh_unique_values(session, settings, serve):
    results = await run(session, f"Go to {serve(SIGN_UP)}", "Fill the form with valid data")
    first = await values(session)
    assert await session.tabs.page.evaluate("document.forms.join.checkValidity()")
    assert all(first.values()) and first["one"] == first["two"]
    assert (first["note"], first["plan"], first["terms"], "news" in first) == ("Kept", "Basic", "on", False)

    Recorder(settings).plan(results, title="Join", feature="Club").commit()
    program = load_folder(settings.scenarios)
    (feature,) = (feature for document in program.documents for feature in document.features)
    await session.reset()
    await replay_scenario(Replay(session, program, settings.scenarios), feature, feature.scenarios[0])
    second = await values(session)
    assert {name for name in first if first[name] != second[name]} == {"mail", "one", "two"}

    await session.reset()
    for statement in (statement for result in results for statement in result.statements):
        await session.perform(statement)
    assert (await values(session))["mail"] not in ("", first["mail"], second["mail"])


async def test_a_form_gets_a_choice_in_each_custom_list_that_has_none(tester):
    lists = [("Size", "S,M", ""), ("Wood", "Ash,Oak", "data-chosen=Oak")]
    fields = "".join(f'<div>{n}<div class=select data-options="{o}" {more}></div></div>' for n, o, more in lists)
    await tester.open(f"<link rel=stylesheet href=widgets.css><form>{fields}</form><script src=widgets.js></script>")
    await tester.do("Fill the form with valid data")
    chosen = "[...document.querySelectorAll('.select')].map(one => one.chosen[0])"
    assert await tester.js(chosen) == ["S", "Oak"]
    assert await tester.replay() is None and await tester.js(chosen) == ["S", "Oak"]


async def test_a_field_that_asks_again_gets_what_the_first_holds(session, serve):
    names = ["Email", "Phone", "Account", "Confirm email", "Confirm phone", "Repeat account"]
    fields = "".join(f"<label>{name} <input name=f{at}></label>" for at, name in enumerate(names))
    secret = "<label>Password <input type=password></label><label>Confirm password <input type=password></label>"
    site = serve({"/": f"<form id=join>{fields}</form>", "/secret": f"<form>{secret}</form>"})
    await run(session, f"Go to {site}", "Type ada@a.test into Email", "Fill the form with valid data")
    given = list((await values(session)).values())
    assert all(given) and given[:3] == given[3:]
    await run(session, f"Go to {site}/secret", "Type moss-Kettle-9 into Password")
    assert "must repeat a secret" in (await session.run_step("Fill the form with valid data")).error.message


async def test_single_fields(session, serve):
    await run(session, f"Go to {serve(SIGN_UP)}", "Enter a random email", "Enter an invalid postcode")
    await run(session, "Fill Seats with an invalid number", "Verify Email has the value {{newEmail}}")
    await run(session, 'Type "a random name" into First name')
    given = await values(session)
    assert re.fullmatch(r"test\w{8}@example\.com", given["mail"])
    assert (given["post"], given["seats"], given["first"]) == ("!0", "9", "a random name")


async def test_a_random_value_is_made_anew_in_each_replay(tester):
    await tester.open("<label>Name <input id=a></label><label>Seats <input id=b type=number min=10 max=90 step=10>")
    await tester.do("Set Name to a random name", "Enter a random number in Seats")
    first = await tester.js("a.value")
    assert "[123456789]0" in tester.vero and first not in tester.vero
    assert await tester.replay() is None
    assert await tester.js("a.value") not in ("", first)
    assert "cannot choose at random" in (await tester.refused("Click a random field")).advice


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [
        (LOG_IN, "Enter a valid email", "cannot be made up"),
        (LOG_IN, "Fill the form with valid data", "cannot be made up"),
        (SIGN_UP, "Enter an invalid value in Note", "no invalid value"),
        (SIGN_UP, "Enter a random phone number in Email", "refuses"),
        (SIGN_UP, "Enter a random date in Note", "no random value"),
        (SIGN_UP, "Enter a random country in Note", "no random value"),
        (SIGN_UP, "Enter a valid coupon in Note", ""),
        (SIGN_UP + SIGN_UP, "Fill the form with valid data", "2 elements"),
    ],
    ids=range(8),
)
async def test_what_cannot_be_made_up_fails(session, serve, page, line, words):
    await run(session, f"Go to {serve(page)}")
    assert words in (await session.run_step(line)).error.message


async def test_nothing_is_made_up_in_a_protected_environment(settings, launcher, serve):
    async with Session(replace(settings, protected=True), launcher=launcher) as session:
        await run(session, f"Go to {serve(SIGN_UP)}")
        assert "protected" in (await session.run_step("Enter a random email")).error.message
        assert (await values(session))["mail"] == ""


async def test_a_made_up_end_date_comes_after_the_start(session, serve):
    page = "<form><label>End date <input type=date id=end></label><label>Start date <input type=date id=start></label>"
    await run(session, f"Go to {serve(page)}", "Fill the form with valid data")
    assert await session.tabs.page.evaluate("start.value !== '' && start.value < end.value")
