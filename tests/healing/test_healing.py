"""Record on one version of a page, and replay on the next. The page's title says what was really touched."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from verotui.project.loading import load_folder
from verotui.session import healing
from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, ReplayFailed, replay_scenario

SPY = """<!doctype html><script>for (const kind of ["click", "input"]) addEventListener(kind, (event) => {
  event.preventDefault(); document.title = event.target.closest("[lang]")?.lang ?? "other" })</script>"""


def table(button, *names):
    rows = (f"<tr><td>{name}<td>Open<td lang={name.split()[-1]}>{button}" for name in names)
    return f"<table><thead><tr><th>Guest<th>State<th>Actions<tbody>{''.join(rows)}</table>"


def fieldset(title, field):
    return f"<fieldset lang={title}><legend>{title}</legend>{field}</fieldset>"


def marked(label):
    return f"<meta charset=utf-8><button data-testid=go lang=it>{label}</button>"


REMOVE, LINK = "<button>Remove</button>", "<a href=#>Remove</a>"
CITY, TOWN = "<label>City <input></label>", "<label>Town <input></label>"
HEALS = {
    "a synonym": ("Click Sign in", "<button>Sign in</button>", "<button>Help</button><button lang=it>Log in</button>"),
    "another role": ("Click Reports", "<a href=/r>Reports</a>", "<h1>Reports</h1><button lang=it>Reports</button>"),
    "a position that is now another's": (
        "Click css=button:nth-of-type(2)",
        "<button>Print</button><button>Share</button>",
        "<button lang=it>Share</button><button>Print</button>",
    ),
    "a row that moved": (
        "Click Remove in the row for Noor it",
        table(REMOVE, "Noor it", "Ivo other"),
        table(LINK, "Ivo other", "Zed other", "Noor it"),
    ),
    "twins in sections": (
        "Fill City in the it section with Leeds",
        fieldset("Home", CITY) + fieldset("it", CITY),
        fieldset("it", TOWN) + fieldset("Home", TOWN),
    ),
    "a select that the page now draws": (
        "Select Large from Size",
        "<label>Size <select><option>Small<option>Large</select></label>",
        """<button role=combobox aria-label=Size id=box onclick="list.hidden = false">Small</button>
        <ul role=listbox id=list hidden onclick="box.innerText = event.target.innerText; list.hidden = true">
        <li role=option>Small<li role=option lang=it>Large</ul>""",
    ),
    "an icon that no longer calls itself one": (
        "Click edit in the row for Noor it",
        table('<button aria-label="icon: edit">✎</button>', "Noor it", "Ivo other"),
        table('<button aria-label="edit">✎</button>', "Noor it", "Ivo other"),
    ),
    "an icon that has gained a name": (
        "Click the filter icon",
        '<svg class="icon-filter" width=16 height=16 style="cursor: pointer"></svg>',
        "<button aria-label=Filter lang=it>▼</button>",
    ),
    "a label that was shortened in its place": (
        "Click Start upload",
        "<button>Help</button><button>Start upload</button>",
        "<button>Help</button><button lang=it>Start</button>",
    ),
    "another count in its badge": (
        "Click Inbox",
        "<a href=#>Inbox <b>5</b></a>",
        "<a href=# lang=it>Inbox <b>6</b></a>",
    ),
    "an option that is now drawn beside its unseen copy": (
        "Click Ghana",
        "<ul role=listbox><li role=option>Peru<li role=option>Ghana</ul>",
        """<div role=listbox style="width: 0; height: 0; overflow: hidden"><div role=option>Ghana</div></div>
        <div style="cursor: pointer">Peru</div><div style="cursor: pointer" lang=it>Ghana</div>""",
    ),
    "a section that was rebuilt": (
        "Click Remove in the Files section",
        f"<section><h2>Files (3)</h2>{REMOVE}</section>",
        f"<div><h3>Notes</h3>{LINK}</div><div lang=it><h3>Files (4)</h3>{LINK}</div>",
    ),
    "a label that grew": (
        "Type a into Reason",
        "<label>Reason <input></label><label>Date <input></label>",
        "<label>Date <input></label><label>Reason for leaving (optional) <input lang=it></label>",
    ),
    "a label that was reworded": (
        "Click Load more",
        "<button>Print</button><button>Load more</button>",
        "<button>Print</button><button>Share</button><button lang=it>Show more</button>",
    ),
    "a translation": (
        "Click Print",
        "<button id=a>Print</button><button id=b>Share</button>",
        "<button id=b>Teilen</button><button id=a lang=it>Drucken</button>",
    ),
}
REFUSALS = {
    "an opposite": ("Click Enable", "<button id=go>Enable</button>", "<button id=go>Disable</button>"),
    "an opposite under its test id": (
        "Click Approve",
        "<button data-testid=go>Approve</button>",
        "<button data-testid=go>Reject</button>",
    ),
    "an unrelated name in its place": ("Click css=#go", "<button id=go>Print</button>", "<button id=go>Pay</button>"),
    "another choice under its id, among reworded ones": (
        "Hover over Diesel only",
        "<h2>Filters</h2><label><input type=checkbox id=a>Diesel only</label>"
        "<label><input type=checkbox id=b>Automatic</label>",
        """<h2>Filters</h2><label><input type=checkbox id=a>Electric only</label>
        <label><input type=checkbox id=b>Automatic gears</label>""",
    ),
    "a former neighbour": ("Click Edit", "<button>Edit</button><button>Change</button>", "<button>Change</button>"),
    "a wider action": ("Click Archive", "<button>Archive</button>", "<button>Archive all</button>"),
    "a shorter label for another act": (
        "Click Save draft",
        "<button>Help</button><button>Save draft</button>",
        "<button>Help</button><button>Save</button>",
    ),
    "a shorter label among other neighbours": (
        "Click Start upload",
        "<button>Help</button><button>Start upload</button>",
        "<button>Pause</button><button>Start</button>",
    ),
    "a number that a selector chose": (
        "Click css=b",
        "<a href=#>Room 11</a><a href=#><b>Room 12</b></a>",
        "<a href=#>Room 14</a>",
    ),
    "another number": ("Click Room 12", "<a href=#>Room 12</a>", "<a href=#>Room 14</a>"),
    "a row that is gone": (
        "Click Remove in the row for Blue Mug",
        table(REMOVE, "Blue Mug", "Ivo"),
        table(REMOVE, "Blue Mug XL"),
    ),
    "the other section": (
        "Fill City in the Work section with Leeds",
        fieldset("Home", CITY) + fieldset("Work", CITY),
        fieldset("Home", CITY) + fieldset("Work", ""),
    ),
    "the only one, in another row": (
        "Click Remove next to Ann",
        f"<ul><li>Ann {REMOVE}<li>Bob</ul>",
        f"<ul><li>Ann<li>Bob {REMOVE}</ul>",
    ),
    "the only one, in another dialog": (
        "Click Remove in the Draft dialog",
        f"<div role=dialog aria-label=Draft>{REMOVE}</div>",
        f"<div role=dialog aria-label=Account>{REMOVE}</div>",
    ),
    "a graver act under the same heading": (
        "Click Close",
        "<h1>Account</h1><button>Close</button>",
        "<h1>Account</h1><button>Close account</button>",
    ),
    "another act under its test id": ("Click Save draft", marked("Save draft"), marked("Publish")),
    "an opposite in lower case": ("Click enable SSO", marked("enable SSO"), marked("disable SSO")),
    "an object in bold": ("Click Close", marked("Close"), marked("Close <b>account</b>")),
    "another screen under its test id": (
        "Click Save draft",
        "<h1>Draft</h1><button>Help</button>" + marked("Save draft"),
        "<h1>Review</h1><button>Back</button>" + marked("Publish"),
    ),
    "another currency under its test id": ("Click Pay", marked("Pay $10"), marked("Pay €10")),
    "another amount under its test id": ("Click Pay $10", marked("Pay $10"), marked("Pay $100")),
    "a broken label under its test id": ("Click Save", marked("Save"), marked("button.save")),
    "a broken label on its address": ("Click Invoice", "<a href=/i>Invoice</a>", "<a href=/i>undefined</a>"),
    "another field under its test id": (
        "Type a into Email",
        "<label>Email <input data-testid=f></label>",
        "<label>Confirm email <input data-testid=f></label>",
    ),
    "words that have gone dead": ("Click Export", "<span onclick=''>Export</span>", "<h1>Export</h1>"),
    "two that fit alike": ("Click Sign in", "<button>Sign in</button>", "<button>Log in</button>" * 2),
    "a heading": ("Click Export", "<button>Export</button>", "<h1>Export</h1><p>Something went wrong"),
    "an expected text": ('Verify "Signed in" is visible', "<p>Signed in", "<p>Logged in"),
    "an expected label": (
        "Verify the Sign in button is visible",
        "<button>Sign in</button>",
        "<button>Log in</button>",
    ),
    "an expected value": ('Verify css=#sum has text "42"', "Sum <b id=sum>42</b>", "<p>Sum <b class=sum>43</b><p>42"),
}


@pytest.fixture
def settings(settings, monkeypatch):
    monkeypatch.setattr(healing, "GRACE_SECONDS", 0.1)
    return replace(settings, embeddings=False)


@pytest.fixture
def replay_on(session, serve, settings):
    async def run(step, before, after, seconds=0.3):
        pages = {"/": SPY + before}
        await session.run_step(f"Open {serve(pages)}")
        result = await session.run_step(step)
        assert result.error is None
        Recorder(settings).plan([result], title="One", feature="Suite").commit()
        pages["/"] = SPY + after
        program = load_folder(settings.scenarios)
        (feature,) = (feature for document in program.documents for feature in document.features)
        session.performer.timeout_ms = seconds * 1000
        replay = Replay(session, program, Path("Suite.vero"))
        # Only the search is cut short: on a busy machine the action itself needs longer.
        perform = session.performer.perform
        session.performer.perform = lambda statement, *_: perform(statement, 1500)
        await replay_scenario(replay, feature, feature.scenarios[0])
        return replay.heals

    return run


@pytest.mark.parametrize("case", HEALS)
async def test_it_heals(case, replay_on, session):
    heals = await replay_on(*HEALS[case])
    assert (len(heals), await session.tabs.page.title()) == (1, "it")


@pytest.mark.parametrize("case", REFUSALS)
async def test_it_fails_and_touches_nothing(case, replay_on, session):
    with pytest.raises(ReplayFailed):
        await replay_on(*REFUSALS[case])
    assert await session.tabs.page.title() == ""


async def test_a_late_element_beats_a_look_alike(replay_on, session):
    late = (
        "<script>setTimeout(() => setTimeout(() => spot.innerHTML = '<button lang=it>Sign in</button>', 2100))</script>"
    )
    after = f"<button>Log in</button><p id=spot></p>{late}"
    assert await replay_on("Click Sign in", "<button>Sign in</button>", after, seconds=8) == []
    assert await session.tabs.page.title() == "it"


@pytest.mark.parametrize(
    ("step", "before", "after"),
    [
        ("Click Cart", "<a href=# data-testid=c>Cart (1)</a>", "<a href=# data-testid=c lang=it>Cart (7)</a>"),
        ("Click Sign in", marked("Sign in"), marked("Log in")),
        ("Click Pay", marked("Pay $10"), marked("Pay $12")),
        ("Click Remove in the first row", table(REMOVE, "Ann", "Bo"), table(REMOVE, "Cy it", "Ann")),
    ],
)
async def test_other_data_is_no_change(step, before, after, replay_on, session):
    assert (await replay_on(step, before, after), await session.tabs.page.title()) == ([], "it")


def test_a_fresh_clone_heals_reports_it_and_changes_files_only_on_request(verotui, write, serve):
    pages = {"/": "<button onclick=\"this.after('Hello')\">Sign in</button>"}
    options = ("--base-url", serve(pages), "--timeout", "1.5")
    write("in.txt", 'Open /\nClick Sign in\nVerify "Hello" is visible\n')
    assert verotui("run", "in.txt", "--save", "scenarios", *options).returncode == 0
    shutil.rmtree(".verotui")
    page = Path("scenarios/Pages/HomePage.vero")
    page.write_text(saved := page.read_text().replace("    FIELD", "    # Mine\n    FIELD", 1))

    pages["/"] = "<button>Log in</button>"
    assert verotui("run", "--update", *options).returncode == 1
    pages["/"] = "<button onclick=\"this.after('Hello')\">Log in</button>"
    assert verotui("run", "--no-heal", *options).returncode == 1
    run = verotui("run", "--junit", "r.xml", "--html", "r.html", *options)
    assert (run.returncode, page.read_text()) == (0, saved)
    assert "1 healed" in run.stdout and "Log in" in ElementTree.parse("r.xml").find(".//property").get("value")
    assert "<b>healed</b>" in Path("r.html").read_text()

    assert verotui("run", "--update", "--fail-on-heal", *options).returncode == 1
    assert page.read_text() == saved.replace('"Sign in"', '"Log in"')
    run = verotui("run", "--fail-on-heal", "--json", *options)
    assert (run.returncode, json.loads(run.stdout.splitlines()[-1])["data"]["passed"]) == (0, 1)
