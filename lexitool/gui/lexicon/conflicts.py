"""Settling conflicts side by side, with the entry and its evidence in view."""

from collections import Counter
from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QPlainTextEdit, QPushButton, QTextBrowser, QWidget

from lexitool.gui.jobs import LatestJobs
from lexitool.gui.lexicon.history import when
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.dialogs import Dialog, named
from lexitool.gui.widgets.entry_text import entry_html
from lexitool.gui.widgets.evidence_text import sentences_html
from lexitool.gui.widgets.labels import button, label, literal
from lexitool.gui.widgets.layouts import column, fill, row
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry
from lexitool.lexicon.ids import EntryId
from lexitool.lexicon.layout import lay_out
from lexitool.lexicon.slots import Part
from lexitool.lexicon.wording import FIELD_LABELS, subject, value_in_words
from lexitool.records.run import NO_WORD
from lexitool.services.lexicon.conflicts import (
    Conflict,
    Opinion,
    keep_both,
    list_conflicts,
    settle,
    settle_for,
)
from lexitool.services.review.evidence import EvidenceFinder
from lexitool.services.review.passages import Forms


class ConflictDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Settle Conflicts")
        self._workspace, self._lexicon = workspace, workspace.lexicon
        self._source = workspace.languages[0] if workspace.languages else ""
        self._finder = EvidenceFinder(workspace.project, workspace.run) if workspace.run else None
        workspace.refused.connect(self.show_error)
        self.conflicts: list[Conflict] = []
        self.choices: list[QPushButton] = []
        self.model = LazyTableModel(["Words", "About", "Opinions"])
        self.table = TableView("Conflicts", self.model)
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.table.set_widths(26, 20)
        self.table.selectionModel().currentRowChanged.connect(self._show_sides)
        self.heading, self._sides = label(role="heading"), row()
        self.evidence = named(QTextBrowser(openLinks=False), "The entry and its evidence")
        self.both = button("Keep Both (B)", self._keep_both)
        self.one_person = QPushButton("Accept All of One Person’s")
        self.people = QMenu(self)
        self.one_person.setMenu(self.people)
        for made in (self.both, self.one_person):
            made.setAutoDefault(False)
        choosing = column(
            (self.table, 3), self.heading, (self._sides, 2), row(self.both, None, self.one_person)
        )
        self.lay_out(
            (row((choosing, 3), (self.evidence, 2)), 1),
            advice="Press 1 or 2 to choose. Until you do, what this copy had stands, in exports too.",
        )
        for number in range(1, 10):
            QShortcut(str(number), self, partial(self._choose, number - 1), autoRepeat=False)
        QShortcut("B", self, self._keep_both, autoRepeat=False)
        self.resize(1120, 600)
        self.jobs = LatestJobs(self)
        self.jobs.failed.connect(self.show_error)
        self._load()

    @property
    def current(self) -> Conflict | None:
        place = self.table.currentIndex().row()
        return self.conflicts[place] if place >= 0 else None

    def _load(self) -> None:
        self.jobs.start(
            "conflicts", lambda progress: list_conflicts(self._workspace.store, self._source), self._list
        )

    def _list(self, conflicts: list[Conflict], place: int = 0) -> None:
        def cells(place: int) -> tuple[str, ...]:
            slot, opinions = conflicts[place]
            said = (
                f"{_names(o)}: {' '.join(value_in_words(self._lexicon, slot, o.value).split())}"
                for o in opinions
            )
            return subject(self._lexicon, slot, self._source), FIELD_LABELS[slot.field], "  ·  ".join(said)

        self.conflicts = conflicts
        self.model.show_rows(len(conflicts), cells)
        self.table.selectRow(min(place, len(conflicts) - 1))
        self.people.clear()
        people = Counter(
            person for c in conflicts for opinion in c.opinions for person in opinion.authors.items()
        )
        standing = Counter(
            person for c in conflicts for o in c.opinions if o.stands for person in o.authors.items()
        )
        for person, count in people.most_common():
            text = f"{person[1]}: {count:,}, of which {count - standing[person]:,} would change this copy"
            self.people.addAction(literal(text)).triggered.connect(partial(self._settle_for, person[0]))
        self.one_person.setEnabled(bool(people))
        self._show_sides()

    def _show_sides(self) -> None:
        while item := self._sides.takeAt(0):
            if card := item.widget():
                card.hide()
                card.deleteLater()
        self.choices, conflict = [], self.current
        self.both.setVisible(bool(conflict and conflict.can_keep_both))
        self.jobs.drop("evidence")
        self.evidence.clear()
        if not conflict:
            self.heading.setText("No conflicts are left.")
            return
        self.heading.setText(
            f"{subject(self._lexicon, conflict.slot, self._source)} · {FIELD_LABELS[conflict.slot.field]}"
        )
        for place, opinion in enumerate(conflict.opinions):
            self._sides.addWidget(self._card(conflict, place, opinion), 1)
        self._show_evidence(conflict)

    def _show_evidence(self, conflict: Conflict) -> None:
        slot, lexicon = conflict.slot, self._lexicon
        entries = [lexicon.entry(slot.entry)]
        if slot.kind in (Part.PAIR, Part.TRANSLATION):
            entries.append(lexicon.entry(EntryId(slot.part)))
        if slot.kind is Part.PAIR and entries[0].language != self._source:
            entries.reverse()
        printed = entry_html(lay_out(lexicon, entries[0]), self._workspace.writing)
        self.evidence.setHtml(printed)
        finder, languages = self._finder, self._workspace.languages
        if finder and languages and set(languages) == set(entries[0].languages):
            words = {entry.language: self._forms(entry) for entry in entries}
            self.jobs.start(
                "evidence",
                partial(finder.find, words.get(languages[0], ()), words.get(languages[1], ())),
                lambda found: self.evidence.setHtml(
                    printed + sentences_html(found, [*map(self._workspace.writing, languages)])
                ),
            )

    def _forms(self, entry: Entry) -> Forms:
        words = self._workspace.vocabulary(entry.language)
        word = words.find(entry.word) if words else NO_WORD
        return (
            tuple(text for text, _ in words.written_forms(word))
            if words and word != NO_WORD
            else (entry.headword,)
        )

    def _card(self, conflict: Conflict, place: int, opinion: Opinion) -> QFrame:
        card = QFrame()
        card.setProperty("role", "card")
        text = QPlainTextEdit(value_in_words(self._lexicon, conflict.slot, opinion.value), readOnly=True)
        text.setFrameShape(QFrame.Shape.NoFrame)
        self.choices.append(button(f"Keep This ({place + 1})", partial(self._choose, place)))
        self.choices[-1].setAutoDefault(False)
        facts = " · ".join(
            filter(None, (_names(opinion), when(opinion.action), "Stands for now" * opinion.stands))
        )
        fill(card, column(label(facts, "muted"), named(text, f"Opinion {place + 1}"), self.choices[-1]), 8)
        return card

    def _choose(self, place: int) -> None:
        if (conflict := self.current) and place < len(conflict.opinions):
            self._settle(settle(self._lexicon, conflict, conflict.opinions[place]))

    def _keep_both(self) -> None:
        if (conflict := self.current) and conflict.can_keep_both:
            self._settle(keep_both(self._lexicon, conflict))

    def _settle(self, draft: Draft) -> None:
        place = self.table.currentIndex().row()
        if self._workspace.save(draft):
            self._list(self.conflicts[:place] + self.conflicts[place + 1 :], place)
            self.table.setFocus()

    def _settle_for(self, author: str) -> None:
        conflicts = self.conflicts
        self._workspace.save_slowly(
            self, lambda progress: settle_for(self._lexicon, conflicts, author), self._load
        )


def _names(opinion: Opinion) -> str:
    return ", ".join(opinion.authors.values())
