"""The compiled loops against plain matrix arithmetic, on inputs small enough for it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from lexitool.engine.analyser.tokenised import tokenise_corpus
from lexitool.engine.contexts import associations, uses_of
from lexitool.engine.numeric.nearest import nearest, nearest_by_leading_axes
from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.numeric.products import times
from lexitool.engine.ranker.ibm_model1 import link_counts
from lexitool.engine.ranker.passages import Passages, count_words
from lexitool.engine.ranker.sentences import matching_sentences
from lexitool.engine.ranker.spelling import learned_costs, letter_numbers, likeness, usual_costs
from lexitool.progress import Progress
from lexitool.records.corpus import Document


def matrices(seed, dense):
    random = np.random.default_rng(seed)
    made = [
        sparse.random_array((n, 40), density=0.2, rng=random, dtype=np.float32).tocsr() for n in (600, 2300)
    ]
    return [matrix.toarray() for matrix in made] if dense else made, (made[0] @ made[1].T).toarray()


def all_pairs(rows, columns):
    return Pairs.union([np.nonzero(np.ones((rows, columns)))], (rows, columns))


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_nearest_and_dots_are_the_best_cells_of_the_whole_product(seed, dense):
    (first, second), product = matrices(seed, dense)
    found = nearest(first, second, 5)
    assert np.allclose(found.of_sources.values, -np.sort(-product)[:, :5], atol=1e-5)
    assert np.allclose(found.of_targets.values, -np.sort(-product.T)[:, :5], atol=1e-5)
    pairs = Pairs.union(found.proposals(), product.shape)
    assert np.allclose(pairs.dots(first, second), product[pairs.sources, pairs.targets], atol=1e-5)
    assert np.allclose(pairs.best(pairs.dots(first, second))[1], product.max(axis=0), atol=1e-5)


def test_rows_of_very_unlike_lengths_give_the_same_products():
    random = np.random.default_rng(0)
    first, second = (
        random.random((n, 900), np.float32) * (random.random((n, 900)) < random.random((n, 1)) ** 20)
        for n in (60, 1100)
    )
    product, tables = first @ second.T, (sparse.csr_array(first), sparse.csr_array(second))
    found, pairs, rows = nearest(*tables, 5), all_pairs(80, 1100), random.integers(60, size=80)
    assert np.allclose(found.of_sources.values, -np.sort(-product)[:, :5])
    assert np.allclose(found.of_targets.values, -np.sort(-product.T)[:, :5])
    assert np.allclose(pairs.dots(*tables, rows), product[rows].ravel())


def test_sparse_times_dense():
    (first, second), product = matrices(0, False)
    assert np.allclose(times(first, second.T.toarray()), product, atol=1e-5)


@pytest.mark.parametrize("words", [3, 900])
def test_a_search_along_the_leading_axes_finds_the_partners_of_a_full_one_with_their_full_values(words):
    random = np.random.default_rng(words)
    # As with an encoder, every axis holds something, and the leading ones hold most.
    turned = np.linalg.qr(random.standard_normal((300, 300)))[0] * 0.98 ** np.arange(300)
    first, second = ((random.standard_normal((words, 300)) @ turned.T).astype(np.float32) for _ in range(2))
    found, full = (search(first, second, 5) for search in (nearest_by_leading_axes, nearest))
    for side, expected in ((found.of_sources, full.of_sources), (found.of_targets, full.of_targets)):
        assert np.array_equal(side.ids, expected.ids)
        assert np.allclose(side.values, expected.values, atol=1e-4)


def test_slices_share_each_word_between_its_two_nearest_parts():
    tokens = np.array([0, 1, -1, 2], np.int32)
    passages = Passages.between(np.array([0, 4]), np.array([0, 4]))
    counts = count_words(replace(passages, parts=2), (tokens, tokens), (3, 3)).source.toarray()
    assert np.allclose(counts, [[7 / 8, 5 / 8, 1 / 8], [1 / 8, 3 / 8, 7 / 8]])


def test_only_company_beyond_chance_is_kept():
    tokens = np.array([0, 1, 2, 3] * 20, np.int32)
    after = associations(uses_of(tokens, 4), tokens, 4, {1: 1.0}).toarray()
    assert np.array_equal(after > 0, np.roll(np.eye(4), 1, axis=1) > 0)
    assert after[0, 1] == pytest.approx(np.log(4) * 20 / 21)


def test_a_word_that_only_shares_a_topic_is_explained_away():
    # Word 1 never occurs without word 0, so it meets target 0 as often as its own translation.
    tokens = np.array([0, 1] * 10 + [0, 2] * 10 + [3, 4] * 40, np.int32)
    starts = np.arange(0, len(tokens) + 1, 2)
    counts = count_words(Passages.between(starts, starts), (tokens, tokens), (5, 5))
    links = link_counts(all_pairs(5, 5), counts, np.full(25, 0.5, np.float32)).reshape(5, 5)
    assert links[1, 1] > 2 * links[1, 0]


def test_matching_sentences_are_found_out_of_order_and_strangers_are_not():
    shared = ["one two three four five", "red blue green pink grey", "cat dog cow hen fox"]
    texts = [[*shared, "only here at all"], ["never seen in there", *reversed(shared)]]
    source, target = (
        tokenise_corpus("xx", [Document("1", "", "\n".join(t))], 1, 99, Progress()) for t in texts
    )
    table = sparse.csr_array(np.equal.outer(source.stem_names, target.stem_names).astype(np.float32))
    found = matching_sentences(source, target, table)
    sure = found.weights > 0.5
    assert found.in_source[sure].tolist() == [[0, 5], [5, 10], [10, 15]]
    assert found.in_target[sure].tolist() == [[14, 19], [9, 14], [4, 9]]


def test_a_change_of_letter_that_recurs_is_learned():
    stems = ["bana", "dore", "mili", "sukan", "pelo", "nadir", "koma", "visel"]
    source, target = (letter_numbers([stem + letter + "a" for stem in stems]) for letter in "tz")
    pairs = Pairs(*(np.arange(len(stems), dtype=np.int32),) * 2, (len(stems),) * 2)
    before, _ = likeness(pairs, source, target, usual_costs())
    after, _ = likeness(pairs, source, target, learned_costs(pairs, source, target))
    assert (after > before + 0.05).all()
    assert likeness(pairs, source, source, usual_costs())[0].tolist() == [1] * len(stems)
