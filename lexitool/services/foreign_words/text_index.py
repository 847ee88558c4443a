"""A text as word ids in a temporary file. Memory grows with the distinct words, not with the text."""

import tempfile
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from threading import Lock

import numpy as np

from lexitool.engine.analyser.running_words import WordNumbering, offsets
from lexitool.engine.foreign_words import WINDOW, neighbour_counts
from lexitool.engine.numeric.compiled import blocks
from lexitool.errors import InputError
from lexitool.files import cache_folder, check_folder_writable, explaining
from lexitool.formats.corpus.running_text import END_OF_DOCUMENT, read_pieces
from lexitool.progress import Progress
from lexitool.project.documents import load_corpus
from lexitool.project.file import Project
from lexitool.project.writing_systems import writing_system
from lexitool.records.arrays import Ints
from lexitool.records.run import NO_WORD
from lexitool.text.code_points import code_points
from lexitool.text.languages import language_name
from lexitool.text.learning import learn_writing
from lexitool.text.writing_system import WritingSystem
from lexitool.yielding import batches

BLOCK_WORDS = 1 << 18
MAX_SPELLINGS = 30_000_000
BATCH_CHARACTERS = 500_000
# The length of a text is not known until it is read. A longer one is only read a little more slowly.
_USUAL_CHARACTERS = 50_000_000
_KEYS_AT_ONCE = 5_000
_GAP = np.full(WINDOW, NO_WORD, np.int32)


class TextIndex:
    """Reading the text is the slow part. After that any number of look-ups, from any thread, are quick."""

    def __init__(
        self,
        name: str,
        pieces: Iterable[str | None],
        progress: Progress,
        writing: WritingSystem | None = None,
    ) -> None:
        """`progress` is for the counting after the reading. With no `writing`, the opening shows it."""
        self.name, self._turn = name, Lock()
        batched = batches(pieces, lambda piece: len(piece) + 1 if piece else WINDOW, BATCH_CHARACTERS)
        opening = next(batched, [])
        self.writing = writing or learn_writing("und", list(filter(None, opening)))
        # Not the system's temporary folder, which may be kept in memory.
        folder = cache_folder("foreign-words")
        with explaining("write", folder):
            check_folder_writable(folder)
            self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
            self.spellings = self._write(chain([opening], batched))
            self._file.flush()
        self._length = self._file.tell() // _GAP.itemsize
        if not self.spellings:
            raise InputError(f"{name} has no words in it.")
        counting = progress.part(0, 0.5, "Counting words")
        self.ids: dict[str, int] = {}
        ids = (
            self.ids.setdefault(key, len(self.ids))
            for some in counting.each(blocks(len(self.spellings), _KEYS_AT_ONCE))
            for key in self.writing.keys(self.spellings[some])
        )
        # The last entry leaves NO_WORD as it is.
        self.word_of = np.append(np.fromiter(ids, np.int32), np.int32(NO_WORD))
        uses, pairs = np.zeros(len(self.word_of), np.int64), np.zeros(len(self.word_of), np.int64)
        for block in self.spelling_blocks(progress.part(0.5, 1, "Counting words")):
            np.add.at(uses, block[WINDOW:-WINDOW], 1)
            np.add.at(pairs, block[WINDOW:-WINDOW], neighbour_counts(block))
        self.counts = np.bincount(self.word_of[:-1], uses[:-1]).astype(np.int64)
        self.pair_counts = np.bincount(self.word_of[:-1], pairs[:-1]).astype(np.float64)
        order = np.lexsort((-uses[:-1], self.word_of[:-1]))
        self._commonest = order[np.searchsorted(self.word_of[order], np.arange(len(self.ids)))]

    def find(self, written: str) -> int:
        return self.ids.get(self.writing.key(written), NO_WORD)

    def form(self, word: int) -> str:
        return self.spellings[int(self._commonest[word])].replace("\u00ad", "")

    def blocks(self, progress: Progress) -> Iterator[Ints]:
        return (self.word_of[block] for block in self.spelling_blocks(progress))

    def spelling_blocks(self, progress: Progress) -> Iterator[Ints]:
        for start in progress.each(range(0, self._length - 2 * WINDOW, BLOCK_WORDS)):
            with self._turn:
                self._file.seek(start * _GAP.itemsize)
                data = self._file.read((BLOCK_WORDS + 2 * WINDOW) * _GAP.itemsize)
            yield np.frombuffer(data, np.int32)

    def _write(self, batched: Iterable[list[str | None]]) -> list[str]:
        numbering = WordNumbering(self.writing.cutter, self.writing.words, _USUAL_CHARACTERS)
        self._file.write(_GAP.tobytes())
        for batch in batched:
            texts = [piece or "" for piece in batch]
            words, places, _ = numbering.read(code_points("\n".join(texts) + "\n"))
            starts = offsets([len(text) + 1 for text in texts])[:-1]
            ends = np.searchsorted(places, starts[[piece is END_OF_DOCUMENT for piece in batch]])
            self._file.write(np.insert(words, np.repeat(ends, WINDOW), NO_WORD).tobytes())
            if len(numbering.numbers) > MAX_SPELLINGS:
                raise InputError(f"{self.name} is too varied: it has over {MAX_SPELLINGS:,} different words.")
        return list(numbering.numbers)


def index_file(path: Path, progress: Progress) -> TextIndex:
    reading = progress.part(0, 0.9, "Reading the text")
    return TextIndex(str(path), read_pieces(path, reading), replace(progress, start=reading.end))


def index_project(project: Project, language: str, progress: Progress) -> TextIndex:
    documents = load_corpus(project, [language], progress.part(0, 0.1, "Reading the text")).documents[
        language
    ]
    reading = progress.part(0.1, 0.9, "Reading the text")
    pieces = (piece for document in reading.each(documents) for piece in (document.text, END_OF_DOCUMENT))
    name, writing = f"The {language_name(language)} text", writing_system(project, language)
    return TextIndex(name, pieces, replace(progress, start=reading.end), writing)
