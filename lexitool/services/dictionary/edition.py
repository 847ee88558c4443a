"""One export, from the choices that were made to the file."""

from dataclasses import dataclass, replace
from pathlib import Path

from lexitool.errors import InputError
from lexitool.files import check_output
from lexitool.formats.dictionary.exports import FORMATS
from lexitool.formats.publish.book import Book, counted_entries
from lexitool.formats.publish.media import MEDIA, write_book
from lexitool.lexicon.assembly import assemble
from lexitool.lexicon.dictionary import Dictionary, Selection
from lexitool.lexicon.entries import Languages
from lexitool.lexicon.excerpt import Excerpt, Field, Scope, excerpt
from lexitool.lexicon.lexicon import Lexicon
from lexitool.progress import Progress
from lexitool.project.file import Project
from lexitool.records.run import Run
from lexitool.services.dictionary.curated import gather
from lexitool.services.dictionary.export import export_dictionary
from lexitool.services.dictionary.publishing import Design, compose

_ENTRIES_SHOWN = 40


@dataclass(frozen=True)
class Edition:
    """All that goes into the file. It no longer needs the project."""

    kind: str
    dictionary: Dictionary
    summary: str
    # Not for the formats that are rows of pairs. Of a lexicon's file, only the few entries of its preview.
    book: Book | None = None
    notes: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not len(self.book.parts[0] if self.book else self.dictionary)

    def write(self, path: Path, progress: Progress) -> list[str]:
        """Whole or not at all. Gives notes on what the file does not hold."""
        if not self.book or self.kind not in MEDIA:
            return [*export_dictionary(self.dictionary, path, self.kind, progress), *self.notes]
        check_output(path)
        step = progress.part(0, 1, "Writing the dictionary")
        return [*self.notes, *write_book(self.book, path, self.kind, step)]


def goes_back_whole(lexicon: Lexicon, languages: Languages, kind: str) -> bool:
    """Whether the file returns to the program that it came from, which takes anything missing as deleted."""
    return lexicon.has_originals(languages, kind)


def prepare(
    project: Project,
    lexicon: Lexicon,
    run: Run,
    kind: str,
    selection: Selection,
    scope: Scope,
    design: Design,
    progress: Progress,
) -> Edition:
    languages = run.source.language, run.target.language
    whole = goes_back_whole(lexicon, languages, kind)
    if whole and (scope.is_selective or scope.hidden - {Field.NOTES}):
        raise InputError(
            "This file goes back to the program that it came from, which would take anything missing as "
            "deleted. So it has every entry and field, and only your notes can be kept out."
        )
    ingredients = gather(project, lexicon, run, suggesting=bool(selection.top))
    progress.update(0.1, "Gathering the entries")
    if kind in MEDIA and not selection.top:
        # A book is made of the entries themselves, and needs rows only for suggestions.
        everything = replace(assemble(replace(ingredients, lexicon=Lexicon()), selection), lexicon=lexicon)
    else:
        everything = assemble(ingredients, selection)
    dictionary = excerpt(everything, ingredients.run.source, scope)
    if kind in MEDIA:
        searched = None if MEDIA[kind].on_paper else ingredients.run
        book, notes = compose(project, dictionary, searched, design, progress.part(0.3, 1))
        return Edition(kind, dictionary, book.summary, book, (*notes, *ingredients.notes))
    if not FORMATS[kind].whole:
        return Edition(kind, dictionary, dictionary.summary)
    listed = [entry.id for entry in dictionary.lexicon.entries(languages) if entry.in_dictionary]
    first = Excerpt(dictionary.lexicon, set(listed[:_ENTRIES_SHOWN]), frozenset())
    book, _ = compose(
        project, replace(dictionary.head(_ENTRIES_SHOWN), lexicon=first), None, Design(), Progress()
    )
    summary = counted_entries(len(listed)) + " and the suggestions" * bool(selection.top)
    return Edition(
        kind, replace(everything, with_notes=not scope.hidden) if whole else dictionary, summary, book
    )
