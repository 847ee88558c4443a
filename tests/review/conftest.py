import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog

from lexitool.gui.shell.main_window import MainWindow
from lexitool.progress import Progress
from lexitool.project.runs import load_run
from lexitool.records.corpus import Corpus, Document
from lexitool.records.run import NO_WORD, AuxiliaryRanking, Ranking, Run, Vocabulary
from lexitool.records.settings import Settings
from lexitool.services.lexicon.entries import judged_pairs
from lexitool.services.lexicon.store import LexiconStore
from lexitool.services.projects.opening import open_project, save_run
from lexitool.services.review.worklist import Worklist
from lexitool.text.keys import word_key

TEXTS = {
    "home": (
        "यह घर बड़ा है। घर में <b>पानी</b> है। घरों में कमरा है।",
        "There is <b>water</b> in the house. This house is big. Houses have a room.",
    ),
    "river": ("नदी में पानी बहता है। हर ज़मीन दुर्लभ है।", "The land is rare. Water flows in the river."),
}
CANDIDATES = {
    "घर": {"houses": 0.96, "room": 0.7, "house": 0.65, "water": 0.01, "river": 0.005},
    "पानी": {"water": 0.99, "river": 0.2},
    "नदी": {"river": 0.6, "water": 0.3},
    "घरों": {"houses": 0.7},
    "कमरा": {"room": 0.5, "house": 0.1},
    "ज़मीन": {},
}
ENGLISH = ["house", "water", "river", "houses", "room"]


def _vocabulary(language, forms, groups):
    counts = np.arange(len(forms), 0, -1) * 10
    return Vocabulary(language, [*map(word_key, forms)], forms, counts, np.array(groups), 420, 5, 7, 2)


def _ranking(rows, choices):
    ids, weights = np.full((len(rows), 5), NO_WORD, np.int32), np.zeros((len(rows), 5), np.float32)
    for row, found in enumerate(rows):
        ids[row, : len(found)], weights[row, : len(found)] = [*map(choices.index, found)], [*found.values()]
    return Ranking(ids, weights, weights)


@pytest.fixture
def small_path(tmp_path):
    """A Hindi–English project whose candidates are known."""
    hindi = list(CANDIDATES)
    back = [
        dict(sorted(((w, c[word]) for w, c in CANDIDATES.items() if word in c), key=lambda pair: -pair[1]))
        for word in ENGLISH
    ]
    via = [_ranking([{"Haus": 0.9}] + [{}] * (len(side) - 1), ["Haus"]) for side in (hindi, ENGLISH)]
    run = Run(
        Settings("hi", "en", top=3),
        _vocabulary("hi", hindi, [0, 1, 2, 0, 4, 5]),
        _vocabulary("en", ENGLISH, [0, 1, 2, 0, 4]),
        _ranking(list(CANDIDATES.values()), ENGLISH),
        _ranking(back, hindi),
        (AuxiliaryRanking("de", ["Haus"], *via),),
    )
    documents = {
        language: [Document(name, f"<i>{name}</i>", texts[side]) for name, texts in TEXTS.items()]
        for side, language in enumerate(("hi", "en"))
    }
    save_run(tmp_path / "small.lexi", Corpus(documents), run, Progress())
    return tmp_path / "small.lexi"


@pytest.fixture
def small(small_path):
    with open_project(small_path) as project:
        yield project


@pytest.fixture
def store(small):
    return LexiconStore(small)


@pytest.fixture
def worklist(small, store):
    return Worklist(store.lexicon, load_run(small, 1))


class Reviewer:
    """Works the real window. Keys go to whatever has the focus, as a person's do."""

    def __init__(self, qtbot, path):
        self.qtbot, self.window = qtbot, MainWindow()
        qtbot.addWidget(self.window)
        self.window.show()
        self.window.open_path(path)
        qtbot.waitUntil(lambda: self.window.view is not None)
        self.page, self.workspace = self.window.view.page, self.window.view.workspace
        if self.workspace.run:
            self.settle()

    def settle(self):
        controller = self.page.controller
        self.qtbot.waitUntil(
            lambda: bool(controller.search) and not controller.jobs.running and not self.page.evidence.busy,
            timeout=30_000,
        )

    @property
    def dialog(self):
        return QApplication.activeModalWidget() or next(
            (d for d in self.window.findChildren(QDialog) if d.isVisible()), None
        )

    @property
    def focus(self):
        top = self.dialog or self.window
        top.activateWindow()
        self.qtbot.waitUntil(top.isActiveWindow)
        return QApplication.focusWidget()

    def press(self, *keys):
        for key in keys:
            *held, name = key.split("+")
            modifiers = Qt.KeyboardModifier.NoModifier
            for modifier in held:
                modifiers |= getattr(Qt.KeyboardModifier, f"{modifier}Modifier")
            focus = self.focus
            self.qtbot.keyClick(
                QApplication.activePopupWidget() or focus, getattr(Qt.Key, f"Key_{name}"), modifiers
            )

    def type(self, text):
        for letter in text:
            focus = self.focus
            pressed = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            QApplication.sendEvent(QApplication.activePopupWidget() or focus, pressed)

    def command(self, label):
        next(command for command in self.page.commands() if command.label.startswith(label)).run()

    @property
    def problem(self):
        return self.window.view.notice.text()

    @property
    def word(self):
        return self.page.panel.opened.entry.headword

    @property
    def listed(self):
        return [self.page.controller.worklist.entry(word).headword for word in self.page.headwords.words]

    @property
    def candidates(self):
        return [(row.text, row.translation.status) for row in self.page.panel.list.rows]

    @property
    def saved(self):
        return tuple(
            map(
                set,
                judged_pairs(self.page.workspace.project, *self.page.workspace.run.settings.languages[:2]),
            )
        )


@pytest.fixture
def sit(qtbot):
    return lambda path: Reviewer(qtbot, path)


@pytest.fixture
def reviewer(sit, small_path):
    return sit(small_path)
