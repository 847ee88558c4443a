"""Working out what importing a LIFT or Toolbox file would change."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from lexitool.formats.dictionary.file_entries import FileEntry, Reading
from lexitool.formats.dictionary.lexicon_files import LexiconFile
from lexitool.formats.dictionary.outgoing import holder_id
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import KEPT, Entry, Languages, Original
from lexitool.lexicon.ids import EntryId
from lexitool.lexicon.joining import delete
from lexitool.lexicon.lexicon import Birth, Lexicon
from lexitool.lexicon.slots import ADDED, NOTHING, ORIGINAL, STATUS, Slot, decode
from lexitool.progress import Progress
from lexitool.records.run import Run
from lexitool.services.dictionary.import_listing import Difference, Effect, list_differences
from lexitool.services.dictionary.import_matching import match_entries, match_parts, name_new_entries
from lexitool.services.dictionary.import_plan import set_shares
from lexitool.services.dictionary.import_update import EntryUpdate
from lexitool.yielding import let_go


class _Aside(Enum):
    SAME = auto()
    OLDER = auto()
    UNSHOWN = auto()
    MISSING = auto()


_COUNTED: dict[Effect | _Aside, str] = {
    Effect.NEW: "New entries: {:,}.",
    Effect.CHANGED: "Entries updated: {:,}.",
    Effect.DELETED: "Entries deleted: {:,}.",
    _Aside.SAME: "Entries that are as before: {:,}.",
    Effect.CONFLICT: "Conflicts with edits made here: {:,}.",
}
_NOTED = {
    _Aside.OLDER: "Entries passed over because a later version of them has been imported: {:,}.",
    _Aside.UNSHOWN: "Entries with no headword, which are not shown but are kept and sent back: {:,}.",
    _Aside.MISSING: "Entries imported earlier that this file lacks: {:,}. They stay, and are sent back.",
}


@dataclass(frozen=True)
class FilePlan:
    draft: Draft
    # Conflicts first.
    differences: list[Difference]
    summary: str
    notes: list[str]
    new_pairs: int
    # How many entries of earlier imports the file lacks.
    missing: int

    def __bool__(self) -> bool:
        return bool(self.draft.values or self.draft.clashes)


def plan_file(
    lexicon: Lexicon,
    run: Run,
    file: LexiconFile,
    reading: Reading,
    progress: Progress,
    *,
    delete_missing: bool = False,
) -> FilePlan:
    """The run's languages are the headwords' and the meanings'."""
    planner = _Planner(lexicon, (run.source.language, run.target.language), file, reading)
    entries = file.entries(reading, progress.part(0, 0.3, "Reading the entries"))
    planner.take(entries, progress, delete_missing)
    let_go(entries)
    draft, counts = planner.draft, planner.counts
    set_shares(draft, planner.probabilities, set(), run)
    differences = list_differences(draft, planner.effects, run.source.language)
    counts.update(planner.effects.values())
    counts[Effect.CHANGED] += counts.pop(Effect.UNSHOWN_CHANGED, 0)
    counts[Effect.CONFLICT] = len(draft.clashes)
    draft.arguments |= {"file": file.path.name, "count": len(planner.effects)}
    summary, notes = (
        [text.format(counts[kind]) for kind, text in part.items() if counts[kind]]
        for part in (_COUNTED, _NOTED)
    )
    pairs = [(slot, stored) for slot, stored in draft.values.items() if slot.field == STATUS]
    new_pairs = sum(decode(STATUS, stored) in KEPT and not lexicon.held(slot) for slot, stored in pairs)
    return FilePlan(draft, differences, " ".join(summary), [*file.notes, *notes], new_pairs, planner.missing)


class _Planner:
    def __init__(self, lexicon: Lexicon, languages: Languages, file: LexiconFile, reading: Reading) -> None:
        self.draft, self.counts = Draft(lexicon, "import-entries"), Counter[Effect | _Aside]()
        self.effects: dict[EntryId, Effect] = {}
        self.probabilities: dict[EntryId, dict[EntryId, float]] = {}
        self.missing = 0
        self._lexicon, self._languages, self._file, self._reading = lexicon, languages, file, reading
        everything = lexicon.originals(languages, file.kind)
        self._originals = {own: original for own, original in everything.items() if lexicon.births[own].word}
        self._names: dict[str, EntryId] = {}
        self._present: set[EntryId] = set()

    def take(self, entries: list[FileEntry], progress: Progress, delete_missing: bool) -> None:
        draft, lexicon, file = self.draft, self._lexicon, self._file
        found = match_entries(draft, self._languages, file, entries, self._originals)
        name_new_entries(draft, self._languages, entries, found, self._originals)
        self._keep_file_order(entries, found)
        matched = set(found.values())
        absent = {
            own: file.earlier(original) for own, original in self._originals.items() if own not in matched
        }
        named = [
            *((found[place], entries[place]) for place in sorted(found) if entries[place].headword),
            *absent.items(),
        ]
        self._names = {name: own for own, entry in reversed(named) for name in entry.names}
        # A full name counts for more than one that leaves out a homograph's number.
        self._names |= {name: own for own, entry in reversed(named) for name in entry.names[:1]}
        self._present = {
            own for own, _ in named if own not in self._originals or lexicon.entry(own).in_dictionary
        }
        gone = []
        for place, entry in enumerate(
            progress.part(0.3, 0.95, "Comparing with the dictionary").each(entries)
        ):
            own = found.get(place)
            base = self._originals.get(own) if own else None
            for link in entry.links:
                other = self._names.get(link.name) or self._names.get(link.name.lower())
                link.id = other if other and other != own else ""
            if own and base and base[2:5] == self._reading and base.text != entry.text:
                entry = file.following(base, entry, lexicon.entry(own))
            if base and self._is_as_before(base, entry):
                self.counts[_Aside.SAME] += 1
                continue
            earlier = file.earlier(base) if base else FileEntry()
            if entry.modified and earlier.modified and entry.modified < earlier.modified:
                self.counts[_Aside.OLDER] += 1
            elif own and entry.headword:
                self._update(own, earlier, entry)
            elif not own or self._may_delete(own, earlier):
                gone += [own] if own else []
                self._hold(_holder_key(entry), entry.text)
                self.counts[_Aside.UNSHOWN] += not entry.deleted
        listed = [own for own in absent if own in self._present]
        self.missing = len(listed)
        if delete_missing:
            gone += [own for own in listed if self._may_delete(own, absent[own])]
        else:
            self.counts[_Aside.MISSING] = len(listed)
        self._delete(gone)
        for key, text in file.surroundings.items():
            self._hold(key, text)

    def _is_as_before(self, base: Original, entry: FileEntry) -> bool:
        """The same text may link elsewhere now, as a subentry does that was moved to another record."""
        links = zip(reversed(entry.links), reversed(base.parts), strict=False)
        return (
            base[2:5] == self._reading
            and all(link.id in ("", linked) for link, linked in links)
            and self._file.same(base.text, entry.text)
        )

    def _keep_file_order(self, entries: list[FileEntry], found: dict[int, EntryId]) -> None:
        """Entries are written back in the order of their births."""
        births = self.draft.births
        for place, entry in enumerate(entries):
            if not entry.headword:
                births[holder_id(self._languages, self._file.kind, _holder_key(entry))] = Birth(
                    *self._languages, ""
                )
            elif found[place] in births:
                births[found[place]] = births.pop(found[place])

    def _update(self, own: EntryId, base: FileEntry, theirs: FileEntry) -> None:
        draft, word = self.draft, theirs.headword
        known = own in self._lexicon or (own in self._originals)
        mine = self._lexicon.entry(own) if known else Entry(own, *self._languages, word, word)
        match_parts(theirs, base, mine)
        draft.put(Slot(own, self._file.kind, ORIGINAL), theirs.original(self._reading))
        if theirs.key:
            self._hold(theirs.key, "")
        update, before = EntryUpdate(draft, mine, base, self._present), len(draft.values) + len(draft.clashes)
        clashes = len(draft.clashes)
        update.take(theirs)
        added = Slot(own, "", ADDED) in draft.values
        if len(draft.clashes) > clashes:
            self._keep_dropped_parts(mine, base, theirs)
        if not mine.in_dictionary:
            self.effects[own] = Effect.NEW
            if len(shares := theirs.probabilities) > 1:
                self.probabilities[own] = {
                    update.translation_id(name): share for name, share in shares.items()
                }
        elif len(draft.values) + len(draft.clashes) > before + added:
            self.effects[own] = Effect.CHANGED
        elif base.headword:
            self.effects[own] = Effect.UNSHOWN_CHANGED
        else:
            self.counts[_Aside.SAME] += 1

    def _keep_dropped_parts(self, mine: Entry, base: FileEntry, theirs: FileEntry) -> None:
        """A sense or example that the file has deleted, if the user keeps it, goes back whole."""
        had, has, own = (
            {*(sense.id for sense in entry.senses), *(example.id for example in entry.examples)}
            for entry in (base, theirs, mine)
        )
        for part in sorted((had & own) - has - {""}):
            self.draft.put(Slot(mine.id, f"{self._file.kind}/{part}", ORIGINAL), self._originals[mine.id])

    def _may_delete(self, own: EntryId, base: FileEntry) -> bool:
        """If it has been edited here, that is a conflict."""
        entry = self._lexicon.entry(own)
        if not entry.in_dictionary or not EntryUpdate(self.draft, entry, base, self._present).is_edited():
            return True
        slot = Slot(own, "", ADDED)
        if not (held := self._lexicon.held(slot)):
            self.draft.put(slot, True)
        if not (held and held.conflicted):
            self.draft.clashes[slot] = NOTHING
        return False

    def _delete(self, gone: list[EntryId]) -> None:
        entries = [entry for entry in map(self._lexicon.entry, gone) if entry.in_dictionary]
        delete(self.draft, *entries)
        self.effects |= {entry.id: Effect.DELETED for entry in entries}
        for own in gone:
            if own in self._originals:
                self.draft.put(Slot(own, self._file.kind, ORIGINAL), None)

    def _hold(self, key: str, text: str) -> None:
        """Keep a text that is not shown, or with an empty one let it go."""
        own = holder_id(self._languages, self._file.kind, key)
        slot = Slot(own, self._file.kind, ORIGINAL)
        held = self._lexicon.held(slot)
        same = self._file.same(text, held.value.text) if text and held else not (text or held)
        if not same:
            self.draft.births.setdefault(own, Birth(*self._languages, ""))
            self.draft.put(slot, Original(text, key, *self._reading) if text else None)


def _holder_key(entry: FileEntry) -> str:
    return entry.key or entry.text
