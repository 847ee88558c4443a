"""Passages that face each other across two languages, and the words counted in them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.tokenised import PhraseUses
from lexitool.engine.numeric.compiled import compiled, in_parallel
from lexitool.engine.numeric.pairs import arrays_of, row_sums, scaled, unit_rows, with_data
from lexitool.records.arrays import Floats, Ints, Sparse

_NO_PHRASES = PhraseUses.none(0)
# To find a word's likely partners, this many of its passages are enough.
_ENOUGH_PASSAGES = 400


@dataclass(frozen=True)
class Passages:
    """Rows of (start, end) offsets into each side's tokens, and how surely each two say the same thing."""

    in_source: Ints
    in_target: Ints
    weights: Floats
    # How many parts each is cut into. A word is shared between the two parts nearest to it.
    parts: Ints | int = 1

    @classmethod
    def between(cls, source_starts: Ints, target_starts: Ints) -> "Passages":
        source, target = (
            np.column_stack([starts[:-1], starts[1:]]) for starts in (source_starts, target_starts)
        )
        return cls(source, target, np.ones(len(source), np.float32))


@dataclass(frozen=True)
class Counts:
    """Passage-by-word counts of each side."""

    source: Sparse
    target: Sparse
    weights: Floats

    def profiles(self) -> tuple[Sparse, Sparse]:
        """For each side a unit row for every word, whose dot products are cosines."""
        source, target = in_parallel(
            lambda counts: _profile(counts, self.weights), (self.source, self.target)
        )
        return source, target

    @cached_property
    def totals(self) -> tuple[Floats, Floats]:
        return self.source.T @ self.weights, self.target.T @ self.weights


def count_words(
    passages: Passages,
    tokens: tuple[Ints, Ints],
    shape: tuple[int, int],
    phrases: tuple[PhraseUses, PhraseUses] = (_NO_PHRASES, _NO_PHRASES),
) -> Counts:
    parts = np.broadcast_to(passages.parts, len(passages.weights)).astype(np.int64)

    def count(side: int) -> Sparse:
        spans = (passages.in_source, passages.in_target)[side]
        uses = np.searchsorted(phrases[side].places, spans)
        room = int((np.diff(spans) + np.diff(uses)).ravel() @ np.minimum(parts, 2))
        starts, words = np.zeros(parts.sum() + 1, np.int32), np.empty(room, np.int32)
        counts = np.empty(room, np.float32)
        _count(
            tokens[side],
            np.ascontiguousarray(spans),
            phrases[side].places,
            phrases[side].ids,
            np.ascontiguousarray(uses),
            parts,
            np.zeros(shape[side], np.float32),
            starts,
            words,
            counts,
        )
        return sparse.csr_array(
            (counts[: starts[-1]], words[: starts[-1]], starts), (len(starts) - 1, shape[side])
        )

    source, target = in_parallel(count, (0, 1))
    return Counts(source, target, np.repeat(passages.weights, parts))


def sketches(profiles: tuple[Sparse, Sparse]) -> tuple[Sparse, Sparse]:
    """The profiles, with only a sample of a common word's passages. Equally common words get the same."""
    source, target = in_parallel(_sketch, profiles)
    return source, target


def _profile(counts: Sparse, weights: Floats) -> Sparse:
    # numpy takes ten times as long over log1p.
    damped = with_data(counts, np.log(1 + counts.data))
    # Meeting in a long passage says less.
    lengths = row_sums(damped)
    usual = lengths.sum() / max(len(lengths), 1)
    damped = scaled(damped, np.sqrt(weights / (lengths + 0.2 * usual + 1e-9)))
    damped = damped.T.tocsr()
    return unit_rows(damped)


def _sketch(profile: Sparse) -> Sparse:
    shares = np.minimum(_ENOUGH_PASSAGES / (np.diff(profile.indptr) + np.float32(1)), 1, dtype=np.float32)
    lots = (np.arange(profile.shape[1]) * 0.6180339887 % 1).astype(np.float32)
    return scaled(sparse.csr_array(_draw(*arrays_of(profile), lots, shares), profile.shape), shares**-0.5)


@compiled
def _draw(
    starts: Ints, columns: Ints, values: Floats, lots: Floats, shares: Floats
) -> tuple[Floats, Ints, Ints]:
    """The cells whose column's lot is within their row's share."""
    kept_values, kept_columns, kept_starts = (
        np.empty_like(values),
        np.empty_like(columns),
        np.zeros_like(starts),
    )
    kept = np.uint64(0)
    for row in range(len(shares)):
        for cell in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            kept_values[kept], kept_columns[kept] = values[cell], columns[cell]
            kept += np.uint64(lots[np.uint32(columns[cell])] <= shares[row])
        kept_starts[row + 1] = kept
    return kept_values[:kept], kept_columns[:kept], kept_starts


@compiled
def _count(
    tokens: Ints, spans: Ints, phrase_places: Ints, phrase_ids: Ints, uses: Ints, parts: Ints,
    sums: Floats, starts: Ints, words: Ints, counts: Floats,
) -> None:  # fmt: skip
    row, filled = 0, 0
    for passage in range(len(spans)):
        start, length = spans[passage, 0], spans[passage, 1] - spans[passage, 0]
        step = length / (parts[passage] - 1) if parts[passage] > 1 else 1e12
        for part in range(parts[passage]):
            centre = part * step - 0.5
            first, last = max(0, int(centre - step + 1)), min(length, int(centre + step) + 1)
            places = phrase_places[uses[passage, 0] : uses[passage, 1]]
            skipped, reached = np.searchsorted(places, start + first), np.searchsorted(places, start + last)
            # The words, and then the phrases that begin among them.
            for item in range(first, last + reached - skipped):
                use = uses[passage, 0] + skipped + item - last
                word, place = (
                    (tokens[start + item], item)
                    if item < last
                    else (phrase_ids[use], phrase_places[use] - start)
                )
                share = 1 - abs(place - centre) / step
                if word >= 0 and share > 0.05:
                    if sums[word] == 0:
                        words[filled] = word
                        filled += 1
                    sums[word] += share
            for cell in range(starts[row], filled):
                counts[cell], sums[words[cell]] = sums[words[cell]], 0
            row += 1
            starts[row] = filled
