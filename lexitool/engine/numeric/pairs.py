"""Lists of word pairs, and values computed on those pairs alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexitool.engine.numeric.compiled import blocks, compiled, in_parallel
from lexitool.engine.numeric.membership import pair_keys
from lexitool.records.arrays import Flags, Floats, Ints, Sparse

_ROWS_A_BLOCK = 1024
# A sparse product costs as much as its second row is long. Turning a pair round must save so many cells.
_WORTH_TURNING = 100


@dataclass(frozen=True)
class Pairs:
    """Rows of (source id, target id), sorted by source."""

    sources: Ints
    targets: Ints
    shape: tuple[int, int]

    @classmethod
    def union(cls, proposals: Iterable[tuple[Ints, Ints]], shape: tuple[int, int]) -> "Pairs":
        keys = np.sort(np.concatenate([pair_keys(*cells) for cells in proposals]))
        keys = keys[np.diff(keys, prepend=-1) != 0]
        return cls((keys >> 32).astype(np.int32), keys.astype(np.int32), shape)

    @classmethod
    def of(cls, table: Sparse) -> tuple["Pairs", Floats]:
        """A source-by-target matrix's cells, and their values."""
        cells = table.tocsr().tocoo()
        return cls(cells.row.astype(np.int32), cells.col.astype(np.int32), table.shape), cells.data

    def __len__(self) -> int:
        return len(self.sources)

    @cached_property
    def starts(self) -> Ints:
        return np.searchsorted(self.sources, np.arange(self.shape[0] + 1, dtype=np.int32)).astype(np.int32)

    def find(self, sources: Ints, targets: Ints) -> Ints:
        """The place of each of these pairs, or -1. The list must be one that `union` made."""
        listed, wanted = np.append(pair_keys(self.sources, self.targets), -1), pair_keys(sources, targets)
        places = np.searchsorted(listed[:-1], wanted)
        return np.where(listed[places] == wanted, places, -1)

    def only(self, kept: Flags) -> "Pairs":
        return Pairs(self.sources[kept], self.targets[kept], self.shape)

    def table(self, values: Floats, floor: float = 0) -> Sparse:
        """The values above `floor` as a source-by-target matrix."""
        kept = values > floor
        pairs = self.only(kept)
        return sparse.csr_array((values[kept].astype(np.float32), pairs.targets, pairs.starts), self.shape)

    def pick(self, table: Sparse, rows: Ints | None = None) -> Floats:
        """Each pair's cell of a source-by-target matrix."""
        return self.dots(table, sparse.eye_array(self.shape[1], dtype=np.float32, format="csr"), rows)

    def dots(
        self, of_sources: Sparse | Floats, of_targets: Sparse | Floats, rows: Ints | None = None
    ) -> Floats:
        """The dot product of each pair's two rows. `rows` gives each source word's, if not its own id."""
        out, starts = np.empty(len(self), np.float32), self.starts
        rows = (np.arange(self.shape[0]) if rows is None else rows).astype(np.int32)
        tables: tuple[object, ...] = (of_sources, of_targets)
        kernel, put_off = _dense_dots, np.zeros(len(self), bool)
        if not isinstance(of_sources, np.ndarray):
            tables = (*arrays_of(of_sources), *arrays_of(of_targets), of_sources.shape[1], put_off)
            kernel = _sparse_dots
        in_parallel(
            lambda block: kernel(rows[block], starts[block.start :], self.targets, out, *tables),
            blocks(self.shape[0], _ROWS_A_BLOCK),
        )
        if put_off.any():
            places = np.flatnonzero(put_off)
            places = np.sort(pair_keys(self.targets[places], places)).astype(np.int32)
            shape = of_targets.shape[0], of_sources.shape[0]
            turned = Pairs(self.targets[places], rows[self.sources[places]], shape)
            out[places] = turned.dots(of_targets, of_sources)
        return out

    def best(self, values: Floats) -> tuple[Floats, Floats]:
        """The greatest value among each source word's pairs, and among each target word's; at least 0."""
        of_sources, of_targets = (np.zeros(size, np.float32) for size in self.shape)
        _raise_to_best(
            self.sources, self.targets, values.astype(np.float32, copy=False), of_sources, of_targets
        )
        return of_sources, of_targets


def arrays_of(matrix: Sparse) -> tuple[Ints, Ints, Floats]:
    """A matrix's rows in the one set of types that the loops are compiled for."""
    rows = matrix.tocsr()
    return (
        rows.indptr.astype(np.int32, copy=False),
        rows.indices.astype(np.int32, copy=False),
        rows.data.astype(np.float32, copy=False),
    )


def scaled(
    matrix: Sparse, rows: Floats | Flags | None = None, columns: Floats | Flags | None = None
) -> Sparse:
    """The matrix with each row, and each column, multiplied by its factor."""
    data = np.empty(len(matrix.data), np.float32)
    _scale(*arrays_of(matrix), *map(_factors, (rows, columns), matrix.shape), data)
    return with_data(matrix, data)


def _factors(given: Floats | Flags | None, count: int) -> Floats:
    return np.ones(count, np.float32) if given is None else given.astype(np.float32)


def with_data(matrix: Sparse, data: Floats) -> Sparse:
    return sparse.csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def pruned(matrix: Sparse, floor: float = 0) -> Sparse:
    """Only the cells above `floor`."""
    kept = np.flatnonzero(matrix.data > floor)
    starts = np.searchsorted(kept, matrix.indptr).astype(np.int32)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), matrix.shape)


def row_sums(matrix: Sparse) -> Floats:
    return np.asarray(matrix @ np.ones(matrix.shape[1], np.float32))


def lengths(matrix: Sparse, weights: Floats | None = None) -> Floats:
    """Of the rows, with a weight on each column's square; never quite 0."""
    squares = np.empty(matrix.shape[0], np.float32)
    _sum_squares(*arrays_of(matrix), _factors(weights, matrix.shape[1]), squares)
    return np.asarray(np.sqrt(squares) + 1e-9)


def unit_rows(matrix: Sparse | Floats) -> Sparse | Floats:
    if isinstance(matrix, np.ndarray):
        return matrix / (np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None] + np.float32(1e-9))
    return scaled(matrix, 1 / lengths(matrix))


@compiled
def _scale(
    starts: Ints, columns: Ints, values: Floats, of_rows: Floats, of_columns: Floats, out: Floats
) -> None:
    for row in range(len(starts) - 1):
        for cell in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            out[cell] = of_rows[row] * values[cell] * of_columns[np.uint32(columns[cell])]


@compiled
def _sum_squares(starts: Ints, columns: Ints, values: Floats, weights: Floats, out: Floats) -> None:
    for row in range(len(out)):
        total = np.float32(0)
        for cell in range(np.uint32(starts[row]), np.uint32(starts[row + 1])):
            total += values[cell] * values[cell] * weights[np.uint32(columns[cell])]
        out[row] = total


@compiled
def _sparse_dots(
    rows: Ints, starts: Ints, targets: Ints, out: Floats,
    a_starts: Ints, a_columns: Ints, a_values: Floats,
    b_starts: Ints, b_columns: Ints, b_values: Floats, width: int, put_off: Flags,
) -> None:  # fmt: skip
    spread = np.zeros(width, np.float32)
    for source in range(len(rows)):
        if starts[source] == starts[source + 1]:
            continue
        first, last = np.uint32(a_starts[rows[source]]), np.uint32(a_starts[rows[source] + 1])
        for cell in range(first, last):
            spread[np.uint32(a_columns[cell])] += a_values[cell]
        for pair in range(starts[source], starts[source + 1]):
            start, end, total = b_starts[targets[pair]], b_starts[targets[pair] + 1], np.float32(0)
            if end - start > np.int64(last - first) + _WORTH_TURNING:
                put_off[pair] = True
                continue
            for at in range(np.uint32(start), np.uint32(end)):
                total += spread[np.uint32(b_columns[at])] * b_values[at]
            out[pair] = total
        for cell in range(first, last):
            spread[np.uint32(a_columns[cell])] = 0


@compiled
def _dense_dots(rows: Ints, starts: Ints, targets: Ints, out: Floats, a: Floats, b: Floats) -> None:
    for source in range(len(rows)):
        for pair in range(starts[source], starts[source + 1]):
            row, target, total = rows[source], targets[pair], np.float32(0)
            for column in range(a.shape[1]):
                total += a[row, column] * b[target, column]
            out[pair] = total


@compiled
def _raise_to_best(
    sources: Ints, targets: Ints, values: Floats, of_sources: Floats, of_targets: Floats
) -> None:
    for pair in range(len(values)):
        if values[pair] > of_sources[sources[pair]]:
            of_sources[sources[pair]] = values[pair]
        if values[pair] > of_targets[targets[pair]]:
            of_targets[targets[pair]] = values[pair]
