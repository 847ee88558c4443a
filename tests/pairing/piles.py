"""The sample corpus, with nothing left that says which documents are partners."""

import random
import re

from lexitool.progress import Progress
from lexitool.records.corpus import Corpus, Document
from lexitool.records.settings import Settings
from lexitool.services.induction.pairing import find_partners


def unpaired(corpus, **chosen):
    """Each language keeps the topics in its slice. Gives the corpus, and the true topic of each text."""
    topics = corpus.shared_ids("hi", "mr")
    documents, true = {}, {}
    for language, part in chosen.items():
        kept = [one for one in corpus.documents[language] if one.id in topics[part]]
        random.Random(language).shuffle(kept)
        documents[language] = [Document(f"{number:03}", "", one.text) for number, one in enumerate(kept)]
        true |= {one.text: one.id for one in kept}
    return Corpus(documents), true


def pair(corpus, known=(), **settings):
    source, target, *aux = corpus.documents
    chosen = Settings(source, target, tuple(aux), pair_by_content=True, **settings)
    return find_partners(corpus, chosen, Progress(), known)


def partners(corpus, first, second):
    """The texts of each two documents that share an id."""
    texts = [{one.id: one.text for one in corpus.documents[language]} for language in (first, second)]
    return [(texts[0][topic], texts[1][topic]) for topic in corpus.shared_ids(first, second)]


def right_and_wrong(paired, true, first, second):
    verdicts = [true[one] == true[other] for one, other in partners(paired.by_topic, first, second)]
    return verdicts.count(True), verdicts.count(False)


def disguised(text):
    """The same text in a language that shares no name or number with any other."""

    def word(found):
        return "".join(random.Random(found[0].lower()).choices("bdgkmnprstaeiou", k=7)).capitalize()

    return re.sub(r"[^\s.,।?!]+", word, text)


def write_pile(folder, documents):
    folder.mkdir(parents=True)
    for one in documents:
        name = "".join(random.Random(one.text).choices("abcdefghij", k=8))
        (folder / f"{name}.txt").write_text(one.text, "utf-8")
    return folder
