"""Lists of like things in an entry, such as its examples: a row each, and a blank row to add one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lexitool.gui.widgets.layouts import column, fill, panel, row
from lexitool.gui.widgets.text_fields import TextField
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry
from lexitool.services.lexicon.editing import RowEdit

# Each row's key and texts.
Items = Sequence[tuple[str, Sequence[str]]]


class Owner(Protocol):
    def watch(self, field: TextField, save: Callable[[], bool]) -> None:
        """Call `save` whenever the field is left with a new text."""

    def change(self, edit: Callable[[Draft, Entry], object]) -> bool:
        """Whether the edit is now saved."""


@dataclass(frozen=True)
class Column:
    make: Callable[[], TextField]
    # Its share of the width.
    share: int


@dataclass(eq=False)
class Row:
    key: str
    fields: list[TextField]
    panel: QWidget

    def texts(self) -> list[str]:
        return [field.saved if field.text() == field.saved else field.text().strip() for field in self.fields]


class Rows(QWidget):
    """A row keeps its fields for as long as its key is there, so saving never moves the focus."""

    def __init__(self, owner: Owner, columns: Sequence[Column], edit: RowEdit, hint: str) -> None:
        """`hint` stands in the blank row."""
        super().__init__()
        self._owner, self._columns, self._edit, self._hint = owner, columns, edit, hint
        # Or its title's Alt key would not lead to the blank row.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.rows: list[Row] = []
        # The last fields are left out while this is set.
        self.hidden_columns = 0
        self._column = column()
        self._column.setSpacing(4)
        fill(self, self._column)

    @property
    def blank(self) -> TextField:
        return self.rows[-1].fields[0]

    def fields(self) -> list[TextField]:
        return [field for line in self.rows for field in line.fields]

    def show_items(self, items: Items) -> None:
        wanted, seen = dict(items), set()
        blank = self.rows.pop() if self.rows and not self.rows[-1].key else None
        for line in list(self.rows):
            if line.key not in wanted or line.key in seen:
                self._remove(line)
            seen.add(line.key)
        for key in wanted:
            if key not in seen:
                self._add(key)
        if blank:
            self.rows.append(blank)
        else:
            self._add("")
        for line in self.rows:
            for field, text in zip(line.fields, wanted.get(line.key, [""] * len(line.fields)), strict=True):
                if field.text() == field.saved or field.text().strip() == text:
                    field.show_text(text)
            self._reveal(line)
        self.setFocusProxy(self.blank)

    def _add(self, key: str) -> None:
        fields = [made.make() for made in self._columns]
        layout = row(*((field, made.share) for field, made in zip(fields, self._columns, strict=True)))
        layout.setSpacing(4)
        line = Row(key, fields, panel(layout))
        self._column.insertWidget(len(self.rows), line.panel)
        self.rows.append(line)
        line.panel.show()
        for field in fields:
            field.setPlaceholderText(field.accessibleName())
            field.setToolTip(field.accessibleName())
            self._owner.watch(field, partial(self._save, line))
        fields[0].setPlaceholderText(self._hint)
        fields[0].textChanged.connect(lambda *_: self._reveal(line))

    def _remove(self, line: Row) -> None:
        self.rows.remove(line)
        for field in line.fields:
            field.show_text("")
        line.panel.hide()
        line.panel.deleteLater()

    def _reveal(self, line: Row) -> None:
        """A row has nowhere to keep the rest until it has its first text."""
        shown = len(line.fields) - self.hidden_columns if line.key or line.fields[0].text() else 1
        for place, field in enumerate(line.fields):
            field.setVisible(place < shown)

    def _save(self, line: Row) -> bool:
        before, texts = line.key, line.texts()

        def edit(draft: Draft, entry: Entry) -> None:
            line.key = self._edit(draft, entry, before, texts)
            if before and not line.key:
                line.key = before

        saved = self._owner.change(edit)
        if not saved:
            line.key = before
        return saved
