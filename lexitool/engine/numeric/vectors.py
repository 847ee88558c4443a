"""Weighting texts by tf-idf, and finding their leading directions."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from lexitool.engine.numeric.pairs import unit_rows
from lexitool.engine.numeric.products import times
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Sparse

SPARE_DIRECTIONS = 10
# A table and a factor for each of its rows, so that no scaled or joined copy of it is needed.
Part = tuple[Sparse, Floats]


def inverse_frequencies(bags: Sparse) -> Floats:
    """The idf of each word in text-by-word counts, and 0 for a word that is in none of the texts."""
    holding = np.bincount(bags.indices, minlength=bags.shape[1])
    return np.where(holding, np.log((1 + bags.shape[0]) / holding.clip(1)), 0).astype(np.float32)


def tf_idf(bags: Sparse, idf: Floats) -> Sparse:
    weighted = bags.log1p()
    weighted.data *= idf[weighted.indices]
    return unit_rows(weighted)


def whitened(vectors: Floats, power: float = 0.5, floor: float = 1e-7) -> Floats:
    """Along their principal axes, each divided by its variance to this power.

    No variance counts as less than `floor` times the greatest.
    """
    variances, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    scale = np.maximum(variances, variances[-1] * floor + 1e-20) ** -power
    return np.asarray(vectors @ (axes * scale).astype(np.float32))


def orthonormal(vectors: Floats) -> Floats:
    """Axes that span these columns. A second pass mends the rounding. QR would freeze the window."""
    return whitened(whitened(vectors))


def leading_axes(parts: Sequence[Part], dimensions: int, passes: int, progress: Progress) -> Floats:
    """Axes that span the leading directions of the rows of tables side by side.

    It is the randomised method of Halko, Martinsson and Tropp. scikit-learn's cannot be cancelled, and holds
    the interpreter lock for long enough to freeze the window.
    """
    turned = [(rows.T.tocsr(), factors.astype(np.float32)[:, None]) for rows, factors in parts]
    height, width = len(parts[0][1]), sum(rows.shape[1] for rows, _ in parts)
    vectors = np.random.default_rng(0).standard_normal((height, min(dimensions, height, width)), np.float32)
    for done in progress.each(range(passes + 1)):
        axes = orthonormal(np.vstack([times(columns, vectors * factors) for columns, factors in turned]))
        if done < passes:
            vectors = along(parts, axes)
    return axes


def along(parts: Sequence[Part], axes: Floats) -> Floats:
    """The rows of tables side by side, measured along these axes."""
    vectors = np.zeros((len(parts[0][1]), axes.shape[1]), np.float32)
    ends = np.cumsum([rows.shape[1] for rows, _ in parts])
    for (rows, factors), own_axes in zip(parts, np.split(axes, ends[:-1]), strict=True):
        measured = times(rows, own_axes)
        measured *= factors.astype(np.float32)[:, None]
        vectors += measured
    return vectors


def svd(
    matrix: Sparse, dimensions: int, progress: Progress, passes: int = 3
) -> tuple[Floats, Floats, Floats]:
    """U, S and V, each with a column for every leading direction that is more than rounding error."""
    with threadpool_limits(1):
        columns = [(matrix.T.tocsr(), np.ones(matrix.shape[1], np.float32))]
        left = leading_axes(columns, dimensions + SPARE_DIRECTIONS, passes, progress)
        right = along(columns, left)
        progress.update(1)
        variances, axes = np.linalg.eigh(right.T @ right)
        leading = np.flatnonzero(variances > 1e-5 * variances[-1])[::-1][:dimensions]
        strengths, axes = np.sqrt(variances[leading]), axes[:, leading]
        return left @ axes, strengths, right @ (axes / strengths)
