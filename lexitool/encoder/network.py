"""LaBSE's layers, with less work spent on the marks [CLS] and [SEP], which are half of a word's tokens.

Through the first two thirds of the layers the marks' states hardly depend on the word, so all words borrow
those of an empty word. After that the two are all but equal, so each word works out [CLS] and sees it twice.
"""

import numpy as np

from lexitool.encoder import loops
from lexitool.encoder.product import Product
from lexitool.encoder.weights import Weights
from lexitool.records.arrays import Floats, Ints

PROBE_WORDS = 32
# A matrix is stored as bytes, and what each of its rows was multiplied by to fill them.
_STORED = ("weight", "weight_scale")


class Network:
    def __init__(self, weights: Weights, epsilon: float, marks: list[int]) -> None:
        """`marks` are the ids of [CLS] and [SEP]."""
        self._weights = weights
        self._token_scales = weights.read("encoder/embeddings_0/weight_scale")
        kinds, scales = (weights.read(f"encoder/embeddings_1/{part}") for part in _STORED)
        self._positions = weights.read("encoder/position_encodings/encodings") + kinds[0] / scales[0]
        self._norm = _Norm(weights, "encoder/layernorm_embedding", epsilon)
        self._layers: list[_Layer] = []
        while f"{(name := f'encoder/layer_{len(self._layers)}')}/ffn/linear_0/weight" in weights:
            self._layers.append(_Layer(weights, name, epsilon))
        self._pooler = _Linear(weights, "pooler_dense")
        # Each product finds its outliers in these made-up words, so that no real word has a say in them.
        pieces = np.linspace(0, len(self._token_scales) - 1, 2 * PROBE_WORDS, dtype=int).reshape(2, -1)
        self(np.array([(marks[0], *word, marks[1]) for word in pieces.T]))

    def __call__(self, ids: Ints) -> Floats:
        """A vector for each row of token ids, which runs from [CLS] to [SEP]."""
        words, length = len(ids), ids.shape[1] - 2
        shared = len(self._layers) * 2 // 3
        # `rows` says where in `states` each token of each word is. At first, like tokens share a row.
        placed, rows = np.unique(ids * (length + 2) + np.arange(length + 2), return_inverse=True)
        states, rows = self._embed(*np.divmod(placed, length + 2)), rows.reshape(ids.shape)
        for depth, layer in enumerate(self._layers[:-1]):
            # The layer's output has the marks first, then every word's pieces.
            pieces, following = rows[:, 1:-1], np.empty_like(rows)
            if depth < shared:
                marks, seen_by_marks = rows[0, [0, -1]], np.full((2, length + 2), loops.NOTHING)
                seen_by_marks[:, :2], following[:, [0, -1]] = marks, (0, 1)
            else:
                marks, seen_by_marks = rows[:, 0], rows
                following[:, 0] = following[:, -1] = np.arange(words)
            following[:, 1:-1] = len(marks) + np.arange(pieces.size).reshape(pieces.shape)
            seen = np.vstack([seen_by_marks, rows.repeat(length, axis=0)])
            states, rows = layer(states, np.append(marks, pieces), seen), following
        return np.tanh(self._pooler(self._layers[-1](states, rows[:, 0].copy(), rows)))

    def _embed(self, ids: Ints, positions: Ints) -> Floats:
        rows = self._weights.rows("encoder/embeddings_0/weight", ids) / self._token_scales[ids, None]
        return self._norm(rows, self._positions[positions])


class _Layer:
    def __init__(self, weights: Weights, name: str, epsilon: float) -> None:
        self._heads = int(weights.read("encoder/num_heads"))
        self._project = _Linear(weights, f"{name}/self_attention/linear_0")
        self._merge = _Linear(weights, f"{name}/self_attention/linear_1")
        self._attention_norm = _Norm(weights, f"{name}/self_attention/layer_norm", epsilon)
        self._widen = _Linear(weights, f"{name}/ffn/linear_0")
        self._narrow = _Linear(weights, f"{name}/ffn/linear_1")
        self._output_norm = _Norm(weights, f"{name}/ffn/layer_norm", epsilon)

    def __call__(self, states: Floats, tokens: Ints, seen: Ints) -> Floats:
        """The next state of each of these rows of `states`, which attends to those in its row of `seen`."""
        projected = self._project(states).reshape(len(states), 3, self._heads, -1)
        gathered = np.zeros((len(seen), *projected.shape[2:]), np.float32)
        loops.attend(projected, tokens, seen, np.empty(seen.shape[1], np.float32), gathered)
        states = self._attention_norm(self._merge(gathered.reshape(len(seen), -1)), states[tokens])
        inner = self._widen(states)
        loops.gelu(inner)
        return self._output_norm(self._narrow(inner), states)


class _Linear:
    """A product in whole numbers, but for its outliers: the inputs that are largest in its first call."""

    def __init__(self, weights: Weights, name: str) -> None:
        self._weights, self._name = weights, name
        self._product = Product(weights.read(f"{name}/weight").T)
        self._bias = weights.read(f"{name}/bias")
        self._outliers: Ints | None = None

    def __call__(self, rows: Floats) -> Floats:
        if self._outliers is None:
            self._outliers = np.argsort(-np.square(rows).sum(axis=0))[: loops.OUTLIERS]
            matrix, scales = (self._weights.read(f"{self._name}/{part}") for part in _STORED)
            terms = np.vstack([matrix.T[self._outliers], matrix.sum(axis=1), np.ones(len(matrix))])
            self._terms = np.ascontiguousarray(terms / scales, np.float32)
        levels, factors = np.empty(rows.shape, np.uint8), np.empty((len(rows), len(self._terms)), np.float32)
        loops.quantise(rows, self._outliers, levels, factors)
        sums = self._product(levels)
        out = np.empty(sums.shape, np.float32)
        loops.rescale(sums, factors, self._terms, self._bias, out)
        return out


class _Norm:
    def __init__(self, weights: Weights, name: str, epsilon: float) -> None:
        self._gain, self._bias = weights.read(f"{name}/gamma"), weights.read(f"{name}/beta")
        self._epsilon = epsilon

    def __call__(self, rows: Floats, added: Floats) -> Floats:
        """Overwrites `rows`."""
        loops.add_and_normalise(rows, added, self._gain, self._bias, self._epsilon)
        return rows
