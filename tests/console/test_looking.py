"""Panes, sizes, help, preferences and the mouse."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from verotui.console.commands import COMMANDS, Keymap, key_table
from verotui.model.errors import VerotuiError

SNAPSHOTS = Path(__file__).parent / "snapshots"


def assert_like_snapshot(console, name):
    """Run with UPDATE_SNAPSHOTS=1 to accept a change. The page's own rows depend on its fonts, and are blanked."""
    rows = console.screen.splitlines()
    page = console.app.bench_screen.page.content_region
    if console.app.screen is console.app.bench_screen:
        for y in range(page.y, page.bottom):
            rows[y] = rows[y][: page.x] + " " * page.width + rows[y][page.right :]
    text = re.sub(r"127\.0\.0\.1:\d{5}", "shop.test:00000", "\n".join(rows)) + "\n"
    text = re.sub(r"\(\d\.\d\ss\)", "(0.0 s)", text)
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, "utf-8")
    assert text == path.read_text("utf-8")


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_first_screen_and_the_picker_look_as_they_should(open_console, size):
    async with open_console(size) as console:
        assert_like_snapshot(console, f"first-{size[0]}")
        await console.run("Click Orders", "Click Delete")
        await console.press("2")
        assert_like_snapshot(console, f"picker-{size[0]}")


async def test_any_step_shows_its_page_before_and_after_and_resizing_loses_nothing(open_console):
    async with open_console() as console:
        await console.run("Click Orders", "Click Cart")
        await console.pilot.click("#steps", offset=(8, 1))
        await console.settle()
        assert "before step 1" in console.screen and "▶Orders" in console.screen and "Blue Mug" in console.screen
        await console.press("ctrl+y", "half a step")
        await console.pilot.resize_terminal(80, 24)
        await console.settle()
        assert "after step 1" in console.screen and "Bob Martinez" in console.screen
        assert console.prompt == "half a step"
        await console.press("ctrl+t", "ctrl+t")
        assert "[Vero]" in console.screen and "CLICK" in console.screen


async def test_a_key_shows_what_the_page_did_by_itself_and_it_scrolls(open_console, serve):
    async with open_console(base_url=serve("".join(f"<p>Line {number}</p>" for number in range(60)))) as console:
        await console.page.evaluate("document.querySelector('p').textContent = 'Fresh news'")
        await console.press("ctrl+l")
        assert "Fresh news" in console.screen and "Line 35" not in console.screen
        await console.press("pagedown")
        assert "Line 35" in console.screen


async def test_page_text_is_neither_markup_nor_an_escape_sequence(open_console, serve):
    nasty = "[/bold][@click=app.quit]&#27;]0;owned&#7;&#27;[2J"
    async with open_console(base_url=serve(f"<button>Go {nasty} 1</button><button>Go {nasty} 2</button>")) as console:
        await console.run("Click Go")
        await console.press("1")
        assert "[/bold]" in console.pane("page") and "[/bold]" in console.pane("ask")
        assert not re.search("[\x07\x1b]", console.screen)
        await console.press("enter")
        assert console.states == ["passed"]
        assert not re.search("[\x07\x1b]", console.screen)


async def test_remapped_keys_work_and_show_in_the_help_and_choices_are_kept(open_console, tmp_path):
    config = tmp_path / "config" / "console.toml"
    config.parent.mkdir()
    config.write_text('# mine\n[keys]\nhelp = "f6"\n')
    async with open_console() as console:
        await console.press("f6")
        assert re.search(r"f6 +:help", console.app.screen.list.text)
        await console.press("escape")
        await console.press("ctrl+p")
        await console.press("preview", "enter")
        assert "<Add to cart>" in console.screen
        await console.run(":theme nord")
    async with open_console() as console:
        assert (console.app.theme, console.app.preferences.preview) == ("nord", "plain")
    assert "# mine" in config.read_text()


@pytest.mark.parametrize("keys", [{"fixx": "f6"}, {"fix": "f"}, {"fix": "ctrl+m"}])
def test_a_remapping_that_cannot_work_is_refused(keys):
    with pytest.raises(VerotuiError):
        Keymap(keys)


async def test_every_command_is_implemented_and_in_the_help_and_the_manual(open_console):
    async with open_console(base_url=None) as console:
        assert console.app.desk.actions.by_command.keys() == {command.name for command in COMMANDS}
        await console.press("ctrl+g")
        assert all(f" {command.help}" in console.app.screen.list.text for command in COMMANDS)
    assert key_table() in (Path(__file__).parents[2] / "docs" / "console.md").read_text("utf-8")


def test_the_workbench_needs_no_terminal_library_and_the_prompt_waits_for_no_browser():
    code = (
        "import sys, verotui.session.workbench; assert 'textual' not in sys.modules;"
        "import verotui.console.launch; assert not {'playwright', 'sqlite_utils', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
