"""Lets pytest collect `.vero` files, so that its own selection, reports and pytest-xdist apply to them.

Every pytest run on the machine loads this module, so it imports nothing more until it meets such a file.
"""

from pathlib import Path

import pytest

SETTINGS = ("base_url", "timeout", "workspace", "connect", "browser", "env", "login", "storage_state")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("verotui", "Vero scenarios")
    for name in (*SETTINGS, "data"):
        flag = name.replace("_", "-")
        group.addoption(f"--vero-{flag}", help=f"As --{flag} of `verotui run`.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if file_path.suffix.lower() != ".vero":
        return None
    from verotui.runner.pytest_items import VeroFile

    return VeroFile.from_parent(parent, path=file_path)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    focused = {item for item in items if "only" in getattr(item, "vero_marks", ())}
    left_out = {item for item in items if hasattr(item, "vero_marks")} - focused
    if focused and left_out:
        config.issue_config_time_warning(pytest.PytestWarning(f"@only leaves out {len(left_out)} scenarios"), 1)
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
