"""Scoring several methods against a gold list, the Wikipedia titles or a reviewer's decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lexitool.engine.methods import METHODS
from lexitool.errors import InputError
from lexitool.evaluation import splits as splitting
from lexitool.evaluation.comparison import ALL_WORDS, Comparison, Entrant, Questions, entry_label
from lexitool.evaluation.splits import DEVELOPMENT_PAIRS, FOLDS, SPLITS, Split
from lexitool.formats.tables.table import write_tsv
from lexitool.formats.tables.word_lists import read_list
from lexitool.progress import Progress
from lexitool.project.file import Project
from lexitool.records.corpus import Corpus
from lexitool.records.run import NO_WORD, Vocabulary, WordPair
from lexitool.records.settings import Settings
from lexitool.services.compare.run_cache import RunCache
from lexitool.services.compare.title_gold import document_title_pairs, gold_pairs
from lexitool.services.induction.method_names import explained
from lexitool.services.lexicon.entries import judged_pairs
from lexitool.text.languages import language_name

MIN_TEST_PAIRS = 10


@dataclass(frozen=True)
class Reference:
    """What counts as right."""

    name: str
    pairs: Sequence[WordPair]
    # Only a reviewer's decisions have these, and are cross-validated.
    rejected: Sequence[WordPair] | None = None
    file: Path | None = None
    # On how the file was read.
    notes: Sequence[str] = ()


def gold_list(path: Path, settings: Settings) -> Reference:
    listed = read_list(path, settings.languages)
    notes = [*listed.notes, _swapped(path.name)] if listed.columns.turned else listed.notes
    return Reference(path.name, listed.pairs(), file=path, notes=notes)


def linked_titles(origin: Project | Path, corpus: Corpus, settings: Settings) -> Reference:
    if pairs := gold_pairs(origin, settings.source, settings.target):
        return Reference("the Wikipedia titles", pairs)
    if pairs := document_title_pairs(corpus, settings.source, settings.target):
        return Reference("the documents' titles", pairs)
    raise InputError(
        "No document has a one-word title in each language, as many Wikipedia articles do. "
        "Score against a list of right pairs or the review decisions instead."
    )


def decisions(project: Project, settings: Settings) -> Reference:
    accepted, rejected = judged_pairs(project, settings.source, settings.target, bulk=False)
    if len(accepted) < MIN_TEST_PAIRS:
        raise InputError(
            f"At least {MIN_TEST_PAIRS} translations accepted one by one are needed, and the project has "
            f"{len(accepted)}. Those accepted in bulk do not count. Review some more words first."
        )
    return Reference("the review decisions", accepted, rejected)


def compare(
    contest: RunCache,
    entries: Sequence[tuple[str, str]],
    reference: Reference,
    monte_carlo: bool,
    progress: Progress,
) -> Comparison:
    """`entries` are (method, encoder). One that cannot run on this corpus is left out, with a note."""
    runnable, refusals = _runnable(contest, entries)
    encoder = next((entry.encoder for entry in runnable if entry.encoder != "none"), "none")
    ready = 0.05 if encoder == "none" else 0.3
    task = contest.task(encoder, progress.part(0, ready))
    source, target = task.source.vocabulary, task.target.vocabulary
    gold, usable, notes = _fitted(reference, source, target)
    splits, how = _splits(reference, gold, usable, monte_carlo)
    questions = (Questions(source, target, gold), Questions(target, source, [pair[::-1] for pair in gold]))
    entrants = []
    for entry, step in progress.part(ready, 1).shares(runnable):
        try:
            entrants.append(_enter(contest, entry, questions, splits, step))
        except InputError as error:
            refusals.append(f"{entry_label(entry.method, entry.encoder)} was left out. {error}")
    if not entrants:
        raise InputError(" ".join(refusals))
    if reference.rejected is not None:
        notes.append("Decisions favour the method whose suggestions were on screen when they were made.")
    notes += [*contest.notes, *refusals, *(note for entrant in entrants for note in entrant.run.notes)]
    description = f"Scored against {reference.name}: {len(gold):,} pairs{how}."
    return Comparison(description, questions, entrants, list(dict.fromkeys(notes)))


def write_figures(comparison: Comparison, path: Path) -> None:
    """Every method, direction and band."""
    standings = list(comparison.all_standings())
    names = [f"{name}{end}" for name in standings[0][2].scores.estimates() for end in ("", "_low", "_high")]
    rows = (
        [standing.entrant.name, direction, band, standing.scores.queries]
        + [f"{x:.3f}" for e in standing.scores.estimates().values() for x in (e.value, e.low, e.high)]
        for direction, band, standing in standings
    )
    write_tsv(path, ["method", "direction", "band", "queries", *names], rows)


def write_differences(comparison: Comparison, path: Path) -> None:
    """The words on which the methods differ, with each one's first candidate and its rank for a right one."""
    entrants = comparison.entrants
    names = [f"{entrant.name}_{part}" for entrant in entrants for part in ("first", "rank")]
    rows = (
        [asked.direction, asked.words[place], asked.counts[place], "; ".join(asked.translations[place])]
        + [cell for entrant in entrants for cell in comparison.answer(entrant, way, place)]
        for way, asked in enumerate(comparison.questions)
        for place in comparison.differences(way, ALL_WORDS).tolist()
    )
    write_tsv(path, ["direction", "word", "count", "right", *names], rows)


def _runnable(contest: RunCache, entries: Sequence[tuple[str, str]]) -> tuple[list[Settings], list[str]]:
    runnable, refusals = [], []
    for method, encoder in dict.fromkeys(entries):
        try:
            runnable.append(contest.entry(method, encoder))
        except InputError as error:
            refusals.append(f"{entry_label(method, encoder)} was left out. {error}")
    if not runnable:
        raise InputError(" ".join([*contest.notes, *refusals]) if refusals else "Choose at least one method.")
    return runnable, refusals


def _fitted(
    reference: Reference, source: Vocabulary, target: Vocabulary
) -> tuple[list[WordPair], list[WordPair], list[str]]:
    """The pairs the right way round, those of them that a method could find, and notes."""

    def findable(pairs: list[WordPair]) -> list[WordPair]:
        return [pair for pair in pairs if source.find(pair[0]) != NO_WORD and target.find(pair[1]) != NO_WORD]

    gold, notes = list(dict.fromkeys(reference.pairs)), []
    usable = findable(gold)
    if reference.file and len(usable) < len(gold) / 2:
        turned = [pair[::-1] for pair in gold]
        if len(usable_turned := findable(turned)) > 2 * len(usable):
            gold, usable = turned, usable_turned
            notes.append(_swapped(reference.name))
    if not usable:
        raise InputError(
            f"No pair of {reference.file or reference.name} has both its words among the headwords of "
            f"{language_name(source.language)} and {language_name(target.language)}, "
            "so there is nothing to score."
        )
    if len(usable) < len(gold):
        notes.append(f"{len(gold) - len(usable):,} pairs cannot be found: a word of theirs is no headword.")
    return gold, usable, [*reference.notes, *notes]


def _swapped(name: str) -> str:
    return f"{name} has the target language first, so its columns were swapped."


def _splits(
    reference: Reference, gold: list[WordPair], usable: list[WordPair], monte_carlo: bool
) -> tuple[list[Split], str]:
    if monte_carlo:
        needed, there = DEVELOPMENT_PAIRS + MIN_TEST_PAIRS, len(splitting.distinct(usable))
        if there < needed:
            raise InputError(
                f"Learning from {DEVELOPMENT_PAIRS} pairs and testing on the rest needs at least {needed} "
                f"pairs of headwords, and there are {there} in {reference.name}."
            )
        splits = splitting.monte_carlo(gold, usable)
        if not all(any(split.tested[way] for split in splits) for way in (0, 1)):
            raise InputError(
                f"There are too few different words in {reference.name} to set any aside for testing."
            )
        how = f", in {SPLITS} random splits that each learn from {DEVELOPMENT_PAIRS} and test the rest"
        return splits, how
    if reference.rejected is not None:
        how = f", in {FOLDS} parts, each tested after learning from the others"
        return splitting.folds(gold, reference.rejected), how
    return splitting.whole(gold), ""


def _enter(
    contest: RunCache,
    entry: Settings,
    questions: Sequence[Questions],
    splits: Sequence[Split],
    progress: Progress,
) -> Entrant:
    label, report = entry_label(entry.method, entry.encoder), progress.report
    named = explained(entry.method, label)
    progress = replace(
        progress, report=lambda done, doing: report(done, f"{named}: {doing}" if doing else named)
    )
    share = 0.3 if len(splits) > 1 and METHODS[entry.method].learns_from_known else 0.98
    run = contest.run(entry, progress.part(0, share))
    words = [asked.headwords for asked in questions]
    candidates = contest.candidates(entry, splits, words, progress.part(share, 1, "Scoring"))
    answers = tuple(
        asked.mark([split.tested[way] for split in splits], candidates[way])
        for way, asked in enumerate(questions)
    )
    return Entrant(
        entry.method + ("" if entry.encoder == "none" else f"+{entry.encoder}"), label, run, answers
    )
