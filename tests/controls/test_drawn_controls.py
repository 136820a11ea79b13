"""Controls that keep their value somewhere other than where it is typed or shown."""

import pytest

CALENDAR = """<div id=sheet hidden style="position: absolute; top: 34px; left: 8px; width: 240px; background: white">
<p>May 2027</p><div id=days></div><button onclick="apply()">Apply</button></div><script>
days.innerHTML = Array.from({length: 31}, (_, n) => `<button onclick="pick(${n + 1})">${n + 1}</button>`).join('');
box.onfocus = box.onclick = () => sheet.hidden = false</script>"""
PERIOD = f"""<label>Period <input id=box value="2027-05-01 - 2027-05-02" style="width: 200px"></label>{CALENDAR}<script>
const picked = [], pick = day => picked.push(`2027-05-${{day}}`);
const apply = () => {{ box.value = picked.join(' - '); sheet.hidden = true }}</script>"""
DRAFTING = f"""<label>Due date <input id=box></label><button>Save</button>{CALENDAR}<script>
const pick = day => {{ window.kept = box.value = `2027-05-${{day}}`; sheet.hidden = true }}</script>"""
DEAF_TAGS = """<label>Extras <input oninput="offers.hidden = false" onkeydown="if (event.key == 'Enter') value = ''"
></label><ul id=offers hidden style="position: absolute; top: 40px"><li>Gift wrap</ul>"""
CHIPS_BELOW = """<div><label for=z>Zones</label><div><div><button id=z aria-haspopup=listbox style="width: 300px"
>Choose</button></div><div style="padding: 14px 0"><span style="border: 1px solid"><span>North</span><button
aria-label="Remove North" onclick="parentNode.remove()">×</button></span></div></div></div>"""
AMONG_CHIPS = """<label for=s>Extras</label><select id=s multiple hidden></select><div style="width: 300px"><ul id=chips
style="display: flex; border: 1px solid; list-style: none"><li><input style="border: 0" onclick="offers.hidden = false">
</ul><div id=offers hidden style="position: absolute"><p onclick="offers.hidden = true; window.kept = textContent;
chips.insertAdjacentHTML('afterbegin', '<li>Gift wrap')" style="cursor: pointer">Gift wrap</p></div></div>"""
UNSEARCHED = """<label for=box>Shelf</label><input id=box role=combobox oninput="value = ''" onclick="draw()">
<div id=list role=listbox hidden style="height: 100px; overflow: auto" onscroll="draw()"><div id=rows
style="height: 2000px; position: relative"></div></div><script>function draw() {
list.hidden = false; const first = Math.floor(list.scrollTop / 20);
rows.innerHTML = Array.from({length: 7}, (_, n) => `<div role=option style="position: absolute;
top: ${(first + n) * 20}px" onclick="box.value = textContent; list.hidden = true">Bay ${first + n}</div>`).join('') }
</script>"""
FLOATING = "".join(
    f"""<div style="position: relative"><input id={name} style="height: 40px">
    <label style="position: absolute; left: 6px; top: 2px; font-size: 10px">{name}</label></div>"""
    for name in ("Size", "Crust")
)
HINTED = """<div><label>Start</label> <input id=start></div>
<div><label>Stay</label> <input placeholder=Start></div>"""
FLAT_SLIDER = """<label for=size>Storage</label><input id=size type=range value=20
style="appearance: none; height: 0; display: block">"""
LEVER = "<p>Delivery</p><label>Off <input type=checkbox id=lever> On</label>"
SLIDES = """<div style="overflow: hidden"><div style="display: flex; width: 100%; margin-left: -101%"><div
style="flex: 0 0 100%"><button>Old</button></div><div style="flex: 0 0 100%; padding: 30px"><button id=next
onclick="window.kept = 1">New</button></div></div></div>"""
DOTS = "<table>{}</table><div role=menu id=menu hidden><div role=menuitem>Rename</div></div>".format(
    "".join(
        f"""<tr><td>{name}<td><button>Stop</button><button onclick="window.kept = '{name}'; menu.hidden = false"
        ><svg width=12 height=12 class=icon-more></svg></button>"""
        for name in ("Drift", "Ember")
    )
)

BY_CLASS = """<label>Alerts</label> <button role=switch id=s class="switch is-checked" style="width: 40px; height: 20px"
onclick="classList.toggle('is-checked')"></button>"""
RENAMING = """<span style="display: inline-block; width: 20px; height: 20px" onclick="box.checked = true;
box.ariaLabel = 'Deselect Cobalt'"><input type=checkbox aria-label="Select Cobalt" style="pointer-events: none"></span>
<script>const box = document.querySelector('input')</script>"""
HANDLE = """<span role=slider tabindex=0 aria-valuemin=0 aria-valuemax=10 aria-valuenow={0}
style="position: absolute; left: {0}0%; width: 9px; height: 14px"></span>"""
CROSSING = f"""<label>Budget</label><div id=track style="position: relative; width: 400px; height: 14px"
>{HANDLE.format(2)}{HANDLE.format(9)}</div><script>const values = [2, 9]; track.onkeydown = event => {{
const at = [...track.children].indexOf(event.target), now = values[at];
values[at] = {{Home: 0, End: 10, ArrowLeft: now - 1, ArrowRight: now + 1}}[event.key]; values.sort((a, b) => a - b);
values.forEach((value, at) => track.children[at].ariaValueNow = value) }}</script>"""
GHOST = """<label>Country</label><div style="position: relative"><input id=box><input readonly aria-hidden=true
style="position: absolute; left: 0; pointer-events: none; background: none"></div>"""
IN_A_SELECT = """<label>Home</label><div class=select><div><input id=box value=Spain oninput="offers.hidden = false"
onblur="value = window.kept ?? 'Spain'"></div></div><div id=offers hidden><p style="cursor: pointer"
onclick="box.value = window.kept = 'Peru'; offers.hidden = true">Peru</p></div>"""
GROWING = """<label>Labels</label><div onclick="box.focus()" style="border: 1px solid; width: 300px"><span>red</span
><input id=box style="width: 0; border: 0; padding: 0" onkeydown="if (event.key != 'Enter') return; window.kept = value;
this.insertAdjacentHTML('beforebegin', `<span>${value}</span>`); value = ''"></div>"""
POPOVER = f"""<label>Due date</label> <button id=box aria-haspopup=dialog>Pick a date</button>{CALENDAR}<script>
const pick = day => {{ box.textContent = `${{day}} May 2027`; sheet.hidden = true }}</script>"""
ARROWS = """<table><thead><tr><th>Runs<span class=sort-up style="cursor: pointer" onclick="order(1)">▴</span><span
class=sort-down style="cursor: pointer" onclick="order(-1)">▾</span><th>Job</thead><tbody id=rows></table><script>
const order = way => rows.innerHTML = [5, 9, 1].sort((a, b) => way * (a - b)).map(n => `<tr><td>${n}<td>x`).join('');
order(0)</script>"""
FORM_LINES = """<form><div class="line teams"><label>Teams</label> <span>Legal</span></div><div class="line seats"
><label>Seats</label> <button type=button aria-label=Remove><svg width=9 height=9></svg></button><input></div></form>"""

OFFERS = """<div id=offers role=listbox hidden onclick="take(event.target); hidden = true"><div role=option>Basic</div>
<div role=option aria-selected=true>Pro</div></div>"""
INNER_BOX = f"""<label for=b>Plan</label><button id=b aria-haspopup=listbox onclick="offers.hidden = false"><input
id=box readonly inert value=Pro></button>{OFFERS}
<script>const take = option => box.value = option.textContent</script>"""
FOR_READERS = f"""<label>Plan</label><div style="cursor: pointer; width: 200px" onclick="offers.hidden = false"><div
style="position: absolute; width: 1px; height: 1px; overflow: hidden"><input role=combobox></div><span id=face>Pro</span
></div>{OFFERS}<script>const take = option => face.textContent = option.textContent</script>"""
UNDER_A_LABEL = f"""<label>Plan</label> <button id=face aria-haspopup=true onclick="offers.hidden = false">Pro</button>
{OFFERS}<script>const take = option => face.textContent = option.textContent</script>"""
COUNTING = f"""<button aria-label=Plans aria-haspopup=listbox onclick="offers.hidden = false">1 selected</button>
{OFFERS}<script>const take = option => window.kept = option.ariaSelected = 'false'</script>"""


def short(value):
    return value if isinstance(value, str) and len(value) < 50 and "<" not in value else ""


@pytest.mark.parametrize(
    ("page", "line", "expression", "expected"),
    [
        (PERIOD, "Set Period from 10 May 2027 to 16 May 2027", "box.value", "2027-05-10 - 2027-05-16"),
        (DRAFTING, "Set the due date to 14 May 2027", "window.kept", "2027-05-14"),
        (CHIPS_BELOW, "Remove North from Zones", "document.body.innerText.includes('North')", False),
        (AMONG_CHIPS, 'Add "Gift wrap" to Extras', "window.kept", "Gift wrap"),
        (UNSEARCHED, "Set Shelf to Bay 45", "box.value", "Bay 45"),
        (FLOATING, "Type 9 into Size", "[Size.value, Crust.value]", ["9", ""]),
        (HINTED, "Type 9 into Start", "start.value", "9"),
        (FLAT_SLIDER, "Set Storage to 5", "size.value", "5"),
        (LEVER, "Turn on Delivery", "lever.checked", True),
        (SLIDES, "Click New", "window.kept", 1),
        (DOTS, "Pick Rename from the menu for Ember", "window.kept", "Ember"),
        (BY_CLASS, "Turn off Alerts", "s.className", "switch"),
        (BY_CLASS, "Turn on Alerts", "s.className", "switch is-checked"),
        (RENAMING, "Tick Select Cobalt", "box.checked", True),
        (CROSSING, "Set the budget from 4 to 6", "values", [4, 6]),
        (GHOST, "Type Peru into Country", "box.value", "Peru"),
        (IN_A_SELECT, "Set Home to Peru", "window.kept", "Peru"),
        (GROWING, 'Add "blue" to Labels', "window.kept", "blue"),
        (POPOVER, "Set the due date to 14 May 2027", "box.textContent", "14 May 2027"),
        (ARROWS, "Sort by Runs, highest first", "rows.textContent", "9x5x1x"),
        (INNER_BOX, "Set Plan to Basic", "box.value", "Basic"),
        (FOR_READERS, "Set Plan to Basic", "face.textContent", "Basic"),
        (UNDER_A_LABEL, "Set Plan to Basic", "face.textContent", "Basic"),
        (COUNTING, "Remove Pro from Plans", "window.kept", "false"),
    ],
    ids=short,
)
async def test_the_page_gets_the_value_live_and_in_a_replay(tester, page, line, expression, expected):
    await tester.open(page)
    await tester.do(line)
    assert await tester.js(expression) == expected
    assert await tester.replay() is None
    assert await tester.js(expression) == expected


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("<label>Period <input type=date></label>", "Set Period from 10 May 2027 to 16 May 2027"),
        (PERIOD.replace("picked.join(' - ')", "picked[0]"), "Set Period from 10 May 2027 to 16 May 2027"),
        (DEAF_TAGS, 'Add "Gift wrap" to Extras'),
        (DEAF_TAGS + "<p style='margin-top: 200px'>Gift wrap is free</p>", 'Add "Gift wrap" to Extras'),
        (SLIDES, "Click Old"),
        (BY_CLASS, "Verify that Alerts is turned off"),
        (FORM_LINES, "Remove Legal"),
        (INNER_BOX, "Clear Plan"),
        (BY_CLASS.replace('"switch is-checked"', "lit"), "Turn off Alerts"),
        (BY_CLASS.replace('"switch is-checked"', "lit"), "Verify that Alerts is turned off"),
        (BY_CLASS.replace('"switch is-checked"', "'data-[state=checked]:blue'"), "Verify Alerts is checked"),
        (BY_CLASS.replace('"switch is-checked"', "not-checked"), "Verify Alerts is checked"),
        (
            DEAF_TAGS.replace("value = ''", "{ value = ''; after('Gift wrap is sold out') }"),
            'Add "Gift wrap" to Extras',
        ),
        ("<div class='layout sidebar-collapsed'><p>Orders</p></div>", "Verify the sidebar is visible"),
        (INNER_BOX, "Verify Plan is empty"),
        (COUNTING, "Remove Basic from Plans"),
    ],
    ids=short,
)
async def test_a_value_that_the_page_did_not_take_is_no_pass(tester, page, line):
    await tester.open(page)
    await tester.refused(line)


async def test_a_saved_check_of_a_switch_that_is_on_by_its_class_can_fail(tester):
    await tester.open(BY_CLASS)
    await tester.do("Verify that Alerts is turned on")
    assert await tester.replay(BY_CLASS.replace("switch is-checked", "switch"), timeout_ms=100)


async def test_a_select_that_shows_only_its_prompt_is_empty(tester):
    page = "<div role=combobox aria-label=Home style='border: 1px solid; width: 200px'><div>{}</div></div>"
    await tester.open(page.format("Select..."))
    await tester.do("Verify Home is empty")
    assert await tester.replay(page.format("Spain"), timeout_ms=100)


async def test_a_struck_out_sum_is_the_old_price_and_not_the_price(tester):
    await tester.open("<p><span>Old price</span> <s>$50</s> <b>$40</b></p>")
    await tester.do("Verify the old price is $50")
    await tester.refused("Verify the old price is $40")


@pytest.mark.parametrize(("header", "holds"), [("Status (3)", True), ("STATUS ▲", True), ("Old status", False)])
async def test_a_saved_column_check_minds_only_the_words_of_its_header(tester, header, holds):
    table = (
        "<meta charset=utf-8><table><tr><th>Name<th>{}<th>Town<tr><td>Ann<td>Active<td>Bern<tr><td>Bob<td>Away<td>Ulm"
    )
    await tester.open(table.format("Status (2)"))
    await tester.do("Verify the Status of Ann is Active")
    assert (await tester.replay(table.format(header), timeout_ms=100) is None) == holds


async def test_a_saved_choice_is_not_confirmed_by_the_list_that_offers_it(tester):
    page = """<div><span>Shelf</span> <div><div id="face" role="combobox" aria-expanded="false" tabindex="0"
        style="min-height: 22px" onclick="list.hidden = false; ariaExpanded = 'true'"></div>
        <div id="list" role="listbox" hidden onclick="%s">
        <div role="option">Top</div><div role="option">Bottom</div></div></div></div>"""
    await tester.open(page % "face.textContent = event.target.textContent; hidden = true; face.ariaExpanded = 'false'")
    await tester.do("Select Bottom from Shelf")
    assert await tester.replay() is None
    assert await tester.replay(page % "", timeout_ms=300) is not None
