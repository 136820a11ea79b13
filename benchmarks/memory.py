"""What a lookup adds to a step, with 10,000 and then 100,000 interactions stored, and a vector for every fifth.

The step's words match nothing, so every part of memory is asked. Run: python benchmarks/memory.py
"""

import asyncio
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from verotui.embeddings.local import DIMENSIONS, shared_model
from verotui.grounding.literal.ranking import Ranker
from verotui.grounding.matches import Ranking
from verotui.memory import history
from verotui.memory.keys import correction_key
from verotui.memory.store import Memory, now
from verotui.model.descriptions import Phrase
from verotui.model.elements import Box, Fingerprint
from verotui.model.results import StepResult
from verotui.page.view import View
from verotui.session.remembering import RememberingGuide
from verotui.session.session import Session
from verotui.settings import Settings

LOOKUPS = 200
FIRST_LOOKUPS = 9
URL = "http://shop.test/orders"


def fill(memory, model, interactions):
    session = memory.begin_session("run", URL)
    for index in range(interactions):
        memory.keep_step(session, StepResult(index, f"Click thing {index}", url_before=URL), str)
    vectors = np.random.default_rng(7).standard_normal((interactions // 5, DIMENSIONS), dtype=np.float32)
    for index, vector in enumerate(vectors / np.linalg.norm(vectors, axis=1, keepdims=True)):
        key = correction_key(URL, f"thing {index}", "click")
        history.note_success(memory, key, Fingerprint("button", f"Thing {index}"), Box(0, 0, 9, 9), continues=False)
        row = (*key, f"Thing {index}", model.name, vector.tobytes(), now())
        memory.write(("INSERT INTO vectors VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?)", row))


async def page(settings):
    async with Session(settings) as session:
        await session.tabs.page.set_content("".join(f"<button>Button {number}</button>" for number in range(50)))
        snapshot = await session.snapshot()
    snapshot.url = URL
    return snapshot


def first_lookup(workspace, view):
    with Memory(workspace) as memory:
        guide, started = RememberingGuide(memory), time.perf_counter()
        guide.advise(Ranker(view), Phrase.named("parcel 1"), "click", Ranking())
        return (time.perf_counter() - started) * 1000, guide


def main(workspace, interactions):
    model = shared_model(None)
    if not model.wait(120):
        raise SystemExit("The embedding model is needed: run `verotui doctor --fix`.")
    with Memory(workspace) as memory:
        fill(memory, model, interactions)
    view = View(asyncio.run(page(Settings(workspace=workspace))))
    view.similarity = model.similarity
    started = time.perf_counter()
    with Memory(workspace) as memory:
        print(f"{interactions:,} interactions, opening: {(time.perf_counter() - started) * 1000:.0f} ms")
        guide, walls, works = RememberingGuide(memory), [], []
        for index in range(LOOKUPS):
            asked = Phrase.named(f"parcel {index}")
            # The finder has embedded the words already, for its own matching.
            model.embed([asked.text])
            wall, work = time.perf_counter(), time.thread_time()
            guide.recall(asked.text, "click", URL)
            guide.advise(Ranker(view), asked, "click", Ranking())
            guide.test_ids(URL)
            guide.prefer([], URL, ())
            walls.append((time.perf_counter() - wall) * 1000)
            works.append((time.thread_time() - work) * 1000)
    print(f"opening and {LOOKUPS} lookups: {(time.perf_counter() - started) * 1000:.0f} ms")
    for title, (_, *later) in (("elapsed", walls), ("processor", works)):
        median, slow = statistics.median(later), statistics.quantiles(later, n=20)[-1]
        print(f"lookup, {title}: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    # All are kept, so that each has to get new memory from the system, as a new process would.
    firsts = [first_lookup(workspace, view) for _ in range(FIRST_LOOKUPS)]
    tracemalloc.start()
    first_lookup(workspace, view)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"the first lookup: median {statistics.median(ms for ms, _ in firsts):.1f} ms, allocating {megabytes:.1f} MB")


if __name__ == "__main__":
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder), count)
