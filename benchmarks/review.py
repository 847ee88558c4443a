"""The review screen on 5,000 and on 50,000 headwords, with 10 candidates each and 5,000-word articles.

    python -m benchmarks.review [--quick] [--project FILE] [--earlier CHECKOUT]

With a checkout of release 0.1.0, each version runs its own copy of this benchmark, one after the other.
"""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.harness import (
    ROOT,
    application,
    duration,
    options,
    percentile,
    print_header,
    print_row,
    run_lexitool,
    scratch,
    watch_window,
)
from benchmarks.made_up_project import keep_pairs, make_project
from lexitool.services.lexicon.store import LexiconStore
from lexitool.services.projects.opening import open_project
from lexitool.text.romanise import romanise

# A very fast reviewer. Without a pause, nothing can be fetched ahead.
PAUSE_SECONDS = 0.15
# Prints the table with its times unrounded.
_MEASURE = """
import sys
from benchmarks import review

review.duration = repr
review.application()
with review.scratch() as folder:
    review.make_project(folder / "review.lexi", int(sys.argv[1]))
    review.measure(folder / "review.lexi", folder, 100)
"""


class Sitting:
    def __init__(self, path):
        from lexitool.gui.shell.main_window import MainWindow

        self.path, self.window = path, MainWindow()
        self.window.resize(1280, 720)
        self.window.show()

    @property
    def page(self):
        return self.window.view.page

    def shown(self):
        """Whether a word is open with its evidence. It is painted before this says so."""
        page = self.window.view and self.page
        ready = page and page.controller.worklist and page.panel.opened and page.evidence.evidence is not None
        if ready:
            application().processEvents()
        return ready

    def idle(self):
        return not self.page.controller.jobs.running and not self.page.evidence.busy

    def open(self):
        self.window.go_home()
        return watch_window(lambda: self.window.open_path(self.path), self.shown)

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        return watch_window(lambda: None, lambda: time.perf_counter() >= end)

    def accept(self):
        from PySide6.QtCore import Qt
        from PySide6.QtTest import QTest

        before = self.page.panel.opened.row
        wait = watch_window(lambda: QTest.keyClick(self.page.panel.list, Qt.Key.Key_Return), self.shown)
        assert self.page.panel.opened.row != before
        return wait

    def search(self, text):
        def painted():
            application().processEvents()
            return True

        return watch_window(lambda: self.page.bar.search.setText(text), painted)

    def dialog(self, kind):
        return next((found for found in self.page.findChildren(kind) if found.isVisible()), None)

    def command(self, label):
        return next(command.run for command in self.page.commands() if command.label.startswith(label))

    def until_reloaded(self, action):
        before = self.page.controller.worklist
        return watch_window(action, lambda: self.page.controller.worklist is not before and self.shown())


def report(name, waits, target="", pauses=()):
    seconds = percentile([wait.seconds for wait in waits], 95)
    print_row(name, duration(seconds), target, duration(max(w.longest_block for w in [*waits, *pauses])))


def decide(sitting, count):
    waits, pauses = [], []
    for _ in range(count):
        pauses.append(sitting.pause(PAUSE_SECONDS))
        waits.append(sitting.accept())
    report(
        f"Decide and show the next word with its evidence (95th percentile of {count})",
        waits,
        "50 ms",
        pauses,
    )
    return [wait.seconds for wait in waits]


def measure(path, folder, decisions):
    from lexitool.gui.jobs import Job
    from lexitool.gui.lexicon.merging import MergeDialog, merge_copy
    from lexitool.gui.review.bulk_dialog import BulkDialog
    from lexitool.gui.widgets.dialogs import Waiting

    copy = shutil.copy(path, folder / "copy.lexi")
    sitting = Sitting(path)
    report("Open, to the first word with its evidence", [sitting.open()], "1 s")
    page = sitting.page
    run = page.controller.worklist.run
    report(
        "Then, in the background, until search is ready",
        [watch_window(lambda: None, lambda: page.controller.search)],
    )
    seconds = decide(sitting, decisions)
    first, last = (
        statistics.median(part) for part in (seconds[: decisions // 5], seconds[-decisions // 5 :])
    )
    print_row(
        "Median of the first fifth, and of the last", f"{duration(first)}, {duration(last)}", "the same", ""
    )
    report("The same with no pause between keys", [sitting.accept() for _ in range(decisions // 5)])
    words = [*run.source.forms[:: len(run.source) // 5], *run.target.forms[:: len(run.target) // 5]]
    typed = [word[:length] for word in [*words, *map(romanise, words)] for length in range(1, len(word) + 1)]
    report(
        f"Search, for each letter typed (95th percentile of {len(typed)})",
        [*map(sitting.search, typed)],
        "50 ms",
    )
    sitting.search("")
    report(
        "Sort alphabetically",
        [watch_window(lambda: page.bar.order.setCurrentText("Alphabetical"), sitting.shown)],
    )
    page.bar.order.setCurrentIndex(0)
    sitting.command("Decide in Bulk")()
    bulk = sitting.dialog(BulkDialog)
    report(
        "Preview accepting every best candidate",
        [watch_window(lambda: bulk.threshold.setValue(0), bulk.go.isEnabled)],
    )
    report(
        "Accept them all",
        [sitting.until_reloaded(bulk.go.click)],
        pauses=[watch_window(lambda: None, sitting.idle)],
    )
    report("Open again, with every word decided", [sitting.open()], "1 s")
    page = sitting.page
    watch_window(lambda: None, sitting.idle)
    report("Undo the bulk action", [sitting.until_reloaded(sitting.command("Undo"))])
    with open_project(copy) as other:
        store = LexiconStore(other)
        for word in range(len(run.source) // 2, len(run.source), 50):
            best = run.target.forms[run.forward.candidates[word, 0]]
            keep_pairs(store, run.settings.languages[:2], [(run.source.forms[word], best)])
    reading = watch_window(
        lambda: merge_copy(page, page.workspace, copy), lambda: sitting.dialog(MergeDialog)
    )
    report(
        "Merge a copy with a decision on every hundredth word",
        [
            watch_window(
                sitting.dialog(MergeDialog).go.click, lambda: not sitting.dialog(Waiting) and sitting.shown()
            )
        ],
        pauses=[reading],
    )
    report(
        "Then, in the background, until all work is done",
        [watch_window(lambda: None, lambda: not sitting.window.findChildren(Job))],
    )
    sitting.window.close()
    export = run_lexitool("export", path, folder / "all.tsv", "--include", "all")
    print_row("Export every candidate as TSV, by command", duration(export.seconds), "3 s", "")


def measured_in(checkout, size):
    """By the name of each step, its seconds and its longest block."""
    table = subprocess.run(
        [sys.executable, "-c", _MEASURE, str(size)],
        cwd=checkout,
        check=True,
        stdout=subprocess.PIPE,
        text=True,
    ).stdout
    rows = (line[2:-2].split(" | ") for line in table.splitlines() if line.startswith("| "))
    # One row has two medians.
    return {
        name: (statistics.mean(map(float, seconds.split(", "))), duration(float(block)) if block else "")
        for name, seconds, _, block in rows
    }


def side_by_side(earlier, size):
    now, before = measured_in(ROOT, size), measured_in(earlier, size)
    print_header(f"{size:,} headwords", "Now", "Earlier", "Ratio", "Longest block now", "Earlier")
    for name, (seconds, block) in now.items():
        if name in before:
            then, its_block = before[name]
            print_row(name, duration(seconds), duration(then), f"{seconds / then:.2f}", block, its_block)
        else:
            print_row(name, duration(seconds), "", "", block, "")


def main():
    def add_arguments(parser):
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--project", type=Path, help="time a copy of this one")
        either.add_argument("--earlier", type=Path, metavar="CHECKOUT", help="compare with this release")

    chosen = options(__doc__, add_arguments)
    if chosen.earlier:
        side_by_side(chosen.earlier, 5_000 if chosen.quick else 50_000)
        return
    application()
    for size in [None] if chosen.project else [5_000] if chosen.quick else [5_000, 50_000]:
        with scratch() as folder:
            path = folder / "review.lexi"
            make_project(path, size) if size else shutil.copy(chosen.project, path)
            title = f"{size:,} headwords" if size else chosen.project.name
            print_header(title, "Time", "Target", "Longest block (target 100 ms)")
            measure(path, folder, 50 if chosen.quick else 500)


if __name__ == "__main__":
    main()
