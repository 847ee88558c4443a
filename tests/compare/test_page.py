import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from lexitool.gui.compare.page import ComparePage
from lexitool.gui.shell.workspace import Workspace
from lexitool.preferences import remember
from lexitool.project.runs import list_runs
from lexitool.services.projects.opening import open_project


@pytest.fixture
def page(qtbot, made_path, gold_path, monkeypatch):
    remember("compare/methods", ["ranker labse", "ti-cue none", "lrcca none"])
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *shown: (str(gold_path), ""))
    with open_project(made_path) as project:
        page = ComparePage(Workspace(project))
        qtbot.addWidget(page)
        page.resize(1200, 650)
        page.show()
        yield page


def press(qtbot, page, button):
    assert button.isEnabled()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(page.export_button.isEnabled, timeout=120_000)


def compare_with_list(qtbot, page):
    page.choices.reference.setCurrentIndex(page.choices.reference.findData("file"))
    press(qtbot, page, page.compare_button)


def test_without_decisions_it_says_what_is_needed(qtbot, page):
    press(qtbot, page, page.compare_button)
    assert "Review some more words" in page.activity.error.text()
    assert page.activity.error.isVisible()
    assert page.empty.isVisible()


def test_table_chart_and_words_follow_the_direction(qtbot, page):
    compare_with_list(qtbot, page)
    results = page.results
    assert [results.scores.cells(row)[0] for row in range(results.scores.rowCount())] == [
        "Low-rank CCA",
        "TI+Cue",
    ]
    assert "TI+Cue (words found in the same topics)" in results.key.text()
    assert f"TI+Cue: {results.scores.cells(1)[1]}" in results.chart.accessibleDescription()
    word, right, first, _ = results.words.cells(0)
    assert word.isascii()
    assert first == f"✓ {right}"
    qtbot.keyClick(results.direction, Qt.Key.Key_Down)
    assert results.words.cells(0)[1].isascii()


def test_a_run_joins_the_project_once_when_it_is_reviewed(qtbot, page):
    compare_with_list(qtbot, page)
    assert len(list_runs(page.workspace.project)) == 1
    page.results.table.selectRow(1)
    assert page.review_button.text() == "Review with TI+Cue"
    with qtbot.waitSignal(page.workspace.page_requested) as asked:
        press(qtbot, page, page.review_button)
    assert (asked.args, page.workspace.run.settings.method) == (["review", None], "ti-cue")
    page.results.differences.setCurrentIndex(page.results.words.index(0, 3))
    with qtbot.waitSignal(page.workspace.page_requested) as asked:
        qtbot.keyClick(page.results.differences, Qt.Key.Key_Return)
    assert asked.args == ["review", page.results.words.cells(0)[0]]
    assert len(list_runs(page.workspace.project)) == 2


def test_runs_are_made_again_only_when_the_documents_change(qtbot, page, gold, decide):
    compare_with_list(qtbot, page)
    run = page.results.chosen().run
    decide(page.workspace.project, gold[100:120])
    page.choices.reference.setCurrentIndex(0)
    press(qtbot, page, page.compare_button)
    assert "decisions: 20 pairs" in page.results.description.text()
    assert page.results.chosen().run is run
    page.workspace.documents_changed.emit()
    press(qtbot, page, page.compare_button)
    assert page.results.chosen().run is not run


def test_saving_and_exporting(qtbot, page, tmp_path, monkeypatch):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda parent, title, *rest: (str(tmp_path / title[9:12]), "")
    )
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *shown: str(tmp_path / "all"))
    compare_with_list(qtbot, page)
    for button in (page.save_button, page.words_button, page.export_button):
        press(qtbot, page, button)
    assert (tmp_path / "fig.tsv").read_text("utf-8").startswith("method\tdirection\tband")
    assert (tmp_path / "wor.tsv").read_text("utf-8").startswith("direction\tword")
    assert len(list((tmp_path / "all").iterdir())) == 6
