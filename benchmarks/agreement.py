"""Agreement statistics beside the krippendorff package, and the screens of a scoring session.

The scores are drawn at random: each pair has a true value, and each annotator adds noise to it.
"""

import json
import sys
from functools import partial

import numpy as np

from benchmarks import harness
from benchmarks.harness import duration, print_header, print_row

TARGET = (10_000, 20, 2)
TARGET_SECONDS, TARGET_MB = 2, 500
# The package is not run where it would need more than this.
PEER_LIMIT_GB = 2
SCORES_TYPED = 100

PEER = """
import sys, krippendorff, pandas
scores = pandas.read_csv(sys.argv[1], sep="\\t").iloc[:, 2:].to_numpy().T
print(krippendorff.alpha(reliability_data=scores, level_of_measurement="interval"))
"""


def write_scores(path, pairs, annotators, decimals):
    """Gives the number of distinct scores."""
    from lexitool.formats.tables.table import write_tsv

    chance = np.random.default_rng(0)
    scores = chance.uniform(0, 10, (pairs, 1)) + chance.normal(0, 1.5, (pairs, annotators))
    scores = scores.clip(0, 10).round(decimals)
    header = ("source", "target", *(f"A{number}" for number in range(annotators)))
    write_tsv(path, header, ((f"s{n}", f"t{n}", *row) for n, row in enumerate(scores.tolist())))
    return len(np.unique(scores))


def command_line(folder, sizes):
    print("Lexitool gives every statistic with its interval. The package gives interval alpha alone.")
    print_header(
        "Pairs × annotators", "Decimals", "Lexitool", "Memory", "Package", "Memory", "Ratio", "Target"
    )
    for size in sizes:
        pairs, annotators, decimals = size
        path = folder / "scores.tsv"
        distinct = write_scores(path, *size)
        own = harness.run_lexitool("agreement", path, "--json")
        result = json.loads(own.output)
        assert result["alpha_interval_95"][0] < result["alpha_interval"] < result["alpha_interval_95"][1]
        needed = 3 * 8 * pairs * distinct**2 / 1e9
        theirs = ("not run", f"would need {needed:.0f} GB", "")
        if needed < PEER_LIMIT_GB:
            peer = harness.run_command(sys.executable, "-c", PEER, path)
            assert abs(float(peer.output) - result["alpha_interval"]) < 1e-9
            theirs = (duration(peer.seconds), f"{peer.peak_mb:.0f} MB", f"{peer.seconds / own.seconds:.1f}×")
        met = own.seconds <= TARGET_SECONDS and own.peak_mb <= TARGET_MB
        verdict = (
            f"{TARGET_SECONDS} s, {TARGET_MB} MB: {'met' if met else 'MISSED'}" if size == TARGET else ""
        )
        print_row(
            f"{pairs:,} × {annotators}",
            decimals,
            duration(own.seconds),
            f"{own.peak_mb:.0f} MB",
            *theirs,
            verdict,
        )


def screens(folder, pairs, annotators):
    application = harness.application()
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from lexitool.gui.jobs import Job
    from lexitool.gui.sessions.file_scoring import FileScoring
    from lexitool.gui.sessions.importing import ImportDialog
    from lexitool.gui.sessions.page import SessionsPage
    from lexitool.gui.sessions.return_dialogs import PasteDialog
    from lexitool.gui.shell.workspace import Workspace
    from lexitool.progress import Progress
    from lexitool.project.file import Project, creating
    from lexitool.project.sessions import load_answers, load_session
    from lexitool.records.session import RELATEDNESS, Annotator, SessionPair
    from lexitool.services.sessions.files import hand_out
    from lexitool.services.sessions.scoring_state import OpenSessionFile
    from lexitool.services.sessions.setup import Plan, create_session
    from tests.sessions.test_returns import as_text, content

    def step(name, action):
        wait = harness.watch_window(action, lambda: not page.findChildren(Job))
        print_row(name, duration(wait.seconds), duration(wait.longest_block))

    def type_scores(name, view, keys):
        def one():
            for key in keys:
                QTest.keyClick(view.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)
            view.repaint()

        times = [harness.timed(one)[0] for _ in range(SCORES_TYPED)]
        assert view.sitting.remaining == pairs - SCORES_TYPED
        print_row(name, f"{duration(harness.percentile(times, 50))} (median)", duration(max(times)))

    path, table = folder / f"{pairs}.lexi", folder / "scores.tsv"
    with creating(path):
        write_scores(table, pairs, annotators, 2)
    examples = ("यह वाक्य उतना ही लंबा है जितना कि समाचार का कोई साधारण वाक्य होता है, न कम और न ज़्यादा।",) * 3
    listed = [SessionPair(f"शब्द{n}", f"ಪದ{n}", examples, examples) for n in range(pairs)]
    people = [Annotator("Asha", "hi"), Annotator("Ravi", "kn")]
    away = [Annotator(person.name, person.language, "file") for person in people]
    plan = partial(Plan, "Study", RELATEDNESS, "hi", "kn", RELATEDNESS.instructions)
    print_header(f"{pairs:,} pairs", "Until done", "Longest stall")
    with Project(path) as project:
        apart = create_session(project, plan(away, listed), Progress())
        create_session(project, plan(people, listed), Progress())
        page = SessionsPage(Workspace(project))
        page.resize(1280, 680)
        step("Show the page", page.show)
        step("Start scoring together", partial(page.detail.scoring_requested.emit, [0, 1]))
        type_scores("Both score a pair", page.cover, "\n7\n\n8\n")
        step("Pause", page.cover.pause_button.click)

        file = hand_out(project, apart, folder, Progress())[0]
        seconds, opened = harness.timed(lambda: OpenSessionFile(file))
        print_row(
            f"Read a session file of {file.stat().st_size / 1e6:.1f} MB, in a job", duration(seconds), ""
        )
        alone = FileScoring(opened)
        alone.resize(1280, 680)
        step("Show it", alone.show)
        type_scores("Score a pair in it", alone.scoring, "7.5\n")
        alone.close()
        step("Choose its session", lambda: page.refresh(apart))
        step("Merge it", lambda: page.detail.exchange.merge([file]))

        uid = load_session(project, apart).briefing.uid
        answers = {"pairs": [*range(pairs)], "scores": [7.5] * pairs, "seconds": [3] * pairs, "comments": {}}
        application.clipboard().setText(as_text(content(uid, annotator=1, **answers)))
        step("Ask to paste answers", page.detail.exchange.paste)
        pasted = page.findChild(PasteDialog)
        step("Paste a phone's answers to every pair", pasted.text.paste)
        step("Merge them", pasted.go.click)
        assert len(load_answers(project, apart, 1)) == pairs

        step(f"Preview the scores of {annotators} annotators", lambda: page.import_scores(table))
        step("Import them and show the results", page.findChild(ImportDialog).go.click)
        tabs = page.detail.tabs
        for place in range(1, tabs.count()):
            step(f"{tabs.tabText(place)} tab", partial(tabs.setCurrentIndex, place))
        page.close()


def main():
    quick = harness.options(__doc__).quick
    with harness.scratch() as folder:
        command_line(folder, [(200, 2, 1)] if quick else [(200, 2, 1), (2_000, 20, 1), TARGET])
        for size in [(200, 2)] if quick else [(200, 2), TARGET[:2]]:
            screens(folder, *size)


if __name__ == "__main__":
    main()
