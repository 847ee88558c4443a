"""Finding headwords by a word of either language, and completing what is being typed."""

from collections.abc import Iterable

import numpy as np

from lexitool.records.arrays import Ints
from lexitool.records.run import NO_WORD
from lexitool.services.review.listing import NOT_FOUND
from lexitool.services.review.worklist import Worklist
from lexitool.text.search import NO_MATCH, SearchIndex

# A headword is found by its kept translations and by this many of its best candidates.
_SEARCHED_CANDIDATES = 3


class HeadwordSearch:
    """Takes a second or so to build for a large language. Give it the two vocabularies' indexes."""

    def __init__(self, worklist: Worklist, source: SearchIndex, target: SearchIndex) -> None:
        self._worklist, self._source, self._target = worklist, source, target
        # What people have decided or typed: for each text, its headword and whether it is a translation.
        self._decided = SearchIndex([])
        self._owners = np.zeros((0, 2), np.intp)
        self._indexed = len(worklist.run.source)
        self._seen = len(worklist.touched)
        self._index(list(worklist.entries))

    def closeness(self, query: str) -> Ints:
        """For each headword, from 0 for the very word. A match by translation comes after a like one."""
        worklist = self._worklist
        self._index(worklist.touched[self._seen :])
        self._seen = len(worklist.touched)
        found = np.full(worklist.size, NOT_FOUND, np.int16)
        candidates = worklist.run.forward.candidates[:, :_SEARCHED_CANDIDATES]
        # NO_WORD picks the entry that is appended here.
        by_target = np.append(_spaced(self._target.closeness(query)), NOT_FOUND)
        ranked = found[: len(candidates)]
        ranked[:] = _spaced(self._source.closeness(query))
        for column in range(candidates.shape[1]):
            np.minimum(ranked, by_target[candidates[:, column]] + 2 + column, out=ranked, casting="unsafe")
        if (word := worklist.find(query)) != NO_WORD:
            # The query may be one of its forms.
            found[word] = min(found[word], 1)
        live = self._owners[:, 0] != NO_WORD
        words, is_translation = self._owners[live].T
        np.minimum.at(
            found, words, (_spaced(self._decided.closeness(query))[live] + is_translation).astype(np.int16)
        )
        return found

    def _index(self, changed: Iterable[int]) -> None:
        worklist = self._worklist
        known = worklist.size
        # While a job builds this, a new row may have its entry before it is counted.
        words = sorted({*(word for word in changed if word < known), *range(self._indexed, known)})
        if not words:
            return
        self._indexed = known
        self._owners[np.isin(self._owners[:, 0], words), 0] = NO_WORD
        texts: list[tuple[str, int, bool]] = []
        for word in words:
            entry = worklist.entry(word)
            if word >= len(worklist.run.source) or entry.headword != worklist.run.source.forms[word]:
                texts.append((entry.headword, word, False))
            texts += [(form.text, word, False) for form in entry.forms]
            texts += [(translation.text, word, True) for translation in entry.kept]
        self._decided.extend([text for text, _, _ in texts])
        owners = np.array([owner for _, *owner in texts], np.intp).reshape(-1, 2)
        self._owners = np.concatenate([self._owners, owners])


def _spaced(ranks: Ints) -> Ints:
    return np.where(ranks < NO_MATCH, ranks.astype(np.int16) * (2 + _SEARCHED_CANDIDATES), NOT_FOUND)
