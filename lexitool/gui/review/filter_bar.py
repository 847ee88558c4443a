"""The bar over the lists: direction, search, filters, order and progress."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
    QWidgetAction,
)

from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import column, fill, form, panel, row
from lexitool.gui.widgets.search_box import SearchBox
from lexitool.lexicon.entries import State
from lexitool.preferences import recall, remember
from lexitool.services.review.listing import Filter, Order, Tally

_IN_CONFLICT = "conflicted"
_SHOWN: dict[object, str] = {
    None: "All words",
    State.TO_DO: "To do",
    State.DONE: "Done",
    State.NONE_FITS: "None fits",
    State.SKIPPED: "Skipped",
    _IN_CONFLICT: "In conflict",
}
_ORDERS: dict[Order, str] = {
    "frequency": "Commonest first",
    "surest": "Surest first",
    "least sure": "Least sure first",
    "alphabet": "Alphabetical",
}


class SearchField(SearchBox):
    left = Signal()
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.left.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)


class FilterBar(QWidget):
    changed = Signal()
    # A choice was made, so the keys can go back to the candidates.
    settled = Signal()
    word_list_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.words: tuple[str, ...] = ()
        self.search = SearchField("Search", "Search in either language (/)")
        self.search.textChanged.connect(self.changed)
        self.search.left.connect(self.settled)
        self.shown, self.order = (
            self._choice("Show", [*_SHOWN.values()]),
            self._choice("Order", [*_ORDERS.values()]),
        )
        self.order.setCurrentIndex(min(recall("review/order", 0), len(_ORDERS) - 1))
        self.order.activated.connect(lambda: remember("review/order", self.order.currentIndex()))
        self.flagged, self.fold = QCheckBox("Only flagged words"), QCheckBox("Fold forms under one headword")
        self.names = self._choice("Names", ["Names after other words", "No names", "Only names"])
        self.fold.setChecked(recall("review/fold", True))
        self.fold.clicked.connect(lambda folded: remember("review/fold", folded))
        for box in (self.flagged, self.fold):
            box.toggled.connect(self.changed)
        self.counts = self._number("Fewest uses", 0, 10**9), self._number("Most uses", 0, 10**9)
        self.counts[1].setSpecialValueText("any")
        self.confidence = (
            self._number("Lowest confidence", 0, 100),
            self._number("Highest confidence", 100, 100),
        )
        self.filters = QPushButton("Filters")
        self.filters.setMenu(self._filter_menu())
        self.progress, self.bar = label(role="muted"), QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Headwords done")
        self.bar.setFixedHeight(6)
        self.bar.setStyleSheet(
            "QProgressBar { border: none; border-radius: 3px; background: palette(mid); }"
            "QProgressBar::chunk { border-radius: 3px; background: palette(highlight); }"
        )
        tally = column(self.progress, self.bar)
        tally.setSpacing(3)
        for widget in (self.shown, self.order, self.filters):
            widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.row = row((self.search, 3), self.shown, self.order, self.filters, (tally, 3))
        fill(self, self.row)
        self.changed.connect(self._name_filters)

    def filter(self) -> Filter:
        shown = list(_SHOWN)[self.shown.currentIndex()]
        return Filter(
            state=shown if isinstance(shown, State) else None,
            conflicted=shown == _IN_CONFLICT,
            flagged=self.flagged.isChecked(),
            counts=(self.counts[0].value(), self.counts[1].value() or math.inf),
            confidence=(self.confidence[0].value() / 100, self.confidence[1].value() / 100),
            words=self.words,
            fold_forms=self.fold.isChecked(),
            names=(None, False, True)[self.names.currentIndex()],
        )

    def ordering(self) -> Order:
        return list(_ORDERS)[self.order.currentIndex()]

    def set_words(self, words: tuple[str, ...]) -> None:
        self.words = words
        self._name_filters()

    def clear(self) -> None:
        """Everything but the word list, which took work to make."""
        self.blockSignals(True)
        self.search.clear()
        self.shown.setCurrentIndex(0)
        self.flagged.setChecked(False)
        self.names.setCurrentIndex(0)
        for number, value in zip((*self.counts, *self.confidence), (0, 0, 0, 100), strict=True):
            number.setValue(value)
        self.blockSignals(False)
        self.changed.emit()

    def show_tally(self, tally: Tally) -> None:
        words = "listed words" if self.words else "words"
        self.progress.setText(
            f"{tally.done:,} of {tally.headwords:,} {words} done · {tally.covered:.1%} of the text"
        )
        self.bar.setMaximum(max(1, tally.headwords))
        self.bar.setValue(tally.done)

    def _name_filters(self) -> None:
        wanted, plain = self.filter(), Filter()
        count = sum(
            getattr(wanted, name) != getattr(plain, name)
            for name in ("flagged", "counts", "confidence", "words", "names")
        )
        self.filters.setText(f"Filters ({count})" if count else "Filters")

    def _choice(self, name: str, texts: list[str]) -> QComboBox:
        choice = QComboBox()
        choice.setAccessibleName(name)
        choice.addItems(texts)
        choice.currentIndexChanged.connect(self.changed)
        choice.activated.connect(self.settled)
        return choice

    def _number(self, name: str, value: int, most: int) -> QSpinBox:
        number = QSpinBox(maximum=most, value=value, suffix="%" if most == 100 else "")
        number.setAccessibleName(name)
        number.valueChanged.connect(self.changed)
        return number

    def _filter_menu(self) -> QMenu:
        menu = QMenu(self)
        buttons = [button("Word List…", self.word_list_asked.emit), button("Clear Filters", self.clear)]
        for made in buttons:
            made.clicked.connect(menu.close)
        ranges = form(
            *(
                (name, row((least, 1), label("to"), (most, 1)))
                for name, (least, most) in (("Uses", self.counts), ("Confidence", self.confidence))
            )
        )
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(panel(column(self.flagged, self.names, ranges, self.fold, row(*buttons)), 10))
        menu.addAction(holder)
        menu.aboutToHide.connect(self.settled)
        return menu
