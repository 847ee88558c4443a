"""The open word's candidates."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QResizeEvent

from lexitool.gui import theme
from lexitool.gui.review.painting import PaintedList, draw_lines, draw_mark, draw_text, wrapped
from lexitool.lexicon.entries import Status
from lexitool.services.review.candidates import Candidate
from lexitool.text.romanise import romanise

_HIGHEST_KEY = 9
_SURE = 0.5


@lru_cache(maxsize=256)
def reading(word: str) -> str:
    """The word in Latin letters, unless it is in them already."""
    return "" if all(ord(letter) < 0x370 for letter in word) else romanise(word)


class CandidateList(PaintedList):
    # A click on the number or mark, and one on the count of folded forms.
    mark_clicked = Signal()
    forms_clicked = Signal()
    lines = 1.55

    def __init__(self, details: Callable[[Candidate], str]) -> None:
        super().__init__("Candidates")
        self.rows: list[Candidate] = []
        self._details_of = cache(lambda row: details(self.rows[row]))
        self._form_buttons: dict[int, QRectF] = {}
        self.selectionModel().currentChanged.connect(self._fit_details)

    @property
    def current(self) -> Candidate | None:
        return self.rows[self.row] if 0 <= self.row < len(self.rows) else None

    def show_candidates(self, rows: list[Candidate], key: str) -> None:
        self.rows, self._form_buttons = rows, {}
        self._details_of.cache_clear()
        self.set_rows(
            len(rows), next((place for place, row in enumerate(rows) if row.text == key), 0 if rows else -1)
        )
        self._fit_details()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_details()

    def describe(self, row: int) -> str:
        candidate = self.rows[row]
        sure = "" if math.isnan(candidate.confidence) else f", {candidate.confidence:.0%} sure"
        translation = candidate.translation
        return f"{translation.text} ({translation.status}{sure})\n{self._details_of(row)}"

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        candidate = self.rows[row]
        translation, unit = candidate.translation, self._unit()
        rejected = translation.status is Status.REJECTED
        tint = "flag-soft" if translation.conflicted else "accept-soft" if translation.kept else ""
        self.paint_background(painter, box, row, tint)
        inner = QRectF(box).adjusted(unit * (0.5 if candidate.under else 0), 0, -unit * 0.25, 0)
        self._paint_key(painter, QPointF(inner.left() + unit * 0.42, inner.top() + unit / 2), unit, candidate)
        upper = QRectF(
            inner.left() + unit * 0.82, inner.top() + unit * 0.06, inner.width() - unit * 0.82, unit * 0.52
        )
        lower = QRectF(upper.left(), upper.bottom(), upper.width(), inner.bottom() - upper.bottom())
        if not math.isnan(candidate.confidence):
            upper = self._paint_confidence(painter, upper, candidate.confidence, rejected)
        font, small = self.word_font(1.25), theme.scaled_font(0.86)
        upper = draw_text(painter, upper, translation.text, font, "muted" if rejected else "text")
        if candidate.forms:
            more = f"+{len(candidate.forms)} form{'s' * (len(candidate.forms) > 1)}"
            rest = draw_text(painter, upper, more, small, "accent", right=True)
            self._form_buttons[row] = QRectF(rest.right(), 0, upper.right() - rest.right(), unit)
            upper = rest
        draw_text(painter, upper, reading(translation.text), theme.scaled_font(0.95), "muted")
        draw_lines(painter, lower, self._details_of(row), small, "muted")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        row, x = self.indexAt(event.position().toPoint()).row(), event.position().x()
        if row >= 0 and event.button() == Qt.MouseButton.LeftButton:
            if x < self._unit() * (1.3 if self.rows[row].under else 0.8):
                self.mark_clicked.emit()
            elif self._form_buttons.get(row, QRectF()).contains(x, 1):
                self.forms_clicked.emit()

    def _unit(self) -> int:
        """The height of a row whose details take one line."""
        return self.verticalHeader().defaultSectionSize()

    def _fit_details(self) -> None:
        """Only the chosen row grows to show all its details, so that ten candidates stay in view."""
        unit, metrics = self._unit(), QFontMetrics(theme.scaled_font(0.86))
        for place, candidate in enumerate(self.rows):
            lines = 1
            if place == self.row:
                room = self.viewport().width() - unit * (1.57 if candidate.under else 1.07)
                lines = len(wrapped(self._details_of(place), metrics, room))
            self.setRowHeight(place, unit + (max(lines, 1) - 1) * metrics.height())

    def _paint_key(self, painter: QPainter, centre: QPointF, unit: int, candidate: Candidate) -> None:
        t = candidate.translation
        if t.conflicted or t.status is not Status.SUGGESTED:
            draw_mark(
                painter, centre, unit * 0.13, "conflict" if t.conflicted else "tick" if t.kept else "cross"
            )
            return
        cap = QRectF(0, 0, unit * 0.4, unit * 0.4)
        cap.moveCenter(centre)
        painter.setPen(theme.colour("border"))
        painter.setBrush(theme.colour("base"))
        painter.drawRoundedRect(cap, 4, 4)
        if 0 < candidate.number <= _HIGHEST_KEY:
            painter.setPen(theme.colour("muted"))
            painter.setFont(theme.scaled_font(0.86))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, str(candidate.number))

    def _paint_confidence(self, painter: QPainter, box: QRectF, confidence: float, faded: bool) -> QRectF:
        unit = box.height()
        draw_text(painter, box, f"{confidence:.0%}", theme.scaled_font(0.9), "muted", right=True)
        bar = QRectF(box.right() - unit * 3.7, box.center().y() - unit * 0.1, unit * 2.2, unit * 0.2)
        filled = bar.adjusted(0, 0, -bar.width() * (1 - confidence), 0)
        painter.setPen(Qt.PenStyle.NoPen)
        strong = "disabled" if faded else "accent" if confidence >= _SURE else "muted"
        for part, colour in ((bar, "border"), (filled, strong)):
            painter.setBrush(theme.colour(colour))
            painter.drawRoundedRect(part, unit * 0.1, unit * 0.1)
        return box.adjusted(0, 0, -unit * 4, 0)
