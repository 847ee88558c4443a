"""Words' last letters as categories."""

from collections.abc import Sequence

import numpy as np

from lexitool.records.arrays import Ints

_BITS_A_LETTER = 21


def ending_numbers(keys: Sequence[str], letters: int) -> Ints:
    """The same number for words that end in the same letters, of which three at most are compared."""
    codes = np.frombuffer("".join([*keys, " "]).encode("utf-32-le", "surrogatepass"), "<u4")
    lengths = np.fromiter(map(len, keys), np.intp, len(keys))
    ends, packed = np.cumsum(lengths), np.zeros(len(keys), np.int64)
    starts = ends - np.minimum(lengths, letters)
    for offset in range(letters):
        packed = packed << _BITS_A_LETTER | codes.take(starts + offset, mode="clip") * (
            starts + offset < ends
        )
    return np.unique(packed, return_inverse=True)[1]
