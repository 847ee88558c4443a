"""Counting how a text uses each sign: between letters, before a word and after it."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

import regex

from lexitool.text.signs import QUOTES, UNIT, sign_of, usual_shapes
from lexitool.text.word_rules import LETTER_RUN, LETTERS, LONGEST_WORD, any_sign, signs_between, stretches

_PUNCTUATION = ".,;()[]{}«»„…।॥،؛؟۔።፣།"
# Those between two letters are passed over at once.
_QUOTE_OR_LINE_END = re.compile("['\"’‘‛´`′＇׳״”“\n](?:(?<=\n)|(?<!\\w.)|(?!\\w))")
_BEFORE = regex.compile(f"(?rV1){LETTER_RUN}")


class Junction(NamedTuple):
    left: str
    gap: str
    right: str


class Edge(NamedTuple):
    """One end of a word, and the signs beyond it."""

    leading: bool
    letters: str
    unit: str

    @property
    def marked(self) -> str:
        return self.unit + self.letters if self.leading else self.letters + self.unit

    @property
    def neighbour(self) -> str:
        return self.letters[0 if self.leading else -1]


class SignUses:
    """All its words are in small letters and usual shapes. `others` are signs beyond the usual ones."""

    def __init__(self, text: str, others: str = "") -> None:
        pieces = Counter[str]()
        for stretch in stretches(text.replace("\u200b", " ")):
            pieces.update(stretch.split())
        self.pieces, self.spaces = pieces.total(), text.count(" ")
        # Words with no sign in or beside them.
        self.alone: Counter[str] = Counter()
        self.junctions: dict[str, Counter[Junction]] = defaultdict(Counter)
        self.edges: dict[tuple[str, bool], Counter[Edge]] = defaultdict(Counter)
        # Runs of letters beside a sign that were seen with a small first letter, or in a script with no case.
        self.uncapitalised: set[str] = set()
        self._unmarked_ends: Counter[tuple[bool, str]] = Counter()
        has_sign, alone = any_sign(others).search, self.alone
        for piece, uses in pieces.items():
            if not has_sign(piece):
                word = piece.strip(_PUNCTUATION).lower()
                alone[word] = alone.get(word, 0) + uses
            elif len(piece) <= LONGEST_WORD:
                self._count(usual_shapes(piece), uses, others)
        self.recurring_words = len(pieces) - Counter(pieces.values())[1]
        self.paired = _paired_quotes(text)

    def bare(self, edge: Edge) -> int:
        """How often the word has no sign at that end."""
        return self.alone[edge.letters] + self._unmarked_ends[edge.leading, edge.letters]

    def loyal(self, sign: str, leading: bool) -> list[Edge]:
        """The words that recur with the sign at that end, and are hardly ever without it."""
        fewest = 3 if sign in QUOTES else 2
        marked = self.edges[sign, leading].items()
        return [edge for edge, count in marked if count >= max(fewest, 5 * self.bare(edge))]

    def _count(self, piece: str, uses: int, others: str) -> None:
        written, has_sign = LETTERS.findall(piece), any_sign(others).match
        if not written:
            return
        runs, gaps = [run.lower() for run in written], LETTERS.split(piece)
        self.uncapitalised.update(run for run in written if not run[0].isupper())
        for junction in map(Junction, runs, gaps[1:], runs[1:]):
            between = signs_between(junction.gap)
            for sign in set(between) if all(map(has_sign, between)) else ():
                self.junctions[sign][junction] += uses
        for leading, letters, gap in ((True, runs[0], gaps[0]), (False, runs[-1], gaps[-1])):
            *beyond, unit = UNIT.findall(gap)[:: 1 if leading else -1] or [""]
            if beyond and beyond[-1].isdecimal():
                # As in 1990's and 20-year: the sign is between a number and the letters.
                continue
            if has_sign(unit):
                self.edges[sign_of(unit), leading][Edge(leading, letters, unit)] += uses
            else:
                self._unmarked_ends[leading, letters] += uses


def _paired_quotes(text: str) -> Counter[Edge]:
    """The signs at the edges of words that open or close a quotation within one line."""
    paired: Counter[Edge] = Counter()
    opened: dict[str, int] = {}
    for match in _QUOTE_OR_LINE_END.finditer(text):
        place, sign = match.start(), sign_of(match[0])
        before, after = text[place - 1 : place], text[place + 1 : place + 2]
        if sign not in QUOTES:
            opened.clear()
        elif after.isalnum():
            if before == " " or not _BEFORE.match(text, max(0, place - 4), place):
                opened[sign] = place
        elif before.strip() and sign in opened:
            start = opened.pop(sign) + 1
            first = LETTERS.match(usual_shapes(text[start : start + LONGEST_WORD // 4]))
            last = _BEFORE.match(usual_shapes(text[max(0, place - LONGEST_WORD // 4) : place]))
            paired.update(
                Edge(leading, run[0].lower(), sign) for leading, run in ((True, first), (False, last)) if run
            )
    return paired
