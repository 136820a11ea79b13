"""A step that is stuck asks what it means, and the answer is kept."""

import pytest

from verotui.demo.server import PASSWORD

EXPENSE = """<h1>New expense</h1><p><label>Amount <input id=amount></label><p><label>Payee <input id=payee></label>
<p><label>Currency <select id=currency><option>Euro<option>Swiss franc</select></label>
<p><button onclick="log.append(' filed')">File</button> <button onclick="log.append(' discarded')">Discard</button>
<p id=log>So far:</p>"""
ISSUE = """<nav><a href=#a>Issues</a> <a href=#b>Wiki</a></nav><h1>Bug #5</h1>
<table><tr><th>Status:<td id=state>Done<tr><th>Priority:<td>Normal</table>"""
UNKNOWN = 'Type "7" into Wibble'


@pytest.fixture
def on(open_console, serve):
    return lambda page, size=(80, 24), **changes: open_console(size, base_url=serve(page), **{"timeout": 20, **changes})


async def values(tester):
    return await tester.page.evaluate("[amount.value, payee.value, log.textContent.slice(7)]")


async def test_enter_takes_the_best_guess_and_the_sentence_stays(on):
    async with on(EXPENSE, (140, 40)) as tester:
        await tester.run('Type "7" into Total')
        assert '>[1] Type "7" into Amount?' in tester.pane("ask") and await values(tester) == ["", "", ""]
        await tester.press("enter")
        assert tester.steps == [("passed", 'Type "7" into Total')]
        assert await values(tester) == ["7", "", ""]
        assert 'WITH "7"' in tester.pane("vero") and '"Amount"' in tester.pane("steps")


async def test_the_answer_holds_for_a_run_with_no_console_until_it_is_undone(on, verotui, write, settings):
    write("a.txt", f'Open /\n{UNKNOWN}\nVerify Payee is "7"\n')
    async with on(EXPENSE) as tester:
        run = ("run", "a.txt", "--base-url", tester.driver.settings.base_url, "--timeout", "1")
        await tester.run(UNKNOWN)
        await tester.press("payee")
        await tester.press("enter")
        assert tester.steps == [("passed", UNKNOWN)] and await values(tester) == ["", "7", ""]
        assert "1 passed" in verotui(*run).stdout
        await tester.press("ctrl+z")
        assert "1 failed" in verotui(*run).stdout


async def test_a_hint_chooses_the_element_and_one_key_changes_the_act_or_the_value(on):
    async with on(EXPENSE) as tester:
        await tester.run(UNKNOWN)
        await tester.press("tab")
        await tester.press(tester.hint("Payee"))
        assert 'Type "7" into Payee?' in tester.pane("ask")
        await tester.press("=")
        assert tester.prompt == "7"
        await tester.press("5", "enter")
        assert await values(tester) == ["", "75", ""]
        await tester.run("Wibble the wobble")
        await tester.press("payee")
        await tester.press("right")
        await tester.choose("Clear Payee")
        assert tester.states == ["passed"] * 2 and await values(tester) == ["", "", ""]


async def test_an_option_that_a_list_lacks_is_asked_about(on):
    async with on(EXPENSE) as tester:
        await tester.run('Select "CHF" from Currency')
        await tester.choose('Select "Swiss franc" from Currency')
        assert tester.states == ["passed"] and await tester.page.input_value("#currency") == "Swiss franc"


async def test_the_step_runs_by_itself_if_its_element_arrives(on):
    async with on(EXPENSE) as tester:
        await tester.run("Click Approve")
        assert tester.states == ["asking"]
        button = "<button onclick=\"log.append(' approved')\">Approve</button>"
        await tester.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", button)
        await tester.until(lambda: tester.states == ["passed"])
        assert await values(tester) == ["", "", " approved"] and not tester.driver.picker


async def test_only_the_stuck_part_of_a_line_is_asked_about_and_none_is_done_twice(on):
    line = 'Click File, type "7" into Wibble, and then click Discard'
    async with on(EXPENSE) as tester:
        await tester.run(line)
        assert await values(tester) == ["", "", " filed"]
        await tester.press("amount")
        await tester.press("enter")
        assert tester.steps == [("passed", line)] and await values(tester) == ["7", "", " filed discarded"]
        await tester.run(line)
        assert await values(tester) == ["7", "", " filed discarded" * 2]


async def test_the_next_step_typed_ahead_is_no_answer(on):
    async with on(EXPENSE) as tester:
        await tester.run("Click Wibble", "Click Discard")
        assert tester.states == ["asking"] and await values(tester) == ["", "", ""]


@pytest.mark.parametrize("check", ['Verify Status is "Open"', 'Verify "Reopened" is visible', "Priority is High"])
async def test_a_false_check_is_a_failure_and_no_question(on, check):
    async with on(ISSUE, timeout=0.5) as tester:
        await tester.run(check)
        assert tester.states == ["failed"]


async def test_an_expectation_is_proved_by_pointing_and_never_by_unrelated_words(on):
    async with on(ISSUE, timeout=2) as tester:
        await tester.run("The issue is closed")
        assert tester.states == ["asking"] and "Issues" not in tester.pane("ask")
        await tester.press("escape", "f4")
        assert "Issues" not in tester.pane("ask")
        await tester.press("escape", "ctrl+f")
        await tester.press("done")
        await tester.choose('Verify the Status is "Done"')
        assert tester.steps == [("passed", "The issue is closed")]
        await tester.page.evaluate("state.textContent = 'New'")
        await tester.run("The issue is closed")
        assert tester.states == ["passed", "failed"]


async def test_an_answer_keeps_no_password(open_console, settings):
    async with open_console((80, 24)) as tester:
        await tester.run("Open /login", f"Type {PASSWORD} into Wibble")
        await tester.press("password")
        assert PASSWORD not in tester.pane("ask").replace("\n", "").partition("[1]")[2]
        await tester.press("enter")
        assert tester.steps[1] == ("passed", "Type {{PASSWORD}} into Wibble") and PASSWORD not in tester.screen
        assert await tester.page.input_value("#password") == PASSWORD
    assert not [path for path in settings.workspace.rglob("memory.db*") if PASSWORD.encode() in path.read_bytes()]


async def test_a_check_is_fixed_with_no_replay(on):
    async with on(EXPENSE) as tester:
        await tester.run("Click File", "Verify Amount is empty")
        await tester.press("ctrl+f", "payee")
        await tester.press("enter")
        assert tester.states == ["passed"] * 2 and not tester.app.desk.question
        assert '"Payee"' in tester.app.bench.script.steps[1].result.understood[0]
        assert await values(tester) == ["", "", " filed"]


async def test_deleting_a_step_that_asks_leaves_the_page_in_sight(on):
    async with on(EXPENSE) as tester:
        await tester.run("Click File", "Click Discard", "Foo bar baz")
        await tester.press("f8")
        await tester.until(lambda: len(tester.steps) == 2)
        await tester.press("escape")
        assert "New expense" in tester.pane("page") and tester.app.desk.current.text == "Click Discard"


async def test_a_step_that_did_the_wrong_thing_to_the_right_element_can_be_explained(on):
    async with on(EXPENSE) as tester:
        await tester.run("Type number seven into Amount")
        await tester.press("ctrl+f", "right")
        await tester.press("enter")
        await tester.press("=", "ctrl+u", "7")
        await tester.press("enter")
        assert tester.steps == [("passed", "Type number seven into Amount")] and await values(tester) == ["7", "", ""]


TEAM = """<table><tr><th>Name<th><tr><td>Ann Lee<td><button onclick="log.append(' Ann')">Lock</button>
<tr><td>Bob Ray<td><button onclick="log.append(' Bob')">Lock</button></table><p id=log>Locked:</p>"""


async def test_a_guess_in_another_row_takes_two_keys_and_is_not_remembered(on):
    async with on(TEAM) as tester:
        await tester.run("Click Lock for Zebediah")
        await tester.press("enter")
        assert tester.states == ["asking"]
        await tester.choose("Bob Ray")
        assert tester.states == ["passed"] and not tester.driver.stage.memory.meanings
        assert "names a row that the step does not" in tester.app.bench.script.steps[0].result.warnings[0]


async def test_an_error_is_not_offered_as_the_proof_of_a_success(on):
    async with on("<h1>Sign in</h1><p role=alert class=error>Invalid user or password</p>", timeout=1) as tester:
        for expectation in ("The login succeeds", "User is logged in successfully"):
            await tester.run(expectation)
            assert 'Verify "Invalid' not in tester.screen
            await tester.press("escape")
        assert tester.states == ["failed"] * 2


async def test_the_rest_of_a_sentence_is_not_dropped_by_an_answer(on):
    async with on(EXPENSE, timeout=1) as tester:
        await tester.run('Hit the wibble thing, which shows "Saved"')
        await tester.press("file")
        await tester.choose("Click File")
        assert await values(tester) == ["", "", " filed"] and tester.states != ["passed"]


async def test_a_first_step_is_remembered_for_the_base_url(on, verotui, write):
    write("a.txt", f'{UNKNOWN}\nVerify Payee is "7"\n')
    async with on(EXPENSE) as tester:
        await tester.run(UNKNOWN)
        await tester.choose("Payee")
        assert "1 passed" in verotui("run", "a.txt", "--base-url", tester.driver.settings.base_url).stdout


async def test_asking_again_and_declining_leaves_the_step_as_it_was(on):
    async with on(ISSUE) as tester:
        await tester.run('Verify "Normal" is visible')
        await tester.press("ctrl+f")
        assert tester.states == ["asking"]
        await tester.press("escape")
        assert tester.states == ["passed"]


async def test_a_click_does_not_finish_a_step_that_has_a_value(on):
    async with on(EXPENSE) as tester:
        await tester.run(UNKNOWN)
        await tester.press("file")
        await tester.choose("Click File")
        assert tester.states == ["asking"] and "Nothing more" in tester.pane("ask")
        await tester.choose('Type "7" into Amount')
        assert tester.steps == [("passed", UNKNOWN)] and await values(tester) == ["7", "", " filed"]
        await tester.run(UNKNOWN)
        assert await values(tester) == ["7", "", " filed filed"]


async def test_pointing_at_a_label_checks_its_value(on):
    async with on(ISSUE, timeout=2) as tester:
        await tester.run("The issue is closed")
        await tester.press("status")
        assert 'Verify the Status is "Done"?' in tester.pane("ask") and "is visible" not in tester.pane("ask")


async def test_a_value_that_the_step_does_not_give_is_not_remembered(on):
    async with on(EXPENSE) as tester:
        await tester.run("Type the code shown in the warning into Wibble")
        await tester.press('Type "x-1" into Payee')
        await tester.choose("Do this instead")
        assert tester.states == ["passed"] and not tester.driver.stage.memory.meanings


async def test_an_option_that_arrives_during_the_question_is_chosen(on):
    async with on(EXPENSE) as tester:
        await tester.run('Select "Yen" from Currency')
        await tester.page.evaluate("currency.add(new Option('Yen'))")
        await tester.until(lambda: tester.states == ["passed"])
        assert await tester.page.input_value("#currency") == "Yen"
