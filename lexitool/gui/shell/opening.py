"""The slow part of opening a project, which is done before any of it is shown."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from lexitool.gui.shell.screens import screen_class
from lexitool.preferences import recall
from lexitool.progress import Progress
from lexitool.project.backups import unclaimed_rescues
from lexitool.project.file import Project
from lexitool.project.lock import NotWritable
from lexitool.project.runs import list_runs, load_run
from lexitool.project.word_index import refresh_index
from lexitool.records.run import Run
from lexitool.services.lexicon.store import LexiconStore
from lexitool.services.projects.opening import open_project
from lexitool.text.languages import language_name


@dataclass(frozen=True)
class OpenedProject:
    project: Project
    loaded: tuple[int, Run] | None
    store: LexiconStore
    # Why the project can only be read, if so.
    refusal: str
    # Whether work that was rescued from it has yet to be offered.
    has_rescue: bool = False


def open_for_viewing(path: Path, progress: Progress) -> OpenedProject:
    """For a job. It goes back to the run last in view, unless there is a newer."""
    # Reading is mostly waiting for the disk, and the program's own parts can be loaded meanwhile.
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(_load_review)
        return _read(path, progress)


def _load_review() -> None:
    screen_class("project")
    screen_class("review")
    language_name("en")


def _read(path: Path, progress: Progress) -> OpenedProject:
    try:
        project, refusal = open_project(path, progress=progress), ""
    except NotWritable as error:
        project, refusal = open_project(path, read_only=True, progress=progress), str(error)
    try:
        loaded = None
        if ids := [entry.id for entry in list_runs(project)]:
            match recall(place_name(project), list[object]()):
                case [int(run_id), newest, source] if run_id in ids and newest == ids[-1]:
                    run = load_run(project, run_id)
                    loaded = run_id, run.reversed() if source == run.settings.target else run
                case _:
                    loaded = ids[-1], load_run(project, ids[-1])
        store = LexiconStore(project)
        if not project.read_only:
            # Its rebuilding may have been cut short.
            refresh_index(project, progress)
        if not loaded:
            screen_class("dictionary")
        for language in loaded[1].settings.languages if loaded else ():
            language_name(language)
        has_rescue = not project.read_only and bool(unclaimed_rescues(path))
        progress.check()
    except BaseException:
        project.close()
        raise
    return OpenedProject(project, loaded, store, refusal, has_rescue)


def place_name(project: Project) -> str:
    return f"run/{project.path.resolve()}"
