import numpy as np
import pytest

from lexitool.engine.analyser.families import family_ties, with_families
from lexitool.engine.analyser.morphology.grouping import Kinship, group_forms
from lexitool.engine.analyser.morphology.translations import Translations
from lexitool.engine.analyser.tokenised import tokenise_corpus
from lexitool.engine.numeric.pairs import Pairs
from lexitool.formats.corpus.layouts import read_corpus
from lexitool.progress import Progress
from lexitool.records.corpus import Document
from lexitool.services.induction.forms import every_form, find_forms


def grouped(uses, ties):
    """`ties` has a chance and a regularity for each two forms."""
    text = " ".join(f"{form} " * count for form, count in uses.items())
    words = every_form("qaa", [Document("1", "", text)], Progress()).vocabulary
    ties = {tuple(sorted(map(words.find, forms.split()))): values for forms, values in ties.items()}
    pairs = Pairs.union([np.array(list(ties)).T], (len(words), len(words)))
    values = np.array([ties[pair] for pair in zip(pairs.sources, pairs.targets, strict=True)], np.float32)
    meanings = Translations.none(len(words)).meanings()
    groups = group_forms(Kinship(pairs, *values.T), words, np.full(len(words), -1), meanings, Progress())
    return {" ".join(sorted(np.array(words.forms)[groups == group])) for group in groups}


@pytest.mark.parametrize(
    ("uses", "regularity", "joined"), [(40, 0.9, True), (40, 0, False), (1, 0, True)], ids=str
)
def test_a_change_that_no_other_word_shows_joins_only_a_rare_form(uses, regularity, joined):
    found = grouped({"paribar": 50, "paribesh": uses}, {"paribar paribesh": (0.75, regularity)})
    assert (len(found) == 1) == joined


def test_a_compound_does_not_join_its_two_words():
    uses = {"rashtra": 60, "rashtrer": 30, "chinta": 40, "chintar": 20, "rashtrachinta": 2}
    ties = {
        "rashtra rashtrer": (0.99, 1), "chinta chintar": (0.99, 1),
        "rashtra rashtrachinta": (0.85, 1), "chinta rashtrachinta": (0.7, 1),
    }  # fmt: skip
    assert "chinta chintar" in grouped(uses, ties)


def test_bengali_words_that_share_a_prefix_stay_apart(shared):
    found = find_forms(read_corpus(shared / "bench" / "wiki-bn", None, Progress()), "bn", Progress())
    group = dict(zip(found.forms, found.groups, strict=True))
    words = ["প্রতি", "প্রধানমন্ত্রী", "প্রতিযোগিতা", "পরিবার", "পরিবেশ", "পরিবর্তন", "রাজ্য", "চিন্তা"]
    assert len({group[word] for word in words}) == len(words)
    assert group["পরিবারের"] == group["পরিবার"]


def test_forms_too_rare_to_be_headwords_share_their_familys_stem(made_up):
    corpus, stem_of = made_up
    documents = corpus.documents["qaa"]
    plain = tokenise_corpus("qaa", documents, 8, 1000, Progress(), for_families=True)
    side, every = with_families(plain, Progress()), every_form("qaa", documents, Progress())
    assert np.array_equal(side.tokens, plain.tokens) and (side.tokens < 0).mean() > 0.3
    true = np.array([stem_of[form] for form in every.vocabulary.forms])[every.tokens]
    assert len(set(zip(true, side.stem_tokens, strict=True))) < 1.25 * len(set(true))
    assert len(set(side.stem_tokens)) > 0.9 * len(set(true))
    leaders, forms = side.vocabulary.groups, side.vocabulary.forms
    assert (leaders <= np.arange(len(side))).all() and (leaders < np.arange(len(side))).mean() > 0.3
    assert np.mean([stem_of[forms[word]] == stem_of[forms[to]] for word, to in enumerate(leaders)]) > 0.95


def test_ties_grow_only_as_a_familys_forms_do():
    ties = family_ties(np.array([0, 1, 0, 3, 1, 0], np.int32)).toarray()
    assert np.argwhere(np.triu(ties)).tolist() == [[0, 2], [0, 5], [1, 4], [2, 5]]
    assert np.array_equal(ties, ties.T)
    assert family_ties(np.zeros(5000, np.int32)).nnz < 50 * 5000
