"""A book for a printer. Users' text reaches Typst as JSON, and never as its markup."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import regex

from lexitool.errors import InputError
from lexitool.files import replacing
from lexitool.formats.publish.book import Article, Book, Part
from lexitool.formats.publish.direction import begins_right_to_left, directed
from lexitool.formats.publish.looks import GREY, LOOKS, MEASURES
from lexitool.formats.publish.typefaces import Typefaces, choose_typefaces
from lexitool.formats.publish.typesetter import typeset
from lexitool.lexicon.layout import Style, run_in
from lexitool.progress import Progress

# By paper, in the scripts that have spaces. Such a word may not fit a column, so it may be broken anywhere.
_LONG_WORD = {
    paper: re.compile(f"[!-\u0dff\u1e00-\u1fff]{{{length},}}") for paper, length in (("a4", 38), ("a5", 31))
}
_LETTER = regex.compile(r"\X")
_LONGEST_RUNNING_HEAD = 24
# These look the same in any style but a raised one.
_GAPS = " ,،\u00a0\u200e\u200f"
_RAISED = {style for style, look in LOOKS.items() if look.raised}
# Typst needs about 200 times as much memory as it is given data.
MOST_BYTES = 40_000_000
_LEVELS_ABOVE_AN_ARTICLE = 6


def write(book: Book, path: Path, progress: Progress) -> list[str]:
    typefaces = choose_typefaces(book, progress.part(0, 0))
    if typefaces.unreadable:
        raise InputError(" ".join(typefaces.notices))
    with replacing(path) as draft:
        draft.write_bytes(as_pdf(book, typefaces, progress))
        progress.check()
    return typefaces.notices


def as_pdf(book: Book, typefaces: Typefaces, progress: Progress) -> bytes:
    setting, step = _Setting(book, typefaces), progress.part(0, 0.1)
    data = {
        "front": {name: _directed(text) for name, text in asdict(book.front).items()},
        "imprint": list(map(_directed, book.imprint)),
        "count": sum(map(len, book.parts)),
        "paper": book.paper,
        "measures": MEASURES[book.paper]._asdict(),
        "tall": bool(typefaces.upright),
        "grey": GREY,
        "fonts": typefaces.families[""],
        "parts": [setting.part(part, share) for part, share in step.shares(book.parts)],
        "styles": setting.styles(),
    }
    encoded = _as_json(data, _LEVELS_ABOVE_AN_ARTICLE)
    if len(encoded) > MOST_BYTES:
        fitting = len(book.parts[0]) * MOST_BYTES // len(encoded)
        raise InputError(
            f"This book is too long to typeset at once: about {fitting:,} such entries would fit. "
            "Choose fewer entries or suggestions, or leave out the index."
        )
    return typeset(encoded, progress.part(0.1, 1, "Typesetting the pages"))


def _as_json(value: object, levels: int) -> bytes:
    """These outer levels are joined here, since one call for a whole book would hold up the window."""
    if levels and isinstance(value, list):
        return b"[%b]" % b",".join([_as_json(item, levels - 1) for item in value])
    if levels and isinstance(value, dict):
        items = [_as_json(name, 0) + b":" + _as_json(item, levels - 1) for name, item in value.items()]
        return b"{%b}" % b",".join(items)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


class _Setting:
    """Turns parts into what book.typ reads, numbering each style and language as it comes up."""

    def __init__(self, book: Book, typefaces: Typefaces) -> None:
        self._book, self._typefaces = book, typefaces
        self._styles: dict[tuple[Style, str], int] = {}
        self._numbers = count()
        self._anchors = {article.id: str(place) for place, article in enumerate(book.parts[0].articles())}

    def part(self, part: Part, progress: Progress) -> dict[str, Any]:
        leftward = self._book.right_to_left(part.language)
        return {
            "title": _directed(part.title),
            "leftward": leftward,
            "writing": self._writing(part.language),
            "sections": [
                [letter, [self._article(article, leftward) for article in step.each(articles)]]
                for (letter, articles), step in progress.shares(part.sections)
            ],
        }

    def styles(self) -> list[dict[str, Any]]:
        made = []
        for style, language in self._styles:
            look, size = LOOKS[style], self._typefaces.sizes[language]
            italic = look.italic and language not in self._typefaces.upright
            fitted = look._replace(italic=italic, size=look.size * size)
            made.append(fitted._asdict() | {"writing": self._writing(language)})
        return made

    def _writing(self, language: str) -> dict[str, Any]:
        """The language picks a font's own shapes of letters, such as Marathi's."""
        code = language.partition("-")[0]
        known = re.fullmatch("[a-z]{2,3}", code)
        return {"font": self._typefaces.families[language], "lang": code if known else "und"}

    def _article(self, article: Article, leftward: bool) -> list[Any]:
        head = " ".join(article.word.split())
        if (
            len(head) > _LONGEST_RUNNING_HEAD
            and len(letters := _LETTER.findall(head)) > _LONGEST_RUNNING_HEAD
        ):
            head = "".join(letters[:_LONGEST_RUNNING_HEAD]) + "…"
        return [head, str(next(self._numbers)), list(self._pieces(article, leftward))]

    def _pieces(self, article: Article, leftward: bool) -> Iterator[list[Any]]:
        """Each as its style, its text and any anchor that it leads to. Fewer pieces typeset sooner."""
        last: list[Any] = []
        for (style, text, language, link), _ in directed(self._book, run_in(article.paragraphs), leftward):
            text = _LONG_WORD[self._book.paper].sub(
                lambda word: "\u200b".join(_LETTER.findall(word[0])), text
            )
            # The index has no links, which would double its size.
            anchor = article.id and self._anchors.get(link)
            piece = [(style, language), text, *([anchor] if anchor else [])]
            is_gap = style is Style.PLAIN and not text.strip(_GAPS)
            if len(last) == len(piece) == 2 and (
                last[0] == piece[0] or (is_gap and last[0][0] not in _RAISED)
            ):
                last[1] += text
            else:
                yield from self._numbered(last)
                last = piece
        yield from self._numbered(last)

    def _numbered(self, piece: list[Any]) -> Iterator[list[Any]]:
        if piece:
            yield [self._styles.setdefault(piece[0], len(self._styles)), *piece[1:]]


def _directed(text: str) -> dict[str, Any]:
    return {"text": text, "leftward": begins_right_to_left(text)}
