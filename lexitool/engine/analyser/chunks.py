"""Parts a text at every character that no word can hold, and numbers the distinct chunks."""

from typing import NamedTuple

import numpy as np

from lexitool.engine.numeric.compiled import compiled
from lexitool.records.arrays import Flags, Ints
from lexitool.text.word_rules import LONGEST_WORD, Cutter, Role

_APART, _LETTER, _DOUBTFUL = int(Role.APART), int(Role.LETTER), int(Role.DOUBTFUL)
_CHARACTERS_A_SLOT = 32
_LINE_BREAK = ord("\n")


class Chunks(NamedTuple):
    # For each chunk of a text: the number that it shares with those spelled like it, and its start.
    kinds: Ints
    places: Ints
    # The kinds that no earlier text had, and which of them may be anything but one whole word.
    new: list[str]
    doubtful: Flags


class Chunker:
    """A hash table of the chunks in texts that come one after another, with so many characters in all."""

    def __init__(self, cutter: Cutter, characters: int) -> None:
        self._cutter, self._count = cutter, 0
        # Kinds are counted from 1 here. Each chains to the one that came before it in its slot.
        self._slots = np.zeros(64 << (characters // _CHARACTERS_A_SLOT // 64).bit_length(), np.int32)
        self._earlier: Ints = np.zeros(1, np.int32)
        # The characters of every kind, with a line break after each, and offsets into those.
        self._spelled: Ints = np.zeros(0, np.uint32)
        self._starts: Ints = np.zeros(1, np.int64)

    @property
    def characters_kept(self) -> int:
        return int(self._starts[self._count])

    def chunks(self, characters: Ints) -> Chunks:
        """The code points must end with a line break."""
        roles = np.zeros(int(characters.max()) + 1, np.uint8)
        _mark(characters, roles)
        present = np.flatnonzero(roles)
        roles[present] = [self._cutter.role(chr(code)) for code in present.tolist()]
        known, filled, most = self._count, self.characters_kept, len(characters) // 2 + 1
        self._earlier, self._starts = (
            _with_room(old, known + 1, most) for old in (self._earlier, self._starts)
        )
        self._spelled = _with_room(self._spelled, filled, len(characters))
        table = self._slots, self._earlier, self._spelled, self._starts
        kinds, places, doubtful = _chunks(characters, roles, known, *table)
        self._count += len(doubtful)
        new = str(self._spelled[filled : self.characters_kept].data, "utf-32-le")
        return Chunks(kinds, places, new.split("\n")[:-1], doubtful)


def _with_room(array: Ints, used: int, more: int) -> Ints:
    if used + more <= len(array):
        return array
    longer = np.empty(2 * used + more, array.dtype)
    longer[:used] = array[:used]
    return longer


@compiled
def _mark(characters: Ints, present: Ints) -> None:
    for character in characters:
        # Reading is quicker than writing the same few cells over and over.
        if not present[character]:
            present[character] = 1


@compiled
def _chunks(
    characters: Ints, roles: Ints, known: int, slots: Ints, earlier: Ints, spelled: Ints, starts: Ints
) -> tuple[Ints, Ints, Flags]:
    most, one = len(characters) // 2 + 1, np.uint64(1)
    kinds, places, doubts = np.empty(most, np.int32), np.empty(most, np.int32), np.empty(most, np.bool_)
    found, distinct, place = 0, known, np.uint64(0)
    while place < len(characters):
        start, digest, doubtful = place, np.uint64(0), roles[characters[place]] != _LETTER
        while roles[characters[place]] != _APART:
            digest = (digest ^ np.uint64(characters[place])) * np.uint64(0x9E3779B97F4A7C15)
            doubtful |= roles[characters[place]] == _DOUBTFUL
            place += one
        if place > start:
            slot = np.int64(digest >> np.uint64(33)) & (len(slots) - 1)
            kind = slots[slot] - 1
            while kind >= 0 and not _same(characters, start, place, spelled, np.uint64(starts[kind])):
                kind = earlier[kind] - 1
            if kind < 0:
                kind, distinct, end = distinct, distinct + 1, starts[distinct]
                for at in range(start, place):
                    spelled[end], end = characters[at], end + 1
                spelled[end], starts[distinct] = _LINE_BREAK, end + 1
                doubts[kind - known] = doubtful or place - start > LONGEST_WORD
                earlier[kind], slots[slot] = slots[slot], distinct
            kinds[found], places[found] = kind, start
            found += 1
        place += one
    return kinds[:found], places[:found], doubts[: distinct - known]


@compiled
def _same(characters: Ints, start: np.uint64, end: np.uint64, spelled: Ints, other: np.uint64) -> bool:
    while start < end and characters[start] == spelled[other]:
        start, other = start + np.uint64(1), other + np.uint64(1)
    return start == end and bool(spelled[other] == _LINE_BREAK)
