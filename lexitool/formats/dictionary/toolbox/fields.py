"""The fields of a Toolbox record: a marker at the start of a line, and text up to the next one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

_START = re.compile(r"(?<![^\r\n])(?=\\[^\s\\])")
_MARKER = re.compile(r"\\(\S+)")
_LINE_END = re.compile(r"\s*[\r\n]\s*")


@dataclass(eq=False, slots=True)
class Field:
    marker: str
    # As in the file, with its marker and its line ends.
    raw: str
    # Counts the record's senses from 1. It is 0 for the record's own fields.
    sense: int = 0

    @property
    def text(self) -> str:
        """Toolbox wraps long lines."""
        return one_line(self.raw[len(self.marker) + 1 :])


def one_line(text: str) -> str:
    return _LINE_END.sub(" ", text).strip()


def split_fields(text: str) -> list[Field]:
    """Any text before the first marker is a field with none."""
    # Not `split`, which would hold up every other thread for the whole of a large file.
    edges = [0, *(found.start() for found in _START.finditer(text)), len(text)]
    pieces = (text[start:end] for start, end in pairwise(edges) if start < end)
    return [Field(found[1] if (found := _MARKER.match(raw)) else "", raw) for raw in pieces]


def line_end(text: str) -> str:
    return "\n" if "\n" in text and "\r\n" not in text else "\r\n"


class Record:
    """Fields that are not edited keep every character."""

    def __init__(self, text: str, end: str = "") -> None:
        self._end, body = end or line_end(text), text.rstrip("\r\n")
        self._tail = text[len(body) :]
        self.fields = split_fields(body + self._end)

    def __str__(self) -> str:
        return "".join(field.raw for field in self.fields).rstrip("\r\n") + self._tail

    def find(self, marker: str, sense: int | None = None) -> list[Field]:
        return [field for field in self.fields if field.marker == marker and sense in (None, field.sense)]

    def last(self, wanted: Callable[[Field], object]) -> Field:
        """The record's first field, if none is such."""
        return next(filter(wanted, reversed(self.fields)), self.fields[0])

    def set(self, field: Field, text: str) -> None:
        field.raw = f"\\{field.marker} {one_line(text)}".rstrip() + self._end

    def insert(self, after: Field, marker: str, text: str, sense: int = 0) -> Field:
        field = Field(marker, "", sense)
        self.set(field, text)
        self.fields.insert(self.fields.index(after) + 1, field)
        return field

    def remove(self, *fields: Field) -> None:
        self.fields = [field for field in self.fields if field not in fields]

    def lead_with(self, marker: str) -> None:
        """Move this field to the start of each sense, or to just after its number."""
        for field in self.find(marker):
            first = next(
                other for other in self.fields if other.sense == field.sense and other.marker != "sn"
            )
            if first is not field:
                self.remove(field)
                self.fields.insert(self.fields.index(first), field)

    def put(
        self, old: Sequence[Field], texts: Sequence[str], after: Field, marker: str, sense: int = 0
    ) -> None:
        """Make these fields say these texts, one each. More go after the last of them, or else `after`."""
        texts = list(filter(None, map(one_line, texts)))
        had = [field.text for field in old]
        staying = [text for text in had if text in texts]
        staying = staying if staying == texts[: len(staying)] else []
        new, spare = texts[len(staying) :], [field for field in old if field.text not in staying]
        after = old[-1] if old else after
        for text in new:
            if spare:
                self.set(spare.pop(0), text)
            else:
                after = self.insert(after, marker, text, sense)
        self.remove(*spare)
