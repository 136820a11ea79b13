"""Custom elements and plain boxes that imitate a control, and words that only stand near one."""

from dataclasses import replace
from pathlib import Path

import pytest

from verotui.project.loading import load_folder
from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, ReplayFailed, replay_scenario


def element(tag, inner):
    """A custom element that draws `inner`."""
    return f"""<script>customElements.define('{tag}', class extends HTMLElement {{
constructor() {{ super(); this.attachShadow({{mode: 'open'}}).innerHTML = `{inner}` }} }})</script>"""


BARE_SELECT = """<div><label>Depot</label> <div class=selection tabindex=0 onclick="list.hidden = false"
style="border: 1px solid; width: 200px"><input type=hidden><span id=face>North</span></div></div>
<ul id=list hidden style="position: absolute; cursor: pointer" onclick="face.append(', ' + event.target.textContent)">
<li>South<li class="disabled:faded">East<li class=item-disabled>West</ul>
<script>onkeydown = event => list.hidden ||= event.key == 'Escape'</script>"""
BARE_SWITCH = """<label>Gift wrap</label> <span id=wrap class=ui-switch tabindex=0 onclick="classList.toggle('is-on')"
style="display: inline-block; width: 40px; height: 20px; border: 1px solid"><input type=hidden></span>"""
OPTIONS = """<div id=list role=listbox hidden style="position: absolute" onclick="face.textContent =
event.target.textContent; hidden = true"><div role=option>Economy</div><div role=option>Business</div></div>"""
FACE = "<div id=face role=option aria-selected=true>Economy</div>"
OPENS = 'tabindex=0 aria-expanded=false style="border: 1px solid; width: 200px" onclick="list.hidden = false"'
SHUT_LIST = f"<div role=listbox aria-label=Cabin {OPENS}>{FACE}</div>{OPTIONS}"
LISTED_FACE = f"<div><label>Cabin</label><div role=combobox {OPENS}><div role=listbox>{FACE}</div></div></div>{OPTIONS}"
DESCRIBED_RADIOS = """<div role=radiogroup aria-label=Service><p role=radio aria-checked=false>Basic<small
style="display: block">Two days</small><p role=radio aria-checked=true>Premium<small
style="display: block">One hour</small></div>"""
TOLD_IN_CAPTION = """<div><span>Distance to centre: <span id=told>5</span> km</span><div style="width: 300px;
height: 16px; background: grey"><div role=slider tabindex=0 aria-valuenow=5 style="width: 16px; height: 16px"
onkeydown="told.innerText = ariaValueNow = event.key == 'Home' ? 0 : +ariaValueNow + 1"></div></div></div>"""
TABS = element("x-tab", "<slot></slot>") + "".join(
    f"""<x-tab tabindex=0 {state} onclick="document.querySelector('[active]').removeAttribute('active');
    setAttribute('active', '')">{name}</x-tab> """
    for name, state in (("Library", "active"), ("Devices", ""))
)
SLOTTED_ROWS = (
    element("x-row", "<slot></slot>")
    + element("x-cell", "<slot></slot>")
    + element("x-more", '<button onclick="window.kept = getRootNode().host.dataset.file">More</button>')
    + "".join(
        f'<x-row role=row style="display: flex"><x-cell role=cell>{name}</x-cell>'
        f"<x-more data-file={name}></x-more></x-row>"
        for name in ("logo", "poster")
    )
)
DRAWN_TICK = """<label><span class=is-checked onclick="event.preventDefault(); className = ''" id=box><input
type=checkbox style="opacity: 0"></span>Iberia</label>"""
LOG = "<table>" + "".join(
    f"<tr><td>{day}<td><div>Bill <em>{bill}</em> added<details id={bill}><summary>Details</summary>Paid</details></div>"
    for day, bill in (("Monday", "Taxi"), ("Friday", "Cinema"))
)
SUMS = "<p><a href=#rent>Rent</a> <span>2400.00</span><p><a href=#food>Food</a> <span>310.00</span>"
PARTED = '<p><b>Rail Co</b><span style="padding: 0 4px"></span>Train to Lisbon</p>'
BASKET = "<div><b>Basket total:</b> £12.50</div><input placeholder=Search>"
REVIEW = """<label>Title <input id=title></label> <label>Rating <select id=stars><option>3<option>4</select></label>"""
DEBTS = """<table><tr><th>Name<th>Amount<tr><td>Bruno<td>33.00<tr><td>Chen<td>48.00</table>
<p role=status>Chen has been reminded</p>"""
WRAPPED_LABEL = f"<div role=combobox aria-label=Choose {OPENS}><label>Cabin</label>{FACE}</div>{OPTIONS}"
HIDDEN_SEARCH = f"""<div><label>Cabin</label><div role=combobox {OPENS}><span id=face>Economy</span><input
style="width: 0; padding: 0; border: 0; position: absolute"></div></div>{OPTIONS}"""
OPENER = f"""<div><label>Cabins</label></div><button aria-haspopup=true onclick="list.hidden = false"
id=face>Economy</button>{OPTIONS}"""
DRAWN_AFTER = "<div>" + "".join(
    f"""<input type=checkbox id={name} title={name} checked hidden><span style="cursor: pointer"
    onclick="{name}.checked ^= 1">{name}</span> """
    for name in ("Web", "Store")
)
LIGATURE = """<div role=group aria-expanded=false tabindex=0 onclick="ariaExpanded = true" id=branch
style="display: flex"><i class=icon style="width: 20px; overflow: hidden">arrow_right</i><div>Finance</div></div>"""
THEMES = """<div id=menu style="position: absolute" onclick="hidden = true; window.kept = 1"><button
aria-pressed=false>Dark</button></div>"""
TWO_BOXES = "<label>Code <input id=one></label> <label>Once more <input id=two></label>"
NAME_ABOVE = "<p>Table name: <input id=one></p><input id=two aria-label='Column name'>"
TABLE_TAB = """<input aria-label=Search id=one><br><a href=#>Table</a><br><input aria-label=Search id=two>
<table width=300><tr><th>Name<tr><td>Ada</table>"""
BRANDED = "<div class=sidebar><h1>Keeper</h1></div><h2>Customers</h2>"
POSTS = "".join(f"<article><p>{said}</p><button id={said}>Delete</button></article>" for said in ("Hello", "Goodbye"))
LOCATION = "<label>Location <input value=Berlin></label>"
LAID_OUT = "".join(
    f"<div><table class=topic-data><tr><td>{name}</table><div>{topics}</div></div>"
    for name, topics in (("Herbs", 3), ("Fruit", 2))
)
HINTED = """<dialog id=box><button onclick="window.kept = 1">Split</button><p><label>Sum <input
onfocus="hint.hidden = false" onblur="hint.hidden = true"></label></p><button>Done</button><div id=hint role=tooltip
hidden style="position: absolute; top: 0; width: 300px; height: 50px; background: tan">Sums are allowed</div></dialog>
<script>box.showModal()</script>"""

NOTICE = '<div class="alert success"><a href=# onclick="parentNode.remove()">x</a> The record was saved.</div>'
BRANCH = """<ol><li><div><a href=# onclick="kids.hidden = false"><span>+</span></a> <a href=#about
onclick="document.body.innerHTML = '<h1>Change page</h1>'">About</a></div><ol id=kids hidden><li>Team</ol></ol>"""
COUNTER = '<button onclick="(window.added ??= []).push(1)">Add row</button>'
SELF_NAMED = """<a href=#more onclick="more.hidden = false; text = 'Hide'">Details</a><p id=more hidden>Made in Peru"""
CARDS = "<ul><li><a href=#a>Tools</a><li><a href=#b>Tags</a><li><a href=#c>Daily</a></ul><main>{}</main>".format(
    "".join(
        f"<div class=card><h2>{name}</h2><button onclick='window.kept = {at}'>Edit</button></div>"
        for at, name in enumerate(("Team lunch", "Python tips"))
    )
)
SORTED_BY_LINKS = '<p>Sort by: <a href=#a>Most used</a> <a href=#b onclick="window.kept = 1">Alphabetical</a></p>'
TOP_BAR = '<nav><a href=#a onclick="window.kept = 1">Help</a></nav><h1>Lists</h1><p><a href=#b>Help</a>'
SHUT_DIALOG = '<button onclick="box.showModal()">Filters</button><dialog id=box>Price</dialog>'
SHADES = "<label>Theme <select id=one><option>Light theme<option>Dark theme</select></label>"
PAGE_SIZE = '<select id=one title="Messages shown per page"><option>25<option selected>50</select>'
CROSSED = """<i class="set set-x-circle" onclick="window.kept = 1"
style="display: inline-block; width: 16px; height: 16px; background: grey; cursor: pointer"></i>"""
MAIL = '<p><a href=# onclick="window.kept = 1"><b>Support</b> <b>Password reset</b></a><p><a href=#><b>Shop</b></a>'
CASES = [
    (NOTICE, ["Close the success message"], "!document.querySelector('.alert')"),
    (COUNTER, ['Click "Add row" twice'], "added.length == 2"),
    (SELF_NAMED, ["Expand details"], "!more.hidden"),
    (BRANCH, ["Expand the About node"], "!kids.hidden"),
    (CARDS, ["There are 2 results", 'Click Edit for the "Python tips" bookmark'], "window.kept == 1"),
    (SORTED_BY_LINKS, ["Sort by Alphabetical"], "window.kept == 1"),
    (TOP_BAR, ["Click Help in the header"], "window.kept == 1"),
    (SHUT_DIALOG, ["Open the Filters popup"], "box.open"),
    (SHADES, ["Set the theme to Dark"], "one.value == 'Dark theme'"),
    (PAGE_SIZE, ["Change the page size from 50 to 25"], "one.value == '25'"),
    (CROSSED, ["Click the X icon"], "window.kept == 1"),
    (MAIL, ['Open the "Password reset" email'], "window.kept == 1"),
    (HINTED, ["Type 36 into Sum", "Click Split"], "window.kept == 1 && box.open"),
    (WRAPPED_LABEL, ["Select Business as the cabin"], "face.textContent == 'Business'"),
    (HIDDEN_SEARCH, ["Select Business as the cabin"], "face.textContent == 'Business'"),
    (OPENER, ["Add Business to Cabins"], "face.textContent == 'Business'"),
    (DRAWN_AFTER, ["Untick Web"], "!Web.checked && Store.checked"),
    (LIGATURE, ["Expand Finance"], "branch.ariaExpanded == 'true'"),
    (THEMES, ["Choose Dark"], "window.kept == 1"),
    (TWO_BOXES, ['Type x-1 in Code and in "Once more"'], "one.value + two.value == 'x-1x-1'"),
    (NAME_ABOVE, ["Table name: parts"], "one.value == 'parts' && !two.value"),
    (TABLE_TAB, ["Type Ada in the search box above the table"], "two.value == 'Ada' && !one.value"),
    (BRANDED, ['The heading reads "Customers"'], "!clicked.length"),
    (POSTS, ['Delete the item that says "Goodbye"'], "clicked == 'Goodbye'"),
    (LOCATION, ["The location should be Berlin"], "!clicked.length"),
    ("<a href=#out><span>Log out</span></a>", ["The log in link is not visible"], "!clicked.length"),
    ("<p>Blog</p>", ["Website should not be visible"], "!clicked.length"),
    ("<select id=one aria-label=Priority><option>1. Low<option>2. High", ["Set Priority to High"], "one.selectedIndex"),
    (BARE_SELECT, ["Select East as the depot"], "face.textContent == 'North, East' && list.hidden"),
    (BARE_SWITCH, ["Turn on Gift wrap", "Gift wrap is on"], "wrap.matches('.is-on')"),
    (SHUT_LIST, ["Change Cabin to Business"], "face.textContent == 'Business'"),
    (LISTED_FACE, ["Select Business from the Cabin list"], "face.textContent == 'Business'"),
    (DESCRIBED_RADIOS, ["Service should be Premium"], "!clicked.length"),
    (TOLD_IN_CAPTION, ["Set the distance to centre to 12"], "told.innerText == 12"),
    (
        TABS,
        ["Go to the Devices tab", "The Devices tab is active", "The Library tab is not selected"],
        "!clicked.length",
    ),
    (SLOTTED_ROWS, ["Click More next to poster"], "window.kept == 'poster'"),
    (DRAWN_TICK, ["Iberia is checked", "Untick Iberia"], "!box.className"),
    (LOG, ["Expand Details for Cinema"], "Cinema.open && !Taxi.open"),
    (SUMS, ["Rent should be 2400.00"], "!location.hash"),
    (PARTED, ['"Train to Lisbon" is visible'], "!clicked.length"),
    (BASKET, ["The basket total should be £12.50"], "!clicked.length"),
    (REVIEW, ["Title: Gripping", "Give it 4 stars"], "title.value == 'Gripping' && stars.value == 4"),
    (DEBTS, ["The table shows that the amount for Chen is 48.00"], "!clicked.length"),
    (DEBTS, ["The message says that Chen was reminded"], "!clicked.length"),
    ('<button class=disabled onclick="window.kept = 1">Bob</button>', ["Click Bob"], "window.kept == 1"),
]


@pytest.mark.parametrize(("page", "steps", "check"), CASES, ids=[steps[-1] for _, steps, _ in CASES])
async def test_the_step_is_taken_live_and_on_replay(tester, page, steps, check):
    await tester.takes(page, steps, check)


SEALED_RADIO = element("x-radio", "◉").replace("constructor", "static formAssociated = true; constructor") + (
    "<x-radio id=weekly tabindex=0></x-radio><label for=weekly>Weekly</label>"
)
REFUSED = [
    ("<a href=#>Report</a>", 'Click the "Report" pencil', "not_found"),
    (BRANCH.replace("+", ""), "Expand About", "no_effect"),
    (CARDS, "There are 3 results", "assertion"),
    ("<p>Draft: open</p>", "The draft is saved", "assertion"),
    (LOCATION, "Location is not Berlin", "assertion"),
    (HIDDEN_SEARCH, "Cabin is empty", "assertion"),
    (LAID_OUT, "Herbs has 1 topic", "assertion"),
    ("<a href=/queue>Moderation queue</a>", "Open the moderation dropdown", "not_found"),
    (
        "<input type=search aria-label='Filter the menu'><input placeholder='Type to search'>",
        "Search for Ada",
        "ambiguous",
    ),
    ("<span class='btn disabled' id=a>Add to basket</span>", "Click Add to basket", "not_found"),
    ("<li class=disabled><a href=# id=a style='cursor: not-allowed'>Next</a>", "Click Next", "disabled"),
    (BARE_SELECT, "Select West as the depot", "disabled"),
    (SEALED_RADIO, "Weekly is not selected", "unknown_control"),
    (DRAWN_TICK, "Iberia is unchecked", "assertion"),
    (TABS, "The Library tab is not selected", "assertion"),
    (DESCRIBED_RADIOS, "Service should be Basic", "assertion"),
    (SUMS, "Rent should be 310.00", "assertion"),
    (DEBTS, "The table shows that the amount for Chen is 33.00", "assertion"),
    (DEBTS, "The table shows that Chen owes 33.00", "not_understood"),
]


@pytest.mark.parametrize(("page", "step", "kind"), REFUSED, ids=[step for _, step, _ in REFUSED])
async def test_the_step_fails_for_its_own_reason(tester, page, step, kind):
    await tester.open(f"<meta charset=utf-8>{page}")
    assert (await tester.refused(step)).kind == kind


async def test_stars_are_never_typed_into_the_last_field(tester):
    await tester.open("<label>Title <input id=box></label>")
    await tester.do("Title: Gripping")
    await tester.refused("Give it 4 stars")
    assert await tester.js("box.value") == "Gripping"


async def test_a_plain_button_is_named_when_a_switch_was_asked_for(tester):
    await tester.open("<button>Postings</button>")
    assert 'button "Postings"' in (await tester.refused("Turn on Postings")).advice


async def test_a_choice_is_still_read_back_once_the_classes_around_it_are_renamed(tester):
    page = f"""<div class=line><label>Cabin</label><div class=select {OPENS}><div class=face id=face>Economy</div></div>
    </div><div class=line><label>Meal</label><div class=select tabindex=0>Fish</div></div>{OPTIONS}"""
    await tester.open(page)
    await tester.do("Select Business as the cabin")
    settings = tester.session.settings = replace(tester.session.settings, heal=True)
    Recorder(settings).plan(tester.results, title="One", feature="Suite").commit()
    program = load_folder(settings.scenarios)
    (feature,) = (feature for document in program.documents for feature in document.features)

    async def replay(changed):
        tester.show(changed.replace("class=line", "class=pair"))
        await replay_scenario(Replay(tester.session, program, Path("Suite.vero")), feature, feature.scenarios[0])

    await replay(page)
    with pytest.raises(ReplayFailed, match='"Business", but found "First"'):
        await replay(page.replace("event.target.textContent", "'First'"))
