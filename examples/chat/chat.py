#!/usr/bin/env python3
"""Chats with a Hugging Face causal language model that Ridge has compiled.

One compiled function reads a prompt and decodes a token. Its keys and values are buffers of the
module, which Ridge updates in place. docs/language-models.md explains the options.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

import ridge

# The number of tokens that the kernels for a prompt are planned for, and that calibrate at once.
PROMPT_TOKENS = 256
Inputs = tuple[NDArray[np.int64], ...]


class FixedCache(transformers.DynamicCache):
    """Writes each layer's keys and values into the buffers of `step`, at `positions`."""

    def __init__(self, step: torch.nn.Module, positions: torch.Tensor) -> None:
        super().__init__()
        self.step, self.positions = step, positions

    def update(self, keys: Any, values: Any, layer: int, *_: Any, **__: Any) -> tuple[Any, Any]:
        return (
            self.step.get_buffer(f"keys{layer}").index_copy_(2, self.positions, keys),
            self.step.get_buffer(f"values{layer}").index_copy_(2, self.positions, values),
        )


class Step(torch.nn.Module):
    """Reads `tokens` at `positions`, and gives the logits of those of them that are `wanted`."""

    def __init__(self, model: Any, context: int) -> None:
        super().__init__()
        self.model, self.context = model, context
        # One token shows the shape of each layer's cache, whatever the architecture.
        with torch.no_grad():
            cache = model(torch.zeros(1, 1, dtype=torch.int64), use_cache=True).cache
        for number, layer in enumerate(cache.layers):
            for name, one in (("keys", layer.keys), ("values", layer.values)):
                room = torch.zeros(1, one.shape[1], context, one.shape[3])
                self.register_buffer(f"{name}{number}", room)

    def forward(self, tokens: Any, positions: Any, wanted: Any) -> Any:
        is_past = torch.arange(self.context) <= positions[:, None]
        return self.model(
            input_ids=tokens[None],
            position_ids=positions[None],
            attention_mask=is_past[None, None],
            cache=FixedCache(self, positions),
            logits_to_keep=wanted,
        ).logits[0]


def make_inputs(tokens: Sequence[int], start: int = 0, wants_all: bool = False) -> Inputs:
    places = np.arange(len(tokens))
    return np.array(tokens), start + places, places if wants_all else places[-1:]


def kl_divergence(got: Any, want: Any) -> float:
    """The mean over tokens, in nats, from the distributions of the logits `want` to `got`."""
    logs = [torch.as_tensor(logits).log_softmax(-1) for logits in (got, want)]
    return float(torch.nn.functional.kl_div(*logs, reduction="batchmean", log_target=True))


def load_model(name: str) -> Any:
    return transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).eval()


def compile_step(
    model: Any, context: int, text: Sequence[int] | None = None, **options: Any
) -> ridge.Compiled:
    """`text` has the tokens to calibrate on. The `options` are those of ridge.compile."""
    size = min(PROMPT_TOKENS, context)
    if text is not None:
        pieces = [text[at : at + size] for at in range(0, len(text) - size + 1, size)]
        options["calibration"] = [make_inputs(piece, wants_all=True) for piece in pieces]
        options["metric"] = kl_divergence
    count, kept = (torch.export.Dim(name, max=context) for name in ("tokens", "wanted"))
    return ridge.compile(
        Step(model, context).eval(),
        make_inputs(range(size)),
        dynamic_shapes=({0: count}, {0: count}, {0: kept}),
        **options,
    )


def generate(step: ridge.Compiled, tokens: Sequence[int], start: int, end: int) -> Iterator[int]:
    """Reads `tokens` from the position `start` on, and yields the likeliest next ones to `end`."""
    while start + len(tokens) <= end:
        logits = step(*make_inputs(tokens, start))
        start, tokens = start + len(tokens), [int(logits[0].argmax())]
        yield tokens[0]


def encode(tokenizer: Any, messages: list[dict[str, str]]) -> list[int]:
    """A model without a chat template just continues the text."""
    if not tokenizer.chat_template:
        return list(tokenizer.encode("".join(message["content"] for message in messages)))
    return list(tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--prompt", help="answer this and exit, and do not read standard input")
    parser.add_argument("--tokens", type=int, default=256, help="the most in one answer")
    parser.add_argument("--context", type=int, default=2048, help="the most in the whole chat")
    parser.add_argument("--threads", type=int, default=0, help="0 is all cores")
    parser.add_argument("--quantize", action="store_true", help="narrow the weights")
    parser.add_argument("--calibration", type=Path, help="a UTF-8 text of 2,048 tokens or more")
    parser.add_argument("--max-kl", type=float, help="limit the KL divergence on that text")
    return parser.parse_args()


def chat(args: argparse.Namespace) -> None:
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(args.model)
    model = load_model(args.model)
    context = min(args.context, model.config.max_position_embeddings)
    text = None
    if args.calibration:
        text = tokenizer.encode(args.calibration.read_text(encoding="utf-8-sig"), verbose=False)
    options = {"threads": args.threads, "quantize": args.quantize or text is not None}
    step = compile_step(model, context, text, max_model_error=args.max_kl, **options)
    ends = np.atleast_1d(model.generation_config.eos_token_id)
    messages: list[dict[str, str]] = []
    cached: list[int] = []
    for line in sys.stdin if args.prompt is None else [args.prompt]:
        if not line.strip():
            continue
        messages.append({"role": "user", "content": line.rstrip("\n")})
        tokens = encode(tokenizer, messages)
        if len(tokens) > context:
            sys.exit(f"error: the chat has {len(tokens)} tokens, and the context holds {context}")
        # What the cache holds of the chat so far is not read again.
        known = 0
        while known < min(len(cached), len(tokens) - 1) and cached[known] == tokens[known]:
            known += 1
        answer: list[int] = []
        streamer = transformers.TextStreamer(tokenizer, skip_special_tokens=True)
        end = min(context, len(tokens) + args.tokens - 1)
        for token in generate(step, tokens[known:], known, end):
            answer.append(token)
            streamer.put(np.array([token]))
            if token in ends:
                break
        streamer.end()
        cached = tokens + answer[:-1]
        content = tokenizer.decode(answer, skip_special_tokens=True)
        messages.append({"role": "assistant", "content": content})


if __name__ == "__main__":
    try:
        chat(parse_arguments())
    except (ridge.Error, OSError, UnicodeError) as error:
        sys.exit(f"error: {error}")
