"""`lexitool agreement`, and the tables that it and the window read."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from pytest import approx

from lexitool.cli.main import main
from lexitool.errors import InputError
from tests.sessions.tables import read_scores

WIDE = ("source|target|Asha|Ravi", "घर|house|0|0", "null|nan|5|6", "NA|007|10|9", "नदी|cup||3")
SCORES = [[0, 0], [5, 6], [10, 9], [np.nan, 3]]
JUDGEMENTS = [
    (source, target, name, score)
    for source, target, *scores in (row.split("|") for row in WIDE[1:])
    for name, score in zip(("Asha", "Ravi"), scores, strict=True)
    if score
]


@pytest.fixture
def agreement(capsys):
    def run(path, *options):
        assert main(["agreement", str(path), "--json", *options]) == 0
        output = capsys.readouterr()
        return json.loads(output.out) | {"said": output.err}

    return run


def test_json_has_the_names_that_scripts_rely_on(table, agreement):
    result = agreement(table(*WIDE))
    assert (result["items"], result["annotators"]) == (3, 2)
    assert result["alpha_interval"] == approx(0.9819, abs=5e-5)
    assert "reason" not in result


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["a|b|7|7", "c|d|7|7", "e|f|7|7"], "nothing varies"),
        (["a|b|1|", "c|d|2|", "e|f||3", "g|h||4"], "No shared items"),
    ],
)
def test_undefined_alpha_is_null_with_a_reason(table, agreement, rows, reason):
    result = agreement(table(WIDE[0], *rows))
    assert result["alpha_interval"] is None
    assert reason in result["reason"]


def test_the_plain_output_explains_each_figure(table, capsys):
    assert main(["agreement", str(table(*WIDE))]) == 0
    output = capsys.readouterr().out
    assert "3 shared items" in output
    assert "0.982" in output
    assert "beyond chance" in output


@pytest.mark.parametrize(
    ("name", "people", "items", "alpha"), [("set1", 13, 153, 0.6664), ("set2", 16, 200, 0.4729)]
)
def test_wordsim353(shared, agreement, name, people, items, alpha):
    result = agreement(shared / "samples" / "wordsim353" / f"{name}.tab")
    assert (result["annotators"], result["items"]) == (people, items)
    assert result["alpha_interval"] == approx(alpha, abs=5e-5)
    assert "Human (mean)" in result["said"]


@pytest.mark.parametrize(
    ("rows", "how"),
    [
        (WIDE, {"encoding": "utf-16"}),
        (WIDE, {"separator": ",", "name": "scores.csv", "encoding": "utf-8-sig"}),
        (("Our study of 2026", "", *WIDE[:3], "", *WIDE[3:]), {}),
        (WIDE[1:], {}),
        (("source|target|SD|RK", *WIDE[1:]), {}),
        ((WIDE[0] + "|mean_score|SD", *(row + "|5|1" for row in WIDE[1:])), {}),
        (("name|translation|Asha|Ravi", *WIDE[1:]), {}),
        (tuple(row.replace("|", "||", 1) for row in WIDE), {}),
        (tuple("{2}|{1}|{0}|{3}".format(*row.split("|")) for row in WIDE), {}),
        (("score|source|target|annotator", *(f"{x}|{s}|{t}|{n}" for s, t, n, x in JUDGEMENTS)), {}),
        (("hi|en|1|2", *WIDE[1:]), {}),
        (("Word 1|Word 2|101|205", *WIDE[1:]), {}),
        (("id|" + WIDE[0], *(f"{n}|{row}" for n, row in enumerate(WIDE[1:]))), {}),
        ((WIDE[0] + "|Comment", *(row + "|odd" for row in WIDE[1:])), {}),
        ((WIDE[0] + "|Average", *(row + "|5" for row in WIDE[1:])), {}),
        (("source|target|annotator|score", *map("|".join, JUDGEMENTS)), {}),
        (("Rater|Word 1|Word 2|Rating", *(f"{n}|{s}|{t}|{x}" for s, t, n, x in JUDGEMENTS)), {}),
        (("source|target|score|rater", *(f"{s}|{t}|{x}|{ord(n[0])}" for s, t, n, x in JUDGEMENTS)), {}),
        (tuple(map("|".join, JUDGEMENTS)), {}),
    ],
)
def test_every_usual_layout_gives_the_same_scores(table, rows, how):
    read = read_scores(table(*rows, **how))
    assert [(pair.source, pair.target) for pair in read.pairs] == [tuple(r.split("|")[:2]) for r in WIDE[1:]]
    np.testing.assert_array_equal(read.scores, SCORES)


def test_a_workbook_is_read(tmp_path):
    book = Workbook()
    for row in (["source", "target", "A", "B"], ["घर", "house", 0, 7.5], ["नदी", "cup", None, 3]):
        book.active.append(row)
    book.save(tmp_path / "scores.xlsx")
    np.testing.assert_array_equal(read_scores(tmp_path / "scores.xlsx").scores, [[0, 7.5], [np.nan, 3]])


def test_decimal_commas_and_indian_digits(table):
    read = read_scores(table(WIDE[0], "a|b|7,5|७.५", "c|d|১০|০", separator=";"))
    assert read.scores.tolist() == [[7.5, 7.5], [10, 0]]


def test_a_first_pair_of_words_like_headings_is_not_lost(table):
    assert read_scores(table("word|term|9|8", "cat|dog|4|5")).scores.tolist() == [[9, 8], [4, 5]]


def test_a_column_of_means_is_known_by_its_values(table):
    scores = np.random.default_rng(0).integers(0, 11, (12, 3))
    rows = (f"s{n}|t{n}|{row.mean():.2f}|" + "|".join(map(str, row)) for n, row in enumerate(scores))
    read = read_scores(table("source|target|Mittelwert|A|B|C", *rows))
    assert read.annotators == ["A", "B", "C"]
    assert "Mittelwert" in read.notes[0]


def test_annotators_who_agree_are_not_taken_for_a_mean(table):
    read = read_scores(table("source|target|A|B|C", *(f"s{n}|t{n}|{n}|{n}|{n}" for n in range(11))))
    assert read.annotators == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        ((*WIDE, "a|b|11|3"), 6, "“Asha” has 11, which is out of range"),
        ((*WIDE, "a|b|3|-1"), 6, "“Ravi” has -1, which is out of range"),
        ((*WIDE[:2], "", "a|b|3|seven"), 4, "“seven”, which is not a number"),
        ((*WIDE, "a|b|inf|3"), 6, "not a number"),
        (("a|b|1|7", "a|b|2|8", "c|d|1|3", "c|d|2|4"), 2, "--annotator COLUMN"),
        ((*WIDE, "a||1|3"), 6, "a word of the pair is missing"),
        ((*WIDE, "घर|House|0|0"), 6, "scored twice: here and on line 2"),
        (
            ("source|target|annotator|score", "a|b|Asha|1", "a|b|Ravi|2", "a|b|asha|3"),
            4,
            "scored twice by Asha",
        ),
        (("source|target|annotator|score", "a|b|Asha|1", "a|b||2"), 3, "name is missing"),
        (("source|target", "a|b"), 2, "two words and then the scores"),
    ],
)
def test_a_fault_is_refused_with_its_line(table, capsys, rows, line, cause):
    path = table(*rows)
    assert main(["agreement", str(path)]) == 2
    output = capsys.readouterr()
    assert f"{path}, line {line}: " in output.err
    assert cause in output.err
    assert not output.out


def test_a_pair_asked_again_is_named_and_kept(table, agreement):
    result = agreement(table(*WIDE, "घर|house|1|2", *(f"s{n}|t|1|2" for n in range(20))))
    assert result["items"] == 24
    assert "line 6: the pair घर – house is scored twice: here and on line 2" in result["said"]


def test_three_level_scores_get_kappa_and_a_mean_for_each_method(table, agreement):
    result = agreement(table(WIDE[0] + "|method", "a|b|1|1|x", "c|d|0|0,5|x", "e|f|0|0|y"))
    assert result["kappa"] == approx(0.5)
    assert [(method["method"], method["mean"]) for method in result["methods"]] == [("x", 0.625), ("y", 0)]


def test_another_scale_can_be_named(table, agreement):
    result = agreement(table(WIDE[0], "a|b|0|0", "c|d|50|60", "e|f|100|90"), "--range", "0", "100")
    assert result["alpha_interval"] == approx(0.9819, abs=5e-5)


CELLS = st.sampled_from(
    [
        *(
            "",
            "a",
            "b",
            "1",
            "2",
            "0,5",
            "11",
            "?",
            "NA",
            "a - b",
            "c - d",
            "Q1",
            '[{"x": 1}]',
            "{}",
            "1e308",
        ),
        *(
            "source",
            "target",
            "rater",
            "mean",
            "id",
            "method",
            "score",
            "comment",
            "Timestamp",
            "not known by",
        ),
        *("Input.a1", "Input.a2", "Answer.b1", "Answer.b2", "Answer.c.1", "true", "status", "rejected"),
    ]
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(CELLS, max_size=6).map("|".join), max_size=5))
def test_any_table_gives_scores_or_a_message(table, rows):
    with suppress(InputError):
        read = read_scores(table(*rows))
        assert read.scores.shape == (len(read.pairs), len(read.annotators))


@pytest.mark.parametrize("header", [["item|Asha|Ravi|Mira"], []])
def test_scores_are_never_taken_for_the_second_word(table, header):
    with pytest.raises(InputError, match=r"second word of the pair is missing.*holds numbers"):
        read_scores(table(*header, "cat|1|2|9", "dog|5|6|5", "sun|9|8|7"))


@pytest.mark.parametrize("words", ["word2|word1", "Kannada|Hindi"])
def test_a_row_for_each_judgement_may_begin_with_the_score_and_spell_a_name_loosely(table, words):
    rows = "1|R. Rao|cat|dog", "2|Asha|cat|dog", "7|r rao|sun|moon", "9|Asha.|sun|moon"
    read = read_scores(table(f"score|annotator|{words}", *rows))
    assert (read.annotators, read.scores.tolist()) == (["R. Rao", "Asha"], [[1, 2], [7, 9]])
    assert read.pairs[0].source == ("dog" if "1" in words else "cat")


@pytest.mark.parametrize(
    "extra", ["Total", "Sum", "Difference", "min|max|n", "pair id", "Time (s)", "Confidence", "Frequency"]
)
def test_a_column_that_keeps_account_is_named_and_is_no_annotator(table, extra):
    rows = [f"{word}|x|{n}|{2 * n}" + f"|{n}" * len(extra.split("|")) for n, word in enumerate("abc", 1)]
    read = read_scores(table(f"source|target|Asha|{'Ravi' if 'max' in extra else 'Max'}|{extra}", *rows))
    assert read.scores.tolist() == [[1, 2], [2, 4], [3, 6]]
    assert len(read.notes) == len(extra.split("|"))


@pytest.mark.parametrize("name", ["Judge", "User", "Subject"])
def test_an_annotator_may_be_called_by_their_role(table, name):
    read = read_scores(table(f"word1|word2|{name}|Expert", "cat|gato|1|2", "dog|perro|5|6"))
    assert (read.annotators, read.scores.tolist()) == ([name, "Expert"], [[1, 2], [5, 6]])


def test_a_forms_timestamp_is_no_word_and_an_unnamed_score_is_not_guessed(table):
    rows = "10:00|X|a|b|3", "10:01|Y|a|b|4", "10:02|X|c|d|7", "10:03|Y|c|d|9"
    read = read_scores(table("Timestamp|annotator|Kannada|Hindi|score", *rows))
    assert read.scores.tolist() == [[3, 4], [7, 9]]
    with pytest.raises(InputError, match="several columns of numbers"):
        read_scores(table("source|target|annotator|go|mark", "a|b|X|1|3", "a|b|Y|1|4"))
