"""Working through a great many objects, and freeing them, without holding up the window."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
_AT_ONCE = 5_000


def yielding(items: Iterable[Item]) -> Iterator[Item]:
    """The same items. A built-in such as `dict` or `fromiter` would take all before another thread runs."""
    rest = iter(items)
    return chain.from_iterable(iter(lambda: list(islice(rest, _AT_ONCE)), []))


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], enough: int, most_items: int | None = None
) -> Iterator[list[Item]]:
    """Each ends with the item that brings its size to `enough`, or its length to `most_items`."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= enough or len(batch) == most_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def let_go(*containers: list[Any] | dict[Any, Any]) -> None:
    """Empty them item by item. Python would free each in one step, during which no other thread runs."""
    for container in containers:
        take = container.popitem if isinstance(container, dict) else container.pop
        while container:
            take()
