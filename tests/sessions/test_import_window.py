"""The import preview, and the annotators' table of what it imports."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from lexitool.gui.sessions.models import ModelChoice
from lexitool.gui.sessions.page import SessionsPage
from lexitool.gui.sessions.panel_dialogs import PanelDialog
from lexitool.gui.shell.workspace import Workspace
from lexitool.project.sessions import list_sessions

SCORES = [(2, 1, 2), (4, 4, 3), (1, 2, 1), (3, 3, 4), (4, 3, 4), (1, 1, 2), (2, 3, 2), (3, 4, 4), (2, 2, 1)]
ROWS = [f"s{n}|t{n}|" + "|".join(map(str, row)) for n, row in enumerate(SCORES)]
HEADER = "source|target|Asha|Ravi|Mira"


@pytest.fixture
def page(project, qtbot, settle):
    qtbot.addWidget(page := SessionsPage(Workspace(project)))
    page.resize(1200, 700)
    page.show()
    return page


@pytest.fixture
def previewed(page, settle):
    def opened(path):
        dialog = page.import_scores(path)
        settle(page)
        return dialog

    return opened


@pytest.fixture
def do(page, settle):
    """Picks from a list, types in a field or presses a button, and waits for the outcome."""

    def done(control, text=None):
        if text is None:
            QTest.mouseClick(control, Qt.MouseButton.LeftButton)
        elif hasattr(control, "findText"):
            control.setCurrentIndex(control.findText(text, Qt.MatchFlag.MatchStartsWith))
            control.activated.emit(control.currentIndex())
        else:
            control.selectAll()
            QTest.keyClicks(control, text)
        settle(page)

    return done


def test_nothing_is_imported_until_the_preview_is_confirmed(project, page, previewed, do, table):
    dialog = previewed(table("Timestamp|Name|a - b|c - d|e - f", "1:00|Asha|90|20|55", "2:00|Ravi|80|NA|60"))
    assert dialog.reading.orientation.currentText().startswith("A row for each annotator")
    assert (dialog.reading.high.text(), dialog.scores.rows.cells(1)) == ("100", ["c", "d", "20", ""])
    assert "Timestamp" in dialog.notes.toPlainText()
    assert not list_sessions(project)
    do(dialog.languages[0], "English")
    do(dialog.go)
    briefing = page.detail.results.session.briefing
    assert (briefing.source, briefing.target, briefing.scale.high) == ("en", "en", 100)
    assert page.detail.results.names == ["Asha", "Ravi"]


@pytest.mark.parametrize("keep", [False, True])
def test_a_doubtful_column_has_to_be_settled(page, previewed, do, table, keep):
    dialog = previewed(table(HEADER + "|Runde", *(f"{row}|1" for row in ROWS)))
    assert "“Runde”" in dialog.question.text()
    assert "--" not in dialog.question.text()
    assert (dialog.columns.selected, dialog.go.isEnabled()) == ([5], False)
    do(dialog.keep_button) if keep else do(dialog.columns.role, "Not imported")
    do(dialog.go)
    assert page.detail.results.names == ["Asha", "Ravi", "Mira", "Runde"][: 3 + keep]


def test_the_scale_and_the_code_for_cannot_decide_can_be_given(page, previewed, do, table):
    dialog = previewed(table(HEADER, *ROWS, "x|y|0|3|4"))
    do(dialog.reading.low, "1")
    do(dialog.reading.high, "4")
    assert dialog.error.text().startswith("Line 11: the column “Asha” has 0")
    assert not dialog.go.isEnabled()
    do(dialog.reading.unknown, "0")
    do(dialog.go)
    results = page.detail.results
    assert (results.unknown[-1].tolist(), results.gold(9)) == ([True, False, False], 3.5)
    assert results.distribution(0) == ([1, 2, 3, 4], [2, 3, 2, 2])


def test_answers_in_words_are_given_scores(page, previewed, do, table):
    dialog = previewed(table("source|target|rater|score", "a|b|X|near", "a|b|Y|far", "c|d|X|far", "c|d|Y|eh"))
    for text, score in (("near", "9"), ("far", "2"), ("eh", "?")):
        assert dialog.reading.labels[text].isVisible()
        assert not dialog.go.isEnabled()
        do(dialog.reading.labels[text], score)
    do(dialog.go)
    np.testing.assert_array_equal(page.detail.results.scores, [[9, 2], [2, np.nan]])


def test_the_orientation_can_be_turned(page, previewed, do, table):
    dialog = previewed(table("wer|eins|zwei|drei", "Asha|1|5|9", "Ravi|2|6|8"))
    assert not dialog.go.isEnabled()
    do(dialog.reading.orientation, "A row for each annotator")
    do(dialog.go)
    assert page.detail.results.scores.T.tolist() == [[1, 5, 9], [2, 6, 8]]


def test_a_file_that_cannot_be_read_says_why_and_leaves_nothing(project, previewed, tmp_path):
    (path := tmp_path / "scores.xlsx").write_text("no workbook")
    dialog = previewed(path)
    assert "damaged" in dialog.activity.error.text()
    assert not dialog.go.isEnabled()
    dialog.leave.click()
    assert not list_sessions(project)


def test_annotators_are_sorted_by_a_click_and_excluded_on_record(page, previewed, do, table):
    do(previewed(table(HEADER + "|Tom", *(f"{row}|{5 - int(row[-1])}" for row in ROWS))).go)
    page.detail.tabs.show_tab("Annotators")
    tab = page.detail.annotators
    assert (tab.table.rows.cells(0)[0], list(tab.table.rows.tinted)) == ("Tom", [0])
    without = tab.results.annotators[3].alpha_without
    tab.table.selectRow(0)
    QTest.mouseClick(tab.table.horizontalHeader().viewport(), Qt.MouseButton.LeftButton, pos=QPoint(15, 8))
    assert [tab.table.rows.cells(row)[0] for row in range(4)] == ["Asha", "Mira", "Ravi", "Tom"]
    do(tab.exclude_button)
    dialog = page.findChild(PanelDialog)
    do(dialog.reason, "Turned the scale round")
    do(dialog.go)
    view = page.detail
    assert view.results.agreement.figures["alpha_interval"].value == pytest.approx(without)
    assert view.annotators.isVisible()
    assert view.annotators.changes.rows.cells(0)[1:] == ("Tom", "Excluded", "", "Turned the scale round")


def test_wordsim353s_two_outliers_are_the_first_rows_and_the_only_tinted_ones(shared, page, previewed, do):
    do(previewed(shared / "samples" / "wordsim353" / "set2.tab").go)
    rows = page.detail.annotators.table.rows
    assert [rows.cells(row)[0] for row in rows.tinted] == ["14", "5"]
    assert list(rows.tinted) == [0, 1]


def test_two_models_are_tested_and_compared(qtbot, page, previewed, do, table, sample_run):
    words = zip(sample_run.source.forms[60:100], sample_run.target.forms[60:100], strict=True)
    dialog = previewed(
        table("source|target|A|B", *(f"{a}|{b}|{n % 7}|{n % 9}" for n, (a, b) in enumerate(words)))
    )
    for field, language in zip(dialog.languages, ("Hindi", "Marathi"), strict=True):
        do(field, language)
    do(dialog.go)
    page.detail.tabs.show_tab("Models")
    tab = page.detail.models
    do(tab.test_button)
    choice = page.findChild(ModelChoice)
    (lsi,) = choice.choices.findItems("CL-LSI: words found", Qt.MatchFlag.MatchStartsWith)
    lsi.setCheckState(Qt.CheckState.Checked)
    do(choice.go)
    qtbot.waitUntil(tab.compared.isVisible)
    assert set(tab.contrasts.rows.cells(0)[:2]) == {"Lexitool", "CL-LSI"}
    assert " to " in tab.contrasts.rows.cells(0)[3]
