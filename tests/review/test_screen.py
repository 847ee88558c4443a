import csv
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QHeaderView, QWidget

from lexitool.gui.corpus.reader import DocumentReader
from lexitool.gui.lexicon.conflicts import ConflictDialog
from lexitool.gui.lexicon.merging import MergeDialog
from lexitool.gui.shell.keys import key_name
from lexitool.lexicon.entries import Status
from lexitool.project.runs import add_run
from lexitool.services.induction import feedback
from lexitool.services.lexicon.reviewers import current_reviewer
from lexitool.services.projects.opening import open_project
from tests.lexicon.edits import RAVI, Edit, apply_edits, decide, entries


def entry(reviewer, headword):
    return entries(reviewer.workspace.project)[headword]


def test_one_key_decides_and_moves_on(reviewer):
    reviewer.press("X", "Space", "Down", "Return", "2", "S", "N")
    assert reviewer.saved == (
        {("घर", "room"), ("घर", "water"), ("पानी", "river")},
        {("घर", "house"), ("कमरा", "room"), ("कमरा", "house")},
    )
    assert reviewer.word == "ज़मीन"
    assert reviewer.page.bar.progress.text().startswith("3 of 5 words done")
    assert "9 rarer words left out" in reviewer.page.listed.text()
    reviewer.press("Control+Z")
    assert (reviewer.word, reviewer.saved[1]) == ("कमरा", {("घर", "house")})


def test_a_typed_translation_is_completed_only_on_request(reviewer):
    reviewer.press("T")
    reviewer.type("small ho")
    assert reviewer.page.panel.typed.offered == ["small house", "small houses"]
    reviewer.press("Shift+Return", "T")
    reviewer.type("big ho")
    reviewer.press("Down", "Return")
    assert [(t.text, t.status) for t in entry(reviewer, "घर").kept] == [
        ("small ho", "added"),
        ("big house", "added"),
    ]
    assert reviewer.word == "पानी"


def test_a_noun_with_its_gender_and_an_example_takes_four_keys(reviewer):
    reviewer.press("P", "M", "E", "Return")
    written = entry(reviewer, "घर")
    assert (written.part_of_speech, written.gender, written.kept[0].text) == ("noun", "masculine", "house")
    assert [(example.text, example.source, example.under) for example in written.examples] == [
        ("यह घर बड़ा है।", "<i>home</i>", written.kept[0].id)
    ]
    assert reviewer.word == "पानी"


def test_each_further_e_takes_the_next_sentence_and_then_none(reviewer):
    seen = []
    for _ in range(len(reviewer.page.evidence.examples()) + 1):
        reviewer.press("F", "E")
        seen.append([example[:3] for example in reviewer.page.panel.opened.entry.examples])
    assert seen == [*([example[:3]] for example in reviewer.page.evidence.examples()), []]


def test_a_note_and_a_corrected_candidate_are_written_in_the_editor(reviewer):
    reviewer.press("Space", "M")
    reviewer.type("<b>x</b>")
    reviewer.press("Escape", "C", "Control+A")
    reviewer.type("House")
    reviewer.press("Return", "Escape")
    written = entry(reviewer, "घर")
    assert (written.note, [made.text for made in written.kept]) == ("<b>x</b>", ["House"])
    assert reviewer.candidates[0] == ("House", "accepted")
    note = reviewer.page.panel.card.note
    assert "<b>x</b>" in note.text() and note.textFormat() == Qt.TextFormat.PlainText


def test_a_translation_is_kept_as_typed_and_the_wrong_script_is_remarked_on(reviewer):
    reviewer.press("T")
    reviewer.type("House")
    reviewer.press("Return", "Control+D")
    assert [(made.text, made.status) for made in entry(reviewer, "घर").kept] == [("House", "added")]
    reviewer.settle()
    reviewer.press("T")
    reviewer.type("xyz")
    reviewer.press("Return")
    assert "in Latin letters" in reviewer.page.panel.remark.text() and len(reviewer.saved[0]) == 1
    reviewer.press("Return")
    assert len(reviewer.saved[0]) == 2


def test_a_word_that_is_not_found_can_be_added(reviewer):
    reviewer.press("Slash")
    reviewer.type("दुर्लभ")
    assert reviewer.page.nothing_found.isVisible()
    reviewer.press("Return", "Return", "A", "Escape")
    assert (reviewer.word, reviewer.saved) == ("दुर्लभ", (set(), set()))
    reviewer.settle()
    assert "हर ज़मीन दुर्लभ है।" in reviewer.page.evidence.text.toPlainText()


def test_clearing_a_search_goes_back_to_where_one_was(reviewer):
    reviewer.press("Right", "Right", "Slash")
    reviewer.type("kamra")
    assert reviewer.word == "कमरा"
    reviewer.press("Return", "Escape")
    assert (reviewer.word, len(reviewer.listed)) == ("नदी", 5)


def test_evidence_shows_markup_as_text_with_links_and_the_whole_article(reviewer):
    shown = reviewer.page.evidence.text.toPlainText()
    assert all(text in shown for text in ("<b>पानी</b>", "<b>water</b>", "<i>home</i>"))
    assert [link.word for link in reviewer.page.evidence.picture.links] == ["Haus"]
    reviewer.press("R")
    assert reviewer.page.findChild(DocumentReader).isVisible()


def test_wikipedia_is_credited_under_its_sentences(reviewer, qtbot):
    credit = reviewer.page.evidence.credit
    assert not credit.isVisible()
    reviewer.workspace.project.set_fact("wikipedia_languages", ["hi", "en"])
    reviewer.page.workspace.documents_changed.emit()
    qtbot.waitUntil(credit.isVisible)
    assert "CC BY-SA" in credit.text()


def test_another_screen_can_open_a_word(reviewer):
    reviewer.page.workspace.page_requested.emit("review", "घरों")
    assert reviewer.word == "घरों"


def test_forms_are_split_and_joined(reviewer):
    reviewer.press("G")
    reviewer.type("कमरा")
    reviewer.press("Return")
    next(field for field in reviewer.dialog.details.forms.fields() if field.text() == "घरों").setFocus()
    reviewer.press("Control+A", "Delete", "Escape")
    assert (reviewer.listed, reviewer.word) == (["घर", "पानी", "नदी", "घरों", "ज़मीन"], "घर")
    reviewer.press("Slash")
    reviewer.type("kamra")
    assert reviewer.listed == ["घर"]


@pytest.mark.parametrize(
    ("text", "place", "name"),
    [
        ("ं", 45, "X"),
        ("े", 31, "S"),
        ("य", 53, "/"),
        ("२", 3, "2"),
        ("ч", 45, "X"),
        ("&", 2, "1"),
        (";", 16, ""),
    ],
)
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has its own key codes")
def test_keys_are_known_by_their_place_under_other_layouts(text, place, name):
    code = place + (0 if sys.platform == "win32" else 8)
    event = QKeyEvent(
        QEvent.Type.KeyPress, ord(text.upper()), Qt.KeyboardModifier.NoModifier, code, 0, 0, text
    )
    assert key_name(event) == name


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has its own key codes")
def test_undo_works_with_no_latin_layout_installed(reviewer):
    reviewer.press("Return")
    code = 44 + (0 if sys.platform == "win32" else 8)
    pressed = QKeyEvent(QEvent.Type.KeyPress, 0x946, Qt.KeyboardModifier.ControlModifier, code, 0, 0)
    QApplication.sendEvent(reviewer.focus, pressed)
    assert (reviewer.word, reviewer.saved[0]) == ("घर", set())


def test_a_held_key_decides_once_and_no_input_method_takes_the_keys(reviewer):
    reviewer.press("Return", "Down")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", True)
    QApplication.sendEvent(reviewer.focus, held)
    assert len(reviewer.saved[0]) == 1
    assert not reviewer.focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


def test_a_new_ranking_moves_neither_the_list_nor_the_open_word(reviewer, monkeypatch):
    def upside_down(run, accepted, rejected):
        taught.append(accepted)
        return replace(run, forward=run.forward.reordered(np.tile([1, 0, 2, 3, 4], (6, 1))))

    taught = []
    monkeypatch.setattr(feedback, "rerank", upside_down)
    reviewer.page.bar.order.setCurrentText("Surest first")
    reviewer.press("Return")
    before = reviewer.listed, reviewer.word, reviewer.candidates
    reviewer.page.controller.rerank()
    reviewer.settle()
    assert taught == [[("पानी", "water")]]
    assert (reviewer.listed, reviewer.word, reviewer.candidates) == before
    reviewer.press("Right")
    assert [word for word, _ in reviewer.candidates] == ["water", "river"]


def test_decisions_hold_in_the_other_direction_and_in_a_new_run(reviewer):
    reviewer.press("Return", "Control+D")
    reviewer.settle()
    reviewer.press("Left")
    assert (reviewer.word, reviewer.candidates[0]) == ("house", ("घर", "accepted"))
    workspace = reviewer.page.workspace
    run = workspace.run
    empty = replace(run, forward=replace(run.forward, candidates=np.full_like(run.forward.candidates, -1)))
    workspace.show_run(add_run(workspace.project, empty), empty)
    reviewer.settle()
    assert reviewer.candidates == [("घर", "accepted")]


def test_bulk_shows_a_preview_of_the_filtered_list(reviewer, qtbot):
    reviewer.page.bar.counts[1].setValue(50)
    reviewer.press("Control+B")
    dialog = reviewer.dialog
    qtbot.waitUntil(dialog.go.isEnabled)
    assert (dialog.model.rowCount(), dialog.model.cells(0)) == (1, ("पानी", "water", "99%"))
    assert reviewer.saved[0] == set()
    with qtbot.waitSignal(reviewer.workspace.lexicon_changed):
        dialog.go.click()
    assert reviewer.candidates[0] == ("water", "accepted")


def test_a_word_list_narrows_the_work_and_is_kept(reviewer, sit, small_path):
    reviewer.press("Control+L")
    reviewer.dialog.text.setPlainText("नया\nनदी")
    reviewer.dialog.go.click()
    reviewer.window.close()
    assert sit(small_path).listed == ["नदी", "नया"]


def test_the_concordance_sorts_by_either_side(reviewer, qtbot):
    reviewer.press("K")
    dialog = reviewer.dialog
    dialog.language.setCurrentText("English")
    for order, first in (("By the word after", "."), ("By the word before", "."), ("By document", ".")):
        dialog.order.setCurrentText(order)
        qtbot.waitUntil(lambda: dialog.activity.job is None)
        assert len(dialog.lines) == 2
        assert dialog.lines[0].after.startswith("is" if order == "By the word after" else first)


def test_a_line_of_the_concordance_becomes_an_example(reviewer, qtbot):
    reviewer.press("K")
    qtbot.waitUntil(lambda: len(reviewer.dialog.lines) == 2)
    reviewer.dialog.table.selectRow(1)
    reviewer.press("Alt+K")
    qtbot.waitUntil(lambda: "घर" in entries(reviewer.workspace.project))
    assert entry(reviewer, "घर").examples[0][:3] == ("घर में <b>पानी</b> है।", "", "<i>home</i>")


def test_a_merge_is_previewed_and_its_conflicts_are_settled_with_the_evidence(
    reviewer, small_path, tmp_path, qtbot, monkeypatch
):
    reviewer.press("Return", "Return")
    apply_edits(reviewer.workspace.store, [Edit("नदी", "note", "mine")], by=current_reviewer())
    with open_project(shutil.copy(small_path, tmp_path / "ravi.lexi")) as other:
        rejections = [
            *decide("घर", "house", status=Status.REJECTED),
            *decide("पानी", "water", status=Status.REJECTED),
        ]
        apply_edits(other, [*rejections, Edit("नदी", "note", "theirs"), *decide("कमरा", "room")], by=RAVI)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(other.path), ""))
    reviewer.command("Merge")
    qtbot.waitUntil(lambda: isinstance(reviewer.dialog, MergeDialog))
    assert [reviewer.dialog.model.cells(row) for row in (0, 3)] == [
        ["घर – house", "Decision", "Accepted", "Rejected", "Ravi", "A conflict to settle"],
        ["कमरा – room", "Decision", "Undecided", "Accepted", "Ravi", "As in the copy"],
    ]
    assert not entries(reviewer.workspace.project).get("कमरा")
    reviewer.press("Return")
    qtbot.waitUntil(lambda: isinstance(reviewer.dialog, ConflictDialog) and bool(reviewer.dialog.choices))
    dialog = reviewer.dialog
    qtbot.waitUntil(lambda: "<b>water</b> in the house" in dialog.evidence.toPlainText())
    assert reviewer.page.conflicts.isVisible() and entry(reviewer, "घर").kept and not dialog.both.isVisible()
    reviewer.press("1", "B")
    assert entry(reviewer, "नदी").note == "mine\ntheirs"
    next(action for action in dialog.people.actions() if action.text().startswith("Ravi: 1")).trigger()
    qtbot.waitUntil(lambda: not dialog.conflicts)
    assert reviewer.saved == ({("घर", "house"), ("कमरा", "room")}, {("पानी", "water")})
    assert not reviewer.page.conflicts.isVisible()


def test_a_full_disk_is_explained_and_nothing_unsaved_looks_saved(reviewer):
    project = reviewer.workspace.project
    reviewer.press("Return", "M")
    project.query("PRAGMA max_page_count = 1")
    long_note = "x " * 100_000 + "x"
    reviewer.dialog.details.note.setPlainText(long_note)
    reviewer.press("Return")
    assert "full" in reviewer.dialog.error.text() and reviewer.dialog.details.note.text() == long_note
    assert not reviewer.page.panel.opened.entry.note
    project.query("PRAGMA max_page_count = 1000000")
    reviewer.press("Return")
    assert (entry(reviewer, "पानी").note, reviewer.saved[0]) == (long_note, {("घर", "house")})
    assert not reviewer.problem


@pytest.mark.parametrize("cause", ["read-only file", "open twice"])
def test_a_project_that_cannot_be_written_takes_no_decision(reviewer, sit, small_path, cause):
    if cause == "open twice":
        reviewer = sit(small_path)
    else:
        # What SQLite answers for a read-only file, which the superuser could otherwise write to.
        reviewer.workspace.project.query("PRAGMA query_only = ON")
    reviewer.press("Return", "X", "N", "S", "T")
    reviewer.type("home")
    reviewer.press("Return")
    assert "Not saved" in reviewer.problem
    assert (reviewer.word, {status for _, status in reviewer.candidates}) == ("घर", {"suggested"})
    assert reviewer.page.panel.typed.text() == "home"


def test_every_control_has_a_name(reviewer):
    reviewer.press("Space")
    for key in ("D", "G", "K", "H", "M", "Question", "Control+B", "Control+L"):
        reviewer.press(key)
        for control in reviewer.page.findChildren(QWidget):
            inner = control.parent().accessibleName() or isinstance(control, QHeaderView)
            if control.focusPolicy() & Qt.FocusPolicy.TabFocus and control.isVisible() and not inner:
                assert control.accessibleName() or (
                    isinstance(control, QAbstractButton) and control.text()
                ), control
        reviewer.dialog.reject()


@pytest.mark.parametrize("page", ["review", "dictionary"])
def test_undo_works_from_an_empty_search_field(reviewer, qtbot, page):
    reviewer.press("Return")
    assert reviewer.saved[0]
    reviewer.window.view.show_page(page)
    reviewer.press("Control+F")
    reviewer.type("x")
    reviewer.press("Control+Z")
    assert reviewer.focus.text() == "" and reviewer.saved[0]
    qtbot.waitUntil(lambda: reviewer.page.controller.worklist is not None)
    reviewer.press("Control+Z")
    qtbot.waitUntil(lambda: not reviewer.saved[0])


def test_a_sitting_by_keyboard_alone(sit, project_path, tmp_path, qtbot, monkeypatch):
    reviewer = sit(project_path)
    reviewer.press("Slash")
    reviewer.type("pani")
    assert reviewer.word == "पानी"
    decided = []
    reviewer.press("Return")
    for count in range(21):
        decided.append((reviewer.word, reviewer.candidates[0][0]))
        reviewer.press("Return")
        if count == 0:
            reviewer.press("Escape", "Right")
    reviewer.press("Control+Z")
    assert reviewer.word == decided.pop()[0]
    reviewer.press("Control+Q")
    assert not reviewer.window.isVisible()

    reviewer = sit(project_path)
    reviewer.press("Control+Z", "Control+Shift+Z")
    assert reviewer.saved[0] == set(decided)
    assert len(set(decided)) == 20
    out = tmp_path / "out.tsv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    reviewer.press("Control+2", "Control+F", "Control+E")
    qtbot.waitUntil(lambda: bool(reviewer.dialog), timeout=30_000)
    reviewer.press("Alt+F")
    reviewer.type("Table")
    qtbot.waitUntil(reviewer.dialog.go.isEnabled, timeout=30_000)
    reviewer.press("Return")
    qtbot.waitUntil(out.exists)
    with out.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert {(row["source"], row["target"], row["status"]) for row in rows} == {
        (*p, "accepted") for p in decided
    }


def test_the_open_headword_is_in_large_type(reviewer):
    card = reviewer.page.panel.card
    assert card.word.font().pointSizeF() > 1.5 * card.facts.font().pointSizeF()
