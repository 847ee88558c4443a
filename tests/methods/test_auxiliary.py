"""Tholpadi et al.'s arithmetic, on tables small enough to work by hand."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexitool.engine.numeric.scores import ScoredModel, ScoreRows
from lexitool.engine.published import aux_baselines, aux_comb, ti_cue
from lexitool.engine.published.themes import Way, auxiliary_triggers, themes
from lexitool.errors import InputError
from lexitool.progress import Progress
from tests.methods import made_up

FIRST = np.array([0])


def scores(*rows):
    table = np.array(rows, np.float32)
    return ScoreRows(lambda words: table[words], *table.shape)


def test_trigger_probabilities_are_scores_over_their_sum():
    assert scores([1, 3, 0], [0, 0, 0]).triggers(np.arange(2)).tolist() == [[0.25, 0.75, 0], [0, 0, 0]]


def test_relatedness_is_the_log_of_both_trigger_probabilities():
    model = ScoredModel(scores([1, 3, 0], [1, 1, 0], [0, 0, 0]), scores([1, 1, 0], [4, 1, 0], [0, 0, 0]))
    found = model.between(np.arange(3), np.arange(3), Progress())
    assert found[:2, :2] == pytest.approx(np.log([[0.25 * 0.5, 0.75 * 0.8], [0.5 * 0.5, 0.5 * 0.2]]))
    assert np.isnan(found[2]).all() and np.isnan(found[:, 2]).all()


@pytest.mark.parametrize(
    ("row", "tau", "max_words", "members"),
    [
        ([0.1, 0.5, 0.1, 0.3], 0.8, 9, [1, 3]),
        ([0.1, 0.5, 0.1, 0.3], 0.81, 9, [0, 1, 3]),
        ([0.1, 0.5, 0.1, 0.3], 0.2, 9, [1]),
        ([0.25, 0.25, 0.25, 0.25], 0.7, 9, [0, 1, 2]),
        ([0.1, 0.5, 0.1, 0.3], 1, 2, [1, 3]),
        ([0, 0, 0, 0], 0.8, 9, []),
    ],
)
def test_a_theme_is_the_fewest_words_that_reach_tau(row, tau, max_words, members):
    assert np.flatnonzero(themes(np.array([row], np.float32), tau, max_words)).tolist() == members


@given(st.lists(st.integers(0, 5), min_size=1, max_size=12).filter(any), st.floats(0.05, 1))
def test_themes_meet_both_conditions_of_equation_2(counts, tau):
    row = scores(counts).triggers(FIRST)
    inside = themes(row.copy(), tau, 99)[0] > 0
    assert row[0, inside].min() >= row[0, ~inside].max(initial=0)
    assert row[0, inside].sum() >= tau - 1e-6
    assert row[0, inside].sum() - row[0, inside].min() < tau


def test_only_the_translingual_theme_is_summed():
    way = Way(scores([0.6, 0.3, 0.1]), scores([0.9, 0.1, 0], [0.5, 0.4, 0.1], [0, 0, 1]))
    found = auxiliary_triggers(way, 0.8, 9, Progress()).rows(FIRST)[0]
    assert found == pytest.approx([0.6 * 0.9 + 0.3 * 0.5, 0.3 * 0.4, 0])


def test_an_auxiliary_word_that_never_meets_the_target_backs_off_to_uniform():
    way = Way(scores([0.6, 0.4]), scores([0.9, 0.1], [0, 0]))
    assert auxiliary_triggers(way, 0.8, 9, Progress()).rows(FIRST)[0] == pytest.approx([0.54 + 0.2, 0.2])


def test_the_papers_akbar_example():
    """The two terms of equation 3 that the paper prints, and its mixture."""
    way = Way(scores([0.010, 0.015, 0.975]), scores([0.041, 0.959], [0.028, 0.972], [0, 1]))
    through = auxiliary_triggers(way, 1, 9, Progress()).rows(FIRST)[0, 0]
    assert through == pytest.approx(0.041 * 0.010 + 0.028 * 0.015)
    mixed = aux_comb.mixture([scores([0.005]).rows, scores([0.0014]).rows], np.array([0.37, 0.63]), FIRST)
    assert mixed[0, 0] == pytest.approx(0.0027, abs=5e-5)


def test_grid_search_takes_the_most_even_weights_that_rank_best():
    # The right word, 1, leads once 0.2w + 0.7(1 - w) > 0.8w + 0.3(1 - w), which is below w = 0.4.
    components = [scores([0.8, 0.2]).rows, scores([0.31, 0.7]).rows]
    assert aux_comb.by_grid_search(components, np.array([[0, 1]]), Progress()) == pytest.approx([0.39, 0.61])


def test_grid_search_does_not_reward_scoring_every_word_alike():
    components = [scores([0.5, 0.3, 0.2]).rows, scores([0.1, 0.1, 0.1]).rows]
    assert aux_comb.by_grid_search(components, np.array([[0, 1]]), Progress())[0] > 0


@pytest.mark.parametrize("count", [2, 3, 4, 9])
def test_the_grid_stays_small_and_sums_to_one(count):
    points = aux_comb.grid(count)
    assert 100 < len(points) <= aux_comb.MAX_GRID_POINTS + 1
    assert points.sum(axis=1) == pytest.approx(1)
    assert points[0] == pytest.approx(1 / count)


def test_em_finds_the_likeliest_weights():
    # log(0.1 + 0.3w) + log(0.2 - 0.1w) is greatest at w = 5/6. The pair that nothing explains is ignored.
    components = [scores([0.4, 0.1, 0]).rows, scores([0.1, 0.2, 0]).rows]
    weights = aux_comb.by_likelihood(components, np.array([[0, 0], [0, 1], [0, 2]]), Progress())
    assert weights == pytest.approx([5 / 6, 1 / 6], abs=1e-4)


def test_alb_ss_takes_the_best_auxiliary_words_candidates():
    way = Way(scores([1, 3], [0, 0]), scores([1, 0, 0], [0, 1, 3]))
    assert aux_baselines.strong_source(way, Progress())(np.arange(2)).tolist() == [[0, 0.25, 0.75], [0, 0, 0]]


def test_alb_st_replaces_each_auxiliary_word_by_its_best_translation():
    way = Way(scores([0.1, 0.4, 0.3, 0.2]), scores([5, 1, 0], [0, 1, 5], [5, 0, 1], [0, 0, 0]))
    assert aux_baselines.strong_target(way, Progress())(FIRST)[0] == pytest.approx([0.3, 0, 0.4])


def test_the_lexicon_has_the_best_pairs_of_either_direction():
    model = ScoredModel(scores([2, 1], [2, 1], [0, 0]), scores([2, 1, 0], [1, 2, 0]))
    assert aux_baselines.lexicon(model, Progress()).toarray().tolist() == [[1, 0], [1, 1], [0, 0]]


def test_tsunakawas_two_mergings():
    source = sparse.csr_array(np.array([[1, 1, 0]], np.float32))
    target = sparse.csr_array(np.array([[1, 1, 0], [0, 1, 0], [0, 0, 1]], np.float32))
    counts = np.array([10, 60, 30])
    assert aux_baselines.exact_merging(source, target, counts)(FIRST).tolist() == [[2, 1, 0]]
    merged = aux_baselines.alignment_merging(source, target, counts)(FIRST)[0]
    assert merged == pytest.approx([(0.5 * 1 + 0.5 * 0.5) * 0.1, 0.5 * 0.5 * 0.6, 0])


def test_known_pairs_move_the_weights_from_equal(sample_task):
    words = np.arange(100, 400)
    direct = ti_cue.fit(sample_task, Progress()).forward.triggers(words)
    even = aux_comb.fit(sample_task, Progress()).forward.rows(words)
    through = 2 * even - direct
    assert through.min() > -1e-6 and through.sum(axis=1).min() > 0.1
    favoured = replace(sample_task, known=np.column_stack([words, through.argmax(axis=1)]))
    for fit in (aux_comb.fit, aux_comb.fit_by_likelihood):
        mixed = fit(favoured, Progress()).forward.rows(words)
        assert mixed != pytest.approx(even, rel=0.01)


def test_a_word_with_no_partner_document_is_reached_through_the_auxiliary_language():
    texts = made_up.corpus(120)
    texts.documents["y"] = [text for text in texts.documents["y"] if int(text.id) < 90]
    texts.documents["x"] = [
        replace(text, text=text.text.replace("xa", "xq")) if int(text.id) >= 90 else text
        for text in texts.documents["x"]
    ]
    task = made_up.task(texts)
    word = np.array([next(n for n, key in enumerate(task.source.vocabulary.keys) if key.startswith("xq"))])
    assert not ti_cue.fit(task, Progress()).forward.rows(word).any()
    best = aux_comb.fit(task, Progress()).forward.rows(word).argmax()
    assert task.target.vocabulary.keys[best].startswith("ya")


def test_each_usable_auxiliary_language_gives_a_bridge_and_the_others_a_note():
    texts = made_up.corpus(languages="xyzvw")
    texts.documents["w"] = texts.documents["w"][:29]
    task = made_up.task(texts, aux="zvw")
    ranked = aux_comb.fit(task, Progress()).rank(3, Progress())
    assert [bridge.language for bridge in ranked.bridges] == ["z", "v"]
    assert "shares only 29 documents" in ranked.notes[0]
    bridge = ranked.bridges[0]
    for word, via in zip(task.source.vocabulary.keys, bridge.from_source.candidates[:, 0], strict=True):
        assert bridge.forms[via][1] == word[1]
    with pytest.raises(InputError, match="needs an auxiliary language that shares at least 30"):
        aux_comb.fit(replace(task, aux=task.aux[2:]), Progress())
