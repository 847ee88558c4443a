import pytest

from lexitool.yielding import yielding


@pytest.mark.parametrize("count", [0, 1, 5_000, 12_345])
def test_every_item_comes_through_in_order(count):
    assert list(yielding(range(count))) == list(range(count))
