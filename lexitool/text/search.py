"""Finding words in a list as they are typed."""

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from lexitool.text.code_points import code_points
from lexitool.text.keys import word_key, word_keys
from lexitool.text.romanise import romanise

NO_MATCH = 9
_SHORTEST_SOUND = 3
_BATCH = 200
_BREAK = ord("\n")
_LATIN_LINE = regex.compile(r"(?m)^\p{Latin}.*")
_LATIN = regex.compile(r"\p{Latin}")
_LIKE_SOUNDS = str.maketrans("wfzqgdbj", "vpckktpc", "'`")
# What people disagree on when they write an Indian word in Latin letters: h, a, doubling and nasals.
_UNSURE = regex.compile(r"(?<=[a-z])a|(?<=[b-df-hj-np-tv-z])h")
_NASAL = regex.compile(r"m(?=[ckpstv]|\b)")
# Raised letters and tone letters go before romanising, and apostrophes, hyphens and tone digits after it.
_TONES = regex.compile(r"[\p{Lm}\p{Sk}]+")
_NOT_LETTERS = regex.compile(r"[^a-z\n]+")
_DOUBLED = regex.compile(r"(.)\1+")


class _Lines:
    """Many short texts as one array of code points, with a line break before and after each."""

    def __init__(self) -> None:
        self._letters = code_points("\n")
        # For each letter, the text that it is in. A line break counts with the text after it.
        self._texts = np.zeros(1, np.int32)

    def __len__(self) -> int:
        return int(self._texts[-1])

    def extend(self, lines: str) -> None:
        added = code_points(lines)
        self._letters = np.concatenate([self._letters, added])
        self._texts = np.concatenate([self._texts, len(self) + np.cumsum(added == _BREAK, dtype=np.int32)])

    def holding(self, part: str) -> tuple[NDArray[np.int32], ...]:
        """The texts in which this occurs, those that begin with it, and those that are just this."""
        wanted, letters = code_points(part), self._letters
        # Two letters are compared all along the array, which leaves few places to visit for the others.
        possible = letters[: -len(wanted)] == wanted[0]
        if len(wanted) > 1:
            possible &= letters[1 : len(possible) + 1] == wanted[1]
        places = np.flatnonzero(possible)
        for offset in range(2, len(wanted)):
            places = places[letters[places + offset] == wanted[offset]]
        starts = places[letters[places - 1] == _BREAK]
        whole = starts[letters[starts + len(wanted)] == _BREAK]
        return self._texts[places], self._texts[starts], self._texts[whole]


class SearchIndex:
    """Finds words in their own script, or in Latin letters with or without apostrophes and tones.

    Build a long one off the main thread.
    """

    def __init__(self, written: Sequence[str]) -> None:
        self._keys, self._latin, self._bare, self._sounds = _Lines(), _Lines(), _Lines(), _Lines()
        self.extend(written)

    def extend(self, written: Sequence[str]) -> None:
        keys, latin, bare, sounds = [], [], [], []
        for start in range(0, len(written), _BATCH):
            batch = written[start : start + _BATCH]
            keys.append("\n".join(word_keys(batch)) + "\n")
            latin.append(romanise(keys[-1]).lower())
            if _TONES.search("".join(batch)):
                bare.append("".join([_bare(word) + "\n" for word in batch]))
            else:
                bare.append(_NOT_LETTERS.sub("", latin[-1]))
            others, removed = _LATIN_LINE.subn("", keys[-1])
            sounds.append(_sound(romanise(others).lower() if removed else latin[-1]))
        tables = (self._keys, self._latin, self._bare, self._sounds)
        for lines, batches in zip(tables, (keys, latin, bare, sounds), strict=True):
            lines.extend("".join(batches))

    def closeness(self, query: str) -> NDArray[np.int8]:
        """For each word: 0 if it is the query, more for a looser match, and NO_MATCH for none."""
        key = word_key(query)
        ranks = np.full(len(self._keys), NO_MATCH if key else 0, np.int8)
        if not key:
            return ranks
        # Each with the ranks of a match inside a word, at its beginning, and of the whole word.
        tries = [(self._keys, key, (5, 3, 0))]
        if key.isascii():
            tries.append((self._latin, key, (5, 3, 1)))
        if _LATIN.search(key) and (bare := _bare(query)):
            tries.append((self._bare, bare, (6, 4, 2)))
        if _LATIN_LINE.match(key) and len(key) >= _SHORTEST_SOUND and (sound := _sound(romanise(key))):
            tries.append(
                (self._sounds, sound, (NO_MATCH, 4 if len(sound) >= _SHORTEST_SOUND else NO_MATCH, 2))
            )
        found = [pair for lines, part, own in tries for pair in zip(own, lines.holding(part), strict=True)]
        for rank, texts in sorted(found, key=lambda pair: -pair[0]):
            ranks[texts] = rank
        return ranks

    def find(self, query: str) -> NDArray[np.intp]:
        """The places of the matching words, closest first and otherwise in their own order."""
        ranks = self.closeness(query)
        matching = np.flatnonzero(ranks < NO_MATCH)
        return matching[np.argsort(ranks[matching], kind="stable")]


def _bare(word: str) -> str:
    return str(_NOT_LETTERS.sub("", romanise(word_key(_TONES.sub("", word))).lower()))


def _sound(latin: str) -> str:
    plain = latin.replace("ee", "i").replace("oo", "u").translate(_LIKE_SOUNDS)
    return str(_DOUBLED.sub(r"\1", _UNSURE.sub("", _NASAL.sub("n", plain))))
