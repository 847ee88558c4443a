"""Tabs whose contents are made when first needed, since making them all at once would hold up the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from lexitool.gui.widgets.layouts import column, panel


class LazyTabs(QTabWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._makers: dict[str, Callable[[], QWidget]] = {}
        self.currentChanged.connect(self._fill)

    def add(self, title: str, make: Callable[[], QWidget]) -> None:
        self._makers[title] = make
        self.addTab(panel(column()), title)

    def show_tab(self, title: str) -> None:
        self.setCurrentIndex(list(self._makers).index(title))

    def _fill(self, place: int) -> None:
        holder = self.widget(place)
        if holder and (layout := holder.layout()) is not None and layout.count() == 0:
            layout.addWidget(made := list(self._makers.values())[place]())
            made.show()
