"""`verotui mcp` as a process, with the SDK's own client."""

import asyncio
import json
import signal
import subprocess
import sys

import psutil
import pytest
from mcp import Client, StdioServerParameters

COMMAND = ["-m", "verotui", "mcp", "--timeout", "1"]


def agent(project, *flags):
    arguments = [*COMMAND, "--project", str(project.root), *flags]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, env=project.environment))


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert json.loads(result.content[0].text) == result.structured_content
    assert result.is_error == (result.structured_content.get("type") == "error")
    return result.structured_content


def errors(result):
    return [one["data"]["error"] for one in result["events"] if one["type"] == "step_complete" and one["data"]["error"]]


async def test_an_agent_writes_corrects_saves_runs_and_diagnoses(project):
    password = "moss-Kettle-9"
    async with agent(project) as client:
        assert "run_steps" in (await call(client, "save", title="Nothing"))["data"]["advice"]
        steps = [f"Open {project.url}", f"Type {password} into Key", "Click Reveal", "Click Delete", "Click Zap"]
        ran = await call(client, "run_steps", steps=steps)
        (error,) = errors(ran)
        assert (ran["success"], ran["not_run"], error["kind"]) == (False, 1, "ambiguous")
        page = await call(client, "look")
        assert (page["title"], page["text"].splitlines()[0]) == ("Orders", "••••")
        assert error["candidates"][1] in page["controls"]
        assert (await client.call_tool("look", {"screenshot": True})).content[1].mime_type == "image/png"
        assert (await call(client, "diagnose"))["step"]["cause"] == "ambiguous"
        assert (await call(client, "correct", correction=error["candidates"][1]))["success"]
        assert not (await call(client, "run_steps", steps=["Click Nowhere"]))["success"]
        assert (await call(client, "run_steps", steps=['Verify "Bob gone" is visible']))["success"]
        saved = await call(client, "save", title="Delete Bob", feature="../../Orders")
        feature = project.root / saved["path"]
        assert feature == project.root / "scenarios/Features/Orders.vero"
        assert ("Zap" in feature.read_text(), "Nowhere" in saved["warnings"][0]) == (False, True)
        replayed = await call(client, "run_scenario", name="delete bob")
        assert (replayed["success"], replayed["events"][-1]["data"]["passed"]) == (True, 1)
        assert password not in json.dumps([ran, page, saved, replayed])

        assert (await call(client, "run_steps", steps=[f"Open {project.url}"], fresh=True))["success"]
        assert "already has" in (await call(client, "save", title="Delete Bob", feature="Orders"))["data"]["message"]
        home = next((project.root / "scenarios/Pages").glob("*.vero"))
        home.write_text(home.read_text().replace("Bob gone", "Bob left"))
        feature.write_text(feature.read_text().replace("Bob gone", "Bob left"))
        assert not (await call(client, "run_scenario"))["success"]
        assert [one["fullTitle"] for one in (await call(client, "diagnose", name="bob"))["scenarios"]] == [
            "Orders: Delete Bob"
        ]


async def test_the_limits_hold_in_vero_and_in_the_projects_actions(project):
    private, root = project.outside / "private.txt", project.root / "limits"
    statements = {
        f'OPEN "{private.as_uri()}"': "only http",
        f'OPEN " {private.as_uri()}"': "only http",
        f'OPEN "view-source:{project.url}" IN NEW TAB': "only http",
        'UPLOAD "settings.txt" TO CSS "[type=file]"': "may hold secrets",
        'UPLOAD "../private.txt" TO CSS "[type=file]"': "outside the project",
        f'DOWNLOAD FROM TEXT "Report" AS "{private}"': "is outside",
        'TAKE SCREENSHOT AS "linked"': "is outside",
    }
    scenarios = (f'SCENARIO S{at} {{\nOPEN "/"\n{one}\n}}' for at, one in enumerate(statements))
    files = {
        "Features/Files.vero": "FEATURE Files {\n" + "\n".join(scenarios) + "\n}",
        "Features/Names.vero": "FEATURE Names { SCENARIO Reads { LOG {{HOST_ONLY}} } }",
        "Features/Later.vero": 'FEATURE Later { @skip SCENARIO Postponed { LOG "never" } }',
        "Features/torn_failure.json": "{",
        "Pages/Home.vero": 'PAGE Home {\nFIELD zap = BUTTON "Zap"\n}',
        "PageActions/HomeActions.vero": "PAGEACTIONS HomeActions FOR Home {\ntellAll {\nLOG {{DOTENV_ONLY}}\n}\n}",
        "../verotui.toml": f'[environments.live]\nbase_url = "{project.url}"\nprotected = true\n'
        'variables = { CITY = "Oslo" }\nheaders = { x-key = "{{HOST_ONLY}}" }',
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (pictures := project.root / ".verotui/screenshots").mkdir(parents=True)
    (pictures / "linked.png").symlink_to(private)
    (root / "bundles").mkdir()
    (root / "bundles/elsewhere").symlink_to(project.outside)
    async with agent(project, "--env", "live", "--scenarios", "limits") as client:
        assert "is protected" in (await call(client, "run_scenario"))["data"]["message"]
        ran = await call(client, "run_scenario", name="Files", confirm=True)
        for error, words in zip(errors(ran), statements.values(), strict=True):
            assert words in error["message"]
        assert (await call(client, "run_scenario", name="Postponed", confirm=True))["success"] is False
        assert "torn_failure.json" in (await call(client, "diagnose"))["warnings"][0]
        for arguments, words in [
            ({"name": "Reads"}, "not allowed"),
            ({"path": str(private)}, "outside the project"),
            ({"path": "link.txt"}, "outside the project"),
            ({"path": ".env"}, "may hold secrets"),
        ]:
            assert words in (await call(client, "run_scenario", confirm=True, **arguments))["data"]["message"]
        for step, words in [
            ("Tell all", "not allowed"),
            ("Type {{HOST_ONLY}} into Note", "not allowed"),
            ("Fill in the form with test data", "protected"),
        ]:
            ran = await call(client, "run_steps", steps=["Type {{CITY}} into Name", step])
            assert words in errors(ran)[0]["message"]
        assert "is outside" in (await call(client, "save", title="Out", feature="Elsewhere"))["data"]["message"]

        with pytest.raises(TimeoutError):
            await asyncio.wait_for(call(client, "run_steps", steps=["Wait 60 seconds", "Click Archive"]), 1)
        assert (await asyncio.wait_for(call(client, "run_steps", steps=["Click Zap"]), 20))["success"]
    assert private.read_text() == "Not the project's"


@pytest.mark.parametrize("ending", ["closed input", signal.SIGTERM], ids=str)
def test_it_ends_in_a_step_with_no_browser_left_and_only_the_protocol_written(project, survivors, ending):
    def send(method, number=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": number} if number else {})
        print(json.dumps(message), file=process.stdin, flush=True)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = {"cwd": project.root, "env": project.environment, "text": True}
    with subprocess.Popen([sys.executable, *COMMAND], **options, **pipes) as process:
        try:
            send(
                "initialize", 1, protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "t", "version": "1"}
            )
            send("notifications/initialized")
            send("tools/call", 2, name="run_steps", arguments={"steps": [f"Open {project.url}"]})
            send("tools/call", 3, name="run_steps", arguments={"steps": ["Wait 60 seconds"]})
            assert [json.loads(process.stdout.readline())["id"] for _ in range(2)] == [1, 2]
            children = psutil.Process(process.pid).children(recursive=True)
            process.stdin.close() if ending == "closed input" else process.send_signal(ending)
            assert process.wait(20) == 0
        finally:
            process.kill()
        assert children and survivors(children) == []
        assert all(json.loads(line)["jsonrpc"] for line in process.stdout)
        assert process.stderr.read() == ""


@pytest.mark.parametrize(("command", "module"), [("mcp", "mcp"), ("serve", "uvicorn")])
def test_without_its_extra_a_command_says_how_to_install_it(command, module):
    program = f"import sys; sys.modules['{module}'] = None; from verotui.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, command], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert f'pip install ".[{command}]"' in done.stderr
