"""Working through a great many objects, and freeing them, without holding up the window."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
_AT_ONCE = 5_000


def yielding(items: Iterable[Item]) -> Iterator[Item]:
    """The same items. A built-in such as `dict` or `fromiter` would take all before another thread runs."""
    rest = iter(items)
    return chain.from_iterable(iter(lambda: list(islice(rest, _AT_ONCE)), []))


def let_go(*containers: list[Any] | dict[Any, Any]) -> None:
    """Empty them item by item. Python would free each in one step, during which no other thread runs."""
    for container in containers:
        take = container.popitem if isinstance(container, dict) else container.pop
        while container:
            take()
