"""A cache for work on pieces of text, most of which recur."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")
_MOST_CHARACTERS = 2_000_000


class Remembered(dict[str, Result]):
    """Looking a text up works it out once. Unlike `lru_cache`, it is bounded by the texts' length."""

    def __init__(self, work: Callable[[str], Result]) -> None:
        self._work, self._characters = work, 0

    def __missing__(self, text: str) -> Result:
        if self._characters > _MOST_CHARACTERS:
            self.clear()
            self._characters = 0
        self._characters += len(text)
        result = self[text] = self._work(text)
        return result
