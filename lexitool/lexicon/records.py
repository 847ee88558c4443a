"""Making named tuples by the hundred thousand."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, TypeVar

Record = TypeVar("Record", bound=tuple[Any, ...])


def records(kind: type[Record], *columns: Iterable[object]) -> Iterator[Record]:
    """From a column for every field, in half the time of calling `kind` for each."""
    return map(tuple.__new__, repeat(kind), zip(*columns, strict=True))
