"""A language's commonest words as they will be cut, and a switch for each doubtful character."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from lexitool.errors import InputError
from lexitool.gui import theme
from lexitool.gui.jobs import Job, start_job
from lexitool.gui.widgets.fonts import font_for, font_notice
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, fill
from lexitool.progress import Progress
from lexitool.services.corpus.writing import SIGN_NAMES, DoubtfulSign, WritingPreview, preview_writing
from lexitool.text.writing_system import WritingChoices

WORDS_SHOWN = 12
# What the items of a switch say of its sign, in order.
_SETTINGS = (None, True, False)
_SEEMS = {True: "Seems a letter", None: "Seems a letter at times", False: "Seems not to be a letter"}


def listed(words: Iterable[str], between: str = ",  ") -> str:
    """Each word keeps its own direction, and the list that of the window."""
    return "\u200e" + between.join(f"\u2068{word}\u2069" for word in words)


class LettersView(QWidget):
    # A switch was moved, and `choices` has changed.
    switched = Signal()
    previewed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = WritingChoices()
        self.preview: WritingPreview | None = None
        self._language = ""
        self._texts: Callable[[Progress], Sequence[str]] = lambda progress: ()
        self._job: Job | None = None
        self.words, self.notice = label(), label(role="notice")
        self.switches: dict[str, QComboBox] = {}
        self.examples: dict[str, QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setColumnStretch(2, 1)
        self._grid.setHorizontalSpacing(12)
        fill(self, column(self.notice, self.words, self._grid))
        self.notice.hide()

    def show_language(
        self, language: str, texts: Callable[[Progress], Sequence[str]], choices: WritingChoices
    ) -> None:
        """`texts` is called off the main thread."""
        if language != self._language:
            self.preview = None
            self.words.setText("Reading the words…")
            self._make_rows([])
        self._language, self._texts, self.choices = language, texts, choices
        self._look()

    def _look(self) -> None:
        language, texts, choices = self._language, self._texts, self.choices
        if self._job:
            self._job.cancel()

        def arrived(outcome: WritingPreview | InputError) -> None:
            if self._job is not job:
                return
            self._job = None
            if isinstance(outcome, InputError):
                self.words.setText(str(outcome))
            else:
                self._show(outcome)

        job = self._job = start_job(
            self, lambda step: preview_writing(language, texts(step), choices, step), arrived, arrived
        )

    def _show(self, preview: WritingPreview) -> None:
        self.preview, font = preview, font_for(preview.writing)
        theme.set_font(self.words, font)
        self.words.setText(f"Commonest words: {listed(preview.commonest[:WORDS_SHOWN])}")
        self.notice.setText(font_notice(preview.writing, preview.commonest))
        self.notice.setVisible(bool(self.notice.text()))
        if {doubtful.sign for doubtful in preview.signs} - self.switches.keys():
            self._make_rows(preview.signs)
        for doubtful in preview.signs:
            sign = doubtful.sign
            setting = (
                True if sign in self.choices.letters else False if sign in self.choices.not_letters else None
            )
            self.switches[sign].setCurrentIndex(_SETTINGS.index(setting))
            theme.set_font(self.examples[sign], font)
            self.examples[sign].setText(",   ".join(_example(*example) for example in doubtful.examples))
        self.previewed.emit()

    def _make_rows(self, doubtful: Sequence[DoubtfulSign]) -> None:
        while (item := self._grid.takeAt(0)) and (widget := item.widget()):
            widget.hide()
            widget.deleteLater()
        self.switches, self.examples = {}, {}
        for place, one in enumerate(doubtful):
            name = label(SIGN_NAMES.get(one.sign, one.sign))
            name.setWordWrap(False)
            switch = self.switches[one.sign] = QComboBox()
            switch.setAccessibleName(name.text())
            # The wheel must scroll the page, and not move a switch that it passes over.
            switch.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            switch.wheelEvent = lambda event: event.ignore()  # type: ignore[method-assign]
            switch.addItems([_SEEMS[one.seems_letter], "Always a letter", "Never a letter"])
            switch.activated.connect(partial(self._switch, one.sign))
            self.examples[one.sign] = label(role="muted")
            for at, widget in enumerate((name, switch, self.examples[one.sign])):
                self._grid.addWidget(widget, place, at)

    def _switch(self, sign: str, item: int) -> None:
        self.choices = self.choices.with_sign(sign, _SETTINGS[item])
        self._look()
        self.switched.emit()


def _example(written: str, words: list[str]) -> str:
    return listed([written]) + ("" if words == [written] else f" → {listed(words, ' + ')}")
