from dataclasses import replace

import pytest

from verotui.demo.samples import sample_files
from verotui.demo.server import Shop
from verotui.project.stepfiles import read_step_file
from verotui.session.session import Session


def test_the_samples_are_found():
    assert len(sample_files()) >= 4


@pytest.mark.parametrize("path", sample_files(), ids=lambda path: path.name)
async def test_each_sample_passes_against_the_shop(path, settings, launcher):
    (scenario,) = read_step_file(path)
    with Shop() as shop:
        async with Session(replace(settings, base_url=shop.url, embeddings=False), launcher=launcher) as session:
            for step in scenario.steps:
                assert (await session.run_step(step.text)).error is None, step.text
