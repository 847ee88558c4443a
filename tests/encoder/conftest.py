"""A tiny random BERT laid out as LaBSE is, and a hub on the loopback address that serves it."""

import hashlib
import json
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file

from lexitool import download
from lexitool.encoder import source

WIDTH, INNER, LAYERS, HEADS = 32, 64, 4, 4
LETTERS = string.ascii_letters + "घरपानी"
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "house", *LETTERS, *(f"##{letter}" for letter in LETTERS)]


def _weights(random):
    shapes = {
        "embeddings.word_embeddings": (len(TOKENS), WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
        "embeddings.position_embeddings": (128, WIDTH),
    }
    norms = ["embeddings.LayerNorm"]
    for at in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            shapes[f"{at}.attention.{part}"] = (WIDTH, WIDTH)
        shapes |= {f"{at}.intermediate.dense": (INNER, WIDTH), f"{at}.output.dense": (WIDTH, INNER)}
        norms += [f"{at}.attention.output.LayerNorm", f"{at}.output.LayerNorm"]
    weights = {f"{name}.weight": random.normal(0, 0.2, shape) for name, shape in shapes.items()}
    weights |= {f"{name}.weight": random.uniform(0.5, 1.5, WIDTH) for name in norms}
    weights |= {
        name.replace(".weight", ".bias"): random.normal(0, 0.1, len(w)) for name, w in weights.items()
    }
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _tokenizer():
    def special(token):
        return {"SpecialToken": {"id": token, "type_id": 0}}

    template = [special("[CLS]"), {"Sequence": {"id": "A", "type_id": 0}}, special("[SEP]")]
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {
            "type": "TemplateProcessing",
            "single": template,
            "pair": [*template, {"Sequence": {"id": "B", "type_id": 1}}],
            "special_tokens": {
                t: {"id": t, "ids": [TOKENS.index(t)], "tokens": [t]} for t in ("[CLS]", "[SEP]")
            },
        },
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {token: number for number, token in enumerate(TOKENS)},
        },
    }


@pytest.fixture(autouse=True)
def model_folder(tmp_path, monkeypatch):
    """The tiny model, pinned in place of LaBSE."""
    folder, random = tmp_path / "मॉडल", np.random.default_rng(0)
    (folder / "2_Dense").mkdir(parents=True)
    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "hidden_size": WIDTH,
        "intermediate_size": INNER,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": HEADS,
        "layer_norm_eps": 1e-12,
        "max_position_embeddings": 128,
        "type_vocab_size": 2,
        "vocab_size": len(TOKENS),
    }
    (folder / source.CONFIG).write_text(json.dumps(config))
    (folder / source.TOKENIZER).write_text(json.dumps(_tokenizer()))
    save_file(_weights(random), folder / source.WEIGHTS)
    dense = {
        "linear.weight": random.normal(0, 0.2, (WIDTH, WIDTH)),
        "linear.bias": random.normal(0, 0.1, WIDTH),
    }
    save_file({name: values.astype(np.float32) for name, values in dense.items()}, folder / source.DENSE)
    for name in source.PARTS:
        data = (folder / name).read_bytes()
        monkeypatch.setitem(source.PARTS, name, source.Part(len(data), hashlib.sha256(data).hexdigest()))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.delenv("LEXITOOL_ENCODER_FOLDER", raising=False)
    return folder


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        name = self.path.partition(f"/{source.REPOSITORY}/resolve/{source.REVISION}/")[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.asked.append((name, start))
        if hub.down:
            self.close_connection = True
            return
        data = hub.alter((hub.folder / name).read_bytes())
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.end_headers()
        if name == source.WEIGHTS and hub.break_at:
            data, hub.break_at, hub.down = data[: hub.break_at], 0, True
        self.wfile.write(data[start:])

    def log_message(self, *message):
        pass


@pytest.fixture(autouse=True)
def hub(model_folder, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.folder, server.asked, server.down, server.break_at, server.alter = (
        model_folder,
        [],
        False,
        0,
        bytes,
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(download, "PAUSES", (0,))
    yield server
    server.shutdown()
    server.server_close()
