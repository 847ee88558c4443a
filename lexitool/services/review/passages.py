"""Finding the sentences of a project's documents that hold any of a word's forms."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from lexitool.project.documents import read_document
from lexitool.project.file import Project
from lexitool.project.word_index import documents_holding
from lexitool.text.occurrences import occurrences
from lexitool.text.tokens import Span, sentence_spans
from lexitool.text.writing_system import WritingSystem

# A word's written forms, commonest first.
Forms = tuple[str, ...]
# Documents are looked up by this many forms. In them, every form is found.
_FORMS_LOOKED_UP = 8
_MOST_OCCURRENCES = 10
_LONGEST = 400
_LINE = re.compile(r"\S(?:.*\S)?")


@dataclass(frozen=True)
class Passage:
    document_id: str
    title: str
    text: str
    # Where the word is in `text`.
    marks: tuple[Span, ...]
    # How far through its document it is, from 0 to 1.
    position: float
    # If it is a whole line, that line's number and how many its document has. Blank ones do not count.
    line: tuple[int, int] | None = None


class PassageFinder:
    """For one language. Make a new one when the documents change."""

    def __init__(self, project: Project, writing: WritingSystem) -> None:
        self._project, self.writing = project, writing
        self.holding: Callable[[Forms], frozenset[str]] = lru_cache(maxsize=64)(self._holding)

    def read(self, document_id: str, forms: Forms) -> tuple[list[Passage], int]:
        """The first few passages, and how many characters the document has."""
        if not (document := read_document(self._project, self.writing.language, document_id)):
            return [], 0
        text = document.text
        marks: dict[Span, list[Span]] = {}
        for mark in islice(occurrences(text, forms, self.writing), _MOST_OCCURRENCES):
            marks.setdefault(_sentence_around(text, mark), []).append(mark)
        lines = line_spans(text) if marks else []
        places = {span: (number, len(lines)) for number, span in enumerate(lines)}
        passages = [
            Passage(
                document.id,
                document.title or document.id,
                text[start:end],
                tuple((first - start, last - start) for first, last in inside),
                start / len(text),
                places.get((start, end)),
            )
            for (start, end), inside in marks.items()
        ]
        return passages, len(text)

    def in_documents(self, ids: Iterable[str], forms: Forms, characters: int) -> Iterator[list[Passage]]:
        """Each document's passages, until about so many characters have been read."""
        for document_id in ids:
            passages, length = self.read(document_id, forms)
            if passages:
                yield passages
            if (characters := characters - length) < 0:
                return

    def _holding(self, forms: Forms) -> frozenset[str]:
        found = (documents_holding(self._project, self.writing, form) for form in forms[:_FORMS_LOOKED_UP])
        return frozenset().union(*found)


def line_spans(text: str) -> list[Span]:
    """Of the lines that `Passage.line` counts."""
    return [line.span() for line in _LINE.finditer(text)]


def spread(ids: Collection[str], count: int) -> list[str]:
    """Always the same few, from all over the corpus."""
    ordered = sorted(ids)
    return ordered if len(ids) <= count else [ordered[n * len(ids) // count] for n in range(count)]


def _sentence_around(text: str, mark: Span) -> Span:
    """Cut at spaces if the sentence runs on for too long."""
    first, last = mark
    start, end = max(0, first - _LONGEST), min(len(text), last + _LONGEST)
    if start:
        start = text.find(" ", start, first) + 1 or start
    if end < len(text) and (space := text.rfind(" ", last, end)) >= 0:
        end = space
    spans = sentence_spans(text[start:end])
    openings = [start + opening for opening, _ in spans]
    closing = spans[bisect_right(openings, last - 1) - 1][1]
    return openings[bisect_right(openings, first) - 1], start + closing
