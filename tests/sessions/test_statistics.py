"""Each statistic against a published value or another library."""

import math

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from lexitool.agreement.alpha import alpha, bootstrap_intervals, shared_items
from lexitool.agreement.paired import correlations, kappa
from lexitool.agreement.summary import MAX_COMPARED, measure, rate_methods
from lexitool.progress import Progress
from lexitool.records.session import RELATEDNESS, TITLES

NONE = np.nan


def measured(*columns, scale=RELATEDNESS):
    names = [chr(ord("A") + place) for place in range(len(columns))]
    return measure(np.array(columns, float).T, names, scale, Progress())


def score_tables(scores):
    row = st.integers(1, 4).map(
        lambda width: st.lists(scores | st.just(NONE), min_size=width, max_size=width)
    )
    return row.flatmap(lambda rows: st.lists(rows, min_size=1, max_size=12)).map(np.array)


def test_a_skipped_pair_is_not_a_zero():
    agreement = measured([0, 5, 10, NONE], [0, 6, 9, 3])
    assert agreement.items == 3
    assert agreement.figures["alpha_interval"].value == approx(0.9819, abs=5e-5)


def test_a_steady_offset_lowers_alpha_and_is_pointed_out():
    figures = measured([0, 2, 4, 6, 8], [2, 4, 6, 8, 10]).figures
    assert figures["spearman"].value == approx(1)
    assert figures["alpha_interval"].value == approx(0.8)
    assert figures["alpha_ordinal"].value == approx(0.8155, abs=5e-5)
    assert figures["mean_difference"].value == 2
    assert "B scores 2 higher than A" in figures["mean_difference"].meaning


def test_no_shared_items_gives_no_coefficient():
    agreement = measured([1, 2, NONE, NONE], [NONE, NONE, 3, 4])
    assert agreement.items == 0
    for figure in agreement.figures.values():
        assert figure.value is None
        assert figure.meaning.startswith("No shared items")


def test_alpha_is_undefined_when_nothing_varies():
    figures = measured([7, 7, 7], [7, 7, 7]).figures
    assert figures["exact_agreement"].shown == "100%"
    assert figures["alpha_interval"].value is None
    assert "nothing varies" in figures["alpha_interval"].meaning


def test_alpha_matches_krippendorffs_worked_example():
    """Krippendorff 2011, Computing Krippendorff's Alpha-Reliability: four observers, with missing data."""
    observers = [
        [1, 2, 3, 3, 2, 1, 4, 1, 2, NONE, NONE, NONE],
        [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, NONE, 3],
        [NONE, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, NONE],
        [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, NONE],
    ]
    shared = shared_items(np.array(observers).T)
    assert alpha(shared, "interval") == approx(0.849, abs=5e-4)
    assert alpha(shared, "ordinal") == approx(0.815, abs=5e-4)


@given(score_tables(st.integers(0, 40).map(lambda n: n / 4)), st.sampled_from(["interval", "ordinal"]))
def test_alpha_equals_the_krippendorff_packages(scores, level):
    shared = shared_items(scores)
    assume(len(np.unique(shared[np.isfinite(shared)])) > 1)
    expected = krippendorff.alpha(reliability_data=scores.T, level_of_measurement=level)
    assert alpha(shared, level) == approx(expected, abs=1e-12)


@pytest.mark.parametrize("level", ["interval", "ordinal"])
def test_the_interval_matches_scipys_bootstrap_of_the_package(level):
    chance = np.random.default_rng(2)
    scores = (chance.integers(0, 4, (60, 1)) + chance.integers(0, 3, (60, 3))).astype(float)
    scores[::5, 0] = NONE

    def of_rows(rows):
        return krippendorff.alpha(reliability_data=scores[rows].T, level_of_measurement=level)

    theirs = stats.bootstrap((np.arange(60),), of_rows, n_resamples=1500, method="percentile", random_state=3)
    assert bootstrap_intervals(scores)[level] == approx(tuple(theirs.confidence_interval), abs=0.02)
    assert bootstrap_intervals(scores) == bootstrap_intervals(scores)


def correlated(first, second):
    return {figure.key: figure for figure in correlations(np.array(first, float), np.array(second, float))}


def test_pearson_matches_anscombes_first_set():
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
    pearson = correlated(x, y)["pearson"]
    assert (pearson.value, pearson.p, pearson.n) == (approx(0.816, abs=5e-4), approx(0.00217, abs=5e-6), 11)


def test_spearman_matches_the_example_in_wikipedia():
    iq, hours = [106, 100, 86, 101, 99, 103, 97, 113, 112, 110], [7, 27, 2, 50, 28, 29, 20, 12, 6, 17]
    spearman = correlated(iq, hours)["spearman"]
    assert (spearman.value, spearman.p) == (approx(-29 / 165), approx(0.627188, abs=1e-6))


def test_kendall_matches_hollander_and_wolfes_tuna():
    lightness = [44.4, 45.9, 41.9, 53.3, 44.7, 44.1, 50.7, 45.2, 60.1]
    kendall = correlated(lightness, [2.6, 3.1, 2.5, 5.0, 3.6, 4.0, 5.2, 2.8, 3.8])["kendall"]
    assert (kendall.value, kendall.p / 2) == (approx(0.4444, abs=5e-5), approx(0.05972, abs=5e-6))


def test_icc_matches_shrout_and_fleiss():
    judges = [[9, 6, 8, 7, 10, 6], [2, 1, 4, 1, 5, 2], [5, 3, 6, 2, 6, 4], [8, 2, 8, 6, 9, 7]]
    figures = measured(*judges).figures
    assert (figures["icc"].value, figures["icc_mean"].value) == approx((0.29, 0.62), abs=0.005)


def test_differences_match_a_paired_t_test():
    first, second = [1, 4, 6, 9, 3, 5], [2, 4, 5, 10, 6, 5]
    figures = measured(first, second).figures
    assert figures["mean_difference"].value == approx(4 / 6)
    assert figures["mean_difference"].p == approx(stats.ttest_rel(second, first).pvalue)
    assert "no clear sign" in figures["mean_difference"].meaning
    assert (figures["mean_absolute_difference"].value, figures["exact_agreement"].value) == approx((1, 1 / 3))


def test_kappa_matches_cohens_table_of_1968():
    counts = np.array([[88.0, 14, 18], [10, 40, 10], [2, 6, 12]])
    assert kappa(counts, 1 - np.eye(3)) == approx(0.492, abs=5e-4)
    assert kappa(counts, np.array([[0, 1, 3], [1, 0, 6], [3, 6, 0]])) == approx(0.348, abs=5e-4)


def test_three_level_kappas_match_scikit_learn():
    chance = np.random.default_rng(4)
    first = chance.integers(0, 3, 300)
    second = np.where(chance.random(300) < 0.6, first, chance.integers(0, 3, 300))
    figures = measured(first / 2, second / 2, scale=TITLES).figures
    assert figures["kappa"].value == approx(cohen_kappa_score(first, second))
    assert figures["exact_agreement"].value == approx(np.trace(confusion_matrix(first, second)) / 300)
    # Costs of 0, 1 and 3 are the mean of the linear and the quadratic ones.
    observed = [np.mean(np.abs(first - second) ** power) for power in (1, 2)]
    theirs = [cohen_kappa_score(first, second, weights=weights) for weights in ("linear", "quadratic")]
    by_chance = [seen / (1 - value) for seen, value in zip(observed, theirs, strict=True)]
    assert figures["weighted_kappa"].value == approx(1 - sum(observed) / sum(by_chance))


def test_each_method_gets_the_mean_rating_of_its_suggestions():
    scores = np.array([[1, 1], [0.5, 0], [0, NONE], [NONE, NONE]])
    one, two = rate_methods(scores, "AB", TITLES, [("one", "two"), ("one",), ("two",), ("two",)], Progress())
    assert (one.method, one.mean.n, one.mean.value) == ("one", 2, 0.625)
    assert (two.method, two.mean.n, two.mean.value) == ("two", 2, 0.5)
    assert one.figures["exact_agreement"].value == 0.5


def test_more_than_two_annotators_get_a_pairwise_table():
    columns = [1, 4, 6, 9, NONE], [2, 4, 5, 10, 3], [5, 6, 9, 10, 7]
    agreement = measured(*columns)
    assert [(c.first, c.second, c.items) for c in agreement.pairwise] == [
        ("A", "B", 4),
        ("A", "C", 4),
        ("B", "C", 5),
    ]
    assert agreement.pairwise[2].figures["kendall"] == measured(*columns[1:]).figures["kendall"]
    mean = np.average([couple.figures["pearson"].value for couple in agreement.pairwise], weights=[4, 4, 5])
    assert (agreement.figures["pearson"].value, agreement.figures["pearson"].p) == (approx(mean), None)


def test_a_crowd_gets_alpha_and_is_told_why_there_is_no_pairwise_table():
    agreement = measured(*np.random.default_rng(5).integers(0, 11, (MAX_COMPARED + 1, 6)))
    assert agreement.figures["alpha_interval"].value is not None
    assert not agreement.pairwise
    assert str(MAX_COMPARED) in agreement.figures["pearson"].meaning


@pytest.mark.filterwarnings("error")
@given(score_tables(st.sampled_from([0, 0.5, 1])) | score_tables(st.floats(0, 10)))
def test_every_figure_is_a_finite_number_or_says_why_not(scores):
    three_levels = all(map(TITLES.allows, scores[np.isfinite(scores)]))
    agreement = measured(*scores.T, scale=TITLES if three_levels else RELATEDNESS)
    for figures in (agreement.figures, *(couple.figures for couple in agreement.pairwise)):
        for figure in figures.values():
            numbers = (figure.value, figure.p, *(figure.interval or ()))
            assert all(number is None or math.isfinite(number) for number in numbers)
            assert figure.value is not None or figure.meaning.startswith(("Undefined", "No shared items"))
