"""BERT's arithmetic between its matrix products. A token is a row, and each row is worked out on its own."""

import numba
import numpy as np
from numpy.typing import NDArray

from lexitool.records.arrays import Floats, Ints

NOTHING = -1
# Seven bits: processors without VNNI add two products in 16 bits, and would clip those of a whole byte.
STEPS = 127
# A few inputs of each product are up to a hundred times the rest, and would leave those few steps.
OUTLIERS = 6
LOW, STEP = OUTLIERS, OUTLIERS + 1
# Abramowitz and Stegun 7.1.28, highest power first: erf(x) = 1 - polynomial(x) ** -16, within 3e-7.
_ERF = tuple(
    np.array([0.0000430638, 0.0002765672, 0.0001520143, 0.0092705272, 0.0422820123, 0.0705230784, 1], "f4")
)

_compiled = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=True)


@_compiled
def _extremes(bits: Ints) -> tuple[np.float32, np.float32]:
    """The least and the greatest of zero and these floats, which compare far sooner as whole numbers."""
    # The lower a negative float, the greater its bits without a sign. The first here are those of -0.0.
    low, high = np.uint32(1 << 31), np.int32(0)
    for column in range(len(bits)):
        low, high = max(low, np.uint32(bits[column])), max(high, bits[column])
    return np.uint32(low).view(np.float32), np.int32(high).view(np.float32)


@_compiled
def quantise(rows: Floats, outliers: Ints, levels: NDArray[np.uint8], factors: Floats) -> None:
    """Round each row, but for its outliers, to its low plus its step times its levels.

    Its factors become the values of the outliers, the low and the step.
    """
    for number in range(len(rows)):
        row = rows[number]
        for place in range(OUTLIERS):
            factors[number, place], row[outliers[place]] = row[outliers[place]], 0
        low, high = _extremes(row.view(np.int32))
        step = max((high - low) / np.float32(STEPS), np.float32(1e-20))
        for column in range(len(row)):
            levels[number, column] = np.int32((row[column] - low) / step + np.float32(0.5))
        for place in range(OUTLIERS):
            row[outliers[place]] = factors[number, place]
        factors[number, LOW], factors[number, STEP] = low, step


@_compiled
def rescale(sums: Ints, factors: Floats, terms: Floats, bias: Floats, out: Floats) -> None:
    """From the products of the levels to those of the rows.

    `terms` has a row for each factor: an outlier's weights, the sums of all weights, and the weights' units.
    """
    for number in range(len(sums)):
        factor = factors[number]
        for column in range(len(bias)):
            total = np.float32(sums[number, column]) * factor[STEP] * terms[STEP, column]
            for place in range(STEP):
                total += factor[place] * terms[place, column]
            out[number, column] = total + bias[column]


@_compiled
def gelu(rows: Floats) -> None:
    for number in range(len(rows)):
        row = rows[number]
        for column in range(len(row)):
            size = abs(row[column])
            x, polynomial = min(size * np.float32(0.5**0.5), np.float32(4)), np.float32(0)
            for coefficient in _ERF:
                polynomial = polynomial * x + coefficient
            for _ in range(4):
                polynomial *= polynomial
            row[column] = np.float32(0.5) * (row[column] + size - size / polynomial)


@_compiled
def add_and_normalise(rows: Floats, added: Floats, gain: Floats, bias: Floats, epsilon: float) -> None:
    width = len(gain)
    for number in range(len(rows)):
        row, total, squares = rows[number], np.float32(0), np.float32(0)
        for column in range(width):
            row[column] += added[number, column]
            total += row[column]
        mean = np.float32(total / width)
        for column in range(width):
            squares += (row[column] - mean) * (row[column] - mean)
        scale = np.float32(1 / np.sqrt(squares / width + epsilon))
        for column in range(width):
            row[column] = (row[column] - mean) * scale * gain[column] + bias[column]


@_compiled
def attend(projected: Floats, tokens: Ints, seen: Ints, shares: Floats, out: Floats) -> None:
    """Add to `out` what each of these tokens gathers from those in its row of `seen`, which NOTHING may pad.

    `projected` is by token, then query, key or value, then head. `shares` is room for one row of `seen`.
    """
    heads, width = projected.shape[2:]
    scale = np.float32(1 / np.sqrt(width))
    for number, token in enumerate(tokens):
        count = seen.shape[1]
        while seen[number, count - 1] == NOTHING:
            count -= 1
        for head in range(heads):
            best, total = np.float32(-1e30), np.float32(0)
            for place in range(count):
                other, score = seen[number, place], np.float32(0)
                for column in range(width):
                    score += projected[token, 0, head, column] * projected[other, 1, head, column]
                shares[place] = score * scale
                best = max(best, shares[place])
            for place in range(count):
                shares[place] = np.exp(shares[place] - best)
                total += shares[place]
            for place in range(count):
                other, share = seen[number, place], shares[place] / total
                for column in range(width):
                    out[number, head, column] += share * projected[other, 2, head, column]
