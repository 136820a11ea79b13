"""Carries the embedding model to a host with no internet, as a plain folder."""

import shutil
from pathlib import Path

from verotui.embeddings.local import CARRIED, MODEL_FILE, cache_folder

FILES = (MODEL_FILE, "config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")


def missing_from(folder: Path) -> list[str]:
    return [name for name in FILES if not (folder / name).is_file()]


def fill(folder: Path) -> None:
    """From this host's cache, which must have the model."""
    _copy(next(cache_folder().rglob(Path(MODEL_FILE).name)).parent.parent, folder)


def adopt(folder: Path) -> None:
    """Into this host's cache, so that nothing needs to name the folder again."""
    draft, home = cache_folder().with_name("model.tmp"), cache_folder() / CARRIED
    _copy(folder, draft)
    shutil.rmtree(home, ignore_errors=True)
    home.parent.mkdir(exist_ok=True)
    draft.rename(home)


def _copy(source: Path, target: Path) -> None:
    for name in FILES:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)
