import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from verotui.memory import ledger
from verotui.memory.keys import correction_key, meaning_key, route_of
from verotui.memory.schema import SCHEMA_VERSION
from verotui.memory.store import Memory
from verotui.model.elements import Fingerprint
from verotui.model.errors import ErrorKind, StepError, VerotuiError
from verotui.model.results import StepResult

SAVE = Fingerprint("button", "Save", sections=("Progress",), attributes=(("type", "submit"),))
KEY = correction_key("http://127.0.0.1:8000/orders/17", 'the "Save" button', "click")


def rows(workspace, query):
    connection = sqlite3.connect(workspace / "memory.db")
    try:
        return connection.execute(query).fetchall()
    finally:
        connection.close()


@pytest.mark.parametrize(
    ("url", "route"),
    [
        ("http://shop.test", "/"),
        ("http://shop.test/orders/17/?tab=2#top", "/orders/*"),
        ("http://shop.test/v2/invoices/INV-2041/edit", "/v2/invoices/*/edit"),
        ("http://shop.test/#/users/3f2a9c1e-77b0-4c1d-9a55-0c1e2d3f4a5b?x=1", "/#/users/*"),
    ],
)
def test_a_route_leaves_out_what_names_one_record(url, route):
    assert route_of(url) == route


def test_a_correction_outlasts_a_restart_and_covers_that_kind_of_page_only(tmp_path):
    with Memory(tmp_path) as memory:
        memory.teach(KEY, SAVE)
    with Memory(tmp_path) as memory:
        assert memory.correction(correction_key("http://localhost:8000/orders/42", "save button", "click")) == SAVE
        assert memory.correction(KEY._replace(route="/users/*")) is None
        assert memory.correction(correction_key("http://localhost:9000/orders/42", "save button", "click")) is None
        memory.forget(KEY)
    with Memory(tmp_path) as memory:
        assert memory.correction(KEY) is None


def test_steps_are_stored_redacted_in_a_versioned_wal_database(tmp_path):
    failed = StepResult(1, "Verify hunter2", StepError(ErrorKind.ASSERTION, "No hunter2."), url_before="http://a.test/")
    with Memory(tmp_path) as memory:
        memory.keep_step(memory.begin_session("run", None), failed, lambda text: text.replace("hunter2", "***"))
    assert rows(tmp_path, "select text, outcome, error_message from steps") == [("Verify ***", "failure", "No ***.")]
    assert rows(tmp_path, "pragma user_version") == [(SCHEMA_VERSION,)]
    assert rows(tmp_path, "pragma journal_mode") == [("wal",)]


def test_several_writers_share_one_new_database(tmp_path):
    def work(_):
        with Memory(tmp_path) as memory:
            session = memory.begin_session("run", None)
            for index in range(20):
                memory.keep_step(session, StepResult(index, "Click Save"), str)
        return memory.take_problems()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(4))) == [[]] * 4
    assert rows(tmp_path, "select count(*) from steps") == [(80,)]


def test_a_newer_database_is_refused_untouched(tmp_path):
    rows(tmp_path, f"pragma user_version = {SCHEMA_VERSION + 1}")
    before = (tmp_path / "memory.db").read_bytes()
    with pytest.raises(VerotuiError, match="newer verotui"):
        Memory(tmp_path)
    assert (tmp_path / "memory.db").read_bytes() == before


def test_a_damaged_database_is_set_aside(tmp_path):
    (tmp_path / "memory.db").write_text("not a database" * 50)
    with Memory(tmp_path) as memory:
        assert "damaged" in memory.take_problems()[0]
    assert next(tmp_path.glob("memory.db.damaged-*")).read_text().startswith("not a database")


def test_what_a_step_means_is_kept_shared_and_forgotten(tmp_path):
    key, steps = meaning_key("http://shop.test/orders/17", "Ship it"), ('Click "Dispatch"',)
    with Memory(tmp_path / "mine") as memory:
        memory.explain(key, steps)
    with Memory(tmp_path / "mine") as memory:
        assert ledger.export_lessons(memory, tmp_path / "lessons.json") == 1
    with Memory(tmp_path / "yours") as memory:
        assert ledger.import_lessons(memory, tmp_path / "lessons.json") == (1, 0)
        assert memory.meaning(meaning_key("http://shop.test/orders/42", "Ship it")) == steps
        assert memory.meaning(meaning_key("http://shop.test/users/17", "Ship it")) == ()
        ledger.forget(memory, *ledger.entries(memory))
        assert memory.meaning(key) == ()
