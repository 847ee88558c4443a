"""The middle of the screen: the open word, its candidates, and deciding on them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton

from lexitool.engine.reasons import reasons
from lexitool.gui.lexicon.word_field import WordField
from lexitool.gui.review.candidate_list import CandidateList
from lexitool.gui.review.word_card import WordCard, uses
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import column, fill, panel, row
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry, State, Status, Translation
from lexitool.lexicon.lexicon import Lexicon
from lexitool.records.run import NO_WORD, Run
from lexitool.services.review import decisions
from lexitool.services.review.candidates import (
    Candidate,
    candidates,
    corpus_words,
    likeliest,
    reverse_place,
    visible,
)
from lexitool.services.review.passages import Forms
from lexitool.services.review.worklist import Worklist


@dataclass
class OpenWord:
    worklist: Worklist
    # The ranking as it was on opening. A newer one waits for the next word.
    run: Run
    row: int
    was_to_do: bool
    likely_part_of_speech: str
    leads: list[Candidate] = field(default_factory=list)
    unfolded: set[str] = field(default_factory=set)
    reasons: dict[int | None, list[str]] = field(default_factory=lambda: {None: []})

    @property
    def entry(self) -> Entry:
        return self.worklist.entry(self.row)

    @property
    def word(self) -> int:
        """The run's word, or NO_WORD."""
        return int(self.worklist.ranked[self.row])

    def words(self, candidate: Candidate | None) -> tuple[Forms, Forms]:
        return corpus_words(self.worklist, self.row, candidate)

    def why(self, candidate: Candidate) -> list[str]:
        if candidate.column is not None and candidate.column not in self.reasons:
            self.reasons[candidate.column] = reasons(self.run, self.word, candidate.column)
        return self.reasons[candidate.column]


class WordPanel(QFrame):
    # The word has been dealt with, and the decision is saved.
    finished = Signal()
    candidate_changed = Signal()

    def __init__(self, workspace: Workspace, likely_part_of_speech: Callable[[int], str]) -> None:
        super().__init__()
        self._likely_part_of_speech = likely_part_of_speech
        self.setProperty("role", "card")
        self._workspace = workspace
        self.opened: OpenWord | None = None
        self._finishing = False
        self.card, self.list = WordCard(workspace), CandidateList(self._details)
        self.list.chosen.connect(self.candidate_changed)
        self.list.mark_clicked.connect(self.toggle)
        self.list.forms_clicked.connect(self.fold)
        self.remark = label(role="notice")
        self.typed = WordField(
            "Type a translation", workspace, lambda: (workspace.languages or ("", ""))[1], self._remark
        )
        self.typed.setPlaceholderText("Type a translation (T)")
        self.typed.entered.connect(self._add_typed)
        self.more = QPushButton("More")
        self.more.setToolTip("Press ? to see all the keys.")
        buttons = [
            button("Accept (Enter)", self.accept, "primary"),
            button("Reject (X)", self.reject),
            button("None Fits (N)", self.none_fits),
            button("Skip (S)", self.skip),
        ]
        for made in (self.more, *buttons):
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        foot = panel(column(self.remark, row((self.typed, 1), self.more), row(*buttons)), 7)
        parts = column(self.card, (self.list, 1), foot)
        parts.setSpacing(0)
        fill(self, parts, 3)
        self.remark.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.typed.hasFocus():
            self._leave_field()
        else:
            super().keyPressEvent(event)

    def open_word(self, worklist: Worklist, row: int) -> None:
        self.opened = OpenWord(
            worklist,
            worklist.run,
            row,
            worklist.entry(row).state is State.TO_DO,
            self._likely_part_of_speech(row),
        )
        self.typed.clear()
        self.typed.follow_language()
        self.list.writing = self._workspace.writing(worklist.target)
        self._remark("")
        self.list.scrollToTop()
        self._show(None)

    def close_word(self) -> None:
        self.opened = None
        self.list.show_candidates([], "")

    def refresh(self, key: str = "") -> None:
        if not self._finishing:
            current = self.list.current
            self._show(key or (current.text if current else None))

    def accept(self) -> None:
        self._finish(lambda: self._on_current(decisions.accept))

    def accept_number(self, number: int) -> None:
        for place, candidate in enumerate(self.list.rows):
            if candidate.number == number:
                self.list.place(place)
                self.accept()
                return

    def toggle(self) -> None:
        current = self.list.current
        self._on_current(decisions.take_back if current and current.translation.kept else decisions.accept)

    def reject(self) -> None:
        if self._on_current(decisions.reject):
            later = self.list.rows[self.list.row + 1 :]
            if following := next((c for c in later if c.translation.status is not Status.REJECTED), None):
                self.refresh(following.text)

    def take_back(self) -> None:
        self._on_current(decisions.take_back)

    def none_fits(self) -> None:
        if opened := self.opened:
            self._finish(lambda: self._decide(partial(decisions.none_fits, leads=opened.leads)))

    def skip(self) -> None:
        self._finish(lambda: self._decide(decisions.skip))

    def flag(self) -> None:
        self._decide(decisions.toggle_flag)

    def fold(self) -> None:
        if self.opened and (current := self.list.current):
            self.opened.unfolded ^= {current.under or current.text}
            self.refresh(current.under)

    def _finish(self, decide: Callable[[], bool]) -> None:
        """The word is shown again as decided only if no other takes its place."""
        opened, self._finishing = self.opened, True
        try:
            saved = decide()
        finally:
            self._finishing = False
        if saved:
            self.finished.emit()
            if self.opened is opened:
                self.refresh()

    def _decide(self, decide: Callable[[Lexicon, Entry], Draft]) -> bool:
        return bool(self.opened and self._workspace.save(decide(self._workspace.lexicon, self.opened.entry)))

    def _on_current(self, decide: Callable[[Lexicon, Entry, Translation], Draft]) -> bool:
        current = self.list.current
        return bool(
            current and self._decide(lambda lexicon, entry: decide(lexicon, entry, current.translation))
        )

    def _add_typed(self, stay: bool) -> None:
        if not self.opened or not (typed := self.typed.text().strip()):
            self._leave_field()
        elif not self.typed.raises_doubt() and self._decide(
            partial(decisions.add_translation, leads=self.opened.leads, typed=typed)
        ):
            self._leave_field()
            self.refresh(typed)
            if not stay:
                self.finished.emit()

    def _remark(self, text: str) -> None:
        self.remark.setText(text)
        self.remark.setVisible(bool(text))

    def _leave_field(self) -> None:
        self.typed.clear()
        self._remark("")
        self.list.setFocus()

    def _show(self, key: str | None) -> None:
        if not (opened := self.opened):
            return
        opened.leads = candidates(opened.worklist, opened.run, opened.row)
        rows = visible(opened.leads, opened.unfolded)
        if not any(shown.text == key for shown in rows):
            under = [form.under for lead in opened.leads for form in lead.forms if form.text == key]
            best = likeliest(rows)
            key = under[0] if under else best.text if best else ""
        self.card.show_word(opened.worklist, opened.row, opened.likely_part_of_speech)
        self.list.show_candidates(rows, key or "")
        self.candidate_changed.emit()

    def _details(self, candidate: Candidate) -> str:
        if not (opened := self.opened):
            return ""
        t, entry = candidate.translation, opened.entry
        senses, target = entry.senses_of(t), opened.worklist.run.target
        place = reverse_place(opened.worklist, opened.run, opened.row, candidate)
        parts = [
            "reviewers disagree" * t.conflicted,
            "added by hand" * (t.status is Status.ADDED),
            "decided in bulk" * t.bulk,
            "only a guess" * candidate.weak,
            "a guessed dictionary form"
            * (not t.id and candidate.word != NO_WORD and target.is_guess(candidate.word)),
            "probably a name" * (candidate.word != NO_WORD and target.is_name(candidate.word)),
            *(f"sense {sense.number}" for sense in senses if sense.number and len(entry.senses) > 1),
            t.gender,
            " ".join(t.note.split()),
            "has an example" * any(example.under == t.id != "" for example in entry.examples),
            *(
                f"as {form.text} {form.confidence:.0%}"
                for form in candidate.forms[:1]
                if form.confidence > candidate.confidence + 0.05
            ),
            uses(int(opened.run.target.counts[candidate.word])) if candidate.word != NO_WORD else "",
            "also first the other way"
            if place == 1
            else f"no. {place} the other way"
            if 0 < place <= 3
            else "",
            *opened.why(candidate),
        ]
        return " · ".join(filter(None, parts))
