"""Freeing a great many objects without holding up the window."""

from typing import Any


def let_go(*containers: list[Any] | dict[Any, Any]) -> None:
    """Empty them item by item. Python would free each in one step, during which no other thread runs."""
    for container in containers:
        take = container.popitem if isinstance(container, dict) else container.pop
        while container:
            take()
