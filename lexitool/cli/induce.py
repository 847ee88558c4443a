"""`lexitool induce`: rank translation candidates for every word of a corpus."""

import argparse
import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from lexitool.cli.encoder import provide_encoder
from lexitool.cli.options import (
    add_corpus_options,
    add_method_option,
    choose_letters,
    corpus_files,
    listed_pairs,
    positive,
    project_languages,
    settings_from,
)
from lexitool.cli.terminal import note, terminal_progress
from lexitool.errors import InputError
from lexitool.files import check_output
from lexitool.records.settings import ENTRIES, FORMS, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_options(parser)
    add_method_option(parser)
    parser.add_argument(
        "--headwords",
        choices=(FORMS, ENTRIES),
        default=FORMS,
        help="words as they are written (the default), or dictionary forms and phrases",
    )
    parser.add_argument(
        "--pair-by-content", action="store_true", help="ignore the ids, and find partners from the text"
    )
    parser.add_argument(
        "--known", type=Path, metavar="PAIRS.tsv", help="pairs known to be right, two columns"
    )
    parser.add_argument(
        "--top", type=positive, default=Settings.top, metavar="N", help="candidates a word (10)"
    )
    parser.add_argument("--output", type=Path, metavar="OUT.tsv", help="replaced if it exists")
    parser.add_argument("--project", type=Path, metavar="OUT.lexi", help="created, or given one more run")
    parser.epilog = "With neither --output nor --project, the dictionary goes to standard output."


def run(arguments: argparse.Namespace) -> None:
    from lexitool.formats.corpus.languages import with_tags
    from lexitool.formats.corpus.layouts import read_corpus
    from lexitool.services.dictionary.export import export_run, stream_run
    from lexitool.services.induction.induce import induce
    from lexitool.services.induction.new_run import headword_report
    from lexitool.services.induction.pairing import find_partners
    from lexitool.services.induction.pairing_hints import NO_HINTS, hints_of
    from lexitool.services.induction.teaching import teaching_of
    from lexitool.services.projects.opening import open_project, save_run

    output, project, progress = arguments.output, arguments.project, terminal_progress()
    settings = replace(
        settings_from(arguments),
        method=arguments.method,
        top=arguments.top,
        headwords=arguments.headwords,
        pair_by_content=arguments.pair_by_content,
    )
    _check_destinations(arguments)
    stored = project_languages(project)
    known = listed_pairs(arguments.known, settings) if arguments.known else []
    corpus = read_corpus(arguments.corpus, settings.languages, progress.part(0, 0.03), stored)
    if output:
        check_output(output, corpus.files)
    settings = with_tags(settings, corpus.documents)
    choose_letters(arguments, corpus, project)
    provide_encoder(corpus, settings)
    saving = 0.8 if project else 0.95
    pairing = 0.45 if settings.pair_by_content else 0.03
    with open_project(project, read_only=True) if project and project.exists() else nullcontext() as earlier:
        teaching = teaching_of(earlier, settings) if earlier else None
        hints = hints_of(earlier, settings) if earlier else NO_HINTS
    paired = find_partners(corpus, settings, progress.part(0.03, pairing), known, hints)
    corpus = paired.to_store if project else paired.by_topic
    by_topic, inducing = paired.by_topic, progress.part(pairing, saving)
    induced = paired.noted(induce(by_topic, settings, inducing, known, use_up=not project, teaching=teaching))
    notes = [*induced.notes, *headword_report(induced)]
    if project:
        notes += save_run(project, corpus, induced, progress.part(saving, 0.95), arguments.corpus)
    if output:
        export_run(induced, output, progress.part(0.95, 1))
    elif not project:
        stream_run(induced, sys.stdout.buffer, progress.part(0.95, 1))
    for reason, number in Counter(skipped.reason for skipped in corpus.skipped).items():
        notes.append(f"Skipped {number:,}: {reason}")
    note("\n".join(notes))


def _check_destinations(arguments: argparse.Namespace) -> None:
    output, project = arguments.output, arguments.project
    if output:
        check_output(output, [arguments.known, *corpus_files(arguments.corpus)] if output.exists() else [])
    if output and project and output.resolve() == project.resolve():
        raise InputError(f"--output and --project both name {output}. Give each its own file.")
