"""The list of topics for two languages, beside the reader."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSplitter,
)

from lexitool.errors import InputError
from lexitool.gui.corpus.partners import PartnerBar, percent_sure
from lexitool.gui.corpus.reader import DocumentReader
from lexitool.gui.jobs import LatestJobs, start_job
from lexitool.gui.new_project.overview import stretch_first_column
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.labels import button, label, literal
from lexitool.gui.widgets.layouts import column, panel, row
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.records.corpus import Listed
from lexitool.services.corpus.contents import set_included
from lexitool.services.corpus.document_list import DocumentTable, Pair, TopicState, find_unlike
from lexitool.text.languages import language_name

SEARCH_DELAY_MS = 120


class DocumentsTab(QSplitter):
    """The languages chosen in the reader's panes are the ones listed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self.workspace = workspace
        self.ids: list[str] = []
        self._catalogue: DocumentTable | None = None
        self._pair: Pair = ("", "")
        self._unlike: dict[frozenset[str], dict[str, int]] = {}
        self._jobs = LatestJobs(self)
        # The document to keep in view when the list comes back from a correction.
        self._followed: Listed | None = None
        self.search = QLineEdit(placeholderText="Search titles and words", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the documents")
        self.only = QComboBox()
        self.only.setAccessibleName("Which topics to show")
        self.only.addItem("All topics")
        for standing in TopicState:
            self.only.addItem(standing.value, standing)
        self.rows = LazyTableModel(["Topic", "Words", "Note"])
        self.table = TableView("Topics", self.rows)
        self.tally = label(role="muted")
        self.leave_button = button("Leave out", lambda: self.include(False))
        self.leave_button.setToolTip("In every language. Nothing is deleted.")
        self.leave_one_button = QPushButton("One side")
        self.leave_one_button.setAccessibleName("Leave out in one language only")
        self.leave_one_button.setToolTip(self.leave_one_button.accessibleName())
        self.leave_one_menu = QMenu(self)
        self.leave_one_button.setMenu(self.leave_one_menu)
        self.return_button = button("Put back", lambda: self.include(True))
        self.check_button = button("Check pairs", self.check_pairs)
        self.check_button.setToolTip("Find pairs of documents that seem to be about different things")
        self.activity = Activity()
        self._jobs.failed.connect(self.activity.show_error)
        self.reader, self.partners = DocumentReader(workspace), PartnerBar(workspace)
        self.partners.corrected.connect(self._follow)
        self._lay_out()
        typed = QTimer(self, singleShot=True, interval=SEARCH_DELAY_MS)
        typed.timeout.connect(self._list)
        self.search.textChanged.connect(lambda: typed.start())
        self.only.currentIndexChanged.connect(self._list)
        self.table.selectionModel().currentRowChanged.connect(self._read)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        for pane in self.reader.panes:
            pane.language.activated.connect(self._take_languages)
        self._enable()

    def show_catalogue(self, catalogue: DocumentTable, pair: Pair | None = None) -> None:
        """Without a pair, the languages stay as they are."""
        self._catalogue = catalogue
        self._pair = pair or self._pair
        self._list()

    def forget_checks(self) -> None:
        self._unlike.clear()

    def include(self, included: bool, languages: Iterable[str] | None = None) -> None:
        if not self._catalogue or not (ids := self._selected()):
            return
        project, chosen = self.workspace.project, list(languages or self._catalogue.overview.documents)
        start_job(
            self,
            lambda _: set_included(project, ids, chosen, included),
            lambda _: self.workspace.documents_changed.emit(),
            self._show_error,
        )

    def check_pairs(self) -> None:
        project, pair = self.workspace.project, self._pair

        def checked(unlike: dict[str, int]) -> None:
            self._unlike[frozenset(pair)] = unlike
            self.only.setCurrentIndex(self.only.findData(TopicState.UNLIKE))
            self._list()

        self.activity.start(lambda progress: find_unlike(project, pair, progress), checked)

    def _follow(self, document: Listed | None) -> None:
        self._followed = document
        self.forget_checks()
        if not document and len(self._selected()) == 1:
            self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self.ids) - 1))

    def _take_languages(self) -> None:
        left, right = self.reader.languages()
        self._pair = (self._pair[1], self._pair[0]) if left == right else (left, right)
        self._list()

    def _list(self) -> None:
        if not (catalogue := self._catalogue):
            return
        pair, query, only = self._pair, self.search.text(), self.only.currentData()
        unlike = self._unlike.get(frozenset(pair), {})
        work = partial(catalogue.topics, pair, query, only, unlike)
        self._jobs.start("list", work, lambda ids: self._show(ids, partial(_cells, catalogue, pair, unlike)))

    def _show(self, ids: list[str], describe: Callable[[str], Sequence[object]]) -> None:
        self._describe = describe
        if ids and ids == self.ids:
            self.rows.refresh()
            self._read()
        else:
            place, current = self.table.currentIndex().row(), self._current()
            # A topic that has just been left out of this list hands its place to the next.
            next_row = min(place, len(ids) - 1) if abs(len(ids) - len(self.ids)) <= 2 else 0
            self.ids = ids
            self.rows.show_rows(len(ids), lambda at: self._describe(ids[at]))
            self.table.selectRow(ids.index(current) if current in ids else max(next_row, 0))
            self._read()
        if self._followed and self._catalogue and (topic := self._catalogue.topic_of(self._followed)) in ids:
            self.table.selectRow(ids.index(topic))
        self._followed = None
        self.tally.setText(self._counted())
        self.leave_one_menu.clear()
        for language in self._pair:
            action = f"Leave out only the {literal(language_name(language))} document"
            self.leave_one_menu.addAction(action, partial(self.include, False, [language]))
        self._enable()

    def _counted(self) -> str:
        topics = f"{len(self.ids):,} topic{'s' * (len(self.ids) != 1)}"
        if self.only.currentData() is TopicState.MATCHED and self.ids:
            return f"{topics}, the least sure first."
        if self.only.currentData() is not TopicState.UNLIKE or self.search.text():
            return topics if self.ids else "No topic matches. Try other words, or show all topics."
        if frozenset(self._pair) not in self._unlike:
            return "Press “Check pairs” to compare the documents of these two languages."
        return f"{topics} to look at, least alike first." if self.ids else "Every pair looks alike."

    def _current(self) -> str:
        place = self.table.currentIndex().row()
        return self.ids[place] if 0 <= place < len(self.ids) else ""

    def _selected(self) -> list[str]:
        selection = self.table.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return [name for span in spans for name in self.ids[span.top() : span.bottom() + 1]]

    def _read(self) -> None:
        marked = dict.fromkeys(self._pair, self.search.text().split())
        self.reader.show_topic(self._current(), self._pair, marked)
        self._enable()

    def _enable(self) -> None:
        possible = self.table.selectionModel().hasSelection() and not self.workspace.project.read_only
        for control in (self.leave_button, self.leave_one_button, self.return_button):
            control.setEnabled(possible)
        self.check_button.setEnabled(self._pair[0] != self._pair[1])
        if self._catalogue:
            self.partners.show_topics(self._catalogue, self._pair, self._current(), self._selected())

    def _show_error(self, error: InputError) -> None:
        self.activity.show_error(str(error))

    def _lay_out(self) -> None:
        stretch_first_column(self.table)
        buttons = row(self.leave_button, self.leave_one_button, self.return_button, None, self.check_button)
        listed = column(row((self.search, 1), self.only), (self.table, 1), self.tally, self.activity, buttons)
        self.addWidget(panel(listed))
        self.addWidget(panel(column(self.partners, (self.reader, 1))))
        self.setSizes([4400, 8000])


def _cells(catalogue: DocumentTable, pair: Pair, unlike: dict[str, int], name: str) -> Sequence[object]:
    entries, standing = catalogue.entries(name, pair), catalogue.standing(name, pair, unlike)
    words = {entry.language: f"{entry.words:,}" for entry in entries}
    note = "" if standing is TopicState.PAIRED else standing.value
    if standing is TopicState.MATCHED:
        note = f"{percent_sure(catalogue.partnerships.sureness(entries) or 0)} sure"
    elif not note and catalogue.partnerships.is_confirmed(entries):
        note = "Confirmed"
    if len(left_out := [entry.language for entry in entries if not entry.included]) == 1 < len(entries):
        note = f"{language_name(left_out[0])} left out"
    return entries[0].heading, " / ".join(words.get(language, "–") for language in pair), note
