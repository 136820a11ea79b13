import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from verotui.model import statements as s
from verotui.model.elements import Fingerprint
from verotui.model.errors import VerotuiError
from verotui.model.results import RecordedElement, StepResult
from verotui.model.selectors import By, Proposal, Selector, Strategy
from verotui.model.values import Environment, Variable
from verotui.project.loading import load_folder
from verotui.session.lowering import Lowering
from verotui.session.recorder import Recorder
from verotui.settings import Settings
from verotui.vero.validator import validate

SITE = "http://shop.test"
SAVE = Selector(By.ROLE, "button", "Save")
NOTE = Selector(By.LABEL, "Note")
FRAME = s.SwitchFrame(Selector(By.CSS, "#pay"))


def step(*statements, text="Do it", path="/orders/17", words="Save"):
    targets = [one.target for one in statements if getattr(one, "target", None) not in (None, NOTE)]
    elements = {
        one: RecordedElement(
            Proposal(one, Strategy.ROLE, 1), SITE + path, words, "button", Fingerprint("button", words)
        )
        for one in targets
    }
    return StepResult(0, text, None, statements, elements, url_before=SITE + path)


@pytest.fixture
def root(tmp_path):
    return tmp_path / "scenarios"


@pytest.fixture
def save(root):
    def save(*results, title="Edit an order", **options):
        recorder = Recorder(Settings(scenarios=root, base_url=SITE))
        return recorder.plan(results, title=title, feature="Orders", **options).commit()

    yield save
    assert validate(load_folder(root)) == []


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_scenario_is_saved_with_its_page_and_bundle(save, root):
    fill = step(s.Fill(NOTE, Environment("NOTE")), text="Type {{NOTE}} into Note")
    save(fill, step(s.Pointer(SAVE), text="Click Save"), tags=["@smoke", "p-1"], data=root / "rows.csv")

    assert (root / "Pages/OrdersDetailPage.vero").read_text() == (
        'PAGE OrdersDetailPage ("/orders/*") {\n'
        '    FIELD noteElement = LABEL "Note"\n'
        '    FIELD saveButton = ROLE "button" NAME "Save"\n}\n'
    )
    assert (root / "Features/Orders.vero").read_text() == (
        "FEATURE Orders {\n    # Edit an order\n    SCENARIO EditAnOrder @smoke @p_1 {\n"
        '        OPEN "/orders/17"\n'
        "        # Type {{NOTE}} into Note\n        FILL OrdersDetailPage.noteElement WITH {{NOTE}}\n"
        "        # Click Save\n        CLICK OrdersDetailPage.saveButton\n    }\n}\n"
    )
    bundle = root / "bundles/orders/edit-an-order"
    meta = json.loads((bundle / "edit-an-order.meta.json").read_text())
    assert (meta["name"], meta["module"], meta["dataPath"]) == ("EditAnOrder", "Orders", "rows.csv")
    notes = (bundle / "edit-an-order.meta.md").read_text()
    for part in ("2. `Click Save`", "- `{{NOTE}}`", "### Role", 'NAME "Save"`: line 8', "```vero"):
        assert part in notes


def test_the_same_element_reuses_its_field_and_a_clash_gets_a_new_name(save, root):
    save(step(s.Pointer(SAVE)))
    save(step(s.Pointer(SAVE), path="/orders/18"), step(s.Pointer(Selector(By.TESTID, "save"))), title="Again")
    (page,) = load_folder(root).pages.values()
    assert [field.name for field in page.fields] == ["saveButton", "saveButton2"]


def test_hand_edits_survive_and_are_used(save, root):
    save(step(s.Pointer(SAVE)))
    page, feature = root / "Pages/OrdersDetailPage.vero", root / "Features/Orders.vero"
    edit(page, 'ROLE "button" NAME "Save"', "css   '#save' // Stable, says the developer")
    edit(feature, "    SCENARIO", "    @slow # Big table\n    SCENARIO")
    feature.write_bytes(feature.read_bytes().replace(b"\n", b"\r\n"))
    page_before, feature_before = page.read_bytes(), feature.read_bytes()

    save(step(s.Pointer(SAVE)), title="Again")

    assert page.read_bytes() == page_before
    assert feature.read_bytes().startswith(feature_before.removesuffix(b"}\r\n"))
    assert feature.read_text().count("CLICK OrdersDetailPage.saveButton\n") == 2


def test_replacing_is_asked_for_and_touches_one_scenario(save, root):
    save(step(s.Press("a")))
    save(step(s.Press("b")), title="Other")
    with pytest.raises(VerotuiError, match="already has the scenario"):
        save(step(s.Press("c")))
    save(step(s.Press("c")), replace=True)
    scenarios = load_folder(root).documents[0].features[0].scenarios
    assert [scenario.body[-1].key for scenario in scenarios] == ["c", "b"]


def test_saves_at_the_same_time_lose_nothing(save, root):
    def one(number):
        save(step(s.Pointer(Selector(By.TESTID, f"id{number}"))), title=f"Case {number}")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(one, range(6)))
    program = load_folder(root)
    scenarios = program.documents[0].features[0].scenarios
    clicked = {one.name: program.field(one.body[-1].target).selector.value for one in scenarios}
    assert clicked == {f"Case{number}": f"id{number}" for number in range(6)}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Features/Orders.vero", "FEATURE Orders {", "file with an error"),
        ("bundles/orders/edit-an-order/edit-an-order.meta.json", '{"version": 99}', "newer verotui"),
    ],
)
def test_a_file_that_cannot_be_understood_is_left_alone(name, content, message, write, root):
    path = write(root / name, content)
    with pytest.raises(VerotuiError, match=message):
        Recorder(Settings(scenarios=root)).plan([step(s.Pointer(SAVE))], title="Edit an order", feature="Orders")
    assert [file for file in root.rglob("*") if file.is_file()] == [path]


@pytest.mark.parametrize(
    ("statements", "spelling"),
    [
        ([s.Fill(NOTE, 42)], 'WITH "42"'),
        ([s.Fill(NOTE, "a\nb")], 'TEXT lines = REPLACE "a|b" "|" WITH "\\n"'),
        ([s.Press("Control+'")], 'PRESS "Control+Quote"'),
        ([s.TypeKeys("a'")], 'PRESS "a" PRESS "Quote"'),
        ([s.Press("a"), s.Sleep(0)], 'PRESS "a" }'),
        ([s.Select(NOTE, ("a", "b"))], 'LIST options = SPLIT "a|b" BY "|" SELECT options FROM'),
        ([s.Press("a"), s.AnswerDialog(True)], 'ACCEPT DIALOG PRESS "a"'),
        ([s.Remember("total", SAVE), s.Remember("total", SAVE), s.Fill(NOTE, Variable("total"))], "WITH total2"),
        ([s.Remember("status", SAVE)], "PERFORM OrdersDetailPageActions.textOfSaveButton"),
        ([s.Repeat(1, (s.CloseTab(),))], "SWITCH TO TAB 1"),
        ([FRAME, s.Pointer(SAVE)], 'CLICK ROLE "button" NAME "Save"'),
        ([s.Open(f"{SITE}/a?b=1")], 'OPEN "/a?b=1"'),
    ],
)
def test_recordings_avoid_what_upstream_runs_wrongly(statements, spelling, save):
    text = save(step(*statements)).path.read_text()
    assert spelling in " ".join(text.split())
    assert "#!" not in text


def test_saving_warns_of_what_is_not_portable(save):
    plan = save(step(s.Navigate("back"), text="Go back"), step(s.Fill(NOTE, "C:\\a")))
    assert "#! BACK" in plan.path.read_text()
    assert [
        word in warning for word, warning in zip(("#!", "backslash", "checks nothing"), plan.warnings, strict=True)
    ] == [True] * 3


def test_a_growing_scenario_renders_as_if_afresh_and_only_its_new_step_is_worked_out(save, root, monkeypatch):
    settings, lowered, block = Settings(scenarios=root, base_url=SITE), [], Lowering.block
    monkeypatch.setattr(Lowering, "block", lambda self, *given: lowered.append(given) or block(self, *given))
    recorder, results = Recorder(settings), []

    def steps_worked_out():
        lowered.clear()
        shown, count = recorder.render(results), len(lowered)
        assert shown == Recorder(settings).render(results)
        return count

    def add(*statements, **options):
        results.append(replace(step(*statements, **options), index=len(results)))
        return steps_worked_out()

    assert add(s.Pointer(SAVE)) == add(s.Remember("total", SAVE, "text"), path="/cart") == 1
    assert add(s.Fill(NOTE, Variable("total"))) == add(s.Remember("total", NOTE, "value")) == add(s.Pointer(SAVE)) == 1
    results[1] = replace(results[1], duration_ms=5)
    assert steps_worked_out() == 0
    assert add(s.AnswerDialog(True)) == len(results)
    assert add(s.Repeat(2, (s.SwitchTab(),))) > 1
    del results[2]
    assert steps_worked_out() > 1
    save(step(s.Pointer(SAVE), words="Save"))
    edit(root / "Pages/OrdersDetailPage.vero", "saveButton", "keepButton")
    assert steps_worked_out() > 1 and "keepButton" in recorder.render(results).pages["OrdersDetailPage"]
    edit(root / "Pages/OrdersDetailPage.vero", "keepButton", "saveButton")
