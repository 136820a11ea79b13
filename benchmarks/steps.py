"""What a step costs beside the hand-written line, a replay beside its export, and how both grow."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.async_api import expect

from verotui.session.session import Session
from verotui.settings import Settings

ROUNDS = 5
FORM = """<form id="join" onsubmit="said.textContent = 'Welcome, ' + this.person.value; return false">
<label>Name <input name="person"></label> <label>Size <select><option>Small<option>Large</select></label>
<label><input type="checkbox"> Updates</label> <button>Join</button></form><p id="said"></p>"""


class Site(BaseHTTPRequestHandler):
    """`/500` is the form above a table of 500 rows."""

    def do_GET(self):
        count = int(self.path[1:]) if self.path[1:].isdecimal() else 0
        rows = "".join(
            f"<tr><td>Crate {n}</td><td>{n % 97} kg</td><td><button>Ship</button></td></tr>" for n in range(count)
        )
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<!doctype html>{FORM}<table>{rows}</table>".encode())

    def log_message(self, *arguments):
        pass


def english(rows):
    ship = f"Click Ship in the row for Crate {rows - 3}"
    return [
        "Type Ada into Name",
        "Select Large from Size",
        "Tick Updates",
        "Click Join",
        'Verify "Welcome, Ada" is shown',
        ship,
    ]


async def by_hand(page, rows):
    await page.get_by_label("Name").fill("Ada")
    await page.get_by_label("Size").select_option("Large")
    await page.get_by_label("Updates").check()
    await page.get_by_role("button", name="Join").click()
    await expect(page.get_by_text("Welcome, Ada")).to_be_visible()
    await page.get_by_role("row", name=f"Crate {rows - 3} ").get_by_role("button", name="Ship").click()


async def in_english(session, lines):
    for line in lines:
        if error := (await session.run_step(line)).error:
            sys.exit(f"{line}: {error.message}")


async def timed(session, url, work):
    await in_english(session, [f"Open {url}"])
    await session.settle()
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def measure_steps(settings, url):
    async with Session(settings) as session:
        for rows in (50, 500, 5000):
            ours, theirs = [], []
            for _ in range(ROUNDS):
                ours.append(await timed(session, f"{url}/{rows}", in_english(session, english(rows))))
                theirs.append(await timed(session, f"{url}/{rows}", by_hand(session.tabs.page, rows)))
            tracemalloc.start()
            await timed(session, f"{url}/{rows}", in_english(session, english(rows)))
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            one, other = statistics.median(ours), statistics.median(theirs)
            print(f"{rows:>5} rows: English {one:.2f} s, by hand {other:.2f} s, {one / other:.2f}x; peak {peak:.1f} MB")


def seconds(command, folder, rounds=3):
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        done = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - started)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
    return statistics.median(times)


def measure_replay(folder, url):
    verotui, site = ["-m", "verotui"], ["--base-url", url]
    Path(folder, "join.txt").write_text("\n".join(["Open /50", *english(50)] * 10))
    seconds([*verotui, "run", "join.txt", "--save", "scenarios", *site], folder, 1)
    seconds([*verotui, "export", "scenarios", "--to", "pytest", "--out", "e2e", *site], folder, 1)
    ours = seconds([*verotui, "run", "scenarios", *site], folder)
    theirs = seconds(["-m", "pytest", "e2e", "-q", *site], folder)
    print(f"70 steps: replay {ours:.2f} s, its pytest export {theirs:.2f} s, {ours / theirs:.2f}x")


def measure_growth(folder, url):
    for count in (30, 300):
        body = "".join(f'SCENARIO Case{n} {{ OPEN "/5" CLICK ROLE "button" NAME "Join" }}\n' for n in range(count * 10))
        Path(folder, "many.vero").write_text(f"FEATURE Many {{\n{body}}}")
        Path(folder, "long.txt").write_text("\n".join(["Open /5", *(f"Type {n} into Name" for n in range(count))]))
        run = cost(["run", "long.txt", "--save", f"long{count}", "--base-url", url], folder)
        print(f"{count:>4} steps run and saved in {run}; {count * 10} scenarios checked in", end=" ")
        print(cost(["check", "many.vero"], folder))


def cost(arguments, folder):
    """The time of one command, and the most memory that its own process held."""
    started, most = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "verotui", *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"verotui {arguments[0]} failed.")
    return f"{time.perf_counter() - started:.1f} s and {most / 1e6:.0f} MB"


def main():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(workspace=Path(folder, ".verotui"), timeout=60)
        ours, theirs = (
            seconds(command, folder, 15) for command in (["-m", "verotui", "--help"], ["-c", "import click"])
        )
        print(f"--help {ours * 1000:.0f} ms, importing click {theirs * 1000:.0f} ms, {ours / theirs:.2f}x")
        asyncio.run(measure_steps(settings, url))
        measure_replay(folder, url)
        measure_growth(folder, url)


if __name__ == "__main__":
    main()
