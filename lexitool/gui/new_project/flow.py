"""Two steps: where the documents come from, then what to do with them."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from lexitool.errors import InputError
from lexitool.formats.corpus.collector import skip_causes
from lexitool.gui.new_project.overview import FoundView
from lexitool.gui.new_project.settings import SettingsForm
from lexitool.gui.new_project.source import SourceChooser
from lexitool.gui.new_project.words import WordsPreview
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.drops import DocumentDrops
from lexitool.gui.widgets.file_dialogs import choose_folder
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.messages import tell
from lexitool.preferences import recall, remember
from lexitool.records.run import Run
from lexitool.records.settings import ENTRIES, Settings
from lexitool.services.corpus.contents import Found
from lexitool.services.induction.new_run import create_project, project_path, suggest_path
from lexitool.text.languages import language_name

FOLDER_PREFERENCE = "new-project/folder"
FIRST_STEP_WIDTH = 820


class NewProjectFlow(QWidget):
    created = Signal(Path)
    abandoned = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.source, self.preview, self.form = SourceChooser(), FoundView(), SettingsForm()
        self.words, self.activity = WordsPreview(), Activity()
        self.destination = QLineEdit()
        self.destination.setAccessibleName("Where to save the project")
        self._suggested = ""
        self.place_button = button("Change folder…", self._choose_folder)
        self.leave_button = button("Back", self._leave)
        self.back_button = button("Back", lambda: self._steps.setCurrentIndex(0))
        self.start_button = button("Find translations", self._start, "primary")
        self._steps = QStackedLayout(self)
        first = self._first_step()
        self._steps.addWidget(first)
        self._steps.addWidget(self._second_step())
        self.source.found.connect(self._show_found)
        self.preview.corrected.connect(lambda found: self._show_found(found, []))
        self.form.changed.connect(self._refresh)
        DocumentDrops(first, self.source.take)

    def _leave(self) -> None:
        self.source.cancel()
        self.abandoned.emit()

    def _show_found(self, found: Found, named: list[str]) -> None:
        if len(found.overview.documents) < 2:
            only = language_name(next(iter(found.overview.documents)))
            causes = skip_causes(found.overview.skipped)
            self.source.activity.show_error(
                f"Only {only} was found. It takes documents in two languages.{causes}"
            )
            return
        self.preview.show_found(found)
        self.form.show_corpus(
            found.overview,
            Settings(named[0], named[1], tuple(named[2:]), headwords=ENTRIES) if named else None,
        )
        self.activity.show_error("")
        self._steps.setCurrentIndex(1)
        self.start_button.setFocus()

    def _refresh(self) -> None:
        idle = self.activity.job is None
        for control in (
            self.preview,
            self.words,
            self.form,
            self.destination,
            self.place_button,
            self.back_button,
        ):
            control.setEnabled(idle)
        self.start_button.setEnabled(idle and self.form.is_ready())
        if self.preview.found:
            self.words.show_languages(self.preview.found.corpus, self.form.settings().languages)
        if idle and self.preview.found and self.destination.text() == self._suggested:
            folder = recall(FOLDER_PREFERENCE, "")
            self._suggest(Path(folder) if folder else None)

    def _suggest(self, folder: Path | None) -> None:
        settings = self.form.settings()
        self._suggested = str(suggest_path(settings.source, settings.target, folder))
        self.destination.setText(self._suggested)

    def _choose_folder(self) -> None:
        if not (folder := choose_folder(self, "The folder to keep the project in")):
            return
        remember(FOLDER_PREFERENCE, str(folder))
        if self.destination.text() in ("", self._suggested):
            self._suggest(folder)
        else:
            self.destination.setText(str(folder / Path(self.destination.text()).name))

    def _start(self) -> None:
        found, settings, known = self.preview.found, self.form.settings(), self.form.known_path()
        assert found
        try:
            path = project_path(self.destination.text())
        except InputError as error:
            self.activity.show_error(str(error))
            return

        def finish(run: Run) -> None:
            window = self.window()
            self.created.emit(path)
            if run.notes:
                tell(window, "\n\n".join(run.notes))

        job = self.activity.start(
            lambda progress: create_project(path, found, settings, known, progress), finish
        )
        job.failed.connect(lambda error: self.form.report_failure(error, self.activity))
        job.ended.connect(self._refresh)
        self._refresh()

    def _first_step(self) -> QWidget:
        step = QWidget(self)
        middle, bottom = QWidget(step, maximumWidth=FIRST_STEP_WIDTH), QHBoxLayout()
        bottom.addWidget(self.leave_button)
        bottom.addStretch()
        column = QVBoxLayout(middle)
        column.setSpacing(12)
        column.addWidget(label("New project", "title"))
        column.addWidget(
            label(
                "Lexitool learns from documents on the same topics, which need not be translations.",
                "muted",
            )
        )
        column.addWidget(self.source, 1)
        column.addLayout(bottom)
        QHBoxLayout(step).addWidget(middle)
        return step

    def _second_step(self) -> QWidget:
        step, bottom = QWidget(self), QHBoxLayout()
        bottom.setSpacing(8)
        bottom.addWidget(self.back_button)
        bottom.addStretch(1)
        bottom.addWidget(QLabel("Save as"))
        bottom.addWidget(self.destination, 2)
        bottom.addWidget(self.place_button)
        bottom.addSpacing(20)
        bottom.addWidget(self.start_button)
        grid = QGridLayout(step)
        grid.setContentsMargins(28, 18, 28, 18)
        grid.setHorizontalSpacing(28)
        grid.setVerticalSpacing(10)
        grid.addWidget(label("What was found", "heading"), 0, 0)
        grid.addWidget(label("Your dictionary", "heading"), 0, 1)
        grid.addWidget(self.preview, 1, 0)
        grid.addWidget(label("How words will be cut", "heading"), 2, 0)
        grid.addWidget(self.words, 3, 0)
        grid.addWidget(self.form, 1, 1, 3, 1)
        grid.addWidget(self.activity, 4, 0, 1, 2)
        grid.addLayout(bottom, 5, 0, 1, 2)
        grid.setRowStretch(3, 1)
        grid.setColumnStretch(0, 4)
        grid.setColumnStretch(1, 5)
        return step
