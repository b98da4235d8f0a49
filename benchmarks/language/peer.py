"""llama.cpp as a peer: converts a Llama-style model for it, and runs that on token numbers."""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gguf
import llama_cpp as llama
import numpy as np
from numpy.typing import NDArray

FORMATS = {
    "Q8_0": llama.LLAMA_FTYPE_MOSTLY_Q8_0,
    "Q6_K": llama.LLAMA_FTYPE_MOSTLY_Q6_K,
    "Q4_K_M": llama.LLAMA_FTYPE_MOSTLY_Q4_K_M,
    "Q4_0": llama.LLAMA_FTYPE_MOSTLY_Q4_0,
}
# It is kept here for as long as the library may call it.
SILENCE = llama.llama_log_callback(lambda *_: None)
llama.llama_log_set(SILENCE, ctypes.c_void_p())
llama.llama_backend_init()


def describe() -> str:
    """The version, and the instruction sets that its kernels were built for."""
    return f"llama-cpp-python {llama.__version__}: {llama.llama_print_system_info().decode()}"


def convert(model: Any, path: Path) -> None:
    config = model.config
    if config.model_type != "llama":
        raise SystemExit(f"only Llama-style models are converted, not {config.model_type}")
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_vocab_size(config.vocab_size)
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, weights in model.named_parameters():
        data = weights.detach().numpy()
        # It rotates neighbouring pairs of a head, where transformers rotates its two halves.
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            halves = data.reshape(-1, 2, config.head_dim // 2, data.shape[1])
            data = halves.swapaxes(1, 2).reshape(data.shape)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), data)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def quantize(model: Any, format: str, folder: Path) -> Path:
    source, path = folder / "f32.gguf", folder / f"{format}.gguf"
    if not path.exists():
        if not source.exists():
            convert(model, source)
        options = llama.llama_model_quantize_default_params()
        options.ftype = FORMATS[format]
        if llama.llama_model_quantize(bytes(source), bytes(path), ctypes.byref(options)):
            raise SystemExit(f"llama.cpp cannot quantize to {format}")
    return path


class Peer:
    """Is called as the chat example's step is."""

    def __init__(self, path: Path, context: int, threads: int, flash_attention: bool) -> None:
        model = llama.llama_model_load_from_file(bytes(path), llama.llama_model_default_params())
        options = llama.llama_context_default_params()
        options.n_ctx = options.n_batch = context
        options.n_threads = options.n_threads_batch = threads
        options.flash_attn_type = int(flash_attention)
        self.context = llama.llama_init_from_model(model, options)
        self.vocabulary = llama.llama_vocab_n_tokens(llama.llama_model_get_vocab(model))
        self.batch = llama.llama_batch_init(context, 0, 1)

    def __call__(
        self, tokens: Sequence[int], positions: Sequence[int], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        llama.llama_memory_seq_rm(llama.llama_get_memory(self.context), 0, int(positions[0]), -1)
        batch = self.batch
        batch.n_tokens = len(tokens)
        for i, (token, position) in enumerate(zip(tokens, positions, strict=True)):
            batch.token[i], batch.pos[i], batch.logits[i] = token, position, False
            batch.n_seq_id[i], batch.seq_id[i][0] = 1, 0
        for i in wanted:
            batch.logits[i] = True
        if llama.llama_decode(self.context, batch):
            raise SystemExit("llama.cpp fails to decode")
        logits = llama.llama_get_logits(self.context)
        return np.ctypeslib.as_array(logits, (len(wanted), self.vocabulary))
