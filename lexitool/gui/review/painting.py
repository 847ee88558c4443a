"""Lists whose rows are painted by hand, and the marks that they share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QFontMetrics,
    QPainter,
    QPen,
    QStandardItemModel,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from lexitool.gui import theme
from lexitool.gui.widgets.fonts import font_for
from lexitool.gui.widgets.labels import tooltip
from lexitool.gui.widgets.tables import Index, TableView
from lexitool.text.writing_system import WritingSystem

# Each is a colour and strokes through a square that runs from -1 to 1.
_MARKS: dict[str, tuple[str, list[list[tuple[float, float]]]]] = {
    "tick": ("accept", [[(-0.9, 0.1), (-0.3, 0.7), (0.9, -0.7)]]),
    "cross": ("reject", [[(-0.7, -0.7), (0.7, 0.7)], [(-0.7, 0.7), (0.7, -0.7)]]),
    "dash": ("muted", [[(-0.7, 0), (0.7, 0)]]),
    "skip": ("muted", [[(-0.7, -0.6), (-0.1, 0), (-0.7, 0.6)], [(0.1, -0.6), (0.7, 0), (0.1, 0.6)]]),
    "flag": ("flag", [[(-0.6, 1), (-0.6, -0.9), (0.8, -0.35), (-0.6, 0.2)]]),
    "conflict": ("reject", [[(0, -0.9), (0, 0.25)], [(0, 0.85), (0, 0.9)]]),
}
_FROM_THE_LEFT = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)


def draw_mark(painter: QPainter, centre: QPointF, radius: float, name: str) -> None:
    colour, strokes = _MARKS[name]
    painter.setPen(
        QPen(theme.colour(colour), radius / 2.6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    )
    for stroke in strokes:
        painter.drawPolyline([centre + QPointF(x, y) * radius for x, y in stroke])


def draw_text(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, *, right: bool = False
) -> QRectF:
    """One line, shortened to fit. Gives what is left of the box."""
    if not text or box.width() < font.pointSizeF() * 3.5:
        return box
    metrics, room = QFontMetrics(font), int(box.width())
    layout, width, ascent = _laid_out(text, font)
    if width > room:
        layout, width, ascent = _laid_out(metrics.elidedText(text, Qt.TextElideMode.ElideRight, room), font)
    # By the baseline, since each script's font has its own idea of a line's middle.
    top = box.center().y() + metrics.capHeight() / 2 - ascent
    painter.setPen(theme.colour(colour))
    layout.draw(painter, QPointF(box.right() - width if right else box.left(), top))
    used = width + font.pointSizeF() * 0.8
    return box.adjusted(0, 0, -used, 0) if right else box.adjusted(used, 0, 0, 0)


def _laid_out(text: str, font: QFont) -> tuple[QTextLayout, int, float]:
    """Shaped once, for both measuring and drawing. With its width and its height above the baseline."""
    layout = QTextLayout(text.replace("\u2028", " "), font)
    layout.setTextOption(_FROM_THE_LEFT)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return layout, round(line.horizontalAdvance()), line.ascent()


def wrapped(text: str, metrics: QFontMetrics, width: float) -> list[str]:
    """Facts parted by dots, broken into lines between them."""
    if metrics.horizontalAdvance(text) <= width:
        return [text]
    lines: list[str] = []
    for fact in text.split(" · "):
        if lines and metrics.horizontalAdvance(longer := f"{lines[-1]} · {fact}") <= width:
            lines[-1] = longer
        else:
            lines.append(fact)
    return lines


def draw_lines(painter: QPainter, box: QRectF, text: str, font: QFont, colour: str) -> None:
    """As many of the facts as there is room for, and never part of one."""
    metrics = QFontMetrics(font)
    lines, room = wrapped(text, metrics, box.width()), max(1, int(box.height() // metrics.height()))
    for place, line in enumerate(lines[:room]):
        strip = QRectF(box.left(), box.top() + place * metrics.height(), box.width(), metrics.height())
        draw_text(painter, strip, line, font, colour)


class _Rows(QStandardItemModel):
    """Qt counts the rows itself. Every call from a view into Python would wait on the background jobs."""

    def __init__(self, describe: Callable[[int], str]) -> None:
        super().__init__(0, 1)
        self._describe = describe

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self._describe(index.row())
        return tooltip(self._describe(index.row())) if role == Qt.ItemDataRole.ToolTipRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "PaintedList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.paint_row(painter, option.rect, index.row())
        painter.restore()


class PaintedList(TableView):
    # The user moved to this row.
    chosen = Signal(int)
    lines = 1.0
    # Of the language that its words are in.
    writing = WritingSystem("und")

    def __init__(self, name: str) -> None:
        self._rows = _Rows(self.describe)
        self._placing = False
        super().__init__(name, self._rows)  # type: ignore[arg-type]
        self.setItemDelegate(_Painter(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlternatingRowColors(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self._fit_rows()

    def describe(self, row: int) -> str:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        raise NotImplementedError

    def word_font(self, factor: float) -> QFont:
        return font_for(self.writing, theme.scaled_font(factor))

    @property
    def row(self) -> int:
        """The current one, or -1."""
        return self.currentIndex().row()

    def set_rows(self, count: int, current: int) -> None:
        self._placing = True
        self._rows.setRowCount(count)
        self._placing = False
        self.place(current)
        self.viewport().update()

    def place(self, row: int) -> None:
        """Move without emitting `chosen`."""
        self._placing = True
        self.setCurrentIndex(self._rows.index(row, 0))
        self._placing = False
        if row >= 0:
            self.scrollTo(self._rows.index(row, 0))

    def paint_background(self, painter: QPainter, box: QRect, row: int, tint: str = "") -> None:
        current = row == self.row
        if current or tint:
            outlined = current and (self.hasFocus() or bool(tint))
            painter.setPen(QPen(theme.colour("accent"), 1) if outlined else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(tint or "accent-soft"))
            painter.drawRoundedRect(QRectF(box).adjusted(3.5, 1.5, -3.5, -1.5), 5, 5)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        # Qt turns the input method on here, and it would swallow the single keys.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        if current.isValid() and not self._placing:
            self.chosen.emit(current.row())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._placing = True
        row = self.row
        super().focusInEvent(event)
        if row < 0:
            self.place(row)
        self._placing = False
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._fit_rows()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(theme.row_height(self) * self.lines))
