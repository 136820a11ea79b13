"""Steps that the grammar does not settle, which the tagger and the scorer then take up."""

import subprocess
import sys

from verotui.diagnosis.causes import LORE, cause_of

ROW = "<tr><td>{0}<td>{1}<td><button data-is='lock {0}'>Lock</button> <button data-is='edit {0}'>Edit</button>"
PAGE = """<h1>Team</h1><form onsubmit="return false"><p><label>Street <input id=street></label>
<p><label>Password <input id=secret type=password></label>
<p><label><input type=checkbox id=wrap> Gift wrap</label>
<p><button id=save onclick="note.hidden = false">Save</button></form>
<p id=note role=alert class=success hidden>Address 41 has been updated.</p>
<table><tr><th>Name<th>Role<th></tr>{}</table>"""
ANN, BOB, CY = ROW.format("Ann", "Owner"), ROW.format("Bob", "Guest"), ROW.format("Cy", "Guest")
TEAM = PAGE.format(ANN + BOB + CY)


async def test_words_that_the_grammar_cannot_place_do_no_harm(tester):
    steps = [
        "With the form open, pop Oak Lane into the Street box so we have something to save",
        "This is a present, so remember to tick the Gift wrap option (it is free).",
        "Finally hit the primary Save button to keep all that",
    ]
    await tester.takes(TEAM, steps, "street.value == 'Oak Lane' && wrap.checked && !note.hidden")
    assert all(0.8 < result.confidence <= 1 for result in tester.results)


async def test_a_value_does_not_swallow_the_step_after_it(tester):
    await tester.open(TEAM)
    await tester.do('Fill Street with "Oak Lane" and after it press Tab')
    assert await tester.js("[street.value, document.activeElement.id]") == ["Oak Lane", "secret"]


async def test_a_replay_keeps_to_the_row_that_the_scorer_found(tester):
    await tester.open(TEAM)
    await tester.do("As the owner, please click the tiny Lock button in the row of Bob, just to be safe")
    assert await tester.js("clicked") == ["lock Bob"]
    assert await tester.replay(PAGE.format(BOB + CY + ANN)) is None
    assert await tester.js("clicked") == ["lock Bob"]
    assert (await tester.replay(PAGE.format(ANN + CY), timeout_ms=50)).kind == "not_found"


async def test_a_row_a_number_and_a_denial_still_bind(tester):
    await tester.open(TEAM)
    for step in [
        "As the owner, please click the tiny Lock button in the row of Dee, just to be safe",
        "As the owner, please click the fifth Lock button, just to be safe",
        "As the owner, please click the tiny Lock button, just to be safe",
        "Whatever happens, you must never hit the primary Save button",
    ]:
        await tester.refused(step)
    assert await tester.js("clicked") == []


async def test_an_expectation_is_found_among_its_remarks_and_is_still_judged(tester):
    await tester.open(TEAM)
    await tester.do("Click Save")
    line = "At this point you will notice that the Role for Bob is {}, as we set it earlier"
    await tester.refused(line.format("Owner"))
    await tester.do(line.format("Guest"), "Then I expect to be told that the address has been successfully updated")
    await tester.refused("Then I expect to be told that the address has been successfully deleted")
    assert await tester.replay(TEAM.replace("41", "42")) is None
    assert await tester.replay(TEAM.replace("has been", "could not be"), timeout_ms=50)


async def test_a_secret_that_the_tagger_cut_out_is_moved_like_any_other(tester):
    await tester.open(TEAM + "<label>API key <input id=key></label>")
    await tester.do(
        "With the form open, pop Tr0ub4dor into the Password box so we have something to save",
        "With the form open, pop xk4471qq into the API key box so we have something to save",
    )
    assert await tester.js("[secret.value, key.value]") == ["Tr0ub4dor", "xk4471qq"]
    assert "Tr0ub4dor" not in tester.vero and "xk4471qq" not in tester.vero


async def test_a_line_that_is_no_step_is_called_that(tester):
    await tester.open(TEAM)
    error = await tester.refused("Precondition: a second user account with editor rights already exists")
    assert (error.kind, "precondition" in error.message) == ("not_understood", True)


async def test_an_unsure_step_fails_through_no_fault_of_the_application(tester):
    step = "As the owner, please click the tiny Lock button, just to be safe"
    await tester.open(PAGE.format(ANN + BOB))
    error = await tester.refused(step)
    assert (error.kind, await tester.js("clicked")) == ("unsure", [])
    assert all('"Lock"' in one for one in error.candidates[:2])
    assert LORE[cause_of(error)[0]].fault == "test"


def test_plain_steps_and_their_replay_load_no_model(serve, write):
    write("a.txt", f'Open {serve(TEAM)}/\nType "Oak Lane" into Street\nClick Lock for Bob\nVerify "Guest" is visible\n')
    program = (
        "import atexit, sys; from verotui.cli import main; "
        "atexit.register(lambda: print('onnxruntime' in sys.modules)); main()"
    )
    for arguments in (["a.txt", "--save", "scenarios"], ["scenarios"]):
        command = [sys.executable, "-c", program, "run", *arguments, "--no-learn"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stdout.split()[-1]) == (0, "False"), done.stderr


async def test_an_icon_with_no_name_or_class_is_known_by_its_picture(tester):
    icon = "<button id={}><svg width=24 height=24 fill=none stroke=black stroke-width=2>{}</svg></button>"
    bin_ = icon.format(
        "one", '<path d="M3 6h18M8 6V4q0-2 2-2h4q2 0 2 2v2M5 6v14q0 2 2 2h10q2 0 2-2V6M10 11v6M14 11v6"/>'
    )
    lens = icon.format("two", '<circle cx=10 cy=10 r=7 /><path d="M15 15l7 7"/>')
    await tester.open(f"<h1>Notes</h1><div>{bin_} {lens}</div><p>Shopping list")
    await tester.do("Click the bin icon", "Click the magnifying glass icon")
    await tester.refused("Click the printer icon")
    assert await tester.js("clicked") == ["one", "two"]
    assert await tester.replay() is None
    assert await tester.js("clicked") == ["one", "two"]


async def test_a_message_in_other_words_is_not_taken_on_trust(tester):
    page = "<h1>New address</h1><label>City <input></label><p role=alert class=error>{}</p>"
    await tester.open(page.format("City can't be blank"))
    step = "At this point I should be told that the city is required"
    assert (await tester.refused(step)).kind == "unsure"
    await tester.refused("An error message says that the city is selected")


async def test_a_panel_is_not_named_by_the_one_beside_it(tester):
    card = "<div class=card><h2>{}</h2><p>{}</p><button>Edit</button></div>"
    await tester.open(card.format("Intro", "Read this first") + card.format("Minutes", "We meet on Friday"))
    await tester.refused('At this point the Intro leaflet contains the text "on Friday"')


async def test_a_purpose_that_says_what_one_can_then_do_is_no_expectation(tester):
    await tester.open("<label>Find <input type=search id=box value=mug></label>")
    await tester.do("Now clear the search box so we can see everything again")
    assert await tester.js("box.value") == ""
    await tester.open("<p>Welcome <button id=shut aria-label=Close>×</button>")
    await tester.refused("You can get rid of this greeting by pressing its cross")
    assert await tester.js("clicked") == []


async def test_a_value_does_not_swallow_a_purpose(tester):
    await tester.open(TEAM)
    await tester.do("Change the Street to Elm Row so the parcel arrives")
    assert await tester.js("street.value") == "Elm Row"


async def test_a_name_with_no_verb_before_it_is_not_taken_for_an_order(tester):
    await tester.open(TEAM + "<a href=#shot id=shot>Screenshot</a>")
    await tester.refused("gift wrap on by defualt")
    assert await tester.js("wrap.checked") is False
    await tester.session.run_step("Screenshot tab")
    assert not list(tester.session.settings.workspace.rglob("*.png"))


async def test_one_of_several_things_is_not_the_link_to_their_list(tester):
    await tester.open("<nav><a href=#all id=all>Parcels</a></nav><h1>Today</h1><p>One parcel is on its way")
    await tester.refused("Open the parcel")
    await tester.do("Open the parcels")
    assert await tester.js("clicked") == ["all"]


async def test_a_marked_tab_does_not_make_one_record_the_list(tester):
    tabs = "<nav><a href=/wiki>Wiki</a> <a class=selected href=/issues>Issues</a></nav>"
    tester.pages["/issues/9"] = f"{tabs}<h2>Bug #9</h2><p>The printer is jammed"
    await tester.do(f"Open {tester.url}/issues/9")
    for step in ("I am on the issues list", "I am on the Issues page"):
        await tester.refused(step)


async def test_a_label_that_may_go_on_with_and_is_not_cut_in_two(tester):
    await tester.open("<button id=one>Create</button> <button id=more>Create and add another</button>")
    await tester.session.run_step("Click Create and continue")
    assert "one" not in await tester.js("clicked")


async def test_an_empty_box_is_not_the_text_in_it(tester):
    await tester.open("<label>Search <input type=search id=box></label>")
    await tester.refused("Observe the text still appears in the search box")
    await tester.do("Type mug into Search", "Observe the text still appears in the search box")


async def test_a_thing_is_not_absent_from_itself(tester):
    await tester.open("<h1>Notes</h1><p>Add a note below</p><div id=pinnedNote_1><b>Ann</b> Buy milk</div>")
    await tester.refused("Note disappears from pinned")
