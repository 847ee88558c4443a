"""Looking pairs up in a list of them. Learning from decisions needs this, and should not wait for numba."""

import numpy as np

from lexitool.records.arrays import Flags, Ints


def among(first: Ints, second: Ints, listed: Ints) -> Flags:
    """Which of the pairs (first, second) are rows of `listed`."""
    wanted, known = pair_keys(first, second), np.sort(pair_keys(listed[:, 0], listed[:, 1]))
    if not len(known):
        return np.zeros(wanted.shape, bool)
    return np.asarray(known.take(np.searchsorted(known, wanted), mode="clip") == wanted)


def pair_keys(first: Ints, second: Ints) -> Ints:
    return (first.astype(np.int64) << 32) | second
