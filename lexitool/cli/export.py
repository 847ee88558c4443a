"""lexitool export: write a project's dictionary."""

import argparse
from dataclasses import replace
from pathlib import Path

from lexitool.cli.options import positive
from lexitool.cli.terminal import note, terminal_progress
from lexitool.errors import InputError
from lexitool.formats.publish.book import PAPERS
from lexitool.formats.publish.media import MEDIA
from lexitool.formats.tables.table import parse_number
from lexitool.lexicon.excerpt import PRIVATE, Field, Scope
from lexitool.services.dictionary.export import KINDS, format_of

_TITLE_PAGE = ("title", "authors", "licence", "credit")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT.lexi")
    parser.add_argument("output", type=Path, metavar="OUT", help="replaced if it exists")
    parser.add_argument("--format", choices=KINDS, help="needed where the extension does not settle it")
    parser.add_argument(
        "--include",
        choices=("accepted", "all"),
        default="accepted",
        help="all adds the unreviewed candidates, and never the rejected",
    )
    parser.add_argument("--top", type=positive, metavar="N", help="with all: rows for each word (the run's)")
    parser.add_argument(
        "--min-confidence", type=_chance, default=0.0, metavar="P", help="with all: from 0 to 1 (0)"
    )
    parser.add_argument("--source", metavar="LANG", help="the headwords' language (that of your entries)")
    parser.add_argument("--target", metavar="LANG", help="the translations' language")
    entries = parser.add_argument_group("entries and fields")
    entries.add_argument("--finished", action="store_true", help="only entries that are marked as finished")
    entries.add_argument("--domain", default="", metavar="NAME", help="only entries with a sense in it")
    entries.add_argument("--commonest", type=positive, default=0, metavar="N", help="only so many entries")
    for option, name, help_ in (
        ("--without", "hidden", f"leave out one of: {', '.join(Field)}"),
        ("--with", "shown", "publish notes or own-fields, which readers otherwise do not get"),
    ):
        choices = [field.value for field in Field]
        entries.add_argument(
            option, dest=name, action="append", default=[], choices=choices, metavar="FIELD", help=help_
        )
    book = parser.add_argument_group(
        f"for {', '.join(MEDIA)}", "The title page is the one last used in the window, but for what is given."
    )
    for name in _TITLE_PAGE:
        book.add_argument(f"--{name}", metavar="TEXT")
    book.add_argument("--paper", type=str.lower, choices=PAPERS, help="for pdf and docx (a4)")
    book.add_argument("--index", action="store_true", help="add an index from the translations")
    book.add_argument("--reviewers", action="store_true", help="name the reviewers")


def run(arguments: argparse.Namespace) -> None:
    from lexitool.files import check_output
    from lexitool.lexicon.assembly import has_confidence
    from lexitool.lexicon.dictionary import Selection
    from lexitool.services.dictionary.curated import choose_direction, latest_run
    from lexitool.services.dictionary.edition import prepare
    from lexitool.services.dictionary.publishing import Design
    from lexitool.services.dictionary.title_page import title_page
    from lexitool.services.lexicon.store import LexiconStore
    from lexitool.services.projects.opening import open_project

    kind, suggesting = arguments.format or format_of(arguments.output), arguments.include == "all"
    _check_options(arguments, kind)
    check_output(arguments.output)
    hidden = (PRIVATE if kind in MEDIA else frozenset()).difference(arguments.shown)
    scope = Scope(
        arguments.finished, arguments.domain, arguments.commonest, hidden.union(map(Field, arguments.hidden))
    )
    given = {name: text for name in _TITLE_PAGE if (text := getattr(arguments, name)) is not None}
    progress = terminal_progress()
    with open_project(arguments.project, read_only=True) as project:
        lexicon = LexiconStore(project).lexicon
        languages = choose_direction(
            project, lexicon, arguments.source, arguments.target, decided=not suggesting
        )
        stored = latest_run(project, languages)
        if arguments.min_confidence and len(stored.source) and not has_confidence(stored):
            raise InputError(f"{stored.settings.method} gives no confidence. Leave out --min-confidence.")
        top = (arguments.top or stored.settings.top) if suggesting else 0
        selection = Selection(top, arguments.min_confidence)
        front = replace(title_page(project, languages), **given)
        design = Design(front, arguments.paper or "a4", arguments.index, arguments.reviewers)
        edition = prepare(project, lexicon, stored, kind, selection, scope, design, progress.part(0, 0.2))
    losses = edition.write(arguments.output, progress.part(0.2, 1))
    if edition.is_empty and not top and not scope.is_selective:
        losses.append("Nothing has been accepted yet. --include all adds the unreviewed candidates.")
    note("\n".join([f"Wrote {arguments.output}: {edition.summary} ({'–'.join(languages)}).", *losses]))


def _check_options(arguments: argparse.Namespace, kind: str) -> None:
    if arguments.include == "accepted" and (arguments.top or arguments.min_confidence):
        raise InputError("--top and --min-confidence choose among suggestions, so they need --include all.")
    for name in () if kind in MEDIA else (*_TITLE_PAGE, "paper", "index", "reviewers"):
        if getattr(arguments, name):
            raise InputError(f"--{name} is only for these formats: {', '.join(MEDIA)}.")


def _chance(text: str) -> float:
    value = parse_number(text)
    if value is None or not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
    return value
