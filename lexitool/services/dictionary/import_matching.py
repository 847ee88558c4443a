"""Finding which of the lexicon's entries, senses and examples a file's are, and naming the new ones."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import TypeVar
from uuid import UUID

from lexitool.formats.dictionary.file_entries import FileEntry, FileExample, FileSense
from lexitool.formats.dictionary.guids import Guids, sense_guid
from lexitool.formats.dictionary.lexicon_files import LexiconFile
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry, Languages, Original, Sense, meanings
from lexitool.lexicon.ids import EntryId, derived_id, entry_id, spelling
from lexitool.lexicon.lexicon import Birth

Part = TypeVar("Part", FileSense, FileExample)


def match_entries(
    draft: Draft,
    languages: Languages,
    file: LexiconFile,
    entries: Sequence[FileEntry],
    originals: dict[EntryId, Original],
) -> dict[int, EntryId]:
    """By place in the file. An entry is known by its guid or, with none, by its text or headword."""
    lexicon, guids, repeats = draft.lexicon, Guids(draft.lexicon, languages), Counter[str]()
    by_key = {
        guids.of_entry(entry.id): entry.id
        for entry in lexicon.entries(languages)
        if entry.id not in originals
    }
    by_key |= {original.key: own for own, original in originals.items() if original.key}
    by_text: dict[str, list[EntryId]] = {}
    for own, original in originals.items():
        if not original.key:
            by_text.setdefault(original.text.strip(), []).append(own)
    found: dict[int, EntryId] = {}
    for place, entry in enumerate(entries):
        repeats[entry.key] += 1
        if entry.key and repeats[entry.key] > 1:
            entry.key += f" {repeats[entry.key]}"
        if entry.key in by_key:
            found[place] = by_key[entry.key]
        elif alike := by_text.get(entry.text.strip()):
            found[place] = alike.pop(0)
    _match_headwords(draft, languages, file, entries, originals, found)
    return found


def _match_headwords(
    draft: Draft,
    languages: Languages,
    file: LexiconFile,
    entries: Sequence[FileEntry],
    originals: dict[EntryId, Original],
    found: dict[int, EntryId],
) -> None:
    """Homographs go by their numbers, or else to those with which they have most translations in common."""
    lexicon, taken = draft.lexicon, set(found.values())
    candidates: dict[str, dict[EntryId, set[str]]] = {}
    numbers: dict[EntryId, int] = {}
    for own, original in originals.items():
        if own not in taken and not _is_guid(original.key):
            earlier = file.earlier(original)
            numbers[own] = earlier.homograph
            for word in (earlier.headword, lexicon.headword(own)):
                kept = {spelling(made.text) for made in lexicon.entry(own).kept}
                candidates.setdefault(spelling(word), {})[own] = _glosses(earlier) | kept
    pairs = []
    for place, entry in enumerate(entries):
        if place not in found and entry.headword:
            others = [
                other for other in lexicon.spelled(languages, entry.headword) if other.id not in originals
            ]
            own_glosses = {other.id: {spelling(made.text) for made in other.kept} for other in others}
            for rank, (own, glosses) in enumerate(
                (candidates.get(spelling(entry.headword), {}) | own_glosses).items()
            ):
                numbered = numbers.get(own) == entry.homograph > 0
                likeness = numbered, len(glosses & _glosses(entry)), lexicon.entry(own).in_dictionary
                pairs.append(([-sign for sign in likeness], entry.homograph, place, rank, own))
    for _, _, place, _, own in sorted(pairs):
        if place not in found and own not in taken:
            found[place] = own
            taken.add(own)


def name_new_entries(
    draft: Draft,
    languages: Languages,
    entries: Sequence[FileEntry],
    found: dict[int, EntryId],
    used: Iterable[EntryId],
) -> None:
    """Two people who import one file in separate copies get the same entries."""
    lexicon, taken, births = draft.lexicon, {*used, *found.values()}, {}
    new = [place for place, entry in enumerate(entries) if entry.headword and place not in found]
    # Homographs are numbered in the order in which they are named.
    for place in sorted(new, key=lambda place: entries[place].homograph):
        word, key = entries[place].headword, entries[place].key
        own = entry_id(*languages, word)
        if homograph := own in taken or own in lexicon or bool(lexicon.spelled(languages, word)):
            others = (EntryId(derived_id(*languages, spelling(word), key, again)) for again in count())
            own = next(other for other in others if other not in taken and other not in lexicon)
        found[place], births[place] = own, Birth(*languages, word, own if homograph else "")
        taken.add(own)
        if homograph:
            draft.rename(Entry(own, *languages, word, word), word)
    draft.births |= {found[place]: births[place] for place in new}


def match_parts(theirs: FileEntry, base: FileEntry, mine: Entry) -> None:
    """Give the file's senses and examples their ids. `base` is the same entry as last imported."""
    guid = theirs.key or mine.id
    own = [
        FileSense(
            sense_guid(guid, sense),
            definition=sense.definition,
            id=sense.id,
            place={spelling(t.text) for t in made},
        )
        for sense, made, _ in meanings(mine)
        if sense.id
    ]
    left = _pair_senses(theirs, base, own) if base.senses or own else theirs.senses
    taken = {part.id for part in (*base.senses, *own)}
    for sense in left:
        sense.id = (
            ""
            if sense.key == sense_guid(guid, Sense())
            else _unused(taken, "", mine.id, sense.key or sense.number)
        )
    for sense in theirs.senses:
        if not sense.id and (not _may_stay_loose(sense, theirs) or _would_relabel(sense, base, theirs, mine)):
            sense.id = _unused(taken, "", mine.id, sense.key)
    _match_examples(theirs, base, mine)


def _pair_senses(theirs: FileEntry, base: FileEntry, own: list[FileSense]) -> list[FileSense]:
    """Gives those that are new."""
    for sense in (*base.senses, *theirs.senses):
        sense.place = set(sense.glosses)
    # Translations that were under no sense may have been made one since.
    _pair([sense for sense in base.senses if not sense.id], list(own), lambda sense: [sense.key])
    earlier = list(base.senses)
    later = [sense for sense in own if all(sense.id != old.id for old in base.senses)]
    left = _pair(_pair(theirs.senses, earlier, lambda sense: [sense.key]), later, lambda sense: [sense.key])
    # A sense with no id is known by what it said or says now, or else by its place.
    unnamed = {sense.id for sense in earlier if not sense.key} | {sense.id for sense in later}
    olds = [sense for sense in (*earlier, *own) if sense.id in unnamed]
    left = _pair_alike(left, olds, own)
    left = _pair(left, olds, lambda sense: [*sense.place, sense.definition])
    here = [sense for sense in own if any(sense is old for old in olds)]
    for candidates in (
        [old for old in here if all(old is not new for new in later)],
        [old for old in here if not old.place],
    ):
        if len(left) == len(candidates):
            left = _pair(left, candidates, lambda sense: [True])
    return left


def _pair_alike(news: list[FileSense], olds: list[FileSense], own: list[FileSense]) -> list[FileSense]:
    """Of the `olds` that say the same, one that is still among the lexicon's `own` is taken first."""

    def said(sense: FileSense) -> list[Hashable]:
        return [(frozenset(sense.place), sense.definition)]

    standing = {sense.id for sense in own}
    # The file has just what the lexicon has, as when an export comes back.
    returned = own if list(map(said, news)) == list(map(said, own)) else []
    for wanted in (returned, [old for old in olds if old.id in standing], list(olds)):
        free = {old.id for old in olds}
        left = _pair(news, [old for old in wanted if old.id in free], said)
        taken = {new.id for new in news if all(new is not other for other in left)}
        news, olds[:] = left, [old for old in olds if old.id not in taken]
    return news


def _may_stay_loose(sense: FileSense, entry: FileEntry) -> bool:
    """Translations under no sense have no fields, and beside a single sense they are part of it."""
    inherited = any(
        getattr(sense, name) and not getattr(other, name)
        for other in entry.senses
        for name in ("part_of_speech", "gender")
    )
    misplaced = len(entry.senses) > 1 and sense is not entry.senses[-1]
    return bool(sense.glosses) and not (
        sense.is_described or inherited or misplaced or len(entry.senses) == 2
    )


def _would_relabel(sense: FileSense, base: FileEntry, theirs: FileEntry, mine: Entry) -> bool:
    """New translations under no sense would give their own label to the entry, which has another."""
    return all(old.id for old in base.senses) and any(
        getattr(mine, name) not in ("", getattr(sense, name))
        and any(getattr(other, name) != getattr(sense, name) for other in theirs.senses)
        for name in ("part_of_speech", "gender")
    )


def _match_examples(theirs: FileEntry, base: FileEntry, mine: Entry) -> None:
    earlier = base.examples
    known = {example.id for example in earlier}
    later = [FileExample(*example[:3], id=example.id) for example in mine.examples if example.id not in known]
    left = theirs.examples
    for olds in filter(None, (earlier, later)):
        left = _pair(left, olds, lambda example: [(example.text, example.translation)])
        left = _pair(left, olds, lambda example: [spelling(example.text)])
    left = _pair(left, earlier, lambda example: [example.translation])
    # One that was rewritten is known by its place.
    old_senses = {sense.id: sense for sense in base.senses}
    for sense in theirs.senses if left and earlier else ():
        news = [example for example in sense.examples if not example.id]
        olds = [e for e in old_senses.get(sense.id, FileSense()).examples if any(e is old for old in earlier)]
        if len(news) == len(olds):
            _pair(news, olds, lambda example: [True])
    taken = known | {example.id for example in mine.examples}
    for place, example in enumerate(theirs.examples):
        # Examples are listed in the order of their ids, and those written here come after these.
        example.id = example.id or _unused(taken, f"0{place:05x}-", mine.id, example.text)


def _pair(news: Sequence[Part], olds: list[Part], signs: Callable[[Part], Iterable[Hashable]]) -> list[Part]:
    """Each takes the id of the first old one with a sign in common, and uses it up. Gives the rest."""
    left = []
    for new in news:
        own = set(filter(None, signs(new))) if olds else set()
        place = next((place for place, old in enumerate(olds) if not own.isdisjoint(signs(old))), None)
        if place is None:
            left.append(new)
        else:
            new.id = olds[place].id
            olds[:] = [old for old in olds if old.id != new.id]
    return left


def _unused(taken: set[str], start: str, *names: str | int) -> str:
    names_in_turn = (start + derived_id(*names, again) for again in count())
    own = next(name for name in names_in_turn if name not in taken)
    taken.add(own)
    return own


def _glosses(entry: FileEntry) -> set[str]:
    return {name for sense in entry.senses for name in sense.glosses}


def _is_guid(key: str) -> bool:
    try:
        return bool(UUID(key[:36]))
    except ValueError:
        return False
