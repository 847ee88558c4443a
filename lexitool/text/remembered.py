"""A cache for work on pieces of text, most of which recur."""

from collections.abc import Callable, Iterable
from itertools import filterfalse
from typing import TypeVar

Result = TypeVar("Result")
_MOST_CHARACTERS = 2_000_000
_BATCH = 100


class Remembered(dict[str, Result]):
    """Looking a text up works it out once. Unlike `lru_cache`, it is bounded by the texts' length."""

    def __init__(self, work: Callable[[str], Result]) -> None:
        self._work, self._characters = work, 0

    def __missing__(self, text: str) -> Result:
        self._make_room(len(text))
        result = self[text] = self._work(text)
        return result

    def learn(self, texts: set[str], work_on_many: Callable[[list[str]], Iterable[Result]]) -> None:
        """Work out beforehand those that are missing, where that is quicker for many at once."""
        missing = list(filterfalse(self.__contains__, texts))
        # More than it can hold would be forgotten again before they were asked for.
        if (characters := sum(map(len, missing))) <= _MOST_CHARACTERS:
            self._make_room(characters)
            for start in range(0, len(missing), _BATCH):
                batch = missing[start : start + _BATCH]
                self.update(zip(batch, work_on_many(batch), strict=True))

    def _make_room(self, characters: int) -> None:
        if self._characters + characters > _MOST_CHARACTERS:
            self.clear()
            self._characters = 0
        self._characters += characters
