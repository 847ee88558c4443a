import json
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax

from lexitool.encoder import cache, model, source
from lexitool.errors import Cancelled
from lexitool.files import cache_folder
from lexitool.progress import Progress
from lexitool.services.induction import encoder
from lexitool.services.induction.encoder import (
    EncoderUnavailable,
    ensure_encoder,
    install_encoder,
    is_installed,
    word_vectors,
)

WORDS = ["house", "Haus", "घर", "पानी", "houses", "a", "☃"]


@pytest.fixture(autouse=True)
def installed(model_folder):
    install_encoder(Progress(), model_folder)


def shards():
    return sorted(cache_folder("encoder").rglob("*.npz"))


def forget():
    for shard in shards():
        shard.unlink()


def plain_bert(folder, pieces):
    """The published arithmetic in full precision, with the marks' states replaced as network.py describes."""
    weights = load_file(folder / "model.safetensors") | load_file(folder / "2_Dense/model.safetensors")
    ids = json.loads((folder / "tokenizer.json").read_text())["model"]["vocab"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def layer(x, at):
        q, k, v = (np.split(linear(x, f"{at}.attention.self.{n}"), 4, 1) for n in ("query", "key", "value"))
        heads = np.hstack([softmax(q[h] @ k[h].T / 8**0.5, axis=1) @ v[h] for h in range(4)])
        x = norm(x + linear(heads, f"{at}.attention.output.dense"), f"{at}.attention.output")
        inner = linear(x, f"{at}.intermediate.dense")
        return norm(x + linear(inner * (1 + erf(inner / 2**0.5)) / 2, f"{at}.output.dense"), f"{at}.output")

    x = weights["embeddings.word_embeddings.weight"][[ids[piece] for piece in ["[CLS]", *pieces, "[SEP]"]]]
    x = x + weights["embeddings.position_embeddings.weight"][: len(x)]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for depth in range(4):
        at = f"encoder.layer.{depth}"
        x, empty = layer(x, at), layer(x[[0, -1]], at)
        x[[0, -1]] = empty if depth < 2 else x[0]
    vector = np.tanh(linear(x[0], "linear"))
    return vector / np.linalg.norm(vector)


def test_vectors_are_those_of_the_model_in_full_precision(model_folder):
    pieces = [["house"], ["H", "##a", "##u", "##s"], ["H", "##a", "##n", "##d"], ["घ", "##र"], ["[UNK]"], []]
    vectors = word_vectors(["house", "Haus", "Hand", "घर", "☃", ""], Progress())
    cosines = vectors @ np.array([plain_bert(model_folder, word) for word in pieces]).T
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-6)
    assert cosines.diagonal().min() > 0.998
    assert cosines.argmax(axis=1).tolist() == list(range(len(pieces)))


def test_a_few_huge_inputs_do_not_drown_the_rest(model_folder):
    """LaBSE has such inputs, with small weights to match."""
    weights = load_file(model_folder / source.WEIGHTS)
    for depth in range(4):
        weights[f"encoder.layer.{depth}.intermediate.dense.bias"][[3, 40]] = 300
        weights[f"encoder.layer.{depth}.output.dense.weight"][:, [3, 40]] = 0
    save_file(weights, model_folder / source.WEIGHTS)
    shutil.rmtree(cache_folder("encoder/model"))
    install_encoder(Progress(), model_folder)
    assert word_vectors(["house"], Progress())[0] @ plain_bert(model_folder, ["house"]) > 0.998


def test_a_model_that_the_first_release_installed_needs_no_download(hub):
    """The archive is this same tiny model, as that release converted it for CTranslate2."""
    right = word_vectors(WORDS, Progress())
    shutil.rmtree(cache_folder("encoder"))
    shutil.unpack_archive(Path(__file__).with_name("first-release.zip"), cache_folder("encoder/model"))
    ensure_encoder(Progress())
    assert np.array_equal(word_vectors(WORDS, Progress()), right)
    assert hub.asked == []


def test_the_runtime_is_told_to_report_nothing_before_it_loads():
    script = (
        "import os, sys\n"
        "def watch(event, about):\n"
        "    if event == 'import' and about[0] == 'onnxruntime':\n"
        "        print(os.environ['ORT_DISABLE_TELEMETRY'], flush=True)\n"
        "        os._exit(0)\n"
        "sys.addaudithook(watch)\n"
        f"import {model.__name__}"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"1"


def test_a_vector_depends_neither_on_its_batch_nor_on_the_cache():
    crowd = ["".join(letters) for letters in product("abcdefg", repeat=3)]
    together = word_vectors([*WORDS, *crowd, "house"], Progress())
    assert np.array_equal(together[0], together[-1])
    assert np.array_equal(word_vectors(WORDS[::-1], Progress()), together[: len(WORDS)][::-1])
    forget()
    alone = [word_vectors([word], Progress())[0] for word in [*WORDS, crowd[0]]]
    assert np.array_equal(alone, together[: len(WORDS) + 1])


def test_only_new_words_are_encoded():
    word_vectors(WORDS, Progress())
    before = shards()
    word_vectors(WORDS[:3], Progress())
    assert shards() == before
    word_vectors(["house", "new"], Progress())
    (added,) = set(shards()) - set(before)
    with np.load(added) as stored:
        assert len(stored["vectors"]) == 1


def test_odd_words_have_vectors():
    assert np.isfinite(word_vectors(["", " ", "a" * 5000, "a " * 5000, "a\nb"], Progress())).all()
    assert len(word_vectors([], Progress())) == 0


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:200], lambda b: b[:600] + b"\1\2\3" + b[603:]]
)
def test_a_damaged_cache_is_encoded_again(damage):
    right = word_vectors(WORDS, Progress())
    shards()[0].write_bytes(damage(shards()[0].read_bytes()))
    assert np.array_equal(word_vectors(WORDS, Progress()), right)
    assert len(shards()) == 1


def test_cancelling_keeps_what_was_encoded(monkeypatch):
    monkeypatch.setattr(model, "TOKENS_A_BATCH", 8)
    words = ["".join(letters) for letters in product("abcdefgh", repeat=3)]
    progress = Progress(lambda *report: shards() and progress.cancel.set())
    with pytest.raises(Cancelled):
        word_vectors(words, progress)
    assert 0 < len(cache.look_up(shards()[0].parent, words, Progress())) < len(words)


def test_the_cache_keeps_to_its_limit(monkeypatch):
    word_vectors(["one"], Progress())
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * shards()[0].stat().st_size)
    for word in ("two", "six", "ten"):
        word_vectors([word], Progress())
    assert len(shards()) == 2


def test_vectors_from_other_arithmetic_are_not_used_and_count_towards_the_limit(monkeypatch):
    word_vectors(["one"], Progress())
    (old,) = shards()
    os.utime(old, (0, 0))
    monkeypatch.setattr(cache, "MAX_BYTES", 1.5 * old.stat().st_size)
    monkeypatch.setattr(encoder, "ARITHMETIC", encoder.ARITHMETIC + 1)
    word_vectors(["one"], Progress())
    (new,) = shards()
    assert new.parent != old.parent


def test_two_processes_share_the_cache():
    right = word_vectors(WORDS, Progress())
    forget()
    script = f"from {encoder.__name__} import *; word_vectors({WORDS!a}, Progress())"
    processes = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    written = shards()
    assert np.array_equal(word_vectors(WORDS, Progress()), right)
    assert shards() == written


def test_a_damaged_model_is_named_and_can_be_installed_again(model_folder):
    path = cache_folder("encoder") / "model" / "model.bin"
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    with pytest.raises(EncoderUnavailable, match=r"damaged.*without it"):
        word_vectors(WORDS, Progress())
    assert not is_installed()
    install_encoder(Progress(), model_folder)
    assert len(word_vectors(WORDS, Progress())) == len(WORDS)
