"""A private twin of an open project, out of reach of whatever syncs the project's folder.

All SQL runs on the working copy. The pages that a transaction changed are then read from its write-ahead log
and written to the visible file, so the two hold the same bytes after every action. If the visible file turns
out to be another, the working copy becomes a rescued backup. It is kept after closing, so reopening is quick.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from io import FileIO
from pathlib import Path

from filelock import Timeout

from lexitool.errors import InputError
from lexitool.files import explaining, flush_file, flush_folder, is_read_only
from lexitool.progress import Progress
from lexitool.project import pages
from lexitool.project.backups import Reason, next_backup_path
from lexitool.project.connection import connect, refusal
from lexitool.project.lock import NotWritable
from lexitool.project.visible_file import Changed, VisibleFile
from lexitool.project.working_folder import WorkingFolder, prune

LOCK_WAIT_SECONDS = 10
SPARE_BYTES = 2**20
# A large action writes all over the indexes, and pages that do not fit here are written many times.
CACHE_KB = 12_000


class WorkingCopy:
    def __init__(self, path: Path, progress: Progress) -> None:
        """The caller is the project's sole writer."""
        self._path, self.folder = path.resolve(), WorkingFolder.of(path)
        # Where the copy goes on closing, once the visible file is known to be another.
        self.rescue: Path | None = None
        with ExitStack() as held, explaining("write", self.folder.path):
            try:
                held.enter_context(self.folder.lock.acquire(timeout=LOCK_WAIT_SECONDS))
            except Timeout as error:
                raise NotWritable(f"{path} is already open in another Lexitool window or command.") from error
            self.folder.path.mkdir(mode=0o700, exist_ok=True)
            try:
                self._visible = VisibleFile(self._path)
                held.callback(lambda: self._visible.close())
                self.folder.recover(path)
                self._bring_into_step(progress)
            except Changed as error:
                raise InputError(f"Another program is changing {path}. Try again in a moment.") from error
            # Open for as long as SQLite has it: closing any handle on a file drops the process's locks on it.
            self._copy = held.enter_context(FileIO(self.folder.copy, "r+"))
            # Opening does not wait for a new copy to reach the disk. The first write does.
            self._flushed = held.enter_context(ThreadPoolExecutor(1)).submit(flush_file, self._copy.fileno())
            self.db = held.enter_context(closing(connect(self.folder.copy)))
            self.db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
                f"PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = -{CACHE_KB};"
                # Otherwise each statement that adds many rows keeps its own journal in a file.
                "PRAGMA temp_store = MEMORY"
            )
            self._held = held.pop_all()
        prune()

    def in_place(self) -> bool:
        """Whether the visible file is still this project. One that was only touched, or put back, is."""
        if not self.rescue:
            try:
                self._visible.check()
            except Changed:
                if not self._take_back():
                    self.rescue = next_backup_path(self._path, Reason.RESCUED)
        return not self.rescue

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Raises Changed, with nothing saved, if the visible file is another.

        What the copy has committed is saved. Should the visible file fail just then, it is the next
        transaction that is refused, until the file has caught up.
        """
        self._catch_up()
        if is_read_only(self._path) or is_read_only(self._path.parent):
            raise InputError(refusal(sqlite3.SQLITE_READONLY, self._path))
        self._leave_idle()
        with ExitStack() as locks:
            self.db.execute("BEGIN IMMEDIATE")
            with self.db:
                yield
                if not self.in_place():
                    raise Changed
                self._check_room()
                locks.enter_context(self._visible.locked())
            try:
                self._publish()
            except (Changed, OSError, sqlite3.OperationalError):
                with explaining("write", self.folder.path):
                    self.folder.ahead.touch()
                flush_folder(self.folder.path)
        self.in_place()

    def close(self, *, damaged: bool = False) -> None:
        with self._held, explaining("write", self.folder.path):
            try:
                self._catch_up()
            except (Changed, InputError, sqlite3.DatabaseError):
                self.rescue = self.rescue or next_backup_path(self._path, Reason.RESCUED)
            self.db.close()
            failed = self._flushed.exception()
            self._copy.close()
            if self.rescue:
                self.folder.give_up(self.rescue)
            elif damaged or failed:
                self.folder.copy.unlink()
            else:
                self.folder.idle.write_text(self._visible.stamp)

    def _bring_into_step(self, progress: Progress) -> None:
        folder = self.folder
        folder.log.unlink(missing_ok=True)
        folder.ahead.unlink(missing_ok=True)
        if not folder.copy.exists():
            folder.idle.write_text("")
            with FileIO(folder.copy, "x") as copy:
                self._visible.copy_into(copy, progress)
                pages.write(copy, pages.MODE_OFFSET, pages.WAL_MODE)
        self._visible.check()
        with suppress(OSError):
            folder.copy.chmod(self._path.stat().st_mode & 0o666)

    def _leave_idle(self) -> None:
        with explaining("write", self.folder.path):
            self._flushed.result()
            if self.folder.idle.exists():
                self.folder.idle.unlink()
                flush_folder(self.folder.path)

    def _take_back(self) -> bool:
        with suppress(Changed, InputError, OSError, sqlite3.DatabaseError), ExitStack() as held:
            found = held.enter_context(closing(VisibleFile(self._path)))
            if next(found.differing(self._copy), None) is None:
                found.check()
                self._visible, before = found, self._visible
                held.pop_all()
                before.close()
                return True
        return False

    def _check_room(self) -> None:
        ((length,),) = self.db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        with suppress(OSError):
            if shutil.disk_usage(self._path.parent).free < length - pages.size_of(self._copy) + SPARE_BYTES:
                raise InputError(refusal(sqlite3.SQLITE_FULL, self._path))

    def _catch_up(self) -> None:
        if not self.in_place():
            raise Changed
        with explaining("write", self._path):
            if self.folder.log.exists() and self.folder.log.stat().st_size:
                with self._visible.locked():
                    self._publish()
                self.folder.ahead.unlink(missing_ok=True)

    def _publish(self) -> None:
        if not self.folder.log.exists():
            return
        size = pages.page_size(pages.read(self._copy, 0, pages.HEADER_BYTES))
        with FileIO(self.folder.log) as log:
            places, page_count = pages.committed(log)

            def page_at(offset: int) -> bytes:
                source, start = (log, places[offset]) if offset in places else (self._copy, offset)
                return pages.read(source, start, size)

            if places:
                self._visible.write(places, page_at, page_count)
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
