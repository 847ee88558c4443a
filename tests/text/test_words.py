"""What a corpus shows about its words. The spellings imitate real kinds; the texts are made up."""

import random
import unicodedata
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexitool.engine.analyser.running_words import running_words
from lexitool.progress import Progress
from lexitool.text.learning import learn_writing, sample
from lexitool.text.occurrences import occurrences
from lexitool.text.tokens import sentence_spans
from lexitool.text.word_rules import LONGEST_WORD, WordRules
from lexitool.text.writing_system import WritingChoices, WritingSystem

PLAIN = "seni veko tumo wilu lomi hasi roka pala dune"
AWKWARD = "aInİıßΣςéे़ज़\u200b\u200d\u00ad\u0301\u0307水是น้ำ'’‘ʼʻ´\"-:·37³ᴬ˥_་!= \n.。"
TEXTS = st.text(AWKWARD, max_size=25) | st.text(max_size=25)
SYSTEMS = st.builds(
    WritingSystem,
    st.sampled_from(["xx", "tr"]),
    st.builds(
        WordRules,
        *[st.text("'\"-:·0¹_!=", max_size=4)] * 3,
        st.frozensets(st.sampled_from(["a'a", "'a", "a'", "n-a"])),
        *[st.booleans()] * 4,
    ),
)


def lines_of(words, quotes="", seed=0):
    """Sixty sentences of these words among plain ones, a third of them with a quotation."""
    chance, lines = random.Random(seed), []
    for _ in range(60):
        line = chance.sample(f"{words} {PLAIN}".split(), 4)
        if quotes and chance.random() < 1 / 3:
            first = chance.randrange(3)
            last = first + chance.randrange(2)
            line[first] = quotes[0] + line[first]
            line[last] += quotes[1]
        lines.append(" ".join(line) + chance.choice([".", ".", "?", "!", ","]))
    return lines


def found_in(lines, choices=None):
    writing = learn_writing("qaa", lines, choices)
    return set(writing.phrase_keys("\n".join(lines))), writing


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("quotes", ["", "“”", "''", "‘’"])
@pytest.mark.parametrize(
    "words",
    [
        "ng'ombe ng'oa oa ng'ambo",
        "t'anta tanta p'unchay k'ullu sut'i llank'ay",
        "'aho aho 'ofa 'ulu ta'u ma'u fana'i",
        "ʻāina Hawaiʻi ʻolelo puʻu",
        "ri' ri ja' k'iche' b'e q'ij che'",
        "'yanci 'ya'ya jama'a ra'ayi",
        "b'alam ch'en 'ab' k'ak' 'ik'",
        "sa'a sa a'a ta'a ta",
        "м'ясо сім'я п'ять",
        "mata mata-mata kupu-kupu laki-laki",
        "aral mag-aral ibig pag-ibig araw-araw",
        "ka:ni ta:k wa: ha:sa: o:",
        "col·legi il·lusió paral·lel",
        "ts̓i7 qé7tse 7úxwal ta7 7ama",
        "nda³a³ nda¹a¹ yu³⁴ku¹ ka³",
        "ka3 ka1 ndo34 si214",
        "ma˥ ma˩ ti˧˥ꜛka",
        "kyaᴬ kyaa tʰa tha kʷe kwe",
        "ג׳ירפה דו״ח צ'יפס ג׳ורג׳",
        "ཉི་མ ཨ་མ ཉི མ ཁང་པ",
        "học_sinh học sinh đại_học sinh_viên",
        "!xoo ka!a !nara =hoan n=a =ka",
        "-ka -so -bli ka",
    ],
)
def test_signs_that_are_letters_stay_in_their_words(words, quotes, seed):
    found, writing = found_in(lines_of(words, quotes, seed))
    assert found == set(writing.keys(f"{words} {PLAIN}".split()))


@pytest.mark.parametrize("quotes", ["", "''", "‘’"])
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("l'eau d’eau eau l'arbre arbre lʼami ami aujourd'hui", "l d eau arbre ami aujourd'hui"),
        ("Ankara'da Ankara'ya Ankara Bursa'da Paris'te", "ankara da ya bursa paris te"),
        ("dog's dog cat's cat don't", "dog s cat don't"),
        ("dog's dog", "dog s"),
        ("dell'acqua acqua l'acqua un po' l'uomo uomo", "dell acqua l un po' uomo"),
        ("EU:n EU:ssa YK:n EU YK", "eu yk n ssa"),
        ("said: said 1990s 5th", "said s th"),
    ],
)
def test_a_word_with_a_clitic_counts_towards_the_word(words, expected, quotes):
    assert found_in(lines_of(words, quotes))[0] == set(f"{expected} {PLAIN}".split())


def test_an_article_with_a_hyphen_is_cut_off():
    articled = " ".join(f"il-{word}" for word in PLAIN.split())
    assert found_in(lines_of(f"{articled} kupu-kupu"))[0] == {"il", "kupu-kupu", *PLAIN.split()}


def test_every_apostrophe_is_one():
    spellings = [f"ng{shape}ombe" for shape in "'’‘ʼʻꞌ´`′"]
    assert found_in(lines_of(" ".join(spellings)))[0] == {"ng'ombe", *PLAIN.split()}


def test_a_person_has_the_last_word():
    assert "ombe" in found_in(lines_of("ng'ombe"), WritingChoices(not_letters="'"))[0]
    assert "l'eau" in found_in(lines_of("l'eau eau"), WritingChoices(letters="'"))[0]
    assert {"ka$a", "to$"} < found_in(lines_of("ka$a to$"), WritingChoices(letters="$"))[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("我们每天喝水，Peter有1100万。", "我们 每天 喝水 Peter 有 万"),
        ("私は学校に行きます。", "私 は 学校 に 行き ます"),
        ("ฉันดื่มน้ำทุกวัน", "ฉัน ดื่ม น้ำ ทุก วัน"),
        ("ຂ້ອຍມີແມວ", "ຂ້ອຍ ມີ ແມວ"),
        ("ខ្ញុំមានឆ្មា", "ខ្ញុំ មាន ឆ្មា"),
        ("ကျောင်းသွားမယ်", "ကျောင်း သွား မယ်"),
        ("我们每天 喝 清水 了", "我们每天 喝 清水 了"),
        ("ทุกวัน\u200bดื่มน้ำ\u200bฉัน", "ทุกวัน ดื่มน้ำ ฉัน"),
        ("我们每天_喝_清水_了", "我们每天 喝 清水 了"),
        ("ང་ཆུ་འཐུང་གི་ཡོད།", "ང ཆུ འཐུང གི ཡོད"),
    ],
)
def test_text_without_spaces_is_segmented_unless_it_is_split(text, words):
    assert learn_writing("qaa", [text] * 3).words(text) == words.split()


def test_case_follows_the_language_or_its_corpus():
    assert WritingSystem("tr").keys(["Işık", "ILIK", "İlik"]) == ["ışık", "ılık", "ilik"]
    assert WritingSystem("en").key("Island") == "island"
    assert found_in(lines_of("Işık ışık ılık İlik"))[0] == {"ışık", "ılık", "ilik", *PLAIN.split()}


def test_vowel_marks_tell_words_apart_where_they_are_always_written():
    marked, unmarked = (learn_writing("qaa", [text] * 20) for text in ("كَتَبَ كُتُب", "كتب في كل يوم كُتُب"))
    assert marked.key("كَتَبَ") != marked.key("كُتُب")
    assert unmarked.key("كَتَبَ") == unmarked.key("كُتُب")


def test_a_long_corpus_is_sampled_from_end_to_end_in_whole_words():
    texts = [f"{word} " * 5000 for word in PLAIN.split()]
    taken = sample(texts, 40_000)
    assert set(taken.split()) == set(PLAIN.split())
    assert 30_000 < len(taken) < 50_000


@pytest.mark.parametrize(
    "endless", ["a" * 100_000, "a" + "\u0301\u0323" * 80_000, "a-" * 50_000 + "a"], ids=len
)
def test_an_endless_run_of_letters_is_no_word(endless):
    writing = learn_writing("qaa", [f"water {endless} fire"])
    assert writing.words(f"water {endless} fire") == ["water", "fire"]
    assert writing.key(writing.key(endless)) == writing.key(endless)
    assert writing.words("a" * LONGEST_WORD) == ["a" * LONGEST_WORD]


@settings(max_examples=500, derandomize=True)
@given(SYSTEMS, TEXTS)
def test_spans_never_overlap_and_match_the_text(writing, text):
    spans = writing.word_spans(text)
    assert [text[start:end] for start, end in spans] == writing.words(text)
    assert all(start < end for start, end in spans)
    ends = [place for span in spans for place in span]
    assert ends == sorted(ends)
    numbered = [word for piece in text.split() for word in writing.words_and_numbers(piece)]
    assert [word for word in numbered if not word.isdecimal()] == writing.words(text)


@settings(max_examples=500, derandomize=True)
@given(SYSTEMS, TEXTS)
def test_a_key_is_stable(writing, text):
    key = writing.key(text)
    assert {writing.key(unicodedata.normalize(form, text)) for form in ("NFC", "NFD")} == {key}
    assert writing.key(key) == key
    assert writing.keys([text, "A"]) == [key, "a"]


@settings(max_examples=300, derandomize=True)
@given(st.lists(TEXTS, max_size=4))
def test_every_word_of_a_corpus_is_found_where_it_stands(texts):
    writing = learn_writing("qaa", texts)
    assert WritingSystem.from_stored("qaa", writing.stored()) == writing
    for text in texts:
        assert sentence_spans(text) or not writing.words(text)
        for start, end in writing.word_spans(text):
            if writing.key(text[start:end]):
                assert start in [first for first, _ in occurrences(text, text[start:end], writing)]


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(SYSTEMS, st.lists(TEXTS, max_size=3))
def test_a_corpus_is_counted_in_the_words_that_its_texts_show(writing, texts):
    writing = replace(writing, rules=replace(writing.rules, format_1=False))
    found = running_words(texts, writing, Progress())
    starts = found.sentence_starts[found.document_sentences]
    for text, start, end in zip(texts, starts, starts[1:], strict=False):
        expected = [word for piece in text.split() for word in writing.words_and_numbers(piece)]
        assert [found.wording.spellings[word] for word in found.wording.written[start:end]] == expected
    assert len(starts) == len(texts) + 1


@settings(max_examples=200, derandomize=True, deadline=None)
@given(SYSTEMS, st.lists(st.text("ab'-3水 .\n", max_size=25), max_size=8))
def test_a_corpus_is_read_alike_in_one_batch_and_in_many(writing, texts):
    def read():
        (spellings, written, gaps), *starts = running_words(texts, writing, Progress(), with_gaps=True)
        assert len(set(spellings)) == len(spellings)
        return [spellings[word] for word in written], *(numbers.tolist() for numbers in (gaps, *starts))

    whole = read()
    with mock.patch("lexitool.engine.analyser.running_words._CHARACTERS_AT_ONCE", 10):
        assert read() == whole
        with mock.patch("lexitool.engine.analyser.running_words._MOST_CHARACTERS_KEPT", 5):
            assert read() == whole


def test_sentences_are_counted_and_an_endless_one_is_cut():
    found = running_words(["One, two. Three!\n…", "word " * 320, "水。火"], WritingSystem("en"), Progress())
    assert found.sentence_starts.tolist() == [0, 2, 3, 153, 303, 323, 324, 325]
    assert found.document_sentences.tolist() == [0, 2, 5, 7]
