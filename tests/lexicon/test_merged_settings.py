"""A colleague's writing systems, function words and corrections of document pairs, in a merge."""

import shutil

import pytest
from PySide6.QtWidgets import QWidget

from lexitool.cli.main import main
from lexitool.gui.lexicon.merging import MergeDialog
from lexitool.gui.shell.workspace import Workspace
from lexitool.progress import Progress
from lexitool.project import documents
from lexitool.project.file import Project, creating
from lexitool.project.partners import add_corrections, list_corrections
from lexitool.project.writing_systems import writing_choices
from lexitool.records.corpus import Corpus, Document
from lexitool.records.partners import Correction, Named
from lexitool.services.corpus.writing import choose_writing
from lexitool.services.lexicon.merge import plan_merge
from lexitool.services.lexicon.store import LexiconStore
from lexitool.text.writing_system import WritingChoices
from tests.lexicon.edits import ASHA

THEIRS = WritingChoices(letters="'", not_letters="-", alphabet=("a", "ng'", "b"), direction="rtl")


def add(project, **names):
    texts = {
        language: [Document(name, "", f"{language} text {name.lower() * 3}") for name in own]
        for language, own in names.items()
    }
    documents.add_documents(project, Corpus(texts), Progress())


def pair(swahili, english, are_partners=True):
    return Correction(Named("en", english), Named("sw", swahili), are_partners)


def pull(mine, theirs):
    store = LexiconStore(mine)
    if plan := plan_merge(store, theirs.path, ASHA, Progress()):
        store.merge(plan.arrival, ASHA, Progress())
    return plan


@pytest.fixture
def copies(tmp_path):
    with creating(tmp_path / "mine.lexi") as project:
        add(project, sw="abc", en="abc")
    shutil.copy(tmp_path / "mine.lexi", tmp_path / "theirs.lexi")
    with Project(tmp_path / "mine.lexi") as mine, Project(tmp_path / "theirs.lexi") as theirs:
        choose_writing(theirs, "sw", THEIRS)
        documents.set_function_words(theirs, "sw", ["na", "ya"])
        add_corrections(theirs, [pair("a", "b"), pair("c", "c", False)])
        yield mine, theirs


def state(project):
    texts = documents.load_corpus(project, ["sw", "en"], Progress()).documents
    return (
        writing_choices(project, "sw"),
        documents.edited_function_words(project, "sw"),
        set(list_corrections(project)),
        {(one.id, one.text) for own in texts.values() for one in own},
    )


def test_what_is_not_set_here_arrives_and_one_undo_takes_it_back(copies):
    mine, theirs = copies
    before = state(mine)
    assert "taken from the copy: 7." in pull(mine, theirs).summary()
    assert state(mine) == state(theirs) != before
    assert not pull(mine, theirs).settings
    assert LexiconStore(mine).walk(ASHA, redoing=False).settings_changed and state(mine) == before
    assert LexiconStore(mine).walk(ASHA, redoing=True) and state(mine) == state(theirs)


def test_what_is_set_here_stays_and_is_listed(copies):
    mine, theirs = copies
    choose_writing(mine, "sw", WritingChoices(letters="-", alphabet=("b", "a")))
    add_corrections(mine, [pair("a", "c")])
    # They have one document that is not here, and one that is here under another name.
    add(theirs, sw="de", en="de")
    add(mine, sw="D", en="d")
    add_corrections(theirs, [pair("d", "d"), pair("e", "e")])
    assert [setting.cells for setting in pull(mine, theirs).settings][:4] == [
        ["e – e", "Pair of documents", "Not set", "Partners", "Not taken: you lack a document"],
        ["Swahili", "Alphabet", "b a", "a ng' b", "Yours stays"],
        ["Swahili", "Hyphen", "A letter", "Not a letter", "Yours stays"],
        ["b – a", "Pair of documents", "Another partner", "Partners", "Yours stays"],
    ]
    assert writing_choices(mine, "sw") == WritingChoices(letters="'-", alphabet=("b", "a"), direction="rtl")
    assert set(list_corrections(mine)) == {pair("a", "c"), pair("c", "c", False), pair("D", "d")}


def test_two_lists_of_function_words_are_shown_by_how_they_differ(copies):
    mine, theirs = copies
    documents.set_function_words(mine, "sw", ["na", "ya"])
    documents.set_function_words(theirs, "sw", ["na", "ya", "kwa"])
    assert pull(mine, theirs).settings[0].cells[2:4] == ["Has nothing more", "Only this list has: kwa"]


def test_undo_leaves_what_has_been_changed_since_the_merge(copies):
    mine, theirs = copies
    pull(mine, theirs)
    choose_writing(mine, "sw", later := WritingChoices(alphabet=("z", "a")))
    LexiconStore(mine).walk(ASHA, redoing=False)
    assert writing_choices(mine, "sw") == later


def test_the_command_and_the_window_say_what_is_not_taken(copies, qtbot, capsys):
    mine, theirs = copies
    choose_writing(mine, "sw", WritingChoices(alphabet=("b", "a")))
    workspace = Workspace(mine)
    plan = plan_merge(workspace.store, theirs.path, ASHA, Progress())
    qtbot.addWidget(window := QWidget())
    dialog = MergeDialog(window, workspace, plan)
    assert dialog.model.cells(0) == ["Swahili", "Alphabet", "b a", "a ng' b", "", "Yours stays"]
    with qtbot.waitSignal(workspace.documents_changed):
        dialog.go.click()
    assert workspace.writing("sw").direction == "rtl"
    shutil.copy(mine.path, again := mine.path.with_name("again.lexi"))
    assert main(["merge", str(again), str(theirs.path)]) == 0
    assert "Swahili (Alphabet). Here: b a. In the copy: a ng' b. Yours stays." in capsys.readouterr().err
