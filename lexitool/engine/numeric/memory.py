"""Keeping down the memory that a long job holds."""

import ctypes
import sys
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexitool.records.arrays import Ints, Sparse

_STEPS = 255
_M_ARENA_MAX = -8


def give_back_memory() -> None:
    """Linux's allocator keeps what is freed, and by default keeps it for the thread that asked for it.

    That can be a third of a run's all, so threads that start after this share one heap.
    """
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
        library.mallopt(_M_ARENA_MAX, 1)
        library.malloc_trim(0)


@dataclass(frozen=True)
class PackedTable:
    """A table of positive values that has long to wait for its use, in three bytes a cell and not eight."""

    starts: Ints
    columns: Ints
    steps: Ints
    step: np.float32
    shape: tuple[int, int]

    @classmethod
    def of(cls, table: Sparse) -> "PackedTable":
        step = np.float32(table.data.max(initial=1) / _STEPS)
        columns = table.indices.astype(np.min_scalar_type(table.shape[1]))
        steps = table.data / step
        return cls(table.indptr, columns, np.rint(steps, out=steps).astype(np.uint8), step, table.shape)

    def unpacked(self) -> Sparse:
        cells = self.steps * self.step, self.columns.astype(np.int32), self.starts
        return sparse.csr_array(cells, self.shape)
