"""Whole sessions, through real key presses and clicks."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSlider,
    QApplication,
)

from lexitool.formats.sessions.session_file import read_session_file
from lexitool.gui.sessions.file_scoring import FileScoring
from lexitool.gui.sessions.importing import ImportDialog
from lexitool.gui.sessions.people import PeopleEditor
from lexitool.gui.sessions.scoring import ScoringView
from lexitool.progress import Progress
from lexitool.project.sessions import list_sessions, load_answers
from lexitool.records.session import TITLES, Annotator, SessionPair, SuggestedTitle, TitlesToRate
from lexitool.services.sessions.files import hand_out
from lexitool.services.sessions.scoring_state import OpenSessionFile, sit_together
from tests.sessions.screens import dismiss, held_text, name_people, press

PAIRS = ("पानी|पाणी", "घर|नदी", "नदी|पाऊस", "राजा|राणी")
# Scores that can appear on a screen only by leaking.
ASHA, RAVI = ("1.37", "5.83", "9.41"), ("2.79", "6.17", "8.53")
SECRETS = (*ASHA, *RAVI, "my remark")


@pytest.fixture
def alone(project, make_session, tmp_path, show):
    def opened(**plan):
        path = hand_out(project, make_session("file", **plan), tmp_path, Progress())[0]
        return show(FileScoring(OpenSessionFile(path)))

    return opened


def leaks(screen, secrets=SECRETS):
    text = held_text(screen)
    return [secret for secret in secrets if secret in text]


def saved(scoring):
    file = read_session_file(scoring.opened.path)
    return [file.answers[number].score for number in file.pairs if number in file.answers]


def set_up(page, click, choose, path, way):
    click(page, "New session")
    setup = page.cover
    setup.pairs.source.setCurrentText("Pairs from a file")
    choose("getOpenFileName", (str(path), ""))
    click(page, "Choose a file")
    name_people(setup, ("Asha", "Ravi"), way)
    language = setup.people.rows[1].language
    language.setCurrentIndex(language.findData("mr"))
    click(page, "Create the session")


def test_a_whole_session_together(open_page, click, choose, table, agree, settle, tmp_path, sit):
    page = open_page()
    set_up(page, click, choose, table(*PAIRS), "desk")
    sit(page)
    scoring, entry = page.cover, page.cover.entry
    assert "pani" in held_text(scoring.card)
    assert "explained by Ravi" in held_text(scoring.card)
    for first, second in zip(ASHA, RAVI, strict=True):
        press("\n" + first)
        assert entry.score.displayText() == ""
        assert not entry.slider.isVisible()
        QTest.keyClicks(entry.comment, "my remark")
        press("\n")
        assert scoring.hand_over.isVisible()
        assert scoring.hand_over.heading.text() == "Hand over to Ravi"
        press("\n")
        for box in (entry.score, entry.comment):
            box.undo()
        assert not leaks(page)
        assert all(slider.value() == 0 for slider in entry.findChildren(QAbstractSlider))
        press(second + "\n")
        assert not leaks(page)
    for person in (0, 1):
        scoring.discussion.unknown_button.menu().actions()[person].trigger()
    assert scoring.done_screen.isVisible()

    click(page, "Previous")
    click(page, "Previous")
    scoring.discussion.change_button.menu().actions()[1].trigger()
    press("\n")
    assert not leaks(page)
    press("9\n")
    click(page, "Back to the session")
    assert "4 of 4" in held_text(page)
    assert not leaks(page)

    click(page, "Close the session")
    view = page.detail
    assert [view.results.raw(row) for row in range(4)] == [
        [*pair] for pair in zip((*ASHA, ""), (*RAVI[:2], "9", ""), strict=True)
    ]
    page.detail.tabs.show_tab("Disagreements")
    assert set(leaks(page)) == set(SECRETS) - {RAVI[2]}
    assert "With too few scores: 1" in view.summary.text()
    QTest.keyClicks(view.pairs.score, "2,5")
    QTest.keyClick(view.pairs.score, Qt.Key.Key_Return)
    choose("getSaveFileName", (str(tmp_path / "gold.tsv"), ""))
    view.export_button.menu().actions()[0].trigger()
    settle(page)
    gold = [line.split("\t")[:3] for line in (tmp_path / "gold.tsv").read_text("utf-8").splitlines()]
    assert gold[1:3] == [["पानी", "पाणी", "2.5"], ["घर", "नदी", "6"]]


def test_a_whole_session_apart(open_page, show, click, choose, table, agree, tmp_path):
    page = open_page()
    set_up(page, click, choose, table(*PAIRS[:3]), "file")
    choose("getExistingDirectory", str(tmp_path))
    paths = [tmp_path / f"Session 1 - {name}.lexiscore" for name in ("Asha", "Ravi")]
    for path, own, partners in zip(paths, (ASHA, RAVI), (RAVI, ASHA), strict=True):
        # Ravi's file is made after Asha's scores are in the project.
        path.unlink(missing_ok=True)
        click(page, "Save files to send")
        assert path.name in dismiss(page)
        scoring = show(FileScoring(OpenSessionFile(path)))
        press("".join(score + "\n" for score in own))
        assert scoring.scoring.done_screen.isVisible()
        assert leaks(scoring) == list(own)
        assert not [score for score in partners if score in path.read_text("utf-8")]
        choose("getOpenFileNames", ([str(path)] * 2, ""))
        click(page, "Merge returned files")
        told = dismiss(page)
        assert "3 new" in told
        assert "nothing new" in told
        assert not leaks(page)
    click(page, "Close the session")
    assert "Not finished" not in agree[0]
    page.detail.tabs.show_tab("Disagreements")
    assert set(leaks(page)) == {*ASHA, *RAVI}
    assert page.detail.results.agreement.items == 3


def test_scores_typed_with_no_delay_land_on_their_own_pairs(alone):
    scoring = alone()
    press("10\n7.5\n0\n7,5\n")
    assert saved(scoring) == [10, 7.5, 0, 7.5]


@pytest.mark.parametrize("typed", ["", "11", "-1", "x", "nan"])
def test_what_is_not_a_score_is_refused_and_the_pair_stays(alone, typed):
    scoring = alone()
    press(typed + "\n")
    assert "a number from 0 to 10" in scoring.scoring.error.text()
    press("4\n")
    assert saved(scoring) == [4]


def test_quick_mode_takes_one_key_a_score_and_ignores_a_held_key(alone):
    scoring = alone(pairs=5)
    QTest.mouseClick(scoring.scoring.entry.quick, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    press("1+0x")
    for text, repeated in (("3", True), ("७", False)):
        event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text, repeated)
        QApplication.sendEvent(QApplication.focusWidget(), event)
    assert saved(scoring) == [1, 10, 0, 7]


def test_the_slider_reaches_both_ends(alone):
    scoring = alone()
    slider = scoring.scoring.entry.slider
    for x in (1, slider.width() - 1):
        QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(x, slider.height() // 2))
        press("\n")
    assert saved(scoring) == [0, 10]


def test_going_back_commenting_and_resuming(alone, click, show):
    scoring = alone()
    press("3\n")
    click(scoring, "I don’t know")
    click(scoring, "Previous")
    click(scoring, "Previous")
    assert scoring.scoring.entry.score.text() == "3"
    press("8\n")
    assert scoring.scoring.position.text() == "Pair 3 of 4"
    QTest.keyClicks(scoring.scoring.entry.comment, "unsure")
    click(scoring, "Pause")
    resumed = show(FileScoring(OpenSessionFile(scoring.opened.path)))
    assert saved(resumed) == [8, None, None]
    assert resumed.scoring.position.text() == "Pair 3 of 4"
    assert resumed.scoring.entry.comment.text() == "unsure"


def test_a_score_that_cannot_be_saved_says_so_and_can_be_saved_elsewhere(alone, click, choose, tmp_path):
    scoring = alone()
    press("3\n")
    scoring.opened.path.unlink()
    press("4\n")
    assert scoring.scoring.error.text().startswith("Not saved")
    choose("getSaveFileName", (str(tmp_path / "rescued.lexiscore"), ""))
    click(scoring, "Save as")
    click(scoring, "Save score")
    assert saved(scoring) == [3, 4]


def test_markup_is_shown_as_typed(alone):
    card = alone(pairs=[SessionPair("<b>x</b>", "y", ("<img src=a> y",), ("z",))]).scoring.card
    assert card.source.word.textFormat() == Qt.TextFormat.PlainText
    assert "&lt;img src=a&gt;" in card.source.examples.text()


def test_leaving_the_screen_wipes_a_revealed_score(open_page, make_session, sit):
    make_session()
    page = open_page()
    sit(page)
    press("\n")
    page.cover.entry.reveal.click()
    press(ASHA[0])
    assert page.cover.entry.score.displayText() == ASHA[0]
    page.hide()
    assert not leaks(page)


def test_suggested_titles_are_rated_without_their_methods_in_view(open_page, project, click, agree, sit):
    page = open_page()
    suggested = [("पानी", "पाणी", "Alpha"), ("पानी", "पाणी", "Beta"), ("घर", "नदी", "Beta")]
    page.receive(TitlesToRate("hi", "mr", tuple(SuggestedTitle(*row, "It opens so.") for row in suggested)))
    assert not leaks(page, ("Alpha", "Beta"))
    name_people(page.cover, "AB", "desk")
    click(page, "Create the session")
    assert page.chosen.briefing.scale == TITLES
    sit(page)
    for _ in range(2):
        assert "It opens so." in held_text(page.cover.card)
        assert not leaks(page, ("Alpha", "Beta"))
        press("\n1\n\n1\n" if page.cover.card.source.word.text() == "पानी" else "\n0.3\n0\n\n0,5\n")
    assert sorted(answer.score for answer in load_answers(project, page.chosen.id, 0).values()) == [0, 1]
    click(page, "Back to the session")
    click(page, "Close the session")
    page.detail.tabs.show_tab("Methods")
    methods = page.detail.more_tables["Methods"].rows
    assert [methods.cells(row)[:3] for row in (0, 1)] == [("Alpha", "1", "1.000"), ("Beta", "2", "0.625")]


def test_a_click_on_a_dot_opens_its_pair(open_page, click, choose, settle, table):
    page = open_page()
    choose("getOpenFileName", (str(table("source|target|A|B|C", "a|b|0|10|5", "c|d|5|5|5", "e|f|9|8|9")), ""))
    click(page, "Import scores")
    page.findChild(ImportDialog).go.click()
    settle(page)
    view = page.detail
    view.tabs.show_tab("Pairwise")
    assert view.more_tables["Pairwise"].rows.rowCount() == 3
    assert view.pairs.card.source.word.text() == "a"
    view.tabs.show_tab("Plots")
    chart = view.plots.scatter
    around = (chart.rect().center() + QPoint(x, y) for x in range(0, 60, 6) for y in range(-60, 0, 6))
    for point in around:
        QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=point)
    assert view.pairs.isVisible()
    assert view.pairs.card.source.word.text() == "c"


def test_instructions_can_be_edited_and_a_session_deleted(
    open_page, project, make_session, click, agree, settle
):
    make_session(name="Older")
    make_session(name="Newer")
    page = open_page()
    page.detail.instructions.setPlainText("Be quick.")
    for row in (1, 0):
        page.list.setCurrentRow(row)
        settle(page)
    assert page.detail.instructions.toPlainText() == "Be quick."
    click(page, "Delete session")
    assert [session.briefing.name for session in list_sessions(project)] == ["Older"]


def test_one_annotators_quick_mode_does_not_cut_short_what_the_other_types(project, make_session, show):
    session = make_session(pairs=2)
    view = show(ScoringView(sit_together(project, session), "", "Close"))

    def press(keys):
        for key in keys:
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)

    press("\n")
    view.entry.quick.click()
    press("3" + "\n10\n" + "\n4" + "\n7.5\n")
    scores = [[answer.score for answer in load_answers(project, session, who).values()] for who in (0, 1)]
    assert scores == [[3, 4], [10, 7.5]]


def test_a_long_list_of_annotators_is_whole_while_its_rows_are_still_being_made(qtbot):
    people = [Annotator(f"Person {number}", way="sheet") for number in range(15)]
    qtbot.addWidget(editor := PeopleEditor(people, 2, ("hi", "kn")))
    assert len(editor.rows) < len(people) and editor.people == people
    qtbot.waitUntil(lambda: len(editor.rows) == len(people))
    assert editor.people == people
