"""What the screens of an open project share, and the one path by which they change its lexicon."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from lexitool.errors import InputError
from lexitool.gui.widgets.dialogs import Waiting
from lexitool.lexicon.assembly import no_suggestions
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Languages
from lexitool.lexicon.lexicon import Lexicon
from lexitool.lexicon.log import Reviewer
from lexitool.lexicon.wording import describe
from lexitool.progress import Progress
from lexitool.project.file import Project
from lexitool.project.runs import list_runs, load_run
from lexitool.project.writing_systems import writing_system
from lexitool.records.run import Run, Vocabulary
from lexitool.services.lexicon.entries import directions
from lexitool.services.lexicon.reviewers import current_reviewer
from lexitool.services.lexicon.store import LexiconStore, Outcome
from lexitool.services.review.teaching import tie_to_run
from lexitool.text.search import SearchIndex
from lexitool.text.writing_system import WritingSystem

# An action of more changes than this runs in the background.
QUICK_CHANGES = 300
Write = Callable[[Reviewer, Progress], Outcome | None]


class Workspace(QObject):
    # Another run, or the other direction, is now in view.
    run_changed = Signal()
    # With the Outcome, once it is safe in the file.
    lexicon_changed = Signal(object)
    # Why the last action was not saved; empty once one is.
    refused = Signal(str)
    # Whoever changes them emits this, and the other screens refresh when next shown.
    documents_changed = Signal()
    # Asks the window to show a page, and to pass anything but None to that page's `receive`.
    page_requested = Signal(str, object)
    # A passing message for the status bar.
    said = Signal(str)

    def __init__(
        self, project: Project, loaded: tuple[int, Run] | None = None, store: LexiconStore | None = None
    ) -> None:
        """Shows the newest run, unless given one with its id."""
        super().__init__()
        self.project, self.store = project, store or LexiconStore(project)
        self.run_id: int | None = None
        # As stored, turned to the direction in view. None for a dictionary that has no run.
        self.run: Run | None = None
        # The same run as decisions have re-ranked and renamed it, once that is known.
        self.relearned: Run | None = None
        # None only in a project that has neither a run nor a dictionary.
        self.languages: Languages | None = None
        # The run's words by language, once `index_words` has been through them.
        self.indexes: dict[str, SearchIndex] = {}
        self._writings: dict[str, WritingSystem] = {}
        self.documents_changed.connect(self._writings.clear)
        self.run_changed.connect(self._writings.clear)
        if loaded:
            self.show_run(*loaded)
        elif runs := list_runs(project):
            self.show_run(runs[-1].id)
        elif held := directions(project, self.lexicon):
            self.show_dictionary(held[0])

    @property
    def lexicon(self) -> Lexicon:
        return self.store.lexicon

    @property
    def suggestions(self) -> Run | None:
        """The run, or an empty one for a dictionary that has none."""
        return self.run or (no_suggestions(self.languages) if self.languages else None)

    def writing(self, language: str) -> WritingSystem:
        if language not in self._writings:
            self._writings[language] = writing_system(self.project, language)
        return self._writings[language]

    def vocabulary(self, language: str) -> Vocabulary | None:
        sides = (self.run.source, self.run.target) if self.run else ()
        return next((side for side in sides if side.language == language), None)

    def index_words(self) -> Callable[[Progress], dict[str, SearchIndex]]:
        """The work, for a job, of filling `indexes`."""
        indexes, run = self.indexes, self.suggestions

        def work(progress: Progress) -> dict[str, SearchIndex]:
            for side in progress.each((run.source, run.target) if run else ()):
                if side.language not in indexes:
                    indexes[side.language] = SearchIndex(side.forms)
            return indexes

        return work

    def show_run(self, run_id: int, loaded: Run | None = None) -> None:
        run = loaded or load_run(self.project, run_id)
        self._show(run_id, run, (run.source.language, run.target.language))

    def show_dictionary(self, languages: Languages) -> None:
        """One that has no run."""
        self._show(None, None, languages)

    def swap_direction(self) -> None:
        if self.languages:
            self._show(self.run_id, self.run and self.run.reversed(), self.languages[::-1])

    def save(self, draft: Draft) -> bool:
        """Whether it is now safe in the project."""
        return self._write(lambda reviewer, progress: self.store.save(self._tied(draft), reviewer))

    def save_slowly(
        self,
        parent: QWidget,
        make: Callable[[Progress], Draft],
        done: Callable[[], object] = lambda: None,
    ) -> None:
        def work(reviewer: Reviewer, progress: Progress) -> Outcome | None:
            return self.store.save(self._tied(make(progress.part(0, 0.2))), reviewer, progress.part(0.2, 1))

        self.write_slowly(parent, "Saving", work, done)

    def write_slowly(
        self, parent: QWidget, title: str, work: Write, done: Callable[[], object] = lambda: None
    ) -> None:
        def written(outcome: Outcome | None) -> None:
            self._announce(outcome)
            done()

        Waiting(parent, title, partial(work, current_reviewer()), written)

    def walk(self, parent: QWidget, *, redoing: bool) -> None:
        """Undo or redo."""

        def work(reviewer: Reviewer, progress: Progress) -> Outcome | None:
            return self.store.walk(reviewer, redoing=redoing, progress=progress)

        size = self.store.step_size(current_reviewer(), redoing=redoing)
        if not size:
            self.said.emit(
                "There is nothing of yours to redo." if redoing else "There is nothing of yours to undo."
            )
        elif size > QUICK_CHANGES:
            self.write_slowly(parent, "Redoing" if redoing else "Undoing", work)
        else:
            self._write(work)

    def _show(self, run_id: int | None, run: Run | None, languages: Languages) -> None:
        if run_id != self.run_id or run is None:
            self.indexes = {}
        self.run_id, self.run, self.relearned, self.languages = run_id, run, None, languages
        self.run_changed.emit()

    def _tied(self, draft: Draft) -> Draft:
        if self.run and self.relearned and draft.births:
            tie_to_run(draft, self.run, self.relearned)
        return draft

    def _write(self, work: Write) -> bool:
        try:
            outcome = work(current_reviewer(), Progress())
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self._announce(outcome)
        return True

    def _announce(self, outcome: Outcome | None) -> None:
        self.refused.emit("")
        if outcome:
            self.said.emit(describe(outcome.action))
            self.lexicon_changed.emit(outcome)
            if outcome.settings_changed:
                self.documents_changed.emit()
