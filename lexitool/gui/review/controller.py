"""Keeps the review screen's worklist in step with the lexicon, and does its slow work in the background."""

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from lexitool.gui.jobs import LatestJobs
from lexitool.gui.shell.workspace import QUICK_CHANGES, Workspace
from lexitool.progress import Progress
from lexitool.records.arrays import Ints
from lexitool.records.findings import Findings
from lexitool.records.run import Run
from lexitool.services.induction.reranking import reranked_run
from lexitool.services.lexicon.store import Outcome
from lexitool.services.review.headword_search import HeadwordSearch
from lexitool.services.review.parts_of_speech import PartOfSpeechGuesser
from lexitool.services.review.worklist import Worklist

RERANK_AFTER_MS = 4000


class ReviewController(QObject):
    loaded = Signal()
    # So much has changed that the worklist must be loaded again.
    outdated = Signal()
    # Decisions changed, or the run was re-ranked. The lists are to be repainted, not reordered.
    changed = Signal()
    # The search or the alphabetical order has become available.
    prepared = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self.workspace = workspace
        # None while loading.
        self.worklist: Worklist | None = None
        self.search: HeadwordSearch | None = None
        # The rows of the entries that the last action changed.
        self.last_changed: list[int] = []
        self.jobs = LatestJobs(self)
        self.jobs.failed.connect(workspace.refused)
        self._alphabet: Ints | None = None
        self._guesser: PartOfSpeechGuesser | None = None
        self._rerank_timer = QTimer(self, singleShot=True, interval=RERANK_AFTER_MS)
        self._rerank_timer.timeout.connect(self.rerank)
        workspace.lexicon_changed.connect(self._absorb)

    def load(self) -> None:
        self.forget()
        if run := self.workspace.suggestions:
            self.jobs.start(
                "load", lambda progress: Worklist(self.workspace.lexicon, run), self._take_worklist
            )

    def forget(self) -> None:
        self.jobs.drop()
        self.worklist = self.search = self._alphabet = self._guesser = None

    def prepare_search(self) -> None:
        """Unless that is done or under way. Re-ranking follows."""
        if not (worklist := self.worklist) or self.search or "index" in self.jobs.running:
            return
        index_words = self.workspace.index_words()

        def index(progress: Progress) -> HeadwordSearch:
            indexes = index_words(progress)
            return HeadwordSearch(worklist, indexes[worklist.source], indexes[worklist.target])

        self.jobs.start("index", index, self._take_search)

    def alphabet(self) -> Ints | None:
        """Each headword's place in the language's own order. None until `prepared`."""
        if self._alphabet is None and (worklist := self.worklist) and "sort" not in self.jobs.running:
            sort_key = self.workspace.writing(worklist.source).sort_key

            def sort(progress: Progress) -> Ints:
                keys = [sort_key(headword) for headword in progress.each(worklist.headwords())]
                return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))

            self.jobs.start("sort", sort, self._take_alphabet)
        return self._alphabet

    def likely_part_of_speech(self, row: int) -> str:
        """Empty for a word that has one, or where there is no telling."""
        if not self._guesser or not self.worklist or (entry := self.worklist.entry(row)).part_of_speech:
            return ""
        return self._guesser.guess(entry.headword, int(self.worklist.ranked[row]))

    def search_documents(self, row: int) -> None:
        """Find suggestions for a row that the run has not ranked. `changed` follows."""
        worklist, project = self.worklist, self.workspace.project
        if not worklist or not self.workspace.run or worklist.is_ranked(row):
            return
        entry = worklist.entry(row)
        forms = [entry.headword, *(form.text for form in entry.forms)]

        def search(progress: Progress) -> Findings:
            from lexitool.services.induction.added_words import suggest_translations

            apart = forms if entry.dictionary_form == entry.headword else ()
            return suggest_translations(project, worklist.run, entry.headword, progress, apart)

        def take(found: Findings) -> None:
            worklist.searched[entry.headword] = found
            self.changed.emit()

        if entry.headword not in worklist.searched:
            self.jobs.start("search", search, take)

    def rerank(self) -> None:
        if "rerank" in self.jobs.running:
            self._rerank_timer.start()
        elif self.worklist and (stored := self.workspace.run):
            self.jobs.start(
                "rerank", lambda progress: reranked_run(stored, self.workspace.lexicon), self._take_run
            )

    def _absorb(self, outcome: Outcome) -> None:
        self.last_changed = []
        if self.worklist is None or len(outcome.entries) > QUICK_CHANGES:
            self.outdated.emit()
            return
        self.last_changed = self.worklist.absorb(outcome.entries)
        if outcome.action.kind not in ("accept", "reject"):
            self._alphabet = None
        if not self._rerank_timer.isActive():
            self._rerank_timer.start()
        self.changed.emit()

    def _take_worklist(self, worklist: Worklist) -> None:
        self.worklist = worklist
        self.loaded.emit()

    def _take_search(self, search: HeadwordSearch) -> None:
        self.search = search
        self.prepared.emit()
        self.rerank()

    def _take_alphabet(self, places: Ints) -> None:
        self._alphabet = places
        self.prepared.emit()

    def _take_run(self, run: Run) -> None:
        if worklist := self.worklist:
            labelled = [
                (entry, int(worklist.ranked[row]))
                for row, entry in worklist.entries.items()
                if entry.part_of_speech
            ]
            self.jobs.start(
                "guesser", lambda progress: PartOfSpeechGuesser(run, labelled), self._take_guesser
            )
            if run is not worklist.run:
                self.workspace.relearned = run
                worklist.relearn(run)
                self.changed.emit()

    def _take_guesser(self, guesser: PartOfSpeechGuesser) -> None:
        self._guesser = guesser
