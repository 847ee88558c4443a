"""Opening, creating and copying the SQLite file that holds a project."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Condition, get_ident
from typing import Any

from lexitool.errors import Cancelled, InputError
from lexitool.files import explaining, flush_file, replacing
from lexitool.progress import Progress
from lexitool.project import migrations
from lexitool.project.backups import Reason, claim, next_backup_path
from lexitool.project.connection import Damaged, code_of, connect, refusal
from lexitool.project.journal import journal_of, settle_journal
from lexitool.project.lock import sole_writer
from lexitool.project.visible_file import Changed
from lexitool.project.working_copy import WorkingCopy
from lexitool.project.working_folder import recover

__all__ = ["Damaged", "Displaced", "Project", "check_unused", "creating"]

PAGES_A_STEP = 512
# A copy goes to the disk as it grows. One large flush would hold up the saving of decisions meanwhile.
_PAGES_A_FLUSH = 2 * PAGES_A_STEP


class Displaced(InputError):
    """Another program overwrote, replaced or removed the open project's file."""

    def __init__(self, path: Path, rescue: Path) -> None:
        super().__init__(
            f"Not saved in {path}: it was replaced, moved or cut off while it was open. "
            f"Everything saved before is rescued in {rescue}"
        )


class Project:
    """An open project. Any thread may use it, one at a time, so keep each query and transaction short.

    The one file is complete after every action, and can be mailed.
    """

    def __init__(
        self,
        path: Path,
        *,
        read_only: bool = False,
        exclusive: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """`exclusive` keeps other such openers out, or raises NotWritable, and works on a `WorkingCopy`."""
        self.path, self.read_only = path, read_only
        self.damage: Damaged | None = None
        # Called, on the thread that was writing, whenever a write finds that the file is another.
        self.on_displaced: Callable[[], object] = lambda: None
        self._turn, self._closed = Condition(), False
        self._copying: set[int] = set()
        self._working: WorkingCopy | None = None
        progress = progress or Progress()
        with ExitStack() as self._held, self._explaining():
            try:
                settle_journal(path)
            finally:
                recover(path)
            _check_file(path)
            if exclusive:
                self._held.enter_context(sole_writer(path))
            self._db = self._held.enter_context(closing(connect(path, "mode=ro" if read_only else "mode=rw")))
            version = self._checked_version()
            old = version < migrations.format_version()
            if not read_only:
                self._db.executescript("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA")
            if exclusive:
                self._db.close()
                self._working = working = WorkingCopy(
                    path, progress.part(0, 0.1) if old else Progress(cancel=progress.cancel)
                )
                self._held.callback(lambda: working.close(damaged=bool(self.damage)))
                self._db = working.db
            if old:
                self._upgrade(version, progress.part(0.1, 1, "Upgrading the project"))
            self._db.execute("PRAGMA foreign_keys = ON")
            self._db.execute(f"PRAGMA query_only = {read_only}")
            held = self._held.pop_all()
        self._held = held
        claim(path)

    @property
    def rescue(self) -> Path | None:
        """Once the file is known to be another: where this project's work is put on closing."""
        return self._working.rescue if self._working else None

    def in_place(self) -> bool:
        """Look whether the file is still this project. Every write does so too."""
        with self._turn:
            if self._working and not self._closed:
                self._working.in_place()
            return not self.rescue

    def close(self) -> None:
        """A job that is still using the project ends as cancelled. Look at `rescue` afterwards."""
        with self._turn:
            self._closed = True
            self._turn.wait_for(lambda: self._copying <= {get_ident()})
            self._held.close()

    def __enter__(self) -> "Project":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if self.rescue and not error:
            raise Displaced(self.path, self.rescue)

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._turn, self._explaining():
            try:
                return self._db.execute(sql, parameters).fetchall()
            except sqlite3.OperationalError as error:
                # A writer was killed while this reader had the project open.
                if code_of(error) != sqlite3.SQLITE_READONLY_ROLLBACK:
                    raise
                settle_journal(self.path)
                return self._db.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block is saved, or none of it. An inner block is part of the outer one."""
        with self._turn, self._explaining():
            if self._db.in_transaction:
                yield self._db
                return
            if self.damage:
                raise self.damage
            if self.read_only:
                raise InputError(f"Not saved: {self.path} is open for reading only.")
            with self._writing():
                yield self._db

    def fact(self, name: str, default: Any = None) -> Any:
        rows = self.query("SELECT value FROM facts WHERE name = ?", (name,))
        try:
            return json.loads(rows[0][0]) if rows else default
        except (RecursionError, ValueError) as error:
            raise Damaged(self.path, f"its {name} cannot be read") from error

    def set_fact(self, name: str, value: object) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def copy_to(
        self, path: Path, progress: Progress, alter: Callable[["Project"], object] | None = None
    ) -> None:
        """Write a whole copy, with the file's permissions, and check it. Work can go on meanwhile.

        `alter` is given the copy before it takes its name. What it deletes leaves no trace in the file.
        """

        def give_way(status: int, left: int, pages: int) -> None:
            self._turn.release()
            try:
                progress.update(0.7 * (1 - left / max(pages, 1)))
                if (pages - left) % _PAGES_A_FLUSH == 0:
                    flush_file(written.fileno())
                time.sleep(0.001)
            finally:
                self._turn.acquire()
            if self._closed:
                raise Cancelled

        with replacing(path, like=self.path) as draft:
            with draft.open("rb+") as written, self._explaining(path), closing(connect(draft)) as copy:
                copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                with self._turn:
                    self._copying.add(get_ident())
                    try:
                        self._db.backup(copy, pages=PAGES_A_STEP, progress=give_way)
                    finally:
                        self._copying.discard(get_ident())
                        self._turn.notify_all()
                # The copy has taken on the journal mode of a working copy.
                copy.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA schema_version; PRAGMA journal_mode = OFF;"
                    "PRAGMA ignore_check_constraints = ON"
                )
                copy.set_progress_handler(progress.cancel.is_set, 1000)
                if copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                    raise self._found_damaged()
            if alter:
                with _drafting(draft, path) as project:
                    alter(project)
                    progress.update(0.85)
                    project.query("VACUUM")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if not self._working:
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield
            return
        try:
            with self._working.transaction():
                yield
        except Changed as error:
            if self.in_place() or not self.rescue:
                raise InputError(refusal(sqlite3.SQLITE_BUSY, self.path)) from error
            raise Displaced(self.path, self.rescue) from error
        finally:
            if self.rescue:
                self.on_displaced()

    def _checked_version(self) -> int:
        try:
            version = migrations.checked_version(self._db, self.path)
            if version == migrations.format_version():
                migrations.check_tables(self._db, self.path)
        except sqlite3.OperationalError as error:
            # These statements are right for any sound file.
            if code_of(error) in (0, sqlite3.SQLITE_ERROR):
                raise self._found_damaged() from error
            raise
        return version

    def _upgrade(self, version: int, progress: Progress) -> None:
        if self.read_only:
            # A file that is only being read stays as it is.
            copy, step = self._held.enter_context(closing(connect(None))), progress.part(0, 0.3)
            self._db.backup(
                copy, pages=PAGES_A_STEP, progress=lambda _, left, pages: step.update(1 - left / pages)
            )
            self._db = copy
        else:
            backup = next_backup_path(self.path, Reason.BEFORE_UPGRADE)
            self.copy_to(backup, progress.part(0, 0.3, "Backing the project up"))
        with self._writing():
            migrations.upgrade_tables(self._db, self.path, version, progress.part(0.3, 1))
            migrations.check_tables(self._db, self.path)

    def _found_damaged(self) -> Damaged:
        self.damage = Damaged(self.path, "part of it cannot be read")
        return self.damage

    @contextmanager
    def _explaining(self, written: Path | None = None) -> Iterator[None]:
        """What the user can put right becomes an InputError. A fault in our SQL stays what it is."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = code_of(error)
            if self._closed or code == sqlite3.SQLITE_INTERRUPT:
                raise Cancelled from error
            if code & 0xFF == sqlite3.SQLITE_CORRUPT or str(error).startswith("Could not decode to UTF-8"):
                raise self._found_damaged() from error
            # SQL on a working copy touches only the disk that holds Lexitool's own folder.
            if self._working and code & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                written = written or self._working.folder.path
            if message := refusal(code, written or self.path):
                raise InputError(message) from error
            raise
        except UnicodeDecodeError as error:
            # SQLite's complaint quotes the damaged bytes, so Python cannot make a message of it.
            if not error.object.startswith(b"malformed database schema"):
                raise
            raise self._found_damaged() from error


def _check_file(path: Path) -> None:
    with explaining("open", path):
        path.stat()
        if not path.is_file():
            raise InputError(f"{path} is not a Lexitool project: a project is a single .lexi file.")


def check_unused(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    # SQLite would play a deleted project's journal back into the new one.
    with explaining("write", path):
        journal_of(path).unlink(missing_ok=True)


@contextmanager
def creating(path: Path) -> Iterator[Project]:
    """A new project to fill. It appears at `path` only if the block finishes."""
    check_unused(path)
    with replacing(path) as draft:
        with closing(sqlite3.connect(":memory:")) as empty:
            migrations.create_tables(empty)
            draft.write_bytes(empty.serialize())
        with _drafting(draft, path) as project:
            yield project
        check_unused(path)


@contextmanager
def _drafting(draft: Path, path: Path) -> Iterator[Project]:
    with Project(draft) as project:
        project.path = path
        # A draft that is cut short is thrown away, so it needs no protection on disk.
        project.query("PRAGMA journal_mode = MEMORY")
        project.query("PRAGMA synchronous = OFF")
        yield project
