"""What corrections and passing runs teach, on real pages."""

import json
from dataclasses import replace

import pytest

from verotui.embeddings.local import shared_model
from verotui.healing.fingerprints import fingerprint
from verotui.memory import ledger, strategies, weights
from verotui.memory.keys import correction_key
from verotui.memory.store import Memory
from verotui.model.elements import Fingerprint
from verotui.model.results import FieldUse
from verotui.model.selectors import FieldRef
from verotui.session.remembering import Learner, RememberingGuide
from verotui.session.session import Session

SPY = """<!doctype html><script>for (const kind of ["click", "input"]) addEventListener(kind, (event) =>
  document.title = event.target.closest("[lang]")?.lang ?? "other")</script>"""


class Site:
    def __init__(self, memory, session, serve):
        self.memory, self.session, self.pages = memory, session, {}
        self.url = serve(self.pages)

    async def open(self, html, path="/"):
        self.pages[path] = SPY + html
        await self.session.run_step(f"Open {self.url}{path}")

    async def run(self, html, *steps, path="/"):
        """As one run. Gives what was touched, and the first step's result."""
        await self.open(html, path)
        self.memory.flush()
        learner = Learner(self.session, self.session.guide, "run")
        results = [await self.session.run_step(step) for step in steps]
        learner.conclude()
        return await self.session.tabs.page.title(), results[0]

    async def teach(self, html, wording, name, purpose="click"):
        await self.open(html, "/taught")
        snapshot = await self.session.snapshot()
        element = next(one for one in snapshot.elements if one.name == name)
        self.memory.teach(correction_key(snapshot.url, wording, purpose), fingerprint(element, snapshot))


@pytest.fixture
async def site(settings, launcher, serve, request):
    settings = replace(settings, **{"timeout": 0.3, "embeddings": False} | getattr(request, "param", {}))
    with Memory(settings.workspace, settings) as memory:
        async with Session(settings, launcher=launcher, guide=RememberingGuide(memory)) as session:
            yield Site(memory, session, serve)


async def test_a_corrected_word_serves_other_steps_but_never_beats_the_page(site):
    await site.teach("<button>Cart</button>", "the hamper button", "Cart")
    page = "<button>Fill cart</button><button lang=it>Empty cart</button>"
    touched, result = await site.run(page, "Click Empty hamper")
    assert (touched, result.choices[0].reason) == ("it", 'taught that "hamper" means "cart"')
    assert (await site.run(f"{page}<button lang=own>Empty hamper</button>", "Click Empty hamper"))[0] == "own"
    assert (await site.run(page, 'Click "Empty hamper"'))[0] == ""
    assert not (await site.run(page, "Verify Empty hamper is visible"))[1].success


async def test_a_choice_between_two_labels_teaches_no_word(site):
    await site.teach("<button>Print</button><button>Share</button>", "Print", "Share")
    assert (await site.run("<button>Share</button>", "Click Print"))[0] == ""


async def test_history_settles_a_new_tie_after_three_passing_runs(site):
    before = "<section id=profile><h2>Profile</h2><button lang=it>Save</button></section>"
    after = f"<section><h2>Newsletter</h2><button>Save</button></section>{before}"
    await site.run(before, "Click Save", 'Verify "Saved" is visible')
    for _ in range(2):
        await site.run(before, "Click Save")
    assert (await site.run(after, "Click Save"))[0] == ""
    await site.run(before, "Click Save")
    touched, result = await site.run(after, "Click Save")
    assert (touched, result.choices[0].reason) == ("it", "history: it was this element in 3 passing runs")
    assert (await site.run("<button>Discard</button>", "Click Save"))[0] == ""


async def test_history_never_chooses_a_row(site):
    row = "<tr><td>{}<td><button>Delete</button>"
    for _ in range(3):
        await site.run(f"<table>{row.format('Ann')}</table>", "Click Delete")
    assert (await site.run(f"<table>{row.format('Ann')}{row.format('Bo')}</table>", "Click Delete"))[0] == ""


@pytest.mark.parametrize("site", [{"embeddings": True}], indirect=True)
async def test_a_similar_wording_profits_and_a_look_alike_does_not(site):
    assert shared_model(None).wait(120)
    page = "<button lang=it>Ledger</button><button>Roster</button>"
    await site.teach(page, "buyer overview", "Ledger")
    assert (await site.run(page, "Click the overview of buyers"))[0] == "it"
    touched, result = await site.run(page, "Click seller overview")
    assert touched == "" and result.error.advice.startswith('Similar words have meant button "Ledger"')


async def test_the_applications_own_test_id_is_used_once_it_is_established(site):
    page = "<button data-hook=go>Go</button><a href=# data-hook=help>Help</a><input data-hook=query>"
    used = [(await site.run(page, "Click Go"))[1].selector_used for _ in range(4)]
    assert ["data-hook" in selector for selector in used] == [False, False, False, True]


async def test_the_column_that_names_rows_settles_a_name_found_in_two(site):
    rows = [("Ann", "Bo", "other"), ("Bo", "Cy", "it"), ("Di", "Cy", "other")]
    body = "".join(f"<tr><td>{guest}<td>{host}<td lang={mark}><button>Edit</button>" for guest, host, mark in rows)
    page = f"<table><thead><tr><th>Guest<th>Host<th>Actions<tbody>{body}</table>"
    assert (await site.run(page, "Click Edit in the row for Bo"))[0] == ""
    await site.run(page, *["Click Edit in the row for Di"] * 3)
    assert (await site.run(page, "Click Edit in the row for Bo"))[0] == "it"


async def test_selectors_that_break_sink_and_are_dropped(site):
    page, application = "<button data-testid=go>Go</button>", site.memory.application(site.url)

    async def recorded_after(*broken):
        for name in broken:
            use = FieldUse(FieldRef("Home", name), f'TESTID "{name}"', "test id", survived=False)
            strategies.note_use(site.memory, application, use)
        return (await site.run(page, "Click Go"))[1].selector_used.split()[0]

    assert await recorded_after() == "TESTID"
    assert await recorded_after("other") == "ROLE"
    for number in range(40):
        use = FieldUse(FieldRef("Home", f"f{number}"), f'TESTID "f{number}"', "test id", survived=True)
        strategies.note_use(site.memory, application, use)
    assert await recorded_after("go", "go") == "TESTID"
    assert await recorded_after("go") == "ROLE"


@pytest.mark.parametrize("site", [{"selectors": ("id",)}], indirect=True)
async def test_a_preferred_strategy_comes_first(site):
    assert (await site.run("<button id=go>Go</button>", "Click Go"))[1].selector_used == 'CSS "#go"'


def test_weights_move_within_their_bounds(tmp_path):
    with Memory(tmp_path) as memory:
        for _ in range(20):
            weights.adapt(memory, "shop", {"position": 1}, [{"history": 1}])
            memory.flush()
        expected = {"history": 0.2, "semantic": 0.3, "text": 0.2, "position": 0.15}
        assert weights.weights_of(memory, "shop") == pytest.approx(expected)


def test_one_environment_teaches_another(settings):
    cart = Fingerprint("link", "Cart")
    for host in ("https://qa.shop.test", "http://localhost:3000"):
        with Memory(settings.workspace, replace(settings, application="shop", base_url=host)) as memory:
            if not memory.corrections:
                memory.teach(correction_key(f"{host}/orders/17", "hamper", "click"), cart)
            assert memory.correction(correction_key(f"{host}/orders/42", "hamper", "click")) == cart
            assert memory.correction(correction_key("https://bank.test/orders/42", "hamper", "click")) is None


def test_the_command_lists_shares_and_forgets(verotui, write, tmp_path):
    with Memory(tmp_path / "mine") as memory:
        memory.teach(correction_key("http://shop.test/", "hamper", "click"), Fingerprint("link", "Cart"))
        assert ledger.export_pairs(memory, tmp_path / "pairs.jsonl") == 1
    assert json.loads((tmp_path / "pairs.jsonl").read_text())["positive"] == "Cart"
    verotui("memory", "--workspace", "mine", "export", "team.json")
    write("bad.json", (tmp_path / "team.json").read_text().replace('"Cart"', "7"))
    refused = verotui("memory", "import", "bad.json")
    assert refused.returncode == 2 and "not an export" in refused.stderr
    assert "Imported 1" in verotui("memory", "import", "team.json").stdout
    (entry,) = json.loads(verotui("memory", "list", "--json").stdout)
    assert '"hamper" means "cart"' in entry["text"]
    verotui("memory", "forget", entry["id"])
    assert json.loads(verotui("memory", "--json").stdout)["corrections"] == 0


async def test_a_taught_word_serves_its_synonym_and_a_wordy_step_but_not_its_counterpart(site):
    page = "<label>Party <input lang=it></label><label>Note <input></label>"
    await site.teach(page, "vendor", "Party", "type")
    assert (await site.run(page, "Type Ann into supplier"))[0] == "it"
    assert (await site.run(page, "With the form open, pop Ann into the vendor box so we have something to save"))[
        0
    ] == "it"
    assert (await site.run(page, "Type Ann into customer"))[0] == ""
