"""The sessions page: the project's sessions beside the chosen one, or setting up, or scoring."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from lexitool.errors import InputError
from lexitool.gui.sessions.check_results import CheckResults
from lexitool.gui.sessions.importing import SCORE_FILES, ImportDialog, start_import
from lexitool.gui.sessions.overview import SessionOverview
from lexitool.gui.sessions.scoring import ScoringView
from lexitool.gui.sessions.setup import SetupView
from lexitool.gui.sessions.stage_bar import StageBar
from lexitool.gui.shell.page import Command, Page
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.file_dialogs import choose_file
from lexitool.gui.widgets.labels import EmptyState, button
from lexitool.gui.widgets.layouts import column, fill, panel, row, stack
from lexitool.gui.widgets.messages import confirm, warn
from lexitool.progress import Progress
from lexitool.project.sessions import delete_session, list_sessions, load_session
from lexitool.records.session import Session, TitlesToRate
from lexitool.services.sessions.rounds import plan_of
from lexitool.services.sessions.scoring_state import ScoringState, sit_together
from lexitool.services.sessions.setup import Plan, SessionProgress, standing
from lexitool.services.sessions.verdicts import checked_pairs

if TYPE_CHECKING:
    from lexitool.services.sessions.results import Results

_KINDS = {
    "study": "{}",
    "pilot": "↳ Pilot · {}",
    "second_round": "↳ Disputed pairs · {}",
    "check": "Check · {}",
}


class SessionsPage(Page):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        self.sessions: list[Session] = []
        # The chosen session's overview or results, and the setting up or scoring that covers the page.
        self.detail: QWidget | None = None
        self.cover: QWidget | None = None
        self._annotators_changed = False
        self._overview_tab = 0
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSpacing(2)
        self.list.setAccessibleName("Sessions")
        self.list.currentRowChanged.connect(self._load)
        self.list.clicked.connect(self._retry)
        self.loading, self.importing = Activity(), Activity()
        self.details, self.stages = stack(), StageBar(workspace.project)
        self.stages.stage_chosen.connect(self._load)
        self.stages.copy_requested.connect(self.copy_design)
        self.stages.round_created.connect(self.refresh)
        self.side = panel(
            column(
                button("New session…", self.new_session),
                button("Check the dictionary…", self.new_check),
                (self.list, 1),
                button("Import scores…", self.choose_scores),
                button("Delete session…", self.delete),
            )
        )
        self.side.setFixedWidth(self.fontMetrics().horizontalAdvance("m" * 15))
        self.empty = EmptyState(
            "No scoring sessions yet",
            "In a session, two or more people score word pairs without seeing each other’s scores.\n"
            "Lexitool then measures how well they agree, and how well its models match them.\n"
            "In a check, speakers say whether entries of the dictionary are right.",
            button("New session…", self.new_session, "primary"),
            button("Check the dictionary…", self.new_check),
            button("Import scores…", self.choose_scores),
        )
        self.details.addWidget(self.empty)
        both = row(self.side, (column(self.stages, self.importing, self.loading, (self.details, 1)), 1))
        both.setSpacing(20)
        self.screens = stack(panel(both, 16))
        fill(self, column(self.screens))
        self.refresh()

    def commands(self) -> Sequence[Command]:
        if self.takes_over:
            return ()
        return (
            Command("Sessions", "New Session…", self.new_session),
            Command("Sessions", "Check the Dictionary…", self.new_check),
            Command("Sessions", "Import Scores…", self.choose_scores),
            Command("Sessions", "Delete Session…", self.delete),
        )

    def receive(self, payload: object) -> None:
        if isinstance(payload, TitlesToRate):
            self.new_session(payload)

    @property
    def chosen(self) -> Session | None:
        return self.sessions[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def refresh(self, choose: int | None = None) -> None:
        wanted = choose or (self.chosen.id if self.chosen else None)
        self.list.blockSignals(True)
        self.list.clear()
        self.sessions = list_sessions(self.workspace.project)
        for session in self.sessions:
            state = "Imported" if session.imported else "Closed" if session.closed else "Open"
            self.list.addItem(f"{session.briefing.name}\n{_KINDS[session.design.kind].format(state)}")
        self.list.setCurrentRow(next((n for n, s in enumerate(self.sessions) if s.id == wanted), 0))
        self.list.blockSignals(False)
        self.side.setVisible(bool(self.sessions))
        self._load()

    def new_session(self, titles: TitlesToRate | None = None, *, checking: bool = False) -> None:
        if not self._may_uncover():
            return
        number = 1 + sum(
            session.design.kind == ("check" if checking else "study") for session in self.sessions
        )
        setup = SetupView(self.workspace, number, titles, checking=checking)
        setup.created.connect(self._uncover)
        setup.abandoned.connect(self._uncover)
        self._set_cover(setup)

    def copy_design(self) -> None:
        def show(plan: Plan) -> None:
            self.new_session()
            if isinstance(self.cover, SetupView):
                self.cover.copy_design(plan)

        if session := self.chosen:
            self.importing.start(lambda _: plan_of(self.workspace.project, session), show)

    def new_check(self) -> None:
        if self.workspace.languages:
            self.new_session(checking=True)
        else:
            warn(self, "This project has no dictionary to check yet.")

    def choose_scores(self) -> None:
        if self._may_uncover() and (path := choose_file(self, "Scores collected elsewhere", SCORE_FILES)):
            self.import_scores(path)

    def import_scores(self, path: Path) -> ImportDialog:
        self._uncover()
        return start_import(self, self.workspace, path, self.refresh)

    def delete(self) -> None:
        if not (session := self.chosen) or self.cover:
            return
        rounds = ", its other rounds" * any(other.design.parent == session.id for other in self.sessions)
        question = f"Delete “{session.briefing.name}”{rounds} and all its scores? This cannot be undone."
        if confirm(self, question, "Delete"):
            try:
                delete_session(self.workspace.project, session.id)
            except InputError as error:
                warn(self, error)
            self.refresh()

    def _may_uncover(self) -> bool:
        unsaved = isinstance(self.cover, SetupView) and self.cover.pairs.listed.pairs
        return not unsaved or confirm(self, "Drop the session that you are setting up?", "Drop it")

    def _uncover(self, choose: int | None = None) -> None:
        self._set_cover(None)
        self.refresh(choose)

    def _retry(self) -> None:
        """After a load that failed or was cancelled, a click on the same session tries again."""
        if not self.detail and not self.loading.job:
            self._load()

    def _load(self) -> None:
        self._set_detail(None)
        self.stages.show_session(self.chosen)
        self.empty.setVisible(not self.sessions)
        if not (session := self.chosen):
            self.loading.cancel()
            return
        project = self.workspace.project

        def results(progress: Progress) -> "Results":
            from lexitool.services.sessions.results import load_results

            return load_results(project, session.id, progress)

        if not self.stages.shows_results:
            self.loading.start(lambda _: standing(project, session), partial(self._show_running, session))
        elif session.design.kind == "check":
            self.loading.start(
                lambda _: checked_pairs(project, session),
                lambda checked: self._set_detail(CheckResults(self.workspace, session, checked)),
            )
        else:
            self.loading.start(results, self._show_results)

    def _show_running(self, session: Session, got: SessionProgress) -> None:
        project = self.workspace.project
        overview = SessionOverview(self.workspace, load_session(project, session.id), got)
        overview.outdated.connect(partial(self._update, overview))
        overview.scoring_requested.connect(
            lambda who: overview.activity.start(
                lambda _: sit_together(project, session.id, who), self._show_scoring
            )
        )
        overview.tabs.setCurrentIndex(self._overview_tab)
        self._overview_tab = 0
        self._set_detail(overview)

    def _update(self, overview: SessionOverview) -> None:
        self._overview_tab = overview.tabs.currentIndex()
        self.refresh()

    def _reload_annotators(self) -> None:
        self._annotators_changed = True
        self.refresh()

    def _show_results(self, results: "Results") -> None:
        from lexitool.gui.sessions.results import ResultsView

        view = ResultsView(self.workspace, results, self.details)
        if self._annotators_changed:
            view.tabs.show_tab("Annotators")
        self._annotators_changed = False
        view.outdated.connect(self._reload_annotators)
        self.stages.show_results(results)
        self._set_detail(view)

    def _show_scoring(self, sitting: ScoringState) -> None:
        advice = "You can still go back and change an answer."
        scoring = ScoringView(sitting, advice, "Back to the session")
        scoring.left.connect(self._uncover)
        self._set_cover(scoring)

    def _set_detail(self, detail: QWidget | None) -> None:
        old, self.detail = self.detail, detail if self.sessions else None
        _swap(self.details, old, self.detail)

    def _set_cover(self, cover: QWidget | None) -> None:
        old, self.cover = self.cover, cover
        _swap(self.screens, old, cover)
        # Other pages show what the model makes of these very pairs.
        self.take_over(isinstance(cover, ScoringView))


def _swap(screens: QStackedWidget, old: QWidget | None, new: QWidget | None) -> None:
    if old:
        screens.removeWidget(old)
        old.deleteLater()
    if new:
        screens.setCurrentIndex(screens.addWidget(new))
