"""Documents by language, pairs by languages, and what was skipped."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHeaderView, QInputDialog, QSizePolicy, QWidget

from lexitool.errors import InputError
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import column, fill
from lexitool.gui.widgets.messages import warn
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.services.corpus.contents import Found, Overview, with_language_renamed
from lexitool.text.languages import language_name


class OverviewTables(QWidget):
    def __init__(self, *, stored: bool) -> None:
        """Words and documents left out are known only for `stored` documents."""
        super().__init__()
        columns = ["Language", "Documents", *(["Words", "Left out"] if stored else [])]
        self.languages = LazyTableModel(columns, range(1, 4))
        self.pairs = LazyTableModel(["Languages", "Shared topics" if stored else "Matching names"], [1])
        self.skipped = LazyTableModel(["Language", "Name", "Why it was skipped"])
        most = 10 if stored else 4
        self.language_table = _FittedTable("Documents in each language", self.languages, most)
        pair_table = _FittedTable("Topics that two languages share", self.pairs, most)
        for table in (self.language_table, pair_table):
            stretch_first_column(table)
        self._skipped_heading, self._skipped_table = label(), _FittedTable("Skipped", self.skipped, most)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(self.language_table, 0, 0)
        self._grid.addWidget(pair_table, 0, 1)
        self._grid.addWidget(self._skipped_heading, 2, 0, 1, 2)
        self._grid.addWidget(self._skipped_table, 3, 0, 1, 2)
        self._grid.setRowStretch(4, 1)

    def add_under_languages(self, control: QWidget) -> None:
        self._grid.addWidget(control, 1, 0, Qt.AlignmentFlag.AlignLeft)

    def show_overview(self, overview: Overview) -> None:
        counts = (overview.documents, overview.words, overview.left_out)
        self.languages.show_list(
            [(language_name(code), *(f"{of.get(code, 0):,}" for of in counts)) for code in overview.documents]
        )
        pairs = [(" – ".join(sorted(map(language_name, pair))), n) for pair, n in overview.pairs.items()]
        self.pairs.show_list([(names, f"{n:,}") for names, n in sorted(pairs, key=lambda p: (-p[1], p[0]))])
        skipped = overview.skipped

        def cells(row: int) -> Sequence[object]:
            return language_name(skipped[row].language), skipped[row].name, skipped[row].reason

        self.skipped.show_rows(len(skipped), cells)
        self._skipped_table.resizeColumnsToContents()
        self._skipped_heading.setText(f"Skipped: {len(skipped):,}" if skipped else "Nothing was skipped.")
        self._skipped_table.setVisible(bool(skipped))


class FoundView(QWidget):
    """The overview of files just read. A language that they name wrongly can be put right."""

    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.found: Found | None = None
        self.tables = OverviewTables(stored=False)
        self.rename_button = button("Rename a language…", self._ask_for_name)
        self.rename_button.setAutoDefault(False)
        self.tables.language_table.doubleClicked.connect(self._ask_for_name)
        self.tables.add_under_languages(self.rename_button)
        fill(self, column(self.tables))

    def show_found(self, found: Found) -> None:
        self.found = found
        self.tables.show_overview(found.overview)
        self.tables.language_table.selectRow(0)

    def _ask_for_name(self) -> None:
        assert self.found
        language = list(self.found.overview.documents)[self.tables.language_table.currentIndex().row()]
        question = "The selected language's name or code:"
        typed, agreed = QInputDialog.getText(
            self, "Rename a Language", question, text=language_name(language)
        )
        if agreed and typed != language_name(language):
            try:
                self.corrected.emit(with_language_renamed(self.found, language, typed))
            except InputError as error:
                warn(self, error)


def stretch_first_column(table: TableView) -> None:
    header = table.horizontalHeader()
    header.setStretchLastSection(False)
    header.setMinimumSectionSize(table.fontMetrics().horizontalAdvance("00,000,0000"))
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


class _FittedTable(TableView):
    """Asks for no more height than its rows need."""

    def __init__(self, name: str, model: LazyTableModel, most_rows: int) -> None:
        super().__init__(name, model)
        self._most_rows = most_rows
        self.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        model.modelReset.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        rows = min(self.model().rowCount(), self._most_rows) * self.verticalHeader().defaultSectionSize()
        around = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()
        return QSize(super().sizeHint().width(), rows + around)
