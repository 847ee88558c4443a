"""Finding a word or phrase in a text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, islice

from lexitool.text.word_rules import Span, stretches
from lexitool.text.writing_system import PIECE, WritingSystem

# A longer phrase is a passage, and is never found.
MOST_WORDS = 100
# Of the pieces of text that are remembered for each language.
_MOST_CHARACTERS = 1_000_000


def readings(phrase: str, writing: WritingSystem) -> list[list[str]]:
    """The keys that the phrase may have in a text, where a word that is cut when alone may be whole."""
    keys, whole = writing.phrase_keys(phrase), writing.key(phrase)
    if not 0 < len(keys) <= MOST_WORDS:
        return []
    return [keys] if keys == [whole] or " " in whole else [keys, [whole]]


def occurrences(
    text: str, phrases: str | Sequence[str], writing: WritingSystem | None = None
) -> Iterator[Span]:
    """Where the text has this word, or these words in a row, however they are spelled or capitalised.

    Given several, it finds any of them.
    """
    writing = writing or WritingSystem("und")
    listed = [phrases] if isinstance(phrases, str) else phrases
    ways = [way for phrase in listed for way in readings(phrase, writing)]
    firsts, longest = {keys[0] for keys in ways}, max(map(len, ways), default=0)
    cut = writing.cut_pieces

    def words_from(piece: str, start: int, word: int) -> Iterator[tuple[str, int]]:
        """The key and the end of each word from this one on."""
        later = ((match[0], match.start()) for match in PIECE.finditer(text, start + len(piece)))
        for own, offset in chain([(piece, start)], later):
            spans, keys = cut[own]
            for number in range(word, len(keys)):
                yield keys[number], offset + spans[number][1]
            word = 0

    done = 0
    for piece in _pieces_holding(text, firsts, writing):
        start = _place(piece, text, done)
        done, (spans, keys) = start + len(piece), cut[piece]
        for word in compress(range(len(keys)), map(firsts.__contains__, keys)):
            following = list(islice(words_from(piece, start, word), longest))
            for way in ways:
                if [key for key, _ in following[: len(way)]] == way:
                    yield start + spans[word][0], following[len(way) - 1][1]
                    break


class _Pieces:
    """For each key, the pieces of text that have been seen to hold it. Any thread may add to it."""

    def __init__(self, writing: WritingSystem) -> None:
        self._writing, self.characters = writing, 0
        self._seen: set[str] = set()
        self._by_key: dict[str, set[str]] = {}

    def holding(self, pieces: set[str], keys: set[str]) -> set[str]:
        if new := list(pieces - self._seen):
            for piece, cut in zip(new, self._writing.cut_many(new), strict=True):
                for key in cut.keys:
                    self._by_key.setdefault(key, set()).add(piece)
            self._seen.update(new)
            self.characters += sum(map(len, new))
        return set().union(*(pieces & self._by_key[key] for key in keys if key in self._by_key))


_known_pieces = lru_cache(maxsize=4)(_Pieces)


def _pieces_holding(text: str, keys: set[str], writing: WritingSystem) -> Iterator[str]:
    """What stands between white space and has any of these words. No more is cut than is asked for."""
    for stretch in stretches(text) if keys else ():
        if (known := _known_pieces(writing)).characters > _MOST_CHARACTERS:
            _known_pieces.cache_clear()
        pieces = stretch.split()
        if holding := known.holding(set(pieces), keys):
            yield from filter(holding.__contains__, pieces)


def _place(piece: str, text: str, start: int) -> int:
    """Where it next stands whole."""
    while True:
        start = text.index(piece, start)
        end = start + len(piece)
        if not (text[start - 1 : start] + text[end : end + 1]).strip():
            return start
        start = end
