"""Runs every benchmark, or those named, and prints their tables as Markdown.

    python -m benchmarks [--quick] [NAME]...

A benchmark that cannot run, for want of its peer or its data, is reported and the rest go on.
"""

import subprocess
import sys

from benchmarks.harness import ROOT, options

NAMES = (
    "startup", "corpus", "wiki", "induction", "encoder", "review", "dictionary", "kills", "agreement",
    "compare", "foreign_words", "topic_model", "similarity", "relatedness", "methods", "ranker",
    "writing_systems", "pairing", "publishing", "exchange",
    "suites", "induction_speed", "forms", "examples", "walks", "rescue", "download",
)  # fmt: skip


def main():
    arguments = options(
        __doc__, lambda parser: parser.add_argument("names", nargs="*", help=", ".join(NAMES))
    )
    failed = []
    for name in arguments.names or NAMES:
        print(f"\n## {name}", flush=True)
        if subprocess.call(
            [sys.executable, "-m", f"benchmarks.{name}", *["--quick"] * arguments.quick], cwd=ROOT
        ):
            failed.append(name)
    sys.exit(f"Did not finish: {', '.join(failed)}" if failed else 0)


main()
