"""From a real page to terminal rows."""

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as some

from verotui.browser.capture import capture
from verotui.console.preview.layout import Mark
from verotui.console.preview.paint import Mode, draw
from verotui.model.capture import Capture, TextRun
from verotui.model.elements import Box
from verotui.redaction import Secrets


@pytest.fixture
def captured(session, serve):
    async def take(pages):
        await session.tabs.page.goto(serve(pages))
        return await capture(session.tabs.page, Secrets())

    return take


def words(taken, columns=78, height=15, marks=()):
    return "\n".join(row.plain for row in draw(taken, marks, Mode.TEXT, columns, height).rows)


async def test_frames_shadow_roots_controls_and_wide_characters_are_shown(captured):
    taken = await captured(
        {
            "/": """<p>注文 一覧</p><div id=host><i>Slotted</i></div><iframe src=/inner></iframe>
            <p><input type=password value=hunter2> <input type=checkbox checked> <select><option>Kenya</select>
            <button aria-label=Close><svg width=9 height=9></svg></button>
            <script>host.attachShadow({mode: 'open'}).innerHTML = '<b>In shadow</b> <slot></slot>'</script>""",
            "/inner": "<p>In frame</p>",
        }
    )
    shown = words(taken)
    for expected in ("注文 一覧", "In shadow Slotted", "In frame", "••••••", "[x]", "Kenya", "Close"):
        assert expected in shown
    assert "hunter2" not in repr(taken)
    assert {row.cell_len for row in draw(taken, (), Mode.TEXT, 78, 15).rows} == {78}


async def test_what_a_person_cannot_see_is_left_out(captured):
    taken = await captured(
        """<p>Under the dialog</p><p hidden>Hidden</p><details><summary>More</summary>Folded</details>
        <div style="height:0;overflow:hidden">Clipped</div><dialog id=box>Are you sure?</dialog>
        <script>box.showModal()</script>"""
    )
    assert words(taken).split() == ["Are", "you", "sure?"]


async def test_long_prose_wraps_and_the_picture_mode_keeps_the_pages_colour(captured):
    prose = " ".join(f"word{number}" for number in range(80))
    taken = await captured(f"<body style='background:#f00'><p>{prose}</p>")
    assert words(taken).split() == prose.split()
    last_row = draw(taken, (), Mode.PICTURE, 78, 15).rows[-1]
    assert last_row.spans[0].style.bgcolor.triplet.red > 240


async def test_a_hint_stays_on_its_row_at_every_height(session, shop):
    await session.tabs.page.goto(f"{shop.url}/orders")
    taken = await capture(session.tabs.page, Secrets())
    box = await session.tabs.page.get_by_role("button", name="Delete").nth(1).bounding_box()
    for height in range(5, 37):
        rows = words(taken, 60, height, [Mark(Box(**box), "[2]")]).splitlines()
        assert [row for row in rows if "[2]Delete" in row and "#1041" in row]


runs = some.builds(
    TextRun,
    some.text("ab 注é\x1b[", max_size=60),
    some.builds(Box, some.floats(-50, 1300), some.floats(-100, 200), some.floats(2, 600), some.floats(2, 60)),
    some.sampled_from(["text", "button", "field", "toggle"]),
    panel=some.sampled_from([None, None, Box(0, -100, 200, 800), Box(1000, 0, 280, 150), Box(0, 0, 1, 0)]),
)


@examples(max_examples=150, derandomize=True, deadline=None)
@given(some.lists(runs, max_size=25), some.integers(30, 140))
def test_no_row_is_wider_than_the_pane_or_holds_an_escape(found, columns):
    marks = [Mark(run.box, "[1]") for run in found[:1]]
    for row in draw(Capture("", "", (1280, 720), tuple(found)), marks, Mode.PLAIN, columns, 15).rows:
        assert row.cell_len <= columns and "\x1b" not in row.plain


async def test_a_toolbar_leaves_its_label_whole(captured):
    names = ("Strong", "Italic", "Underline", "Deleted", "Inline code", "Heading", "Bulleted list", "Quote", "Image")
    icons = "".join(f"<button title='{name}'><svg width=16 height=16></svg></button>" for name in names * 2)
    taken = await captured(f"<p><label for=text>Description</label> {icons}<br><textarea id=text></textarea>")
    assert "Description" in words(taken)


async def test_a_sidebar_keeps_to_its_own_columns(captured):
    links = "".join(f"<p><a href=#>Saved query number {number}</a></p>" for number in range(8))
    prose = "".join(f"<p>Paragraph {number} {'with many words ' * 8}</p>" for number in range(8))
    taken = await captured(f"<div style='display:flex'><nav style='flex:0 0 220px'>{links}</nav><main>{prose}</main>")
    sides = [row.split("│") for row in words(taken).splitlines() if "Paragraph" in row or "Saved" in row]
    assert len({len(left) for left, _ in sides}) == 1
    assert not any("Paragraph" in left or "Saved" in right for left, right in sides)
