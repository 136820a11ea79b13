import json
import os
import re
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.async_api import async_playwright

from verotui.browser.launch import chromium_flags
from verotui.model.errors import VerotuiError
from verotui.project.catalog import last_results
from verotui.runner import cases
from verotui.runner.batch import remember
from verotui.runner.outcomes import Outcome

MIXED = """FEATURE Mixed {
    SCENARIO Marks @smoke { OPEN "/" SET STORAGE "seen" TO "yes" SET COOKIE "seen" TO "yes" }
    SCENARIO StartsFresh { OPEN "/" VERIFY TITLE IS "cookies:0" }
    SCENARIO Fails { OPEN "/" VERIFY TITLE IS "<img src=x onerror=alert(1)>" }
    @fixme SCENARIO Later @smoke { }
}
@serial FEATURE Chain {
    SCENARIO Breaks { TEXT a = TRIM "a" VERIFY a EQUALS "b" }
    SCENARIO Follows { }
}"""
TELLS_ITS_STATE = "<h1>State</h1><script>document.title = `cookies:${document.cookie}${localStorage.length}`</script>"


def events(done, kind):
    return [event["data"] for event in map(json.loads, done.stdout.splitlines()) if event["type"] == kind]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def started(*arguments, **options):
    """A Python process and its children, from its first line of output on."""
    command = [sys.executable, "-u", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True, **options) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_selection_by_tag_keyword_and_shard(write):
    found = cases.collect([write("a.vero", MIXED)])

    def names(chosen):
        return [case.name for case in chosen]

    assert names(cases.select(found, ["@Smoke"])) == ["Marks", "Later"]
    assert names(cases.select(found, keyword="starts fresh")) == ["StartsFresh"]
    assert names(cases.shard(found, 1, 2)) == ["Marks", "Fails", "Breaks", "Follows"]
    assert names(cases.shard(found, 2, 2)) == ["StartsFresh", "Later"]
    with pytest.raises(VerotuiError, match="None of the 6"):
        cases.select(found, ["smoke"], "fresh")


def test_step_files_of_one_name_stay_distinct(write):
    found = cases.collect([write("1_login.txt", "Open /a"), write("2_Login.txt", "Open /b")])
    assert [case.source.title for case in found] == ["Login", "Login 2"]


async def test_a_run_reports_each_outcome(write, serve, verotui, launcher):
    write("scenarios/a.vero", MIXED)
    flags = ["--junit", "r.xml", "--html", "r.html", "--trace", "--timeout", 1, "--workers", 2]
    done = verotui("run", "--base-url", serve(TELLS_ITS_STATE), *flags)

    assert done.returncode == 1
    assert "2 passed, 2 failed, 2 skipped" in done.stdout
    assert "[6/6]" in done.stdout
    assert "scenarios/a.vero:4:31: VERIFY TITLE" in done.stdout
    junit = ElementTree.parse("r.xml").getroot()
    assert [junit.get(count) for count in ("tests", "failures", "skipped")] == ["6", "2", "2"]
    assert "cookies:0" in junit.find(".//testcase[@name='Fails']/failure").text
    assert [zipfile.is_zipfile(trace) for trace in Path(".verotui").rglob("*.zip")] == [True] * 4

    context = await launcher.new_context()
    page = await context.new_page()
    await page.set_content(Path("r.html").read_text())
    failed = page.locator("details.failed").first
    assert "<img src=x onerror=alert(1)>" in await failed.locator("pre").inner_text()
    assert await failed.locator("img").evaluate("async image => (await image.decode(), image.naturalWidth)") == 1280
    await context.close()


def test_a_pass_on_retry_is_flaky(write, serve, verotui):
    class Mends(dict):
        def get(self, path):
            return self.pop(path, "<title>Up</title>")

    write("a.vero", 'FEATURE F { SCENARIO S { OPEN "/" VERIFY TITLE IS "Up" } }')
    url = serve(Mends({"/": "<title>Down</title>"}))
    done = verotui("run", "a.vero", "--base-url", url, "--retries", 2, "--timeout", 1, "--json", "--junit", "r.xml")
    assert done.returncode == 0
    assert [event["status"] for event in events(done, "scenario_complete")] == ["flaky"]
    assert len(ElementTree.parse("r.xml").findall(".//flakyFailure")) == 1


def test_columns_choose_rows_and_options_and_stay_symbolic(write, shop, verotui):
    steps = "Open /orders\nSelect {{STATUS}} from Status filter\nClick Delete in the row for {{WHO}}\n"
    write("delete.txt", steps + 'Verify "Order #{{NUMBER}} deleted" is visible')
    write("rows.csv", "testCaseId,Status,Who,Number\nbob,Pending,Bob Martinez,1041\nother,Paid,Dana Okafor,1043")
    for arguments in (["delete.txt", "--data", "rows.csv", "--save", "scenarios"], ["scenarios"]):
        done = verotui("run", *arguments, "--json")
        outcomes = [(event["row"], event["error"]) for event in events(done, "scenario_complete")]
        assert outcomes == [("bob", None), ("other", None)]


def test_pytest_spreads_scenarios_over_socket_workers(write, serve):
    scenarios = "".join(f'SCENARIO S{n} @smoke {{ OPEN "/" VERIFY TITLE IS "{min(n, 2)}" }}\n' for n in (2, 3, 4, 1))
    write("scenarios/F.vero", f"FEATURE F {{ {scenarios} SCENARIO Untagged {{ CLOSE TAB }} }}")
    hosts = [write(f"host{number}/empty", "").parent for number in range(2)]
    places = [f"127.0.0.1:{free_port()}" for _ in range(2)]
    server = ["-m", "execnet.script.socketserver"]
    command = [sys.executable, "-m", "pytest", "-v", "-m", "smoke", "-d", *(f"--tx=socket={one}" for one in places)]
    command += [f"--vero-base-url={serve('<title>2</title>')}", "--vero-timeout=1", "-p", "no:playwright"]
    command += ["--rsyncdir=scenarios", Path("scenarios").resolve()]
    with started(*server, places[0], cwd=hosts[0]), started(*server, places[1], cwd=hosts[1]):
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert "1 failed, 3 passed" in done.stdout, done.stdout + done.stderr
    assert set(re.findall(r"\[(gw\d)\] .*(?:PASSED|FAILED)", done.stdout)) == {"gw0", "gw1"}
    assert 'Expected the title to be "1"' in done.stdout


async def test_connect_uses_a_remote_playwright_server(write, serve, verotui, launcher, monkeypatch):
    browser = (await launcher.describe()).partition(" at ")[2]
    write(
        "server.json",
        json.dumps({"executablePath": browser, "host": "127.0.0.1", "port": (port := free_port()), "wsPath": "/b"}),
    )
    write("a.vero", 'FEATURE F { SCENARIO S { OPEN "/" VERIFY TITLE IS "Near" } }')
    monkeypatch.setenv("VEROTUI_BROWSER_PATH", "no-browser-here")
    with started("-m", "playwright", "launch-server", "--browser", "chromium", "--config", "server.json"):
        done = verotui(
            "run", "a.vero", "--connect", f"ws://127.0.0.1:{port}/b", "--base-url", serve("<title>Near</title>")
        )
    assert "1 passed" in done.stdout, done.stderr


async def test_cdp_works_in_the_open_tab_and_leaves_it_open(write, serve, verotui, launcher):
    write("a.vero", 'FEATURE F { SCENARIO S { CLICK BUTTON "Go" } }')
    program, port = (await launcher.describe()).partition(" at ")[2], free_port()
    async with async_playwright() as driver:
        flags = [*chromium_flags(), f"--remote-debugging-port={port}"]
        context = await driver.chromium.launch_persistent_context("profile", executable_path=program, args=flags)
        await context.pages[0].goto(serve("<button onclick='document.title = 1'>Go</button>"))
        assert verotui("run", "a.vero", "--cdp", f"http://127.0.0.1:{port}").returncode == 0
        assert await context.pages[0].title() == "1"
        await context.close()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["INT", "TERM"])
def test_what_an_interrupted_run_left_unfinished_is_an_error(write, number):
    write("a.vero", "FEATURE F { SCENARIO Quick { } SCENARIO Long { WAIT 60 SECONDS } SCENARIO Third { } }")
    write("r.xml", "<testsuites/>")
    with started("-m", "verotui", "run", "a.vero", "-v", "--junit", "r.xml", "--html", "r.html") as process:
        next(line for line in process.stdout if "Long" in line)
        assert ElementTree.parse("r.xml").getroot().get("errors") == "3", "This is what a kill would leave."
        process.send_signal(number)
        assert process.wait(30) == 130
    junit = ElementTree.parse("r.xml").getroot()
    assert (junit.get("tests"), junit.get("errors")) == ("3", "2")
    assert {
        case.get("name"): [one.get("message") for one in case.iter("error")] for case in junit.iter("testcase")
    } == {
        "Quick": [],
        "Long": ["It did not finish. The run was interrupted."],
        "Third": ["It did not start. The run was interrupted."],
    }
    assert "<title>1 passed, 2 unfinished</title>" in Path("r.html").read_text()


def test_a_run_that_stops_reports_why_and_gives_each_scenario_its_own_name(write, verotui, monkeypatch):
    write("a.vero", "FEATURE Cart { SCENARIO Works { } SCENARIO Pays { } } FEATURE Login { SCENARIO Works { } }")
    monkeypatch.setenv("VEROTUI_BROWSER_PATH", "no-such-browser")
    assert verotui("run", "a.vero", "--junit", "r.xml").returncode == 2
    junit = ElementTree.parse("r.xml")
    assert [case.get("name") for case in junit.iter("testcase")] == ["Works (Cart)", "Pays", "Works (Login)"]
    assert ["no-such-browser" in error.get("message") for error in junit.iter("error")] == [True] * 3


def test_a_recording_replaces_only_that_of_its_own_step_file(write, verotui, serve):
    def record(*files):
        assert verotui("run", *files, "--save", "out", "--base-url", url).returncode == 0
        return re.findall(r"SCENARIO (\w+) \{\s+# Open (\S+)", Path("out/Features/Smoke.vero").read_text())

    url = serve({"/login": "In", "/cart": "Cart", "/basket": "Basket"})
    write("out/Features/Smoke.vero", 'FEATURE Smoke { SCENARIO Smoke {\n # Open /mine\n OPEN "/mine" } }')
    login, cart = write("login/smoke.txt", "Open /login"), write("cart/smoke.txt", "Open /cart")
    record(login)
    assert record(cart) == [("Smoke", "/mine"), ("Smoke2", "/login"), ("Smoke3", "/cart")]
    write(cart, "Open /basket")
    assert record(cart, login) == [("Smoke", "/mine"), ("Smoke2", "/login"), ("Smoke3", "/basket")]


@pytest.mark.parametrize("rows", [("flaky", "passed"), ("failed", "flaky", "passed")])
def test_a_scenario_is_remembered_by_its_worst_data_row(write, settings, rows):
    (case,) = cases.collect([write("shop.vero", "FEATURE Shop { SCENARIO Pays { } }")])
    remember([Outcome(case, status) for status in rows], settings)
    assert last_results(settings)["Shop.Pays"].status == rows[0]
