"""The choices made before translations are found, for a new project and for a further run."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QToolButton,
    QWidget,
)

from lexitool.engine.methods import METHODS
from lexitool.errors import InputError
from lexitool.gui.new_project.encoder import EncoderChoice
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.file_dialogs import choose_file
from lexitool.gui.widgets.labels import button, label, literal
from lexitool.records.settings import ENTRIES, FORMS, Settings
from lexitool.services.corpus.contents import FEW_TOPICS, Overview
from lexitool.services.induction.encoder import EncoderUnavailable
from lexitool.services.induction.new_run import possible_helpers, suggest_helpers, suggest_pair
from lexitool.text.languages import language_name

HELPERS_A_ROW = 3
# Rows that have just been shown have no place until the form is laid out again.
SETTLE_MS = 30


class SettingsForm(QScrollArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._overview = Overview({}, {}, [])
        self._pair = ("", "")
        self.source, self.target, self.method = QComboBox(), QComboBox(), QComboBox()
        self.headwords = QComboBox()
        self.headwords.addItem("Dictionary forms and phrases (recommended)", ENTRIES)
        self.headwords.addItem("Words as they are written", FORMS)
        self.swap_button = button("Swap", lambda: self.choose_pair(*reversed(self._pair)))
        self.by_content = QCheckBox("Find each document’s partner from its text")
        self.verdict = label(role="muted")
        self.helpers: dict[str, QCheckBox] = {}
        self._helper_grid, self._helper_advice = QGridLayout(), label(role="muted")
        self.encoder = EncoderChoice()
        self.more_button = QToolButton(autoRaise=True)
        self.more_button.setText("More choices")
        self.more_button.setCheckable(True)
        self.more_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.min_count = QSpinBox(maximum=10_000)
        self.min_count.setSpecialValueText("Automatic: 5, or fewer on a small corpus")
        self.min_count.setToolTip("How often a word must occur to become a headword")
        self.max_words = QSpinBox(minimum=100, maximum=1_000_000, singleStep=5000, value=Settings.max_words)
        self.max_words.setGroupSeparatorShown(True)
        self.max_words.setToolTip("How many headwords a language may have, not counting phrases")
        self.known = QLineEdit(placeholderText="Optional: a table of word pairs", clearButtonEnabled=True)
        self.known_button = button("Choose…", self._choose_known)
        for name, method in METHODS.items():
            self.method.addItem(f"{method.label}: {method.about}", name)
        self._lay_out()
        self._unfold(False)
        self.source.activated.connect(self._take_languages)
        self.target.activated.connect(self._take_languages)
        self.by_content.toggled.connect(self._offer_helpers)
        self.by_content.toggled.connect(self._judge)
        self.more_button.toggled.connect(self._unfold)
        self.method.currentIndexChanged.connect(self._judge)
        self.encoder.changed.connect(self.changed)

    def show_corpus(self, overview: Overview, earlier: Settings | None = None) -> None:
        """The corpus must have two languages or more."""
        self._overview, self._pair = overview, ("", "")
        if earlier and not {earlier.source, earlier.target} <= overview.documents.keys():
            earlier = None
        for box in (self.source, self.target):
            box.clear()
            for code in sorted(overview.documents, key=language_name):
                box.addItem(language_name(code), code)
        self.choose_pair(*(earlier.languages[:2] if earlier else suggest_pair(overview)))
        if earlier:
            self.by_content.setChecked(self.by_content.isChecked() or earlier.pair_by_content)
            for language, tick in self.helpers.items():
                tick.setChecked(language in earlier.aux)
            self.method.setCurrentIndex(max(0, self.method.findData(earlier.method)))
            self.min_count.setValue(earlier.min_count or 0)
            self.max_words.setValue(earlier.max_words)
            encoder = self.settings().encoder
            usual = Settings(earlier.source, earlier.target, encoder=encoder, headwords=ENTRIES)
            self.more_button.setChecked(replace(self.settings(), aux=(), pair_by_content=False) != usual)

    def choose_pair(self, source: str, target: str) -> None:
        swapped = {source, target} == set(self._pair)
        self._pair = (source, target)
        self.source.setCurrentIndex(self.source.findData(source))
        self.target.setCurrentIndex(self.target.findData(target))
        if not swapped:
            self.by_content.setChecked(self._overview.needs_pairing(source, target))
            self._offer_helpers()
        self._judge()

    def settings(self) -> Settings:
        return Settings(
            *self._pair,
            aux=tuple(language for language, tick in self.helpers.items() if tick.isChecked()),
            method=self.method.currentData(),
            encoder=self.encoder.encoder(),
            min_count=self.min_count.value() or None,
            max_words=self.max_words.value(),
            headwords=self.headwords.currentData(),
            pair_by_content=self.by_content.isChecked(),
        )

    def known_path(self) -> Path | None:
        return Path(typed) if (typed := self.known.text().strip()) else None

    def is_ready(self) -> bool:
        return not self._obstacle() and not self.encoder.is_busy()

    def report_failure(self, error: InputError, activity: Activity) -> None:
        if isinstance(error, EncoderUnavailable):
            activity.show_error("")
            self.encoder.show_problem(error)

    def _take_languages(self) -> None:
        source, target = self.source.currentData(), self.target.currentData()
        self.choose_pair(*(reversed(self._pair) if source == target else (source, target)))

    def _offer_helpers(self) -> None:
        for tick in self.helpers.values():
            tick.hide()
            tick.deleteLater()
        (source, target), by_content = self._pair, self.by_content.isChecked()
        suggested = suggest_helpers(self._overview, source, target, by_content)
        self.helpers = {}
        before: QWidget = self.by_content
        for place, language in enumerate(possible_helpers(self._overview, source, target, by_content)):
            tick = self.helpers[language] = QCheckBox(literal(language_name(language)))
            tick.setChecked(language in suggested)
            tick.toggled.connect(self._judge)
            self._helper_grid.addWidget(tick, *divmod(place, HELPERS_A_ROW))
            QWidget.setTabOrder(before, tick)
            before = tick
        self._helper_advice.setText(
            "A third language on the same topics improves the suggestions."
            if self.helpers
            else "No other language shares topics with both. One that did would improve the suggestions."
        )

    def _obstacle(self) -> str:
        shared, method = self._overview.shared(*self._pair), METHODS[self.method.currentData()]
        if shared < method.min_shared_documents and not self.by_content.isChecked():
            return (
                f"Too few shared topics to learn from: {shared}, and it takes {method.min_shared_documents}. "
                "Tick the box above, or give the documents on one topic the same name."
            )
        if method.needs_aux and not any(tick.isChecked() for tick in self.helpers.values()):
            return "The chosen method needs a helper language."
        return ""

    def _prospect(self) -> str:
        shared = self._overview.shared(*self._pair)
        if not self.by_content.isChecked():
            caution = " That is few, so expect rough suggestions." if shared < FEW_TOPICS else ""
            return f"{shared:,} shared topics. You get both directions.{caution}"
        if self._overview.only_numbered and shared > 1:
            return "The files are only numbered. If the same number means the same topic, untick this."
        return "A partner is the other language’s document on the same topic, whatever its name."

    def _judge(self) -> None:
        obstacle = self._obstacle()
        self.verdict.setText(obstacle or self._prospect())
        self.verdict.setProperty("role", "error" if obstacle else "muted")
        self.verdict.style().polish(self.verdict)
        self.changed.emit()

    def _unfold(self, unfolded: bool) -> None:
        self.more_button.setArrowType(Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow)
        for row in self._folded_rows:
            self._form.setRowVisible(row, unfolded)
        if unfolded:
            QTimer.singleShot(SETTLE_MS, self, lambda: self.ensureWidgetVisible(self.known))

    def _choose_known(self) -> None:
        kinds = "Tables (*.tsv *.csv *.txt *.xlsx);;All files (*)"
        if path := choose_file(self, "Word pairs that are known to be right", kinds):
            self.known.setText(str(path))

    def _lay_out(self) -> None:
        names = {
            self.source: "Translate from",
            self.target: "Translate into",
            self.headwords: "Headwords",
            self.method: "Method",
            self.min_count: "Fewest uses of a headword",
            self.max_words: "Most single words in a language, beside its phrases",
            self.known: "File of known pairs",
        }
        for control, name in names.items():
            control.setAccessibleName(name)
        for box in (self.source, self.target, self.headwords, self.method):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        pair, known, content = QHBoxLayout(), QHBoxLayout(), QWidget()
        for row in (pair, known, self._helper_grid):
            row.setSpacing(6)
        pair.addWidget(self.source, 1)
        pair.addWidget(label("into"))
        pair.addWidget(self.target, 1)
        pair.addWidget(self.swap_button)
        known.addWidget(self.known, 1)
        known.addWidget(self.known_button)
        form = self._form = QFormLayout(content)
        form.setContentsMargins(0, 0, 4, 0)
        form.setHorizontalSpacing(14)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Translate from", pair)
        form.addRow("Partners", self.by_content)
        form.addRow("", self.verdict)
        self._helper_grid.addWidget(self._helper_advice, 99, 0, 1, HELPERS_A_ROW)
        top = Qt.AlignmentFlag.AlignTop
        form.addRow(QLabel("Helper languages", alignment=top), self._helper_grid)
        form.addRow(QLabel("Language model", alignment=top), self.encoder)
        form.addRow(self.more_button)
        first = form.rowCount()
        form.addRow("Headwords", self.headwords)
        form.addRow("Method", self.method)
        form.addRow("Fewest uses", self.min_count)
        form.addRow("Most words", self.max_words)
        form.addRow("Known pairs", known)
        self._folded_rows = range(first, form.rowCount())
        self.setWidget(content)
