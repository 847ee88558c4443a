"""Format 1 kept decisions on written words. This makes them changes to entries, senses and examples.

Every new id follows from an old change and its ancestors alone, so copies that are upgraded apart agree.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from lexitool.lexicon.entries import Example
from lexitool.lexicon.ids import EntryId, derived_id, entry_id
from lexitool.lexicon.lexicon import Birth
from lexitool.lexicon.log import Action, Change, by_slot, current_among, held, id_from_name, is_news, replaced
from lexitool.lexicon.slots import NOTHING, Part, Slot, decode, encode, slot_of
from lexitool.progress import Progress
from lexitool.project import changes as stored
from lexitool.yielding import let_go

# When a later format changes these tables, this step gets a copy of them as they are now.
_SCHEMA = Path(__file__).parents[1] / "schema" / "lexicon.sql"
_RENAMED = {"spelling": "headword", "group": "dictionary_form", "extra": "fields"}
_SENSE_FIELDS = ("number", "definition", "gender", "usage", "guid")


class _Old(NamedTuple):
    id: str
    action: str
    language: str
    other_language: str
    key: str
    other_key: str
    field: str
    word: str
    other_word: str
    value: str
    bulk: int
    origin: str
    supersedes: str


def make_entries(db: sqlite3.Connection, tags: Mapping[str, str], progress: Progress) -> None:
    """`tags` has the tag for each name that a language is stored under."""
    for statement in filter(str.strip, _SCHEMA.read_text("utf-8").split(";\n")):
        db.execute(statement)
    actions = [
        Action(
            own, datetime.fromisoformat(time), id_from_name(name), name, "format-1", {"sentence": sentence}
        )
        for own, time, name, sentence in db.execute("SELECT * FROM review_actions")
    ]
    rows = db.execute(f"SELECT {', '.join(_Old._fields)} FROM review_changes ORDER BY rowid")
    converter = _Converter({action.id: action.author for action in actions}, tags)
    # A sense's id must be known before the translations that are filed under it.
    olds = _ancestors_first(list(map(_Old._make, rows)))
    olds.sort(key=lambda old: old.field != "senses")
    for old in progress.part(0, 0.5).each(olds):
        converter.take(old)
    converter.finish()
    stored.insert_births(db, converter.births)
    stored.insert_actions(db, actions)
    stored.insert_changes(db, converter.changes, progress.part(0.5, 1))
    db.execute("INSERT INTO lexicon_steps SELECT * FROM review_steps")
    for table in ("review_steps", "review_changes", "review_actions"):
        db.execute(f"DROP TABLE {table}")
    let_go(olds, converter.changes)


def _ancestors_first(olds: list[_Old]) -> list[_Old]:
    """A merge stored changes by their time, and a colleague's clock may have been behind."""
    waiting, ordered = {old.id: old for old in olds}, []
    for first in olds:
        stack = [first] if waiting.pop(first.id, None) else []
        while stack:
            if parent := next(
                filter(None, (waiting.pop(p, None) for p in stack[-1].supersedes.split())), None
            ):
                stack.append(parent)
            else:
                ordered.append(stack.pop())
    return ordered


class _Converter:
    def __init__(self, authors: Mapping[str, str], tags: Mapping[str, str]) -> None:
        self.births: dict[EntryId, Birth] = {}
        self.changes: list[Change] = []
        self._authors, self._tags = authors, tags
        self._entries: dict[tuple[str, str, str], EntryId] = {}
        # The current changes that each old change left behind it.
        self._left: dict[str, dict[Slot, list[Change]]] = {}
        # For each old list of senses, the new sense of each number.
        self._senses: dict[str, dict[int, str]] = {}
        self._lists_of_senses: dict[EntryId, list[_Old]] = defaultdict(list)

    def take(self, old: _Old) -> None:
        before: dict[Slot, dict[str, Change]] = {}
        for parent in old.supersedes.split():
            for slot, current in self._left.get(parent, {}).items():
                before.setdefault(slot, {}).update((change.id, change) for change in current)
        # One old slot may be several new ones, and each of them is replaced.
        values = {slot: NOTHING for slot, current in before.items() if held([*current.values()])}
        values |= self._values(old)
        for slot, value in values.items():
            decode(slot.field, value)
        self._left[old.id] = {
            slot: self._set(old, slot, value, [*before.get(slot, {}).values()], alone=len(values) == 1)
            for slot, value in values.items()
        }

    def _set(self, old: _Old, slot: Slot, value: str, current: list[Change], *, alone: bool) -> list[Change]:
        """Format 1 let anyone supersede anything. Replacing another's decision becomes overriding it."""
        if not alone and not is_news(current, value, bool(old.bulk)):
            return current
        own, author = old.id if alone else _new_id(old.id, slot), self._authors[old.action]
        origin = own if old.origin else ""
        # Undo put this value back. That holds only among one person's own changes.
        first = self._left.get(old.origin, {}).get(slot, [])[-1:]
        if first and all(change.author == author for change in (*first, *current)):
            origin = first[0].origin
        change = Change(
            own, old.action, slot, value, bool(old.bulk), origin, author, *replaced(current, value, [author])
        )
        self.changes.append(change)
        return [*(other for other in current if other.id not in change.supersedes), change]

    def finish(self) -> None:
        self._keep_loose_translations_apart()
        let_go(self._left)

    def _keep_loose_translations_apart(self) -> None:
        """A translation under no sense now belongs to the only one. Not where others were put under it."""
        of_entry: dict[str, list[tuple[Slot, Any, Change]]] = defaultdict(list)
        wanted = self._lists_of_senses
        related = (c for c in self.changes if c.slot.entry in wanted or c.slot.part in wanted)
        for slot, history in by_slot(related).items():
            if (now := held(current_among(history))) and now.value:
                for entry in slot[:2]:
                    of_entry[entry].append((slot, now.value, history[0]))
        for entry in wanted:
            own = [(slot, value) for slot, value, _ in of_entry[entry] if slot.entry == entry]
            senses = {slot.part for slot, _ in own if slot.kind is Part.SENSE}
            filed = {
                slot.part for slot, value in own if slot.field == "translation/senses" and value[0] in senses
            }
            kept = {
                slot.part if slot.entry == entry else slot.entry: change
                for slot, value, change in of_entry[entry]
                if slot.kind is Part.PAIR and value != "rejected"
            }
            if len(senses) == 1 and filed & kept.keys() and (loose := sorted(kept.keys() - filed)):
                sense = derived_id(entry, 0)
                for slot, value in self._bare_sense(entry, sense, 0).items():
                    self._add(kept[loose[0]], slot, value)
                for other in loose:
                    self._add(kept[other], slot_of(entry, Part.TRANSLATION, other, "senses"), (sense,))

    def _add(self, beside: Change, slot: Slot, value: object) -> None:
        own, stored_value = _new_id(beside.id, slot), encode(slot.field, value)
        self.changes.append(Change(own, beside.action, slot, stored_value, False, own, beside.author))

    def _values(self, old: _Old) -> dict[Slot, str]:
        entry = self._entry(old.language, old.other_language, old.key, old.word)
        name = _RENAMED.get(old.field, old.field)
        if old.field == "senses":
            return dict(self._sense_values(entry, old))
        if not old.other_key:
            return {slot_of(entry, Part.ENTRY, "", name): old.value}
        other = self._entry(old.other_language, old.language, old.other_key, old.other_word)
        if old.field == "status":
            return {slot_of(entry, Part.PAIR, other, name): old.value}
        value = json.loads(old.value)
        if old.field == "example":
            slot = slot_of(entry, Part.EXAMPLE, f"0{other}")
            return {slot: encode(slot.field, value and Example(*value)._replace(under=other))}
        if old.field == "sense":
            slot = slot_of(entry, Part.TRANSLATION, other, "senses")
            if not value:
                return {slot: NOTHING}
            if sense := self._sense_meant(entry, old, value):
                return {slot: encode(slot.field, (sense,))}
            sense = derived_id(entry, value)
            bare = self._bare_sense(entry, sense, value) | {slot: (sense,)}
            return {slot: encode(slot.field, value) for slot, value in bare.items()}
        return {slot_of(entry, Part.TRANSLATION, other, name): old.value}

    def _sense_values(self, entry: EntryId, old: _Old) -> Iterator[tuple[Slot, str]]:
        """A sense is known by the change that first had its number, so two people's "sense 1" are two."""
        self._lists_of_senses[entry].append(old)
        earlier = [name for name in (old.origin, *old.supersedes.split()) if name in self._senses]
        senses = self._senses[old.id] = {}
        for row in json.loads(old.value) or ():
            definition = encode("sense/definition", row[1])
            known = [(name, self._senses[name][row[0]]) for name in earlier if row[0] in self._senses[name]]
            alike = [
                sense
                for name, sense in known
                if any(
                    c.value == definition for c in self._left[name][Slot(entry, sense, "sense/definition")]
                )
            ]
            sense = senses[row[0]] = [*alike, *(sense for _, sense in known), f"{old.id}-{row[0]}"][0]
            for name, value in zip(_SENSE_FIELDS, (*row, self._sense_guid(entry, row[0])), strict=True):
                slot = slot_of(entry, Part.SENSE, sense, name)
                yield slot, encode(slot.field, value)

    def _sense_meant(self, entry: EntryId, old: _Old, number: int) -> str:
        """Of the senses that have had this number: one that is still there, its author's own, the latest."""
        lists = self._lists_of_senses.get(entry, [])
        superseded = {parent for other in lists for parent in other.supersedes.split()}
        living = {
            sense
            for other in lists
            if other.id not in superseded
            for sense in self._senses[other.id].values()
        }
        author = self._authors[old.action]
        ranked = [
            (
                sense in living,
                other.action == old.action,
                self._authors[other.action] == author,
                other.id,
                sense,
            )
            for other in lists
            if (sense := self._senses[other.id].get(number))
        ]
        return max(ranked)[-1] if ranked and max(ranked)[0] else ""

    def _bare_sense(self, entry: EntryId, sense: str, number: int) -> dict[Slot, object]:
        fields = {"number": number, "guid": self._sense_guid(entry, number)}
        return {slot_of(entry, Part.SENSE, sense, name): value for name, value in fields.items()}

    def _sense_guid(self, entry: EntryId, number: int) -> str:
        return derived_id(self.births[entry].guid or entry, number)

    def _entry(self, language: str, other_language: str, key: str, word: str) -> EntryId:
        if not (entry := self._entries.get((language, other_language, word))):
            tags = self._tags[language], self._tags[other_language]
            entry = self._entries[language, other_language, word] = entry_id(*tags, word)
            same = (*tags, word) == (language, other_language, key)
            self.births.setdefault(
                entry, Birth(*tags, word, "" if same else derived_id(language, other_language, key))
            )
        return entry


def _new_id(old: str, slot: Slot) -> str:
    return old + blake2b(repr(slot).encode(), digest_size=5).hexdigest()
