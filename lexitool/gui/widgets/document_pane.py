"""One document, shown as plain text in its own direction, with words marked."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QTextEdit, QWidget

from lexitool.gui import theme
from lexitool.gui.jobs import LatestJobs
from lexitool.gui.widgets.fonts import font_for, text_option
from lexitool.gui.widgets.labels import label, tooltip
from lexitool.gui.widgets.layouts import column, fill, row
from lexitool.project.file import Project
from lexitool.services.corpus.display_text import DisplayText, prepare_reading, selected_word
from lexitool.text.languages import language_name
from lexitool.text.writing_system import WritingSystem

# Long enough to let a drag finish.
SELECTION_DELAY_MS = 150
# How far from a selection its word can begin.
LONGEST_WORD = 60
_NOTHING = DisplayText("", "", [], WritingSystem("und", direction="ltr"))


class DocumentPane(QWidget):
    word_selected = Signal(str, str)

    def __init__(self, project: Project, side: str) -> None:
        super().__init__()
        self._project, self._id, self._title = project, "", ""
        self._highlights: Mapping[str, Sequence[str]] = {}
        self._marks: list[tuple[int, int]] = []
        self._jobs, self._writing = LatestJobs(self), _NOTHING.writing
        self._jobs.failed.connect(lambda message: self._show(_NOTHING, message))
        self.language = QComboBox()
        self.language.setAccessibleName(f"{side} document's language")
        self.language.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.language.activated.connect(self._load)
        self.title = label(role="heading")
        self.text = QPlainTextEdit(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.text.setAccessibleName(f"{side} document")
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.text.document().setDocumentMargin(10)
        settled = QTimer(self, singleShot=True, interval=SELECTION_DELAY_MS)
        settled.timeout.connect(self._report_selection)
        self.text.selectionChanged.connect(settled.start)

        # One line of fixed height, so that the two texts start level whatever their titles.
        self.title.setWordWrap(False)
        self.title.setMinimumWidth(1)
        fill(self, column(row((self.title, 1), self.language), (self.text, 1)))
        self._fit_theme()

    def show_document(
        self, document_id: str, language: str, offered: Sequence[str], highlights: Mapping[str, Sequence[str]]
    ) -> None:
        self._id, self._highlights = document_id, highlights
        self.language.clear()
        for code in dict.fromkeys([*offered, language]):
            self.language.addItem(language_name(code), code)
        self.language.setCurrentIndex(self.language.findData(language))
        self._load()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._fit_theme()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_title()

    def _fit_title(self) -> None:
        room = self.title.width()
        self.title.setText(
            self.title.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideRight, room)
        )

    def _load(self) -> None:
        project, language, name = self._project, self.language.currentData(), self._id
        phrases = self._highlights.get(language, ())
        absent = f"There is no {language_name(language)} document on this topic." if name else ""
        self._jobs.start(
            "text",
            lambda _: prepare_reading(project, language, name, phrases),
            lambda reading: self._show(reading or _NOTHING, absent),
        )

    def _show(self, reading: DisplayText, placeholder: str) -> None:
        self.text.setPlaceholderText(placeholder)
        self._writing = reading.writing
        theme.set_font(self.text, font_for(reading.writing))
        self.text.document().setDefaultTextOption(text_option(reading.writing))
        self._title = reading.title
        self.title.setToolTip(tooltip(reading.title))
        self._fit_title()
        self.text.setPlainText(reading.text)
        self._marks = reading.marks
        self._fit_theme()
        if reading.marks:
            self.text.setTextCursor(self._cursor(reading.marks[0][0], reading.marks[0][0]))
            self.text.centerCursor()

    def _fit_theme(self) -> None:
        self.title.setFixedHeight(round(theme.row_height(self) * 1.1))
        marked = []
        for start, end in self._marks:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor(start, end)
            mark.format.setBackground(theme.colour("highlight"))
            marked.append(mark)
        self.text.setExtraSelections(marked)

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(start)
        cursor.setPosition(
            min(end, self.text.document().characterCount() - 1), QTextCursor.MoveMode.KeepAnchor
        )
        return cursor

    def _report_selection(self) -> None:
        cursor = self.text.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if 0 < end - start <= LONGEST_WORD:
            before = self._cursor(max(0, start - LONGEST_WORD), start).selectedText()
            after = self._cursor(end, end + LONGEST_WORD).selectedText()
            if word := selected_word(before, cursor.selectedText(), after, self._writing):
                self.word_selected.emit(self.language.currentData(), word)
