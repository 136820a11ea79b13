"""A project in the temporary folder, with the demo shop as its application."""

import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from verotui.authoring.generation import Generator
from verotui.demo.server import Shop
from verotui.knowledge.library import Library


@pytest.fixture(autouse=True)
def _own_variables(monkeypatch, write):
    for name in list(os.environ):
        if name.startswith(("RAG_", "OLLAMA_", "OPENAI_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def shop():
    with Shop() as shop:
        yield shop


@pytest.fixture
def notices():
    return []


@pytest.fixture
def open_library(settings, shop, notices):
    with ExitStack() as stack:

        def start(**changes):
            own = {"base_url": shop.url, "requirements": Path("reqs"), "embeddings": False} | changes
            return stack.enter_context(Library(replace(settings, **own), notices.append))

        yield start


@pytest.fixture
def generate(open_library, launcher):
    async def run(**changes):
        async with Generator(open_library(**changes), launcher) as generator:
            return [outcome async for outcome in generator.generate(lambda _: True)]

    return run
