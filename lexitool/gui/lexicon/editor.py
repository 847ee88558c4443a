"""The one place where an entry is written, beside the entry as it would be printed."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QFrame, QScrollArea, QTextBrowser, QWidget

from lexitool.errors import Cancelled, InputError
from lexitool.gui import theme
from lexitool.gui.jobs import LatestJobs
from lexitool.gui.lexicon.commands import REDO_KEYS
from lexitool.gui.lexicon.details import EntryDetails
from lexitool.gui.lexicon.headword import HeadwordField
from lexitool.gui.lexicon.sense_card import SenseCard
from lexitool.gui.lexicon.word_field import WordField
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.dialogs import Dialog, named
from lexitool.gui.widgets.entry_text import entry_html
from lexitool.gui.widgets.fonts import font_for
from lexitool.gui.widgets.labels import button, label
from lexitool.gui.widgets.layouts import column, form, panel, row
from lexitool.gui.widgets.messages import confirm
from lexitool.gui.widgets.text_fields import Completions, LineField, LongField, TextField, among
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry, meanings
from lexitool.lexicon.ids import EntryId
from lexitool.lexicon.joining import delete
from lexitool.lexicon.layout import lay_out
from lexitool.lexicon.lexicon import Lexicon
from lexitool.services.lexicon.editing import add_sense
from lexitool.services.lexicon.typing_help import labels_in_use

_USUAL_SIZE = QSize(1240, 740)
_ADVICE = (
    "Each field is saved as you leave it. Enter goes to the next, Alt and a letter jump, and Esc closes."
)


class EntryEditor(Dialog):
    """It shows only what is read back from the lexicon, so nothing unsaved can look saved."""

    # With the entry that was last in view.
    closed = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        entry: Entry,
        guessed_forms: Callable[[Entry], Sequence[str]] = lambda entry: (),
    ) -> None:
        """An entry whose headword is empty is a new one."""
        super().__init__(parent, "Entry")
        self.workspace, self.entry, self._guessed_forms = workspace, entry, guessed_forms
        self._labels: dict[str, list[str]] = {}
        self._entry_fields: dict[str, TextField] = {}
        self._saves: dict[TextField, Callable[[], bool]] = {}
        self._saving = False
        self.cards: list[SenseCard] = []
        self.headword = HeadwordField(self)
        self.part_of_speech = self.entry_field(
            self.label_field("Part of speech", "part_of_speech"), "part_of_speech"
        )
        self.gender = self.entry_field(self.label_field("Gender", "gender"), "gender")
        self.pronunciation = self.entry_field(LineField("Pronunciation"), "pronunciation")
        self.details = EntryDetails(self)
        self.finished_box = QCheckBox("Finished (Alt+I)")
        self.finished_box.clicked.connect(self._mark_finished)
        self.preview = named(QTextBrowser(openLinks=False), "The entry as it would be printed")
        self.preview.anchorClicked.connect(self._follow)
        self._lay_out()
        for keys, redoing in (("Ctrl+Z", False), *((keys, True) for keys in REDO_KEYS.split("; "))):
            QShortcut(keys, self, partial(workspace.walk, self, redoing=redoing))
        # A button's own Alt key acts only after a moment, and what is typed meanwhile would go astray.
        for keys, control in (
            ("Alt+S", self.add_sense),
            ("Alt+O", self.add_homograph),
            ("Alt+I", self.finished_box),
        ):
            QShortcut(keys, self, control.click)
        QShortcut("Ctrl+Return", self, self.reject)
        workspace.lexicon_changed.connect(self._refresh)
        workspace.refused.connect(self.show_error)
        self.jobs = LatestJobs(self)
        self.jobs.start("words", workspace.index_words(), lambda _: None)
        self.jobs.start("labels", lambda _: labels_in_use(self.lexicon, entry.languages), self._labels.update)
        self._refresh()

    @property
    def lexicon(self) -> Lexicon:
        return self.workspace.lexicon

    def open_at(self, field: Callable[["EntryEditor"], QWidget]) -> None:
        self.open()
        field(self).setFocus()

    def show_entry(self, entry: Entry) -> None:
        self.entry = entry
        for field in self.fields():
            field.show_text(field.saved)
        self._refresh()

    def fields(self) -> list[TextField]:
        """In the order of the Tab key."""
        head = (self.headword, self.part_of_speech, self.gender, self.pronunciation)
        return [*head, *(field for card in self.cards for field in card.fields()), *self.details.fields()]

    def word_field(self, name: str, language: str, others: Completions = lambda typed: ()) -> WordField:
        return WordField(name, self.workspace, lambda: language, self.show_error, others)

    def label_field(self, name: str, kind: str) -> LineField:
        return LineField(name, among(lambda: self._labels.get(kind, ())))

    def long_field(self, name: str, language: str) -> LongField:
        field = LongField(name)
        theme.set_font(field, font_for(self.workspace.writing(language)))
        return field

    def entry_field(self, field: TextField, name: str) -> TextField:
        self._entry_fields[name] = field
        self.watch(
            field, lambda: self.change(lambda draft, entry: draft.edit(entry, **{name: field.text().strip()}))
        )
        return field

    def watch(self, field: TextField, save: Callable[[], bool]) -> None:
        self._saves[field] = save
        field.left.connect(partial(self._commit, field))
        field.entered.connect(lambda shifted: self._enter(field))

    def show_text(self, field: TextField, text: str) -> None:
        """Unless the field holds something that has yet to be saved."""
        if field.text() == field.saved or field.text().strip() == text:
            field.show_text(text)

    def change(self, edit: Callable[[Draft, Entry], object], kind: str = "edit") -> bool:
        draft = Draft(self.lexicon, kind, word=self.entry.headword)
        try:
            edit(draft, self.entry)
            return self.save(draft, draft.id_of(self.entry))
        except InputError as error:
            self.show_error(str(error))
        except Cancelled:
            pass
        return False

    def save(self, draft: Draft, then_show: EntryId) -> bool:
        before, self.entry = self.entry, self.entry._replace(id=then_show)
        saved = self.workspace.save(draft)
        if then_show not in self.lexicon.births or not saved:
            self.entry = before
        return saved

    def done(self, result: int) -> None:
        if self._commit_all() or confirm(self, "What you typed last is not saved. Close anyway?", "Close"):
            self._saves.clear()
            self.workspace.lexicon_changed.disconnect(self._refresh)
            super().done(result)
            self.closed.emit(self.entry)

    def _lay_out(self) -> None:
        self.add_sense = button("Add a Sense (Alt+S)", self._add_sense)
        self.add_homograph = button("Add a Homograph (Alt+O)", self._add_homograph)
        self.delete = button("Delete", self._delete)
        for made in (self.add_sense, self.add_homograph, self.delete):
            made.setAutoDefault(False)
        for field in (self.part_of_speech, self.gender):
            field.setPlaceholderText(field.accessibleName())
        head = form(
            ("&Headword", self.headword),
            ("&Grammar", row(self.part_of_speech, self.gender)),
            ("Pron&unciation", self.pronunciation),
        )
        self._cards = column()
        self._body = panel(column(self._cards, row(self.add_sense, None), self.details))
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(panel(column(panel(head, 9), self._body, None)))
        self.preview.document().setDocumentMargin(14)
        self.conflict = label(
            "Reviewers disagree on something here. Editing that field settles it.", "notice"
        )
        side = column(
            (self.preview, 1), self.conflict, row(self.finished_box, None, self.add_homograph, self.delete)
        )
        self.lay_out((row((self._scroller, 3), (side, 2)), 1), advice=_ADVICE)
        self.resize(self.screen().availableSize().boundedTo(_USUAL_SIZE * (theme.text_size() / 100)))

    def _refresh(self) -> None:
        if self.entry.id in self.lexicon.births:
            self.entry = self.lexicon.entry(self.entry.id)
        entry, listed = self.entry, meanings(self.entry)
        self.show_text(self.headword, entry.headword)
        for name, field in self._entry_fields.items():
            self.show_text(field, getattr(entry, name))
        self.finished_box.setChecked(entry.finished)
        self.conflict.setVisible(entry.conflicted)
        for part in (
            self._body,
            self.part_of_speech,
            self.gender,
            self.pronunciation,
            self.finished_box,
            self.add_homograph,
            self.delete,
        ):
            part.setEnabled(bool(entry.headword))
        cards: dict[str, SenseCard] = {card.sense.id: card for card in self.cards}
        self.cards = [
            cards.pop(sense.id) if sense.id in cards else SenseCard(self, sense) for sense, _, _ in listed
        ]
        for card in cards.values():
            for field in card.fields():
                self._saves.pop(field, None)
            card.hide()
            card.deleteLater()
        for place, (card, meaning) in enumerate(zip(self.cards, listed, strict=True)):
            if self._cards.indexOf(card) != place:
                self._cards.insertWidget(place, card)
            card.show_meaning(entry, meaning, len(listed) > 1)
            card.show()
        self.details.show_entry(entry, self._guessed_forms(entry))
        self.preview.setHtml(entry_html(lay_out(self.lexicon, entry), self.workspace.writing))
        self.setWindowTitle(f"{entry.headword} — Entry" if entry.headword else "New entry")
        chain: list[QWidget] = [
            *self.fields(),
            *(card.remove for card in self.cards),
            self.add_sense,
            self.finished_box,
        ]
        for first, second in pairwise([*chain, self.add_homograph, self.delete, self.leave, self.preview]):
            QWidget.setTabOrder(first, second)

    def _commit(self, field: TextField) -> bool:
        if self._saving or field.text() == field.saved or field not in self._saves:
            return True
        # A question that the save asks takes the focus from this field, and must not save it again.
        self._saving, remark = True, field.remark() if isinstance(field, WordField) else ""
        try:
            saved = self._saves[field]()
        finally:
            self._saving = False
        if saved:
            self.show_error(remark)
            field.show_text(field.saved)
            self._refresh()
        return saved

    def _commit_all(self) -> bool:
        return all(self._commit(field) for field in self.fields())

    def _enter(self, field: TextField) -> None:
        if (
            not (isinstance(field, WordField) and field.raises_doubt())
            and self._commit(field)
            and field.hasFocus()
        ):
            field.focusNextChild()

    def _add_sense(self) -> None:
        if self._commit_all() and self.change(add_sense):
            self._focus([card for card in self.cards if card.sense.id][-1].translations.blank)

    def _add_homograph(self) -> None:
        if self._commit_all():
            draft = Draft(self.lexicon, "add-homograph", word=self.entry.headword)
            if not self.entry.in_dictionary:
                draft.edit(self.entry, added=True)
            if self.save(draft, draft.add_homograph(self.entry).id):
                self._focus(self.part_of_speech)

    def _mark_finished(self, finished: bool) -> None:
        if not (
            self._commit_all() and self.change(lambda draft, entry: draft.edit(entry, finished=finished))
        ):
            self.finished_box.setChecked(self.entry.finished)

    def _delete(self) -> None:
        if self.change(delete, "delete"):
            self.reject()

    def _focus(self, field: QWidget) -> None:
        field.setFocus()
        QApplication.sendPostedEvents()
        self._scroller.ensureWidgetVisible(field)

    def _follow(self, link: QUrl) -> None:
        if self._commit_all():
            self.show_entry(self.lexicon.entry(EntryId(link.path())))
