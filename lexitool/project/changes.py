"""Storing the lexicon's log."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from lexitool.errors import InputError
from lexitool.lexicon.ids import EntryId
from lexitool.lexicon.lexicon import Birth
from lexitool.lexicon.log import Action, Change
from lexitool.lexicon.records import records
from lexitool.lexicon.slots import Slot, decode
from lexitool.progress import Progress
from lexitool.project.file import Project

ACTION = "id, time, author, reviewer, kind, arguments"
_PRESENT = "arrival NOT IN lexicon_undone_merges"
_CHANGE = (
    *("id", "action", "entry", "part", "field", "value", "bulk", "origin", "author"),
    *(
        "supersedes",
        "overrides",
        f"origin IN (SELECT origin FROM lexicon_disputes WHERE {_PRESENT})",
        "merged",
    ),
)
_LISTED = "IN (SELECT value FROM json_each(?))"
# Long reads go in batches, so that the window never waits long for its turn at the file.
_BATCH = 1000
Item = TypeVar("Item")
_Columns = list[list[Any]]


def insert_births(db: sqlite3.Connection, births: Mapping[EntryId, Birth]) -> None:
    sql = (
        "INSERT INTO lexicon_births VALUES {} ON CONFLICT DO UPDATE SET guid = excluded.guid WHERE guid = ''"
    )
    for batch in _in_batches(births.items()):
        _insert(db, sql, [(entry, *birth) for entry, birth in batch])


def insert_actions(db: sqlite3.Connection, actions: Iterable[Action], arrival: str = "") -> None:
    db.executemany(
        "INSERT INTO lexicon_actions VALUES (?, ?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT DO UPDATE SET arrival = excluded.arrival WHERE NOT ({_PRESENT})",
        [
            (a.id, a.time.isoformat(), a.author, a.reviewer_name, a.kind, json.dumps(a.arguments), arrival)
            for a in actions
        ],
    )


def insert_changes(
    db: sqlite3.Connection, changes: Sequence[Change], progress: Progress, arrival: str = ""
) -> None:
    """They are current, and what they supersede no longer is."""
    for batch in progress.each(_in_batches(changes)):
        # Python binds an int several times more quickly than a bool.
        rows = [
            (
                *c[:2],
                *c.slot,
                c.value,
                int(c.bulk),
                c.origin,
                c.author,
                *map(" ".join, c[7:9]),
                int(c.merged),
                arrival,
                1,
            )
            for c in batch
        ]
        _insert(db, "INSERT OR REPLACE INTO lexicon_changes VALUES {}", rows)
    mark_current(db, [old for change in changes for old in change.supersedes], False)


def mark_current(db: sqlite3.Connection, changes: Collection[str], current: bool) -> None:
    for batch in _as_json(changes):
        db.execute(f"UPDATE lexicon_changes SET current = ? WHERE id {_LISTED}", (current, batch))


def mark_own(db: sqlite3.Connection, changes: Collection[str]) -> None:
    for batch in _as_json(changes):
        db.execute(f"UPDATE lexicon_changes SET merged = 0 WHERE id {_LISTED}", (batch,))


def insert_disputes(db: sqlite3.Connection, origins: Iterable[str], arrival: str) -> None:
    db.executemany("INSERT OR REPLACE INTO lexicon_disputes VALUES (?, ?)", [(o, arrival) for o in origins])


def mark_merge(db: sqlite3.Connection, arrival: str, *, undone: bool) -> None:
    if undone:
        db.execute("INSERT OR IGNORE INTO lexicon_undone_merges VALUES (?)", (arrival,))
    else:
        db.execute("DELETE FROM lexicon_undone_merges WHERE arrival = ?", (arrival,))


def births(project: Project) -> dict[EntryId, Birth]:
    found: dict[EntryId, Birth] = {}
    wanted = ("entry", "language", "other_language", "word", "guid")
    for entries, *parts in _whole(project, wanted, "lexicon_births", "1"):
        found.update(zip(entries, records(Birth, *parts), strict=True))
    return found


def reviewer_names(project: Project) -> dict[str, str]:
    return dict(project.query("SELECT DISTINCT author, reviewer FROM lexicon_actions"))


def current_changes(project: Project) -> Iterator[Change]:
    for columns in _whole(project, _CHANGE, "lexicon_changes", f"current AND {_PRESENT}"):
        yield from _changes(project, columns)


def in_slots(project: Project, slots: Collection[Slot], *, current: bool) -> Iterator[Change]:
    """These slots' current changes, or their whole histories."""
    for batch in _in_batches(slots):
        source = (
            f"(VALUES {_places(batch)}) CROSS JOIN lexicon_changes"
            f" WHERE (entry, part, field) = (column1, column2, column3) AND current >= ? AND {_PRESENT}"
        )
        yield from _changes(project, _columns(project, _CHANGE, source, [*chain(*batch), current]))


def changes_by_id(project: Project, ids: Collection[str]) -> Iterator[Change]:
    source = f"lexicon_changes WHERE id {_LISTED} AND {_PRESENT}"
    for batch in _as_json(ids):
        yield from _changes(project, _columns(project, _CHANGE, source, (batch,)))


def changes_of(project: Project, action: str) -> Iterator[Change]:
    return changes_by_id(project, _values(project, "id", "lexicon_changes WHERE action = ?", (action,)))


def count_changes(project: Project, action: str) -> int:
    return int(project.query("SELECT count(*) FROM lexicon_changes WHERE action = ?", (action,))[0][0])


def change_ids(project: Project) -> set[str]:
    return set(_values(project, "id", f"lexicon_changes WHERE {_PRESENT}"))


def disputes(project: Project) -> set[str]:
    return set(_values(project, "origin", f"lexicon_disputes WHERE {_PRESENT}"))


def overriding_changes(project: Project) -> Iterator[Change]:
    return changes_by_id(project, _values(project, "id", "lexicon_changes WHERE overrides != ''"))


def slots_touched_by_merge(project: Project, arrival: str) -> list[Slot]:
    # Left to itself, SQLite goes through the index of slots and fetches every row from another place.
    source = (
        "lexicon_changes NOT INDEXED"
        " WHERE arrival = ?1 OR origin IN (SELECT origin FROM lexicon_disputes WHERE arrival = ?1)"
    )
    return sorted(set(records(Slot, *_columns(project, Slot._fields, source, (arrival,)))))


def action_ids(project: Project) -> list[str]:
    return _values(project, "id", f"lexicon_actions WHERE {_PRESENT}")


def actions_on(project: Project, entry: EntryId) -> list[str]:
    """The ids of the actions that ever touched this entry."""
    source = f"lexicon_changes WHERE ? IN (entry, part) AND {_PRESENT}"
    return _values(project, "DISTINCT action", source, (entry,))


def actions_by_id(project: Project, ids: Collection[str]) -> dict[str, Action]:
    sql = f"SELECT {ACTION} FROM lexicon_actions WHERE id {_LISTED}"
    found = {
        row[0]: read_action(project, row) for batch in _as_json(ids) for row in project.query(sql, (batch,))
    }
    if len(found) < len(set(ids)):
        raise InputError(f"{project.path} is damaged: part of its history is missing.")
    return found


def read_action(project: Project, row: Sequence[Any]) -> Action:
    try:
        time, arguments = datetime.fromisoformat(row[1]).astimezone(), dict(json.loads(row[5]))
    except (OSError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{project.path} is damaged: its history cannot be read.") from error
    return Action(row[0], time, row[2], row[3], row[4], arguments)


def erase_history(db: sqlite3.Connection, kept: Collection[str]) -> None:
    """Leave only these changes, with who made them and when, and nothing of what they replaced."""
    db.execute("DELETE FROM lexicon_steps")
    db.execute(f"DELETE FROM lexicon_changes WHERE id NOT {_LISTED}", (json.dumps([*kept]),))
    db.execute("UPDATE lexicon_changes SET origin = id, overrides = '', arrival = '', merged = 0")
    db.execute("DELETE FROM lexicon_actions WHERE id NOT IN (SELECT action FROM lexicon_changes)")
    db.execute("UPDATE lexicon_actions SET kind = '', arguments = '{}', arrival = ''")
    db.execute(
        "DELETE FROM lexicon_births"
        " WHERE entry NOT IN (SELECT entry FROM lexicon_changes UNION SELECT part FROM lexicon_changes)"
    )
    db.execute("DELETE FROM lexicon_disputes")
    db.execute("DELETE FROM lexicon_undone_merges")


def _insert(db: sqlite3.Connection, sql: str, rows: Sequence[Sequence[object]]) -> None:
    """In one statement, which SQLite runs without holding up Python's other threads."""
    db.execute(sql.format(_places(rows)), list(chain(*rows)))


def _places(rows: Sequence[Sequence[object]]) -> str:
    return ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))


def _whole(project: Project, columns: Sequence[str], table: str, where: str) -> Iterator[_Columns]:
    source = f"{table} WHERE rowid BETWEEN ? AND ? AND {where}"
    start = project.query(f"SELECT min(rowid) FROM {table}")[0][0]
    while start is not None:
        yield _columns(project, columns, source, (start, start + _BATCH - 1))
        start = project.query(f"SELECT min(rowid) FROM {table} WHERE rowid >= ?", (start + _BATCH,))[0][0]


def _columns(project: Project, columns: Sequence[str], source: str, parameters: Sequence[object]) -> _Columns:
    """Each comes as one text of JSON, which SQLite builds without holding up Python's other threads."""
    gathered = ", ".join(f"json_group_array({column})" for column in columns)
    return list(map(json.loads, project.query(f"SELECT {gathered} FROM {source}", parameters)[0]))


def _values(project: Project, column: str, source: str, parameters: Sequence[object] = ()) -> list[str]:
    return _columns(project, [column], source, parameters)[0]


def _in_batches(values: Iterable[Item]) -> list[list[Item]]:
    listed = list(values)
    return [listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH)]


def _as_json(values: Iterable[object]) -> Iterator[str]:
    """In batches, for `_LISTED`."""
    return map(json.dumps, _in_batches(values))


def _changes(project: Project, columns: _Columns) -> Iterator[Change]:
    ids, actions, entries, parts, fields, values, bulk, origins, authors, olds, others, *flags = columns
    try:
        for field, value in set(zip(fields, values, strict=True)):
            decode(field, value)
    except ValueError as error:
        raise InputError(f"{project.path} is damaged: one of its decisions cannot be read.") from error
    return records(
        Change,
        *(ids, actions, records(Slot, entries, parts, fields), values, map(bool, bulk), origins, authors),
        *(map(tuple, map(str.split, listed)) for listed in (olds, others)),
        *(map(bool, flag) for flag in flags),
    )
