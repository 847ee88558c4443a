"""Glossaries: tables of stems that seem to translate each other, source by target, weighted from 0 to 1."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from lexitool.engine.numeric.nearest import nearest, nearest_by_leading_axes, strongest
from lexitool.engine.numeric.pairs import Pairs, pruned, scaled
from lexitool.engine.pairing.piles import Pile
from lexitool.engine.ranker.ibm_model1 import link_counts, strength
from lexitool.engine.ranker.passages import Counts, Passages, count_words
from lexitool.engine.ranker.spelling import letter_numbers, letter_runs, likeness, run_profiles, usual_costs
from lexitool.records.arrays import Floats, Ints, Sparse
from lexitool.records.run import NO_WORD, WordPair

_SHORTEST_NAME = 4
_PARTNERS = 4
_LEAST_WEIGHT = 0.05


def look_alikes(source: Pile, target: Pile) -> Sparse:
    """Numbers, names and loan words: all that two piles have in common before anything is learned."""
    twins = np.array([target.stem_ids.get(stem, NO_WORD) for stem in source.stems], np.int32)
    names = [
        [stem if len(stem) >= _SHORTEST_NAME and stem.isalpha() else "" for stem in pile.stems]
        for pile in (source, target)
    ]
    same = _certain(source, target, np.arange(len(twins)), twins)
    near = Pairs.union(nearest(*run_profiles(*map(letter_runs, names)), 3).proposals(), same.shape)
    first, second = map(letter_numbers, names)
    alike = np.maximum(2.5 * likeness(near, first, second, usual_costs())[0] - 1.5, 0)
    similar = near.table(np.minimum(1.5 * alike * _rivalry(near, alike) ** 2, 1), 0.15)
    return _if_as_common(source, target, same.maximum(similar))


def from_word_pairs(source: Pile, target: Pile, pairs: Sequence[WordPair]) -> Sparse:
    sources, targets = (
        source.stems_of([pair[0] for pair in pairs]),
        target.stems_of([pair[1] for pair in pairs]),
    )
    return _certain(source, target, sources, targets)


def from_vectors(source: Pile, target: Pile, vectors: tuple[Floats, Floats]) -> Sparse:
    """The headwords that the encoder puts much nearer to each other than to any others."""
    near = nearest_by_leading_axes(*vectors, 10)
    closest = Pairs.union(near.proposals(2), (len(vectors[0]), len(vectors[1])))
    margins = np.clip(5 * near.csls(closest, closest.dots(*vectors)), 0, 1)
    rows, columns = source.stem_of_headword[closest.sources], target.stem_of_headword[closest.targets]
    stems = Pairs.union([(rows, columns)], (len(source.stems), len(target.stems)))
    summed = stems.pick(sparse.csr_array((margins, (rows, columns)), stems.shape))
    return _if_as_common(source, target, stems.table(np.minimum(summed, 1)))


def through_helper(from_source: Sparse, from_target: Sparse) -> Sparse:
    """Stems that have the same translation in a third language."""
    shared = from_source @ from_target.T
    pairs = Pairs.union(strongest(shared, 2).proposals(), shared.shape)
    return pairs.table(np.minimum(np.sqrt(pairs.pick(shared)), 1), 0.2)


def by_position(source: Pile, target: Pile, hints: Sparse) -> Sparse:
    """Stems that come and go together through a book and its translation."""
    sizes = [len(pile.side.tokens) for pile in (source, target)]
    whole = Passages.between(np.array([0, sizes[0]]), np.array([0, sizes[1]]))
    slices = replace(whole, parts=max(2, round(np.sqrt(min(sizes) / 4))))
    return learned(
        count_words(slices, (source.side.stem_tokens, target.side.stem_tokens), hints.shape), hints
    )


def learned(counts: Counts, hints: Sparse) -> Sparse:
    """What these matching passages teach, with the hints that they do not refute."""
    # A stem that is met once goes with everything around it.
    profiles = counts.profiles()
    first, second = (pruned(scaled(rows, np.diff(rows.indptr) > 1)) for rows in profiles)
    pairs = Pairs.union([*nearest(first, second, _PARTNERS).proposals(), hints.nonzero()], hints.shape)
    hinted = pairs.pick(hints)
    links = link_counts(pairs, counts, pairs.dots(*profiles) ** 2 * (1 + 3 * hinted), hinted)
    # One meeting is believed only of stems that were hinted at.
    believed = strength(pairs, counts, links**2 / (links + 1 - hinted + 1e-6))
    chances_to_meet = np.sqrt(counts.totals[0][pairs.sources] * counts.totals[1][pairs.targets])
    untested = 0.5 * hinted / (1 + chances_to_meet)
    return pairs.table(np.clip(believed, untested, 1), _LEAST_WEIGHT)


def _certain(source: Pile, target: Pile, sources: Ints, targets: Ints) -> Sparse:
    found = (sources != NO_WORD) & (targets != NO_WORD)
    pairs = Pairs.union([(sources[found], targets[found])], (len(source.stems), len(target.stems)))
    return pairs.table(np.ones(len(pairs), np.float32))


def _if_as_common(source: Pile, target: Pile, table: Sparse) -> Sparse:
    """A word is about as common as its translation. A chance likeness seldom is."""
    pairs, weights = Pairs.of(table)
    gaps = np.abs(source.rarity[pairs.sources] - target.rarity[pairs.targets])
    return pairs.table(weights * np.exp(-0.5 * gaps), _LEAST_WEIGHT)


def _rivalry(pairs: Pairs, values: Floats) -> Floats:
    """1 for two stems that are each other's best, and less the better either can do elsewhere."""
    of_sources, of_targets = pairs.best(values)
    return np.asarray(values**2 / (of_sources[pairs.sources] * of_targets[pairs.targets] + 1e-9))
