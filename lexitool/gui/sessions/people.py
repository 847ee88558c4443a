"""Naming annotators, and choosing how each will score."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from lexitool.gui.widgets.dialogs import named
from lexitool.gui.widgets.labels import button
from lexitool.gui.widgets.layouts import column, fill, row
from lexitool.records.session import Annotator
from lexitool.records.study import Way
from lexitool.text.languages import language_name

WAY_NAMES: dict[Way, str] = {
    "page": "Web page",
    "sheet": "Spreadsheet",
    "desk": "This computer",
    "file": "Their own Lexitool",
}
_ABOUT_WAYS = (
    "Web page: one file that opens offline on a phone or a laptop.\n"
    "Spreadsheet: a workbook to fill in.\n"
    "This computer: they score here, alone or taking turns.\n"
    "Their own Lexitool: a session file that opens in Lexitool."
)
# A row takes a few milliseconds to make, so a long list is made in several turns.
_ROWS_A_TURN, _BETWEEN_TURNS_MS = 6, 10


class PersonFields(QWidget):
    def __init__(self, title: str, person: Annotator) -> None:
        super().__init__()
        self.name = named(QLineEdit(person.name, placeholderText="Name"), f"Name of {title}")
        self.language = named(QComboBox(), f"Language of {title}")
        self.language.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.way = named(QComboBox(), f"How {title} scores")
        self.way.setToolTip(_ABOUT_WAYS)
        for way, name in WAY_NAMES.items():
            self.way.addItem(name, way)
        self.way.setCurrentIndex(max(self.way.findData(person.way), 0))
        self.remove_button = button("Remove", lambda: None)
        self.remove_button.setAutoDefault(False)
        self._language = person.language
        self.language.activated.connect(self._choose_language)
        fill(self, row((self.name, 1), self.language, self.way, self.remove_button))
        self.remove_button.hide()

    @property
    def person(self) -> Annotator:
        return Annotator(self.name.text().strip(), self.language.currentData() or "", self.way.currentData())

    def offer(self, languages: tuple[str, str]) -> None:
        """With one language, there is nothing to choose."""
        distinct = list(dict.fromkeys(filter(None, languages)))
        self.language.clear()
        self.language.addItem("Speaks both", "")
        for language in distinct if len(distinct) > 1 else ():
            self.language.addItem(language_name(language), language)
        self.language.setCurrentIndex(max(self.language.findData(self._language), 0))
        self.language.setHidden(len(distinct) < 2)

    def _choose_language(self) -> None:
        self._language = self.language.currentData()


class PeopleEditor(QWidget):
    # Someone was added or removed.
    changed = Signal()

    def __init__(self, people: Sequence[Annotator], fewest: int, languages: tuple[str, str]) -> None:
        super().__init__()
        self.rows: list[PersonFields] = []
        self._fewest, self._languages, self._list = fewest, languages, column()
        self._waiting: list[Annotator] = []
        self._next_turn = QTimer(self, singleShot=True, interval=_BETWEEN_TURNS_MS)
        self._next_turn.timeout.connect(self._add_some)
        self.add_button = button("Add an annotator", lambda: self.add().name.setFocus())
        self.add_button.setAutoDefault(False)
        fill(self, column(self._list, row(self.add_button, None)))
        self.show_people(people)

    @property
    def people(self) -> list[Annotator]:
        return [*(fields.person for fields in self.rows), *self._waiting]

    def show_people(self, people: Sequence[Annotator]) -> None:
        self._waiting = []
        for fields in list(self.rows):
            self._remove(fields)
        self._waiting = list(people)
        self._add_some()

    def add(self, person: Annotator | None = None) -> PersonFields:
        way = self.rows[-1].person.way if self.rows else "page"
        fields = PersonFields(f"annotator {len(self.rows) + 1}", person or Annotator("", way=way))
        fields.remove_button.clicked.connect(lambda: self._remove(fields))
        self._list.addWidget(fields)
        earlier: QWidget = self.rows[-1].remove_button if self.rows else self.add_button
        for field in (fields.name, fields.language, fields.way, fields.remove_button, self.add_button):
            self.setTabOrder(earlier, field)
            earlier = field
        self.rows.append(fields)
        fields.offer(self._languages)
        self._count()
        return fields

    def offer(self, languages: tuple[str, str]) -> None:
        self._languages = languages
        for fields in self.rows:
            fields.offer(languages)

    def _add_some(self) -> None:
        for _ in self._waiting[:_ROWS_A_TURN]:
            self.add(self._waiting.pop(0))
        if self._waiting:
            self._next_turn.start()

    def _remove(self, fields: PersonFields) -> None:
        self.rows.remove(fields)
        fields.hide()
        fields.deleteLater()
        self._count()

    def _count(self) -> None:
        for fields in self.rows:
            fields.remove_button.setVisible(len(self.rows) > self._fewest)
        self.changed.emit()
