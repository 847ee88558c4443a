"""The whole `lexitool induce` command beside MALLET's training runs, and how it grows with the text.

    MALLET=/path/to/mallet python -m benchmarks.induction [--quick]

MALLET's times leave out importing the text and ranking. Lexitool's are from the second run onward, once its
loops are compiled. The largest corpus is wiki-long ten times over, a tenth of each copy's lines changed.
"""

import json
import random
import statistics
from functools import partial

from benchmarks.harness import (
    SHARED,
    duration,
    options,
    print_header,
    print_row,
    run_lexitool,
    scratch,
    timed,
    watch_window,
)
from benchmarks.topic_model import mallet_seconds
from lexitool.formats.corpus.layouts import read_corpus
from lexitool.progress import Progress
from lexitool.records.settings import ENTRIES, Settings
from lexitool.services.corpus.contents import found_in
from lexitool.services.induction.feedback import rerank
from lexitool.services.induction.new_run import create_project

SHORT, LONG = SHARED / "bench" / "wiki-short", SHARED / "bench" / "wiki-long"
COPIES = 10


def command(corpus, source, target, folder, *more, repeats=3):
    words = ["induce", corpus, "--source", source, "--target", target, "--output", folder / "out.tsv", *more]
    runs = [run_lexitool(*words) for _ in range(repeats)]
    return statistics.median(run.seconds for run in runs), max(run.peak_mb for run in runs)


def beside_mallet(name, ours, theirs):
    print_row(name, duration(ours[0]), f"{ours[1]:.0f} MB", duration(theirs), f"{theirs / ours[0]:.1f}")


def multiplied(corpus, languages, folder):
    folder.mkdir()
    chance = random.Random(0)
    for language, documents in read_corpus(corpus, languages, Progress()).documents.items():
        with (folder / f"{language}.jsonl").open("w", encoding="utf-8") as lines:
            for copy in range(COPIES):
                for document in documents:
                    parts = document.text.split("\n")
                    text = "\n".join(
                        part if chance.random() < 0.9 else chance.choice(parts) for part in parts
                    )
                    print(
                        json.dumps({"id": f"{document.id} {copy}", "text": text}, ensure_ascii=False),
                        file=lines,
                    )
    return folder


def in_the_window(name, folder, settings):
    """From the documents, once they are read, to a saved project."""
    from benchmarks.harness import application
    from lexitool.gui.widgets.activity import Activity

    application()
    corpus, activity, runs = read_corpus(folder, settings.languages, Progress()), Activity(), []
    activity.show()

    with scratch() as saved:
        create = partial(create_project, saved / "new.lexi", found_in(folder, corpus), settings, None)
        waited, (run,) = watch_window(lambda: activity.start(create, runs.append), lambda: runs), runs
    firsts = [
        (form, run.target.forms[run.forward.candidates[word, 0]])
        for word, form in enumerate(run.source.forms)
    ]
    learning, _ = timed(lambda: rerank(run, firsts[:5000:2], firsts[1:5000:10]))
    print_row(name, duration(waited.seconds), duration(waited.longest_block), duration(learning))


def main():
    quick = options(__doc__).quick
    with scratch() as folder:
        command(SHORT, "de", "es", folder, repeats=1)
        print_header("Job", "Lexitool", "Peak memory", "MALLET", "Times faster")
        direct = mallet_seconds(SHORT, "de", "es")
        beside_mallet("wiki-short de→es", command(SHORT, "de", "es", folder), direct)
        if not quick:
            three = direct + mallet_seconds(SHORT, "de", "en") + mallet_seconds(SHORT, "en", "es")
            beside_mallet(
                "wiki-short de→es, --aux en", command(SHORT, "de", "es", folder, "--aux", "en"), three
            )
            long = command(LONG, "es", "de", folder, repeats=1)
            beside_mallet("wiki-long es→de", long, mallet_seconds(LONG, "es", "de"))
            larger = command(multiplied(LONG, ("es", "de"), folder / "larger"), "es", "de", folder, repeats=1)
            print_header("Job", "Lexitool", "Peak memory", "Times wiki-long's time")
            print_row(
                "Ten times wiki-long",
                duration(larger[0]),
                f"{larger[1]:.0f} MB",
                f"{larger[0] / long[0]:.1f}",
            )
        print_header("In the window", "Inducing and saving", "Longest block", "Learning from 3,000 decisions")
        in_the_window("wiki-short de→es", SHORT, Settings("de", "es"))
        if not quick:
            in_the_window("wiki-long es→de", LONG, Settings("es", "de"))
            in_the_window("The same, entries", LONG, Settings("es", "de", headwords=ENTRIES))


if __name__ == "__main__":
    main()
