"""The job of docs/fieldworks.md, in the window: open a lexicon, add texts, fill its gaps and send it back."""

import pytest
from lxml import etree
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from lexitool.cli.main import main
from lexitool.files import resource
from lexitool.gui.jobs import Job
from lexitool.gui.shell.main_window import MainWindow
from lexitool.lexicon.assembly import no_suggestions
from lexitool.lexicon.lexicon import Lexicon
from lexitool.progress import Progress
from lexitool.project.documents import add_documents
from lexitool.project.file import creating
from lexitool.project.writing_systems import writing_system
from lexitool.records.corpus import Corpus, Document
from lexitool.services.dictionary.gaps import Texts
from tests.dictionary.small import csv_rows
from tests.exchange.samples import FIELDWORKS, guid
from tests.exchange.trips import elements

TEXTS = {
    "River.txt": "Mtoto anataka kusoma.\nMtoto yuko hapa.\nMajumba haya ni mapya.",
    "Market.txt": "Mtoto ana samaki.\nSamaki ni wengi.",
}


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := MainWindow())
    window.show()
    yield window
    window.go_home()


def test_open_a_lexicon_fill_its_gaps_and_send_it_back(window, qtbot, tmp_path, monkeypatch):
    def do(action, chosen=None):
        """Gives the dialog that is then in front."""
        for name in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (chosen, ""))
        action()
        qtbot.waitUntil(lambda: not window.findChildren(Job), timeout=120_000)
        return QApplication.activeModalWidget()

    for name, text in {"sw.lift": FIELDWORKS, **TEXTS}.items():
        (tmp_path / name).write_text(text, "utf-8")
    start = do(window.welcome.lexicon_button.click, str(tmp_path / "sw.lift"))
    assert (start.source.text(), start.target.text(), start.meanings.itemText(1)) == (
        "Swahili",
        "English",
        "Portuguese",
    )
    preview = do(start.go.click, str(tmp_path / "sw.lexi"))
    assert preview.summary.text() == "New entries: 6." and "Portuguese" in preview.notes.text()
    do(preview.go.click)

    page = window.view.page
    gaps = do(page.gaps_button.click)
    assert "no texts in Swahili" in gaps.activity.error.text()
    do(do(gaps.add.click, [str(tmp_path / name) for name in TEXTS]).start_button.click)
    words = [gap.word.lower() for gap in gaps.listed]
    assert (words[0], gaps.listed[0].uses) == ("mtoto", 3) and not {"kusoma", "majumba"} & set(words)
    field = do(gaps.write.click).cards[0].translations.blank
    qtbot.keyClicks(field, "child")
    do(lambda: qtbot.keyClick(field, Qt.Key.Key_Return)).reject()
    do(lambda: gaps.tabs.setCurrentIndex(1))
    assert [gap.word.lower() for gap in gaps.listed] == ["mtoto", "kusoma"]
    do(lambda: gaps.table.selectRow(1))
    do(gaps.keep.click)
    assert len(gaps.listed) == 1
    gaps.reject()

    do(do(page.send_back).go.click, str(tmp_path / "back.lift"))
    before, after = elements(FIELDWORKS), elements((tmp_path / "back.lift").read_text("utf-8"))
    edited, new = (etree.fromstring(text) for name, text in after.items() if text != before.get(name))
    assert edited.get("guid") == guid(2) and len(after) == len(before) + 1
    assert edited.xpath("sense[1]/example[@source='River']//text/text()") == ["Mtoto anataka kusoma."]
    assert [text.lower() for text in new.xpath(".//text/text()")] == ["mtoto", "child"]

    # Meanwhile a colleague has changed a gloss in FieldWorks.
    newer = (tmp_path / "back.lift").read_text("utf-8")
    (tmp_path / "newer.lift").write_text(newer.replace(">read<", ">study<"), "utf-8")
    preview = do(lambda: window.open_path(tmp_path / "newer.lift"))
    assert ["kusoma – study", "Translation", "No", "Yes", "As in the file"] in map(
        preview.model.cells, range(preview.model.rowCount())
    )
    preview.reject()

    window.go_home()
    assert main(["gaps", str(tmp_path / "sw.lexi"), "--output", str(tmp_path / "gaps.tsv")]) == 0
    rows = {(row["lacks"], row["word"].lower()): row["uses"] for row in csv_rows(tmp_path / "gaps.tsv")}
    assert (rows["entry", "samaki"], rows["example", "mtoto"], rows["example", "kaa"]) == ("2", "3", "0")


def test_a_form_that_the_run_files_under_an_entry_is_no_gap(tmp_path):
    project, table = str(tmp_path / "a.lexi"), tmp_path / "gaps.tsv"
    (tmp_path / "list.csv").write_text("en,hi\nriver,नदी\n", "utf-8")
    assert main(["import", project, str(tmp_path / "list.csv"), "--source", "en", "--target", "hi"]) == 0
    languages = ["--source", "en", "--target", "hi", "--headwords", "entries"]
    assert main(["induce", str(resource("sample")), *languages, "--project", project]) == 0
    assert main(["gaps", project, "--output", str(table)]) == 0
    rows = {row["word"]: row for row in csv_rows(table)}
    assert rows["river"]["lacks"] == "example" and "rivers" in rows["river"]["forms"].lower().split()
    assert rows["water"]["lacks"] == "entry" and "पानी" in rows["water"]["suggestions"]


@pytest.mark.parametrize(
    ("english", "translation"),
    [
        ("The child sleeps.\nThe fish is big.", "The fish is big."),
        ("The child sleeps.\n\n\nThe fish is big.", "The fish is big."),
        ("A story\nThe child sleeps.\nThe fish is big.", ""),
    ],
)
def test_a_sentence_has_its_translation_only_where_the_lines_match(tmp_path, english, translation):
    texts = {"sw": "Mtoto analala.\n\nSamaki ni mkubwa.", "en": english}
    with creating(tmp_path / "a.lexi") as project:
        add_documents(
            project, Corpus({tag: [Document("a", "", text)] for tag, text in texts.items()}), Progress()
        )
        found = Texts(project, no_suggestions(("sw", "en")), writing_system(project, "sw"), Progress())
        (gap,) = (gap for gap in found.gaps(Lexicon()).missing if gap.word.lower() == "samaki")
        assert [example[:2] for example in found.sentences(gap)] == [("Samaki ni mkubwa.", translation)]
