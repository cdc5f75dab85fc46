"""Turns a Granite or SmolLM2 checkpoint into a GGUF, without torch."""

import json
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  # teaches numpy the checkpoint's bfloat16
import numpy as np
from gguf import TokenType
from numpy.typing import NDArray
from safetensors import safe_open

SETTINGS = ("config.json", "tokenizer.json", "tokenizer_config.json")
SHARDS = "model*.safetensors"
Q8_0 = gguf.GGMLQuantizationType.Q8_0
PRE_TOKENIZERS = {"llama": "smollm", "granite": "gpt-2"}
"""By architecture: llama.cpp's name for how the tokenizer splits text before it merges."""


def is_needed(file: str) -> bool:
    return file in SETTINGS or fnmatch(file, SHARDS)


def convert(checkpoint: Path, target: Path, quantisation: str = "Q8_0") -> None:
    config, tokenizer, chat = (json.loads((checkpoint / file).read_bytes()) for file in SETTINGS)
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    _add_shape(writer, config)
    _add_vocabulary(writer, tokenizer, config)
    writer.add_chat_template(chat["chat_template"])
    for shard in sorted(checkpoint.glob(SHARDS)):
        _add_weights(writer, shard, config, gguf.GGMLQuantizationType[quantisation])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _add_vocabulary(
    writer: gguf.GGUFWriter, tokenizer: dict[str, Any], config: dict[str, Any]
) -> None:
    added = tokenizer["added_tokens"]
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    tokens = sorted(ids, key=ids.get)
    # llama.cpp leaves a control token out of a reply's text, and keeps a user-defined one.
    types = {
        token["content"]: TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED
        for token in added
    }
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([types.get(token, TokenType.NORMAL) for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _add_weights(
    writer: gguf.GGUFWriter, shard: Path, config: dict[str, Any], kind: gguf.GGMLQuantizationType
) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    with safe_open(shard, framework="numpy") as weights:
        for key in weights.offset_keys():
            name = f"{names[key.removesuffix('.weight')]}.weight"
            tensor = weights.get_tensor(key).astype(np.float32)
            if name.endswith(("attn_q.weight", "attn_k.weight")):
                tensor = _interleave(tensor, head_size)
            if tensor.ndim == 1:
                writer.add_tensor(name, tensor)
            else:
                # The embeddings also choose each next token, where rounding costs most.
                stored = Q8_0 if name == "token_embd.weight" else kind
                writer.add_tensor(name, gguf.quantize(tensor, stored), raw_dtype=stored)


def _interleave(rows: NDArray[np.float32], head_size: int) -> NDArray[np.float32]:
    """The checkpoint rotates a head's two halves together; llama.cpp rotates neighbouring rows."""
    halves = rows.reshape(-1, 2, head_size // 2, rows.shape[1])
    return halves.swapaxes(1, 2).reshape(rows.shape)
