"""The public encoder that ours starts from, and the word vectors that are drawn from it."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from verotui.language.pieces import FIRST_PIECE, LAST_PIECE
from verotui.language.vectors import WIDTH

NAME = "sentence-transformers/all-MiniLM-L6-v2"


def load_encoder() -> torch.nn.Module:
    # On a processor and short texts, plain attention takes half the time.
    options = {"add_pooling_layer": False, "attention_probs_dropout_prob": 0.0, "attn_implementation": "eager"}
    return AutoModel.from_pretrained(NAME, **options)


def write_vectors(folder: Path, words: Iterable[str]) -> None:
    """Each piece of the vocabulary is encoded alone, and the result is cut down to its main components.

    So is each of `words` that is no piece, as "delete" means nothing like the sum of "del" and "ete".
    """
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    vocabulary = tokenizer.get_vocab()
    pieces = sorted(vocabulary, key=vocabulary.get)
    (folder / "vocabulary.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    encoder = load_encoder().eval()
    ids = torch.tensor([[FIRST_PIECE, number, LAST_PIECE] for number in range(len(pieces))])
    further = sorted(set(words) - set(pieces))
    (folder / "words.txt").write_text("\n".join(further) + "\n", encoding="utf-8")
    padded = tokenizer(further, padding=True, return_tensors="pt")
    with torch.no_grad():
        wholes = (encoder(**padded).last_hidden_state * padded.attention_mask[..., None]).sum(dim=1)
        encoded = torch.cat([*(encoder(batch).last_hidden_state.sum(dim=1) for batch in ids.split(512)), wholes])
    encoded = torch.nn.functional.normalize(encoded, dim=1)
    # The vocabulary is in order of frequency, and rare names would otherwise choose the components.
    common = encoded[2000:12000]
    _, _, components = torch.linalg.svd(common - common.mean(dim=0), full_matrices=False)
    short = torch.nn.functional.normalize((encoded - common.mean(dim=0)) @ components[:WIDTH].T, dim=1)
    # An ending, such as the "s" of a plural, counts for less than the word that it ends.
    short *= torch.tensor([0.3 if one.startswith("##") and len(one) < 6 else 1.0 for one in (*pieces, *further)])[
        :, None
    ]
    np.save(folder / "vectors.npy", (short * 300).round().clamp(-127, 127).numpy().astype(np.int8))
