import numpy as np
import pytest
from scipy.special import expit

from lexitool.engine.numeric.nearest import nearest
from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.ranker.encoding import Encoding
from lexitool.engine.ranker.model import shipped_networks
from lexitool.engine.ranker.signals import Signals
from lexitool.engine.ranker.standings import standings

SHAPE = (30, 20)


def scored(seed, uses_a_word):
    random = np.random.default_rng(seed)
    pairs = Pairs.union([np.nonzero(random.random(SHAPE) < 0.4)], SHAPE)
    signals = Signals(pairs)
    signals.add("articles/cosine", random.random(len(pairs), np.float32))
    signals.of_words["traits/count"] = [np.full(size, np.log(uses_a_word), np.float32) for size in SHAPE]
    return signals, tuple(3 * random.standard_normal((2, len(pairs)), np.float32))


def log_odds(seed, uses_a_word):
    return next(standings(*scored(seed, uses_a_word))).log_odds(shipped_networks().second.calibration)


@pytest.mark.parametrize("network", ["first", "second", "with_encoder"])
@pytest.mark.parametrize("seed", range(3))
def test_confidence_keeps_the_order_of_each_words_scores_and_is_what_training_fitted(seed, network):
    signals, scores = scored(seed, 1000)
    if network == "with_encoder":
        signals.assurances = np.random.default_rng(seed).random((2, len(signals.pairs)), np.float32)
    weights = getattr(shipped_networks(), network).calibration
    for side, of_side in zip(standings(signals, scores), scores, strict=True):
        odds = side.log_odds(weights)
        assert np.array_equal(np.lexsort((odds, side.owners)), np.lexsort((of_side, side.owners)))
        assert side.measures(np.arange(len(odds))) @ weights == pytest.approx(odds, abs=1e-4)


def test_the_same_scores_promise_less_in_a_small_corpus_and_no_more_in_a_huge_one():
    small, large, huge = (log_odds(0, uses) for uses in (500, 1e6, 1e8))
    assert (small < large - 0.5).all()
    assert np.array_equal(large, huge)


@pytest.mark.parametrize(("unaided", "is_sure"), [(0.99, True), (0.6, False)])
def test_with_the_encoder_a_pair_passes_95_percent_only_if_the_corpus_is_sure_too(unaided, is_sure):
    ids, vectors = np.arange(20), np.eye(20, dtype=np.float32)
    signals = Signals(Pairs.union([(ids, ids)], (20, 20)))
    signals.add("articles/cosine", np.ones(20, np.float32))
    signals.of_words["traits/count"] = np.ones((2, 20), np.float32)
    encoding = Encoding((vectors, vectors), nearest(vectors, vectors, 5), trust=1)
    encoding.add_signals(signals, np.full(20, 0.95, np.float32), np.full(20, unaided, np.float32))
    forward = next(standings(signals, np.full((2, 20), 5, np.float32)))
    assert (expit(forward.log_odds(shipped_networks().with_encoder.calibration)[0]) > 0.95) == is_sure
