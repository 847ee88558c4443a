"""One set of scores as forms, surveys, crowd platforms and spreadsheets lay it out. All of it is made up."""

import csv
import json
import random
from contextlib import suppress

import numpy as np
import pytest
from openpyxl import Workbook
from pytest import approx

from lexitool.cli.main import main
from lexitool.errors import InputError
from lexitool.formats.sessions.scores.choices import Choices, Role
from lexitool.formats.sessions.scores.sheet import load_sheet
from lexitool.progress import Progress
from lexitool.services.sessions.importing import preview
from tests.sessions.tables import read_scores

PAIRS = [
    pair.split("+")
    for pair in (
        *(
            "time+date",
            "tiger+cat",
            "tiger+tiger",
            "ice cream+cold",
            "e-mail+letter",
            "name+word",
            "sum+total",
        ),
        *("king+cabbage", "river+rain", "bread+butter", "noon+string", "car+train"),
    )
]
NAMES = ["Asha", "Ravi", "Mira", "Tom"]
SCORES = np.array(
    [
        [4, 3, 5, 5, 3, 3, 5, 1, 3, 4, 1, 2],
        [3, 4, 5, 2, 4, 1, 4, 2, 4, 2, 1, 4],
        [5, 5, 5, 3, 2, 2, 5, 1, 2, 4, 3, 3],
        [2, 4, 4, 4, 5, 3, 3, 1, 5, 3, 1, 2],
    ]
).T
BY_PERSON = list(zip(NAMES, SCORES.T.tolist(), strict=True))
BY_PAIR = [(a, b, scores) for (a, b), scores in zip(PAIRS, SCORES.tolist(), strict=True)]
LONG = [(n, a, b, who, x) for n, (a, b, row) in enumerate(BY_PAIR) for who, x in zip(NAMES, row, strict=True)]
WORDED = ["", "Unrelated", "Slightly", "Somewhat", "Very", "Same"]
WHEN = "2026-03-01 10:00:00"


def asked(style):
    return [style.format(a, b, n=n) for n, (a, b) in enumerate(PAIRS, 1)]


def form(style, before=("Timestamp", "Your name"), cell="{}"):
    rows = ([WHEN, who][: len(before)] + [cell.format(x, WORDED[x]) for x in row] for who, row in BY_PERSON)
    return [[*before, *asked(style)], *rows]


def wide(heading=None, cells=(), names=NAMES):
    rows = [["word1", "word2", *names], *([a, b, *row] for a, b, row in BY_PAIR)]
    return [[*row, cell] for row, cell in zip(rows, [heading, *cells], strict=True)] if heading else rows


def qualtrics(style, imports=True):
    codes = [
        "StartDate",
        "Status",
        "Progress",
        "Duration (in seconds)",
        "Finished",
        "ResponseId",
        "RecipientEmail",
    ]
    texts = ["Start Date", "Response Type", *codes[2:5], "Response ID", "Recipient Email"]
    codes += [*asked("Q1_{n}"), "Q2_First Click", "Q3"]
    return [
        codes,
        [*texts, *asked(style), "Timing - First Click", "How old are you?"],
        *[[json.dumps({"ImportId": code}) for code in codes]] * imports,
        [WHEN, "Survey Preview", 100, 5, "True", "R_test", "", *[1] * 12, 0.4, 99],
        *([WHEN, "IP Address", 100, 300, "True", f"R_{who}", "", *row, 2.5, 31] for who, row in BY_PERSON),
    ]


def limesurvey(before, style):
    rows = ([n, WHEN, 2, "en", 91827 + n, *row, 80.5] for n, (_, row) in enumerate(BY_PERSON, 1))
    return [[*before, *asked(style), "interviewtime"], *rows]


def mturk(answers, cells):
    own = "HITId", "Title", "Reward", "MaxAssignments", "WorkerId", "AssignmentStatus", "WorkTimeInSeconds"
    return [
        [*own, "Input.left", "Input.right", "Input.score", *answers, "Approve"],
        ["H0", "Score the words", "$0.05", 4, "Spam", "Rejected", 1, *PAIRS[0], 3, *cells(1)],
        *(
            [f"H{n}", "Score the words", "$0.05", 4, who, "Approved", 9, a, b, 3, *cells(x)]
            for n, a, b, who, x in LONG
        ),
    ]


def mturk_in_threes():
    given = [f"Input.{side}_{n}" for n in (1, 2, 3) for side in ("word1", "word2")]
    rows = [
        [f"H{start}", who, *np.ravel(PAIRS[start : start + 3]), *scores[start : start + 3], ""]
        for start in range(0, 12, 3)
        for who, scores in BY_PERSON
    ]
    return [["HITId", "WorkerId", *given, "Answer.q1", "Answer.q2", "Answer.q3", "Answer.comment"], *rows]


def label_studio(heading, cell):
    rows = ([k, NAMES.index(w) + 1, WHEN, n, 3.5, cell(x), a, b] for k, (n, a, b, w, x) in enumerate(LONG))
    return [
        ["annotation_id", "annotator", "created_at", "id", "lead_time", heading, "text_a", "text_b"],
        *rows,
    ]


LEVELS = range(1, 6)
PLAIN = {
    "google form": form("{} - {}"),
    "google grid": form("How related are these? [{} – {}]"),
    "form without names": form("{} / {}", ["Timestamp"]),
    "form in french": form("{n}. {} vs. {}", ["Horodateur", "Votre nom"]),
    "form with questions": form('How related are "{}" and "{}"?'),
    "form with plain questions": form("How related are {} and {}?"),
    "form with commas": form("Rate this pair: {}, {}"),
    "form with underscores": form("{}_{}"),
    "form with labels": form("{} - {}", cell="{} - {}"),
    "form with labels first": form("{} - {}", cell="{1} ({0})"),
    "form sent in two halves": [
        form("{} - {}")[0],
        *([WHEN, who, *row[:6], *[""] * 6] for who, row in BY_PERSON),
        *([WHEN, who, *[""] * 6, *row[6:]] for who, row in BY_PERSON),
    ],
    "google quiz": [
        [
            "Timestamp",
            "Total score",
            *(h + end for h in asked("{} - {}") for end in ("", " [Score]", " [Feedback]")),
        ],
        *([WHEN, "0.00 / 0", *(cell for x in row for cell in (x, "-- / 0", ""))] for _, row in BY_PERSON),
    ],
    "microsoft form": [
        ["ID", "Start time", "Completion time", "Email", "Name", *asked("{} - {}"), "Age", "Any comments?"],
        *([n, WHEN, WHEN, "anonymous", "", *row, 40, "fine"] for n, (_, row) in enumerate(BY_PERSON, 1)),
    ],
    "qualtrics": qualtrics("How related are the words? - {} - {}"),
    "qualtrics without a question mark": qualtrics("Rate each pair - {} / {}"),
    "older qualtrics": qualtrics("{} - {}", imports=False),
    "limesurvey": limesurvey(
        ["Response ID", "Date submitted", "Last page", "Start language", "Seed"],
        "Q1[SQ{n:03}]. Rate [{} - {}]",
    ),
    "surveymonkey": [
        ["Respondent ID", "Collector ID", "Start Date", "How related?", *[""] * 11],
        ["", "", "", *asked("{} - {}")],
        *([1000 + n, 77, WHEN, *row] for n, (_, row) in enumerate(BY_PERSON)),
    ],
    "turned": [["", *asked("{} - {}")], *([who, *row] for who, row in BY_PERSON), ["Mean", *SCORES.mean(1)]],
    "turned, the words in two rows": [
        ["word1", *(a for a, _ in PAIRS)],
        ["word2", *(b for _, b in PAIRS)],
        *([who, *row] for who, row in BY_PERSON),
    ],
    "mturk": mturk(["Answer.rating"], lambda x: [x]),
    "mturk in json": mturk(
        ["Answer.taskAnswers"], lambda x: [json.dumps([{"sim": str(x), "comment": "ok"}])]
    ),
    "mturk's radio buttons": mturk([f"Answer.sim.{n}" for n in LEVELS], lambda x: [n == x for n in LEVELS]),
    "mturk's radio buttons in json": mturk(
        ["Answer.taskAnswers"], lambda x: [json.dumps([{"sim": {n: n == x for n in LEVELS}}])]
    ),
    "mturk in threes": mturk_in_threes(),
    "label studio rating": label_studio("rel", lambda x: json.dumps([{"rating": x}])),
    "label studio number": label_studio("number", lambda x: json.dumps([{"number": x}])),
    "label studio choice": label_studio("choice", lambda x: f"{x}: {WORDED[x]}"),
    "appen": [
        [
            "_unit_id",
            "_created_at",
            "_id",
            "_trust",
            "_worker_id",
            "_country",
            "how_similar",
            "word1",
            "word2",
        ],
        *([n, WHEN, k, 0.9, 500 + NAMES.index(w), "IND", x, a, b] for k, (n, a, b, w, x) in enumerate(LONG)),
    ],
    "long, in german": [["Person", "Wort 1", "Wort 2", "Wert"], *([w, a, b, x] for _, a, b, w, x in LONG)],
    "long, in hindi": [["पहला", "दूसरा", "कौन", "अंक"], *([a, b, w, x] for _, a, b, w, x in LONG)],
    "long, the pair in one cell": [
        ["subject", "trial", "stimulus", "response", "rt"],
        *([NAMES.index(w), n, f"{a} - {b}", x, 812] for n, a, b, w, x in LONG),
    ],
    "the pair in one cell": [["pair", *NAMES], *([f"{a}/{b}", *row] for a, b, row in BY_PAIR)],
    "ids first": [
        ["key", "Hindi", "English", *NAMES],
        *([f"P{n}", a, b, *row] for n, (a, b, row) in enumerate(BY_PAIR)),
    ],
    "a frame's index": [[n - 1 if n else "", *row] for n, row in enumerate(wide())],
    "means below": [*wide(), ["Mean", "", *SCORES.mean(0)]],
    "a form with a row of means": [*form("{} - {}"), ["Average", "", *SCORES.mean(1)]],
    "a form that was opened and left": [*form("{} - {}"), [WHEN, "", *[""] * 12]],
    "a form under a heading": [["About you", "", "Scores", *[""] * 11], *form("{} - {}")],
    "looped questions": qualtrics("{} - {} - How related are they?"),
    "files joined end to end": [*wide()[:5], wide()[0], *wide()[5:]],
    "practice trials": [
        ["rater", "phase", "word1", "word2", "score"],
        *([who, "practice", "try", "this", 1] for who in NAMES),
        *([w, "main", a, b, x] for _, a, b, w, x in LONG),
    ],
    "names with titles": wide(names=["Ms Rao", "Dr Lang", "Mira", "Tom"]),
    "a batch": wide("Batch", [1] * 6 + [2] * 6),
    "a gold score": wide("gold_score", SCORES[:, 0]),
    "a context": wide("context", ["In 1990 it rained."] * 12),
    "names over two columns": [
        ["", "", *(cell for name in NAMES for cell in (name, ""))],
        ["word1", "word2", *["score", "comment"] * 4],
        *([a, b, *(cell for x in row for cell in (x, ""))] for a, b, row in BY_PAIR),
    ],
    "a heading over the names": [["Pair", "", "Annotators", "", "", ""], *wide()],
}
UNNAMED = {
    "limesurvey's codes": limesurvey(
        ["id", "submitdate", "lastpage", "startlanguage", "seed"], "G01Q01[SQ{n:03}]"
    ),
    "numbered questions": [
        ["participant", *asked("Q{n}")],
        *([n, *row] for n, (_, row) in enumerate(BY_PERSON)),
    ],
    "long, with ids for pairs": [["item_id", "rater", "rating"], *([n, w, x] for n, _, _, w, x in LONG)],
}
DOUBTFUL = {
    "steps": (wide("Tranche", [1] * 4 + [2] * 4 + [3] * 4), "Tranche", ["--ignore", "Tranche"]),
    "a cycle": (wide("Liste", [1, 2, 3] * 4), "Liste", ["--ignore", "Liste"]),
    "a constant": (wide("Runde", [1] * 12), "Runde", ["--ignore", "Runde"]),
    "a median": (wide("Konsens", np.floor(np.median(SCORES, 1))), "Konsens", ["--ignore", "Konsens"]),
    "fractions": (wide("Kosinus", SCORES[:, 0] / 5.5), "Kosinus", ["--ignore", "Kosinus"]),
    "another study": (wide("SimLex", SCORES[:, 0] + 0.37), "SimLex", ["--ignore", "SimLex"]),
    "counts": (wide("Treffer", SCORES[:, 0] * 117), "Treffer", ["--ignore", "Treffer"]),
    "a model": (wide("GPT-4", SCORES[:, 0]), "GPT-4", ["--ignore", "@7"]),
    "an odd heading": (wide("Soll", SCORES[:, 0], ["r1", "r2", "r3", "r4"]), "Soll", ["--ignore", "Soll"]),
    "nobody's": (wide("similarity", SCORES[:, 0]), "similarity", ["--ignore", "similarity"]),
    "two questions": (
        [["a", "b", "rater", "similarity", "relatedness"], *([a, b, w, x, 3] for _, a, b, w, x in LONG)],
        "relatedness",
        ["--score", "similarity"],
    ),
    "answers in words": (
        form("{} - {}", cell="{1}"),
        "Very",
        [part for n in LEVELS for part in ("--label", f"{WORDED[n].lower()}={n}")],
    ),
    "columns of words": (
        [wide()[0], *([a, b, *(WORDED[x] for x in row)] for a, b, row in BY_PAIR)],
        "Very",
        [part for n in LEVELS for part in ("--label", f"{WORDED[n]}={n}")],
    ),
    "a form sent twice": (
        [form("{} - {}")[0], [WHEN, "Asha", *[1] * 12], *form("{} - {}")[1:]],
        "twice by Asha",
        ["--repeats", "last"],
    ),
    "a question about the person": (
        [
            [*row, cell]
            for row, cell in zip(
                form("Rate [{} - {}]"), ["Fluency [Hindi - spoken]", 4, 5, 3, 4], strict=True
            )
        ],
        "Fluency",
        ["--ignore", "@15"],
    ),
    "a coded question about the person": (
        [[*row, cell] for row, cell in zip(form("Q1[SQ{n:03}]"), ["Q2", 4, 5, 3, 4], strict=True)],
        "Q2",
        ["--ignore", "Q2"],
    ),
    "two rounds": (
        [
            ["word1", "word2", "rater", "Durchgang", "score"],
            *([a, b, w, at, x] for at in ("eins", "zwei") for _, a, b, w, x in LONG),
        ],
        "scored twice",
        ["--repeats", "first"],
    ),
    "a code": ([*wide(), ["x", "y", 99, 2, 99, 99]], "Asha", ["--unknown=99"]),
    "a code near the scale": ([*wide(), ["x", "y", 9, 2, 9, 9]], "Asha", ["--unknown", "9"]),
    "numbered people": (
        [["a", "b", "Nummer", "Wert"], *([a, b, NAMES.index(w), x] for _, a, b, w, x in LONG)],
        "",
        ["--annotator", "Nummer"],
    ),
}


@pytest.fixture
def saved(tmp_path):
    def save(rows):
        with (tmp_path / "scores.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
        return tmp_path / "scores.csv"

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "scores.xlsx")
        return tmp_path / "scores.xlsx"

    return save


@pytest.fixture
def agreement(capsys):
    def run(path, *options):
        code = main(["agreement", str(path), "--json", *options])
        output = capsys.readouterr()
        return json.loads(output.out) if code == 0 else output.err

    return run


def check(read):
    assert [[pair.source, pair.target] for pair in read.pairs] == PAIRS
    np.testing.assert_array_equal(read.scores, SCORES)


@pytest.mark.parametrize("name", PLAIN)
def test_a_plain_layout_gives_the_pairs_and_their_scores(saved, name):
    check(read_scores(saved(PLAIN[name])))


@pytest.mark.parametrize("name", UNNAMED)
def test_pairs_that_have_only_a_code_keep_their_scores(saved, name):
    np.testing.assert_array_equal(read_scores(saved(UNNAMED[name])).scores, SCORES)


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubt_names_its_column_and_the_option_that_settles_it(saved, agreement, name):
    rows, named, options = DOUBTFUL[name]
    expected = agreement(saved(wide()))["alpha_interval"]
    message = agreement(saved(rows))
    assert isinstance(message, str)
    assert named in message
    assert options[0] in message
    settled = agreement(saved(rows), *options)
    assert (settled["items"], settled["annotators"], settled["alpha_interval"]) == (12, 4, approx(expected))


def test_a_doubtful_column_can_be_confirmed_and_an_annotator_excluded(saved, agreement):
    path = saved(wide("Lee", [3] * 12))
    assert agreement(path, "--score", "lee")["annotators"] == 5
    without = agreement(path, "--score", "Lee", "--exclude", "Lee")
    assert (without["names"], without["each_annotator"][4]["stands_out"]) == (NAMES, True)
    assert "no one column “Li”" in agreement(path, "--score", "Li")


def test_lists_pasted_side_by_side_in_different_orders_are_not_lined_up(saved, agreement):
    one, other = own_sheets(lambda who: who)["Asha"], own_sheets(lambda who: who)["Ravi"]
    assert "not in the same order" in agreement(saved([a + b for a, b in zip(one, other, strict=True)]))


def own_sheets(heading=lambda who: "score"):
    def sheet(who, scores):
        rows = [[*pair, x] for pair, x in zip(PAIRS, scores, strict=True)]
        return [["word1", "word2", heading(who)], *(rows if who == "Asha" else rows[::-1])]

    return {who: sheet(who, scores) for who, scores in BY_PERSON}


@pytest.mark.parametrize(
    "sheets",
    [
        own_sheets(),
        own_sheets(lambda who: who),
        own_sheets(lambda who: "Wert"),
        {who: rows[1:] for who, rows in own_sheets().items()},
        {"Read me": [["Scale"], [1, "unrelated"], [5, "same"]], **own_sheets(), "Gold": own_sheets()["Tom"]},
        {**own_sheets(), "People": [["name", "town", "years"], ["Asha", "Pune", 3], ["Ravi", "Goa", 4]]},
        {"Part 1": wide()[:7], "Part 2": [wide()[0], *wide()[7:]]},
    ],
)
def test_every_sheet_of_scores_is_read(workbook, sheets):
    check(read_scores(workbook(sheets)))


def test_sheets_that_may_be_rounds_or_differ_in_their_headings_are_not_guessed_at(workbook, agreement):
    path = workbook({"Before": wide(), "After": wide()})
    assert "--sheet" in agreement(path)
    assert agreement(path, "--sheet", "After")["items"] == 12
    assert "Its sheets are: Before, After" in agreement(path, "--sheet", "Never")
    path = workbook(own_sheets(lambda who: "mine" if who == "Tom" else "score"))
    assert "“mine”" in agreement(path)
    assert agreement(path, "--score", "score", "--score", "mine")["names"] == NAMES


def test_label_studios_json_is_read(tmp_path):
    def annotation(who, x):
        return {"completed_by": who, "result": [{"from_name": "sim", "value": {"rating": x}}]}

    tasks = [
        {"id": 1, "data": {"word1": a, "word2": b}, "annotations": list(map(annotation, range(1, 5), row))}
        for a, b, row in BY_PAIR
    ]
    short = [{"word1": a, "word2": b, "annotator": w, "sim": [{"rating": x}]} for _, a, b, w, x in LONG]
    for records in (tasks, short):
        (tmp_path / "scores.json").write_text(json.dumps(records))
        check(read_scores(tmp_path / "scores.json"))


def test_comments_contexts_and_unknown_words_are_kept(saved):
    rows = [
        ["word1", "word2", "context", "rater", "score", "comment"],
        ["bank", "shore", "by the river", "A", 9, "clear"],
        ["bank", "shore", "for money", "A", 1, ""],
        ["bank", "shore", "for money", "B", "I don’t know", ""],
        ["bank", "shore", "by the river", "B", 8, ""],
    ]
    read = read_scores(saved(rows))
    np.testing.assert_array_equal(read.scores, [[9, 8], [1, np.nan]])
    assert (read.comments, read.unknown.tolist()) == ({(0, 0): "clear"}, [[False, False], [False, True]])
    assert read.pairs[1].columns == (("context", "for money"),)


def test_what_a_platform_knows_of_a_person_is_not_kept_with_the_pair(saved):
    rows = [
        ["word1", "word2", "rater", "town", "score"],
        *([a, b, w, f"{w}ville", x] for _, a, b, w, x in LONG),
    ]
    assert not any(pair.columns for pair in read_scores(saved(rows)).pairs)


@pytest.mark.parametrize("is_code", [True, False])
def test_a_zero_that_does_not_behave_as_a_low_score_is_asked_about(saved, agreement, is_code):
    chance = np.random.default_rng(0)
    scores = (chance.uniform(0, 4, (60, 1)) + chance.normal(0, 0.7, (60, 4))).round().clip(int(is_code), 4)
    scores[chance.random(scores.shape) < 0.08 * is_code] = 0
    path = saved([wide()[0], *([f"s{n}", f"t{n}", *row] for n, row in enumerate(scores))])
    assert ("--unknown 0" in agreement(path)) == is_code
    assert agreement(path, "--range", "0", "4")["items"] == 60


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        *(
            (name, [], {"items": 20, "annotators": 4, "alpha_interval": 0.259})
            for name in (
                "form-responses.csv",
                "batch-column.csv",
                "sheet-each.xlsx",
                "json-cells.csv",
                "percent.csv",
            )
        ),
        ("na.csv", [], {"alpha_interval": 0.260}),
        ("probability-column.csv", [], {"annotators": 2, "alpha_interval": 0.935}),
        ("cannot-decide.tsv", ["--unknown", "0"], {"alpha_ordinal": 0.226}),
        ("repeated-pair.tsv", [], {"items": 153, "alpha_interval": 0.753}),
        ("merged-header.xlsx", [], {"items": 5, "annotators": 2}),
        ("dropout.tsv", [], {"spearman": 0.713, "mean_difference": -0.465}),
    ],
)
def test_tables_cut_from_wordsim353(shared, agreement, name, options, expected):
    path = shared / "inputs" / "scores" / name
    found = agreement(path, *options)
    assert {key: found[key] for key in expected} == approx(expected, abs=5e-4)
    assert not options or " ".join(options) in agreement(path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(3))
def test_any_damage_and_any_choices_give_scores_or_a_message(saved, seed, tries=25):
    chance = random.Random(seed)
    junk = [
        "",
        "NA",
        "?",
        "x",
        "0",
        "-1",
        "1e308",
        "[",
        "{}",
        "[[]]",
        '{"a": 1, "b": 2}',
        "Mean",
        "a - b",
        "score",
    ]
    for _ in range(tries):
        rows = [list(row) for row in chance.choice(list(PLAIN.values()))][: chance.choice([2, 3, 9, 60])]
        for _ in range(chance.randrange(4)):
            row, place, cell = chance.choice(rows), chance.randrange(min(map(len, rows))), chance.choice(junk)
            for changed in chance.choice([[row], [row], rows[1:], rows[:1]]):
                changed[place] = cell
        with suppress(InputError):
            sheet = load_sheet(saved(rows), Progress())
            places = chance.choices(range(len(sheet.headings)), k=chance.randrange(3))
            choices = Choices(
                chance.choice([None, None, "columns", "rows", "long"]),
                {place: chance.choice(list(Role)) for place in places},
                repeats=chance.choice([None, "all", "first", "last"]),
            )
            if read := preview(sheet, choices).table:
                assert read.scores.shape == (len(read.pairs), len(read.annotators))
                assert not np.isinf(read.scores).any()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[{}]",
        "[1]",
        "{",
        "null",
        "[" * 9999,
        '[{"data": {}, "annotations": [1]}]',
        '{"a": [[1, 2]]}',
    ],
)
def test_json_that_holds_no_scores_is_refused(tmp_path, text):
    (tmp_path / "scores.json").write_text(text)
    with pytest.raises(InputError, match=r"scores\.json"):
        read_scores(tmp_path / "scores.json")
