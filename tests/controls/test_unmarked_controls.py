"""Controls whose markup says little of what they are, so that only their look and behaviour tell."""

import pytest

ARROW = '<svg width=16 height=16><path d="M4 2l8 6-8 6z"/></svg>'
BARE_TREE = f"""<ul><li><div style="cursor: pointer" onclick="window.kept = 'selected'"><span
onclick="event.stopPropagation(); kids.hidden = !kids.hidden">{ARROW}</span> <span>Config</span></div>
<ul id=kids hidden><li>Database</ul></ul>"""
PICKER_TREE = f"""<div role=tree><div role=treeitem aria-expanded=false onclick="parentNode.hidden = true"><span
onclick="event.stopPropagation(); kids.hidden = false; parentNode.ariaExpanded = true">{ARROW}</span>
<span>Operations</span></div><div role=treeitem id=kids hidden>Returns</div></div>"""
SEGMENTS = """<label>Ship date <input id=box value=03/10/2027 placeholder=MM/DD/YYYY></label><script>
let digits = [...'03102027'], at = 8; const draw = () => box.value = digits.join('').replace(/(..)(..)/, '$1/$2/');
box.oninput = draw; box.onkeydown = event => { if (event.key == 'Home') at = 0; if (event.key.length > 1) return;
event.preventDefault(); if (event.key == '/') at += 2; else digits[at++ % 8] = event.key; draw() }</script>"""
STARS = f"""<p id=l>Priority</p><div role=radiogroup aria-labelledby=l>
{f"<span role=radio tabindex=0 aria-checked=false>{ARROW}</span>" * 5}</div><script>
const stars = [...document.querySelectorAll('[role=radio]')]; let under;
for (const star of stars) {{ star.onmouseenter = () => setTimeout(() => under = star, 60);
star.onclick = () => stars.forEach(one => one.ariaChecked = one == under) }}</script>"""
OVERLAID = """<label id=l>Handling</label><div style="position: relative; width: 280px" onclick="list.hidden = false">
<div role=combobox aria-labelledby=l tabindex=0 id=face style="border: 1px solid; height: 34px">Select</div>
<div style="position: absolute; inset: 0 30px 0 0"></div></div><div id=list role=listbox hidden
onclick="face.textContent = event.target.textContent; hidden = true"><div role=option>Fragile</div></div>"""
TOLD_SLIDER = """<label id=l>Discount</label><div style="position: relative; width: 200px; height: 6px; margin: 12px;
background: grey" onclick="told.value = told.ariaValueNow = Math.round(event.offsetX / 4)"><div
style="position: absolute; left: 20%; top: -3px"><input id=told type=range readonly aria-labelledby=l value=10
aria-valuenow=10 aria-valuemin=0 aria-valuemax=50 style="position: absolute; width: 0; height: 0; margin: 0;
clip: rect(0, 0, 0, 0)"></div></div>"""
# The cross of its chip is at its very middle.
CHIPS = """<div><label>Skills</label><div id=face class=selection tabindex=0 onclick="list.hidden = false"
style="border: 1px solid; width: 280px; cursor: pointer; display: flex"><span style="display: flex"><span
style="width: 132px">Excel</span><span role=button aria-label=close style="width: 16px"
onclick="event.stopPropagation(); parentNode.remove()">×</span></span><input tabindex=-1 style="width: 1px; border: 0">
</div></div><div id=list hidden style="position: absolute; cursor: pointer" onclick="hidden = true;
face.lastElementChild.before(event.target.cloneNode(true))"><div>Python</div><div>Java</div></div>"""
SUGGESTING = """<label>Email <input id=box oninput="offers.hidden = false"></label><div id=offers hidden
style="position: absolute; cursor: pointer" onclick="box.value = event.target.textContent; hidden = true">
<div>sam@shop.test</div><div>sam@home.test</div></div>"""
SHUT_BOXES = """<label id=l>Depots</label><div role=combobox aria-labelledby=l tabindex=0 id=face
style="border: 1px solid; width: 200px" onclick="list.hidden = false">Leeds</div><div id=list role=listbox hidden
onchange="face.append(', Milan'); hidden = true"><div role=option><label style="display: block"><input
type=checkbox>Milan</label></div></div>"""
DAYS = "".join(f'<button onclick="window.kept = {day}">{day}</button>' for day in range(1, 31))
POPUP_MONTH = f"""<label>Name <input></label><label>Start <input></label><button>22</button>
<div style="position: absolute; top: 60px; width: 240px"><p>June 2027</p>{DAYS}</div>"""
RETITLING = """<h2><span onclick="hidden = true; box.hidden = false; box.focus()">Billing</span><input id=box hidden
value=Billing></h2><label>Owner <input></label>"""
DIAGRAM = """<svg width=400 height=90><g ondblclick="window.kept = 1"><rect width=120 height=30 fill=tan /><g
style="pointer-events: none"><text x=20 y=20>Logger</text></g></g></svg>"""
SIDE_MENU = """<ul style="float: left; width: 160px"><li><a href=#parts>Parts</a><li><a href=#plans>Plans</a></ul>
<label>Start page <select id=start><option>Wiki<option>Parts</select></label>"""
CLASSED_TABS = """<ul style="display: flex; gap: 30px"><li class=tab><a href=#shed>Shed</a><li class=tab><a
href=#garage>Garage</a></ul><ol><li><a href=#other>Garage</a></ol>"""
PICTURED = """<div style="position: relative; width: 120px; cursor: move" onclick="window.kept = 1"><div>comment</div>
<div style="position: absolute; top: 0; right: 0"><div class=comment
style="width: 20px; height: 18px"></div></div></div>"""
TICKING_MENU = """<label for=face>Levels</label> <button id=face aria-expanded=false
onclick="menu.hidden = false; ariaExpanded = true">Filter by level</button><ul id=menu role=menu hidden
style="position: absolute"><li role=menuitem><label><input type=checkbox checked>Info</label><li role=menuitem><label
><input type=checkbox>Error</label></ul>"""
HEADER_FILTER = """<table><tr><th>Name <input id=box><tr><td>Ann</table>
<script>box.addEventListener('keyup', () => window.kept = box.value)</script>"""
RAILED = """<label>Limit</label> <div style="position: relative; width: 300px; display: inline-block"><div
class=slider-rail style="height: 16px; cursor: pointer"></div><div id=handle role=slider tabindex=0 aria-valuenow=4
aria-valuemin=0 aria-valuemax=9 style="position: absolute; top: 0; left: 40%; width: 16px; height: 16px"
onkeydown="ariaValueNow = +ariaValueNow + ({ArrowRight: 1, ArrowLeft: -1}[event.key] ?? 0)"></div></div>"""
TOAST = """<div role=alert id=toast><b>Saved</b><button aria-label="Close success alert: Saved"
onclick="toast.hidden = true">×</button></div>"""
TWIN_FRAMES = """<iframe class=preview srcdoc="<button onclick='top.kept = 1'>Confirm</button>"></iframe>
<div hidden><iframe class=preview></iframe></div>"""
ASSIGNED = "<table><tr><th>Assigned To<td><select><option>Ann</select><th>Words<td><input></table>"
TWO_LISTS = "<ul><li><a href=#>Reload</a><li><a href=#>Purge</a></ul><ul class=emails><li><a href=#>Hello</a></ul>"
TWO_SEARCHES = """<form><input><input type=submit value=Search></form><form onsubmit="window.kept = 1; return false"
><p><label>Title <input></label><p><input type=submit value=Search></form>"""
OPEN_LIST = """<div role=listbox aria-label=Meals aria-multiselectable=true onclick="event.target.ariaSelected = true">
<div role=option aria-selected=false>Lunch</div><div role=option aria-selected=false id=dinner>Dinner</div></div>"""
CAPTIONED = "<div><label><input type=checkbox>Gift</label>{}</div>".format(
    "".join(
        f"""<p>{name}</p><div role=radiogroup><label><input type=radio name={name} checked>S</label>
        <label><input type=radio name={name} id={name}>L</label></div>"""
        for name in ("Cup", "Lid")
    )
)
CARD = """<label style="display: block; padding: 14px">Firewall <button type=button role=checkbox aria-checked=false
id=box style="pointer-events: none; width: 16px; height: 16px" onclick="ariaChecked = true"></button></label>"""
BOXLESS = """<div role=grid><div role=row onclick="window.kept = 1"><div role=gridcell style="display: contents"
>Hotel bill</div></div></div>"""
VALUE_IN_NAME = """<span id=l>Cabin</span> <button aria-haspopup=listbox aria-labelledby="v l" id=face
onclick="offers.hidden = false"><span id=v>Economy</span></button><label>Cabin bags <input role=combobox></label>
<div id=offers hidden role=listbox onclick="v.textContent = 'First'; hidden = true"
><div role=option>First</div></div>"""
PAGER = "<div class=paginator><select id=size aria-label=Choose><option>4<option>8</select></div>"
LISTENING = """<form><label>Find <input id=box></label></form>
<script>box.addEventListener('keyup', () => window.kept = box.value)</script>"""
BULK_MENU = """<div><button onclick="menu.hidden = false">Actions</button><ul id=menu role=menu hidden><li><a
href=#bulk>Delete</a></ul></div><table><tr><td><a href=#one>Delete</a><td>Nora</table>"""
BARE_WORDS = "<form>Type: <br><select id=kind><option>Diary<option>Book</select><label>Path <input></label></form>"
BINNED = f"""<ul><li><div><span role=button aria-label=Delete onclick="window.kept = 1">{ARROW}</span> <span
onclick="bill.hidden = true">Invoices</span></div><div id=bill>January bill</div></ul>"""
FIELDSETS = "".join(
    f"""<fieldset><legend>{name}</legend><label><input type=radio name={name} {yes}>Yes</label>
    <label><input type=radio name={name} {no}>No</label></fieldset>"""
    for name, yes, no in (("News", "", "checked"), ("Terms", "checked", ""))
)
BODIES = "<table>{}</table>".format(
    "".join(
        f"""<tbody><tr><th colspan=2>{title}<tbody><tr><td>{name}<td><button
        onclick="window.kept = '{name}'">Buy</button>"""
        for title, name in (("Fruit", "Kiwi"), ("Nuts", "Pecan"))
    )
)
UPLOAD = '<div>report.pdf <progress></progress> <button onclick="window.kept = 1">×</button></div>'

CASES = [
    (BINNED, ["Collapse Invoices"], "bill.hidden && !window.kept"),
    (FIELDSETS, ['News is "No"', 'The Terms section shows "No"'], "!clicked.length"),
    (BODIES, ["Kiwi is listed under Fruit", "Click Buy under Nuts"], "window.kept == 'Pecan'"),
    (UPLOAD, ["Click the x"], "window.kept == 1"),
    ("<label><input type=checkbox id=box>Select a venue</label>", ['Mark "Select a venue" as done'], "box.checked"),
    (LISTENING, ["Type Ann into Find"], "window.kept == 'Ann'"),
    (BULK_MENU, ["Choose Delete from the Actions menu"], "location.hash == '#bulk'"),
    (BARE_WORDS, ["Select Book as the type"], "kind.value == 'Book'"),
    ("<a href=#next>›</a> <a href=#last>»</a>", ["Go to the next page"], "location.hash == '#next'"),
    (OPEN_LIST, ["Select Dinner in Meals"], "dinner.ariaSelected == 'true'"),
    (CAPTIONED, ["Select L for Lid", "Lid is L", "Cup is not L"], "Lid.checked && !Cup.checked"),
    (CARD, ["Check Firewall"], "box.ariaChecked == 'true'"),
    (BOXLESS, ["Click Hotel bill"], "window.kept == 1"),
    (VALUE_IN_NAME, ["Select First as the cabin"], "v.textContent == 'First'"),
    (PAGER, ["Set rows per page to 8"], "size.value == 8"),
    (TICKING_MENU, ["Select Info and Error in Levels"], "menu.querySelectorAll(':checked').length == 2"),
    (HEADER_FILTER, ["Type Ann into Name"], "window.kept == 'Ann'"),
    (RAILED, ["Set the Limit to 7"], "handle.ariaValueNow == 7"),
    (TOAST, ["Close the notification"], "toast.hidden"),
    (TWIN_FRAMES, ['"Confirm" is displayed', "Click Confirm"], "window.kept == 1"),
    (ASSIGNED, ["Assigned To should be Ann"], "!clicked.length"),
    (TWO_LISTS, ["There should be 1 email in the list"], "!clicked.length"),
    (TWO_SEARCHES, ["Click the Search button at the bottom of the form"], "window.kept == 1"),
    (BARE_TREE, ["Expand the Config folder"], "!kids.hidden && !window.kept"),
    (BARE_TREE, ["Expand Config", "Collapse Config"], "kids.hidden && !window.kept"),
    (PICKER_TREE, ["Expand Operations"], "kids.offsetHeight > 0"),
    (SEGMENTS, ["Set the Ship date to 15 April 2028"], "box.value == '04/15/2028'"),
    (STARS, ["Set Priority to 4 stars"], "stars[3].ariaChecked == 'true'"),
    (OVERLAID, ["Select Fragile for Handling"], "face.textContent == 'Fragile'"),
    (TOLD_SLIDER, ["Set the Discount slider to 25"], "told.value == 25"),
    (CHIPS, ["Add Java to Skills", "Skills contains Java"], "/Excel.*Java/s.test(face.textContent)"),
    (CHIPS, ["Remove Excel from Skills"], "!face.textContent.trim()"),
    (SUGGESTING, ["Type sam in Email", "Select sam@home.test from the suggestions"], "box.value == 'sam@home.test'"),
    (SHUT_BOXES, ["In Depots, also tick Milan"], "face.textContent == 'Leeds, Milan'"),
    (SHUT_BOXES, ["Tick Milan in Depots"], "face.textContent == 'Leeds, Milan'"),
    (POPUP_MONTH, ["Pick 22 in the calendar"], "window.kept == 22"),
    (RETITLING, ["Click Billing", 'Type "Payments"'], "box.value == 'Payments'"),
    (DIAGRAM, ["Double-click Logger"], "window.kept == 1"),
    (SIDE_MENU, ["Click Parts in the left menu"], "location.hash == '#parts' && start.value == 'Wiki'"),
    (CLASSED_TABS, ["Switch to the Garage tab"], "location.hash == '#garage'"),
    (PICTURED, ["Click comment"], "window.kept == 1"),
]


@pytest.mark.parametrize(("page", "steps", "check"), CASES, ids=[steps[-1] for _, steps, _ in CASES])
async def test_it_takes_the_step_live_and_on_replay(tester, page, steps, check):
    await tester.takes(page, steps, check)


NOTICE = (
    """<div><p>Hold shift to select more</p><a href=# id=x><i class=icon-times style="padding: 8px"></i></a></div>"""
)
PANEL = "<div><div><b>Details</b></div><div><button>Done</button></div></div><label>Name <input></label>"
NOTED = "<table><tr><td>1<td>Open<tr><td colspan=2>Gift<tr><td>2<td><button>Edit</button></table>"
REFUSED = [
    ('<p style="cursor: pointer" onclick="className = \'selected\'">Config</p>', "Expand Config"),
    (NOTICE, "Click Cancel"),
    ("<p>Ann <button id=a>Top up</button><p>Bob <button id=b>Top up</button>", "Click Top up"),
    (FIELDSETS, 'News is not "No"'),
    (BODIES, "Pecan is listed under Fruit"),
    (NOTED, 'Click Edit in the "Gift" row'),
    (f"<div role=dialog>Plan <button id=b aria-label='Cancel plan'>{ARROW}</button></div>", "Cancel the dialog"),
    ("<input aria-label=Search><ul><li>Guide<li>News</ul>", "The search results should be displayed"),
    (PANEL, 'The "Details" panel is not open'),
    ("<h3>History</h3><div><div><h3>Reviews</h3><p>Fine</p></div></div>", '"Fine" appears under History'),
]


@pytest.mark.parametrize(("page", "step"), REFUSED, ids=[step for _, step in REFUSED])
async def test_it_does_not_pass_for_something_else(tester, page, step):
    await tester.open(page)
    await tester.refused(step)
    assert await tester.js("clicked") == []


async def test_a_section_keeps_the_headings_deep_within_it(tester):
    await tester.open(
        "<div><h3>History</h3><div><div><h3>Comment 1</h3><p>Seen twice</p></div></div></div><div><h3>Reply</h3></div>"
    )
    await tester.do('"Seen twice" appears under History')
    await tester.refused('"Seen twice" appears under Reply')


async def test_a_drag_names_the_end_that_is_missing(tester):
    await tester.open("<p draggable=true>Note</p>")
    assert '"Board"' in (await tester.refused("Drag Note onto Board")).message


async def test_a_pair_of_true_and_false_radios_is_one_switch(tester):
    setting = (
        "<div><b>{0}:</b> <label><input type=radio name={1} id={1}On {2}> true</label>"
        "<label><input type=radio name={1} id={1}Off {3}> false</label></div>"
    )
    page = setting.format("Enable Uploads", "up", "", "checked") + setting.format(
        "Guest Access", "guest", "checked", ""
    )
    await tester.takes(page, ["Enable Uploads", "Turn off Guest Access"], "upOn.checked && guestOff.checked")
