"""Where pairs come from, and what a closed session gives."""

import base64
import csv

import numpy as np
import pytest
from lxml import html
from pytest import approx
from scipy import stats

from lexitool.engine.published.ti_cue import ti_cue, topic_model
from lexitool.errors import InputError
from lexitool.gui.sessions.plots import report_pictures
from lexitool.progress import Progress
from lexitool.project.sessions import load_pairs, load_session
from lexitool.records.session import TITLES, Ruling, SessionPair
from lexitool.records.settings import Settings
from lexitool.services.corpus.contents import set_function_words
from lexitool.services.induction.induce import prepare_task
from lexitool.services.induction.relatedness import fit_relatedness
from lexitool.services.sessions import pairs as session_pairs
from lexitool.services.sessions import recipe as session_recipe
from lexitool.services.sessions.models import Predictor, predict
from lexitool.services.sessions.publishing import export_gold, export_raw, export_report
from lexitool.services.sessions.results import adjudicate, load_results
from lexitool.services.sessions.scoring_state import sit_together
from lexitool.services.sessions.setup import close_session
from tests.lexicon.edits import Edit, apply_edits
from tests.sessions.tables import read_scores

NOTE = '=1+1, "so"\t<b>x</b>'


def give(project, session, *columns):
    sitting = sit_together(project, session)
    for annotator, scores in enumerate(columns):
        for sitting.place, score in enumerate(scores):
            sitting.give(annotator, score, NOTE if score == 9 else "")


def closed(project, session):
    close_session(project, session)
    return load_results(project, session, Progress())


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as opened:
        return list(csv.reader(opened, delimiter="\t"))


@pytest.fixture
def results(project, make_session):
    session = make_session(name="<script>x</script>")
    give(project, session, [0, 5, 10, None], [0, 6, 9, 3])
    return closed(project, session)


def test_an_open_session_gives_out_no_score_of_people_or_models(project, make_session):
    session = make_session()
    give(project, session, [1, 2, 3, 4], [1, 2, 3, 4])
    with pytest.raises(InputError, match="hidden until the session is closed"):
        load_results(project, session, Progress())
    with pytest.raises(InputError, match="hidden until the session is closed"):
        predict(project, load_session(project, session), [Predictor("Lexitool", "ranker")], Progress())


def test_a_closed_session_takes_no_more_scores(project, results):
    with pytest.raises(InputError, match="closed"):
        give(project, results.session.id, [1])


def test_the_export_has_0_for_a_zero_and_nothing_for_a_skip(results, tmp_path):
    assert results.agreement.items == 3
    assert results.agreement.figures["alpha_interval"].value == approx(0.9819, abs=5e-5)
    export_raw(results, tmp_path / "raw.tsv", named=True)
    rows = rows_of(tmp_path / "raw.tsv")
    assert [row[2:4] for row in rows] == [["Asha", "Ravi"], ["0", "0"], ["5", "6"], ["10", "9"], ["", "3"]]
    assert [row[4] for row in rows[3:]] == [f"Ravi: {NOTE}", "Asha: did not know a word"]
    np.testing.assert_array_equal(read_scores(tmp_path / "raw.tsv").scores, results.scores)


def test_adjudication_changes_the_gold_and_nothing_else(project, results, tmp_path):
    adjudicate(project, results, 1, Ruling(8, "talked it over"))
    again = load_results(project, results.session.id, Progress())
    assert again.agreement == results.agreement
    assert again.raw(1) == ["5", "6"]
    for adjudicated, gold in ((True, ["0", "8", "9.5"]), (False, ["0", "5.5", "9.5"])):
        export_gold(again, tmp_path / "gold.tsv", adjudicated=adjudicated)
        assert [row[2] for row in rows_of(tmp_path / "gold.tsv")[1:]] == gold
    adjudicate(project, again, 1, None)
    assert load_results(project, results.session.id, Progress()).gold(1) == 5.5


def test_an_export_cannot_replace_the_project(project, results):
    with pytest.raises(InputError, match=r"must end in \.tsv"):
        export_raw(results, project.path)


def test_practice_does_not_count(project, make_session):
    session = make_session(pairs=5, practice=2)
    give(project, session, [0, 10, 1, 5, 8], [10, 0, 1, 5, 8])
    results = closed(project, session)
    assert (len(results.pairs), results.agreement.figures["alpha_interval"].value) == (3, 1)


def test_the_report_is_one_file_with_its_plots_and_users_text_as_text(qapp, results, tmp_path):
    export_report(results, tmp_path / "report.html", report_pictures, Progress(), named=True)
    page = html.parse(tmp_path / "report.html").getroot()
    assert page.findtext(".//h1") == "<script>x</script>"
    assert not page.xpath("//script | //b | //*[@href]")
    assert "0.982" in page.text_content()
    assert NOTE in page.text_content()
    pictures = [base64.b64decode(source.partition("base64,")[2]) for source in page.xpath("//@src")]
    assert len(set(pictures)) == 3
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)


def test_a_lists_languages_are_told_from_its_words(sample_run):
    hindi, marathi, english = sample_run.source.forms[:40], sample_run.target.forms[:40], ["cat", "dog"] * 20
    for sides, languages in (
        ((marathi, hindi), ("mr", "hi")),
        ((hindi, hindi[::-1]), ("hi", "hi")),
        ((english, english), ("", "")),
        ((english, marathi), ("", "mr")),
    ):
        assert session_pairs.session_languages(list(map(SessionPair, *sides)), sample_run) == languages


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"names": ("Asha", "asha")}, "same name"),
        ({"names": ("Asha", " ")}, "every annotator a name"),
        ({"names": ("Asha",)}, "2 or more"),
        ({"practice": 4}, "Leave some to be scored"),
        ({"pairs": [SessionPair("a" * 600, "b")]}, "too long"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(make_session, plan, cause):
    with pytest.raises(InputError, match=cause):
        make_session(**plan)


def test_pairs_carry_example_sentences(project, make_session):
    pair = load_pairs(project, make_session())[0]
    assert pair.source_examples
    assert all(pair.source in sentence for sentence in pair.source_examples)
    assert all(pair.target in sentence for sentence in pair.target_examples)


def test_the_papers_recipe_repeats_no_word_and_leaves_out_function_words(project, sample_run):
    pairs = session_pairs.commonest_words(project, sample_run, 100, Progress()).pairs
    assert 90 < len(pairs) <= 127
    for side, words in (
        (sample_run.source, [p.source for p in pairs]),
        (sample_run.target, [p.target for p in pairs]),
    ):
        assert len({side.groups[side.find(word)] for word in words}) == len(pairs)
        assert not set(words) & set(side.forms[:20])


def test_the_papers_own_pairs_come_first_and_others_only_make_up_their_number(
    sample_corpus, sample_run, monkeypatch
):
    closest, further = session_recipe.recipe_pairs(sample_corpus, sample_run, 100, Progress())
    task = prepare_task(sample_corpus, Settings("hi", "mr"), Progress())
    words = task.source.vocabulary, task.target.vocabulary
    topics = topic_model(task, task.source, task.target, Progress())

    def is_best(pair, own):
        scores = ti_cue(topics[own], topics[1 - own], 0).rows(np.array([words[own].find(pair[own])]))
        return scores.argmax() == words[1 - own].find(pair[1 - own])

    assert closest and all(is_best(pair, 0) or is_best(pair, 1) for pair in closest)
    assert further
    monkeypatch.setattr(session_recipe, "PAIRS_A_WORD", len(closest) / 100)
    assert session_recipe.recipe_pairs(sample_corpus, sample_run, 100, Progress()) == (closest, [])


def test_the_papers_recipe_uses_the_projects_own_function_words(project, sample_run):
    first = {pair.source for pair in session_pairs.commonest_words(project, sample_run, 10, Progress()).pairs}
    set_function_words(project, "hi", " ".join(first))
    assert not first & {
        p.source for p in session_pairs.commonest_words(project, sample_run, 10, Progress()).pairs
    }


def test_a_spread_covers_the_range_though_most_pairs_are_unrelated():
    chance = np.random.default_rng(0)
    scores = chance.beta(1, 8, (300, 3000))
    scores[:5] = np.nan
    cells = session_pairs.spread_over(scores, 100, chance)
    assert len({row for row, _ in cells}) == len({column for _, column in cells}) == 100
    assert np.histogram([scores[cell] for cell in cells], 5)[0].min() >= 10


def test_a_spread_sample_is_in_no_order_and_a_model_is_scored_on_what_it_covers(
    project, sample_corpus, sample_run, make_session
):
    pairs = session_pairs.evenly_spread(project, sample_run, 60, Progress()).pairs
    model = fit_relatedness(sample_corpus, sample_run.settings, Progress())
    predicted = model.score([(pair.source, pair.target) for pair in pairs])
    assert abs(stats.spearmanr(range(60), predicted).statistic) < 0.65
    gold = np.clip(np.random.default_rng(0).normal(predicted), 0, 8).round(1).tolist()
    session = make_session(pairs=[*pairs, SessionPair("unheard", "of")])
    give(project, session, [*gold, 1], [*gold, 1])
    close_session(project, session)
    assert not predict(project, load_session(project, session), [Predictor("Lexitool", "ranker")], Progress())
    ((name, covered, *shown, about),) = load_results(project, session, Progress()).model_tables()[0].rows
    assert about == "weighs many kinds of evidence"
    assert (name, covered) == ("Lexitool", "60 of 61 (98%)")
    expected = [
        test(predicted, gold).statistic for test in (stats.pearsonr, stats.spearmanr, stats.kendalltau)
    ]
    assert [float(cell.split()[0]) for cell in shown] == approx(expected, abs=2e-3)


def test_pairs_from_the_reviewed_dictionary(project, sample_run):
    def listed(rejected):
        pairs = session_pairs.reviewed(project, sample_run, 9, Progress(), rejected=rejected).pairs
        return {(pair.source, pair.target) for pair in pairs}

    with pytest.raises(InputError, match="No pairs have been accepted"):
        listed(False)
    edits = [Edit("पानी", "status", "accepted", "पाणी"), Edit("पानी", "status", "rejected", "नदी")]
    apply_edits(project, edits, ("hi", "mr"))
    assert listed(False) == {("पानी", "पाणी")}
    assert listed(True) == {("पानी", "पाणी"), ("पानी", "नदी")}


def test_the_default_sample_mixes_translations_with_other_pairs_and_repeats_no_word(project, sample_run):
    run, listed = sample_run, session_pairs.worth_scoring(project, sample_run, 40, Progress())
    ids = [(run.source.find(pair.source), run.target.find(pair.target)) for pair in listed.pairs]
    assert len({run.source.groups[a] for a, _ in ids}) == len({run.target.groups[b] for _, b in ids}) == 40
    assert sum(run.forward.candidates[a, 0] == b for a, b in ids) == 10
    assert not any(word.isascii() for pair in listed.pairs for word in (pair.source, pair.target))
    many = session_pairs.worth_scoring(project, run, 3000, Progress())
    assert f"only {len(many.pairs):,} pairs" in many.note


def test_an_unknown_word_is_no_rating_and_leaves_the_others_standing(project, make_session):
    pairs = [SessionPair(word, "title", methods=("TI+Cue",)) for word in "abc"]
    session = make_session(pairs=pairs, scale=TITLES)
    give(project, session, [1, 1, 0], [1, 0.5, None])
    (rating,) = closed(project, session).ratings
    assert (rating.mean.n, rating.mean.value) == (3, approx(1.75 / 3))
