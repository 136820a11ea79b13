"""Finds the sample step files and the shop's requirements, in an installed wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
REQUIREMENTS = Path(__file__).with_name("requirements")


def sample_files() -> list[Path]:
    """In the order in which a newcomer should try them."""
    shipped = _PACKAGE / "sample_steps"
    folder = shipped if shipped.is_dir() else _PACKAGE.parent.parent / "sample_steps"
    return sorted(folder.glob("*.txt"))
