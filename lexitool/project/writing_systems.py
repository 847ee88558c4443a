"""The writing system of each language of a project: what its corpus showed, and what a person chose."""

from dataclasses import asdict
from typing import Any

from lexitool.errors import InputError
from lexitool.project.file import Project
from lexitool.text.writing_system import WritingChoices, WritingSystem

_LEARNED, _CHOSEN = "writing/learned/", "writing/chosen/"


def writing_system(project: Project, language: str) -> WritingSystem:
    """Its words are those of the latest run, and its alphabet, font and direction those chosen last."""
    return writing_choices(project, language).applied_to(
        learned_writing(project, language) or WritingSystem(language)
    )


def learned_writing(project: Project, language: str) -> WritingSystem | None:
    """The one by which the documents are cut. None for a language that has none."""
    stored = project.fact(_LEARNED + language)
    if stored is None:
        has_documents = project.query("SELECT 1 FROM documents WHERE language = ? LIMIT 1", (language,))
        return WritingSystem.of_format_1(language) if has_documents else None
    try:
        return WritingSystem.from_stored(language, stored)
    except (KeyError, TypeError, ValueError) as error:
        raise _unreadable(project, language) from error


def set_learned_writing(project: Project, writing: WritingSystem) -> None:
    project.set_fact(_LEARNED + writing.language, writing.stored())


def chosen_languages(project: Project) -> list[str]:
    """Those for which a person has chosen anything."""
    rows = project.query("SELECT name FROM facts WHERE name GLOB ? ORDER BY name", (_CHOSEN + "*",))
    return [name.removeprefix(_CHOSEN) for (name,) in rows]


def writing_choices(project: Project, language: str) -> WritingChoices:
    stored: Any = project.fact(_CHOSEN + language, {})
    try:
        return WritingChoices.from_stored(stored)
    except (AttributeError, TypeError, ValueError) as error:
        raise _unreadable(project, language) from error


def set_writing_choices(project: Project, language: str, choices: WritingChoices) -> None:
    """The choice of letters takes effect in the next run, and the others at once."""
    project.set_fact(_CHOSEN + language, asdict(choices))


def _unreadable(project: Project, language: str) -> InputError:
    return InputError(f"{project.path} is damaged: its writing system for {language} cannot be read.")
