"""Runs whose headwords are dictionary forms, on the sample corpus. The expected pairs are model-labelled."""

from dataclasses import replace

import numpy as np
import pytest

from lexitool.engine.analyser.entries import untaught_analysis
from lexitool.engine.analyser.morphology.teaching import teach
from lexitool.progress import Progress
from lexitool.project.runs import add_run, load_run
from lexitool.records.run import NO_WORD
from lexitool.records.settings import ENTRIES, Settings
from lexitool.services.induction.induce import induce

ENGLISH_HINDI = Settings("en", "hi", headwords=ENTRIES)


@pytest.fixture(scope="module")
def run(sample_corpus):
    return induce(sample_corpus, ENGLISH_HINDI, Progress())


def best(run, word):
    return run.target.forms[run.forward.candidates[run.source.find(word), 0]]


def test_dictionary_forms_translate_dictionary_forms(run):
    assert [best(run, word) for word in ("child", "river", "drink")] == ["बच्चा", "नदी", "पीना"]
    assert run.source.find("children") == NO_WORD
    assert run.source.find_form("Children") == run.source.find("child")


def test_every_form_is_counted_towards_its_headword_before_the_minimum_applies(run):
    words = run.source
    counts = [[count for _, count in words.written_forms(word)] for word in range(len(words))]
    assert list(map(sum, counts)) == words.counts.tolist()
    assert all(each == sorted(each, reverse=True) for each in counts)
    assert any(max(each) < words.min_count for each in counts)


def test_a_run_of_forms_answers_the_same_questions(sample_run):
    words, salt = sample_run.source, sample_run.source.find("नमक")
    assert (words.find_form("नमक"), words.written_forms(salt)) == (salt, [("नमक", words.counts[salt])])
    assert not words.is_guess(salt) and untaught_analysis(words) is None


def test_names_are_marked_in_a_script_without_capitals(run):
    marked = {
        form
        for side in (run.source, run.target)
        for word, form in enumerate(side.forms)
        if side.is_name(word)
    }
    assert {"Mumbai", "मुंबई", "India"} <= marked
    assert not {"water", "पानी", "किसान", "सोमवार"} & marked


def test_known_pairs_teach_dictionary_forms_that_the_corpus_lacks(sample_corpus):
    verbs = ["करणे", "बसणे", "पडणे", "लागणे", "मिळणे", "वाढणे", "राहणे", "ठेवणे", "म्हणणे", "दिसणे"]
    settings = Settings("mr", "en", headwords=ENTRIES)
    words = induce(sample_corpus, settings, Progress(), [(verb, "do") for verb in verbs]).source
    guessed = [word for word in range(len(words)) if words.is_guess(word)]
    assert sum(words.forms[word].endswith("णे") for word in guessed) >= 5
    assert not {words.keys[word] for word in guessed} & set(words.filing.keys)


def test_a_stored_run_keeps_its_forms_and_can_be_taught_again(project, run, monkeypatch):
    monkeypatch.setattr("lexitool.project.runs._ITEMS_AT_ONCE", 7)
    loaded = load_run(project, add_run(project, run))
    assert loaded.source.filing.keys == run.source.filing.keys
    assert loaded.settings == ENGLISH_HINDI
    words, child = loaded.source, run.source.find("child")
    assert words.written_forms(child) == run.source.written_forms(child)
    assert np.array_equal(words.names, run.source.names)
    taught = teach(untaught_analysis(words), corrections={"children": "kid"})
    assert taught.dictionary_forms[taught.groups[words.filing.ids["children"]]] == "kid"


def test_a_published_method_ranks_entries_too(sample_corpus):
    run = induce(sample_corpus, replace(ENGLISH_HINDI, method="cl-lsi"), Progress())
    assert run.target.find("नदी") in run.forward.candidates[run.source.find("river")]
