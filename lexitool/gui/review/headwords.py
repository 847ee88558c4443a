"""The list of headwords."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from lexitool.gui import theme
from lexitool.gui.review.painting import PaintedList, draw_mark, draw_text
from lexitool.lexicon.entries import Entry, State, Status
from lexitool.lexicon.homographs import numbered_headword
from lexitool.records.arrays import Ints
from lexitool.records.run import NO_WORD
from lexitool.services.review.candidates import candidates, likeliest
from lexitool.services.review.worklist import Worklist

_MARKS = {State.DONE: "tick", State.NONE_FITS: "dash", State.SKIPPED: "skip"}
# This many rows after the open word stay in view.
_LOOK_AHEAD = 3


class HeadwordList(PaintedList):
    """Its rows change only when the reviewer asks for others. Deciding just repaints them."""

    def __init__(self) -> None:
        super().__init__("Headwords")
        self.worklist: Worklist | None = None
        self.words: Ints = np.zeros(0, np.intp)
        # Where the reviewer was last, even if the open word is now one that is not listed.
        self._last_row = -1
        self._glosses: dict[int, str] = {}

    def show_words(self, worklist: Worklist, words: Ints) -> None:
        self.worklist, self.words, self._last_row = worklist, words, -1
        self.refresh()
        self.set_rows(len(words), -1)
        self.scrollToTop()

    def refresh(self) -> None:
        self._glosses.clear()
        self.viewport().update()

    def point_at(self, word: int) -> None:
        rows = np.flatnonzero(self.words == word)
        if len(rows):
            self._last_row = int(rows[0])
            if self.row != self._last_row:
                self.scrollTo(self.model().index(min(self._last_row + _LOOK_AHEAD, len(self.words) - 1), 0))
        self.place(self._last_row if len(rows) else -1)

    def neighbour(self, step: int, *, to_do: bool = False) -> int:
        """The word before or after the open one, or NO_WORD. With `to_do`, the next undecided one if any."""
        row = self._last_row + (step if self.row >= 0 or step > 0 else 0)
        if not self.worklist or not 0 <= row < len(self.words):
            return NO_WORD
        if to_do:
            row += int(self.worklist.in_state(State.TO_DO)[self.words[row:]].argmax())
        return int(self.words[row])

    def describe(self, row: int) -> str:
        entry = self._entry(row)
        notes = [entry.state.value, "flagged" * entry.flagged, "in conflict" * entry.conflicted]
        return f"{entry.headword}: {self._gloss(row)} ({', '.join(filter(None, notes))})"

    def paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        self.paint_background(painter, box, row)
        entry, unit, middle = self._entry(row), box.height(), QRectF(box).center().y()
        if mark := "conflict" if entry.conflicted else _MARKS.get(entry.state):
            draw_mark(painter, QPointF(box.left() + unit * 0.55, middle), unit * 0.16, mark)
        rest = QRectF(box).adjusted(unit, 0, -unit * 0.35, 0)
        if entry.flagged:
            draw_mark(painter, QPointF(rest.right() - unit * 0.12, middle), unit * 0.18, "flag")
            rest.adjust(0, 0, -unit * 0.5, 0)
        rest = draw_text(painter, rest, self._headword(entry), self.word_font(1.08), "text")
        colour = "accept" if entry.kept else "muted"
        draw_text(painter, rest, self._gloss(row), theme.scaled_font(0.95), colour, right=True)

    def _headword(self, entry: Entry) -> str:
        return (
            numbered_headword(self.worklist.lexicon, entry) if self.worklist and entry.id else entry.headword
        )

    def _entry(self, row: int) -> Entry:
        assert self.worklist
        return self.worklist.entry(int(self.words[row]))

    def _gloss(self, row: int) -> str:
        """What was kept, or else the best suggestion."""
        if row not in self._glosses and self.worklist:
            entry = self._entry(row)
            shown = entry.kept
            if not shown and not entry.none_fits:
                top = None if entry.translations else 1
                best = likeliest(candidates(self.worklist, self.worklist.run, int(self.words[row]), top))
                shown = [best.translation] if best and best.translation.status is not Status.REJECTED else []
            self._glosses[row] = ", ".join(translation.text for translation in shown)
        return self._glosses[row]
