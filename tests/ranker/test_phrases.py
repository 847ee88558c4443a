"""Phrases, and words that a reviewer adds. The expected pairs are model-labelled."""

import random
from collections import Counter

import numpy as np
import pytest

from lexitool.engine.analyser.phrase_forms import Variant, dictionary_forms
from lexitool.engine.analyser.running_words import BREAK, NO_GAP
from lexitool.engine.analyser.tokenised import tokenise_corpus
from lexitool.engine.analyser.word_runs import frequent_runs
from lexitool.progress import Progress
from lexitool.project.runs import add_run, load_run
from lexitool.records.corpus import Corpus, Document
from lexitool.records.run import NO_WORD
from lexitool.records.settings import ENTRIES, Settings
from lexitool.records.teaching import Teaching
from lexitool.services.induction.added_words import suggest_translations
from lexitool.services.induction.entries import entries_of
from lexitool.services.induction.induce import induce
from lexitool.services.lexicon.store import LexiconStore
from lexitool.services.review.listing import Filter, select
from lexitool.services.review.worklist import Worklist
from lexitool.text.occurrences import occurrences

SETTINGS = Settings("qaa", "qab", headwords=ENTRIES)


@pytest.fixture(scope="module")
def made_up():
    """Two languages that match word for word, but for twelve words that take two in the second."""
    chance = random.Random(0)
    first, second = (
        list(dict.fromkeys("".join(chance.choices(letters, k=7)) for _ in range(400)))
        for letters in ("abdegiklmnoprstu", "бвгдежзиклмнопрстуя")
    )
    second[:12] = [f"{second[100 + n]} {second[200 + n]}" for n in range(12)]
    texts = [[chance.choices(range(400), k=chance.randint(5, 9)) for _ in range(20)] for _ in range(50)]
    documents = {
        language: [
            Document(str(n), "", ".\n".join(" ".join(words[w] for w in line) for line in lines))
            for n, lines in enumerate(texts)
        ]
        for language, words in (("qaa", first), ("qab", second))
    }
    return Corpus(documents), first, second


@pytest.fixture(scope="module")
def run(made_up):
    return induce(made_up[0], SETTINGS, Progress())


def best(run, word):
    return run.target.forms[run.forward.candidates[run.source.find(word), 0]]


@pytest.mark.parametrize("seed", range(3))
def test_frequent_runs_are_those_that_plain_counting_finds(seed):
    chance = np.random.default_rng(seed)
    tokens, joined = chance.integers(-1, 4, 3000).astype(np.int32), chance.random(3000) < 0.9
    levels = frequent_runs(tokens, joined, 4, 3, 4)
    for length, runs in enumerate(levels[1:], 2):
        spans = [slice(start, start + length) for start in range(len(tokens) - length + 1)]
        plain = Counter(tuple(tokens[s]) for s in spans if tokens[s].min() >= 0 and joined[s][1:].all())
        assert dict(zip(map(tuple, runs.words), runs.counts, strict=True)) == {
            r: n for r, n in plain.items() if n >= 3
        }
        assert np.array_equal(levels[length - 2].words[runs.closings], runs.words[:, 1:])
        assert np.array_equal(tokens[runs.places], np.repeat(runs.words[:, 0], runs.counts))


def test_no_phrase_runs_across_punctuation_or_a_line():
    documents = [Document("1", "", "red sea, salt (lake) big\nriver  mouth\u00a0end")]
    gaps = tokenise_corpus("en", documents, 1, 99, Progress(), for_phrases=True).wording.gaps
    assert gaps.tolist() == [BREAK, 32, BREAK, BREAK, BREAK, BREAK, BREAK, 32]
    thai = tokenise_corpus("th", [Document("1", "", "ฉันกินข้าว")], 1, 99, Progress(), for_phrases=True)
    assert set(thai.wording.gaps[1:].tolist()) == {NO_GAP}


def test_a_phrase_is_a_headword_and_a_candidate_and_takes_nothing_from_its_words(made_up, run):
    corpus, first, second = made_up
    assert sum(best(run, first[n]) == second[n] for n in range(12)) >= 10
    assert (
        sum(best(run.reversed(), second[n]) == first[n] for n in range(12) if run.target.find(second[n]) >= 0)
        >= 10
    )
    assert sum(best(run, first[n]) == second[n] for n in range(100, 112)) == 12
    text = " ".join(document.text for document in corpus.documents["qab"])
    assert run.target.counts[run.target.find(second[100])] == text.count(second[100])


def test_a_stored_phrase_has_forms_that_are_found_in_the_text(made_up, run, project):
    words = load_run(project, add_run(project, run)).target
    phrases = [word for word, form in enumerate(words.forms) if " " in form]
    text = "\n".join(document.text for document in made_up[0].documents["qab"])
    assert phrases
    for phrase in phrases:
        for form, count in words.written_forms(phrase):
            assert len(list(occurrences(text, form, words.writing))) >= count >= 2
            assert words.find_form(form) == phrase


def test_a_known_phrase_is_a_headword_though_it_is_loose(sample_corpus):
    assert (
        entries_of(sample_corpus, "en", Settings("en", "hi"), Teaching(), Progress()).vocabulary.find(
            "of the"
        )
        == NO_WORD
    )
    taught = induce(
        sample_corpus,
        Settings("en", "hi", headwords=ENTRIES),
        Progress(),
        teaching={"en": Teaching(["of the"])},
    )
    assert taught.source.find("of the") != NO_WORD


@pytest.mark.parametrize(
    ("written", "plain", "name"),
    [
        (
            {"Roten Meer": (60, 0), "Rote Meer": (30, 0), "Rotes Meer": (4, 2), "Rotem Meer": (2, 0)},
            "rot Meer",
            "Rotes Meer",
        ),
        ({"unión monetaria": (20, 0), "uniones monetarias": (6, 0)}, "unión monetario", "unión monetaria"),
        (
            {"उत्तर दिया": (30, 0), "उत्तर देगा": (9, 0), "उत्तर दे": (8, 0), "उत्तर देता": (4, 0)},
            "उत्तर देना",
            "उत्तर देना",
        ),
    ],
)
def test_a_phrase_is_named_so_that_its_words_still_agree(written, plain, name):
    variants = [Variant(text, text.split(), ["", " "], *uses) for text, uses in written.items()]
    another = [Variant("", ["दान", "देना"], ["", " "], 5)]
    assert dictionary_forms([variants, another], [plain.split(), ["दान", "देना"]])[0] == name


def test_an_added_word_or_phrase_gets_suggestions_from_the_corpus(project, sample_corpus):
    few = induce(sample_corpus, Settings("en", "hi", min_count=12, headwords=ENTRIES), Progress())

    def suggested(text):
        assert few.source.find_form(text) == NO_WORD
        return [each.text for each in suggest_translations(project, few, text, Progress()).suggestions]

    assert "बाघ" in suggested("tigers")[:2]
    assert {"रोज़", "हर दिन"} & set(suggested("every day")[:2])
    assert suggested("zeppelin") == suggested("water zeppelin") == suggested("?") == []


def test_a_loose_run_of_words_is_a_candidate_but_not_listed_for_review(sample_corpus, project):
    run = induce(sample_corpus, Settings("en", "hi", headwords=ENTRIES), Progress()).reversed()
    loose = np.flatnonzero(run.loose_phrases)
    assert len(loose) and all(len(run.source.writing.words(run.source.forms[word])) > 1 for word in loose)
    assert np.isin(loose, run.backward.candidates).all()
    listed = select(Worklist(LexiconStore(project).lexicon, run), Filter(), "alphabet")
    assert sorted([*listed, *loose]) == list(range(len(run.source)))
