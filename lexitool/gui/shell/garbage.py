"""Python's cycle collector runs only between events, on the main thread.

Left to itself it starts at any allocation. If that is on a worker thread, or while Qt holds one of its
locks, and the garbage includes a Qt object, the program crashes or hangs.
"""

import gc

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from lexitool.gui.jobs import any_running

CHECK_EVERY_MS = 100
_FEWEST_SEARCHED = 2000
# So many new objects at once are a lexicon or the like, which lasts. Searching them would hold the window up.
_MOST_SEARCHED = 20_000
# Searching everything is long enough to notice, so it waits for this many checks in which nothing happens.
_QUIET_CHECKS = 30
_STIRRING = 3


class Collector(QTimer):
    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app, interval=CHECK_EVERY_MS)
        # How often objects have joined the oldest generation since it was searched.
        self._promotions = self._quiet = self._young = 0
        gc.disable()
        self.timeout.connect(self.collect)
        self.start()

    def collect(self) -> None:
        young, middle, _ = gc.get_count()
        # Whatever a person does makes or frees some objects.
        busy = abs(young - self._young) > _STIRRING or any_running()
        self._quiet, self._young = 0 if busy else self._quiet + 1, young
        away = QGuiApplication.applicationState() != Qt.ApplicationState.ApplicationActive
        if young > _MOST_SEARCHED:
            # These two move every object to the oldest generation without looking at any.
            gc.freeze()
            gc.unfreeze()
            self._promotions += 1
        elif young > _FEWEST_SEARCHED:
            gc.collect(1 if middle > 3 else 0)
            self._promotions += middle > 3
        elif self._quiet > _QUIET_CHECKS and self._promotions > (10 if away else 200):
            gc.collect()
            self._promotions = 0
