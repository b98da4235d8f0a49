#!/usr/bin/env python3
"""Races the chat example's compiled step against llama.cpp, at no more KL divergence from f32.

Ridge is calibrated once on one text, and compiled under several budgets. Each contender's KL is
then measured on another text. A row compares a format of llama.cpp with the fastest Ridge whose KL
is no more, and for Q4_K_M whose file is at most 1.1 times as large. llama.cpp runs with and without
flash attention, and each cell takes the faster. Both keep keys and values in 16 bits.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "python"), str(ROOT / "examples/chat")]

import chat  # noqa: E402
import numpy as np  # noqa: E402
import peer  # noqa: E402
import torch  # noqa: E402
import transformers  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402

import ridge  # noqa: E402

CONTEXT, PROMPT, CONTEXTS = 2048, 512, (2000, 512, 64)
EVALUATED_TOKENS, CALIBRATION_PIECES = 4096, 32
# The limit on KL that calibration verifies, and the budgets, which are roots of a predicted KL.
LIMIT, BUDGETS = 0.03, (0.03, 0.045, 0.06, 0.1, 0.14, 0.2)
COLUMNS = [*(f"Decode at {context}" for context in reversed(CONTEXTS)), f"Prompt of {PROMPT}"]
# Long enough for another contender's idle threads to stop spinning.
PAUSE_SECONDS = 0.25


@dataclass
class Contender:
    name: str
    path: Path
    # Each way to run it.
    steps: list[Callable[..., Any]]
    kl: float = 0
    seconds: dict[str, float] = field(default_factory=dict)


def read_tokens(path: Path, tokenizer: Any, least: int) -> list[int]:
    tokens = list(tokenizer.encode(path.read_text(encoding="utf-8-sig"), verbose=False))
    if len(tokens) < least:
        sys.exit(f"{path} has {len(tokens)} tokens, and {least} are needed")
    return tokens


def spread(tokens: list[int]) -> list[int]:
    """Pieces from all over a text."""
    starts = np.linspace(0, len(tokens) - chat.PROMPT_TOKENS, CALIBRATION_PIECES, dtype=int)
    return [token for start in starts for token in tokens[start : start + chat.PROMPT_TOKENS]]


def compile_all(model: Any, text: list[int], args: argparse.Namespace) -> list[Contender]:
    """Saves each step, and compiles none that is there already."""
    statistics = args.cache / "statistics"
    common = {"target": args.target, "threads": args.threads, "state_bits": 16, "cache": False}
    lossy = {"narrow_compute": True, "statistics": statistics}
    settings: dict[str, dict[str, Any]] = {
        "default": {"quantize": True},
        **{f"budget {each}": {**lossy, "max_model_error": each} for each in args.budgets},
    }
    if not statistics.exists() or (args.cache / f"limit {LIMIT}-{args.threads}.ridge").exists():
        settings = {f"limit {LIMIT}": {**lossy, "max_model_error": LIMIT, "text": text}, **settings}
    contenders = []
    for name, options in settings.items():
        if not (path := args.cache / f"{name}-{args.threads}.ridge").exists():
            start = time.perf_counter()
            chat.compile_step(model, CONTEXT, **common, **options).save(path)
            print(f"Ridge {name}: {time.perf_counter() - start:.0f} s with its export", flush=True)
        contenders.append(Contender(f"Ridge {name}", path, [ridge.load(path)]))
    return contenders


def measure_kl(contenders: list[Contender], model: Any, tokens: list[int]) -> None:
    """The first piece is decoded token by token, and the others are read as prompts."""
    pieces = np.reshape(tokens[:EVALUATED_TOKENS], (-1, PROMPT))
    for number, piece in enumerate(pieces):
        with torch.no_grad():
            want = model(torch.tensor(piece)[None]).logits[0]
        calls = [chat.make_inputs(piece.tolist(), wants_all=True)]
        if number == 0:
            calls = [chat.make_inputs([token], at) for at, token in enumerate(piece)]
        for each in contenders:
            got = np.concatenate([np.array(each.steps[-1](*inputs)) for inputs in calls])
            each.kl += chat.kl_divergence(got, want) / len(pieces)


def time_once(contender: Contender, tokens: list[int], threads: int) -> None:
    def keep_best(column: str, step: Any, inputs: chat.Inputs, count: int) -> None:
        for _ in range(count):
            start = time.perf_counter()
            step(*inputs)
            seconds = time.perf_counter() - start
            contender.seconds[column] = min(contender.seconds.get(column, seconds), seconds)

    for step in contender.steps:
        time.sleep(PAUSE_SECONDS * (threads > 1))
        keep_best(COLUMNS[-1], step, chat.make_inputs(tokens[:PROMPT]), 2)
        step(*chat.make_inputs(tokens[PROMPT : CONTEXTS[0]], PROMPT))
        for context in CONTEXTS:
            keep_best(
                f"Decode at {context}", step, chat.make_inputs([tokens[context]], context), 25
            )


def get_bytes(contender: Contender) -> int:
    return contender.path.stat().st_size


def measure_footprint(contender: Contender, model: Any) -> float:
    """The growth of a process that decodes, over the file and the cache."""
    command = [
        sys.executable,
        Path(__file__).with_name("memory.py"),
        contender.path,
        str(CONTEXT),
    ]
    growth = int(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)  # type: ignore[arg-type]
    cache = 2 * sum(each.numel() for each in chat.Step(model, CONTEXT).buffers(recurse=False))
    return float(growth / (get_bytes(contender) + cache))


def print_tables(own: list[Contender], peers: list[Contender], model: Any) -> None:
    print(f"| Tokens a second | KL | MB | {' | '.join(COLUMNS)} |\n{'|---' * 7}|")
    for each in (*own, *peers):
        rates = [(PROMPT if c == COLUMNS[-1] else 1) / each.seconds[c] for c in COLUMNS]
        cells = [f"{each.kl:.2g}", f"{get_bytes(each) / 1e6:.0f}", *(f"{x:.0f}" for x in rates)]
        print(f"| {each.name} | {' | '.join(cells)} |")
    print(f"\n| Against | Ridge | Bytes | {' | '.join(COLUMNS)} | Memory |\n{'|---' * 8}|")
    for other in peers:
        room = 1.1 * get_bytes(other) if "Q4" in other.name else np.inf
        fit = [each for each in own if each.kl <= other.kl and get_bytes(each) <= room]
        if not fit:
            print(f"| {other.name} | none is as good and as small |")
            continue
        best = min(fit, key=lambda each: np.prod(list(each.seconds.values())))
        ratios = [get_bytes(best) / get_bytes(other)]
        ratios += [other.seconds[column] / best.seconds[column] for column in COLUMNS]
        ratios += [measure_footprint(best, model)]
        print(f"| {other.name} | {best.name} | {' | '.join(f'{x:.2f}x' for x in ratios)} |")


def plot(own: list[Contender], peers: list[Contender], path: Path) -> None:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for axes, column, count in zip(figure.subplots(1, 2), COLUMNS[1::2], (1, PROMPT), strict=True):
        for label, group in (("Ridge", own), ("llama.cpp", peers)):
            axes.plot(
                *zip(*((c.kl, count / c.seconds[column]) for c in group), strict=True),
                "o",
                label=label,
            )
        for each in peers:
            place = each.kl, count / each.seconds[column]
            axes.annotate(
                each.name.split()[-1], place, (0, -13), textcoords="offset points", ha="center"
            )
        axes.set(
            xscale="log", xlabel="KL divergence from f32", ylabel="Tokens a second", title=column
        )
        axes.set_ylim(0)
        axes.margins(x=0.1)
        axes.legend(loc="lower left")
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calibration", type=Path, help="a text of 8,192 tokens or more")
    parser.add_argument("evaluation", type=Path, help="one of another kind, of 4,096 or more")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--target", default="host")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--budgets", type=float, nargs="+", default=BUDGETS)
    parser.add_argument("--formats", nargs="+", choices=peer.FORMATS, default=list(peer.FORMATS))
    parser.add_argument("--plot", type=Path, help="an image of speed against KL")
    parser.add_argument("--cache", type=Path, default=ROOT / "build/language", help="of one model")
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    model, tokenizer = (
        chat.load_model(args.model),
        transformers.AutoTokenizer.from_pretrained(args.model),
    )
    text = read_tokens(args.calibration, tokenizer, CALIBRATION_PIECES * chat.PROMPT_TOKENS)
    tokens = read_tokens(args.evaluation, tokenizer, EVALUATED_TOKENS)

    print(peer.describe())
    own, peers = compile_all(model, spread(text), args), []
    for name in args.formats:
        path = peer.quantize(model, name, args.cache)
        steps: list[Any] = [
            peer.Peer(path, CONTEXT, args.threads, flash) for flash in (False, True)
        ]
        peers.append(Contender(f"llama.cpp {name}", path, steps))
    measure_kl([*own, *peers], model, tokens)
    for _ in range(args.rounds):
        for each in (*own, *peers):
            time_once(each, tokens, args.threads)
    print_tables(own, peers, model)
    if args.plot:
        plot(own, peers, args.plot)


if __name__ == "__main__":
    main()
