"""Writing the lexicon for Toolbox. An imported record that nobody has edited is written as it came."""

from collections.abc import Iterator
from datetime import date
from typing import IO

from lexitool.formats.dictionary.file_entries import (
    FileEntry,
    FileExample,
    FileSense,
    Link,
    Reading,
    reading_of,
)
from lexitool.formats.dictionary.outgoing import Item, Outgoing
from lexitool.formats.dictionary.toolbox.edits import RecordEditor
from lexitool.formats.dictionary.toolbox.entries import SUGGESTED, read_entry, read_original
from lexitool.formats.dictionary.toolbox.fields import Record, line_end, one_line
from lexitool.formats.dictionary.toolbox.names import RecordNames
from lexitool.lexicon.dictionary import Dictionary
from lexitool.lexicon.entries import Entry, Original
from lexitool.lexicon.ids import EntryId
from lexitool.progress import Progress

KIND = "toolbox"
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def write(dictionary: Dictionary, stream: IO[bytes], progress: Progress) -> None:
    stream.writelines(text.encode(errors="replace") for text in _Writer(dictionary).texts(progress))


class _Writer:
    def __init__(self, dictionary: Dictionary) -> None:
        self._outgoing = outgoing = Outgoing(dictionary, KIND)
        self._names = RecordNames(outgoing)
        self._reading = outgoing.reading or Reading("", "e" if dictionary.target.language == "en" else "n")
        self._end = line_end(next((original.text for original in outgoing.originals.values()), ""))
        # The phrases that are written as subentries, with the entry that each stands in.
        self._parents: dict[EntryId, EntryId] = {}
        for phrase, parents in outgoing.filed_under.items():
            original = outgoing.originals.get(phrase)
            if not original or original.text.startswith("\\se"):
                was = original.parts if original else ()
                for parent in sorted(parents, key=lambda parent: parent in was):
                    if parent not in outgoing.filed_under and phrase in outgoing.entries:
                        self._parents[phrase] = parent
        # The entries that have lost a subentry.
        self._shortened = {
            part
            for own, original in outgoing.originals.items()
            if original.text.startswith("\\se") and self._parents.get(own) not in original.parts
            for part in original.parts[-len(read_original(original).links) :][:1]
        }

    def texts(self, progress: Progress) -> Iterator[str]:
        outgoing, end = self._outgoing, self._end
        text = (
            outgoing.frame.text
            if outgoing.frame
            else f"\\_sh v3.0  400  MDF 4.0{end}{end}" * (not outgoing.originals)
        )
        yield text
        subentries: dict[str, list[Item]] = {}
        for phrase, parent in self._parents.items():
            subentries.setdefault(parent, []).append(outgoing.item(phrase))
        for item in outgoing.items(progress):
            if item.entry.id not in self._parents and item.entry.id not in outgoing.deleted:
                # The file's last record may have had no line end, and a new one is set off by a blank line.
                ends = len(text[len(text.rstrip("\r\n")) :]) // len(end) if text else 2
                gap = end * max(0, (1 if item.original else 2) - ends)
                text = self._record(item, subentries.get(item.entry.id, []))
                yield gap + text

    def _record(self, item: Item, subentries: list[Item]) -> str:
        blocks = [(own, self._block(own)) for own in (item, *subentries)]
        same = all(own.original and own.original.text == text for own, text in blocks)
        if same and item.entry.id not in self._shortened:
            return "".join(text for _, text in blocks)
        record = Record("".join(text.rstrip("\r\n") + self._end for _, text in blocks) + self._end, self._end)
        if item.original:
            today = date.today()
            record.remove(*record.find("dt")[-1:])
            record.insert(record.fields[-1], "dt", f"{today.day:02}/{_MONTHS[today.month - 1]}/{today.year}")
        return str(record)

    def _block(self, item: Item) -> str:
        entry, outgoing = item.entry, self._outgoing
        if item.original and not outgoing.lexicon.births[entry.id].word:
            return item.original.text
        parent = self._parents.get(entry.id)
        reading = reading_of(item.original) if item.original else self._reading
        before = read_original(item.original) if item.original else self._blank(entry, bool(parent))
        for other in outgoing.joined_to(entry, read_original):
            before = _with_joined(before, other, reading)
        record: Record = before.places["entry", ""]
        first = record.fields[0]
        if first.marker == "se":
            # Where it stands says what it is filed under.
            before.links[0] = Link("", filed=True, id=parent or "")
            if not parent:
                first.marker, first.raw = "lx", "\\lx" + first.raw[3:]
        before.dropped = outgoing.dropped(entry, read_original)
        if (not item.original or outgoing.lexicon.homograph_number(entry)) and (
            number := self._names.number(entry)
        ) != before.homograph:
            record.put(record.find("hm"), [str(number)], first, "hm")
        editor = RecordEditor(record, reading, outgoing.dictionary.credit, self._names.of_link)
        editor.edit(before, outgoing.as_file_entry(item, before))
        if suggestions := item.suggestions:
            record.insert(editor.end(), SUGGESTED, "; ".join(gloss.text for gloss in suggestions))
        return str(record)

    def _blank(self, entry: Entry, subentry: bool) -> FileEntry:
        record = Record(f"\\{'se' if subentry else 'lx'} {one_line(entry.headword)}", self._end)
        return read_entry(record, self._reading)


def _with_joined(entry: FileEntry, joined: FileEntry, reading: Reading) -> FileEntry:
    """The record with the fields of another that was joined to it, those of unknown markers too."""
    record, other = entry.places["entry", ""], joined.places["entry", ""]
    for part in (record, other):
        part.lead_with("ps")
    end = record.last(lambda field: field.marker != "dt")
    if entry.senses and joined.senses and not (other.find("sn", 1) or other.find("ps", 1)):
        end = record.insert(end, "sn", "")
    at = record.fields.index(end) + 1
    record.fields[at:at] = [field for field in other.fields[1:] if field.marker not in ("hm", "lc", "dt")]
    both = read_entry(record, reading)
    olds: list[FileSense | FileExample | Link] = [
        *entry.senses,
        *joined.senses,
        *entry.examples,
        *joined.examples,
        *entry.links,
    ]
    olds += [link for link in joined.links if link.place]
    return both.bound(Original("", parts=tuple(old.id for old in olds)))
