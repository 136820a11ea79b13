"""The fitted models that ship in the package. `python -m training fit` writes them."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from tokenizers import BertWordPieceTokenizer


def folder() -> Path:
    """The variable lets `training` try models before they replace those in the package."""
    return Path(os.environ.get("VEROTUI_WEIGHTS") or Path(__file__).parent.parent / "weights")


@cache
def network(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread adds in one order, so that the same step always gets the same numbers.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(folder() / f"{name}.onnx", options, providers=["CPUExecutionProvider"])


@cache
def word_pieces() -> Any:
    return BertWordPieceTokenizer(str(folder() / "vocabulary.txt"), lowercase=True)
