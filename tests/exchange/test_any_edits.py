"""Whatever is edited, the file says it; and whatever a file holds, it gives a result or a message."""

import random
from contextlib import suppress

import pytest

from lexitool.errors import InputError
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Status, blank_entry, blank_translation, meanings
from lexitool.lexicon.joining import delete, join
from lexitool.lexicon.lexicon import Lexicon
from lexitool.services.lexicon import editing
from tests.exchange.samples import FIELDWORKS, TOOLBOX, WESAY, guid
from tests.exchange.trips import LANGUAGES, elements, exported, imported, planned, shown

# A relation between senses goes when either does, so here it is between their entries.
BETWEEN_ENTRIES = FIELDWORKS.replace(f'ref="{guid(41)}"', 'ref="nowhere"').replace(
    "<!-- checked -->", f'<relation type="Synonyms" ref="w_{guid(4)}"/>'
)
FILES = {"fieldworks": ("lift", BETWEEN_ENTRIES), "wesay": ("lift", WESAY), "toolbox": ("toolbox", TOOLBOX)}


def edited(lexicon, chance, languages=LANGUAGES):
    """After one thing that the entry editor can do."""
    entries = sorted(
        (e for e in lexicon.entries(languages) if e.in_dictionary), key=lambda e: (e.headword, e.word)
    )
    word = "".join(chance.choices("abk<&é", k=5))
    draft = Draft(lexicon, "edit")
    if len(entries) < 2:
        draft.judge(blank_entry(languages, word), blank_translation(word), Status.ADDED)
        return draft.result()
    entry, other = chance.sample(entries, 2)
    sense, translations, examples = chance.choice(meanings(entry))
    text, maybe = chance.choice([word, word, ""]), lambda keys: chance.choice(["", *keys])
    made = maybe(made.id for made in translations)
    places = next((editing.sense_places(entry, t) for t in translations if t.id == made), "")
    example = chance.choice([None, *examples])
    edits = [
        lambda: draft.rename(entry, word),
        lambda: draft.edit(entry, **{chance.choice(["note", "pronunciation", "part_of_speech"]): text}),
        lambda: draft.edit_sense(
            entry, sense, **{chance.choice(["definition", "domain", "usage", "part_of_speech"]): text}
        ),
        lambda: editing.edit_translation(sense, draft, entry, made, (text, "", "", places)),
        lambda: editing.edit_translation(
            sense, draft, entry, made, (chance.choice(["home", "sit"]), "", "", places)
        ),
        lambda: editing.edit_example(
            sense,
            draft,
            entry,
            example.id if example else "",
            (example.text if example and text else text, maybe([text]), maybe([text])),
        ),
        lambda: editing.edit_form(
            draft, entry, maybe(form.text for form in entry.forms), (text, maybe(["plural", "past"]))
        ),
        lambda: editing.edit_reference(
            draft, entry, maybe(link.entry for link in entry.references), (text, maybe(["synonym", "part"]))
        ),
        lambda: editing.edit_phrase(draft, entry, maybe(entry.phrases), (text, "phrase")),
        lambda: editing.add_sense(draft, entry),
        lambda: sense.id and editing.remove_sense(draft, entry, sense),
        lambda: draft.judge(blank_entry(languages, word), blank_translation("new"), Status.ACCEPTED),
        lambda: delete(draft, entry),
        lambda: join(draft, entry, other),
    ]
    chance.choice(edits)()
    return draft.result()


def check_trip(folder, kind, text, seed, count, languages=LANGUAGES):
    chance = random.Random(seed)
    lexicon = start = imported(folder, text, languages)
    for _ in range(count):
        lexicon = edited(lexicon, chance, languages)
    written = exported(lexicon, kind, languages)
    assert shown(imported(folder, written, languages), languages) == shown(lexicon, languages)
    # It comes back from the other program, and changes nothing.
    again = planned(lexicon, folder, written, languages)
    assert not again.draft.clashes and shown(again.draft.result(), languages) == shown(lexicon, languages)
    # Someone who had not edited the lexicon takes it as a newer export.
    update = planned(start, folder, written, languages, delete_missing=True)
    assert not update.draft.clashes and shown(update.draft.result(), languages) == shown(lexicon, languages)
    if kind == "lift":
        assert elements(exported(imported(folder, written, languages), kind, languages)) == elements(written)


@pytest.mark.parametrize("name", FILES)
def test_any_edits_go_out_and_come_back(tmp_path, name):
    for seed in range(30):
        check_trip(tmp_path, *FILES[name], seed, 6)


@pytest.mark.parametrize("seed", [167, 182, 398, 446, 467, 658])
def test_toolbox_keeps_empty_senses_moved_subentries_and_links_to_homographs(tmp_path, seed):
    check_trip(tmp_path, *FILES["toolbox"], seed, 8)


@pytest.mark.parametrize("seed", [5046, 5151])
def test_a_wesay_definition_that_is_cut_short_stays_a_definition(tmp_path, seed):
    check_trip(tmp_path, *FILES["wesay"], seed, 10)


def test_an_empty_last_sense_in_toolbox_does_not_join_the_others(tmp_path):
    check_trip(tmp_path, *FILES["toolbox"], 6179, 10)


def test_a_new_sense_with_another_part_of_speech_is_no_conflict(tmp_path):
    check_trip(tmp_path, *FILES["fieldworks"], 5722, 10)


@pytest.mark.parametrize("word", ["kaa", "nyumba"])
def test_a_toolbox_link_finds_an_entry_that_was_renamed_like_another(tmp_path, word):
    lexicon = imported(tmp_path, TOOLBOX + "\\lx zzz\r\n\\ge sleep\r\n\\cf kusoma\r\n")
    draft = Draft(lexicon, "edit")
    draft.rename(lexicon.entry_for(LANGUAGES, "kusoma"), word)
    back = imported(tmp_path, exported(draft.result(), "toolbox"))
    (link,) = back.entry_for(LANGUAGES, "zzz").references
    assert [made.text for made in back.entry(link.entry).kept] == ["read"]


@pytest.mark.parametrize("name", FILES)
def test_any_damage_gives_a_lexicon_that_can_be_written_or_a_message(tmp_path, name):
    (kind, text), chance, read = FILES[name], random.Random(1), 0
    start, gap = imported(tmp_path, text), "\n" if kind == "toolbox" else '"'
    junk = [
        "",
        "-1",
        "²",
        "sense",
        "status",
        "sw",
        "\\se",
        "\\sn",
        "\\lx x",
        "\\ps",
        "\\xe a",
        "\\lf =",
        "\\pdv a",
    ]
    for _ in range(60):
        parts = text.split(gap)
        for _ in range(3):
            parts[chance.randrange(len(parts) // 2) * 2 + 1] = chance.choice([*junk, *parts[1::2]])
        with suppress(InputError):
            lexicon = planned(chance.choice([start, Lexicon()]), tmp_path, gap.join(parts)).draft.result()
            read += bool(exported(edited(lexicon, chance), kind))
    assert read > 30
