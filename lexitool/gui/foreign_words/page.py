"""Looks up a foreign word in one language's text."""

import html
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSplitter, QTextBrowser, QWidget

from lexitool.gui.jobs import LatestJobs
from lexitool.gui.shell.page import Page
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.file_dialogs import choose_file
from lexitool.gui.widgets.labels import EmptyState, button, label
from lexitool.gui.widgets.layouts import column, fill, row, stack
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.progress import Progress
from lexitool.project.documents import languages
from lexitool.services.wikipedia.attachment import credit
from lexitool.text.languages import language_name

if TYPE_CHECKING:
    from lexitool.services.foreign_words.look_up import Lookup
    from lexitool.services.foreign_words.text_index import TextIndex

TOP, PASSAGES = 30, 8
KINDS = "Text (*.txt *.jsonl *.gz *.bz2 *.xz);;All files (*)"
INTRODUCTION = (
    "Writers often explain a foreign word right where they use it. "
    "Type such a word to see which words keep turning up beside it."
)
ADVICE = (
    "Choose a text in the language that you want to translate into: the larger, the better.\n"
    "To narrow the answer down, give the word in several languages, such as “house maison casa”."
)


class ForeignWordsPage(Page):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        # A language of the project, or a file.
        self._texts: list[str | Path] = []
        self._read: tuple[str | Path, TextIndex] | None = None
        self._shown: tuple[TextIndex, Lookup] | None = None
        self._jobs = LatestJobs(self)
        self._jobs.failed.connect(workspace.refused)
        self.words = QLineEdit(placeholderText="A foreign word, or the same word in several languages")
        self.words.setAccessibleName("Foreign words")
        self.words.returnPressed.connect(self.look_up)
        self.text = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.text.setAccessibleName("The text to search")
        self.activity, self.summary, self.credit = Activity(), label(role="muted"), label(role="muted")
        self.model = LazyTableModel(("Possible translation", "Times nearby", "Score"), numeric=(1, 2))
        self.table = TableView("Possible translations", self.model)
        self.table.selectionModel().currentRowChanged.connect(self._show_passages)
        self.passages = QTextBrowser()
        self.passages.setAccessibleName("Where the words occur together")
        self.empty = EmptyState("", "")
        self.results = QSplitter(childrenCollapsible=False)
        self.results.addWidget(self.table)
        self.results.addWidget(self.passages)
        self.results.setSizes([400, 600])
        self.stack = stack(self.empty, self.results)
        self._lay_out()
        self._show_empty("Look up a foreign word", ADVICE)
        self._list_texts()
        workspace.documents_changed.connect(self._list_texts)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.words.setFocus()

    def use_file(self, path: Path) -> None:
        if path not in self._texts:
            self._texts.append(path)
            self.text.addItem(path.name)
        self.text.setCurrentIndex(self._texts.index(path))
        self._read = None

    def look_up(self) -> None:
        if not self._texts:
            self.activity.show_error("Choose a text to search first.")
            return
        typed, text, read = self.words.text(), self._texts[self.text.currentIndex()], self._read
        project = self.workspace.project

        def work(progress: Progress) -> tuple["TextIndex", "Lookup"]:
            from lexitool.services.foreign_words.look_up import given_words, look_up
            from lexitool.services.foreign_words.text_index import index_file, index_project

            given = given_words([typed])
            if read and read[0] == text:
                return read[1], look_up(read[1], given, TOP, progress)
            step = progress.part(0, 0.9)
            index = index_file(text, step) if isinstance(text, Path) else index_project(project, text, step)
            return index, look_up(index, given, TOP, progress.part(0.9, 1))

        self.activity.start(work, lambda result: self._show(text, *result))

    def _lay_out(self) -> None:
        within = label("in")
        within.setWordWrap(False)
        buttons = button("Other text…", self._choose_file), button("Look up", self.look_up, "primary")
        asking = row((self.words, 1), within, self.text, *buttons)
        top = label("Foreign words", "title"), label(INTRODUCTION, "muted"), asking
        fill(self, column(*top, self.activity, self.summary, (self.stack, 1), self.credit), 16)

    def _list_texts(self) -> None:
        self.activity.cancel()
        run = self.workspace.run
        chosen = self._texts[self.text.currentIndex()] if self._texts else run and run.settings.target
        self._texts = [*languages(self.workspace.project), *(t for t in self._texts if isinstance(t, Path))]
        self._read = None
        self.text.clear()
        self.text.addItems(
            [t.name if isinstance(t, Path) else f"{language_name(t)} documents" for t in self._texts]
        )
        self.text.setCurrentIndex(next((place for place, t in enumerate(self._texts) if t == chosen), 0))

    def _choose_file(self) -> None:
        if path := choose_file(self, "A text in the language to translate into", KINDS):
            self.use_file(path)

    def _show(self, text: str | Path, index: "TextIndex", lookup: "Lookup") -> None:
        self._read, self._shown = (text, index), (index, lookup)
        self.credit.setText("" if isinstance(text, Path) else credit(self.workspace.project))
        several = len(lookup.found) > 1
        # The geometric mean of the ranks orders words as their product does, and is easier to read.
        root = 1 / max(1, len(lookup.found))
        self.model.headers = (*self.model.headers[:2], "Typical rank" if several else "Strength")
        self.model.show_list(
            [(s.word, " + ".join(map(str, s.together)), f"{s.score**root:,.1f}") for s in lookup.suggestions]
        )
        told = [f"“{word}” occurs {_times(count)}." for word, count in lookup.found.items()]
        told += [f"“{word}” does not occur." for word in lookup.missing]
        self.summary.setText(" ".join([*told, f"The text has {int(index.counts.sum()):,} words."]))
        if not lookup.suggestions:
            self._show_empty(
                "Nothing found",
                "Foreign words are rare. Try another spelling, or a much larger text with Other text.",
            )
            return
        self.stack.setCurrentWidget(self.results)
        self.table.setColumnWidth(0, self.table.viewport().width() * 2 // 5)
        self.table.resizeColumnToContents(1)
        self.table.selectRow(0)

    def _show_empty(self, heading: str, advice: str) -> None:
        self.empty.heading.setText(heading)
        self.empty.advice.setText(advice)
        self.stack.setCurrentWidget(self.empty)

    def _show_passages(self, current: QModelIndex) -> None:
        self.passages.clear()
        self._jobs.drop()
        if not self._shown or not current.isValid():
            return
        index, lookup = self._shown
        given, candidate = list(lookup.found), lookup.suggestions[current.row()].word

        def work(progress: Progress) -> str:
            from lexitool.services.foreign_words.look_up import passages

            return _marked(passages(index, given, candidate, PASSAGES, progress), [*given, candidate], index)

        self._jobs.start("passages", work, self.passages.setHtml)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def _marked(passages: list[list[str]], stressed: list[str], index: "TextIndex") -> str:
    ids = set(map(index.find, stressed))

    def mark(word: str) -> str:
        return f"<b>{html.escape(word)}</b>" if index.find(word) in ids else html.escape(word)

    return "".join(f"<p>… {' '.join(map(mark, passage))} …</p>" for passage in passages)
