from threading import Event

import numpy as np
import pytest
from scipy import sparse

from lexitool.engine.numeric.memory import PackedTable
from lexitool.engine.numeric.nearest import places_among
from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.numeric.tally import tally
from lexitool.engine.ranker.signals import BACKWARD, FORWARD, Signals


@pytest.mark.parametrize("seed", range(3))
def test_ranking_backward_reads_the_same_signals_with_the_sides_exchanged(seed):
    random = np.random.default_rng(seed)
    pairs = Pairs.union([np.nonzero(random.random((9, 7)) < 0.5)], (9, 7))
    shared, first, second = random.random((3, len(pairs)), np.float32)
    traits = random.random(9, np.float32), random.random(7, np.float32)
    signals = Signals(pairs)
    signals.add_sides("a/sided", first, second)
    signals.add("a/shared", shared, with_rivals=True)
    signals.of_words["a/trait"] = traits
    forward, backward = (signals.matrix(slice(None), way) for way in (FORWARD, BACKWARD))
    assert np.array_equal(backward, forward[signals.rows(BACKWARD)])
    row = dict(zip(signals.names, backward, strict=True))
    best = np.array([shared[pairs.targets == target].max() for target in pairs.targets])
    expected = {
        "a/shared": shared,
        "a/sided, word": second,
        "a/sided, candidate": first,
        "a/shared behind the best, word": shared - best,
        "a/trait, candidate": traits[0][pairs.sources],
    }
    for name, values in expected.items():
        assert row[name] == pytest.approx(values, abs=3e-4), name


def test_counts_survive_being_kept_as_signals_and_huge_values_do_not_wrap():
    counts = np.arange(2000, dtype=np.float32)
    signals = Signals(Pairs.union([(np.arange(2000), np.zeros(2000, int))], (2000, 1)))
    signals.add("a/count", np.log1p(counts))
    signals.add("a/huge", counts)
    assert np.array_equal(np.expm1(signals.values("a/count")).round(), counts)
    assert (np.diff(signals.values("a/huge")) >= 0).all()


def test_places_are_counted_within_each_owner():
    owners, values = np.array([0, 1, 0, 0, 1, 0]), np.array([0.2, -0.1, 0.9, -0.5, 0.3, 0.1], np.float32)
    assert places_among(owners, values, 2, 3).tolist() == [1, 1, 0, 3, 0, 2]


def test_a_packed_table_comes_back_within_half_a_step():
    table = sparse.random_array((50, 300), density=0.2, rng=0, dtype=np.float32).tocsr() * 9
    assert abs(PackedTable.of(table).unpacked() - table).max() < 9 / 500


def test_a_tally_leaves_out_what_is_no_word():
    assert tally(np.array([2, -1, 0, 2], np.int32), 4).tolist() == [1, 0, 2, 0]


def test_signals_added_at_once_come_in_the_order_of_their_steps():
    signals, second_done = Signals(Pairs.union([(np.arange(2), np.arange(2))], (2, 2))), Event()
    signals.add("a/before", np.array([1, 2], np.float32))

    def first(own):
        second_done.wait(0.5)
        own.add("a/first", 2 * own.values("a/before"))

    def second(own):
        own.add("a/second", 3 * own.values("a/before"), with_rivals=True)
        second_done.set()

    signals.add_at_once(first, second)
    assert signals.names[:4] == ["a/before", "a/first", "a/second", "a/second behind the best, word"]
    assert signals.matrix(slice(None))[:3].tolist() == [[1, 2], [2, 4], [3, 6]]
