"""Tables that show any number of rows at once."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from lexitool.gui import theme
from lexitool.gui.widgets.labels import tooltip

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()


class LazyTableModel(QAbstractTableModel):
    """Asks for a row's cells only when it comes into view, so any number of rows is shown at once."""

    def __init__(self, headers: Sequence[str], numeric: Sequence[int] = ()) -> None:
        """The columns in `numeric` are aligned right."""
        super().__init__()
        self.headers, self._numeric = headers, numeric
        self.show_rows(0, lambda row: ())

    def show_rows(self, count: int, cells: Callable[[int], Sequence[object]]) -> None:
        self.beginResetModel()
        self._count, self._cells = count, cells
        self._seen: dict[int, Sequence[object]] = {}
        self.endResetModel()

    def show_list(self, rows: Sequence[Sequence[object]]) -> None:
        self.show_rows(len(rows), rows.__getitem__)

    def refresh(self) -> None:
        """The same rows have new cells. The selection stays."""
        self._seen.clear()
        self.dataChanged.emit(self.index(0, 0), self.index(self._count - 1, len(self.headers) - 1))

    def cells(self, row: int) -> Sequence[object]:
        if row not in self._seen:
            self._seen[row] = self._cells(row)
        return self._seen[row]

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.headers):
            if role == Qt.ItemDataRole.DisplayRole:
                return self.headers[section]
            if role == Qt.ItemDataRole.TextAlignmentRole:
                return self._alignment(section)
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            cell = self.cells(index.row())[index.column()]
            return "" if cell is None else str(cell)
        return self._alignment(index.column()) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if column in self._numeric else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class TableView(QTableView):
    """Selects whole rows, which are tall enough for any script at any text size."""

    def __init__(self, name: str, model: QAbstractTableModel) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(50)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.row_height(self))

    def set_widths(self, *digits: int) -> None:
        """Of the first columns, in the width of a digit."""
        for place, width in enumerate(digits):
            self.setColumnWidth(place, width * self.fontMetrics().horizontalAdvance("0"))

    def viewportEvent(self, event: QEvent) -> bool:
        """A cell that is cut short is shown whole under the pointer."""
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            cut = self.sizeHintForIndex(index).width() > self.columnWidth(index.column())
            if cut and not index.data(Qt.ItemDataRole.ToolTipRole):
                QToolTip.showText(event.globalPos(), tooltip(index.data() or ""), self.viewport())
                return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self.verticalHeader().setDefaultSectionSize(theme.row_height(self))
