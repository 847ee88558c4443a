"""Importing a newer export of a lexicon that has been imported before."""

import re
import shutil

import pytest

from lexitool.cli.main import main
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Example, Status, blank_translation
from lexitool.lexicon.joining import delete
from lexitool.project.file import Project, creating
from lexitool.services.lexicon import editing
from lexitool.services.lexicon.conflicts import list_conflicts, settle
from lexitool.services.lexicon.history import erase_history
from lexitool.services.lexicon.store import LexiconStore
from tests.exchange.samples import CRAB, FIELDWORKS, READ, TOOLBOX, entry, form, gloss, guid
from tests.exchange.trips import LANGUAGES, elements, exported, imported, planned, shown
from tests.lexicon.edits import ASHA

DELETED_CRAB = FIELDWORKS.replace(CRAB, entry(3, "", ' dateDeleted="2021-01-01T00:00:00Z"'))
ONE_SENSE_LESS = FIELDWORKS.replace(READ, READ[: READ.index(f'<sense id="{guid(22)}')] + "</entry>")


class Desk(LexiconStore):
    def take(self, text, **options):
        plan = planned(self.lexicon, self.project.path.parent, text, **options)
        self.save(plan.draft, ASHA)
        return plan

    def edit(self, word, edit, place=0):
        draft = Draft(self.lexicon, "edit")
        edit(draft, self.lexicon.spelled(LANGUAGES, word)[place])
        self.save(draft, ASHA)

    def settle(self, for_file):
        (conflict,) = list_conflicts(self)
        (chosen,) = (o for o in conflict.opinions if ("The imported file" in o.authors.values()) == for_file)
        self.save(settle(self.lexicon, conflict, chosen), ASHA)
        assert not LexiconStore(self.project).lexicon.conflicts


@pytest.fixture
def desk(tmp_path):
    with creating(tmp_path / "a.lexi"):
        pass
    with Project(tmp_path / "a.lexi") as project:
        desk = Desk(project)
        desk.take(FIELDWORKS)
        yield desk


def test_the_same_file_again_changes_nothing_however_it_is_laid_out(desk):
    assert not desk.take(FIELDWORKS) and not desk.take(FIELDWORKS.replace("</sense>", "</sense>\n\t"))


def test_changes_on_both_sides_are_listed_and_all_kept(desk):
    desk.edit("nyumba", lambda draft, house: draft.edit(house, pronunciation="mine"))
    desk.edit(
        "nyumba",
        lambda draft, house: editing.edit_translation(house.senses[2], draft, house, "", ("kin", "", "", "")),
    )
    newer = (
        FIELDWORKS.replace("kusoma", "kusomaa")
        .replace("house; home", "house; abode")
        .replace("siri", "caranguejo")
    )
    newer = newer.replace(
        "</lift>",
        entry(9, f"<lexical-unit>{form('sw', 'moto')}</lexical-unit><sense>{gloss('en', 'fire')}</sense>")
        + "</lift>",
    )
    plan = desk.take(newer)
    assert sorted(change.cells for change in plan.differences) == [
        ["kaa", "Other fields", "", "Changed, and not shown here", "As in the file"],
        ["kusoma", "Headword", "kusoma", "kusomaa", "As in the file"],
        ["moto", "Entry", "", "fire", "Added"],
        ["nyumba – abode", "Translation", "No", "Yes", "As in the file"],
        ["nyumba – home", "Translation", "Yes", "No", "As in the file"],
    ]
    written, theirs = elements(exported(LexiconStore(desk.project).lexicon)), elements(newer)
    assert [name for name in theirs if written[name] != theirs[name]] == [guid(1)]
    assert all(text in written[guid(1)] for text in (">mine<", ">kin<", ">house; abode<"))


def example(draft, entry):
    draft.keep_example(entry, Example("Mine.", under=entry.senses[-1].id))


CLASHES = {
    "a text": (
        "nyumba",
        lambda draft, e: draft.edit(e, pronunciation="mine"),
        FIELDWORKS.replace("ɲumba", "theirs"),
    ),
    "a headword": (
        "kusoma",
        lambda draft, e: draft.rename(e, "mine"),
        FIELDWORKS.replace("kusoma", "theirs"),
    ),
    "an example": (
        "nyumba",
        lambda draft, e: draft.keep_example(e, e.examples[0]._replace(text="Mine.")),
        FIELDWORKS.replace("ni kubwa", "ni ndogo"),
    ),
    "a text deleted here": (
        "nyumba",
        lambda draft, e: draft.edit(e, pronunciation=""),
        FIELDWORKS.replace("ɲumba", "theirs"),
    ),
    "a text deleted there": (
        "nyumba",
        lambda draft, e: draft.edit(e, note="mine"),
        FIELDWORKS.replace(f"<note>{form('en', 'From the 1990 list.')}</note>", ""),
    ),
    "a rejected gloss": (
        "kusoma",
        lambda draft, e: draft.judge(e, blank_translation("study"), Status.REJECTED),
        FIELDWORKS.replace(">read<", ">read; study<"),
    ),
    "an entry deleted here": ("kusoma", delete, FIELDWORKS.replace(">ler<", ">estudar<")),
    "an entry deleted there": ("kaa", example, DELETED_CRAB),
    "a sense deleted here": (
        "kusoma",
        lambda draft, e: editing.remove_sense(draft, e, e.senses[1]),
        FIELDWORKS.replace("leitura", "estudo"),
    ),
    "a sense deleted there": ("kusoma", example, ONE_SENSE_LESS),
}


@pytest.mark.parametrize("for_file", [False, True])
@pytest.mark.parametrize("name", CLASHES)
def test_a_clash_is_one_conflict_and_either_side_can_be_chosen(desk, tmp_path, name, for_file):
    word, edit, newer = CLASHES[name]
    theirs = shown(planned(desk.lexicon, tmp_path, newer).draft.result())
    desk.edit(word, edit, -1)
    mine = shown(desk.lexicon)
    plan = desk.take(newer)
    assert [change.cells[-1] for change in plan.differences].count("A conflict to settle") == 1
    # Until it is settled, nothing is deleted.
    assert mine != theirs and shown(desk.lexicon) == (theirs if "deleted here" in name else mine)
    desk.walk(ASHA, redoing=False)
    assert shown(desk.lexicon) == mine and not desk.lexicon.conflicts
    desk.walk(ASHA, redoing=True)
    desk.settle(for_file)
    assert shown(desk.lexicon) == (theirs if for_file else mine)


def cut(text, start, end):
    return text[: text.index(start)] + text[text.index(end, text.index(start)) :]


def annotate(draft, house):
    draft.edit_sense(house, house.senses[0], usage="mine")


def annotate_last(draft, house):
    draft.edit_sense(house, house.senses[-1], usage="mine")


def reword(draft, house):
    old = house.examples[0]
    editing.edit_example(house.senses[0], draft, house, old.id, ("mine", old.translation, old.source))


@pytest.mark.parametrize(
    ("kind", "first", "newer", "edit", "unshown"),
    [
        (
            "lift",
            FIELDWORKS,
            cut(FIELDWORKS, f'<sense id="{guid(13)}"', "</entry>"),
            annotate_last,
            [guid(13), "Takes class 1."],
        ),
        (
            "lift",
            FIELDWORKS,
            re.sub("(?s)<example.*?</example>", "", FIELDWORKS),
            reword,
            ["A casa é grande."],
        ),
        (
            "toolbox",
            TOOLBOX,
            cut(TOOLBOX, "\\sn 1", "\\sn 2"),
            annotate,
            ["\\gn casa", "\\xn A casa é grande.", "\\zq on the first sense"],
        ),
        ("toolbox", TOOLBOX, cut(TOOLBOX, "\\rf", "\\sd"), reword, ["\\xn A casa é grande."]),
    ],
    ids=["a LIFT sense", "a LIFT example", "a Toolbox sense", "a Toolbox example"],
)
@pytest.mark.parametrize("for_file", [False, True])
def test_what_the_file_deleted_and_the_user_keeps_goes_back_whole(
    tmp_path, kind, first, newer, edit, unshown, for_file
):
    with creating(tmp_path / "a.lexi") as project:
        desk = Desk(project)
        desk.take(first)
        desk.edit("nyumba", edit)
        desk.take(newer)
        desk.settle(for_file)
        written = exported(desk.lexicon, kind)
        assert [written.count(text) for text in unshown] == [not for_file] * len(unshown)
        assert shown(imported(tmp_path, written)) == shown(desk.lexicon)
        assert not desk.take(written).draft.clashes and exported(desk.lexicon, kind) == written


def test_an_entry_deleted_there_goes_and_one_that_is_only_absent_goes_when_asked(desk):
    assert "deleted: 1." in desk.take(DELETED_CRAB).summary
    assert elements(exported(desk.lexicon)) == elements(DELETED_CRAB)
    filtered = DELETED_CRAB.replace(READ, "")
    assert desk.take(filtered).missing == 1 and guid(2) in elements(exported(desk.lexicon))
    desk.take(filtered, delete_missing=True)
    assert elements(exported(desk.lexicon)) == elements(filtered)


def test_what_was_sent_comes_back_in_another_encoding_and_is_not_doubled(desk):
    desk.edit("kusoma", lambda draft, entry: draft.keep_example(entry, Example("Cafe\u0301.")))
    desk.edit("kusoma", lambda draft, entry: draft.edit(entry, note="Cafe\u0301."))
    before = shown(desk.lexicon)
    assert not desk.take(exported(desk.lexicon).replace("e\u0301", "é")).draft.clashes
    assert shown(desk.lexicon) == before


def test_an_older_export_takes_nothing_back(desk):
    desk.take(FIELDWORKS.replace(READ, READ.replace("2020-02", "2021-02").replace(">read<", ">study<")))
    plan = desk.take(FIELDWORKS)
    assert not plan and "later version of them has been imported: 1." in " ".join(plan.notes)


def test_undo_takes_back_the_whole_import(desk):
    desk.walk(ASHA, redoing=False)
    assert not elements(exported(desk.lexicon))


def test_a_copy_without_history_has_no_text_of_a_deleted_entry(desk):
    desk.edit("kusoma", delete)
    erase_history(desk.project)
    assert elements(exported(LexiconStore(desk.project).lexicon)) == elements(FIELDWORKS.replace(READ, ""))


def test_the_command_lists_what_would_change_and_copies_merge(tmp_path, capsys):
    project, copy, file = (str(tmp_path / name) for name in ("a.lexi", "b.lexi", "in.lift"))
    (tmp_path / "in.lift").write_text(FIELDWORKS, "utf-8")
    assert (
        main(["import", project, file]) == 2
        and "in sw, sw-Arab and meanings in en, pt." in capsys.readouterr().err
    )
    assert main(["import", project, file, "--source", "sw", "--target", "en"]) == 0
    shutil.copy(project, copy)
    newer, before = FIELDWORKS.replace("ɲumba", "ɲuːmba"), (tmp_path / "a.lexi").read_bytes()
    (tmp_path / "in.lift").write_text(newer, "utf-8")
    capsys.readouterr()
    assert main(["import", project, file, "--dry-run"]) == 0 and (tmp_path / "a.lexi").read_bytes() == before
    assert capsys.readouterr().out.splitlines()[1:] == [
        "nyumba\tPronunciation\tɲumba\tɲuːmba\tAs in the file"
    ]
    assert main(["import", copy, file]) == 0 and main(["merge", project, copy]) == 0
    assert main(["export", project, str(tmp_path / "out.lift")]) == 0
    assert elements((tmp_path / "out.lift").read_text("utf-8")) == elements(newer)
