"""Opens a text file that may be packed with gzip, bzip2 or xz, to be read a piece at a time."""

import bz2
import json
import lzma
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Any

from isal import igzip, isal_zlib

from lexitool.errors import InputError
from lexitool.files import explaining

BUFFER_BYTES = 500_000
# Browsers unpack a download and leave its name, so the first bytes decide.
_UNPACKERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": igzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
}


@dataclass
class Unpacked:
    data: "BufferedReader[Any]"
    encoding: str
    share_read: Callable[[], float]
    # The reader keeps this up, so that a message can say where the file goes wrong.
    lines_read: int = 0


@contextmanager
def unpacking(path: Path) -> Iterator[Unpacked]:
    with explaining("read", path), BufferedReader(path.open("rb", 0), BUFFER_BYTES) as packed:
        size, head = path.stat().st_size, packed.peek(3)[:3]
        unpacker = next((opener for start, opener in _UNPACKERS.items() if head.startswith(start)), None)
        data = BufferedReader(unpacker(packed), BUFFER_BYTES) if unpacker else packed
        # A pipe has no size and no position.
        file = Unpacked(data, "", lambda: min(1, packed.tell() / size) if size else 0)
        try:
            file.encoding = json.detect_encoding(data.peek(4)[:4])
            yield file
        except EOFError as error:
            raise InputError(
                f"{path} is truncated: it breaks off after line {file.lines_read}. Copy or download it again."
            ) from error
        except (igzip.BadGzipFile, isal_zlib.error, lzma.LZMAError) as error:  # type: ignore[misc]
            raise InputError(
                f"{path} is damaged: it cannot be unpacked after line {file.lines_read}."
            ) from error
        except UnicodeDecodeError as error:
            raise not_unicode(path, max(file.lines_read, 1)) from error


def not_unicode(path: Path, line: int) -> InputError:
    return InputError(f"{path}, line {line}: the text is not valid Unicode. Save it as UTF-8.")
