"""Fits everything that ships in `verotui/weights`. Only the judge sees the tuning split, and nothing the test split."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from training import healer
from training.comparisons import load_groups
from training.encoder import fit_encoder
from training.icons import fit_icons
from training.judge import fit_judge
from training.pages import load_pages
from training.scorer import fit_scorer
from training.steps import Labelled, load_lines, load_steps
from training.vectors import write_vectors
from verotui.grounding.descriptions import terms_of
from verotui.language import lexicon
from verotui.language.words import code_words

ENCODER_EPOCHS = 7
SCORER_EPOCHS = 4


def fit(folder: Path, share: float) -> None:
    """`share` is how much of the split to use, by writer, for the curve of accuracy against data."""
    folder.mkdir(parents=True, exist_ok=True)
    steps = [*load_steps("fit"), *load_lines()]
    writers = sorted({step.writer for step in steps})
    chosen = set(random.Random(1).sample(writers, len(writers))[: round(share * len(writers))])
    steps = [step for step in steps if step.writer in chosen]
    print(f"{len(steps)} steps by {len(chosen)} writers")
    on_pages = [step for step in steps if step.app]
    fit_icons(folder)
    write_vectors(folder, _common_words(on_pages))
    fit_scorer(on_pages, folder, SCORER_EPOCHS)
    fit_encoder([step.clauses for step in steps], load_groups("fit"), folder, ENCODER_EPOCHS)
    fit_deciders(folder)


def fit_deciders(folder: Path) -> None:
    """These weigh what the other models say, and so follow any change to those, or to the rules around them."""
    healer.fit_healer(list(healer.examples_of("fit")), folder)
    fit_judge(load_steps("tune"), folder)


def _common_words(steps: Sequence[Labelled]) -> set[str]:
    """Those of more than one application, which leaves out names."""
    seen: Counter[str] = Counter()
    for app in {step.app for step in steps}:
        elements = [one for page in load_pages(app).values() for one in page.snapshot.elements]
        texts = {*(step.text for step in steps if step.app == app), *(one.own_text or one.name for one in elements)}
        classes = (word for one in elements for word in code_words(one.attributes.get("class", "")))
        seen.update({*(word for text in texts for word in terms_of(text)), *classes})
    known = (
        word for group in (*lexicon.SYNONYMS, *(part for icon in lexicon.ICONS for part in icon)) for word in group
    )
    words = {*known, *(word for word, count in seen.items() if count > 1)}
    return {word for word in words if word.isascii() and word.isalpha() and 2 < len(word) < 16}
