"""The embedding model that runs on this machine. It is loaded in the background, and never holds up a plain step."""

import logging
import os
import threading
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

if TYPE_CHECKING:
    import numpy as np
    from fastembed import TextEmbedding
    from numpy.typing import NDArray

MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
CARRIED = "carried"
"""In the cache, a model that came as a folder."""
DIMENSIONS = 384
MOST_CACHED = 20_000
# The model is published for texts of this many word pieces. Its tokenizer would let 512 through.
MOST_TOKENS = 256


class LocalModel:
    most_tokens: int | None = MOST_TOKENS
    """None if it is not known."""

    def __init__(self, folder: Path | None = None) -> None:
        self.problem: str | None = None
        """Why the model could not be had."""
        self.name = f"{MODEL}:{folder.name}" if folder else MODEL
        """Stored vectors are tagged with it."""
        self._folder = folder
        self._model: TextEmbedding | None = None
        self._vectors: dict[str, NDArray[np.float32]] = {}
        self._loaded = threading.Event()
        self._loader = threading.Thread(target=self._load, name="embedding model", daemon=True)

    @property
    def is_downloaded(self) -> bool:
        return any((self._folder or cache_folder()).rglob(Path(MODEL_FILE).name))

    def start(self) -> None:
        if self._loader.ident is None:
            self._loader.start()

    def wait(self, seconds: float) -> bool:
        """Whether the model is ready within that time."""
        self.start()
        return self._loaded.wait(seconds) and self._model is not None

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """One row of length 1 for each text. Only for a model that is ready."""
        import numpy as np

        assert self._model
        if len(self._vectors) > MOST_CACHED:
            self._vectors.clear()
        missing = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        for text, vector in zip(missing, self._model.embed(missing, batch_size=32), strict=True):
            self._vectors[text] = vector.astype(np.float32)
        return np.array([self._vectors[text] for text in texts], dtype=np.float32).reshape(len(texts), DIMENSIONS)

    def count_tokens(self, text: str) -> int:
        """A generous estimate, until the model is loaded."""
        return self._model.token_count(text) if self._model else estimate_tokens(text)

    def similarity(self, text: str, others: Sequence[str]) -> list[float]:
        vectors = self.embed([text.lower(), *(other.lower() for other in others)])
        return [float(score) for score in vectors[1:] @ vectors[0]]

    def _load(self) -> None:
        try:
            self._model = _open(self._folder)
        except Exception as error:  # fastembed lets through whatever the network, the disk or ONNX raises.
            logging.getLogger(__name__).debug("The embedding model did not load", exc_info=True)
            self.problem = str(error).splitlines()[0] if str(error) else type(error).__name__
        finally:
            self._loaded.set()


def estimate_tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // 3 + 2


@cache
def shared_model(folder: Path | None = None) -> LocalModel:
    """One for the process, however many sessions it runs."""
    from verotui.embeddings.service import URL_VARIABLE, ServiceModel

    return ServiceModel(url) if (url := os.environ.get(URL_VARIABLE)) else LocalModel(folder)


def cache_folder() -> Path:
    return user_cache_path("verotui") / "models"


def _open(folder: Path | None) -> "TextEmbedding":
    # A download reports its progress and its retries on stderr, which the console owns.
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "critical")
    warnings.filterwarnings("ignore", module="huggingface_hub")
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType
    from loguru import logger

    logger.disable("fastembed")
    if all(model["model"] != MODEL for model in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(
            MODEL,
            PoolingType.MEAN,
            normalization=True,
            sources=ModelSource(hf=MODEL),
            dim=DIMENSIONS,
            model_file=MODEL_FILE,
        )
    if folder is None and (cache_folder() / CARRIED).is_dir():
        folder = cache_folder() / CARRIED
    if folder:
        return TextEmbedding(MODEL, cache_dir=str(cache_folder()), threads=1, specific_model_path=str(folder))
    return TextEmbedding(MODEL, cache_dir=str(cache_folder()), threads=1)
