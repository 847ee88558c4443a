"""Words as arrays of sounds, so that a stem looks the same before every ending in any script."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from lexitool.engine.numeric.compiled import blocks, compiled
from lexitool.records.arrays import Flags, Floats, Ints
from lexitool.text.romanise import romanise

_CONSONANT = regex.compile(r"(?=[\u0900-\u0dff])\p{InSC=Consonant}")
_REPLACES_VOWEL = regex.compile(r"(?=[\u0900-\u0dff])[\p{InSC=Vowel_Dependent}\p{InSC=Virama}]")
_VOWEL_NAME = regex.compile(r" (?:VOWEL SIGN|LETTER) ([AEIOU]+)$")
_SYLLABLE_NAME = regex.compile(r" SYLLABLE (.*?)(W?[AEIOU]+)$")
_LEFT_OUT = regex.compile(r"[\u0300-\u036f\p{InSC=Nukta}]")
# Sounds that have no character of their own are numbered from the start of a private-use plane.
_PRIVATE = 0xF0000
_INHERENT, _NO_VOWEL = "\x01", "\x02"
# Few enough that the window is not held up.
_KEYS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Letters:
    """All words end to end."""

    # Without accents, numbered from 0.
    plain: Ints
    # The same letters, with different numbers for different accents.
    exact: Ints
    starts: Ints
    # For each plain letter: how much it tells of a word, in nats, and whether it is a vowel.
    information: Floats
    vowels: Flags

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    def mirrored(self) -> "Letters":
        """Each word backwards, so that what finds endings finds prefixes."""
        places = np.repeat(self.starts[:-1] + self.starts[1:] - 1, self.lengths) - np.arange(
            len(self.plain), dtype=np.int32
        )
        return Letters(self.plain[places], self.exact[places], self.starts, self.information, self.vowels)


def spell_out(keys: Sequence[str]) -> Letters:
    """A syllable sign becomes its consonant and its vowel, by the names that Unicode gives them."""
    parts = ["\n".join(keys[some]) + "\n" for some in blocks(len(keys), _KEYS_AT_ONCE)]
    named = {"A": chr(_PRIVATE)}
    sounds = {ord(sign): _sounds(sign, named) for sign in sorted(set().union(*[set(part) for part in parts]))}
    text = "".join([part.translate(sounds) for part in parts])
    text = text.replace(_INHERENT + _NO_VOWEL, "").replace(_INHERENT + "\n", "\n").replace(_NO_VOWEL, "")
    codes = np.frombuffer(text.replace(_INHERENT, named["A"]).encode("utf-32-le"), np.int32)
    ends = np.flatnonzero(codes == ord("\n"))
    exact = codes[codes != ord("\n")]
    used, names = np.flatnonzero(np.bincount(exact)), {sign: name for name, sign in named.items()}
    bare, of_used = np.unique(
        [unicodedata.normalize("NFD", chr(code))[0] for code in used], return_inverse=True
    )
    table = np.zeros(exact.max(initial=0) + 1, np.int32)
    table[used] = of_used
    plain, starts = table[exact], np.append(0, ends - np.arange(len(ends))).astype(np.int32)
    vowels = [(names.get(sign) or romanise(sign)).lower()[-1:] in tuple("aeiou") for sign in bare.tolist()]
    information = np.log(len(plain) / np.bincount(plain)).astype(np.float32)
    return Letters(plain, exact, starts, information, np.array(vowels, bool))


def _sounds(sign: str, named: dict[str, str]) -> str:
    def sound(name: str) -> str:
        return named.setdefault(name, chr(_PRIVATE + len(named)))

    name, parts = unicodedata.name(sign, ""), unicodedata.normalize("NFD", sign)
    if _LEFT_OUT.match(sign):
        return ""
    if _CONSONANT.match(sign):
        return parts[0] + _INHERENT
    vowel = _VOWEL_NAME.search(name) if "\u0900" <= sign <= "\u0dff" else None
    if _REPLACES_VOWEL.match(sign):
        return _NO_VOWEL + (sound(vowel[1]) if vowel else "" if unicodedata.combining(sign) else sign)
    if vowel:
        return sound(vowel[1])
    if name.startswith("HANGUL SYLLABLE"):
        return parts
    if syllable := _SYLLABLE_NAME.search(name):
        return sound(syllable[1] + "-") + sound(syllable[2])
    return sign


def numbered(hashes: Ints) -> Ints:
    """The same small number for equal hashes, in order of first appearance. It takes no sorting."""
    numbers = np.empty(len(hashes), np.int32)
    _number(
        hashes.astype(np.int64, copy=False),
        np.full(2 << (len(hashes) * 2 // 3).bit_length(), -1, np.int32),
        numbers,
    )
    return numbers


def joined(first: Ints, second: Ints | Flags) -> Ints:
    """One hash for each two."""
    return first.astype(np.int64) * 0x2545F4914F6CDD1D + second


@compiled
def _number(hashes: Ints, slots: Ints, numbers: Ints) -> None:
    count, mask = 0, len(slots) - 1
    for place in range(len(hashes)):
        slot = ((hashes[place] ^ (hashes[place] >> 29)) * 0x5851F42D4C957F2D >> 32) & mask
        while slots[slot] >= 0 and hashes[slots[slot]] != hashes[place]:
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot], numbers[place] = place, count
            count += 1
        else:
            numbers[place] = numbers[slots[slot]]
