"""Which documents hold which words.

A document's row lists the keys of its words. Where a word is not one plain run of letters, the row also lists
its runs, marked as parts. Runs depend on no writing system, so words that were cut another way are found too.
"""

import sqlite3
import string
from collections.abc import Iterator, Sequence

from lexitool.progress import Progress
from lexitool.project.file import Project
from lexitool.project.writing_systems import learned_writing, set_learned_writing
from lexitool.text.occurrences import occurrences, readings
from lexitool.text.remembered import Remembered
from lexitool.text.segmenting import UNSPACED_RUN
from lexitool.text.word_rules import LONGEST_WORD, Role
from lexitool.text.writing_system import WritingSystem

# For each language, the fingerprint of the writing system that its rows were made by; empty while rebuilding.
_FINGERPRINTS = "writing/indexed"
_PART = "\uf000"
# SQLite would cut a key at these.
_ESCAPES = {ord(sign): 0xF000 + ord(sign) for sign in string.punctuation + " " if sign != "'"}
_USUAL_PUNCTUATION = ",.;:!?()[]«»„“”।॥،"
_WORDS_AT_ONCE = 60_000
_DOCUMENTS_AT_ONCE = 2000


class Indexer:
    """Makes the rows for the documents of one language."""

    def __init__(self, writing: WritingSystem) -> None:
        self._writing, self._runs = writing, WritingSystem.of_format_1(writing.language)
        self._terms = Remembered(self._terms_of)
        self._apart = [mark for mark in _USUAL_PUNCTUATION if writing.cutter.role(mark) is Role.APART]

    def row(self, text: str) -> tuple[str, int]:
        """The text's terms, and its number of words."""
        # Without its punctuation, a word is one piece to work out and not a dozen.
        for mark in self._apart:
            text = text.replace(mark, " ")
        found = list(map(self._terms.__getitem__, text.split()))
        running = "".join(found)
        return "".join(set(found)), running.count(" ") - running.count(_PART)

    def _terms_of(self, piece: str) -> str:
        """Each has a space after it."""
        if piece.isascii() and piece.isalpha() and "I" not in piece and len(piece) <= LONGEST_WORD:
            return piece.lower() + " "
        keys = self._writing.cut(piece).keys
        parts = [_PART + run for run in self._runs.cut(piece).keys if run not in keys and _is_spaced(run)]
        return "".join([term + " " for term in (*(key.translate(_ESCAPES) for key in keys), *parts)])


def insert_rows(db: sqlite3.Connection, rows: Sequence[tuple[int, str]]) -> None:
    db.executemany("INSERT INTO document_words (rowid, keys) VALUES (?, ?)", rows)


def begin_language(project: Project, writing: WritingSystem) -> None:
    """For a language that has no documents yet."""
    with project.transaction():
        set_learned_writing(project, writing)
        project.set_fact(_FINGERPRINTS, _fingerprints(project) | {writing.language: writing.fingerprint})


def refresh_index(project: Project, progress: Progress, adopted: Sequence[WritingSystem] = ()) -> None:
    """Makes these the project's writing systems, and rebuilds the index if it was made by others."""
    systems = {
        language: writing
        for (language,) in project.query("SELECT DISTINCT language FROM documents")
        if (writing := learned_writing(project, language))
    } | {writing.language: writing for writing in adopted}
    stale = not all(_is_indexed_by(project, writing) for writing in systems.values())
    if not (stale or adopted):
        return
    with project.transaction() as db:
        for writing in adopted:
            set_learned_writing(project, writing)
        if not stale:
            return
        # A table that keeps no copy of its rows can only be emptied whole.
        db.execute("INSERT INTO document_words (document_words) VALUES ('delete-all')")
        project.set_fact(_FINGERPRINTS, dict.fromkeys(systems, ""))
    for language, step in progress.part(0, 1, "Indexing the words").shares(list(systems)):
        indexer = Indexer(systems[language])
        for batch in _texts(project, language, step):
            rows = [(number, *indexer.row(text)) for number, _, _, text in batch]
            with project.transaction() as db:
                insert_rows(db, [row[:2] for row in rows])
                db.executemany(
                    "UPDATE documents SET words = ?2 WHERE number = ?1", [row[::2] for row in rows]
                )
    project.set_fact(_FINGERPRINTS, {language: writing.fingerprint for language, writing in systems.items()})


def documents_holding(project: Project, writing: WritingSystem, phrase: str) -> list[str]:
    """The ids of the documents, not left out, that hold every word of the phrase.

    If the index was made by another writing system, there may be some too that hold only the words' parts.
    """
    language, ways = writing.language, readings(phrase, writing)
    if not ways:
        return []
    if _is_indexed_by(project, writing):
        terms = (" ".join(_quoted(key.translate(_ESCAPES)) for key in keys) for keys in ways)
        return _matching(project, language, " OR ".join(f"({way})" for way in terms))
    runs = list(filter(_is_spaced, WritingSystem.of_format_1(language).phrase_keys(phrase)))
    if runs and _fingerprints(project).get(language) != "":
        return _matching(
            project, language, " AND ".join(f"({_quoted(run)} OR {_quoted(_PART + run)})" for run in runs)
        )
    unspaced = UNSPACED_RUN.findall(phrase)
    return [
        name
        for batch in _texts(project, language, Progress())
        for _, name, included, text in batch
        if included
        and all(run in text for run in unspaced)
        and (unspaced or any(occurrences(text, phrase, writing)))
    ]


def _is_indexed_by(project: Project, writing: WritingSystem) -> bool:
    first = WritingSystem.of_format_1(writing.language)
    return _fingerprints(project).get(writing.language, first.fingerprint) == writing.fingerprint


def _fingerprints(project: Project) -> dict[str, str]:
    stored = project.fact(_FINGERPRINTS)
    return stored if isinstance(stored, dict) else {}


def _is_spaced(run: str) -> bool:
    return not UNSPACED_RUN.search(run)


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'


def _matching(project: Project, language: str, query: str) -> list[str]:
    rows = project.query(
        "SELECT id FROM document_words CROSS JOIN documents ON number = document_words.rowid"
        " WHERE document_words MATCH ? AND language = ? AND included",
        (query, language),
    )
    return [document_id for (document_id,) in rows]


def _texts(project: Project, language: str, progress: Progress) -> Iterator[list[tuple[int, str, int, str]]]:
    """The number, id, inclusion and text of every document, a few at a time."""
    sizes = project.query(
        "SELECT number, words FROM documents WHERE language = ? ORDER BY number", (language,)
    )
    first, words = 0, 0
    for place, (number, size) in enumerate(progress.each(sizes), 1):
        words += size
        if words >= _WORDS_AT_ONCE or place - first >= _DOCUMENTS_AT_ONCE or place == len(sizes):
            yield project.query(
                "SELECT number, id, included, text FROM documents JOIN document_texts USING (number)"
                " WHERE number BETWEEN ? AND ? AND +language = ?",
                (sizes[first][0], number, language),
            )
            first, words = place, 0
