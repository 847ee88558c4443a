"""Training the ranker from a folder of tasks."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexitool.engine.ranker.fitting import Answers
from lexitool.engine.ranker.training import ALL, Lesson, orphaned, train
from lexitool.engine.task import Task
from lexitool.errors import InputError
from lexitool.files import replacing
from lexitool.formats.corpus.languages import with_tags
from lexitool.formats.corpus.layouts import read_corpus
from lexitool.formats.tables.table import read_table
from lexitool.formats.tables.word_lists import read_pairs
from lexitool.progress import Progress
from lexitool.records.corpus import Corpus, Document
from lexitool.records.run import NO_WORD, pair_ids
from lexitool.records.settings import ENTRIES, FORMS, Settings
from lexitool.services.induction.induce import check_settings, prepare_entries, prepare_task

COLUMNS = ("task", "corpus", "source", "target", "aux")
# Each list of tasks, and its kind of headword. Only the first must be there.
SUITES = {"tasks": FORMS, "world": FORMS, "entries": ENTRIES, "phrases": ENTRIES}
# A corpus of fewer running words than this is taught in more ways, since that costs little.
_SMALL = 400_000
# One of more characters than this teaches without the encoder, which would take long over its words.
_MOST_ENCODED = 20_000_000
_COMMONEST_WEIGHT, _LOOSE_WEIGHT = 0.7, 0.8
_LINES_KEPT = 0.53


@dataclass(frozen=True)
class GoldTask:
    suite: str
    name: str
    corpus: Path
    settings: Settings
    gold: Path

    @property
    def family(self) -> str:
        """Corpora whose names begin alike, up to a hyphen, are taken to share texts."""
        return self.corpus.name.partition("-")[0]


def read_tasks(folder: Path) -> list[GoldTask]:
    """Their rows name corpora in the folder, and lists in `gold/TASK.tsv` or `gold/SUITE/TASK.tsv`."""
    tasks = []
    for suite, headwords in SUITES.items():
        path, golds = folder / f"{suite}.tsv", folder / "gold" / ("" if suite == "tasks" else suite)
        if suite != "tasks" and not path.exists():
            continue
        table = read_table(path, header=True)
        if tuple(name.lower() for name in table.header or ()) != COLUMNS:
            raise InputError(f"{path} needs the columns {', '.join(COLUMNS)}.")
        for name, corpus, source, target, aux in table.rows:
            settings = Settings(source, target, tuple(aux.split()), headwords=headwords)
            tasks.append(GoldTask(suite, name, folder / corpus, settings, golds / f"{name}.tsv"))
    return tasks


def prepare_lessons(tasks: Sequence[GoldTask], commonest: Path | None, progress: Progress) -> list[Lesson]:
    """`commonest` has lists, named `SOURCE-TARGET.tsv`, for the words that gold lists leave out."""
    runs = {(task.corpus, task.settings): task for task in reversed(tasks)}
    return [
        lesson
        for task, step in progress.shares(list(reversed(runs.values())))
        for lesson in _lessons(task, tasks, commonest, step)
    ]


def _lessons(
    task: GoldTask, tasks: Sequence[GoldTask], commonest: Path | None, progress: Progress
) -> Iterator[Lesson]:
    corpus = read_corpus(task.corpus, None, progress.part(0, 0.05))
    settings, _ = check_settings(corpus, with_tags(task.settings, corpus.documents))
    characters = sum(len(document.text) for document in corpus.documents[settings.source])
    encoder = "labse" if characters < _MOST_ENCODED else "none"
    prepare = prepare_entries if settings.headwords == ENTRIES else prepare_task
    prepared = prepare(corpus, replace(settings, encoder=encoder), progress.part(0.05, 0.7))
    answers = _answers(prepared, task, tasks, commonest)
    if not len(answers[0].pairs):
        raise InputError(f"No pair in {task.gold} is between headwords of {task.corpus}.")
    small = task.suite == "tasks" and len(prepared.source.tokens) < _SMALL
    others = sorted(corpus.documents.keys() - settings.languages, key=lambda name: (name != "en", name))
    if small and others and not settings.aux:
        prepared = prepare(
            corpus, replace(settings, aux=(others[0],), encoder=encoder), progress.part(0.7, 0.7)
        )
    yield Lesson(prepared, answers, task.family)
    if small:
        lacking, words = orphaned(prepared, answers[0].pairs)
        yield Lesson(lacking, [Answers(np.column_stack([words, np.full_like(words, NO_WORD)]))], task.family)
    if loose := _loosened(corpus, settings):
        prepared = prepare(loose, replace(settings, aux=()), progress.part(0.7, 1))
        yield Lesson(prepared, _answers(prepared, task, tasks, commonest, _LOOSE_WEIGHT), task.family)


def _loosened(corpus: Corpus, settings: Settings) -> Corpus | None:
    """Text that was translated line by line, made merely comparable: the two sides keep different lines."""
    languages = settings.languages[:2]
    first, second = (
        {(d.id, d.text.count("\n")) for d in corpus.documents[language]} for language in languages
    )
    if sum(lines > 1 for _, lines in first & second) < len(first) / 2:
        return None

    def thinned(document: Document, side: int) -> Document:
        lots = random.Random(document.id)
        lines = [line for line in document.text.split("\n") if abs(lots.random() - side) < _LINES_KEPT]
        return replace(document, text="\n".join(lines))

    return Corpus(
        {
            language: [thinned(d, side) for d in corpus.documents[language]]
            for side, language in enumerate(languages)
        }
    )


def _answers(
    prepared: Task, task: GoldTask, tasks: Sequence[GoldTask], commonest: Path | None, weight: float = 1
) -> list[Answers]:
    """From the task's own gold list first, and then from the others that bear on the same run."""
    words = prepared.source.vocabulary, prepared.target.vocabulary
    languages = words[0].language, words[1].language
    alike = [other for other in tasks if other.corpus == task.corpus]
    lists = [(read_pairs(other.gold, languages), 1.0) for other in alike if other.settings == task.settings]
    if task.suite == "phrases":
        # By itself, a list of phrases would teach that a phrase is always right.
        turned = [other for other in alike if other.settings.languages == task.settings.languages[::-1]]
        lists += [([(s, t) for t, s in read_pairs(other.gold, languages[::-1])], 0.5) for other in turned]
    if commonest and (path := commonest / f"{'-'.join(languages)}.tsv").exists():
        lists.append((read_pairs(path, languages), _COMMONEST_WEIGHT))
    return [Answers(pair_ids(*words, pairs), weight * share) for pairs, share in lists]


def train_ranker(tasks: Sequence[GoldTask], commonest: Path | None, output: Path, progress: Progress) -> None:
    with replacing(output) as draft:
        lessons = prepare_lessons(tasks, commonest, progress.part(0, 0.3))
        draft.write_text(train(lessons, progress.part(0.3, 1))[ALL].as_json(), "utf-8")
