"""Signals that set a phrase or a compound against the words that it is made of."""

import numpy as np

from lexitool.engine.numeric.compiled import compiled
from lexitool.engine.numeric.pairs import Pairs, arrays_of, pruned, row_sums
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.signals import Signals
from lexitool.records.arrays import Floats, Ints, Sparse

_CONTESTED = ("sentences/ordered strength", "sentences/cosine", "articles/cosine")


def add_wholes(signals: Signals, pairing: Pairing, table: Sparse) -> None:
    pairs, source, target = signals.pairs, pairing.source, pairing.target
    # How much of each headword is translated by some part of the other.
    believed = pruned(table, 0.05).sqrt()
    of_source = pairs.dots(source.pieces, (target.inner_or_self @ believed.T).minimum(1).tocsr())
    of_target = pairs.dots((source.inner_or_self @ believed).minimum(1).tocsr(), target.pieces)
    of_source, of_target = of_source.clip(0, 1), of_target.clip(0, 1)
    composite = [row_sums(side.parts) > 0 for side in (source, target)]
    either = composite[0][pairs.sources] | composite[1][pairs.targets]
    signals.add_sides("forms/is covered", of_source * either, of_target * either)
    signals.add("forms/both are covered", np.minimum(of_source, of_target) * either, with_rivals=True)

    sizes = source.side.phrases.sizes[pairs.sources], target.side.phrases.sizes[pairs.targets]
    signals.add("traits/one is a phrase", ((sizes[0] > 1) != (sizes[1] > 1)).astype(np.float32))
    turned = np.argsort(pairs.targets, kind="stable") if source.inner.nnz else np.zeros(0, np.int64)
    reversed_ = Pairs(pairs.targets[turned], pairs.sources[turned], pairs.shape[::-1])
    for name in _CONTESTED:
        values = signals.values(name)
        of_targets, of_sources = _leads(pairs, values, target.inner), np.zeros((2, len(pairs)), np.float32)
        of_sources[:, turned] = _leads(reversed_, values[turned], source.inner)
        for row, rival in enumerate(("shorter", "longer")):
            signals.add_sides(f"{name} against a {rival} headword", of_sources[row], of_targets[row])


def _leads(pairs: Pairs, values: Floats, inner: Sparse) -> Floats:
    """Two rows: how far each pair is ahead of the best part of its target, and behind the best whole."""
    leads = np.zeros((2, len(pairs)), np.float32)
    if inner.nnz:
        _compare(pairs.starts, pairs.targets, values.astype(np.float32), *arrays_of(inner)[:2], leads)
    return leads


@compiled
def _compare(
    starts: Ints, targets: Ints, values: Floats, inner_starts: Ints, inner: Ints, leads: Floats
) -> None:
    place = np.full(len(inner_starts), -1, np.int32)
    for source in range(len(starts) - 1):
        first, last = starts[source], starts[source + 1]
        for pair in range(first, last):
            place[targets[pair]] = pair
        for pair in range(first, last):
            whole, value, best = targets[pair], values[pair], 0.0
            for cell in range(inner_starts[whole], inner_starts[whole + 1]):
                part = place[inner[cell]]
                if part >= first:
                    best = max(best, values[part])
                    lead = value / (value + values[part] + 0.05) - 0.4
                    leads[1, part] = max(leads[1, part], lead)
                leads[0, pair] = (value - best) / (value + best + 0.1)
