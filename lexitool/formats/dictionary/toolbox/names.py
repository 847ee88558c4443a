"""What a Toolbox file calls its records. A link is a headword with a homograph number, and nothing more."""

from functools import cached_property
from itertools import count

from lexitool.formats.dictionary.file_entries import STEM
from lexitool.formats.dictionary.outgoing import Outgoing
from lexitool.formats.dictionary.toolbox.entries import read_original
from lexitool.lexicon.entries import Entry
from lexitool.lexicon.ids import EntryId, spelling


class RecordNames:
    def __init__(self, outgoing: Outgoing) -> None:
        self._outgoing, self._lexicon = outgoing, outgoing.lexicon
        self._numbers: dict[EntryId, int] = {}

    def number(self, entry: Entry) -> int:
        """An imported record keeps its homograph number, unless a link could not tell it from another."""
        if entry.id not in self._numbers:
            spelled = self._lexicon.spelled(entry.languages, entry.headword)
            self._number([other for other in spelled if other.in_dictionary])
        return self._numbers.get(entry.id, 0)

    def of_link(self, entry: str, so_far: str) -> str:
        """A link keeps its wording for as long as that names its entry."""
        other = self._lexicon.entry(EntryId(entry))
        number = self.number(other)
        words = [other.headword, *(form.text for form in other.forms if form.label == STEM)]
        endings = (str(number), f" {number}") if number else ("",)
        if spelling(so_far) in {spelling(word + ending) for word in words for ending in endings}:
            return so_far
        if spelling(so_far) in map(spelling, words) and self._is_named_as_before(other):
            return so_far
        return other.headword + endings[0]

    def _is_named_as_before(self, entry: Entry) -> bool:
        """With its homographs, so that a link with no number leads where it did."""
        originals = self._outgoing.originals
        return all(
            other.id in originals and self._imported_as(other) == (True, self.number(other))
            for other in self._lexicon.spelled(entry.languages, entry.headword)
            if other.in_dictionary
        )

    def _imported_as(self, entry: Entry) -> tuple[bool, int]:
        """Whether it came with the headword that it has now, and the number that it came with."""
        if not (original := self._outgoing.originals.get(entry.id)):
            return False, self._lexicon.homograph_number(entry)
        came = read_original(original)
        return spelling(came.headword) == spelling(entry.headword), came.homograph

    def _number(self, homographs: list[Entry]) -> None:
        imported = {entry.id: self._imported_as(entry) for entry in homographs}
        wanted, taken = {number for _, number in imported.values()}, set[int]()
        for own in sorted(imported, key=lambda own: (not imported[own][0], self._places.get(own, 0))):
            as_it_came, number = imported[own]
            if number in taken and (not as_it_came or own in self._linked):
                number = next(free for free in count(2) if free not in taken | wanted)
            self._numbers[own] = number
            taken.add(number)

    @cached_property
    def _places(self) -> dict[EntryId, int]:
        return {own: place for place, own in enumerate(self._outgoing.originals)}

    @cached_property
    def _linked(self) -> set[EntryId]:
        """Those that a link has to name. A subentry stands in its entry, and needs no name for it."""
        outgoing = self._outgoing
        linked = {other for entry in outgoing.entries.values() for other, _ in entry.references}
        for phrase, parents in outgoing.filed_under.items():
            original = outgoing.originals.get(phrase)
            if len(parents) > 1 or not (original and original.text.startswith("\\se")):
                linked.update(parents)
        return linked
