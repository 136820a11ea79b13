"""Times `verotui run` on many scenarios with one worker and with two, and watches its memory.

python benchmarks/suite.py [SCENARIOS]      Linux only, as memory is read from /proc.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ANSWER_SECONDS = 0.1
SAMPLE_EVERY = 5
PAGE = """PAGE Desk {
    FIELD query = ROLE "textbox" NAME "Search"
    FIELD go = ROLE "button" NAME "Go"
    FIELD found = ROLE "heading"
    FIELD details = ROLE "link" NAME "Details"
}"""
SCENARIO = """SCENARIO Search{number} {{
    OPEN "/"
    FILL Desk.query WITH "item{number}"
    CLICK Desk.go
    VERIFY Desk.found HAS TEXT "/found?q=item{number}"
    CLICK Desk.details
    VERIFY Desk.found HAS TEXT "/details"
}}"""


class SlowSite(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(ANSWER_SECONDS)
        body = f"""<link rel="icon" href="data:,"><h1>{self.path}</h1><a href="/details">Details</a>
<form action="/found"><label>Search <input name="q"></label><button>Go</button></form>""".encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: object) -> None:
        pass


def megabytes(pid: int, *, children: bool) -> float:
    """Proportional set size, which counts a page that processes share only once."""
    total = 0.0
    with suppress(OSError, IndexError):  # Renderers come and go.
        total += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
        for listing in Path(f"/proc/{pid}/task").glob("*/children") if children else ():
            total += sum(megabytes(int(child), children=True) for child in listing.read_text().split())
    return total


def measure(folder: str, url: str, workers: int) -> float:
    command = [sys.executable, "-m", "verotui", "run", "--json", "--base-url", url, "--workers", str(workers)]
    started, passed, samples = time.perf_counter(), 0, []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as run:
        for event in map(json.loads, run.stdout or ()):
            if event["type"] == "scenario_complete" and event["data"]["status"] == "passed":
                passed += 1
                if passed % SAMPLE_EVERY == 1:
                    samples.append([megabytes(run.pid, children=children) for children in (False, True)])
    seconds = time.perf_counter() - started
    if run.returncode:
        sys.exit(f"The run ended with status {run.returncode}.")
    print(f"{workers} worker(s): {passed} passed in {seconds:.1f} s")
    quarter = max(1, len(samples) // 4)
    for column, name in enumerate(("verotui", "with the driver and the browser")):
        medians = [statistics.median(one[column] for one in samples[n * quarter :][:quarter]) for n in range(4)]
        print(f"  MB by quarter, {name}: {', '.join(f'{median:.0f}' for median in medians)}")
    return seconds


def main(count: int) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), SlowSite)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scenarios").mkdir()
        scenarios = "\n".join(SCENARIO.format(number=number) for number in range(count))
        Path(folder, "scenarios", "Desk.vero").write_text(f"{PAGE}\nFEATURE Searching {{\n{scenarios}\n}}\n")
        one, two = (measure(folder, f"http://127.0.0.1:{server.server_port}", workers) for workers in (1, 2))
    print(f"Two workers are {one / two:.2f} times as fast as one.")


if __name__ == "__main__":
    main(max(20, int(sys.argv[1])) if len(sys.argv) > 1 else 200)
