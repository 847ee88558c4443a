"""The edits of one action, gathered before they are saved."""

from typing import Any

from lexitool.errors import InputError
from lexitool.lexicon.entries import FORMERLY_LOOSE, Entry, Example, Sense, Status, Translation, meanings
from lexitool.lexicon.ids import (
    EntryId,
    ExampleId,
    SenseId,
    derived_id,
    entry_id,
    is_word,
    spelling,
    timed_id,
)
from lexitool.lexicon.lexicon import Birth, Lexicon
from lexitool.lexicon.log import Held
from lexitool.lexicon.slots import NOTHING, Part, Slot, decode, encode, slot_of


class Draft:
    """Its methods take entries and translations as the lexicon has them, or blank ones.

    Fields are named as in `entries.py`. None, or a field's default, takes its value back.
    """

    def __init__(self, lexicon: Lexicon, kind: str, /, **arguments: object) -> None:
        """The kind and its arguments make the action's line in the history: see `wording.py`."""
        self.lexicon, self.kind, self.arguments = lexicon, kind, arguments
        self.births: dict[EntryId, Birth] = {}
        self.values: dict[Slot, str] = {}
        # What an imported file says where that clashes with an edit made here. Each becomes a conflict.
        self.clashes: dict[Slot, str] = {}
        # Made by a rule, with nobody looking at each decision.
        self.bulk = False
        self._ids: dict[tuple[str, str, str], EntryId] = {}

    def put(self, slot: Slot, value: object) -> None:
        stored = encode(slot.field, value)
        try:
            decode(slot.field, stored)
            (stored + slot.part).encode()
        except ValueError as error:
            raise InputError(f"This cannot be saved: {error}.") from error
        self.values[slot] = stored

    def edit(self, entry: Entry, **fields: Any) -> None:
        for name, value in fields.items():
            self.put(slot_of(self.id_of(entry), Part.ENTRY, "", name), value)

    def rename(self, entry: Entry, headword: str) -> None:
        self.edit(entry, headword=_checked(headword))

    def judge(self, entry: Entry, translation: Translation, status: Status | None) -> None:
        """A newly kept translation is filed under the only sense, so that it stays if more are added."""
        other = self.id_in(entry, translation)
        self.put(slot_of(self.id_of(entry), Part.PAIR, other, "status"), status)
        if len(entry.senses) == 1 and not translation.senses and status in (Status.ACCEPTED, Status.ADDED):
            self.edit_translation(entry, translation, senses=(entry.senses[0].id,))

    def edit_translation(self, entry: Entry, translation: Translation, **fields: Any) -> None:
        other = self.id_in(entry, translation)
        for name, value in fields.items():
            self.put(slot_of(self.id_of(entry), Part.TRANSLATION, other, name), value)

    def add_sense(self, entry: Entry, number: int | None = None) -> SenseId:
        """A new sense with nothing under it, after the others. What is there stays where it is."""
        if len(entry.senses) == 1:
            for translation in entry.kept:
                self.edit_translation(entry, translation, senses=(entry.senses[0].id,))
        if number is None:
            number = max((sense.number for sense in entry.senses), default=0) + 1
        sense = SenseId(timed_id())
        self.put(slot_of(self.id_of(entry), Part.SENSE, sense, "number"), number)
        return sense

    def edit_sense(self, entry: Entry, sense: Sense, **fields: Any) -> SenseId:
        """Describing the translations that are under no sense makes a sense of them."""
        own = sense.id or self.add_sense(entry)
        if not sense.id and not (loose := meanings(entry)[-1]).sense.id:
            if loose.translations:
                fields = {"guid": FORMERLY_LOOSE, **fields}
            for translation in loose.translations:
                self.edit_translation(entry, translation, senses=(own,))
        for name, value in fields.items():
            self.put(slot_of(self.id_of(entry), Part.SENSE, own, name), value)
        return own

    def keep_example(self, entry: Entry, example: Example) -> ExampleId:
        """Adds it, or replaces the one with its id."""
        own = example.id or ExampleId(timed_id())
        self.put(slot_of(self.id_of(entry), Part.EXAMPLE, own), example)
        return own

    def set_form(self, entry: Entry, text: str, label: str = "") -> None:
        self.put(slot_of(self.id_of(entry), Part.FORM, _checked(text)), label)

    def refer(self, entry: Entry, other: Entry, relation: str = "") -> None:
        self.put(slot_of(self.id_of(entry), Part.REFERENCE, self._listed(other)), relation)

    def file_phrase(self, entry: Entry, phrase: Entry) -> None:
        self.put(slot_of(self.id_of(entry), Part.PHRASE, self._listed(phrase)), True)

    def remove(self, entry: Entry, kind: Part, part: str) -> None:
        """A sense, an example, a form, a cross-reference or a phrase."""
        for slot, _ in self.lexicon.slots(entry.id):
            if slot.part == part and slot.kind is kind:
                self.put(slot, None)

    def add_homograph(self, entry: Entry) -> Entry:
        """Another entry spelled like this one. Two people who each add one may mean different words."""
        own = EntryId(derived_id(timed_id()))
        self.births[own] = Birth(*entry.languages, _checked(entry.headword), own)
        made = Entry(own, *entry.languages, entry.headword, entry.headword)
        self.edit(made, headword=entry.headword, added=True)
        return made

    def drop_unchanged(self) -> None:
        """Also what is in conflict, which only a person who sees both sides may settle."""
        for slot, value in list(self.values.items()):
            now = self.lexicon.held(slot)
            if (now.conflicted or value == encode(slot.field, now.value)) if now else value == NOTHING:
                del self.values[slot]

    def result(self) -> Lexicon:
        """The lexicon as saving this would leave it."""
        twin, first = self.lexicon.with_births(self.births), timed_id()
        values = ((slot, decode(slot.field, stored)) for slot, stored in self.values.items())
        twin.absorb(
            {
                slot: None if value is None else Held(value, f"{first}{place:06x}", "", self.bulk)
                for place, (slot, value) in enumerate(values)
            }
        )
        return twin

    def id_of(self, entry: Entry) -> EntryId:
        return entry.id or self._id_for(entry.language, entry.other_language, entry.headword)

    def id_in(self, entry: Entry, translation: Translation) -> EntryId:
        return translation.id or self._id_for(entry.other_language, entry.language, translation.text)

    def _listed(self, entry: Entry) -> EntryId:
        """What is referred to must be there to look up."""
        if not entry.in_dictionary:
            self.edit(entry, added=True)
        return self.id_of(entry)

    def _id_for(self, language: str, other_language: str, text: str) -> EntryId:
        name = language, other_language, spelling(text)
        if name in self._ids:
            return self._ids[name]
        if language == other_language:
            raise InputError(f"A dictionary needs two languages, and both are {language}.")
        word = _checked(text)
        if alike := self.lexicon.spelled(name[:2], word):
            own = alike[0].id
        else:
            reuse = 0
            while (own := entry_id(language, other_language, word, reuse)) in self.lexicon:
                reuse += 1
            self.births[own] = Birth(language, other_language, word)
        self._ids[name] = own
        return own


def _checked(word: str) -> str:
    word = word.strip()
    if not is_word(word):
        raise InputError("A headword or a translation cannot be empty.")
    if "\0" in word:
        raise InputError("A headword or a translation cannot hold a NUL character.")
    return word
