"""One rule applied to many headwords. No rule overrides what a person has decided on a pair."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry, State, Status, Translation
from lexitool.progress import Progress
from lexitool.services.review.candidates import Candidate, candidates
from lexitool.services.review.worklist import Worklist

# Gives so many of the headword's best candidates, or all for None.
Leads = Callable[[int | None], list[Candidate]]


class Planned(NamedTuple):
    entry: Entry
    translation: Translation | None = None
    confidence: float = float("nan")


@dataclass(frozen=True)
class Rule:
    label: str
    # The action's kind in the history.
    kind: str
    plan: Callable[[Entry, Leads, float], Iterator[Planned]]
    # What a planned translation's status or, failing one, the entry's flag is set to.
    value: Status | bool | None
    # In per cent, for a rule that has one.
    usual_threshold: int | None = None


def _undecided(leads: Sequence[Candidate]) -> list[Candidate]:
    return [c for c in leads if c.translation.status is Status.SUGGESTED and not c.translation.conflicted]


def _accept_best(entry: Entry, leads: Leads, least: float) -> Iterator[Planned]:
    if entry.state is not State.TO_DO or entry.conflicted:
        return
    group = [form for lead in leads(1) if lead.number == 1 for form in (lead, *lead.forms)]
    sure = [form for form in group if form.confidence >= least or not least]
    if sure and _undecided(group) == group:
        yield Planned(entry, sure[0].translation, sure[0].confidence)


def _reject_weak(entry: Entry, leads: Leads, least: float) -> Iterator[Planned]:
    for weak in _undecided([form for lead in leads(None) for form in (lead, *lead.forms)]):
        if weak.confidence < least:
            yield Planned(entry, weak.translation, weak.confidence)


def _take_back(entry: Entry, leads: Leads, least: float) -> Iterator[Planned]:
    yield from (Planned(entry, made) for made in entry.translations if made.bulk and not made.conflicted)


def _flagging(flagged: bool) -> Callable[[Entry, Leads, float], Iterator[Planned]]:
    return lambda entry, *_: iter([Planned(entry)] * (entry.flagged != flagged))


RULES = {
    "accept": Rule(
        "Accept the best candidate if its confidence is at least",
        "bulk-accept",
        _accept_best,
        Status.ACCEPTED,
        95,
    ),
    "reject": Rule(
        "Reject undecided candidates whose confidence is below",
        "bulk-reject",
        _reject_weak,
        Status.REJECTED,
        2,
    ),
    "take back": Rule("Take back decisions that were made in bulk", "bulk-take-back", _take_back, None),
    "flag": Rule("Flag the headwords", "bulk-flag", _flagging(True), True),
    "unflag": Rule("Remove their flags", "bulk-unflag", _flagging(False), False),
}


def plan(
    worklist: Worklist, words: Sequence[int], rule: Rule, threshold: float, progress: Progress
) -> list[Planned]:
    """What the rule would do. Nothing is saved."""
    run = worklist.run
    return [
        planned
        for word in progress.each(words)
        for planned in rule.plan(worklist.entry(word), partial(candidates, worklist, run, word), threshold)
    ]


def carry_out(
    worklist: Worklist, rule: Rule, threshold: float, planned: Sequence[Planned], progress: Progress
) -> Draft:
    draft = Draft(worklist.lexicon, rule.kind, count=len(planned), threshold=threshold)
    draft.bulk = True
    for entry, translation, _ in progress.each(planned):
        if isinstance(rule.value, bool):
            draft.edit(entry, flagged=rule.value)
        elif translation:
            draft.judge(entry, translation, rule.value)
    draft.drop_unchanged()
    return draft
