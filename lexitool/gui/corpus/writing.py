"""Setting each language's letters, alphabet, font and direction."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QFontDatabase, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QScrollArea

from lexitool.errors import InputError
from lexitool.gui import theme
from lexitool.gui.corpus.letters import LettersView, listed
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.fonts import font_for
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, panel, row
from lexitool.project.writing_systems import writing_choices
from lexitool.services.corpus.writing import choose_writing, stored_texts
from lexitool.text.collation import parse_alphabet
from lexitool.text.languages import language_name

DIRECTIONS = {"": "That of the script", "ltr": "Left to right", "rtl": "Right to left"}


class WritingTab(QScrollArea):
    """Every change is saved as it is made. A language needs no documents to be given an alphabet."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.workspace = workspace
        # Whose settings are on the page.
        self._shown = ""
        self.language = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.language.setAccessibleName("Language")
        self.letters, self.order, self.error = LettersView(), label(role="muted"), label(role="error")
        self.alphabet = QLineEdit(placeholderText="The language's usual order, or yours: a ā b ch d mb ng’")
        self.family = QComboBox(minimumContentsLength=28)
        self.family.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.direction = QComboBox()
        for direction, name in DIRECTIONS.items():
            self.direction.addItem(name, direction)
        self._lay_out()
        self.language.activated.connect(self._choose_language)
        self.letters.previewed.connect(self._show_order)
        self.alphabet.editingFinished.connect(self._save)
        for changed in (self.letters.switched, self.family.activated, self.direction.activated):
            changed.connect(self._save)

    def show_languages(self, languages: Sequence[str]) -> None:
        self.language.clear()
        for code in languages:
            self.language.addItem(language_name(code), code)
        self.language.setCurrentIndex(max(0, self.language.findData(self._shown)))
        if self.isVisible():
            self._load()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.alphabet.isModified():
            self._save()

    def _choose_language(self) -> None:
        self._save()
        self._load()

    def _load(self) -> None:
        project, language = self.workspace.project, self.language.currentData()
        if not language:
            return
        try:
            choices = writing_choices(project, language)
        except InputError as error:
            self._show_error(str(error))
            return
        if language != self._shown:
            self.alphabet.setText(" ".join(choices.alphabet))
            self._show_error("")
        self._shown = language
        if not self.family.count():
            self.family.addItem("The system's choice", "")
            for family in QFontDatabase.families():
                self.family.addItem(family, family)
        # A font that a colleague chose stays chosen, though this computer lacks it.
        if self.family.findData(choices.font) < 0:
            self.family.addItem(choices.font, choices.font)
        self.family.setCurrentIndex(self.family.findData(choices.font))
        self.direction.setCurrentIndex(self.direction.findData(choices.direction))
        self.letters.show_language(language, lambda step: stored_texts(project, language, step), choices)

    def _save(self) -> None:
        project, problem = self.workspace.project, ""
        if not self._shown or project.read_only:
            return
        font, direction = self.family.currentData(), self.direction.currentData()
        choices = replace(self.letters.choices, font=font, direction=direction)
        try:
            choices = replace(choices, alphabet=parse_alphabet(self.alphabet.text()))
        except InputError as error:
            problem = str(error)
        self.alphabet.setModified(False)
        try:
            if choices != writing_choices(project, self._shown):
                choose_writing(project, self._shown, choices)
                self.letters.choices = choices
                self._show_order()
                self.workspace.documents_changed.emit()
        except InputError as error:
            problem = str(error)
        self._show_error(problem)

    def _show_order(self) -> None:
        if preview := self.letters.preview:
            writing = self.letters.choices.applied_to(preview.writing)
            self.order.setText(listed(sorted(preview.commonest, key=writing.sort_key)))
            for widget in (self.order, self.alphabet):
                theme.set_font(widget, font_for(writing))

    def _show_error(self, message: str) -> None:
        self.error.setText(message)
        self.error.setVisible(bool(message))

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Alphabet", self.alphabet)
        form.addRow("In that order", self.order)
        form.addRow("Font", row(self.family, None))
        form.addRow("Direction", row(self.direction, None))
        controls = {"Alphabet": self.alphabet, "Font": self.family, "Direction": self.direction}
        for name, control in controls.items():
            control.setAccessibleName(name)
        for changing in (self.letters, *controls.values()):
            changing.setEnabled(not self.workspace.project.read_only)
        advice = (
            "A change here counts from the next time that translations are found. Every decision is kept."
        )
        words = label("How words are cut", "heading"), label(advice, "muted"), self.letters
        looks = label("How they are sorted and shown", "heading"), form
        self.setWidget(panel(column(row(self.language, None), *words, label(), *looks, self.error, None)))
        self.error.hide()
