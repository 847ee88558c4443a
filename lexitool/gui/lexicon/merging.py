"""Merging another reviewer's copy, after a list of what that will change."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lexitool.gui.lexicon.conflicts import ConflictDialog
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.dialogs import Dialog, Waiting
from lexitool.gui.widgets.file_dialogs import choose_file
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.messages import tell
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.lexicon.slots import decode
from lexitool.lexicon.wording import FIELD_LABELS, subject, value_in_words
from lexitool.services.lexicon.merge import MergePlan, plan_merge
from lexitool.services.lexicon.reviewers import current_reviewer


def choose_and_merge(parent: QWidget, workspace: Workspace) -> None:
    if path := choose_file(parent, "Merge Another Reviewer's Copy", "Lexitool projects (*.lexi)"):
        merge_copy(parent, workspace, path)


def merge_copy(parent: QWidget, workspace: Workspace, path: Path) -> None:
    def preview(plan: MergePlan) -> None:
        if plan or plan.settings:
            MergeDialog(parent, workspace, plan).open()
        else:
            tell(parent, f"{path.name} has nothing that this project lacks.")

    Waiting(
        parent, "Reading the copy", partial(plan_merge, workspace.store, path, current_reviewer()), preview
    )


class MergeDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, plan: MergePlan) -> None:
        super().__init__(parent, f"Merge {plan.arrival.file_name}")
        self._parent, self._workspace, self._plan = parent, workspace, plan
        self.model = LazyTableModel(["What", "About", "Here now", "In the copy", "By", "After the merge"])
        self.model.show_rows(len(plan.settings) + len(plan.differences), self._cells)
        table = TableView("What the merge will change", self.model)
        table.set_widths(24, 18, 27, 27, 11)
        table.setColumnHidden(4, not plan.differences)
        self.summary = label(plan.summary())
        self.lay_out(
            self.summary,
            (table, 1),
            action="Merge",
            go=self._merge,
            advice="Nobody’s decision is overturned without a conflict. One Undo takes the whole merge back.",
        )
        self.resize(1160, 520)

    def _cells(self, row: int) -> list[str]:
        if row < len(settings := self._plan.settings):
            *said, fate = settings[row].cells
            return [*said, "", fate]
        names, difference = self._plan.names, self._plan.differences[row - len(settings)]
        slot, before, _, theirs = difference
        cells = (
            subject(names, slot, self._workspace.languages[0] if self._workspace.languages else ""),
            FIELD_LABELS[slot.field],
            value_in_words(names, slot, before and before.value),
            value_in_words(names, slot, decode(slot.field, theirs.value)),
            names.reviewer_names.get(theirs.author, ""),
            "A conflict to settle" if difference.conflicted else "As in the copy",
        )
        return [" ".join(cell.split()) for cell in cells]

    def _merge(self) -> bool:
        parent, workspace, plan = self._parent, self._workspace, self._plan

        def merged() -> None:
            if workspace.lexicon.conflicts:
                ConflictDialog(parent, workspace).open()
            else:
                workspace.said.emit(f"Merged {plan.arrival.file_name}. There are no conflicts.")

        if plan:
            workspace.write_slowly(parent, "Merging", partial(workspace.store.merge, plan.arrival), merged)
        return True
