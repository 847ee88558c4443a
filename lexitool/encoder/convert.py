"""Turns LaBSE's safetensors into 8-bit weights, a few rows at a time."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from lexitool.encoder import installed
from lexitool.encoder.source import CONFIG, DENSE, PARTS, TOKENIZER, WEIGHTS
from lexitool.encoder.weights import Array, write_weights
from lexitool.errors import InputError
from lexitool.files import explaining
from lexitool.progress import Progress
from lexitool.records.arrays import Floats

ROWS_AT_ONCE = 4096
MAX_LAYERS = 48
# Trained weights are far smaller than this. Overwritten bytes are not.
LARGEST_WEIGHT = 1e4


def convert(source: Path, destination: Path, progress: Progress) -> None:
    """`source` is laid out as sentence-transformers saves a model."""
    for name in PARTS:
        if not (source / name).is_file():
            raise InputError(f"{source} does not hold the LaBSE model: {name} is missing.")
    try:
        with explaining("read", source):
            config = json.loads((source / CONFIG).read_bytes())
            settings = {"layer_norm_epsilon": float(config["layer_norm_eps"])}
            arrays = _converted(source, config, progress)
    except (ArithmeticError, LookupError, RecursionError, SafetensorError, TypeError, ValueError) as error:
        raise InputError(f"The model in {source} is damaged, or is not LaBSE: {error}.") from error
    with explaining("write", destination):
        write_weights(destination / installed.WEIGHTS, arrays)
        (destination / installed.SETTINGS).write_text(json.dumps(settings), "ascii")
        shutil.copyfile(source / TOKENIZER, destination / TOKENIZER)


def _converted(source: Path, config: dict[str, Any], progress: Progress) -> dict[str, Array]:
    width, inner = config["hidden_size"], config["intermediate_size"]
    layers, heads = config["num_hidden_layers"], config["num_attention_heads"]
    if (config["model_type"], config["hidden_act"]) != ("bert", "gelu") or not 0 < layers <= MAX_LAYERS:
        raise ValueError(f"{CONFIG} describes another kind of model")
    if not isinstance(heads, int) or heads < 1 or width % heads:
        raise ValueError(f"{CONFIG} has an impossible number of attention heads")
    _check_tokenizer(source / TOKENIZER, config["vocab_size"])

    arrays: dict[str, Array] = {"encoder/num_heads": np.array(heads, np.int16)}
    bert = _Source(source / WEIGHTS, progress.part(0, 0.8))
    arrays |= bert.matrix("encoder/embeddings_0", ["embeddings.word_embeddings"], config["vocab_size"], width)
    bert.progress = Progress(cancel=progress.cancel)
    kinds = config["type_vocab_size"]
    arrays |= bert.matrix("encoder/embeddings_1", ["embeddings.token_type_embeddings"], kinds, width)
    arrays["encoder/position_encodings/encodings"] = bert.read(
        "embeddings.position_embeddings.weight", (config["max_position_embeddings"], width)
    )
    arrays |= bert.norm("encoder/layernorm_embedding", "embeddings.LayerNorm", width)
    for number in progress.part(0.8, 1).each(range(layers)):
        at, to = f"encoder.layer.{number}", f"encoder/layer_{number}"
        fused = [f"{at}.attention.self.{part}" for part in ("query", "key", "value")]
        arrays |= bert.linear(f"{to}/self_attention/linear_0", fused, width, width)
        arrays |= bert.linear(f"{to}/self_attention/linear_1", [f"{at}.attention.output.dense"], width, width)
        arrays |= bert.norm(f"{to}/self_attention/layer_norm", f"{at}.attention.output.LayerNorm", width)
        arrays |= bert.linear(f"{to}/ffn/linear_0", [f"{at}.intermediate.dense"], inner, width)
        arrays |= bert.linear(f"{to}/ffn/linear_1", [f"{at}.output.dense"], width, inner)
        arrays |= bert.norm(f"{to}/ffn/layer_norm", f"{at}.output.LayerNorm", width)
    return arrays | _Source(source / DENSE, bert.progress).linear("pooler_dense", ["linear"], width, width)


def _check_tokenizer(path: Path, count: int) -> None:
    try:
        tokenizer = Tokenizer.from_file(path).compile()
    except Exception as error:  # The library raises nothing narrower.
        raise ValueError(f"{path.name} cannot be read") from error
    if tokenizer.get_vocab_size() != count or len(tokenizer.encode("").ids) != 2:
        raise ValueError(f"{path.name} belongs to another model")
    if any(tokenizer.id_to_token(number) is None for number in range(count)):
        raise ValueError(f"{path.name} has gaps")


class _Source:
    """Reads a safetensors file. `to` is the name that a part has in the converted model."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self.path, self.progress = path, progress

    def read(self, name: str, shape: tuple[int, ...], rows: slice | None = None) -> Floats:
        # Opening the file afresh drops the pages already read, which keeps 1.9 GB out of memory.
        with safe_open(self.path, "numpy") as file:  # type: ignore[no-untyped-call, unused-ignore]
            stored = file.get_slice(name)
            if tuple(stored.get_shape()) != shape:
                raise ValueError(f"{name} has the wrong size")
            values = np.array(stored[rows or slice(None)], np.float32)
        if not np.abs(values).max() < LARGEST_WEIGHT:
            raise ValueError(f"{name} holds impossible numbers")
        return values

    def norm(self, to: str, name: str, width: int) -> dict[str, Array]:
        gain, bias = self.read(f"{name}.weight", (width,)), self.read(f"{name}.bias", (width,))
        return {f"{to}/gamma": gain, f"{to}/beta": bias}

    def linear(self, to: str, names: list[str], rows: int, columns: int) -> dict[str, Array]:
        bias = np.concatenate([self.read(f"{name}.bias", (rows,)) for name in names])
        return self.matrix(to, names, rows, columns) | {f"{to}/bias": bias}

    def matrix(self, to: str, names: list[str], rows: int, columns: int) -> dict[str, Array]:
        """Stack these matrices, each row scaled to fill the range of a byte."""
        weights, scales = [], []
        for name in names:
            for start in self.progress.each(range(0, rows, ROWS_AT_ONCE)):
                block = self.read(
                    f"{name}.weight", (rows, columns), slice(start, min(start + ROWS_AT_ONCE, rows))
                )
                largest = np.abs(block).max(axis=1)
                # The padding token's row may be empty. More than that is a download that never finished.
                if np.count_nonzero(largest == 0) > 1:
                    raise ValueError(f"part of {name} is blank")
                scales.append(127 / np.maximum(largest, np.float32(1e-20)))
                weights.append(np.rint(block * scales[-1][:, None]).astype(np.int8))
        return {f"{to}/weight": np.concatenate(weights), f"{to}/weight_scale": np.concatenate(scales)}
