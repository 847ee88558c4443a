"""Every entry of a project, in memory, as the log has left it."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import chain, islice
from typing import Any, NamedTuple

from lexitool.lexicon.entries import (
    KEPT,
    CrossReference,
    Entry,
    Form,
    Languages,
    Original,
    Sense,
    Status,
    Translation,
    blank_entry,
)
from lexitool.lexicon.ids import EntryId, SenseId, spelling
from lexitool.lexicon.log import Held
from lexitool.lexicon.slots import FIELDS, HEADWORD, LINKS, ORIGINAL, STATUS, Part, Slot


class Birth(NamedTuple):
    """What an entry began as. It never changes."""

    language: str
    other_language: str
    word: str
    # Its id in LIFT files, where that does not follow from the word.
    guid: str = ""


# An entry's own slots by part and field, and the statuses of its pairs by the other entry.
_Own = Mapping[tuple[str, str], Held]
_Pairs = Mapping[EntryId, Held]
_NO_OWN: _Own = {}
_NO_PAIRS: _Pairs = {}
_HEADWORD = ("", HEADWORD)


class Lexicon:
    """An entry is there for as long as any of its slots holds something.

    One thread may `absorb` while others read: each entry's slots are replaced whole, never altered.
    """

    def __init__(self) -> None:
        self.births: dict[EntryId, Birth] = {}
        self.conflicts: set[Slot] = set()
        # By the author's id.
        self.reviewer_names: dict[str, str] = {}
        self._own: dict[EntryId, _Own] = {}
        self._pairs: dict[EntryId, _Pairs] = {}
        # Apart from the other slots, since they outlast their entries: an export must say what was deleted.
        self._originals: dict[Slot, Held] = {}
        # By languages and headword. It keeps entries that are no longer there.
        self._spelled: dict[tuple[str, str, str], tuple[EntryId, ...]] = {}
        # Every direction that has had an entry.
        self._directions: set[Languages] = set()
        self._built: dict[EntryId, tuple[_Own, _Pairs, Entry]] = {}

    def __contains__(self, entry: EntryId) -> bool:
        return entry in self._pairs or entry in self._own

    def absorb(self, slots: Mapping[Slot, Held | None]) -> list[EntryId]:
        """Take these slots' new values. Gives the entries that now read differently, in the slots' order."""
        own: dict[EntryId, dict[tuple[str, str], Held | None]] = {}
        pairs: dict[EntryId, dict[EntryId, Held | None]] = {}
        for slot, now in slots.items():
            entry, part, field = slot
            if field == STATUS:
                pairs.setdefault(entry, {})[EntryId(part)] = now
                pairs.setdefault(EntryId(part), {})[entry] = now
            elif field != ORIGINAL:
                own.setdefault(entry, {})[part, field] = now
            elif now:
                self._originals[slot] = now
            else:
                self._originals.pop(slot, None)
            if now and now.conflicted:
                self.conflicts.add(slot)
            elif self.conflicts:
                self.conflicts.discard(slot)
        touched = dict.fromkeys(chain(own, pairs))
        new = [entry for entry in touched if entry not in self._pairs and entry not in self._own]
        renamed = {entry: self._name(entry) for entry, changed in own.items() if _HEADWORD in changed}
        # Their slots are replaced by equal ones, so that they are built again with the new headword.
        for entry in self._linking_to(set(renamed)) if renamed else ():
            touched[entry] = None
            own.setdefault(entry, {})
            pairs.setdefault(entry, {})
        _replace(self._own, own)
        _replace(self._pairs, pairs)
        spelled = self._spelled
        for entry, before in renamed.items():
            if before in spelled and before != self._name(entry):
                spelled[before] = tuple(other for other in spelled[before] if other != entry)
        for entry in chain(new, renamed):
            if entry not in (alike := spelled.get(name := self._name(entry), ())):
                spelled[name] = (*alike, entry)
                self._directions.add(name[:2])
        return list(touched)

    def with_births(self, births: Mapping[EntryId, Birth]) -> "Lexicon":
        """A copy that also knows these entries, to try changes on."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        twin.births = self.births | {own: birth for own, birth in births.items() if own not in self.births}
        return twin

    def entry(self, entry: EntryId) -> Entry:
        """Blank, but for its id and spelling, if it is no longer there."""
        own, pairs = self._own.get(entry, _NO_OWN), self._pairs.get(entry, _NO_PAIRS)
        built = self._built.get(entry)
        if not built or built[0] is not own or built[1] is not pairs:
            built = self._built[entry] = own, pairs, self._build(entry, own, pairs)
        return built[2]

    def entries(self, languages: Languages) -> list[Entry]:
        return self._among(self._pairs | self._own, languages)

    def annotated(self, languages: Languages) -> list[Entry]:
        """Those that have more than the statuses of their pairs: in the other direction, very few."""
        return self._among(list(self._own), languages)

    def is_annotated(self, entry: EntryId) -> bool:
        return entry in self._own

    def spelled(self, languages: Languages, text: str) -> list[Entry]:
        """The entries with exactly this headword: those in the dictionary first, and the oldest first."""
        alike = self._spelled.get((*languages, spelling(text)))
        found = [self.entry(entry) for entry in alike if entry in self] if alike else []
        if len(found) > 1:
            found.sort(key=lambda entry: (not entry.in_dictionary, self.age(entry.id)))
        return found

    def entry_for(self, languages: Languages, text: str) -> Entry:
        """The first entry with exactly this headword, or a blank one."""
        return next(iter(self.spelled(languages, text)), None) or blank_entry(languages, text)

    def headwords_beginning(self, languages: Languages, text: str) -> list[str]:
        start = spelling(text)
        return sorted(
            name[2]
            for name in list(self._spelled)
            if name[2].startswith(start)
            and name[:2] == languages
            and any(map(self.__contains__, self._spelled[name]))
        )

    def homograph_number(self, entry: Entry) -> int:
        """From 1, or 0 where no other entry of the dictionary is spelled alike."""
        if len(self._spelled.get((entry.language, entry.other_language, spelling(entry.headword)), ())) < 2:
            return 0
        alike = [other.id for other in self.spelled(entry.languages, entry.headword) if other.in_dictionary]
        return alike.index(entry.id) + 1 if len(alike) > 1 and entry.id in alike else 0

    def headword(self, entry: EntryId) -> str:
        renamed = self._own.get(entry, _NO_OWN).get(_HEADWORD)
        return str(renamed.value) if renamed and renamed.value else self.births[entry].word

    def age(self, entry: EntryId) -> tuple[bool, str]:
        """Sorts entries that are spelled alike. One that began as a homograph or another word comes later."""
        named = self._own.get(entry, _NO_OWN).get(_HEADWORD)
        return bool(named), named.origin if named else entry

    def begun(self, entry: EntryId) -> str:
        """Sorts entries by when they were first worked on, alike in every copy."""
        return min((now.origin for _, now in self.slots(entry)), default="")

    def reviewers(self, entry: EntryId) -> set[str]:
        return {self.reviewer_names.get(now.author, "") for _, now in self.slots(entry)}

    def slots(self, entry: EntryId) -> Iterator[tuple[Slot, Held]]:
        """Those that hold something, its pairs' included."""
        for (part, field), now in self._own.get(entry, _NO_OWN).items():
            yield Slot(entry, part, field), now
        for other, now in self._pairs.get(entry, _NO_PAIRS).items():
            yield Slot(min(entry, other), max(entry, other), STATUS), now

    def slots_naming(self, *entries: EntryId) -> Iterator[tuple[Slot, Held]]:
        """Other entries' slots that are about these, such as cross-references to them."""
        named = set(entries)
        for other in self._linking_to(named) if named else ():
            for (part, field), now in self._own.get(other, _NO_OWN).items():
                if _link(part, field, now) in named:
                    yield Slot(other, part, field), now

    def held(self, slot: Slot) -> Held | None:
        if slot.field == STATUS:
            return self._pairs.get(slot.entry, _NO_PAIRS).get(EntryId(slot.part))
        if slot.field == ORIGINAL:
            return self._originals.get(slot)
        return self._own.get(slot.entry, _NO_OWN).get(slot[1:])

    def originals(self, languages: Languages, kind: str) -> dict[EntryId, Original]:
        """What was imported from files of this format, in the order in which it first came."""
        found = {slot.entry: now.value for slot, now in list(self._originals.items()) if slot.part == kind}
        births = list(self.births.items()) if found else []
        return {entry: found[entry] for entry, birth in births if entry in found and birth[:2] == languages}

    def dropped_parts(self, kind: str) -> dict[str, Original]:
        """By the id of a sense or example that a newer file has deleted, the last original that had it."""
        parts = ((slot.part.partition("/"), now.value) for slot, now in list(self._originals.items()))
        return {part: original for (own_kind, _, part), original in parts if part and own_kind == kind}

    def has_originals(self, languages: Languages, kind: str) -> bool:
        slots = list(self._originals)
        return any(slot.part == kind and self.births[slot.entry][:2] == languages for slot in slots)

    def some_words(self, language: str, count: int) -> list[str]:
        """A sample of how the language is written."""
        return list(
            islice((birth.word for birth in list(self.births.values()) if birth.language == language), count)
        )

    def language_pairs(self, besides: Iterable[Languages] = ()) -> set[Languages]:
        """The directions in which there is something to export, but for either way of these."""
        wanted = self._directions - {way for known in besides for way in (known, known[::-1])}
        found = set()
        for entry in list(self._pairs) if wanted else ():
            languages, pairs = self.births[entry][:2], self._pairs.get(entry, _NO_PAIRS)
            if languages in wanted and any(now.value in KEPT for now in pairs.values()):
                found.add(languages)
                wanted.remove(languages)
                if not wanted:
                    break
        return found

    def _among(self, entries: Iterable[EntryId], languages: Languages) -> list[Entry]:
        births = self.births
        return [self.entry(entry) for entry in entries if births[entry][:2] == languages]

    def _name(self, entry: EntryId) -> tuple[str, str, str]:
        birth = self.births[entry]
        return birth[0], birth[1], spelling(self.headword(entry) if entry in self._own else birth[2])

    def _linking_to(self, entries: set[EntryId]) -> list[EntryId]:
        partners = [other for entry in entries for other in self._pairs.get(entry, _NO_PAIRS)]
        others = [
            other
            for other, own in list(self._own.items())
            if any(_link(part, field, now) in entries for (part, field), now in own.items())
        ]
        return list(dict.fromkeys(partners + others))

    def _build(self, entry: EntryId, own: _Own, pairs: _Pairs) -> Entry:
        language, other_language, word, _ = self.births[entry]
        conflicted = bool(self.conflicts) and any(now.conflicted for now in (*own.values(), *pairs.values()))
        decided = sorted(pairs, key=lambda other: pairs[other].origin) if len(pairs) > 1 else pairs
        parts = _gathered(own) if own else {}
        described = self._described(parts) if parts else {}
        translations = tuple(
            [
                self._translation(EntryId(other), pairs.get(EntryId(other)), described.get(other))
                for other in (dict.fromkeys([*decided, *described]) if described else decided)
            ]
        )
        plain = Entry(entry, language, other_language, word, word, translations, conflicted)
        return _with_parts(plain, parts) if parts else plain

    def _described(self, parts: "_Parts") -> dict[str, dict[str, Any]]:
        """The fields of each translation that has any, or has an example."""
        described = parts.get(Part.TRANSLATION, {})
        for example in parts.get(Part.EXAMPLE, {}).values():
            if example[""].under in self.births:
                described.setdefault(example[""].under, {})
        return described

    def _translation(self, other: EntryId, status: Held | None, fields: dict[str, Any] | None) -> Translation:
        word = self.births[other].word
        text = self.headword(other) if other in self._own else word
        if status:
            made = Translation(
                other, text, word, status.value or Status.SUGGESTED, status.bulk, status.conflicted
            )
        else:
            made = Translation(other, text, word)
        return made._replace(**fields) if fields else made


_Parts = dict[Part, dict[str, dict[str, Any]]]


def _link(part: str, field: str, now: Held) -> str:
    """The id of the other entry that a slot is about, if there is one."""
    kind = FIELDS[field].part
    return part if kind in LINKS else now.value.under if kind is Part.EXAMPLE and now.value else ""


def _gathered(own: _Own) -> _Parts:
    """Values by kind of part, part and attribute, in the order written."""
    parts: _Parts = {}
    for (part, name), now in sorted(own.items(), key=lambda item: item[1].origin):
        if now.value is not None:
            field = FIELDS[name]
            parts.setdefault(field.part, {}).setdefault(part, {})[field.attribute] = now.value
    return parts


def _with_parts(entry: Entry, parts: _Parts) -> Entry:
    def single(kind: Part) -> list[tuple[Any, Any]]:
        return [(part, values[""]) for part, values in parts.get(kind, {}).items()]

    senses = [Sense(SenseId(part), **fields) for part, fields in parts.get(Part.SENSE, {}).items()]
    senses.sort(key=lambda sense: (not sense.number, sense.number, sense.id))
    numbered = [sense.number for sense in senses if sense.number]
    if len(set(numbered)) < len(numbered):
        # Two reviewers each added a sense in the same place.
        senses = [sense._replace(number=sense.number and place) for place, sense in enumerate(senses, 1)]
    return entry._replace(
        senses=tuple(senses),
        examples=tuple(example._replace(id=part) for part, example in sorted(single(Part.EXAMPLE))),
        forms=tuple(Form(*form) for form in single(Part.FORM)),
        references=tuple(CrossReference(*reference) for reference in single(Part.REFERENCE)),
        phrases=tuple(phrase for phrase, _ in single(Part.PHRASE)),
        **parts.get(Part.ENTRY, {}).get("", {}),
    )


def _replace(slots: dict[EntryId, Mapping[Any, Held]], changes: Mapping[EntryId, dict[Any, Any]]) -> None:
    for entry, changed in changes.items():
        if before := slots.get(entry):
            changed = {**before, **changed}
        if None in changed.values():
            changed = {name: now for name, now in changed.items() if now}
        if changed:
            slots[entry] = changed
        else:
            slots.pop(entry, None)
