"""Fetching over HTTP with resume, checksums, retries and Cancel. Nothing else goes to the network."""

import hashlib
import re
import shutil
import ssl
import string
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import httpx
import truststore
from filelock import FileLock, Timeout

from lexitool import __version__
from lexitool.errors import InputError
from lexitool.files import explaining
from lexitool.progress import Progress

Result = TypeVar("Result")

# Seconds to wait after each failure in a row, unless the server names a time.
PAUSES: tuple[float, ...] = (5, 10, 20, 40, 60)
LONGEST_PAUSE = 3600
MAX_ANSWER_BYTES = 64 << 20
_BUSY = {408, 429, 500, 502, 503, 504}


class NotFound(InputError):
    """The server has nothing at that address."""


class Forbidden(InputError):
    """The server refuses this client."""


class TryLater(Exception):
    """A failure that may pass. `Web.persist` waits and tries again."""

    def __init__(self, cause: str, seconds: float | None = None) -> None:
        super().__init__(cause)
        self.seconds = seconds
        # Set if the try that failed had fetched some more of the file.
        self.advanced = False


def describe_size(size: float) -> str:
    if size >= 1e9:
        return f"{size / 1e9:.1f} GB"
    return f"{size / 1e6:.0f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def download(url: str, path: Path, progress: Progress, checksum: str = "") -> Path:
    """Fetch one file, unless it is there already. `checksum` reads like "sha256:9f86…"."""
    with Web() as web:
        return web.download(url, path, progress, checksum)


class Web:
    """Requests made one after another. `contact` tells a server's staff how to reach the user."""

    def __init__(self, contact: str = "") -> None:
        about = "; ".join(filter(None, ["desktop dictionary builder", " ".join(contact.split())]))
        agent = f"Lexitool/{__version__} ({about}) httpx/{httpx.__version__}"
        # How much of the current file has come, so that the bar holds still during a pause.
        self._fraction = 0.0
        try:
            self._client = httpx.Client(
                headers={"User-Agent": quote(agent, safe=string.punctuation + " ", errors="ignore")},
                follow_redirects=True,
                timeout=30,
                # The system's certificates, which include those that a campus or an office adds.
                verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            )
        except (ValueError, httpx.InvalidURL) as error:
            raise InputError(
                "This computer's proxy setting cannot be used. Its address must begin with http://, https:// "
                "or socks5://. Check HTTPS_PROXY and ALL_PROXY."
            ) from error

    def __enter__(self) -> "Web":
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    def download(self, url: str, path: Path, progress: Progress, checksum: str = "") -> Path:
        """`path` appears only when it is whole and checked. What arrives before a stop is kept."""
        partial = path.with_name(f"{path.name}.partial")
        with explaining("write", path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with sole_use(path, progress):
                if path.exists():
                    return path
                # A second try mends a part that was damaged, or left from another version of the file.
                for _ in range(2):
                    self.persist(url, lambda: self._extend(url, partial, progress), progress)
                    if not checksum or _matches(partial, checksum, progress):
                        partial.replace(path)
                        return path
                    partial.unlink()
        raise InputError(f"{url} arrived damaged twice: its checksum is wrong. Try again later.")

    def get(self, url: str, progress: Progress) -> bytes:
        return self.persist(url, lambda: self.ask(url, progress)[0], progress)

    def size(self, url: str, progress: Progress) -> int:
        """Of a file, without fetching it."""

        def attempt() -> str:
            with self._open(url, {"Accept-Encoding": "identity"}, method="HEAD") as response:
                return str(response.headers.get("Content-Length", ""))

        if not (length := self.persist(url, attempt, progress)).isdecimal():
            raise InputError(f"Cannot download {url}: the server does not say how large it is.")
        return int(length)

    def ask(
        self, url: str, progress: Progress, query: Mapping[str, str] | None = None
    ) -> tuple[bytes, float | None]:
        """One try, for use inside `persist`: a small answer, and how long the server asks us to wait."""
        with self._open(url, {}, query) as response:
            answer = bytearray()
            for piece in response.iter_bytes():
                progress.check()
                answer += piece
                if len(answer) > MAX_ANSWER_BYTES:
                    raise InputError(f"The answer from {url} is over {describe_size(MAX_ANSWER_BYTES)}.")
            return bytes(answer), _retry_after(response)

    def persist(self, url: str, attempt: Callable[[], Result], progress: Progress) -> Result:
        failures, self._fraction = 0, 0
        while True:
            progress.check()
            try:
                return attempt()
            except TryLater as failure:
                failures = 0 if failure.advanced else failures + 1
                if failures > len(PAUSES) or (failure.seconds or 0) > LONGEST_PAUSE:
                    raise InputError(
                        f"Cannot download {url}: {failure}. Check your connection or try again later. "
                        "What has arrived is kept."
                    ) from failure
                usual = PAUSES[failures - 1] if failures else 0
                seconds = usual if failure.seconds is None else failure.seconds
                _pause(seconds, str(failure), self._fraction, progress)

    def _extend(self, url: str, partial: Path, progress: Progress) -> None:
        had = partial.stat().st_size if partial.exists() else 0
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
        try:
            with self._open(url, headers) as response:
                whole = response.headers.get("Content-Range", "")
                if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE and whole.endswith(
                    f"/{had}"
                ):
                    return
                resumed = whole.startswith(f"bytes {had}-")
                if response.status_code != httpx.codes.OK and not resumed:
                    partial.unlink(missing_ok=True)
                    raise TryLater("the download could not be resumed", 0)
                self._save(response, partial, had if resumed else 0, progress)
        except TryLater as failure:
            failure.advanced = partial.exists() and partial.stat().st_size > had
            raise

    def _save(self, response: httpx.Response, partial: Path, done: int, progress: Progress) -> None:
        coming = int(response.headers.get("Content-Length", 0))
        free = shutil.disk_usage(partial.parent).free
        if coming > free:
            raise InputError(
                f"The disk that holds {partial.parent} is too full: the download needs "
                f"{describe_size(coming)} and {describe_size(free)} is free."
            )
        total = done + coming
        with partial.open("ab" if done else "wb") as file:
            for piece in response.iter_bytes():
                done += file.write(piece)
                self._fraction = min(1, done / total) if coming else 0
                progress.update(self._fraction)

    @contextmanager
    def _open(
        self,
        url: str,
        headers: Mapping[str, str],
        query: Mapping[str, str] | None = None,
        method: str = "GET",
    ) -> Iterator[httpx.Response]:
        try:
            with self._client.stream(method, url, headers=headers, params=query) as response:
                status = f"the server answered {response.status_code} {response.reason_phrase}".strip()
                if response.status_code in _BUSY:
                    raise TryLater(status, _retry_after(response))
                if response.is_error and response.status_code != httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                    kind = {403: Forbidden, 404: NotFound}.get(response.status_code, InputError)
                    raise kind(f"Cannot download {url}: {status}.")
                yield response
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
            raise InputError(f"Cannot download {url}: {error}") from error
        except httpx.ProxyError as error:
            raise InputError(f"Cannot download {url}: the proxy refused ({error}).") from error
        except httpx.ConnectError as error:
            if _untrusted(error):
                raise InputError(
                    f"Cannot download {url}: this computer does not trust the server's certificate. Check "
                    "the computer's date, sign in to the network, or ask its staff for their certificate."
                ) from error
            raise TryLater("the server cannot be reached") from error
        except httpx.RequestError as error:
            raise TryLater("the connection was lost") from error


def _untrusted(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _matches(path: Path, checksum: str, progress: Progress) -> bool:
    algorithm, _, expected = checksum.partition(":")
    digest = hashlib.new(algorithm)
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            progress.check()
            digest.update(piece)
    return digest.hexdigest() == expected.lower()


@contextmanager
def sole_use(path: Path, progress: Progress) -> Iterator[None]:
    """Projects share a cache, so another window may be fetching the same file."""
    lock = FileLock(path.with_name(f"{path.name}.lock"))
    while not lock.is_locked:
        progress.check()
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            progress.update(0, "Waiting for another window that is fetching the same thing")
    try:
        yield
    finally:
        lock.release()


def _retry_after(response: httpx.Response) -> float | None:
    """Retry-After holds seconds or a date. Hugging Face sends RateLimit instead: "api";r=0;t=55."""
    limit = re.search(r";\s*t=(\d+)", response.headers.get("RateLimit", ""))
    value = response.headers.get("Retry-After", "").strip()
    if limit and not value and response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        return float(limit[1])
    if value.isdecimal():
        return float(value)
    try:
        return max(0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None


def _pause(seconds: float, cause: str, fraction: float, progress: Progress) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        progress.update(fraction, f"{cause[0].upper()}{cause[1:]}. Trying again in {left:.0f} s")
        progress.cancel.wait(min(left, 1))
