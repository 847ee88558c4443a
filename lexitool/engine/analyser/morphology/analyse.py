"""From a tokenised corpus to an analysis."""

import numpy as np
from threadpoolctl import threadpool_limits

from lexitool.engine.analyser.morphology.analysis import Analysis, Basis
from lexitool.engine.analyser.morphology.grouping import Kinship, group_forms
from lexitool.engine.analyser.morphology.lemmatiser import coverage, lemmatised
from lexitool.engine.analyser.morphology.naming import Naming
from lexitool.engine.analyser.morphology.proper_names import with_names_apart
from lexitool.engine.analyser.morphology.scorer import Scorer, Scorers, shipped_scorers
from lexitool.engine.analyser.morphology.signals import Comparison
from lexitool.engine.analyser.morphology.translations import Translations
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.progress import Progress
from lexitool.records.arrays import Ints

_DOUBT_OF_UNSEEN = 0.8
# In languages unlike those it was trained on, the network trusts a common, short form too little as a name.
_FOR_USES, _A_LETTER = 0.6, 0.5


def analyse(
    side: TokenisedCorpus,
    progress: Progress,
    translations: Translations | None = None,
    *,
    scorers: Scorers | None = None,
) -> Analysis:
    """File every form of `side` under a dictionary form. It should have been tokenised with no form left out.

    `scorers` are for trying weights other than the shipped ones.
    """
    start = lemmatised(side.vocabulary, progress.part(0, 0.25))
    if len(side) < 2:
        return start
    scorers, translations = scorers or shipped_scorers(), translations or Translations.none(len(side))
    settled = np.where(start.bases[start.groups] == Basis.LEMMATISER, start.groups, -1)
    meanings = translations.meanings()
    with threadpool_limits(1):
        comparison = Comparison(side, meanings, settled >= 0, progress.part(0.25, 0.6))
        kinship = _kinship(comparison, settled, scorers.kinship, progress.part(0.6, 0.85))
        groups = group_forms(kinship, side.vocabulary, settled, meanings, progress.part(0.85, 0.92))
        naming, fitness = Naming(comparison, translations, groups, settled < 0), np.zeros(len(side))
        chances = scorers.naming.chances(naming.signals, len(naming.choices), progress.part(0.95, 1))
    fitness[naming.choices] = np.log(chances + 1e-6)
    fitness += _FOR_USES * comparison.log_counts - _A_LETTER * comparison.letters.lengths
    fittest = np.lexsort((-fitness, settled < 0, groups))
    heads = fittest[np.flatnonzero(np.diff(groups[fittest], prepend=-1))]
    found = start.moved(
        start.groups[heads][groups], start.dictionary_keys, start.dictionary_forms, start.bases
    )
    return with_names_apart(found, side)


def unaided_groups(side: TokenisedCorpus, progress: Progress) -> Ints:
    """A number for each form that it shares with the others of its word, from its language's text alone."""
    if len(side) < 2:
        return np.arange(len(side))
    settled, meanings = np.full(len(side), -1), Translations.none(len(side)).meanings()
    comparison = Comparison(side, meanings, settled >= 0, progress.part(0, 0.5))
    kinship = _kinship(comparison, settled, shipped_scorers().kinship, progress.part(0.5, 0.9))
    return group_forms(kinship, side.vocabulary, settled, meanings, progress.part(0.9, 1))


def _kinship(comparison: Comparison, settled: Ints, scorer: Scorer, progress: Progress) -> Kinship:
    """The pairs that the lemmatiser left open, and the chance that each is one word."""
    first, second = settled[comparison.pairs.sources], settled[comparison.pairs.targets]
    labelled = (first >= 0) & (second >= 0)
    alike, seen = (each[~labelled] for each in comparison.tally(labelled, first == second))
    asked = np.flatnonzero(~labelled)
    chances = scorer.chances(lambda block: comparison.signals(asked[block]), len(asked), progress)
    # The better the lemmatiser knows a language, the less likely is a change that its own groups never show.
    chances *= 1 - _DOUBT_OF_UNSEEN * coverage(settled >= 0) ** 2 / (1 + alike)
    # What the lemmatiser made of the same change counts for up to half.
    weight = seen / (seen + 2) / 2
    chances = (1 - weight) * chances + weight * alike / np.maximum(seen, 1)
    return Kinship(comparison.pairs.only(~labelled), chances, comparison.regularity(asked))
