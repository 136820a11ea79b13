"""Fits the tagger, whose answers `verotui.language.tagger` reads."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from training.encoder import load_encoder
from training.variation import Line, Variation
from verotui.language import tagger
from verotui.language.pieces import pieces_of, words_in
from verotui.model.clauses import ALL_ACTS, NO_STEPS

BATCH = 32
HIDDEN = 96
# Words that are further apart than this are all equally far.
REACH = 12
OF_NO_CLAUSE, IGNORED = len(ALL_ACTS), -100


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = load_encoder()
        # Most words never occur in the steps, and must keep their places among those that do.
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        with torch.no_grad():
            kinds = self.encoder.embeddings.token_type_embeddings.weight
            kinds[1] = kinds[0]
        width = self.encoder.config.hidden_size
        self.acts, self.negation = nn.Linear(width, len(ALL_ACTS) + 1), nn.Linear(width, 1)
        self.own, self.other = nn.Linear(width, 2 * HIDDEN), nn.Linear(width, 2 * HIDDEN + 5)
        self.distance = nn.Embedding(2 * REACH + 1, HIDDEN)
        nn.init.normal_(self.distance.weight, std=0.1)
        self.parts = nn.Linear(HIDDEN, 5)

    def logits(self, ids: Tensor, capitals: Tensor, starts: Tensor, mask: Tensor | None) -> tuple[Tensor, ...]:
        states = self.encoder(input_ids=ids, token_type_ids=capitals, attention_mask=mask).last_hidden_state
        words = states.gather(1, starts[:, :, None].expand(-1, -1, states.shape[2]))
        own, other = self.own(words)[:, :, None], self.other(words)[:, None]
        places = torch.ones_like(starts[0]).cumsum(0)
        apart = self.distance((places[None] - places[:, None]).clamp(-REACH, REACH) + REACH)
        product = own[..., HIDDEN:] * other[..., HIDDEN : 2 * HIDDEN]
        pairs = functional.relu(own[..., :HIDDEN] + other[..., :HIDDEN] + product + apart)
        return self.acts(words), self.negation(words)[..., 0], self.parts(pairs) + other[..., 2 * HIDDEN :]

    def forward(self, ids: Tensor, capitals: Tensor, starts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        acts, negations, parts = self.logits(ids, capitals, starts, None)
        return acts.softmax(-1), negations.sigmoid(), parts.softmax(-1)


def _example(line: Line) -> tuple[np.ndarray, ...]:
    text = line[0].line
    words = words_in(text)[: tagger.MOST_WORDS]
    starts = np.array([start for start, _ in words])
    roles = np.zeros((len(line), len(words)), dtype=np.int64)
    for row, clause in zip(roles, line, strict=True):
        parts = [(tagger.CUE, clause.cue), (tagger.TARGET, clause.target), (tagger.VALUE, clause.value)]
        for role, span in (*parts, *((tagger.SCOPE, one) for one in clause.scopes)):
            if span:
                row[(span[0] <= starts) & (starts < span[1])] = role
    unclaimed = ~roles.any(axis=0)
    for row, clause in zip(roles, line, strict=True):
        if clause.act in NO_STEPS or not clause.spans:
            row[unclaimed], unclaimed = tagger.CUE, np.zeros_like(unclaimed)
    acts, negations = np.full(len(words), OF_NO_CLAUSE), np.full(len(words), IGNORED)
    parts = np.full((len(words), len(words)), IGNORED)
    for row, clause in zip(roles, line, strict=True):
        owned = (row > 0) & ((roles > 0).sum(axis=0) == 1)
        acts[owned], negations[owned], parts[owned] = ALL_ACTS.index(clause.act), clause.negated, row
    return (*map(np.array, pieces_of(text, words)), acts, negations, parts)


def _batches(lines: Sequence[Line], rng: random.Random) -> Iterator[list[Tensor]]:
    """Lines of like length go together, as padding costs as much time as words."""
    examples = sorted(map(_example, lines), key=lambda one: len(one[0]) + 3 * rng.random())
    for start in rng.sample(range(0, len(examples), BATCH), -(-len(examples) // BATCH)):
        columns = zip(*examples[start : start + BATCH], strict=True)
        yield [_padded(column, 0 if place < 3 else IGNORED) for place, column in enumerate(columns)]


def _padded(arrays: Sequence[np.ndarray], filling: int) -> Tensor:
    longest = max(map(len, arrays))
    return torch.tensor(np.stack([np.pad(one, (0, longest - len(one)), constant_values=filling) for one in arrays]))


def fit_tagger(lines: Sequence[Line], folder: Path, epochs: int) -> None:
    rng = random.Random(torch.manual_seed(1).initial_seed())
    model, variation = Tagger().train(), Variation(lines, rng)
    heads = [one for name, one in model.named_parameters() if not name.startswith("encoder")]
    body = [one for one in model.encoder.parameters() if one.requires_grad]
    optimiser = torch.optim.AdamW([{"params": body, "lr": 2e-4}, {"params": heads, "lr": 2e-3}], fused=True)
    total = epochs * -(-len(lines) // BATCH)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / (0.06 * total), 1 - at / total))
    for epoch in range(epochs):
        started, losses = time.monotonic(), []
        for ids, capitals, starts, acts, negations, parts in _batches([variation.of(one) for one in lines], rng):
            act, negation, part = model.logits(ids, capitals, starts, ids > 0)
            loss = functional.cross_entropy(act.flatten(0, 1), acts.flatten())
            loss += 1.5 * functional.cross_entropy(part.flatten(0, 2), parts.flatten())
            loss += functional.binary_cross_entropy_with_logits(
                negation[negations >= 0], negations[negations >= 0].float()
            )
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            losses.append(loss.item())
        print(f"tagger: epoch {epoch + 1}, loss {np.mean(losses):.3f}, {time.monotonic() - started:.0f} s", flush=True)
    _export(model.eval(), lines[0], folder)


def _export(model: Tagger, line: Line, folder: Path) -> None:
    names, whole = ["ids", "capitals", "starts"], folder / "tagger-float.onnx"
    axes = {"ids": {1: "pieces"}, "capitals": {1: "pieces"}, "starts": {1: "words"}}
    given = tuple(torch.tensor(one)[None] for one in _example(line)[:3])
    torch.onnx.export(model, given, whole, input_names=names, dynamic_axes=axes, dynamo=False)
    # With seven bits, processors that lack the newer instructions add without overflow, and so get the same answers.
    quantize_dynamic(whole, folder / "tagger.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    whole.unlink()
