"""From the chance that two forms are one word to groups of forms."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from lexitool.engine.analyser.morphology.letters import numbered
from lexitool.engine.analyser.morphology.translations import membership
from lexitool.engine.numeric.pairs import Pairs, lengths, row_sums
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints, Sparse
from lexitool.records.run import Vocabulary

# Each round joins groups whose mean chance is above its level.
_LEVELS = (0.9, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.4)
# What the pairs count for that were never compared, and so are unlikely.
_UNCOMPARED = 0.1
# Two groups whose translations are less alike than this, as a cosine, lose up to so much of their chance:
# half of that when the rarer has so many links.
_ALIKE, _PENALTY, _LINKS = 0.3, 0.6, 20
# So do two that only odd changes or compounds tie together: half of that when the rarer has so many uses.
_PENALTY_OF_ODDNESS, _USES = 0.7, 4
# The share of letters that the commonest forms of two groups have in common: too small, and large enough.
_SHARED_LETTERS = (0.35, 0.6)


class Kinship(NamedTuple):
    pairs: Pairs
    # That the two forms are one word.
    chances: Floats
    # From 0 to 1: how well other stems bear out the change from the one to the other.
    regularity: Floats


def group_forms(
    kinship: Kinship, words: Vocabulary, settled: Ints, meanings: Sparse, progress: Progress
) -> Ints:
    """Join groups, surest first, while the pairs between them are likely and nothing speaks against it.

    `settled` has a number from 0 for forms whose group is known, and -1 for the rest. No two such are joined.
    """
    pairs, chances, size = kinship.pairs, kinship.chances, len(words)
    groups = numbered(np.where(settled >= 0, settled + size, np.arange(size)))
    fixed = np.bincount(groups, settled >= 0) > 0
    hopeful = np.bincount(groups, np.maximum(*pairs.best(chances)) > _LEVELS[-1]) > 0
    first, second = groups[pairs.sources], groups[pairs.targets]
    sums, counts, regular = chances, np.ones_like(chances), kinship.regularity * (chances > _LEVELS[-1])
    kept = hopeful[first] & hopeful[second]
    for level in progress.each(_LEVELS):
        kept &= (first != second) & ~(fixed[first] & fixed[second])
        first, second, sums, counts, regular = _pooled(
            first[kept], second[kept], sums[kept], counts[kept], regular[kept]
        )
        sizes = np.bincount(groups)
        means = sums / (counts + _UNCOMPARED * (np.sqrt(sizes[first] * sizes[second] / counts) - 1).clip(0))
        likely = np.flatnonzero(means > level)
        means[likely] -= np.maximum(
            _PENALTY * _disagreement(first[likely], second[likely], groups, meanings),
            _PENALTY_OF_ODDNESS * _oddness(first[likely], second[likely], regular[likely], groups, words),
        )
        likely = likely[means[likely] > level]
        likely = likely[np.argsort(means[likely], kind="stable")]
        # A group joins its best partner among the larger ones, unless that is about to join another.
        own = np.arange(len(fixed), dtype=np.int32)
        rank, best = sizes + fixed * size - own / (len(own) + 1), own.copy()
        ends = np.stack([first[likely], second[likely]])
        lesser, greater = np.where(rank[ends[0]] < rank[ends[1]], ends, ends[::-1])
        best[lesser] = greater
        joined = numbered(np.where(best[best] == best, best, own))
        groups, fixed = joined[groups], np.bincount(joined, fixed) > 0
        first, second, kept = joined[first], joined[second], np.ones(len(first), bool)
    return groups


def _disagreement(first: Ints, second: Ints, groups: Ints, meanings: Sparse) -> Floats:
    """From 0 to 1: how surely each two groups translate to different things."""
    if not meanings.nnz or not len(first):
        return np.zeros(len(first))
    pooled = (membership(groups).T @ meanings).tocsr()
    links, norms = row_sums(pooled), lengths(pooled)
    # The cost of a product is that of its second row.
    larger, smaller = np.where(links[first] > links[second], [first, second], [second, first])
    order, dots = np.argsort(larger), np.zeros(len(first))
    larger, smaller = larger[order].astype(np.int32), smaller[order].astype(np.int32)
    dots[order] = Pairs(larger, smaller, (len(links), len(links))).dots(pooled, pooled)
    # A row's length counts the links that agree with each other, and not the scatter of a loose alignment.
    evidence = np.minimum(norms[first], norms[second])
    unlike = (1 - dots / (norms[first] * norms[second]) / _ALIKE).clip(0)
    return np.asarray(unlike * evidence / (evidence + _LINKS))


def _oddness(first: Ints, second: Ints, regular: Floats, groups: Ints, words: Vocabulary) -> Floats:
    """From 0 to 1: how surely each two groups are different words that only begin or end alike.

    Common forms of one word differ as those of other words do, and have a stem in common. A rare form may
    have an ending that is seen nowhere else.
    """
    leaders, uses = np.zeros(groups.max() + 1, np.intp), np.bincount(groups, words.counts)
    leaders[groups[::-1]] = np.arange(len(groups))[::-1]
    keys = [[words.keys[word] for word in leaders[side].tolist()] for side in (first, second)]
    shorter = np.minimum(*(np.fromiter(map(len, side), np.float32, len(side)) for side in keys))
    unlike = np.interp(cpdist(*keys, scorer=LCSseq.similarity) / shorter, _SHARED_LETTERS, (1, 0))
    fewer = np.minimum(uses[first], uses[second])
    return np.asarray(np.maximum(1 - regular, unlike) * fewer / (fewer + _USES))


def _pooled(
    first: Ints, second: Ints, sums: Floats, counts: Floats, regular: Floats
) -> tuple[Ints, Ints, Floats, Floats, Floats]:
    """One row for each two groups."""
    ids = numbered(np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second))
    rows = np.zeros(ids.max(initial=-1) + 1, np.intp)
    rows[ids] = np.arange(len(ids))
    most_regular = np.zeros(len(rows), np.float32)
    np.maximum.at(most_regular, ids, regular)
    return (
        first[rows],
        second[rows],
        np.bincount(ids, sums).astype(np.float32),
        np.bincount(ids, counts).astype(np.float32),
        most_regular,
    )
