"""The time and memory of `lexitool induce` on the largest corpus, beside an earlier Lexitool.

    python -m benchmarks.induction_speed [--quick] [--earlier CHECKOUT]

The jobs of a comparison take turns, and each time is the median of three. --quick runs them once, and
leaves out the corpus ten times over and the encoder, whose kept vectors are put aside for each run.
"""

import shutil
import statistics
from contextlib import chdir
from functools import partial
from pathlib import Path

from benchmarks.harness import ROOT, duration, options, print_header, print_row, scratch
from benchmarks.induction import LONG, SHORT, command, multiplied
from lexitool.files import cache_folder
from lexitool.progress import Progress
from lexitool.services.induction.encoder import ensure_encoder

ROUNDS = 3


def measured(checkout, corpus, folder, *more):
    with chdir(checkout):
        return command(corpus, "es", "de", folder, *more, repeats=1)


def with_cold_encoder(checkout, folder):
    vectors = cache_folder("encoder/vectors")
    aside = vectors.rename(vectors.with_name("vectors-aside"))
    try:
        return measured(checkout, LONG, folder, "--encoder", "labse")
    finally:
        shutil.rmtree(vectors, ignore_errors=True)
        aside.rename(vectors)


def in_turns(jobs, rounds):
    """Each job's median time and greatest memory. Taking turns spreads a busy spell over all of them."""
    runs = [[job() for job in jobs] for _ in range(rounds)]
    return [
        (statistics.median(seconds for seconds, _ in own), max(memory for _, memory in own))
        for own in zip(*runs, strict=True)
    ]


def report(job, now, earlier=None):
    before = (duration(earlier[0]), f"{earlier[1]:.0f} MB", now[0] / earlier[0]) if earlier else ("", "", "")
    print_row(job, duration(now[0]), f"{now[1]:.0f} MB", *before)


def main():
    arguments = options(
        __doc__, lambda parser: parser.add_argument("--earlier", type=Path, metavar="CHECKOUT")
    )
    checkouts = [ROOT, arguments.earlier] if arguments.earlier else [ROOT]
    with scratch() as folder:
        # These compile the loops.
        measured(ROOT, SHORT, folder, "--headwords", "entries")
        for checkout in checkouts:
            measured(checkout, SHORT, folder)
        print_header(
            "Job", "Time", "Peak memory", "Earlier time", "Earlier memory", "Share of the earlier time"
        )
        entries, *forms = in_turns(
            [
                partial(measured, ROOT, LONG, folder, "--headwords", "entries"),
                *(partial(measured, checkout, LONG, folder) for checkout in checkouts),
            ],
            1 if arguments.quick else ROUNDS,
        )
        report("wiki-long, forms", *forms)
        report("wiki-long, entries, beside forms", entries, *forms[1:])
        if not arguments.quick:
            report(
                "Ten times wiki-long",
                measured(ROOT, multiplied(LONG, ("es", "de"), folder / "larger"), folder),
            )
            ensure_encoder(Progress())
            cold = [partial(with_cold_encoder, checkout, folder) for checkout in checkouts]
            report("wiki-long with the encoder, cold", *in_turns(cold, ROUNDS))


if __name__ == "__main__":
    main()
