"""Finding a word or phrase in a text."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice

from lexitool.text.word_rules import Span, stretches
from lexitool.text.writing_system import PIECE, WritingSystem

# A longer phrase is a passage, and is never found.
MOST_WORDS = 100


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


def _pieces_holding(text: str, keys: set[str], writing: WritingSystem) -> Iterator[str]:
    """What stands between white space and has any of these words. No more is cut than is asked for."""
    cut, seen, holding = writing.cut_pieces, set[str](), set[str]()
    for stretch in stretches(text) if keys else ():
        pieces = stretch.split()
        new = set(pieces) - seen
        seen |= new
        cut.learn(new, writing.cut_many)
        holding.update([piece for piece in new if not keys.isdisjoint(cut[piece].keys)])
        yield from filter(holding.__contains__, pieces)


def _place(piece: str, text: str, start: int) -> int:
    """Where it next stands whole."""
    while True:
        start = text.index(piece, start)
        end = start + len(piece)
        if not (text[start - 1 : start] + text[end : end + 1]).strip():
            return start
        start = end
