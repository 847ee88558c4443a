"""The headwords of one direction with what has been decided on them."""

from collections.abc import Collection, Iterable

import numpy as np

from lexitool.lexicon.attachment import Attachment, Targets
from lexitool.lexicon.entries import Entry, State, blank_entry
from lexitool.lexicon.ids import EntryId
from lexitool.lexicon.lexicon import Lexicon
from lexitool.records.arrays import Flags, Floats, Ints
from lexitool.records.findings import Findings
from lexitool.records.run import NO_WORD, Run
from lexitool.services.review.filing import counted_forms
from lexitool.services.review.grouping import regrouped

# The editor lists this many of an entry's forms in the corpus.
_FORMS_EDITED = 8
_STATES = {state: number for number, state in enumerate(State)}
_MARKS = np.dtype([("state", np.int8), ("flagged", bool), ("conflicted", bool), ("decided", bool)])


class Worklist:
    """A row for each of the run's words, with the same id, then for each entry that owns none of them.

    Those are words that the run lacks, and homographs. A form filed under an entry is not listed.
    """

    def __init__(self, lexicon: Lexicon, run: Run) -> None:
        self.lexicon = lexicon
        self.run = run
        self.languages = self.source, self.target = run.source.language, run.target.language
        self.attachment = Attachment(run.source, lexicon.entries(self.languages))
        self.targets = Targets(run.target, lexicon, self.languages)
        # For each row, the run's word whose suggestions it shows, or NO_WORD.
        self.ranked: Ints = np.arange(len(run.source))
        self.entries: dict[int, Entry] = {}
        # By headword, for rows that have none of the run's words, once they have been searched for.
        self.searched: dict[str, Findings] = {}
        # The rows that each action since loading has touched.
        self.touched: list[int] = []
        # For each row, the row that shows its entry: another one for a form that is filed under that.
        self.shown_as: Ints = np.arange(len(run.source))
        # By the entry's id or, for a word that is only in the word list, its text.
        self._further_rows: dict[str, int] = {}
        self._further_count = 0
        # Rows have come, gone or been folded since they were last selected.
        self.listing_changed = False
        self.marks = np.zeros(len(run.source), _MARKS)
        self._word_list: tuple[tuple[str, ...], Ints] = ((), np.zeros(0, np.intp))
        self._place(list(self.attachment.entries), ())
        self._regroup()

    @property
    def size(self) -> int:
        return len(self.ranked)

    @property
    def counts(self) -> Ints:
        """How often each row's word is used, with the forms that are filed under it."""
        own = np.append(self.run.source.counts, 0)[self.ranked]
        counts: Ints = np.bincount(self.shown_as, own, self.size).astype(np.int64)
        return counts

    def relearn(self, run: Run) -> None:
        """Take the same run re-ranked, perhaps with some words under new names."""
        self.run = run
        self.attachment.rename(run.source)
        self.targets.rename(run.target)

    def forms(self, row: int) -> list[tuple[str, int]]:
        """The row's written forms with their counts, commonest first."""
        return counted_forms(self.attachment, self.entry(row), int(self.ranked[row]))

    def is_ranked(self, row: int) -> bool:
        """Whether the run has suggestions for the row. If not, the documents can be searched for some."""
        return bool(self.ranked[row] != NO_WORD and not self.run.loose_phrases[self.ranked[row]])

    def is_guess(self, row: int) -> bool:
        """Whether the headword is one that the corpus lacks and nobody has confirmed."""
        word, entry = int(self.ranked[row]), self.entry(row)
        own = word != NO_WORD and entry.headword == self.run.source.forms[word]
        return own and self.run.source.is_guess(word) and not entry.in_dictionary

    def names(self) -> Flags:
        """Which rows are names."""
        marked = self.run.source.names
        return np.zeros(self.size, bool) if marked is None else np.append(marked, False)[self.ranked]

    def entry(self, row: int) -> Entry:
        row = int(self.shown_as[row])
        return self.entries.get(row) or blank_entry(self.languages, self.run.source.forms[row])

    def written(self, row: int) -> str:
        """Its headword or, for a form that is filed under one, that form."""
        return self.entries[row].headword if row in self.entries else self.run.source.forms[row]

    def headwords(self) -> list[str]:
        """By row."""
        return [self.written(row) for row in range(self.size)]

    def guessed_forms(self, entry: Entry) -> list[str]:
        """The run's words that it has grouped under this entry, and that nobody has filed or set apart."""
        row = self.find(entry.headword) if entry.languages == self.languages else NO_WORD
        if row == NO_WORD or self.heads[row] != row or self.entry(row).id != entry.id:
            return []
        folded = [
            form for form in self.group(row)[1:] if self.shown_as[form] == form and form not in self.entries
        ]
        own = [text for text, _ in self.forms(row) if self.attachment.find(text) != self.ranked[row]]
        return [*own[:_FORMS_EDITED], *map(self.written, folded)]

    def row_of(self, entry: EntryId) -> int:
        words = self.attachment.words(entry)
        if words and self.attachment.owner(words[0]) is self.attachment.entries[entry]:
            return words[0]
        return self._further_rows.get(entry, NO_WORD) if entry in self.attachment.entries else NO_WORD

    def find(self, written: str) -> int:
        """The row of the entry that is spelled so, or else of the run's word."""
        if (row := self.row_of(self.lexicon.entry_for(self.languages, written).id)) != NO_WORD:
            return row
        if (word := self.attachment.find(written)) == NO_WORD and written not in self._further_rows:
            word = self.run.source.find_form(written)
        return self._further_rows.get(written, NO_WORD) if word == NO_WORD else int(self.shown_as[word])

    def group(self, row: int) -> list[int]:
        """The forms that go with this one, itself included, the dictionary form first."""
        return members(self.heads, row)

    def in_state(self, state: State) -> Flags:
        return np.asarray(self.marks["state"] == _STATES[state])

    def absorb(self, entries: Iterable[EntryId]) -> list[int]:
        """Take in entries that have changed, of either direction. Gives the rows of this direction's."""
        own, words, regroup = [], set[int](), False
        for changed in entries:
            entry = self.lexicon.entry(changed)
            if entry.languages == self.languages:
                own.append(changed)
                attachment, wanted = self.attachment, changed in self.lexicon
            elif entry.languages[::-1] == self.languages:
                attachment, wanted = self.targets, self.lexicon.is_annotated(changed)
            else:
                continue
            before = attachment.entries.get(changed)
            renamed = entry.headword != (before.headword if before else entry.word)
            regroup |= renamed or entry.dictionary_form != (before.dictionary_form if before else "")
            had = attachment.detach(changed)
            has = attachment.attach(entry) if wanted else ()
            words.update((*had, *has) if attachment is self.attachment else ())
        shown_as = self.shown_as.copy()
        self.touched += self._place(own, words)
        if regroup or not np.array_equal(shown_as, self.shown_as):
            self.listing_changed = True
            self._regroup()
        rows = (
            self.row_of(entry) if entry in self.lexicon else self.find(self.lexicon.headword(entry))
            for entry in own
        )
        return [row for row in rows if row != NO_WORD]

    def include(self, written: Iterable[str]) -> Ints:
        """The rows of these words, giving one to each that has none."""
        rows = []
        for text in written:
            if (row := self.find(text)) == NO_WORD:
                row = self._further_row(text)
                self.entries[row] = blank_entry(self.languages, text)
            rows.append(row)
        if self._grow():
            self._regroup()
        return np.array(rows, np.intp)

    def confidence(self) -> Floats:
        """Of each row's best candidate. NaN where there is none, or the method cannot say."""
        ranking, best = self.run.forward, np.full(len(self.run.source) + 1, np.nan)
        if ranking.candidates.shape[1]:
            best[:-1] = np.where(ranking.candidates[:, 0] == NO_WORD, np.nan, ranking.confidence[:, 0])
        return best[self.ranked]

    def listed(self, words: tuple[str, ...], *, fold: bool) -> Flags:
        """The rows of these words or, given none, every row that stands on its own."""
        if words:
            if self._word_list[0] is not words:
                self._word_list = words, self.include(words)
            listed = np.zeros(self.size, bool)
            listed[self.shown_as[self._word_list[1]]] = True
            return listed
        rows = np.arange(self.size)
        own = (rows < len(self.run.source)) & ((self.heads if fold else self.shown_as) == rows)
        own[: len(self.run.source)] &= ~self.run.loose_phrases
        return np.asarray(self.marks["decided"] | own)

    def _further_row(self, name: str, listed_as: str = "") -> int:
        """An entry takes over the row that its word had in the word list."""
        rows = self._further_rows
        if name not in rows:
            free = listed_as in rows and not self.entries[rows[listed_as]].id
            rows[name] = rows[listed_as] if free else len(self.run.source) + self._further_count
            self._further_count += not free
        return rows[name]

    def _grow(self) -> bool:
        rows = np.arange(self.size, len(self.run.source) + self._further_count)
        if len(rows):
            self.marks = np.concatenate([self.marks, np.zeros(len(rows), _MARKS)])
            self.shown_as = np.concatenate([self.shown_as, rows])
            # Last, since it gives the size to jobs that are reading meanwhile.
            self.ranked = np.concatenate([self.ranked, np.full(len(rows), NO_WORD)])
        return bool(len(rows))

    def _place(self, entries: list[EntryId], words: Collection[int]) -> list[int]:
        """Give rows to these entries, and to others that have one of these words. Gives the rows affected."""
        attachment = self.attachment
        entries = list(
            dict.fromkeys([*entries, *(entry for word in words for entry in attachment.claimants(word))])
        )
        cleared = [*words, *(self._further_rows[entry] for entry in entries if entry in self._further_rows)]
        for row in cleared:
            if row < len(self.run.source):
                self.entries.pop(row, None)
            elif before := self.entries.get(row):
                self.entries[row] = blank_entry(self.languages, before.headword)
        self.marks[cleared], self.shown_as[cleared] = 0, cleared
        placed: dict[int, Entry] = {}
        further: dict[int, int] = {}
        filed: dict[int, int] = {}
        for entry in filter(None, map(attachment.entries.get, entries)):
            own = attachment.words(entry.id)
            if own and attachment.owner(own[0]) is entry:
                row = own[0]
            else:
                row = self._further_row(entry.id, entry.headword)
                further[row] = own[0] if own else NO_WORD
            placed[row] = self.entries[row] = entry
            if len(own) > 1:
                filed |= {word: row for word in own[1:] if attachment.owner(word) is entry}
        self._grow()
        self.ranked[list(further)], self.shown_as[list(filed)] = list(further.values()), list(filed.values())
        self.marks[list(placed)] = [
            (_STATES[e.state], e.flagged, e.conflicted, _is_decided(e) or row in further)
            for row, e in placed.items()
        ]
        return [*cleared, *placed]

    def _regroup(self) -> None:
        filed = np.flatnonzero(self.shown_as != np.arange(self.size))
        chosen = dict(zip(filed.tolist(), self.shown_as[filed].tolist(), strict=True))
        # An entry that has forms of its own is nobody's form.
        chosen |= {row: row for row in chosen.values()}
        for row, entry in self.entries.items():
            if entry.dictionary_form:
                head = self.find(entry.dictionary_form)
                chosen[row] = row if head == NO_WORD else head
        self.heads: Ints = regrouped(self.run.source.groups, self.size, chosen)
        targets = self.targets
        self.chosen_targets: dict[int, int] = {}
        for entry in targets.entries.values():
            for word in targets.words(entry.id) if entry.dictionary_form else ():
                head = targets.find(entry.dictionary_form)
                self.chosen_targets[word] = word if head == NO_WORD else head
        self.target_heads = regrouped(self.run.target.groups, len(self.run.target), self.chosen_targets)


def members(heads: Ints, word: int) -> list[int]:
    head = int(heads[word])
    return [head, *(form for form in np.flatnonzero(heads == head).tolist() if form != head)]


def _is_decided(entry: Entry) -> bool:
    """Such a word has a row of its own, however the forms are grouped. Being filed is not a decision."""
    return bool(entry.translations) or entry != Entry(
        *entry[:3], entry.word, entry.word, dictionary_form=entry.dictionary_form
    )
