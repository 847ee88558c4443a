"""The lexicon as it goes into a LIFT or Toolbox file: every entry, beside the text that it came as."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lexitool.formats.dictionary.file_entries import (
    PROBABILITY_SLACK,
    FileEntry,
    FileExample,
    FileSense,
    Gloss,
    Link,
    Reading,
    reading_of,
)
from lexitool.lexicon.dictionary import Dictionary, Row
from lexitool.lexicon.entries import Entry, Meaning, Original, Status, meanings
from lexitool.lexicon.excerpt import Excerpt
from lexitool.lexicon.ids import EntryId, derived_id
from lexitool.progress import Progress

# Keys of what a file has besides entries: all that surrounds them, and LIFT's separate file of lists.
FRAME, RANGES = "(frame)", "(ranges)"


def holder_id(languages: tuple[str, str], kind: str, key: str) -> EntryId:
    """What an original is stored under when it is not an entry that can be shown."""
    return EntryId(derived_id("original", kind, *languages, key))


@dataclass(frozen=True)
class Item:
    """An entry to write. It is blank for a word that has only suggestions."""

    entry: Entry
    original: Original | None
    rows: list[Row]
    # The number of its headword's first row.
    row: int = 0

    @property
    def suggestions(self) -> list[Gloss]:
        return [
            Gloss(row.target, row.status, probability=row.probability, confidence=row.confidence)
            for row in self.rows
            if row.status is Status.SUGGESTED
        ]


class Outgoing:
    def __init__(self, dictionary: Dictionary, kind: str) -> None:
        self.dictionary, self.lexicon, languages = dictionary, dictionary.lexicon, dictionary.languages
        self.originals = self.lexicon.originals(languages, kind)
        if self.originals and isinstance(self.lexicon, Excerpt):
            # In a file that goes back to another program, to leave something out is to delete it.
            self.lexicon = self.lexicon.whole
        self.frame, self.ranges = (
            self.originals.pop(holder_id(languages, kind, key), None) for key in (FRAME, RANGES)
        )
        self._dropped = self.lexicon.dropped_parts(kind)
        readings = Counter(map(reading_of, self.originals.values()))
        # For new entries.
        self.reading: Reading | None = readings.most_common(1)[0][0] if readings else None

    def items(self, progress: Progress) -> Iterator[Item]:
        """Those that came from a file, in its order, then the others."""
        dictionary, headwords = self.dictionary, self.dictionary.headwords()
        share = len(self.originals) / max(1, len(self.originals) + len(headwords))
        yield from map(self.item, progress.part(0, share).each(list(self.originals)))
        for headword in progress.part(share, 1).each(headwords):
            homographs: dict[EntryId, list[Row]] = {}
            for row in dictionary.rows(headword):
                if row.entry.id not in self.originals:
                    homographs.setdefault(row.entry.id, []).append(row)
            for own, rows in homographs.items():
                yield Item(self.lexicon.entry(own) if own else rows[0].entry, None, rows, headword.start)
        rowless = [own for own in self.entries if own not in self.originals and not self._rows(own)]
        yield from map(self.item, sorted(rowless, key=self.lexicon.begun))

    def item(self, entry: EntryId) -> Item:
        return Item(self.lexicon.entry(entry), self.originals.get(entry), self._rows(entry))

    def _rows(self, entry: EntryId) -> list[Row]:
        return [
            row for row in self.dictionary.rows(self._headwords.get(entry, range(0))) if row.entry.id == entry
        ]

    @cached_property
    def _headwords(self) -> dict[EntryId, range]:
        dictionary = self.dictionary
        words = dictionary.sources.tolist()
        rows = {words[headword.start]: headword for headword in dictionary.headwords()}
        found = {owner.id: rows[word] for word, owner in dictionary.entries.items() if word in rows}
        return found | {made.entry.id: rows[words[row]] for row, made in dictionary.decided.items()}

    @cached_property
    def entries(self) -> dict[EntryId, Entry]:
        listed = self.lexicon.entries(self.dictionary.languages)
        return {entry.id: entry for entry in listed if entry.in_dictionary}

    @cached_property
    def deleted(self) -> dict[EntryId, Original]:
        """The imported entries that have been deleted here, or joined to others."""
        return {
            own: original
            for own, original in self.originals.items()
            if own not in self.entries and self.lexicon.births[own].word
        }

    def joined_to(self, entry: Entry, read: Callable[[Original], FileEntry]) -> list[FileEntry]:
        """The imported entries whose senses this one has taken over."""
        others = dict.fromkeys(self._deleted_parts.get(sense.id) for sense in entry.senses)
        return [read(other) for other in others if other]

    def dropped(self, entry: Entry, read: Callable[[Original], FileEntry]) -> dict[str, FileEntry]:
        """For `FileEntry.dropped`."""
        parts = (*(sense.id for sense in entry.senses), *(example.id for example in entry.examples))
        return {part: read(self._dropped[part]) for part in parts if part in self._dropped}

    @cached_property
    def _deleted_parts(self) -> dict[str, Original]:
        return {part: original for original in self.deleted.values() for part in original.parts if part}

    def as_file_entry(self, item: Item, before: FileEntry) -> FileEntry:
        """`before` is the entry as the file had it."""
        after = self._as_file_entry(item)
        olds = {name: gloss for sense in before.senses for name, gloss in sense.glosses.items()}
        probabilities, with_notes = before.probabilities, self.dictionary.with_notes
        after.note = after.note if with_notes else before.note
        for sense in after.senses:
            for name, gloss in sense.glosses.items():
                old = olds.get(name) or Gloss("")
                gloss.note = gloss.note if with_notes else old.note
                # Importing made a share of the file's probability.
                if (
                    old.share is None
                    and abs((gloss.share or 0) - probabilities.get(name, -1)) < PROBABILITY_SLACK
                ):
                    gloss.share = None
        return after

    def _as_file_entry(self, item: Item) -> FileEntry:
        entry = item.entry
        links = [Link("", relation, id=other) for other, relation in entry.references]
        links += [Link("", filed=True, id=other) for other in self.filed_under.get(entry.id, ())]
        listed = [
            meaning
            for meaning in meanings(entry)
            if meaning.sense.id
            or meaning.translations
            or meaning.examples
            or entry.part_of_speech
            or entry.gender
        ]
        return FileEntry(
            headword=entry.headword,
            homograph=self.lexicon.homograph_number(entry),
            pronunciation=entry.pronunciation,
            note=entry.note,
            dictionary_form=entry.dictionary_form,
            finished=entry.finished,
            scripts=_by_name(entry.scripts),
            fields=_by_name(entry.fields),
            forms={form.text: form.label for form in entry.forms},
            senses=[_sense(entry, meaning, item.rows) for meaning in listed],
            links=[link for link in links if link.id in self.entries],
        )

    @cached_property
    def filed_under(self) -> dict[EntryId, list[EntryId]]:
        found: dict[EntryId, list[EntryId]] = {}
        for entry in self.entries.values():
            for phrase in entry.phrases:
                found.setdefault(phrase, []).append(entry.id)
        return found


def _sense(entry: Entry, meaning: Meaning, rows: list[Row]) -> FileSense:
    sense, strays = meaning.sense, entry.stray_examples if meaning.examples else []
    texts: dict[str, str] = {made.id: made.text for made in meaning.translations}
    made = FileSense(
        number=sense.number,
        part_of_speech=sense.part_of_speech or entry.part_of_speech,
        gender=sense.gender or entry.gender,
        definition=sense.definition,
        definition_language=sense.definition_language,
        domain=sense.domain,
        usage=sense.usage,
        examples=[
            FileExample(*example[:3], texts.get(example.under, ""), example.id)
            for example in meaning.examples
            if example not in strays
        ],
        id=sense.id,
        place=sense,
    )
    own = {row.translation.id: row for row in rows if row.sense.id == sense.id}
    places = {other: place for place, other in enumerate(own)}
    for other in sorted(meaning.translations, key=lambda other: places.get(other.id, len(places))):
        gloss = Gloss(other.text, other.status, other.note, other.gender, other.share, _by_name(other.fields))
        if row := own.get(other.id):
            gloss.probability, gloss.confidence = row.probability, row.confidence
        made.add([gloss])
    return made


def _by_name(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Two texts under one name, as joining entries may leave, become one."""
    found: dict[str, str] = {}
    for name, text in pairs:
        if text:
            found[name] = f"{found[name]}; {text}" if name in found else text
    return found
