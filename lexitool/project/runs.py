"""Storing runs. They are the machine's suggestions, and never change once stored."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from threading import Event
from typing import Any

import numpy as np

from lexitool.errors import InputError
from lexitool.progress import Progress
from lexitool.project.file import Project
from lexitool.project.word_index import refresh_index
from lexitool.records.run import NO_WORD, AuxiliaryRanking, Filing, Ranking, Run, Vocabulary
from lexitool.records.settings import Settings
from lexitool.text.writing_system import WritingSystem

_ITEMS_AT_ONCE = 20_000
_TABLES = ("candidates", "weights", "confidence")
_VOCABULARY = (
    *("language", "keys", "forms", "counts", "groups", "guesses", "names"),
    *("running_words", "min_count", "left_out_rare", "left_out_over_limit"),
)
_FILING = (
    *("keys", "forms", "counts", "headwords"),
    *("untaught_groups", "untaught_forms", "untaught_bases", "known"),
)


@dataclass(frozen=True)
class RunEntry:
    id: int
    created: datetime
    settings: Settings


def list_runs(project: Project) -> list[RunEntry]:
    """Oldest first."""
    rows = project.query("SELECT id, created, settings FROM runs ORDER BY id")
    try:
        return [RunEntry(run, datetime.fromisoformat(made), _settings(chosen)) for run, made, chosen in rows]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{project.path} is damaged: its list of runs cannot be read.") from error


def add_run(project: Project, run: Run, progress: Progress | None = None) -> int:
    """The writing systems that the run was cut by become the project's."""
    learned = [words.cut_by for words in (run.source, run.target) if words.cut_by]
    # An index that is left half built makes every look-up slow, so this cannot be cancelled.
    refresh_index(project, replace(progress, cancel=Event()) if progress else Progress(), learned)
    parts: dict[str, Any] = {"bridges": [[bridge.language, bridge.forms] for bridge in run.bridges]}
    for name, vocabulary in (("source", run.source), ("target", run.target)):
        parts |= {f"{name}/{part}": getattr(vocabulary, part) for part in _VOCABULARY}
        parts[f"{name}/cut_by"] = vocabulary.writing.stored()
        if vocabulary.filing:
            parts |= {f"{name}-filing/{part}": getattr(vocabulary.filing, part) for part in _FILING}
    rankings = {"forward": run.forward, "backward": run.backward}
    for number, bridge in enumerate(run.bridges):
        rankings |= {f"source-{number}": bridge.from_source, f"target-{number}": bridge.from_target}
    for name, ranking in rankings.items():
        parts |= {f"{name}/{table}": getattr(ranking, table) for table in _TABLES}
        parts |= {f"{name}-evidence/{kind}": table for kind, table in ranking.evidence.items()}
    packed = [(name, _pack(part)) for name, part in parts.items()]
    created = datetime.now(UTC).isoformat(timespec="seconds")
    with project.transaction() as db:
        (run_id,) = db.execute(
            "INSERT INTO runs (created, settings, notes) VALUES (?, ?, ?) RETURNING id",
            (created, json.dumps(asdict(run.settings)), json.dumps(run.notes)),
        ).fetchall()[0]
        db.executemany("INSERT INTO run_parts VALUES (?, ?, ?)", [(run_id, *part) for part in packed])
    return int(run_id)


def load_run(project: Project, run_id: int) -> Run:
    try:
        ((settings, notes),) = project.query("SELECT settings, notes FROM runs WHERE id = ?", (run_id,))
        # One at a time, so that the same memory serves for reading each.
        parts = {
            name: _unpack(content)
            for name, row in project.query("SELECT name, rowid FROM run_parts WHERE run = ?", (run_id,))
            for (content,) in project.query("SELECT content FROM run_parts WHERE rowid = ?", (row,))
        }
        source, target = _vocabulary(parts, "source"), _vocabulary(parts, "target")
        bridges = tuple(
            AuxiliaryRanking(
                language,
                forms,
                _ranking(parts, f"source-{number}", len(source), len(forms)),
                _ranking(parts, f"target-{number}", len(target), len(forms)),
            )
            for number, (language, forms) in enumerate(parts["bridges"])
        )
        forward = _ranking(parts, "forward", len(source), len(target))
        backward = _ranking(parts, "backward", len(target), len(source))
        return Run(_settings(settings), source, target, forward, backward, bridges, tuple(json.loads(notes)))
    except (AttributeError, EOFError, KeyError, MemoryError, TypeError, ValueError) as error:
        raise InputError(
            f"{project.path} is damaged: the suggestions of run {run_id} cannot be read."
        ) from error


def _settings(stored: str) -> Settings:
    chosen = json.loads(stored)
    return Settings(**chosen | {"aux": tuple(chosen["aux"])})


def _pack(part: object) -> bytes:
    if isinstance(part, list) and len(part) > _ITEMS_AT_ONCE:
        # In one call, a language's every form would hold up the window.
        pieces = (part[start : start + _ITEMS_AT_ONCE] for start in range(0, len(part), _ITEMS_AT_ONCE))
        return b"[" + b", ".join(_pack(piece)[1:-1] for piece in pieces) + b"]"
    if not isinstance(part, np.ndarray):
        return json.dumps(part, ensure_ascii=False).encode()
    buffer = BytesIO()
    np.save(buffer, part, allow_pickle=False)
    return buffer.getvalue()


def _unpack(content: bytes) -> Any:
    if content.startswith(np.lib.format.MAGIC_PREFIX):
        return np.load(BytesIO(content), allow_pickle=False)
    return json.loads(content)


def _under(parts: dict[str, Any], folder: str) -> dict[str, Any]:
    return {name.partition("/")[2]: part for name, part in parts.items() if name.startswith(f"{folder}/")}


def _vocabulary(parts: dict[str, Any], name: str) -> Vocabulary:
    stored = _under(parts, name)
    language = stored["language"]
    if "cut_by" in stored:
        writing = WritingSystem.from_stored(language, stored["cut_by"])
    else:
        writing = WritingSystem.of_format_1(language)
    stored["cut_by"] = writing
    filed = _under(parts, f"{name}-filing")
    words = Vocabulary(**stored, filing=Filing(**filed) if filed else None)
    if not (len(words.forms),) == (len(words),) == words.counts.shape == words.groups.shape:
        raise ValueError("lists of unequal length")
    _check_ids(words.groups, 0, len(words))
    if any(flags is not None and flags.shape != (len(words),) for flags in (words.guesses, words.names)):
        raise ValueError("lists of unequal length")
    if words.filing:
        _check_filing(words.filing, len(words))
    return words


def _check_filing(filing: Filing, headword_count: int) -> None:
    if (
        not (len(filing.keys),) == (len(filing.forms),) == filing.counts.shape == filing.headwords.shape
        or len(filing.untaught_groups) > len(filing.keys)
        or filing.untaught_bases.shape != (len(filing.untaught_forms),)
    ):
        raise ValueError("lists of unequal length")
    _check_ids(filing.headwords, NO_WORD, headword_count)
    _check_ids(filing.untaught_groups, 0, len(filing.untaught_forms))


def _ranking(parts: dict[str, Any], name: str, rows: int, choices: int) -> Ranking:
    ranking = Ranking(**_under(parts, name), evidence=_under(parts, f"{name}-evidence"))
    tables = (ranking.candidates, ranking.weights, ranking.confidence, *ranking.evidence.values())
    if {table.shape for table in tables} != {(rows, ranking.candidates.shape[-1])}:
        raise ValueError("tables of unequal shape")
    _check_ids(ranking.candidates, NO_WORD, choices)
    return ranking


def _check_ids(ids: Any, lowest: int, limit: int) -> None:
    """Compiled loops do not check their indices, and the file may come from anyone."""
    if ids.dtype.kind != "i" or ((ids < lowest) | (ids >= limit)).any():
        raise ValueError("word ids out of range")
