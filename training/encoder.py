"""Fits the encoder to its two jobs at once: tagging a line, and comparing two texts."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from training.comparisons import Group, drawn_from
from training.tagging import IGNORED, tagged
from training.variation import Line, Variation
from training.vectors import load_encoder
from verotui.language.pieces import KINDS, Pieces, pieces_to_compare
from verotui.model.clauses import ALL_ACTS

PIECES_IN_A_BATCH = 900
HIDDEN = 96
# Words that are further apart than this are all equally far.
REACH = 12
GIVEN = len(Pieces._fields)

Example = tuple[np.ndarray, ...]


class _Dropout(nn.Module):
    """The same for all the words of a line, as drawing for each would take a seventh of the time."""

    def forward(self, states: Tensor) -> Tensor:
        return states * functional.dropout(torch.ones_like(states[:, :1]), 0.07) if self.training else states


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = load_encoder()
        embeddings, width = self.body.embeddings, self.body.config.hidden_size
        # Most words never occur in the steps, and must keep their places among those that do.
        embeddings.word_embeddings.requires_grad_(False)
        for layer in self.body.encoder.layer:
            layer.output.dropout = layer.attention.output.dropout = _Dropout()
        self.kinds = nn.Embedding(KINDS, width)
        nn.init.normal_(self.kinds.weight, std=0.004)
        self.acts, self.negation = nn.Linear(width, len(ALL_ACTS) + 1), nn.Linear(width, 1)
        self.own, self.other = nn.Linear(width, 2 * HIDDEN), nn.Linear(width, 2 * HIDDEN + 5)
        self.distance = nn.Embedding(2 * REACH + 1, HIDDEN)
        nn.init.normal_(self.distance.weight, std=0.1)
        self.parts = nn.Linear(HIDDEN, 5)
        self.fit = nn.Sequential(nn.Linear(width, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, 1))

    def words(self, ids: Tensor, kinds: Tensor, starts: Tensor, mask: Tensor | None) -> Tensor:
        pieces = self.body.embeddings.word_embeddings(ids) + self.kinds(kinds)
        given = {"token_type_ids": torch.zeros_like(ids), "attention_mask": mask}
        states = self.body(inputs_embeds=pieces, **given).last_hidden_state
        return states.gather(1, starts[:, :, None].expand(-1, -1, states.shape[2]))

    def tags(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        own, other = self.own(words)[:, :, None], self.other(words)[:, None]
        places = torch.ones_like(words[0, :, 0], dtype=torch.int64).cumsum(0)
        apart = self.distance((places[None] - places[:, None]).clamp(-REACH, REACH) + REACH).to(own.dtype)
        product = own[..., HIDDEN:] * other[..., HIDDEN : 2 * HIDDEN]
        pairs = functional.relu(own[..., :HIDDEN] + other[..., :HIDDEN] + product + apart)
        return self.acts(words), self.negation(words)[..., 0], self.parts(pairs) + other[..., 2 * HIDDEN :]

    def forward(self, ids: Tensor, kinds: Tensor, starts: Tensor) -> tuple[Tensor, ...]:
        words = self.words(ids, kinds, starts, None)
        acts, negations, parts = self.tags(words)
        return acts.softmax(-1), negations.sigmoid(), parts.softmax(-1), self.fit(words)[..., 0]


def _compared(first: str, second: str, is_same: bool) -> Example:
    return (*map(np.array, pieces_to_compare(first, second)), np.array([int(is_same)]))


def _batches(examples: Sequence[Example], rng: random.Random) -> Iterator[list[Tensor]]:
    """Those of like length go together, as padding costs as much time as words."""
    ordered, start = sorted(examples, key=lambda one: len(one[0]) + 3 * rng.random()), 0
    while start < len(ordered):
        some = ordered[start : start + PIECES_IN_A_BATCH // min(len(ordered[start][0]), 50)]
        yield [_padded(column, 0 if at < GIVEN else IGNORED) for at, column in enumerate(zip(*some, strict=True))]
        start += len(some)


def _padded(arrays: Sequence[np.ndarray], filling: int) -> Tensor:
    longest = max(map(len, arrays))
    return torch.tensor(np.stack([np.pad(one, (0, longest - len(one)), constant_values=filling) for one in arrays]))


def _tagging_loss(model: Encoder, words: Tensor, acts: Tensor, negations: Tensor, parts: Tensor) -> Tensor:
    act, negation, part = (one.float() for one in model.tags(words))
    is_said = negations >= 0
    return (
        functional.cross_entropy(act.flatten(0, 1), acts.flatten())
        + 1.5 * functional.cross_entropy(part.flatten(0, 2), parts.flatten())
        + functional.binary_cross_entropy_with_logits(negation[is_said], negations[is_said].float())
    )


def _comparing_loss(model: Encoder, words: Tensor, is_same: Tensor) -> Tensor:
    return functional.cross_entropy(model.fit(words)[..., 0].float(), is_same[:, 0])


def fit_encoder(lines: Sequence[Line], groups: Sequence[Group], folder: Path, epochs: int) -> None:
    rng = random.Random(torch.manual_seed(1).initial_seed())
    model, variation = Encoder().train(), Variation(lines, rng)
    heads = [one for name, one in model.named_parameters() if not name.startswith("body")]
    body = [one for one in model.body.parameters() if one.requires_grad]
    rates = (1.6e-4, 1.5e-3)
    optimiser = torch.optim.AdamW([{"params": body}, {"params": heads}], fused=True)
    # Without these instructions, 16-bit numbers are slower than 32-bit ones.
    is_quick = torch.cpu.get_capabilities().get("avx512_bf16", False)
    for epoch in range(epochs):
        started, losses = time.monotonic(), {_tagging_loss: [], _comparing_loss: []}
        compared = [_compared(*one) for group in groups for one in drawn_from(group, groups, rng)]
        batches = [
            *((_tagging_loss, one) for one in _batches([tagged(variation.of(one)) for one in lines], rng)),
            *((_comparing_loss, one) for one in _batches(compared, rng)),
        ]
        for at, (loss_of, (ids, kinds, starts, *answers)) in enumerate(rng.sample(batches, len(batches))):
            done = (epoch + (at + 1) / len(batches)) / epochs
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / 0.04, 1 - done)
            with torch.autocast("cpu", torch.bfloat16, enabled=is_quick):
                loss = loss_of(model, model.words(ids, kinds, starts, ids > 0), *answers)
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            losses[loss_of].append(loss.item())
        told = " and ".join(f"{np.mean(one):.3f}" for one in losses.values())
        print(f"encoder: epoch {epoch + 1}, losses {told}, {time.monotonic() - started:.0f} s", flush=True)
    _export(model.eval(), lines[0], folder)


def _export(model: Encoder, line: Line, folder: Path) -> None:
    whole = folder / "encoder-float.onnx"
    axes = {"ids": {1: "pieces"}, "kinds": {1: "pieces"}, "starts": {1: "words"}}
    given = tuple(torch.tensor(one)[None] for one in tagged(line)[:GIVEN])
    torch.onnx.export(model, given, whole, input_names=list(axes), dynamic_axes=axes, dynamo=False)
    # With seven bits, processors that lack the newer instructions add without overflow, and so get the same answers.
    quantize_dynamic(whole, folder / "encoder.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    whole.unlink()
