from hypothesis import given
from hypothesis import strategies as st

from lexitool.project.word_index import Indexer
from lexitool.text.word_rules import WordRules
from lexitool.text.writing_system import WritingSystem

RULES = [WordRules(), WordRules(inside="':!", leading="!", trailing="?"), WordRules(dotless_i=True)]


@given(st.text("aAIé \n,.:!?(“”।'-1घ्ไ", max_size=20), st.sampled_from(RULES))
def test_a_row_holds_and_counts_the_words_that_the_writing_system_finds(text, rules):
    writing = WritingSystem("und", rules)
    (row, count), keys = Indexer(writing).row(text), writing.phrase_keys(text)
    unescaped = row.translate({0xF000 + code: code for code in range(32, 127)})
    assert {term for term in unescaped.split() if term[0] != "\uf000"} == set(keys)
    assert count == len(keys)
