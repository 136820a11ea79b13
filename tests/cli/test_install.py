"""Finding and installing a browser, with stand-ins for the programs that would change this machine."""

import os
import re
import sys
from types import SimpleNamespace

import pytest

from verotui.browser.install import attempts
from verotui.browser.launch import find_browser
from verotui.model.errors import VerotuiError
from verotui.settings import Settings


@pytest.fixture
def program(write, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def program(name, script=""):
        path = write(tmp_path / "bin" / name, f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    monkeypatch.setattr(sys, "executable", program("python", "echo no download >&2; exit 1"))
    program("env", 'shift; exec "$@"')
    program("apt-get", 'echo "$@" >> calls')
    return program


def test_the_setting_comes_first_then_playwrights_own_then_the_path(program, tmp_path):
    engine = SimpleNamespace(name="chromium", executable_path=tmp_path / "bin" / "own")
    on_path = program("google-chrome")
    assert find_browser(Settings(), engine) == on_path
    program("own")
    assert find_browser(Settings(), engine) == engine.executable_path
    assert find_browser(Settings(browser_path=(chosen := program("chosen"))), engine) == chosen


def test_the_package_manager_follows_a_failed_download(program, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    told = []
    assert len(list(attempts("chromium", told.append))) == 1
    assert "no download" in told[1]
    assert (tmp_path / "calls").read_text() == "update\ninstall -y chromium\n"


def test_a_library_that_the_driver_lacks_is_installed_first(program, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    program("python", "echo libatomic.so.1: cannot open shared object file >&2; exit 127")
    next(attempts("chromium", print))
    assert (tmp_path / "calls").read_text() == "update\ninstall -y libatomic1\n"


def test_without_the_rights_the_exact_command_is_given(program, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(VerotuiError) as refusal:
        list(attempts("chromium", print))
    assert refusal.value.advice.startswith("Run: sudo apt-get update && sudo ")
    assert refusal.value.advice.endswith("apt-get install -y chromium")
    assert not (tmp_path / "calls").exists()


async def test_our_flags_keep_every_feature_that_playwright_disables(launcher):
    context = await launcher.new_context()
    page = await context.new_page()
    await page.goto("chrome://version")
    lists = re.findall(r"--disable-features=(\S+)", await page.locator("#command_line").inner_text())
    await context.close()
    assert set(lists[0].split(",")) <= set(lists[-1].split(","))
