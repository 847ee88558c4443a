"""The review screen: which word is open, and how the parts follow it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QStackedLayout, QWidget

from lexitool.gui.lexicon.conflicts import ConflictDialog
from lexitool.gui.review.commands import ReviewCommands
from lexitool.gui.review.controller import ReviewController
from lexitool.gui.review.evidence_panel import EvidencePanel, FormsPair
from lexitool.gui.review.filter_bar import FilterBar
from lexitool.gui.review.headwords import HeadwordList
from lexitool.gui.review.word_panel import WordPanel
from lexitool.gui.shell.keys import press
from lexitool.gui.shell.page import Command, Page
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.labels import EmptyState, button, label
from lexitool.gui.widgets.layouts import column, fill
from lexitool.lexicon.entries import Entry
from lexitool.preferences import recall, remember
from lexitool.records.run import NO_WORD, Vocabulary
from lexitool.services.lexicon.store import Outcome
from lexitool.services.review.candidates import candidates, corpus_words, likeliest
from lexitool.services.review.evidence import EvidenceFinder
from lexitool.services.review.listing import select, tally
from lexitool.services.review.word_list import saved_word_list

_USUAL_WIDTHS = [250, 450, 560]


class ReviewPage(Page):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        self.controller = ReviewController(self, workspace)
        self.bar, self.headwords = FilterBar(), HeadwordList()
        self.panel, self.evidence = (
            WordPanel(workspace, self.controller.likely_part_of_speech),
            EvidencePanel(workspace),
        )
        self.listed = label(role="muted")
        self.commander = ReviewCommands(self)
        self._stale, self._changed_elsewhere = True, False
        # The word to open once the list is ready.
        self._awaited = ""
        # Where to go back to when the search is cleared.
        self._before_search = ""
        self._lay_out()
        self._connect()

    def commands(self) -> Sequence[Command]:
        return self.commander.table

    def receive(self, payload: object) -> None:
        """Open the headword that is sent, as written."""
        if isinstance(payload, str):
            self._awaited = payload
            if self.controller.worklist and not self._stale:
                self._relist()

    def follow(self, entry: Entry) -> None:
        """Open the entry that was being edited, which may now be under another word or be a new one."""
        worklist, opened = self.controller.worklist, self.panel.opened
        if worklist and entry.languages == worklist.languages and entry.headword:
            row = worklist.row_of(entry.id)
            row = worklist.find(entry.headword) if row == NO_WORD else row
            if not opened or row != opened.row or worklist.listing_changed:
                self._relist()
                self.open_word(row)
        self.focus_candidates()

    def open_word(self, word: int) -> None:
        if (worklist := self.controller.worklist) and word != NO_WORD:
            self.headwords.point_at(word)
            self.panel.open_word(worklist, word)
            self.controller.search_documents(word)
            if self._stack.currentWidget() is not self._splitter:
                self._stack.setCurrentWidget(self._splitter)
                if not self.bar.search.hasFocus():
                    self.focus_candidates()

    def step(self, by: int) -> None:
        self.open_word(self.headwords.neighbour(by))

    def focus_candidates(self) -> None:
        self.panel.list.setFocus()

    def reload(self) -> None:
        """Read everything again, now or when next shown."""
        self._stale = True
        self.controller.forget()
        if self.isVisible():
            self._load()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._load()
        elif self._changed_elsewhere:
            self.receive(self.panel.opened.entry.headword if self.panel.opened else "")
        self._changed_elsewhere = False
        self.focus_candidates()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return press(self.commander.table, event)
        return False

    def _lay_out(self) -> None:
        self.direction = button("Swap Languages", self.workspace.swap_direction)
        self.direction.setToolTip("Review from the other language. A decision holds in both directions.")
        self.direction.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.direction.setSizePolicy(self.bar.filters.sizePolicy())
        self.conflicts = button("", lambda: ConflictDialog(self, self.workspace).open())
        self.bar.row.insertWidget(4, self.direction)
        left = QFrame()
        left.setProperty("role", "card")
        left.setMinimumWidth(_USUAL_WIDTHS[0] * 2 // 3)
        self.listed.setContentsMargins(8, 0, 8, 0)
        fill(left, column((self.headwords, 1), self.conflicts, self.listed), 4)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        for place, part in enumerate((left, self.panel, self.evidence)):
            self._splitter.addWidget(part)
            self._splitter.setStretchFactor(place, _USUAL_WIDTHS[place] // 100)
        widths = [width for width in recall("review/widths", _USUAL_WIDTHS) if isinstance(width, int)]
        self._splitter.setSizes(widths or _USUAL_WIDTHS)
        self._splitter.splitterMoved.connect(lambda: remember("review/widths", self._splitter.sizes()))
        self.waiting = EmptyState("", "")
        self.nothing_found = EmptyState(
            "No word matches",
            "Try another spelling, or loosen the filters. A word too rare to be listed can be added.",
            button("Clear Search and Filters", self.bar.clear, "primary"),
            button("Add a Headword…", self.commander.add_headword),
            button("Concordance…", self.commander.show_concordance),
        )
        self.no_run = EmptyState(
            "No suggestions yet",
            "Add documents in two languages and let Lexitool find translations in them.",
            button("Go to the Corpus", lambda: self.workspace.page_requested.emit("corpus", None), "primary"),
            button("Add a Headword…", self.commander.add_headword),
        )
        self._stack = QStackedLayout()
        # First, or the first view would flash up as a window of its own and take the keys.
        fill(self, column(self.bar, (self._stack, 1)), 8)
        for view in (self.waiting, self._splitter, self.nothing_found, self.no_run):
            self._stack.addWidget(view)
        self.conflicts.hide()
        self.setFocusProxy(self.panel.list)

    def _connect(self) -> None:
        self.workspace.run_changed.connect(self.reload)
        self.controller.outdated.connect(self.reload)
        self.workspace.lexicon_changed.connect(self._show_what_was_undone)
        self.workspace.documents_changed.connect(self.reload)
        self.controller.loaded.connect(self._loaded)
        self.controller.changed.connect(self._repaint)
        self.controller.prepared.connect(self._relist_if_waiting)
        self.bar.changed.connect(self._relist)
        self.bar.settled.connect(self.focus_candidates)
        self.bar.search.stepped.connect(self.step)
        self.bar.word_list_asked.connect(self.commander.choose_words)
        self.headwords.chosen.connect(lambda row: self.open_word(int(self.headwords.words[row])))
        self.panel.card.form_chosen.connect(self.open_word)
        self.panel.finished.connect(self._move_on)
        self.panel.candidate_changed.connect(self._show_evidence)
        self.panel.more.setMenu(self.commander.more_menu(QMenu(self)))
        self.evidence.reading_asked.connect(self.commander.read_article)
        # The first word's evidence comes before the search, which would slow it.
        self.evidence.searched.connect(self.controller.prepare_search)
        for keyed in (self.headwords, self.panel.list, self.evidence.text):
            keyed.installEventFilter(self)

    def _show_what_was_undone(self, outcome: Outcome) -> None:
        rows = self.controller.last_changed
        if outcome.action.kind in ("undo", "redo") and len(set(rows)) == 1 and self.isVisible():
            self.open_word(rows[0])

    def _load(self) -> None:
        run, opened = self.workspace.suggestions, self.panel.opened
        self._stale = False
        self.controller.load()
        self.bar.setVisible(run is not None)
        same = (
            run and opened and (opened.worklist.source, opened.worklist.target) == run.settings.languages[:2]
        )
        if opened and same:
            self._awaited = self._awaited or opened.entry.headword
            return
        self.commander.close_dialogs()
        self._before_search = ""
        self.bar.search.clear()
        self._show_instead(self.waiting if run else self.no_run, "Opening…")

    def _loaded(self) -> None:
        if worklist := self.controller.worklist:
            self.evidence.reset(EvidenceFinder(self.workspace.project, worklist.run))
            self.bar.set_words(saved_word_list(self.workspace.project, worklist.source))
            self._relist()
            if not self.panel.opened:
                self.controller.prepare_search()

    def _relist_if_waiting(self) -> None:
        if self._stack.currentWidget() is self.waiting:
            self._relist()

    def _relist(self) -> None:
        if not (worklist := self.controller.worklist):
            return
        query, order, wanted = self.bar.search.text().strip(), self.bar.ordering(), self.bar.filter()
        if query and self.panel.opened and not self._before_search:
            self._before_search = self.panel.opened.entry.headword
        elif not query:
            self._awaited, self._before_search = self._awaited or self._before_search, ""
        self._show_tally()
        alphabet = self.controller.alphabet() if order == "alphabet" else None
        if (query and not self.controller.search) or (order == "alphabet" and alphabet is None):
            self._show_instead(self.waiting, "Searching…" if query else "Sorting…")
            return
        closeness = self.controller.search.closeness(query) if query and self.controller.search else None
        words = select(worklist, wanted, order, closeness, alphabet)
        self.headwords.writing = self.workspace.writing(worklist.source)
        self.headwords.show_words(worklist, words)
        self.listed.setText(_listed(len(words), worklist.run.source))
        self.listed.setToolTip(_left_out(worklist.run.source))
        awaited, self._awaited = worklist.find(self._awaited) if self._awaited else NO_WORD, ""
        if awaited != NO_WORD:
            self.open_word(awaited)
        elif not len(words):
            self._show_instead(self.nothing_found if worklist.size else self.no_run)
        else:
            self.open_word(self.headwords.neighbour(1, to_do=not query))

    def _show_instead(self, view: QWidget, waiting_for: str = "") -> None:
        self.panel.close_word()
        self.waiting.advice.setText(waiting_for)
        self._stack.setCurrentWidget(view)

    def _repaint(self) -> None:
        self.headwords.refresh()
        if self.isVisible():
            self.panel.refresh()
            self._show_tally()
        else:
            self._changed_elsewhere = True

    def _show_tally(self) -> None:
        if self.controller.worklist:
            self.bar.show_tally(tally(self.controller.worklist, self.bar.filter()))
            conflicts = len(self.workspace.lexicon.conflicts)
            self.conflicts.setText(f"{conflicts:,} in Conflict…")
            self.conflicts.setVisible(conflicts > 0)

    def _following(self) -> int:
        """Someone who is checking finished words goes through them all; otherwise those are passed over."""
        return self.headwords.neighbour(1, to_do=bool(self.panel.opened and self.panel.opened.was_to_do))

    def _move_on(self) -> None:
        if (word := self._following()) == NO_WORD:
            self.workspace.said.emit("Saved. That was the last word in this list.")
        self.open_word(word)

    def _show_evidence(self) -> None:
        if not (opened := self.panel.opened):
            return
        listing, worklist = self.panel.list, opened.worklist
        likely: list[FormsPair] = []
        if (word := self._following()) != NO_WORD:
            best = likeliest(candidates(worklist, worklist.run, word))
            likely.append(corpus_words(worklist, word, best))
        likely += [opened.words(c) for c in listing.rows[listing.row + 1 :][:1]]
        self.evidence.show_pair(opened, listing.current, likely)


def _listed(count: int, vocabulary: Vocabulary) -> str:
    left_out = vocabulary.left_out_rare + vocabulary.left_out_over_limit
    return f"{count:,} listed" + f"\n{left_out:,} rarer words left out" * bool(left_out)


def _left_out(vocabulary: Vocabulary) -> str:
    return (
        f"{vocabulary.left_out_rare:,} words occur fewer than {vocabulary.min_count} times, and "
        f"{vocabulary.left_out_over_limit:,} more are over the limit on headwords.\n"
        "The concordance finds them all, and any can be added as a headword."
    )
