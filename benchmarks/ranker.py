"""The ranker's accuracy, each task ranked by networks that saw neither its corpus nor its source language.

    python -m benchmarks.ranker [--networks FOLDER] [--plot FILE.png]

It trains the networks first, as `lexitool train` does. With --networks they are kept in that
folder for the next run, beside all.json, which is what `lexitool train` makes. The word aligner eflomal is
run too if LEXITOOL_PEER_PYTHON names a Python that has it and regex.
"""

import csv
import json
import os
import random
import sys
import unicodedata
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import SHARED, options, print_header, print_row, run_command, scratch
from lexitool.engine.feedback import learn_known
from lexitool.engine.ranker.model import Ranker
from lexitool.engine.ranker.network import Networks
from lexitool.engine.ranker.training import ALL, train
from lexitool.formats.corpus.layouts import read_corpus
from lexitool.formats.tables.table import write_tsv
from lexitool.formats.tables.word_lists import read_pairs
from lexitool.progress import Progress
from lexitool.records.corpus import Corpus
from lexitool.records.run import pair_ids
from lexitool.records.settings import ENTRIES, Settings
from lexitool.services.dictionary.export import export_run
from lexitool.services.induction.encoder import ensure_encoder
from lexitool.services.induction.induce import prepare_entries, prepare_task, run_model
from lexitool.services.induction.training import GoldTask, prepare_lessons, read_tasks
from lexitool.text.keys import word_key

BENCH = SHARED / "bench"
COMMONEST = Path(__file__).with_name("commonest")
KNOWN_PAIRS = 200
BINS = 10
ALIGNER_RUNS, ALIGNER_LETTERS = 3, 4
# Corpus, source, target and gold list. No setting of the ranker was chosen on these combinations.
UNTUNED = [
    ("wiki-long", "de", "es", "wiki-short.de-es"),
    ("wiki-long", "en", "de", "wiki-short.en-de"),
    ("wiki-short", "es", "de", "wiki-long.es-de"),
    ("bible", "hi", "ta", "bible-loose.hi-ta"),
    ("bible", "mr", "en", "bible-loose.mr-en"),
    ("bible-loose", "kn", "hi", "bible.kn-hi"),
]


def held_out_networks(tasks, folder):
    """By the family of corpora that they did not see."""
    paths = {task.family: folder / f"without-{task.family}.json" for task in tasks}
    if not all(path.exists() for path in paths.values()):
        trained = train(prepare_lessons(tasks, COMMONEST, Progress()), Progress())
        for family, path in (paths | {ALL: folder / "all.json"}).items():
            path.write_text(trained[family].as_json(), "utf-8")
    return {family: Networks.from_json(path.read_text("utf-8")) for family, path in paths.items()}


def prepared(corpus, settings, known=()):
    prepare = prepare_entries if settings.headwords == ENTRIES else prepare_task
    return prepare(corpus, settings, Progress(), known)


def ranked_task(task, settings, networks):
    return run_model(Ranker(task, networks), task, settings, Progress())


def ranked(corpus, settings, networks, known=()):
    return ranked_task(prepared(corpus, settings, known), settings, networks)


def without_and_with_encoder(corpus, settings, networks):
    task = prepared(corpus, replace(settings, encoder="labse"))
    return [ranked_task(each, settings, networks) for each in (replace(task, vectors=None), task)]


def corpus_of(task):
    return read_corpus(task.corpus, task.settings.languages, Progress())


def written(run, path):
    export_run(run, path, Progress())
    return path


def mrr(dictionary, gold):
    return json.loads(run_command(sys.executable, BENCH / "score.py", dictionary, gold).output)["mrr"]


def best_candidates(dictionary, gold):
    """The confidence of each query's first candidate, and whether it is right; surest first."""
    right, best = defaultdict(set), {}
    for source, target in read_pairs(gold):
        right[word_key(source)].add(word_key(target))
    with dictionary.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            best.setdefault(word_key(row["source"]), (float(row["confidence"]), word_key(row["target"])))
    found = [(best[word][0], best[word][1] in right[word]) if word in best else (0, False) for word in right]
    return np.array(sorted(found, key=lambda pair: -pair[0]))


def by_bin(best):
    """For each tenth of confidence: the number of words, their summed confidence, and how many are right."""
    bins = (best[:, 0] * BINS).astype(int).clip(max=BINS - 1)
    return np.array([np.bincount(bins, weights, BINS) for weights in (None, best[:, 0], best[:, 1])])


def confidence_figures(best):
    _, claimed, right = by_bin(best)
    return best[: len(best) // 4, 1].mean(), np.abs(claimed - right).sum() / len(best)


def split_known(task, target_words, path, count=KNOWN_PAIRS):
    """One pair each for so many queries. The other queries are written to `path`."""
    pairs = read_pairs(task.gold)
    usable = defaultdict(list)
    for source, target in pairs:
        if word_key(target) in target_words:
            usable[source].append(target)
    chance = random.Random(0)
    known = {source: chance.choice(usable[source]) for source in chance.sample(sorted(usable), count)}
    write_tsv(path, None, [pair for pair in pairs if pair[0] not in known])
    return list(known.items())


def enciphered(corpus, language):
    """One language with its letters swapped for others of their kind, and the table that did it."""
    documents = [replace(document, text=word_lines(document.text)) for document in corpus.documents[language]]
    kinds, table, chance = defaultdict(list), {}, random.Random(0)
    for letter in sorted(set("".join(document.text for document in documents))):
        if letter.isalpha():
            kinds[unicodedata.name(letter, "?").split()[0]].append(letter)
    for letters in kinds.values():
        table |= str.maketrans("".join(letters), "".join(chance.sample(letters, len(letters))))
    changed = [replace(document, text=document.text.translate(table)) for document in documents]
    return Corpus(corpus.documents | {language: changed}), table


def word_lines(text):
    return "\n".join(map(word_key, text.split("\n")))


def measure(task, networks, folder):
    corpus, settings = corpus_of(task), task.settings
    run, with_encoder = without_and_with_encoder(corpus, settings, networks)
    alone = plain = written(run, folder / "plain.tsv")
    encoded = written(with_encoder, folder / "encoded.tsv")
    if settings.aux:
        alone = written(ranked(corpus, replace(settings, aux=()), networks), folder / "alone.tsv")
    known = pair_ids(run.source, run.target, split_known(task, run.target.ids, folder / "others.tsv"))
    taught = written(learn_known(run, known), folder / "taught.tsv")
    gain = mrr(taught, folder / "others.tsv") - mrr(plain, folder / "others.tsv")
    best = [best_candidates(dictionary, task.gold) for dictionary in (plain, encoded)]
    figures = [*(mrr(dictionary, task.gold) for dictionary in (alone, plain, encoded)), gain]
    return [*figures, *confidence_figures(best[0]), *confidence_figures(best[1])], best


def report_tasks(tasks, networks, folder):
    print_header(
        "Task", "No aux", "With aux", "With encoder", f"Gain from {KNOWN_PAIRS} known",
        "Surest quarter", "Calibration error", "Surest quarter, encoder", "Calibration error, encoder",
    )  # fmt: skip
    rows, bins = [], np.zeros((2, 3, BINS))
    for task in tasks:
        figures, best = measure(task, networks[task.family], folder)
        rows.append(figures)
        bins += [by_bin(of_run) / len(of_run) for of_run in best]
        print_row(task.name, *figures)
    print_row("Mean", *np.mean(rows, axis=0))
    return bins


def report_aligner(tasks, networks, folder):
    """It is given the line alignment, which the ranker has to find. Its sampler is not seeded."""
    print_header("Translated", "Ranker", f"eflomal, mean of {ALIGNER_RUNS}", "Lead")
    for task in tasks:
        if task.corpus.name in ("bible", "news"):
            settings, out, scores = task.settings, folder / "aligned.tsv", []
            for _ in range(ALIGNER_RUNS):
                peer = os.environ["LEXITOOL_PEER_PYTHON"], "-B", SHARED / "lab" / "word_aligner.py"
                run_command(*peer, task.corpus, settings.source, settings.target, out, ALIGNER_LETTERS)
                scores.append(mrr(out, task.gold))
            own = mrr(written(ranked(corpus_of(task), settings, networks[task.family]), out), task.gold)
            print_row(task.name, own, np.mean(scores), own - np.mean(scores))


def report_ciphers(tasks, networks, folder):
    print_header("Source enciphered", "--encoder none", "--encoder labse")
    for task in tasks:
        if task.name in ("wiki-short.de-es", "bible-loose.kn-mr", "news.hi-en"):
            settings, gold = replace(task.settings, aux=()), folder / "enciphered.tsv"
            corpus, table = enciphered(
                read_corpus(task.corpus, settings.languages, Progress()), settings.source
            )
            write_tsv(gold, None, [(word_key(s).translate(table), t) for s, t in read_pairs(task.gold)])
            print_row(task.name, *both_encoders(corpus, settings, networks[task.family], gold, folder))


def report_untuned(networks, folder):
    print_header("Not tuned on", "Queries", "Document cosine", "--encoder none", "--encoder labse")
    for name, source, target, gold_name in UNTUNED:
        task = GoldTask(
            "tasks", name, BENCH / name, Settings(source, target), BENCH / "gold" / f"{gold_name}.tsv"
        )
        corpus, gold = read_corpus(task.corpus, (source, target), Progress()), folder / "untuned.tsv"
        sides = prepared(corpus, task.settings)
        words, others = sides.source.vocabulary, sides.target.vocabulary
        pairs = [(s, t) for s, t in read_pairs(task.gold) if min(words.find(s), others.find(t)) >= 0]
        write_tsv(gold, None, pairs)
        scores = both_encoders(corpus, task.settings, networks[task.family], gold, folder)
        baseline = mrr(document_cosine(sides, folder / "cosine.tsv"), gold)
        print_row(f"{name} {source}-{target}", len(dict(pairs)), baseline, *scores)


def both_encoders(corpus, settings, networks, gold, folder):
    runs = without_and_with_encoder(corpus, settings, networks)
    return [mrr(written(run, folder / "out.tsv"), gold) for run in runs]


def document_cosine(task, path):
    """The corpus-only peer that is best on most tasks: tf-idf over the shared documents."""
    from lexitool.engine.analyser.tokenised import aligned
    from lexitool.engine.numeric.nearest import nearest
    from lexitool.engine.numeric.pairs import unit_rows
    from lexitool.engine.numeric.vectors import inverse_frequencies, tf_idf

    bags = [side.document_counts.T.tocsr() for side in aligned(task.source, task.target)]
    best = nearest(
        *(unit_rows(tf_idf(bag, inverse_frequencies(bag)).T.tocsr()) for bag in bags), 10
    ).of_sources
    words, others = task.source.vocabulary.forms, task.target.vocabulary.forms
    rows = [(words[s], others[best.ids[s, n]], best.values[s, n]) for s, n in np.argwhere(best.ids >= 0)]
    write_tsv(path, ("source", "target", "probability"), rows)
    return path


def add_arguments(parser):
    parser.add_argument("--networks", type=Path, metavar="FOLDER")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw the reliability plot")


def main():
    arguments, tasks = options(__doc__, add_arguments), read_tasks(BENCH)
    ensure_encoder(Progress())
    with scratch() as folder:
        networks = held_out_networks(tasks, arguments.networks or folder)
        tasks = [task for task in tasks if task.suite == "tasks"]
        bins = report_tasks(tasks, networks, folder)
        if arguments.plot:
            from benchmarks.screenshots.reliability import draw

            draw(bins, arguments.plot)
        if "LEXITOOL_PEER_PYTHON" in os.environ:
            report_aligner(tasks, networks, folder)
        if not arguments.quick:
            report_ciphers(tasks, networks, folder)
            report_untuned(networks, folder)


if __name__ == "__main__":
    main()
