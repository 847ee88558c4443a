"""Word vectors on disk, in shards that are written whole and never changed, so no lock is needed."""

import json
import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from lexitool.errors import InputError
from lexitool.files import replacing
from lexitool.progress import Progress
from lexitool.records.arrays import Floats

MAX_BYTES = 2_000_000_000


def look_up(folder: Path, words: Collection[str], progress: Progress) -> dict[str, Floats]:
    """The vectors of those of these words that are stored."""
    wanted = set(words)
    found: dict[str, Floats] = {}
    for shard in progress.each(sorted(folder.glob("*.npz"))):
        try:
            with shard.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                held = json.loads(stored["words"].tobytes())
                if rows := [row for row, word in enumerate(held) if word in wanted]:
                    found |= zip((held[row] for row in rows), stored["vectors"][rows], strict=True)
        except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError):
            # The archive's checksums have caught damage. Those words are encoded again.
            with suppress(OSError):
                shard.unlink()
    return found


def store(folder: Path, words: Sequence[str], vectors: Floats) -> None:
    """A full disk only means that these words will be encoded again."""
    shard = folder / f"{secrets.token_hex(8)}.npz"
    with suppress(InputError), replacing(shard) as draft, draft.open("wb") as file:
        np.savez(file, words=np.frombuffer(json.dumps(list(words)).encode(), np.uint8), vectors=vectors)


def trim(folder: Path) -> None:
    """Drop the oldest shards past the limit, of all the models that have a folder in this one."""
    with suppress(OSError):
        kept = 0
        for shard in sorted(folder.glob("*/*"), key=lambda shard: -shard.stat().st_mtime):
            kept += shard.stat().st_size
            if kept > MAX_BYTES:
                shard.unlink()
