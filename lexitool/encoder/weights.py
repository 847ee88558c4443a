"""The file of converted weights: named arrays, one after another, in version 6 of CTranslate2's layout."""

import math
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from lexitool.records.arrays import Ints

Array = NDArray[Any]

_VERSION, _KIND, _REVISION = 6, "TransformerEncoderSpec", 1
_TYPES = tuple(map(np.dtype, ("<f4", "i1", "<i2")))


def write_weights(path: Path, arrays: Mapping[str, Array]) -> None:
    with path.open("wb") as file:
        file.write(struct.pack("<I", _VERSION) + _packed(_KIND) + struct.pack("<II", _REVISION, len(arrays)))
        for name, array in arrays.items():
            description = (array.ndim, *array.shape, _TYPES.index(array.dtype), array.nbytes)
            file.write(_packed(name) + struct.pack(f"<B{array.ndim}IBI", *description))
            file.write(array.data)
        file.write(struct.pack("<I", 0))  # No array is an alias of another.


class Weights:
    """Reads a file that has passed its checksum."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, tuple[np.dtype[Any], int, tuple[int, ...]]] = {}
        with path.open("rb") as file:
            _read(file, "<I")
            _read_name(file)
            _, count = _read(file, "<II")
            for _ in range(count):
                name, (rank,) = _read_name(file), _read(file, "<B")
                *shape, kind, size = _read(file, f"<{rank}IBI")
                self._places[name] = _TYPES[kind], file.tell(), tuple(shape)
                file.seek(size, 1)

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def read(self, name: str) -> Array:
        kind, start, shape = self._places[name]
        return np.fromfile(self._path, kind, math.prod(shape), offset=start).reshape(shape)

    def rows(self, name: str, numbers: Ints) -> Array:
        """Only these rows of a matrix, so that the 385 MB of tokens stay out of memory."""
        kind, start, (_, width) = self._places[name]
        rows = np.empty((len(numbers), width), kind)
        with self._path.open("rb", buffering=0) as file:
            for number, row in zip(numbers.tolist(), rows, strict=True):
                file.seek(start + number * row.nbytes)
                file.readinto(row)
        return rows


def _packed(name: str) -> bytes:
    return struct.pack("<H", len(name) + 1) + name.encode("ascii") + b"\0"


def _read(file: BinaryIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def _read_name(file: BinaryIO) -> str:
    return file.read(*_read(file, "<H"))[:-1].decode("ascii")
