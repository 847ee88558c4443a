"""The pairs found by content and people's corrections, and the documents' ids, which follow from those."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from lexitool.project.file import Project
from lexitool.records.addition import digests_of
from lexitool.records.corpus import Corpus
from lexitool.records.partners import ContentPairing, Correction, Match, Named, same_texts, topic_ids

_DOCUMENTS = "FROM documents LEFT JOIN document_names USING (number)"
_TEXTS = "language, coalesce(name, id), digest"
_ROWS_A_QUERY = 5000
_BY_CONTENT = "corpus/paired-by-content"


def paired_by_content(project: Project) -> list[str]:
    """The languages whose documents' names no longer make them partners."""
    stored = project.fact(_BY_CONTENT)
    return stored if isinstance(stored, list) else []


def own_name(project: Project, language: str, topic: str) -> str:
    """The id that a stored document came with."""
    rows = project.query(
        f"SELECT coalesce(name, id) {_DOCUMENTS} WHERE language = ? AND id = ?", (language, topic)
    )
    return str(rows[0][0]) if rows else topic


def list_matches(project: Project) -> list[Match]:
    rows = project.query("SELECT first, second, sureness FROM document_matches")
    names = _names(project) if rows else {}
    return [Match(names[a], names[b], sureness) for a, b, sureness in rows if a in names and b in names]


def list_corrections(project: Project) -> list[Correction]:
    """The latest first, but those on a document that is left out last of all."""
    rows = project.query(
        "SELECT first, second, are_partners FROM partner_corrections"
        " JOIN documents a ON a.number = first JOIN documents b ON b.number = second"
        " ORDER BY a.included AND b.included DESC, partner_corrections.rowid DESC"
    )
    names = _names(project) if rows else {}
    return [Correction(names[first], names[second], bool(said)) for first, second, said in rows]


def stored_digests(project: Project) -> dict[Named, bytes]:
    return {Named(language, name): known for _, language, name, known in _rows(project, _TEXTS)}


def names_for(project: Project, copy: Project) -> dict[Named, Named]:
    """For each document of another project, the one here that has the same text."""
    return same_texts(stored_digests(copy), stored_digests(project))


def add_corrections(
    project: Project, corrections: Iterable[Correction], withdrawn: Iterable[Correction] = ()
) -> None:
    """A new partner takes the place of any that either document was given in that language."""
    with project.transaction() as db:
        documents = _names(project)
        numbers = {document: number for number, document in documents.items()}
        db.executemany(
            "DELETE FROM partner_corrections WHERE ?1 IN (first, second) AND ?2 IN (first, second)",
            [(numbers[first], numbers[second]) for first, second, _ in withdrawn],
        )
        for first, second, are_partners in corrections:
            if first not in numbers or second not in numbers:
                # A merge is being redone, and the document has been renamed since.
                continue
            for own, other in ((first, second), (second, first)):
                db.execute(
                    "DELETE FROM partner_corrections WHERE ?1 IN (first, second) AND (?2 IN (first, second)"
                    " OR ?3 AND are_partners"
                    " AND (SELECT language FROM documents WHERE number = first + second - ?1) = ?4)",
                    (numbers[own], numbers[other], are_partners, other.language),
                )
            db.execute(
                "INSERT INTO partner_corrections VALUES (?, ?, ?)",
                (numbers[first], numbers[second], are_partners),
            )
        _give_ids(project)


def store_pairing(project: Project, corpus: Corpus, pairing: ContentPairing) -> None:
    """For a corpus whose documents are all in the project. Run it inside `under_own_names`."""
    numbers = _numbers(project, corpus)
    with project.transaction() as db:
        _forget_matches(project, pairing.languages)
        project.set_fact(_BY_CONTENT, sorted({*paired_by_content(project), *pairing.languages}))
        db.executemany(
            "INSERT OR REPLACE INTO document_matches VALUES (?, ?, ?)",
            [(numbers[first], numbers[second], sureness) for first, second, sureness in pairing.matches],
        )
        db.executemany("UPDATE documents SET included = 0 WHERE language = ? AND digest = ?", pairing.cut_up)


def pair_by_name(project: Project) -> None:
    """Forgets what was found by content. Corrections stay."""
    with project.transaction() as db:
        db.execute("DELETE FROM document_matches")
        project.set_fact(_BY_CONTENT, [])
        _give_ids(project)


@contextmanager
def under_own_names(project: Project) -> Iterator[None]:
    """A transaction during which each document has the id that it came with."""
    with project.transaction() as db:
        _set_ids(project, project.query("SELECT number, name FROM document_names"))
        db.execute("DELETE FROM document_names")
        yield
        if paired_by_content(project) or project.query("SELECT 1 FROM partner_corrections LIMIT 1"):
            _give_ids(project)


def _forget_matches(project: Project, languages: Collection[str]) -> None:
    among = f"(SELECT number FROM documents WHERE language IN ({', '.join('?' * len(languages))}))"
    with project.transaction() as db:
        db.execute(
            f"DELETE FROM document_matches WHERE +first IN {among} AND +second IN {among}", [*languages] * 2
        )


def _give_ids(project: Project) -> None:
    documents = _names(project)
    ids = topic_ids(
        documents.values(), list_matches(project), list_corrections(project), paired_by_content(project)
    )
    changed = [(n, ids[documents[n]]) for n, old in _rows(project, "id") if old != ids[documents[n]]]
    with project.transaction() as db:
        _set_ids(project, changed)
        db.executemany("DELETE FROM document_names WHERE number = ?", [(number,) for number, _ in changed])
        db.executemany(
            "INSERT INTO document_names VALUES (?, ?)",
            [(number, documents[number].name) for number, new in changed if new != documents[number].name],
        )


def _set_ids(project: Project, ids: Sequence[tuple[int, str]]) -> None:
    """Two documents may swap ids, so each first gets one that no other can have: ids are never padded."""
    with project.transaction() as db:
        db.executemany("UPDATE documents SET id = ' ' || number WHERE number = ?", [row[:1] for row in ids])
        db.executemany("UPDATE documents SET id = ?2 WHERE number = ?1", ids)


def _names(project: Project) -> dict[int, Named]:
    return {number: Named(*named) for number, *named in _rows(project, "language, coalesce(name, id)")}


def _numbers(project: Project, corpus: Corpus) -> dict[Named, int]:
    numbers = {document: number for number, document in _names(project).items()}
    stored = same_texts(digests_of(corpus), stored_digests(project))
    return {document: numbers[same] for document, same in stored.items()}


def _rows(project: Project, columns: str) -> Iterator[Any]:
    """Every document's number and these columns, in short queries that keep nobody waiting."""
    sql, last = f"SELECT number, {columns} {_DOCUMENTS} WHERE number > ? ORDER BY number LIMIT ?", 0
    while rows := project.query(sql, (last, _ROWS_A_QUERY)):
        yield from rows
        last = rows[-1][0]
