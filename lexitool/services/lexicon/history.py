"""Who did what, and leaving that out of a copy."""

from lexitool.lexicon.ids import EntryId
from lexitool.lexicon.log import Action, by_slot, held
from lexitool.lexicon.slots import ORIGINAL
from lexitool.project import changes as stored
from lexitool.project.file import Project
from lexitool.yielding import let_go


def list_history(project: Project, entry: EntryId | None = None) -> list[Action]:
    """Of one entry or of all, newest first."""
    ids = stored.action_ids(project) if entry is None else stored.actions_on(project, entry)
    return [action for _, action in sorted(stored.actions_by_id(project, ids).items(), reverse=True)]


def erase_history(copy: Project) -> None:
    """Leave only what stands now: nothing undone or deleted, and one side of each conflict."""
    changes = by_slot(stored.current_changes(copy))
    standing = {
        slot: next(change.id for change in current if change.origin == now.origin)
        for slot, current in changes.items()
        if (now := held(current)) and now.value is not None
    }
    let_go(changes)
    births, present = stored.births(copy), {slot.entry for slot in standing if slot.field != ORIGINAL}
    # A deleted entry's imported text goes too. What is kept of a file besides its entries has no word.
    kept = [own for slot, own in standing.items() if slot.entry in present or not births[slot.entry].word]
    with copy.transaction() as db:
        stored.erase_history(db, kept)
