"""Krippendorff's alpha. Scores have a row for each item and a column for each annotator; NaN is missing."""

from typing import Literal

import numpy as np

from lexitool.agreement.intervals import MIN_ITEMS, Interval, ranked, through_ranks
from lexitool.records.arrays import Floats

Level = Literal["interval", "ordinal"]
RESAMPLES = 2_000


def shared_items(scores: Floats) -> Floats:
    shared: Floats = scores[np.isfinite(scores).sum(axis=1) > 1]
    return shared


def alpha(shared: Floats, level: Level) -> float | None:
    """None if nothing varies. Every item has two scores or more.

    It takes linear time, since ordinal distance is interval distance between mean ranks.
    """
    if len(np.unique(shared[np.isfinite(shared)])) < 2:
        return None
    return float(_from_totals(_item_sums(_standardised(shared, level)).sum(axis=1)))


def bootstrap_intervals(shared: Floats) -> dict[Level, Interval]:
    """The middle 95% of each alpha over resampled items. The same scores give the same intervals."""
    count = len(shared)
    if count < MIN_ITEMS:
        return {}
    ranks, random = _standardised(shared, "ordinal"), np.random.default_rng(0)
    sums = np.vstack([_item_sums(_standardised(shared, "interval")), _item_sums(ranks), _reranking(ranks)])
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    totals = np.array([sums @ times for times in draws]).T
    values, total, squares = totals[:3]
    # A resample in which nothing varies has no alpha.
    totals = totals[:, squares - total**2 / values > 1e-12 * squares]
    alphas = _from_totals(totals[:4]), np.minimum(_from_totals(totals[4:8]) + totals[8], 1)
    interval, ordinal = np.percentile(alphas, [2.5, 97.5], axis=1).T.tolist()
    return {"interval": (interval[0], interval[1]), "ordinal": (ordinal[0], ordinal[1])}


def without_each(shared: Floats) -> list[float | None]:
    """Interval alpha with each annotator left out in turn. Only their own items are worked out again."""
    given = np.isfinite(shared)
    if not len(shared) or np.ptp(shared[given]) < 1e-9:
        return [None] * shared.shape[1]
    scores = _standardised(shared, "interval")
    sums = _item_sums(scores)
    everyone = sums.sum(axis=1)
    alphas: list[float | None] = []
    for annotator in range(shared.shape[1]):
        theirs = given[:, annotator]
        totals = everyone - sums[:, theirs].sum(axis=1)
        kept = theirs & (sums[0] > 2)
        own = scores[kept, annotator]
        counts, total, squares = sums[:3, kept] - [np.ones_like(own), own, own**2]
        within = (squares - total**2 / counts) * counts / (counts - 1)
        totals += np.sum([counts, total, squares, within], axis=1)
        varied = totals[0] > 0 and totals[2] - totals[1] ** 2 / totals[0] > 1e-9 * everyone[0]
        alphas.append(float(_from_totals(totals)) if varied else None)
    return alphas


def _standardised(shared: Floats, level: Level) -> Floats:
    """So that neither a tiny nor a huge scale loses precision."""
    given, scores = np.isfinite(shared), np.full(shared.shape, np.nan)
    values = ranked(shared[given])[1] if level == "ordinal" else shared[given]
    scores[given] = (values - values.mean()) / values.std()
    return scores


def _item_sums(scores: Floats) -> Floats:
    """For each item: its number of scores, their sum, their sum of squares, and its disagreement."""
    by_annotator = np.ascontiguousarray(scores.T)
    given = np.isfinite(by_annotator)
    filled = np.where(given, by_annotator, 0)
    counts, sums, squares = given.sum(axis=0), filled.sum(axis=0), (filled**2).sum(axis=0)
    within = (((filled - sums / counts) * given) ** 2).sum(axis=0) * counts / (counts - 1)
    return np.array([counts, sums, squares, within])


def _reranking(ranks: Floats) -> Floats:
    """What drawing each item once more adds to ordinal alpha by moving the ranks, to the first order."""
    rows, values = np.nonzero(np.isfinite(ranks))[0], ranks[np.isfinite(ranks)]
    counts, sums, _, within = _item_sums(ranks)
    levels, unscaled = ranked(values)
    apart = (values - (sums / counts)[rows]) * (counts / (counts - 1))[rows]
    slopes = 2 * (within.sum() / len(values) * values - apart) / (len(values) * unscaled.std())
    influence = np.bincount(rows, through_ranks(levels, slopes))
    centred: Floats = influence - influence.mean()
    return centred


def _from_totals(totals: Floats) -> Floats:
    values, total, squares, within = totals
    alphas: Floats = 1 - (values - 1) / values * within / (squares - total**2 / values)
    return alphas
