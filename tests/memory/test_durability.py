"""Several processes, a kill, damage, age, and a change of embedding model."""

import json
import random
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from verotui.embeddings.service import ServiceModel
from verotui.memory.keys import CorrectionKey
from verotui.memory.store import Memory, now
from verotui.memory.vectors import EMBEDDED_AT_ONCE, READ_AT_ONCE, Vectors
from verotui.model.elements import Fingerprint
from verotui.model.results import StepResult

WRITER = """
import sys, time
from pathlib import Path
from verotui.memory.keys import CorrectionKey
from verotui.memory.store import Memory
from verotui.model.elements import Fingerprint
with Memory(Path(sys.argv[1])) as memory:
    for number in range(int(sys.argv[3])):
        memory.teach(CorrectionKey("shop", "/", f"{sys.argv[2]} {number}", "click"), Fingerprint("link", "Cart"))
        if number % 20 == 0:
            memory.flush()
            print(flush=True)
sys.exit(" ".join(memory.take_problems()) or 0)
"""
KEY = CorrectionKey("shop", "/", "hamper", "click")


def writer(workspace, name, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, workspace, name, str(count)], stdout=subprocess.PIPE)


def ask(workspace, query):
    with closing(sqlite3.connect(workspace / "memory.db")) as connection:
        return connection.execute(query).fetchone()[0]


def test_four_processes_share_a_new_database(tmp_path):
    processes = [writer(tmp_path, name, 200) for name in "abcd"]
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0] * 4
    assert ask(tmp_path, "select count(*) from corrections") == 800


def test_a_kill_leaves_it_whole(tmp_path):
    chance = random.Random(7)
    for name in "abc":
        with writer(tmp_path, name, 10**6) as process:
            process.stdout.readline()
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
        assert ask(tmp_path, "pragma integrity_check") == "ok"
        assert ask(tmp_path, "select count(*) from corrections") == ask(tmp_path, "select count(*) from vectors") > 0


def test_damage_deep_in_the_file_is_set_aside_at_the_next_start(tmp_path):
    with Memory(tmp_path) as memory:
        session = memory.begin_session("run", None)
        for index in range(2000):
            memory.keep_step(session, StepResult(index, "Click Save"), str)
    with (tmp_path / "memory.db").open("r+b") as file:
        file.seek(-100_000, 2)
        file.write(b"\xff" * 50_000)
    with Memory(tmp_path) as memory:
        assert memory.read("select max(text) from steps") == []
        assert "set aside at the next start" in memory.take_problems()[0]
    with Memory(tmp_path) as memory:
        assert "damaged" in memory.take_problems()[0]
    assert (
        b"\xff" * 50_000 in next(path for path in tmp_path.glob("*damaged*") if path.stat().st_size > 1e5).read_bytes()
    )


def test_steps_expire_and_corrections_do_not(tmp_path):
    with Memory(tmp_path) as memory:
        session = memory.begin_session("run", None)
        memory.teach(KEY, Fingerprint("link", "Cart"), now(400))
        for days in (29, 31):
            memory.keep_step(session, StepResult(days, "Click Save"), str)
            memory.write(("update steps set finished = ? where position = ?", (now(days), days)))
        memory.begin_session("run", None)
    assert ask(tmp_path, "select group_concat(position) from steps") == "29"
    assert ask(tmp_path, "select count(*) from corrections join vectors using (wording)") == 1


class _Service(BaseHTTPRequestHandler):
    """Embeds a text as its letter counts, in as many dimensions as the model's name says."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.send_response(200 if self.path == "/v1/embeddings" else 404)
        self.end_headers()
        letters = "abcdefghijklmnopqrstuvwxyz"[: int(asked["model"])]
        data = [{"embedding": [text.count(letter) for letter in letters]} for text in asked["input"]]
        self.wfile.write(json.dumps({"data": data}).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service():
    with HTTPServer(("127.0.0.1", 0), _Service) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_vectors_come_from_a_service_and_are_rebuilt_for_another_model(tmp_path, service, monkeypatch):
    with Memory(tmp_path) as memory:
        memory.teach(KEY, Fingerprint("link", "Cart"))
    for dimensions in (26, 20):
        monkeypatch.setenv("VEROTUI_EMBEDDING_MODEL", str(dimensions))
        model = ServiceModel(f"{service}/v1")
        assert model.wait(10)
        with Memory(tmp_path) as memory:
            vectors = Vectors(memory, model)
            assert [near.name for near in vectors.nearest("shop", "hampers")] == ["Cart"]
            assert vectors.nearest("shop", "login") == vectors.nearest("bank", "hamper") == []
        assert ask(tmp_path, "select model || length(vector) from vectors") == f"service:{dimensions}{4 * dimensions}"


def test_the_nearest_wording_is_found_wherever_it_stands_in_a_long_history(tmp_path, service, monkeypatch):
    monkeypatch.setenv("VEROTUI_EMBEDDING_MODEL", "26")
    model = ServiceModel(f"{service}/v1")
    assert model.wait(10)
    with Memory(tmp_path) as memory:
        for number in range(READ_AT_ONCE + 10):
            memory.teach(KEY._replace(wording="hampers", route=f"/{number}"), Fingerprint("link", "Other"))
        memory.teach(KEY, Fingerprint("link", "Cart"))
        vectors = Vectors(memory, model)
        for _ in range(READ_AT_ONCE // EMBEDDED_AT_ONCE + 2):
            vectors.nearest("shop", "hamper")
    with Memory(tmp_path) as memory:
        assert [near.name for near in Vectors(memory, model).nearest("shop", "hamper")] == ["Cart", *["Other"] * 7]


def test_a_service_that_refuses_says_so(service, monkeypatch):
    monkeypatch.setenv("VEROTUI_EMBEDDING_MODEL", "26")
    model = ServiceModel(service)
    assert not model.wait(10) and "HTTP 404" in model.problem
