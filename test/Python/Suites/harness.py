"""Runs an outside suite's cases, a seeded sample of them or all, and judges the outcome.

Cases run one after another in a forked worker, so a crash or a hang costs one case and no import.
"""

import argparse
import collections
import gc
import json
import multiprocessing
import random
import re
import sys
import warnings
from pathlib import Path

import numpy as np

# "right": every input of the case gave the right result. "partly": some were refused.
# "refused": ridge.Error, though the frontend alone takes it. "unaccepted": that refuses it too.
# "skipped": the suite has no result to compare with. Any other outcome is a fault.
RUNS = ("right", "partly")
HARMLESS = (*RUNS, "refused", "unaccepted", "skipped")


def mismatch(got, want, rtol, atol):
    """How one result differs, or None. It shares no code with the package's own check."""
    got, want = np.asarray(got), np.asarray(want)
    if (got.shape, got.dtype) != (want.shape, want.dtype):
        return f"{got.dtype}{list(got.shape)}, not {want.dtype}{list(want.shape)}"
    if want.dtype.kind in "fc":
        is_close = np.isclose(got, want, rtol, atol, equal_nan=True)
    else:
        is_close = got == want
    if is_close.all():
        return None
    return f"{got[~is_close][:3]}, not {want[~is_close][:3]} ({(~is_close).sum()} of {want.size})"


def work(cases, names, pipe):
    warnings.simplefilter("ignore")
    for name in names:
        try:
            pipe.send(cases[name]())
        except Exception as error:
            pipe.send(("exception", f"{type(error).__name__}: {error}"))


def run_cases(cases, names, seconds):
    """Yields each name with its outcome and a detail."""
    names = collections.deque(names)
    while names:
        ours, theirs = multiprocessing.Pipe()
        worker = multiprocessing.get_context("fork").Process(
            target=work, args=(cases, list(names), theirs), daemon=True
        )
        worker.start()
        theirs.close()
        try:
            while names:
                name = names.popleft()
                if not ours.poll(seconds):
                    yield name, "timeout", f"after {seconds} s"
                    break
                yield name, *ours.recv()
        except EOFError:
            worker.join()
            yield name, "crash", f"exit code {worker.exitcode}"
        worker.kill()
        worker.join()


def main(description, find_cases, must_run):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--sample", type=int, metavar="N", help="run N cases, not all")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the cases that match")
    parser.add_argument("--log", type=Path, help="record outcomes here, and resume from there")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one case")
    args = parser.parse_args()

    cases = find_cases()
    # The frameworks leave millions of objects, which every collection would visit.
    gc.freeze()
    names = sorted(name for name in cases if re.search(args.only, name))
    random.Random(args.seed).shuffle(names)
    names = names[: args.sample]
    lines = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    outcomes = {name: outcome for name, outcome, _ in map(json.loads, lines)}
    pending = [name for name in names if name not in outcomes]
    for name, outcome, detail in run_cases(cases, pending, args.timeout):
        outcomes[name] = outcome
        print(f"{outcome:10} {name} {detail[:300]}", flush=True)
        if args.log:
            with args.log.open("a") as log:
                print(json.dumps([name, outcome, detail]), file=log)

    counts = collections.Counter(outcomes[name] for name in names)
    ran = sum(counts[outcome] for outcome in RUNS)
    accepted = len(names) - counts["unaccepted"] - counts["skipped"]
    faults = [name for name in names if outcomes[name] not in HARMLESS]
    print(f"{len(names)} of {len(cases)} cases: {dict(counts.most_common())}")
    print(f"{ran} of the {accepted} accepted run; faults: {', '.join(faults) or 'none'}")
    sys.exit(bool(faults) or not ran or ran < must_run * accepted)
