"""A labelled line as the encoder is to tag it. `verotui.language.tagger` reads such answers."""

import numpy as np

from training.variation import Line
from verotui.language import tagger
from verotui.language.pieces import pieces_of, words_in
from verotui.model.clauses import ALL_ACTS, NO_STEPS

OF_NO_CLAUSE, IGNORED = len(ALL_ACTS), -100


def tagged(line: Line) -> tuple[np.ndarray, ...]:
    """Its pieces, and then the right acts, negations and parts."""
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
