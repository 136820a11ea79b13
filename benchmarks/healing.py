"""What checking fingerprints adds to the replay of an unchanged page, and how long one heal takes.

Replays with healing on and off take turns, so a busy machine slows both. Run: python benchmarks/healing.py
"""

import asyncio
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from verotui.project.loading import load_folder
from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, replay_scenario
from verotui.session.session import Session
from verotui.settings import Settings

ROUNDS = 7
STEPS = (
    "Type Ann into Name",
    "Type hello into Note",
    "Check Urgent",
    "Click Edit in the row for Guest 7",
    "Click Save",
)


def page(rows, edit="<button>Edit</button>"):
    body = "".join(f"<tr><td>Guest {number}<td>Room {number + 9000}<td>{edit}" for number in range(rows))
    form = """<label>Name <input></label><input data-testid=note aria-label=Note>
<label><input type=checkbox> Urgent</label><button>Save</button>"""
    return (
        f"<!doctype html><div id=form>{form}</div><table><thead><tr><th>Guest<th>Room<th>Actions<tbody>{body}</table>"
    )


async def measure(folder, rows):
    settings = Settings(workspace=folder / "workspace", scenarios=folder / "scenarios", embeddings=False, timeout=60)
    (file := folder / "page.html").write_text(page(rows))
    async with Session(settings) as session:
        await session.tabs.page.goto(file.as_uri())
        results = [await session.run_step(step) for step in STEPS]
        assert all(result.success for result in results)
        Recorder(settings).plan(results, title="Edit", feature="Guests").commit()
        program = load_folder(settings.scenarios)
        (feature,) = (feature for document in program.documents for feature in document.features)

        async def replay(heal):
            session.settings, started = replace(settings, heal=heal), time.perf_counter()
            await replay_scenario(Replay(session, program, file), feature, feature.scenarios[0])
            return time.perf_counter() - started

        pairs = [(await replay(False), await replay(True)) for _ in range(ROUNDS)]
        ratio = statistics.median(on / off for off, on in pairs)
        plain = statistics.median(off for off, _ in pairs)
        print(f"{rows} rows: {plain:.2f} s without healing, {ratio:.2f} times that with it", flush=True)
        file.write_text(page(rows, "<a href=#>Edit</a>"))
        print(f"{rows} rows: {await replay(True):.1f} s when the row's button has become a link", flush=True)


if __name__ == "__main__":
    for size in (20, 5000):
        with tempfile.TemporaryDirectory() as temporary:
            asyncio.run(measure(Path(temporary), size))
