"""A headword's candidates as the reviewer sees them: forms folded together, decisions laid over them."""

import math
from collections.abc import Collection
from typing import NamedTuple

from lexitool.lexicon.entries import Status, Translation, blank_entry, blank_translation
from lexitool.lexicon.ids import spelling
from lexitool.records.run import NO_WORD, Run
from lexitool.services.review.filing import counted_forms
from lexitool.services.review.passages import Forms
from lexitool.services.review.worklist import Worklist

# A guessed dictionary form leads its group only with this share of the best form's weight. Far below
# that, the guess is often another word, and it would hide the right one.
_LEADING_SHARE = 0.5
_LIKELY = 0.3


class Candidate(NamedTuple):
    translation: Translation
    # Its id in the target language, or NO_WORD for one that the run lacks.
    word: int = NO_WORD
    # Its column in the ranking, or None if it was not suggested.
    column: int | None = None
    confidence: float = math.nan
    # The key that accepts it, counting from 1; 0 for a form under another, or one that was not suggested.
    number: int = 0
    forms: tuple["Candidate", ...] = ()
    # The text of the candidate that it is a form of.
    under: str = ""
    # Suggested for an added word on very little evidence.
    weak: bool = False

    @property
    def text(self) -> str:
        return self.translation.text


def candidates(worklist: Worklist, run: Run, row: int, top: int | None = None) -> list[Candidate]:
    """`run` is the worklist's as it was when the word was opened, so that its candidates stay in place.

    `top` is for a caller that needs fewer of the suggestions than the run shows.
    """
    decided, targets, word = worklist.entry(row).translations, worklist.targets, worklist.ranked[row]
    by_word: dict[int, Translation] = {}
    for made in decided:
        for other in targets.words_of(made):
            if other not in by_word or spelling(made.text) == spelling(run.target.forms[other]):
                by_word[other] = made
    ranked = [] if word == NO_WORD else run.forward.candidates[word].tolist()
    confidence = run.forward.confidence[word].tolist() if ranked else []
    weights = run.forward.weights[word].tolist() if ranked else []
    groups: dict[int, dict[int, int]] = {}
    offered: dict[str, Translation] = {}
    translations: dict[int, Translation] = {}
    for column, other in enumerate(ranked):
        # Several of the run's words are one candidate once they are filed under one entry.
        if other != NO_WORD and (made := by_word.get(other) or targets.offered(other)).text not in offered:
            translations[other] = offered[made.text] = made
            groups.setdefault(int(worklist.target_heads[other]), {})[other] = column
    suggested = []
    for number, (head, columns) in enumerate(list(groups.items())[: top or run.settings.top], 1):
        first = next(iter(columns))
        chosen = head in worklist.chosen_targets
        leads = head in columns and (
            chosen or weights[columns[head]] >= _LEADING_SHARE * weights[columns[first]]
        )
        lead = head if leads else first
        forms = tuple(
            Candidate(translations[form], form, column, confidence[column], under=translations[lead].text)
            for form, column in columns.items()
            if form != lead
        )
        suggested.append(
            Candidate(translations[lead], lead, columns[lead], confidence[columns[lead]], number, forms)
        )
    if not worklist.is_ranked(row):
        suggested = _searched(worklist, row)
    listed = {form.translation.id for lead in suggested for form in (lead, *lead.forms)}
    others = [
        Candidate(made, (*targets.words_of(made), NO_WORD)[0]) for made in decided if made.id not in listed
    ]
    rejected = [other for other in others if other.translation.status is Status.REJECTED]
    return [*(other for other in others if other not in rejected), *suggested, *rejected]


def _searched(worklist: Worklist, row: int) -> list[Candidate]:
    entry, targets = worklist.entry(row), worklist.targets
    decided = {spelling(text): made for made in entry.translations for text in (made.word, made.text)}
    found: dict[str, Candidate] = {}
    for suggestion in findings.suggestions if (findings := worklist.searched.get(entry.headword)) else ():
        word = targets.find(suggestion.text)
        offered = blank_translation(suggestion.text) if word == NO_WORD else targets.offered(word)
        made = decided.get(spelling(offered.text), offered)
        found.setdefault(made.text, Candidate(made, word, number=len(found) + 1, weak=suggestion.weak))
    return list(found.values())


def corpus_words(worklist: Worklist, row: int, candidate: Candidate | None) -> tuple[Forms, Forms]:
    """A headword and a candidate as the documents have them, however they have been corrected since."""
    headword = worklist.entry(row).headword
    searched = worklist.searched.get(headword)
    own = (
        tuple(searched.forms if searched else ())
        or tuple(text for text, _ in worklist.forms(row))
        or (headword,)
    )
    if not candidate:
        return own, ()
    made, lexicon = candidate.translation, worklist.lexicon
    other = lexicon.entry(made.id) if made.id else blank_entry(worklist.languages[::-1], made.text)
    return own, tuple(text for text, _ in counted_forms(worklist.targets, other, candidate.word)) or (
        made.text,
    )


def likely_translations(leads: list[Candidate]) -> list[Candidate]:
    """Those that are kept and, unless there are several, those likely enough to be a further sense."""
    kept = [lead for lead in leads if lead.translation.kept]
    open_ = (lead for lead in leads if lead.translation.status is Status.SUGGESTED)
    return kept if len(kept) > 1 else [*kept, *(lead for lead in open_ if lead.confidence >= _LIKELY)]


def visible(leads: list[Candidate], unfolded: Collection[str]) -> list[Candidate]:
    """Folding hides no decision, except a rejection under a row that says the same."""
    rows = []
    for lead in leads:
        rows.append(lead)
        for form in lead.forms:
            t = form.translation
            untouched = t == Translation(t.id, t.text, t.word)
            alike = t.status is lead.translation.status is Status.REJECTED
            if lead.text in unfolded or not (untouched or alike):
                rows.append(form)
    return rows


def likeliest(rows: list[Candidate]) -> Candidate | None:
    """The one to show first: one in dispute, a kept one, or else the best that is not rejected."""
    return min(
        rows,
        key=lambda row: (
            not row.translation.conflicted,
            not row.translation.kept,
            row.translation.status is Status.REJECTED,
        ),
        default=None,
    )


def reverse_place(worklist: Worklist, run: Run, row: int, candidate: Candidate) -> int:
    """Where the headword stands among the candidate's own candidates, forms folded, from 1. 0 if nowhere."""
    if NO_WORD in (candidate.word, word := worklist.ranked[row]):
        return 0
    back = run.backward.candidates[candidate.word]
    groups = list(dict.fromkeys(worklist.heads[back[back != NO_WORD]].tolist()))[: run.settings.top]
    head = int(worklist.heads[word])
    return groups.index(head) + 1 if head in groups else 0
