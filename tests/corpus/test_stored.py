import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitool.errors import Cancelled, InputError
from lexitool.progress import Progress
from lexitool.project import documents
from lexitool.project.documents import add_documents, documents_with, list_skipped, load_corpus
from lexitool.project.file import Project, creating
from lexitool.records.addition import digest, plan_addition
from lexitool.records.corpus import Corpus, Document, Listed, Skipped
from lexitool.services.corpus import contents as service
from lexitool.services.corpus.display_text import prepare_reading, selected_word
from lexitool.services.corpus.document_list import DocumentTable, TopicState
from lexitool.services.induction.new_run import project_path, suggest_helpers, suggest_pair, suggest_path
from lexitool.services.projects.opening import save_run


def made(**languages):
    return Corpus(
        {
            code: [Document(name, "", text) for name, text in texts.items()]
            for code, texts in languages.items()
        }
    )


def held(project):
    corpus = load_corpus(project, documents.languages(project), Progress())
    return {code: {one.id: one.text for one in found} for code, found in corpus.documents.items()}


FIRST = {"en": {"1": "cold water", "2": "a big house"}, "hi": {"1": "ठंडा पानी", "2": "बड़ा घर"}}


@pytest.fixture
def small(tmp_path):
    with creating(tmp_path / "small.lexi") as project:
        add_documents(project, made(**FIRST), Progress())
    with Project(tmp_path / "small.lexi") as project:
        yield project


def test_a_new_language_joins_by_id_and_the_same_texts_are_not_added_twice(small):
    addition = add_documents(small, made(**FIRST, mr={"1": "थंड पाणी"}), Progress())
    assert (addition.present, addition.joining, addition.notes()) == (4, 1, [])
    assert held(small) == FIRST | {"mr": {"1": "थंड पाणी"}}


def test_another_text_under_a_stored_id_moves_with_its_partners(small):
    other = made(en={"1": "a long river"}, mr={"1": "लांब नदी"})
    assert "such as “1”" in add_documents(small, other, Progress()).notes()[0]
    assert add_documents(small, other, Progress()).documents == []
    assert held(small) == FIRST | {"en": FIRST["en"] | {"1 (2)": "a long river"}, "mr": {"1 (2)": "लांब नदी"}}


def test_another_corpus_with_the_same_numbering_gives_no_document_a_false_partner(small):
    other = made(en={"1": "a long river"}, mr={"1": "लांब नदी", "2": "उंच डोंगर"})
    add_documents(small, other, Progress())
    assert list(held(small)["mr"]) == ["1 (2)", "2 (2)"]
    assert add_documents(small, other, Progress()).documents == []


def test_a_new_version_takes_the_id_and_the_earlier_text_can_be_put_back(small):
    add_documents(small, made(en={"1": "icy water"}), Progress(), displace=True)
    assert held(small) == FIRST | {"en": FIRST["en"] | {"1": "icy water"}}
    assert (documents_with(small, "en", ["icy"]), documents_with(small, "en", ["cold"])) == (["1"], [])
    service.set_included(small, ["1 (2)"], ["en"], True)
    assert documents_with(small, "en", ["cold"]) == ["1 (2)"]


def test_saving_a_run_into_a_project_keeps_both_texts_of_an_id(small, sample_run):
    save_run(small.path, made(en={"1": "a river"}, hi={"1": "नदी"}), sample_run, Progress())
    assert [(texts["1"], texts["1 (2)"]) for texts in held(small).values()] == [
        ("cold water", "a river"),
        ("ठंडा पानी", "नदी"),
    ]


_texts = st.dictionaries(st.sampled_from(["1", "2", "1 (2)", "1 (3)"]), st.sampled_from("abc"))


@given(
    st.lists(
        st.tuples(st.dictionaries(st.sampled_from(["en", "hi", "mr"]), _texts), st.booleans()), max_size=4
    )
)
def test_no_run_of_additions_loses_a_text_or_parts_it_from_its_partners(steps):
    stored = {}
    for arriving, displace in steps:
        listed = [
            Listed(*key, "", 1, True, digest(Document("", "", text)), key[1]) for key, text in stored.items()
        ]
        addition = plan_addition(listed, made(**arriving), Progress(), displace=displace)
        for language, name, aside in addition.set_aside:
            assert (language, aside) not in stored
            stored[language, aside] = stored.pop((language, name))
        for language, document in addition.documents:
            assert (language, document.id) not in stored
            stored[language, document.id] = document.text
        for name in {name for texts in arriving.values() for name in texts}:
            topic = {language: texts[name] for language, texts in arriving.items() if name in texts}
            assert any(
                all(stored.get((code, place)) == text for code, text in topic.items()) for _, place in stored
            )


def test_a_long_addition_lets_others_read_and_leaves_nothing_when_cancelled(small, monkeypatch):
    monkeypatch.setattr(documents, "CHARACTERS_AT_ONCE", 30)
    seen = []

    def report(fraction, message):
        if fraction > 0.5:
            seen.append(pool.submit(held, small).result(timeout=10))
            assert small.query("SELECT count(*) FROM document_texts")[0][0] > 4
            progress.cancel.set()

    progress = Progress(report)
    with ThreadPoolExecutor() as pool, pytest.raises(Cancelled):
        add_documents(small, made(en={f"n{n}": "a long river" for n in range(40)}), progress)
    assert seen == [FIRST]
    assert small.query("SELECT count(*) FROM document_texts") == [(4,)]
    add_documents(small, made(en={"3": "a hill"}), Progress())
    assert documents_with(small, "en", ["river"]) == []


def test_a_killed_addition_leaves_the_documents_as_they_were(small):
    script = """if True:
        import os, sys, pathlib
        from lexitool.project.documents import *
        corpus = Corpus({"en": [Document(f"n{n}", "", "river") for n in range(5000)]})
        dying = Progress(lambda fraction, _: fraction > 0.9 and os._exit(9))
        add_documents(Project(pathlib.Path(sys.argv[1])), corpus, dying)
    """
    assert subprocess.call([sys.executable, "-c", script, small.path]) == 9
    assert held(small) == FIRST
    add_documents(small, made(en={"3": "a hill"}), Progress())
    assert small.query("SELECT count(*) FROM document_texts") == [(5,)]
    assert documents_with(small, "en", ["river"]) == []


def test_what_was_skipped_is_kept_until_the_document_arrives(small):
    skipped = [Skipped("en", "3", "It is empty.")]
    add_documents(small, Corpus({}, skipped), Progress())
    assert list_skipped(small) == skipped
    add_documents(small, made(en={"3": "a hill"}), Progress())
    assert list_skipped(small) == []


def test_numbered_documents_are_listed_by_their_numbers(small):
    add_documents(small, made(en={"part 10": "ten", "part 9": "nine"}), Progress())
    assert DocumentTable(small, Progress()).topics(("hi", "en"), "", None, {}, Progress())[-2:] == [
        "part 9",
        "part 10",
    ]


def test_the_catalogue_counts_filters_and_searches_without_the_texts(small, monkeypatch):
    monkeypatch.setattr(documents, "ROWS_A_QUERY", 2)
    add_documents(small, made(en={"3": "word " * 30 + "river"}), Progress())
    service.set_included(small, ["2"], ["hi"], False)
    assert held(small)["hi"] == {"1": "ठंडा पानी"}
    small.query("ALTER TABLE document_texts RENAME TO out_of_reach")
    catalogue = DocumentTable(small, Progress())
    overview = catalogue.overview
    assert (overview.documents, overview.words) == ({"en": 3, "hi": 1}, {"en": 36, "hi": 2})
    assert (overview.left_out, overview.shared("hi", "en")) == ({"en": 0, "hi": 1}, 1)

    def topics(query="", only=None):
        return catalogue.topics(("hi", "en"), query, only, {}, Progress())

    assert [topics(only=standing) for standing in TopicState] == [["1"], ["3"], [], ["2"], []]
    assert [topics(query) for query in ("RIVER", "ब\u095c", '"AND (*')] == [["3"], ["2"], []]


def test_function_words_are_the_commonest_until_edited(project):
    found = service.function_words(project, "en", Progress())
    assert len(found) == 100
    assert {"the", "and", "of"} <= set(found[:10])
    assert load_corpus(project, ["en"], Progress()).function_words == {}
    service.set_function_words(project, "en", "The, of;\nTHE")
    service.set_function_words(project, "hi", "")
    assert load_corpus(project, ["en", "hi", "mr"], Progress()).function_words == {
        "en": {"the", "of"},
        "hi": set(),
    }
    service.set_function_words(project, "en", None)
    assert service.function_words(project, "en", Progress()) == found


def test_english_is_the_helper_unless_the_others_share_little():
    overview = service.survey(
        {"en": "abcdefgh", "kn": "abcd", "mr": "abcef", "ta": "z", "Remarks": "abcdefgh"}, []
    )
    assert suggest_pair(overview) == ("kn", "mr")
    assert suggest_helpers(overview, "kn", "mr") == ["en"]
    assert suggest_pair(service.survey({"en": "abcdefgh", "kn": "abcdefg", "mr": "a"}, [])) == ("kn", "en")


def test_the_place_to_save_is_free_and_no_language_name_can_redirect_it(tmp_path):
    suggest_path("hi", "mr", tmp_path).touch()
    assert suggest_path("hi", "mr", tmp_path) == tmp_path / "Hindi-Marathi-2.lexi"
    assert suggest_path("../..", "a/b", tmp_path).parent == tmp_path
    assert project_path(str(tmp_path / "words v1.2")) == tmp_path / "words v1.2.lexi"
    for typed, cause in [
        (tmp_path / "Hindi-Marathi", "exists"),
        (tmp_path / "no" / "a", "Cannot write"),
        ("", "Choose"),
    ]:
        with pytest.raises(InputError, match=cause):
            project_path(str(typed))


def test_reading_marks_words_in_widget_units_and_finds_the_direction(small):
    add_documents(small, made(en={"3": "😀 Water\r\nwater"}, ur={"3": "یہ پانی ہے pH"}), Progress())
    reading = prepare_reading(small, "en", "3", ["water"])
    assert (reading.marks, reading.writing.right_to_left) == ([(3, 8), (9, 14)], False)
    assert prepare_reading(small, "ur", "3", []).writing.right_to_left
    assert selected_word("यह हि", "न्", "दी भाषा।", reading.writing) == "हिन्दी"
    assert selected_word("a", " ", "b", reading.writing) == ""


def test_an_endless_paragraph_is_cut_between_sentences(small):
    add_documents(small, made(en={"3": "The river is long. " * 1000 + "End"}), Progress())
    lines = prepare_reading(small, "en", "3", []).text.split("\n")
    assert "".join(lines) == "The river is long. " * 1000 + "End"
    assert all(line.startswith("The") and len(line) <= 4000 for line in lines)
