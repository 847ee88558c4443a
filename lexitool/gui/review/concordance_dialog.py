"""Every use of a word or phrase, lined up, and sortable by the words on either side."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from lexitool.gui import theme
from lexitool.gui.corpus.reader import show_documents
from lexitool.gui.review.word_card import uses
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.dialogs import Dialog, named
from lexitool.gui.widgets.fonts import direction_of, font_for
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import row
from lexitool.gui.widgets.tables import Index, LazyTableModel, TableView
from lexitool.lexicon.entries import Entry
from lexitool.progress import Progress
from lexitool.project.documents import languages
from lexitool.services.review.concordance import Concordance, Line, concordance
from lexitool.services.review.decisions import keep_example
from lexitool.services.review.examples import example_of
from lexitool.text.languages import language_name

_ORDERS: dict[str, Callable[[Line], str]] = {
    "By document": lambda line: line.title,
    "By the word before": lambda line: line.words_before,
    "By the word after": lambda line: line.words_after,
}
# The order that a click on each column's heading chooses.
_COLUMN_ORDERS = (1, 0, 2, 0)


class _Cells(QStyledItemDelegate):
    """The words next to the match are the ones that must stay in view."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.column() == 0:
            option.textElideMode = Qt.TextElideMode.ElideLeft
        elif index.column() == 1:
            option.displayAlignment = Qt.AlignmentFlag.AlignCenter
            option.backgroundBrush = QBrush(theme.colour("highlight"))


class ConcordanceDialog(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, phrases: Mapping[str, str], entry: Entry | None
    ) -> None:
        """`phrases` has the one to start with for each of the two main languages. Examples go to `entry`."""
        super().__init__(parent, "Concordance")
        self._workspace, self._phrases, self._entry = workspace, phrases, entry
        self.lines: list[Line] = []
        self._searched = ("", "")
        self._found = Concordance([])
        self.phrase = named(QLineEdit(placeholderText="A word or phrase, then Enter"), "Word or phrase")
        self.language = named(QComboBox(), "Language")
        for language in dict.fromkeys([*phrases, *languages(workspace.project)]):
            self.language.addItem(language_name(language), language)
        self.order = named(QComboBox(), "Order")
        for title, part in _ORDERS.items():
            self.order.addItem(title, part)
        self.model = LazyTableModel(["Before", "Word", "After", "Document"], numeric=[0])
        self.table, self.activity, self.summary = (
            TableView("Uses", self.model),
            Activity(),
            label(role="muted"),
        )
        self.table.setItemDelegate(_Cells(self))
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        for column in (0, 2):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(3, 150)
        header.sectionClicked.connect(lambda column: self.order.setCurrentIndex(_COLUMN_ORDERS[column]))
        self.keep = button("&Keep as Example", self._keep_example)
        self.keep.setAutoDefault(False)
        self.lay_out(
            *(row((self.phrase, 1), self.language, self.order), (self.table, 1)),
            *(self.activity, row((self.summary, 1), self.keep)),
            advice="Double-click a line to read the whole document.",
        )
        workspace.refused.connect(self.show_error)
        self.phrase.returnPressed.connect(self.search)
        self.order.currentIndexChanged.connect(self.search)
        self.language.currentIndexChanged.connect(self._choose_language)
        self.table.activated.connect(self._read)
        self.resize(1040, 580)
        self._choose_language()

    def search(self) -> None:
        asked = language, phrase = self.language.currentData(), self.phrase.text().strip()
        writing, words = self._workspace.writing(language), self._workspace.vocabulary(language)
        part, known = self.order.currentData(), self._found if asked == self._searched else None

        def work(progress: Progress) -> tuple[Concordance, list[Line]]:
            found = known or concordance(
                self._workspace.project,
                language,
                phrase,
                progress.part(0, 1, "Searching"),
                words.writing if words else None,
            )
            return found, sorted(found.lines, key=lambda line: writing.sort_key(part(line)))

        def done(result: tuple[Concordance, list[Line]]) -> None:
            self._searched, (self._found, self.lines) = asked, result
            self._show(phrase)

        self.activity.start(work, done)

    def _choose_language(self) -> None:
        if not self.phrase.isModified():
            self.phrase.setText(self._phrases.get(self.language.currentData(), ""))
        self.search()

    def _show(self, phrase: str) -> None:
        lines, count = self.lines, len(self.lines)
        writing = self._workspace.writing(self._searched[0])
        self.table.setLayoutDirection(direction_of(writing))
        theme.set_font(self.table, font_for(writing))
        self.keep.setEnabled(bool(lines and self._entry and self._entry.language == writing.language))
        self.model.show_list([(line.before, line.match, line.after, line.title) for line in lines])
        self.table.setColumnWidth(1, min(300, self.fontMetrics().horizontalAdvance(phrase) + 50))
        if self._found.cut_short:
            self.summary.setText(f"The first {count:,} uses. Add a word to narrow the search.")
        elif phrase:
            self.summary.setText(
                uses(count) if count else f"“{phrase}” is not in the documents of this language."
            )
        else:
            self.summary.setText("Type any word or phrase, however rare.")

    def _keep_example(self) -> None:
        lexicon, place = self._workspace.lexicon, max(0, self.table.currentIndex().row())
        if entry := self._entry:
            example = example_of(self._workspace.project, self._found, self.lines[place])
            if self._workspace.save(keep_example(lexicon, entry, None, example)):
                self.summary.setText(f"This is now an example of {entry.headword}: {example.text}")

    def _read(self, index: Index) -> None:
        language, phrase = self._searched
        shown = list(dict.fromkeys([language, *self._phrases]))
        show_documents(
            self, self._workspace, self.lines[index.row()].document_id, shown, {language: [phrase]}
        )
