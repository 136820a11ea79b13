"""Ways in which applications build their pages, and in which testers speak of them."""

import pytest

STAFF = """<table><thead><tr><th><input type=checkbox id=all></th><th>Name</th><th>City</th>
<th>Owner</th><th>Active</th>
<th>Default</th></tr></thead><tbody>
<tr><td><input type=checkbox></td><td><a href=#a>Ada</a></td><td>Bern</td><td>cy</td>
<td><i aria-label=Yes>&nbsp;</i></td>
<td><input type=radio name=d></td></tr>
<tr><td><input type=checkbox></td><td><a href=#b>Bob</a></td><td>Bern</td><td>di</td>
<td>No</td>
<td><input type=radio name=d id=bob></td></tr></tbody></table><button disabled>First</button>"""
WRAPPED = """<label><span style="position: absolute; width: 1px; height: 1px; clip: rect(0, 0, 0, 0); overflow: hidden"
><input type=checkbox id=box></span>Insurance</label>"""
SLIDER = WRAPPED.replace("type=checkbox", "type=range onkeydown='window.moved = true'")
PAGER = """<div><button id=back><svg width=9 height=9></svg></button><button>1</button><button>2</button><button id=on
><svg width=9 height=9></svg></button></div>"""
STAR = '<span tabindex=0 data-is="{}"><svg width=14 height=14 class=shape></svg></span>'
RATING = f"""<div><div><label>Score</label><div>{"".join(map(STAR.format, range(1, 6)))}</div></div>
<p style="margin-top: 60px">{"<input type=checkbox>" * 5}</p></div>"""
PART = """<span role=spinbutton contenteditable aria-label={0} id={0} style="padding: 4px"
onfocus="this.textContent = ''" oninput="this.ariaValueNow = +this.textContent">--</span>"""
PARTS = f"<div role=group aria-label=Audit>{'/'.join(map(PART.format, ('day', 'month', 'year')))}</div>"
BRANCH = """<ul role=tree><li role=treeitem aria-label=Files><button id=arrow onclick="this.parentNode.append(' Work')"
style="width: 20px"><svg width=9 height=9 class=shape></svg></button><span>Files</span><ul id=kids></ul></li></ul>"""
BRANCH = BRANCH.replace("this.parentNode.append(' Work')", "kids.innerHTML = '<li role=treeitem>Work'")
ASKING = (
    """<div role=dialog><p>Sure?</p><button>×</button><button>Keep it</button><button id=yes>Delete</button></div>"""
)
SUGGESTING = """<p>Bern</p><div role=listbox><div role=option>Berlin</div><div role=option id=bern>Bern</div></div>"""
FIELDS = """<fieldset><legend>New guest</legend><label>Arrival <input id=a></label><label>Hired <input id=h></label>
</fieldset><label>Group results by <select id=g><option>None<option>Owner</select></label>
<label><select id=n><option>10<option>25</select> entries per page</label>"""
ROUTED = """<main id=main><label>Home city <input></label><label>Work city <input></label>
<button id=edit>Edit</button></main><script>
const draw = new MessageChannel(), next = () => draw.port2.postMessage(0);
edit.onclick = () => { location.hash = 'edit'; window.due = performance.now() + 600; next() };
draw.port1.onmessage = () => performance.now() < due ? next() : main.innerHTML = '<label>City <input id=city></label>'
</script>"""
UNSEEN_SWITCH = """<button role=switch aria-checked=false id=s onclick="this.ariaChecked = true"
style="position: absolute; clip: rect(0, 0, 0, 0); width: 1px; height: 1px; padding: 0"></button>
<label for=s>Backups</label>"""
BARE_SELECT = """<label>Venue</label><div class=select><div tabindex=0 id=face style="width: 150px; border: 1px solid"
onclick="list.hidden = false">Choose</div></div><div hidden id=list
onclick="face.textContent = event.target.textContent; this.hidden = true"><p>Hall A</p><p>Hall B</p></div>"""
UNFOCUSED = """<div id=track style="width: 400px; position: relative; height: 20px"><span role=slider id=h
aria-label=Load aria-valuemin=0 aria-valuemax=10 aria-valuenow=0 style="position: absolute; width: 9px; height: 20px"
onmousedown="window.held = true; return false"></span></div><script>onmouseup = () => window.held = false;
onmousemove = event => { if (window.held) h.ariaValueNow = Math.round((event.x - track.offsetLeft) / 40) }</script>"""
COMPONENT = """<label>Volume <my-dial id=dial></my-dial></label><my-tab id=tab tabindex=-1>Privacy</my-tab><script>
dial.attachShadow({mode: 'open'}).innerHTML = '<input type=range aria-label=50>';
tab.attachShadow({mode: 'open'}).innerHTML = '<div><slot></slot></div>'</script>"""
NUMBERS = "<a href=#1 aria-label='page 1'>1</a> <a href=#2 aria-label='page 2' id=p2>2</a> <a href=#n>Next page</a>"
TWINS = """<span id=l>Disk</span> <input type=range aria-labelledby=l value=20>
<input type=number aria-labelledby=l value=20 id=n>"""

# The step, the page, and what is true afterwards.
DEEDS = [
    ("Tick Insurance", WRAPPED, "box.checked"),
    ("Set Insurance to 20", SLIDER, "moved && box.value == '20'"),
    ("Turn on Backups", UNSEEN_SWITCH, "s.ariaChecked == 'true'"),
    ("Choose Hall B as the venue", BARE_SELECT, "face.textContent == 'Hall B'"),
    ("Slide Disk to 60", TWINS, "n.value == 60"),
    ("Set Load to 6", UNFOCUSED, "h.ariaValueNow == 6"),
    ("Turn the volume up to 80", COMPONENT, "dial.shadowRoot.firstChild.value == 80"),
    ("Go to the Privacy tab", COMPONENT, "clicked == 'tab'"),
    ("Go to the last page", NUMBERS, "clicked == 'p2'"),
    ("Answer the name question with Jo", "<label>What is your name? <input id=n></label>", "n.value == 'Jo'"),
    ("Select all rows", STAFF, "all.checked"),
    ("Make Bob the default", STAFF, "bob.checked"),
    ("Go to the next page", PAGER, "clicked == 'on'"),
    ("Rate the score 3 stars", RATING, "clicked == '3'"),
    ("Set Audit to 15 April 2031", PARTS, "day.innerText + month.innerText + year.innerText == '15042031'"),
    ("Expand Files", BRANCH, "kids.innerText == 'Work'"),
    ("Confirm the deletion", ASKING, "clicked == 'yes'"),
    ("Pick Bern from the suggestions", SUGGESTING, "clicked == 'bern'"),
    ('Under New guest, enter "x" as the arrival date and "y" as the hired date', FIELDS, "a.value + h.value == 'xy'"),
    ("Group results by Owner", FIELDS, "g.value == 'Owner'"),
    ("Select 25 from entries per page", FIELDS, "n.value == '25'"),
    ("Reduce Seats by 2", "<label>Seats <input id=s value=7></label>", "s.value == '5'"),
    (
        "Open the three-dot menu",
        "<button id=m aria-haspopup=menu><svg width=9 height=9 class=a /></button>",
        "clicked == 'm'",
    ),
    ('Open the ticket "Leak"', "<a href=#l id=leak>Leak</a>", "clicked == 'leak'"),
    ("Open the reports folder", "<ul><li><a href=#r id=r>reports</a></ul>", "clicked == 'r'"),
    ("Click Edit and set City to Bern", ROUTED, "city.value == 'Bern'"),
]

SWITCH = "<label><input type=checkbox role=switch checked> Remote</label>"
PLANS = "<select><option>UTC</select><button role=radio aria-checked=false><b>Pro</b> <i>$12 a month</i></button>"
ORDERS = "<table><tr><th>Order<th>Status<th>Total<tr><td>#1001<td>Paid<td>$5</table>"
COUNTRIES = "<label>Country <select><option>Peru<option>Chad</select></label>"
SLOTTED = """<my-grid id=g><b slot=a>Ada</b><i slot=b>Bern</i></my-grid><script>g.attachShadow({mode: 'open'})
.innerHTML = '<table><tr><th>Name<th>City<tr><td><slot name=a></slot><td><slot name=b></slot></table>'</script>"""
ALERT = '<div role=alert><div><div><p style="color: green">Done</p></div></div></div>'
# The step, the page, and a change to the page that makes the step false.
CLAIMS = [
    ("Remote is enabled", SWITCH, (" checked", "")),
    ("The city of Ada is Bern", SLOTTED, (">Bern<", ">Lima<")),
    ("Ada is active", STAFF, ("=Yes", "=No")),
    ("Bob is not active", STAFF, (">No<", ">Yes<")),
    ("Ada is not a Manager", STAFF, (">cy<", ">Manager<")),
    ("Bob is owned by di", STAFF, (">di<", ">cy<")),
    ("Ada is in the first row", STAFF, (">Ada<", ">Eve<")),
    ("The first row should be Ada", STAFF, (">Ada<", ">Eve<")),
    ("Every row has Bern as its City", STAFF, ("Bern", "Bernau")),
    ("The table has the columns Name, City and Owner", STAFF, ("Owner", "Maker")),
    ('The comment "Fine" is not shown', "<p>Good</p>", ("Good", "Fine")),
    ('The "Apollo" project is listed', "<p>Apollo</p>", ("Apollo", "Gemini")),
    ("The number of members is 22", "<div><h3>Members</h3><p>22</p></div>", ("22", "23")),
    ("Name is prefilled with Ada King", '<label>Name <input value="Ada King"></label>', ("King", "Lee")),
    ("Mail is marked invalid", '<div class="field error"><label for=m>Mail</label><input id=m></div>', (" error", "")),
    ("The Pro plan is not selected", PLANS, ("false", "true")),
    ("The file notes.txt is listed", "<p>notes.txt</p>", ("notes", "old")),
    ("The customer Bob Ames is no longer listed", "<p>Ada King</p>", ("Ada King", "Bob Ames")),
    ("Order 1002 is not displayed", ORDERS, ("1001", "1002")),
    ("Order 1001 is displayed", ORDERS, ("1001", "10011")),
    ("I should not see any Shipped orders", ORDERS, ("Paid", "Shipped")),
    ("No payment error is displayed", "<p>Pay</p><p class=error></p>", ("></p", ">Card declined</p")),
    ("I should not see the Save or Publish buttons", "<button>Edit</button>", ("Edit", "Publish")),
    ("Spain is not an option in Country", COUNTRIES, ("Chad", "Spain")),
    ("A success message is shown", ALERT, ("Done", "")),
]


@pytest.mark.parametrize(("step", "page", "effect"), DEEDS, ids=[step for step, *_ in DEEDS])
async def test_a_step_has_its_effect_live_and_in_replay(tester, step, page, effect):
    await tester.open(page)
    await tester.do(step)
    assert await tester.js(effect)
    assert await tester.replay() is None
    assert await tester.js(effect)


@pytest.mark.parametrize(("step", "page", "change"), CLAIMS, ids=[step for step, *_ in CLAIMS])
async def test_a_claim_fails_live_and_in_replay_once_it_is_false(tester, step, page, change):
    await tester.open(page)
    await tester.do(step)
    assert await tester.replay() is None
    changed = page.replace(*change, 1)
    assert await tester.replay(changed, timeout_ms=250)
    await tester.open(changed)
    await tester.refused(step)


async def test_a_saved_field_is_not_named_after_its_value(tester):
    await tester.open("<p>Total: <span id=t>$100.00</span></p>")
    await tester.do("Verify the total is $100.00")
    assert "totalText" in tester.vero


async def test_an_export_may_open_a_dialog_rather_than_download(tester):
    await tester.open("<button onclick=d.showModal()>Export</button><dialog id=d>Which format?</dialog>")
    await tester.do("Export")
    assert await tester.js("d.open")


async def test_a_heading_is_no_button(tester):
    await tester.open("<h2>Create</h2><button>Save</button>")
    await tester.refused("Click the Create button")


async def test_what_lies_beyond_a_field_is_not_in_it(tester):
    await tester.open(
        "<div><label for=f>Folder</label><select id=f><option>Home</select></div>"
        '<p style="margin-top: 80px"><button id=other>Pictures</button></p>'
    )
    await tester.refused("Select Pictures in the Folder dropdown")
    assert await tester.js("clicked") == []


@pytest.mark.parametrize(
    ("step", "page"),
    [
        ("Filter the table by Bob", STAFF),
        ("Back out of the order", "<button id=cancel>Cancel order</button>"),
        ("Verify Size has 2 options with XL", "<label>Size <select><option>S<option>M</select></label>"),
        ("Filter by Paid 2024", "<label>Status <select><option>All<option>Paid</select></label>"),
        ("Verify the Status is Approved", "<h2>Status</h2><p>Failed</p><button>Approved</button>"),
        ("Verify the Status is Approved", "<h2>Status</h2><p>Now: Failed</p><h3>History</h3><p>Approved</p>"),
        ("Verify I am logged in as Admin", "<nav><a href=#a>Admin</a> <a href=#b>Sign in</a></nav>"),
        ("Verify Ada is Active", STAFF.replace("aria-label=Yes>&nbsp;", "class=check-off style='padding: 6px'>")),
        ("Verify I am on the orders page", "<h1>Order 17</h1><script>history.pushState(0, '', '/orders/17')</script>"),
        (f'Upload "{__file__}" to Avatar', "<div><h3>Avatar</h3></div><label>Contract <input type=file></label>"),
    ],
    ids=lambda value: value[:6],
)
async def test_a_loose_wording_is_not_stretched_to_what_is_there(tester, step, page):
    await tester.open(page)
    await tester.refused(step)
    assert await tester.js("clicked") == []


async def test_a_button_is_not_taken_for_an_option_of_the_list_just_clicked(tester):
    await tester.open("<select aria-label=Action><option>None<option>Save</select><button id=save>Save</button>")
    await tester.do("Click the Action dropdown")
    assert (await tester.refused("Click Save")).kind == "ambiguous"
    await tester.do("Click the Save button")
    assert await tester.js("[clicked, document.querySelector('select').value]") == [["save"], "None"]
