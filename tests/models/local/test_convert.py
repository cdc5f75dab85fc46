"""Small random checkpoints, converted, must mean to llama.cpp what they meant before."""

import json

import gguf
import httpx2
import ml_dtypes
import numpy as np
import pytest
from gguf.vocab import bytes_to_unicode
from safetensors.numpy import save_file

from surefoot.models.local.convert import convert
from surefoot.models.local.process import serving

WIDTH, HEAD, LAYERS, THETA = 128, 32, 4, 100
VOCABULARY = [*bytes_to_unicode().values(), "12", "34"]
TOKENS = [*VOCABULARY, "<|end|>", "<tool_call>"]
TEMPLATE = "{% for m in messages %}{{ m.content }}<|end|>{% endfor %}"
GRANITE = {
    "attention_multiplier": 0.1,
    "embedding_multiplier": 3.0,
    "residual_multiplier": 0.5,
    "logits_scaling": 2.0,
}


def random_weights():
    random = np.random.default_rng(0)
    rows = {"self_attn.q": WIDTH, "self_attn.k": WIDTH // 2, "self_attn.v": WIDTH // 2}
    rows |= dict.fromkeys(["self_attn.o", "mlp.gate", "mlp.up", "mlp.down"], WIDTH)
    weights = {"embed_tokens": random.normal(0, 0.15, (len(TOKENS), WIDTH)), "norm": np.ones(WIDTH)}
    for layer in range(LAYERS):
        for name, count in rows.items():
            weights[f"layers.{layer}.{name}_proj"] = random.normal(0, 0.08, (count, WIDTH))
        for name in ("input", "post_attention"):
            weights[f"layers.{layer}.{name}_layernorm"] = random.uniform(0.8, 1.2, WIDTH)
    return weights


def write_checkpoint(folder, architecture, weights):
    config = {
        "model_type": architecture,
        "num_hidden_layers": LAYERS,
        "max_position_embeddings": 256,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "rms_norm_eps": 1e-5,
        "rope_theta": THETA,
        "bos_token_id": TOKENS.index("<|end|>"),
        "eos_token_id": TOKENS.index("<|end|>"),
        **(GRANITE if architecture == "granite" else {}),
    }
    tokenizer = {
        "model": {
            "vocab": {token: id for id, token in enumerate(VOCABULARY)},
            "merges": [["1", "2"], ["3", "4"]],
        },
        "added_tokens": [
            {"id": TOKENS.index(token), "content": token, "special": token == "<|end|>"}
            for token in TOKENS[-2:]
        ],
    }
    chat = {"chat_template": TEMPLATE}
    for name, content in {
        "config": config,
        "tokenizer": tokenizer,
        "tokenizer_config": chat,
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    tensors = [(f"model.{n}.weight", w.astype(ml_dtypes.bfloat16)) for n, w in weights.items()]
    for shard in (0, 1):
        save_file(dict(tensors[shard::2]), folder / f"model-0000{shard + 1}-of-00002.safetensors")


def next_token_logprobs(architecture, weights, ids):
    """The forward pass as the checkpoints' own library defines it."""
    plain = (HEAD**-0.5, 1, 1, 1)
    attention, embedding, residual, logit = GRANITE.values() if architecture == "granite" else plain
    angles = np.arange(len(ids))[:, None] * THETA ** -(np.arange(0, HEAD, 2) / HEAD)
    cos, sin = np.cos(angles), np.sin(angles)

    def norm(x, name):
        return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5) * weights[name]

    def project(x, name):
        return x @ weights[f"{name}_proj"].T

    def heads(x):
        split = x.reshape(len(ids), -1, HEAD).swapaxes(0, 1)
        return split.repeat(4 // len(split), axis=0)

    def rotate(x):
        first, second = np.split(x, 2, axis=-1)
        return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)

    x = weights["embed_tokens"][ids] * embedding
    for layer in range(LAYERS):
        at = f"layers.{layer}"
        normed = norm(x, f"{at}.input_layernorm")
        q, k, v = (heads(project(normed, f"{at}.self_attn.{part}")) for part in "qkv")
        q, k = rotate(q), rotate(k)
        scores = np.tril(np.exp(q @ k.swapaxes(1, 2) * attention))
        mixed = (scores / scores.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(x.shape)
        x = x + project(mixed, f"{at}.self_attn.o") * residual
        normed = norm(x, f"{at}.post_attention_layernorm")
        gate, up = project(normed, f"{at}.mlp.gate"), project(normed, f"{at}.mlp.up")
        x = x + project(gate / (1 + np.exp(-gate)) * up, f"{at}.mlp.down") * residual
    logits = norm(x[-1], "norm") @ weights["embed_tokens"].T / logit
    return logits - np.log(np.exp(logits).sum())


async def post(model, **bodies):
    async with serving(str(model), lambda _: None) as server:
        key = {"Authorization": f"Bearer {server.key}"}
        async with httpx2.AsyncClient(base_url=server.url, headers=key, timeout=None) as client:
            return [(await client.post(path, json=body)).json() for path, body in bodies.items()]


@pytest.mark.parametrize(
    ("architecture", "quantisation", "pieces"),
    [
        ("llama", "Q8_0", ["1", "2", "3", "4"]),
        ("granite", "Q4_0", ["12", "34"]),
    ],
)
async def test_a_sharded_checkpoint_splits_text_and_predicts_as_it_did(
    architecture, quantisation, pieces, tmp_path
):
    # Weights that are rounded already leave only the conversion's own errors to see.
    kind = gguf.GGMLQuantizationType[quantisation]
    weights = {
        name: gguf.dequantize(gguf.quantize(weight, kind), kind) if "proj" in name else weight
        for name, weight in random_weights().items()
    }
    write_checkpoint(tmp_path, architecture, weights)
    convert(tmp_path, model := tmp_path / "m.gguf", quantisation)
    ids = [TOKENS.index(letter) for letter in "Surefooted"]

    split, predicted = await post(
        model,
        tokenize={"content": "1234<|end|><tool_call>"},
        completion={"prompt": ids, "n_predict": 1, "n_probs": 50, "grammar": 'root ::= "a"'},
    )

    assert [TOKENS[id] for id in split["tokens"]] == [*pieces, "<|end|>", "<tool_call>"]
    likeliest = predicted["completion_probabilities"][0]["top_logprobs"]
    expected = next_token_logprobs(architecture, weights, ids)[[token["id"] for token in likeliest]]
    assert [token["logprob"] for token in likeliest] == pytest.approx(expected, abs=0.2)
    stored = {tensor.name: tensor.tensor_type.name for tensor in gguf.GGUFReader(model).tensors}
    assert (stored["blk.0.ffn_up.weight"], stored["token_embd.weight"]) == (quantisation, "Q8_0")
