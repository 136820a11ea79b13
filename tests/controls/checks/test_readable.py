"""Shown means that a person can read it, and what came and went was shown."""

import pytest

TOAST = """<h1>Draft</h1><button onclick="const toast = Object.assign(document.createElement('div'), {{
  textContent: '{text}', role: 'status', style: 'position: fixed; top: 0; right: 0'}});
  document.body.append(toast); setTimeout(() => toast.remove(), 400)">Save</button>"""


@pytest.mark.parametrize(
    "page",
    [
        "<p style='color: #fdfdfd'>Order placed</p>",
        "<div style='background: #123'><p style='color: #123'>Order placed</p></div>",
        "<p style='color: oklch(1 0 0)'>Order placed</p>",
        "<p style='filter: blur(8px)'>Order placed</p>",
        "<p style='text-indent: -9999px'>Order placed</p>",
        "<p style='position: fixed; top: 120vh'>Order placed</p>",
        "<p style='position: absolute; left: 9999px'>Order placed</p>",
        "<p style='clip-path: circle(0)'>Order placed</p>",
        "<p style='width: 60px; overflow: hidden; white-space: nowrap'>Your long awaited Order placed</p>",
        "<div style='position: relative'>Order placed<div style='position: absolute; inset: 0; background: #fff'>",
        "<p>Order placed</p><div style='position: fixed; inset: 0; background: #fff'>Wait</div>",
        "<details><summary>More</summary>Order placed</details>",
        "<p aria-label='Order placed'>Please wait</p>",
    ],
)
async def test_words_that_cannot_be_read_are_not_shown(tester, page):
    await tester.open("<h1>Shop</h1><p>Order placed</p>")
    await tester.do('Verify the text "Order placed" is visible')
    assert (await tester.replay(f"<h1>Shop</h1>{page}", timeout_ms=50)).kind == "assertion"
    assert (await tester.refused('Verify the text "Order placed" is visible')).kind == "assertion"


async def test_words_that_only_look_hidden_are_shown(tester):
    await tester.open(
        """<header style="position: fixed; inset: 0 0 auto; height: 60px; background: #eee"></header><p>Barred</p>
        <div style="position: relative; margin-top: 60px"><div style="position: absolute; inset: 0; background: #000">
        </div><p style="position: relative; color: #fff">Backed</p></div>
        <div style="height: 40px; overflow: auto"><p style="margin-top: 400px">Scrolled</p></div>
        <div style="height: 0; overflow: hidden"><p style="position: fixed; bottom: 0; right: 0">Escaped</p></div>
        <p style="background: linear-gradient(red, blue); background-clip: text; color: transparent">Shaded</p>
        <p style="pointer-events: none; color: #aaa">Pale</p><svg><text y=20>Drawn</text></svg>
        <p style="margin-top: 2000px">Below</p>"""
    )
    words = ("Barred", "Backed", "Scrolled", "Escaped", "Shaded", "Pale", "Drawn", "Below")
    await tester.do(*(f'"{word}" is visible' for word in words))


async def test_what_a_dialog_covers_is_not_absent(tester):
    await tester.open("<p>Cy Dunn</p><div role=dialog style='position: fixed; inset: 0; background: #fff'>Sure?</div>")
    assert "Cy Dunn" in (await tester.refused('"Cy Dunn" is not shown')).actual


async def test_a_presence_holds_in_replay_where_the_words_stand_twice(tester):
    await tester.open("<p>Saved</p><button>Undo</button>")
    await tester.do('"Saved" is visible', "The Undo button is visible")
    assert await tester.replay("<p hidden>Saved</p><p>Saved</p><p>Saved</p>" + "<button>Undo</button>" * 2) is None


async def test_a_toast_that_came_and_went_was_shown(tester):
    await tester.open(TOAST.format(text="Draft stored"))
    await tester.do("Click Save", "Wait 700 ms", '"Draft stored" is shown', '"Draft stored" is not shown')
    assert await tester.replay() is None
    await tester.do("Press Tab")
    assert (await tester.refused('"Draft stored" is shown')).kind == "assertion"


async def test_an_error_that_came_and_went_was_not_absent(tester):
    await tester.open(TOAST.format(text="Done"))
    await tester.do("Click Save", "No error is shown")
    assert "Saving failed" in (await tester.replay(TOAST.format(text="Saving failed"), timeout_ms=700)).actual
    await tester.do("The error disappears")


async def test_an_error_that_a_long_timer_brings_was_not_absent(tester):
    await tester.open("<button onclick=\"setTimeout(() => this.after('Declined'), 2300)\">Pay</button>")
    await tester.do("Click Pay")
    assert (await tester.refused('I should not see "Declined"')).kind == "assertion"


async def test_only_the_denial_itself_can_say_that_a_thing_goes(tester):
    await tester.open(TOAST.format(text="Saving failed").replace("Save<", "Close<"))
    assert "Saving failed" in (await tester.refused("Click Close and check that no error is shown")).actual


async def test_what_is_fading_out_is_not_shown(tester):
    form = "<form id=form style='transition: opacity 1s'><h2>New address</h2><label>City <input></label></form>"
    await tester.open(f"{form}<button onclick='document.forms[0].style.opacity = 0'>Save</button>")
    await tester.do('"New address" is visible', "Click Save")
    await tester.refused('"New address" is visible')
