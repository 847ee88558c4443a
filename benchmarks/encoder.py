"""Words a second from a cold cache, against sentence-transformers, and how closely the vectors agree.

The peer needs PyTorch, so it lives in an environment of its own. Name its python in LEXITOOL_PEER_PYTHON:

    python -m venv peer && peer/bin/pip install sentence-transformers
    LEXITOOL_PEER_PYTHON=peer/bin/python python -m benchmarks.encoder
"""

import json
import os
import shutil
import sys

import numpy as np

from benchmarks import harness
from lexitool.encoder.source import REPOSITORY, REVISION
from lexitool.engine.analyser.tokenised import tokenise_corpus
from lexitool.formats.corpus.layouts import read_corpus
from lexitool.progress import Progress
from lexitool.services.induction.encoder import ensure_encoder, word_vectors

TEXTS = (("wiki-short", "de"), ("wiki-short", "es"), ("bible", "hi"), ("bible", "kn"), ("bible", "ta"))
SCRIPT = """
import json, sys, time, numpy
words = json.load(open(sys.argv[1]))
{prepare}
started = time.perf_counter()
vectors = {encode}
print(time.perf_counter() - started)
numpy.save(sys.argv[2], vectors)
"""
# Lexitool's time includes checking and loading the model and writing the cache. The peer's is encoding alone.
OURS = SCRIPT.format(
    prepare="from lexitool.services.induction.encoder import Progress, word_vectors",
    encode="word_vectors(words, Progress())",
)
PEER = SCRIPT.format(
    prepare="from sentence_transformers import SentenceTransformer\n"
    f"model = SentenceTransformer({REPOSITORY!r}, revision={REVISION!r}, device='cpu')",
    encode="model.encode(words, batch_size=256)",
)


def headwords():
    words = []
    for corpus, language in TEXTS:
        documents = read_corpus(harness.SHARED / "bench" / corpus, [language], Progress()).documents[language]
        words += tokenise_corpus(language, documents, None, 40_000, Progress()).vocabulary.forms
    return np.random.default_rng(0).permutation(sorted(set(words))).tolist()


def through_the_window(words):
    """The longest stall while a job encodes these words."""
    from lexitool.gui.widgets.activity import Activity

    harness.application()
    activity = Activity()
    return harness.watch_window(
        lambda: activity.start(lambda progress: word_vectors(words, progress), len), lambda: not activity.job
    )


def main():
    quick, peer = harness.options(__doc__).quick, os.environ.get("LEXITOOL_PEER_PYTHON")
    if not peer:
        sys.exit(__doc__)
    with harness.scratch() as folder:
        # The cache is emptied below, so it must not be the user's own.
        os.environ["LEXITOOL_HOME"] = str(folder)
        print(f"Installing: {harness.duration(harness.timed(lambda: ensure_encoder(Progress()))[0])}")
        words, listed, cache = headwords(), folder / "words.json", folder / "cache" / "encoder" / "vectors"
        harness.print_header(
            *("Words", "Lexitool, words/s", "Peer, words/s", "Ratio", "Ratio of whole processes"),
            *("Peak MB", "Peer's peak MB", "Warm cache", "Mean cosine", "Least cosine"),
        )
        for size in (500,) if quick else (3000, 30_000):
            listed.write_text(json.dumps(words[:size]))
            shutil.rmtree(cache, ignore_errors=True)
            cold = harness.run_command(sys.executable, "-c", OURS, listed, folder / "ours.npy")
            warm = harness.run_command(sys.executable, "-c", OURS, listed, folder / "ours.npy")
            theirs = harness.run_command(peer, "-c", PEER, listed, folder / "theirs.npy")
            cosines = (np.load(folder / "ours.npy") * np.load(folder / "theirs.npy")).sum(axis=1)
            speeds = [len(cosines) / float(usage.output) for usage in (cold, theirs)]
            harness.print_row(
                len(cosines),
                *map(round, speeds),
                *(f"{ratio:.1f}" for ratio in (speeds[0] / speeds[1], theirs.seconds / cold.seconds)),
                *(round(usage.peak_mb) for usage in (cold, theirs)),
                harness.duration(float(warm.output)),
                *(f"{cosine:.4f}" for cosine in (cosines.mean(), cosines.min())),
            )
        shutil.rmtree(cache)
        wait = through_the_window(words[: 200 if quick else 3000])
        print(f"\nLongest stall of the window while encoding: {harness.duration(wait.longest_block)}")


if __name__ == "__main__":
    main()
