"""The one path by which a lexicon changes: saving a draft, undoing, redoing and merging."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from lexitool.errors import InputError
from lexitool.lexicon import log
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.ids import EntryId, timed_id
from lexitool.lexicon.lexicon import Birth, Lexicon
from lexitool.lexicon.log import Action, Change, Reviewer
from lexitool.lexicon.slots import LINKS, Slot
from lexitool.progress import Progress
from lexitool.project import changes as stored
from lexitool.project.file import Project
from lexitool.project.steps import Step, mark_step, next_step, push_step
from lexitool.services.lexicon.merge_settings import Key, give_settings_back, take_settings
from lexitool.yielding import let_go

_MERGE = "merge"
Current = Mapping[Slot, Sequence[Change]]


@dataclass(frozen=True)
class Outcome:
    action: Action
    # Those that read differently now, in either direction.
    entries: list[EntryId]
    # A merge, or its undoing, has changed a writing system, function words or documents' partners.
    settings_changed: bool = False


@dataclass(frozen=True)
class Arrival:
    """What a merge brings into this copy."""

    file_name: str
    births: Mapping[EntryId, Birth]
    actions: Sequence[Action]
    changes: Sequence[Change]
    disputes: Collection[str]
    # The merger's standing decisions that someone else merged into this file before handing it over.
    reclaimed: Collection[str] = ()
    # The key and the value of each that is to be taken.
    settings: Sequence[tuple[Key, Any]] = ()


class LexiconStore:
    """A project's lexicon. It changes in memory only once the change is safe in the file."""

    def __init__(self, project: Project) -> None:
        self.project, self.lexicon = project, Lexicon()
        # Changes first: another program may be writing, and births are only ever added.
        current = log.by_slot(stored.current_changes(project))
        self.lexicon.births = stored.births(project)
        self.lexicon.reviewer_names = stored.reviewer_names(project)
        check_births(project, current, self.lexicon.births)
        self.lexicon.absorb({slot: log.held(changes) for slot, changes in current.items()})
        let_go(current)

    def save(self, draft: Draft, reviewer: Reviewer, progress: Progress | None = None) -> Outcome | None:
        """One action and one undo step, all or none. Gives None if the draft changes nothing."""
        progress = progress or Progress()
        action = _new_action(reviewer, draft.kind, draft.arguments)
        changes: list[Change] = []
        with self.project.transaction() as db:
            current = self._current({*draft.values, *draft.clashes})
            for slot, value in progress.part(0, 0.3).each(list(draft.values.items())):
                if log.is_news(before := current.get(slot, []), value, draft.bulk):
                    own, replaced = _change_id(action, changes), log.replaced(before, value, reviewer.ids)
                    changes.append(
                        Change(own, action.id, slot, value, draft.bulk, own, reviewer.id, *replaced)
                    )
            for slot, value in draft.clashes.items():
                earlier = tuple(c.id for c in current.get(slot, []) if c.author == log.IMPORTED_FILE)
                own = _change_id(action, changes)
                changes.append(Change(own, action.id, slot, value, False, own, log.IMPORTED_FILE, earlier))
            if not changes:
                return None
            stored.insert_births(db, draft.births)
            stored.insert_actions(db, [action])
            stored.insert_changes(db, changes, progress.part(0.3, 1))
            push_step(self.project, reviewer, action.id)
        return self._absorb(action, _after(current, changes), draft.births)

    def merge(self, arrival: Arrival, reviewer: Reviewer, progress: Progress) -> Outcome:
        """One action and one undo step. The order of merges and their number make no difference."""
        action = _new_action(reviewer, _MERGE, {"file": arrival.file_name, "settings": arrival.settings})
        with self.project.transaction() as db:
            stored.insert_births(db, arrival.births)
            stored.insert_actions(db, [action])
            stored.insert_actions(db, arrival.actions, action.id)
            stored.insert_changes(db, arrival.changes, progress.part(0, 0.6), action.id)
            stored.insert_disputes(db, arrival.disputes, action.id)
            stored.mark_own(db, arrival.reclaimed)
            take_settings(self.project, arrival.settings)
            current = self._recount(action.id)
            progress.check()
            push_step(self.project, reviewer, action.id)
        self.lexicon.reviewer_names |= {other.author: other.reviewer_name for other in arrival.actions}
        return replace(self._absorb(action, current, arrival.births), settings_changed=bool(arrival.settings))

    def walk(self, reviewer: Reviewer, *, redoing: bool, progress: Progress | None = None) -> Outcome | None:
        """Undo or redo this person's last step in this copy, by a new action. None if there is none."""
        with self.project.transaction() as db:
            if not (step := next_step(self.project, reviewer, redoing=redoing)):
                return None
            named = {"kind": step.action.kind, "arguments": step.action.arguments}
            action = _new_action(reviewer, "redo" if redoing else "undo", named)
            stored.insert_actions(db, [action])
            settings = step.action.arguments.get("settings", ())
            if step.action.kind == _MERGE:
                (take_settings if redoing else give_settings_back)(self.project, settings)
                stored.mark_merge(db, step.action.id, undone=not redoing)
                current = self._recount(step.action.id)
            else:
                current = self._reverse(step, action, progress or Progress())
            mark_step(self.project, step, None if redoing else action.id)
        return replace(self._absorb(action, current, {}), settings_changed=bool(settings))

    def step_size(self, reviewer: Reviewer, *, redoing: bool) -> float:
        """How many changes the next undo or redo has to reverse. A merge counts as any number."""
        if not (step := next_step(self.project, reviewer, redoing=redoing)):
            return 0
        return (
            float("inf")
            if step.action.kind == _MERGE
            else stored.count_changes(self.project, step.action.id) + 1
        )

    def _current(self, slots: Collection[Slot]) -> dict[Slot, list[Change]]:
        return log.by_slot(stored.in_slots(self.project, slots, current=True))

    def _reverse(self, step: Step, action: Action, progress: Progress) -> Current:
        made = log.by_slot(stored.changes_of(self.project, step.undone_by or step.action.id))
        current = self._current(made)
        olds = {old for changes in made.values() for change in changes for old in change.supersedes}
        earlier = log.by_slot(stored.changes_by_id(self.project, olds))
        changes: list[Change] = []
        for slot, own in progress.part(0, 0.3).each(list(made.items())):
            for back in log.reversal(own, current.get(slot, []), earlier.get(slot, [])):
                changes.append(Change(_change_id(action, changes), action.id, *back[2:]))
        with self.project.transaction() as db:
            stored.insert_changes(db, changes, progress.part(0.3, 1))
        return _after(current, changes)

    def _recount(self, merge: str) -> Current:
        """Work out afresh which changes are current, wherever this merge has added or withdrawn any."""
        slots = stored.slots_touched_by_merge(self.project, merge)
        histories = log.by_slot(stored.in_slots(self.project, slots, current=False))
        current = {slot: log.current_among(histories.get(slot, [])) for slot in slots}
        wanted = {change.id for changes in current.values() for change in changes}
        with self.project.transaction() as db:
            stored.mark_current(db, wanted, True)
            stored.mark_current(db, {c.id for changes in histories.values() for c in changes} - wanted, False)
        return current

    def _absorb(self, action: Action, current: Current, births: Mapping[EntryId, Birth]) -> Outcome:
        lexicon = self.lexicon
        for entry, birth in births.items():
            known = lexicon.births.get(entry, birth)
            lexicon.births[entry] = known if known.guid or not birth.guid else known._replace(guid=birth.guid)
        lexicon.reviewer_names[action.author] = action.reviewer_name
        return Outcome(action, lexicon.absorb({slot: log.held(changes) for slot, changes in current.items()}))


def check_births(project: Project, slots: Iterable[Slot], births: Collection[EntryId]) -> None:
    for slot in slots:
        if slot.entry not in births or (slot.part not in births and slot.kind in LINKS):
            raise InputError(f"{project.path} is damaged: one of its entries is missing.")


def _after(current: Current, changes: Sequence[Change]) -> Current:
    superseded = {old for change in changes for old in change.supersedes}
    after = log.by_slot(changes)
    for slot, before in current.items():
        if slot in after:
            after[slot][:0] = [old for old in before if old.id not in superseded]
    return after


def _new_action(reviewer: Reviewer, kind: str, arguments: Mapping[str, Any]) -> Action:
    return Action(timed_id(), datetime.now(UTC), reviewer.id, reviewer.name, kind, arguments)


def _change_id(action: Action, before: Sequence[Change]) -> str:
    return f"{action.id}{len(before):06x}"
