"""A text that was deleted is not replaced by one that the entry never showed, and that one is not lost."""

import re

import pytest

from lexitool.lexicon.draft import Draft
from lexitool.services.lexicon import editing
from tests.exchange.samples import entry, form, gloss, guid, lift
from tests.exchange.trips import LANGUAGES, exported, imported, planned, shown

FILE = lift(
    entry(
        1,
        f"""<lexical-unit>{form("sw", "nyumba")}</lexical-unit>
<note>{form("en", "A note.")}{form("pt", "Uma nota.")}{form("fr", "Une note.")}</note>
<field type="Origin">{form("en", "Bantu")}{form("pt", "banto")}</field>
<field type="Plural">{form("sw", "majumba")}{form("sw-Arab", "ماجومبا")}</field>
<pronunciation>{form("sw-fonipa", "ɲumba")}{form("sw-x-tone", "nyúmba")}</pronunciation>
<sense id="{guid(11)}">{gloss("en", "house")}
<definition>{form("en", "a building")}{form("pt", "edifício")}</definition>
<reversal type="en">{form("en", "dwelling")}</reversal>
<example>{form("sw", "Nyumba ni kubwa.")}{form("sw-Arab", "نيومبا ني كوبوا")}
<translation>{form("en", "It is big.")}</translation>
<translation type="Literal translation">{form("en", "House is big.")}</translation></example>
</sense>""",
    ),
    entry(2, f"<lexical-unit>{form('sw', 'maji')}</lexical-unit><sense>{gloss('en', 'water')}</sense>"),
)
UNSHOWN = [
    "Uma nota.",
    "Une note.",
    "banto",
    "ماجومبا",
    "nyúmba",
    "edifício",
    "dwelling",
    "كوبوا",
    "House is",
]


def edit_example(draft, word, *texts):
    editing.edit_example(word.senses[0], draft, word, word.examples[0].id, (*texts, ""))


DELETIONS = {
    "definition": lambda draft, word: draft.edit_sense(word, word.senses[0], definition=""),
    "note": lambda draft, word: draft.edit(word, note=""),
    "field": lambda draft, word: draft.edit(word, fields=()),
    "form": lambda draft, word: editing.edit_form(draft, word, "majumba", ("", "")),
    "pronunciation": lambda draft, word: draft.edit(word, pronunciation=""),
    "gloss": lambda draft, word: editing.edit_translation(
        word.senses[0], draft, word, word.kept[0].id, ("", "", "", "")
    ),
    "example's translation": lambda draft, word: edit_example(draft, word, "Nyumba ni kubwa.", ""),
}


def after(lexicon, change):
    change(draft := Draft(lexicon, "edit"), lexicon.entry_for(LANGUAGES, "nyumba"))
    return draft.result()


def seen(lexicon):
    return shown(lexicon), lexicon.entry_for(LANGUAGES, "nyumba").fields


def through_fieldworks(text):
    return re.sub("<annotation [^>]*/>", "", text)


@pytest.mark.parametrize("name", DELETIONS)
def test_a_deleted_text_stays_deleted_and_the_others_stay_in_the_file(tmp_path, name):
    start = imported(tmp_path, FILE)
    lexicon = after(start, DELETIONS[name])
    assert seen(lexicon) != seen(start)
    sent = exported(lexicon)
    assert seen(imported(tmp_path, sent)) == seen(lexicon)
    for _ in range(2):
        plan = planned(lexicon, tmp_path, through_fieldworks(sent))
        assert not plan.draft.clashes and seen(plan.draft.result()) == seen(lexicon)
        sent = exported(lexicon := plan.draft.result())
        assert [text for text in UNSHOWN if text not in sent] == []
    assert not planned(lexicon, tmp_path, through_fieldworks(sent))


def test_a_definition_deleted_in_fieldworks_is_deleted_here(tmp_path):
    newer = FILE.replace(form("en", "a building"), "")
    lexicon = planned(imported(tmp_path, FILE), tmp_path, newer).draft.result()
    assert lexicon.entry_for(LANGUAGES, "nyumba").senses[0].definition == ""
    assert "edifício" in exported(lexicon)


def test_a_second_pronunciation_that_is_left_in_fieldworks_is_shown(tmp_path):
    first = f"<pronunciation>{form('sw-fonipa', 'numba')}</pronunciation>"
    start = imported(tmp_path, FILE.replace("<pronunciation>", f"{first}<pronunciation>"))
    lexicon = planned(start, tmp_path, FILE).draft.result()
    assert lexicon.entry_for(LANGUAGES, "nyumba").pronunciation == "ɲumba"


def test_a_definition_written_in_the_unshown_language_is_shown(tmp_path):
    lexicon = imported(tmp_path, exported(after(imported(tmp_path, FILE), DELETIONS["definition"])))
    written = {"definition": "casa grande", "definition_language": "pt"}
    lexicon = after(lexicon, lambda draft, word: draft.edit_sense(word, word.senses[0], **written))
    assert seen(imported(tmp_path, exported(lexicon))) == seen(lexicon)


def test_a_second_toolbox_pronunciation_does_not_replace_a_deleted_one(tmp_path):
    start = imported(tmp_path, "\\lx nyumba\n\\ph ɲumba\n\\ph numba\n\\ge house\n")
    lexicon = after(start, DELETIONS["pronunciation"])
    sent = exported(lexicon, "toolbox")
    assert "\\ph numba" in sent and seen(imported(tmp_path, sent)) == seen(lexicon)
