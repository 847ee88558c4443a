"""How one language is written. Everything that cuts, matches or sorts its words asks this."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import chain, filterfalse, islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from lexitool.text.keys import folded, word_key
from lexitool.text.remembered import Remembered
from lexitool.text.signs import signs_in
from lexitool.text.word_rules import Cutter, Span, WordRules

if TYPE_CHECKING:
    from lexitool.text.collation import LocaleOrder, TypedOrder

# Empty for that of the language's usual script.
Direction = Literal["", "ltr", "rtl"]
# Raise it whenever the same rules would give other words or keys, so that word indexes are rebuilt.
_TOKENISER_VERSION = 1
# The languages to which Unicode's SpecialCasing.txt gives a dotless i. For others the corpus shows it.
_DOTLESS_I = ("tr", "az")
PIECE = re.compile(r"\S+")
_NUMBER = re.compile(r"\d+")


class CutPiece(NamedTuple):
    """The words in a piece of text that has no white space."""

    spans: Sequence[Span]
    keys: Sequence[str]


@dataclass(frozen=True)
class WritingSystem:
    language: str
    rules: WordRules = WordRules()  # noqa: RUF009
    # Letters as typed, in order. Empty for the order of the language's locale.
    alphabet: tuple[str, ...] = ()
    # A font family. Empty for the system's choice.
    font: str = ""
    direction: Direction = ""

    def key(self, text: str) -> str:
        """What words and phrases are found and counted by. It is never shown."""
        return word_key(text) if self.rules.format_1 else " ".join(self._folded(text).split())

    def keys(self, words: Sequence[str]) -> list[str]:
        """The key of each of many words, several times quicker than one by one."""
        if self.rules.format_1 or "\n" in "".join(words):
            return list(map(self.key, words))
        # Words in ASCII need far less done to them, so they are kept apart.
        plain, others = (
            iter(self._folded("\n".join(choose(str.isascii, words))).split("\n"))
            for choose in (filter, filterfalse)
        )
        return [" ".join(next(plain if word.isascii() else others).split()) for word in words]

    def word_spans(self, text: str) -> list[Span]:
        return [
            (piece.start() + start, piece.start() + end)
            for piece in PIECE.finditer(text)
            for start, end in self.cutter.spans(piece[0])
        ]

    def words(self, text: str) -> list[str]:
        """The words as written."""
        return [piece[start:end] for piece in text.split() for start, end in self.cutter.spans(piece)]

    def words_and_numbers(self, piece: str) -> list[str]:
        """Of a piece of text that has no white space."""
        if piece.isdecimal():
            return [piece]
        spans = self.cutter.spans(piece)
        if _NUMBER.search(piece):
            ends = [0, *chain.from_iterable(spans), len(piece)]
            gaps = zip(ends[::2], ends[1::2], strict=True)
            spans = sorted(
                spans + [number.span() for gap in gaps for number in _NUMBER.finditer(piece, *gap)]
            )
        return [piece[start:end] for start, end in spans]

    def phrase_keys(self, text: str) -> list[str]:
        """The key of each word."""
        cut = self.cut_pieces
        return [key for piece in text.split() for key in cut[piece].keys]

    def cut(self, piece: str) -> CutPiece:
        spans, keys = (
            self.cutter.spans(piece),
            _keys(self.rules.format_1, self._dotless_i, self.rules.keep_marks),
        )
        return CutPiece(spans, [keys[piece[start:end]] for start, end in spans])

    def cut_many(self, pieces: Sequence[str]) -> list[CutPiece]:
        """`cut` for each, about twice as quickly as one by one."""
        found = list(zip(pieces, map(self.cutter.spans, pieces), strict=True))
        keys = iter(self.keys([piece[start:end] for piece, spans in found for start, end in spans]))
        return [CutPiece(spans, list(islice(keys, len(spans)))) for _, spans in found]

    @property
    def cut_pieces(self) -> Remembered[CutPiece]:
        """`cut` for any piece that is looked up in it."""
        return _cut_pieces(self)

    def sort_key(self, text: str) -> bytes:
        """Alphabetical order. Only equal texts have equal keys."""
        return self._order.key(text) + b"\0" + text.encode("utf-8", "surrogatepass")

    def initial(self, text: str) -> str:
        """The heading under which a dictionary files it, such as A, Ch or Ng’. Empty if it has no letter."""
        letter = self._order.initial(text)
        if self._dotless_i and letter[:1] == "i":
            return "İ" + letter[1:]
        return letter[:1].title() + letter[1:].lower()

    @cached_property
    def right_to_left(self) -> bool:
        from lexitool.text.icu import is_right_to_left

        return self.direction == "rtl" if self.direction else is_right_to_left(self.language)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two writing systems that give the same words and keys."""
        if self.rules.format_1:
            return "format 1"
        described = json.dumps([_TOKENISER_VERSION, self._dotless_i, self.stored()["rules"]], sort_keys=True)
        return blake2b(described.encode(), digest_size=12).hexdigest()

    def stored(self) -> dict[str, Any]:
        """What the corpus showed, as JSON values."""
        rules = {field.name: getattr(self.rules, field.name) for field in fields(self.rules)}
        return {"rules": rules | {"exceptions": sorted(self.rules.exceptions)}, "direction": self.direction}

    @classmethod
    def from_stored(cls, language: str, stored: Any) -> "WritingSystem":
        """Raises KeyError, TypeError or ValueError for anything that `stored` did not give."""
        rules = WordRules(**stored["rules"] | {"exceptions": frozenset(stored["rules"]["exceptions"])})
        wrong = any(
            type(getattr(rules, name)) is not type(usual) for name, usual in asdict(WordRules()).items()
        )
        if wrong or stored["direction"] not in get_args(Direction) or {*map(type, rules.exceptions)} - {str}:
            raise ValueError("not a writing system")
        return cls(language, rules, direction=stored["direction"])

    @classmethod
    def of_format_1(cls, language: str) -> "WritingSystem":
        """The way in which the first release cut and matched the words of every language."""
        return cls(language, WordRules(inside="", trailing="", format_1=True))

    def _folded(self, text: str) -> str:
        return folded(text, dotless_i=self._dotless_i, keep_marks=self.rules.keep_marks)

    @cached_property
    def _dotless_i(self) -> bool:
        return self.rules.dotless_i or self.language.partition("-")[0].lower() in _DOTLESS_I

    @cached_property
    def cutter(self) -> Cutter:
        return Cutter(self.rules)

    @property
    def _order(self) -> "TypedOrder | LocaleOrder":
        return _order(self.language, self.alphabet, self._dotless_i)


@dataclass(frozen=True)
class WritingChoices:
    """What a person has set. Whatever is empty is left to the corpus and the language."""

    # Signs, as `signs_in` gives them.
    letters: str = ""
    not_letters: str = ""
    alphabet: tuple[str, ...] = ()
    font: str = ""
    direction: Direction = ""

    def with_sign(self, sign: str, is_letter: bool | None) -> "WritingChoices":
        """None leaves it to the corpus again."""
        letters = self.letters.replace(sign, "") + sign * (is_letter is True)
        others = self.not_letters.replace(sign, "") + sign * (is_letter is False)
        return replace(self, letters=signs_in(letters), not_letters=signs_in(others))

    def applied_to(self, writing: WritingSystem) -> WritingSystem:
        """With the choices that take effect at once, since they change no word."""
        direction = self.direction or writing.direction
        return replace(writing, alphabet=self.alphabet, font=self.font, direction=direction)

    @classmethod
    def from_stored(cls, stored: Any) -> "WritingChoices":
        """Raises AttributeError, TypeError or ValueError for anything but its own fields as JSON values."""
        choices = cls(**stored | {"alphabet": tuple(stored.get("alphabet", ()))})
        texts = (choices.letters, choices.not_letters, choices.font, *choices.alphabet)
        if {*map(type, texts)} != {str} or choices.direction not in get_args(Direction):
            raise ValueError("not the choices of a writing system")
        return choices


@lru_cache(maxsize=4)
def _keys(format_1: bool, dotless_i: bool, keep_marks: bool) -> Remembered[str]:
    rules = WordRules(format_1=format_1, dotless_i=dotless_i, keep_marks=keep_marks)
    return Remembered(WritingSystem("und", rules).key)


@lru_cache(maxsize=4)
def _cut_pieces(writing: WritingSystem) -> Remembered[CutPiece]:
    return Remembered(writing.cut)


@lru_cache(maxsize=16)
def _order(language: str, alphabet: tuple[str, ...], dotless_i: bool) -> "TypedOrder | LocaleOrder":
    from lexitool.text.collation import TypedOrder, locale_order

    if not alphabet:
        return locale_order(language)
    return TypedOrder(alphabet, lambda text: folded(text, dotless_i=dotless_i, keep_marks=True))
