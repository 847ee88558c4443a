"""Every agreement statistic for a table of scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from lexitool.agreement.alpha import Level, alpha, bootstrap_intervals, shared_items
from lexitool.agreement.figure import NO_SHARED_ITEMS, NOTHING_VARIES, Figure
from lexitool.agreement.icc import intraclass
from lexitool.agreement.intervals import mean_interval
from lexitool.agreement.paired import correlations, differences, kappas
from lexitool.agreement.pooling import Pool, clearest_offset, left_out
from lexitool.progress import Progress
from lexitool.records.arrays import Floats
from lexitool.records.session import Scale

# Comparing everyone with everyone grows with the square of this.
MAX_COMPARED = 60
# Krippendorff's own rule of thumb.
RELIABLE, TENTATIVE = 0.8, 0.667


@dataclass(frozen=True)
class AnnotatorPair:
    first: str
    second: str
    items: int
    figures: dict[str, Figure]


@dataclass(frozen=True)
class MethodRating:
    method: str
    # Over its suggestions that have a rating, the mean of their mean ratings.
    mean: Figure
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Agreement:
    annotators: Sequence[str]
    # Pairs with two scores or more.
    items: int
    figures: dict[str, Figure]
    # Empty for two annotators, whose comparison is in `figures`.
    pairwise: list[AnnotatorPair]
    # Who is missing from some of the figures, or counts for little in them, and why.
    left_out: list[str]


def measure(scores: Floats, annotators: Sequence[str], scale: Scale, progress: Progress) -> Agreement:
    """`scores` has a row for each pair and a column for each annotator, with NaN for no score."""
    shared = shared_items(scores)
    figures = [_alpha(shared, "interval"), _alpha(shared, "ordinal")]
    if figures[0].value is not None and (ends := bootstrap_intervals(shared)):
        figures = [replace(figure, interval=end) for figure, end in zip(figures, ends.values(), strict=True)]
    couples = list(combinations(range(len(annotators)), 2)) if len(annotators) <= MAX_COMPARED else []
    by_annotator, pool, pairwise = np.ascontiguousarray(shared.T), Pool(len(shared)), []
    for one, other in progress.each(couples):
        rows = np.flatnonzero(np.isfinite(by_annotator[one] + by_annotator[other]))
        names = annotators[one], annotators[other]
        compared = _compare(by_annotator[[one, other]][:, rows], names, scale)
        pool.add(rows, compared[1:-1])
        pairwise.append(
            AnnotatorPair(*names, len(rows), {f.key: replace(f, influence=None) for f in compared})
        )
    uncorrelated = [(c.first, c.second, c.items) for c in pairwise if c.figures["spearman"].value is None]
    if len(pairwise) == 1:
        figures += list(pairwise.pop().figures.values())[1:]
    elif pairwise:
        figures += [*pool.figures(), clearest_offset([c.figures["mean_difference"] for c in pairwise])]
    else:
        reason = f"Undefined: annotators are compared in twos only where there are from 2 to {MAX_COMPARED}."
        figures += [replace(f, meaning=reason) for f in _compare(np.empty((2, 0)), ("", ""), scale)[1:]]
    figures += intraclass(shared)
    if not len(shared):
        figures = [replace(figure, meaning=NO_SHARED_ITEMS) for figure in figures]
    missing = left_out(scores, annotators, uncorrelated if pairwise else [])
    return Agreement(annotators, len(shared), {figure.key: figure for figure in figures}, pairwise, missing)


def rate_methods(
    scores: Floats,
    annotators: Sequence[str],
    scale: Scale,
    methods: Sequence[Sequence[str]],
    progress: Progress,
) -> list[MethodRating]:
    """`methods` names, for each row, those that suggested the pair."""
    rows: dict[str, list[int]] = {}
    for row, suggesters in enumerate(methods):
        for method in suggesters:
            rows.setdefault(method, []).append(row)
    ratings = []
    for method, step in progress.shares(sorted(rows)):
        own = scores[rows[method]]
        own = own[np.isfinite(own).any(axis=1)]
        mean = Figure("mean", "Mean rating", len(own), None, "Undefined: none of its suggestions was rated.")
        if len(own):
            each = np.nanmean(own, axis=1)
            mean = replace(mean, value=float(each.mean()), meaning="The mean of its suggestions’ ratings.")
            mean = mean.with_interval((each - each.mean()) / len(each), mean_interval)
        ratings.append(MethodRating(method, mean, measure(own, annotators, scale, step).figures))
    return ratings


def _alpha(shared: Floats, level: Level) -> Figure:
    value = alpha(shared, level)
    if value is None:
        meaning = NOTHING_VARIES if len(shared) else NO_SHARED_ITEMS
    elif level == "ordinal":
        meaning = "The same, but going only by the order of the scores."
    else:
        if round(value, 3) >= RELIABLE:
            verdict = f"{RELIABLE} or more is the usual mark of reliable scores"
        elif round(value, 3) >= TENTATIVE:
            verdict = f"under {RELIABLE}, only tentative conclusions are drawn"
        else:
            verdict = f"under {TENTATIVE}, scores are usually held unreliable"
        meaning = f"Agreement beyond chance, where 1 is perfect: {verdict}."
    return Figure(f"alpha_{level}", f"Krippendorff’s α, {level}", len(shared), value, meaning)


def _compare(both: Floats, names: tuple[str, str], scale: Scale) -> list[Figure]:
    """Alpha is first and the mean difference last. `both` has a row for each of the two annotators."""
    first, second = np.ascontiguousarray(both)
    levels = np.sort([level for level, _ in scale.levels])
    return [
        _alpha(both.T, "interval"),
        *(kappas(first, second, levels) if scale.levels else ()),
        *correlations(first, second),
        *differences(first, second, names),
    ]
