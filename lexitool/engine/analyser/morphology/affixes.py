"""Every way to cut each word into a stem and an ending, and which endings go on the same stems."""

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.morphology.letters import Letters, numbered
from lexitool.engine.numeric.compiled import compiled
from lexitool.engine.numeric.pairs import unit_rows
from lexitool.records.arrays import Floats, Ints

# Endings whose meetings with each other are counted.
_TABLED = 1000
# A stem that tells less than this, in nats more than the log of the number of forms, is shared by chance.
_LEAST_STEM = -1.0
_MOST_FORMS_A_STEM = 400


class Affixes:
    """Made from mirrored letters, its endings are prefixes.

    A cut is numbered `firsts[word] + letters in the stem`, and each word has one more cut than letters.
    """

    def __init__(self, letters: Letters) -> None:
        words = len(letters.starts) - 1
        self.firsts: Ints = np.add(letters.starts, np.arange(words + 1, dtype=np.int32))
        self.stems, self.endings = (numbered(_hashes(letters, of_stems)) for of_stems in (True, False))
        self.stem_sizes, self.ending_sizes = _counted(self.stems), _counted(self.endings)
        self.is_word = np.zeros(len(self.stem_sizes), bool)
        self.is_word[self.stems[self.firsts[1:] - 1]] = True

        self.stands_alone = np.zeros(len(self.ending_sizes), bool)
        self.stands_alone[self.endings[self.firsts[:-1]]] = True

        # The cuts at which a stem branches: its forms do not all go on with the same letter.
        sizes = self.stem_sizes[self.stems]
        branching = sizes > 1
        branching[:-1] &= sizes[:-1] > sizes[1:]
        branching[self.firsts[1:] - 1] = sizes[self.firsts[1:] - 1] > 1
        self.branches = np.flatnonzero(branching).astype(np.int32)
        self.branch_words = np.repeat(np.arange(words, dtype=np.int32), np.diff(self.firsts))[self.branches]
        # What each such stem tells, in nats, beyond what it takes to pick out one form.
        # Widened first, since a cumsum that casts holds the interpreter lock.
        told = np.append(0.0, letters.information[letters.plain]).cumsum()
        surplus = told[self.branches - self.branch_words] - told[letters.starts[self.branch_words]]
        self.surplus = (surplus - np.log(words + 1)).astype(np.float32)
        self.usual_surplus = told[-1] / words - np.log(words + 1)

        sure = self.branches[(self.surplus > _LEAST_STEM) & (sizes[self.branches] < _MOST_FORMS_A_STEM)]
        stems, endings = self.stems[sure], self.endings[sure]
        # For each ending: the stems that it shares with other endings, and those that are words themselves.
        self.uses = _counted(endings, len(self.ending_sizes))
        self.uses_on_words = _counted(endings[self.is_word[stems]], len(self.uses))
        common = np.flatnonzero(self.uses > 1)
        tabled = common[np.argsort(-self.uses[common], kind="stable")[:_TABLED]]
        self._rows = np.full(len(self.uses), len(tabled), np.int16)
        self._rows[tabled] = np.arange(len(tabled))
        kept = self._rows[endings] < len(tabled)
        cells = np.ones(kept.sum(), np.float32), (numbered(stems[kept]), self._rows[endings[kept]])
        taken = sparse.csr_array(cells, (kept.sum() + 1, len(tabled) + 1))
        self._meetings = (taken.T @ taken).toarray(order="C")
        sizes = np.sqrt(self._meetings.diagonal() + 1)
        profiles = unit_rows(np.sqrt(self._meetings.clip(0, None) / sizes) * (self._meetings > 1))
        self._likeness = profiles @ profiles.T

    def together(self, first: Ints, second: Ints) -> tuple[Floats, Floats]:
        """For each two endings: the stems that take both, and how alike the others are that they meet."""
        cells = self._rows[first].astype(np.intp) * len(self._meetings) + self._rows[second]
        return self._meetings.ravel()[cells], self._likeness.ravel()[cells]


def _hashes(letters: Letters, of_stems: bool) -> Ints:
    """For each cut, of its stem or of its ending."""
    hashes = np.zeros(len(letters.plain) + len(letters.starts) - 1, np.int64)
    _cut(letters.plain, letters.starts, of_stems, hashes)
    return hashes


def _counted(ids: Ints, size: int = 0) -> Ints:
    return np.bincount(ids, minlength=size).astype(np.int32)


@compiled
def _cut(plain: Ints, starts: Ints, of_stems: bool, hashes: Ints) -> None:
    for word in range(len(starts) - 1):
        if of_stems:
            for place in range(starts[word], starts[word + 1]):
                hashes[place + word + 1] = hashes[place + word] * 1_000_003 + plain[place] + 1
        else:
            for place in range(starts[word + 1] - 1, starts[word] - 1, -1):
                hashes[place + word] = hashes[place + word + 1] * 1_000_003 + plain[place] + 1
