"""Each word's best partners by dot product, in both directions, without the whole matrix of products."""

from dataclasses import dataclass

import numpy as np

from lexitool.engine.numeric.compiled import CORES, blocks, compiled, in_parallel
from lexitool.engine.numeric.pairs import Pairs, arrays_of
from lexitool.records.arrays import Floats, Ints, Sparse
from lexitool.records.run import NO_WORD

_ROWS_A_BLOCK, _COLUMNS_A_TILE = 512, 512
# Looking through so many cells of a row takes as long as going back to one term of its sums.
_CELLS_A_TERM = 10
_LEADING_AXES, _ROWS_FOR_AXES = 160, 4000


@dataclass(frozen=True)
class Best:
    """Partners with a positive value, best first, padded with NO_WORD and 0."""

    ids: Ints
    values: Floats

    @classmethod
    def empty(cls, rows: int, width: int) -> "Best":
        return cls(np.full((rows, width), NO_WORD, np.int32), np.zeros((rows, width), np.float32))

    def cells(self, width: int | None = None) -> tuple[Ints, Ints]:
        ids = self.ids[:, :width]
        rows, columns = np.nonzero(ids != NO_WORD)
        return rows, ids[rows, columns]


@dataclass(frozen=True)
class Nearest:
    of_sources: Best
    of_targets: Best

    def proposals(self, width: int | None = None) -> list[tuple[Ints, Ints]]:
        return [self.of_sources.cells(width), self.of_targets.cells(width)[::-1]]

    def csls(self, pairs: Pairs, values: Floats) -> Floats:
        """CSLS: a word that is near everything gains nothing by being near one more."""
        of_sources, of_targets = self.of_sources.values.mean(axis=1), self.of_targets.values.mean(axis=1)
        return np.asarray(2 * values - of_sources[pairs.sources] - of_targets[pairs.targets])


def nearest(sources: Sparse | Floats, targets: Sparse | Floats, width: int) -> Nearest:
    """Both have a row for each word. The result is the same however many cores there are."""
    of_sources = Best.empty(sources.shape[0], width)
    dense = isinstance(sources, np.ndarray)
    tables = () if dense else (*arrays_of(sources), *arrays_of(targets.T))
    row_blocks = blocks(sources.shape[0], _ROWS_A_BLOCK)

    def share(core: int) -> Best:
        found, floors = Best.empty(targets.shape[0], width), np.zeros(targets.shape[0], np.float32)
        lists = (of_sources.ids, of_sources.values, found.ids, found.values, floors)
        for rows in row_blocks[core::CORES]:
            if dense:
                for tile in blocks(targets.shape[0], _COLUMNS_A_TILE):
                    _scan_dense(rows.start, tile.start, sources[rows] @ targets[tile].T, *lists)
            else:
                _scan_sparse(rows.start, rows.stop, *tables, *lists)
        return found

    shares = in_parallel(share, range(CORES))
    ids, values = np.hstack([found.ids for found in shares]), np.hstack([found.values for found in shares])
    order = np.lexsort((ids, -values))[:, :width]
    return Nearest(of_sources, Best(np.take_along_axis(ids, order, 1), np.take_along_axis(values, order, 1)))


def nearest_by_leading_axes(sources: Floats, targets: Floats, width: int) -> Nearest:
    """For long vectors: twice as many partners are found along a few axes, and then measured in full.

    With the encoder's vectors it takes a third of the time, and misses under one partner in a thousand.
    """
    sample = np.vstack([side[:: 1 + len(side) // _ROWS_FOR_AXES] for side in (sources, targets)])
    axes = np.ascontiguousarray(np.linalg.eigh(sample.T @ sample)[1][:, -_LEADING_AXES:])
    first, second = in_parallel(lambda side: side @ axes, (sources, targets))
    pairs = Pairs.union(nearest(first, second, 2 * width).proposals(), (len(sources), len(targets)))
    return strongest(pairs.table(pairs.dots(sources, targets)), width)


def strongest(table: Sparse, width: int) -> Nearest:
    """The greatest cells of each row and of each column."""
    cells = table.tocoo()
    return Nearest(
        best_cells(cells.row, cells.col, cells.data, table.shape[0], width),
        best_cells(cells.col, cells.row, cells.data, table.shape[1], width),
    )


def best_cells(owners: Ints, partners: Ints, values: Floats, owner_count: int, width: int) -> Best:
    """The best partners of each owner among listed cells."""
    best = Best.empty(owner_count, width)
    _scan_cells(
        owners.astype(np.int32), partners.astype(np.int32), values.astype(np.float32), best.ids, best.values
    )
    return best


def places_among(owners: Ints, values: Floats, owner_count: int, last: int) -> Ints:
    """Each value's place among its owner's, from 0. Those past `last`, and the least of all, get `last`."""
    cells = np.arange(len(values), dtype=np.int32)
    best = best_cells(owners, cells, values - values.min(initial=0), owner_count, last).ids
    places = np.full(len(values) + 1, last, np.uint8)
    places[best] = np.arange(last)
    return places[:-1]


def best_in_rows(rows: Floats, width: int) -> Best:
    """The greatest cells of each row. Of two that tie, the earlier comes first."""
    best = Best.empty(len(rows), min(width, rows.shape[1]))
    _scan_rows(np.ascontiguousarray(rows, np.float32), best.ids, best.values)
    return best


@compiled
def _insert(ids: Ints, values: Floats, owner: int, partner: int, value: float) -> None:
    place = ids.shape[1] - 1
    while place and values[owner, place - 1] < value:
        ids[owner, place], values[owner, place] = ids[owner, place - 1], values[owner, place - 1]
        place -= 1
    ids[owner, place], values[owner, place] = partner, value


@compiled
def _scan_cells(owners: Ints, partners: Ints, cells: Floats, ids: Ints, values: Floats) -> None:
    for cell in range(len(cells)):
        if cells[cell] > values[owners[cell], -1]:
            _insert(ids, values, np.int64(owners[cell]), np.int64(partners[cell]), cells[cell])


@compiled
def _scan_rows(rows: Floats, ids: Ints, values: Floats) -> None:
    for row in range(len(rows)):
        floor = np.float32(0)
        for column, value in enumerate(rows[row]):
            if value > floor:
                _insert(ids, values, row, column, value)
                floor = values[row, -1]


@compiled
def _scan_dense(
    first_row: int, first_column: int, products: Floats,
    row_ids: Ints, row_values: Floats, column_ids: Ints, column_values: Floats, floors: Floats,
) -> None:  # fmt: skip
    hits = np.zeros(_COLUMNS_A_TILE // 8, np.uint64)
    flags = hits.view(np.uint8)
    for row in range(len(products)):
        source = first_row + row
        floor = row_values[source, -1]
        for start in range(0, products.shape[1], _COLUMNS_A_TILE):
            stretch, limits = (
                products[row, start : start + _COLUMNS_A_TILE],
                floors[first_column + start :],
            )
            # Few are worth keeping. This test is vectorised, and its answers are read eight at a time.
            for column in range(len(stretch)):
                flags[column] = stretch[column] > min(floor, limits[column])
            for eight in range(len(hits)):
                if not hits[eight]:
                    continue
                for column in range(np.uint32(8 * eight), np.uint32(min(8 * eight + 8, len(stretch)))):
                    target, value = first_column + start + column, stretch[column]
                    if value > floor:
                        _insert(row_ids, row_values, source, target, value)
                        floor = row_values[source, -1]
                    if value > limits[column]:
                        _insert(column_ids, column_values, target, source, value)
                        limits[column] = column_values[target, -1]


@compiled
def _scan_sparse(
    first: int, last: int,
    a_starts: Ints, a_columns: Ints, a_values: Floats, b_starts: Ints, b_columns: Ints, b_values: Floats,
    row_ids: Ints, row_values: Floats, column_ids: Ints, column_values: Floats, floors: Floats,
) -> None:  # fmt: skip
    sums = np.zeros(len(floors), np.float32)
    for source in range(first, last):
        terms = 0
        for cell in range(a_starts[source], a_starts[source + 1]):
            shared, weight = a_columns[cell], a_values[cell]
            terms += b_starts[shared + 1] - b_starts[shared]
            for at in range(np.uint32(b_starts[shared]), np.uint32(b_starts[shared + 1])):
                sums[np.uint32(b_columns[at])] += weight * b_values[at]
        if terms * _CELLS_A_TERM > len(sums):
            _scan_dense(
                source, 0, sums.reshape(1, -1), row_ids, row_values, column_ids, column_values, floors
            )
            sums[:] = 0
            continue
        for shared in a_columns[a_starts[source] : a_starts[source + 1]]:
            for at in range(np.uint32(b_starts[shared]), np.uint32(b_starts[shared + 1])):
                target = np.int64(np.uint32(b_columns[at]))
                value, sums[target] = sums[target], 0
                if value > row_values[source, -1]:
                    _insert(row_ids, row_values, source, target, value)
                if value > floors[target]:
                    _insert(column_ids, column_values, target, source, value)
                    floors[target] = column_values[target, -1]
