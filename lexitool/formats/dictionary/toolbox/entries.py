"""Reading one record, or one subentry, by MDF's markers.

The last letter of a marker such as \\ge names its language: e for English, n for the national language and r
for a regional one. That letter is the reading's `meanings`.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from lexitool.formats.dictionary.file_entries import (
    STEM,
    VARIANT,
    FileEntry,
    FileExample,
    FileSense,
    Gloss,
    Link,
    Reading,
    is_gloss,
    items,
    listed,
    reading_of,
)
from lexitool.formats.dictionary.toolbox.fields import Field, Record
from lexitool.lexicon.entries import Original
from lexitool.lexicon.ids import is_word

LETTERS = "enr"
# Labels by marker.
FORMS = {"pl": "plural", "sg": "singular", "va": VARIANT, "a": ""}
RELATIONS = {"cf": "", "sy": "synonym", "an": "antonym"}
# Lexitool's own marker, for candidates that nobody has reviewed.
SUGGESTED = "sug"
OF_EXAMPLE = re.compile("rf|x[a-z]")
_OF_SENSE = re.compile("[gdruxoe][venr]|rf|xg|sd|is|th|sc|pc")
_OF_RECORD = re.compile("dt|st|bw|et|eg|es|ec|ph|hm|lc|mn|va|ve|vn|vr|pl|sg|pd[lvenr]?|a|nt|cf|sy|an|l[fv]")
# MDF writes a gloss of several words as big_house.
_JOINER = re.compile(r"(?<=[^\W_])_(?=[^\W_])")


def read_original(original: Original) -> FileEntry:
    return read_entry(Record(original.text), reading_of(original)).bound(original)


def read_entry(record: Record, reading: Reading, parent: str = "") -> FileEntry:
    """`parent` is a name of the entry that a subentry stands in."""
    first = record.fields[0]
    head = next((field for field in record.find("lc") if is_word(field.text)), first)
    if not is_word(head.text):
        return FileEntry()
    number, spoken = _first_text(record.find("hm")), record.find("ph")[:1]
    entry = FileEntry(
        names=[word + gap for word in (head.text, first.text) for gap in (number, f" {number}".rstrip(), "")],
        headword=head.text,
        homograph=int(number) if number.isdecimal() and len(number) < 9 else 0,
        pronunciation=_first_text(spoken),
        note="\n".join(field.text for field in record.find("nt") if field.text),
        links=[Link(parent, filed=True)] * (first.marker == "se") + list(_links(record)),
        places={("entry", ""): record, ("headword", ""): head, ("pronunciation", ""): spoken},
    )
    label = ""
    for field in record.fields:
        label = field.text if field.marker == "pdl" else label
        if field.marker in (*FORMS, "pdv") or (field is first and first.text != head.text):
            for text in items(field.text):
                if text not in entry.forms:
                    entry.forms[text] = STEM if field is first else FORMS.get(field.marker, label)
                    entry.places["forms", text] = field
    entry.senses = _senses(record, reading)
    return entry


def gloss_text(item: str) -> str:
    return _JOINER.sub(" ", item)


def _first_text(fields: list[Field]) -> str:
    return fields[0].text if fields else ""


def _links(record: Record) -> Iterator[Link]:
    function = ""
    for field in record.fields:
        text = field.text if field.marker in (*RELATIONS, "lv", "lf", "mn") else ""
        if field.marker == "lf":
            function, _, text = (part.strip() for part in text.partition("="))
        for name in items(text):
            filed = field.marker == "mn"
            yield Link(name, "" if filed else RELATIONS.get(field.marker, function), filed, place=field)


def _number_senses(record: Record) -> int:
    """Some put \\sn under \\ps and some \\ps under \\sn. Gives the number of senses."""
    kinds = [
        field.marker if field.marker in ("ps", "sn") else "text" * bool(_OF_SENSE.fullmatch(field.marker))
        for field in record.fields
    ]
    # Some put \ps after each numbered sense's glosses.
    trailing = [kind for kind in kinds if kind][-2:] == ["text", "ps"]
    count, seen, labelled = 0, set[str](), False
    for field, kind, following in zip(record.fields, kinds, [*kinds[1:], ""], strict=True):
        opens = kind == "sn" or following == "sn" or labelled
        if trailing and kind == "ps" and "ps" not in seen and "sn" in seen:
            opens = False
        if kind and (not count or (kind != "text" and (kind in seen or ("text" in seen and opens)))):
            count, seen = count + 1, set()
        seen.add(kind)
        labelled = labelled or kind == "ps"
        field.sense = 0 if _OF_RECORD.fullmatch(field.marker) else count
    # What follows the last sense may as well be the record's own.
    for field in reversed(record.fields):
        if field.marker in ("ps", "sn") or _OF_SENSE.fullmatch(field.marker):
            break
        field.sense = 0
    return count


def keep_senses_apart(record: Record, reading: Reading) -> None:
    """Senses that say nothing get an empty gloss, if the record would otherwise be read with other senses."""
    senses = [list(own) for _, own in groupby((f for f in record.fields if f.sense), lambda f: f.sense)]
    empty = [own for own in senses if not any(_OF_SENSE.fullmatch(field.marker) for field in own)]
    if empty:
        _number_senses(again := Record(str(record)))
        if _sense_starts(again) != _sense_starts(record):
            for own in empty:
                record.insert(own[-1], f"g{reading.meanings}", "", own[0].sense)


def _sense_starts(record: Record) -> list[int]:
    return sorted(
        {f.sense: place for place, f in reversed(list(enumerate(record.fields))) if f.sense}.values()
    )


def _senses(record: Record, reading: Reading) -> list[FileSense]:
    grouped: list[dict[str, list[Field]]] = [{} for _ in range(_number_senses(record) + 1)]
    examples: list[list[dict[str, Field]]] = [[] for _ in grouped]
    for field in record.fields:
        grouped[field.sense].setdefault(field.marker, []).append(field)
        if OF_EXAMPLE.fullmatch(field.marker):
            own = examples[field.sense]
            if not own or field.marker in own[-1] or (field.marker == "rf" and "xv" in own[-1]):
                own.append({})
            own[-1][field.marker] = field
    senses, label, letter = [], "", reading.meanings
    for number, fields in enumerate(grouped[1:], 1):
        label = fields["ps"][0].text if "ps" in fields else label
        definition, domain, usage = (
            listed(field.text for field in fields.get(marker, ()))
            for marker in (f"d{letter}", "sd", f"u{letter}")
        )
        sense = FileSense("", number, label, definition=definition, domain=domain, usage=usage, place=number)
        sense.add(_glosses(fields.get(f"g{letter}", [])))
        if not sense.glosses and reading.defining and is_gloss(definition):
            sense.add(_glosses(fields.get(f"d{letter}", [])))
            sense.definition = ""
        for parts in examples[number]:
            text, translation, source = (
                parts[m].text if m in parts else "" for m in ("xv", f"x{letter}", "rf")
            )
            if text or translation:
                sense.examples.append(FileExample(text, translation, source, place=parts))
        senses.append(sense)
    return senses


def _glosses(fields: list[Field]) -> Iterator[Gloss]:
    return (Gloss(gloss_text(item), place=field) for field in fields for item in items(field.text))
