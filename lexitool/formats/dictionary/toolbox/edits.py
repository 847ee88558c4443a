"""Altering a Toolbox record where it differs from the lexicon's entry, and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from lexitool.formats.dictionary.file_entries import (
    FileEntry,
    FileExample,
    FileSense,
    Reading,
    credited,
    differences,
    is_gloss,
    items,
    paired_senses,
    revised_items,
    uncredited,
)
from lexitool.formats.dictionary.toolbox.entries import FORMS, RELATIONS, gloss_text, keep_senses_apart
from lexitool.formats.dictionary.toolbox.fields import Field, Record
from lexitool.lexicon.ids import spelling

_HEAD = ("hm", "lc", "ph", "a")
_FORM_MARKERS = {label: marker for marker, label in FORMS.items()}
_RELATION_MARKERS = {label: marker for marker, label in RELATIONS.items()}


@dataclass(frozen=True)
class RecordEditor:
    record: Record
    reading: Reading
    credit: str
    # What to call the entry with this id, given what a link has called it so far.
    entry_name: Callable[[str, str], str]

    def edit(self, before: FileEntry, after: FileEntry) -> None:
        record = self.record
        if spelling(after.headword) != spelling(before.headword):
            record.set(before.places["headword", ""], after.headword)
        if before.pronunciation and not after.pronunciation and len(spoken := record.find("ph")) > 1:
            # Or the second, which was never shown, would be read in its place.
            record.set(spoken[0], "")
        elif after.pronunciation != before.pronunciation:
            record.put(before.places["pronunciation", ""], [after.pronunciation], self._head(), "ph")
        self._edit_senses(before, after)
        self._edit_links(before, after)
        self._edit_forms(before, after)
        if after.note != before.note:
            record.put(record.find("nt"), after.note.splitlines(), self.end(), "nt")

    def end(self) -> Field:
        return self.record.last(lambda field: field.marker != "dt")

    def _head(self) -> Field:
        fields = self.record.fields
        return fields[next((at for at, field in enumerate(fields[1:]) if field.marker not in _HEAD), -1)]

    def _end_of(self, sense: int, *markers: str) -> Field:
        """The sense's last field with one of these markers, or of any if none is named."""
        own = [field for field in self.record.fields if field.sense == sense]
        return next((field for field in reversed(own) if field.marker in markers or not markers), own[0])

    def _revise(self, field: Field, gone: str, new: list[str]) -> None:
        """Take an item out of a field's list."""
        if text := revised_items(field.text, [spelling(gone)], new):
            self.record.set(field, text)
        elif field is not self.record.fields[0]:
            self.record.remove(field)

    def _edit_senses(self, before: FileEntry, after: FileEntry) -> None:
        record, was = self.record, paired_senses(before.senses, after.senses)
        count, label = len(before.senses), ""
        numbers = [field.text for field in record.find("sn")]
        if None in was:
            # After a sense's glosses, a part of speech would seem to be the next sense's.
            record.lead_with("ps")
        kept = {old.place for old in was if old}
        end = record.last(lambda field: field.sense) if count else self._head()
        senses = []
        for old, sense in zip(was, after.senses, strict=True):
            if not old:
                count += 1
                end, old = self._add_sense(before, sense.id, end, count)
            senses.append((old, sense))
        record.remove(
            *(field for field in record.fields if field.sense in {*range(1, len(before.senses) + 1)} - kept)
        )
        order = {old.place: place for place, (old, _) in enumerate(senses)}
        in_order = iter(
            sorted((field for field in record.fields if field.sense), key=lambda field: order[field.sense])
        )
        record.fields = [next(in_order) if field.sense else field for field in record.fields]
        for old, sense in senses:
            self._edit_label(old.place, label, sense.part_of_speech)
            self._edit_sense(before, old, sense)
            label = sense.part_of_speech
        if count > len(before.senses) or (
            len(kept) < count and numbers == [str(n + 1) for n in range(count)]
        ):
            self._renumber(list(order), len(before.senses))
        keep_senses_apart(record, self.reading)

    def _add_sense(self, entry: FileEntry, own: str, end: Field, number: int) -> tuple[Field, FileSense]:
        """Gives its last field too. One that the file deleted gets its fields back, but for its examples."""
        end = self.record.insert(end, "sn", "", number)
        if not (old := entry.dropped_sense(own)):
            return end, FileSense(place=number)
        shown = [field for example in old.examples for field in example.place.values()]
        for field in entry.dropped[own].places["entry", ""].fields:
            if field.sense == old.place and field.marker not in ("sn", "ps") and field not in shown:
                end = self.record.insert(end, field.marker, field.text, number)
        return end, replace(old, place=number, examples=[])

    def _add_example(self, entry: FileEntry, own: str, sense: int) -> FileExample:
        old = entry.dropped_example(own) or FileExample(place={})
        fields = {m: self.record.insert(self._end_of(sense), m, f.text, sense) for m, f in old.place.items()}
        return replace(old, place=fields)

    def _edit_label(self, sense: int, inherited: str, label: str) -> None:
        """A part of speech holds until the next one."""
        record = self.record
        if own := record.find("ps", sense):
            if own[0].text != label:
                record.set(own[0], label)
        elif label != inherited:
            first = next(place for place, field in enumerate(record.fields) if field.sense == sense)
            record.insert(record.fields[first - 1], "ps", label, sense)

    def _renumber(self, senses: list[int], imported: int) -> None:
        record = self.record
        for number, sense in enumerate(senses, 1):
            own = record.find("sn", sense)
            if len(senses) == 1 and sense > imported:
                record.remove(*own)
            elif own and own[0].text != str(number) and (own[0].text.isdecimal() or sense > imported):
                record.set(own[0], str(number))
            elif not own and len(senses) > 1:
                first = next(place for place, field in enumerate(record.fields) if field.sense == sense)
                record.insert(
                    record.fields[first - (record.fields[first].marker != "ps")], "sn", str(number), sense
                )

    def _edit_sense(self, entry: FileEntry, before: FileSense, after: FileSense) -> None:
        record, sense, letter = self.record, before.place, self.reading.meanings
        # Holds the sense's place while its fields come and go.
        anchor = record.insert(self._end_of(sense, "ps", "sn"), "sn", "", sense)
        self._edit_meaning(before, after)
        examples = {example.id: example for example in before.examples}
        for example in after.examples:
            known = examples.pop(example.id, None) or self._add_example(entry, example.id, sense)
            self._edit_example(sense, known, example)
        for example in examples.values():
            record.remove(*example.place.values())
        for marker, old, new in (
            (f"u{letter}", before.usage, after.usage),
            ("sd", before.domain, after.domain),
        ):
            if new != old:
                record.put(record.find(marker, sense), items(new), self._end_of(sense), marker, sense)
        if any(field.sense == sense and field is not anchor for field in record.fields):
            record.remove(anchor)

    def _edit_meaning(self, before: FileSense, after: FileSense) -> None:
        record, sense = self.record, before.place
        gloss, definition = f"g{self.reading.meanings}", f"d{self.reading.meanings}"
        texts = "; ".join(made.text for made in after.glosses.values())
        defined = (
            self.reading.defining
            and not before.definition
            and not any(f.text for f in record.find(gloss, sense))
        )
        stays = defined and not after.definition and is_gloss(texts)
        had = {} if defined and not stays else before.glosses
        new = [made.text for name, made in after.glosses.items() if name not in had]
        for field in record.find(definition if stays else gloss, sense):
            for item in items(field.text):
                if spelling(gloss_text(item)) not in after.glosses:
                    self._revise(field, item, new)
        if new and (fields := record.find(definition if stays else gloss, sense)):
            record.set(fields[-1], "; ".join(filter(None, (fields[-1].text, *new))))
        elif new:
            record.insert(
                self._end_of(sense, "ps", "sn"), definition if stays else gloss, "; ".join(new), sense
            )
        if after.definition != before.definition:
            place = self._end_of(sense, "ps", "sn", gloss)
            record.put(record.find(definition, sense), [after.definition], place, definition, sense)

    def _edit_example(self, sense: int, before: FileExample, after: FileExample) -> None:
        record, parts = self.record, before.place
        same_source = after.source in (before.source, uncredited(before.source))
        source = (
            before.source if same_source else credited(after.source, "" if before.source else self.credit)
        )
        own = [place for place, field in enumerate(record.fields) if field in parts.values()]
        last = record.fields[own[0] - 1] if own else self._end_of(sense)
        for marker, old, new in (
            ("rf", before.source, source),
            ("xv", before.text, after.text),
            (f"x{self.reading.meanings}", before.translation, after.translation),
        ):
            if marker in parts:
                last = parts[marker]
                if new != old:
                    record.set(last, new)
            elif new or (marker == "xv" and not parts):
                last = record.insert(last, marker, new, sense)

    def _edit_forms(self, before: FileEntry, after: FileEntry) -> None:
        record = self.record
        for text, label in differences(before.forms, after.forms):
            if field := before.places.get(("forms", text)):
                at = record.fields.index(field) if field in record.fields else 0
                self._revise(field, text, [after.headword] * (field is record.fields[0]))
                if at and field not in record.fields and record.fields[at - 1].marker == "pdl":
                    record.remove(record.fields[at - 1])
            if label in _FORM_MARKERS:
                record.insert(self.end() if label else self._head(), _FORM_MARKERS[label], text)
            elif label:
                record.insert(record.insert(self.end(), "pdl", label), "pdv", text)

    def _edit_links(self, before: FileEntry, after: FileEntry) -> None:
        record, had, has = self.record, before.relations, after.relations
        for link in before.links:
            if link.id and link.place:
                stays = has.get((link.id, link.filed)) == had[link.id, link.filed]
                name = self.entry_name(link.id, link.name) if stays else ""
                function, sign, text = link.place.text.rpartition("=" if link.place.marker == "lf" else "\n")
                if name != link.name and (text := revised_items(text, [spelling(link.name)], [name] * stays)):
                    record.set(link.place, f"{function}{sign} {text}")
                elif name != link.name:
                    record.remove(link.place)
        for link in after.links:
            if had.get((link.id, link.filed)) != link.relation:
                name, marker = self.entry_name(link.id, ""), _RELATION_MARKERS.get(link.relation)
                if link.filed or marker:
                    record.insert(self.end(), "mn" if link.filed else str(marker), name)
                else:
                    record.insert(record.insert(self.end(), "lf", link.relation), "lv", name)
