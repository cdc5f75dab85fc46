"""A tiny model that llama.cpp really runs, and a hub on loopback to fetch it from."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import ml_dtypes
import numpy as np
import pytest
from gguf.vocab import bytes_to_unicode
from safetensors.numpy import save_file

from surefoot.models.local.convert import convert

CONFIG = {
    "model_type": "llama",
    "num_hidden_layers": 1,
    "max_position_embeddings": 2048,
    "hidden_size": 64,
    "intermediate_size": 64,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10000,
    "bos_token_id": 0,
    "eos_token_id": 1,
}
CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    control = ["<|im_start|>", "<|im_end|>"]
    tokens = [*control, *bytes_to_unicode().values(), "ab"]
    tokenizer = {
        "model": {"vocab": {token: id for id, token in enumerate(tokens)}, "merges": ["a b"]},
        "added_tokens": [
            {"id": id, "content": token, "special": True} for id, token in enumerate(control)
        ],
    }
    (folder / "config.json").write_text(json.dumps(CONFIG))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": CHATML}))

    matrices = [f"self_attn.{x}_proj" for x in "qkvo"]
    matrices += [f"mlp.{x}_proj" for x in ("gate", "up", "down")]
    weights = {f"layers.0.{name}": np.zeros((64, 64)) for name in matrices}
    norms = ["norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"]
    weights |= {name: np.ones(64) for name in norms}
    # Every token predicts "a", so a reply runs on until something stops it.
    weights["embed_tokens"] = np.ones((len(tokens), 64))
    weights["embed_tokens"][tokens.index("a")] = 2
    tensors = {f"model.{name}.weight": w.astype(ml_dtypes.bfloat16) for name, w in weights.items()}
    save_file(tensors, folder / "model.safetensors")
    return folder


@pytest.fixture(scope="session")
def tiny(checkpoint, tmp_path_factory):
    path = tmp_path_factory.mktemp("gguf") / "tiny.gguf"
    convert(checkpoint, path)
    return path


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubRoutes)
        self.repos = {}
        self.downloads = []
        self.listed_size = None
        self.flowing = threading.Event()
        self.flowing.set()
        self.asked = threading.Event()

    def stop(self):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that was killed is no error."""


class HubRoutes(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        owner, name, verb, _, *file = path.removeprefix("/api/models")[1:].split("/")
        files = self.server.repos.get(f"{owner}/{name}")
        if isinstance(files, int):
            self.head(b"", files)
        elif files is None:
            self.head(b"", 404, {"X-Error-Code": "RepoNotFound"})
        elif verb == "tree":
            size = self.server.listed_size
            listing = [
                {"type": "file", "path": path, "size": size or len(content), "oid": "0" * 40}
                for path, content in files.items()
            ]
            self.wfile.write(self.head(json.dumps(listing).encode()))
        else:
            content = files["/".join(file)]
            etag = hashlib.sha256(content).hexdigest()
            self.head(content, 200, {"ETag": etag, "X-Repo-Commit": "0" * 40})
            if self.command == "GET":
                self.server.downloads.append("/".join(file))
                self.server.asked.set()
                self.server.flowing.wait()
                self.wfile.write(content)

    do_HEAD = do_GET

    def head(self, content, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        return content

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub = Hub()
    threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    yield hub
    hub.stop()


@pytest.fixture
def no_waits(monkeypatch, tmp_path):
    """The hub's client backs off for 23 s in all, in a child process, and has no setting for it."""
    (tmp_path / "sitecustomize.py").write_text("import time\ntime.sleep = lambda seconds: None\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
