import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexitool.text.keys import word_key, word_keys
from lexitool.text.occurrences import occurrences
from lexitool.text.search import SearchIndex
from lexitool.text.writing_system import WritingSystem

WORDS = [
    "कंपनी",
    "पानी",
    "सरकार",
    "தண்ணீர்",
    "ಮನೆ",
    "Äpfel",
    "\u095bमीन",
    "क्\u200dषमा",
    "\u0b95\u0bcaடி",
    "അവ\u0d7b",
    "Москва",
]


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("pani", "पानी"), ("PAANEE", "पानी"), ("पा", "पानी"), ("sarkar", "सरकार"), ("thanneer", "தண்ணீர்"),
        ("mane", "ಮನೆ"), ("apf", "Äpfel"), ("äpf", "Äpfel"), ("moskva", "Москва"), ("ज\u093cमीन", "\u095bमीन"),
        ("\u095bमीन", "\u095bमीन"), ("क्षमा", "क्\u200dषमा"), ("\u0b95\u0bc6\u0bbeடி", "\u0b95\u0bcaடி"),
        ("അവ\u0d28\u0d4d\u200d", "അവ\u0d7b"),
    ],
)  # fmt: skip
def test_a_word_is_found_first_however_it_is_typed(query, word):
    assert WORDS[SearchIndex(WORDS).find(query)[0]] == word


def test_signs_are_searched_for_as_they_are():
    assert [SearchIndex(WORDS).find(query).tolist() for query in (".*", "%", '"', "zzz")] == [[]] * 4


@given(st.lists(st.text(max_size=6), min_size=1, max_size=6), st.text(max_size=3))
def test_every_word_that_holds_the_query_is_found(words, query):
    index = SearchIndex(words[:1])
    index.extend(words[1:])
    assert {n for n, word in enumerate(words) if word_key(query) in word_key(word)} <= set(
        index.find(query).tolist()
    )
    assert all(index.closeness(word)[n] == 0 for n, word in enumerate(words))


@given(st.text("घरों aA।\u200d", max_size=40), st.sampled_from(["घर", "a", "र", "घरों"]))
def test_occurrences_are_the_whole_words_with_that_key(text, word):
    expected = [(a, b) for a, b in WritingSystem("und").word_spans(text) if word_key(text[a:b]) == word]
    assert list(occurrences(text, word)) == expected


def test_a_phrase_is_its_words_in_a_row():
    text = "The old house, the House of cards; the\nhouses."
    assert [text[a:b] for a, b in occurrences(text, "the house")] == ["the House"]


def test_a_long_text_is_searched_to_its_end_and_across_its_pages():
    text = "bathe the theatre, other. " * 1000
    assert list(occurrences(text, "the")) == [(26 * n + 6, 26 * n + 9) for n in range(1000)]
    assert list(occurrences(text, "other bathe")) == [(26 * n + 19, 26 * n + 31) for n in range(999)]


AWKWARD = st.text("aIİΣς \n'’-1\u0301\u0307\u200dиघरय्ൻൌبَﬁไทย", max_size=8) | st.text(max_size=4)


@given(st.lists(AWKWARD, max_size=6), st.sampled_from(["und", "tr"]))
def test_many_words_at_once_are_keyed_and_cut_as_each_is_alone(words, language):
    assert word_keys(words) == list(map(word_key, words))
    writing, pieces = WritingSystem(language), " ".join(words).split()
    assert writing.cut_many(pieces) == list(map(writing.cut, pieces))
