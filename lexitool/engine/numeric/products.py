"""Products of a sparse and a dense matrix, as dense rows."""

import numpy as np

from lexitool.engine.numeric.compiled import blocks, compiled, in_parallel
from lexitool.engine.numeric.pairs import arrays_of
from lexitool.records.arrays import Floats, Ints, Sparse

_ROWS_A_BLOCK = 512


def times(matrix: Sparse, vectors: Floats) -> Floats:
    """Sparse by dense, on all cores."""
    out, cells = np.zeros((matrix.shape[0], vectors.shape[1]), np.float32), arrays_of(matrix)
    vectors = np.ascontiguousarray(vectors, np.float32)
    in_parallel(
        lambda rows: _add_rows(rows.start, rows.stop, *cells, vectors, out), blocks(len(out), _ROWS_A_BLOCK)
    )
    return out


@compiled
def _add_rows(
    first: int, last: int, starts: Ints, columns: Ints, values: Floats, vectors: Floats, out: Floats
) -> None:
    for row in range(first, last):
        total, fours = out[row], starts[row + 1] - (starts[row + 1] - starts[row]) % 4
        # Four cells at a time spare most of the reading and writing of the total.
        for cell in range(starts[row], fours, 4):
            a, b, c, d = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
            w, x = vectors[columns[cell]], vectors[columns[cell + 1]]
            y, z = vectors[columns[cell + 2]], vectors[columns[cell + 3]]
            for axis in range(len(total)):
                total[axis] += a * w[axis] + b * x[axis] + c * y[axis] + d * z[axis]
        for cell in range(fours, starts[row + 1]):
            value, vector = values[cell], vectors[columns[cell]]
            for axis in range(len(total)):
                total[axis] += value * vector[axis]


def blended_rows(weights: Floats, matrix: Sparse) -> Floats:
    """Dense by sparse, on one core, for `weights` that are mostly 0."""
    starts, columns, values = arrays_of(matrix)
    out = np.zeros((len(weights), matrix.shape[1]), np.float32)
    _blend(np.ascontiguousarray(weights, np.float32), starts, columns.view(np.uint32), values, out)
    return out


@compiled
def _blend(weights: Floats, starts: Ints, columns: Ints, values: Floats, out: Floats) -> None:
    for row in range(len(weights)):
        sums = out[row]
        for middle, weight in enumerate(weights[row]):
            if weight:
                for cell in range(np.uint64(starts[middle]), np.uint64(starts[middle + 1])):
                    sums[columns[cell]] += weight * values[cell]
