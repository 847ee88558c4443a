"""The converted model on disk. It counts as there only once its seal, written last, is."""

import hashlib
import json
import zlib
from pathlib import Path

from lexitool.encoder.source import TOKENIZER
from lexitool.files import replacing

SETTINGS, WEIGHTS = "config.json", "model.bin"
FILES = (SETTINGS, WEIGHTS, TOKENIZER)
SEAL = "seal.json"


def seal(folder: Path) -> None:
    checksums = _checksums(folder)
    with replacing(folder / SEAL) as draft:
        draft.write_text(json.dumps(checksums), "ascii")


def identity(folder: Path) -> str | None:
    """A name that changes with the model, or None when there is no model."""
    try:
        return hashlib.sha256((folder / SEAL).read_bytes()).hexdigest()[:16]
    except OSError:
        return None


def is_intact(folder: Path) -> bool:
    """A damaged model could crash the process, or give wrong vectors without a word."""
    try:
        sealed = json.loads((folder / SEAL).read_bytes())
        return all(sealed[name] == checksum for name, checksum in _checksums(folder).items())
    except (LookupError, OSError, TypeError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    found = dict.fromkeys(FILES, 0)
    for name in FILES:
        with (folder / name).open("rb") as file:
            while block := file.read(1 << 20):
                found[name] = zlib.crc32(block, found[name])
    return found
