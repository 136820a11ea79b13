"""The console's own memory over 1,000 steps on the demo shop, with the embedding model loaded.

The steps are run as one scenario, and then in another process as ten.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from verotui.console.app import ConsoleApp
from verotui.console.pauses import favour_the_prompt
from verotui.console.preferences import load_preferences
from verotui.demo.server import Shop
from verotui.embeddings.local import shared_model
from verotui.session.script import Script
from verotui.session.workbench import Workbench
from verotui.settings import Settings

STEPS = 1000
LINES = ["Open /", 'Search for "mug"', 'Verify "Travel Mug" is shown', "Clear the search box", 'Type "tea" into Search']
REPORT_EVERY = 100
WAYS = ("one scenario", "ten scenarios")


async def main(folder, url, *, is_one_scenario):
    if not shared_model().wait(120):
        sys.exit(f"The model cannot be had: {shared_model().problem}")
    shared_model().embed(["one text, so that its buffers exist"])
    bench = Workbench(Settings(workspace=folder / ".verotui", scenarios=folder / "scenarios", base_url=url))
    favour_the_prompt()
    async with ConsoleApp(bench, load_preferences()).run_test(size=(140, 40)):
        for done in range(REPORT_EVERY, STEPS + 1, REPORT_EVERY):
            if not is_one_scenario:
                bench.begin(Script(), run=True)
            started = time.perf_counter()
            bench.add(LINES * (REPORT_EVERY // len(LINES)))
            while bench.script.steps[-1].result is None or not bench.driver.is_idle:
                await asyncio.sleep(0.2)
                if failed := [step for step in bench.script.steps if step.result and step.result.error]:
                    sys.exit(f"{failed[0].text}: {failed[0].result.error.message}")
            each = (time.perf_counter() - started) * 1000 / REPORT_EVERY
            megabytes = psutil.Process().memory_info().rss / 1e6
            # The console has taken over sys.stdout.
            print(f"{done:>5} steps: {megabytes:.0f} MB, {each:.0f} ms a step", file=sys.__stdout__, flush=True)
    await bench.driver.close()


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(any(subprocess.run([sys.executable, __file__, way], check=False).returncode for way in WAYS))
    print(sys.argv[1], flush=True)
    with tempfile.TemporaryDirectory() as name, Shop() as shop:
        asyncio.run(main(Path(name), shop.url, is_one_scenario=sys.argv[1] == WAYS[0]))
