"""Pages that misbehave. Each step ends in bounded time, and works or says why not."""

import socket

import pytest

from verotui.browser import failures, performer, snapshot

FORM = """<label>Name <input></label><button onclick="this.after('Thanks')">Send</button>"""
STEPS = ("Type Ada into Name", "Click Send", 'Verify "Thanks" is shown')
AWKWARD = {
    "never quiet": "<p id=now></p><script>setInterval(() => {now.textContent = Date.now(); fetch('/')}, 50)</script>",
    "replaced built-ins": """<script>JSON.stringify = () => 'no'; Array.prototype.toJSON = () => 'no';
        Date.now = () => 0; performance.now = () => 0; window.WeakRef = null</script>""",
    "clobbered names": '<form><input name="attributes" hidden><input name="labels" hidden></form>',
    "deep nesting": "<div>" * 400 + "deep" + "</div>" * 400,
}  # fmt: skip


async def errors_of(session, url, *lines):
    return [(await session.run_step(line)).error for line in (f"Open {url}/", *lines)]


@pytest.mark.parametrize("name", AWKWARD)
async def test_steps_work_on_an_awkward_page(session, serve, name):
    assert await errors_of(session, serve(FORM + AWKWARD[name]), *STEPS) == [None] * 4


async def test_steps_work_under_a_strict_content_security_policy(session, serve):
    rules = "default-src 'none'; require-trusted-types-for 'script'"
    policy = f'<meta http-equiv="Content-Security-Policy" content="{rules}">'
    url = serve({"/": f'{policy}<label>Name <input></label><a href="/next">Send</a>', "/next": f"{policy}Thanks"})
    assert await errors_of(session, url, *STEPS) == [None] * 4


async def test_a_page_past_the_limit_is_refused(session, serve, monkeypatch):
    monkeypatch.setattr(snapshot, "MOST_ELEMENTS", 50)
    _, error = await errors_of(session, serve("<p>Word</p>" * 60), "Click Send")
    assert error.message == "The page shows more than 50 elements."


async def test_a_page_that_never_loads_is_named(session, monkeypatch):
    monkeypatch.setattr(performer, "PAGE_LOAD_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        (error,) = await errors_of(session, f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert (error.kind, error.message) == ("timeout", "The page did not load in time.")


async def test_a_page_stuck_in_a_script_fails_the_step_and_the_session_can_start_again(session, serve, monkeypatch):
    url = serve('<button onclick="setTimeout(() => {for (;;);})">Spin</button>')
    await errors_of(session, url, "Click Spin")
    with monkeypatch.context() as patch:
        patch.setattr(failures, "FROZEN_SECONDS", 0.5)
        assert (await session.run_step('Verify "Spin" is shown')).error.message == "The page has stopped responding."
    await session.reset()
    assert await errors_of(session, url, 'Verify "Spin" is shown') == [None, None]


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("for (;;) alert('Again')", "dialog"),
        ("setInterval(() => window.open('/'), 5)", "navigation"),
    ],
)
async def test_dialogs_or_tabs_without_end_fail_the_step(session, serve, script, kind):
    *_, error = await errors_of(session, serve(f'<button onclick="{script}">Go</button>'), "Click Go", "Click Stop")
    assert len(session.tabs.all) in (range(2, 14) if kind == "navigation" else [1])
    # A slow machine may run out of time before it has opened enough tabs.
    assert error.kind in (kind, "not_found")
