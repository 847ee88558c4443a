"""Choosing where documents come from, and reading them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QRadioButton, QScrollArea, QWidget

from lexitool.errors import InputError
from lexitool.gui.new_project.piles import PileChooser
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.drops import DocumentDrops
from lexitool.gui.widgets.file_dialogs import choose_files, choose_folder
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import column, fill, panel, row
from lexitool.gui.wikipedia.source import WikipediaSource
from lexitool.services.corpus.contents import Found, find_documents
from lexitool.services.corpus.piles import find_dropped, find_piles


class SourceChooser(QWidget):
    # A services.corpus.Found, and the languages that the user has already named, if any.
    found = Signal(object, list)

    def __init__(self, beside: Collection[str] | None = None) -> None:
        """`beside` are the languages of the project that the documents are to join, if there is one."""
        super().__init__()
        self._beside, self._fewest = beside or (), 2 if beside is None else 1
        self.own_choice = QRadioButton("From my &own files")
        self.wikipedia_choice = QRadioButton("From &Wikipedia")
        self.piles = PileChooser(self._fewest)
        self.piles.chosen.connect(self._read_piles)
        self.folder_button = button("Choose a folder…", self._choose_folder)
        self.files_button = button("Choose files…", self._choose_files)
        self.activity = Activity()
        # Made when first chosen: it would double the time that this screen takes to appear.
        self.wikipedia: WikipediaSource | None = None
        self._lay_out()
        DocumentDrops(self, self.take)

    def read(self, paths: Sequence[Path], languages: Sequence[str] = ()) -> None:
        self.activity.start(
            lambda progress: find_documents(paths, languages or None, progress, self._beside),
            lambda found: self.found.emit(found, list(languages)),
        )

    def take(self, paths: Sequence[Path]) -> None:
        """What was dropped on no pile in particular: a whole corpus, a pile, or a pile for each language."""

        def sorted_out(outcome: Found | list[list[Path]]) -> None:
            if isinstance(outcome, Found):
                self.found.emit(outcome, [])
            else:
                self.piles.deal(outcome)

        self.own_choice.setChecked(True)
        if self.piles.is_empty():
            self.activity.start(
                lambda step: find_dropped(paths, self._fewest, step, self._beside), sorted_out
            )
        else:
            self.activity.show_error("")
            self.piles.deal([paths])

    def cancel(self) -> None:
        self.activity.cancel()
        self.activity.show_error("")
        if self.wikipedia:
            self.wikipedia.cancel()

    def _make_wikipedia(self, place: QLayout) -> None:
        if not self.wikipedia:
            self.wikipedia = WikipediaSource()
            self.wikipedia.built.connect(lambda folder, languages: self.read([folder], languages))
            place.addWidget(self.wikipedia)

    def _read_piles(self) -> None:
        try:
            piles = self.piles.piles()
        except InputError as error:
            self.activity.show_error(str(error))
            return
        self.activity.start(
            lambda progress: find_piles(piles, progress, self._beside),
            lambda found: self.found.emit(found, list(found.corpus.documents)),
        )

    def _choose_folder(self) -> None:
        if folder := choose_folder(self, "The folder that holds every language"):
            self.read([folder])

    def _choose_files(self) -> None:
        if paths := choose_files(self, "The files that hold every language"):
            self.read(paths)

    def _lay_out(self) -> None:
        apart = "Word, PDF, web pages, text, subtitles or Paratext, under any names. One book a side will do."
        together = (
            "A spreadsheet with a column for each language; a TMX, XLIFF, PO, ELAN or FieldWorks file; "
            "files named like news.hi.txt and news.en.txt; or a folder with a folder for each language."
        )
        own = column(
            label("A pile for each language", "heading"),
            label(apart, "muted"),
            self.piles,
            label("Or the languages together", "heading"),
            label(together, "muted"),
            row(self.folder_button, self.files_button, (label("or drop them here", "muted"), 1)),
        )
        own.insertSpacing(3, 8)
        card = QFrame()
        card.setProperty("role", "card")
        fill(card, place := column(), 16)
        self.wikipedia_choice.toggled.connect(lambda: self._make_wikipedia(place))
        views = panel(own), card
        for choice, view in zip((self.own_choice, self.wikipedia_choice), views, strict=True):
            view.hide()
            choice.toggled.connect(view.setVisible)
            choice.toggled.connect(self.cancel)
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QFrame.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setWidget(panel(column(*views, None)))
        self.own_choice.setChecked(True)
        fill(self, column(row(self.own_choice, self.wikipedia_choice, None), (scrolled, 1), self.activity))
