"""lexitool import: bring a dictionary into a project, which is created if there is none."""

import argparse
from pathlib import Path

from lexitool.cli.terminal import note, terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT.lexi", help="created if there is none")
    parser.add_argument("file", type=Path, metavar="FILE", help="a table, a list of pairs, LIFT or Toolbox")
    parser.add_argument("--source", metavar="LANG", help="the headwords' language (the project's)")
    parser.add_argument("--target", metavar="LANG", help="the translations' language")
    parser.add_argument("--dry-run", action="store_true", help="list what would change, and change nothing")
    parser.add_argument(
        "--delete-missing", action="store_true", help="delete imported entries that this file no longer has"
    )


def run(arguments: argparse.Namespace) -> None:
    from lexitool.formats.tables.delimited import tsv_cell
    from lexitool.services.projects.starting import import_dictionary

    report = import_dictionary(
        arguments.project,
        arguments.file,
        arguments.source,
        arguments.target,
        terminal_progress(),
        delete_missing=arguments.delete_missing,
        dry_run=arguments.dry_run,
    )
    for cells in report.changes:
        print(*map(tsv_cell, cells), sep="\t")
    note("\n".join(report.sentences))
