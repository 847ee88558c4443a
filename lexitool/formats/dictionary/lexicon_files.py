"""What an import needs of a file that holds whole entries, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lexitool.formats.dictionary.file_entries import FileEntry, Reading
from lexitool.lexicon.entries import Entry, Original
from lexitool.progress import Progress


@dataclass(frozen=True)
class LexiconFile:
    path: Path
    # The name of its format.
    kind: str
    # The writing systems in which it has headwords and meanings, the commonest first, each with its
    # language's tag. The tag is empty where the file does not say.
    headwords: dict[str, str]
    meanings: dict[str, str]
    # The writing systems in which most meanings are definitions with no gloss.
    defining: frozenset[str]
    # What it has besides entries, by the keys in `outgoing.py`.
    surroundings: dict[str, str]
    entries: Callable[[Reading, Progress], list[FileEntry]]
    # An entry of an earlier import, as another program would have left it.
    earlier: Callable[[Original], FileEntry]
    # Whether two texts of an entry say the same, however they are laid out.
    same: Callable[[str, str], bool]
    notes: tuple[str, ...] = ()
    # One of its entries, read as a newer version of an earlier import and of the lexicon's entry.
    following: Callable[[Original, FileEntry, Entry], FileEntry] = lambda base, newer, mine: newer


def is_defining(glossed: int, only_defined: int) -> bool:
    """Given how many senses there are of each kind. A few with no gloss are merely unfinished."""
    return only_defined > 0 and 2 * only_defined >= glossed
