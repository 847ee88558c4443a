from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import State, Status
from lexitool.progress import Progress
from lexitool.project.runs import load_run
from lexitool.services.lexicon.editing import rename
from lexitool.services.lexicon.entries import judged_pairs
from lexitool.services.review.bulk import RULES, carry_out, plan
from lexitool.services.review.candidates import candidates, reverse_place, visible
from lexitool.services.review.concordance import concordance
from lexitool.services.review.evidence import EvidenceFinder, example_sentences
from lexitool.services.review.grouping import regrouped
from lexitool.services.review.headword_search import HeadwordSearch
from lexitool.services.review.listing import Filter, select, tally
from lexitool.services.review.word_list import pasted_words, read_word_list
from lexitool.services.review.worklist import Worklist
from lexitool.text.search import SearchIndex
from lexitool.text.writing_system import WritingSystem
from tests.lexicon.edits import ASHA, Edit, apply_edits, decide


@pytest.fixture
def edit(store, worklist):
    return lambda *edits: worklist.absorb(apply_edits(store, edits).entries)


def filed(head, *forms, reverse=False):
    return [Edit(form, "dictionary_form", head, reverse=reverse) for form in (head, *forms)]


def listed(worklist, order="frequency", closeness=None, **wanted):
    return [worklist.written(word) for word in select(worklist, Filter(**wanted), order, closeness)]


def rows(worklist, word=0, unfolded=()):
    return [row.text for row in visible(candidates(worklist, worklist.run, word), unfolded)]


def test_filters_and_orders(worklist, edit):
    edit(Edit("नदी", "skipped", True), Edit("पानी", "status", Status.ACCEPTED, "water"))
    assert listed(worklist, state=State.TO_DO) == ["घर", "कमरा", "ज़मीन"]
    assert listed(worklist, state=State.SKIPPED) == ["नदी"]
    assert listed(worklist, counts=(20, 40)) == ["नदी", "कमरा"]
    assert listed(worklist, confidence=(0.6, 0.96)) == ["घर", "नदी"]
    assert listed(worklist, "surest") == ["पानी", "घर", "नदी", "कमरा", "ज़मीन"]
    assert listed(worklist, "least sure")[0] == "कमरा"
    assert listed(worklist, words=("घरों", "नया")) == ["घरों", "नया"]
    assert "नया" not in listed(worklist)


def test_progress_counts_a_finished_words_forms_as_covered(worklist, edit):
    edit(Edit("घर", "status", Status.ACCEPTED, "house"), Edit("नदी", "skipped", True))
    counted = tally(worklist, Filter())
    assert (counted.done, counted.headwords, counted.covered) == (1, 5, (60 + 30) / 420)


def test_forms_fold_under_the_dictionary_form_but_no_decision_is_hidden_or_moved(worklist, edit, small):
    assert rows(worklist) == ["house", "room", "water"]
    assert rows(worklist, unfolded=["house"]) == ["house", "houses", "room", "water"]
    assert "घरों" not in listed(worklist)
    edit(Edit("घर", "status", Status.ACCEPTED, "houses"), Edit("घरों", "flagged", True))
    edit(Edit("घर", "status", Status.ACCEPTED, "river"))
    assert rows(worklist) == ["river", "house", "houses", "room", "water"]
    assert "घरों" in listed(worklist)
    edit(*filed("कमरा", "घर"), *filed("घरों"), *filed("room", "houses", reverse=True))
    assert listed(worklist) == ["घर", "पानी", "नदी", "घरों", "कमरा", "ज़मीन"]
    assert worklist.group(0) == [4, 0]
    assert rows(worklist)[1:4] == ["room", "houses", "house"]
    assert sorted(judged_pairs(small, "hi", "en")[0]) == [("घर", "houses"), ("घर", "river")]


def test_an_unlikely_dictionary_form_leads_only_if_the_reviewer_chose_it(worklist, edit):
    worklist.run.forward.weights[0, 2] = 0.1
    assert rows(worklist)[0] == "houses"
    edit(*filed("house", "houses", reverse=True))
    assert rows(worklist)[0] == "house"


def test_a_bulk_rule_accepts_only_a_form_that_itself_passes(worklist):
    assert [p.translation.text for p in plan(worklist, [0], RULES["accept"], 0.95, Progress())] == ["houses"]


def test_words_filed_under_each_other_stand_alone():
    assert regrouped(np.arange(4), 4, {0: 1, 1: 0, 2: 3}).tolist() == [0, 1, 3, 3]


def test_the_reverse_direction_is_consulted(worklist):
    rows = candidates(worklist, worklist.run, 2)
    assert [reverse_place(worklist, worklist.run, 2, row) for row in rows] == [1, 2]


def test_search_finds_either_language_and_what_was_typed(worklist, edit, small, store):
    search = HeadwordSearch(
        worklist, SearchIndex(worklist.run.source.forms), SearchIndex(worklist.run.target.forms)
    )

    def find(query):
        return listed(worklist, closeness=search.closeness(query))

    assert find("water") == ["पानी", "नदी"]
    assert find("घरों") == ["घरों"]
    edit(Edit("नया घर", "status", Status.ADDED, "dwelling"))
    assert find("dwell") == find("naya") == ["नया घर"]
    worklist.absorb(store.walk(ASHA, redoing=False).entries)
    assert find("dwell") == find("naya") == []


def test_a_bulk_rule_spares_hand_decisions_and_undoes_in_one_step(worklist, edit, small, store):
    edit(Edit("पानी", "status", Status.REJECTED, "water"))
    planned = plan(worklist, [0, 1, 2, 4, 5], RULES["accept"], 0.6, Progress())
    store.save(carry_out(worklist, RULES["accept"], 0.6, planned, Progress()), ASHA)
    assert sorted(judged_pairs(small, "hi", "en")[0]) == [("घर", "house"), ("नदी", "river")]
    store.walk(ASHA, redoing=False)
    assert judged_pairs(small, "hi", "en") == ([], [("पानी", "water")])


def test_no_confidence_passes_no_threshold(worklist):
    forward = replace(worklist.run.forward, confidence=np.full((6, 5), np.nan))
    worklist.run = replace(worklist.run, forward=forward)
    assert [plan(worklist, range(6), RULES[name], 0.5, Progress()) for name in ("accept", "reject")] == [
        [],
        [],
    ]
    assert listed(worklist, "surest") == listed(worklist)


def test_evidence_pairs_the_sentences_that_match(worklist, small):
    finder = EvidenceFinder(small, worklist.run)
    rows = finder.find(("घर",), ("house",)).rows
    assert [(left.text, right.text) for left, right, _ in rows] == [
        ("यह घर बड़ा है।", "This house is big."),
        ("घर में <b>पानी</b> है।", "There is <b>water</b> in the house."),
    ]
    right = rows[0].target
    assert [right.text[a:b] for a, b in right.marks] == ["house"]
    apart = finder.find(("कमरा",), ("river",))
    assert (apart.together, [side.document_id for side in apart.rows[0][:2]]) == (0, ["home", "river"])
    assert finder.find(("नया",), ("+",)).rows == ()
    assert {passage.document_id for passage in example_sentences(small, "en", "WATER")} == {
        "home",
        "river",
    }


def test_the_concordance_finds_phrases_and_words_that_are_no_headwords(small):
    (line,) = concordance(small, "hi", "ज़मीन दुर्लभ", Progress()).lines
    assert (line.words_before, line.match, line.after) == ("हर है बहता", "ज़मीन दुर्लभ", "है।")


@pytest.mark.parametrize(
    ("language", "ordered"),
    [
        ("de", ["Äpfel", "Birne", "Zebra"]),
        ("sv", ["Birne", "Zebra", "Äpfel"]),
        ("zzz", ["Äpfel", "birne", "Zebra"]),
    ],
)
def test_each_language_has_its_own_alphabet(language, ordered):
    assert sorted(ordered, key=WritingSystem(language).sort_key) == ordered


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["पानी\r\n\r\nनया घर\r\nnull\r\n", "count\tword\n3\tपानी\n2\tनया घर\n1\tnull\n"]
)
def test_a_word_list_is_read_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert read_word_list(tmp_path / "list.txt", "hi") == ("पानी", "नया घर", "null")


def test_a_word_list_is_read_as_people_paste_it():
    assert pasted_words(" पानी\twater\n\nघर, नया  घर; पानी\n") == ("पानी", "घर", "नया घर")


def test_a_homograph_is_listed_beside_its_word_with_the_same_suggestions(worklist, edit, store):
    edit(*decide("पानी", "water"))
    draft = Draft(store.lexicon, "add-homograph")
    second = draft.add_homograph(worklist.entry(1))
    worklist.absorb(store.save(draft, ASHA).entries)
    assert listed(worklist)[:4] == ["घर", "पानी", "पानी", "नदी"]
    found = [
        candidates(worklist, worklist.run, worklist.row_of(entry.id))
        for entry in store.lexicon.spelled(("hi", "en"), "पानी")
    ]
    assert {tuple((c.text, c.translation.kept) for c in row) for row in found} == {
        (("water", True), ("river", False)),
        (("water", False), ("river", False)),
    }
    assert worklist.entry(worklist.row_of(second.id)).id == second.id


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["accept", "rename", "join", "form", "undo"]),
            *[st.sampled_from(["घर", "घरों", "नदी", "नया"])] * 2,
        ),
        max_size=8,
    )
)
@settings(suppress_health_check=list(HealthCheck))
def test_a_worklist_kept_up_to_date_lists_what_a_new_one_does(store, steps):
    run, lexicon = load_run(store.project, 1), store.lexicon
    worklist = Worklist(lexicon, run)
    for step, word, other in steps:
        entry, into = (lexicon.entry_for(("hi", "en"), text) for text in (word, other))
        if step == "undo":
            outcome = store.walk(ASHA, redoing=False)
        elif step in ("accept", "form"):
            outcome = apply_edits(
                store, decide(word, "room") if step == "accept" else [Edit(word, "form", (other, ""))]
            )
        else:
            outcome = store.save(
                rename(
                    lexicon, entry, other, into if step == "join" and into.id not in ("", entry.id) else None
                ),
                ASHA,
            )
        worklist.absorb(outcome.entries if outcome else [])
        kept, new = (
            sorted(
                (w.entry(row), int(w.ranked[row]), int(w.counts[row]))
                for row in select(w, Filter(), "frequency")
            )
            for w in (worklist, Worklist(lexicon, run))
        )
        assert kept == new
    while store.walk(ASHA, redoing=False):
        pass


def test_a_search_that_is_built_while_a_row_is_being_added_finds_that_row(worklist, monkeypatch):
    indexes, built = [SearchIndex(side.forms) for side in (worklist.run.source, worklist.run.target)], []
    grow = worklist._grow

    def interrupted():
        built.append(HeadwordSearch(worklist, *indexes))
        return grow()

    monkeypatch.setattr(worklist, "_grow", interrupted)
    worklist.include(["चश्मा"])
    assert built[0].closeness("चश्").argmin() == worklist.find("चश्मा") == worklist.size - 1
