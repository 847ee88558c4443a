"""Every signal for each shortlisted pair. None names a language, so what is learned carries over."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexitool.engine.numeric.compiled import compiled, two_at_a_time
from lexitool.engine.numeric.nearest import places_among
from lexitool.engine.numeric.pairs import Pairs
from lexitool.records.arrays import Floats, Ints

FORWARD, BACKWARD = 0, 1
# Values are kept in two bytes each, as so many steps to a unit.
_STEPS = 2048
_LARGEST = 32767 / _STEPS
_WORTH_OF_PLACE = np.arange(1, 14, dtype=np.float32) ** -0.5


@dataclass
class Signals:
    """A name is "family/signal". Reasons and feedback work on whole families."""

    pairs: Pairs
    # A value for each pair that is the same whichever way it is ranked.
    _shared: dict[str, Ints] = field(default_factory=dict)
    # For each pair, a value that is about its source word and one that is about its target word.
    _sided: dict[str, tuple[Ints, Ints]] = field(default_factory=dict)
    # A value for every source word and every target word.
    of_words: dict[str, tuple[Floats, Floats]] = field(default_factory=dict)
    # The best value that each source word and each target word has with any partner.
    rivals: dict[str, tuple[Floats, Floats]] = field(default_factory=dict)
    # Values for each pair that bear on the confidence in a word's best candidate, and not on which that is.
    assurances: Sequence[Floats] = field(default=(), kw_only=True)

    def add(self, name: str, values: Floats, *, with_rivals: bool = False) -> None:
        self._shared[name] = _packed(values)
        if with_rivals:
            self.rivals[name] = self.pairs.best(values)

    def add_sides(self, name: str, of_source: Floats, of_target: Floats) -> None:
        self._sided[name] = _packed(of_source), _packed(of_target)

    def add_places(self, name: str) -> None:
        """Being first among rivals means the same in any corpus, as a signal's value does not."""
        values, pairs = self.values(name), self.pairs
        places = (
            places_among(owners, values, count, len(_WORTH_OF_PLACE) - 1)
            for owners, count in zip((pairs.sources, pairs.targets), pairs.shape, strict=True)
        )
        self.add_sides(f"{name} place", *(_WORTH_OF_PLACE[side] for side in places))

    def add_at_once(self, *steps: Callable[["Signals"], None]) -> None:
        """Steps that need nothing from each other. Their signals come in the order of the steps."""

        def take(step: Callable[["Signals"], None]) -> "Signals":
            step(own := Signals(self.pairs, *map(copy, self._tables)))
            return own

        for own in two_at_a_time(take, steps):
            for table, added in zip(self._tables, own._tables, strict=True):
                table.update(added)

    @property
    def _tables(self) -> list[dict[str, Any]]:
        return [self._shared, self._sided, self.of_words, self.rivals]

    def values(self, name: str, chosen: slice | Ints = slice(None)) -> Floats:
        return np.asarray(self._shared[name][chosen] * np.float32(1 / _STEPS))

    @property
    def names(self) -> list[str]:
        sided = [*self._sided, *(f"{name} behind the best" for name in self.rivals), *self.of_words]
        return [*self._shared, *(f"{name}, {whose}" for name in sided for whose in ("word", "candidate"))]

    def rows(self, direction: int) -> Ints:
        """The row of each of `names` in the forward matrix. Backward, the two sides change places."""
        rows, first = np.arange(len(self.names)), len(self._shared)
        rows[first:] = first + ((rows[first:] - first) ^ direction)
        return rows

    def matrix(self, chosen: slice | Ints, direction: int = FORWARD) -> Floats:
        """A row for each of `names`, a column for each chosen pair."""
        ends = self.pairs.sources[chosen].astype(np.intp), self.pairs.targets[chosen].astype(np.intp)
        sides = (direction, 1 - direction)
        packed = [*self._shared.values(), *(both[side] for both in self._sided.values() for side in sides)]
        height = len(packed) + 2 * (len(self.rivals) + len(self.of_words))
        matrix = np.empty((height, len(ends[0])), np.float32)
        np.multiply([row[chosen] for row in packed], np.float32(1 / _STEPS), out=matrix[: len(packed)])
        own, rest = dict(zip(self._shared, matrix, strict=False)), iter(matrix[len(packed) :])
        for name, best in self.rivals.items():
            for side in sides:
                np.subtract(own[name], best[side].take(ends[side]), out=next(rest))
        for traits in self.of_words.values():
            for side in sides:
                next(rest)[:] = traits[side].take(ends[side])
        return matrix


def _packed(values: Floats) -> Ints:
    packed = np.empty(len(values), np.int16)
    _pack(values.astype(np.float32, copy=False), packed)
    return packed


@compiled
def _pack(values: Floats, packed: Ints) -> None:
    for place in range(len(values)):
        packed[place] = np.rint(min(max(values[place], -_LARGEST), _LARGEST) * np.float32(_STEPS))
