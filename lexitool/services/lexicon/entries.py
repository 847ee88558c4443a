"""Which dictionaries a project holds, and the pairs that people have judged in one."""

from lexitool.errors import InputError
from lexitool.lexicon.entries import Languages, Status
from lexitool.lexicon.lexicon import Lexicon
from lexitool.project.file import Project
from lexitool.project.runs import list_runs
from lexitool.records.run import WordPair
from lexitool.services.lexicon.store import LexiconStore

_LANGUAGES = "lexicon/languages"


def declare_languages(project: Project, languages: Languages) -> None:
    """For a dictionary that has no run to say which way it goes."""
    if languages[0] == languages[1]:
        raise InputError(f"A dictionary needs two languages, and both are {languages[0]}.")
    if languages not in (declared := _declared(project)):
        project.set_fact(_LANGUAGES, [*declared, languages])


def directions(project: Project, lexicon: Lexicon) -> list[Languages]:
    """The project's dictionaries, each in the direction that it was made in. The newest run's is first."""
    of_runs = [(run.settings.source, run.settings.target) for run in reversed(list_runs(project))]
    known = [*of_runs, *reversed(_declared(project))]
    found: dict[frozenset[str], Languages] = {}
    for languages in (*known, *sorted(lexicon.language_pairs(besides=known))):
        found.setdefault(frozenset(languages), languages)
    return list(found.values())


def judged_pairs(
    project: Project, source: str, target: str, *, bulk: bool = True
) -> tuple[list[WordPair], list[WordPair]]:
    """The accepted or added pairs, and the rejected, as first spelled. A pair in conflict is in neither."""
    accepted: dict[WordPair, None] = {}
    rejected: dict[WordPair, None] = {}
    for entry in LexiconStore(project).lexicon.entries((source, target)):
        for made in entry.translations:
            if made.status is not Status.SUGGESTED and not made.conflicted and (bulk or not made.bulk):
                (accepted if made.kept else rejected)[entry.word, made.word] = None
    return list(accepted), [pair for pair in rejected if pair not in accepted]


def _declared(project: Project) -> list[Languages]:
    match project.fact(_LANGUAGES, []):
        case list(pairs) if all(
            isinstance(pair, list) and [*map(type, pair)] == [str, str] for pair in pairs
        ):
            return [(source, target) for source, target in pairs]
    raise InputError(f"{project.path} is damaged: its languages cannot be read.")
