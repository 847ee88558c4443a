"""Where a language's words begin and end: the rules as data, and the one tokeniser that follows them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import regex

from lexitool.text import signs
from lexitool.text.segmenting import UNSPACED_RUN, is_long, segments
from lexitool.text.signs import UNIT, sign_of, usual_shapes

Span = tuple[int, int]
# A longer run of letters is no word in any language, and is passed over.
LONGEST_WORD = 200
MOST_SIGNS_IN_A_ROW = 3

_STRETCH = re.compile(r".{1,3000}\S*", re.DOTALL)
_TONE_LETTERS = r"\u02c2-\u02ff\ua700-\ua721\ua789\ua78a"
# Joiners and soft hyphens sit inside words.
_FOLLOWING = r"\p{L}\p{M}\u200c\u200d\u00ad"
_APOSTROPHES = f"[{signs.LETTER_APOSTROPHES}ʼ]"
LETTER_RUN = rf"[[\p{{L}}{_TONE_LETTERS}]--{_APOSTROPHES}][[{_FOLLOWING}{_TONE_LETTERS}]--{_APOSTROPHES}]*"
LETTERS = regex.compile(f"(?V1){LETTER_RUN}+")
# All that format 1 knew of words: runs of letters, and the apostrophe of Ukrainian and Belarusian.
FORMAT_1_WORD = regex.compile(
    rf"\p{{L}}[{_FOLLOWING}]*+(?:['’](?<=\p{{Cyrillic}}.)\p{{Cyrillic}}[{_FOLLOWING}]*+)*+"
)


@dataclass(frozen=True)
class WordRules:
    """The defaults suit text that was typed as single words, where no corpus shows better."""

    # The signs that are letters between two letters, at the start of a word, and at its end.
    inside: str = "'\"-:·0¹_་"
    leading: str = ""
    trailing: str = "0¹"
    # Where a sign does the opposite, given with the letters on either side: aujourd'hui, po', 'the.
    # Also the words of a script such as Thai that the segmenter alone would cut.
    exceptions: frozenset[str] = frozenset()
    # Text in a script such as Thai has its words marked off already.
    split: bool = False
    # I is the capital of ı, and İ that of i.
    dotless_i: bool = False
    # Stress accents and vowel marks are always written, and tell words apart.
    keep_marks: bool = False
    # Words and keys are those of the first project format. Its runs and its index were made so.
    format_1: bool = False


def stretches(text: str) -> Iterator[str]:
    """The text a page at a time, cut at white space. One call on a long text would hold up other threads."""
    return (stretch[0] for stretch in _STRETCH.finditer(text))


def plain(text: str) -> str:
    """The form in which exceptions are kept."""
    return usual_shapes(text).lower()


@lru_cache(1000)
def signs_between(gap: str) -> Sequence[str]:
    """The signs that stand between two runs of letters, or none if they could not be part of a word."""
    if len(gap) > 2 * MOST_SIGNS_IN_A_ROW or "--" in gap:
        return []
    found = [sign_of(unit) for unit in UNIT.findall(gap)]
    return found if len(found) <= MOST_SIGNS_IN_A_ROW else []


@lru_cache
def any_sign(others: str) -> re.Pattern[str]:
    return re.compile(rf"[\d{re.escape(signs.CHARACTERS + others)}]")


class Role(IntEnum):
    """A letter with the letters and marks after it is a word, if none is in doubt."""

    # No word holds it, and no word depends on what lies beyond it.
    APART = 0
    LETTER = 1
    MARK = 2
    DOUBTFUL = 3


class Cutter:
    """Cuts pieces of text that hold no white space. No word depends on anything outside its piece."""

    def __init__(self, rules: WordRules) -> None:
        self._rules = rules
        in_exceptions = signs.signs_in(LETTERS.sub("", "".join(rules.exceptions)))
        used = {*rules.inside, *rules.leading, *rules.trailing, *in_exceptions}
        shapes = "".join(shape for shape in signs.CHARACTERS if sign_of(shape) in used)
        characters = rf"\d{signs.LETTER_APOSTROPHES}ʼ{re.escape(shapes + ''.join(used))}"
        self._has_sign, self._only_signs = (
            re.compile(f"[{characters}]").search,
            re.compile(f"[{characters}]*").fullmatch,
        )

    def role(self, character: str) -> Role:
        if character.isspace():
            return Role.APART
        if self._has_sign(character) or UNSPACED_RUN.match(character):
            return Role.DOUBTFUL
        return (
            Role.LETTER
            if LETTERS.match(character)
            else Role.MARK
            if LETTERS.fullmatch(f"a{character}")
            else Role.APART
        )

    def spans(self, piece: str) -> list[Span]:
        if self._rules.format_1:
            found = [match.span() for match in FORMAT_1_WORD.finditer(piece)]
        else:
            found = [match.span() for match in LETTERS.finditer(piece)]
            if found and self._has_sign(piece):
                found = self._joined(piece, found)
            if not piece.isascii() and UNSPACED_RUN.search(piece):
                found = [part for span in found for part in self._segmented(piece, *span)]
        if len(piece) > LONGEST_WORD:
            return [(start, end) for start, end in found if end - start <= LONGEST_WORD]
        return found

    def _joined(self, piece: str, runs: list[Span]) -> list[Span]:
        """The runs of letters, with the signs that belong to them."""
        rules = self._rules
        words: list[Span] = []
        previous, taken = "", 0
        for number, (start, end) in enumerate(runs):
            letters, gap = piece[start:end], piece[runs[number - 1][1] if number else 0 : start]
            if not (rules.split or letters.isascii()) and UNSPACED_RUN.search(letters):
                letters = ""
            if previous and letters and self._joins(previous, gap, letters):
                start = words.pop()[0]
            elif letters and taken < start:
                outermost = not (number and self._only_signs(gap))
                start -= self._reach(letters, piece[taken:start], leading=True, outermost=outermost)
            last = number + 1 == len(runs)
            if letters and (after := piece[end : len(piece) if last else runs[number + 1][0]]):
                end += self._reach(
                    letters, after, leading=False, outermost=last or not self._only_signs(after)
                )
            words.append((start, end))
            previous, taken = letters, end
        return words

    def _joins(self, left: str, gap: str, right: str) -> bool:
        if gap and not gap.strip(signs.LETTER_APOSTROPHES):
            return True
        found = signs_between(gap)
        usually = bool(found) and all(sign in self._rules.inside for sign in found)
        return usually != (plain(left + gap + right) in self._rules.exceptions)

    def _reach(self, letters: str, gap: str, *, leading: bool, outermost: bool) -> int:
        """How many characters of the gap before or after these letters are part of their word.

        It is `outermost` unless signs alone lead on to more letters.
        """
        allowed, units = self._rules.leading if leading else self._rules.trailing, UNIT.findall(gap)
        reach, seen = 0, ""
        for unit in reversed(units) if leading else units:
            sign = sign_of(unit)
            belongs = sign in allowed and sign not in seen
            if not reach and outermost:
                marked = plain(unit + letters if leading else letters + unit)
                belongs = unit == "ʼ" or belongs != (marked in self._rules.exceptions)
            if not (belongs or unit in signs.LETTER_APOSTROPHES):
                break
            reach, seen = reach + len(unit), seen + sign
        return reach

    def _segmented(self, piece: str, start: int, end: int) -> Iterator[Span]:
        word = piece[start:end]
        runs = UNSPACED_RUN.findall(word)
        # Even a corpus that is split may hold a passage that is not.
        if not runs or (self._rules.split and not any(is_long(run, 2) for run in runs)):
            yield start, end
            return
        for segment in segments(word, self._rules.exceptions):
            if LETTERS.match(segment):
                yield start, start + len(segment)
            start += len(segment)
