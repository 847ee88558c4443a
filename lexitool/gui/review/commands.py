"""The table of what a reviewer can do. It gives the keys, the menus and the help sheet."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from lexitool.gui.lexicon.commands import lexicon_commands
from lexitool.gui.lexicon.history import HistoryDialog
from lexitool.gui.review.bulk_dialog import BulkDialog
from lexitool.gui.review.concordance_dialog import ConcordanceDialog
from lexitool.gui.review.forms_dialog import FormsDialog
from lexitool.gui.review.grammar_menu import GrammarMenu
from lexitool.gui.review.word_list_dialog import WordListDialog
from lexitool.gui.shell.menus import ShortcutSheet, menu_text
from lexitool.gui.shell.page import Command
from lexitool.gui.widgets.dialogs import Dialog
from lexitool.lexicon.entries import Entry, blank_entry
from lexitool.services.review import decisions
from lexitool.services.review.company import COMPANIONS

# The editor and the reader are imported when first used, so that the first word appears sooner.
if TYPE_CHECKING:
    from lexitool.gui.lexicon.editor import EntryEditor
    from lexitool.gui.review.page import ReviewPage

Focus = Callable[["EntryEditor"], QWidget]
_NUMBERED_CANDIDATES = 9


class ReviewCommands:
    def __init__(self, page: "ReviewPage") -> None:
        self._page, self._workspace = page, page.workspace
        panel, evidence = page.panel, page.evidence

        def key(
            menu: str, label: str, run: Callable[[], object], *keys: str, repeats: bool = False
        ) -> Command:
            return Command(menu, label, run, keys=keys, repeats=repeats)

        def editing(focus: Focus) -> Callable[[], object]:
            return lambda: panel.opened and self.edit(panel.opened.entry, focus)

        self._more = [
            key("Word", "Flag", panel.flag, "F", "F9"),
            key("Word", "Edit the Entry…", editing(lambda editor: editor.cards[0].texts["definition"]), "D"),
            key("Word", "Part of Speech and Gender…", self._choose_grammar, "P"),
            key("Word", "Keep the Next Sentence as Example", evidence.keep_next_example, "E"),
            key("Word", "Write a Note…", editing(lambda editor: editor.details.note), "M"),
            key("Word", "Correct the Headword…", editing(lambda editor: editor.headword), "Shift+C"),
            key(
                "Word",
                "Correct the Candidate Everywhere…",
                partial(self._edit_candidate, lambda e: e.headword),
                "C",
                "F2",
            ),
            key("Word", "Forms of the Headword…", self._show_forms, "G"),
            key(
                "Word",
                "Forms of the Candidate…",
                partial(self._edit_candidate, lambda e: e.details.forms),
                "Shift+G",
            ),
            key("Word", "Accept as Separate Senses", evidence.company.make_senses, "W"),
            key("Word", "Add a Headword…", self.add_headword, "A"),
            key("Review", "Show or Fold a Candidate's Forms", panel.fold, "O"),
            key("Review", "Read the Whole Article…", evidence.read, "R"),
            key("Review", "Concordance…", self.show_concordance, "K"),
            key("Review", "History…", self._show_history, "H"),
            key("Help", "Keys for Reviewing…", lambda: ShortcutSheet(page, self.table).open(), "?"),
        ]
        self.table = [
            Command("File", "Export the Dictionary…", self._export, "Ctrl+E"),
            *lexicon_commands(page),
            Command("Edit", "Find a Word", self._search, "Ctrl+F", keys=("/", "F3")),
            Command("Review", "Work on a Word List…", self.choose_words, "Ctrl+L"),
            Command("Review", "Decide in Bulk…", self._bulk, "Ctrl+B"),
            key("Word", "Accept and Go On", panel.accept, "Enter"),
            key("Word", "Accept and Stay, or Take Back", panel.toggle, "Space"),
            key("Word", "Reject", panel.reject, "X", "Delete"),
            key("Word", "Leave Undecided", panel.take_back, "U", "Backspace"),
            key("Word", "None of These Fits", panel.none_fits, "N", "0"),
            key("Word", "Skip for Now", panel.skip, "S", "F8"),
            key("Word", "Type a Translation", lambda: panel.opened and panel.typed.setFocus(), "T", "F4"),
            *self._more,
            key("", "Next Word", partial(page.step, 1), "Right", repeats=True),
            key("", "Previous Word", partial(page.step, -1), "Left", repeats=True),
            key("", "Clear the Search", page.bar.search.clear, "Esc"),
            *(
                key(
                    "",
                    f"Add Companion {number} as a Phrase",
                    partial(evidence.company.add_phrase, number),
                    f"Alt+{number}",
                )
                for number in range(1, COMPANIONS + 1)
            ),
            *(
                key(
                    "",
                    f"Accept Candidate {number} and Go On",
                    partial(panel.accept_number, number),
                    str(number),
                )
                for number in range(1, _NUMBERED_CANDIDATES + 1)
            ),
        ]

    def more_menu(self, menu: QMenu) -> QMenu:
        for command in self._more:
            menu.addAction(menu_text(command)).triggered.connect(lambda _=False, run=command.run: run())
        return menu

    def edit(self, entry: Entry, focus: Focus) -> "EntryEditor":
        from lexitool.gui.lexicon.editor import EntryEditor

        page, worklist = self._page, self._page.controller.worklist
        editor = EntryEditor(
            page, self._workspace, entry, worklist.guessed_forms if worklist else lambda _: ()
        )
        editor.closed.connect(page.follow)
        editor.open_at(focus)
        return editor

    def add_headword(self) -> None:
        if languages := self._workspace.languages:
            typed = "" if self._page.panel.opened else self._page.bar.search.text()
            self.edit(blank_entry(languages, ""), lambda editor: editor.headword).headword.setText(typed)

    def choose_words(self) -> None:
        if worklist := self._page.controller.worklist:
            WordListDialog(self._page, self._workspace.project, worklist.source, self._page.bar).open()

    def read_article(self, document_id: str) -> None:
        from lexitool.gui.corpus.reader import show_documents

        if opened := self._page.panel.opened:
            marked = dict(
                zip(opened.worklist.languages, opened.words(self._page.panel.list.current), strict=True)
            )
            show_documents(self._page, self._workspace, document_id, opened.worklist.languages, marked)

    def show_concordance(self) -> None:
        if self._page.controller.worklist:
            opened = self._page.panel.opened
            ConcordanceDialog(
                self._page, self._workspace, self._words(), opened.entry if opened else None
            ).open()

    def close_dialogs(self) -> None:
        """They were about the words of another pair of languages."""
        for dialog in self._page.findChildren(Dialog):
            dialog.reject()

    def _words(self) -> dict[str, str]:
        """The open word and its chosen candidate as the corpus most often has them, by language."""
        page, (source, target) = self._page, self._workspace.languages or ("", "")
        if not (opened := page.panel.opened):
            return {source: page.bar.search.text(), target: ""}
        own, other = opened.words(page.panel.list.current)
        return {source: own[0], target: other[0] if other else ""}

    def _edit_candidate(self, focus: Focus) -> None:
        lexicon, opened, current = (
            self._workspace.lexicon,
            self._page.panel.opened,
            self._page.panel.list.current,
        )
        if opened and current:
            made = current.translation
            self.edit(
                lexicon.entry(made.id)
                if made.id
                else lexicon.entry_for(opened.entry.languages[::-1], made.text),
                focus,
            )

    def _show_forms(self) -> None:
        """A run of written words has no filing, so its groups are changed in the editor."""
        if (opened := self._page.panel.opened) and opened.worklist.run.source.filing:
            dialog = FormsDialog(self._page, self._workspace, opened.worklist, opened.row)
            dialog.finished.connect(lambda: self._page.follow(opened.entry))
            dialog.open()
        elif opened:
            self.edit(opened.entry, lambda editor: editor.details.forms)

    def _choose_grammar(self) -> None:
        def choose(part_of_speech: str, gender: str) -> None:
            self._workspace.save(
                decisions.set_grammar(self._workspace.lexicon, entry, part_of_speech, gender)
            )

        if opened := self._page.panel.opened:
            entry, card = opened.entry, self._page.panel.card
            menu = GrammarMenu(
                self._page,
                choose,
                lambda: self.edit(entry, lambda editor: editor.part_of_speech),
                opened.likely_part_of_speech,
            )
            menu.popup(card.mapToGlobal(card.rect().bottomLeft()))

    def _export(self) -> None:
        self._workspace.page_requested.emit("dictionary", "export")

    def _search(self) -> None:
        self._page.bar.search.setFocus()
        self._page.bar.search.selectAll()

    def _show_history(self) -> None:
        opened = self._page.panel.opened
        HistoryDialog(self._page, self._workspace.project, opened.entry if opened else None).open()

    def _bulk(self) -> None:
        if (worklist := self._page.controller.worklist) and self._page.panel.opened:
            BulkDialog(self._page, self._workspace, worklist, self._page.headwords.words.tolist()).open()
