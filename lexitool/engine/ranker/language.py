"""What can be known of one language's words without looking at another."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.endings import ending_numbers
from lexitool.engine.analyser.families import family_ties
from lexitool.engine.analyser.inflections import compound_parts, dictionary_forms, kinship
from lexitool.engine.analyser.morphology.translations import membership
from lexitool.engine.analyser.phrases import inner_headwords
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.contexts import associations, dense_vectors
from lexitool.engine.numeric.memory import PackedTable
from lexitool.engine.numeric.pairs import lengths, pruned, row_sums, scaled, unit_rows
from lexitool.engine.numeric.products import times
from lexitool.engine.numeric.tally import tally
from lexitool.engine.ranker.spelling import letter_numbers, letter_runs, run_profiles
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints, Sparse
from lexitool.records.run import NO_WORD
from lexitool.text.romanise import plain_letters

_DIMENSIONS, _SCARCE_DIMENSIONS, _GRAMMAR_DIMENSIONS = 192, 320, 80
# With fewer running words than this, wide company alone says too little of most words.
_SCARCE = 2_000_000
# How much of two forms' kinship rests on their being sorted into one family.
_BY_FAMILY = 0.45
_COMPANY_STEMS = 8000
_NEIGHBOUR_WORDS, _FUNCTION_WORDS = 500, 200
_WORDS_OF_A_RUN = 3
_WINDOWS = {
    "near": {-2: 0.5, -1: 1.0, 1: 1.0, 2: 0.5},
    "wide": {distance: abs(distance) ** -0.3 for distance in range(-14, 15) if distance},
}
# Gold lists leave out this many of a language's commonest words.
NEVER_ASKED = 100


class Monolingual:
    def __init__(self, side: TokenisedCorpus, progress: Progress) -> None:
        self.side, self.words = side, side.vocabulary
        keys, counts = self.words.keys, self.words.counts
        plain, uses = plain_letters(keys), side.uses()
        self.letters, self.runs = letter_numbers(plain), letter_runs(plain)
        # A word's last two letters hint at its part of speech and inflection.
        self.endings = ending_numbers(keys, 2)
        self.capitals = np.array([form[:1].isupper() + form[-1:].isupper() for form in self.words.forms])
        self.log_rates = np.log(counts / self.words.running_words, dtype=np.float32)
        self.burstiness = np.log(counts / np.diff(side.document_counts.indptr), dtype=np.float32)

        self.stem_counts = tally(side.stem_tokens, len(side.stem_names))
        self.single, self.stem_of = side.phrases.sizes == 1, side.stems_of_words()
        cells = (self.single.astype(np.float32), self.stem_of, np.arange(len(keys) + 1, dtype=np.int32))
        self.in_stems = sparse.csr_array(cells, (len(keys), len(self.stem_counts)))

        progress.update(0.2)
        self.common_stems, stems = self._common_stems()
        company = {
            name: associations(uses, stems, len(self.common_stems), window, side.phrases.sizes)
            for name, window in _WINDOWS.items()
        }
        progress.update(0.5)
        del stems
        self.is_scarce = len(side.tokens) < _SCARCE
        neighbours = self._neighbours(uses, 1)
        further = self._neighbours(uses, 2) if self.is_scarce else []
        del uses
        own_vectors = self._vectors([(0.25, neighbours), (1, [company["wide"]])], _DIMENSIONS)
        self.grammar = self._grammar(neighbours)
        progress.update(0.7)
        kin = (1 - _BY_FAMILY) * kinship(keys, own_vectors) + _BY_FAMILY * family_ties(self.words.groups)
        if self.is_scarce:
            # Kinship came first, since spelling would make any two words that look alike seem related.
            tables = (0.6, neighbours), (0.35, further), (1, [company["wide"]]), (0.5, [self._shared_runs()])
            own_vectors = self._vectors(tables, _SCARCE_DIMENSIONS)
        # Word by common stem: what stands next to each word, and what stands around it.
        self.company = {name: PackedTable.of(table) for name, table in company.items()}
        del neighbours, company
        progress.update(0.8)
        self.kin = pruned(scaled(kin, self.single, self.single))
        self.family_rates = np.log((counts + self.kin @ counts) / self.words.running_words, dtype=np.float32)
        self._find_parts()
        self.groups = dictionary_forms(keys, counts, self.kin)
        weighted = scaled(self.kin, columns=np.sqrt(counts))
        # Each word's other forms, the common ones weighing most, in rows that sum to less than 1.
        self.relatives = scaled(weighted, 1 / (row_sums(weighted) + 2))
        # The rarer a word, the more it borrows from its other forms and from its parts.
        need = (1.2 * (10 / (counts + 5)) ** 0.3).astype(np.float32)[:, None]
        self.vectors = unit_rows(own_vectors + need * times(self.relatives + 0.3 * self.parts, own_vectors))
        self.traits = self._traits()

    def __len__(self) -> int:
        return len(self.side)

    def twins_in(self, other: "Monolingual") -> Ints:
        """The id of the other language's word that is spelled like each of these, or NO_WORD."""
        return np.fromiter(map(other.words.ids.get, self.words.keys, repeat(NO_WORD)), np.int32, len(self))

    def _find_parts(self) -> None:
        """What each phrase and each compound is made of."""
        words, itself = self.words, sparse.eye_array(len(self), dtype=np.float32, format="csr")
        self.inner = inner_headwords(self.side.phrases.words)
        # A function word says little of what a phrase means.
        telling = np.clip(-5 - self.log_rates, 0.2, 2) / 2
        self.parts = pruned(
            scaled(compound_parts(words.keys, words.ids), self.single, self.single)
            + scaled(self.inner, columns=self.single * telling)
        )
        self.inner_or_self = (itself + self.parts.sign()).tocsr()
        # A word is translated as a whole or by its parts. A phrase is the sum of its words.
        total = row_sums(self.parts)
        self.pieces = scaled(itself, self.single) + scaled(
            self.parts, 1 / np.maximum(total, 2 * self.single + 1e-9)
        )

    def _common_stems(self) -> tuple[Ints, Ints]:
        """The stems that count as company, and each running word's place among them, or -1."""
        common = self.stem_counts >= max(3, np.sort(self.stem_counts)[-_COMPANY_STEMS:][0])
        places = np.where(common, np.cumsum(common, dtype=np.int32) - 1, np.int32(-1))
        return np.flatnonzero(common), places[self.side.stem_tokens]

    def _neighbours(self, uses: Sparse, distance: int) -> list[Sparse]:
        """The common words so far before each word, and so far after it."""
        common = np.where(self.side.tokens < _NEIGHBOUR_WORDS, self.side.tokens, -1)
        sizes = self.side.phrases.sizes
        return [
            associations(uses, common, _NEIGHBOUR_WORDS, {step: 1}, sizes) for step in (-distance, distance)
        ]

    def _shared_runs(self) -> Sparse:
        """Each word's runs of letters, as far as other words have them too."""
        runs = run_profiles(self.runs, self.runs)[0]
        return runs[:, np.flatnonzero(np.bincount(runs.indices) >= _WORDS_OF_A_RUN)]

    def _grammar(self, neighbours: list[Sparse]) -> Floats:
        """Vectors for a form's part in a sentence, from its small neighbours, its ending and its capital."""
        keys = self.words.keys
        kinds = ending_numbers(keys, 1), self.endings, ending_numbers(keys, 3), self.capitals.clip(0, 1)
        roots = [table[:, :_FUNCTION_WORDS].sqrt() for table in neighbours]
        parts = [(table, 1 / lengths(table)) for table in roots]
        parts += [(membership(kind), np.full(len(self), 0.5)) for kind in kinds]
        return dense_vectors(parts, _GRAMMAR_DIMENSIONS)

    def _vectors(self, tables: Sequence[tuple[float, list[Sparse]]], dimensions: int) -> Floats:
        """From kinds of table that have a row for each word, each kind with its weight."""
        # Common words have the surer rows, so they choose the axes.
        sureness = np.log(self.words.counts.clip(2, 300))
        parts = [(table, weight * sureness / lengths(table)) for weight, kind in tables for table in kind]
        return dense_vectors(parts, dimensions)

    def _traits(self) -> dict[str, Floats]:
        counts, forms = self.words.counts.astype(np.float32), row_sums(self.kin)
        letters = (self.letters > 0).sum(axis=1, dtype=np.float32)
        longer = (letters * forms - self.kin @ letters) / (forms + 0.5)
        longer_by_ending = np.bincount(self.endings, longer) / (np.bincount(self.endings) + 5)
        wholes, parts = self.inner.nonzero()
        shares = counts[wholes] / counts[parts]
        in_phrase, of_part = np.zeros((2, len(self)), np.float32)
        np.maximum.at(in_phrase, parts, shares)
        np.maximum.at(of_part, wholes, shares)
        members = self.side.phrases.words
        edges = members[:, 0], members[np.arange(len(self)), self.side.phrases.sizes - 1]
        self.phrase_traits = {
            "is a phrase": (~self.single).astype(np.float32),
            "share in a phrase": in_phrase,
            "share of its part": of_part,
            "common edge": ~self.single * (self.log_rates[np.minimum(*edges)] + 8).clip(0),
        }
        return {
            # Capped, so that nothing is learned from being too common for a gold list.
            "count": np.log(np.minimum(counts, counts[: NEVER_ASKED + 1][-1])),
            "burstiness": self.burstiness,
            "length": letters / (letters.mean() + 1e-6),
            "forms": np.log1p(forms),
            "share of forms": counts / (counts + self.kin @ counts),
            "share of stem": counts / self.stem_counts[self.stem_of],
            "longer than forms": longer,
            "ending is longer": longer_by_ending[self.endings],
            "dictionary form": (self.groups == np.arange(len(self))).astype(np.float32),
            "in compounds": np.log1p(row_sums(self.parts.T)),
        }
