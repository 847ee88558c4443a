"""The Dictionary page: the entries as they would be printed, or the table of their shares."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from lexitool.gui.dictionary.entry_list import EntryList
from lexitool.gui.dictionary.export_dialog import ExportDialog
from lexitool.gui.dictionary.filters import EntryFilters
from lexitool.gui.dictionary.import_dialog import choose_and_import, start_import
from lexitool.gui.dictionary.selection_bar import SelectionBar
from lexitool.gui.dictionary.set_field_dialog import SetFieldDialog
from lexitool.gui.dictionary.table import ShareTable
from lexitool.gui.dictionary.views import DictionaryViews, Request, Shown
from lexitool.gui.lexicon.commands import lexicon_commands
from lexitool.gui.lexicon.editor import EntryEditor
from lexitool.gui.shell.page import Command, Page
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.dialogs import Dialog, named
from lexitool.gui.widgets.labels import EmptyState, button, label
from lexitool.gui.widgets.layouts import column, fill, row, stack
from lexitool.gui.widgets.search_box import SearchBox
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry, blank_entry
from lexitool.lexicon.ids import EntryId
from lexitool.services.dictionary.import_languages import way_back

_SHARE_RULE = (
    "“How often” estimates how often a word is translated in each way, and adds up to 100% for the word. "
    "Double-click a percentage to set it yourself; clear it to go back to the estimate."
)
_READING_HELP = "Press Enter, or double-click, to edit an entry."
# While an entry is being edited, the list is put in order again only in a pause.
_RELIST_AFTER_MS = 1500


class DictionaryPage(Page):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        self.views = DictionaryViews(self, workspace)
        self.shown: Shown | None = None
        self.search = SearchBox("Search the dictionary", "Search in either language")
        self.view_tabs = named(QTabBar(drawBase=False, expanding=False), "Views of the dictionary")
        self.view_tabs.setProperty("role", "pages")
        for title in ("Entries", "Table"):
            self.view_tabs.addTab(title)
        self.filters, self.choice = EntryFilters(), SelectionBar()
        self.entries, self.table = EntryList(workspace), ShareTable(workspace)
        self.add_button = button("Add an Entry…", self.add_entry)
        self.import_button = button("Import…", lambda: choose_and_import(self, workspace))
        self.export_button = button("Export…", self.export_dictionary, "primary")
        self.set_button = button("Set a Field…", self.set_field)
        self.gaps_button = button("Fill the Gaps…", self.fill_gaps)
        self.summary, self.help = label(), label(role="muted")
        self.review_button = button("Go to Review", lambda: workspace.page_requested.emit("review", None))
        self.suggest_button = button("Show Suggestions", self._show_suggestions)
        self.empty = EmptyState("", "", self.review_button, self.suggest_button)
        self._stack = stack(self.empty, self.entries, self.table)
        self._stale, self._editing = True, False
        # The entry to go to once the list is ready.
        self._awaited: EntryId | None = None
        self._pause = QTimer(self, singleShot=True, interval=_RELIST_AFTER_MS)
        self._lay_out()
        self._connect()
        self._show_empty("", "Putting the dictionary together…")

    def commands(self) -> Sequence[Command]:
        return [
            Command("File", "Import a Dictionary…", self.import_button.click, "Ctrl+I"),
            Command("File", "Export the Dictionary…", self.export_dictionary, "Ctrl+E"),
            Command("File", "Send Back to FieldWorks or Toolbox…", self.send_back),
            *lexicon_commands(self),
            Command("Edit", "Find", self._find, "Ctrl+F"),
            Command("Entry", "Edit the Entry…", self.edit_entry, keys=("Enter",)),
            Command("Entry", "Add an Entry…", self.add_entry, "Ctrl+Shift+N"),
            Command("Entry", "Fill the Gaps from the Texts…", self.fill_gaps, "Ctrl+G"),
            Command("Entry", "Mark as Finished, or Not", self.toggle_finished, "Ctrl+M"),
            Command("Entry", "Set a Field on All Listed…", self.set_field, "Ctrl+B"),
            Command("Edit", "Alphabet, Font and Direction…", self._set_writing),
            Command("Entry", "Set How Often It Is Used", self.table.edit_share, "F2"),
            Command("Entry", "Reset This Word’s Percentages", self.table.reset_shares),
            Command(
                "View",
                "Entries or Table",
                lambda: self.view_tabs.setCurrentIndex(not self.in_table),
                "Ctrl+T",
            ),
        ]

    @property
    def in_table(self) -> bool:
        return bool(self.view_tabs.currentIndex())

    @property
    def current(self) -> Entry | None:
        shown = self._stack.currentWidget()
        return (
            self.table.entry
            if shown is self.table
            else self.entries.current
            if shown is self.entries
            else None
        )

    def receive(self, payload: object) -> None:
        """Takes "export", or the path of a dictionary to import."""
        if payload == "export":
            self.export_dictionary()
        elif isinstance(payload, Path):
            start_import(self, self.workspace, payload)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._request()

    def export_dictionary(self) -> None:
        if run := self.workspace.suggestions:
            ExportDialog(self, self.workspace, run, self.choice if self.in_table else None).open()

    def send_back(self) -> None:
        """An export in the direction and the format that the lexicon came in."""
        workspace = self.workspace
        languages, kind = (
            way_back(workspace.lexicon, workspace.languages) if workspace.languages else (None, "")
        )
        if languages != workspace.languages:
            workspace.swap_direction()
        if run := workspace.suggestions:
            dialog = ExportDialog(self, workspace, run, None)
            dialog.format.setCurrentIndex(dialog.format.findData(kind))
            dialog.open()

    def edit_entry(self) -> None:
        if entry := self.current:
            self._edit(entry).open_at(lambda editor: editor.cards[0].translations)

    def add_entry(self) -> None:
        if languages := self.workspace.languages:
            editor = self._edit(blank_entry(languages, ""))
            editor.open_at(lambda editor: editor.headword)
            editor.headword.setText("" if self.current else self.search.text())

    def fill_gaps(self) -> None:
        from lexitool.gui.dictionary.gaps_dialog import GapsDialog

        if self.workspace.languages:
            GapsDialog(self, self.workspace).open()

    def toggle_finished(self) -> None:
        if entry := self.current:
            draft = Draft(self.workspace.lexicon, "edit", word=entry.headword)
            draft.edit(entry, finished=not entry.finished)
            self.workspace.save(draft)

    def set_field(self) -> None:
        if self.shown and (languages := self.workspace.languages):
            entries = self.table.entries() if self.in_table else self.shown.entries
            SetFieldDialog(self, self.workspace, languages, entries).open()

    def _lay_out(self) -> None:
        self.summary.setWordWrap(False)
        parts = column(
            row(self.view_tabs, (self.search, 1), self.add_button, self.import_button, self.export_button),
            row(self.filters, self.set_button, self.gaps_button, None, self.choice),
            (self._stack, 1),
            row((self.help, 1), self.summary),
        )
        fill(self, parts, 9)
        self.setFocusProxy(self.search)

    def _connect(self) -> None:
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: (self.table if self.in_table else self.entries).setFocus())
        for changed in (
            self.filters.changed,
            self.choice.changed,
            self.view_tabs.currentChanged,
            self._pause.timeout,
        ):
            changed.connect(self._request)
        self.table.order_changed.connect(self._request)
        self.entries.activated.connect(self.edit_entry)
        self.table.entry_asked.connect(self.edit_entry)
        self.views.ready.connect(self._show)
        self.views.jobs.failed.connect(self.workspace.refused)
        self.workspace.run_changed.connect(self._outdate)
        self.workspace.documents_changed.connect(self._outdate)
        self.workspace.lexicon_changed.connect(self._outdate)

    def _edit(self, entry: Entry) -> EntryEditor:
        def closed(last: Entry) -> None:
            self._editing, self._awaited = False, last.id or self._awaited
            self._request()

        self._editing, editor = True, EntryEditor(self, self.workspace, entry)
        editor.closed.connect(closed)
        return editor

    def _set_writing(self) -> None:
        from lexitool.gui.corpus.writing import WritingTab

        dialog, settings = Dialog(self, "Writing Systems"), WritingTab(self.workspace)
        settings.show_languages(self.workspace.languages or ())
        dialog.lay_out((settings, 1))
        dialog.resize(820, 560)
        dialog.open()

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _search(self) -> None:
        self._request()
        self._awaited = None

    def _show_suggestions(self) -> None:
        self.view_tabs.setCurrentIndex(1)
        self.choice.include.setCurrentIndex(1)

    def _outdate(self) -> None:
        self._stale, self.table.current_shares = True, False
        self.views.forget()
        self.entries.refresh()
        if self._editing:
            self._pause.start()
        elif self.isVisible():
            self._request()

    def _request(self) -> None:
        run, writable = self.workspace.run, not self.workspace.project.read_only
        self._stale = False
        self._awaited = self._awaited or (
            self.entries.entries[self.entries.place] if self.entries.entries else None
        )
        self._pause.stop()
        if run:
            self.choice.fit(run)
        self.choice.setVisible(self.in_table and run is not None)
        self.gaps_button.setVisible(not self.in_table)
        self.export_button.setEnabled(self.workspace.languages is not None)
        for made in (self.add_button, self.import_button, self.set_button, self.gaps_button):
            made.setEnabled(writable and self.workspace.languages is not None)
        if self.workspace.languages is None:
            self._show_empty("There is no dictionary yet", "Go to Corpus to find translations first.")
        query, selection = self.search.text().strip(), self.choice.selection() if self.in_table else None
        self.views.request(
            Request(query, self.filters.wanted(), selection, *self.table.order(searching=bool(query)))
        )

    def _show(self, shown: Shown) -> None:
        self.shown, query = shown, self.search.text().strip()
        self.filters.offer(shown.listing)
        self.help.setText(_SHARE_RULE if shown.table else _READING_HELP)
        if shown.table and shown.rows is not None:
            self.table.show_rows(shown.table.dictionary, shown.rows)
            self.summary.setText(shown.table.dictionary.summary)
            count, total = len(shown.rows), len(shown.table.dictionary)
        else:
            self.entries.show_entries(shown.entries, self._awaited, lettered=not query)
            count, total = len(shown.entries), len(shown.listing.entries)
            self.summary.setText(
                f"Entries: {total:,}." if count == total else f"Entries listed: {count:,} of {total:,}."
            )
        self._awaited = None
        if count:
            self._stack.setCurrentWidget(self.table if shown.table else self.entries)
        elif total:
            self._show_empty("No entry matches", "Try another spelling, or loosen the filters.")
        elif shown.table and self.choice.selection().top:
            self._show_empty("No suggestion is this sure", "Lower the confidence above.")
        else:
            advice = "Add an entry, import a dictionary, or accept translations in Review."
            self._show_empty("The dictionary is empty", advice, offering=self.workspace.run is not None)

    def _show_empty(self, heading: str, advice: str, *, offering: bool = False) -> None:
        self.empty.heading.setText(heading)
        self.empty.advice.setText(advice)
        self.review_button.setVisible(offering)
        self.suggest_button.setVisible(offering)
        self.help.clear()
        self._stack.setCurrentWidget(self.empty)
