"""Writing the lexicon as LIFT. An imported entry that nobody has edited is written exactly as it came."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO

from lxml import etree

from lexitool import __version__
from lexitool.formats.dictionary.file_entries import FileEntry, Reading, reading_of
from lexitool.formats.dictionary.guids import SUGGESTIONS, Guids
from lexitool.formats.dictionary.lift.elements import add, form_markup, named_markup, words
from lexitool.formats.dictionary.lift.entries import read_entry, read_original
from lexitool.formats.dictionary.lift.entry_edits import EntryEditor, take_over
from lexitool.formats.dictionary.lift.sense_edits import gloss_markup
from lexitool.formats.dictionary.lift.stand_ins import hold_back, spare_forms
from lexitool.formats.dictionary.outgoing import Item, Outgoing
from lexitool.formats.xml import Element, escaped, markup, parse_element
from lexitool.lexicon.dictionary import Dictionary
from lexitool.lexicon.entries import Original, Sense
from lexitool.lexicon.ids import EntryId
from lexitool.progress import Progress

KIND = "lift"
_PART_OF_SPEECH = re.compile(r'<grammatical-info\s+value="([^"]*)"')


def write(dictionary: Dictionary, stream: IO[bytes], progress: Progress) -> None:
    writer = _Writer(dictionary)
    stream.write(writer.head().encode())
    stream.writelines(entry.encode() for entry in writer.entries(progress))
    stream.write(b"</lift>\n")


def ranges_file(dictionary: Dictionary) -> dict[str, bytes]:
    """FieldWorks looks for its lists under the lexicon's name and "-ranges"."""
    ranges = Outgoing(dictionary, KIND).ranges
    return {"-ranges": f'<?xml version="1.0" encoding="UTF-8"?>\n{ranges.text}\n'.encode()} if ranges else {}


def notes(dictionary: Dictionary) -> list[str]:
    """What the file will do to the lexicon that it goes back into."""
    outgoing, found = Outgoing(dictionary, KIND), []
    if outgoing.deleted:
        found.append(
            f"Entries marked as deleted, which FieldWorks will delete too: {len(outgoing.deleted):,}."
        )
    known = {
        name.lower() for old in outgoing.originals.values() for name in _PART_OF_SPEECH.findall(old.text)
    }
    used = {
        sense.part_of_speech or entry.part_of_speech
        for entry in outgoing.entries.values()
        for sense in entry.senses or [Sense()]
    }
    if known and (new := sorted(name for name in used if name and escaped(name).lower() not in known)):
        found.append(
            f"Parts of speech that no imported entry has, which FieldWorks may add: {', '.join(new)}."
        )
    return found


class _Writer:
    def __init__(self, dictionary: Dictionary) -> None:
        self._outgoing, self._credit = Outgoing(dictionary, KIND), dictionary.credit
        self._reading = self._outgoing.reading or Reading(*dictionary.languages)
        self._guids = Guids(self._outgoing.lexicon, dictionary.languages)
        self._now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def head(self) -> str:
        frame = self._outgoing.frame
        root = parse_element(frame.text if frame else '<lift version="0.13">\n</lift>')
        root.set("producer", f"Lexitool {__version__}")
        root.text = root.text or "\n"
        head = (
            '<?xml version="1.0" encoding="UTF-8"?>\n' + markup(root).removesuffix("</lift>").rstrip() + "\n"
        )
        # SIL's parser stops at a header that has anything but ranges and fields.
        credit = f"<!-- {escaped(self._credit).replace('--', '–')} -->\n"
        return head + credit * bool(self._credit and credit not in head)

    def entries(self, progress: Progress) -> Iterator[str]:
        for item in self._outgoing.items(progress):
            yield (self._imported(item, item.original) if item.original else self._new(item)) + "\n"

    def _new(self, item: Item) -> str:
        entry, dictionary = item.entry, self._outgoing.dictionary
        guid = self._guids.of_entry(entry.id) or self._guids.of_word(
            dictionary.source.keys[dictionary.sources[item.row]], entry.word
        )
        number = dictionary.lexicon.homograph_number(entry)
        start = f'<entry id="{guid}" guid="{guid}"' + (f' order="{number}">' if number else ">")
        start += f"\n  <lexical-unit>{form_markup(self._reading.headwords, entry.headword)}</lexical-unit>\n"
        if not entry.in_dictionary and not entry.forms:
            return f"{start}  {self._suggestions(item, guid, self._reading)}\n</entry>"
        before = read_entry(parse_element(f"{start}</entry>"), self._reading)
        if not before.headword:
            # Nothing of the headword can be written in XML.
            return f"{start}</entry>"
        element = self._edited(item, before, self._reading, guid)
        for sense in element.iterchildren("sense"):
            _lay_out(sense)
        return markup(element)

    def _imported(self, item: Item, original: Original) -> str:
        if not self._outgoing.lexicon.births[item.entry.id].word:
            return original.text
        before = read_original(original)
        element = before.places["entry", ""]
        if item.entry.id in self._outgoing.deleted:
            element = etree.Element("entry", {**element.attrib, "dateDeleted": self._now})
        elif markup(self._edited(item, before, reading_of(original), original.key)) == original.text:
            return original.text
        element.set("dateModified", self._now)
        return markup(element)

    def _edited(self, item: Item, before: FileEntry, reading: Reading, guid: str) -> Element:
        for other in self._outgoing.joined_to(item.entry, read_original):
            take_over(before, other)
        before.dropped = self._outgoing.dropped(item.entry, read_original)
        after, element = self._outgoing.as_file_entry(item, before), before.places["entry", ""]
        guid, unedited, spare = guid or item.entry.id, markup(element), spare_forms(before, reading)
        EntryEditor(
            reading,
            self._credit,
            lambda sense: self._guids.of_sense(guid, sense.place),
            self._name,
            numbering=not item.original,
        ).edit(before, after)
        if spare and markup(element) != unedited:
            hold_back(element, reading, lambda form: spare.get(form) == words(form))
        if suggestions := self._suggestions(item, guid, reading):
            add(element, suggestions)
        return element

    def _suggestions(self, item: Item, guid: str, reading: Reading) -> str:
        """They share one sense."""
        if not (
            glosses := "".join("\n    " + gloss_markup(reading.meanings, gloss) for gloss in item.suggestions)
        ):
            return ""
        own, label = self._guids.of_sense(guid, Sense(number=SUGGESTIONS)), item.entry.part_of_speech
        grammar = f'\n    <grammatical-info value="{escaped(label)}"/>' if label else ""
        status = named_markup("trait", "status", "Tentative")
        return f'<sense id="{own}">{grammar}{glosses}\n    {status}\n  </sense>'

    def _name(self, entry: str) -> str:
        """Relations name an entry by its id, where the file gives it one."""
        if original := self._outgoing.originals.get(EntryId(entry)):
            return str(parse_element(original.text).get("id") or original.key)
        return self._guids.of_entry(entry)


def _lay_out(sense: Element) -> None:
    if len(sense) and not sense.text:
        sense.text = "\n    "
        for part in sense:
            part.tail = "\n    "
        sense[-1].tail = "\n  "
