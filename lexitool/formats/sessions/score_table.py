"""Scores collected elsewhere, as a table of pairs by annotators. This loads pandas, which is slow."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexitool.errors import InputError
from lexitool.formats.sessions.scores.cells import UNKNOWN
from lexitool.formats.sessions.scores.choices import Choices, Doubt, Role
from lexitool.formats.sessions.scores.items import number_items
from lexitool.formats.sessions.scores.judgements import idle_rows, reshape, summary_rows
from lexitool.formats.sessions.scores.layout import Layout, find_layout
from lexitool.formats.sessions.scores.scale import likely_code, likely_scale
from lexitool.formats.sessions.scores.sheet import ScoreSheet
from lexitool.records.arrays import Flags, Floats
from lexitool.records.session import MAX_ANNOTATORS, MAX_PAIRS, Scale, SessionPair, written
from lexitool.text.listing import MOST_NAMED, some_of

MAX_SCORES = 5_000_000


@dataclass(frozen=True)
class ScoreTable:
    pairs: list[SessionPair]
    annotators: list[str]
    # A row for each pair and a column for each annotator. NaN is no score.
    scores: Floats
    # Where the answer was "I don't know". Those have no score either.
    unknown: Flags
    # By row and annotator.
    comments: dict[tuple[int, int], str]
    scale: Scale
    # What was in the file and was not read as a score.
    notes: list[str]
    # Why this reading may be wrong. Someone has to confirm it.
    doubts: list[Doubt]


def plain_scores(sheet: ScoreSheet, choices: Choices) -> ScoreTable:
    """For a table that is plain, or that the choices make so."""
    layout = find_layout(sheet, choices)
    _check_roles(sheet, layout)
    doubts = layout.doubts or (table := arrange_scores(sheet, layout, choices)).doubts
    if doubts:
        raise InputError(f"{sheet.path}: " + "\n".join(map(str, doubts[:MOST_NAMED])))
    return table


def arrange_scores(sheet: ScoreSheet, layout: Layout, choices: Choices) -> ScoreTable:
    _check_roles(sheet, layout)
    rows, notes = _counted_rows(sheet, layout, choices)
    _check_size(sheet, int(rows.sum()) * len(layout.having(Role.SCORE)))
    _check_cells(sheet, layout, rows)
    answers, pairs, names = reshape(sheet, layout, rows)
    answers, repeated = number_items(sheet, layout, answers, pairs, names, choices)
    listed = [pairs[pair] for pair in answers.drop_duplicates("item")["pair"].tolist()]
    _check_size(sheet, len(listed) * len(names), len(listed), len(names))
    wide = answers.pivot(index="item", columns="person", values="score").reindex(columns=range(len(names)))
    unknown = wide.to_numpy(float) == UNKNOWN
    scores = np.where(unknown, np.nan, wide.to_numpy(float))
    scale = choices.scale or likely_scale(scores[np.isfinite(scores)])
    _check_range(sheet, answers, scale)
    said = answers[answers["comment"] != ""]
    comments = dict(
        zip(zip(said["item"].tolist(), said["person"].tolist(), strict=True), said["comment"], strict=True)
    )
    doubts = layout.doubts + (
        [] if choices.scale or choices.unknown else _coded(sheet, layout, answers, scores)
    )
    notes = [*_unread(sheet, layout, choices), *notes, *repeated, *sheet.notes]
    return ScoreTable(listed, names, scores, unknown, comments, scale, notes, doubts)


def _check_roles(sheet: ScoreSheet, layout: Layout) -> None:
    words = layout.having(Role.FIRST_WORD)[:1] + layout.having(Role.SECOND_WORD)[:1]
    has_pairs = layout.orientation == "rows" or len(words) == 2 or layout.having(Role.PAIR)
    scores = layout.having(Role.SCORE)
    if len(sheet.headings) < 3 and not (has_pairs and scores):
        raise InputError(
            sheet.about(0, "two words and then the scores are needed, with tabs or commas between them.")
        )
    if not has_pairs:
        which = "the second word" if any(column.is_text for column in layout.columns) else "each word"
        numbers = (
            f", and {sheet.name(scores[0].place)} holds numbers" if scores and scores[0].is_numbers else ""
        )
        raise Doubt(
            sheet.about(0, f"{which} of the pair is missing{numbers}."),
            "Name the one or two columns that say which pair a row is about with --words, "
            "or give --layout rows if each row is a person.",
        )
    if not scores:
        raise Doubt(f"{sheet.path} has no column of one annotator’s scores.", "Name any with --score COLUMN.")


def _counted_rows(sheet: ScoreSheet, layout: Layout, choices: Choices) -> tuple[Flags, list[str]]:
    rows, notes = np.ones(len(sheet.cells), bool), []
    for left, sentence in (
        (sheet.void, "Left out, as the file marks them as rejected, cancelled, practice or a trial: {}."),
        (summary_rows(sheet, layout), "Left out, as they sum up the other rows: {}."),
    ):
        if left.any() and not choices.all_rows:
            rows &= ~left
            notes.append(sentence.format(_lines(sheet, left)))
    if not rows.any():
        raise Doubt(f"No row of {sheet.path} counts. {notes[0]}", "Give --all-rows to count them.")
    if (idle := rows & idle_rows(sheet, layout)).any() and (rows & ~idle).any():
        rows &= ~idle
        notes.append(f"Left out, for holding no answer: {_lines(sheet, idle)}.")
    return rows, notes


def _lines(sheet: ScoreSheet, rows: Flags) -> str:
    return some_of(list(dict.fromkeys(map(sheet.line, np.flatnonzero(rows).tolist()))))


def _check_size(sheet: ScoreSheet, scores: int, pairs: int = 0, annotators: int = 0) -> None:
    if pairs > MAX_PAIRS or annotators > MAX_ANNOTATORS or scores > MAX_SCORES:
        raise InputError(
            f"{sheet.path} is too large: the limits are {MAX_PAIRS:,} pairs, {MAX_ANNOTATORS:,} annotators "
            f"and {MAX_SCORES:,} pairs times annotators."
        )


def _check_cells(sheet: ScoreSheet, layout: Layout, rows: Flags) -> None:
    faults = []
    for column in layout.having(Role.SCORE):
        if column.unread and (bad := rows & sheet.cells[column.place].isin(column.unread).to_numpy()).any():
            faults.append((int(bad.argmax()), column.place))
    if faults:
        row, place = min(faults)
        text = str(sheet.cells.iat[row, place])[:40]
        raise Doubt(
            sheet.about(row, f"{sheet.name(place)} has “{text}”, which is not a number."),
            f'Give its score with --label "{text}=SCORE", or --unknown="{text}" if it means “cannot decide”, '
            f"or leave the column out with --ignore {sheet.option(place)}.",
            place,
        )


def _check_range(sheet: ScoreSheet, answers: pd.DataFrame, scale: Scale) -> None:
    given = answers["score"].unique()
    if outside := [score for score in given[np.isfinite(given)].tolist() if not scale.allows(score)]:
        first = answers[answers["score"] == outside[0]].iloc[0]
        score, place = written(outside[0]), int(first["column"])
        cause = f"{sheet.name(place)} has {score}, which is out of range: a score is {scale.rule}."
        raise Doubt(
            sheet.about(int(first["row"]), cause),
            f"Give the scale with --range LOW HIGH, or --unknown={score} if it means “cannot decide”, "
            f"or leave the column out with --ignore {sheet.option(place)}.",
            place,
        )


def _coded(sheet: ScoreSheet, layout: Layout, answers: pd.DataFrame, scores: Floats) -> list[Doubt]:
    # The DURel and PhiTag tools head their pairs so, and write 0 for "cannot decide".
    is_durel = any(column.key == "identifier 1" for column in layout.columns)
    if (code := likely_code(scores, zero_is_usual=is_durel)) is None:
        return []
    place = int(answers.loc[answers["score"] == code, "column"].iloc[0])
    name, ends = sheet.name(place), f"{np.nanmin(scores):g} {np.nanmax(scores):g}"
    return [
        Doubt(
            f"It is not clear whether {code:g} in {name} is a score, or means “cannot decide”.",
            f"Give --unknown {code:g} if it is no score, or else --range {ends}.",
            place,
        )
    ]


def _unread(sheet: ScoreSheet, layout: Layout, choices: Choices) -> list[str]:
    """A note for each column, or one for them all where a survey tool has added many."""
    places = [
        column.place
        for column in layout.having(Role.IGNORED, Role.DETAIL)
        if not column.is_empty and column.place not in (*choices.roles, sheet.sheet_column)
    ]
    if len(places) > MOST_NAMED:
        return [
            f"These columns were not read as scores: {', '.join(sheet.headings[n][:40] for n in places)}."
        ]
    return [f"No annotator’s scores were read from {sheet.name(place)}." for place in places]
