"""The open headword: its spelling, count, forms and what the reviewer has written about it."""

from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from lexitool.gui import theme
from lexitool.gui.review.candidate_list import reading
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.fonts import font_for
from lexitool.gui.widgets.labels import label, tooltip
from lexitool.gui.widgets.layouts import column, row
from lexitool.lexicon.entries import State
from lexitool.lexicon.homographs import numbered_headword
from lexitool.records.run import NO_WORD
from lexitool.services.review.worklist import Worklist

_FORMS_SHOWN = 6
_NOTE_SHOWN = 160
_STATES = {State.DONE: "Done", State.NONE_FITS: "None fits", State.SKIPPED: "Skipped"}


def uses(count: int) -> str:
    return f"{count:,} use{'s' * (count != 1)}"


class WordCard(QWidget):
    form_chosen = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.word, self.state, self.note = label(), label(role="muted"), label(role="notice")
        self.facts = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.facts.setProperty("role", "muted")
        self.facts.linkActivated.connect(lambda word: self.form_chosen.emit(int(word)))
        self.word.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.word.setAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter
        )
        self.word.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for text in (self.word, self.state):
            text.setWordWrap(False)
        for text in (self.word, self.facts, self.note):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        parts = column(row((self.word, 1), self.state), self.facts, self.note)
        parts.setSpacing(0)
        parts.setContentsMargins(16, 6, 16, 6)
        self.setLayout(parts)

    def show_word(self, worklist: Worklist, word: int, likely_part_of_speech: str) -> None:
        entry = worklist.entry(word)
        # Fixed heights keep the candidates still, whatever the script.
        self.word.setFixedHeight(round(theme.row_height(self) * 1.45))
        self.facts.setMinimumHeight(round(theme.row_height(self) * 0.85))
        self.word.setText(numbered_headword(worklist.lexicon, entry))
        bold = font_for(self._workspace.writing(worklist.source), theme.scaled_font(1, bold=True))
        theme.set_font(self.word, bold, 1.8)
        states = ["In conflict" * entry.conflicted, "Flagged" * entry.flagged, _STATES.get(entry.state)]
        self.state.setText(" · ".join(filter(None, states)))
        ranked = int(worklist.ranked[word])
        written = entry.headword if ranked == NO_WORD else worklist.run.source.forms[ranked]
        facts = [
            reading(entry.headword),
            ", ".join(filter(None, (entry.part_of_speech, entry.gender)))
            or (likely_part_of_speech and f"{likely_part_of_speech}? (P, Enter)"),
            "probably a name" * (ranked != NO_WORD and worklist.run.source.is_name(ranked)),
            "a guess: the corpus lacks this form" * worklist.is_guess(word),
            uses(int(worklist.counts[word])) if ranked != NO_WORD else _unranked(worklist, entry.headword),
            f"written {written} in the corpus"
            if written != entry.headword and not worklist.run.source.filing
            else "",
        ]
        self.facts.setText(" · ".join([*map(escape, filter(None, facts)), *_forms(worklist, word)]))
        senses = [f"{sense.number}. {sense.definition}" for sense in entry.senses if sense.definition]
        note = "   ".join([*senses, *entry.note.splitlines()])
        self.note.setText(note if len(note) < _NOTE_SHOWN else note[:_NOTE_SHOWN] + "…")
        self.note.setToolTip(tooltip("\n".join([*senses, entry.note]).strip()))
        self.note.setVisible(bool(note))


def _unranked(worklist: Worklist, headword: str) -> str:
    found = worklist.searched.get(headword)
    if found and found.suggestions:
        return f"written {', '.join(found.forms[:_FORMS_SHOWN])} in the documents"
    return "no suggestions: type a translation" if found or not len(worklist.run.source) else "searching…"


def _forms(worklist: Worklist, word: int) -> list[str]:
    if worklist.run.source.filing:
        counted = worklist.forms(word)
        if [text for text, _ in counted] in ([], [worklist.entry(word).headword]):
            return []
        listed = ", ".join(f"{escape(text)}&nbsp;{count:,}" for text, count in counted[:_FORMS_SHOWN])
        return [listed + f" and {len(counted) - _FORMS_SHOWN} more" * (len(counted) > _FORMS_SHOWN) + " (G)"]
    head, *forms = worklist.group(word)
    links = [
        f'<a href="{form}" style="text-decoration:none">{escape(worklist.written(form))}</a>'
        for form in (forms[:_FORMS_SHOWN] if head == word else [head])
    ]
    if head != word:
        return [f"a form of {links[0]}"]
    more = f" and {len(forms) - _FORMS_SHOWN} more" * (len(forms) > _FORMS_SHOWN)
    return [f"also {', '.join(links)}{more}"] if forms else []
