"""A page or a part of one, which is not what leads to it, and denials that would prove nothing."""

import pytest

MENU = """<nav><a href=/s>Settings</a> <a href=/l>Login</a> <a href=/p>Products</a> <a href=/c>Cart</a></nav>
<div role=tablist><button role=tab aria-selected=true>Overview</button><button role=tab>Reviews</button></div>
<button>Filters</button><button>Add user</button><p>Please sign in first to see your order history.</p>"""
TEAM = """<h1>Users</h1><table><tr><th>Name<th>Email<tr><td>Ann Lee<td>ann@example.test</table>
<ul><li><label><input type=checkbox>Buy milk</label></ul>
<button disabled>Publish</button>"""
TILES = "".join(f"<div class=tile><h3>{name} invoices</h3><p>{n}</p></div>" for name, n in (("Open", 14), ("Late", 5)))


def news(text):
    return f"<p role=status class=toast>{text}</p>{TEAM}"


async def test_what_leads_to_a_region_is_not_that_region(tester):
    await tester.open(MENU)
    for step in [
        "The Settings page is displayed",
        "I should see the Settings page",
        "The login form is displayed",
        "Wait until the Add user form appears",
        "The Filters panel is displayed",
        "The Reviews section is displayed",
        "The Products table is displayed",
        "The list of products is shown",
        "The order history page is displayed",
        "The history tag is displayed",
        'A "Filters" message is shown',
    ]:
        await tester.refused(step)
    assert 'only link "Cart"' in (await tester.refused("The cart is displayed")).message
    await tester.do("Cart is displayed", "The Cart link is displayed", "The Overview section is displayed")


@pytest.mark.parametrize(
    ("step", "region"),
    [
        ("The Settings page is displayed", "<h1>Acme</h1><h2>Settings</h2>"),
        ("I should see the Products page", "<span class=title>Products</span>"),
        ("The cart is displayed", "<aside><b>Cart</b><p>Empty</p></aside>"),
        ("The Filters panel is displayed", "<section><h2>Filters</h2><p>None</p></section>"),
        ("The Add user form is displayed", "<form><h2>Add user</h2><input></form>"),
    ],
)
async def test_a_saved_check_of_a_region_does_not_take_what_leads_to_it(tester, step, region):
    await tester.open(MENU + region)
    await tester.do(step)
    assert await tester.replay() is None
    assert (await tester.replay(MENU, timeout_ms=300)).kind in ("assertion", "not_found")


async def test_a_panel_with_no_title_is_known_by_the_button_that_opened_it(tester):
    page = "<button onclick='{}'>Filters</button><div id=box hidden><label>Price <input></label></div>"
    await tester.open(page.format("box.hidden = false"))
    await tester.do("Click Filters", "The Filters panel is displayed")
    assert await tester.replay() is None
    assert await tester.replay(page.format(""), timeout_ms=300)


async def test_a_denial_of_words_that_no_page_says_fails(tester):
    await tester.open(news("Welcome back") + "<p id=busy role=progressbar>Loading</p>")
    for step in [
        "A message says that the user was deleted",
        "The error says Email is missing",
        "I should see a message saying the user has been deleted",
        "The system confirms that the user was deleted",
        "The user was deleted",
        "The user is no longer listed",
        "The uploaded file is gone",
        "The Buy milk task is gone",
        "Ann's email is not shown",
        "The loading indicator disappears",
        "The Publish button is available",
    ]:
        await tester.refused(step)
    await tester.js("busy.remove()")
    await tester.do("The Mow lawn task is gone", "The email of Ann Lee is displayed")


async def test_news_of_a_failure_is_not_news_of_the_deed(tester):
    done, failed = news("The user was deleted."), news("The user could not be deleted.")
    await tester.open(failed)
    await tester.refused("A message says that the user was deleted")
    await tester.do("A message says that the user could not be deleted")
    await tester.open(done)
    await tester.do("I see a message that the user was deleted", "The system confirms that the user was deleted")
    assert await tester.replay() is None
    assert await tester.replay(failed, timeout_ms=300)


async def test_news_that_a_row_was_deleted_does_not_list_it(tester):
    await tester.open(page := news("Cy has been deleted."))
    await tester.refused("Cy is listed")
    await tester.refused('"Cy" is not visible')
    await tester.do("Cy is not listed", '"Cy" is visible')
    assert await tester.replay() is None
    assert await tester.replay(page.replace("Ann Lee", "Cy"), timeout_ms=300)


async def test_tiles_of_figures_are_not_the_things_that_they_count(tester):
    await tester.open(f"<div>{TILES}</div>")
    await tester.refused("There are 2 open invoices")
    await tester.do("There are 14 open invoices")


async def test_the_error_of_the_field_above_is_not_the_next_ones(tester):
    error = "<div class=error>Age is required</div>"
    await tester.open(
        f"<form><div><label for=a>Age</label><input id=a>{error}</div><div><label for=b>Name</label><input id=b></div>"
    )
    await tester.refused("Name has an error")
    await tester.do("Age has an error", "Name has no error")


async def test_a_list_is_known_by_its_title_and_a_dropdown_without_its_by(tester):
    await tester.open(
        "<label>Sort by <select><option>Name</select></label>"
        "<h2>Guests</h2><ul><li>Cy</ul><h2>Members</h2><ul><li>Bob</ul>"
    )
    await tester.do("The members list is displayed", "The members list contains Bob", "The sort dropdown is displayed")
    await tester.refused("The members list contains Cy")


async def test_rows_under_another_heading_are_not_counted(tester):
    await tester.open(
        "<h2>Comments</h2><p>Page 1 of 4</p><h2>Plans</h2><table><tr><th>Name<th>Fee<tr><td>Pro<td>9</table>"
    )
    await tester.refused("There is 1 comment")
    await tester.refused("There is 1 page")
    await tester.do("There is 1 plan")


async def test_a_saved_absence_from_a_table_needs_the_table(tester):
    await tester.open(TEAM)
    await tester.do("Cy is not in the table")
    assert await tester.replay() is None
    assert await tester.replay("<h1>Server error</h1>", timeout_ms=300)
