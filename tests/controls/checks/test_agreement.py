"""The English, its replay and both exports give the same verdict, on pages and checks that are made at random.

AGREEMENT_CHECKS and AGREEMENT_SEED choose a larger or another run.
"""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import playwright

from verotui.model import program as p
from verotui.model import statements as s
from verotui.vero.parser import parse
from verotui.vero.writer import write_document

CHECKS, SEED = int(os.environ.get("AGREEMENT_CHECKS", "20")), int(os.environ.get("AGREEMENT_SEED", "1"))
PER_PAGE = 10
NODE_MODULES = Path(sys.prefix) / "node" / "node_modules"
RUNNERS = {
    "pytest": [sys.executable, "-m", "pytest", "-s", "-p", "no:verotui", "-p", "no:asyncio", "pytest"],
    "typescript": [
        Path(playwright.__file__).parent / "driver" / "node",
        *(NODE_MODULES / "@playwright/test/cli.js", "test", "-c", "typescript", "--reporter=list", "--workers=1"),
    ],
}


def told(version, step):
    return f"held<{version}: {step}>"


async def live(tester, number, cases):
    """What held, and a scenario that tries each saved check on both pages and logs those that hold."""
    held, recorded = set(), []
    for version in ("good", "broken"):
        blocks = "".join(f"<div>{getattr(case, version)}</div>" for case in cases)
        tester.pages[f"/{number}/{version}"] = f"<!doctype html><meta charset=utf-8><h1>Page</h1>{blocks}"
        await tester.session.perform(s.Open(f"{tester.url}/{number}/{version}"))
        for case in cases:
            result = await tester.session.run_step(case.step)
            assert result.success or result.error.kind != "internal", result.error
            held |= {told(f"{number} {version}", case.step)} if result.success else set()
            recorded += [result] * (result.success and version == "good")
    return held, recorded


def scenario_of(tester, number, recorded):
    tester.results = recorded
    *pages, feature = parse(re.sub(r"\b(\w+Page)\b", rf"\g<1>{number}", tester.vero)).declarations
    groups = []
    for statement in feature.scenarios[0].body[1:]:
        groups += [[]] * bool(statement.comments)
        groups[-1].append(statement)
    body = []
    for version in ("good", "broken"):
        body.append(s.Open(f"/{number}/{version}"))
        for result, group in zip(recorded, groups, strict=True):
            body.append(p.Try((*group, s.Log(told(f"{number} {version}", result.text))), (s.Log("no"),)))
    return pages, p.Scenario(f"Case{number}", tuple(body))


def held_in(command):
    environment = os.environ | {"BROWSER_PATH": os.environ.get("VEROTUI_BROWSER_PATH", "")}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    return set(re.findall(r"held<.*?>", done.stdout + done.stderr))


async def test_every_way_to_run_a_check_gives_the_same_verdict(tester, maker, write):
    # The pages are still, so waiting would only cost time.
    tester.session.performer.settings = replace(tester.session.settings, timeout=0.01)
    made, true, verdicts, pages, scenarios = maker(SEED), set(), {"live": set()}, [], []
    for number in range(CHECKS // PER_PAGE):
        cases = made.page(PER_PAGE)
        true |= {told(f"{number} good", case.step) for case in cases}
        held, recorded = await live(tester, number, cases)
        verdicts["live"] |= held
        declared, scenario = scenario_of(tester, number, recorded)
        pages, scenarios = pages + declared, [*scenarios, scenario]

    write("verotui.toml", f'base_url = "{tester.url}"\ntimeout = 0.01\n')
    write("all.vero", write_document([*pages, p.Feature("Agreement", tuple(scenarios))]))
    Path("node_modules").symlink_to(NODE_MODULES)
    verotui = [sys.executable, "-m", "verotui"]
    verdicts["replay"] = held_in([*verotui, "run", "all.vero", "--no-heal", "--no-learn"])
    for form, command in RUNNERS.items():
        held_in([*verotui, "export", "all.vero", "--to", form, "--out", form])
        verdicts[form] = held_in(command)

    faults = [
        f"{way} {'passed' if one in held else 'failed'} {one}" for way, held in verdicts.items() for one in held ^ true
    ]
    assert len(true) == CHECKS and not faults, "\n".join(sorted(faults))
