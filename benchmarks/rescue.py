"""Rescuing a project, with every word decided, that a sync tool replaces while it is open in the window.

python -m benchmarks.rescue [--quick]
"""

import shutil

from benchmarks.harness import application, duration, options, print_header, print_row, scratch, watch_window
from benchmarks.made_up_project import SCRIPTS, keep_pairs, make_project
from benchmarks.review import Sitting
from lexitool.project.backups import unclaimed_rescues
from lexitool.services.lexicon.store import LexiconStore
from lexitool.services.projects.opening import open_project


def measure(folder, size):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QPushButton

    from lexitool.gui.jobs import any_running

    def button(text):
        found = sitting.window.findChildren(QPushButton)
        return next(
            (one for one in found if one.text() == text and one.isVisible() and one.isEnabled()), None
        )

    def step(name, action, until):
        wait = watch_window(action, until)
        print_row(f"{size:,}", name, duration(wait.seconds), duration(wait.longest_block))

    mine = folder / "mine.lexi"
    run = make_project(mine, size)
    theirs = shutil.copy(mine, folder / "theirs.lexi")
    pairs = list(zip(run.source.forms, run.target.forms, strict=True))[10:]
    for path, decided in ((mine, pairs[::2]), (theirs, pairs[1::2])):
        with open_project(path) as project:
            keep_pairs(LexiconStore(project), tuple(SCRIPTS), decided)
    sitting = Sitting(mine)
    sitting.open()
    watch_window(lambda: None, lambda: not any_running())
    theirs.replace(mine)
    step(
        "From a decision to the offer",
        lambda: QTest.keyClick(sitting.page.panel.list, Qt.Key.Key_Return),
        lambda: button("Merge the Two"),
    )
    step("Open theirs and preview the merge", button("Merge the Two").click, lambda: button("Merge"))
    step("Merge", button("Merge").click, lambda: not (unclaimed_rescues(mine) or any_running()))
    sitting.window.close()


def main():
    quick = options(__doc__).quick
    application()
    print_header("Headwords", "Step", "Time", "Longest block")
    for size in (2_000,) if quick else (2_000, 50_000):
        with scratch() as folder:
            measure(folder, size)


if __name__ == "__main__":
    main()
