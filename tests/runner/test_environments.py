"""Environments, saved logins, one-time codes and the project's actions, in a run and in both exports."""

import asyncio
import base64
import json
import os
import ssl
import subprocess
import sys
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import playwright
import pytest

from verotui.browser.totp import one_time_code
from verotui.configuration import load_settings, switched
from verotui.embeddings.local import LocalModel, cache_folder
from verotui.model.errors import ErrorKind, VerotuiError
from verotui.runner.checking import check
from verotui.session.recorder import Recorder
from verotui.session.session import Session
from verotui.variables import Variables

SEED = base64.b32encode(b"12345678901234567890").decode()
NODE = Path(playwright.__file__).parent / "driver" / "node"
NODE_MODULES = Path(sys.prefix) / "node" / "node_modules"
PAGE = """<label>Code <input></label><script src="{other}/library.js"></script><h1></h1><a href="/away">Away</a>
<button onclick="location = '/code/' + document.querySelector('input').value">Send</button>
<script>document.querySelector('h1').textContent =
  [navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, innerWidth].join(' ')</script>"""
PROJECT = """
[environments.other]
base_url = "{other}"

[environments.staging]
base_url = "{own}"
locale = "de-DE"
timezone = "Asia/Tokyo"
viewport = "900x600"
login = "ada"
verify_certificates = false
headers = {{ X-Gate = "open {{{{GATE}}}}" }}
http_credentials = {{ username = "ada", password = "{{{{DOOR}}}}" }}
variables = {{ EXPECTED = "de-DE Asia/Tokyo 900", HOME = "/start" }}
"""
ACTIONS = """PAGE Door { FIELD code = LABEL "Code" }
PAGEACTIONS DoorActions FOR Door {
    # Unlock by {way}
    unlockBy WITH way {
        #! FILL code WITH TOTP({{SEED}})
        #! CLICK ROLE "button" NAME way
    }
}"""
FEATURE = """FEATURE Doors { SCENARIO Enter {
    OPEN {{HOME}}
    VERIFY CSS "h1" CONTAINS TEXT {{EXPECTED}}
    PERFORM DoorActions.unlockBy WITH {{USER}}
    VERIFY TEXT "Right code" IS VISIBLE
    OPEN "/away"
    VERIFY TEXT "Elsewhere" IS VISIBLE
    WAIT 500 MILLISECONDS
} }"""


class _Witness(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers))
        status, headers, body = self.server.answer(self.path, self.headers)
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def witness():
    """`witness(answer)` is a server with `url` and `seen`. `answer(path, headers)` gives status, headers and body."""
    servers = []

    def start(answer, tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), _Witness)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.answer, server.seen, server.url = answer, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def verdict(path):
    codes = [one_time_code(SEED, time.time() - age) for age in (0, 30)]
    return "Right code" if path.removeprefix("/code/") in codes else "Wrong"


def state(expires=-1):
    cookie = {"name": "who", "value": "ada", "domain": "127.0.0.1", "path": "/", "expires": expires}
    return json.dumps({"version": 1, "cookies": [cookie | {"sameSite": "Lax"}], "origins": []})


@pytest.mark.parametrize("runner", ["verotui", "pytest", "typescript"])
def test_an_environment_is_applied_and_tells_no_other_origin(runner, witness, write, verotui, monkeypatch):
    def elsewhere(path, headers):
        if path == "/challenge":
            return 401, {"WWW-Authenticate": "Basic"}, ""
        return 200, {}, "Elsewhere<script>fetch('/challenge')</script>" if path == "/landed" else ""

    def guarded(path, headers):
        if headers["Authorization"] != "Basic " + base64.b64encode(b"ada:knock").decode():
            return 401, {"WWW-Authenticate": "Basic"}, ""
        if headers["X-Gate"] != "open sesame" or "who=ada" not in headers.get("Cookie", ""):
            return 403, {}, ""
        if target := {"/start": "/", "/away": other.url + "/landed"}.get(path):
            return 302, {"Location": target}, ""
        return 200, {}, verdict(path) if path.startswith("/code/") else PAGE.format(other=other.url)

    other, own = witness(elsewhere), witness(guarded)
    write("verotui.toml", PROJECT.format(own=own.url, other=other.url))
    write(".verotui/environments/staging/logins/ada.json", state())
    write("scenarios/Pages/Door.vero", ACTIONS)
    write("scenarios/Features/Doors.vero", FEATURE)
    write(".env", 'USER="Send"  # not the shell\'s')
    monkeypatch.setenv("USER", "shell")
    for name, value in {"GATE": "sesame", "DOOR": "knock", "SEED": SEED, "TEST_ENV": "staging"}.items():
        monkeypatch.setenv(name, value)
    if runner == "verotui":
        done = verotui("run", "--env", "staging")
    else:
        assert verotui("export", "--to", runner, "--out", "out", "--env", "other").returncode == 0
        assert not any(secret in path.read_text() for path in Path("out").iterdir() for secret in ("sesame", "knock"))
        Path("node_modules").symlink_to(NODE_MODULES)
        command = [sys.executable, "-m", "pytest", "-p", "no:verotui", "-p", "no:asyncio", "out"]
        if runner == "typescript":
            command = [NODE, NODE_MODULES / "@playwright/test/cli.js", "test", "-c", "out", "--reporter=list"]
        monkeypatch.setenv("BROWSER_PATH", os.environ.get("VEROTUI_BROWSER_PATH", ""))
        done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert "1 passed" in done.stdout, done.stdout + done.stderr
    assert {"/library.js", "/landed", "/challenge"} <= {path for path, _ in other.seen}
    assert not any(headers["X-Gate"] or headers["Authorization"] for _, headers in other.seen)


async def test_requests_go_through_the_proxy(witness, settings, launcher):
    proxy, site = witness(lambda *_: (200, {}, "<h1>Relayed</h1>")), witness(lambda *_: (200, {}, "<h1>Direct</h1>"))
    async with Session(replace(settings, proxy=proxy.url, base_url=site.url), launcher=launcher) as session:
        await session.run_step("Open /")
        assert (await session.run_step('Verify "Relayed" is visible')).success
    assert not site.seen


async def test_a_certificate_is_checked_unless_that_is_turned_off(witness, settings, launcher, tmp_path):
    pem = tmp_path / "site.pem"
    making = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=site",
        "-keyout",
        pem,
        "-out",
        pem,
    ]
    assert await (await asyncio.create_subprocess_exec(*making)).wait() == 0
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    site = witness(lambda *_: (200, {}, "Hello"), tls)
    for verify in (True, False):
        async with Session(replace(settings, verify_certificates=verify), launcher=launcher) as session:
            assert (await session.run_step("Open " + site.url.replace("http", "https"))).success != verify


def test_check_knows_the_projects_actions(write):
    steps = write("steps.txt", "Zorble by Send")
    assert check([steps], Path("scenarios"))[1]
    write("scenarios/Pages/Door.vero", ACTIONS.replace("Unlock", "Zorble").replace("unlock", "zorble"))
    assert not check([steps], Path("scenarios"))[1]


def test_each_environment_has_its_own_secrets_and_a_protected_one_never_heals(write):
    write(".env", "PASSWORD=common\nCOLOUR=red")
    write(".verotui/secrets.env", "TOKEN=local")
    write(
        "verotui.toml",
        "".join(f'[environments.{name}]\nbase_url = "{name}.test"\n' for name in "ab") + "protected = true",
    )
    write(".verotui/environments/a/secrets.env", "PASSWORD=of-a")
    one = load_settings(env="a", heal=True, base_url="localhost:1", timeout="3")
    other = switched(one, "b")
    assert [Variables(one).get(name) for name in ("PASSWORD", "COLOUR", "TOKEN")] == ["of-a", "red", None]
    assert Variables(other).get("PASSWORD") == "common"
    assert (one.base_url, one.origin, one.heal) == ("http://localhost:1", "https://a.test", True)
    assert (other.base_url, other.timeout, other.heal) == ("https://b.test", 3, False)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ('[environments.b]\nbase_url = "b.test"', "Use one of b"),
        ("[environments.a]\nprotected = true", "has no base_url"),
        ("[environments.a]\nprotectd = true", "Did you mean protected?"),
        ('[environments.a]\nhttp_credentials = { username = "a", password = "hunter2" }', "a variable"),
        ('[environments.a]\nproxy = "http://a:hunter2@proxy:1"', "PROXY_PASSWORD"),
        ('[environments."../a"]\nbase_url = "a.test"', "a name of letters"),
        ('environments = "a"', "a table of its own"),
    ],
)
def test_a_bad_environment_is_explained_without_its_secrets(write, table, words):
    write("verotui.toml", table)
    with pytest.raises(VerotuiError) as refusal:
        load_settings(env="a")
    said = f"{refusal.value.message} {refusal.value.advice}"
    assert words in said
    assert "hunter2" not in said


@pytest.mark.parametrize(("content", "words"), [(state(1000), "expired on 19"), ("[]", "not a browser's storage")])
async def test_a_login_that_cannot_work_is_refused_at_the_start(write, settings, launcher, content, words):
    with pytest.raises(VerotuiError, match=words):
        await launcher.new_context(replace(settings, storage_state=write("state.json", content)))


def test_one_time_codes_are_those_of_rfc_6238():
    assert [one_time_code(SEED.lower(), when) for when in (59, 1111111109)] == ["287082", "081804"]


async def test_the_totp_step_types_the_code_and_records_only_the_seeds_name(session, settings, serve):
    await session.run_step(f"Open {serve('<label>Code <input></label>')}")
    literal = await session.run_step(f"Enter the TOTP code from {SEED} into Code")
    assert literal.success, literal.error
    assert SEED not in literal.text
    session.variables.row = {"SEED": SEED, "BAD": "not base 32!"}
    await session.run_step("Clear Code")
    result = await session.run_step("Enter the TOTP code from {{SEED}} into Code")
    assert verdict(await session.tabs.page.input_value("input")) == "Right code"
    assert "#! FILL HomePage.codeInput WITH TOTP({{SEED}})" in Recorder(settings).render([result]).text
    assert (await session.run_step("Enter the TOTP code from {{BAD}} into Code")).error.kind is ErrorKind.BAD_VALUE


async def test_an_action_of_the_project_wins_and_fails_with_its_line(session, write, serve):
    page = """PAGE Home {
        FIELD name = LABEL "Name"
        clickSave { FILL name WITH "own" }
        greet WITH who { FILL name WITH who }
        vanish { VERIFY Home.name IS HIDDEN }
    }"""
    write("scenarios/Pages/Home.vero", page)
    await session.run_step(f"Open {serve('<label>Name <input></label><button>Save</button>')}")
    for line, typed in [("click save", "own"), ('Greet with "Tom and Ann".', "Tom and Ann")]:
        assert (await session.run_step(line)).error is None
        assert await session.tabs.page.input_value("input") == typed
    assert not (await session.run_step("Greet with Tom and click Cancel")).success
    assert "Home.vero:5" in (await session.run_step("Vanish")).error.message
    write("scenarios/Pages/Home.vero", page.replace('WITH "own" }', 'WITH "own"\nCLICK\n}'))
    assert not (await session.run_step("Click save")).success


@pytest.mark.skipif(sys.platform != "linux", reason="It moves the cache with XDG_CACHE_HOME.")
def test_the_model_travels_as_a_folder(verotui, monkeypatch, tmp_path):
    assert LocalModel().wait(120)
    assert "lacks" in verotui("doctor", "--model", "nowhere").stdout
    assert verotui("doctor", "--fix", "--model", "carried").returncode == 0
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert not cache_folder().exists()
    # The exit status would tell of the browser too, which may have been in the cache that is now out of sight.
    assert "✓ embeddings" in verotui("doctor", "--model", "carried").stdout
    assert LocalModel().wait(60)
