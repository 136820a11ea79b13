import json
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from verotui.authoring.generation import Generator
from verotui.demo.server import Shop
from verotui.model.errors import VerotuiError
from verotui.project.catalog import name_for, remember_result

SEARCH = '# Shop\n\nScenario: Search narrows the list\nWhen I search for "mug"\nThen I see "2 products found"\n'
FEATURE = Path("scenarios/Features/Shop.vero")
PROSE = "# Shop\n\n- A product can be added to the cart\n"
ADD = {"action": "click", "target": "Add to cart", "value": "", "row": "Notebook"}
PROVES = {"json": {"reason": "", "proves": True}}


def plan(*steps):
    return {"json": {"status": "continue" if steps else "done", "steps": steps}}


def verify(text):
    return {"action": "verify", "target": "", "value": text, "row": ""}


def statuses(outcomes):
    return [one.status for one in outcomes]


def states(library):
    return [one.state for one in library.coverage().standings]


def by_hand(title, *lines, name="ByHand"):
    body = "\n".join(lines or ['VERIFY "x" IS VISIBLE'])
    return f"FEATURE {name} {{\n# {title}\nSCENARIO {name_for(title)} {{\n{body}\n}}\n}}\n"


def test_the_demo_gives_passing_scenarios_once_and_a_clone_knows_them(verotui, shop, write):
    write("verotui.toml", f'base_url = "{shop.url}"\nrequirements = "reqs"\n')
    verotui("demo", "--copy-requirements", "reqs")
    runs = [verotui("generate", "--json") for _ in range(2)]
    summaries = [json.loads(run.stdout.splitlines()[-1])["data"] for run in runs]
    assert [{name: count for name, count in one.items() if count} for one in summaries] == [
        {"saved": 9, "needs_model": 3},
        {"needs_model": 3},
    ]
    assert [run.returncode for run in runs] == [0, 0]
    assert "needs a language model" in runs[0].stdout
    assert "verodemo" not in runs[0].stdout + "".join(p.read_text() for p in Path("scenarios").rglob("*.*"))
    assert json.loads(verotui("coverage", "--json", "--workspace", "fresh").stdout)["counts"]["not run"] == 9
    replayed = verotui("run")
    assert (replayed.returncode, "9 passed" in replayed.stdout) == (0, True)
    assert "9 passing, 3 uncovered" in verotui("coverage").stdout


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ('Then I see "3 products found"', "This step failed"),
        ('Then I see "2 products found"\nAnd frobnicate', "not understood"),
        ('Then I see "2 products found"\nAnd I click Cart', "Nothing is checked after"),
        ('Then I see "2 products found"\n| Blue Mug |', "a table"),
        ("Then I click Cart", "checks nothing"),
        ('Then if "Nope" is visible, verify "Blue Mug" is visible', "no assertion"),
        ("Then the account is not locked", "tells nothing about the account"),
        ("Then I do not see locked accounts", "proves nothing"),
        ("Then I do not receive an email", "not understood"),
        ("Then take a screenshot", "no assertion"),
    ],
)
async def test_what_proves_nothing_stays_a_draft(generate, open_library, write, steps, reason):
    write("reqs/shop.md", f'When I search for "mug"\n{steps}\n')
    (outcome,) = await generate(timeout=1)
    assert (outcome.status, reason in outcome.reason) == ("draft", True), outcome.reason
    assert reason in outcome.path.read_text()
    assert not list(Path().rglob("*.vero"))
    assert states(open_library()) == ["draft"]


async def test_a_state_is_not_taken_for_a_button(generate, write):
    write("reqs/shop.md", 'Given I am on /login\nAnd I am logged in\nThen I see "Your account"\n')
    assert "not understood: I am logged in" in (await generate())[0].reason


async def test_a_mended_draft_is_kept_and_covers_its_criterion_once_saved(generate, verotui, write, shop, open_library):
    write("reqs/shop.md", 'When I click Cart\nThen I see "Nothing here"\nAnd frobnicate\n')
    draft = (await generate())[0].path
    mended = draft.read_text().replace("Nothing here", "Your cart is empty.").replace("* Then frobnicate", "")
    draft.write_text(mended)
    await generate()
    assert draft.read_text() == mended
    assert verotui("run", draft, "--save", "scenarios", "--base-url", shop.url).returncode == 0
    assert states(open_library()) == ["not run"]


async def test_coverage_follows_results_edits_and_changed_criteria(generate, open_library, write, settings):
    write("reqs/shop.md", SEARCH + 'And I see "Blue Mug"\n')
    await generate()
    library, text = open_library(), FEATURE.read_text()
    for result, state in (("failed", "failing"), ("flaky", "flaky"), ("healed", "passing")):
        remember_result(settings, "Shop", "SearchNarrowsTheList", result, 1)
        assert states(library) == [state]
    for edited in (text.replace("SCENARIO", "@skip SCENARIO"), text[: text.rindex("# Then")] + "}}"):
        write(FEATURE, edited)
        assert states(library) == ["uncovered"]
    write(FEATURE, text)
    Path("reqs/shop.md").rename("reqs/moved.md")
    assert states(library) == ["passing"]
    Path("reqs/moved.md").unlink()
    assert len(library.coverage().orphans) == 1

    write("reqs/shop.md", SEARCH.replace("mug", "lamp").replace("2 products", "1 product"))
    assert states(library) == ["changed"]
    assert statuses(await generate()) == ["updated"]
    assert (FEATURE.read_text().count("@req_"), "mug" in FEATURE.read_text()) == (1, False)
    assert (states(library), library.coverage().orphans) == (["passing"], [])

    write(FEATURE, FEATURE.read_text().replace('OPEN "/"', 'OPEN "/?mine"'))
    write("reqs/shop.md", SEARCH)
    assert statuses(await generate()) == ["saved"]
    assert "?mine" in FEATURE.read_text()


async def test_a_duplicate_is_skipped_or_extended_but_another_value_is_new(generate, open_library, write):
    again = 'Scenario: Finding mugs\nWhen I search for mug\nThen verify "2 products found" is visible\n'
    more = SEARCH.partition("\n\n")[2] + 'And I see "Travel Mug"\n'
    other = SEARCH.partition("\n\n")[2].replace("mug", "pen").replace("2 products", "1 product")
    write("reqs/shop.md", "\n".join([SEARCH, again, more, other]))
    assert statuses(await generate(embeddings=True)) == ["saved", "skipped", "extended", "saved"]
    assert (FEATURE.read_text().count("SCENARIO"), FEATURE.read_text().count("VERIFY TEXT")) == (2, 3)
    assert states(open_library()) == ["passing"] * 4
    write("scenarios/Features/Copy.vero", FEATURE.read_text().replace("FEATURE Shop", "FEATURE Copy"))
    assert [one.reason for one in open_library().coverage().overlaps] == ["they have the same steps"] * 2


@pytest.mark.parametrize(
    ("criterion", "least", "is_covered"),
    [
        ("A valid password logs the user in", 0.85, True),
        ("A valid password logs the user in", 0.999, False),
        ("A correct password signs in", 0.6, True),
        ("An invalid password does not log in", 0.01, False),
        ("An invalid password logs in", 0.01, False),
        ("A valid password logs out", 0.01, False),
        ("A valid password logs in within 2 seconds", 0.01, False),
        ("A valid passkey logs in", 0.01, False),
    ],
)
def test_prose_is_a_duplicate_only_if_it_says_the_same(open_library, write, criterion, least, is_covered):
    write("scenarios/Features/A.vero", by_hand("A valid password logs in"))
    write("reqs/login.md", f"- {criterion}\n")
    (standing,) = open_library(embeddings=True, duplicate_similarity=least).coverage().standings
    assert standing.is_covered is is_covered


def test_a_scenario_that_checks_nothing_covers_nothing(open_library, write):
    write("scenarios/Features/A.vero", by_hand("A valid password logs in", 'OPEN "/"'))
    write("reqs/login.md", "- A valid password logs in\n")
    assert states(open_library()) == ["uncovered"]


async def test_a_password_that_is_an_ordinary_word_leaves_the_title_whole(generate, write):
    steps = 'Given I am on /login\nWhen I log in as ada with password wrong\nThen I see "Wrong username or password"'
    write("reqs/shop.md", f"# Shop\nScenario: A wrong password is refused\n{steps}")
    assert (await generate())[0].scenario == "Shop.AWrongPasswordIsRefused"
    assert "password wrong" not in "".join(path.read_text() for path in Path("scenarios").rglob("*.*"))


async def test_a_features_hooks_are_not_put_around_steps_that_ran_without_them(generate, write):
    write(FEATURE, 'FEATURE Shop {\nBEFORE EACH {\nOPEN "/orders"\n}\n}\n')
    write("reqs/shop.md", SEARCH)
    assert (await generate())[0].scenario == "ShopCriteria.SearchNarrowsTheList"


async def test_a_model_makes_a_passing_scenario_of_prose(generate, write, model, open_library):
    write("reqs/shop.md", PROSE.replace("\n\n", "\n\nThe account's password is hunter2x.\n\n"))
    write("scenarios/prompts/shop/generate.txt", "version: 1\nFor the shop: {{criterion}} {{context}}")
    service = model(plan(ADD, verify("Added Notebook to your cart")), plan(), PROVES)
    assert statuses(await generate()) == ["saved"]
    assert "@by_model" in FEATURE.read_text()
    sent = service.requests[0].body["messages"][-1]["content"]
    assert sent.startswith('For the shop: "A product can be added')
    assert ("{{PASSWORD}}" in sent, "hunter2x" in sent) == (True, False)
    assert (await generate(), len(service.requests), states(open_library())) == ([], 3, ["passing"])


async def test_a_model_extends_a_scenario_that_lacks_the_check(generate, write, model):
    write(FEATURE, by_hand("The cart is empty", "# Open /cart", 'OPEN "/cart"', name="Shop"))
    write("reqs/shop.md", "# Shop\n- The cart is empty\n")
    model(plan(verify("Your cart is empty.")), plan(), PROVES)
    assert statuses(await generate()) == ["extended"]
    assert [FEATURE.read_text().count(word) for word in ("SCENARIO", "OPEN", "VERIFY")] == [1, 1, 1]


async def test_a_model_stands_in_for_a_given_but_the_then_runs_as_written(generate, write, model):
    write("reqs/shop.md", '# Shop\nGiven a shopper who wants a notebook\nThen I see "Added Notebook to your cart"\n')
    model(plan(ADD), plan(), PROVES)
    assert statuses(await generate()) == ["saved"]
    assert '# Then I see "Added Notebook to your cart"' in FEATURE.read_text()


@pytest.mark.parametrize(
    ("replies", "reason"),
    [
        ([plan(ADD, verify("Added to the basket")), plan(verify("Added Notebook")), plan(), PROVES], "step failed"),
        ([plan(ADD), plan(), PROVES], "without a check"),
        ([plan(ADD, verify("Products")), plan(), PROVES], "says nothing about the criterion"),
        ([plan(verify("Vero Shop")), plan(), PROVES], "says nothing about the criterion"),
        ([plan(ADD, verify("Added Notebook")), plan(), {"json": {"reason": "No.", "proves": False}}], "do not prove"),
        ([plan(verify("{{HOME}}"))], "does not name"),
        ([{"status": 401, "body": {}}], "gave no steps"),
    ],
)
async def test_a_models_steps_that_prove_nothing_stay_a_draft(generate, write, model, replies, reason):
    write("reqs/shop.md", PROSE)
    model(*replies)
    (outcome,) = await generate(timeout=1)
    assert (outcome.status, reason in outcome.reason) == ("draft", True), outcome.reason
    assert not FEATURE.exists()


async def test_nothing_is_generated_where_it_is_protected_or_down(generate, open_library, write):
    write("reqs/shop.md", 'Given I open /cart\nThen I see "Your cart"\n')
    with pytest.raises(VerotuiError, match="live is protected"):
        Generator(open_library(protected=True, env="live"))
    with Shop() as closed:
        pass
    with pytest.raises(VerotuiError) as error:
        await generate(base_url=closed.url)
    assert "Start the application" in error.value.advice
    assert states(open_library()) == ["uncovered"]


def test_watch_takes_each_new_criterion_once(verotui, write, shop):
    write("reqs/shop.md", PROSE)
    command = [sys.executable, "-m", "verotui", "generate", "reqs", "--watch", "--json", "--base-url", shop.url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        patience = threading.Timer(90, process.kill)
        patience.start()
        try:
            events = [json.loads(process.stdout.readline()) for _ in range(2)]
            shutil.move(write("search.tmp", SEARCH), "reqs/search.md")
            events += [json.loads(process.stdout.readline()) for _ in range(2)]
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate()[1]
            patience.cancel()
    assert [one["data"].get("status") for one in events] == ["needs_model", None, "saved", None]
    assert (process.returncode, "Traceback" in errors) == (0, False)
