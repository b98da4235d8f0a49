"""PyTorch's OpInfo database: each op on its float32 samples, against eager mode.

An op's samples are compiled as one module, without the package's own check.
"""

import functools
import math
import random

import harness
import torch
from torch.utils import _pytree as pytree

import ridge
from ridge.frontend import lowering, torch_graph

# Of an op that has more, these many are drawn.
MAX_SAMPLES = 10
MAX_ELEMENTS = 50_000


class Samples(torch.nn.Module):
    """Calls an op once for each sample, whose tensors are the arguments."""

    def __init__(self, op, samples):
        super().__init__()
        self.op = op
        self.leaves, self.spec = pytree.tree_flatten(
            [((s.input, *s.args), s.kwargs) for s in samples],
            is_leaf=lambda value: isinstance(value, torch.Size),
        )

    def inputs(self):
        return tuple(each.detach().clone() for each in self.leaves if torch.is_tensor(each))

    def forward(self, *tensors):
        tensors = iter(tensors)
        leaves = [next(tensors) if torch.is_tensor(each) else each for each in self.leaves]
        calls = pytree.tree_unflatten(leaves, self.spec)
        return [pytree.tree_leaves(self.op(*args, **kwargs)) for args, kwargs in calls]


def to_array(value):
    if not torch.is_tensor(value):
        return value
    return (value.float() if value.dtype == torch.bfloat16 else value).numpy(force=True)


def find_fault(op, samples):
    module = Samples(op, samples)
    results = ridge.compile(module, module.inputs(), check=False, cache=False)(*module.inputs())
    for sample, got, want in zip(samples, results, module(*module.inputs()), strict=True):
        for a, b in zip(map(to_array, got), map(to_array, want), strict=True):
            # A sum that cancels has the rounding error of its terms.
            finite = [abs(x) for x in getattr(b, "flat", []) if math.isfinite(abs(x))]
            if fault := harness.mismatch(a, b, 1e-3, 1e-5 * max([10, *finite])):
                return f"{fault} for {sample.summary()}"
    return None


def is_accepted(op, sample):
    """Whether torch.export and torch-mlir, with nothing of Ridge's, take the sample."""
    from torch_mlir import fx

    module = Samples(op, [sample])
    try:
        imported = fx.export_and_import(module, *module.inputs())
        lowering.run_passes(imported, torch_graph.TO_BACKEND, [])
    except Exception:
        return False
    return True


def run(info):
    torch.manual_seed(0)
    samples = [
        sample
        for sample in info.sample_inputs_func(info, "cpu", torch.float32, False)
        if sum(each.numel() for each in Samples(info.op, [sample]).inputs()) <= MAX_ELEMENTS
    ]
    if not samples or info.has_nondeterministic_output or "empty" in info.name:
        return "skipped", "it has no small sample with one right result"
    samples = random.Random(0).sample(samples, min(len(samples), MAX_SAMPLES))
    # The first decides whether the op counts as accepted, so it should not be an empty one.
    samples.sort(key=lambda sample: torch.is_tensor(sample.input) and sample.input.numel() < 2)
    try:
        fault = find_fault(info.op, samples)
        return ("wrong", fault) if fault else ("right", f"{len(samples)} samples")
    except ridge.Error as error:
        refusal = str(error)
    # Then one at a time, giving up on an op whose first is refused.
    refused = []
    for count, sample in enumerate(samples if len(samples) > 1 else []):
        try:
            if fault := find_fault(info.op, [sample]):
                return "wrong", fault
        except ridge.Error as error:
            refused.append(sample)
            refusal = f"{error} for {sample.summary()}"
        if refused and count == 0:
            break
    else:
        if len(refused) < len(samples) > 1:
            return "partly", f"{len(refused)} of {len(samples)} refused: {refusal}"
    return "refused" if is_accepted(info.op, samples[0]) else "unaccepted", refusal


def find_cases():
    from torch.testing._internal.common_methods_invocations import op_db

    torch.set_num_threads(1)
    # torch.export lists all composite ops anew each time, which is a third of a small case.
    listing = functools.cache(torch.export.exported_program._collect_all_valid_cia_ops)
    torch.export.exported_program._collect_all_valid_cia_ops = lambda: set(listing())
    return {
        info.full_name: functools.partial(run, info)
        for info in op_db
        if torch.float32 in info.supported_dtypes("cpu")
    }


if __name__ == "__main__":
    harness.main(__doc__, find_cases, must_run=0.9)
