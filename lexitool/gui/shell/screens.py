"""The table of screens. Each is loaded when first needed, or sooner if the program is idle."""

from importlib import import_module
from threading import Lock
from types import ModuleType
from typing import Any

from lexitool.progress import Progress

# Each page's name, its tab, and its class under lexitool.gui.
PAGES = {
    "review": ("Review", "review.page:ReviewPage"),
    "dictionary": ("Dictionary", "dictionary.page:DictionaryPage"),
    "corpus": ("Corpus", "corpus.page:CorpusPage"),
    "sessions": ("Sessions", "sessions.page:SessionsPage"),
}
# Pages that have no tab, and are reached from the Tools menu.
TOOLS = {
    "compare": ("Compare Methods", "compare.page:ComparePage"),
    "foreign-words": ("Foreign Words", "foreign_words.page:ForeignWordsPage"),
}
_CLASSES = {"new-project": "new_project:NewProjectFlow", "project": "shell.project_view:ProjectView"} | {
    name: page[1] for name, page in (PAGES | TOOLS).items()
}
# Dialogs that are imported where they are opened.
_DIALOGS = ("projects.starting", "dictionary.gaps_dialog")
# Two threads that import parts of one package at once can each end up waiting for the other.
_importing = Lock()


def screen_class(name: str) -> Any:
    module, _, member = _CLASSES[name].partition(":")
    return getattr(_module(module), member)


def load_screens(progress: Progress) -> None:
    for name in progress.each([*(place.partition(":")[0] for place in _CLASSES.values()), *_DIALOGS]):
        _module(name)
    from lexitool.wiki.languages import names_to_offer

    # The first name of a language takes a moment to load.
    names_to_offer()


def _module(name: str) -> ModuleType:
    with _importing:
        return import_module(f"lexitool.gui.{name}")
