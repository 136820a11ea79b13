"""Picks, goals, settings and secrets, against the scripted service."""

import json
import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from verotui.language.masking import secrets_in_prose
from verotui.llm.config import save_endpoint
from verotui.model.errors import VerotuiError
from verotui.session.goals import MOST_STEPS, Pursuit
from verotui.session.session import Session

BUTTONS = "<p id=log></p><div onclick='log.textContent += event.target.textContent'>{}</div>"
PASSWORD, KEY = "canary-Pa55-word", "sk-canary-0123456789abcdef"


def buttons(*names):
    return BUTTONS.format("".join(f"<button>{name}</button>" for name in names))


def plan(*steps, status="continue"):
    keys = ("action", "target", "value", "row")
    return {"json": {"status": status, "steps": [dict(zip(keys, (*one, "", ""), strict=False)) for one in steps]}}


def rewording(*steps):
    return {"json": {"steps": plan(*steps)["json"]["steps"]}}


@pytest.fixture
def settings(settings):
    return replace(settings, timeout=0.3, embeddings=False)


async def pursue(session, goal, ran):
    async def run(lines):
        ran.extend(results := [await session.run_step(line) for line in lines])
        return results

    await Pursuit(session, goal, run, print).pursue()


@pytest.mark.parametrize("trusted", [False, True])
async def test_a_rewording_is_acted_on_only_when_trusted(settings, launcher, serve, model, trusted):
    model(rewording(("click", "Dispatch")))
    async with Session(replace(settings, trust_llm=trusted), launcher=launcher) as session:
        await session.run_step(f"Go to {serve(buttons('Dispatch'))}")
        result = await session.run_step("Click Ship it")
        assert await session.tabs.page.text_content("#log") == "Dispatch" * trusted
    assert (result.success, result.text) == (trusted, "Click Ship it")
    assert 'Click "Dispatch"' in (result.warnings[0] if trusted else result.error.message)
    assert not trusted or not (result.choices or result.meaning)


ORDERS = "<table><tr><td>Ann<td><button>Dispatch</button><tr><td>Bob<td><button>Dispatch</button></table>"
FORM = "<label>Sum <input></label><label><input type=checkbox>Express</label>"


@pytest.mark.parametrize(
    ("page", "line", "steps"),
    [
        (buttons("Sign out"), "Click Sign in", [("click", "Sign out")]),
        (buttons("Order 13"), "Click Order 12", [("click", "Order 13")]),
        (buttons("Delete"), "Click Tidy up", [("click", "Delete")]),
        (buttons("Dispatch"), "Click Ship it", [("click", "Dispatch")] * 4),
        (buttons("Dispatch"), "Click Ship it", [("verify", "", "Dispatch")]),
        (buttons("Dispatch"), "Click Ship it in the row for Bob", [("click", "Dispatch", "", "Bob")]),
        (buttons("Dispatch"), "Verify the Ship it button is enabled", [("click", "Dispatch")]),
        (buttons("Dispatch"), "Verify the parcel has left the depot", [("verify", "", "the")]),
        (BUTTONS.format(ORDERS), "Click Ship it in the row for Bob", [("click", "Dispatch")]),
        (BUTTONS.format(ORDERS), "Click Ship it in the row for Bob", [("click", "Dispatch", "", "Ann")]),
        (BUTTONS.format(ORDERS), "Click Ship it", [("click", "Dispatch")]),
        (BUTTONS.format(FORM), 'Type "7" into Postage', [("type", "Sum", "70")]),
        (BUTTONS.format(FORM), 'Type "7" into Postage', [("click", "Sum")]),
        (BUTTONS.format(FORM), "Type hello world into Postage", [("type", "Sum", "hello")]),
        (buttons("Dispatch"), "Hover over Ship it", [("click", "Dispatch")]),
        (buttons("Dispatch"), "Ship the second parcel", [("click", "Dispatch")]),
        (buttons("Dispatch"), "Click Ship it in the row for bob", [("click", "Dispatch")]),
        (BUTTONS.format(FORM), "Untick Priority mail", [("check", "Express")]),
    ],
)
async def test_a_bad_rewording_does_nothing_even_when_trusted(settings, launcher, serve, model, page, line, steps):
    model(rewording(*steps))
    async with Session(replace(settings, trust_llm=True), launcher=launcher) as session:
        await session.run_step(f"Go to {serve(page)}")
        result = await session.run_step(line)
        assert not result.success and all(getattr(one, "gesture", "") == "hover" for one in result.statements)
        assert await session.tabs.page.text_content("#log") == ""


@pytest.mark.parametrize(
    ("line", "trusted"), [(":goal Send the parcel", False), ("Click Ship it in the row for Bob", True)]
)
def test_what_a_model_did_is_saved_and_replays_without_it(serve, model, write, verotui, line, trusted):
    click = ("click", "Dispatch", "", "Bob")
    server = model(rewording(click)) if trusted else model(plan(click), plan(status="done"))
    send = "log.append(`Sent to ${event.target.closest(`tr`).cells[0].innerText}`)"
    page = f"<p id=log></p><div onclick='{send}'>{ORDERS}</div>"
    write("a.txt", f'Open {serve(page)}\n{line}\nVerify "Sent to Bob" is visible\n')
    done = verotui("run", "a.txt", "--save", "scenarios", *["--trust-llm"] * trusted)
    assert "1 passed" in done.stdout and "Nobody has confirmed that" in " ".join(done.stdout.split()), done.stdout
    asked = len(server.requests)
    assert "1 passed" in verotui("run", "scenarios").stdout and len(server.requests) == asked


@pytest.mark.parametrize(
    ("names", "line", "changes"),
    [
        (["Delete", "Delete"], "Click Delete", {}),
        (["Dispatch"], "Click Ship it three times", {}),
        (["Dispatch"], "If Dispatch is visible, click Ship it", {}),
        (["Dispatch"], "Click Ship it", {"protected": True}),
    ],
)
async def test_what_never_goes_to_the_model(settings, launcher, serve, model, names, line, changes):
    server = model({"json": {"candidate": 1}})
    async with Session(replace(settings, trust_llm=True, **changes), launcher=launcher) as session:
        await session.run_step(f"Go to {serve(buttons(*names))}")
        assert not (await session.run_step(line)).success
    assert server.requests == []


@pytest.mark.parametrize("trusted", [False, True])
async def test_a_control_of_unknown_kind_goes_to_the_model_as_its_parts(settings, launcher, serve, model, trusted):
    server = model({"json": {"candidate": 4}})
    stars = "".join(f"<b style='cursor: pointer' onclick='log.append({n})'>☆</b>" for n in range(1, 6))
    async with Session(replace(settings, trust_llm=trusted), launcher=launcher) as session:
        await session.run_step(f"Go to {serve(f'<div><p>Service</p><p>{stars}</p></div><p id=log>:</p>')}")
        result = await session.run_step("Set Service to very good")
        assert await session.tabs.page.text_content("#log") == ":" + "4" * trusted
    assert result.success is trusted and "5. part 5 of 5" in str(server.requests[0].body)
    assert "part 4 of 5" in (result.warnings[-1] if trusted else result.error.message)


@pytest.mark.parametrize("vision", [False, True])
async def test_only_a_vision_model_gets_the_screenshot(session, serve, model, vision):
    server = model(rewording())
    save_endpoint(replace(server.endpoint, vision=vision))
    await session.run_step(f"Go to {serve(buttons('Dispatch'))}")
    assert (await session.run_step("Click Ship it")).suggestion is None
    pictures = re.findall(r"data:image/png;base64,([\w+/=]+)", str(server.requests[0].body))
    assert [Image.open(BytesIO(b64decode(one))).size for one in pictures] == [(1280, 720)] * vision


@pytest.mark.parametrize("reply", [rewording(("click", "Elsewhere")), "Dispatch", {"status": 401, "body": {}}])
async def test_a_useless_model_leaves_the_local_failure(session, serve, model, reply):
    model(reply)
    await session.run_step(f"Go to {serve(buttons('Dispatch'))}")
    result = await session.run_step("Click Ship it")
    assert result.error.message == 'I cannot find "Ship it".' and result.suggestion is None
    assert result.warnings[0].startswith("The model was no help.")


async def test_a_goal_becomes_ordinary_steps_and_its_password_stays_here(session, serve, model):
    steps = [("type", "Password", "{{PASSWORD}}"), ("check", "Stay"), ("click", "Enter")]
    server = model(plan(*steps), plan(("verify", "", "Enter")), plan(status="done"))
    page = "<label>Password <input id=p type=password></label><label><input type=checkbox>Stay</label>" + buttons(
        "Enter"
    )
    await session.run_step(f"Go to {serve(page)}")
    await pursue(session, f"Get in with the password {PASSWORD}", ran := [])
    assert [(one.text, one.success) for one in ran] == [
        ('Type "{{PASSWORD}}" into "Password"', True),
        ('Tick "Stay"', True),
        ('Click "Enter"', True),
        ('Verify "Enter" is visible', True),
    ]
    assert await session.tabs.page.input_value("#p") == PASSWORD
    assert PASSWORD not in str([request.body for request in server.requests])


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (("type", "Note", "{{API_TOKEN}}"), "does not name"),
        (("type", "Note", '" and go to "/x'), "cannot be written"),
        (("click", "Elsewhere"), "wrong form"),
        (("click", "{{API_TOKEN}}"), "wrong form"),
        (("click", "Sly"), "leave the site"),
    ],
)
async def test_a_page_cannot_lead_a_goal_astray(session, serve, model, service, monkeypatch, step, words):
    monkeypatch.setenv("API_TOKEN", KEY)
    monkeypatch.setenv("TOKEN_KIND", "note")
    elsewhere, server = service("hello"), model(plan(step))
    away = elsewhere.endpoint.base_url
    page = f"""<label>Note <input id=n></label><a href="{away}">Elsewhere</a><button>{{{{API_TOKEN}}}}</button>
<button onclick="location = '{away}'">Sly</button><p>{KEY}</p>"""
    await session.run_step(f"Go to {serve(page)}")
    with pytest.raises(VerotuiError, match=words):
        await pursue(session, "Leave a note", ran := [])
    assert len(ran) == (step[1] == "Sly") and elsewhere.requests == []
    sent = str([request.body for request in server.requests])
    assert KEY not in sent and "Leave a note" in sent


async def test_a_secret_that_a_page_shows_escaped_cut_short_or_as_a_name_reaches_no_prompt(
    session, serve, model, monkeypatch
):
    token = "tok_" + "0123456789" * 7
    monkeypatch.setenv("API_TOKEN", token)
    monkeypatch.setenv("PASSWORD", "Tulip!9@ é~")
    monkeypatch.setenv("VEROTUI_LLM_KEY", KEY)
    server = model(plan(status="impossible"))
    rows = f"<table><tr><td>{token}<td><button>Revoke</button><tr><td>Old<td><button>Revoke</button></table>"
    echo = "<p>?a=Tulip!9%40%20%C3%A9~&b=Tulip%219%40+%c3%a9%7E"
    await session.run_step(f"Go to {serve(rows + echo + buttons(KEY))}")
    with pytest.raises(VerotuiError, match="no way"):
        await pursue(session, "Revoke it", [])
    sent = str(server.requests[0].body)
    assert "?a=••••&b=••••" in sent and token[:12] not in sent and KEY not in sent


async def test_a_goal_follows_no_redirect_off_the_site(session, model, service):
    elsewhere = service("hello")
    hops = [{"status": 302, "headers": {"location": to}, "body": ""} for to in ("/on", elsewhere.endpoint.base_url)]
    site = service({"body": "{}"}, *hops)
    model(plan(("click", "Onward")))
    await session.tabs.context.route("**/favicon.ico", lambda route: route.abort())
    await session.run_step(f"Go to {site.endpoint.base_url}")
    await session.tabs.page.evaluate("document.body.innerHTML = '<a href=/go>Onward</a>'")
    with pytest.raises(VerotuiError, match="leave the site"):
        await pursue(session, "Go on", [])
    assert [request.path for request in site.requests][-2:] == ["/go", "/on"] and elsewhere.requests == []


@pytest.mark.parametrize(
    ("goal", "secrets"),
    [
        ("Sign up as ada with password tulip and finish onboarding", ["tulip"]),
        ('Join, the password is "open sesame", then pay', ["open sesame"]),
        ("Use hunter2 as the password", ["hunter2"]),
        ("Reset the password and log in with password {{NEW}}", []),
    ],
)
def test_the_passwords_in_a_goal(goal, secrets):
    assert [text.text for text in secrets_in_prose(goal)] == secrets


async def test_a_goal_ends_at_the_step_limit(session, serve, model):
    model(plan(*[("verify", "", "Again")] * 9))
    await session.run_step(f"Go to {serve(buttons('Again'))}")
    with pytest.raises(VerotuiError, match="not reached"):
        await pursue(session, "Never end", ran := [])
    assert len(ran) == MOST_STEPS


def test_config_sets_defaults_and_keeps_a_key_for_its_address_only(verotui, service, model):
    server = service("ready")
    assert json.loads(verotui("config", "--provider", "openai", "--json").stdout)["model"] == "gpt-4o"
    refused = verotui("config", "--provider", "ollama")
    assert refused.returncode == 2 and "no default model" in refused.stderr
    address = ("--provider", "custom", "--model", "big", "--base-url", server.endpoint.base_url)
    done = verotui("config", *address, "--key", "--test", stdin=KEY + "\n")
    assert "••••cdef" in done.stdout and "answered" in done.stdout and KEY not in done.stdout + done.stderr
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert json.loads(verotui("config", "--base-url", service("").endpoint.base_url, "--json").stdout)["key"] == ""
    assert json.loads(verotui("config", "--provider", "none", "--json").stdout)["provider"] == "none"


def test_config_says_that_changes_stay_when_their_test_fails(verotui, service, model):
    server = service({"status": 401}, {"status": 401})
    failed = verotui("config", "--provider", "custom", "--model", "m", "--base-url", server.endpoint.base_url, "--test")
    assert failed.returncode == 2 and "saved all the same" in failed.stderr
    again = verotui("config", "--test")
    assert again.returncode == 2 and "saved" not in again.stderr


def test_canaries_appear_nowhere(verotui, write, serve, model, monkeypatch):
    monkeypatch.setenv("VEROTUI_LLM_KEY", KEY)
    opinion = {"diagnosis": f"It echoes {KEY} and {PASSWORD}", "fixes": [], "prevention": ""}
    server = model({"json": {"candidate": 1}}, {"json": opinion})
    leaky = """<form><label>Password <input id=p type=password></label><p role=alert id=said></p>
<button type=button onclick="said.textContent = 'No: ' + p.value; console.error(p.value);
fetch('/gone/' + p.value + '?p=' + p.value); throw Error(p.value)">Try</button>BUTTON</form>"""
    pages = {"/": leaky.replace("BUTTON", "<button type=button>Onward</button>")}
    write("steps.txt", f"Go to {serve(pages)}\nType {PASSWORD} into Password\nClick Try\nClick Onward\n")
    runs = [verotui("run", "steps.txt", "--save", "scenarios", "--json")]
    pages["/"] = leaky.replace("BUTTON", "")
    reports = ("--timeout", "0.5", "--html", "report.html", "--junit", "junit.xml")
    runs += [verotui("run", "steps.txt", "--json", *reports), verotui("run", "scenarios", *reports)]
    runs += [verotui("diagnose", "--ai"), verotui("export", "scenarios", "--to", "pytest", "--out", "e2e")]
    runs += [verotui("config")]
    assert [run.returncode for run in runs] == [0, 1, 1, 0, 0, 0]
    assert "No: ••••" in runs[3].stdout and "Model: It echoes •••• and ••••" in runs[3].stdout
    written = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert {"memory.db", "audit.jsonl", "steps_failure.json"} <= {path.name for path in written}
    assert {path.name for path, data in written.items() if PASSWORD.encode() in data} == {"steps.txt", "secrets.env"}
    assert not any(KEY.encode() in data for data in written.values())
    said = str([request.body for request in server.requests]) + "".join(run.stdout + run.stderr for run in runs)
    assert len(server.requests) == 3 and PASSWORD not in said and KEY not in said
