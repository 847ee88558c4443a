"""Cells in text files: finding the separator, quoting, and keeping text from being taken for a formula."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from pathlib import Path

import regex

from lexitool.errors import InputError

Row = tuple[str, ...]

_SAMPLE_ROWS = 200
_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t;,|])"?\s*', re.IGNORECASE)
_NEEDS_QUOTES = re.compile('[\t\r\n"]|^\ufeff')
# A suffix such as -ने and a negative number can run nothing, so they are written as they are.
_FORMULA = regex.compile(
    r"'*+\s*+(?:[=+@]|-(?![\p{L}\p{M}\u200c\u200d ,/-]*+\Z|[0-9]++(?:\.[0-9]++)?(?:e[-+][0-9]++)?\Z))"
)

# A cell may hold a whole document.
csv.field_size_limit(2**31 - 1)


def tsv_cell(text: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the text. Reading takes it off again."""
    if not text[:1].isalpha() and _FORMULA.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def split_lines(text: str) -> list[str]:
    """At line ends only, where `str.splitlines` would also cut at characters that a cell may hold."""
    return StringIO(text, newline="").readlines()


def delimited_rows(path: Path, text: str, split_at_spaces: bool) -> Iterator[tuple[int, Row]]:
    """Each row with the line on which it starts. Spaces separate cells only if nothing else does."""
    lines = split_lines(text)
    if lines and (declared := _DECLARED_SEPARATOR.fullmatch(lines[0])):
        lines[0] = ""
        separator, width = _find_separator(path, lines, declared[1], declared[1])
    else:
        separator, width = _find_separator(path, lines, ";,|", "\t")
    if width == 1 and split_at_spaces:
        return ((number, _unguarded(line.split())) for number, line in enumerate(lines, 1))
    return _rows(path, lines, separator, width)


def _find_separator(path: Path, lines: list[str], others: str, usual: str) -> tuple[str, int]:
    """The separator that splits most rows, and the commonest number of cells that it gives."""
    scores = {}
    for separator in usual + others:
        try:
            filled = (row for _, row in _rows(path, lines, separator, 0) if "".join(row).strip())
            rows = [row for row in islice(filled, _SAMPLE_ROWS) if not row[0].startswith("# ")]
        except InputError:
            rows = [tuple(lines[0].rstrip().split(separator))]
        split = Counter(len(row) for row in rows if len(row) > 1)
        # A title of a line or two must not outvote a short table.
        titles = next((place for place, row in enumerate(rows[:3]) if len(row) > 1), 0)
        if split and 2 * split.total() >= len(rows) - (titles if split.total() > 1 else 0):
            share = split.total() / len(rows)
            # Quoted cells of several lines pair up only with the right separator, whatever is inside them.
            paired = share == 1 and any("\n" in cell for row in rows for cell in row[1:])
            scores[separator, split.most_common(1)[0][0]] = paired, separator == usual, share
    return max(scores, key=scores.__getitem__, default=(usual, 1))


def _rows(path: Path, lines: list[str], separator: str, width: int) -> Iterator[tuple[int, Row]]:
    place, reread = 0, 0
    while place < len(lines):
        line, used = lines[place], 1
        cells = line.rstrip("\r\n").split(separator)
        if '"' in line:
            quoted, used = _quoted_row(lines, place, separator)
            if quoted is not None and not _stray_quotes(
                lines[place : place + used], quoted, separator, width
            ):
                cells = quoted
            elif used > 1:
                reread, used = reread + used, 1
                if (quoted is None and separator != "\t") or reread > 10 * len(lines):
                    raise InputError(f"{path}, line {place + 1}: a quotation mark is opened and not closed.")
        yield place + 1, _unguarded(cells) if "'" in line or used > 1 else tuple(cells)
        place += used


def _quoted_row(lines: list[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """The cells, or None if the quotation marks do not pair up, and how many lines were read."""
    reader = csv.reader(map(lines.__getitem__, range(start, len(lines))), delimiter=separator, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None, reader.line_num


def _stray_quotes(lines: list[str], quoted: list[str], separator: str, width: int) -> bool:
    """Whether two marks that happen to pair up have swallowed what are plainly whole rows or cells."""
    swallowed = len(lines) > 1 or len(quoted) < width
    whole_rows = all(line.count(separator) + 1 == width for line in lines)
    return separator == "\t" and width > 1 and swallowed and whole_rows


def _unguarded(cells: list[str]) -> Row:
    return tuple(cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells)
