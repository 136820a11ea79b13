"""How often a question finds its criterion, and what 10,000 criteria cost to index and search.

The questions are in other words than the criteria. Run: python benchmarks/requirements.py [quality] [scale]
"""

import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from verotui.cli.requirements import progress_bar
from verotui.knowledge.library import Library
from verotui.settings import Settings

DATA = Path(__file__).with_name("requirements")
CRITERIA, PER_FILE = 10_000, 100
LEAST_FOUND, MOST_MS = 0.9, 100


def questions(name="questions"):
    lines = (DATA / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def quality(settings, name):
    """The share found in the top three."""
    with Library(settings, print) as library:
        library.add([DATA / "shop.md"])
        library.refresh()
        answerable = [(question, label) for question, label in questions(name) if label != "-"]
        first, missed = 0, []
        for question, label in answerable:
            assert (DATA / "shop.md").read_text("utf-8").count(label) == 1, label
            texts = [hit.entry.text for hit in library.find(question, 3, 0)]
            first += any(label in text for text in texts[:1])
            missed += [question] * (not any(label in text for text in texts))
        unrelated = [library.find(question, 3, 0) for question, label in questions(name) if label == "-"]
        silent, sure = unrelated.count([]), sum(any(hit.is_close for hit in hits) for hits in unrelated)
        found = len(answerable) - len(missed)
        print(
            f"{name}. {'Keywords and vectors' if settings.embeddings else 'Keywords alone'}, over "
            f"{library.counts()['criteria']} criteria: of {len(answerable)} questions, {found} in the top three and "
            f"{first} first. Of {len(unrelated)} with no answer, {silent} get nothing and {sure} a close match."
        )
        for question in missed if settings.embeddings else ():
            print(f"  missed: {question}")
    return found / len(answerable)


def scale(settings, folder):
    """The slowest search, in milliseconds."""
    chance = random.Random(7)
    lines = [line[2:-1] for line in (DATA / "shop.md").read_text("utf-8").splitlines() if line.startswith("- ")]
    folder.mkdir()
    for number in range(CRITERIA // PER_FILE):
        criteria = (f"- {chance.choice(lines)}, under rule {number}.{at}." for at in range(PER_FILE))
        (folder / f"{number}.md").write_text(f"# Market {number}\n\n" + "\n".join(criteria), "utf-8")

    def timed(label, work):
        started = time.perf_counter()
        work()
        print(f"{label}: {time.perf_counter() - started:.2f} s")

    with Library(settings, print) as library:
        library.add([folder])
        with progress_bar() as progress:
            timed(f"\nIndexing {CRITERIA:,} criteria", lambda: library.refresh(progress))
        assert library.counts()["criteria"] == CRITERIA
        with (folder / "0.md").open("a") as file:
            file.write("\n- One more criterion is added.\n")
        timed("After one is added", library.refresh)
        timed("Coverage", library.coverage)
        timed("The first search, which loads the vectors", lambda: library.find("checkout", 5, 5))
        times = []
        for question, _ in questions():
            started = time.perf_counter()
            library.find(question, 5, 5)
            times.append((time.perf_counter() - started) * 1000)
    print(f"A search, with embedding its question: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    return max(times)


def main(parts):
    with tempfile.TemporaryDirectory() as name:
        folder, is_good = Path(name), True
        settings = Settings(workspace=folder / "quality", scenarios=folder / "scenarios")
        for labelled in ("questions", "held_out") if "quality" in parts else ():
            # The held-out questions have no target, or thresholds would come to be set by them.
            is_good &= quality(settings, labelled) >= LEAST_FOUND or labelled == "held_out"
            quality(replace(settings, workspace=folder / "keywords", embeddings=False), labelled)
        if "scale" in parts:
            is_good &= scale(replace(settings, workspace=folder / "scale"), folder / "many") < MOST_MS
    return is_good


sys.exit(not main(sys.argv[1:] or ("quality", "scale")))
