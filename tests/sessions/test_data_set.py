"""The data set and the report of a study with checks, repeats, an exclusion and a second round."""

import io
from datetime import date
from statistics import mean, stdev
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from lxml import html
from pytest import approx

from lexitool import __version__
from lexitool.cli.main import main
from lexitool.gui.sessions.plots import report_pictures
from lexitool.progress import Progress
from lexitool.project import sessions as stored
from lexitool.records.session import RELATEDNESS, Annotator, Answer, Briefing, Ruling, SessionPair, now
from lexitool.records.study import Design, Sampling
from lexitool.services.sessions.importing import import_scores
from lexitool.services.sessions.panel import exclude_annotator, restore_annotator
from lexitool.services.sessions.publishing import export_data_set, export_gold, export_raw
from lexitool.services.sessions.results import adjudicate, load_results
from tests.sessions.tables import read_scores

NAMES = ("Asha Rao", "Ravi", "Mira", "Tomás")
PAIRS = [
    *(SessionPair(f"s{n}", f"t{n}", columns=(("POS", "N"), ("mean", f"own {n}"))) for n in range(6)),
    SessionPair("same", "same", expected=10),
    SessionPair("s0", "t0", repeat_of=0),
    SessionPair("try", "this", practice=True),
]
# A row for each annotator. None is "I don't know".
GIVEN = (
    (1, 5, 9, 2, None, 7, 10, 2, 0),
    (2, 6, None, 9, None, 8, 8, 2, 0),
    (0, 4, 10, 4, 3, 6, 9, 3, 0),
    (9, 1, 0, 5, 5, 2, 1, 1, 0),
)


def add(project, pairs, given, design, name="Study"):
    briefing = Briefing(f"uid {name}", name, RELATEDNESS, "hi", "mr", "Score them.")
    session = stored.add_session(
        project, briefing, [Annotator(who, "hi", "page") for who in NAMES], pairs, design
    )
    for who, scores in enumerate(given):
        answers = (Answer(score, score is None, "my aunt says so", now()) for score in scores)
        stored.save_answers(project, session, who, enumerate(answers))
    stored.set_closed(project, session, now())
    return session


@pytest.fixture
def study(project):
    session = add(
        project, PAIRS, GIVEN, Design(sampling=Sampling("file", {"file": "Mira.csv", "removed": 2}))
    )
    exclude_annotator(project, session, 3, "tomás told Asha that he guessed")
    return session


def results_of(project, session):
    return load_results(project, session, Progress())


def gold_of(results, folder):
    export_gold(results, folder / "gold.tsv")
    return pd.read_csv(folder / "gold.tsv", sep="\t")


def test_the_gold_set_has_n_mean_deviation_and_the_leads_columns(project, study, tmp_path):
    results = results_of(project, study)
    adjudicate(project, results, 3, Ruling(3))
    gold = gold_of(results, tmp_path)
    given = [[row[n] for row in GIVEN[:3] if row[n] is not None] for n in (0, 1, 2, 3, 5)]
    assert gold["source"].tolist() == ["s0", "s1", "s2", "s3", "s5"]
    assert (gold["n"].tolist(), gold["not_known"].tolist()) == ([3, 3, 2, 3, 3], [0, 0, 1, 0, 0])
    assert gold["mean"].tolist() == approx(list(map(mean, given)))
    assert gold["sd"].tolist() == approx(list(map(stdev, given)), abs=1e-4)
    assert gold["score"].tolist() == [1, 5, 9.5, 3, 7]
    assert gold["adjudicated"].tolist() == ["no", "no", "no", "yes", "no"]
    assert gold.loc[0, ["POS", "own_mean"]].tolist() == ["N", "own 0"]


def test_i_do_not_know_means_the_same_in_the_figures_the_gold_set_and_a_reimport(project, study, tmp_path):
    results = results_of(project, study)
    export_raw(results, path := tmp_path / "raw.tsv")
    again = results_of(project, import_scores(project, read_scores(path), path, ("", ""), Progress()))
    assert results.agreement.items == again.agreement.items == len(results.gold_set()) == 5
    assert again.gold_set() == results.gold_set()
    assert again.unknown.sum(axis=1).tolist() == [0, 0, 1, 0, 2, 0]
    for key in ("alpha_interval", "spearman", "icc"):
        assert again.agreement.figures[key].value == approx(results.agreement.figures[key].value)


def test_an_excluded_annotator_keeps_a_row_and_counts_again_when_restored(project, study):
    results = results_of(project, study)
    rows = [(r.scores, r.unknown, r.repeat_gap, r.checks_passed, r.excluded) for r in results.annotators]
    assert rows == [(5, 1, 1, 1, False), (4, 2, 0, 1, False), (6, 0, 3, 1, False), (6, 0, 8, 0, True)]
    restore_annotator(project, study, 3)
    restored = results_of(project, study)
    assert restored.annotators[3].alpha_without == approx(results.agreement.figures["alpha_interval"].value)
    assert restored.gold(0) == 3


def test_both_rounds_are_kept_and_the_later_one_gives_the_gold_score(project, study, tmp_path):
    design = Design("second_round", study, Sampling("disputed", {"gap": 5}))
    later = add(project, [SessionPair("s3", "t3", origin=3)], [[3], [4], [5], [10]], design, "Again")
    add(project, [SessionPair("s0", "t0", origin=0)], [[9]] * 4, Design("pilot", study), "Pilot")
    gold = gold_of(results_of(project, study), tmp_path).set_index("source")
    assert gold.loc["s3", ["score", "mean", "round_2_n", "round_2_mean", "round_2_sd"]].tolist() == [
        4,
        5,
        3,
        4,
        1,
    ]
    assert (gold.loc["s0", "score"], gold["round_2_n"].count()) == (1, 1)
    adjudicate(project, results_of(project, later), 0, Ruling(6))
    assert results_of(project, study).gold(3) == 6


@pytest.mark.parametrize("named", [False, True])
def test_the_data_set_states_the_design_and_names_nobody_unless_asked(qapp, project, study, tmp_path, named):
    add(
        project,
        [SessionPair("s3", "t3", origin=3)],
        [[3], [4], [5], [10]],
        Design("second_round", study),
        "Again",
    )
    for model, scores in (("One", [1, 5, 9, 4, 3, 8]), ("Two", [3, 1, 9, 4, 3, 5])):
        stored.save_predictions(project, study, model, scores)
    results = results_of(project, study)
    adjudicate(project, results, 3, Ruling(3, "Ravi misread it"))
    export_data_set(
        results, tmp_path / "set.zip", report_pictures, Progress(), **({"named": True} if named else {})
    )
    with ZipFile(tmp_path / "set.zip") as packed:
        files = {name: packed.read(name).decode() for name in packed.namelist()}
    assert set(files) == {"pairs.tsv", "scores.tsv", "scores-round-2.tsv", "report.html"}
    page = html.fromstring(files["report.html"])
    report = " ".join([*page.itertext(), *page.xpath("//@alt")])
    everything = " ".join([report, *(text for name, text in files.items() if name.endswith(".tsv"))])
    for private in ("Asha", "Ravi", "Mira", "tomás", "my aunt"):
        assert (private in everything) == named
    for stated in (
        *(__version__, date.today().isoformat(), "Hindi and Marathi", "in a file", "Removed by the lead: 2"),
        *("Excluded", "that he guessed", "misread it", "Second round", "Lead in Spearman", "95% interval"),
    ):
        assert stated in report
    rounds = [
        pd.read_csv(io.StringIO(files[name]), sep="\t") for name in ("scores.tsv", "scores-round-2.tsv")
    ]
    people = rounds[0].columns[2:5]
    assert sorted(zip(rounds[0].loc[3, people], rounds[1].loc[0, people], strict=True)) == [
        (2, 3),
        (4, 5),
        (9, 4),
    ]


def test_the_command_line_writes_a_data_set_and_never_over_its_input(table, tmp_path):
    path = table("source|target|Asha|Ravi|Mira", "a|b|1|2|9", "c|d|5|?|0", "e|f|9|8|1")
    assert main(["agreement", str(path), "--exclude", "Mira", "--data-set", str(tmp_path / "set.zip")]) == 0
    with ZipFile(tmp_path / "set.zip") as packed:
        np.testing.assert_array_equal(pd.read_csv(packed.open("pairs.tsv"), sep="\t")["score"], [1.5, 8.5])
    assert main(["agreement", str(path), "--data-set", str(path)]) == 2
