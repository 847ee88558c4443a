"""A language's forms, filed under dictionary forms: plain data that a run can store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import count

import numpy as np

from lexitool.records.arrays import Ints
from lexitool.records.run import Vocabulary
from lexitool.text.writing_system import WritingSystem
from lexitool.yielding import yielding


class Basis(IntEnum):
    """Where a dictionary form comes from. The numbers may be stored."""

    # The likeliest of the word's forms in the corpus.
    CORPUS = 0
    LEMMATISER = 1
    # Made after the pattern of other words. The corpus does not have it.
    GUESS = 2
    # A known word, or a correction.
    TAUGHT = 3


_SURENESS = np.array([1, 2, 0, 3])


@dataclass(frozen=True)
class Analysis:
    """Forms keep the ids of their vocabulary. Groups are numbered commonest first, and none is empty."""

    # What made the keys.
    writing: WritingSystem
    # For each form.
    keys: list[str]
    forms: list[str]
    counts: Ints
    groups: Ints
    # For each group. No two have the same key.
    dictionary_keys: list[str]
    dictionary_forms: list[str]
    bases: Ints

    def regrouped(self, groups: Ints, keys: Sequence[str], names: Sequence[str], bases: Ints) -> "Analysis":
        """With each form under `names[groups[form]]`. Groups with one key become one, named by the surest."""
        order = np.lexsort((np.bincount(groups, self.counts, len(keys)), _SURENESS[bases]))
        # Each key's number is the place at which it is first seen.
        seen: dict[str, int] = {}
        same = np.fromiter(map(seen.setdefault, yielding(keys), count()), np.int32, len(keys))
        surest = np.zeros(len(keys), np.int32)
        surest[same[order]] = order
        return self.moved(surest[same][groups], keys, names, bases)

    def moved(self, groups: Ints, keys: Sequence[str], names: Sequence[str], bases: Ints) -> "Analysis":
        """The same, for keys that are known to differ."""
        used = np.flatnonzero(np.bincount(groups))
        used = used[np.argsort(-np.bincount(groups, self.counts)[used], kind="stable")]
        numbers = np.zeros(len(keys), np.int32)
        numbers[used] = np.arange(len(used))
        return replace(
            self,
            groups=numbers[groups],
            dictionary_keys=np.array(keys, object)[used].tolist(),
            dictionary_forms=np.array(names, object)[used].tolist(),
            bases=bases[used].astype(np.int8),
        )

    @classmethod
    def apart(cls, words: Vocabulary) -> "Analysis":
        """Every form as a word of its own."""
        groups, bases = np.arange(len(words), dtype=np.int32), np.zeros(len(words), np.int8)
        return cls(
            words.writing, words.keys, words.forms, words.counts, groups, words.keys, words.forms, bases
        )
