import bz2
import gzip
import json
import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from lexitool.cli.main import main
from lexitool.errors import InputError
from lexitool.formats.corpus import running_text
from lexitool.gui.foreign_words.page import ForeignWordsPage
from lexitool.gui.shell.workspace import Workspace
from lexitool.progress import Progress
from lexitool.project.titles import add_articles
from lexitool.services.foreign_words import text_index
from lexitool.services.foreign_words.look_up import look_up


def _documents():
    """Hindi filler in which घर is glossed in English and French, and "house" also in a misleading phrase."""
    chance = random.Random(0)
    filler = [first + vowel + last for first in "कगतनपमल" for vowel in "ािुे" for last in "कतनमल"]
    cited = ["घर (house)"] * 5 + ["घर «maison»"] * 4 + ["House of Commons संसद"] * 7 + ["<b>पानी</b>"] * 30
    return [
        " ".join([*chance.choices(filler, k=25), words, *chance.choices(filler, k=25)]) for words in cited
    ]


TEXT = "\n".join(_documents())
LINES = "".join(json.dumps({"id": str(n), "text": text}) + "\n\n" for n, text in enumerate(_documents()))


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, data, *words):
        (tmp_path / name).write_bytes(data)
        code = main(["foreign-words", str(tmp_path / name), *words])
        out, error = capsys.readouterr()
        return code, [line.split("\t") for line in out.splitlines()], error

    return run


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("hi.txt", TEXT.encode()),
        ("hi.txt", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("hi.TXT.bz2", bz2.compress(TEXT.encode("utf-8-sig"))),
        ("hi.jsonl", LINES.encode("utf-8-sig")),
        ("hi.jsonl.gz", gzip.compress(LINES.encode())),
    ],
    ids=["text", "utf-16", "bz2", "jsonl", "gz"],
)
def test_a_second_language_settles_the_translation(command, name, data):
    assert command(name, data, "house")[1][0][0] != "घर"
    code, rows, error = command(name, data, "HOUSE", "maison", "casa", "--top", "3")
    assert (code, len(rows)) == (0, 3)
    assert (rows[0][0], rows[0][2:]) == ("घर", ["5", "4"])
    assert "casa does not occur" in error


def test_a_list_limits_the_choice(command, tmp_path):
    (tmp_path / "list.txt").write_text("घर\nपानी\n", "utf-8")
    rows = command("hi.txt", TEXT.encode(), "house", "--among", str(tmp_path / "list.txt"))[1]
    assert [row[0] for row in rows] == ["घर"]


def test_a_folder_reads_as_json_lines_do(command, tmp_path, capsys):
    rows = command("hi.jsonl", LINES.encode(), "maison")[1]
    for number, text in enumerate(_documents()):
        (tmp_path / f"{number:02}.txt").write_text(text, "utf-8")
    assert main(["foreign-words", str(tmp_path), "maison"]) == 0
    assert [line.split("\t") for line in capsys.readouterr().out.splitlines()] == rows


def test_no_word_is_split_between_pieces(command, monkeypatch):
    whole = command("hi.txt", TEXT.encode(), "house")[1]
    monkeypatch.setattr(running_text, "PIECE_CHARACTERS", 37)
    assert command("hi.txt", TEXT.encode(), "house")[1] == whole


@pytest.mark.parametrize(
    ("name", "data", "word", "message"),
    [
        ("a.txt", b"a house", "maison", "does not contain maison"),
        ("a.txt", b"a house", "12", "Give a word"),
        ("a.txt", b"", "house", "no words"),
        ("a.txt", "house\nKäse".encode("cp1252"), "house", "line 2: the text is not valid Unicode"),
        ("a.jsonl", b'{"text": "house"}\n{"text": "ho', "house", "line 2"),
        ("a.jsonl", b'{"title": "house"}', "house", 'line 1: there is no "text"'),
        ("a.txt.gz", gzip.compress(b"a house")[:-9], "house", "is truncated"),
        ("a.txt.bz2", b"BZh house", "house", "is damaged"),
    ],
    ids=range(8),
)
def test_bad_input_names_the_cause(command, name, data, word, message):
    code, rows, error = command(name, data, word)
    assert (code, rows) == (2, [])
    assert message in error


@given(
    st.binary(max_size=40),
    st.sampled_from([b"", b'{"text": "a ', b"\x1f\x8b\x08", b"BZh9", b"\xfd7zXZ\0"]),
    st.sampled_from(["txt", "jsonl"]),
)
def test_any_bytes_give_words_or_a_message(tmp_path_factory, data, start, kind):
    path = tmp_path_factory.getbasetemp() / f"fuzz.{kind}"
    path.write_bytes(start + data)
    try:
        assert text_index.index_file(path, Progress()).counts.sum() > 0
    except InputError as error:
        assert path.name in str(error)


def test_memory_does_not_grow_with_the_text(tmp_path, monkeypatch):
    monkeypatch.setattr(running_text, "PIECE_CHARACTERS", 8000)
    monkeypatch.setattr(text_index, "BLOCK_WORDS", 2000)
    monkeypatch.setattr(text_index, "BATCH_CHARACTERS", 8000)
    peaks = []
    for copies in (6, 60):
        (tmp_path / "long.txt").write_text(f"{TEXT}\n" * copies, "utf-8")
        tracemalloc.start()
        index = text_index.index_file(tmp_path / "long.txt", Progress())
        assert look_up(index, ["house", "maison"], 1, Progress()).found["maison"] == 4 * copies
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


@pytest.fixture
def page(qtbot, project):
    page = ForeignWordsPage(Workspace(project))
    qtbot.addWidget(page)
    page.show()
    return page


def ask(qtbot, page, typed):
    page.words.setText(typed)
    qtbot.keyClick(page.words, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: page.activity.job is None, timeout=20_000)


def test_the_page_shows_translations_and_passages_and_reads_a_file_once(qtbot, page, tmp_path):
    (tmp_path / "hi.txt").write_text(TEXT, "utf-8")
    page.use_file(tmp_path / "hi.txt")
    ask(qtbot, page, "house, maison")
    assert page.model.cells(0)[:2] == ("घर", "5 + 4")
    qtbot.waitUntil(lambda: "घर house" in page.passages.toPlainText())
    (tmp_path / "hi.txt").unlink()
    ask(qtbot, page, "maison")
    assert page.model.cells(0)[:2] == ("घर", "4")


def test_the_page_searches_the_project_and_says_when_a_word_is_absent(qtbot, page, sample_run):
    assert page.text.currentText() == "Marathi documents"
    ask(qtbot, page, sample_run.target.forms[60])
    assert page.table.isVisible()
    assert page.model.rowCount() > 0
    ask(qtbot, page, "zzyzx")
    assert "“zzyzx” does not occur" in page.summary.text()
    assert page.empty.isVisible()


def test_passages_from_wikipedia_are_credited(qtbot, page, project, tmp_path):
    add_articles(project, "mr", iter(()))
    ask(qtbot, page, "पाणी")
    assert "CC BY-SA" in page.credit.text()
    (tmp_path / "hi.txt").write_text(TEXT, "utf-8")
    page.use_file(tmp_path / "hi.txt")
    ask(qtbot, page, "house")
    assert not page.credit.text()


@pytest.mark.parametrize(
    ("line", "word", "expected"),
    [("房子(house)。", "house", "房子"), ("ng'ombe (mata-mata).", "mata-mata,", "ng'ombe")],
)
def test_words_are_cut_as_the_text_shows(command, line, word, expected):
    filler = "我们每天喝水。" * 30 + " kupu-kupu ng'ambo" * 30
    code, rows, _ = command("a.txt", f"{line * 9}\n{filler}".encode(), word)
    assert (code, rows[0][0]) == (0, expected)
