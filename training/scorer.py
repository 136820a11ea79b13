"""Fits the scorer, which `verotui.grounding.scorer` runs: one probability for each element, and one for "none"."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, groupby, islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.answers import right_places, view_of
from training.miscuts import miscut
from training.pages import app_names, load_pages
from training.parallel import in_parallel
from training.steps import Label, Labelled, page_of
from training.templates import Templates
from verotui.grounding.candidates import candidates
from verotui.grounding.features import Features, Page
from verotui.language.vectors import WIDTH

BATCH = 32
# An example keeps this many of its page's candidates: the likeliest by their words, and some of the rest.
KEPT, LIKELIEST = 40, 16
HIDDEN = 64
MEMBERS = 4
MADE_ON_A_PAGE = 90


@dataclass
class Example:
    fold: int
    features: Features
    weights: np.ndarray
    """For how many of the page's candidates each one stands."""
    right: np.ndarray
    """For each candidate, and last for "none"."""
    is_ambiguous: bool


class Member(nn.Module):
    def __init__(self, sample: Features) -> None:
        super().__init__()
        act, term, traits, pair = (part.shape[-1] for part in sample)
        self.act = nn.Linear(act, 16)
        self.word = nn.Linear(WIDTH, 32)
        self.term = nn.Sequential(nn.Linear(3 * 32 + term - WIDTH + 16, 96), nn.GELU(), nn.Linear(96, 3 * HIDDEN))
        self.element = nn.Sequential(nn.Linear(traits + 16, 96), nn.GELU(), nn.Linear(96, 3 * HIDDEN))
        self.pair = nn.Linear(pair, HIDDEN)
        self.fit = nn.Linear(HIDDEN, HIDDEN // 2)
        self.whole = nn.Sequential(nn.Linear(2 * HIDDEN, HIDDEN), nn.GELU())
        self.score = nn.Linear(HIDDEN, 1)
        self.none = nn.Sequential(nn.Linear(2 * HIDDEN, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, 1))

    def forward(self, act: Tensor, terms: Tensor, traits: Tensor, pairs: Tensor, weights: Tensor) -> Tensor:
        act = self.act(act)[:, None]
        # A word that is hidden now and then is learned by how it fits the page, as a name must be.
        seen = functional.dropout(torch.ones_like(terms[..., :1]), 0.15, self.training).clamp(max=1)
        words = functional.dropout(self.word(3 * terms[..., :WIDTH] * seen), 0.1, self.training)
        around = functional.pad(words, (0, 0, 1, 1))
        said = [words, around[:, :-2], around[:, 2:], terms[..., WIDTH:], act.expand(-1, terms.shape[1], -1)]
        term = self.term(torch.cat(said, -1))
        traits = traits * functional.dropout(torch.ones_like(traits[:, :1]), 0.05, self.training)
        element = self.element(torch.cat([traits, act.expand(-1, traits.shape[1], -1)], -1))
        (added, gate, asked), (own, offered, alone) = term[:, None].chunk(3, -1), element.chunk(3, -1)
        hidden = self.pair(pairs) * (1 + gate) + added + own[:, :, None] + asked * offered[:, :, None]
        fits = self.fit(functional.relu(hidden))
        whole = self.whole(torch.cat([fits.sum(2) / terms.shape[1] ** 0.5, fits.amax(2), alone], -1))
        scores = self.score(whole)[..., 0].float() + (weights + 1e-20).log()
        likeliest = (scores.softmax(-1)[..., None] * whole).sum(1)
        return torch.cat([scores, self.none(torch.cat([likeliest, added[:, 0].mean(1)], -1)).float()], -1)


class Scorer(nn.Module):
    """Several networks that were fitted apart. Where they disagree, the probability is low."""

    def __init__(self, members: Sequence[Member]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, act: Tensor, terms: Tensor, traits: Tensor, pairs: Tensor) -> Tensor:
        given = (act[None], terms[None], traits[None], pairs[None], torch.ones_like(traits[None, :, 0]))
        return torch.stack([member(*given)[0].softmax(-1) for member in self.members]).mean(0)


def _examples_of(steps: Sequence[Labelled]) -> tuple[list[Example], list[Example]]:
    """Those of the written steps, and those that templates make on the same pages."""
    written, made, rng = [], [], random.Random(1)
    for app, page, labels in _pages(steps):
        miscuts = filter(None, (miscut(one, rng) for one in labels))
        written += _examples(page, (*labels, *miscuts), _fold_of(app), rng)
        templates = Templates(page, _short_texts(app), rng)
        labels = list(filter(None, (templates.label() for _ in range(MADE_ON_A_PAGE))))
        labels = [(rng.random() < 0.3 and miscut(one, rng)) or one for one in labels]
        made += _examples(page, labels, _fold_of(app), rng)
    return written, made


def _pages(steps: Sequence[Labelled]) -> Iterator[tuple[str, Page, list[Label]]]:
    for (app, _), on_page in groupby(sorted(steps, key=page_of), page_of):
        labelled = list(on_page)
        view = view_of(labelled[0].page)
        yield app, Page(view, candidates(view)), [label for step in labelled for label in step.clauses]


@cache
def _fold_of(app: str) -> int:
    return app_names().index(app) % MEMBERS


def _answerable(page: Page, labels: Iterable[Label]) -> Iterator[tuple[Label, Features, np.ndarray]]:
    """With the features of the candidates that take its act, and which of them are right."""
    for label in (one for one in labels if one.found in ("one", "many", "none")):
        able = np.flatnonzero(page.able_to(label.act))
        right = right_places(page, label)[able]
        if right.any() or (label.found == "none" and len(able)):
            yield label, page.features(label, able), right


def _examples(page: Page, labels: Iterable[Label], fold: int, rng: random.Random) -> Iterator[Example]:
    for label, features, right in _answerable(page, labels):
        kept, weights = _sample(features, right, rng)
        traits, pairs = (one[kept].astype(np.float16) for one in (features.traits, features.pairs))
        answer = np.append(right[kept], label.found == "none")
        yield Example(fold, features._replace(traits=traits, pairs=pairs), weights, answer, label.found == "many")


@cache
def _short_texts(app: str) -> list[str]:
    texts = {one.own_text for page in load_pages(app).values() for one in page.snapshot.elements}
    return sorted(text for text in texts if 3 < len(text) < 26 and text[0].isalpha() and '"' not in text)


def _sample(features: Features, right: np.ndarray, rng: random.Random) -> tuple[np.ndarray, np.ndarray]:
    words = features.pairs[:, :, :3].max(axis=2).sum(axis=1) + 0.15 * features.pairs[:, :, 3:].sum(axis=(1, 2)) ** 0.5
    # Those that look like the right one are what "the second" and "the red" must tell it from.
    looks = -np.abs(features.traits - features.traits[right.argmax()]).sum(axis=1)
    likeliest = [*np.flatnonzero(right)[:8], *np.argsort(-words)[:LIKELIEST], *np.argsort(-looks)[:6] * right.any()]
    chosen = list(dict.fromkeys(likeliest))
    others = sorted(set(range(len(right))) - set(chosen))
    drawn = rng.sample(others, min(len(others), KEPT - len(chosen)))
    weights = [1.0] * len(chosen) + [len(others) / max(len(drawn), 1)] * len(drawn)
    return np.array([*chosen, *drawn]), np.array(weights, dtype=np.float32)


def _batches(examples: Sequence[Example], rng: random.Random) -> list[list[Tensor]]:
    """Those with the same number of terms go together, so that none needs padding."""
    batches = []
    ordered = sorted(rng.sample(examples, len(examples)), key=lambda one: len(one.features.terms))
    for _, group in groupby(ordered, lambda one: len(one.features.terms)):
        alike = list(group)
        for some in (alike[start : start + BATCH] for start in range(0, len(alike), BATCH)):
            act, terms, traits, pairs = zip(*(one.features for one in some), strict=True)
            right = [np.append(_filled(one.right[:-1]), one.right[-1]) for one in some]
            weights = [_filled(one.weights) for one in some]
            columns = (act, terms, list(map(_filled, traits)), list(map(_filled, pairs)), weights, right)
            batches.append(
                [*(torch.tensor(np.stack(one)) for one in columns), torch.tensor([one.is_ambiguous for one in some])]
            )
    return batches


def _filled(rows: np.ndarray) -> np.ndarray:
    return np.pad(rows, [(0, KEPT - len(rows)), *[(0, 0)] * (rows.ndim - 1)])


def choice_loss(logits: Tensor, right: Tensor, is_ambiguous: Tensor) -> Tensor:
    """Any of the right ones will do. Where the step is ambiguous, each must get its share."""
    chances = logits.log_softmax(-1)
    either = -chances.masked_fill(~right, -1e4).logsumexp(-1)
    each = -(chances * right).sum(-1) / right.sum(-1)
    return torch.where(is_ambiguous, each, either)


def _fitted(written: Sequence[Example], made: Sequence[Example], fold: int, epochs: int) -> Member:
    """On all but one fold of the applications. An epoch has half as many made examples as written ones."""
    rng = random.Random(torch.manual_seed(fold).initial_seed())
    own, further = (_batches([one for one in some if one.fold != fold], rng) for some in (written, made))
    member, further = Member(written[0].features).train(), cycle(rng.sample(further, len(further)))
    batches = [[*own, *islice(further, len(own) // 2)] for _ in range(epochs)]
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=sum(map(len, batches)), pct_start=0.1)
    for epoch in batches:
        losses = []
        for act, terms, traits, pairs, weights, right, is_ambiguous in rng.sample(epoch, len(epoch)):
            scores = member(act, terms, traits.float(), pairs.float(), weights)
            loss = choice_loss(scores, right, is_ambiguous).sum() / BATCH
            loss.backward()
            nn.utils.clip_grad_norm_(member.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            losses.append(loss.item())
    print(f"scorer: member {fold + 1}, loss {np.mean(losses):.3f}", flush=True)
    return member


def fit_scorer(steps: Sequence[Labelled], folder: Path, epochs: int) -> None:
    folds = [[step for step in steps if _fold_of(step.app) == fold] for fold in range(MEMBERS)]
    halves = in_parallel(lambda fold: _examples_of(folds[fold]), MEMBERS)
    written, made = ([one for both in halves for one in both[half]] for half in (0, 1))
    members = in_parallel(lambda fold: _fitted(written, made, fold, epochs), MEMBERS)
    axes = {"terms": {0: "terms"}, "traits": {0: "elements"}, "pairs": {0: "elements", 1: "terms"}}
    given, names = tuple(torch.tensor(part).float() for part in written[0].features), list(Features._fields)
    path = folder / "scorer.onnx"
    torch.onnx.export(Scorer(members).eval(), given, path, input_names=names, dynamic_axes=axes, dynamo=False)
