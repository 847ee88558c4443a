"""What the project's corpus holds, and changing it."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from lexitool.gui.corpus.dialogs import AddDocumentsDialog, FindAgainDialog
from lexitool.gui.corpus.documents import DocumentsTab
from lexitool.gui.corpus.function_words import FunctionWordsTab
from lexitool.gui.corpus.writing import WritingTab
from lexitool.gui.jobs import LatestJobs, start_job
from lexitool.gui.new_project.overview import OverviewTables
from lexitool.gui.shell.page import Command, Page
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.drops import DocumentDrops
from lexitool.gui.widgets.labels import EmptyState, button, label
from lexitool.gui.widgets.layouts import column, fill, panel, row
from lexitool.gui.widgets.messages import confirm, tell, warn
from lexitool.progress import Progress
from lexitool.services.corpus.contents import changed_since_last_run
from lexitool.services.corpus.document_list import DocumentTable, Pair
from lexitool.services.corpus.partners import pair_by_name
from lexitool.services.induction.method_names import explained
from lexitool.services.induction.new_run import headword_report, suggest_pair
from lexitool.text.languages import language_name


class CorpusPage(Page):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        self.catalogue: DocumentTable | None = None
        self._stale, self._jobs = True, LatestJobs(self)
        self._jobs.failed.connect(self._fail)
        self._pair: Pair | None = None
        self.add_button = button("Add documents…", self.add_documents)
        self.again_button = button("Find translations again…", self.find_again)
        self.notice = label(
            "The corpus has changed since translations were found. Find them again to take that in.", "notice"
        )
        self._documents_place = panel(column())
        self.function_words, self.writing = FunctionWordsTab(workspace), WritingTab(workspace)
        self.tables, self.run_summary = OverviewTables(stored=True), label()
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Views of the corpus")
        self.tabs.setProperty("role", "pages")
        self._views = QStackedWidget(self)
        self._empty = EmptyState(
            "This project has no documents",
            "Add documents on the same topics in two languages, and Lexitool can suggest translations.",
            button("Add documents…", self.add_documents, "primary"),
        )
        self._lay_out()
        self.tabs.currentChanged.connect(self._views.setCurrentIndex)
        workspace.documents_changed.connect(self._outdate)
        workspace.run_changed.connect(self._outdate)
        if not workspace.project.read_only:
            DocumentDrops(self, self._take)

    @cached_property
    def documents(self) -> DocumentsTab:
        """Made once the documents are listed, so that the page appears sooner."""
        tab, place = DocumentsTab(self.workspace), self._documents_place.layout()
        assert place is not None
        place.addWidget(tab)
        tab.show()
        return tab

    def commands(self) -> Sequence[Command]:
        return (
            Command("Corpus", "Add Documents…", self.add_button.click),
            Command("Corpus", "Find Translations Again…", self.again_button.click),
            Command("Corpus", "Pair Documents by Name Again…", self._pair_by_name),
            Command("Corpus", "Writing Systems", self._show_writing),
            Command("Corpus", "Search the Documents", self._search, "Ctrl+F"),
        )

    def add_documents(self) -> AddDocumentsDialog:
        dialog = AddDocumentsDialog(self, self.workspace)
        dialog.accepted.connect(self.documents.forget_checks)
        dialog.open()
        return dialog

    def find_again(self) -> FindAgainDialog:
        assert self.catalogue
        self.function_words.save_now()
        dialog = FindAgainDialog(self, self.workspace, self.catalogue.overview)
        dialog.open()
        return dialog

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._load()

    def _take(self, paths: list[Path]) -> None:
        self.add_documents().source.take(paths)

    def _pair_by_name(self) -> None:
        project, changed = self.workspace.project, self.workspace.documents_changed
        question = "Forget the pairs that were found by content, and go by the names? Corrections are kept."
        if self.catalogue and not self.catalogue.partnerships.by_content:
            tell(self, "The documents are paired by name already.")
        elif confirm(self, question, "Pair by Name"):
            start_job(self, lambda _: pair_by_name(project), lambda _: changed.emit(), partial(warn, self))

    def _show_writing(self) -> None:
        self.tabs.setCurrentIndex(self._views.indexOf(self.writing))

    def _search(self) -> None:
        self.tabs.setCurrentIndex(self._views.indexOf(self._documents_place))
        self.documents.search.setFocus()
        self.documents.search.selectAll()

    def _outdate(self) -> None:
        self._stale = True
        if self.isVisible():
            self._load()

    def _load(self) -> None:
        self._stale = False
        project = self.workspace.project

        def work(progress: Progress) -> tuple[DocumentTable, bool]:
            return DocumentTable(project, progress), changed_since_last_run(project)

        self._jobs.start("load", work, lambda outcome: self._show(*outcome))

    def _fail(self, message: str) -> None:
        self._stale = True
        warn(self, message)

    def _show(self, catalogue: DocumentTable, changed: bool) -> None:
        self.catalogue, run = catalogue, self.workspace.run
        languages = list(catalogue.overview.documents)
        self.notice.setVisible(changed and run is not None)
        self.again_button.setEnabled(len(languages) > 1 and not self.workspace.project.read_only)
        self._empty.setVisible(not languages)
        self._views.setVisible(bool(languages))
        if not languages:
            return
        if run and {run.settings.source, run.settings.target} <= set(languages):
            pair = (run.settings.source, run.settings.target)
        else:
            pair = suggest_pair(catalogue.overview) if len(languages) > 1 else (languages[0], languages[0])
        self.documents.show_catalogue(catalogue, None if pair == self._pair else pair)
        self._pair = pair
        self.tables.show_overview(catalogue.overview)
        for tab in (self.function_words, self.writing):
            tab.show_languages(list(dict.fromkeys([*pair, *languages])))
        self.run_summary.setText(self._about_run())

    def _about_run(self) -> str:
        if not (run := self.workspace.run):
            return "No translations have been found yet."
        settings = run.settings
        how = ["Lexitool’s own method" if settings.method == "ranker" else explained(settings.method)]
        how += [f"helped by {', '.join(map(language_name, settings.aux))}"] if settings.aux else []
        how += ["with the pretrained language model"] if settings.encoder != "none" else []
        return "\n".join([f"Found by {', '.join(how)}.", *headword_report(run), *run.notes])

    def _lay_out(self) -> None:
        lines = column(self.tables, label("The suggestions under review", "heading"), self.run_summary, None)
        lines.insertSpacing(1, 12)
        overview = panel(lines)
        views = {
            "Overview": overview,
            "Documents": self._documents_place,
            "Function words": self.function_words,
            "Writing systems": self.writing,
        }
        for name, view in views.items():
            self.tabs.addTab(name)
            self._views.addWidget(view)
        top = row((self.tabs, 1), self.add_button, self.again_button)
        fill(self, parts := column(top, self.notice, (self._views, 1), (self._empty, 1)))
        parts.setContentsMargins(14, 8, 14, 12)
        self.notice.hide()
        self._empty.hide()
        self.add_button.setEnabled(not self.workspace.project.read_only)
        self.again_button.setEnabled(False)
