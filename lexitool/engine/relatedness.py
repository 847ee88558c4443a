"""The default model of how related two words are, which is wider than whether one translates the other.

It is a weighted mean of standardised cosines, in several views of the words: the documents they are in, the
company they keep, the auxiliary words they stand for, and the pretrained encoder's.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from lexitool.engine.analyser.tokenised import TokenisedCorpus, aligned
from lexitool.engine.numeric.nearest import nearest
from lexitool.engine.numeric.pairs import Pairs, unit_rows
from lexitool.engine.numeric.vectors import inverse_frequencies, svd, tf_idf, whitened
from lexitool.engine.published.bags import frequent
from lexitool.engine.ranker.language import Monolingual
from lexitool.engine.ranker.meaning import shared_space
from lexitool.engine.task import Task
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints
from lexitool.records.run import NO_WORD

DOCUMENT_DIMENSIONS = 250
# Only this many of a language's commonest words tie it to another, or stand for another's words.
SURE_WORDS = 10_000
STAND_INS = 5
# The weight of a stand-in falls by a factor of e for each eighth that its summed cosines fall behind.
STAND_IN_SHARPNESS = 8
ENCODER_WEIGHT = 3.0
# It has that weight if it puts the corpus's surest pairs this many standard deviations above random ones.
TRUSTED_FROM = 1.5
SAMPLE_WORDS = 1000
_NOBODY = Progress()

# Unit vectors in one space for the words of two languages; zeros for a word that it cannot place.
Space = tuple[Floats, Floats]


class View:
    """A space, with the mean and the spread of its cosines over random pairs of words."""

    def __init__(self, space: Space, weight: float = 1.0) -> None:
        self.source, self.target = space
        self.weight = weight
        first, second = (vectors[:: 1 + len(vectors) // SAMPLE_WORDS] for vectors in space)
        cosines = first[first.any(axis=1)] @ second[second.any(axis=1)].T
        self.mean = float(cosines.mean()) if cosines.size else 0.0
        self.spread = max(float(cosines.std()), 1e-3) if cosines.size else 1.0


@dataclass(frozen=True)
class RelatednessModel:
    views: list[View]

    def rows(self, words: Ints) -> Floats:
        """A row for each of these source words, a column for every target word; NaN where it cannot say."""
        return self.between(words, np.arange(len(self.views[0].target)), _NOBODY)

    def between(self, words: Ints, others: Ints, progress: Progress) -> Floats:
        """Standard deviations above a random pair, averaged over the views that place both words."""
        total, weights = np.zeros((2, len(words), len(others)), np.float32)
        with threadpool_limits(1):
            for view in progress.each(self.views):
                source, target = view.source[words], view.target[others]
                weight = np.outer(source.any(axis=1), target.any(axis=1)) * np.float32(view.weight)
                total += weight * (source @ target.T - view.mean) / view.spread
                weights += weight
        return np.asarray(total / np.where(weights, weights, np.nan), np.float32)


@dataclass(frozen=True)
class _Words:
    side: TokenisedCorpus
    # From the words around each word, in all of the language's documents.
    company: Floats


def fit_relatedness(task: Task, progress: Progress) -> RelatednessModel:
    with threadpool_limits(1):
        source, target, *helpers = (
            _Words(side, Monolingual(side, step).vectors)
            for side, step in progress.part(0, 0.5).shares((task.source, task.target, *task.aux))
        )
        direct = 0.6 if helpers else 1
        views = [View(space) for space in _tied(source, target, task.known, progress.part(0.5, direct))]
        for helper, step in progress.part(direct, 1).shares(helpers):
            first, second = (_stood_for(words, helper, half) for words, half in step.shares((source, target)))
            views.append(View((first, second), 1 / len(helpers)))
        if task.vectors:
            views.append(_encoder_view(task, task.vectors, (views[0].source, views[0].target)))
    return RelatednessModel(views)


def _encoder_view(task: Task, encoded: Space, documents: Space) -> View:
    """It has little say on a language that it was not taught."""
    # Each language has an offset of its own in the encoder's space, which says nothing of meaning.
    centred = np.vstack([unit_rows(vectors - vectors.mean(axis=0)) for vectors in encoded])
    view = View(_parted(_evened(centred), len(task.source)))
    words, others = _mutual_best(documents, aligned(task.source, task.target))
    source, target = task.source.vocabulary.keys, task.target.vocabulary.keys
    cosines = [
        view.source[w] @ view.target[o] for w, o in zip(words, others, strict=True) if source[w] != target[o]
    ]
    lead = (float(np.mean(cosines)) - view.mean) / view.spread if cosines else TRUSTED_FROM
    view.weight = ENCODER_WEIGHT * float(np.clip(lead / TRUSTED_FROM, 0, 1)) ** 2
    return view


def _evened(vectors: Floats) -> Floats:
    """Half-way to white, so that a few broad axes, such as word class, do not drown the rest."""
    return whitened(vectors, power=0.25, floor=1e-4)


def _tied(first: _Words, second: _Words, known: Ints, progress: Progress) -> tuple[Space, Space]:
    """The space of shared documents, and the space of company that its surest pairs then tie together."""
    sides = aligned(first.side, second.side)
    bags = [side.document_counts.T.tocsr() for side in sides]
    joined = sparse.hstack([tf_idf(counts, inverse_frequencies(counts)) for counts in bags], format="csr")
    _, strengths, words = svd(joined, DOCUMENT_DIMENSIONS, progress.part(0.1, 0.6), passes=2)
    documents = _parted(words * strengths**0.25, len(first.side))
    progress.update(0.7)
    proposals = [_mutual_best(documents, sides), _spelled_alike(*sides), (known[:, 0], known[:, 1])]
    ties = Pairs.union(proposals, (len(first.side), len(second.side)))
    return documents, shared_space(first.company, second.company, ties, np.ones(len(ties), np.float32))


def _parted(vectors: Floats, first_count: int) -> Space:
    both = unit_rows(np.ascontiguousarray(vectors))
    return both[:first_count], both[first_count:]


def _mutual_best(space: Space, sides: tuple[TokenisedCorpus, TokenisedCorpus]) -> tuple[Ints, Ints]:
    first, second = (np.flatnonzero(frequent(side))[:SURE_WORDS] for side in sides)
    found = nearest(space[0][first], space[1][second], 1)
    words, others = found.of_sources.cells()
    mutual = found.of_targets.ids[others, 0] == words
    return first[words[mutual]], second[others[mutual]]


def _spelled_alike(first: TokenisedCorpus, second: TokenisedCorpus) -> tuple[Ints, Ints]:
    others = np.array([second.vocabulary.ids.get(key, NO_WORD) for key in first.vocabulary.keys])
    words = np.flatnonzero(others != NO_WORD)
    return words, others[words]


def _stood_for(words: _Words, helper: _Words, progress: Progress) -> Floats:
    """Each word as a blend of the auxiliary words nearest to it, which often have more text behind them."""
    spaces = _tied(words, helper, np.zeros((0, 2), np.int32), progress.part(0, 0.6))
    own, helpers = (np.hstack(vectors) for vectors in zip(*spaces, strict=True))
    progress.update(0.6)
    best = nearest(own, helpers[:SURE_WORDS], STAND_INS).of_sources
    weights = np.exp(STAND_IN_SHARPNESS * (best.values - best.values[:, :1])) * (best.ids != NO_WORD)
    company = unit_rows(_evened(helper.company))
    return np.asarray(unit_rows(np.einsum("ws,wsd->wd", weights, company[best.ids])))
