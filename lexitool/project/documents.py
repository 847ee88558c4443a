"""The documents of a project. Long reads and writes are cut short, so the window never waits behind them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from lexitool.errors import InputError
from lexitool.progress import Progress
from lexitool.project.file import Project
from lexitool.project.partners import store_pairing, under_own_names
from lexitool.project.word_index import Indexer, begin_language, documents_holding, insert_rows, refresh_index
from lexitool.project.writing_systems import set_writing_choices, writing_choices, writing_system
from lexitool.records.addition import Addition, digest, plan_addition
from lexitool.records.corpus import Corpus, Document, Listed, Skipped, texts_by_id
from lexitool.text.learning import learn_writing
from lexitool.yielding import batches

ROWS_A_QUERY = 2000
# How much text one query reads or one transaction writes.
CHARACTERS_AT_ONCE = 500_000
HEADING_LENGTH = 80
_WHOLE = "SELECT id, title, text FROM documents JOIN document_texts USING (number)"


def languages(project: Project) -> list[str]:
    found = [""]
    while following := project.query("SELECT min(language) FROM documents WHERE language > ?", found[-1:])[0][
        0
    ]:
        found.append(following)
    return found[1:]


def languages_of(project: Project, document_id: str) -> list[str]:
    sql = "SELECT 1 FROM documents WHERE language = ? AND id = ?"
    return [language for language in languages(project) if project.query(sql, (language, document_id))]


def list_documents(project: Project, language: str, progress: Progress) -> list[Listed]:
    """In order of id. No text is read."""
    listed: list[Listed] = []
    while rows := project.query(
        "SELECT id, heading, words, included, digest, coalesce(name, id)"
        " FROM documents LEFT JOIN document_names USING (number)"
        " WHERE language = ? AND id > ? ORDER BY id LIMIT ?",
        (language, listed[-1].id if listed else "", ROWS_A_QUERY),
    ):
        progress.check()
        listed += [Listed(language, *row) for row in rows]
    return listed


def read_document(project: Project, language: str, document_id: str) -> Document | None:
    rows = project.query(f"{_WHOLE} WHERE language = ? AND id = ?", (language, document_id))
    return Document(*rows[0]) if rows else None


def read_openings(
    project: Project, language: str, ids: Sequence[str], characters: int, progress: Progress
) -> list[Document]:
    """These documents, with no more than the first so many characters of each text."""
    sql = (
        "SELECT id, title, substr(text, 1, ?) FROM documents JOIN document_texts USING (number)"
        " WHERE language = ? AND id = ?"
    )
    return [
        Document(*row)
        for name in progress.each(ids)
        for row in project.query(sql, (characters, language, name))
    ]


def load_corpus(
    project: Project, chosen: Sequence[str], progress: Progress, *, own_names: bool = False
) -> Corpus:
    """The documents not left out, in order of id. With `own_names`, each has the id that it came with."""
    corpus = Corpus({})
    for language, step in progress.shares(chosen):
        listed = list_documents(project, language, step)
        documents = corpus.documents[language] = []
        names = {entry.id: entry.name for entry in listed} if own_names else {}
        included = (entry for entry in step.each(listed) if entry.included)
        for batch in batches(included, lambda entry: entry.words * 8, CHARACTERS_AT_ONCE, ROWS_A_QUERY):
            rows = project.query(
                f"{_WHOLE} WHERE language = ? AND id BETWEEN ? AND ? AND included ORDER BY id",
                (language, batch[0].id, batch[-1].id),
            )
            documents += [Document(names.get(topic, topic), title, text) for topic, title, text in rows]
        if (edited := edited_function_words(project, language)) is not None:
            corpus.function_words[language] = frozenset(writing_system(project, language).keys(edited))
        corpus.writing_choices[language] = writing_choices(project, language)
    return corpus


def documents_with(project: Project, language: str, words: Sequence[str]) -> list[str]:
    """The ids of the documents, not left out, that hold all of these words."""
    return documents_holding(project, writing_system(project, language), " ".join(words))


def set_included(project: Project, documents: Iterable[tuple[str, str]], included: bool) -> None:
    """Each document is given by its language and id."""
    with project.transaction() as db:
        db.executemany(
            f"UPDATE documents SET included = {included:d} WHERE language = ? AND id = ?", documents
        )


def list_skipped(project: Project) -> list[Skipped]:
    return [Skipped(*row) for row in project.query("SELECT language, name, reason FROM skipped_documents")]


def function_word_languages(project: Project) -> list[str]:
    """Those whose list a person has edited."""
    return [language for (language,) in project.query("SELECT language FROM function_words ORDER BY 1")]


def edited_function_words(project: Project, language: str) -> list[str] | None:
    rows = project.query("SELECT words FROM function_words WHERE language = ?", (language,))
    return rows[0][0].splitlines() if rows else None


def set_function_words(project: Project, language: str, chosen: Sequence[str] | None) -> None:
    """None goes back to those found from the corpus."""
    with project.transaction() as db:
        db.execute("DELETE FROM function_words WHERE language = ?", (language,))
        if chosen is not None:
            db.execute("INSERT INTO function_words VALUES (?, ?)", (language, "\n".join(chosen)))


def plan_documents(
    project: Project, corpus: Corpus, progress: Progress, *, displace: bool = False
) -> Addition:
    stored = [
        replace(entry, id=entry.name)
        for language in languages(project)
        for entry in list_documents(project, language, progress)
    ]
    if corpus.pairing:
        # Names count for nothing then, so a text that is stored under another is not new.
        held = {(entry.language, entry.digest) for entry in stored}
        new = {
            language: [one for one in documents if (language, digest(one)) not in held]
            for language, documents in corpus.documents.items()
        }
        corpus = replace(corpus, documents=new)
    return plan_addition(stored, corpus, progress, displace=displace)


def add_documents(
    project: Project, corpus: Corpus, progress: Progress, *, displace: bool = False
) -> Addition:
    """Texts are stored a little at a time, unseen. One last transaction makes them all documents."""
    addition = plan_documents(project, corpus, progress.part(0, 0.05), displace=displace)
    _discard_unfinished(project)
    refresh_index(project, progress.part(0.05, 0.05))
    # A language that has documents keeps its writing system until the next run.
    for language in corpus.documents.keys() - languages(project):
        choices = corpus.writing_choices.get(language) or writing_choices(project, language)
        begin_language(project, learn_writing(language, texts_by_id(corpus.documents[language]), choices))
    try:
        rows = _store_texts(project, addition.documents, progress.part(0.05, 1))
        progress.check()
        with project.transaction() as db, under_own_names(project):
            db.executemany(
                "UPDATE documents SET id = ?3, included = 0 WHERE language = ?1 AND id = ?2",
                addition.set_aside,
            )
            db.executemany("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, 1)", rows)
            db.execute(
                "DELETE FROM skipped_documents WHERE (language, name) IN (SELECT language, id FROM documents)"
            )
            db.executemany(
                "INSERT OR REPLACE INTO skipped_documents VALUES (?, ?, ?)",
                ((skipped.language, skipped.name, skipped.reason) for skipped in corpus.skipped),
            )
            for language, choices in corpus.writing_choices.items():
                set_writing_choices(project, language, choices)
            if corpus.pairing:
                store_pairing(project, corpus, corpus.pairing)
    except BaseException:
        with suppress(InputError):
            _discard_unfinished(project)
        raise
    return addition


def _store_texts(
    project: Project, documents: Sequence[tuple[str, Document]], progress: Progress
) -> list[tuple[object, ...]]:
    """Gives their rows for the table of documents."""
    indexers = {code: Indexer(writing_system(project, code)) for code in {code for code, _ in documents}}
    rows: list[tuple[object, ...]] = []
    pending = progress.each(documents)
    for batch in batches(pending, lambda pair: len(pair[1].text), CHARACTERS_AT_ONCE, ROWS_A_QUERY):
        indexed = [indexers[language].row(document.text) for language, document in batch]
        with project.transaction() as db:
            (last,) = db.execute(
                "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'document_texts'"
            ).fetchone()
            texts = (document.text for _, document in batch)
            db.executemany("INSERT INTO document_texts VALUES (?, ?)", enumerate(texts, last + 1))
            insert_rows(db, [(number, terms) for number, (terms, _) in enumerate(indexed, last + 1)])
        rows += [
            (number, language, document.id, document.title, _heading(document), words, digest(document))
            for number, ((language, document), (_, words)) in enumerate(
                zip(batch, indexed, strict=True), last + 1
            )
        ]
    return rows


def _heading(document: Document) -> str:
    return document.title or " ".join(document.text[:HEADING_LENGTH].split())


def _discard_unfinished(project: Project) -> None:
    deleted = True
    while deleted:
        with project.transaction() as db:
            deleted = (
                db.execute(
                    "DELETE FROM document_texts WHERE number IN (SELECT number FROM document_texts"
                    " WHERE number > (SELECT coalesce(max(number), 0) FROM documents) LIMIT 500)"
                ).rowcount
                > 0
            )
