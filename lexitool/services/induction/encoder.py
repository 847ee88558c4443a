"""Installing the pretrained encoder, and its vectors for words. Heavy imports wait until they are needed."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from lexitool.encoder import cache, installed, source
from lexitool.errors import InputError
from lexitool.files import cache_folder, explaining
from lexitool.progress import Progress
from lexitool.records.arrays import Floats

FOLDER_VARIABLE = "LEXITOOL_ENCODER_FOLDER"
# Converted to bytes, the weights take a quarter of the room. The word lists add a little.
INSTALLED_SHARE = 0.27
BATCHES_A_SHARD = 48
# Raise this when the same model would give other vectors, so that kept ones are not mixed with them.
ARITHMETIC = 2


class EncoderUnavailable(InputError):
    """The job would work with the encoder switched off, so front ends offer that."""


def is_installed() -> bool:
    with suppress(InputError):
        return installed.identity(_model_folder()) is not None
    return False


def download_size() -> int:
    return sum(part.size for part in source.PARTS.values())


def bytes_downloaded() -> int:
    """How much an unfinished download has fetched."""
    with suppress(InputError, OSError):
        return sum(path.stat().st_size for path in _download_folder().rglob("*") if path.is_file())
    return 0


def ensure_encoder(progress: Progress) -> None:
    """For commands, where naming the encoder is the user's leave to download it."""
    folder = os.environ.get(FOLDER_VARIABLE)
    try:
        install_encoder(progress, Path(folder) if folder else None)
    except EncoderUnavailable as error:
        raise EncoderUnavailable(f"{error} To go on without the encoder, use --encoder none.") from error


def install_encoder(progress: Progress, folder: Path | None = None) -> None:
    """From the hub, or from a folder that holds the model. Nothing happens if it is installed already."""
    from lexitool.download import sole_use

    try:
        with explaining("write", _model_folder()), sole_use(_model_folder(), progress):
            if is_installed():
                return
            folder = folder or _checked_hub_snapshot(progress)
            start = 0.0 if folder else 0.85
            _convert(folder or _download(progress.part(0, start)), progress.part(start, 1))
            shutil.rmtree(_download_folder(), ignore_errors=True)
    except InputError as error:
        raise EncoderUnavailable(f"The encoder could not be installed. {error}") from error


def word_vectors(words: Sequence[str], progress: Progress) -> Floats:
    """A float32 row of unit length for each word, as written. It never downloads anything."""
    model = installed.identity(_model_folder())
    if model is None:
        raise EncoderUnavailable(
            "The pretrained encoder is not on this computer. Install it, or go on without it."
        )
    if not words:
        return np.zeros((0, 0), np.float32)
    shards = cache_folder(f"encoder/vectors/{model}-{ARITHMETIC}")
    found = cache.look_up(shards, words, progress.part(0, 0.02, "Reading words with the encoder"))
    if missing := [word for word in dict.fromkeys(words) if word not in found]:
        for encoded, vectors in _encode(missing, progress.part(0.02, 1, "Reading words with the encoder")):
            cache.store(shards, encoded, vectors)
            found |= zip(encoded, vectors, strict=True)
        cache.trim(shards.parent)
    table = np.array([found[word] for word in words], np.float32)
    table /= np.sqrt(np.einsum("ij,ij->i", table, table))[:, None]
    return table


def _encode(words: list[str], progress: Progress) -> Iterator[tuple[list[str], Floats]]:
    """A shard at a time, so that a cancelled job keeps what it has done."""
    from lexitool.encoder.model import Batch, Encoder
    from lexitool.engine.numeric.compiled import CORES, blocks, in_parallel

    if not installed.is_intact(_model_folder()):
        with explaining("remove", _model_folder()):
            (_model_folder() / installed.SEAL).unlink(missing_ok=True)
        raise EncoderUnavailable(
            f"The encoder in {_model_folder()} is damaged. Install it again, or go on without it."
        )
    encoder = Encoder(_model_folder())
    batches = encoder.batches(words)
    finished: list[Batch] = []

    def encode(batch: Batch) -> Floats:
        progress.update(len(finished) / len(batches))
        vectors = encoder.encode(batch)
        finished.append(batch)
        return vectors

    for block in blocks(len(batches), max(BATCHES_A_SHARD, 2 * CORES)):
        vectors = np.vstack(in_parallel(encode, batches[block]))
        yield [words[place] for batch in batches[block] for place in batch.places], vectors


def _model_folder() -> Path:
    return cache_folder("encoder") / "model"


def _download_folder() -> Path:
    return cache_folder("encoder") / "download"


def _checked_hub_snapshot(progress: Progress) -> Path | None:
    """Another program may have fetched the very same files."""
    progress.update(0, "Looking for a copy on this computer")
    folder = source.hub_snapshot()
    return folder if all(source.is_genuine(folder, name) for name in source.PARTS) else None


def _download(progress: Progress) -> Path:
    from lexitool.download import download

    total, done = download_size(), 0
    _check_room(total * (1 + INSTALLED_SHARE) - bytes_downloaded())
    for name, part in source.PARTS.items():
        step = progress.part(done / total, (done + part.size) / total, "Downloading the encoder")
        if not source.is_genuine(_download_folder(), name):
            with explaining("write", _download_folder()):
                (_download_folder() / name).unlink(missing_ok=True)
        download(source.address(name), _download_folder() / name, step, f"sha256:{part.sha256}")
        done += part.size
    return _download_folder()


def _convert(folder: Path, progress: Progress) -> None:
    from lexitool.encoder.convert import convert

    _check_room(download_size() * INSTALLED_SHARE)
    destination = _model_folder()
    shutil.rmtree(destination, ignore_errors=True)
    try:
        with explaining("write", destination):
            destination.mkdir(exist_ok=True)
            convert(folder, destination, progress.part(0, 1, "Preparing the encoder"))
            installed.seal(destination)
    finally:
        if not is_installed():
            shutil.rmtree(destination, ignore_errors=True)


def _check_room(needed: float) -> None:
    from lexitool.download import describe_size

    folder = cache_folder("encoder")
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(
            f"The disk that holds {folder} is too full: "
            f"{describe_size(needed)} is needed and {describe_size(free)} is free."
        )
