"""The words and sentences of a whole corpus, as numbers.

Nearly all of the text's distinct chunks are plain words. The writing system cuts each of the others, once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, count
from typing import NamedTuple

import numpy as np

from lexitool.engine.analyser.chunks import Chunker
from lexitool.engine.numeric.compiled import compiled
from lexitool.progress import Progress
from lexitool.records.arrays import Flags, Ints
from lexitool.text.code_points import code_points
from lexitool.text.tokens import END_MARKS, sentence_ends
from lexitool.text.word_rules import Cutter
from lexitool.text.writing_system import WritingSystem
from lexitool.yielding import batches, yielding

# Text without punctuation is cut all the same, since work grows with the square of a sentence.
LONGEST_SENTENCE = 150
_CHARACTERS_AT_ONCE = 6_000_000
# Chunks hardly recur in a script without spaces, so those that are kept would grow with the text.
_MOST_CHARACTERS_KEPT = 20_000_000
_IS_END_MARK = np.bincount([*map(ord, END_MARKS)], minlength=0x10000) > 0

# In `Wording.gaps`: something that no phrase runs across, and nothing at all.
BREAK, NO_GAP = 0, 1
# What may stand between the words of a phrase. The last is Tibetan's tsheg.
_JOINTS = np.zeros(0x2021, np.uint16)
_JOINTS[[*map(ord, " \u00a0\u200b")]] = ord(" "), ord(" "), NO_GAP
_JOINTS[[*map(ord, "-‐'’_་")]] = [*map(ord, "-‐'’_་")]


class Wording(NamedTuple):
    # The distinct words and numbers, as written.
    spellings: list[str]
    # Every running one, by its place among those.
    written: Ints
    # The character between each and the one before it. Empty unless it was asked for.
    gaps: Ints


class RunningWords(NamedTuple):
    wording: Wording
    # Offsets into `wording.written`, and offsets into those, each with one more at the end.
    sentence_starts: Ints
    document_sentences: Ints


def running_words(
    texts: Sequence[str], writing: WritingSystem, progress: Progress, with_gaps: bool = False
) -> RunningWords:
    numbering = WordNumbering(writing.cutter, writing.words_and_numbers, sum(map(len, texts)), with_gaps)
    nothing: Ints = np.zeros(0, np.int32)
    written, sentence_lengths, sentence_counts = [nothing], [nothing], [nothing]
    gaps: list[Ints] = [np.zeros(0, np.uint16)]
    for batch in progress.each(list(batches(texts, len, _CHARACTERS_AT_ONCE))):
        # A line break ends a sentence, so none runs from one document into the next.
        text = "\n".join(batch) + "\n"
        characters = code_points(text)
        spellings, places, between = numbering.read(characters)
        gaps.append(between)
        ends = np.array(sentence_ends(text, _places_of(_IS_END_MARK, characters).tolist()))
        bounds = np.append(0, np.searchsorted(places, ends))
        parts = -(-np.diff(bounds) // LONGEST_SENTENCE)
        starts = np.repeat(bounds[:-1], parts) + LONGEST_SENTENCE * ranges(np.zeros_like(parts), parts)
        last_sentences = np.searchsorted(ends, offsets([len(one) + 1 for one in batch]), "right")
        written.append(spellings)
        sentence_lengths.append(np.diff(starts, append=len(spellings)))
        sentence_counts.append(np.diff(offsets(parts)[last_sentences]))
    lengths = (offsets(np.concatenate(parts)) for parts in (sentence_lengths, sentence_counts))
    return RunningWords(
        Wording(list(numbering.numbers), np.concatenate(written), np.concatenate(gaps)), *lengths
    )


@compiled
def _places_of(wanted: Flags, characters: Ints) -> Ints:
    """numpy would first copy the characters at twice their size."""
    places, found = np.empty(len(characters), np.int32), 0
    for place, character in enumerate(characters):
        if character < len(wanted) and wanted[character]:
            places[found], found = place, found + 1
    return places[:found]


def offsets(lengths: Ints | Sequence[int]) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


class WordNumbering:
    """Numbers the words of texts that come one after another, with about so many characters in all."""

    def __init__(
        self, cutter: Cutter, cut: Callable[[str], list[str]], characters: int, with_gaps: bool = False
    ) -> None:
        """`cut` gives the words of a chunk that may be anything but one whole word."""
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self._cutter, self._cut, self._characters, self._with_gaps = cutter, cut, characters, with_gaps
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._chunker = Chunker(self._cutter, self._characters)
        # The words of all kinds of chunk in a row: the number of each, and its start and end in its chunk.
        self._words, self._spans = np.zeros(0, np.int32), np.zeros((0, 2), np.int32)
        # For each kind: the place of its first word among those, and how many it has.
        self._firsts, self._sizes = np.zeros((2, 0), np.int32)

    def read(self, characters: Ints) -> tuple[Ints, Ints, Ints]:
        """The number of each running word, where in the text its chunk starts, and the gap before it."""
        if self._chunker.characters_kept > _MOST_CHARACTERS_KEPT:
            self._forget_chunks()
        kinds, places, new, doubtful = self._chunker.chunks(characters)
        self._learn(new, doubtful)
        sizes = self._sizes[kinds]
        running, places = ranges(self._firsts[kinds], sizes), np.repeat(places, sizes)
        if not self._with_gaps:
            return self._words[running], places, np.zeros(0, np.uint16)
        starts, ends = (places + edge[running] for edge in self._spans.T)
        ends = np.append(-2, ends[:-1])[: len(starts)]
        joints = _JOINTS.take(characters[starts - 1], mode="clip")
        gaps = np.where(starts == ends, np.uint16(NO_GAP), joints * (starts == ends + 1))
        return self._words[running], places, gaps

    def _learn(self, chunks: list[str], doubtful: Flags) -> None:
        plain, others = (list(compress(chunks, chosen.tolist())) for chosen in (~doubtful, doubtful))
        contents = list(map(self._cut, others))
        sizes, firsts = np.ones((2, len(chunks)), np.int32)
        sizes[doubtful] = list(map(len, contents))
        firsts[~doubtful], firsts[doubtful] = (
            np.arange(len(plain)),
            len(plain) + offsets(sizes[doubtful])[:-1],
        )
        self._firsts = np.append(self._firsts, firsts + len(self._words))
        self._sizes = np.append(self._sizes, sizes)
        words = np.fromiter(map(self.numbers.__getitem__, yielding(chain(plain, *contents))), np.int32)
        self._words = np.append(self._words, words)
        if self._with_gaps:
            whole = np.outer(np.fromiter(map(len, plain), np.int32), np.array([0, 1], np.int32))
            inner = np.fromiter(chain.from_iterable(map(_spans, others, contents)), np.dtype((np.int32, 2)))
            self._spans = np.vstack([self._spans, whole, inner])


def _spans(chunk: str, words: list[str]) -> Iterator[tuple[int, int]]:
    end = 0
    for word in words:
        start = chunk.index(word, end)
        end = start + len(word)
        yield start, end


def ranges(firsts: Ints, lengths: Ints) -> Ints:
    """The numbers from each first one on, so many of each, one range after another."""
    starts = offsets(lengths)
    found: Ints = np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])
    return found
