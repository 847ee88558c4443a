"""Words in Latin letters, for reading, searching and comparing sounds."""

import re
from collections.abc import Sequence

import regex
from anyascii import anyascii

from lexitool.text.keys import normalised

_CONSONANT = r"(?=[\u0900-\u0dff])\p{InSC=Consonant}\p{InSC=Nukta}?+"
_BARE_CONSONANT = regex.compile(rf"{_CONSONANT}(?![\p{{InSC=Vowel_Dependent}}\p{{InSC=Virama}}\u200c\u200d])")
# The scripts of the north leave a word's last inherent vowel unspoken.
_SILENT_LAST_VOWEL = regex.compile(r"(?<=[\u0900-\u0aff]a?[\u0900-\u0aff](?<!\p{InSC=Virama}.))a\b")
# Where anyascii's letter is not the one that people type: dotted consonants, and the nasal dot before most.
_DOTTED = {"ज़": "z", "फ़": "f", "ड़": "r", "ढ़": "rh", "क़": "q", "ख़": "kh", "ग़": "gh", "য়": "y", "ড়": "r"}
_RESPELLED = regex.compile("|".join(_DOTTED) + r"|\p{InSC=Nukta}")
_NASAL_DOT = regex.compile(r"\p{InSC=Bindu}(?=\p{L})(?![पफबभमಪಫಬಭಮపఫబభమপফবভম])")
_DOUBLED = re.compile(rb"([a-z])(?=\1)")
_NOT_PLAIN = re.sub(rb"[a-z0-9\n]", b"", bytes(range(128)))


class _InAscii(dict[int, str]):
    """anyascii goes letter by letter, so it can be a table for `translate`, which is quicker."""

    def __missing__(self, code: int) -> str:
        letters = self[code] = anyascii(chr(code))
        return letters


_IN_ASCII = _InAscii()


def romanise(text: str) -> str:
    """A lossy spelling in ASCII. anyascii alone drops the inherent vowel of Indian scripts."""
    if text.isascii():
        return text
    voiced = _BARE_CONSONANT.sub(r"\g<0>a", normalised("NFC", text))
    spoken = _NASAL_DOT.sub("n", _SILENT_LAST_VOWEL.sub("", voiced))
    return str(_RESPELLED.sub(lambda match: _DOTTED.get(match[0], ""), spoken).translate(_IN_ASCII))


def plain_letters(words: Sequence[str]) -> list[str]:
    """Each word in small Latin letters and digits, doubled letters single."""
    if not words:
        return []
    others = iter(romanise("\n".join(word for word in words if not word.isascii())).split("\n"))
    latin = [word if word.isascii() else next(others) for word in words]
    single = _DOUBLED.sub(b"", "\n".join(latin).encode().lower())
    return single.translate(None, _NOT_PLAIN).decode().split("\n")
