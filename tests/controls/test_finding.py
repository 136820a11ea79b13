"""Which element the words mean. Hovering would prove less than clicking, so each step clicks."""

import pytest

ROWS = """<style>.line {display: flex; gap: 20px} .line * {width: 120px}</style>
<div class="line"><b>Blue Mug</b><span>Kitchen</span><button id="mug">Edit</button></div>
<div class="line"><b>Blue Mug XL</b><span>Garden</span><button id="xl">Edit</button></div>"""
CARDS = """<section><h2>Billing address</h2><label>City <input id="billing"></label></section>
<section><h2>Shipping address</h2><label>City <input id="shipping"></label></section>"""
SHADOW = """<div id="host"></div><script>
host.attachShadow({mode: 'open'}).innerHTML = '<button id="inner">Send invite</button>'</script>"""
HOVERED = """<style>li button {display: none} li:hover button {display: inline}</style>
<ul><li>Milk <button id="milk">Remove</button></li><li>Eggs <button id="eggs">Remove</button></li></ul>"""
LATE = """<button id="draft">Publish draft</button><button onclick="setTimeout(() =>
this.insertAdjacentHTML('afterend', '<button id=real>Publish</button>'), 150)">Prepare</button>"""

PAGES = {
    "showroom.html": [
        ("Click Save", "save"),
        ("Clcik the blue button", "save"),
        ("Click the pencil next to Bob Ames", "edit-120"),
        ("Edit order 121", "edit-121"),
        ("Click the second Delete button", "delete-120"),
        ("Click Delete in the last row", "delete-121"),
        ("Tick Cy Dunn", "pick-121"),
        ("Tick the row for Bob Ames", "pick-120"),
        ("Click the button to the right of Save", "save-draft"),
        ("Click css=#save-draft", "save-draft"),
    ],
    ROWS: [("Click Edit for Blue Mug", "mug"), ("Click Edit in the Garden row", "xl")],
    CARDS: [("Click City under Shipping address", "shipping"), ("Click the billing city", "billing")],
    '<a href="#" id="all">Issues</a><ul class="issues"><li><a href="#" id="one">Leak</a><li>Gate</ul>': [
        ("Open the first issue", "one")
    ],
    '<p>Room 211 <button id="free">Release</button></p>': [("Release room 211", "free")],
    '<button id="side">Search</button><button id="corner" style="float: right">Search all</button>': [
        ("Click the search button at the top right", "corner")
    ],
    '<button id="pen"><i class="icons">edit</i></button>': [("Click the pencil", "pen")],
    SHADOW: [("Click Send invite", "inner")],
    HOVERED: [("Click Remove next to Eggs", "eggs")],
    LATE: [("Click Prepare and click Publish", "real")],
    '<a href="#in" id="in">Log in</a> <a href="#up" id="up">Sign up</a>': [("Sign in", "in")],
    '<button hidden>Go</button><div onclick="" id="seen">Go</div>': [("Click Go", "seen")],
}


@pytest.mark.parametrize("page", PAGES, ids=[steps[0][0] for steps in PAGES.values()])
async def test_words_find_their_element_live_and_in_replay(tester, page):
    await tester.open(page)
    for step, meant in PAGES[page]:
        await tester.do(step)
        assert await tester.js("clicked.at(-1)") == meant, step
    live = await tester.js("clicked")
    assert await tester.replay() is None
    assert await tester.js("clicked") == live


async def test_a_near_miss_is_never_taken_for_the_element(tester):
    await tester.open(
        '<button id="a">Sign in with Google</button><button id="b">Unsubscribe</button>'
        '<button id="c">Order 145</button>'
        '<button id="d">Delete all</button><button id="e">Do not save</button><label>Last name <input id="f"></label>'
    )
    for step in [
        "Sign in with Apple",
        "Click Subscribe",
        "Click Order 45",
        "Click Delete",
        "Save",
        "Type a into First name",
    ]:
        assert (await tester.refused(step)).kind == "not_found", step
    assert await tester.js("[clicked, f.value]") == [[], ""]


async def test_words_that_describe_a_value_or_a_row_are_not_taken_literally(tester):
    await tester.open(
        '<label>Email <input id="e"></label><ul><li>Tea <button id="tea">Remove</button></ul><h3>Pro</h3>'
    )
    for step in ["Enter my email address", "Type something into Email", "Remove black tea", "Choose Pro"]:
        await tester.refused(step)
    assert await tester.js("[clicked, e.value]") == [[], ""]


async def test_a_link_is_never_followed_in_search_of_an_option(tester):
    await tester.open('<a href="/help.html">Team</a>')
    assert (await tester.refused("Choose Help from the Team dropdown")).kind == "not_found"
    assert await tester.js("location.pathname") == "/"


async def test_nested_frames_of_another_origin_are_searched(tester, serve):
    other = serve({"/": '<iframe src="/inner"></iframe>', "/inner": "<label>Card number <input></label>"})
    await tester.open(f'<iframe src="{other}/" width="600" height="300"></iframe>')
    await tester.do("Type 7781 into Card number", "Verify Card number is 7781")
    assert await tester.replay() is None
    assert await tester.session.tabs.page.frames[-1].input_value("input") == "7781"


async def test_a_row_far_down_a_long_table_is_found(tester):
    rows = "".join(f'<tr><td>Part {n}</td><td><button data-is="{n}">Reorder</button></td></tr>' for n in range(600))
    await tester.open(f"<table>{rows}</table>")
    await tester.do("Click Reorder in the row for Part 421")
    assert await tester.js("clicked") == ["421"]
    assert "600 elements" in (await tester.refused("Click Reorder")).message


async def test_a_list_is_never_searched_through_another_fields_transparent_input(tester):
    await tester.open(
        """<link rel=stylesheet href=widgets.css><div>Wood<div class=select data-options="Ash,Elm"></div></div>
        <p style="margin-top: 200px">Size <input id=other style="opacity: 0"></p><script src=widgets.js></script>"""
    )
    assert "no option" in (await tester.refused("Select Oak from Wood")).message
    assert await tester.js("other.value") == ""


ADD = '<button data-is="red">Add to cart</button>'


@pytest.mark.parametrize(
    "page",
    [
        f'<div class="card"><h3>Blue Mug</h3><p>Sold out</p></div><div class="card"><h3>Red Mug</h3>{ADD}</div>',
        f'<div class="sold"><h3>Blue Mug</h3></div><div class="card"><div><h3>Red Mug</h3>{ADD}</div></div>',
        f'<nav><a href="#">Blue Mug</a></nav><main><h1>Red Mug</h1>{ADD}</main>',
        f'<main><h1>Red Mug</h1>{ADD}<h2>Related</h2><a href="#">Blue Mug</a></main>',
    ],
)
async def test_a_thing_without_the_button_does_not_borrow_its_neighbours(tester, page):
    await tester.open(page)
    await tester.refused("Add Blue Mug to the cart")
    await tester.refused("Click Add to cart next to Blue Mug")
    await tester.do("Add Red Mug to the cart")
    assert await tester.js("clicked") == ["red"]


async def test_twins_are_told_apart_by_the_form_that_was_just_typed_in(tester):
    form = (
        "<form onsubmit='return false'><label>{0} <input></label>"
        "<button data-is='send {0}'>Send</button><button data-is='delete {0}'>Delete</button></form>"
    )
    await tester.open(form.format("Question") + form.format("Answer"))
    await tester.do("Answer is empty")
    assert (await tester.refused("Click Send")).kind == "ambiguous"
    await tester.do("Type Yes into Answer")
    assert (await tester.refused("Click Delete")).kind == "ambiguous"
    await tester.do("Type No into Answer", "Click Send")
    assert await tester.js("clicked") == ["send Answer"]


async def test_any_arrow_makes_a_path_and_bold_words_may_end_in_a_space(tester):
    await tester.open(
        "<button id=file onclick='save.hidden = false'>File</button><button id=save hidden>Save as</button>"
    )
    await tester.do("Go to File ➜ Save as", "Click **Save as **button")
    assert await tester.js("clicked") == ["file", "save", "save"]
