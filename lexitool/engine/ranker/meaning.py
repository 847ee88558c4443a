"""Compares the company that words keep across two languages, through pairs already believed."""

import numpy as np

from lexitool.engine.numeric.memory import PackedTable
from lexitool.engine.numeric.pairs import Pairs, lengths, row_sums, unit_rows
from lexitool.records.arrays import Floats, Sparse

_LEAST_CHANCE = 0.03
_RIDGE = 0.8


def anchors(table: Sparse) -> tuple[Pairs, Floats]:
    """The pairs of a table in which each word is nearly the other's best, and their values."""
    pairs, values = Pairs.of(table)
    of_sources, of_targets = pairs.best(values)
    best = np.maximum(of_sources[pairs.sources], of_targets[pairs.targets])
    kept = (values >= 0.7 * best) & (values > _LEAST_CHANCE)
    return pairs.only(kept), values[kept]


def shared_space(
    source: Floats, target: Floats, pairs: Pairs, weights: Floats, dimensions: int = 128
) -> tuple[Floats, Floats]:
    """Both languages' vectors in one space, by canonical correlation over the pairs."""
    roots = np.sqrt(weights)[:, None]
    paired = (source[pairs.sources] * roots, target[pairs.targets] * roots)
    whiteners = []
    for vectors in paired:
        variances, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
        whiteners.append(axes / np.sqrt(variances.clip(0) + _RIDGE * variances.mean() + 0.5))
    left, agreement, right = np.linalg.svd(
        whiteners[0].T @ (paired[0].T @ paired[1]) @ whiteners[1], full_matrices=False
    )
    kept = min(dimensions, len(agreement))
    scale = agreement[:kept]
    maps = (whiteners[0] @ left[:, :kept] * scale, whiteners[1] @ right.T[:, :kept] * scale)
    return unit_rows(source @ maps[0].astype(np.float32)), unit_rows(target @ maps[1].astype(np.float32))


def company_cosines(pairs: Pairs, source: PackedTable, target: PackedTable, table: Sparse) -> Floats:
    """The cosine of each pair's company, which is compared only on stems that translate each other."""
    # The tables are large, so only one is unpacked at a time.
    rows = source.unpacked()
    of_sources, translated = lengths(rows, row_sums(table)), rows @ table
    del rows
    rows = target.unpacked()
    products = pairs.dots(translated, rows)
    del translated
    of_targets = lengths(rows, row_sums(table.T))
    return np.asarray(products / (of_sources[pairs.sources] * of_targets[pairs.targets]))
