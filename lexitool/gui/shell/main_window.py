"""The one window. It shows the welcome screen, a new project being set up, a project or a session file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from lexitool.gui.jobs import Job, Result
from lexitool.gui.shell.menus import ShortcutSheet, fill_menus
from lexitool.gui.shell.page import Command
from lexitool.gui.shell.safekeeping import offer_backups, offer_rescue, report_failure, save_copy
from lexitool.gui.shell.screens import screen_class
from lexitool.gui.shell.standing_commands import about_commands, appearance_commands, ask_reviewer_name
from lexitool.gui.shell.welcome import Welcome
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.drops import LIFT_SUFFIX, OWN_SUFFIXES, DocumentDrops, dropped_paths
from lexitool.gui.widgets.file_dialogs import LEXICON_FILES, choose_file, choose_save_path
from lexitool.gui.widgets.labels import literal
from lexitool.gui.widgets.layouts import column, panel
from lexitool.gui.widgets.messages import confirm
from lexitool.preferences import note_recent, recall, recent_projects, remember
from lexitool.progress import Progress
from lexitool.records.session import SESSION_FILE_SUFFIX

# What needs numpy is imported when first used, so that the window appears at once.
if TYPE_CHECKING:
    from lexitool.gui.shell.opening import OpenedProject
    from lexitool.gui.shell.project_view import ProjectView
    from lexitool.services.sessions.scoring_state import OpenSessionFile

# What to do with a project as soon as it is open.
FirstStep = Callable[["ProjectView"], object]
WORTH_ASKING_SECONDS = 3
USUAL_SIZE, TITLE_BAR = QSize(1360, 820), QSize(4, 32)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.view: ProjectView | None = None
        self.welcome, self.activity, self._screens = Welcome(), Activity(), QStackedWidget()
        self.welcome.new_requested.connect(self.new_project)
        self.welcome.start_requested.connect(self.start_dictionary)
        self.welcome.study_requested.connect(self.start_study)
        self.welcome.lexicon_requested.connect(self.choose_lexicon)
        self.welcome.open_requested.connect(self.choose_and_open)
        self.welcome.sample_requested.connect(self.open_sample)
        self.welcome.book_requested.connect(
            lambda: self.open_sample(lambda view: view.show_page("dictionary", "export"))
        )
        self.welcome.recent_chosen.connect(self.open_path)
        self._screens.addWidget(self.welcome)
        self.current: QWidget = self.welcome
        self._opening: Path | None = None
        self.activity.setContentsMargins(16, 8, 16, 4)
        self.activity.hide()
        self.setCentralWidget(panel(column((self._screens, 1), self.activity)))
        self.statusBar().setSizeGripEnabled(False)
        self.setAcceptDrops(True)
        DocumentDrops(self.welcome, self.new_project)
        if not self.restoreGeometry(QByteArray.fromHex(recall("window", "").encode())):
            room = self.screen().availableSize()
            self.resize(USUAL_SIZE.boundedTo(room - TITLE_BAR))
        self._show(self.welcome)

    def new_project(self, dropped: list[Path] | None = None) -> None:
        if self._may_leave():
            flow = screen_class("new-project")(self._screens)
            flow.created.connect(self.open_file)
            flow.abandoned.connect(lambda: self._show(self.welcome))
            self._show(flow, "New project")
            if dropped:
                flow.source.take(dropped)

    def start_dictionary(self, lexicon: Path | None = None) -> None:
        from lexitool.gui.projects.starting import StartDialog

        def started(path: Path, file: Path | None) -> None:
            self.open_file(path, lambda view: view.show_page("dictionary", file))

        if self._may_leave():
            StartDialog(self, started, lexicon).open()

    def choose_lexicon(self) -> None:
        if path := choose_file(self, "Open a lexicon", LEXICON_FILES):
            self.start_dictionary(path)

    def start_study(self) -> None:
        def create(path: Path, _: Progress) -> Path:
            from lexitool.services.sessions.setup import start_study

            return start_study(path)

        kinds = "Lexitool projects (*.lexi)"
        if self._may_leave() and (path := choose_save_path(self, "Save the project", "Study.lexi", kinds)):
            self.start(
                partial(create, path), partial(self.open_file, then=lambda view: view.show_page("sessions"))
            )

    def choose_and_open(self) -> None:
        kinds = f"Projects and session files (*.lexi *{SESSION_FILE_SUFFIX});;All files (*)"
        if path := choose_file(self, "Open", kinds):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        view = self.view
        if path.suffix.lower() == LIFT_SUFFIX and view and view.workspace.languages:
            view.show_page("dictionary", path.absolute())
        elif path.suffix.lower() == LIFT_SUFFIX:
            self.start_dictionary(path.absolute())
        elif self._may_leave():
            self.open_file(path.absolute())

    def open_sample(self, then: FirstStep | None = None) -> None:
        def build(progress: Progress) -> Path:
            from lexitool.services.projects.sample import sample_project

            return sample_project(progress)

        if self._may_leave():
            self.start(build, partial(self.open_file, then=then))

    def go_home(self) -> None:
        if self._may_leave():
            self._show(self.welcome)

    def commands(self) -> list[Sequence[Command]]:
        view = self.view
        in_view = view.project.path if view else None
        opening = [
            Command("File", "New Project…", self.new_project, "Ctrl+N"),
            Command("File", "Start a Dictionary…", lambda: self.start_dictionary()),
            Command("File", "Open a FieldWorks or Toolbox Lexicon…", self.choose_lexicon),
            Command("File", "Start a Study…", self.start_study),
            Command("File", "Open…", self.choose_and_open, "Ctrl+O"),
            *(
                Command("File/Open Recent", literal(path.name), partial(self.open_path, path))
                for path in recent_projects()
            ),
            Command("File", "Open the Sample", self.open_sample),
        ]
        keeping = [Command("File", "Restore from a Backup…", partial(offer_backups, self, in_view))]
        if view:
            keeping.insert(0, Command("File", "Save a Copy…", partial(save_copy, self, view), "Ctrl+Shift+S"))
        leaving = [Command("File", "Quit", lambda: self._may_leave() and self.close(), "Ctrl+Q")]
        if self.current is not self.welcome:
            leaving.insert(0, Command("File", "Close", self.go_home, "Ctrl+W"))
        return [
            opening,
            *([view.page.commands(), view.commands()] if view else []),
            keeping,
            leaving,
            [Command("Edit", "Your Name…", partial(ask_reviewer_name, self))],
            appearance_commands(self._refresh_menus),
            [Command("Help", "Keyboard Shortcuts", self._list_shortcuts, "F1"), *about_commands(self)],
        ]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped(event.mimeData()):
            self.open_path(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and not self._may_leave():
            event.ignore()
            return
        remember("window", bytes(self.saveGeometry().data()).hex())
        unaware = self.view if self.view and not self.view.project.rescue else None
        self._show(self.welcome)
        if unaware and unaware.project.rescue:
            event.ignore()

    def open_file(self, path: Path, then: FirstStep | None = None) -> None:
        def read(progress: Progress) -> "OpenedProject | OpenSessionFile":
            progress.update(0, f"Opening {path.name}")
            if path.suffix.lower() == SESSION_FILE_SUFFIX:
                from lexitool.services.sessions.scoring_state import OpenSessionFile

                return OpenSessionFile(path)
            from lexitool.gui.shell.opening import open_for_viewing

            return open_for_viewing(path, progress)

        # A double click asks twice, and the second would find the project locked by the first.
        if self.activity.job and path == self._opening:
            return
        if self.view and self.view.project.path.resolve() == path.resolve():
            self._show(self.welcome, reopening=True)
        self.start(read, partial(self._show_opened, path, then), path)

    def _show_opened(
        self, path: Path, then: FirstStep | None, opened: "OpenedProject | OpenSessionFile"
    ) -> None:
        from lexitool.gui.shell.opening import OpenedProject
        from lexitool.gui.shell.project_view import ProjectView

        note_recent(path)
        if isinstance(opened, OpenedProject):
            try:
                view = ProjectView(opened, self._screens)
            except BaseException:
                opened.project.close()
                raise
            view.commands_changed.connect(self._refresh_menus)
            view.workspace.said.connect(lambda message: self.statusBar().showMessage(message, 8000))
            self._show(view, path.stem + opened.project.read_only * " (read-only)", view)
            view.displaced.connect(self._offer_rescue_in_view, Qt.ConnectionType.QueuedConnection)
            if then:
                then(view)
            elif opened.has_rescue:
                offer_rescue(self, path)
        else:
            from lexitool.gui.sessions.file_scoring import FileScoring

            scoring = FileScoring(opened)
            scoring.closed.connect(self.go_home)
            self._show(scoring, scoring.title)

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        opening: Path | None = None,
    ) -> None:
        self._opening = opening
        job = self.activity.start(work, done)
        job.failed.connect(partial(report_failure, self, opening))
        job.ended.connect(lambda: self.activity.setVisible(self.activity.job is not None))
        self.activity.show()

    def _offer_rescue_in_view(self) -> None:
        if self.view and self.view.project.rescue:
            offer_rescue(self, self.view.project.path)

    def _close(self, view: "ProjectView", reopening: bool) -> None:
        from lexitool.services.projects.backups import back_up_closed

        project, known = view.project, view.project.rescue
        view.close_project()
        if project.rescue:
            if not (reopening or known):
                offer_rescue(self, project.path)
        elif not (project.read_only or project.damage or reopening):
            Job(self, lambda progress: back_up_closed(project.path))

    def _show(
        self, screen: QWidget, title: str = "", view: "ProjectView | None" = None, reopening: bool = False
    ) -> None:
        self.activity.cancel()
        before, self.current = self.current, screen
        self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)
        closing, self.view = self.view, view
        if closing:
            self._close(closing, reopening)
        if before is not self.welcome:
            self._screens.removeWidget(before)
            before.deleteLater()
        self.setWindowTitle(f"{title} — Lexitool" if title else "Lexitool")
        self.statusBar().clearMessage()
        self._refresh_menus()

    def _may_leave(self) -> bool:
        working = any(job.seconds_running() > WORTH_ASKING_SECONDS for job in self.findChildren(Activity))
        question = "Lexitool is still working. Stop it? Everything that was saved before stays as it is."
        return not working or confirm(self, question, "Stop")

    def _refresh_menus(self) -> None:
        fill_menus(self, self.commands())

    def _list_shortcuts(self) -> None:
        ShortcutSheet(self, [command for group in self.commands() for command in group]).show()


def _dropped(data: QMimeData) -> Path | None:
    return next((path for path in dropped_paths(data) if path.suffix.lower() in OWN_SUFFIXES), None)
