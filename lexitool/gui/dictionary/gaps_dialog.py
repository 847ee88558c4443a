"""Filling the dictionary's gaps from the texts: words that it lacks, and entries with no example."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabBar,
    QWidget,
)

from lexitool.gui import theme
from lexitool.gui.corpus.dialogs import AddDocumentsDialog
from lexitool.gui.jobs import LatestJobs
from lexitool.gui.lexicon.editor import EntryEditor
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.dialogs import Dialog, named
from lexitool.gui.widgets.file_dialogs import choose_files
from lexitool.gui.widgets.fonts import font_for
from lexitool.gui.widgets.labels import button, label, literal
from lexitool.gui.widgets.layouts import column, row
from lexitool.gui.widgets.tables import Index, LazyTableModel, TableView
from lexitool.lexicon.entries import Entry, Example, meanings
from lexitool.services.corpus.contents import Found
from lexitool.services.dictionary.gaps import Gap, Gaps, Texts, find_texts, illustrate, suggested
from lexitool.text.languages import language_name

_ADVICE = (
    "Press Enter to write the entry. If the word is a form of another, type that as its headword.",
    "Press Enter to keep the chosen sentence as the entry’s example.",
)


class _Sentence(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 14)


class GapsDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Fill the Gaps")
        assert workspace.languages
        self._workspace, self._languages = workspace, workspace.languages
        self._texts: Texts | None = None
        self._gaps = Gaps([], [], [])
        self.listed: list[Gap] = []
        self.examples: list[Example] = []
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Kinds of gap")
        self.tabs.setProperty("role", "pages")
        self.tabs.addTab("Words with no entry")
        self.tabs.addTab("Entries with no example")
        self.model = LazyTableModel([])
        self.table = TableView("Gaps, the commonest first", self.model)
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.sentences = named(QListWidget(), "Sentences from the texts")
        self.sentences.setWordWrap(True)
        self.sentences.setAlternatingRowColors(True)
        self.sentences.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        # A bar that came later would narrow sentences that had been measured, and cut their ends off.
        self.sentences.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.sentences.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sentences.setItemDelegate(_Sentence(self.sentences))
        self.sentences.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.sense = named(QComboBox(), "The sense that the example shows")
        self.sense.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.heading, self.rest, self.activity = label(role="heading"), label(role="muted"), Activity()
        self.write = button("&Write the Entry…", self._write)
        self.keep = button("&Keep as Example", self._keep)
        self.add = button(f"&Add Texts in {literal(language_name(self._languages[0]))}…", self._add_texts)
        self.add.setEnabled(not workspace.project.read_only)
        self.jobs = LatestJobs(self)
        self._lay_out()
        self._connect()
        for part in (self.table, self.sentences):
            theme.set_font(part, font_for(workspace.writing(self._languages[0])))
        self._count()

    @property
    def current(self) -> Gap | None:
        place = self.table.currentIndex().row()
        return self.listed[place] if 0 <= place < len(self.listed) else None

    def _lay_out(self) -> None:
        for made in (self.write, self.keep, self.add):
            made.setAutoDefault(False)
        side = column(self.heading, (self.sentences, 1), row((self.sense, 1), None, self.write, self.keep))
        self.lay_out(
            row((self.tabs, 1), self.add),
            (row((column((self.table, 1), self.rest), 1), (side, 1)), 1),
            self.activity,
        )
        self.resize(1160, 620)
        self._list()

    def _connect(self) -> None:
        self.tabs.currentChanged.connect(lambda: self._list())
        self.table.selectionModel().currentRowChanged.connect(self._show_gap)
        self.table.activated.connect(lambda: (self.keep if self.tabs.currentIndex() else self.write).click())
        self.sentences.activated.connect(self.keep.click)
        self.jobs.failed.connect(self.show_error)
        self._workspace.refused.connect(self.show_error)
        self._workspace.lexicon_changed.connect(self._recount)
        self._workspace.documents_changed.connect(self._count)

    def _count(self) -> None:
        workspace, writing = self._workspace, self._workspace.writing(self._languages[0])
        run = workspace.suggestions
        assert run

        def counted(texts: Texts) -> None:
            self._texts = texts
            self._recount()
            self.table.setFocus()

        self.activity.start(partial(Texts, workspace.project, run, writing), counted)

    def _add_texts(self) -> None:
        def confirm(found: Found) -> None:
            dialog = AddDocumentsDialog(self, self._workspace)
            dialog.open()
            dialog.source.found.emit(found, [])

        if paths := choose_files(self, "Choose the texts"):
            self.activity.start(partial(find_texts, paths, self._languages[0]), confirm)

    def _recount(self) -> None:
        def found(gaps: Gaps) -> None:
            self._gaps = gaps
            self._list(self.table.currentIndex().row())

        if texts := self._texts:
            self.jobs.start("gaps", lambda progress: texts.gaps(self._workspace.lexicon), found)

    def _list(self, place: int = 0) -> None:
        gaps, of_entries, run = self._gaps, bool(self.tabs.currentIndex()), self._workspace.run
        listed = self.listed = gaps.unillustrated if of_entries else gaps.missing

        def cells(row: int) -> Sequence[object]:
            gap = listed[row]
            if of_entries:
                return gap.word, f"{gap.uses:,}", "; ".join(made.text for made in self._entry(gap).kept)
            return gap.word, f"{gap.uses:,}", suggested(run, gap.word) if run else ", ".join(gap.forms[:8])

        self.model.headers = [
            "Word",
            "Uses",
            "Translations" if of_entries else "Suggestions" if run else "Written as",
        ]
        self.model.show_rows(len(listed), cells)
        self.table.set_widths(20, 8)
        self.table.selectRow(min(max(place, 0), len(listed) - 1))
        rest = f"In this list: {len(listed):,}." * bool(self._texts)
        if of_entries and gaps.unattested:
            rest += f" Others with no example, which the texts do not have: {len(gaps.unattested):,}."
        self.rest.setText(rest)
        self.advice.setText(_ADVICE[of_entries])
        self.keep.setVisible(of_entries)
        self._show_gap()

    def _show_gap(self) -> None:
        gap, texts = self.current, self._texts
        self.heading.setText(", ".join(dict.fromkeys([gap.word, *gap.forms[:6]])) if gap else "")
        self.write.setEnabled(bool(gap) and not self._workspace.project.read_only)
        self.sense.clear()
        for place, (sense, made, _) in enumerate(meanings(self._entry(gap)) if gap else (), 1):
            self.sense.addItem(
                f"Sense {place}: {'; '.join(other.text for other in made) or sense.definition}"
            )
        self.sense.setVisible(self.sense.count() > 1)
        self._show_sentences([])
        self.jobs.drop("sentences")
        if gap and texts:
            self.jobs.start("sentences", lambda progress: texts.sentences(gap), self._show_sentences)

    def _show_sentences(self, examples: list[Example]) -> None:
        self.examples = examples
        self.sentences.clear()
        self.sentences.addItems(["\n".join(filter(None, example[:2])) for example in examples])
        self.sentences.setCurrentRow(0)
        self.keep.setEnabled(bool(examples and self.tabs.currentIndex()) and self.write.isEnabled())

    def _entry(self, gap: Gap) -> Entry:
        lexicon = self._workspace.lexicon
        return lexicon.entry(gap.entry) if gap.entry else lexicon.entry_for(self._languages, gap.word)

    def _write(self) -> None:
        if gap := self.current:
            EntryEditor(self, self._workspace, self._entry(gap)).open_at(
                lambda editor: editor.cards[0].translations
            )

    def _keep(self) -> None:
        if gap := self.current:
            entry, example = self._entry(gap), self.examples[max(0, self.sentences.currentRow())]
            sense = meanings(entry)[self.sense.currentIndex()].sense
            if self._workspace.save(illustrate(self._workspace.lexicon, entry, sense, example)):
                self.keep.setEnabled(False)
