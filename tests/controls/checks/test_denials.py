"""A denial needs a sound page and something to deny, and reads all that there is."""

import pytest

from verotui.model.errors import StepFailure
from verotui.vero.parser import parse

VIRTUAL = """<h1>Parcels</h1><div role=grid style="width: 400px"><div role=row style="display: flex">
<b role=columnheader style="flex: 1">Parcel</b><b role=columnheader style="flex: 1">Status</b></div>
<div id=view style="height: 300px; overflow: auto; position: relative">
<div id=rows style="height: 1800px"></div></div></div>
<script>(view.onscroll = () => {{
  const first = Math.floor(view.scrollTop / 30);
  rows.innerHTML = Array.from({{length: Math.min(11, 60 - first)}}, (_, place) => first + place).map(n => `<div role=row
    style="position: absolute; top: ${{30 * n}}px; height: 30px; width: 380px; display: flex"><span role=gridcell
    style="flex: 1">P-${{n}}</span><span role=gridcell style="flex: 1">${{n === 50 ? '{last}' : 'Sent'}}</span>
    </div>`).join('');
}})()</script>"""
LAZY = """<h1>Posts</h1><ul id=feed></ul><script>
const more = () => {{ for (let n = 0; n < 15; n++) feed.insertAdjacentHTML('beforeend',
  `<li style="height: 80px">${{feed.children.length === 40 ? '{last}' : 'Post'}}`) }};
more();
onscroll = () => feed.children.length < 45 && scrollY + innerHeight > feed.offsetHeight
  && setTimeout(more, 80)</script>"""
CLOSED = (
    "<h1>Pay</h1><pay-box id=box></pay-box><script>box.attachShadow({{mode: 'closed'}}).innerHTML = '{last}'</script>"
)
FRAMED = "<h1>Pay</h1><iframe sandbox srcdoc=\"<iframe srcdoc='{last}'></iframe>\"></iframe>"


@pytest.mark.parametrize(
    ("page", "step"),
    [
        (VIRTUAL, '"Lost" is not shown'),
        (VIRTUAL, "Lost is not in the Status column"),
        (VIRTUAL, "Every row shows Sent"),
        (LAZY, "Lost is not listed"),
        (CLOSED, 'I should not see "Lost"'),
        (FRAMED, 'I should not see "Lost"'),
    ],
    ids=["virtual", "virtual column", "virtual rows", "lazy", "closed root", "frames"],
)
async def test_all_of_the_page_is_read(tester, page, step):
    await tester.open(page.format(last="Sent"))
    await tester.do(step)
    assert "Lost" in (await tester.replay(page.format(last="Lost"), timeout_ms=50)).actual
    assert "Lost" in (await tester.refused(step)).actual


async def test_a_long_list_is_counted_and_searched_to_its_end(tester):
    await tester.open(VIRTUAL.format(last="Lost"))
    assert (await tester.refused("The table has 11 rows")).actual == "60"
    await tester.do("The table has 60 rows", "P-55 is listed")
    assert await tester.js("view.scrollTop") == 0
    await tester.open(LAZY.format(last="Post"))
    await tester.do("There are 45 posts")


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (" ", "a blank page"),
        ("<div id=root></div>", "a blank page"),
        ("<h1>Staff</h1><p>Loading…</p>", "still loading"),
        ("<h1>Staff</h1><div aria-busy=true>Ann</div>", "still loading"),
        ("<nav><a href=/>Home</a></nav><main></main>", "a blank page"),
        ("<h1>Staff</h1><p>Fetching people…</p>", "still loading"),
        ("<h1>Staff</h1><p>We could not load the list.</p>", "could not load"),
        ("<h1>Internal Server Error</h1>", "an error page"),
        ("<h1>Staff</h1><div><template shadowrootmode=closed><p>Cy Dunn</p></template></div>", "cannot be seen into"),
    ],
)
async def test_an_absence_from_an_unsound_page_proves_nothing(tester, page, reason):
    await tester.open("<h1>Staff</h1><ul><li>Ann</ul>")
    await tester.do("Cy Dunn is not listed")
    assert reason in (await tester.replay(page, timeout_ms=50)).actual
    assert reason in (await tester.refused("Cy Dunn is not listed")).actual


async def test_an_error_status_is_denied_only_once_the_page_is_known_to_be_meant(tester):
    async def answer(route):
        await route.fulfill(status=404, content_type="text/html", body="<h1>Sorry</h1><p>We have no such page.</p>")

    await tester.open("<p>Start</p>")
    await tester.session.tabs.page.route("**/gone", answer)
    await tester.do("Open /gone")
    for step in ("There is no Delete button", "No error is shown", "The URL does not contain /login"):
        assert "status 404" in (await tester.refused(step)).actual
    await tester.do('"We have no such page" is shown', "There is no Delete button")


async def test_words_that_no_page_has_used_cannot_be_denied(tester):
    await tester.open(
        "<h1>Shop</h1><p>Welcome back, Ada</p><ul class=pagination id=pages><li>1<li>2</ul>"
        "<p id=note>Free delivery</p><button onclick='pages.hidden = note.hidden = true'>Close</button>"
    )
    for step in (
        "The greeting is gone",
        "Admins are not listed",
        "Personal data is not shown",
        "There is no promotional banner",
        "I do not see prices",
    ):
        assert "proves nothing" in (await tester.refused(step)).message
    await tester.do("Click Close", "The pagination is not shown", "The free delivery is gone")
    assert await tester.replay() is None


@pytest.mark.parametrize(
    ("step", "subject"),
    [
        ("No console errors", "console"),
        ("Verify there are no JavaScript errors", "console"),
        ("There are no Broken Links", "where links lead"),
        ("The page has no accessibility violations", "accessibility"),
        ("There are no duplicates", "duplicates"),
        ('The clipboard does not contain "secret"', "clipboard"),
        ("No file is downloaded", "downloads"),
        ("There are no failed requests", "requests"),
    ],
)
async def test_what_was_not_examined_is_refused_by_name(tester, step, subject):
    await tester.open("<h1>Console</h1><button>Clipboard</button>")
    error = await tester.refused(step)
    assert error.kind == "not_understood" and subject in error.message
    await tester.do("The Clipboard button is visible", 'I should not see "console error"')


async def test_the_list_is_not_a_filter_that_offers_other_words(tester):
    page = """<h1>Issues</h1><label>Add filter <select><option>Status<option>Leak</select></label>
    <table><tr><th>#<th>Subject<tr><td>1<td>{}</table>"""
    await tester.open(page.format("Crash"))
    await tester.refused('"Leak" is in the list')
    await tester.refused('The list contains "Leak"')
    await tester.do('"Typo" is not in the list')
    assert (await tester.replay(page.format("Typo"), timeout_ms=50)).kind == "assertion"


async def test_a_place_that_is_missing_holds_no_absence(tester):
    await tester.open("<h1>Home</h1><nav><a href=/cart>Cart</a></nav><ul><li>Tea<li>Jam</ul>")
    for step in (
        *("Mug is not in the cart", '"Mug" is not in the row for Ann', '"Mug" is not in the Billing section'),
        *(
            '"Mug" in the Billing section is not shown',
            'After step 3, "Mug" should not be shown in the Billing section',
        ),
    ):
        assert (await tester.refused(step)).kind == "not_found"


async def test_a_menu_with_no_markup_is_neither_a_list_nor_a_place(tester):
    await tester.open(
        "<title>Issues</title><h1>Apollo</h1>"
        "<div id=main-menu><ul><li><a href=/i>Issues</a><li><a href=/n>News</a></ul></div>"
        "<h2>Issues</h2><p>No data to display</p><p>Assignee: Ann</p>"
    )
    for step in ("Issues are listed", "The list is displayed", "The issue has no assignee"):
        await tester.refused(step)
    await tester.do("There are no issues")


async def test_a_row_does_not_deny_what_no_row_would_say(tester):
    await tester.open(
        "<h1>Members</h1><table><tr><th>User<th>Role<th>Since"
        "<tr><td>Ann<td>owner<td>May<tr><td>Bob<td>guest<td>June</table>"
    )
    assert "proves nothing" in (await tester.refused("Ann is not a member")).message
    await tester.do("Ann is not a guest")


async def test_a_page_that_breaks_after_a_passing_check_is_no_longer_sound(tester):
    await tester.open(
        "<p>Orders</p><button onclick=\"document.body.innerHTML = 'Something went wrong'\">Delete</button>"
    )
    await tester.do('"Orders" is shown', "Click Delete")
    assert "went wrong" in (await tester.refused("Ann is not listed")).actual


async def test_cards_are_items_too(tester):
    await tester.open("<h1>Orders</h1><p>No orders yet</p><form><input name=children><i></i><i></i></form>")
    await tester.do("There are no orders", '"Overdue" is not shown')
    assert await tester.replay("<h1>Orders</h1><div class=box><b>1001</b></div>", timeout_ms=20)


async def test_what_a_drawn_list_offers_is_denied_only_while_it_is_open(tester):
    page = """<h1>Bug</h1><div role=combobox aria-label=Priority tabindex=0>Low</div>
        <ul role=listbox {}><li role=option>Low<li role=option>High</ul>"""
    await tester.open(page.format("hidden"))
    for step in ("The Priority dropdown does not contain High", "High is not in the Priority dropdown"):
        assert "closed list" in (await tester.refused(step)).message
    await tester.open(page.format(""))
    await tester.do("The Priority dropdown does not contain Urgent")
    await tester.refused("The Priority dropdown does not contain High")


async def test_a_purpose_is_no_label_to_deny(tester):
    await tester.open("<h1>Projects</h1><a href=/new>New project</a>")
    assert "proves nothing" in (await tester.refused("There is no link for creating projects")).message


@pytest.mark.parametrize(
    "further",
    [
        "<button>Load more</button>",
        "<a rel=next href=/2>Older</a>",
        "<div class=pager><a class=active href=/1>1</a> <a href=/2>2</a></div>",
    ],
)
async def test_a_list_with_further_pages_may_have_the_item_there(tester, further):
    listed = "<h1>Staff</h1><ul><li>Ann<li>Bob <button onclick='this.parentNode.remove()'>Remove</button></ul>"
    await tester.open(listed + "<button>Next</button>")
    await tester.do("Cy is not in the list")
    assert "further pages" in (await tester.replay(listed + further, timeout_ms=50)).message
    assert "further pages" in (await tester.refused("Cy is not in the list")).message
    await tester.open(listed + further)
    await tester.do("Cy is not shown", "Click Remove", "Bob is not in the list")
    assert await tester.replay() is None


async def test_a_numbered_record_that_has_left_a_paged_list_is_gone(tester):
    row = "<tr><td>{}<td><button onclick='this.closest(`tr`).remove()'>Remove</button>"
    await tester.open(
        f"<h1>Orders</h1><table><tr><th>Order<th>{row.format(5)}{row.format(6)}</table><a rel=next href=/2>2</a>"
    )
    await tester.do("Click Remove for order 5", "Order 5 is not listed")
    assert await tester.replay() is None


@pytest.mark.parametrize("check", ['TEXT "Overdue" IS NOT VISIBLE', 'CSS ".overdue" IS HIDDEN'])
async def test_veros_own_denials_need_a_loaded_page(tester, check):
    (denial,) = parse(f"FEATURE A {{ SCENARIO B {{ VERIFY {check} }} }}").features[0].scenarios[0].body
    await tester.open("<h1>Bills</h1><p>Paid</p>")
    await tester.session.perform(denial)
    await tester.open("<h1>Bills</h1><p>Loading…</p>")
    with pytest.raises(StepFailure, match="still loading"):
        await tester.session.performer.perform(denial, 50)
