"""The ranker on the sample corpus, which it was not trained on. The expected pairs are model-labelled."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from lexitool.engine.numeric import nearest
from lexitool.engine.ranker import training
from lexitool.engine.ranker.fitting import Answers
from lexitool.engine.ranker.model import DISTRUSTED, Ranker
from lexitool.engine.ranker.network import Networks
from lexitool.engine.ranker.training import ALL, Lesson, orphaned, train
from lexitool.engine.reasons import links, reasons
from lexitool.errors import Cancelled, InputError
from lexitool.progress import Progress
from lexitool.records.corpus import Corpus, Document
from lexitool.records.run import NO_WORD
from lexitool.records.settings import Settings
from lexitool.services.induction.feedback import rerank
from lexitool.services.induction.induce import induce, prepare_task, rank_task, run_model
from lexitool.text.keys import word_key
from lexitool.text.tokens import words

HINDI_MARATHI = {
    "और": "आणि", "पानी": "पाणी", "नमक": "मीठ", "किसान": "शेतकरी", "बुखार": "ताप", "शेर": "सिंह", "मिट्टी": "माती",
    "सूरज": "सूर्य", "बच्चे": "मुले", "बिजली": "वीज", "परिवार": "कुटुंब", "किताब": "पुस्तक", "दो": "दोन",
    "बहुत": "खूप", "पिता": "वडील", "रेत": "वाळू", "सुबह": "सकाळी", "अंदर": "आत", "दाल": "डाळ", "लोग": "लोक",
}  # fmt: skip
PLAIN = Settings("hi", "mr")


def candidates(run, word):
    return [run.target.forms[c] for c in run.forward.candidates[run.source.find(word)] if c != NO_WORD]


def same_rankings(first, second):
    return all(
        np.array_equal(one.candidates, other.candidates) and np.array_equal(one.weights, other.weights)
        for one, other in ((first.forward, second.forward), (first.backward, second.backward))
    )


@pytest.fixture(scope="module")
def plain_run(sample_corpus):
    return induce(sample_corpus, PLAIN, Progress())


@pytest.fixture(scope="module")
def twin_task(sample_corpus):
    """English beside some of its own words, shuffled and enciphered, so every right answer is known."""
    cipher, chance = (
        str.maketrans("abcdefghijklmnopqrstuvwxyz", "цжщбюгдшлёпрэзяфчвуикнмтох"[::-1]),
        random.Random(0),
    )

    def twin(document):
        kept = chance.sample(words(document.text.lower()), 50)
        return replace(document, text=" ".join(kept).translate(cipher))

    english = sample_corpus.documents["en"]
    task = prepare_task(
        Corpus({"en": english, "xx": list(map(twin, english))}), Settings("en", "xx"), Progress()
    )
    twins = [task.target.vocabulary.find(key.translate(cipher)) for key in task.source.vocabulary.keys]
    return task, np.array([(word, twin) for word, twin in enumerate(twins) if twin != NO_WORD])


def vectors_for(task, gold=()):
    random_ = np.random.default_rng(0)
    source, target = (random_.standard_normal((len(s), 64), np.float32) for s in (task.source, task.target))
    for word, twin in gold:
        target[twin] = source[word] + 0.6 * target[twin]
    return tuple(table / np.linalg.norm(table, axis=1, keepdims=True) for table in (source, target))


def accuracy(run, gold):
    return (run.forward.candidates[gold[:, 0], 0] == gold[:, 1]).mean()


def test_everyday_words_are_translated_in_both_directions(sample_run):
    for run, pairs in (
        (sample_run, HINDI_MARATHI.items()),
        (sample_run.reversed(), [p[::-1] for p in HINDI_MARATHI.items()]),
    ):
        assert sum(candidates(run, word)[0] == translation for word, translation in pairs) >= 17


def test_every_word_has_ten_candidates_best_first(sample_run):
    for ranking in (sample_run.forward, sample_run.backward):
        assert (ranking.candidates[:, :10] != NO_WORD).all()
        assert (ranking.weights[:, :10] > 0).all()
        assert (np.diff(ranking.weights) <= 0).all()
        assert ((ranking.confidence >= 0) & (ranking.confidence < 1)).all()


def test_more_candidates_can_be_asked_for(sample_corpus):
    run = induce(sample_corpus, replace(PLAIN, top=80), Progress())
    assert (run.forward.candidates[:, :80] != NO_WORD).all()


def test_the_result_does_not_depend_on_cores_or_on_the_order_of_documents(
    sample_corpus, plain_run, monkeypatch
):
    monkeypatch.setattr(nearest, "CORES", 5)
    shuffled = Corpus({language: found[::-1] for language, found in sample_corpus.documents.items()})
    assert same_rankings(induce(shuffled, PLAIN, Progress()), plain_run)


def test_forms_of_a_word_are_grouped_under_the_plainest(sample_corpus):
    run = induce(sample_corpus, Settings("en", "mr"), Progress())
    head = {
        form: side.forms[side.groups[word]]
        for side in (run.source, run.target)
        for word, form in enumerate(side.forms)
    }
    assert (head["trees"], head["rivers"], head["घरात"]) == ("tree", "river", "घर")
    assert head["water"] != head["watch"]
    assert np.array_equal(run.source.groups[run.source.groups], run.source.groups)


def test_reasons_state_true_facts(sample_corpus, sample_run):
    def having(language, key):
        return {d.id for d in sample_corpus.documents[language] if key in map(word_key, words(d.text))}

    salt = sample_run.source.find("नमक")
    assert links(sample_run, salt, sample_run.target.find("मीठ"))[0].word == "salt"
    assert 2 <= len(reasons(sample_run, salt, 0)) <= 3
    stated = [
        (word, re.findall(r"shares (\d+) of the word's (\d+)", " ".join(reasons(sample_run, word, 0))))
        for word in range(300)
    ]
    word, ((together, articles),) = [found for found in stated if found[1]][-1]
    first = having("hi", sample_run.source.keys[word])
    second = having("mr", sample_run.target.keys[sample_run.forward.candidates[word, 0]])
    assert (int(together), int(articles)) == (len(first & second), len(first))
    everything = {reason for word in range(300) for reason in reasons(sample_run, word, 0)}
    assert {"sounds alike", "spelled the same"} < everything
    assert any(re.fullmatch(r"both seem to mean “\w+” in English", reason) for reason in everything)


def test_an_auxiliary_language_links_documents_that_the_two_do_not_share(sample_corpus):
    hindi, marathi, english = (sample_corpus.documents[language] for language in ("hi", "mr", "en"))
    renamed = [[replace(d, id=f"other {d.id}") for d in found[10:]] for found in (marathi, english)]
    corpus = Corpus({"hi": hindi, "mr": marathi[:10] + renamed[0], "en": english + renamed[1]})
    alone, helped = (induce(corpus, replace(PLAIN, aux=aux), Progress()) for aux in ((), ("en",)))

    def surely_right(run):
        sure = (word for word in HINDI_MARATHI if run.forward.confidence[run.source.find(word), 0] > 0.75)
        return sum(candidates(run, word)[0] == HINDI_MARATHI[word] for word in sure)

    assert surely_right(helped) >= surely_right(alone) + 4


def test_an_auxiliary_language_that_shares_nothing_is_named_and_left_out(sample_corpus, plain_run):
    strangers = [replace(document, id=f"other {document.id}") for document in sample_corpus.documents["en"]]
    run = induce(Corpus(sample_corpus.documents | {"en": strangers}), replace(PLAIN, aux=("en",)), Progress())
    assert run.notes == ("English (en) was left out: it shares no documents with Hindi (hi).",)
    assert same_rankings(run, plain_run)


def test_an_encoder_is_used_only_if_the_corpus_bears_it_out(twin_task):
    task, gold = twin_task
    plain, ignorant, knowing = (
        rank_task(replace(task, vectors=vectors), Settings("en", "xx"), Progress())
        for vectors in (None, vectors_for(task), vectors_for(task, gold))
    )
    assert same_rankings(ignorant, plain)
    assert (ignorant.notes, knowing.notes) == ((DISTRUSTED,), ())
    assert accuracy(knowing, gold) > accuracy(plain, gold) > 0.5


def test_training_gives_networks_that_rank_words_it_was_not_shown(twin_task, monkeypatch):
    for recipe in ("_ROUGH", "_FULL", "_WITH_ENCODER"):
        monkeypatch.setattr(training, recipe, replace(getattr(training, recipe), hidden=16, steps=100))
    task, gold = twin_task
    lesson = Lesson(replace(task, vectors=vectors_for(task, gold)), [Answers(gold[::2])], "twins")
    trained = Networks.from_json(train([lesson], Progress())[ALL].as_json())
    run = run_model(Ranker(task, trained), task, Settings("en", "xx"), Progress())
    assert accuracy(run, gold[1::2]) > 0.5


@pytest.mark.parametrize("encoded", [False, True])
def test_confidence_falls_when_the_corpus_lacks_the_translation(twin_task, encoded):
    task, gold = twin_task
    task = replace(task, vectors=vectors_for(task, gold) if encoded else None)
    lacking, words = orphaned(task, gold)
    before, after = (
        rank_task(each, Settings("en", "xx"), Progress()).forward.confidence[words, 0]
        for each in (task, lacking)
    )
    assert after.mean() < 0.5 * before.mean()
    assert after.max() < 0.95


def test_known_pairs_come_first_even_if_nothing_else_suggests_them(sample_corpus):
    run = induce(sample_corpus, PLAIN, Progress(), [("नमक", "सिंह"), ("नमक", "nowhere")])
    assert candidates(run, "नमक")[0] == "सिंह"
    assert run.notes == ("1 of the 2 known pairs are between headwords.",)


def test_feedback_teaches_which_forms_the_reviewer_prefers(plain_run):
    def inflected(run, word):
        return [c for c in candidates(run, word)[:3] if c.endswith("ात")]

    asked = [word for word in plain_run.source.forms if inflected(plain_run, word)]
    taught = rerank(plain_run, [(word, inflected(plain_run, word)[0]) for word in asked[::2]], [])
    first = [
        sum(candidates(run, word)[0].endswith("ात") for word in asked[1::2]) for run in (plain_run, taught)
    ]
    assert first[1] > 1.3 * first[0]


def test_a_rejected_pair_goes_last_in_both_directions_and_no_candidate_is_lost(plain_run):
    taught = rerank(plain_run, [], [("नमक", "मीठ")])
    assert candidates(taught, "नमक")[-1] == "मीठ"
    assert candidates(taught.reversed(), "मीठ")[-1] == "नमक"
    assert np.array_equal(np.sort(taught.forward.candidates), np.sort(plain_run.forward.candidates))
    assert (taught.forward.candidates[:, 0] == plain_run.forward.candidates[:, 0]).mean() > 0.9


def test_progress_only_rises_and_cancel_stops_the_run(sample_corpus):
    seen = []
    progress = Progress(lambda fraction, _: (seen.append(fraction), fraction > 0.6 and progress.cancel.set()))
    with pytest.raises(Cancelled):
        induce(sample_corpus, replace(PLAIN, aux=("en",)), progress)
    assert np.diff(seen).min() > -0.05
    assert seen[-1] < 0.8


@pytest.mark.parametrize("seed", range(25))
def test_any_scrap_of_a_corpus_gives_a_result_or_a_clear_refusal(seed):
    chance = random.Random(seed)

    def documents(letters):
        known = [
            "".join(chance.choices(letters, k=chance.choice([1, 3, 8, 40])))
            for _ in range(chance.randint(8, 40))
        ]
        texts = (chance.choices([*known, "7", ".", "\n"], k=chance.choice([0, 1, 5, 400])) for _ in range(12))
        return [
            Document(str(n), "", " ".join(text) + "!")
            for n, text in enumerate(texts)
            if chance.random() < 0.9
        ]

    corpus = Corpus({"a": documents("abcde"), "b": documents("कखगािी"), "c": documents("ᚠᚢᚦʻʼ")})
    try:
        run = induce(corpus, Settings("a", "b", ("c",)), Progress())
    except InputError as error:
        assert "too small" in str(error)
    else:
        assert np.isfinite(run.forward.weights).all() and np.isfinite(run.backward.confidence).all()


def test_shared_documents_that_hold_no_words_are_refused(sample_corpus):
    empty = [Document(str(number), "", "…") for number in range(9)]
    hindi, marathi = sample_corpus.documents["hi"][:60], sample_corpus.documents["mr"][60:]
    with pytest.raises(InputError, match="too small"):
        induce(Corpus({"hi": hindi + empty, "mr": marathi + empty}), PLAIN, Progress())
