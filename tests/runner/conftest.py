import shutil
from pathlib import Path

import pytest

from verotui.demo.server import Shop

WORKSHOP = Path(__file__).parent / "workshop"
# Its scenarios need the fixture below, so the plugin must not collect them here.
collect_ignore = [WORKSHOP.name]


@pytest.fixture
def workshop(write, serve, monkeypatch):
    """A hand-written project in the working folder, with its site as the base URL."""
    shutil.copytree(WORKSHOP, ".", dirs_exist_ok=True)
    url = serve({"/": (WORKSHOP / "site" / "index.html").read_text(), "/yard": "<title>Yard</title>"})
    monkeypatch.setenv("VEROTUI_BASE_URL", url)
    monkeypatch.setenv("MAKER", "Ada")


@pytest.fixture
def shop(monkeypatch):
    with Shop() as shop:
        monkeypatch.setenv("VEROTUI_BASE_URL", shop.url)
        yield shop
