"""Fuzzes one reader for crashes and hangs. A refusal with a message is a right answer.

pip install atheris
python benchmarks/fuzz.py english|vero|files [SECONDS]
"""

import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["verotui"]):
    from verotui.env_files import read_env_file
    from verotui.knowledge.reading import read_requirements
    from verotui.language.grammar.reader import read
    from verotui.language.masking import mask
    from verotui.llm.prompts import load_prompt
    from verotui.model.errors import StepFailure, VerotuiError
    from verotui.project.data import read_rows
    from verotui.project.stepfiles import read_step_file
    from verotui.vero.parser import parse
    from verotui.vero.program import Program
    from verotui.vero.validator import validate

ROOT = Path(__file__).parents[1]
HANG_SECONDS = 20
READERS = {
    "steps.txt": read_step_file,
    "steps.md": read_step_file,
    "steps.feature": read_step_file,
    "rows.csv": read_rows,
    "rows.json": read_rows,
    "secrets.env": read_env_file,
    "requirements.md": lambda path: read_requirements(path, path.parent),
    "generate.yaml": lambda path: load_prompt("generate", path.parent),
    "ask.txt": lambda path: load_prompt("ask", path.parent),
}
FILES = [
    "Click Save\n# note\n",
    "# Title\n1. Click **Save**\n- [ ] Go back\n",
    "@tag\nFeature: F\nBackground:\nGiven a\nScenario Outline: S\nWhen <x>\nExamples:\n|x|\n|1|\n",
    'testCaseId;NAME\n1;"a;b"\n',
    '[{"NAME": "a", "N": 1}]',
    "NAME='a b'\nexport N=1\n",
    "## Cart\n- A mug is added\n  - Given a\n  - When b\n  - Then c\n\n| ID | Criterion |\n|-|-|\n| AC-1 | x |\n",
    "version: 1\nuser: |\n  Do {{criterion}}\n",
]


def english(data: bytes, _: Path) -> None:
    line = data.decode(errors="replace")
    mask(line)
    with suppress(StepFailure):
        read(line)


def vero(data: bytes, _: Path) -> None:
    validate(Program([parse(data.decode(errors="replace"))]))


def files(data: bytes, folder: Path) -> None:
    for name, reader in READERS.items():
        (path := folder / name).write_bytes(data)
        with suppress(VerotuiError):
            reader(path)


def seeds(target: str) -> list[str]:
    manual = "\n".join(path.read_text(encoding="utf-8") for path in sorted((ROOT / "docs").glob("*.md")))
    blocks = re.findall(r"```(\w*)\n(.*?)\n```", manual, re.DOTALL)
    steps = [line for language, block in blocks if language == "steps" for line in block.splitlines()]
    scenarios = [block for _, block in blocks if re.search(r"\b(FEATURE|PAGE)\b", block)]
    return {"english": steps, "vero": scenarios, "files": FILES}[target]


def main(target: str, seconds: str = "600") -> None:
    fuzz = {"english": english, "vero": vero, "files": files}[target]
    with tempfile.TemporaryDirectory() as name:
        (corpus := Path(name, "corpus")).mkdir()
        for number, seed in enumerate(seeds(target)):
            (corpus / str(number)).write_text(seed, encoding="utf-8")
        limits = [f"-max_total_time={seconds}", f"-timeout={HANG_SECONDS}", "-max_len=2000"]
        atheris.Setup([sys.argv[0], str(corpus), *limits], lambda data: fuzz(data, Path(name)))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
