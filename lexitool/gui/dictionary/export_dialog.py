"""Choosing a format and what to include, with the result in view."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QScrollArea, QWidget

from lexitool.errors import InputError
from lexitool.gui.dictionary.export_choices import ExportChoices
from lexitool.gui.dictionary.export_preview import FRONT, ExportPreview
from lexitool.gui.dictionary.selection_bar import SelectionBar
from lexitool.gui.inputs import check_not_an_input
from lexitool.gui.jobs import Job
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.dialogs import Dialog, named
from lexitool.gui.widgets.file_dialogs import choose_save_path
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, form, panel, row
from lexitool.lexicon.excerpt import domains
from lexitool.preferences import recall, remember
from lexitool.progress import Progress
from lexitool.records.run import Run
from lexitool.services.dictionary.edition import Edition, goes_back_whole, prepare
from lexitool.services.dictionary.export import KINDS
from lexitool.services.dictionary.preview import Preview, preview
from lexitool.services.dictionary.title_page import set_title_page, title_page, usual_title
from lexitool.services.lexicon.conflicts import open_conflicts

_PAGE_DOTS = 1400
_TYPING_PAUSE_MS = 400


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, run: Run, like: SelectionBar | None) -> None:
        super().__init__(parent, "Export the Dictionary")
        self.resize(1100, 680)
        self._workspace, self._run = workspace, run
        self._languages = languages = run.source.language, run.target.language
        self.format = named(QComboBox(maxVisibleItems=len(KINDS)), "Format")
        for kind, known in KINDS.items():
            self.format.addItem(known.label, kind)
        self.format.setCurrentIndex(max(0, self.format.findData(recall("dictionary/format", ""))))
        self.choice = SelectionBar()
        self.choice.fit(run, like)
        self.choice.setFocusProxy(self.choice.include)
        self.choice.setEnabled(workspace.run is not None)
        self._front = title_page(workspace.project, languages)
        self.choices = ExportChoices(self._front, usual_title(languages), has_counts=len(run.source) > 0)
        side = QScrollArea(widgetResizable=True)
        side.setFrameShape(QFrame.Shape.NoFrame)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side.setWidget(self.choices)
        side.setFixedWidth(self.choices.sizeHint().width() + 20)
        self._top = panel(row(form(("&Format", self.format)), form(("&Include", self.choice)), None))
        self.preview, self.losses, self.activity = ExportPreview(), label(role="notice"), Activity()
        self.losses.hide()
        result = column((self.preview, 1), self.losses, self.activity)
        self.lay_out(self._top, (row(side, (result, 1)), 1), action="Export…", go=self._export)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._show_front)
        self.choices.front_changed.connect(self._typing.start)
        for changed in (self.format.currentIndexChanged, self.choice.changed, self.choices.changed):
            changed.connect(self._refresh)
        Job(self, lambda _: domains(workspace.lexicon.annotated(languages))).succeeded.connect(
            self.choices.offer_domains
        )
        self.format.setFocus()
        self._refresh()

    def done(self, result: int) -> None:
        """The title page is kept whether or not anything was exported."""
        self._keep_front()
        super().done(result)

    def _keep_front(self) -> None:
        if (front := self.choices.design().front) != self._front:
            try:
                set_title_page(self._workspace.project, self._languages, front)
                self._front = front
            except InputError as error:
                self._workspace.refused.emit(str(error))

    def _preparation(self) -> Callable[[Progress], Edition]:
        """The work, for a job, of gathering what is now chosen."""
        workspace, kind = self._workspace, self.format.currentData()
        self.choices.fit(kind, whole=goes_back_whole(workspace.lexicon, self._languages, kind))
        chosen = self.choice.selection(), self.choices.scope(), self.choices.design()
        return partial(prepare, workspace.project, workspace.lexicon, self._run, kind, *chosen)

    def _show_front(self) -> None:
        self.preview.tabs.setCurrentIndex(FRONT)
        self._refresh()

    def _refresh(self) -> None:
        prepared = self._preparation()

        def work(progress: Progress) -> tuple[Edition, Preview]:
            edition = prepared(progress.part(0, 0.8))
            return edition, preview(edition, _PAGE_DOTS, progress.part(0.8, 1, "Making the preview"))

        self.go.setEnabled(False)
        job = self._previewing = self.activity.start(work, lambda result: self._show(*result))
        job.cancelled.connect(lambda: self.go.setEnabled(True) if self._previewing is job else None)

    def _show(self, edition: Edition, shown: Preview) -> None:
        self.preview.show_preview(shown)
        self.losses.setText("\n".join(shown.notes))
        self.losses.setVisible(bool(shown.notes))
        if not edition.is_empty:
            self.advice.setText(f"{edition.summary}. The preview shows a few.")
        elif self.choices.scope().is_selective:
            self.advice.setText("No entry fits these choices.")
        else:
            self.advice.setText(
                "There is nothing to export. Accept some translations, or include suggestions."
            )
        self.go.setEnabled(not edition.is_empty)

    def _export(self) -> None:
        self._typing.stop()
        kind, prepared = self.format.currentData(), self._preparation()
        known, stem = KINDS[kind], f"{self._workspace.project.path.stem} {'-'.join(self._languages)}"
        name = f"{stem}{' pairs' * (kind == 'pairs')}{known.extensions[0]}"
        patterns = " ".join(f"*{extension}" for extension in known.extensions)
        if path := choose_save_path(self, "Export the dictionary", name, f"{known.label} ({patterns})"):

            def write(progress: Progress) -> tuple[Edition, list[str]]:
                check_not_an_input(path)
                edition = prepared(progress.part(0, 0.2))
                return edition, edition.write(path, progress.part(0.2, 1))

            remember("dictionary/format", kind)
            self.choices.remember_paper()
            self._keep_front()
            self._set_writing(True)
            job = self.activity.start(write, lambda written: self._finish(path, *written))
            job.ended.connect(lambda: self._set_writing(False))

    def _set_writing(self, writing: bool) -> None:
        for control in (self._top, self.choices, self.go):
            control.setEnabled(not writing)

    def _finish(self, path: Path, edition: Edition, losses: list[str]) -> None:
        unseen = [loss for loss in losses if loss not in self.losses.text()]
        unseen += open_conflicts(self._workspace.lexicon)
        self._workspace.said.emit(" ".join([f"Exported {edition.summary} to {path.name}.", *unseen]))
        self.accept()
