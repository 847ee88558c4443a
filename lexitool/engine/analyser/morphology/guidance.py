"""A quick way to find what every form translates to, for a caller that has not ranked the languages."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.morphology.analysis import Analysis, Basis
from lexitool.engine.analyser.morphology.letters import Letters, joined, numbered, spell_out
from lexitool.engine.analyser.morphology.translations import Translations
from lexitool.engine.analyser.tokenised import TokenisedCorpus, shared_ids
from lexitool.engine.ranker.alignment import align
from lexitool.engine.ranker.passages import Counts
from lexitool.progress import Progress
from lexitool.records.arrays import Ints, Sparse

# Of both languages together. A larger corpus shows enough of its paradigms without more.
_MOST_TOKENS = 2_500_000
_LEAST_LINKS = 0.04
_ROUNDS, _OPENING = 4, 5
_KIN_USES, _NEW, _UNTRANSLATED, _TELLING = 2, 0.5, 3, 8


def find_translations(
    side: TokenisedCorpus, helper: TokenisedCorpus, helper_analysis: Analysis, progress: Progress
) -> Translations:
    """Match the sentences of the shared documents, and link each form to the helper's words in them."""
    ids = shared_ids(side, helper)
    size = sum(len(each.select(ids).tokens) for each in (side, helper))
    ids = ids[:: 1 + size // _MOST_TOKENS]
    alignment = align(side.select(ids), helper.select(ids), progress.part(0, 0.6))
    sentences = alignment.word_counts(alignment.sentences)
    links = _link(sentences, side.vocabulary.keys, helper_analysis.groups, progress.part(0.6, 1))
    named = np.array(helper_analysis.dictionary_keys, object)[helper_analysis.groups]
    plain = (named == np.array(helper_analysis.keys, object)) & (
        helper_analysis.bases[helper_analysis.groups] == Basis.LEMMATISER
    )
    return Translations(links, helper_analysis.groups, plain)


def _link(sentences: Counts, keys: Sequence[str], groups: Ints, progress: Progress) -> Sparse:
    """Form by helper word, by IBM model 1.

    Each sentence is explained by what the others show, so that a form met once cannot claim all around it.
    Such a form is known by the forms that begin or end as it does.
    """
    source, target = sentences.source, sentences.target
    # A cell for each form of each sentence with each helper word of its partner.
    rows = np.repeat(np.arange(source.shape[0], dtype=np.int32), np.diff(target.indptr))
    facing = source[rows]
    sizes, forms = np.diff(facing.indptr), facing.indices
    words, weights = np.repeat(target.indices, sizes), np.repeat(sentences.weights[rows], sizes)
    meanings, token = groups[words], np.repeat(np.arange(len(rows), dtype=np.int32), sizes)
    rates = np.bincount(groups[target.indices]) / (target.nnz + 1)
    letters = spell_out(keys)
    levels = [*(_openings(each) for each in (letters, letters.mirrored())), np.arange(len(keys))]
    cells = [numbered(level[forms].astype(np.int64) << 32 | meanings) for level in levels]
    form_weights = source.astype(bool).T @ sentences.weights
    others = [
        (np.bincount(level, form_weights).astype(np.float32)[level[forms]] - weights).clip(0)
        for level in levels
    ]
    chance = rates.astype(np.float32)[meanings]
    links = weights / np.repeat(sizes + np.float32(1), sizes).astype(np.float32)
    for _ in progress.each(range(_ROUNDS)):
        front, back, own = (
            (np.bincount(cell, links).astype(np.float32)[cell] - links).clip(0) for cell in cells
        )
        by_kin = (front + chance) / (others[0] + 1) * 0.7 + (back + chance) / (others[1] + 3) * 0.3
        odds = (own + _KIN_USES * by_kin) / (others[2] + _KIN_USES) + chance * _NEW / (others[2] + 1)
        totals = np.bincount(token, odds, len(rows)) + _UNTRANSLATED * rates[groups[target.indices]]
        links = odds * weights / totals.astype(np.float32)[token]
    # Words that any sentence might have are no sign of a meaning.
    links *= odds / (odds + _TELLING * chance)
    kept = links > _LEAST_LINKS
    return sparse.csr_array((links[kept], (forms[kept], words[kept])), (len(keys), len(groups)))


def _openings(letters: Letters) -> Ints:
    """The same number for words whose first few letters are the same."""
    hashes: Ints = np.zeros(len(letters.lengths), np.int64)
    padded = np.append(letters.plain, [0] * _OPENING)
    for place in range(_OPENING):
        hashes = joined(hashes, (padded[letters.starts[:-1] + place] + 1) * (place < letters.lengths))
    return numbered(hashes)
