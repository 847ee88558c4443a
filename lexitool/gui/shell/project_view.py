"""An open project: its pages, the choice among its runs, and its backups."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QStackedWidget, QTabBar, QWidget

from lexitool.errors import InputError
from lexitool.gui.jobs import Job, start_job
from lexitool.gui.shell.opening import OpenedProject, place_name
from lexitool.gui.shell.page import Command, Page
from lexitool.gui.shell.screens import PAGES, TOOLS, screen_class
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.fonts import font_notice
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, fill, row
from lexitool.gui.widgets.messages import warn
from lexitool.lexicon.entries import Languages
from lexitool.preferences import remember
from lexitool.project.file import Damaged
from lexitool.project.runs import RunEntry, list_runs, load_run
from lexitool.project.sessions import list_sessions
from lexitool.records.run import Run
from lexitool.services.induction.method_names import explained
from lexitool.services.lexicon.entries import directions
from lexitool.services.projects.backups import back_up
from lexitool.text.languages import language_name

FIRST_BACKUP_MS = 3000
FONT_CHECK_MS = 50
_FONT_SAMPLE = 40
BACKUP_EVERY_MS = 10 * 60 * 1000


class ProjectView(QWidget):
    commands_changed = Signal()
    # The project's file is now another, so nothing more can be saved here. From any thread.
    displaced = Signal()

    def __init__(self, opened: OpenedProject, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.project = opened.project
        self.workspace = Workspace(self.project, opened.loaded, opened.store)
        self.pages: dict[str, Page] = {}
        self._notices: dict[str, str] = {}
        # What the list of runs offers: each run's id, and the dictionaries that have no run.
        self._choices: list[int | Languages] = []
        self._lay_out()
        if opened.refusal:
            self._notify("file", f"{opened.refusal} You can read it here, or use File > Save a Copy to work.")
        self.project.on_displaced = self.displaced.emit
        self.displaced.connect(self._show_displaced, Qt.ConnectionType.QueuedConnection)
        self.workspace.run_changed.connect(self._show_runs)
        # It loads the fonts, so it has a turn of its own once the page is up.
        self._font_check = QTimer(self, singleShot=True, interval=FONT_CHECK_MS)
        self._font_check.timeout.connect(self._check_fonts)
        self.workspace.documents_changed.connect(self._font_check.start)
        self.workspace.page_requested.connect(self.show_page)
        self.workspace.refused.connect(partial(self._notify, "saving"))
        self._show_runs()
        only_studies = not self.workspace.languages and list_sessions(self.project)
        self.show_page("review" if self.workspace.run else "sessions" if only_studies else "dictionary")
        self._backups = QTimer(self, singleShot=True)
        self._backups.timeout.connect(self.back_up)
        if not self.project.read_only:
            self._backups.start(FIRST_BACKUP_MS)

    def _lay_out(self) -> None:
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setProperty("role", "pages")
        self.tabs.setAccessibleName("Pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title, _ in PAGES.values():
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._choose_tab)
        self.runs = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.runs.setAccessibleName("Suggestions in use")
        self.runs.setToolTip("Which set of suggestions is in use. Your decisions stay the same in all.")
        self.runs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.runs.setMinimumWidth(120)
        self.runs.activated.connect(self._choose_run)
        bar = self._bar = QFrame()
        bar.setProperty("role", "bar")
        bar.setLayout(top := row((self.tabs, 1), self.runs))
        top.setContentsMargins(6, 0, 10, 0)
        self.notice, self._stack = label(role="notice"), QStackedWidget()
        self.notice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notice.hide()
        fill(self, parts := column(bar, self.notice, (self._stack, 1)))
        parts.setSpacing(0)

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def show_page(self, name: str, payload: object = None) -> None:
        if self.pages and self.page.takes_over:
            return
        if name not in self.pages:
            self.pages[name] = screen_class(name)(self.workspace, self._stack)
            self.pages[name].takeover_changed.connect(partial(self._follow_takeover, self.pages[name]))
            self._stack.addWidget(self.pages[name])
        self._stack.setCurrentWidget(self.pages[name])
        self.tabs.blockSignals(True)
        # A tool has a tab only while it is in view.
        self.tabs.removeTab(len(PAGES))
        self.tabs.setCurrentIndex(
            list(PAGES).index(name) if name in PAGES else self.tabs.addTab(TOOLS[name][0])
        )
        self.tabs.blockSignals(False)
        self.setFocusProxy(self.page)
        if payload is not None:
            self.page.receive(payload)
        self.commands_changed.emit()

    def commands(self) -> Sequence[Command]:
        if self.page.takes_over:
            return []
        return [
            Command(
                "View" if name in PAGES else "Tools", title, partial(self.show_page, name), f"Ctrl+{number}"
            )
            for number, (name, (title, _)) in enumerate((PAGES | TOOLS).items(), 1)
        ]

    def back_up(self) -> None:
        def failed(error: InputError) -> None:
            self._notify("backup", str(error))
            if isinstance(error, Damaged):
                self._backups.stop()
                warn(self, error)

        def done(backup: Path | None) -> None:
            self._notify("backup", "")
            if self.project.rescue:
                self._backups.stop()
                self.displaced.emit()

        self._backups.start(BACKUP_EVERY_MS)
        start_job(self, partial(back_up, self.project), done, failed)

    def merge_in(self, copy: Path) -> None:
        from lexitool.gui.lexicon.merging import merge_copy

        merge_copy(self, self.workspace, copy)

    def close_project(self) -> None:
        self._backups.stop()
        self._font_check.stop()
        for job in self.findChildren(Job):
            job.cancel()
            job.blockSignals(True)
        if run := self.workspace.run:
            remember(place_name(self.project), [self.workspace.run_id, self._choices[0], run.source.language])
        self.project.close()

    def _follow_takeover(self, page: Page) -> None:
        if page is not self.page:
            self.show_page(next(name for name, other in self.pages.items() if other is page))
        self._bar.setHidden(page.takes_over)
        self.workspace.said.emit("")
        self.commands_changed.emit()

    def _choose_tab(self, place: int) -> None:
        self.show_page(list(PAGES)[place])

    def _show_displaced(self) -> None:
        self._notify(
            "file",
            "This project's file was replaced, moved or cut off, so nothing more can be saved here. "
            "What you saved before is safe. Open the project again to merge the two.",
        )

    def _notify(self, topic: str, text: str) -> None:
        self._notices[topic] = text
        self.notice.setText("\n".join(filter(None, self._notices.values())))
        self.notice.setVisible(bool(self.notice.text()))

    def _show_runs(self) -> None:
        workspace, entries = self.workspace, list_runs(self.project)[::-1]
        shown = workspace.languages
        ranked = [{entry.settings.source, entry.settings.target} for entry in entries]
        unranked = [way for way in directions(self.project, workspace.lexicon) if set(way) not in ranked]
        unranked = [shown if shown and set(way) == set(shown) else way for way in unranked]
        self._choices = [*(entry.id for entry in entries), *unranked]
        self.runs.clear()
        self.runs.addItems([_describe(entry, shown, alone=len(entries) == 1) for entry in entries])
        self.runs.addItems([" → ".join(map(language_name, way)) for way in unranked])
        self.runs.setVisible(shown is not None)
        if (current := workspace.run_id or shown) in self._choices:
            self.runs.setCurrentIndex(self._choices.index(current))
        self._font_check.start()

    def _check_fonts(self) -> None:
        workspace, notices = self.workspace, []
        for language in workspace.languages or ():
            words = workspace.vocabulary(language)
            sample = (
                words.forms[:_FONT_SAMPLE] if words else workspace.lexicon.some_words(language, _FONT_SAMPLE)
            )
            notices.append(font_notice(workspace.writing(language), sample))
        self._notify("fonts", " ".join(filter(None, notices)))

    def _choose_run(self, place: int) -> None:
        run_id, shown = self._choices[place], self.workspace.languages
        if not isinstance(run_id, int):
            self.workspace.show_dictionary(run_id)
            return

        def loaded(run: Run) -> None:
            if self._choices[self.runs.currentIndex()] == run_id:
                self.workspace.show_run(run_id, run.reversed() if _opposite(run, shown) else run)

        def failed(error: InputError) -> None:
            self._show_runs()
            warn(self, error)

        if run_id != self.workspace.run_id:
            start_job(self, lambda progress: load_run(self.project, run_id), loaded, failed)


def _opposite(run: Run | RunEntry, shown: Languages | None) -> bool:
    return (run.settings.target, run.settings.source) == shown


def _describe(entry: RunEntry, shown: Languages | None, *, alone: bool) -> str:
    settings, made = entry.settings, entry.created.astimezone()
    pair = settings.languages[1::-1] if _opposite(entry, shown) else settings.languages[:2]
    text = " → ".join(map(language_name, pair))
    if settings.aux:
        text += f", with {', '.join(map(language_name, settings.aux))}"
    if settings.method != "ranker":
        text += f" · {explained(settings.method)}"
    if settings.encoder != "none":
        text += " · encoder"
    return text if alone else f"{text} · {made.day} {made:%b %H:%M}"
