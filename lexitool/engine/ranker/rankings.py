"""From scored pairs to each word's best candidates, with the evidence that reasons and feedback need."""

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.inflections import dictionary_forms
from lexitool.engine.numeric.compiled import blocks, in_parallel
from lexitool.engine.numeric.nearest import best_cells
from lexitool.engine.numeric.pairs import Pairs, unit_rows
from lexitool.engine.ranker.language import Monolingual
from lexitool.engine.ranker.network import Network
from lexitool.engine.ranker.signals import Signals
from lexitool.records.arrays import Floats, Ints
from lexitool.records.run import NO_WORD, Ranking

# More are kept than shown, so that feedback has some to promote.
KEPT_CANDIDATES = 16
_SURE, _NEARLY_BEST, _UNLIKE = 0.3, 0.2, 0.25


def ranking(signals: Signals, network: Network, confidence: Floats, direction: int, top: int) -> Ranking:
    pairs = signals.pairs
    owners, others = (pairs.sources, pairs.targets)[:: 1 - 2 * direction]
    width = min(max(top, KEPT_CANDIDATES), pairs.shape[1 - direction])
    best = best_cells(owners, np.arange(len(pairs)), confidence, pairs.shape[direction], width)
    filled = best.ids != NO_WORD
    # In the order of the pairs, since the signals are read far sooner so.
    cells = np.flatnonzero(filled)[np.argsort(best.ids[filled])]
    chosen = best.ids.ravel()[cells].astype(np.intp)

    def signal(name: str) -> Floats:
        return signals.values(name, chosen)

    def table(values: Floats) -> Floats:
        # Half precision counts exactly up to 2048, and halves the size of the project file.
        spread = np.zeros(filled.shape, np.float16 if values.max() <= 2048 else np.float32)
        spread.ravel()[cells] = values
        return spread

    parts = in_parallel(
        lambda part: network.contributions(signals.matrix(chosen[part], direction)), blocks(len(chosen), 4096)
    )
    tables = {f"for {family}": table(np.concatenate([part[family] for part in parts])) for family in parts[0]}
    del parts
    log_counts = {
        "articles together": signal("articles/together"),
        "articles of word": signals.of_words["traits/shared documents"][direction][owners[chosen]],
        "sentences together": signal("sentences/ordered links"),
    }
    tables |= {name: table(np.expm1(values).round()) for name, values in log_counts.items()}
    tables["likeness"] = table(np.maximum(signal("sound/whole"), signal("sound/opening")))
    return Ranking(
        np.where(filled, others[best.ids], NO_WORD), best.values / (1 - best.values), best.values, tables
    )


def form_groups(language: Monolingual, other: Monolingual, found: Ranking) -> Ints:
    """The language's own groups, less look-alikes that clearly translate differently."""
    best = found.confidence[:, 0]
    words, columns = np.nonzero(found.confidence > _NEARLY_BEST * best[:, None])
    cells = found.weights[words, columns], (words, found.candidates[words, columns])
    translations = unit_rows(sparse.csr_array(cells, (len(language), len(other))))
    meanings = unit_rows(translations + translations @ other.kin)
    pairs, kinship = Pairs.of(language.kin)
    sure = best[pairs.sources] * best[pairs.targets] > _SURE**2
    apart = sure & (pairs.dots(meanings, meanings) < _UNLIKE)
    return dictionary_forms(language.words.keys, language.words.counts, pairs.table(kinship * ~apart))
