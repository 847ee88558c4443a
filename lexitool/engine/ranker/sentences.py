"""Finds the sentences that say the same thing inside each pair of documents."""

from typing import NamedTuple

import numpy as np

from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.numeric.compiled import blocks, compiled, in_parallel
from lexitool.engine.numeric.pairs import arrays_of, row_sums
from lexitool.engine.numeric.tally import tally
from lexitool.engine.ranker.passages import Passages
from lexitool.records.arrays import Floats, Ints, Sparse

# Longer documents are cut into as many stretches on each side, so that work grows only with length.
_MOST_SENTENCES, _MOST_TOKENS = 1500, 30_000
# The chance that a word with a known translation is rendered by it in the matching sentence.
_RENDERED = 0.6
# Words are not independent witnesses, so their log odds are tempered.
_TEMPER = 0.7
# In log odds: against any two sentences matching, for each step of the ordered path, and for lying on it.
_DOUBT, _PATH_STEP, _ON_PATH = 1.5, 1.5, 1.0
_UNLIKE_LENGTH = 1.5
_LEAST_CHANCE = 0.03


class _Text(NamedTuple):
    """One side, as the compiled loops need it."""

    stems: Ints
    sentence_starts: Ints
    # Each stem's share of all tokens.
    rates: Floats
    # Each stem's translations, and the log of its chance of going unrendered.
    table_starts: Ints
    translations: Ints
    chances: Floats
    lost: Floats

    @classmethod
    def of(cls, side: TokenisedCorpus, table: Sparse) -> "_Text":
        rates = tally(side.stem_tokens, len(side.stem_names)) / (len(side.stem_tokens) + 1)
        lost = np.log1p(-_RENDERED * np.minimum(row_sums(table), 1), dtype=np.float32)
        return cls(side.stem_tokens, side.sentence_starts, rates.astype(np.float32), *arrays_of(table), lost)


def matching_sentences(source: TokenisedCorpus, target: TokenisedCorpus, table: Sparse) -> Passages:
    """`table` has the chance, for each source stem and target stem, that one is rendered by the other."""
    texts = in_parallel(lambda both: _Text.of(*both), [(source, table), (target, table.T.tocsr())])
    stretches = _stretches(source, target)
    sizes = [np.log(np.diff(side.sentence_starts) + 2, dtype=np.float32) for side in (source, target)]
    for of_side in sizes:
        of_side -= of_side.sum() / (len(of_side) + 1)
    # For each sentence of each side: its best partner and the log odds that they match.
    partners = [np.zeros(len(of_side), np.int64) for of_side in sizes]
    odds = [np.full(len(of_side), -30, np.float32) for of_side in sizes]

    def match(block: slice) -> None:
        heads = [np.full(len(text.rates), -1, np.int32) for text in texts]
        for s_first, s_last, t_first, t_last in stretches[block].tolist():
            forward = _evidence(s_first, s_last, t_first, t_last, *texts[0], *texts[1][:3], *heads)
            backward = _evidence(t_first, t_last, s_first, s_last, *texts[1], *texts[0][:3], *heads[::-1])
            s, t = slice(s_first, s_last), slice(t_first, t_last)
            chosen = partners[0][s], odds[0][s], partners[1][t], odds[1][t]
            _choose(forward, backward, sizes[0][s], sizes[1][t], *chosen)
            partners[0][s] += t_first
            partners[1][t] += s_first

    in_parallel(match, blocks(len(stretches), 64))
    rows = np.concatenate([np.arange(len(odds[0])), partners[1]])
    columns = np.concatenate([partners[0], np.arange(len(odds[1]))])
    weights = 1 / (1 + np.exp(-np.concatenate(odds)))
    # A mutual choice is listed once; a one-sided one counts for less.
    mutual = (partners[0][rows] == columns) & (partners[1][columns] == rows)
    weights *= np.where(mutual, np.arange(len(rows)) < len(odds[0]), 0.4)
    kept = weights > _LEAST_CHANCE
    in_source, in_target = (
        side.sentence_starts[chosen[kept, None] + [0, 1]]
        for side, chosen in ((source, rows), (target, columns))
    )
    return Passages(in_source, in_target, weights[kept].astype(np.float32))


def _stretches(source: TokenisedCorpus, target: TokenisedCorpus) -> Ints:
    """Rows of first and last source sentence, first and last target sentence."""
    source_firsts, target_firsts = source.document_sentences, target.document_sentences
    sizes = np.column_stack([np.diff(source_firsts), np.diff(target_firsts)])
    tokens = np.maximum(np.diff(source.document_starts), np.diff(target.document_starts))
    cuts = np.maximum(-(-sizes.max(axis=1) // _MOST_SENTENCES), -(-tokens // _MOST_TOKENS))
    document = np.repeat(np.arange(len(cuts)), cuts)
    cut = np.arange(len(document)) - np.repeat(np.cumsum(cuts) - cuts, cuts)
    rows = np.column_stack(
        [
            firsts[document] + sizes[document, side] * (cut + end) // cuts[document]
            for side, firsts in enumerate((source_firsts, target_firsts))
            for end in (0, 1)
        ]
    )
    return np.asarray(rows[(rows[:, 0] < rows[:, 1]) & (rows[:, 2] < rows[:, 3])])


@compiled
def _evidence(
    first: int, last: int, other_first: int, other_last: int,
    tokens: Ints, starts: Ints, _: Floats, table_starts: Ints, translations: Ints, chances: Floats,
    lost: Floats, other_tokens: Ints, other_starts: Ints, other_rates: Floats, own_heads: Ints, heads: Ints,
) -> Floats:  # fmt: skip
    """For each two sentences, the log odds that the words of the one are rendered in the other."""
    offset, size = other_starts[other_first], other_starts[other_last] - other_starts[other_first]
    # Linked lists of where each stem is in the other document, with the length of the rest of each list.
    earlier, uses, sentence_of = np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.int32)
    for sentence in range(other_first, other_last):
        for place in range(other_starts[sentence] - offset, other_starts[sentence + 1] - offset):
            stem = other_tokens[offset + place]
            earlier[place], heads[stem], sentence_of[place] = heads[stem], place, sentence - other_first
            uses[place] = 1 + (uses[earlier[place]] if earlier[place] >= 0 else 0)
    # The same for this document's sentences, since what a stem shows is worked out once for all its uses.
    start, width = starts[first], other_last - other_first
    before, row_of = np.empty((2, starts[last] - start), np.int32)
    odds, gains = np.empty((last - first, width), np.float32), np.zeros(width, np.float32)
    for sentence in range(first, last):
        all_lost = np.float32(0)
        for place in range(starts[sentence] - start, starts[sentence + 1] - start):
            stem = tokens[start + place]
            before[place], own_heads[stem], row_of[place] = own_heads[stem], place, sentence - first
            all_lost += lost[stem]
        odds[sentence - first] = all_lost
    touched, shown = np.zeros(width + 1, np.uint32), np.zeros(width, np.float32)
    for stem in tokens[start : starts[last]]:
        use, own_heads[stem], count = own_heads[stem], -1, 0
        if use < 0:
            continue
        for cell in range(table_starts[stem], table_starts[stem + 1]):
            place = heads[translations[cell]]
            if place < 0:
                continue
            # A stem that is all over this document marks out no sentence.
            rate = (uses[place] + 200 * other_rates[translations[cell]]) / (size + 200)
            if uses[place] > 30 and rate > 0.005:
                continue
            while place >= 0:
                other = sentence_of[place]
                length = other_starts[other_first + other + 1] - other_starts[other_first + other]
                touched[count] = other
                count += gains[other] == 0
                gains[other] = max(gains[other], _RENDERED * chances[cell] / (rate * length))
                place = earlier[place]
        unrendered = np.exp(lost[stem])
        for number in range(count):
            shown[number] = np.log(unrendered + gains[touched[number]]) - lost[stem]
            gains[touched[number]] = 0
        while count and use >= 0:
            for number in range(count):
                odds[np.uint32(row_of[use]), touched[number]] += shown[number]
            use = before[use]
    for place in range(size):
        heads[other_tokens[offset + place]] = -1
    return odds


@compiled
def _choose(
    forward: Floats, backward: Floats, source_sizes: Floats, target_sizes: Floats,
    row_partners: Ints, row_odds: Floats, column_partners: Ints, column_odds: Floats,
) -> None:  # fmt: skip
    """Each sentence's best partner, favouring those on the best path that keeps both documents in order."""
    rows, columns = forward.shape
    odds, path = forward, np.zeros((rows + 1, columns + 1), np.float32)
    for row in range(rows):
        for column in range(columns):
            unlike = source_sizes[row] - target_sizes[column]
            odds[row, column] = (
                _TEMPER * (forward[row, column] + backward[column, row]) - _UNLIKE_LENGTH * unlike * unlike
            )
            step = path[row, column] + odds[row, column] + _PATH_STEP
            path[row + 1, column + 1] = max(step, path[row, column + 1], path[row + 1, column])
    row, column = rows, columns
    while row and column:
        if path[row, column] == path[row - 1, column]:
            row -= 1
        elif path[row, column] == path[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            odds[row, column] += _ON_PATH
    rivals = _DOUBT + 0.5 * np.log(rows * columns / 100)
    for row in range(rows):
        for column in range(columns):
            value = odds[row, column] - rivals
            if value > row_odds[row]:
                row_odds[row], row_partners[row] = value, column
            if value > column_odds[column]:
                column_odds[column], column_partners[column] = value, row
