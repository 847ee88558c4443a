"""One language's documents, in the two ways that they are compared: as bags of stems, and by sentence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.tokenised import STEM_LETTERS, TokenisedCorpus, offsets, segment_counts
from lexitool.engine.numeric.nearest import Nearest, best_cells, nearest
from lexitool.engine.numeric.pairs import pruned, scaled, unit_rows
from lexitool.engine.numeric.vectors import inverse_frequencies
from lexitool.records.arrays import Ints, Sparse
from lexitool.records.run import NO_WORD
from lexitool.text.romanise import plain_letters

# A document is known by so many of its stems, which bounds the work that a long one makes.
_STEMS_COMPARED = 400
# Sentences are compared only if they begin within so many words of their document's start.
_OPENING_WORDS = 500
# The first words say what a document is about, so they count for more.
_LEAD_WORDS, _LEAD_WEIGHT = 20, 2.0
# Below 1, since the rarest stems are those whose translations are least sure.
_RARITY_POWER = 0.7
_LIKE_DOCUMENTS = 100
# For each document, how many meetings with another in some stem a search may look at.
_MEETINGS = 6000


class Pile:
    def __init__(self, side: TokenisedCorpus) -> None:
        self.side, self.stems = side, side.stem_names
        counts = _stem_counts(side)
        self.rarity = inverse_frequencies(counts)
        self.openings = _openings(side, _OPENING_WORDS)
        self.opening_sentences = np.diff(self.openings.document_sentences)
        counts = counts + _LEAD_WEIGHT * _stem_counts(_openings(side, _LEAD_WORDS))
        # Document by stem, by tf-idf.
        self.bags = _heaviest(scaled(counts.log1p(), columns=self.rarity**_RARITY_POWER), _STEMS_COMPARED)
        self.stem_of_headword = side.stems_of_words()
        self.stem_ids = {stem: number for number, stem in enumerate(self.stems) if stem}

    def __len__(self) -> int:
        return int(self.bags.shape[0])

    @cached_property
    def like_documents(self) -> Sparse:
        """Document by document: how far each stands out among the other's neighbours in this pile."""
        bags: Sparse = unit_rows(self.bags)
        near = search(bags, bags, _LIKE_DOCUMENTS, 2 * len(self)).of_sources
        rows, columns = near.cells()
        values = (near.values - 0.7 * near.values[:, -1:])[near.ids != NO_WORD] * (rows != columns)
        return sparse.csr_array((values, (rows, columns)), (len(self), len(self)))

    def stems_of(self, words: Sequence[str]) -> Ints:
        """NO_WORD for a phrase, and for a word that nothing here begins like."""
        stems = []
        for word, letters in zip(words, plain_letters([w.replace("\n", " ") for w in words]), strict=True):
            if (headword := self.side.vocabulary.find(word)) != NO_WORD:
                stems.append(self.stem_of_headword[headword])
            else:
                stems.append(NO_WORD if " " in word else self.stem_ids.get(letters[:STEM_LETTERS], NO_WORD))
        return np.array(stems, np.int32)

    def openings_of(self, documents: Ints) -> TokenisedCorpus:
        """A document may be given more than once."""
        return self.openings.select([self.openings.document_ids[number] for number in documents.tolist()])


def search(first: Sparse, second: Sparse, width: int, documents: float) -> Nearest:
    """Only the rarer columns are searched, so the work grows with the documents and not with their square."""
    meetings = np.prod(
        [np.bincount(bags.indices, minlength=bags.shape[1]) for bags in (first, second)], axis=0
    )
    order, searched = np.argsort(meetings, kind="stable"), np.zeros(len(meetings), bool)
    searched[order] = np.cumsum(meetings[order]) <= _MEETINGS * documents
    return nearest(pruned(scaled(first, columns=searched)), second, width)


def _stem_counts(side: TokenisedCorpus) -> Sparse:
    return segment_counts(side.stem_tokens, side.document_starts, len(side.stem_names)).T.tocsr()


def _heaviest(bags: Sparse, most: int) -> Sparse:
    cells = bags.tocoo()
    width = min(most, np.diff(bags.indptr).max(initial=1))
    best = best_cells(cells.row, cells.col, cells.data, bags.shape[0], width)
    return sparse.csr_array((best.values[best.ids != NO_WORD], best.cells()), bags.shape)


def _openings(side: TokenisedCorpus, words: int) -> TokenisedCorpus:
    ends = np.searchsorted(side.sentence_starts, side.document_starts[:-1] + words)
    ends = np.minimum(ends, side.document_sentences[1:])
    sizes = np.diff(side.sentence_starts)
    kept = np.arange(len(sizes)) < np.repeat(ends, np.diff(side.document_sentences))
    kept_tokens = np.repeat(kept, sizes)
    return replace(
        side,
        tokens=side.tokens[kept_tokens],
        stem_tokens=side.stem_tokens[kept_tokens],
        sentence_starts=offsets(sizes[kept]),
        document_sentences=offsets(ends - side.document_sentences[:-1]),
    )
