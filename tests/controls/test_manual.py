"""Every block of examples in the reference runs, in order, on the showroom page."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "steps.md").read_text(encoding="utf-8")
BLOCKS = [block.splitlines() for block in re.findall(r"```steps\n(.*?)\n```", MANUAL, re.DOTALL)]


@pytest.mark.parametrize("lines", BLOCKS, ids=[lines[0][:40] for lines in BLOCKS])
async def test_the_examples_pass(tester, write, lines):
    write("photo.png", b"picture")
    tester.session.variables.row = {"EMAIL": "ada@example.test", "CUSTOMER": "Bob Ames", "PASSWORD": "open sesame"}
    await tester.open("showroom.html")
    await tester.do(*lines)
    assert [result.success for result in tester.results[1:]] == [True] * len(lines)
