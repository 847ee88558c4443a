"""Reading another reviewer's copy, and working out what merging it would change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from lexitool.errors import InputError
from lexitool.lexicon import log
from lexitool.lexicon.lexicon import Lexicon
from lexitool.lexicon.log import Change, Held, Reviewer
from lexitool.lexicon.slots import ORIGINAL, Slot, encode
from lexitool.progress import Progress
from lexitool.project import changes as stored
from lexitool.project.file import Project
from lexitool.services.lexicon.merge_settings import Fate, SettingDifference, compare_settings
from lexitool.services.lexicon.store import Arrival, LexiconStore, check_births
from lexitool.services.projects.opening import open_project


class Difference(NamedTuple):
    slot: Slot
    before: Held | None
    after: Held | None
    # What the other copy says, and who said it.
    theirs: Change

    @property
    def conflicted(self) -> bool:
        return bool(self.after and self.after.conflicted)


@dataclass(frozen=True)
class MergePlan:
    arrival: Arrival
    # Conflicts first.
    differences: list[Difference]
    # Knows the names of the entries and the reviewers on both sides.
    names: Lexicon
    settings: list[SettingDifference]

    def __bool__(self) -> bool:
        return bool(self.arrival.changes or self.arrival.disputes or self.arrival.settings)

    def summary(self) -> str:
        conflicts = sum(difference.conflicted for difference in self.differences)
        reviewers = ", ".join(sorted({action.reviewer_name for action in self.arrival.actions}))
        taken, left = len(self.arrival.settings), len(self.settings) - len(self.arrival.settings)
        sentences = [
            f"Actions by {reviewers}: {len(self.arrival.actions):,}." * bool(reviewers),
            f"Changes to the dictionary: {len(self.differences) - conflicts:,}.",
            f"New conflicts: {conflicts:,}." * bool(conflicts),
            f"Settings and document pairs taken from the copy: {taken:,}." * bool(taken),
            f"Settings and document pairs that differ and are not taken: {left:,}." * bool(left),
        ]
        return " ".join(filter(None, sentences))


def plan_merge(store: LexiconStore, path: Path, reviewer: Reviewer, progress: Progress) -> MergePlan:
    project = store.project
    if path.exists() and project.path.exists() and path.samefile(project.path):
        raise InputError(f"{path} is this project. Choose the other reviewer's copy.")
    with open_project(path, read_only=True, progress=progress.part(0, 0.3)) as copy:
        arrival = _read(project, copy, store.lexicon, reviewer)
        settings = compare_settings(project, copy)
    progress.update(0.6)
    names = store.lexicon.with_births(arrival.births)
    names.reviewer_names |= {action.author: action.reviewer_name for action in arrival.actions}
    disputed = stored.changes_by_id(project, arrival.disputes)
    slots = {change.slot for change in (*arrival.changes, *disputed)}
    mine = list(stored.in_slots(project, slots, current=False))
    current = stored.in_slots(project, {change.slot for change in mine if change.merged}, current=True)
    reclaimed = {c.id for c in current if c.merged and c.author in reviewer.ids and _stands(store.lexicon, c)}
    mine = [change._replace(merged=False) if change.id in reclaimed else change for change in mine]
    differences = _differences(store, arrival, mine, progress.part(0.6, 1))
    taken = [(setting.key, setting.theirs) for setting in settings if setting.fate is Fate.TAKEN]
    return MergePlan(replace(arrival, reclaimed=reclaimed, settings=taken), differences, names, settings)


def _stands(lexicon: Lexicon, change: Change) -> bool:
    slot, now = change.slot, lexicon.held(change.slot)
    return log.meaning(slot, change.value) == log.meaning(slot, encode(slot.field, now and now.value))


def _read(project: Project, copy: Project, lexicon: Lexicon, reviewer: Reviewer) -> Arrival:
    mine, theirs = stored.change_ids(project), stored.change_ids(copy)
    changes = list(stored.changes_by_id(copy, sorted(theirs - mine)))
    actions = stored.actions_by_id(copy, {change.action for change in changes})
    births = stored.births(copy)
    check_births(copy, (change.slot for change in changes), births)
    # An override is disputed if either copy lacks it, so that it does not matter which is merged into which.
    unshared = [*changes, *(c for c in stored.overriding_changes(project) if c.id not in theirs)]
    disputes = stored.disputes(copy) | {origin for change in unshared for origin in change.overrides}
    named = {name for change in changes for name in change.slot[:2]}
    return Arrival(
        copy.path.name,
        {
            entry: birth
            for entry, birth in births.items()
            if entry in named and lexicon.births.get(entry) != birth
        },
        list(actions.values()),
        [change._replace(merged=actions[change.action].author not in reviewer.ids) for change in changes],
        disputes - stored.disputes(project),
    )


def _differences(
    store: LexiconStore, arrival: Arrival, mine: Sequence[Change], progress: Progress
) -> list[Difference]:
    disputed = stored.disputes(store.project).union(arrival.disputes)
    differences = []
    for slot, history in progress.each(list(log.by_slot([*mine, *arrival.changes]).items())):
        current = [c._replace(disputed=c.origin in disputed) for c in log.current_among(history)]
        before, after = store.lexicon.held(slot), log.held(current)
        if _said(before) != _said(after) and slot.field != ORIGINAL:
            differences.append(Difference(slot, before, after, _theirs(current, after)))
    return sorted(differences, key=lambda difference: (not difference.conflicted, difference.theirs.id))


def _said(now: Held | None) -> tuple[object, bool]:
    return (now.value, now.conflicted) if now else (None, False)


def _theirs(current: Sequence[Change], after: Held | None) -> Change:
    """In a conflict, the opinion that does not stand."""
    heard = log.opinions(current) or current
    return max(
        heard, key=lambda change: (not after or change.origin != after.origin, change.merged, change.id)
    )
