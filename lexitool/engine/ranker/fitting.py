"""Fits one network to shortlists whose right answers are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from lexitool.engine.numeric.membership import among
from lexitool.engine.ranker.network import Network
from lexitool.engine.ranker.signals import FORWARD, Signals
from lexitool.progress import Progress
from lexitool.records.arrays import Flags, Floats, Ints

_LISTS_A_STEP = 64
_RATE, _DECAY = 6e-3, 0.3
# Of a longer shortlist, the likeliest half of this many are kept, and as many others at random.
_LONGEST_LIST = 80
_ROUGH_GUIDES = ("sentences/strength", "articles/strength", "company/vectors")
_POINTWISE_WEIGHT = 0.15
# A gold list read backward lacks more of the right answers.
_BACKWARD_WEIGHT = 0.4


@dataclass(frozen=True)
class Recipe:
    """A network is the mean of a few small ones, which is steadier than one of their joint size."""

    hidden: int
    steps: int
    # One for each of those. Shifting a whole shortlist's signals stops it from leaning on one corpus's look.
    shifts: tuple[float, ...] = (0.6,)
    # A large shift flattens the scores, which this undoes. It also leaves a score's level saying little.
    sharpness: float = 1
    most_weight_of_score: float | None = None
    # The best candidate's lead is small in any large vocabulary, so it carries over badly between corpora.
    most_weight_of_lead: float = 0.8
    # Of the corpus's size, and of the best candidate's cosine in its articles.
    most_weight_of_corpus: float | None = None
    # One for each of `Signals.assurances`.
    most_weights_of_assurances: tuple[float, ...] = ()


@dataclass(frozen=True)
class Answers:
    """A gold list in word ids."""

    # Rows of (source id, target id). A word whose translation the corpus lacks has NO_WORD for its target.
    pairs: Ints
    weight: float = 1


@dataclass(frozen=True)
class Examples:
    """The shortlists of the words that a gold list asks about, one after another."""

    names: list[str]
    # A row for each pair.
    rows: Floats
    right: Flags
    lengths: Ints
    weight: float


def examples(signals: Signals, answers: Answers, twins: Ints, direction: int) -> Examples:
    """`twins` has the target id spelled like each source word.

    Gold lists leave out words that translate as themselves, so such pairs are neither right nor wrong here,
    unless one language uses the word far less, and so is only quoting it.
    """
    pairs, gold = signals.pairs, answers.pairs
    owners = (pairs.sources, pairs.targets)[direction]
    borrowed = (twins[pairs.sources] == pairs.targets) & (signals.values("traits/rate gap") < 1.5)
    chosen = np.flatnonzero(np.isin(owners, gold[:, direction]) & ~borrowed)
    right = among(pairs.sources[chosen], pairs.targets[chosen], gold)
    likely = np.sum([signals.values(name, chosen) for name in _ROUGH_GUIDES], axis=0)
    favoured = right | (ranks_among(owners[chosen], likely) < _LONGEST_LIST // 2)
    lots = np.random.default_rng(0).random(len(chosen))
    kept = np.flatnonzero(ranks_among(owners[chosen], favoured + lots) < _LONGEST_LIST)
    kept = kept[np.argsort(owners[chosen[kept]], kind="stable")]
    lengths = np.unique(owners[chosen[kept]], return_counts=True)[1]
    rows = np.ascontiguousarray(signals.matrix(chosen[kept], direction).T)
    weight = answers.weight * (1 if direction == FORWARD else _BACKWARD_WEIGHT)
    return Examples(signals.names, rows, right[kept], lengths, weight)


def ranks_among(owners: Ints, values: Floats) -> Ints:
    """Each value's place among those of its owner, greatest first."""
    order, ranks = np.lexsort((-values, owners)), np.zeros(len(owners), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    return ranks


def fit_network(sets: Sequence[Examples], recipe: Recipe, progress: Progress) -> Network:
    """It still needs its `calibration`."""
    sets = [part for part in sets if len(part.lengths)]
    rows, right = np.vstack([part.rows for part in sets]), np.concatenate([part.right for part in sets])
    lengths = np.concatenate([part.lengths for part in sets])
    # A large gold list counts for more than a small one, but not in proportion.
    sizes = np.array([len(part.lengths) for part in sets])
    shares = np.repeat([part.weight for part in sets] / np.sqrt(sizes), sizes)
    usual, spread = rows[::5].mean(axis=0), np.maximum(rows[::5].std(axis=0), _spread_where_used(sets)) + 0.02
    rows -= usual
    rows /= spread
    members = [
        _descend(rows, right, lengths, shares / shares.sum(), recipe, member, step)
        for member, step in progress.shares(range(len(recipe.shifts)))
    ]
    hidden, bias, output, offsets = map(np.hstack, zip(*members, strict=True))
    hidden, scale = hidden.T / spread, recipe.sharpness / len(members)
    return Network(
        sets[0].names,
        usual,
        hidden,
        bias - hidden @ usual,
        scale * output,
        scale * offsets.sum(keepdims=True),
        np.zeros(0, np.float32),
    )


def _spread_where_used(sets: Sequence[Examples]) -> Floats:
    """A signal that most lessons lack, such as an auxiliary language's, must not look huge in the others."""
    variances = np.array([part.rows[::3].var(axis=0) for part in sets])
    sizes = np.array([len(part.rows) for part in sets])[:, None] * (variances > 0)
    return np.asarray(np.sqrt((variances * sizes).sum(axis=0) / (sizes.sum(axis=0) + 1)), np.float32)


def _descend(
    rows: Floats, right: Flags, lengths: Ints, shares: Floats, recipe: Recipe, member: int, progress: Progress
) -> list[Floats]:
    """Adam, on the chance that a softmax over each shortlist falls on a right answer."""
    random, starts = np.random.default_rng(member), np.cumsum(lengths) - lengths
    hidden = random.standard_normal((rows.shape[1], recipe.hidden), np.float32) * (0.5 / rows.shape[1] ** 0.5)
    output = random.standard_normal(recipe.hidden, np.float32) * (0.5 / recipe.hidden**0.5)
    bias, offset = np.zeros(recipe.hidden, np.float32), np.full(1, -4, np.float32)
    weights = [hidden, bias, output, offset]
    means, squares = ([np.zeros_like(part) for part in weights] for _ in range(2))
    batches = random.choice(len(lengths), (recipe.steps, _LISTS_A_STEP), p=shares)
    for step in progress.each(range(recipe.steps)):
        sizes = lengths[batches[step]]
        firsts = np.cumsum(sizes) - sizes
        chosen = np.repeat(starts[batches[step]] - firsts, sizes) + np.arange(sizes.sum())
        inputs, wanted = rows.take(chosen, axis=0), right[chosen]
        noise = random.standard_normal((len(sizes), rows.shape[1]), np.float32)
        inputs += np.repeat(recipe.shifts[member] * noise, sizes, axis=0)
        active = inputs @ hidden
        active += bias
        np.maximum(active, 0, out=active)
        scores = active @ output + offset
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes)) + 1e-20
        total, on_right = (np.repeat(np.add.reduceat(part, firsts), sizes) for part in (odds, odds * wanted))
        listwise = (on_right > 0) * (odds / total - odds * wanted / (on_right + 1e-30))
        # The pointwise term makes scores comparable between words.
        error = (listwise + _POINTWISE_WEIGHT * (expit(scores) - wanted)) / len(sizes)
        inner = (active > 0) * error[:, None]
        slopes = [
            inputs.T @ inner * output,
            inner.sum(axis=0) * output,
            error @ active,
            error.sum(keepdims=True),
        ]
        rate = _RATE * min(1, (step + 1) / 30) * (1 - step / recipe.steps)
        for part, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8)
        hidden *= 1 - rate * _DECAY
    return weights
