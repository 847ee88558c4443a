"""Counting ids. bincount would copy them first, and hold the interpreter lock."""

import numpy as np

from lexitool.engine.numeric.compiled import compiled
from lexitool.records.arrays import Ints


def tally(ids: Ints, size: int) -> Ints:
    """How often each id below `size` occurs; -1 is not counted."""
    counts = np.zeros(size + 1, np.int64)
    _count(ids, counts)
    return counts[1:]


@compiled
def _count(ids: Ints, counts: Ints) -> None:
    for place in range(len(ids)):
        counts[np.uint32(ids[place] + 1)] += 1
