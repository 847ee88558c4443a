"""Keeping work safe from the window: saving a copy, restoring a backup, and rescuing a replaced project."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from lexitool.errors import InputError
from lexitool.gui.widgets.file_dialogs import choose_save_path
from lexitool.gui.widgets.messages import message_box
from lexitool.project.backups import list_backups, unclaimed_rescues

# What needs numpy is imported when first used, so that the window appears at once.
if TYPE_CHECKING:
    from lexitool.gui.shell.main_window import MainWindow
    from lexitool.gui.shell.project_view import ProjectView


def save_copy(window: "MainWindow", view: "ProjectView") -> None:
    """Work moves to the copy if the original cannot take any more."""
    from lexitool.gui.projects.copying import CopyPurposeDialog
    from lexitool.services.lexicon.history import erase_history
    from lexitool.services.projects import backups

    def save(whole: bool) -> None:
        name = f"{project.path.stem} copy.lexi"
        if path := choose_save_path(window, "Save a copy", name, "Lexitool projects (*.lexi)"):
            window.start(
                partial(backups.save_copy, project, path, alter=None if whole else erase_history),
                partial(saved, whole),
            )

    def saved(whole: bool, path: Path) -> None:
        if whole and (project.read_only or not project.in_place()):
            window.open_file(path)
        else:
            window.statusBar().showMessage(f"Saved a copy as {path}", 8000)

    project = view.project
    if project.in_place():
        CopyPurposeDialog(window, save, to_work_on=project.read_only).open()
    else:
        save(True)


def offer_backups(window: "MainWindow", project: Path | None) -> None:
    from lexitool.gui.projects.restore import RestoreDialog

    dialog = RestoreDialog(window, project)
    dialog.restored.connect(window.open_path)
    dialog.open()


def report_failure(window: "MainWindow", path: Path | None, error: InputError) -> None:
    if path and unclaimed_rescues(path):
        offer_rescue(window, path, str(error))
        return
    box = message_box(window, str(error), QMessageBox.Icon.Warning)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(QMessageBox.StandardButton.Close)
    if path and list_backups(path):
        offer = box.addButton("Restore from a Backup…", QMessageBox.ButtonRole.ActionRole)
        offer.clicked.connect(lambda: offer_backups(window, path))
    box.open()


def offer_rescue(window: "MainWindow", path: Path, obstacle: str = "") -> None:
    """`obstacle` is why the file that is now at `path` does not open."""
    from lexitool.gui.projects.rescue import RescueBox
    from lexitool.gui.projects.restore import choose_restored_path
    from lexitool.services.projects.backups import restore

    def keep_apart() -> None:
        if view:
            save_copy(window, view)
        elif copy := choose_restored_path(window, rescues[0], path.parent):
            window.start(partial(restore, rescues[0], copy), window.open_file)

    rescues = unclaimed_rescues(path)
    view = (
        window.view
        if window.view and window.view.project.rescue and window.view.project.path == path
        else None
    )
    rescue = view.project.rescue if view else rescues and rescues[0].path
    if rescue and not any(box.isVisible() for box in window.findChildren(RescueBox)):
        RescueBox(
            window, path, rescue, obstacle, partial(window.open_file, path, _merge_rescue), keep_apart
        ).open()


def _merge_rescue(view: "ProjectView") -> None:
    if rescues := unclaimed_rescues(view.project.path):
        view.merge_in(rescues[0].path)
