"""Words' last letters as categories."""

from collections.abc import Sequence

import numpy as np

from lexitool.records.arrays import Ints


def ending_numbers(keys: Sequence[str], letters: int) -> Ints:
    """The same number for words that end in the same letters."""
    endings = [key[-letters:] for key in keys]
    numbers = {ending: number for number, ending in enumerate(sorted(set(endings)))}
    return np.fromiter(map(numbers.__getitem__, endings), np.intp, len(endings))
