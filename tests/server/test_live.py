"""`verotui serve` as a process, with a real HTTP client and a real WebSocket client."""

import base64
import json
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from verotui.server import outbox

TOKEN = "a-token-for-tests"
DASHBOARD = "http://localhost:3000"


class Client:
    def __init__(self, socket):
        self.socket, self.heard = socket, []

    def until(self, *kinds):
        """The events up to one of these types or states."""
        events = []
        while not events or not {events[-1]["type"], events[-1]["data"].get("state")} & {*kinds}:
            events.append(json.loads(self.socket.recv(30)))
        self.heard += events
        return events

    def send(self, kind, **fields):
        """What follows, until the session rests or refuses."""
        self.socket.send(json.dumps({"type": kind, **fields}))
        return self.until("paused", "failed", "completed", "stopped", "error")

    def step(self, text):
        return of(self.send("step", text=text), "step_complete")[0]


def of(events, kind):
    return [event["data"] for event in events if event["type"] == kind]


@contextmanager
def serving(project, *flags, token=TOKEN):
    command = [sys.executable, "-m", "verotui", "serve", "--port", "0", "--timeout", "1", *flags]
    environment = project.environment | {"VEROTUI_TOKEN": token}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=project.root, env=environment, text=True, **pipes) as process:
        try:
            said = process.stdout.readline() + process.stdout.readline()
            assert TOKEN not in said
            token = token or said.split()[-1]
            address = re.search(r"http://127.0.0.1:\d+", said)[0]
            with httpx.Client(base_url=f"{address}/api/live/", trust_env=False, timeout=60) as http:
                http.headers["authorization"], http.process = f"Bearer {token}", process
                yield http
        finally:
            process.terminate()
            log = process.communicate(timeout=30)[0]
    assert (process.returncode, log) == (0, "")


@pytest.fixture(scope="module")
def server(project):
    with serving(project, "--allow-env", "SHARED_TOKEN", "--allow-origin", DASHBOARD, "--max-sessions", "2") as http:
        yield http


@pytest.fixture
def api(server):
    yield server
    for session in server.get("sessions").json()["sessions"]:
        server.delete(f"sessions/{session['session_id']}")


@contextmanager
def live(api, url, *steps):
    started = api.post("start", json={"url": url, "steps": steps}).json()
    headers = {"authorization": api.headers["authorization"]}
    with connect(started["websocket_url"], additional_headers=headers, proxy=None, max_queue=None) as socket:
        client = Client(socket)
        client.path = f"sessions/{started['session_id']}"
        client.until("ready")
        yield client


def test_a_run_sends_the_events_of_run_json_with_pictures_and_vero(api, project):
    steps = ["Type Ada into Name", 'Verify "Archive" is visible']
    with live(api, project.url, *steps) as client:
        events = client.send("start")
        each = ["step_start", "step_complete", "screenshot", "vero_generated"]
        assert [event["type"] for event in events] == ["state_change", *each, *each, "state_change"]
        assert [one["state"] for one in of(events, "state_change")] == ["running", "completed"]
        assert base64.b64decode(of(events, "screenshot")[0]["image"]).startswith(b"\x89PNG")
        vero = of(events, "vero_generated")[-1]
        (page,) = vero["pages"].values()
        assert page.startswith("PAGE ") and page.endswith("}") and page in vero["code"]
        assert f'OPEN "{project.url}"' in vero["code"] and 'WITH "Ada"' in vero["code"]
        assert api.get("stats").json()["active_sessions"] == 1
        assert client.send("stop")[-1]["data"]["state"] == "stopped"
        assert client.send("start")[-1]["data"]["message"] == "This session has stopped."
        assert api.get(f"{client.path}/vero").json() == vero
        assert api.delete(client.path).status_code == 200
        with pytest.raises(ConnectionClosed, match="deleted"):
            client.until("never")
    assert (api.get("sessions").json(), api.get(f"{client.path}/vero").status_code) == ({"sessions": []}, 404)
    command = [sys.executable, "-m", "verotui", "run", "-", "--json"]
    stdin = f"Open {project.url}\n{steps[0]}"
    done = subprocess.run(
        command, input=stdin, cwd=project.root, env=project.environment, capture_output=True, text=True
    )
    printed = of(map(json.loads, done.stdout.splitlines()), "step_complete")[1]
    assert printed | {"step_index": 0, "duration_ms": 0} == of(events, "step_complete")[0] | {"duration_ms": 0}


def test_stepping_pausing_and_skipping(api, project):
    def ran(events):
        return [(one["step_index"], one["success"]) for one in of(events, "step_complete")], events[-1]["data"]["state"]

    with live(api, project.url, "Click Zap", "Click Archive", "Wait 1 second", "Click Save", "Click Zap") as client:
        assert ran(client.send("step")) == ([(0, True)], "paused")
        assert client.send("skip")[-1]["data"]["step_index"] == 2
        client.socket.send('{"type": "resume"}')
        client.until("step_start")
        assert "Steps are running" in client.send("skip")[-1]["data"]["message"]
        assert ran(client.send("pause")) == ([(2, True)], "paused")
        assert ran(client.send("resume")) == ([(3, False)], "failed")
        assert ran(client.send("resume")) == ([(3, False)], "failed")
        assert ran(client.send("skip")) == ([(4, True)], "completed")
        assert "Archive" not in api.get(f"{client.path}/vero").json()["code"]


def test_messages_wait_for_a_single_step_but_stop_does_not(api, project):
    with live(api, project.url, "Click Zap", "Click Archive", "Wait 60 seconds", "Click Zap") as client:
        for kind in ("step", "skip", "step", "step"):
            client.socket.send(json.dumps({"type": kind}))
        assert [client.until("step_start")[-1]["data"]["step_index"] for _ in range(2)] == [0, 2]
        client.socket.send('{"type": "stop"}')
        assert client.until("stopped")[-1]["data"]["passed"] == 1


def test_a_close_call_fails_and_its_correction_is_remembered(api, project):
    url = f"{project.url}index.html"
    with live(api, url, "Click Save", 'Verify "Blue saved" is visible') as client:
        error = client.send("start")[-1]["data"]["error"]
        assert (error["kind"], len(error["candidates"])) == ("ambiguous", 2)
        vague = client.send("correct", correction="the Save button")[-1]["data"]
        assert (vague["kind"], vague["candidates"]) == ("ambiguous", error["candidates"])
        events = client.send("correct", correction="Click the BLUE button")
        assert [(one["step_text"], one["success"]) for one in of(events, "step_complete")] == [
            ("Click the BLUE button", True),
            ('Verify "Blue saved" is visible', True),
        ]
        assert "# Click the BLUE button" in of(events, "vero_generated")[-1]["code"]
    with live(api, url, "Click Save", 'Verify "Blue saved" is visible') as client:
        assert client.send("start")[-1]["data"]["state"] == "completed"


def test_corrections_of_a_row_a_value_and_a_step_that_left_the_page(api, project):
    with live(api, project.url) as client:

        def corrected(text, correction):
            client.step(text)
            (done,) = of(client.send("correct", correction=correction), "step_complete")
            assert done["success"]
            return done["step_text"]

        assert corrected("Click Delete", "in the row for Bob") == 'Click Delete in the row for "Bob"'
        assert client.step('Verify "Bob gone" is visible')["success"]
        assert corrected("Click Delete", "the Bob one") == 'Click Delete in the row for "Bob"'
        assert corrected("Click Go", "the second one") and client.step('Verify "Two" is visible')["success"]
        assert corrected("Type Ada into Name", "Type Grace into Name") == "Type Grace into Name"
        assert corrected("Click Archive", "No, click Zap") == "click Zap"
        assert client.step('Verify "Dispatched" is visible')["success"]
        assert [corrected(f"Click {name}", "Click Zap") for name in ("Help", "Purge")] == ["Click Zap"] * 2
        code = api.get(f"{client.path}/vero").json()["code"]
        assert [word for word in ("Grace", "Ada", "Archive", "TAB", "DIALOG") if word in code] == ["Grace"]
        # A change of mind teaches nothing: Archive is still Archive.
        assert client.step("Click Archive")["success"] and client.step('Verify "Old orders" is visible')["success"]


def test_a_correction_runs_on_the_page_where_the_step_began(api, project):
    with live(api, f"{project.url}other.html") as client:
        assert client.step("Click Current")["success"]
        # Going back from the first would reach the page before, and from the second a blank one.
        for wrong in ("Click Sort", f"Open {project.url}other.html in a new tab"):
            assert client.step(wrong)["success"]
            rest = client.send("correct", correction="Click Zap")[-1]["data"]
            assert (rest.get("state"), rest.get("url")) == ("completed", project.url)
            assert client.step('Verify "Dispatched" is visible')["success"]


def test_a_twin_is_picked_again_by_its_words_once_its_page_has_been_loaded_anew(api, project):
    with live(api, f"{project.url}other.html") as client:
        assert not client.step("Click Current, then click Go")["success"]
        assert of(client.send("correct", correction="the second one"), "step_complete")[0]["success"]
        assert client.step('Verify "Two" is visible')["success"]


def test_a_locked_database_holds_up_only_the_session_that_closes(api, project):
    with live(api, project.url) as client, closing(sqlite3.connect(project.root / ".verotui/memory.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert client.step("Click Zap")["success"]
        client.socket.send('{"type": "stop"}')
        for _ in range(10):
            time.sleep(0.1)
            assert api.get("stats", timeout=15).status_code == 200
        other.rollback()
        client.until("stopped")


def test_steps_reach_nothing_of_the_host_and_show_no_secret(api, project):
    password, private = "moss-Kettle-9", project.outside / "private.txt"
    refused = {
        f"Open {private.as_uri()}": "only http",
        f"Open {private.as_uri()} in a new tab": "only http",
        f'Upload "{private}" to Attachment': "outside the project",
        'Upload "link.txt" to Attachment': "outside the project",
        'Upload ".env" to Attachment': "may hold secrets",
        'Upload ".verotui/secrets.env" to Attachment': "may hold secrets",
        'Download Report as "../../photo.txt"': "is outside",
        "Type {{HOST_ONLY}} into Note": "not allowed",
        "Type {{DOTENV_ONLY}} into Note": "not allowed",
        "Type {{VEROTUI_TOKEN}} into Note": "not allowed",
    }
    allowed = ['Upload "photo.txt" to Attachment', "Type {{SHARED_TOKEN}} into Note", "Click Reveal"]
    with live(api, project.url, f"Type {password} into Key", *allowed, *refused, "Verify Note is empty") as client:
        waiting = api.get("sessions").text
        assert [one["success"] for one in of(client.send("start"), "step_complete")] == [True] * 4 + [False]
        for _ in refused:
            client.send("skip")
        results = of(client.heard, "step_complete")
        for result, words in zip(results[4:], [*refused.values(), "••••"], strict=True):
            assert words in json.dumps(result["error"], ensure_ascii=False), result
        assert results[0]["step_text"] == "Type {{PASSWORD}} into Key"
        said = json.dumps(client.heard) + waiting + api.get("sessions").text + api.get(f"{client.path}/vero").text
    assert [secret for secret in (password, TOKEN, *project.secrets) if secret in said] == []
    assert (project.root / "photo.txt").read_text() == "Fine"
    assert "only http" in api.post("start", json={"url": private.as_uri()}).json()["data"]["message"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"authorization": ""}, 401),
        ({"authorization": f"Bearer {TOKEN}x"}, 401),
        ({"authorization": TOKEN}, 401),
        ({"origin": "http://elsewhere.test"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "elsewhere.test"}, 403),
    ],
)
def test_every_route_checks_the_token_the_origin_and_the_host(api, headers, status):
    routes = ["POST start", "GET sessions", "DELETE sessions/1", "GET sessions/1/vero", f"GET stats?token={TOKEN}"]
    assert {api.request(*route.split(), headers=headers).status_code for route in routes} == {status}


def test_the_socket_is_guarded_too_and_a_page_presents_the_token_as_a_subprotocol(api, project):
    address = api.post("start", json={}).json()["websocket_url"]
    offered = ["verotui", f"bearer.{TOKEN}"]
    for url, options, status in [
        (address, {}, 401),
        (address, {"subprotocols": ["verotui", "bearer.wrong"]}, 401),
        (address, {"subprotocols": offered, "origin": "http://elsewhere.test"}, 403),
        (f"{address}0", {"subprotocols": offered}, 404),
    ]:
        with pytest.raises(InvalidStatus) as refusal, connect(url, proxy=None, **options):
            pass
        assert refusal.value.response.status_code == status
    asking = {"origin": DASHBOARD, "access-control-request-method": "POST", "authorization": ""}
    assert api.options("start", headers=asking).headers["access-control-allow-origin"] == DASHBOARD
    with connect(address, subprotocols=offered, origin=DASHBOARD, proxy=None) as socket:
        assert socket.subprotocol == "verotui"
        client = Client(socket)
        for bad in ("", "[1]", "[" * 50_000, '{"type": []}', '{"type": "correct"}', '{"type": "start"}', b"\xff"):
            socket.send(bad)
            assert client.until("error")[-1]["data"]["advice"]
        socket.send("x" * 300_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            client.until("never")


def test_bad_requests_and_too_many_sessions_are_refused(api):
    bodies = ["{", "[]", '{"steps": [1]}', '{"url": 1}', '{"step": []}', '{"url": "http://a:b@127.0.0.1"}']
    bodies += [json.dumps({"steps": ["Click Save"] * 501})]
    assert [api.post("start", content=body).status_code for body in bodies] == [400] * len(bodies)
    assert api.post("start", content=b" " * 300_000).status_code == 413
    assert [api.post("start", json={}).status_code for _ in range(3)] == [200, 200, 429]


def test_a_browser_that_dies_stops_its_session_and_the_next_one_starts(api, project):
    with live(api, project.url, "Click Zap") as client:
        children = psutil.Process(api.process.pid).children(recursive=True)
        next(one for one in children if any("--remote-debugging" in word for word in one.cmdline())).kill()
        events = client.send("start") + client.until("stopped")
        assert of(events, "step_complete")[0]["error"]["kind"] == "browser"
    with live(api, project.url, "Click Zap") as client:
        assert client.send("start")[-1]["data"]["state"] == "completed"


def test_a_client_that_vanishes_stalls_nothing(api, project):
    with live(api, project.url, "Wait 1 second", "Click Zap") as client:
        address = str(api.base_url.copy_with(scheme="ws", path=client.path.replace("sessions", "/ws/live")))
        client.socket.send('{"type": "start"}')
        client.until("step_start")
        client.socket.close_socket()
    with connect(address, subprotocols=["verotui", f"bearer.{TOKEN}"], proxy=None) as socket:
        assert Client(socket).until("completed")[-1]["data"]["passed"] == 2


async def test_a_client_that_does_not_read_loses_pictures_and_then_its_socket():
    box = outbox.Outbox()
    for _ in range(100):
        box.put("p" * 600_000, is_picture=True)
    box.put("event")
    assert [(await box.take())[:5] for _ in range(3)] == ["ppppp", "ppppp", "event"]
    for _ in range(100):
        box.put("e" * 600_000)
    assert (await box.take(), box.code) == (None, outbox.TOO_SLOW)


def end_in_a_step(api, project, survivors, number):
    with live(api, project.url, "Wait 60 seconds") as client:
        children = psutil.Process(api.process.pid).children(recursive=True)
        client.socket.send('{"type": "start"}')
        client.until("step_start")
        api.process.send_signal(number)
        client.until("stopped")
        with pytest.raises(ConnectionClosed, match="server is ending"):
            client.until("never")
    api.process.wait(20)
    assert children and survivors(children) == []


def test_with_a_token_of_its_own_making_it_leaves_no_browser_when_terminated(project, survivors):
    with serving(project, token="") as api:
        end_in_a_step(api, project, survivors, signal.SIGTERM)


def test_an_idle_session_closes_its_page_and_an_interrupt_the_browser(project, survivors):
    with serving(project, "--idle-timeout", "2") as api:
        with live(api, project.url) as client:
            children = psutil.Process(api.process.pid).children(recursive=True)
            pages = [one for one in children if "--type=renderer" in " ".join(one.cmdline())]
            with pytest.raises(ConnectionClosed, match="idle for 2 s"):
                client.until("never")
        assert pages and survivors(pages) == []
        assert api.get("sessions").json() == {"sessions": []}
        end_in_a_step(api, project, survivors, signal.SIGINT)
