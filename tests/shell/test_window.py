import sys
import threading
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from lexitool.errors import InputError
from lexitool.files import replacing
from lexitool.gui import theme
from lexitool.gui.dictionary.export_dialog import ExportDialog
from lexitool.gui.jobs import start_job, stop_jobs
from lexitool.gui.projects.copying import CopyPurposeDialog
from lexitool.gui.projects.restore import RestoreDialog
from lexitool.gui.shell.faults import FaultDialog
from lexitool.gui.shell.main_window import MainWindow
from lexitool.gui.shell.menus import ShortcutSheet
from lexitool.gui.shell.screens import PAGES, TOOLS
from lexitool.gui.widgets.fonts import font_notice
from lexitool.gui.widgets.labels import button
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.log import log_path
from lexitool.progress import Progress
from lexitool.project.backups import list_backups
from lexitool.project.file import Project
from lexitool.project.runs import add_run
from lexitool.records.session import RELATEDNESS, Annotator, SessionPair
from lexitool.services.projects.opening import open_project
from lexitool.services.sessions.files import hand_out
from lexitool.services.sessions.setup import Plan, create_session
from lexitool.text.writing_system import WritingSystem
from tests.lexicon.edits import Edit, draft_of


def test_pages_are_built_when_first_asked_for(user, project_path):
    view = user.open(project_path)
    assert list(view.pages) == ["review"]
    user.choose("Corpus")
    assert list(view.pages) == ["review", "corpus"] and view.tabs.currentIndex() == 2
    view.workspace.page_requested.emit("review", "पानी")
    user.wait(lambda: view.page.panel.opened and view.page.panel.opened.entry.word == "पानी")


@pytest.mark.parametrize("name", PAGES | TOOLS)
def test_a_page_fits_a_small_screen_names_its_controls_and_doubles_no_shortcut(user, project_path, name):
    view = user.open(project_path)
    view.show_page(name)
    needed = user.window.minimumSizeHint()
    assert needed.width() <= 1280 and needed.height() <= 690
    keys = Counter(key.toString() for action in user.actions() for key in action.shortcuts())
    assert keys["Ctrl+O"] == max(keys.values()) == 1
    kinds = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)
    controls = [part for part in view.findChildren(QWidget) if isinstance(part, (*kinds, QAbstractButton))]
    unnamed = [
        f"{type(part).__name__} in {type(part.parent()).__name__}"
        for part in controls
        if part.focusPolicy() != Qt.FocusPolicy.NoFocus
        and not (
            part.accessibleName() or (isinstance(part, QAbstractButton) and (part.text() or part.isHidden()))
        )
        and not isinstance(part, QHeaderView)
        and not isinstance(part.parent(), kinds)
        and part.window() is user.window
    ]
    assert len(controls) > 3
    assert not unnamed


def test_shortcuts_follow_the_page_and_are_listed(user, qtbot, project_path):
    view = user.open(project_path)
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow)
    for key, name in ((Qt.Key.Key_2, "dictionary"), (Qt.Key.Key_1, "review"), (Qt.Key.Key_2, "dictionary")):
        qtbot.keyClick(user.window, key, Qt.KeyboardModifier.ControlModifier)
        assert view.page is view.pages[name]
    qtbot.keyClick(user.window, Qt.Key.Key_F1)
    model = user.showing(ShortcutSheet).model
    names = [model.cells(row)[0] for row in range(model.rowCount())]
    assert "Export the Dictionary" in names and "Skip for Now" not in names


def test_closing_frees_the_project_and_lists_it_as_recent(user, qtbot, project_path):
    user.open(project_path)
    user.choose("Close")
    open_project(project_path).close()
    recent = user.window.welcome.recent
    where = recent.visualItemRect(recent.item(0)).center()
    for _ in range(2):
        qtbot.mouseClick(recent.viewport(), Qt.MouseButton.LeftButton, pos=where)
    user.wait(lambda: user.window.view)
    assert not user.window.view.project.read_only


def test_the_run_and_direction_in_view_are_remembered(user, project_path, sample_run):
    with Project(project_path) as project:
        add_run(project, replace(sample_run, settings=replace(sample_run.settings, aux=())))
    view = user.open(project_path)
    view.workspace.swap_direction()
    assert view.workspace.run_id == 2 and view.runs.currentText().startswith("Marathi → Hindi · ")
    user.qtbot.keyClick(view.runs, Qt.Key.Key_Down)
    user.wait(lambda: view.workspace.run_id == 1)
    workspace = user.open(project_path).workspace
    assert (workspace.run_id, workspace.run.source.language) == (1, "mr")


def test_the_window_size_is_remembered(user, qtbot):
    user.window.resize(700, 520)
    user.window.close()
    again = MainWindow()
    qtbot.addWidget(again)
    assert again.size().toTuple() == (700, 520)


def test_the_sample_keeps_its_decisions(user, monkeypatch, sample_corpus, sample_run):
    monkeypatch.setattr(
        "lexitool.services.projects.sample.induce_sample", lambda _: (sample_corpus, sample_run)
    )
    for visits in range(2):
        user.click(user.window.welcome.sample_button)
        user.wait(lambda: user.window.view)
        project = user.window.view.project
        assert project.fact("visits", 0) == visits
        project.set_fact("visits", visits + 1)
        user.choose("Close")
    project.path.write_bytes(b"damaged")
    user.click(user.window.welcome.sample_button)
    user.wait(lambda: user.window.view)
    assert project.path.read_bytes() == b"damaged"


def test_the_samples_book_is_one_click_from_the_first_screen(user, monkeypatch, sample_corpus, sample_run):
    monkeypatch.setattr(
        "lexitool.services.projects.sample.induce_sample", lambda _: (sample_corpus, sample_run)
    )
    user.click(user.window.welcome.book_button)
    user.wait(lambda: user.window.findChild(ExportDialog))
    entry = user.window.view.workspace.lexicon.entry_for(("hi", "mr"), "समय")
    assert (entry.finished, len(entry.senses), len(entry.phrases)) == (True, 2, 1)
    user.window.findChild(ExportDialog).reject()


def test_a_dropped_session_file_is_scored_without_a_project(user, project, tmp_path):
    people = [Annotator("A", way="file"), Annotator("B", way="file")]
    plan = Plan("Trial", RELATEDNESS, "hi", "mr", "", people, [SessionPair("पानी", "पाणी")])
    path, _ = hand_out(project, create_session(project, plan, Progress()), tmp_path, Progress())
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        mouse = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(user.window, kind(QPointF(5, 5), Qt.DropAction.CopyAction, data, *mouse))
    user.wait(lambda: user.window.windowTitle() == "Trial · A — Lexitool")
    user.window.current.closed.emit()
    assert user.window.welcome.isVisible()


def test_a_bad_file_is_reported_as_plain_text_and_the_open_project_stays(user, project_path):
    view = user.open(project_path)
    assert user.open(project_path.with_name("a&amp;b.lexi")) is view
    assert "a&amp;b.lexi" in user.message().text()
    assert user.message().textFormat() == Qt.TextFormat.PlainText


def test_a_project_open_elsewhere_is_read_only_until_copied(user, project_path, tmp_path):
    with open_project(project_path):
        view = user.open(project_path)
        assert "already open" in view.notice.text() and "read-only" in user.window.windowTitle()
        user.wait(lambda: view.page.panel.opened)
        user.qtbot.keyClick(view.page.panel.list, Qt.Key.Key_Return)
        user.wait(lambda: "reading only" in view.notice.text())
        user.choose("Save a Copy…")
        user.will_pick(tmp_path / "mine")
        user.click(user.showing(CopyPurposeDialog).go)
        user.wait(lambda: user.window.windowTitle() == "mine — Lexitool")
    assert (tmp_path / "mine.lexi").exists()


def test_a_copy_leaves_the_history_out_unless_it_is_to_be_merged_back(user, project_path, tmp_path):
    view = user.open(project_path)
    for note in ("SECRET", ""):
        view.workspace.save(draft_of(view.workspace.lexicon, [Edit("घर", "note", note)], ("hi", "mr")))
    for name, merged_back in (("sent.lexi", False), ("whole.lexi", True)):
        user.choose("Save a Copy…")
        if merged_back:
            user.click(user.showing(CopyPurposeDialog).merging)
        user.will_pick(tmp_path / name)
        user.click(user.showing(CopyPurposeDialog).go)
        user.wait((tmp_path / name).exists)
        assert (b"SECRET" in (tmp_path / name).read_bytes()) == merged_back


def test_a_damaged_project_is_restored_beside_itself(user, project_path, tmp_path):
    view = user.open(project_path)
    view.project.set_fact("word", "घर")
    view.back_up()
    user.wait(lambda: list_backups(project_path))
    user.choose("Close")
    damaged = project_path.read_bytes()[:50_000]
    project_path.write_bytes(damaged)
    assert user.open(project_path) is None
    assert "damaged" in user.message().text()
    user.click(next(button for button in user.message().buttons() if "Restore" in button.text()))
    user.will_pick(tmp_path / "restored.lexi")
    user.click(user.showing(RestoreDialog).go)
    user.wait(lambda: user.window.view)
    assert user.window.view.project.fact("word") == "घर"
    assert project_path.read_bytes() == damaged


def test_quitting_asks_about_a_long_job_and_leaves_no_partial_file(user, tmp_path, monkeypatch):
    def write_for_ever(progress):
        with replacing(tmp_path / "out.tsv"):
            progress.cancel.wait()
            progress.check()

    monkeypatch.setattr("lexitool.gui.shell.main_window.WORTH_ASKING_SECONDS", -1)
    user.window.activity.start(write_for_ever, print)
    user.will_answer(QMessageBox, lambda box: box.defaultButton().click())
    user.choose("Quit")
    assert user.window.isVisible() and user.window.activity.job
    user.will_answer(QMessageBox, lambda box: next(b for b in box.buttons() if b.text() == "Stop").click())
    user.choose("Quit")
    assert not user.window.isVisible() and stop_jobs(60)
    assert not list(tmp_path.iterdir())


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_once_with_a_log_to_copy(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    dialog = FaultDialog(user.window)
    dialog.catch_everything()
    faulty = button("Divide", lambda: 1 / 0)
    faulty.click()
    faulty.click()
    start_job(user.window, lambda progress: SimpleNamespace().absent, print, print)
    user.wait(lambda: "AttributeError" in dialog.log.toPlainText())
    user.click(dialog.copy_button)
    assert QApplication.clipboard().text().count("ZeroDivisionError") == 1
    assert "ZeroDivisionError" in log_path().read_text("utf-8")
    dialog.accept()
    sys.excepthook(InputError, InputError("The disk is full."), None)
    assert user.message().text() == "The disk is full." and not dialog.isVisible()


def test_theme_and_text_size_reach_widgets_that_are_showing(user, qapp):
    before = qapp.styleSheet(), qapp.palette(), qapp.font()
    table = TableView("Words", LazyTableModel(["Word"]))
    table.setParent(user.window)
    table.show()
    headword = QLabel("पानी", user.window)
    headword.show()
    try:
        user.choose("Light")
        usual, usual_text = table.verticalHeader().defaultSectionSize(), qapp.font().pointSizeF()
        theme.set_font(headword, QFont("Noto Serif"), 2)
        assert table.palette().base().color().lightness() > 200
        user.choose("Dark")
        user.wait(lambda: table.palette().base().color().lightness() < 50)
        assert [action.text() for action in user.actions() if action.isChecked()] == ["Dark"]
        user.choose("Larger Text")
        user.choose("Larger Text")
        assert theme.text_size() == 125 and table.verticalHeader().defaultSectionSize() > usual * 1.15
        assert headword.font().family() == "Noto Serif"
        assert headword.font().pointSizeF() == pytest.approx(2 * 1.25 * usual_text)
    finally:
        qapp.setStyleSheet(before[0])
        qapp.setPalette(before[1])
        qapp.setFont(before[2])


def luminance(code):
    channels = (int(code[place : place + 2], 16) / 255 for place in (1, 3, 5))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("dark", [False, True])
def test_text_has_the_contrast_that_wcag_asks_for(dark):
    pairs = [("text", name) for name in theme.COLOURS if name.endswith("-soft") or name == "highlight"]
    pairs += [
        (ink, paper)
        for ink in ("muted", "accent", "accept", "reject", "flag")
        for paper in ("window", "base")
    ]
    for pair in [*pairs, ("on-accent", "accent")]:
        low, high = sorted(luminance(theme.COLOURS[name][dark]) + 0.05 for name in pair)
        assert high / low >= 4.5, pair


def test_letters_that_no_font_has_are_noticed(qapp):
    assert "No font" in font_notice(WritingSystem("hi"), ["\U00011f04\U00011f05", "\U00016ad0", "\U0001e290"])


def test_a_long_table_asks_only_for_the_rows_in_view(qtbot):
    asked, model = [], LazyTableModel(["Number"])
    model.show_rows(1_000_000, lambda row: asked.append(row) or [row])
    table = TableView("Numbers", model)
    qtbot.addWidget(table)
    table.show()
    table.scrollToBottom()
    table.grab()
    assert 999_999 in asked and len(asked) < 100
