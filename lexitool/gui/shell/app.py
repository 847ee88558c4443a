"""Starting the application, and ending it safely."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from lexitool.files import resource
from lexitool.gui.jobs import Job, stop_jobs
from lexitool.gui.shell.faults import FaultDialog
from lexitool.gui.shell.garbage import Collector
from lexitool.gui.shell.main_window import MainWindow
from lexitool.gui.shell.screens import load_screens
from lexitool.gui.theme import apply_theme, follow_system
from lexitool.gui.widgets.fonts import load_bundled_fonts
from lexitool.interpreter import tune_interpreter

IDLE_MS = 300


class Application(QApplication):
    # macOS sends a double-clicked file as an event, not as an argument.
    file_opened = Signal(Path)

    def __init__(self) -> None:
        super().__init__(["lexitool"])
        self.setApplicationName("Lexitool")
        self.setDesktopFileName("lexitool")
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        tune_interpreter()
        Collector(self)
        load_bundled_fonts()
        apply_theme()
        self.styleHints().colorSchemeChanged.connect(follow_system)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def open_window(path: Path | None = None, *, sample: bool = False) -> None:
    """Returns when the window is closed."""
    usual = qInstallMessageHandler(_explain_failed_start)
    app = Application()
    qInstallMessageHandler(usual)
    # Python would not see Ctrl+C while Qt waits, and every action is saved already.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow()
    FaultDialog(window).catch_everything()
    app.file_opened.connect(window.open_path)
    window.show()
    if sample:
        window.open_sample()
    elif path:
        window.open_path(path)
    _load_screens_when_idle(window)
    app.exec()
    if not stop_jobs():
        # Python cannot shut down around a thread in compiled code. Files are written whole or not at all.
        os._exit(0)


def _load_screens_when_idle(window: MainWindow) -> None:
    def look() -> None:
        if not window.findChild(Job):
            timer.stop()
            Job(window, load_screens)

    timer = QTimer(window, interval=IDLE_MS)
    timer.timeout.connect(look)
    timer.start()


def _explain_failed_start(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        print("lexitool: The window cannot be opened on this display.", file=sys.stderr, flush=True)
        os._exit(2)
    print(message, file=sys.stderr)
