"""The company that words keep inside one language, as sparse counts and as dense vectors."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexitool.engine.numeric.compiled import blocks, compiled, in_parallel
from lexitool.engine.numeric.pairs import unit_rows
from lexitool.engine.numeric.tally import tally
from lexitool.engine.numeric.vectors import along, leading_axes
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints, Sparse

_ROWS_A_BLOCK = 512
_REFINEMENTS = 1
_FAINTEST = 0.3
# A word's company is known well enough from this many of its uses.
_MOST_USES = 1000
# The axes of the vectors are those of this many of the commonest words.
_SUREST_ROWS = 12_000


def uses_of(tokens: Ints, word_count: int) -> Sparse:
    """A row for each word, holding its places in `tokens`."""
    known = tokens >= 0
    starts = np.zeros(len(tokens) + 1, np.int32)
    np.cumsum(known, out=starts[1:])
    cells = np.ones(starts[-1], np.int8), tokens[known], starts
    return sparse.csr_array(cells, (len(tokens), word_count)).T.tocsr()


def associations(
    uses: Sparse, company: Ints, company_count: int, window: dict[int, float], sizes: Ints | None = None
) -> Sparse:
    """Positive pointwise mutual information between each word and the ids in `company` around it.

    `window` gives a weight for each distance, negative to the left. `sizes` has each phrase's length.
    """
    sizes = np.ones(uses.shape[0], np.int32) if sizes is None else sizes
    frequency = tally(company, company_count) ** 0.75
    chance = (frequency / (frequency.sum() + 1e-9)).astype(np.float32)
    distances, weights = np.array(list(window), np.int64), np.array(list(window.values()), np.float32)
    use_starts, places = uses.indptr.astype(np.int64), uses.indices.astype(np.int32, copy=False)

    def block(rows: slice) -> Sparse:
        starts = use_starts[rows.start : rows.stop + 1]
        room = int(np.minimum(np.diff(starts) * len(window), company_count).sum())
        filled, ids, values = (
            np.zeros(len(starts), np.int32),
            np.empty(room + 1, np.int32),
            np.empty(room, np.float32),
        )
        _associate(starts, places, sizes[rows], company, distances, weights, chance, filled, ids, values)
        cells = (values[: filled[-1]].copy(), ids[: filled[-1]].copy(), filled)
        return sparse.csr_array(cells, (len(starts) - 1, company_count))

    return sparse.vstack(in_parallel(block, blocks(uses.shape[0], _ROWS_A_BLOCK)), format="csr")


def dense_vectors(parts: Sequence[tuple[Sparse, Floats]], dimensions: int) -> Floats:
    """Centred unit vectors for the rows of tables side by side, each with a factor for every row."""
    surest = [(_first_rows(table, _SUREST_ROWS), factors[:_SUREST_ROWS]) for table, factors in parts]
    vectors = unit_rows(along(parts, leading_axes(surest, dimensions, _REFINEMENTS, Progress())))
    return np.asarray(unit_rows(vectors - vectors.mean(axis=0)))


def _first_rows(table: Sparse, count: int) -> Sparse:
    """Without the copy that a slice would make."""
    starts = table.indptr[: count + 1]
    cells = table.data[: starts[-1]], table.indices[: starts[-1]], starts
    return sparse.csr_array(cells, (len(starts) - 1, table.shape[1]))


@compiled
def _associate(
    starts: Ints, places: Ints, sizes: Ints, company: Ints, distances: Ints, weights: Floats, chance: Floats,
    filled: Ints, ids: Ints, values: Floats,
) -> None:  # fmt: skip
    # Company is counted from 1 here, and 0 is none. That sum is never 0, so it is never listed as met.
    sums, kept = np.zeros(len(chance) + 1, np.float32), np.uint64(0)
    around, sums[0] = np.empty((_MOST_USES, len(distances)), np.uint32), 1
    for word in range(len(starts) - 1):
        uses = places[starts[word] : starts[word + 1] : 1 + (starts[word + 1] - starts[word]) // _MOST_USES]
        steps = distances + (sizes[word] - 1) * (distances > 0)
        # Fetched in a loop of their own, many uses wait for memory at the same time.
        for use in range(len(uses)):
            for step in range(len(steps)):
                place = np.uint64(uses[use] + steps[step])
                around[use, step] = company[place] + 1 if place < len(company) else 0
        first, met, total = kept, kept, np.float32(0)
        for use in range(len(uses)):
            for step in range(len(steps)):
                ids[met] = other = around[use, step]
                met += np.uint64(sums[other] == 0)
                sums[other] += weights[step]
                total += weights[step] * np.float32(other > 0)
        for cell in range(first, met):
            other = np.uint32(ids[cell])
            count, sums[other] = sums[other], 0
            ratio = count / (total * chance[other - 1])
            # One chance meeting with a rare word would otherwise outweigh many with a common one.
            value = np.log(ratio) * count / (count + 1)
            ids[kept], values[kept] = other - 1, value
            kept += np.uint64(value > _FAINTEST)
        filled[word + 1] = kept
