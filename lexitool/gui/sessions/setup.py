"""Setting up a session or a check of the dictionary: its pairs, its annotators and its rules."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from lexitool.gui.sessions.pair_source import PairListEditor
from lexitool.gui.sessions.pair_sources import check_sources, study_sources
from lexitool.gui.sessions.people import PeopleEditor
from lexitool.gui.sessions.scale_dialog import ScaleDialog
from lexitool.gui.sessions.wording_dialog import WordingDialog
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.dialogs import named
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import column, fill, form, panel, row
from lexitool.project import documents
from lexitool.records.session import (
    RELATEDNESS,
    SCALES,
    TITLES,
    VERDICTS,
    Annotator,
    Briefing,
    Scale,
    TitlesToRate,
)
from lexitool.records.study import Design
from lexitool.services.sessions.pairs import PairList, from_titles
from lexitool.services.sessions.setup import Plan, create_session

_MOST_EXTRA_PAIRS = 100


class SetupView(QWidget):
    created = Signal(int)
    abandoned = Signal()

    def __init__(
        self, workspace: Workspace, number: int, titles: TitlesToRate | None = None, *, checking: bool = False
    ) -> None:
        super().__init__()
        self.project, self.checking, self._fewest = workspace.project, checking, 1 if checking else 2
        sources = check_sources(workspace) if checking else study_sources(workspace)
        self.pairs = PairListEditor(
            workspace, sources, from_titles(titles) if titles else None, editable=not checking
        )
        kind = "Dictionary check" if checking else "Title ratings" if titles else "Session"
        self.name = named(QLineEdit(f"{kind} {number}"), "Name")
        self.people = PeopleEditor([Annotator("", way="page")] * 2, self._fewest, self.pairs.languages)
        self.per_pair = named(QComboBox(), "How many annotators each pair goes to")
        self.practice = named(QSpinBox(maximum=_MOST_EXTRA_PAIRS), "Practice pairs")
        self.practice.setToolTip("So many pairs from the top of the list come first, and do not count.")
        self.repeats = named(QSpinBox(maximum=_MOST_EXTRA_PAIRS), "Repeats")
        self.repeats.setToolTip("Each annotator meets so many pairs twice, to show how consistent they are.")
        for count in (self.practice, self.repeats):
            count.setSpecialValueText("None")
        self.examples = QCheckBox("Show example sentences from the documents")
        self.examples.setChecked(True)
        self._scale, self._wording = (
            VERDICTS if checking else TITLES if titles else RELATEDNESS,
            dict[str, str](),
        )
        self.scale = named(QComboBox(), "Scale")
        for scale in SCALES.values():
            self.scale.addItem(scale.label, scale.key)
        self.scale.addItem("Your own…")
        self.scale.setCurrentText(self._scale.label)
        self.instructions = named(
            QPlainTextEdit(self._scale.instructions, tabChangesFocus=True), "Instructions"
        )
        self._credit, self.activity = "", Activity()
        self.create_button = button(
            "Create the check" if checking else "Create the session", self._create, "primary"
        )
        self._lay_out()
        self.pairs.changed.connect(lambda: self.people.offer(self.pairs.languages))
        self.people.changed.connect(self._offer_shares)
        self.practice.valueChanged.connect(self.pairs.set_practice)
        self.scale.activated.connect(self._choose_scale)
        self._offer_shares()

    def copy_design(self, plan: Plan) -> None:
        """Fill everything in from an earlier session, to be changed."""
        self.pairs.take(
            PairList(plan.source, plan.target, list(plan.pairs), "", plan.design.sampling), plan.shown_columns
        )
        self.people.show_people(plan.annotators)
        self.per_pair.setCurrentIndex(max(self.per_pair.findData(plan.design.per_pair), 0))
        self.repeats.setValue(plan.repeats)
        self.examples.setChecked(False)
        self._use_scale(plan.scale)
        self.instructions.setPlainText(plan.instructions)
        self._wording, self._credit = dict(plan.wording), plan.credit

    def _lay_out(self) -> None:
        repeats = label("Pairs asked twice")
        repeats.setWordWrap(False)
        lines = [
            ("Scale", row((self.scale, 1))),
            ("Practice pairs", row(self.practice, repeats, self.repeats, None)),
        ]
        fields = form(("Each pair goes to", self.per_pair), *([] if self.checking else lines))
        rules = named(QScrollArea(widgetResizable=True), "People and rules")
        rules.setFrameShape(QFrame.Shape.NoFrame)
        self.instructions.setMinimumHeight(6 * self.fontMetrics().height())
        self.instructions.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        caption = row((label("Instructions, in any language"), 1), button("Word the buttons…", self._reword))
        top = (
            label("People and rules", "heading"),
            form(("Name", self.name)),
            label("Annotators"),
            self.people,
        )
        rules.setWidget(panel(column(*top, fields, self.examples, caption, (self.instructions, 1))))
        self.examples.setVisible(bool(documents.languages(self.project)))
        both = row((self.pairs, 1), (rules, 1))
        both.setSpacing(28)
        last = row((self.activity, 1), button("Cancel", self.abandoned.emit), self.create_button)
        title = "Have speakers check the dictionary" if self.checking else "New scoring session"
        fill(self, column(label(title, "title"), (both, 1), last), 16)

    def _offer_shares(self) -> None:
        chosen, people = self.per_pair.currentData(), len(self.people.people)
        self.per_pair.clear()
        self.per_pair.addItem("Every annotator", None)
        for count in range(self._fewest, people):
            self.per_pair.addItem(f"{count} of the {people} annotators", count)
        self.per_pair.setCurrentIndex(max(self.per_pair.findData(chosen), 0))

    def _choose_scale(self) -> None:
        if key := self.scale.currentData():
            self._use_scale(SCALES[key])
            return
        dialog = ScaleDialog(
            self.window(), None if self._scale.key in SCALES else self._scale, self._use_scale
        )
        dialog.rejected.connect(lambda: self._use_scale(self._scale))
        dialog.open()

    def _use_scale(self, scale: Scale) -> None:
        if self.instructions.toPlainText() == self._scale.instructions:
            self.instructions.setPlainText(scale.instructions)
        self._scale, own = scale, self.scale.count() - 1
        self.scale.setItemText(own, "Your own…" if scale.key in SCALES else f"Your own: {scale.rule}")
        self.scale.setCurrentIndex(self.scale.findData(scale.key) if scale.key in SCALES else own)

    def _reword(self) -> None:
        def keep(briefing: Briefing) -> None:
            self._scale, self._wording = briefing.scale, dict(briefing.wording)

        blank = Briefing("", "", self._scale, *self.pairs.languages, "")
        WordingDialog(self.window(), replace(blank, wording=self._wording), keep).open()

    def _create(self) -> None:
        listed = self.pairs.listed
        if self.pairs.activity.job or not listed.pairs:
            self.activity.show_error("List the word pairs first.")
            return
        plan = Plan(
            self.name.text(),
            self._scale,
            *self.pairs.languages,
            self.instructions.toPlainText(),
            self.people.people,
            listed.pairs,
            practice=self.practice.value(),
            repeats=self.repeats.value(),
            design=Design(
                "check" if self.checking else "study", None, listed.sampling, self.per_pair.currentData()
            ),
            wording=self._wording,
            shown_columns=self.pairs.shown_columns,
            corpus_examples=self.examples.isChecked(),
            credit=self._credit,
        )
        self.create_button.setEnabled(False)
        job = self.activity.start(
            lambda progress: create_session(self.project, plan, progress), self.created.emit
        )
        job.ended.connect(lambda: self.create_button.setEnabled(True))
