import multiprocessing
import re
import zipfile

import docx
import pypdfium2
import pytest
from docx.oxml.ns import qn

from lexitool.cli.main import main
from lexitool.errors import Cancelled
from lexitool.formats.publish import pdf, typesetter
from lexitool.lexicon.entries import Example
from lexitool.progress import Progress
from lexitool.project.writing_systems import set_writing_choices
from lexitool.services.projects.opening import open_project
from lexitool.text.writing_system import WritingChoices
from tests.lexicon.edits import Edit
from tests.publishing.made import SWAHILI_ENGLISH, dictionary, pairs, pdf_pages, publish, text_of

# Private letters that no font has.
NO_FONT = "\U0010fff0\U0010fff1"


def left_edge(page, text):
    letters = page.get_textpage()
    return letters.get_charbox(letters.search(text).get_next()[0])[0]


def test_each_page_has_its_number_and_its_first_and_last_headword(tmp_path):
    edits = pairs(*((f"{letter}w{number:02}", "some words") for letter in "abc" for number in range(70)))
    path = publish(dictionary(tmp_path, SWAHILI_ENGLISH, edits), ".pdf", "--paper", "A5")
    pages, printed = pdf_pages(path)[2:], []
    for number, page in enumerate(pages, 1):
        words = re.findall(r"([abc]w\d\d) some", page)
        assert page.split()[:3] == [words[0], str(number), words[-1]]
        printed += words
    assert len(pages) > 2 and printed == [edit.word for edit in edits]
    document = pypdfium2.PdfDocument(path)
    assert [round(side / 72 * 25.4) for side in document[2].get_size()] == [148, 210]
    assert left_edge(document[2], "aw01") < document[2].get_width() / 2 < left_edge(document[2], "aw60")
    assert [mark.get_title() for mark in document.get_toc()][1:] == ["A", "B", "C"]
    assert b"/FontFile" in path.read_bytes()


def test_arabic_runs_from_the_right_and_english_within_it_from_the_left(tmp_path):
    edits = [*pairs(("باب", "door", "gate")), Edit("باب", "part_of_speech", "noun")]
    path = dictionary(tmp_path, ("ar", "en"), [*edits, Edit("باب", "example", Example("باب.", "Shut it!"))])
    page = pypdfium2.PdfDocument(publish(path, ".pdf"))[2]
    places = [left_edge(page, text) for text in ("Shut", "!", "door", "gate", "noun")]
    assert places == sorted(places) and places[0] > page.get_width() / 2
    document = docx.Document(publish(path, ".docx"))
    assert document.styles["Entry"].element.pPr.find(qn("w:bidi")) is not None
    assert document.sections[-1]._sectPr.find(qn("w:bidi")) is not None
    runs = {run.text: bool(run.font.rtl) for run in document.paragraphs[-1].runs}
    assert runs["باب"] and not runs["door"]


def test_a_conjunct_is_one_glyph(tmp_path):
    """Unshaped, the three letters of क्ष would be wider than क and ष together."""
    path = publish(dictionary(tmp_path, ("hi", "en"), pairs(("क्ष", "joined"), ("कष", "apart"))), ".pdf")
    page = pypdfium2.PdfDocument(path)[2]
    assert left_edge(page, "joined") < left_edge(page, "apart") - 2


def test_a_word_longer_than_a_column_stays_in_it(tmp_path):
    path = publish(dictionary(tmp_path, SWAHILI_ENGLISH, pairs(("a", "w" * 300))), ".pdf")
    page = pypdfium2.PdfDocument(path)[2]
    letters = page.get_textpage()
    edges = [
        letters.get_charbox(n)[2] for n in range(letters.count_chars()) if letters.get_text_range(n, 1) == "w"
    ]
    assert len(edges) >= 300 and max(edges) < page.get_width() * 0.53


def test_a_missing_font_is_named(swahili, capsys):
    with open_project(swahili) as project:
        set_writing_choices(project, "sw", WritingChoices(font="No Such Serif"))
    assert "mtoto" in text_of(publish(swahili, ".pdf", "--title", f"Kamusi {NO_FONT}"))
    message = capsys.readouterr().err
    assert "The font No Such Serif" in message and "print as boxes" in message
    assert docx.Document(publish(swahili, ".docx")).styles["Headword"].font.name == "No Such Serif"


def test_a_book_of_boxes_is_refused(tmp_path, capsys):
    path = dictionary(tmp_path, SWAHILI_ENGLISH, pairs((NO_FONT, "word")))
    assert main(["export", str(path), str(tmp_path / "out.pdf")]) == 2
    assert "install the font" in capsys.readouterr().err and not (tmp_path / "out.pdf").exists()


def test_a_book_past_the_limit_is_refused(swahili, monkeypatch, capsys):
    monkeypatch.setattr(pdf, "MOST_BYTES", 1000)
    assert main(["export", str(swahili), str(swahili.with_suffix(".pdf"))]) == 2
    assert "too long to typeset" in capsys.readouterr().err


def test_cancel_ends_the_typesetter():
    progress = Progress()
    progress.cancel.set()
    with pytest.raises(Cancelled):
        typesetter.survey_fonts(["a"] * 100_000, progress)
    assert not multiprocessing.active_children()


def test_a_typesetter_waits_for_the_next_job_and_is_replaced_if_it_was_ended():
    for _ in range(2):
        assert typesetter.survey_fonts(["a", NO_FONT[0]], Progress())[1] == [NO_FONT[0]]
        (waiting,) = multiprocessing.active_children()
        assert typesetter.survey_fonts(["a"], Progress())[1] == []
        assert multiprocessing.active_children() == [waiting]
        waiting.kill()
        waiting.join()


def test_the_word_file_is_formatted_only_by_named_styles(swahili):
    path = publish(swahili, ".docx", "--index", "--authors", "Neema")
    document = docx.Document(path)
    child = next(paragraph for paragraph in document.paragraphs if paragraph.text.startswith("mtoto"))
    styles = {run.text: run.style.name for run in child.runs}
    assert (child.style.name, styles["mtoto"], styles["child"]) == ("Entry", "Headword", "Translation")
    assert {"Title", "Letter Heading", "Index Entry"} < {each.style.name for each in document.paragraphs}
    assert not document.element.xpath("//w:rPr/w:b | //w:rPr/w:i | //w:sz | //w:rFonts | //w:color")
    columns = [section._sectPr.find(qn("w:cols")).get(qn("w:num")) for section in document.sections[1:]]
    assert columns == ["1", "2", "1", "2"] and document.core_properties.author == "Neema"
    (link,) = document.element.xpath("//w:hyperlink/@w:anchor")
    (mark,) = document.element.xpath(f"//w:bookmarkStart[@w:name='{link}']")
    assert mark.getparent().text == "paa2 gazelle"
    with zipfile.ZipFile(path) as package:
        head = package.read("word/header1.xml").decode()
    assert "STYLEREF &quot;Headword&quot; \\l" in head and "PAGE" in head
