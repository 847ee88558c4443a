"""Runs the converted model."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, Truncation

from lexitool.encoder.installed import SETTINGS, WEIGHTS, identity
from lexitool.encoder.network import Network
from lexitool.encoder.source import TOKENIZER
from lexitool.encoder.weights import Weights
from lexitool.records.arrays import Floats

MAX_TOKENS = 64
TOKENS_A_BATCH = 512


@dataclass(frozen=True)
class Batch:
    """Words of one length in tokens, so that nothing is padded and no word's vector depends on the others."""

    places: list[int]
    tokens: list[list[int]]


@lru_cache(1)
def _tokenizer(path: Path, version: str | None) -> Callable[[str], list[int]]:
    """Kept once made: it is slow to build, and freeing it holds up every thread, the window's too."""
    tokenizer = Tokenizer.from_file(path)
    tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
    compiled = tokenizer.compile()
    return lambda word: compiled.encode(word).ids


class Encoder:
    def __init__(self, folder: Path) -> None:
        """`encode` may be called from several threads at once, and keeps one core busy for each."""
        self._tokenize = _tokenizer(folder / TOKENIZER, identity(folder))
        epsilon = json.loads((folder / SETTINGS).read_bytes())["layer_norm_epsilon"]
        self._network = Network(Weights(folder / WEIGHTS), epsilon, self._tokenize(""))

    def batches(self, words: Sequence[str]) -> list[Batch]:
        tokens = [self._tokenize(word) for word in words]
        by_length = defaultdict(list)
        # Words that begin alike share some of the work.
        for place in sorted(range(len(tokens)), key=tokens.__getitem__):
            by_length[len(tokens[place])].append(place)
        batches = []
        for length, places in sorted(by_length.items()):
            # [SEP] costs nothing.
            size = TOKENS_A_BATCH // (length - 1)
            for start in range(0, len(places), size):
                chosen = places[start : start + size]
                batches.append(Batch(chosen, [tokens[place] for place in chosen]))
        return batches

    def encode(self, batch: Batch) -> Floats:
        """Half precision, as the cache keeps them, and not yet of unit length."""
        return self._network(np.array(batch.tokens)).astype(np.float16)
