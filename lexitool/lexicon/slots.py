"""The fields that the log can set: their names in the file, and what each may hold."""

import json
from collections.abc import Callable
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from lexitool.lexicon.entries import Example, Named, Original, Status
from lexitool.lexicon.ids import EntryId

# The stored value of a slot that is empty.
NOTHING = "null"
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Part(IntEnum):
    """What a field belongs to, and so what a slot's `part` is."""

    # Empty.
    ENTRY = auto()
    # The id of the other language's entry. A pair is stored once, under the smaller of its two ids.
    PAIR = auto()
    TRANSLATION = auto()
    # Their own ids.
    SENSE = auto()
    EXAMPLE = auto()
    # Its text.
    FORM = auto()
    # The id of the entry that is referred to.
    REFERENCE = auto()
    PHRASE = auto()
    # The name of the file's format.
    ORIGINAL = auto()


class Slot(NamedTuple):
    """One field of an entry, or of a part of it."""

    entry: EntryId
    part: str
    # A key of FIELDS.
    field: str

    @property
    def kind(self) -> Part:
        return FIELDS[self.field].part


class Field(NamedTuple):
    part: Part
    # Its name in `entries.py`.
    attribute: str
    read: Callable[[Any], Any]


def _only(kind: type) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r} is not a {kind.__name__}")
        return value

    return read


_text, _flag = _only(str), _only(bool)


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(map(_text, _only(list)(values)))


def _named(rows: Any) -> Named:
    return tuple((name, text) for name, text in map(_texts, rows))


def _label(value: Any) -> str:
    """Stored in a list, since a part whose label is empty is still there."""
    (label,) = _texts(value)
    return label


def _example(value: Any) -> Example:
    text, translation, source, under = _texts(value)
    return Example(text, translation, source, under)


def _original(value: Any) -> Original:
    text, key, headwords, meanings, defining, parts = _only(list)(value)
    return Original(
        _text(text), _text(key), _text(headwords), _text(meanings), _flag(defining), _texts(parts)
    )


def _share(value: Any) -> float:
    if not 0 <= value <= 1:
        raise ValueError("a share is from 0 to 1")
    return float(value)


def _sense_number(value: Any) -> int:
    if not 0 <= _only(int)(value) < 2**31:
        raise ValueError("a sense number is a positive whole number")
    return int(value)


STATUS, HEADWORD, ORIGINAL = "pair/status", "entry/headword", "original"
# An imported entry, or a sense, is there for as long as this field of it is set.
ADDED, SENSE_NUMBER = "entry/added", "sense/number"
# These keys are the file format: they never change.
FIELDS = {
    HEADWORD: Field(Part.ENTRY, "headword", _text),
    "entry/part-of-speech": Field(Part.ENTRY, "part_of_speech", _text),
    "entry/gender": Field(Part.ENTRY, "gender", _text),
    "entry/pronunciation": Field(Part.ENTRY, "pronunciation", _text),
    "entry/scripts": Field(Part.ENTRY, "scripts", _named),
    "entry/note": Field(Part.ENTRY, "note", _text),
    "entry/fields": Field(Part.ENTRY, "fields", _named),
    "entry/dictionary-form": Field(Part.ENTRY, "dictionary_form", _text),
    ADDED: Field(Part.ENTRY, "added", _flag),
    "entry/none-fits": Field(Part.ENTRY, "none_fits", _flag),
    "entry/skipped": Field(Part.ENTRY, "skipped", _flag),
    "entry/flagged": Field(Part.ENTRY, "flagged", _flag),
    "entry/finished": Field(Part.ENTRY, "finished", _flag),
    STATUS: Field(Part.PAIR, "status", Status),
    "translation/senses": Field(Part.TRANSLATION, "senses", _texts),
    "translation/gender": Field(Part.TRANSLATION, "gender", _text),
    "translation/share": Field(Part.TRANSLATION, "share", _share),
    "translation/note": Field(Part.TRANSLATION, "note", _text),
    "translation/fields": Field(Part.TRANSLATION, "fields", _named),
    SENSE_NUMBER: Field(Part.SENSE, "number", _sense_number),
    "sense/part-of-speech": Field(Part.SENSE, "part_of_speech", _text),
    "sense/gender": Field(Part.SENSE, "gender", _text),
    "sense/definition": Field(Part.SENSE, "definition", _text),
    "sense/definition-language": Field(Part.SENSE, "definition_language", _text),
    "sense/domain": Field(Part.SENSE, "domain", _text),
    "sense/usage": Field(Part.SENSE, "usage", _text),
    "sense/guid": Field(Part.SENSE, "guid", _text),
    "example": Field(Part.EXAMPLE, "", _example),
    "form": Field(Part.FORM, "", _label),
    "reference": Field(Part.REFERENCE, "", _label),
    "phrase": Field(Part.PHRASE, "", _flag),
    ORIGINAL: Field(Part.ORIGINAL, "", _original),
}
_NAMES = {(field.part, field.attribute): name for name, field in FIELDS.items()}
# The parts that are other entries.
LINKS = frozenset((Part.PAIR, Part.TRANSLATION, Part.REFERENCE, Part.PHRASE))


def slot_of(entry: EntryId, kind: Part, part: str = "", attribute: str = "") -> Slot:
    if kind is Part.PAIR and part < entry:
        entry, part = EntryId(part), entry
    return Slot(entry, part, _NAMES[kind, attribute])


def encode(field: str, value: Any) -> str:
    """None, or the field's default, empties the slot."""
    read = FIELDS[field].read
    if value is None or (read is Status and value == Status.SUGGESTED):
        return NOTHING
    if read is _label:
        value = [value]
    elif read is _example:
        value = [value.text, value.translation, value.source, value.under]
    elif read is _original:
        value = [value.text, value.key, value.headwords, value.meanings, value.defining, value.parts]
    elif read is _share:
        value = float(value)
    elif read is not _sense_number and not value:
        return NOTHING
    return _to_json(value)


@lru_cache(maxsize=256)
def decode(field: str, stored: str) -> Any:
    """None for an empty slot. Raises ValueError for what this field cannot hold."""
    try:
        read = FIELDS[field].read
        return None if stored == NOTHING else read(json.loads(stored))
    except (KeyError, RecursionError, TypeError) as error:
        raise ValueError(f"{field} cannot be {stored[:80]}") from error
