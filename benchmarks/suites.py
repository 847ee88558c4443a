"""The ranker in more languages, on entries, phrases and the commonest words, and with translations deleted.

    python -m benchmarks.suites [--quick] [--networks FOLDER] [--by-language]

The networks are held out as in `benchmarks.ranker`, and the two can share a folder of them.
With --by-language only world.tsv is scored, by networks that saw the news in other languages than the task's.
Those need a folder of their own.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import options, print_header, print_row, scratch
from benchmarks.ranker import (
    BENCH,
    COMMONEST,
    best_candidates,
    confidence_figures,
    corpus_of,
    held_out_networks,
    mrr,
    prepared,
    ranked,
    ranked_task,
    split_known,
    without_and_with_encoder,
    written,
)
from lexitool.engine.ranker.training import orphaned
from lexitool.formats.tables.table import write_tsv
from lexitool.formats.tables.word_lists import read_pairs
from lexitool.progress import Progress
from lexitool.records.run import pair_ids
from lexitool.services.induction.encoder import ensure_encoder
from lexitool.services.induction.training import SUITES, GoldTask, read_tasks

KNOWN_ENTRIES = 50


def report_suite(suite, tasks, networks, folder):
    print_header(f"{suite}.tsv", "MRR", "With encoder", "Calibration error", "Calibration error, encoder")
    rows = []
    for task in tasks:
        runs = without_and_with_encoder(corpus_of(task), task.settings, networks[task.family])
        paths = [written(run, folder / f"{number}.tsv") for number, run in enumerate(runs)]
        errors = [confidence_figures(best_candidates(path, task.gold))[1] for path in paths]
        rows.append([*(mrr(path, task.gold) for path in paths), *errors])
        print_row(task.name, *rows[-1])
    print_row("Mean", *np.mean(rows, axis=0))


def report_taught(tasks, networks, folder):
    print_header("Entries, on the other queries", "Untaught", f"Given {KNOWN_ENTRIES} known pairs")
    for task in tasks:
        if task.suite == "entries" and task.settings.source in ("mr", "ta"):
            corpus, chosen, others = corpus_of(task), networks[task.family], folder / "others.tsv"
            run = ranked(corpus, task.settings, chosen)
            runs = (
                run,
                ranked(
                    corpus, task.settings, chosen, split_known(task, run.target.ids, others, KNOWN_ENTRIES)
                ),
            )
            print_row(task.name, *(mrr(written(each, folder / "out.tsv"), others) for each in runs))


def report_commonest(tasks, networks, folder):
    print_header(
        "Commonest words, model-labelled", "Words", "First is listed", "Mean confidence", "Calibration error"
    )
    for task in tasks:
        path = COMMONEST / f"{task.settings.source}-{task.settings.target}.tsv"
        if path.exists() and task.suite != "phrases":
            run, gold = (
                ranked(corpus_of(task), task.settings, networks[task.family]),
                folder / "commonest.tsv",
            )
            write_tsv(gold, None, [pair for pair in read_pairs(path) if 0 <= run.source.find(pair[0]) < 100])
            best = best_candidates(written(run, folder / "out.tsv"), gold)
            print_row(
                f"{task.name}, {task.settings.headwords}",
                len(best),
                *best.mean(axis=0)[::-1],
                confidence_figures(best)[1],
            )


def report_deleted(tasks, networks, encoder):
    title = f"Translations deleted, --encoder {encoder}"
    print_header(title, "Words", "Confidence before", "After", "Above 95% before", "After")
    for task in tasks:
        if task.name != "wiki-long.es-de":
            settings = replace(task.settings, aux=(), encoder=encoder)
            whole = prepared(corpus_of(task), settings)
            lacking, words = orphaned(
                whole, pair_ids(whole.source.vocabulary, whole.target.vocabulary, read_pairs(task.gold))
            )
            runs = (ranked_task(each, settings, networks[task.family]) for each in (whole, lacking))
            first = np.array([run.forward.confidence[words, 0] for run in runs], np.float64)
            print_row(task.name, len(words), *first.mean(axis=1), *(first > 0.95).sum(axis=1))


class InLanguageFold(GoldTask):
    """The news corpora are parted into three families by their source language."""

    @property
    def family(self):
        return (
            f"news-{sum(map(ord, self.settings.source)) % 3}" if super().family == "news" else super().family
        )


def add_arguments(parser):
    parser.add_argument("--networks", type=Path, metavar="FOLDER")
    parser.add_argument("--by-language", action="store_true")


def main():
    arguments, tasks = options(__doc__, add_arguments), read_tasks(BENCH)
    if arguments.by_language:
        tasks = [InLanguageFold(**vars(task)) for task in tasks]
    suites = {suite: [task for task in tasks if task.suite == suite] for suite in SUITES}
    ensure_encoder(Progress())
    with scratch() as folder:
        networks = held_out_networks(tasks, arguments.networks or folder)
        for suite in ("world",) if arguments.by_language else ("world", "entries", "phrases"):
            report_suite(suite, suites[suite], networks, folder)
        if not (arguments.quick or arguments.by_language):
            report_taught(tasks, networks, folder)
            report_commonest(tasks, networks, folder)
            for encoder in ("none", "labse"):
                report_deleted(suites["tasks"], networks, encoder)


if __name__ == "__main__":
    main()
