"""The `lexitool` command. A subcommand's module is imported only when it is named, so help is instant."""

import argparse
import difflib
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from lexitool import __version__
from lexitool.cli.terminal import terminal_progress
from lexitool.errors import Cancelled, InputError
from lexitool.interpreter import tune_interpreter
from lexitool.log import log_fault, notices
from lexitool.progress import reporting_unasked
from lexitool.records.session import SESSION_FILE_SUFFIX
from lexitool.system import advice_for, why_no_window

# Each has a module here with `add_arguments(parser)` and `run(arguments)`, which does the heavy imports.
COMMANDS = {
    "demo": "build a dictionary from the sample corpus and open it",
    "induce": "rank translation candidates for every word of a corpus",
    "import": "bring a dictionary into a project, or start one from it",
    "forms": "file every word of one language under its dictionary form",
    "gaps": "list the words that a dictionary lacks, and its entries with no example",
    "export": "write a project's dictionary",
    "merge": "bring another reviewer's decisions into a project",
    "evaluate": "score a dictionary against a gold list",
    "compare": "score several methods on one corpus",
    "session": "save a scoring session's files, and merge those that come back",
    "agreement": "agreement statistics for a table of scores",
    "relatedness": "score how related the words of each pair are",
    "wiki": "build a corpus from Wikipedia",
    "foreign-words": "find translations among the foreign words of one corpus",
    "train": "train the ranker again from corpora with gold lists",
}


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if words and words[0] in COMMANDS:
            command = import_module(f"lexitool.cli.{words[0].replace('-', '_')}")
            parser = argparse.ArgumentParser(f"lexitool {words[0]}", description=COMMANDS[words[0]])
            command.add_arguments(parser)
            _run(command.run, parser.parse_args(words[1:]))
        else:
            _open_window(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python flushes once more as it exits.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 141
    except (KeyboardInterrupt, Cancelled):
        print("lexitool: cancelled.", file=sys.stderr)
        return 130
    except Exception as error:
        if advice := advice_for(error):
            print(f"lexitool: {advice}", file=sys.stderr)
            return 2
        print(log_fault(error, "command line"), file=sys.stderr)
        print("lexitool: This is a fault in Lexitool. To report it, copy the lines above.", file=sys.stderr)
        return 1
    return 0


def _run(command: Callable[[argparse.Namespace], None], arguments: argparse.Namespace) -> None:
    """With notices and the progress of any upgrade on standard error."""
    tune_interpreter()
    handler = logging.StreamHandler()
    notices.addHandler(handler)
    try:
        with reporting_unasked(terminal_progress):
            command(arguments)
    finally:
        notices.removeHandler(handler)


def _open_window(words: Sequence[str]) -> None:
    listing = "\n".join(f"  {name:15}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "lexitool",
        usage="lexitool [PROJECT.lexi]\n       lexitool COMMAND [--help] ...",
        description="Build a bilingual dictionary from documents on the same topics.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("project", nargs="?", type=Path, help="a project or session file to open")
    parser.add_argument("--version", action="version", version=__version__)
    if words and not (words[0].startswith("-") or Path(words[0]).suffix or os.path.lexists(words[0])):
        close = difflib.get_close_matches(words[0].lower(), COMMANDS, 1)
        hint = f"Did you mean {close[0]}?" if close else f"The commands are {', '.join(COMMANDS)}."
        raise InputError(f"{words[0]} is neither a command nor a file. {hint}")
    project = parser.parse_args(words).project
    if reason := why_no_window():
        _check_readable(project)
        raise InputError(f"{reason}\nFor the commands that need no window, see lexitool --help.")

    from lexitool.gui.shell.app import open_window

    open_window(project)


def _check_readable(path: Path | None) -> None:
    """With no window to say it in, what is wrong with the file is said here."""
    if path and path.suffix.lower() != SESSION_FILE_SUFFIX:
        from lexitool.services.projects.opening import open_project

        open_project(path, read_only=True).close()
