import asyncio

import pytest

PAY = "<button onclick=\"clicked.push('paid')\">Pay</button>"
CLAMP = "this.value = Math.min(100, +this.value)"


def amount(handlers=""):
    return f"<label>Amount <input name=amount {handlers}></label> <label>Note <input></label>{PAY}"


async def typed_then_left(tester, typed, shown):
    await tester.open(amount(f"onblur=\"this.value = '{shown}'\""))
    return await tester.session.run_step(f'Type "{typed}" into Amount and click Pay')


async def test_another_format_is_the_same_value(tester):
    for typed, shown in [
        ("1234.5", "$1,234.50"),
        ("2025550143", "+1 (202) 555-0143"),
        ("3/4/2031", "03/04/2031"),
        ("9:30", "09:30:00"),
        ("shop.example", "https://shop.example/"),
        ("4242424242424242", "•••• •••• •••• 4242"),
    ]:
        assert (await typed_then_left(tester, typed, shown)).error is None, typed


async def test_another_value_fails_and_is_not_sent(tester):
    for typed, shown in [("4250", "42.50"), ("-5", "5"), ("12345", "123"), ("Ada", ""), ("3/4/2031", "04/03/2031")]:
        error = (await typed_then_left(tester, typed, shown)).error
        assert error.message == f'"Amount", once left, shows "{shown}", not "{typed}".'
        assert await tester.js("clicked") == []


@pytest.mark.parametrize(
    ("handlers", "leaving"),
    [
        (f'onchange="{CLAMP}"', "Type Hello into Note"),
        (f'onchange="{CLAMP}"', "Press Enter"),
        (f'onblur="setTimeout(() => {CLAMP}, 100)"', "Click Pay"),
    ],
)
async def test_a_loss_fails_the_step_that_leaves_the_field(tester, handlers, leaving):
    await tester.open(f"<form>{amount(handlers)}</form>" if "Enter" in leaving else amount(handlers))
    await tester.do("Type 500 into Amount")
    assert 'shows "100", not "500"' in (await tester.refused(leaving)).message


async def test_a_limit_can_be_tested(tester):
    page = amount(f'onblur="{CLAMP}"')
    await tester.takes(page, ["Try to set Amount to 500", "Click Pay"], "clicked.includes('paid')")
    await tester.open(page)
    await tester.do("Set Amount to 500", "Press Tab", "Verify Amount has the value 100", "Click Pay")
    assert await tester.replay() is None
    await tester.do("Set Amount to 600", "Press Tab")
    assert 'not "600"' in (await tester.refused("Verify the Pay button is visible")).message


async def test_a_file_may_check_a_shortened_value_or_its_error_next(tester):
    await tester.open(
        amount("maxlength=2 oninput='why.hidden = false'") + "<p id=why role=alert hidden>Error: too long"
    )
    for check in ("Verify Amount has the value 50", 'I should see "too long"'):
        assert (await tester.session.run_step("Type 500 into Amount", following=check)).error is None
        await tester.do(check, "Click Pay")
    error = (await tester.session.run_step("Type 500 into Amount", following="Click Pay")).error
    assert error.message == '"Amount" shows "50", not "500".'


async def test_what_the_next_action_does_to_the_field_is_no_loss(tester):
    page = """<label>City <input id=city onblur="setTimeout(() => {}, 50)"
      onkeydown="if (event.key == 'Enter') this.value = ''"></label>
    <button onclick="city.value = ''">Send</button> <button onmousedown="city.value++">More</button>
    <label>Copy <input oninput="city.value = this.value"></label>
    <div role=listbox><div role=option onclick="city.value = 'Genoa'">Genoa</div></div>"""
    await tester.open(page)
    for action in ("Click Send", "Click More", "Press Enter", "Type 9 into Copy", "Click Genoa"):
        await tester.do("Type 4 into City", action)
    assert await tester.replay() is None


async def test_a_replay_reads_typing_back(tester):
    await tester.open(amount())
    await tester.do("Type 500 into Amount", "Click Pay")
    assert 'VERIFY HomePage.amountInput HAS VALUE "500" #! AS TYPED' in tester.vero
    assert await tester.replay(amount("oninput=\"this.value = '$' + this.value\"")) is None
    for handlers in ("maxlength=2", f'onblur="{CLAMP}"'):
        assert 'not "500"' in (await tester.replay(amount(handlers), timeout_ms=500)).message


def undoing(html, undo):
    """The page as it should be, and with a timer that takes the input back."""
    return html.replace("UNDO", ""), html.replace("UNDO", f"setTimeout(() => {undo}, 200)")


@pytest.mark.parametrize(
    ("line", "pages", "reason"),
    [
        (
            "Tick Wrap",
            undoing('<label><input type=checkbox onclick="UNDO"> Wrap</label>', "this.checked = false"),
            "went back",
        ),
        (
            "Select Large from Size",
            undoing(
                '<label>Size <select onchange="UNDO"><option>Small<option>Large</select></label>',
                "this.value = 'Small'",
            ),
            'shows "Small"',
        ),
        (
            "Turn on Alerts",
            undoing(
                '<button role=switch aria-checked=false onclick="this.ariaChecked = true; UNDO">Alerts</button>',
                "this.ariaChecked = false",
            ),
            "went back",
        ),
        (
            "Expand Extras",
            undoing(
                '<button aria-expanded=false onclick="this.ariaExpanded = true; UNDO">Extras</button>',
                "this.ariaExpanded = false",
            ),
            "closed again",
        ),
    ],
)
async def test_an_effect_that_the_page_takes_back_fails_live_and_in_replay(tester, line, pages, reason):
    sound, undone = pages
    await tester.open(undone)
    assert reason in (await tester.refused(line)).message
    await tester.open(sound)
    await tester.do(line)
    assert await tester.replay() is None
    assert (await tester.replay(undone, timeout_ms=500)).kind in ("assertion", "no_effect")


BOARD = """<style>section { float: left; width: 200px; height: 200px }</style>
<section><h2>Open</h2><p draggable=true id=card>Paint the fence</p></section>
<section ondragover="event.preventDefault()" ondrop="WORK"><h2>Done</h2>
<div><p>Buy brushes</div></section>"""


@pytest.mark.parametrize(
    ("line", "page", "work"),
    [
        (
            "Clear Note",
            '<label>Note <input value=Hi oninput="WORK; this.value = this.kept ?? `Hi`"></label>',
            "this.kept = ''",
        ),
        ('Drag "Paint the fence" to Done', BOARD, "this.append(card)"),
        ("Expand Extras", '<button onclick="WORK">Extras</button><p id=more hidden>Gift wrap', "more.hidden = false"),
        ("Expand Extras", '<button aria-expanded=false onclick="WORK">Extras</button>', "this.ariaExpanded = true"),
    ],
)
async def test_an_action_that_does_nothing_fails_in_replay(tester, line, page, work):
    await tester.open(page.replace("WORK", work))
    await tester.do(line)
    assert await tester.replay() is None
    assert (await tester.replay(page.replace("WORK", ""), timeout_ms=600)).kind == "assertion"


@pytest.mark.parametrize("takeover", ["email.value = ''", ""])
async def test_typing_that_a_late_script_did_not_see_is_done_again(tester, takeover):
    tester.pages["/app.js"] = f"""let state = ''; {takeover};
    email.oninput = () => state = email.value; join.onclick = () => window.sent = state"""
    page = """<label>Email <input id=email oninput="import('/app.js')"></label> <button id=join>Join</button>"""
    await tester.open(page)
    await tester.do("Type jo@example.test into Email")
    await tester.session.tabs.page.wait_for_function("!!join.onclick")
    await tester.do("Click Join")
    assert await tester.js("sent") == "jo@example.test"


UNSAVED = """<a href=/other>Overview</a> <label>Note <input></label>
<script>onbeforeunload = event => event.preventDefault()</script>"""


@pytest.mark.parametrize(
    ("then", "path"),
    [("Dismiss the dialog", "/"), ("Accept the dialog", "/other"), ('I should see "Elsewhere"', "/other")],
)
async def test_the_question_before_leaving_is_held_for_its_answer(tester, then, path):
    tester.pages["/other"] = "<h1>Elsewhere</h1>"
    await tester.open(UNSAVED)
    await tester.do("Type Hello into Note", "Click Overview", then)
    assert await tester.js("location.pathname") == path
    await tester.do(f"Open {tester.url}/other")
    tester.results.pop()
    assert await tester.replay() is None
    assert await tester.js("location.pathname") == path


async def test_what_one_page_was_given_is_not_given_to_the_next(tester):
    tester.pages["/own.js"] = ""
    await tester.open("<label>Name <input id=field></label><button id=go>Go</button><script src=/own.js></script>")
    await tester.do("Type Ada into Name")
    await tester.session.tabs.page.goto(f"{tester.url}/?next")
    await tester.do("Click Go")
    assert await tester.js("field.value") == ""


async def test_the_script_of_a_shared_worker_is_not_waited_for(tester, monkeypatch):
    monkeypatch.setattr("verotui.browser.settling.SCRIPT_SECONDS", 3600)
    tester.pages["/worker.js"] = "onconnect = () => {}"
    await tester.open("<label>Note <input id=note></label><script>new SharedWorker('/worker.js')</script>")
    await asyncio.wait_for(tester.do("Type Hello into Note"), 60)
    assert await tester.js("note.value") == "Hello"


async def test_a_drag_that_only_moves_a_thing_is_read_back_in_a_replay(tester):
    page = """<div id=tray style="position: absolute; inset: 20px; width: 300px; height: 200px">Tray</div>
    <div id=chip style="position: absolute; left: 500px; top: 150px; cursor: grab; user-select: none">Token</div>
    <script>chip.onpointerdown = () => onpointermove = ({x, y}) => %s;
    onpointerup = () => onpointermove = null</script>"""
    await tester.open(page % "Object.assign(chip.style, {left: `${x - 9}px`, top: `${y - 9}px`})")
    await tester.do("Drag Token to Tray")
    assert "LIES ON" in tester.vero
    assert await tester.replay() is None
    assert await tester.replay(page % "0", timeout_ms=100)
