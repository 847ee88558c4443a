"""How an export will look, before it is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO

from lexitool.formats.dictionary.columns import FIRST_COLUMNS, detail_rows
from lexitool.formats.dictionary.exports import FORMATS
from lexitool.formats.publish import html, stardict
from lexitool.formats.publish.book import Book
from lexitool.formats.publish.media import MEDIA
from lexitool.formats.publish.pdf import as_pdf
from lexitool.formats.publish.pictures import Picture, opening_pages
from lexitool.formats.publish.typefaces import choose_typefaces
from lexitool.lexicon.dictionary import Dictionary
from lexitool.progress import Progress
from lexitool.services.dictionary.edition import Edition

_ROWS = 40
# More than a page holds.
_ARTICLES = 150
_TABLES = ("tsv", "xlsx", "tbx")
_ID = re.compile(r'^(<\w+) id="\w+"')
_ALWAYS_HELD = ("source", "target", "confidence", "status")


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


@dataclass(frozen=True)
class RichText:
    html: str
    css: str = ""


# A string is the file's own text.
View = Table | RichText | list[Picture] | str


@dataclass(frozen=True)
class Preview:
    entries: View = ""
    front: View | None = None
    index: View | None = None
    # What the file will not hold, or not show well.
    notes: list[str] = field(default_factory=list)


def preview(edition: Edition, width: int, progress: Progress) -> Preview:
    """`width` is that of a page's picture, in dots."""
    kind, dictionary = edition.kind, edition.dictionary
    if edition.is_empty:
        return Preview()
    if edition.book and kind in MEDIA and MEDIA[kind].on_paper:
        return _on_paper(edition, edition.book, width, progress)
    notes = [*(FORMATS[kind].losses(dictionary) if kind in FORMATS else ()), *edition.notes]
    if edition.book:
        return replace(_on_screen(edition.book.opening(_ROWS), kind), notes=notes)
    if kind in _TABLES:
        return Preview(_table(dictionary, kind), notes=notes)
    stream = BytesIO()
    FORMATS[kind].write(dictionary.head(_ROWS), stream, progress)
    return Preview(stream.getvalue().decode(), notes=notes)


def _on_paper(edition: Edition, book: Book, width: int, progress: Progress) -> Preview:
    typefaces = choose_typefaces(book, progress.part(0, 0))
    front, (entries, *index) = opening_pages(as_pdf(book.opening(_ARTICLES), typefaces, progress), width)
    if edition.kind == "docx":
        notes = ["Word sets the pages itself, in the fonts that it has, so its lines will break elsewhere."]
    else:
        notes = typefaces.notices
    return Preview([entries], front, index or None, [*notes, *edition.notes])


def _on_screen(book: Book, kind: str) -> Preview:
    """In the file's own markup. A file for another dictionary program is shown as its entries."""
    if kind == "html":
        css, lines = html.styles_css(book, "gray", ()), list(html.entry_lines(book))
        # Qt knows no article, and parts the first letter of anything that has an id from its marks.
        lines = [
            _ID.sub(r"\1", line).replace("<article", "<div").replace("</article", "</div") for line in lines
        ]
        count = len(book.parts[0]) + len(book.parts[0].sections)
    else:
        css, lines = "div{margin-bottom:8px}", [line for _, line in stardict.articles_html(book)]
        count = len(book.parts[0])
    front = RichText(html.front_html(book)) if kind in MEDIA else None
    index = RichText("".join(lines[count:]), css) if lines[count:] else None
    return Preview(RichText("".join(lines[:count]), css), front, index)


def _table(dictionary: Dictionary, kind: str) -> Table:
    start, holds = dictionary.head(_ROWS), FORMATS[kind].holds
    names, details = detail_rows(dictionary)
    header = [name for name in (*FIRST_COLUMNS, *names) if holds is None or name in (*_ALWAYS_HELD, *holds)]
    rows = []
    for row, pair in enumerate(start.rows(range(len(start)))):
        confidence = "" if pair.confidence is None else f"{pair.confidence:.4f}"
        first = (pair.source, pair.target, f"{pair.probability:.6f}", confidence, pair.status, pair.group)
        cells = dict(zip(FIRST_COLUMNS, first, strict=True)) | details.get(row, {})
        rows.append([cells.get(name) for name in header])
    return Table(header, rows)
