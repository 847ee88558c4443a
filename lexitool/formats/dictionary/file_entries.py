"""An entry as LIFT and Toolbox files have it, in the fields that Lexitool shares with them.

A format reads each of its entries as a `FileEntry`, and the entry's text is kept as its `Original`. To write
it back, the format reads that text again, and alters it only where it differs from the lexicon's entry.
So a reader that learns to read a further field needs a migration: else the field will seem to be deleted.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from lexitool.lexicon.entries import Original, Status
from lexitool.lexicon.ids import is_word, spelling

# Labels of forms.
STEM, VARIANT = "stem", "variant"
# A meaning of more words than this explains the headword, and is no translation of it.
LONGEST_MEANING = 8
# Probabilities are written to six places.
PROBABILITY_SLACK = 1e-4
# A semicolon inside brackets belongs to a remark.
_BETWEEN_ITEMS = re.compile(r";(?![^()]{0,200}\))")
_CREDIT = re.compile(r" \([^\n]{0,300}CC BY[^\n]{0,300}\)\Z")


class Reading(NamedTuple):
    """Which of a file's writing systems are read, by the file's own names for them."""

    headwords: str
    meanings: str
    # A sense with no gloss has its translations in its definition, as in WeSay.
    defining: bool = False


@dataclass(slots=True)
class Gloss:
    text: str
    status: Status = Status.ADDED
    note: str = ""
    gender: str = ""
    share: float | None = None
    fields: dict[str, str] = field(default_factory=dict)
    probability: float | None = None
    confidence: float | None = None
    # Here and below, where the format found it.
    place: Any = None


@dataclass(slots=True)
class FileExample:
    text: str = ""
    translation: str = ""
    source: str = ""
    # The one of its sense's glosses that it illustrates, if it is kept for one.
    gloss: str = ""
    id: str = ""
    place: Any = None


@dataclass(slots=True)
class FileSense:
    key: str = ""
    number: int = 0
    part_of_speech: str = ""
    gender: str = ""
    definition: str = ""
    definition_language: str = ""
    domain: str = ""
    usage: str = ""
    # By spelling.
    glosses: dict[str, Gloss] = field(default_factory=dict)
    examples: list[FileExample] = field(default_factory=list)
    # Empty for the translations that are under no sense.
    id: str = ""
    place: Any = None

    def add(self, glosses: Iterable[Gloss]) -> None:
        for gloss in glosses:
            self.glosses.setdefault(spelling(gloss.text), gloss)

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(gloss.note for gloss in self.glosses.values() if gloss.note))

    @property
    def is_described(self) -> bool:
        return bool(self.definition or self.domain or self.usage)


@dataclass(slots=True)
class Link:
    """To another entry: a cross-reference, or the entry that this phrase is filed under."""

    # One of the other entry's `names`.
    name: str
    relation: str = ""
    filed: bool = False
    # Empty if it leads to no entry.
    id: str = ""
    place: Any = None


@dataclass(slots=True)
class FileEntry:
    """One with no headword is only kept, to be written back."""

    text: str = ""
    key: str = ""
    # All that other entries may call it by.
    names: Sequence[str] = ()
    headword: str = ""
    homograph: int = 0
    modified: datetime | None = None
    deleted: bool = False
    pronunciation: str = ""
    note: str = ""
    dictionary_form: str = ""
    finished: bool = False
    # By the name of the script, by the name of the field, and labels by text.
    scripts: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    forms: dict[str, str] = field(default_factory=dict)
    senses: list[FileSense] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    # Where the format found each of its own texts, by field and name.
    places: dict[tuple[str, str], Any] = field(default_factory=dict)
    # By the id of a sense or example that the file has deleted and the user keeps, an entry that had it.
    dropped: dict[str, "FileEntry"] = field(default_factory=dict)

    @property
    def examples(self) -> list[FileExample]:
        return [example for sense in self.senses for example in sense.examples]

    @property
    def relations(self) -> dict[tuple[str, bool], str]:
        """Of several links of one kind to one entry, the first counts."""
        return {(link.id, link.filed): link.relation for link in reversed(self.links) if link.id}

    @property
    def probabilities(self) -> dict[str, float]:
        """By the gloss's spelling. Empty unless Lexitool wrote them for all its glosses at once."""
        found: dict[str, float] = {}
        for sense in self.senses:
            for name, gloss in sense.glosses.items():
                if gloss.probability is None:
                    return {}
                found[name] = found.get(name, 0) + gloss.probability
        return found if abs(sum(found.values()) - 1) < PROBABILITY_SLACK else {}

    def dropped_sense(self, own: str) -> FileSense | None:
        return (
            next((s for s in self.dropped[own].senses if s.id == own), None) if own in self.dropped else None
        )

    def dropped_example(self, own: str) -> FileExample | None:
        return (
            next((e for e in self.dropped[own].examples if e.id == own), None)
            if own in self.dropped
            else None
        )

    def original(self, reading: Reading) -> Original:
        return Original(self.text, self.key, *reading, tuple(part.id for part in self._parts()))

    def bound(self, original: Original) -> "FileEntry":
        """Gives its parts the ids that they had when it was imported."""
        for part, own in zip(self._parts(), original.parts, strict=False):
            part.id = own
        return self

    def without_places(self) -> "FileEntry":
        """Lets go of the parsed text, which only writing needs."""
        self.places = {}
        glosses = [gloss for sense in self.senses for gloss in sense.glosses.values()]
        for part in (*self._parts(), *glosses):
            part.place = None
        return self

    def _parts(self) -> list[FileSense | FileExample | Link]:
        return [*self.senses, *self.examples, *self.links]


def reading_of(original: Original) -> Reading:
    return Reading(original.headwords, original.meanings, original.defining)


def items(text: str) -> list[str]:
    """Of a list such as "house; home"."""
    pieces = _BETWEEN_ITEMS.split(text) if ";" in text else [text]
    return [piece.strip() for piece in pieces if is_word(piece)]


def listed(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))


def is_gloss(definition: str) -> bool:
    return all(len(meaning.split()) <= LONGEST_MEANING for meaning in items(definition))


def credited(source: str, credit: str) -> str:
    """FieldWorks drops a file's comments, so each example carries the credit itself."""
    return f"{source} ({credit})" if source and credit and not _CREDIT.search(source) else source


def uncredited(source: str) -> str:
    return _CREDIT.sub("", source)


def differences(before: dict[str, str], after: dict[str, str]) -> Iterator[tuple[str, str | None]]:
    """Each name whose text is new, or None where it is gone."""
    yield from ((name, None) for name in before if name not in after)
    yield from ((name, text) for name, text in after.items() if before.get(name) != text)


def paired_senses(before: Sequence[FileSense], after: Sequence[FileSense]) -> list[FileSense | None]:
    """What each sense was: the one with its id, or else one that is gone and had one of its glosses."""
    by_id = {sense.id: sense for sense in reversed(before)}
    found = [by_id.pop(sense.id, None) for sense in after]
    for place, sense in enumerate(after):
        for old in list(by_id.values()) if found[place] is None else ():
            if not old.id and not old.glosses.keys().isdisjoint(sense.glosses):
                found[place] = by_id.pop(old.id)
    return found


def revised_items(text: str, gone: Sequence[str], new: list[str]) -> str:
    """The list without these spellings. Each gap takes the next new text, which is removed from `new`."""
    kept = []
    for item in items(text):
        if spelling(item) not in gone:
            kept.append(item)
        elif new:
            kept.append(new.pop(0))
    return "; ".join(kept)
