"""What holds for all the published methods."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lexitool.engine.methods import METHODS
from lexitool.engine.numeric import compiled, scores
from lexitool.engine.numeric.nearest import best_in_rows
from lexitool.engine.published import ti_cue
from lexitool.errors import Cancelled, InputError
from lexitool.progress import Progress
from lexitool.records.corpus import Corpus, Document
from lexitool.records.run import NO_WORD
from lexitool.records.settings import Settings
from lexitool.services.induction.induce import induce
from lexitool.services.induction.relatedness import task_relatedness
from tests.methods import made_up

PUBLISHED = [name for name in METHODS if name != "ranker"]


@pytest.fixture(scope="module")
def task():
    """One word of each main language is only in a document that has no partner."""
    texts = made_up.corpus()
    for language in "xy":
        texts.documents[language].append(Document(language, "", f"{language}alone " * 9))
    return made_up.task(texts)


@pytest.fixture(scope="module")
def models(task):
    return {name: METHODS[name].fit(task, Progress()) for name in PUBLISHED}


@pytest.mark.parametrize("name", PUBLISHED)
def test_rankings_are_well_formed_and_stay_on_the_theme(name, task, models):
    ranked = models[name].rank(5, Progress())
    assert bool(ranked.bridges) == METHODS[name].needs_aux
    ways = (ranked.forward, task.source, task.target), (ranked.backward, task.target, task.source)
    for ranking, own, other in ways:
        filled = ranking.candidates != NO_WORD
        assert filled.shape == (len(own), 5)
        assert np.array_equal(ranking.weights > 0, filled)
        assert (np.diff(ranking.weights) <= 0).all() and np.isnan(ranking.confidence).all()
        assert all(
            len(set(row[kept])) == kept.sum() for row, kept in zip(ranking.candidates, filled, strict=True)
        )
        best = zip(own.vocabulary.keys, ranking.candidates[:, 0], strict=True)
        assert (
            np.mean([found != NO_WORD and key[1] == other.vocabulary.keys[found][1] for key, found in best])
            > 0.9
        )


@pytest.mark.parametrize("name", [name for name in PUBLISHED if "skip" not in name])
def test_a_word_without_evidence_has_no_candidates_and_is_no_candidate(name, task, models):
    word, other = task.source.vocabulary.find("xalone"), task.target.vocabulary.find("yalone")
    candidates = models[name].rank(100, Progress()).forward.candidates
    assert (candidates[word] == NO_WORD).all() and other not in candidates
    assert np.isnan(models[name].between(np.array([word]), np.arange(len(task.target)), Progress())).all()


@pytest.mark.parametrize("name", PUBLISHED)
def test_relatedness_is_higher_within_a_theme(name, task, models):
    source, target = task.source.vocabulary, task.target.vocabulary
    row = models[name].between(np.array([source.find("xba")]), np.arange(len(target)), Progress())[0]
    within, across = ([target.find(made_up.word("y", theme, n)) for n in range(8)] for theme in (1, 2))
    assert row.shape == (len(target),)
    assert row[within].mean() > row[across].mean()


def test_none_is_another_under_a_new_name(sample_task):
    names = [name for name in PUBLISHED if name != "aux-comb-em"]  # the same when no pairs are known
    ranked = {name: METHODS[name].fit(sample_task, Progress()).forward.best(5, Progress()) for name in names}
    for first, second in combinations(names, 2):
        assert not np.array_equal(ranked[first].candidates, ranked[second].candidates), (first, second)
    word, sea = sample_task.source.vocabulary.find("समुद्र"), sample_task.target.vocabulary.find("sea")
    assert all(sea in ranked[name].candidates[word] for name in ("cl-lsi", "lrcca", "ccar"))


def test_the_number_of_cores_changes_nothing(monkeypatch):
    monkeypatch.setattr(scores, "BLOCK_CELLS", 500)

    def weights(cores):
        for module in (compiled, scores):
            monkeypatch.setattr(module, "CORES", cores)
        task = made_up.task(made_up.corpus(30))
        return [METHODS[name].fit(task, Progress()).rank(5, Progress()).forward.weights for name in PUBLISHED]

    assert np.array_equal(weights(1), weights(3))


@pytest.mark.parametrize("name", PUBLISHED)
def test_cancelling_stops_the_fit(name):
    def report(fraction, message):
        if fraction > 0:
            progress.cancel.set()

    progress = Progress(report)
    with pytest.raises(Cancelled):
        METHODS[name].fit(made_up.task(), progress)


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_method_says_what_it_needs(name):
    method, chosen = METHODS[name], Settings("x", "y", ("z",), method=name)
    few = made_up.corpus()
    few.documents["y"] = few.documents["y"][: method.min_shared_documents - 1]
    with pytest.raises(InputError, match=f"at least {method.min_shared_documents} documents"):
        induce(few, chosen, Progress())
    if method.needs_aux:
        with pytest.raises(InputError, match="needs an auxiliary language"):
            induce(made_up.corpus(), replace(chosen, aux=()), Progress())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("repeats", [[3] * 30, [3] + [0] * 29, [3, 0] * 15], ids=["alike", "one", "half"])
def test_identical_or_empty_documents_give_a_result(repeats, monkeypatch):
    monkeypatch.setattr(ti_cue, "SWEEPS", 3)
    documents = {}
    for language in "xyz":
        text = "".join(made_up.word(language, 0, number) + " " for number in range(12))
        documents[language] = [Document(str(n), "", text * times) for n, times in enumerate(repeats)]
    task = made_up.task(Corpus(documents))
    for name in METHODS:
        model = task_relatedness(task, name, Progress())
        assert not np.isinf(model.rows(np.arange(12))).any(), name


@given(arrays(np.float32, (3, 7), elements=st.sampled_from([0, 0.25, 0.5, 1])), st.integers(1, 9))
def test_the_largest_cells_come_first_and_ties_go_to_the_commoner_word(rows, top):
    order = np.argsort(-rows, axis=1, kind="stable")[:, :top]
    expected = np.take_along_axis(rows, order, 1)
    best = best_in_rows(rows, top)
    assert np.array_equal(best.values, expected)
    assert np.array_equal(best.ids, np.where(expected > 0, order, NO_WORD))
