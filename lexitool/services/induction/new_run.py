"""Finding translations from the window: good defaults, a first run and a further one."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

import platformdirs

from lexitool.errors import InputError
from lexitool.files import check_folder_writable, explaining
from lexitool.formats.tables.word_lists import read_pairs
from lexitool.processes import in_own_process
from lexitool.progress import Progress
from lexitool.project.documents import add_documents, load_corpus
from lexitool.project.file import Project, check_unused
from lexitool.project.runs import add_run
from lexitool.records.corpus import Corpus
from lexitool.records.run import Run, WordPair
from lexitool.records.settings import Settings
from lexitool.records.teaching import Teaching
from lexitool.services.corpus.contents import Found, Overview
from lexitool.services.induction.pairing_hints import NO_HINTS, Hints, hints_of
from lexitool.services.induction.teaching import teaching_of
from lexitool.services.projects.opening import save_run, unused_path
from lexitool.text.languages import is_language, language_name

USUAL_HELPERS = 2
# English is taken for a helper if two other languages share this much of what the best pair does.
ENOUGH_WITHOUT_ENGLISH = 0.25


def suggest_pair(overview: Overview) -> tuple[str, str]:
    """The corpus must have two languages or more."""
    pairs = list(combinations(overview.documents, 2))
    most = max(overview.shared(*pair) for pair in pairs)

    def merit(pair: tuple[str, str]) -> tuple[int, ...]:
        enough = overview.shared(*pair) >= ENOUGH_WITHOUT_ENGLISH * most
        return enough, sum(map(is_language, pair)), "en" not in pair, overview.shared(*pair)

    first, second = max(pairs, key=merit)
    return (second, first) if first == "en" else (first, second)


def possible_helpers(overview: Overview, source: str, target: str, by_content: bool = False) -> list[str]:
    """The languages that share documents with both, or that may turn out to; most useful first."""
    links = {
        language: documents
        if by_content
        else min(overview.shared(main, language) for main in (source, target))
        for language, documents in overview.documents.items()
        if language not in (source, target)
    }
    return sorted(filter(links.get, links), key=lambda language: (-links[language], language != "en"))


def suggest_helpers(overview: Overview, source: str, target: str, by_content: bool = False) -> list[str]:
    return list(filter(is_language, possible_helpers(overview, source, target, by_content)))[:USUAL_HELPERS]


def suggest_path(source: str, target: str, folder: Path | None = None) -> Path:
    """A name that is free, by default in the user's documents."""
    folders = (folder, platformdirs.user_documents_path(), Path.home())
    folder = next((place for place in folders if place and place.is_dir()), Path.cwd())
    stem = re.sub(r'[\x00-\x1f\\/:*?"<>|.]', " ", f"{language_name(source)}-{language_name(target)}")[
        :60
    ].strip()
    return unused_path(folder / f"{stem}.lexi")


def project_path(typed: str) -> Path:
    """A place where a new project can be written, checked before the long job begins."""
    path = Path(typed.strip())
    if path.parts[:1] == ("~",):
        path = path.expanduser()
    if not path.is_absolute() or not path.name:
        raise InputError("Choose a folder and a name for the project.")
    with explaining("write", path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Add a name for the project.")
        path = path if path.suffix.lower() == ".lexi" else path.with_name(f"{path.name}.lexi")
        check_unused(path)
        check_folder_writable(path.parent)
    return path


def create_project(
    path: Path, found: Found, settings: Settings, known: Path | None, progress: Progress
) -> Run:
    """The project holds every language that was found. It appears whole or not at all."""
    corpus, run = _induce(found.corpus, settings, known, progress.part(0, 0.8))
    check_unused(path)
    save_run(path, corpus, run, progress.part(0.8, 1), found.origin)
    return run


def run_again(
    project: Project, settings: Settings, known: Path | None, progress: Progress
) -> tuple[int, Run]:
    """Adds a run from the documents not left out, and gives its id. No decision is touched."""
    reading = progress.part(0, 0.03, "Reading the documents")
    corpus = load_corpus(project, settings.languages, reading, own_names=settings.pair_by_content)
    corpus, run = _induce(corpus, settings, known, progress.part(0.03, 0.87), project)
    progress.check()
    if corpus.pairing:
        add_documents(project, corpus, progress.part(0.87, 0.9, "Saving the pairs"))
    return add_run(project, run, progress.part(0.9, 1)), run


def headword_report(run: Run) -> Sequence[str]:
    return [_headwords(run), _headwords(run.reversed())]


def _headwords(run: Run) -> str:
    words, settings, count = run.source, run.settings, len(run.source) - run.loose_phrases.sum()
    causes = (
        (words.left_out_rare, f"used fewer than {words.min_count} times"),
        (words.left_out_over_limit, f"beyond the {settings.max_words:,} commonest"),
    )
    left_out = " and ".join(f"{number:,} {cause}" for number, cause in causes if number) or "none"
    return f"{language_name(words.language)}: {count:,} headwords. Words left out: {left_out}."


def _induce(
    corpus: Corpus, settings: Settings, known: Path | None, progress: Progress, project: Project | None = None
) -> tuple[Corpus, Run]:
    """The corpus as it is to be stored, and the run."""
    progress = progress.part(0, 1, "Getting ready")
    pairs = read_pairs(known, settings.languages[:2]) if known else ()
    teaching = teaching_of(project, settings) if project else {}
    hints = hints_of(project, settings) if project else NO_HINTS
    paired, run = in_own_process(partial(_pair_and_rank, corpus, settings, pairs, teaching, hints), progress)
    return paired or corpus, run


def _pair_and_rank(
    corpus: Corpus,
    settings: Settings,
    known: Sequence[WordPair],
    teaching: Mapping[str, Teaching],
    hints: Hints,
    progress: Progress,
) -> tuple[Corpus | None, Run]:
    """The corpus comes back only if pairing by content has changed it."""
    from lexitool.services.induction.induce import induce
    from lexitool.services.induction.pairing import find_partners

    by_content = settings.pair_by_content
    pairing = 0.45 if by_content else 0
    paired = find_partners(corpus, settings, progress.part(0, pairing), known, hints)
    run = induce(paired.by_topic, settings, progress.part(pairing, 1), known, use_up=True, teaching=teaching)
    return paired.to_store if by_content else None, paired.noted(run)
