"""The log that a lexicon is kept in, and the rules by which several people's changes make one value.

A change sets one slot. It *supersedes* its author's earlier changes, which then never count again. Anyone
else's it only *overrides*: that holds in the copy where it was made, but a merge *disputes* it, and both
opinions are then in conflict. A change made while there is a conflict settles it, and supersedes them all.
Changes that nothing supersedes are *current*.

Where an imported file clashes with an edit made here, the file's value is a change by `IMPORTED_FILE` that
replaces nobody's, and so is a conflict too.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from lexitool.lexicon.slots import NOTHING, ORIGINAL, STATUS, Slot, decode

# An author.
IMPORTED_FILE = "imported file"


@dataclass(frozen=True)
class Reviewer:
    # Tells apart two people who have the same name.
    id: str
    name: str
    # The ids that this person's earlier work is under.
    former_ids: tuple[str, ...] = ()

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.former_ids)


def id_from_name(name: str) -> str:
    """Format 1 knew reviewers by name alone."""
    return f"named {name}"


class Action(NamedTuple):
    """One thing that a person did. `wording.py` makes a sentence of its kind and arguments."""

    id: str
    time: datetime
    author: str
    reviewer_name: str
    kind: str
    arguments: Mapping[str, Any]


class Change(NamedTuple):
    # Begins with the action's id.
    id: str
    action: str
    slot: Slot
    # JSON.
    value: str
    bulk: bool
    # The change that first set this value, and whose opinion it is. Undo and redo put old values back.
    origin: str
    author: str
    # Ids of changes.
    supersedes: tuple[str, ...] = ()
    # Origins of changes.
    overrides: tuple[str, ...] = ()
    # A merge has brought it together with a change that overrides it.
    disputed: bool = False
    # It came into this copy from someone else, by a merge.
    merged: bool = False


class Held(NamedTuple):
    """What a slot comes to in this copy."""

    value: Any
    origin: str
    author: str
    bulk: bool = False
    conflicted: bool = False


def by_slot(changes: Iterable[Change]) -> dict[Slot, list[Change]]:
    found: dict[Slot, list[Change]] = {}
    for change in changes:
        found.setdefault(change.slot, []).append(change)
    return found


def current_among(history: Sequence[Change]) -> list[Change]:
    """Of one slot's whole history. A value put back from a merge that was later undone does not count."""
    superseded = {old for change in history for old in change.supersedes}
    present = {"", *(change.id for change in history)}
    return [change for change in history if change.id not in superseded and change.origin in present]


def meaning(slot: Slot, stored: str) -> str:
    """Someone who types a translation agrees with someone who accepts it."""
    return '"accepted"' if slot.field == STATUS and stored == '"added"' else stored


def counting(current: Sequence[Change]) -> Sequence[Change]:
    """Those of a slot's current changes that have a say.

    Having no opinion gives way to any opinion, except one that it overrides, or an old one of its own
    author's that undo put back in another copy.
    """
    if len(current) < 2:
        return current
    overridden = _overridden(current)
    living = [change for change in current if change.disputed or change.origin not in overridden]
    stated = [change for change in living if change.value != NOTHING]
    if of_files := [change for change in living if change.author == IMPORTED_FILE and change.origin]:
        # Deleting is an opinion here, on either side.
        return [*counting([change for change in living if change.author != IMPORTED_FILE]), *of_files]
    return [
        change
        for change in living
        if change.value != NOTHING
        or not stated
        or any(
            other.origin in change.overrides or (other.author == change.author and other.origin != other.id)
            for other in stated
        )
    ]


def opinions(current: Sequence[Change]) -> list[Change]:
    """One change for each different value that has a say, oldest first. Several are a conflict."""
    if len(current) < 2:
        return list(current)
    distinct = {meaning(change.slot, change.value): change for change in _weakest_first(counting(current))}
    return sorted(distinct.values(), key=lambda change: change.origin)


def held(current: Sequence[Change]) -> Held | None:
    """None for an empty slot. In a conflict, what this copy had before the merge stands."""
    conflicted = False
    if len(current) > 1:
        current = _weakest_first(counting(current))
        # People's fields may conflict, but of a file's texts the one imported last is simply the newest.
        if conflicted := len(opinions(current)) > 1 and current[0].slot.field != ORIGINAL:
            current = _standing(current)
    if not current:
        return None
    change = current[-1]
    value = decode(change.slot.field, change.value)
    if conflicted and change.slot.field == STATUS and len(opinions(current)) > 1:
        value = None
    if value is None and not conflicted:
        return None
    return Held(value, change.origin, change.author, change.bulk, conflicted)


def is_news(current: Sequence[Change], value: str, bulk: bool) -> bool:
    """Whether setting this changes anything. Repeating a bulk decision by hand does: someone has looked."""
    before = opinions(current)
    if len(before) != 1:
        return bool(before) or value != NOTHING
    return before[0].value != value or (value != NOTHING and before[0].bulk and not bulk)


def replaced(
    current: Sequence[Change], value: str, authors: Collection[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What a new change by these authors supersedes, and what it overrides."""
    settles = len(opinions(current)) > 1
    supersedes, overrides = [], []
    for change in current:
        if settles or change.author in authors or change.value == NOTHING:
            supersedes.append(change.id)
        elif meaning(change.slot, change.value) != meaning(change.slot, value):
            overrides.append(change.origin)
    return tuple(supersedes), tuple(overrides)


def reversal(made: Sequence[Change], current: Sequence[Change], earlier: Sequence[Change]) -> list[Change]:
    """What takes one action's changes to a slot back: the `earlier` ones that it superseded, or nothing.

    It is empty if someone else has decided since. The results have yet to be given ids and an action.
    """
    origins = {change.origin for change in made}
    own = [change for change in current if change.origin in origins]
    overridden = _overridden(current)
    if all(change.origin in overridden and not change.disputed for change in own):
        return []
    heard, first, undone = counting(earlier), made[0], tuple([change.id for change in own])
    return [
        change._replace(supersedes=undone)
        for change in earlier
        if change.value != NOTHING or change.overrides or change in heard
    ] or [Change("", "", first.slot, NOTHING, False, "", first.author, undone, merged=first.merged)]


def _standing(rivals: Sequence[Change]) -> Sequence[Change]:
    """This copy's own word on the matter or, if it has none, the decision that others tried to change."""
    people = [change for change in rivals if change.author != IMPORTED_FILE]
    if len(people) < len(rivals):
        # Against a file, nothing is deleted until someone has seen both sides.
        rivals = people if any(c.value != NOTHING for c in people) else [c for c in rivals if c not in people]
    overridden = _overridden(rivals)
    if own := [change for change in rivals if not change.merged]:
        return [change for change in own if change.origin not in overridden] or own
    return [change for change in rivals if change.origin in overridden] or rivals


def _overridden(current: Iterable[Change]) -> set[str]:
    return {origin for change in current for origin in change.overrides}


def _weakest_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: (not change.bulk, change.origin, change.id))
