import csv
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitool.cli.main import main
from lexitool.progress import Progress
from lexitool.project.documents import add_documents, list_documents, load_corpus
from lexitool.project.file import Project, creating
from lexitool.records.corpus import Corpus, Document
from lexitool.records.partners import Correction, Match, Named, topic_ids
from lexitool.records.settings import Settings
from lexitool.services.corpus.partners import correct_partners, pair_by_name
from lexitool.services.induction import pairing_matches
from lexitool.services.induction.new_run import run_again
from lexitool.services.induction.pairing import find_partners
from lexitool.services.induction.pairing_hints import hints_of
from tests.lexicon.edits import apply_edits, decide
from tests.pairing.piles import partners, unpaired, write_pile

BY_CONTENT = Settings("hi", "mr", pair_by_content=True)


def induce(folder, *more):
    return main(["induce", str(folder), "--source", "hi", "--target", "mr", *map(str, more)])


def stored_pairs(project):
    return set(partners(load_corpus(project, ["hi", "mr"], Progress()), "hi", "mr"))


def listed(project, language, text):
    (topic,) = (
        one.id for one in load_corpus(project, [language], Progress()).documents[language] if one.text == text
    )
    return next(one for one in list_documents(project, language, Progress()) if one.id == topic)


@pytest.fixture
def folder(tmp_path, sample_corpus):
    corpus, _ = unpaired(sample_corpus, hi=slice(60), mr=slice(60))
    for language, documents in corpus.documents.items():
        write_pile(tmp_path / "texts" / language, documents)
    return tmp_path / "texts"


def test_the_command_names_the_option_and_then_finds_translations(folder, tmp_path, capsys):
    output = tmp_path / "words.tsv"
    assert induce(folder, "--output", output) == 2
    assert "--pair-by-content" in capsys.readouterr().err
    assert not output.exists()
    assert induce(folder, "--output", output, "--pair-by-content") == 0
    assert "Pairs found by content: 60." in capsys.readouterr().err
    with output.open(encoding="utf-8") as lines:
        assert (
            next(row["target"] for row in csv.DictReader(lines, delimiter="\t") if row["source"] == "पानी")
            == "पाणी"
        )


def test_corrections_outlast_later_runs_even_from_renamed_files(folder, tmp_path, monkeypatch):
    path = tmp_path / "words.lexi"
    assert induce(folder, "--project", path, "--pair-by-content") == 0
    with Project(path) as project:
        found = stored_pairs(project)
        parted, (hindi, _), (_, marathi) = sorted(found)[:3]
        correct_partners(
            project, [[listed(project, "hi", parted[0]), listed(project, "mr", parted[1])]], False
        )
        correct_partners(project, [[listed(project, "hi", hindi), listed(project, "mr", marathi)]], True)
        assert stored_pairs(project) == {*sorted(found)[3:], (hindi, marathi)}
        apply_edits(project, decide("पानी", "पाणी"), ("hi", "mr"))
        hinted, real = [], pairing_matches.glossary.from_word_pairs
        monkeypatch.setattr(
            pairing_matches.glossary,
            "from_word_pairs",
            lambda *given: hinted.extend(given[2]) or real(*given),
        )
        corpus = load_corpus(project, ["hi", "mr"], Progress(), own_names=True)
        find_partners(corpus, BY_CONTENT, Progress(), hints=hints_of(project, BY_CONTENT))
        assert set(hinted) == {("पानी", "पाणी")}
        run_again(project, BY_CONTENT, None, Progress())
        assert (hindi, marathi) in stored_pairs(project) and parted not in stored_pairs(project)

    for file in (folder / "mr").iterdir():
        shutil.move(file, file.with_stem(f"new {file.stem}"))
    assert induce(folder, "--project", path, "--pair-by-content") == 0
    with Project(path) as project:
        assert (hindi, marathi) in stored_pairs(project) and parted not in stored_pairs(project)
        assert [len(list_documents(project, code, Progress())) for code in ("hi", "mr")] == [60, 60]
        pair_by_name(project)
        assert stored_pairs(project) == {(hindi, marathi)}


def test_a_stored_book_gives_way_to_its_passages_once(tmp_path, sample_corpus):
    topics = sample_corpus.shared_ids("hi", "mr")[:40]
    texts = {code: {one.id: one.text for one in sample_corpus.documents[code]} for code in ("hi", "mr")}
    books = {code: [Document("book", "", "\n".join(map(texts[code].get, topics)))] for code in texts}
    with creating(tmp_path / "book.lexi") as project:
        add_documents(project, Corpus(books), Progress())
        sizes = []
        for _ in range(2):
            run_again(project, BY_CONTENT, None, Progress())
            documents = list_documents(project, "hi", Progress())
            assert [one.name for one in documents if not one.included] == ["book"]
            sizes.append(len(documents))
        assert sizes[0] == sizes[1] > len(stored_pairs(project)) > 30


def test_a_correction_of_partners_by_name_keeps_the_third_language_and_later_additions(project):
    def text(language, topic):
        return next(one.text for one in before.documents[language] if one.id == topic)

    before = load_corpus(project, ["en", "hi", "mr"], Progress())
    chosen = [listed(project, "hi", text("hi", "water")), listed(project, "mr", text("mr", "milk"))]
    correct_partners(project, [chosen], True)
    addition = add_documents(
        project, Corpus(before.documents | {"kn": [Document("fire", "", "ಬೆಂಕಿ")]}), Progress()
    )
    assert [one.id for _, one in addition.documents] == ["fire"]
    after = load_corpus(project, ["en", "hi", "kn", "mr"], Progress())
    assert set(partners(after, "en", "hi")) >= set(partners(before, "en", "hi")) - {
        (text("en", "milk"), text("hi", "milk"))
    }
    assert (text("hi", "water"), text("mr", "milk")) in partners(after, "hi", "mr")
    assert partners(after, "kn", "hi") == [("ಬೆಂಕಿ", text("hi", "fire"))]


_named = st.builds(Named, st.sampled_from(["hi", "mr", "en"]), st.sampled_from(["a", "b", "c", "a (mr)"]))


@given(
    st.lists(st.builds(Match, _named, _named, st.floats(0, 1))),
    st.lists(st.builds(Correction, _named, _named, st.booleans())),
    st.sets(st.sampled_from(["hi", "mr", "en"])),
)
def test_no_language_has_an_id_twice_and_strangers_never_share_one(matches, corrections, by_content):
    documents = list(dict.fromkeys(one for link in (*matches, *corrections) for one in link[:2]))
    ids = topic_ids(documents, matches, corrections, by_content)
    assert len({(one.language, ids[one]) for one in documents}) == len(documents)
    assert not any(ids[a] == ids[b] for a, b, are_partners in corrections if not are_partners and a != b)
