"""An OpenAI-compatible embedding service, such as Ollama, in place of the local model.

It is set in the environment only: a cloned project must not decide where page text and keys are sent.
"""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from verotui.embeddings.local import MOST_CACHED, LocalModel
from verotui.model.addresses import is_local

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

URL_VARIABLE, MODEL_VARIABLE, KEY_VARIABLE = (f"VEROTUI_EMBEDDING_{part}" for part in ("URL", "MODEL", "KEY"))
SECONDS = 3.0
# The first request may have to wait while the service loads its model.
FIRST_SECONDS = 60.0


class ServiceModel(LocalModel):
    """Once a request has failed it asks no more, and its vectors are zero, which is like nothing."""

    most_tokens = None

    def __init__(self, url: str, model: str = "", key_variable: str = KEY_VARIABLE, seconds: float = SECONDS) -> None:
        """`key_variable` must hold a key that was set for this address, or be empty."""
        super().__init__()
        self._url, self._model_name = url.rstrip("/"), os.environ.get(MODEL_VARIABLE) or model
        self._key_variable, self._seconds = key_variable, seconds
        self.name = f"service:{self._model_name}"
        self._dimensions = 0
        self._url_variable = URL_VARIABLE if url == os.environ.get(URL_VARIABLE) else "its address"

    @property
    def is_downloaded(self) -> bool:
        return True

    def wait(self, seconds: float) -> bool:
        self.start()
        return self._loaded.wait(seconds) and self.problem is None

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        import numpy as np

        if len(self._vectors) > MOST_CACHED:
            self._vectors.clear()
        missing = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        if missing and self.problem is None:
            self._fetch(missing, self._seconds)
        nothing = np.zeros(self._dimensions, dtype=np.float32)
        return np.array([self._vectors.get(text, nothing) for text in texts]).reshape(len(texts), self._dimensions)

    def _load(self) -> None:
        try:
            if self._model_name:
                self._fetch(["button"], FIRST_SECONDS)
            else:
                self.problem = f"set {MODEL_VARIABLE} beside {URL_VARIABLE}"
        finally:
            self._loaded.set()

    def _fetch(self, texts: list[str], seconds: float) -> None:
        import httpx
        import numpy as np

        key = os.environ.get(self._key_variable, "").strip()
        try:
            response = httpx.post(
                f"{self._url}/embeddings",
                json={"model": self._model_name, "input": texts},
                headers={"authorization": f"Bearer {key}"} if key else {},
                timeout=seconds,
                trust_env=not is_local(self._url),
            )
            if not response.is_success:
                self.problem = f"the service answered HTTP {response.status_code}; check its model and key"
                return
            rows = sorted(response.json()["data"], key=lambda row: row.get("index", 0))
            vectors = np.array([row["embedding"] for row in rows], dtype=np.float32)
            vectors = vectors.reshape(len(texts), self._dimensions or -1)
        except (httpx.HTTPError, httpx.InvalidURL):
            self.problem = f"the service does not answer; check {self._url_variable}"
        except (ValueError, KeyError, TypeError, AttributeError):
            self.problem = "the service's answer is not in OpenAI's format; its address usually ends in /v1"
        else:
            self._dimensions = vectors.shape[1]
            lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-9))
            self._vectors.update(zip(texts, vectors / lengths, strict=True))
